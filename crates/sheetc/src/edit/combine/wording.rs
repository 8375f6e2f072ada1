//! What could not be combined, in every language.

use super::difference::{Cause, Difference, Subject};
use crate::diagnostic::{Text, text};

impl Difference {
    /// What it is about and why it is left, without its place.
    pub(crate) fn text(&self) -> Text {
        let subject = self.subject.text();
        match self.cause {
            Cause::BothChanged => text!(
                "both sides changed {subject}",
                "양쪽에서 서로 다르게 바꿨습니다: {subject}",
                subject
            ),
            Cause::CannotCarry => text!(
                "their change to {subject} cannot be copied safely",
                "상대 쪽의 변경을 안전하게 옮길 수 없습니다: {subject}",
                subject
            ),
            Cause::CellsGone => text!(
                "one side removed or moved the cells needed by {subject}",
                "필요한 셀을 한쪽에서 지우거나 옮겼습니다: {subject}",
                subject
            ),
        }
    }
}

impl Subject {
    fn text(&self) -> Text {
        match self {
            Self::Look => text!("the cell's format", "셀 서식"),
            Self::Formula => text!("the formula", "수식"),
            Self::Row => text!("the row's height or format", "행 높이나 서식"),
            Self::Column => text!("the column's width or format", "열 너비나 서식"),
            Self::MergedCells => text!("the merged cells", "병합한 셀"),
            Self::Validation => text!("the data validation", "데이터 유효성 검사"),
            Self::ConditionalFormat => text!("the conditional format", "조건부 서식"),
            Self::Hyperlink => text!("the hyperlink", "하이퍼링크"),
            Self::Comment => text!("the comment", "메모"),
            Self::Filter => text!("the filter", "필터"),
            Self::ExcelTable(name) => text!("the Excel table `{name}`", "Excel 표 `{name}`"),
            Self::DefinedName(name) => text!("the name `{name}`", "이름 `{name}`"),
            Self::Drawing => text!("the charts and pictures", "차트와 그림"),
            Self::Macros => text!("the macros", "매크로"),
            Self::Visibility => text!("whether the tab is hidden", "탭 숨기기"),
            Self::Setting(name) => text!("the setting `{name}`", "설정 `{name}`"),
            Self::Part(name) => text!(
                "the workbook's part `{name}`",
                "통합 문서의 구성 요소 `{name}`"
            ),
        }
    }
}
