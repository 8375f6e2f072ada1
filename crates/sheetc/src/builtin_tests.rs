//! Tests of the support code, kept apart so that generated crates do not carry them.

use crate::builtin::storage::{Hash, same};
use crate::builtin::{Date, DateTime, Decimal, List, Map};

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn decimals_are_exact() {
    assert_eq!((decimal("0.57") * Decimal::from(100)).floor(), 57);
    assert_eq!((Decimal::from(8000) / decimal("1.28")).floor(), 6250);
    assert_eq!(Decimal::from(2) / Decimal::from(-3), decimal("-0.666667"));
    assert_eq!(
        ["2.5", "-2.5", "-0.4"].map(|text| (
            decimal(text).floor(),
            decimal(text).ceil(),
            decimal(text).round()
        )),
        [(2, 3, 3), (-3, -2, -3), (-1, 0, 0)]
    );
    assert_eq!(Decimal::ONE.checked_div(Decimal::ZERO), None);
    assert_eq!(decimal("9000000000000").checked_mul(Decimal::from(2)), None);
}

#[test]
fn decimals_print_and_parse() {
    for text in ["0", "1.2", "-0.000001", "100", "-9223372036854.775808"] {
        assert_eq!(decimal(text).to_string(), text);
    }
    assert_eq!(
        format!(
            "{:.2} {:>6} {:.0}",
            decimal("1.005"),
            decimal("-1.5"),
            decimal("-0.4")
        ),
        "1.01   -1.5 0"
    );
    assert!(
        ["", "-", "1.0000001", "1e3", "9223372036855"]
            .iter()
            .all(|text| text.parse::<Decimal>().is_err())
    );
}

#[test]
fn the_calendar_has_every_day_once() {
    assert_eq!(Date::new(1970, 1, 1).map(Date::unix_days), Some(0));
    assert_eq!(Date::new(2000, 2, 29).map(Date::unix_days), Some(11_016));
    assert_eq!(
        [
            Date::new(1900, 2, 29),
            Date::new(2026, 4, 31),
            Date::new(0, 1, 1)
        ],
        [None; 3]
    );
    for days in (Date::ymd(1, 1, 1).unix_days()..=Date::ymd(9999, 12, 31).unix_days()).step_by(17) {
        assert_eq!(Date(days).to_string().parse(), Ok(Date(days)));
    }
    assert_eq!(DateTime(-1).to_string(), "1969-12-31T23:59:59.999");
}

#[test]
fn both_kinds_of_list_behave_alike() {
    let (slice, read) = (
        List::of(&[20_u32, 30, 40]),
        List::reading(2..5, |at| at * 10),
    );
    assert_eq!(slice, read);
    assert_eq!(
        (
            read.len(),
            read.get(2),
            read.get(3),
            read.iter().next_back(),
            read.iter().nth(1)
        ),
        (3, Some(40), None, Some(40), Some(30))
    );
    let map = Map(List::of(&[("iron", 2), ("wood", 4)]));
    assert_eq!(
        (map.get(String::from("wood").as_str()), map.contains("hide")),
        (Some(4), false)
    );
}

#[test]
fn texts_that_differ_in_any_byte_are_told_apart() {
    for length in 1..20 {
        let text = "a".repeat(length);
        assert!(same(&text, &text.clone()) && !same(&text, &text[1..]));
        for at in 0..length {
            let other = format!("{}b{}", &text[..at], &text[at + 1..]);
            assert!(
                !same(&text, &other) && Hash::START.text(&text).0 != Hash::START.text(&other).0,
                "{other}"
            );
        }
    }
}
