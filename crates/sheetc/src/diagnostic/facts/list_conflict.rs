//! The elements of a list can each be read, and do not go together.

use super::Wording;
use crate::diagnostic::{Col, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ListConflict {
    /// A map has a key twice, or a set of flags a variant.
    Repeated { entry: String },
    /// Two cells that each list one field of the same records differ in length.
    UnequalLengths {
        length: usize,
        partner: Col,
        partner_length: usize,
    },
}

impl Wording for ListConflict {
    fn rule(&self) -> Rule {
        Rule::InvalidValue
    }

    fn message(&self) -> Text {
        match self {
            Self::Repeated { entry } => {
                let entry = quoted(entry);
                text!(
                    "{entry} is given twice; remove one",
                    "{entry} 항목이 두 번 나옵니다. 하나를 지우세요"
                )
            }
            Self::UnequalLengths {
                length,
                partner,
                partner_length,
            } => text!(
                "this list has {length} value(s), but its partner in column {partner} has {partner_length}; they must be equally long",
                "이 목록의 값은 {length}개인데 짝이 되는 {partner}열의 목록은 {partner_length}개입니다. 개수가 같아야 합니다"
            ),
        }
    }

    fn cause(&self) -> Option<Text> {
        Some(match self {
            Self::Repeated { .. } => text!(
                "cells give one entry twice",
                "같은 항목이 두 번 나오는 셀이 있습니다"
            ),
            Self::UnequalLengths { .. } => text!(
                "parallel lists differ in length",
                "짝이 되는 목록의 길이가 다릅니다"
            ),
        })
    }
}
