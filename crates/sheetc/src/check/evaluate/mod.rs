//! Works out a rule's condition for one row or one group of rows.
//!
//! The conditions were type-checked with the schema. Where a value still has the wrong kind, it
//! comes from a cell that has a finding already, and the result is [`NoValue::Unknown`].

mod evaluator;
mod folds;
mod functions;
mod lists;
mod rule_value;
mod shortcut;

pub(super) use self::evaluator::{Evaluator, TraceEntry};
pub(super) use self::rule_value::NoValue;
pub(super) use self::shortcut::Shortcut;
