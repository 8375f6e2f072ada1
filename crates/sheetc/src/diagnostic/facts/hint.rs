//! What the surroundings of a finding add to its message.

use crate::diagnostic::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// A spreadsheet program has the file open.
    OpenElsewhere,
    /// The row may describe the columns, in which case the data starts at this row, counted from 1.
    MayDescribeColumns {
        data_row: u32,
    },
    /// The value at fault is in no cell, but is this name.
    ValueIsFileName,
    ValueIsFolderName,
    ValueIsSheetName,
}

impl Hint {
    pub(crate) fn text(self) -> Text {
        match self {
            Self::OpenElsewhere => text!(
                "it is open in Excel or LibreOffice, which may have it locked; save and close it there",
                "Excel이나 LibreOffice에서 열려 있어 잠겼을 수 있습니다. 저장하고 닫으세요"
            ),
            Self::ValueIsFileName => text!(
                "the value is the name of the file",
                "이 값은 파일 이름에서 가져옵니다"
            ),
            Self::ValueIsFolderName => text!(
                "the value is the name of the file's folder inside the project",
                "이 값은 프로젝트 안에서 파일이 든 폴더의 이름에서 가져옵니다"
            ),
            Self::ValueIsSheetName => text!(
                "the value is the name of the sheet",
                "이 값은 시트 이름에서 가져옵니다"
            ),
            Self::MayDescribeColumns { data_row } => text!(
                "if this row describes the columns, set `data_row = {data_row}`",
                "이 행이 열 설명이라면 `data_row = {data_row}` 설정을 넣으세요"
            ),
        }
    }
}
