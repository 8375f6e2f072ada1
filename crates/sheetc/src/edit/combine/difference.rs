//! A change, other than to a cell's content, that could not be carried into the combined file.

use std::sync::Arc;

use crate::diagnostic::Address;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Difference {
    /// As the result names it. There is none for what concerns the whole workbook.
    pub(crate) tab: Option<Arc<str>>,
    /// The first cell of the result that it concerns.
    pub(crate) cell: Option<Address>,
    pub(crate) subject: Subject,
    pub(crate) cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Look,
    Formula,
    /// Its height, or whether it is hidden or grouped.
    Row,
    /// Its width, or whether it is hidden or grouped.
    Column,
    MergedCells,
    Validation,
    ConditionalFormat,
    Hyperlink,
    Comment,
    Filter,
    ExcelTable(String),
    DefinedName(String),
    /// Charts, pictures and shapes.
    Drawing,
    Macros,
    /// Whether the tab is hidden.
    Visibility,
    /// A setting of the tab or the workbook, by the name of its XML element.
    Setting(String),
    /// Any other part of the workbook, by its path or its kind.
    Part(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    /// The result has ours.
    BothChanged,
    /// Only they changed it, but it cannot be copied safely. The result has ours.
    CannotCarry,
    /// It needs cells that the other side removed or moved apart.
    CellsGone,
}
