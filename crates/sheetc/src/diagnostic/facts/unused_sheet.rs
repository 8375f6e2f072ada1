//! `unused-sheet`: nothing reads a sheet.

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum UnusedSheet {
    /// The project file neither reads nor skips it.
    Undeclared,
    /// Inference leaves out a hidden tab.
    Hidden,
    /// Inference sees no table in it.
    NoTable,
}

impl Wording for UnusedSheet {
    fn rule(&self) -> Rule {
        Rule::UnusedSheet
    }

    fn message(&self) -> Text {
        match self {
            Self::Undeclared => text!(
                "no table reads this sheet; name it in a `source`, or list it under `skip`",
                "어느 테이블에서도 이 시트를 읽지 않습니다. `source`에 지정하거나 `skip`에 넣으세요"
            ),
            Self::Hidden => text!(
                "this sheet is left out, because it is hidden",
                "숨겨진 시트이므로 건너뜁니다"
            ),
            Self::NoTable => text!(
                "this is left out, because it does not look like a table",
                "표로 보이지 않아 건너뜁니다"
            ),
        }
    }

    fn cause(&self) -> Option<Text> {
        Some(match self {
            Self::Undeclared => text!(
                "no table reads these sheets; name each in a `source`, or list it under `skip`",
                "어느 테이블에서도 읽지 않는 시트가 있습니다. `source`에 지정하거나 `skip`에 넣으세요"
            ),
            Self::Hidden => text!("hidden sheets are left out", "숨겨진 시트는 건너뜁니다"),
            Self::NoTable => text!(
                "files that do not look like tables are left out",
                "표로 보이지 않는 파일은 건너뜁니다"
            ),
        })
    }
}
