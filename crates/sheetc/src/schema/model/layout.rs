//! How a table lies in its sheets.

use crate::notation::number::Mark;
use crate::notation::text_options::TextOptions;
use crate::notation::time::DayOrder;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// Counted from 0.
    pub(crate) header_row: Option<u32>,
    /// Counted from 0.
    pub(crate) data_row: Option<u32>,
    /// What the first filled cell of a skipped row starts with.
    pub(crate) comment: Vec<String>,
    /// The headers of memo columns, in which `*` stands for anything.
    pub(crate) ignore: Vec<String>,
    /// Spellings of "empty".
    pub(crate) nulls: Vec<String>,
    /// Outermost first.
    pub(crate) separators: Vec<String>,
    pub(crate) text: TextOptions,
    pub(crate) decimal: Option<Mark>,
    pub(crate) dates: Option<DayOrder>,
    pub(crate) transposed: bool,
    /// Whether a merged cell's value goes to every cell that it covers.
    pub(crate) fill_merged: bool,
}
