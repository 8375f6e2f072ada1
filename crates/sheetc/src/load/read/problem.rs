//! What is wrong in a cell, before it is known which record the cell is in.

use crate::diagnostic::facts::formula::FormulaFault;
use crate::diagnostic::facts::malformed_value::{MalformedValue, ShapeFault};
use crate::diagnostic::facts::unreadable_value::{UnreadableValue, ValueFault};
use crate::diagnostic::facts::{Fact, Wording};
use crate::diagnostic::{Col, Finding, Location, Span};
use crate::notation::number;
use crate::sheet::Cell;
use crate::structure::RowInRecord;

#[derive(Debug)]
pub(super) struct Problem {
    pub(super) col: Col,
    /// `None` stands for the first row of the record or element that is being read.
    pub(super) row: Option<RowInRecord>,
    pub(super) fact: Box<Fact>,
    pub(super) value: Option<String>,
    pub(super) suggestion: Option<String>,
    /// The part at fault of the text that is being read, unless it is all of it.
    span: Option<Span>,
}

impl Problem {
    #[cold]
    pub(super) fn new(fact: impl Into<Fact>, col: Col) -> Self {
        Self {
            col,
            row: None,
            fact: Box::new(fact.into()),
            value: None,
            suggestion: None,
            span: None,
        }
    }

    #[cold]
    pub(super) fn unreadable(cell: Cell<'_>, col: Col, fault: ValueFault) -> Self {
        let shown = cell.shown();
        let suggestion = match fault {
            ValueFault::LetterForDigit { .. } => number::with_look_alikes_as_digits(&shown),
            _ => None,
        };
        let value = shown.to_string();
        Self::new(UnreadableValue { value, fault }, col)
            .with_value(shown)
            .suggesting(suggestion)
    }

    #[cold]
    pub(super) fn malformed(cell: Cell<'_>, col: Col, fault: ShapeFault) -> Self {
        let shown = cell.shown();
        let value = shown.to_string();
        Self::new(MalformedValue { value, fault }, col).with_value(shown)
    }

    /// The problem with a cell that has no value, such as a formula's error, if it is one.
    #[inline]
    pub(super) fn of_formula(cell: Cell<'_>, col: Col) -> Option<Self> {
        match cell {
            Cell::Error(error) => {
                Some(Self::new(FormulaFault::Error(error.to_owned()), col).with_value(error))
            }
            Cell::Unusable(why) => Some(Self::new(why, col)),
            Cell::Uncalculated => Some(Self::new(FormulaFault::Uncalculated, col)),
            _ => None,
        }
    }

    pub(super) fn in_row(mut self, row: RowInRecord) -> Self {
        self.row = Some(row);
        self
    }

    /// Whether the value could not be read, and is not only untidy.
    pub(super) fn is_error(&self) -> bool {
        !self.fact.rule().is_lowerable()
    }

    pub(super) fn with_value(mut self, value: impl Into<String>) -> Self {
        self.value = Some(value.into());
        self
    }

    pub(super) fn suggesting(mut self, suggestion: Option<impl Into<String>>) -> Self {
        self.suggestion = suggestion.map(Into::into);
        self
    }

    /// Makes a problem that was found in `piece` a problem of the `whole` that it was cut from.
    /// A piece that lies elsewhere, such as a `default`, points at no part of the whole.
    #[cold]
    pub(super) fn place_in(&mut self, whole: Cell<'_>, piece: Cell<'_>) {
        self.span = match (span_of(piece, whole), self.span) {
            (Some(piece), Some(inner)) => Some(Span {
                start: piece.start + inner.start,
                end: piece.start + inner.end,
            }),
            (Some(span), None) if piece.shown() != whole.shown().trim() => Some(span),
            _ => None,
        };
    }

    pub(super) fn into_finding(self, location: Location) -> Finding {
        Finding {
            span_in_cell: self.span,
            value: self.value,
            suggestion: self.suggestion,
            ..Finding::new(*self.fact, location)
        }
    }
}

/// Where a piece lies in a cell's text. It goes by address, so that equal pieces are told apart.
fn span_of(piece: Cell<'_>, whole: Cell<'_>) -> Option<Span> {
    let (Cell::Text(piece) | Cell::Error(piece), Cell::Text(whole)) = (piece, whole) else {
        return None;
    };
    let start = piece.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    let end = start + piece.len();
    (end <= whole.len()).then_some(Span {
        start: start as u32,
        end: end as u32,
    })
}
