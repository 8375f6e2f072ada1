//! How a table lies in its sheets.

use super::separator::Separator;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::notation::number::Mark;
use crate::notation::text_options::TextOptions;
use crate::notation::time::DayOrder;
use crate::schema::document::Blank;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// Counted from 0.
    pub(crate) header_row: Option<u32>,
    /// Whether the sheet has no headers, so that its columns go by their letters.
    pub(crate) headerless: bool,
    pub(crate) headers: HeaderLayout,
    /// Counted from 0.
    pub(crate) data_row: Option<u32>,
    /// What the first filled cell of a skipped row starts with.
    pub(crate) comment: Vec<String>,
    pub(crate) skip_rows: Vec<NonRecord>,
    /// The headers of memo columns, in which `*` stands for anything.
    pub(crate) ignore: Vec<String>,
    /// Spellings of "empty".
    pub(crate) nulls: Vec<String>,
    /// Outermost first.
    pub(crate) separators: Vec<Separator>,
    /// Whether the cells under a header are one stream of pieces.
    pub(crate) flow: bool,
    pub(crate) blank: Blank,
    pub(crate) text: TextOptions,
    pub(crate) decimal: Option<Mark>,
    pub(crate) dates: Option<DayOrder>,
    pub(crate) transposed: bool,
    /// Whether a merged cell's value goes to every cell that it covers.
    pub(crate) fill_merged: bool,
    /// Whether the sheet need not have every column, as an overlay's need not.
    pub(crate) may_lack_columns: bool,
}

/// How a sheet writes its headers.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeaderLayout {
    /// How many rows of headers follow the first.
    pub(crate) further_rows: u32,
    /// The first cells that make a row a further row of headers.
    pub(crate) markers: Vec<String>,
    /// It matches a whole header, and its one group the name.
    pub(crate) pattern: Option<regex::Regex>,
    /// The signs that open and close a header over several columns.
    pub(crate) brackets: Option<[String; 2]>,
    pub(crate) parts: PartHeaders,
}

impl HeaderLayout {
    /// Whether a header may have others under it.
    pub(crate) fn may_have_bands(&self) -> bool {
        self.further_rows > 0 || !self.markers.is_empty()
    }
}

/// The headers under a band that name no field. Each has at least one spelling.
#[derive(Clone, Debug)]
pub(crate) struct PartHeaders {
    pub(crate) tag: Vec<String>,
    pub(crate) values: Vec<String>,
    pub(crate) key: Vec<String>,
    pub(crate) value: Vec<String>,
}

impl Default for PartHeaders {
    fn default() -> Self {
        Self {
            tag: vec!["tag".to_owned()],
            values: vec!["values".to_owned()],
            key: vec!["key".to_owned()],
            value: vec!["value".to_owned()],
        }
    }
}
