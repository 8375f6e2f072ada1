//! Findings as data: a rule, a place and typed facts. Their wording is in `facts`.

mod cause_key;
mod cell_range;
mod explanation;
pub(crate) mod facts;
mod finding;
mod identity;
mod line_to_paste;
mod location;
mod message;
mod rule;
mod text;

pub(crate) use self::cause_key::CauseKey;
pub(crate) use self::cell_range::CellRange;
pub(crate) use self::facts::hint::Hint;
pub(crate) use self::facts::relation::Relation;
pub use self::finding::Finding;
pub(crate) use self::finding::{MOST_FINDINGS, bounded};
pub(crate) use self::identity::Identity;
pub(crate) use self::line_to_paste::{LineToPaste, PastePlace};
pub use self::location::Address;
pub(crate) use self::location::{Col, FileName, Location, Span};
pub(crate) use self::message::Message;
pub(crate) use self::rule::Rule;
pub use self::rule::Severity;
pub use self::text::Language;
pub(crate) use self::text::{Text, listed, quoted, text};
