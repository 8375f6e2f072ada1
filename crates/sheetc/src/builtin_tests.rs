//! Tests of the support code, kept apart so that generated crates do not carry them.

use proptest::prelude::*;

use crate::builtin::pack_header::{HEADER_LENGTH, Header, HeaderFault, xxhash32};
use crate::builtin::storage::{Hash, same};
use crate::builtin::{Date, DateTime, Decimal, List, Map};
use crate::seeded;

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn decimals_are_exact() {
    assert_eq!((decimal("0.57") * Decimal::from(100)).floor(), 57);
    assert_eq!((Decimal::from(8000) / decimal("1.28")).floor(), 6250);
    assert_eq!(Decimal::from(2) / Decimal::from(-3), decimal("-0.666667"));
    assert_eq!(Decimal::ONE.checked_div(Decimal::ZERO), None);
    assert_eq!(decimal("9000000000000").checked_mul(Decimal::from(2)), None);
}

#[test]
fn decimals_round_down_up_and_away_from_zero() {
    let numbers = ["2.5", "-2.5", "-0.4"].map(decimal);
    assert_eq!(numbers.map(Decimal::floor), [2, -3, -1]);
    assert_eq!(numbers.map(Decimal::ceil), [3, -2, 0]);
    assert_eq!(numbers.map(Decimal::round), [3, -3, 0]);
}

#[test]
fn decimals_print_and_parse() {
    for text in ["0", "1.2", "-0.000001", "100", "-9223372036854.775808"] {
        assert_eq!(decimal(text).to_string(), text);
    }
    for text in ["", "-", ".", "1.0000001", "1e3", "9223372036855"] {
        assert!(text.parse::<Decimal>().is_err(), "{text}");
    }
}

#[test]
fn decimals_follow_a_width_and_a_precision() {
    assert_eq!(format!("{:.2}", decimal("1.005")), "1.01");
    assert_eq!(format!("{:>6}", decimal("-1.5")), "  -1.5");
    assert_eq!(format!("{:.0}", decimal("-0.4")), "0");
    assert_eq!(
        format!("{:.40}", Decimal(i64::MIN)),
        "-9223372036854.775808000000000000"
    );
}

fn days_in_month(year: u16, month: u8) -> u8 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 if is_leap => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[test]
fn dates_are_numbered_as_counting_the_days_would() {
    assert_eq!(Date::new(1970, 1, 1).map(Date::unix_days), Some(0));
    assert_eq!(Date::new(0, 1, 1), None);
    let mut days = Date::ymd(1, 1, 1).unix_days();
    for year in 1..=9999 {
        for month in 1..=12 {
            let length = days_in_month(year, month);
            let last = Date(days + i32::from(length) - 1);
            assert_eq!(Date::new(year, month, 1), Some(Date(days)));
            assert_eq!(Date::new(year, month, length + 1), None);
            assert_eq!((last.year(), last.month()), (year, month));
            assert_eq!(last.day(), length);
            days += i32::from(length);
        }
    }
}

#[test]
fn dates_and_times_print_and_parse() {
    for text in ["0001-01-01", "2000-02-29", "9999-12-31"] {
        assert_eq!(text.parse::<Date>().unwrap().to_string(), text);
    }
    let moment = "1969-12-31T23:59:59.999";
    assert_eq!(DateTime(-1).to_string(), moment);
    assert_eq!(moment.parse(), Ok(DateTime(-1)));
    for text in ["2026-03-04", "2026-03-04T24:00:00", "2026-03-04T10:00:00.5"] {
        assert!(text.parse::<DateTime>().is_err(), "{text}");
    }
}

#[test]
fn both_kinds_of_list_behave_alike() {
    let slice = List::of(&[20_u32, 30, 40]);
    let read = List::reading(2..5, |at| at * 10);
    assert_eq!(slice, read);
    for list in [slice, read] {
        assert_eq!(list.len(), 3);
        assert_eq!(list.get(2), Some(40));
        assert_eq!(list.get(3), None);
        assert_eq!(list.iter().next_back(), Some(40));
        assert_eq!(list.iter().nth(1), Some(30));
    }
}

#[test]
fn a_map_is_searched_with_a_text_that_is_not_static() {
    let map = Map(List::of(&[("iron", 2), ("wood", 4)]));
    let key = String::from("wood");
    assert_eq!(map.get(key.as_str()), Some(4));
    assert!(!map.contains("hide"));
}

#[test]
fn texts_that_differ_in_any_byte_are_told_apart() {
    for length in 1..20 {
        let text = "a".repeat(length);
        assert!(same(&text, &text.clone()));
        assert!(!same(&text, &text[1..]));
        for at in 0..length {
            let other = format!("{}b{}", &text[..at], &text[at + 1..]);
            assert!(!same(&text, &other), "{other}");
            assert_ne!(Hash::START.text(&text).0, Hash::START.text(&other).0);
        }
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    let from_last = bytes.iter().rev();
    from_last.fold(0, |word, byte| word << 8 | u64::from(*byte))
}

/// The hash of a text, a byte at a time.
fn plain_hash(text: &str) -> Hash {
    let chunks = text.as_bytes().chunks_exact(8);
    let rest = chunks.remainder();
    let tail = match rest.len() {
        0 => 0,
        length @ 1..4 => little_endian(&[rest[length - 1], rest[length / 2], rest[0]]),
        length => little_endian(&[&rest[length - 4..], &rest[..4]].concat()),
    };
    let words = chunks.map(little_endian).chain([tail, text.len() as u64]);
    words.fold(Hash::START, Hash::word)
}

/// Few and alike, so that two texts made of them are often equal or nearly so.
const PIECES: &[&str] = &["a", "b", "\0", "aaaaaaa", "농"];

proptest! {
    #![proptest_config(seeded::config(2000))]

    #[test]
    fn same_agrees_with_equality(a in seeded::text_of(PIECES, 3), b in seeded::text_of(PIECES, 3)) {
        prop_assert_eq!(same(&a, &b), a == b);
    }

    #[test]
    fn a_text_hashes_as_it_would_a_byte_at_a_time(text in seeded::text_of(PIECES, 8)) {
        prop_assert_eq!(Hash::START.text(&text).0, plain_hash(&text).0);
    }
}

#[test]
fn xxhash32_gives_the_published_values() {
    assert_eq!(xxhash32(b""), 0x02CC_5D05);
    assert_eq!(xxhash32(b"a"), 0x550D_7456);
    assert_eq!(xxhash32(b"abc"), 0x32D1_53FF);
    let with_stripes = b"Nobody inspects the spammish repetition";
    assert_eq!(xxhash32(with_stripes), 0xE229_3B2F);
}

const PACK_HEADER: Header = Header {
    schema_hash: 0x0102_0304_0506_0708,
    shared_hash: u64::MAX,
    table_count: 3,
};

fn small_pack() -> Vec<u8> {
    let mut pack = vec![7; HEADER_LENGTH + 21];
    PACK_HEADER.write(&mut pack);
    pack
}

#[test]
fn a_pack_header_reads_back_and_no_bit_of_the_pack_can_change() {
    let pack = small_pack();
    assert_eq!(Header::read(&pack), Ok(PACK_HEADER));
    for at in 0..pack.len() {
        assert!(Header::read(&pack[..at]).is_err());
        for bit in 0..u8::BITS {
            let mut altered = pack.clone();
            altered[at] ^= 1 << bit;
            assert!(Header::read(&altered).is_err());
        }
    }
}

#[test]
fn a_pack_header_says_why_it_is_refused() {
    let pack = small_pack();
    let fault = |bytes: &[u8]| Header::read(bytes).unwrap_err();
    let with_byte = |at: usize, byte: u8| [&pack[..at], &[byte], &pack[at + 1..]].concat();
    assert_eq!(fault(b"id,price"), HeaderFault::NotAPack);
    assert_eq!(fault(&with_byte(8, 2)[..12]), HeaderFault::NewerFormat(2));
    assert_eq!(fault(&with_byte(50, 0)), HeaderFault::Checksum);
    let truncated = HeaderFault::Truncated {
        expected: 65,
        found: 64,
    };
    assert_eq!(fault(&pack[..64]), truncated);
    let too_long = HeaderFault::TooLong {
        expected: 65,
        found: 130,
    };
    assert_eq!(fault(&pack.repeat(2)), too_long);
}
