//! A value breaks its column's `min`, `max` or `pattern`.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BreachedConstraint {
    ByCell {
        value: String,
        constraint: Constraint,
    },
    /// The cell is empty, and the column's `default` is what breaks it.
    ByDefault { constraint: Constraint },
}

/// What a column demands, as the project file writes it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Constraint {
    Min(String),
    Max(String),
    Pattern(String),
}

impl Wording for BreachedConstraint {
    fn rule(&self) -> Rule {
        match self {
            Self::ByCell { constraint, .. } => match constraint {
                Constraint::Min(_) | Constraint::Max(_) => Rule::OutOfRange,
                Constraint::Pattern(_) => Rule::InvalidValue,
            },
            Self::ByDefault { .. } => Rule::InvalidSchema,
        }
    }

    fn message(&self) -> Text {
        match self {
            Self::ByCell { value, constraint } => {
                let value = quoted(value);
                let breach = constraint.breach();
                text!("{value} is {breach}", "{value} 값이 {breach}", breach)
            }
            Self::ByDefault { constraint } => {
                let breach = constraint.breach();
                text!(
                    "this `default` is {breach}",
                    "이 `default` 값이 {breach}",
                    breach
                )
            }
        }
    }

    fn cause(&self) -> Option<Text> {
        let Self::ByCell { constraint, .. } = self else {
            return None;
        };
        let breach = constraint.breach();
        Some(text!("values are {breach}", "값이 {breach}", breach))
    }
}

impl Constraint {
    /// What a value that breaks it is.
    fn breach(&self) -> Text {
        match self {
            Self::Min(min) => text!("below the minimum, {min}", "최솟값({min})보다 작습니다"),
            Self::Max(max) => text!("above the maximum, {max}", "최댓값({max})보다 큽니다"),
            Self::Pattern(pattern) => {
                let pattern = quoted(pattern);
                text!(
                    "not of the form {pattern}",
                    "{pattern} 형식에 맞지 않습니다"
                )
            }
        }
    }
}
