//! Writes a value as a cell could hold it.

use std::fmt;
use std::ops::Range;

use super::slot::{Slot, Value};
use crate::schema::ListKind;

/// Floats of other sizes are written with an exponent, in place of a long run of zeros.
const FLOATS_IN_FULL: Range<f64> = 1e-7..1e21;
const MILLIS_TO_A_SECOND: f64 = 1000.0;

impl fmt::Display for Slot<'_> {
    /// `{:#}` puts brackets round a list, a map or a record.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = SpeltSlot {
            slot: *self,
            texts: Texts::AsTheyAre,
        };
        fmt::Display::fmt(&spelt, f)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Texts {
    AsTheyAre,
    /// In quotes where they could be taken for something else, as they are inside a union.
    Quoted,
}

struct SpeltSlot<'a> {
    slot: Slot<'a>,
    texts: Texts,
}

impl fmt::Display for SpeltSlot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = self.texts;
        let spelt = |slot| SpeltSlot { slot, texts };
        match self.slot.get() {
            Value::List(ListKind::Map, entries) => {
                let entries = entries.filter_map(Slot::entry);
                let entries =
                    entries.map(|(key, value)| format!("{:#}: {:#}", spelt(key), spelt(value)));
                write_joined(f, '{', entries, '}')
            }
            Value::List(_, elements) => write_joined(f, '[', elements.map(spelt), ']'),
            Value::Record(fields) => {
                write_joined(f, '(', fields.iter().map(|(_, slot)| spelt(slot)), ')')
            }
            Value::Invalid => f.write_str("?"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Int(number) => write!(f, "{number}"),
            Value::Float(number) if number != 0.0 && !FLOATS_IN_FULL.contains(&number.abs()) => {
                write!(f, "{number:e}")
            }
            Value::Float(number) => write!(f, "{number}"),
            Value::Decimal(number) => write!(f, "{number}"),
            Value::Text(text) if texts == Texts::Quoted && needs_quotes(text) => {
                write!(f, "{}", serde_json::Value::from(text))
            }
            Value::Text(text) => f.write_str(text),
            Value::Date(date) => write!(f, "{date}"),
            Value::DateTime(moment) => write!(f, "{moment}"),
            Value::Duration(millis) => write!(f, "{}s", millis as f64 / MILLIS_TO_A_SECOND),
            Value::Variant(definition, id) => f.write_str(&definition.variant(id).name),
            Value::Choice(union, variant, payload) if union.is_union() => {
                f.write_str(&union.selector.variant(variant).name)?;
                let texts = Texts::Quoted;
                payload.map_or(Ok(()), |slot| write!(f, "{:#}", SpeltSlot { slot, texts }))
            }
            Value::Option(None) | Value::Choice(_, _, None) => Ok(()),
            Value::Option(Some(inner))
            | Value::Choice(_, _, Some(inner))
            | Value::Ref(_, _, inner) => fmt::Display::fmt(&spelt(inner), f),
        }
    }
}

fn needs_quotes(text: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || " _-./".contains(c);
    text.is_empty() || text == "null" || text.trim() != text || !text.chars().all(is_plain)
}

fn write_joined(
    f: &mut fmt::Formatter<'_>,
    open: char,
    parts: impl Iterator<Item = impl fmt::Display>,
    close: char,
) -> fmt::Result {
    let parts: Vec<String> = parts.map(|part| format!("{part:#}")).collect();
    let joined = parts.join(", ");
    if f.alternate() {
        write!(f, "{open}{joined}{close}")
    } else {
        f.write_str(&joined)
    }
}
