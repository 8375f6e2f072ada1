//! A cell names an asset that is not there.

use super::Wording;
use crate::diagnostic::{CauseKey, FileName, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MissingFile {
    pub(crate) path: FileName,
    /// The path of a file that differs only in letter case.
    pub(crate) in_other_case: Option<String>,
}

impl Wording for MissingFile {
    fn rule(&self) -> Rule {
        Rule::MissingFile
    }

    fn message(&self) -> Text {
        let path = quoted(self.path.as_str());
        match self.in_other_case.as_deref().map(quoted) {
            Some(actual) => text!(
                "the file {path} differs in letter case from {actual}",
                "{path} 파일은 실제 파일({actual})과 대소문자가 다릅니다"
            ),
            None => text!("the file {path} does not exist", "{path} 파일이 없습니다"),
        }
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        Some(CauseKey::Only)
    }

    fn cause(&self) -> Option<Text> {
        Some(text!(
            "cells name files that do not exist",
            "없는 파일을 가리키는 셀이 있습니다"
        ))
    }
}
