//! Whether one wrong key-stroke turns an id into another.

use std::iter::zip;

use crate::infer::id_value::{IdSet, IdValue};

/// The digits as they lie on a keyboard.
const DIGIT_ROW: &str = "1234567890";

/// Whether `typed` is `meant` with a character dropped, doubled or replaced, or with two swapped.
/// A digit stands only for its neighbour on the keyboard, or most numbers would be slips of others.
pub(super) fn is_slip_of(typed: &IdValue<'_>, meant: &IdValue<'_>) -> bool {
    let typed: Vec<char> = typed.to_string().chars().collect();
    let meant: Vec<char> = meant.to_string().chars().collect();
    let head = zip(&typed, &meant).take_while(|(a, b)| a == b).count();
    let ends = zip(typed[head..].iter().rev(), meant[head..].iter().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    match (
        &typed[head..typed.len() - tail],
        &meant[head..meant.len() - tail],
    ) {
        ([], [_]) => true,
        ([extra], []) => typed[..head].last() == Some(extra),
        ([wrong], [right]) => match (DIGIT_ROW.find(*wrong), DIGIT_ROW.find(*right)) {
            (Some(one), Some(other)) => one.abs_diff(other) == 1,
            _ => true,
        },
        ([first, second], swapped) => swapped == [*second, *first],
        _ => false,
    }
}

/// The keys of which an id may be a slip, or that may be a slip of it.
pub(super) fn keys_near<'t, 'a>(id: &IdValue<'_>, keys: &'t IdSet<'a>) -> Vec<&'t IdValue<'a>> {
    let text = id.to_string();
    let mut near: Vec<&IdValue<'a>> = if id.number().is_some() {
        let numbers = numbers_one_edit_from(&text).into_iter();
        numbers
            .filter_map(|number| keys.get(&IdValue::Number(number)))
            .collect()
    } else {
        keys.iter()
            .filter(|key| key.text().is_some_and(|key| share_a_half(key, &text)))
            .collect()
    };
    near.retain(|key| is_slip_of(id, key) || is_slip_of(key, id));
    near
}

/// A quick test that two texts pass if they are one slip apart, and that most others fail.
fn share_a_half(one: &str, other: &str) -> bool {
    /// Two swapped characters take up to this many bytes.
    const LONGEST_SLIP: usize = 2 * size_of::<char>();

    let head = zip(one.bytes(), other.bytes()).take_while(|(a, b)| a == b);
    let tail = zip(one.bytes().rev(), other.bytes().rev()).take_while(|(a, b)| a == b);
    head.count() + tail.count() + LONGEST_SLIP >= one.len().max(other.len())
        && one.len().abs_diff(other.len()) <= size_of::<char>()
}

/// The argument is a number as it prints, and so is ASCII.
fn numbers_one_edit_from(number: &str) -> Vec<i64> {
    let mut edits = Vec::new();
    for at in 0..=number.len() {
        let (head, rest) = number.split_at(at);
        let after = rest.get(1..).unwrap_or_default();
        edits.push(format!("{head}{after}"));
        for digit in DIGIT_ROW.chars() {
            edits.push(format!("{head}{digit}{rest}"));
            edits.push(format!("{head}{digit}{after}"));
        }
        if let Some((pair, after)) = rest.split_at_checked(2) {
            let swapped: String = pair.chars().rev().collect();
            edits.push(format!("{head}{swapped}{after}"));
        }
    }
    edits.iter().filter_map(|edit| edit.parse().ok()).collect()
}

/// Whether a number is one that designers pick to set a row apart, such as 999, 1000 or 255.
pub(super) fn is_sentinel(number: i64) -> bool {
    if number == i64::from(u8::MAX) || number == i64::from(u16::MAX) {
        return true;
    }
    let text = number.to_string();
    let is_all_nines = text.trim_start_matches('9').is_empty();
    is_all_nines || text.starts_with("999") || text.trim_end_matches('0').len() == 1
}
