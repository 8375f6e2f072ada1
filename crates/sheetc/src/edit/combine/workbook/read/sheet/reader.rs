//! Finds the rows, cells and formulas in a worksheet's XML, in one pass.

use std::collections::HashMap;
use std::ops::Range;

use super::{FormulaKind, Sheet, SheetCell, SheetFormula, SheetRow};
use crate::diagnostic::Address;
use crate::edit::combine::axis::address;
use crate::edit::combine::workbook::formula::{Block, Formula, LAST_COLUMN, LAST_ROW};
use crate::edit::combine::workbook::read::tags::{Tag, TagKind, Tags, attributes};
use crate::edit::combine::workbook::read::value::ValueKind;
use crate::edit::combine::workbook::xml::{is_true, unescaped};

/// A sheet that lacks its name, its XML and its settings.
pub(super) fn rows_and_columns(xml: &str) -> Option<Sheet> {
    let mut reader = Reader {
        xml,
        tags: Tags::new(xml),
        sheet: Sheet::default(),
        shared: HashMap::new(),
    };
    reader.read()?;
    Some(reader.sheet)
}

struct Reader<'x> {
    xml: &'x str,
    tags: Tags<'x>,
    sheet: Sheet,
    /// The first cell of each shared formula, and its index among the formulas.
    shared: HashMap<u32, (Address, usize)>,
}

impl<'x> Reader<'x> {
    fn read(&mut self) -> Option<()> {
        let opening = loop {
            let tag = self.tags.next()?;
            if tag.opens("sheetData") {
                break tag;
            } else if tag.opens("col") {
                self.column(&tag)?;
            }
        };
        while let Some(tag) = self.next_child(&opening)? {
            if tag.opens("row") {
                self.row(&tag)?;
            } else if tag.kind != TagKind::Comment {
                return None;
            }
        }
        self.sheet.data = opening.range.start..self.tags.position;
        Some(())
    }

    /// The answer is empty at the parent's end. There is none if the XML ends first.
    #[inline]
    fn next_child(&mut self, parent: &Tag<'_>) -> Option<Option<Tag<'x>>> {
        if parent.kind == TagKind::Empty {
            return Some(None);
        }
        let tag = self.tags.next()?;
        Some((tag.kind != TagKind::End).then_some(tag))
    }

    fn attribute(&self, tag: &Tag<'_>, name: &str) -> Option<&'x str> {
        let mut all = attributes(&self.xml[tag.attributes.clone()]);
        Some(all.find(|(key, _)| *key == name)?.1)
    }

    fn number(&self, tag: &Tag<'_>, name: &str) -> Option<u32> {
        self.attribute(tag, name)?.parse().ok()
    }

    fn column(&mut self, tag: &Tag<'_>) -> Option<()> {
        let first = self.number(tag, "min")?.saturating_sub(1) as usize;
        let end = self.number(tag, "max")?.min(LAST_COLUMN + 1) as usize;
        let style = self.number(tag, "style").unwrap_or(0);
        let len = end.max(self.sheet.columns.len());
        self.sheet.columns.resize(len, 0..0);
        self.sheet.column_styles.resize(len, 0);
        for col in first..end {
            self.sheet.columns[col] = tag.attributes.clone();
            self.sheet.column_styles[col] = style;
        }
        Some(())
    }

    fn row(&mut self, opening: &Tag<'_>) -> Option<()> {
        let next = self.sheet.rows.last().map_or(0, |last| last.number + 1);
        let stated = self.number(opening, "r");
        let number = stated.map_or(Some(next), |stated| stated.checked_sub(1))?;
        if number < next || number > LAST_ROW {
            return None;
        }
        let mut has_addresses = stated.is_some();
        let first_cell = self.sheet.cells.len();
        let mut next_col = 0;
        while let Some(tag) = self.next_child(opening)? {
            if tag.opens("c") {
                let (cell, has_address) = self.cell(&tag, address(number, next_col))?;
                next_col = u32::from(cell.col) + 1;
                has_addresses &= has_address;
                self.sheet.cells.push(cell);
            } else if tag.kind == TagKind::Start {
                self.tags.inside(&tag)?;
            }
        }
        let has_style = self.attribute(opening, "customFormat").is_some_and(is_true);
        self.sheet.rows.push(SheetRow {
            number,
            range: opening.range.start..self.tags.position,
            attributes: opening.attributes.clone(),
            style: has_style.then(|| self.number(opening, "s").unwrap_or(0)),
            has_addresses,
            cells: first_cell..self.sheet.cells.len(),
        });
        Some(())
    }

    /// The cell, which is at `next` or to its right, and whether it states its address.
    #[inline]
    fn cell(&mut self, opening: &Tag<'_>, next: Address) -> Option<(SheetCell, bool)> {
        let mut cell = SheetCell {
            col: next.col.0,
            style: 0,
            kind: ValueKind::Number,
            has_extras: false,
            range: [0; 2],
            value: [0; 2],
            formula: 0,
        };
        let mut has_address = false;
        for (key, value) in attributes(&self.xml[opening.attributes.clone()]) {
            match key {
                "r" => {
                    cell.col = column_of(value).filter(|col| *col >= next.col.0)?;
                    has_address = true;
                }
                "s" => cell.style = value.parse().unwrap_or(0),
                "t" => cell.kind = ValueKind::of(value),
                _ => cell.has_extras = true,
            }
        }
        if u32::from(cell.col) > LAST_COLUMN {
            return None;
        }
        self.cell_children(opening, next.row, &mut cell)?;
        cell.range = [opening.range.start as u32, self.tags.position as u32];
        Some((cell, has_address))
    }

    #[inline]
    fn cell_children(&mut self, opening: &Tag<'_>, row: u32, cell: &mut SheetCell) -> Option<()> {
        let mut formula = None;
        let mut result = None;
        let mut old_result = None;
        while let Some(tag) = self.next_child(opening)? {
            match tag.kind {
                TagKind::Comment => old_result = Some(tag.range),
                TagKind::Other => return None,
                _ => {
                    let inside = self.tags.inside(&tag)?;
                    let is_inline = cell.kind == ValueKind::InlineText;
                    if tag.name == "f" {
                        let place = address(row, cell.col.into());
                        formula = Some(self.formula(&tag, inside, place)?);
                    } else if tag.name == "is"
                        || (tag.name == "v" && !(is_inline && result.is_some()))
                    {
                        if tag.name == "is" {
                            cell.kind = ValueKind::InlineText;
                        } else if is_inline {
                            cell.kind = ValueKind::ResultText;
                        }
                        cell.value = [inside.start as u32, inside.end as u32];
                        result = Some(tag.range.start..self.tags.position);
                    }
                }
            }
        }
        if let Some(mut formula) = formula {
            // Some writers leave an empty element where there is no result.
            let has_result = cell.value[0] < cell.value[1] || cell.kind != ValueKind::Number;
            formula.result = result.filter(|_| has_result);
            formula.old_result = old_result;
            self.sheet.formulas.push(formula);
            cell.formula = self.sheet.formulas.len() as u32;
        }
        Some(())
    }

    fn formula(
        &mut self,
        tag: &Tag<'_>,
        text: Range<usize>,
        cell: Address,
    ) -> Option<SheetFormula> {
        let text = &self.xml[text];
        if text.contains('<') {
            return None;
        }
        let mut formula = Formula::parse(&unescaped(text));
        let filled = self.attribute(tag, "ref").map(Formula::parse);
        let filled = filled.and_then(|filled| filled.blocks().next());
        let filled = filled.unwrap_or(Block::single(cell));
        let kind = match self.attribute(tag, "t") {
            Some("shared") => FormulaKind::Shared(self.number(tag, "si")?),
            Some("array") => FormulaKind::Array(filled),
            Some("dataTable") => FormulaKind::DataTable(filled),
            _ => FormulaKind::Plain,
        };
        match kind {
            FormulaKind::Shared(number) if text.is_empty() => {
                let (first, index) = self.shared.get(&number)?;
                formula = self
                    .sheet
                    .formulas
                    .get(*index)?
                    .formula
                    .copied(*first, cell);
            }
            FormulaKind::Shared(number) => {
                self.shared
                    .insert(number, (cell, self.sheet.formulas.len()));
            }
            FormulaKind::Plain => {}
            _ if filled.is_single() => {}
            _ => self.sheet.arrays.push(filled),
        }
        formula.may_read_anything |= matches!(kind, FormulaKind::DataTable(_));
        let above = self.formula_above(cell);
        Some(SheetFormula {
            continues_chain: above.is_some_and(|above| above.formula.has_equal_frame(&formula)),
            formula,
            kind,
            element: tag.range.start..self.tags.position,
            attributes: tag.attributes.clone(),
            result: None,
            old_result: None,
        })
    }

    fn formula_above(&self, cell: Address) -> Option<&SheetFormula> {
        let row = self.sheet.rows.last();
        let row = row.filter(|row| row.number + 1 == cell.row)?;
        self.sheet.formula(self.sheet.cell(row, cell.col.0.into())?)
    }
}

#[inline]
fn column_of(address: &str) -> Option<u16> {
    let mut letters = address.bytes().take_while(u8::is_ascii_alphabetic);
    let number = letters.try_fold(0_u16, |sum, letter| {
        let place = u16::from(letter.to_ascii_uppercase() - b'A') + 1;
        sum.checked_mul(26)?.checked_add(place)
    });
    number?.checked_sub(1)
}
