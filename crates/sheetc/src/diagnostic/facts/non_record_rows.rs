//! `skipped-row`: rows that stand among the records are of a kind that `skip_rows` names.

use super::Wording;
use crate::diagnostic::{Rule, Text, listed, text};

/// A kind of row that stands among a table's records and is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NonRecord {
    /// A text alone in the first column.
    Heading,
    /// Sums or averages of the rows above.
    Total,
    /// A word such as `END`.
    End,
    /// What a formula leaves that was dragged past the last record.
    Filler,
}

impl NonRecord {
    pub(crate) const ALL: [Self; 4] = [Self::Heading, Self::Total, Self::End, Self::Filler];
}

/// All the rows of one kind in a sheet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NonRecordRows {
    pub(crate) kind: NonRecord,
    pub(crate) count: usize,
    /// The first cell of each of the first few.
    pub(crate) labels: Vec<String>,
}

impl Wording for NonRecordRows {
    fn rule(&self) -> Rule {
        Rule::SkippedRow
    }

    fn message(&self) -> Text {
        let count = self.count;
        let mut labels = listed(&self.labels);
        if count > self.labels.len() {
            labels = format!("{labels}, … ({count})");
        }
        match self.kind {
            NonRecord::Heading => text!(
                "headings of sections are not read as data: {labels}",
                "구역 제목은 데이터로 읽지 않습니다: {labels}"
            ),
            NonRecord::Total => text!(
                "rows of totals or averages are not read as data: {labels}",
                "합계나 평균을 적은 행은 데이터로 읽지 않습니다: {labels}"
            ),
            NonRecord::End => text!(
                "a mark for the table's end is not read as data: {labels}",
                "표의 끝 표시는 데이터로 읽지 않습니다: {labels}"
            ),
            NonRecord::Filler => text!(
                "rows that only a dragged formula fills are not read as data: {count} from here on",
                "끌어서 채운 수식만 있는 행은 데이터로 읽지 않습니다: 여기부터 {count}개"
            ),
        }
    }
}
