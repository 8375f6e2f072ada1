//! Values as bytes, so that rows can be hashed and compared whatever their types.

use super::slot::{Slot, Value};
use super::values::ValueArrays;

/// Starts a number, so that none can be taken for an empty `Option`.
const WORD_START: u8 = 0;
/// Stands for an empty `Option`. No UTF-8 text holds this byte.
const EMPTY: u8 = 0xFE;
/// Ends a text. No UTF-8 text holds this byte.
const TEXT_END: u8 = 0xFF;

/// Values as bytes that are equal exactly when the values are. A reference is its key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(Vec<u8>);

/// Why some values make no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoKey {
    /// One could not be read.
    Invalid,
    /// One is an empty `Option`; the bytes are whole, and tell it from every value.
    Empty,
}

impl NoKey {
    /// Lets an empty `Option` count as a value like any other.
    pub(crate) fn unless_empty(self) -> Result<(), Self> {
        match self {
            Self::Empty => Ok(()),
            Self::Invalid => Err(self),
        }
    }
}

impl Key {
    /// Makes this the key of some values. One key is set many times, to spare an allocation for each.
    pub(crate) fn set<'a>(
        &mut self,
        slots: impl IntoIterator<Item = Slot<'a>>,
    ) -> Result<(), NoKey> {
        self.0.clear();
        let mut outcome = Ok(());
        self.push_all(slots, &mut outcome);
        outcome
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn push_all<'a>(
        &mut self,
        slots: impl IntoIterator<Item = Slot<'a>>,
        outcome: &mut Result<(), NoKey>,
    ) {
        for slot in slots {
            self.push(slot, outcome);
        }
    }

    fn push(&mut self, slot: Slot<'_>, outcome: &mut Result<(), NoKey>) {
        match (slot.get(), &slot.values.arrays) {
            (Value::Invalid, _) => *outcome = Err(NoKey::Invalid),
            (_, ValueArrays::Words(words)) => {
                self.0.push(WORD_START);
                self.0.extend(words[slot.at as usize].to_le_bytes());
            }
            (Value::Text(text), _) => {
                self.0.extend(text.as_bytes());
                self.0.push(TEXT_END);
            }
            (Value::Option(Some(inner)) | Value::Ref(_, _, inner), _) => self.push(inner, outcome),
            (Value::Record(fields), _) => {
                for (_, field) in fields.iter() {
                    self.push(field, outcome);
                }
            }
            (Value::List(_, elements), _) => {
                self.0.extend(elements.len().to_le_bytes());
                self.push_all(elements, outcome);
            }
            (Value::Choice(_, variant, payload), _) => {
                self.0.extend(variant.0.to_le_bytes());
                self.push_all(payload, outcome);
            }
            _ => {
                self.0.push(EMPTY);
                if outcome.is_ok() {
                    *outcome = Err(NoKey::Empty);
                }
            }
        }
    }
}
