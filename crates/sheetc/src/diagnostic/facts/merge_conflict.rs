//! A merge has left something for a person to settle.

use super::Wording;
use crate::diagnostic::{FileName, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MergeConflict {
    Cell {
        ours: String,
        theirs: String,
    },
    /// A cell that describes what could not be merged.
    Note(String),
    /// Git's own markers, on lines of a text file.
    Lines,
    /// The file could not be merged at all, and their version is in this one.
    WholeFile(FileName),
}

impl Wording for MergeConflict {
    fn rule(&self) -> Rule {
        Rule::MergeConflict
    }

    fn message(&self) -> Text {
        match self {
            Self::Cell { ours, theirs } => {
                let ours = value(ours);
                let theirs = value(theirs);
                text!(
                    "the cell has a merge conflict between ours, {ours}, and theirs, {theirs}; type the right value in its place",
                    "셀에 병합 충돌이 있습니다. 우리 쪽: {ours}, 상대 쪽: {theirs}. 셀 내용을 지우고 맞는 값을 입력하세요",
                    ours,
                    theirs
                )
            }
            Self::Note(note) => text!(
                "a merge left this to be done by hand: {note}; then delete this note",
                "병합에서 직접 처리하도록 남긴 항목입니다: {note}. 처리한 뒤 이 메모를 지우세요"
            ),
            Self::Lines => text!(
                "the file has an unresolved merge conflict; keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines",
                "해결되지 않은 병합 충돌이 있습니다. 한쪽만 남기고 `<<<<<<<`, `=======`, `>>>>>>>` 줄을 지우세요"
            ),
            Self::WholeFile(copy) => text!(
                "the file could not be merged; copy their changes from {copy}, and then delete that file",
                "파일을 병합하지 못했습니다. {copy} 파일에서 상대 쪽의 변경을 옮긴 뒤 그 파일을 지우세요"
            ),
        }
    }

    fn cause(&self) -> Option<Text> {
        matches!(self, Self::Cell { .. })
            .then(|| text!("cells have merge conflicts", "셀에 병합 충돌이 있습니다"))
    }
}

/// One version of a cell, which may be empty.
pub(crate) fn value(typed: &str) -> Text {
    if typed.is_empty() {
        return text!("an empty cell", "빈 셀");
    }
    Text::verbatim(quoted(typed).to_string())
}
