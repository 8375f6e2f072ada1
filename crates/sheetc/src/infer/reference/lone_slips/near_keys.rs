//! Finds a lone number that no table has, among ids of tables that no header names.
//!
//! It is a long key with a digit dropped or doubled, as 800013 is among `80011, 80012, 30005`.

use super::outliers::ROUND_STEP;
use super::short_column::ShortColumn;
use crate::diagnostic::facts::mistyped_id::NearlyAKey;
use crate::infer::id_value::IdValue;
use crate::infer::reference::key_form::digits;
use crate::infer::reference::keystroke::{is_sentinel, is_slip_of, keys_near};
use crate::infer::reference::target::ReferenceTarget;
use crate::infer::words::is_quantity;

/// A shorter number is some table's key by chance.
const FEWEST_DIGITS: u32 = 4;
/// A table must have this many of the column's long numbers, or one that is used this often.
const FEWEST_USES_OF_KEYS: usize = 3;
/// With more long numbers than this that no table has, the column has ids from elsewhere.
const MOST_UNKNOWN: usize = 2;

pub(super) fn find<'a>(
    column: &ShortColumn<'_, 'a>,
    targets: &[ReferenceTarget<'a>],
) -> Option<NearlyAKey> {
    if column.is_reference || is_quantity(&column.referring.stem.words) {
        return None;
    }
    let is_elsewhere = |it: &&ReferenceTarget<'a>| {
        it.is_key() && column.referring.places().all(|place| place != it.place)
    };
    let keys: Vec<&ReferenceTarget<'a>> = targets.iter().filter(is_elsewhere).collect();
    let mut unknown = Vec::new();
    for id in column.uses.keys().filter_map(IdValue::number) {
        let may_be_a_slip = id > 0 && digits(id) + 1 >= FEWEST_DIGITS;
        if may_be_a_slip && !keys.iter().any(|it| it.has(&IdValue::Number(id))) {
            unknown.push(id);
        }
        if unknown.len() > MOST_UNKNOWN {
            return None;
        }
    }
    unknown.retain(|id| column.uses[&IdValue::Number(*id)] == 1 && !is_sentinel(*id));
    unknown.into_iter().find_map(|id| {
        keys.iter()
            .find_map(|target| slip_of_key(id, column, target))
    })
}

fn slip_of_key<'a>(
    id: i64,
    column: &ShortColumn<'_, 'a>,
    target: &ReferenceTarget<'a>,
) -> Option<NearlyAKey> {
    if uses_of_telling_keys(column, target) < FEWEST_USES_OF_KEYS {
        return None;
    }
    // Tables are often numbered alike, so a key must have no other number of its own.
    let lacked = column.uses.keys().filter(|id| !target.has(id));
    if column.is_key() && lacked.count() > 1 {
        return None;
    }
    let typed = IdValue::Number(id);
    let mut near = keys_near(&typed, &target.ids);
    near.retain(|key| is_slip_of(&typed, key));
    let numbers = near.into_iter().filter_map(IdValue::number);
    let meant = numbers
        .filter(|key| digits(*key) >= FEWEST_DIGITS)
        .max_by_key(|key| column.uses.get(&IdValue::Number(*key)))?;
    let is_as_long = |number: &i64| *number != id && digits(*number) == digits(id);
    let mut own_numbers = column.uses.keys().filter_map(IdValue::number);
    let is_usual = column.uses.get(&IdValue::Number(meant)) >= Some(&FEWEST_USES_OF_KEYS);
    let stands_out = !target.numbers.iter().any(is_as_long)
        || (is_usual && !own_numbers.any(|number| is_as_long(&number)));
    stands_out.then(|| NearlyAKey {
        id,
        meant,
        table: target.table.name.clone(),
    })
}

/// How often the column has keys of a target that are too long and too odd to be amounts.
fn uses_of_telling_keys<'a>(column: &ShortColumn<'_, 'a>, target: &ReferenceTarget<'a>) -> usize {
    let is_telling = |number: i64| digits(number) >= FEWEST_DIGITS && number % ROUND_STEP != 0;
    let uses = column.uses.iter();
    uses.filter(|(id, _)| id.number().is_some_and(is_telling) && target.has(id))
        .map(|(_, count)| count)
        .sum()
}
