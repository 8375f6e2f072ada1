//! A reference in a formula, and the block of cells that it means.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::diagnostic::Address;
use crate::edit::combine::axis::address;

/// Excel's last cell is XFD1048576. What looks like an address beyond it is a name.
pub(crate) const LAST_COLUMN: u32 = 16_383;
pub(crate) const LAST_ROW: u32 = 1_048_575;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reference {
    pub(super) tab: Option<Arc<str>>,
    pub(super) target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Cells(Area),
    /// Cells of another workbook or of several tabs, which only copying changes.
    Elsewhere(Area),
    /// A name, which follows in the formula's text.
    Name,
    Broken,
}

/// Whole columns have no rows, and whole rows no columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) rows: Option<Ends>,
    pub(super) columns: Option<Ends>,
    /// Whether it is written with a colon.
    pub(super) is_range: bool,
}

pub(super) type Ends = [End; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct End {
    pub(super) line: u32,
    /// Whether it has a `$`.
    pub(super) is_fixed: bool,
}

/// Its last row and column are part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Block {
    pub(crate) top: u32,
    pub(crate) left: u32,
    pub(crate) bottom: u32,
    pub(crate) right: u32,
}

impl Block {
    pub(crate) fn single(cell: Address) -> Self {
        Self {
            top: cell.row,
            left: cell.col.0.into(),
            bottom: cell.row,
            right: cell.col.0.into(),
        }
    }

    pub(crate) fn corner(self) -> Address {
        address(self.top, self.left)
    }

    pub(crate) fn is_single(self) -> bool {
        self.top == self.bottom && self.left == self.right
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.top <= other.bottom
            && other.top <= self.bottom
            && self.left <= other.right
            && other.left <= self.right
    }

    pub(crate) fn holds(self, cell: Address) -> bool {
        self.overlaps(Self::single(cell))
    }
}

impl Reference {
    pub(super) const BROKEN: Self = Self {
        tab: None,
        target: Target::Broken,
    };

    pub(super) fn area(&self) -> Option<Area> {
        match self.target {
            Target::Cells(area) => Some(area),
            _ => None,
        }
    }
}

impl Area {
    pub(super) fn of(block: Block) -> Self {
        let end = |line| End {
            line,
            is_fixed: false,
        };
        Self {
            rows: Some([block.top, block.bottom].map(end)),
            columns: Some([block.left, block.right].map(end)),
            is_range: !block.is_single(),
        }
    }

    /// Whether every end has a `$`.
    pub(super) fn is_fixed(self) -> bool {
        let mut ends = self.rows.iter().chain(&self.columns).flatten();
        ends.all(|end| end.is_fixed)
    }

    pub(super) fn block(self) -> Block {
        let rows = self.rows.map_or(0..=LAST_ROW, lines_of);
        let columns = self.columns.map_or(0..=LAST_COLUMN, lines_of);
        Block {
            top: *rows.start(),
            left: *columns.start(),
            bottom: *rows.end(),
            right: *columns.end(),
        }
    }

    /// Past an edge of the sheet it goes on from the opposite edge, as in Excel.
    pub(super) fn copy(&mut self, from: Address, to: Address) {
        let down = to.row.wrapping_sub(from.row);
        let right = u32::from(to.col.0).wrapping_sub(from.col.0.into());
        for end in self.rows.iter_mut().flatten().filter(|end| !end.is_fixed) {
            end.line = end.line.wrapping_add(down) % (LAST_ROW + 1);
        }
        for end in self
            .columns
            .iter_mut()
            .flatten()
            .filter(|end| !end.is_fixed)
        {
            end.line = end.line.wrapping_add(right) % (LAST_COLUMN + 1);
        }
    }

    fn write_end(self, f: &mut fmt::Formatter<'_>, which: usize) -> fmt::Result {
        let dollar = |end: End| if end.is_fixed { "$" } else { "" };
        if let Some(end) = self.columns.map(|ends| ends[which]) {
            write!(f, "{}{}", dollar(end), address(0, end.line).col)?;
        }
        if let Some(end) = self.rows.map(|ends| ends[which]) {
            write!(f, "{}{}", dollar(end), end.line + 1)?;
        }
        Ok(())
    }
}

pub(super) fn lines_of([one, other]: Ends) -> RangeInclusive<u32> {
    one.line.min(other.line)..=one.line.max(other.line)
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.tab {
            Some(tab) if needs_quotes(tab) => write!(f, "'{}'!", tab.replace('\'', "''"))?,
            Some(tab) => write!(f, "{tab}!")?,
            None => {}
        }
        match self.target {
            Target::Cells(area) | Target::Elsewhere(area) => {
                area.write_end(f, 0)?;
                if area.is_range {
                    f.write_str(":")?;
                    area.write_end(f, 1)?;
                }
                Ok(())
            }
            Target::Name => Ok(()),
            Target::Broken => f.write_str("#REF!"),
        }
    }
}

/// Quotes never harm, so any name that could be misread gets them.
fn needs_quotes(tab: &str) -> bool {
    /// No column has more letters, nor has `RC`.
    const LETTERS_OF_AN_ADDRESS: usize = 3;
    let letters = tab.trim_end_matches(|c: char| c.is_ascii_digit());
    let may_be_address = letters.len() < tab.len() || letters.len() < LETTERS_OF_AN_ADDRESS;
    let is_word = letters.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    !is_word || (may_be_address && letters.len() <= LETTERS_OF_AN_ADDRESS)
}
