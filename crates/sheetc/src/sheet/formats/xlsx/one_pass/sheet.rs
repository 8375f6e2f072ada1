//! Follows a worksheet's XML from tag to tag, and fills a grid.

use super::cell_tag::{CellTag, ValueType, WrittenAddress, row_index};
use super::halt::{Halt, Pass};
use super::lookups::{Lookups, stored_result};
use super::markup::{TagShape, XmlTag, next_tag};
use super::pieces::each_piece;
use super::text::{TextRuns, decoded};
use crate::sheet::cell::Cell;
use crate::sheet::formats::xlsx::formula_results::{FormulaResults, StoredResult};
use crate::sheet::grid::{Grid, GridBuilder, Merge};
use crate::sheet::limits;
use crate::sheet::workbook::calamine_values::{CellPosition, text_cell};
use crate::sheet::workbook::package::{Package, PartIndex};
use crate::sheet::workbook::xml::without_excel_escapes;

pub(in crate::sheet::formats::xlsx) fn read_sheet(
    package: &mut Package<'_>,
    part: PartIndex,
    lookups: &Lookups,
    grid: GridBuilder,
    large_bytes: u64,
) -> Pass<Grid> {
    let mut parser = SheetParser {
        lookups,
        grid,
        formulas: FormulaResults::new(lookups.calculation),
        within: Within::Preamble,
        row: 0,
        is_row_damaged: false,
        next_col: 0,
        children: CellChildren::default(),
        misplaced: Vec::new(),
    };
    each_piece(package, part, limits::SHEET, large_bytes, |piece| {
        parser.feed(piece)
    })?;
    parser.finish()
}

/// Where in the document the parser is. A piece may end anywhere between two tags.
#[derive(Clone, Copy)]
enum Within {
    Preamble,
    Rows,
    Cell(CellTag),
    /// A cell's `<v>` or `<f>`, which holds only text.
    Leaf(CellTag),
    InlineText(CellTag),
    Trailer,
}

/// What the open cell has held so far. The buffers serve one cell after another.
#[derive(Default)]
struct CellChildren {
    value: String,
    inline_text: TextRuns,
    has_value: bool,
    has_inline_text: bool,
    has_formula: bool,
}

struct SheetParser<'a> {
    lookups: &'a Lookups,
    grid: GridBuilder,
    formulas: FormulaResults,
    within: Within,
    /// The position of a cell that states none.
    row: u32,
    next_col: u32,
    /// Whether the open row's number is no number of a row.
    is_row_damaged: bool,
    children: CellChildren,
    /// The likely places of the cells whose addresses are damaged.
    misplaced: Vec<CellPosition>,
}

impl SheetParser<'_> {
    fn feed(&mut self, mut piece: &str) -> Pass<()> {
        loop {
            if let Within::Rows = self.within {
                piece = self.take_plain_cells(piece)?;
            }
            let Some(tag) = next_tag(&mut piece)? else {
                return Ok(());
            };
            match self.within {
                Within::Preamble | Within::Trailer => self.outside_rows(&tag)?,
                Within::Rows => self.among_rows(&tag)?,
                Within::Cell(cell) => self.in_cell(cell, &tag)?,
                Within::Leaf(cell) => self.in_leaf(cell, &tag)?,
                Within::InlineText(cell) => self.in_inline_text(cell, &tag)?,
            }
        }
    }

    /// Takes whole cells for as long as they are written in the usual way, and gives the rest.
    /// Nearly all of a sheet goes through this loop.
    fn take_plain_cells<'p>(&mut self, mut piece: &'p str) -> Pass<&'p str> {
        while let Some((cell, after_tag)) = CellTag::usual(piece.as_bytes())
            && let WrittenAddress::At { row, col } = cell.address
        {
            let after_tag = &piece[piece.len() - after_tag.len()..];
            if let Some((value, rest)) = plain_value(after_tag) {
                self.grid
                    .push(row, col, self.lookups.content(cell, value))?;
                piece = rest;
            } else if let Some(rest) = after_tag.strip_prefix("/>") {
                piece = rest;
            } else if let Some(rest) = after_tag.strip_prefix('>') {
                self.open_cell(cell);
                return Ok(rest);
            } else {
                break;
            }
            self.next_col = col.saturating_add(1);
        }
        Ok(piece)
    }

    fn outside_rows(&mut self, tag: &XmlTag<'_>) -> Pass<()> {
        match (self.within, tag.name, tag.shape) {
            (Within::Preamble, "sheetData", TagShape::Start) => self.within = Within::Rows,
            (Within::Preamble, "sheetData", TagShape::Empty) => self.within = Within::Trailer,
            (_, "mergeCell", TagShape::Start | TagShape::Empty) => {
                let merge = tag.attribute("ref")?.and_then(Merge::parse);
                self.grid.add_merges(merge);
                self.grid.check_counts(0)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn among_rows(&mut self, tag: &XmlTag<'_>) -> Pass<()> {
        match (tag.name, tag.shape) {
            ("row", TagShape::Start) => self.open_row(tag)?,
            ("row", TagShape::End) => self.close_row(),
            ("row", TagShape::Empty) => {
                self.open_row(tag)?;
                self.close_row();
            }
            ("c", TagShape::Start) => self.open_cell(CellTag::of(tag)?),
            ("c", TagShape::Empty) => {
                let cell = CellTag::of(tag)?;
                self.open_cell(cell);
                self.close_cell(cell)?;
            }
            ("sheetData", TagShape::End) => self.within = Within::Trailer,
            _ => return Err(Halt::Unrecognised),
        }
        Ok(())
    }

    fn open_row(&mut self, tag: &XmlTag<'_>) -> Pass<()> {
        if let Some(number) = tag.attribute("r")? {
            match row_index(number.as_bytes()) {
                Some(row) => self.row = row,
                None => self.is_row_damaged = true,
            }
        }
        Ok(())
    }

    fn close_row(&mut self) {
        self.row = self.row.saturating_add(1);
        self.next_col = 0;
        self.is_row_damaged = false;
    }

    fn open_cell(&mut self, cell: CellTag) {
        self.within = Within::Cell(cell);
        self.children.has_value = false;
        self.children.has_inline_text = false;
        self.children.has_formula = false;
    }

    fn in_cell(&mut self, cell: CellTag, tag: &XmlTag<'_>) -> Pass<()> {
        let children = &mut self.children;
        let mut inside = Within::Leaf(cell);
        match tag.name {
            "c" if tag.shape == TagShape::End => return self.close_cell(cell),
            _ if tag.shape == TagShape::End => return Err(Halt::Unrecognised),
            "f" => children.has_formula = true,
            "v" => children.set_value(cell.value_type, tag.text)?,
            "is" => {
                children.has_inline_text = true;
                children.inline_text.clear();
                inside = Within::InlineText(cell);
            }
            _ => return Err(Halt::Unrecognised),
        }
        if tag.shape == TagShape::Start {
            self.within = inside;
        }
        Ok(())
    }

    fn in_leaf(&mut self, cell: CellTag, tag: &XmlTag<'_>) -> Pass<()> {
        if !matches!((tag.name, tag.shape), ("v" | "f", TagShape::End)) {
            return Err(Halt::Unrecognised);
        }
        self.within = Within::Cell(cell);
        Ok(())
    }

    fn in_inline_text(&mut self, cell: CellTag, tag: &XmlTag<'_>) -> Pass<()> {
        if tag.name == "is" && tag.shape == TagShape::End {
            self.within = Within::Cell(cell);
            return Ok(());
        }
        self.children.inline_text.add(tag)
    }

    fn close_cell(&mut self, cell: CellTag) -> Pass<()> {
        self.within = Within::Rows;
        let (row, col) = match cell.address {
            WrittenAddress::At { row, col } => (row, col),
            WrittenAddress::Absent if !self.is_row_damaged => (self.row, self.next_col),
            WrittenAddress::Absent => return self.close_misplaced_cell(self.next_col),
            WrittenAddress::Damaged { col } => {
                return self.close_misplaced_cell(col.unwrap_or(self.next_col));
            }
        };
        self.next_col = col.saturating_add(1);
        let mut content = self.children.content(cell, self.lookups);
        if self.children.has_formula {
            let result = self.children.result(cell.value_type);
            content = self.formulas.add((row, col), result).unwrap_or(content);
        }
        Ok(self.grid.push(row, col, content)?)
    }

    #[cold]
    fn close_misplaced_cell(&mut self, col: u32) -> Pass<()> {
        self.next_col = col.saturating_add(1);
        let children = &self.children;
        if children.has_value || children.has_inline_text || children.has_formula {
            self.misplaced.push((self.row, col));
            self.grid.check_counts(self.misplaced.len())?;
        }
        Ok(())
    }

    fn finish(mut self) -> Pass<Grid> {
        if !matches!(self.within, Within::Trailer) {
            return Err(Halt::Unrecognised);
        }
        self.formulas.finish(&mut self.grid)?;
        // These come last, so that no other cell at the same address hides the damage.
        for (row, col) in self.misplaced {
            self.grid.push(row, col, Cell::DAMAGED)?;
        }
        Ok(self.grid.finish())
    }
}

impl CellChildren {
    fn set_value(&mut self, value_type: ValueType, written: &str) -> Pass<()> {
        let value = decoded(written)?;
        self.has_value = true;
        self.value.clear();
        if let ValueType::FormulaText | ValueType::InlineText = value_type {
            self.value.push_str(&without_excel_escapes(&value));
        } else {
            self.value.push_str(&value);
        }
        Ok(())
    }

    fn content<'a>(&'a self, cell: CellTag, lookups: &'a Lookups) -> Cell<'a> {
        if self.has_inline_text {
            text_cell(self.inline_text.text())
        } else if self.has_value {
            lookups.content(cell, &self.value)
        } else {
            Cell::Empty
        }
    }

    fn result(&self, value_type: ValueType) -> StoredResult {
        if self.has_inline_text {
            StoredResult::Other
        } else if self.has_value {
            stored_result(value_type, &self.value)
        } else {
            StoredResult::Missing
        }
    }
}

/// Reads `><v>36</v></c>`, if the value has nothing that may be an escape, and gives what follows.
#[inline(always)]
fn plain_value(xml: &str) -> Option<(&str, &str)> {
    let inside = xml.strip_prefix("><v>")?;
    // A value is a few bytes long, which is too short for a vectorised search to pay.
    let ends_plain_text = |byte| matches!(byte, b'<' | b'&' | b'\r' | b'_');
    let (value, rest) = inside.split_at(inside.bytes().position(ends_plain_text)?);
    Some((value, rest.strip_prefix("</v></c>")?))
}
