//! Whether a row with no key is a slip, or was typed so on purpose.

use crate::diagnostic::{Col, Severity};
use crate::sheet::{Cell, Row};
use crate::structure::{Region, is_figure, is_placeholder};

/// A column holds names if at most one of its values in so many repeats the row's above.
const VALUES_TO_A_REPEAT: usize = 10;

/// The likeliest reason why a row has no key.
#[derive(Clone, Copy)]
pub(super) enum KeylessReason {
    /// It is a record that lost its key, or what is left of one.
    Slip,
    /// It has one text, or words over figures: a heading or a remark.
    Caption,
    /// It has one 0, left by a column that was filled downwards.
    Filler,
    /// It is above all the records, where settings for the columns and a row for "none" stand.
    First,
    /// Its first cell is like `None` or `Unused`.
    Placeholder,
    /// It has a name of its own, and lacks only a code, which not every thing needs.
    KnownByName,
    /// Empty rows part it from the records, as they do a sum on the side.
    SetApart,
}

impl KeylessReason {
    pub(super) fn severity(self) -> Severity {
        match self {
            Self::Slip => Severity::Warning,
            Self::Caption
            | Self::Filler
            | Self::First
            | Self::Placeholder
            | Self::KnownByName
            | Self::SetApart => Severity::Note,
        }
    }
}

pub(super) struct KeylessRow<'a> {
    pub(super) region: &'a Region,
    pub(super) row: Row<'a>,
    /// The first column that is read.
    pub(super) first: Col,
    pub(super) key: Col,
    /// Some of the table's rows.
    pub(super) sample: &'a [Row<'a>],
}

impl<'a> KeylessRow<'a> {
    pub(super) fn reason(&self) -> KeylessReason {
        if self.is_caption() {
            KeylessReason::Caption
        } else if self.is_filler() {
            KeylessReason::Filler
        } else if self.is_first() {
            KeylessReason::First
        } else if self.is_placeholder() {
            KeylessReason::Placeholder
        } else if self.has_own_name() && !self.holds_figures(self.key) {
            KeylessReason::KnownByName
        } else if self.is_set_apart() {
            KeylessReason::SetApart
        } else {
            KeylessReason::Slip
        }
    }

    fn cells(&self) -> impl Iterator<Item = (Col, Cell<'a>)> {
        let filled = self.row.filled();
        filled.filter(|(col, _)| self.region.reads(*col))
    }

    fn is_caption(&self) -> bool {
        self.cells().all(|(_, cell)| is_text(cell))
            && (self.cells().count() == 1 || self.cells().any(|(col, _)| self.holds_figures(col)))
    }

    fn is_filler(&self) -> bool {
        self.cells().count() == 1 && self.cells().all(|(_, cell)| cell.shown() == "0")
    }

    fn is_first(&self) -> bool {
        let first = self.sample.first();
        first.is_some_and(|first| first.at == self.row.at)
    }

    fn is_placeholder(&self) -> bool {
        let name = self.row.get(self.first);
        is_text(name) && is_placeholder(&name.shown())
    }

    /// Whether its first cell is a name that no other row has, in a column of such names.
    fn has_own_name(&self) -> bool {
        let name = self.row.get(self.first);
        let pairs = self.sample.windows(2);
        let repeats = pairs.filter(|pair| pair[0].get(self.first) == pair[1].get(self.first));
        let mut rows = self.region.record_rows();
        is_text(name)
            && repeats.count() * VALUES_TO_A_REPEAT <= self.sample.len()
            && rows.all(|other| other.at == self.row.at || other.get(self.first) != name)
    }

    /// Whether the other rows have nothing but figures in a column.
    fn holds_figures(&self, col: Col) -> bool {
        let others = self.sample.iter().filter(|other| other.at != self.row.at);
        let cells = others.map(|other| other.get(col));
        let mut filled = cells.filter(|cell| !cell.is_blank()).peekable();
        filled.peek().is_some() && filled.all(is_figure)
    }

    fn is_set_apart(&self) -> bool {
        let is_empty = |number: u32| {
            let row = self.row.grid.numbered(number);
            row.is_none_or(|row| !self.region.has_value(row))
        };
        let number = self.row.number();
        number.checked_sub(1).is_some_and(is_empty) && is_empty(number + 1)
    }
}

fn is_text(cell: Cell<'_>) -> bool {
    matches!(cell, Cell::Text(_)) && !cell.is_blank() && !is_figure(cell)
}
