//! The built-in types. What they compute is no designer's to change, so it is asserted.

use std::fmt::Debug;
use std::hash::Hash;
use std::iter::{FusedIterator, Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use catalog::builtin;
use catalog::{Date, DateTime, Decimal, Duration, Flags, Iter, List, Map, ParseError};

use super::Keyed;

/// Each type is at the crate's root and in `builtin`.
fn both_paths_name_one_type() {
    let _: fn(builtin::Date) -> Date = |same| same;
    let _: fn(builtin::DateTime) -> DateTime = |same| same;
    let _: fn(builtin::Decimal) -> Decimal = |same| same;
    let _: fn(builtin::Duration) -> Duration = |same| same;
    let _: fn(core::time::Duration) -> Duration = |same| same;
    let _: fn(builtin::Flags<u8>) -> Flags<u8> = |same| same;
    let _: fn(builtin::Iter<u8>) -> Iter<u8> = |same| same;
    let _: fn(builtin::List<u8>) -> List<u8> = |same| same;
    let _: fn(builtin::Map<u8, u8>) -> Map<u8, u8> = |same| same;
    let _: fn(builtin::ParseError) -> ParseError = |same| same;
}

implements!(ParseError: Copy + Eq + std::error::Error);

implements!(Decimal: Keyed + Default + Sum + Product + Neg<Output = Decimal>);
implements!(Decimal: Add<Output = Decimal> + Sub<Output = Decimal> + AddAssign + SubAssign);
implements!(Decimal: Mul<Output = Decimal> + Div<Output = Decimal> + MulAssign + DivAssign);
converts_from! { Decimal { u8, u16, u32, u64, i8, i16, i32, i64 } }
constants! { Decimal { ZERO, ONE } }
const_fns! { Decimal {
    from_millionths(millionths: i64) -> Decimal,
    checked_add(left: Decimal, right: Decimal) -> Option<Decimal>,
    checked_sub(left: Decimal, right: Decimal) -> Option<Decimal>,
    checked_mul(left: Decimal, right: Decimal) -> Option<Decimal>,
    checked_div(left: Decimal, right: Decimal) -> Option<Decimal>,
} }
accessors! { Decimal {
    millionths: i64,
    floor: i64,
    ceil: i64,
    round: i64,
    to_f64: f64,
} }

implements!(Date: Keyed);
const_fns! { Date { new(year: u16, month: u8, day: u8) -> Option<Date> } }
accessors! { Date {
    year: u16,
    month: u8,
    day: u8,
    unix_days: i32,
} }

implements!(DateTime: Keyed);
const_fns! { DateTime { new(date: Date, hour: u8, minute: u8, second: u8) -> Option<DateTime> } }
accessors! { DateTime {
    date: Date,
    hour: u8,
    minute: u8,
    second: u8,
    millisecond: u16,
    unix_millis: i64,
} }

implements!(Iter<u8>: Clone + Debug + Iterator<Item = u8>);
implements!(Iter<u8>: DoubleEndedIterator + ExactSizeIterator + FusedIterator);

implements!(List<u8>: Copy + Debug + Default + Eq + Hash + IntoIterator<IntoIter = Iter<u8>>);
implements!(&List<u8>: IntoIterator<IntoIter = Iter<u8>>);
const_fns! { List<u8> {
    len(list: &List<u8>) -> usize,
    is_empty(list: &List<u8>) -> bool,
    iter(list: &List<u8>) -> Iter<u8>,
} }

fn struct_list<T: Copy + PartialEq + 'static>() {
    let _: fn(&List<T>, usize) -> Option<T> = List::get;
    let _: fn(&List<T>, T) -> bool = List::contains;
}

implements!(Flags<u8>: Copy + Debug + Eq + IntoIterator<IntoIter = Iter<u8>>);
implements!(&Flags<u8>: IntoIterator<IntoIter = Iter<u8>>);
const_fns! { Flags<u8> {
    len(flags: &Flags<u8>) -> usize,
    is_empty(flags: &Flags<u8>) -> bool,
    iter(flags: &Flags<u8>) -> Iter<u8>,
} }

fn struct_flags<E: Copy + PartialEq + 'static>() {
    let _: fn(&Flags<E>, usize) -> Option<E> = Flags::get;
    let _: fn(&Flags<E>, E) -> bool = Flags::contains;
}

implements!(Map<u8, u16>: Copy + Debug + Eq + IntoIterator<IntoIter = Iter<(u8, u16)>>);
implements!(&Map<u8, u16>: IntoIterator<IntoIter = Iter<(u8, u16)>>);
const_fns! { Map<u8, u16> {
    len(map: &Map<u8, u16>) -> usize,
    is_empty(map: &Map<u8, u16>) -> bool,
    iter(map: &Map<u8, u16>) -> Iter<(u8, u16)>,
} }

fn struct_map<K: Copy + PartialEq<Q> + 'static, V: Copy + 'static, Q: Copy>() {
    let _: fn(&Map<K, V>, Q) -> Option<V> = Map::get;
    let _: fn(&Map<K, V>, Q) -> bool = Map::contains;
}

/// The map is taken by value to show that its keys outlive it.
fn map_keys<K: Copy, V: Copy>(map: Map<K, V>) -> impl ExactSizeIterator<Item = K> + Clone {
    map.keys()
}

/// The map is taken by value to show that its values outlive it.
fn map_values<K: Copy, V: Copy>(map: Map<K, V>) -> impl ExactSizeIterator<Item = V> + Clone {
    map.values()
}

#[test]
fn decimals_are_exact_and_round_halves_away_from_zero() {
    let decimal = |text: &str| text.parse::<Decimal>().unwrap();
    assert_eq!(decimal("0.1") + decimal("0.2"), decimal("0.3"));
    assert_eq!(Decimal::from(2) / Decimal::from(3), decimal("0.666667"));
    assert_eq!(Decimal::ONE.checked_div(Decimal::ZERO), None);

    let half = decimal("-2.50");
    assert_eq!(half.millionths(), -2_500_000);
    assert_eq!(half.floor(), -3);
    assert_eq!(half.ceil(), -2);
    assert_eq!(half.round(), -3);
    assert_eq!(half.to_string(), "-2.5");
}

#[test]
fn dates_count_from_the_unix_epoch() {
    let date = Date::new(1970, 1, 2).unwrap();
    assert_eq!(date.unix_days(), 1);
    assert_eq!(date.to_string(), "1970-01-02");
    assert_eq!(Date::new(2026, 2, 29), None);

    let time = DateTime::new(date, 0, 0, 1).unwrap();
    assert_eq!(time.unix_millis(), 86_401_000);
    assert_eq!("1970-01-02T00:00:01".parse(), Ok(time));
}
