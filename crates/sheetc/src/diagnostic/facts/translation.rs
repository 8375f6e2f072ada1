//! A translation is missing, or its placeholders differ from its source's.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{CauseKey, Rule, Text, listed, quoted, text};

/// Each `column` is the translation's, and each `source` is the name of the source's column.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TranslationFault {
    Missing {
        column: Arc<str>,
        original: String,
    },
    /// So many are missing that they are not listed.
    ManyMissing {
        column: Arc<str>,
        missing: usize,
        total: usize,
    },
    /// At least one of the lists has an element.
    Placeholders {
        source: Arc<str>,
        missing: Vec<String>,
        extra: Vec<String>,
    },
}

impl Wording for TranslationFault {
    fn rule(&self) -> Rule {
        Rule::Translation
    }

    fn message(&self) -> Text {
        match self {
            Self::Missing { column, original } => {
                let column = quoted(column);
                let original = quoted(original);
                text!(
                    "{original} has no translation in {column}",
                    "{original}의 {column} 번역이 없습니다"
                )
            }
            Self::ManyMissing {
                column,
                missing,
                total,
            } => {
                let column = quoted(column);
                text!(
                    "{missing} of {total} texts have no translation in {column}",
                    "텍스트 {total}개 중 {missing}개에 {column} 번역이 없습니다"
                )
            }
            Self::Placeholders {
                source,
                missing,
                extra,
            } => placeholders(source, missing, extra),
        }
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        match self {
            Self::Missing { .. } => Some(CauseKey::Only),
            Self::ManyMissing { .. } => None,
            Self::Placeholders { source, .. } => Some(CauseKey::Name(source)),
        }
    }

    fn cause(&self) -> Option<Text> {
        match self {
            Self::Missing { .. } => Some(text!("translations are missing", "번역이 빠져 있습니다")),
            Self::ManyMissing { .. } => None,
            Self::Placeholders { source, .. } => {
                let source = quoted(source);
                Some(text!(
                    "placeholders or markup differ from those in {source}",
                    "자리 표시자나 태그가 원문({source})과 다릅니다"
                ))
            }
        }
    }
}

fn placeholders(source: &str, missing: &[String], extra: &[String]) -> Text {
    let source = quoted(source);
    let lost = listed(missing);
    let added = listed(extra);
    if extra.is_empty() {
        return text!(
            "the translation lacks {lost} from {source}",
            "원문({source})에 있는 {lost} 표기가 번역에 빠져 있습니다"
        );
    }
    if missing.is_empty() {
        return text!(
            "the translation has an extra {added}, compared with {source}",
            "원문({source})보다 번역에 {added} 표기가 더 있습니다"
        );
    }
    text!(
        "the translation has {added} where {source} has {lost}",
        "원문({source})에는 {lost} 표기가 있는데 번역에는 {added} 표기가 있습니다"
    )
}
