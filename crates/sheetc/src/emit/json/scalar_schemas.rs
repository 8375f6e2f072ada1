//! The JSON Schemas of numbers and dates, as numbers and as strings.

use serde_json::{Value, json};

use crate::emit::model::Int;

const DATE: &str = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
const TIME: &str = r"[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{3})?";
const DECIMAL: &str = r"-?(0|[1-9][0-9]{0,12})(\.[0-9]{1,6})?";

pub(super) fn integer(int: Int) -> Value {
    let range = int.range();
    json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
}

/// The pattern bounds the number of digits, and not the value.
pub(super) fn integer_as_string(int: Int) -> Value {
    let sign = if int.signed { "-?" } else { "" };
    let further_digits = int.range().end().ilog10();
    string_matching(&format!("(0|{sign}[1-9][0-9]{{0,{further_digits}}})"))
}

pub(super) fn decimal_as_string() -> Value {
    string_matching(DECIMAL)
}

pub(super) fn date() -> Value {
    string_matching(DATE)
}

/// It has no time zone, so it is not what JSON Schema calls a `date-time`.
pub(super) fn date_time() -> Value {
    string_matching(&format!("{DATE}T{TIME}"))
}

fn string_matching(pattern: &str) -> Value {
    json!({ "type": "string", "pattern": format!("^{pattern}$") })
}
