//! What tells the causes of findings apart, without putting each into words.

use std::sync::Arc;

use super::text::Text;

/// Two facts of one type and rule have the same cause if their keys are equal.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum CauseKey<'a> {
    /// The type and the rule leave only one cause.
    Only,
    /// The enum or the condition that the cause names.
    Name(&'a str),
    Tables(&'a [Arc<str>]),
    /// The cause itself, for facts that are too rare to need a key of their own.
    Worded(Text),
}
