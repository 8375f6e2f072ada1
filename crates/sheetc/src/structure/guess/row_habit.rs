//! The rows in which a team puts its names, types and data. The sheets of a folder share them, so
//! those in which they are plain settle those in which they are not, such as a sheet with no figures.

use super::cell_kind::{is_identifier, is_word};
use super::column_settings::{is_digits, is_flags};
use super::decoration::is_column_name;
use super::preamble::Preamble;
use crate::sheet::{Cell, Row};
use crate::structure::outline::Outline;
use crate::structure::type_row::{is_figure, is_type_word};

/// A row of types may name the team's own enums and tables, but one cell in so many is a common type.
const CELLS_TO_A_COMMON_TYPE: usize = 3;

/// Rows are given by their numbers, from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RowHabit {
    names: u32,
    types: Option<u32>,
    data: u32,
    /// Whether one of the rows above the data holds flags or defaults as figures.
    has_digits: bool,
}

impl RowHabit {
    /// `None` unless the outline is that of a whole, upright sheet with one row of headers.
    pub(crate) fn of(outline: &Outline) -> Option<Self> {
        let grid = &outline.grid;
        if outline.headers.levels.len() != 1 || grid.is_transposed() || grid.range().is_some() {
            return None;
        }
        let data = outline.body_start();
        let mut above = grid.rows().take_while(|row| row.number() < data);
        Some(Self {
            names: outline.header_row().number(),
            types: outline.types.map(|at| grid.row(at).number()),
            data,
            has_digits: above.any(is_digits),
        })
    }

    /// Whether a sheet that seems to have the `own` rows may have been misread, if this is the habit.
    pub(crate) fn overrules(self, own: Self) -> bool {
        own.data < self.data || (own.data == self.data && own.names != self.names)
    }

    /// The preamble of a sheet that follows the habit, or `None` if its rows cannot.
    pub(super) fn preamble<'a>(self, top: &'a [Row<'a>]) -> Option<Preamble<'a>> {
        let rows = &top[..top.partition_point(|row| row.number() < self.data)];
        let position = |number| rows.iter().position(|row| row.number() == number);
        let at = position(self.names)?;
        let names = rows[at];
        let types = match self.types {
            Some(number) => Some(position(number)?),
            None => None,
        };
        let mut others = (0..rows.len()).filter(|other| *other != at && Some(*other) != types);
        let fits = has_most(names, is_column_name)
            && types.is_none_or(|types| may_be_types(rows[types]))
            && others.all(|other| self.may_be_remarks(rows[other], names));
        fits.then(|| Preamble::new(rows, at).with_types(types))
    }

    fn may_be_remarks(self, row: Row<'_>, names: Row<'_>) -> bool {
        if is_flags(row) || (self.has_digits && is_digits(row)) {
            return true;
        }
        let starts_with_a_key = row.filled().next().is_some_and(|(col, cell)| {
            is_identifier(cell) && !cell.shown().eq_ignore_ascii_case(&names.get(col).shown())
        });
        let has_prose = row
            .filled()
            .any(|(_, cell)| is_word(cell) && !is_identifier(cell));
        has_prose && !starts_with_a_key && !row.filled().any(|(_, cell)| is_figure(cell))
    }
}

fn has_most(row: Row<'_>, test: fn(Cell<'_>) -> bool) -> bool {
    row.filled().filter(|(_, cell)| test(*cell)).count() * 2 > row.filled().count()
}

fn may_be_types(row: Row<'_>) -> bool {
    let types = row.filled().filter(|(_, cell)| is_type_word(&cell.shown()));
    types.count() * CELLS_TO_A_COMMON_TYPE >= row.filled().count()
        && !row.filled().any(|(_, cell)| is_figure(cell))
}
