//! A cell's formula gives no value, or none that can be trusted.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FormulaFault {
    /// With the error as the cell shows it, such as `#N/A`.
    Error(String),
    Uncalculated,
    /// About a whole workbook, in which `fix` has changed a cell that formulas may read.
    StaleAfterFix,
}

impl Wording for FormulaFault {
    fn rule(&self) -> Rule {
        match self {
            Self::Error(_) => Rule::ErrorCell,
            Self::Uncalculated | Self::StaleAfterFix => Rule::UncalculatedFormula,
        }
    }

    fn message(&self) -> Text {
        match self {
            Self::Error(error) => {
                let error = quoted(error);
                text!(
                    "the cell shows the error {error}; mend its formula or type a value",
                    "셀에 {error} 오류가 있습니다. 수식을 고치거나 값을 직접 입력하세요"
                )
            }
            Self::Uncalculated => text!(
                "this formula has never been calculated; open the workbook in a spreadsheet program, recalculate and save it",
                "한 번도 계산되지 않은 수식입니다. 스프레드시트 프로그램에서 열어 다시 계산한 뒤 저장하세요"
            ),
            Self::StaleAfterFix => text!(
                "sheetc changed cells that formulas may read, so their results must be calculated again; open the workbook in a spreadsheet program and save it",
                "sheetc가 수식에서 참조할 수 있는 셀을 고쳐서 수식을 다시 계산해야 합니다. 스프레드시트 프로그램에서 파일을 열고 저장하세요"
            ),
        }
    }

    fn cause(&self) -> Option<Text> {
        Some(match self {
            Self::Error(_) => text!("cells show a formula's error", "셀에 수식 오류가 있습니다"),
            Self::Uncalculated => text!(
                "formulas have never been calculated",
                "수식이 한 번도 계산되지 않았습니다"
            ),
            Self::StaleAfterFix => text!(
                "workbooks must be recalculated after sheetc changed them",
                "sheetc가 고친 통합 문서를 다시 계산해야 합니다"
            ),
        })
    }
}
