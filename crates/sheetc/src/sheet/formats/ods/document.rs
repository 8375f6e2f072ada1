//! Builds the sheets of an ods file from the elements of its content, as they open and close.

use std::collections::HashSet;
use std::sync::Arc;

use quick_xml::events::BytesStart;

use super::cell_element::{CellElement, parse_count};
use super::database_range::add_database_range;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::book::Book;
use crate::sheet::cell::Cell;
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::xml::attribute;

/// Elements inside a sheet whose text is no cell's: notes, reading aids, drawings and their tables.
const ASIDES: &[&str] = &[
    "annotation",
    "ruby-text",
    "frame",
    "custom-shape",
    "g",
    "detective",
    "rect",
    "line",
    "ellipse",
    "caption",
    "table",
    "shapes",
];

#[derive(Default)]
pub(super) struct OdsDocument {
    tabs: Vec<Tab>,
    /// The sheets that have been closed.
    grids: Vec<Read<Arc<Grid>>>,
    /// The filled cells of all sheets so far, since all are held at once.
    filled_cells: usize,
    /// The name of the style that was opened last.
    style: String,
    /// The styles that hide a sheet.
    hidden_styles: HashSet<String>,
    /// The open sheet. After a finding, the rest of it is passed over.
    sheet: Option<Read<GridBuilder>>,
    row: RowElement,
    cell: Option<CellElement>,
    in_paragraph: bool,
    /// How many elements deep inside an aside the parser is.
    aside_depth: usize,
}

/// The open row, or the next one.
#[derive(Default)]
struct RowElement {
    number: u32,
    /// How many equal rows it stands for.
    repeats: u32,
    next_col: u32,
    filled: Vec<CellElement>,
}

/// A count in an attribute, which is 1 if the attribute is left out.
fn count(element: &BytesStart<'_>, name: &str) -> u32 {
    attribute(element, name).map_or(1, |text| parse_count(&text))
}

impl OdsDocument {
    pub(super) fn open(&mut self, element: &BytesStart<'_>, request: &Request<'_>) {
        let name = element.local_name();
        let name: &str = name.as_ref();
        if self.aside_depth > 0 || (self.sheet.is_some() && ASIDES.contains(&name)) {
            self.aside_depth += 1;
            return;
        }
        match name {
            "style" => self.style = attribute(element, "name").unwrap_or_default(),
            "table-properties" if attribute(element, "display").as_deref() == Some("false") => {
                self.hidden_styles.insert(self.style.clone());
            }
            "table" => self.open_sheet(element, request),
            "database-range" => {
                add_database_range(element, &mut self.tabs);
            }
            "table-row" => {
                self.row.repeats = count(element, "number-rows-repeated");
                self.row.next_col = 0;
            }
            "table-cell" | "covered-table-cell" => self.open_cell(element),
            "p" | "h" => self.open_paragraph(),
            "s" => self.write_spaces(count(element, "c")),
            "tab" => self.write("\t"),
            "line-break" => self.write("\n"),
            _ => {}
        }
    }

    pub(super) fn close(&mut self, name: &str) {
        if self.aside_depth > 0 {
            self.aside_depth -= 1;
            return;
        }
        match name {
            "p" | "h" => self.in_paragraph = false,
            "table-cell" | "covered-table-cell" => self.close_cell(),
            "table-row" => self.close_row(),
            "table" => self.close_sheet(),
            _ => {}
        }
    }

    /// Adds text to the open cell, if it is the cell's own.
    pub(super) fn write(&mut self, text: &str) {
        if self.in_paragraph
            && self.aside_depth == 0
            && let Some(cell) = &mut self.cell
        {
            cell.write(text);
        }
    }

    pub(super) fn finish(self, request: &Request<'_>) -> Read<Book> {
        if self.sheet.is_some() {
            return Err(request.failure(UnreadableFile::Truncated));
        }
        let tabs = self.tabs;
        let grids = self.grids.into_iter().enumerate();
        let grids = grids
            .map(|(at, grid)| (request.wanted)(&tabs, at).then_some(grid))
            .collect();
        Ok(Book { tabs, grids })
    }

    fn open_sheet(&mut self, element: &BytesStart<'_>, request: &Request<'_>) {
        let name: Arc<str> = attribute(element, "name").unwrap_or_default().into();
        let style = attribute(element, "style-name");
        self.tabs.push(Tab {
            name: Some(name.clone()),
            hidden: style.is_some_and(|style| self.hidden_styles.contains(&style)),
            tables: Vec::new(),
        });
        self.sheet = Some(Ok(GridBuilder::new(request.file, Some(name))));
        self.row.number = 0;
    }

    fn close_sheet(&mut self) {
        if let Some(sheet) = self.sheet.take() {
            self.grids.push(sheet.map(|grid| Arc::new(grid.finish())));
        }
    }

    fn open_cell(&mut self, element: &BytesStart<'_>) {
        let cell = CellElement::open(element, self.row.next_col);
        if let Some(Ok(grid)) = &mut self.sheet {
            grid.add_merges(cell.merge(self.row.number));
        }
        self.row.next_col = self.row.next_col.saturating_add(cell.repeats);
        self.cell = Some(cell);
    }

    fn close_cell(&mut self) {
        // One cell past the last column is enough for the grid to refuse the sheet.
        let last = self.row.filled.last();
        let has_room = last.is_none_or(|last| last.col < limits::COLUMNS);
        if let Some(cell) = self.cell.take()
            && has_room
            && cell.content() != Cell::Empty
        {
            self.row.filled.push(cell);
        }
    }

    fn open_paragraph(&mut self) {
        self.in_paragraph = true;
        if let Some(cell) = &mut self.cell {
            cell.start_paragraph();
        }
    }

    fn write_spaces(&mut self, count: u32) {
        // One byte past the limit is enough for the grid to refuse the cell.
        let count = (count as usize).min(limits::CELL_BYTES + 1);
        self.write(&" ".repeat(count));
    }

    fn close_row(&mut self) {
        if let Err(finding) = self.store_row() {
            self.sheet = Some(Err(finding));
        }
        self.row.filled.clear();
        self.row.number = self.row.number.saturating_add(self.row.repeats);
    }

    fn store_row(&mut self) -> Read<()> {
        let Some(Ok(grid)) = &mut self.sheet else {
            return Ok(());
        };
        // A sheet usually ends with one empty row that is repeated a million times.
        if self.row.filled.is_empty() {
            return grid.check_counts(self.filled_cells);
        }
        let filled_cells = self.filled_cells.saturating_add(self.row.cell_count());
        grid.check_counts(filled_cells)?;
        self.filled_cells = filled_cells;
        self.row.push_into(grid)
    }
}

impl RowElement {
    /// How many filled cells it stands for, with all its repeats and theirs.
    fn cell_count(&self) -> usize {
        let width: usize = self.filled.iter().map(|cell| cell.repeats as usize).sum();
        width.saturating_mul(self.repeats as usize)
    }

    fn push_into(&self, grid: &mut GridBuilder) -> Read<()> {
        let contents: Vec<Cell<'_>> = self.filled.iter().map(CellElement::content).collect();
        for down in 0..self.repeats {
            let row = self.number.saturating_add(down);
            for (cell, content) in self.filled.iter().zip(&contents) {
                for across in 0..cell.repeats {
                    grid.push(row, cell.col.saturating_add(across), *content)?;
                }
            }
        }
        Ok(())
    }
}
