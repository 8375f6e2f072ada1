//! A cell's formula gives no value.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FormulaFault {
    /// With the error as the cell shows it, such as `#N/A`.
    Error(String),
    Uncalculated,
}

impl Wording for FormulaFault {
    fn rule(&self) -> Rule {
        match self {
            Self::Error(_) => Rule::ErrorCell,
            Self::Uncalculated => Rule::UncalculatedFormula,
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
        }
    }

    fn cause(&self) -> Option<Text> {
        Some(match self {
            Self::Error(_) => text!("cells show a formula's error", "셀에 수식 오류가 있습니다"),
            Self::Uncalculated => text!(
                "formulas have never been calculated",
                "수식이 한 번도 계산되지 않았습니다"
            ),
        })
    }
}
