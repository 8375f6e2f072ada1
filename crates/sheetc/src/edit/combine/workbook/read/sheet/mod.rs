//! A worksheet's XML, with the place of each row and cell in it.

mod reader;

use std::ops::Range;

use super::tags::Tags;
use super::value::ValueKind;
use crate::diagnostic::Address;
use crate::edit::combine::workbook::formula::{Block, Formula};
use crate::edit::combine::workbook::xml::Document;

#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) xml: String,
    /// All but the rows.
    pub(crate) settings: Document,
    /// Where the element with the rows is.
    pub(crate) data: Range<usize>,
    pub(crate) rows: Vec<SheetRow>,
    cells: Vec<SheetCell>,
    formulas: Vec<SheetFormula>,
    /// The cells that array formulas fill, where those are more than their own.
    arrays: Vec<Block>,
    /// In order, each with the lowest row that it or any before it reaches.
    merges: Vec<(Block, u32)>,
    /// The attributes of each column, as far as any has some.
    columns: Vec<Range<usize>>,
    column_styles: Vec<u32>,
}

pub(crate) struct SheetRow {
    pub(crate) number: u32,
    pub(crate) range: Range<usize>,
    pub(crate) attributes: Range<usize>,
    /// The style of the cells that it does not list, if it has one.
    pub(crate) style: Option<u32>,
    /// Whether it and all its cells say where they are, and so can be copied to anywhere.
    pub(crate) has_addresses: bool,
    cells: Range<usize>,
}

/// The offsets are small because a sheet has millions of these.
pub(crate) struct SheetCell {
    pub(crate) col: u16,
    pub(crate) style: u32,
    pub(super) kind: ValueKind,
    /// Whether it has attributes besides its address, style and kind.
    pub(crate) has_extras: bool,
    range: [u32; 2],
    value: [u32; 2],
    /// Its index among the sheet's formulas, plus one.
    formula: u32,
}

pub(crate) struct SheetFormula {
    /// As it reads in this cell, even if it is shared.
    pub(crate) formula: Formula,
    pub(crate) kind: FormulaKind,
    /// Whether the cell above has a formula of the same form.
    pub(crate) continues_chain: bool,
    pub(crate) element: Range<usize>,
    pub(crate) attributes: Range<usize>,
    /// The element with its result, if it has one.
    pub(crate) result: Option<Range<usize>>,
    /// The comment in which an earlier edit left its outdated result.
    pub(crate) old_result: Option<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FormulaKind {
    Plain,
    /// One of the copies that have this number.
    Shared(u32),
    Array(Block),
    /// A what-if table, whose inputs are attributes.
    DataTable(Block),
}

impl Sheet {
    /// There is no answer if the XML is damaged or its cells are out of order.
    pub(super) fn read(name: &str, path: &str, xml: String) -> Option<Self> {
        u32::try_from(xml.len()).ok()?;
        let sheet = reader::rows_and_columns(&xml)?;
        let opening = Tags::new(&xml[sheet.data.clone()]).next()?;
        let tag = &xml[sheet.data.start..sheet.data.start + opening.attributes.start];
        let settings = [&xml[..sheet.data.start], tag, "/>", &xml[sheet.data.end..]].concat();
        let settings = Document::parse(settings.as_bytes())?;
        Some(Self {
            merges: merges_in(&settings),
            name: name.into(),
            path: path.into(),
            settings,
            xml,
            ..sheet
        })
    }

    pub(crate) fn row(&self, number: u32) -> Option<&SheetRow> {
        match self.rows.get(number as usize) {
            Some(row) if row.number == number => Some(row),
            _ => {
                let found = self.rows.binary_search_by_key(&number, |row| row.number);
                Some(&self.rows[found.ok()?])
            }
        }
    }

    #[inline]
    pub(crate) fn cells_of(&self, row: &SheetRow) -> &[SheetCell] {
        &self.cells[row.cells.clone()]
    }

    #[inline]
    pub(crate) fn cell(&self, row: &SheetRow, col: u32) -> Option<&SheetCell> {
        let cells = self.cells_of(row);
        match cells.get(col as usize) {
            Some(cell) if u32::from(cell.col) == col => Some(cell),
            _ => {
                let found = cells.binary_search_by_key(&col, |cell| cell.col.into());
                Some(&cells[found.ok()?])
            }
        }
    }

    #[inline]
    pub(crate) fn formula(&self, cell: &SheetCell) -> Option<&SheetFormula> {
        self.formulas.get(cell.formula.checked_sub(1)? as usize)
    }

    pub(crate) fn formulas(&self) -> &[SheetFormula] {
        &self.formulas
    }

    #[inline]
    pub(crate) fn is_in_array(&self, cell: Address) -> bool {
        self.arrays.iter().any(|array| array.holds(cell))
    }

    /// Whether a cell is in a merge, and is not the one that shows.
    pub(crate) fn is_under_merge(&self, cell: Address) -> bool {
        let from_above = self
            .merges
            .partition_point(|(merge, _)| merge.top <= cell.row);
        let upwards = self.merges[..from_above].iter().rev();
        let mut near = upwards.take_while(|(_, lowest)| *lowest >= cell.row);
        near.any(|(merge, _)| merge.holds(cell) && merge.corner() != cell)
    }

    #[inline]
    pub(crate) fn written(&self, cell: &SheetCell) -> &str {
        &self.xml[cell.range[0] as usize..cell.range[1] as usize]
    }

    /// A cell's attributes, and all from the end of those.
    pub(crate) fn split(&self, cell: &SheetCell) -> (&str, &str) {
        let written = self.written(cell);
        let tag = Tags::new(written).next();
        let attributes = tag.map_or(0..0, |tag| tag.attributes);
        (&written[attributes.clone()], &written[attributes.end..])
    }

    #[inline]
    pub(super) fn stored_value(&self, cell: &SheetCell) -> &str {
        &self.xml[cell.value[0] as usize..cell.value[1] as usize]
    }

    pub(crate) fn column_count(&self) -> u32 {
        self.columns.len() as u32
    }

    pub(crate) fn column_attributes(&self, col: u32) -> &str {
        let range = self.columns.get(col as usize);
        range.map_or("", |range| &self.xml[range.clone()])
    }

    pub(crate) fn column_style(&self, col: u32) -> u32 {
        self.column_styles.get(col as usize).copied().unwrap_or(0)
    }
}

fn merges_in(settings: &Document) -> Vec<(Block, u32)> {
    let entries = settings.root.list("mergeCells");
    let merges = entries.filter_map(|entry| Formula::parse(entry.get("ref")?).blocks().next());
    let mut merges: Vec<Block> = merges.collect();
    merges.sort_unstable();
    let reaches = merges.into_iter().scan(0, |lowest, merge| {
        *lowest = merge.bottom.max(*lowest);
        Some((merge, *lowest))
    });
    reaches.collect()
}
