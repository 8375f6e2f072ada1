//! A sheet file holds more than is read.

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

/// The limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileLimit {
    FileSize {
        most_mib: u64,
    },
    Rows {
        most: u32,
    },
    Columns {
        most: u32,
    },
    FilledCells {
        most: usize,
    },
    CellText {
        most_mib: usize,
    },
    SheetText {
        most_mib: usize,
    },
    /// The size of one part of an archive, once it is inflated.
    InflatedPart {
        most_mib: u64,
    },
    /// The length of one tag, text or record inside a part.
    SingleText {
        most_mib: usize,
    },
    /// The number of styles, names, merges or shared texts.
    Definitions,
    /// The cells of the rectangles round the sheets of an xls workbook.
    XlsArea {
        most: usize,
    },
}

impl Wording for FileLimit {
    fn rule(&self) -> Rule {
        Rule::LimitExceeded
    }

    fn message(&self) -> Text {
        match self {
            Self::FileSize { most_mib } => text!(
                "the file is larger than {most_mib} MiB; split it",
                "파일이 {most_mib} MiB보다 큽니다. 파일을 나누세요"
            ),
            Self::Rows { most } => text!(
                "the sheet has more than {most} rows; split it",
                "시트의 행이 {most}개를 넘습니다. 시트를 나누세요"
            ),
            Self::Columns { most } => text!(
                "the sheet has more than {most} columns; split it",
                "시트의 열이 {most}개를 넘습니다. 시트를 나누세요"
            ),
            Self::FilledCells { most } => text!(
                "the sheet has more than {most} filled cells; split it",
                "값이 있는 셀이 {most}개를 넘습니다. 시트를 나누세요"
            ),
            Self::CellText { most_mib } => text!(
                "the cell holds more than {most_mib} MiB of text; shorten it",
                "셀의 텍스트가 {most_mib} MiB를 넘습니다. 내용을 줄이세요"
            ),
            Self::SheetText { most_mib } => text!(
                "the sheet holds more than {most_mib} MiB of text; split it",
                "시트의 텍스트가 {most_mib} MiB를 넘습니다. 시트를 나누세요"
            ),
            Self::InflatedPart { most_mib } => text!(
                "a part of the workbook inflates to more than {most_mib} MiB; split the workbook, or delete its unused rows and columns",
                "통합 문서의 일부가 압축을 풀면 {most_mib} MiB를 넘습니다. 문서를 나누거나 쓰지 않는 행과 열을 지우세요"
            ),
            Self::SingleText { most_mib } => text!(
                "the workbook holds a single text of more than {most_mib} MiB; shorten it",
                "통합 문서에 {most_mib} MiB가 넘는 텍스트가 하나 있습니다. 내용을 줄이세요"
            ),
            Self::Definitions => text!(
                "the workbook has millions of styles, names, merges or different texts; split it, or copy its cells into a new one",
                "통합 문서에 스타일, 이름, 병합 또는 서로 다른 텍스트가 수백만 개 있습니다. 문서를 나누거나 셀을 새 문서로 옮기세요"
            ),
            Self::XlsArea { most } => text!(
                "the sheets of this xls workbook span more than {most} cells; delete far-away cells, or save it as xlsx",
                "이 xls 문서의 시트 범위가 {most}셀을 넘습니다. 멀리 떨어진 셀을 지우거나 xlsx로 저장하세요"
            ),
        }
    }
}
