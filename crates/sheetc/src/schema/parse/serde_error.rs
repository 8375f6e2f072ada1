//! serde's errors as findings for someone who knows only the file.

use crate::diagnostic::facts::schema::ProjectFileMistake;
use crate::diagnostic::{Finding, Location};
use crate::suggest::closest;

pub(super) struct ExplainedError {
    pub(super) finding: Finding,
    pub(super) is_unknown_key: bool,
    /// The key for which an unknown one is a slip.
    pub(super) key_meant: Option<String>,
}

/// Explains a message such as "unknown field `sorce`, expected one of `source`, `key`".
pub(super) fn explain(message: &str, at: Location) -> ExplainedError {
    let (given, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let known: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    if let Some(key) = given.strip_prefix("unknown field ") {
        return unknown_key(key.trim_matches('`'), &known, at);
    }
    let finding = match given.strip_prefix("unknown variant ") {
        Some(word) => unknown_word(word.trim_matches('`'), &known, at),
        None => wrong_form(message, at),
    };
    ExplainedError {
        finding,
        is_unknown_key: false,
        key_meant: None,
    }
}

fn unknown_key(typed: &str, known: &[&str], at: Location) -> ExplainedError {
    let meant = closest(typed, known.iter().copied());
    let key = typed.to_owned();
    let fact = if meant.is_some() {
        ProjectFileMistake::MisspeltKey { key }
    } else {
        let known = owned(known);
        ProjectFileMistake::UnknownKey { key, known }
    };
    ExplainedError {
        finding: Finding::new(fact, at).with_value(typed).suggesting(meant),
        is_unknown_key: true,
        key_meant: meant.map(str::to_owned),
    }
}

fn unknown_word(typed: &str, known: &[&str], at: Location) -> Finding {
    let fact = ProjectFileMistake::UnknownWord {
        word: typed.to_owned(),
        known: owned(known),
    };
    let meant = closest(typed, known.iter().copied());
    Finding::new(fact, at).with_value(typed).suggesting(meant)
}

/// Passes serde's message on, with TOML's words in place of serde's and Rust's.
fn wrong_form(message: &str, at: Location) -> Finding {
    let reason = message
        .replace("sequence", "list")
        .replace("a map", "a table")
        .replace("u32", "a whole number")
        .replace("i64", "a whole number");
    Finding::new(ProjectFileMistake::WrongForm { reason }, at)
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().copied().map(str::to_owned).collect()
}
