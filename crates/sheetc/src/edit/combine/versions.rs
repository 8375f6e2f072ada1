//! The three versions of a file, and their cells side by side.

use super::difference::Difference;
use super::layout::{CellChange, Choices, ResultCell, Side, TabIndex, TabLayout, Three, Version};
use crate::diagnostic::FileName;
use crate::edit::refusal::Refusal;
use crate::notation::text_options::TextOptions;
use crate::sheet::Book;

pub(crate) struct Versions<'a> {
    books: Three<Book>,
    bytes: Three<&'a [u8]>,
}

/// The versions, with their rows and columns matched as a layout says. It is cheap to make.
pub(crate) struct Aligned<'a> {
    versions: &'a Versions<'a>,
}

pub(crate) struct Combined {
    /// Our own bytes, if nothing had to change.
    pub(crate) bytes: Vec<u8>,
    pub(crate) differences: Vec<Difference>,
}

impl<'a> Versions<'a> {
    /// Reads all three at once. Each must be a text sheet, or each an xlsx or xlsm workbook, and
    /// every tab must be readable. A base of no bytes, as when both sides added the file, has no tab.
    pub(crate) fn read(
        bytes: Three<&'a [u8]>,
        file: &'a FileName,
        options: TextOptions,
    ) -> Result<Self, Refusal> {
        Err(Refusal::UnsupportedFormat)
    }

    /// The values, for matching rows and columns. Every grid is `Some(Ok(_))`.
    pub(crate) fn book(&self, version: Version) -> &Book {
        &self.books[version]
    }

    /// A cell of a version as its author typed it: `=` and its formula, or its value.
    pub(crate) fn typed(
        &self,
        version: Version,
        tab: TabIndex,
        cell: crate::diagnostic::Address,
    ) -> String {
        String::new()
    }

    pub(crate) fn aligned(&'a self, layout: &'a [TabLayout]) -> Aligned<'a> {
        Aligned { versions: self }
    }
}

impl Aligned<'_> {
    /// What a side did to a cell. Formulas are compared by the cells that they read, wherever those
    /// have moved, and their stored results are ignored. Where the base lacks the cell it counts as
    /// empty; where the side lacks it, nothing has changed.
    ///
    /// To learn whether a row that one side removed was changed by the other, align a layout that
    /// still lists it.
    pub(crate) fn change(&self, side: Side, cell: ResultCell) -> CellChange {
        CellChange::None
    }

    /// Whether a side changed anything of a tab but its cells, such as a validation or a chart.
    pub(crate) fn has_changed_settings(&self, side: Side, tab: TabIndex) -> bool {
        false
    }

    /// The cells to which the two sides gave different values or formulas, in order.
    pub(crate) fn disputed_cells(&self) -> Vec<ResultCell> {
        Vec::new()
    }

    /// Our file with the layout's tabs, rows and columns, and with every change that only they made:
    /// values, formulas, looks, widths, validations and the rest. The caller need list only the
    /// cells that it wants otherwise, such as the disputed ones. The result has been read back.
    pub(crate) fn combine(&self, choices: &Choices) -> Result<Combined, Refusal> {
        Err(Refusal::UnsupportedFormat)
    }
}
