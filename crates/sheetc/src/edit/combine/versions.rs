//! The three versions of a file, and their cells side by side.

use super::alignment::{AlignedTab, grid_of};
use super::difference::Difference;
use super::layout::{CellChange, Choices, ResultCell, Side, TabIndex, TabLayout, Three, Version};
use super::workbook::{AlignedWorkbooks, Workbooks};
use super::{text, workbook};
use crate::diagnostic::{Address, FileName};
use crate::edit::refusal::Refusal;
use crate::edit::xlsx::can_patch;
use crate::notation::text_options::TextOptions;
use crate::sheet::{self, Book, Cell, Request};

pub(crate) struct Versions<'a> {
    books: Three<Book>,
    bytes: Three<&'a [u8]>,
    request: Request<'a>,
    /// There are none for a text file.
    workbooks: Option<Workbooks>,
}

/// The versions, with their rows and columns matched as a layout says. It is cheap to make.
pub(crate) struct Aligned<'a> {
    versions: &'a Versions<'a>,
    tabs: Vec<AlignedTab<'a>>,
    names: workbook::TabNames,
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
        let request = Request::every_tab(file, options);
        let is_workbook = can_patch(bytes.ours, file);
        let (books, workbooks) = rayon::join(
            || bytes.try_map_at_once(|bytes| read_book(bytes, &request, is_workbook)),
            || is_workbook.then(|| Workbooks::read(&bytes, &request)),
        );
        Ok(Self {
            books: books?,
            workbooks: workbooks.transpose()?,
            bytes,
            request,
        })
    }

    /// The values, for matching rows and columns. Every grid is `Some(Ok(_))`.
    pub(crate) fn book(&self, version: Version) -> &Book {
        &self.books[version]
    }

    /// A cell of a version as its author typed it: `=` and its formula, or its value.
    pub(crate) fn typed(&self, version: Version, tab: TabIndex, cell: Address) -> String {
        let workbooks = self.workbooks.as_ref();
        if let Some(formula) = workbooks.and_then(|all| all.formula(version, tab, cell)) {
            return format!("={formula}");
        }
        let grid = grid_of(&self.books[version], tab);
        let value = grid.map_or(Cell::Empty, |grid| grid.cell_at(cell));
        value.shown().into_owned()
    }

    pub(crate) fn aligned(&'a self, layout: &'a [TabLayout]) -> Aligned<'a> {
        let tabs = layout.iter().enumerate();
        let tabs = tabs.map(|(at, tab)| AlignedTab::new(TabIndex(at), tab, &self.books));
        let tabs: Vec<_> = tabs.collect();
        Aligned {
            versions: self,
            names: workbook::TabNames::new(&self.books, layout, &tabs),
            tabs,
        }
    }
}

fn read_book(bytes: &[u8], request: &Request<'_>, is_workbook: bool) -> Result<Book, Refusal> {
    if bytes.is_empty() {
        return Ok(Book {
            tabs: Vec::new(),
            grids: Vec::new(),
        });
    }
    let book = sheet::parse(bytes, request)?;
    if is_workbook != can_patch(bytes, request.file) {
        return Err(Refusal::UnsupportedFormat);
    }
    for grid in book.grids.iter().flatten() {
        let grid = grid.as_ref().map_err(Clone::clone)?;
        if is_workbook == grid.delimiter.is_some() {
            return Err(Refusal::UnsupportedFormat);
        }
        if grid.partial && !is_workbook {
            return Err(Refusal::UnclosedQuote);
        }
    }
    Ok(book)
}

impl Aligned<'_> {
    /// What a side did to a cell. Formulas are compared by the cells that they read, wherever those
    /// have moved, and their stored results are ignored. Where the base lacks the cell it counts as
    /// empty; where the side lacks it, nothing has changed.
    ///
    /// To learn whether a row that one side removed was changed by the other, align a layout that
    /// still lists it.
    pub(crate) fn change(&self, side: Side, cell: ResultCell) -> CellChange {
        let Some(tab) = self.tabs.get(cell.tab.0) else {
            return CellChange::None;
        };
        match self.workbooks() {
            Some(workbooks) => workbooks.change(side, tab, cell.address),
            None => text::change(tab, side, cell.address),
        }
    }

    /// Whether a side changed anything of a tab but its cells, such as a validation or a chart.
    pub(crate) fn has_changed_settings(&self, side: Side, tab: TabIndex) -> bool {
        let both = self.workbooks().zip(self.tabs.get(tab.0));
        both.is_some_and(|(workbooks, tab)| workbooks.has_changed_settings(side, tab))
    }

    /// The cells to which the two sides gave different values or formulas, in order.
    pub(crate) fn disputed_cells(&self) -> Vec<ResultCell> {
        let mut cells = Vec::new();
        for tab in &self.tabs {
            let addresses = match self.workbooks() {
                Some(workbooks) => workbooks.disputed_cells(tab),
                None => text::disputed_cells(tab),
            };
            cells.extend(addresses.into_iter().map(|address| ResultCell {
                tab: tab.index,
                address,
            }));
        }
        cells
    }

    /// Our file with the layout's tabs, rows and columns, and with every change that only they made:
    /// values, formulas, looks, widths, validations and the rest. The caller need list only the
    /// cells that it wants otherwise, such as the disputed ones. The result has been read back.
    pub(crate) fn combine(&self, choices: &Choices) -> Result<Combined, Refusal> {
        let Versions { bytes, request, .. } = self.versions;
        let (bytes, differences) = match (self.workbooks(), &self.tabs[..]) {
            (Some(workbooks), _) => workbooks.combine(bytes.ours, request, choices)?,
            (None, [tab]) => (text::combine(tab, bytes, request, choices)?, Vec::new()),
            (None, []) => (Vec::new(), Vec::new()),
            (None, _) => return Err(Refusal::UnsupportedFormat),
        };
        Ok(Combined { bytes, differences })
    }

    fn workbooks(&self) -> Option<AlignedWorkbooks<'_>> {
        let workbooks = self.versions.workbooks.as_ref()?;
        Some(workbooks.aligned(&self.tabs, &self.names))
    }
}
