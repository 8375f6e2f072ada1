//! A `singleton` table does not have exactly one record.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SingletonFault {
    NoRecord { table: Arc<str> },
    SecondRecord { table: Arc<str> },
}

impl Wording for SingletonFault {
    fn rule(&self) -> Rule {
        match self {
            Self::NoRecord { .. } => Rule::MissingValue,
            Self::SecondRecord { .. } => Rule::DuplicateKey,
        }
    }

    fn message(&self) -> Text {
        match self {
            Self::NoRecord { table } => text!(
                "`{table}` needs one record, and the sheet has none",
                "`{table}`에는 레코드가 하나 필요한데 시트에 없습니다"
            ),
            Self::SecondRecord { table } => text!(
                "`{table}` holds one record, and this is a second",
                "`{table}`에는 레코드가 하나만 있어야 하는데 두 번째 레코드가 있습니다"
            ),
        }
    }
}
