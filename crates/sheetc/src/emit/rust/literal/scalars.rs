//! Numbers, texts, dates and durations as Rust expressions.

use std::fmt::Write;

use proc_macro2::Literal;

use crate::builtin::{Date, DateTime, Decimal};
use crate::emit::model::Datum;

/// Writes a value of a built-in type, which the file spells `type_path`.
#[inline]
pub(super) fn write_scalar(out: &mut String, type_path: &str, datum: Datum<'_>) {
    match datum {
        Datum::Bool(truth) => out.push_str(if truth { "true" } else { "false" }),
        Datum::Int(number) => write_integer(out, number),
        Datum::F32(number) => out.push_str(zmij::Buffer::new().format(number)),
        Datum::F64(number) => out.push_str(zmij::Buffer::new().format(number)),
        Datum::Decimal(number) => write_decimal(out, type_path, number),
        Datum::Date(date) => write_date(out, type_path, date),
        Datum::DateTime(moment) => write_date_time(out, type_path, moment),
        Datum::Duration { millis } => {
            write!(out, "{type_path}::from_millis({millis})").ok();
        }
        _ => unreachable!("a writer is made from the type of its values"),
    }
}

#[inline]
pub(super) fn write_text(out: &mut String, text: &str) {
    // Most texts need no escape, and making a `Literal` of one costs several allocations.
    if text.bytes().all(needs_no_escape) {
        out.extend(["\"", text, "\""]);
    } else {
        write!(out, "{}", Literal::string(text)).ok();
    }
}

fn needs_no_escape(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\'
}

/// Every integer fits one of the 64-bit types, which print much faster than an `i128`.
fn write_integer(out: &mut String, number: i128) {
    if number < 0 {
        out.push_str(itoa::Buffer::new().format(number as i64));
    } else {
        out.push_str(itoa::Buffer::new().format(number as u64));
    }
}

/// Its millionths, with an underscore where the decimal point would be: 2.5 is `Decimal(2_500000)`.
fn write_decimal(out: &mut String, type_path: &str, number: Decimal) {
    let millionths = format!("{number:.6}").replace('.', "_");
    out.extend([type_path, "(", &millionths, ")"]);
}

fn write_date(out: &mut String, type_path: &str, date: Date) {
    let year = date.year();
    let month = date.month();
    let day = date.day();
    write!(out, "{type_path}::ymd({year}, {month}, {day})").ok();
}

fn write_date_time(out: &mut String, type_path: &str, moment: DateTime) {
    out.extend([type_path, "::at("]);
    write_date(out, "crate::builtin::Date", moment.date());
    let hour = moment.hour();
    let minute = moment.minute();
    let second = moment.second();
    let millisecond = moment.millisecond();
    write!(out, ", {hour}, {minute}, {second}, {millisecond})").ok();
}
