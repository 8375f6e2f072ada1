//! Chooses, for one column of one row, the sheet from which each cell is taken.

use crate::diagnostic::Col;
use crate::load::bind::{Binding, CellName, JoinedCells, NamedCol};
use crate::load::marks::is_clear;
use crate::load::part::Part;
use crate::load::store::{Origin, RecordId};
use crate::schema::Type;
use crate::sheet::Cell;
use crate::structure::{RowInRecord, RowSpan};

/// A column's cells in one record: the one that made the row, or one that changes it.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub(super) id: RecordId,
    pub(super) part: &'a Part,
    pub(super) rows: RowSpan,
    pub(super) binding: &'a Binding,
    pub(super) names: &'a [NamedCol],
}

impl<'a> Layer<'a> {
    fn cell(self, col: Col) -> Cell<'a> {
        self.part.region.cells_of(self.rows).get(col)
    }

    fn first_filled(self) -> Option<Col> {
        let mut cols = self.names.iter().map(|named| named.col);
        cols.find(|col| !self.cell(*col).is_blank())
    }

    /// The filled cells of its lists with `rows`.
    fn row_wise_cells(self) -> Vec<Cell<'a>> {
        let cols = self.binding.row_wise_cols();
        let mut cells = Vec::new();
        for row in self.part.region.rows_in(self.rows) {
            cells.extend(cols.iter().map(|col| row.get(*col)));
        }
        cells.retain(|cell| !cell.is_blank());
        cells
    }

    pub(super) fn is_filled(self) -> bool {
        self.first_filled().is_some() || !self.row_wise_cells().is_empty()
    }

    fn has_one_cell(self) -> bool {
        matches!(self.names, [only] if only.name == CellName::Whole)
    }

    /// Whether it has headers for some parts of a value, and leaves others as they are.
    fn keeps_a_part(self) -> bool {
        let has_blank = self.names.iter().any(|it| self.cell(it.col).is_blank());
        !matches!(self.binding, Binding::Run(_)) && (has_blank || !self.binding.is_complete())
    }

    pub(super) fn origin(self, col: Col) -> Origin {
        Origin {
            col,
            row: RowInRecord::FIRST,
            record: Some(self.id),
        }
    }
}

/// Why some layers give no value.
pub(super) enum NoMix {
    /// The base's sheet is at fault, and that has been reported.
    BaseIsBroken,
    /// This cell of an overlay fits no part of the value.
    NoPlace(Origin),
}

struct MixedCell<'a> {
    name: &'a CellName,
    /// Its column in the binding.
    col: Col,
    cell: Cell<'a>,
    origin: Origin,
    /// Whether an overlay filled it.
    is_edit: bool,
}

/// One record's binding, widened to reach the cells of all the layers.
pub(super) struct Mix<'a> {
    /// The record whose column numbers are used, and from which lists with `rows` are read.
    pub(super) frame: Layer<'a>,
    pub(super) binding: Binding,
    cells: MixedCells<'a>,
}

struct MixedCells<'a>(Vec<MixedCell<'a>>);

impl<'a> Mix<'a> {
    /// The layers go from the bottom up. There is at least one, and all but the first are filled.
    pub(super) fn of(ty: &Type, layers: &[Layer<'a>]) -> Result<Self, NoMix> {
        let layers = visible(layers)?;
        let bottom = layers[0];
        let is_broken = !bottom.binding.is_complete() || bottom.part.region.is_shifted(bottom.rows);
        if bottom.part.overlay.is_none() && is_broken {
            return Err(NoMix::BaseIsBroken);
        }
        let mut with_rows = layers.iter().filter(|it| !it.row_wise_cells().is_empty());
        let frame = *with_rows.next_back().unwrap_or(&bottom);
        let mut mix = Self {
            frame,
            binding: frame.binding.clone(),
            cells: MixedCells::numbered_as(frame),
        };
        for layer in layers {
            mix.cells.lay(*layer, frame);
        }
        for layer in layers.iter().filter(|layer| layer.id != frame.id) {
            let other = layer
                .binding
                .renumbered(&|col| mix.cells.col_of(*layer, col));
            mix.binding.join(ty, other, &mix.cells);
        }
        mix.finish()
    }

    fn finish(mut self) -> Result<Self, NoMix> {
        let read = self.binding.cols();
        let mut cells = self.cells.0.iter();
        if let Some(lost) = cells.find(|it| it.is_edit && !read.contains(&it.col)) {
            return Err(NoMix::NoPlace(lost.origin));
        }
        let is_cleared = matches!(self.binding, Binding::Rows(_))
            && self.frame.part.overlay.is_some()
            && self.frame.row_wise_cells().into_iter().all(is_clear);
        if is_cleared {
            self.binding = Binding::Cell(Col::NOWHERE);
        } else if matches!(self.binding, Binding::Missing) {
            // Unlike one empty cell, several are a struct if each of its fields may be empty.
            self.binding = Binding::Run(vec![Col::NOWHERE; 2]);
        }
        self.binding.fill_gaps(Col::NOWHERE);
        Ok(self)
    }

    /// The cells that stand in for those of the frame's first row.
    pub(super) fn cells(&self) -> Vec<(Col, Cell<'a>)> {
        self.cells.0.iter().map(|it| (it.col, it.cell)).collect()
    }

    /// Where a cell of the binding was typed. A part that has no header has no such place.
    pub(super) fn origin(&self, col: Col, row: RowInRecord) -> Option<Origin> {
        if let Some(cell) = self.cells.at(col) {
            return Some(cell.origin);
        }
        let in_frame = Origin {
            row,
            ..self.frame.origin(col)
        };
        (col != Col::NOWHERE).then_some(in_frame)
    }
}

/// The layers that no later one hides. A value in one cell cannot be mixed with one in several.
fn visible<'l, 'a>(layers: &'l [Layer<'a>]) -> Result<&'l [Layer<'a>], NoMix> {
    let Some(position) = layers.iter().rposition(|layer| layer.has_one_cell()) else {
        return Ok(layers);
    };
    let whole = layers[position];
    let Some(&above) = layers.get(position + 1) else {
        return Ok(&layers[position..]);
    };
    let has_value = whole
        .first_filled()
        .is_some_and(|col| !is_clear(whole.cell(col)));
    match above.first_filled() {
        Some(col) if has_value && above.keeps_a_part() => Err(NoMix::NoPlace(above.origin(col))),
        _ => Ok(&layers[position + 1..]),
    }
}

impl<'a> MixedCells<'a> {
    /// The frame's cells, all empty as yet.
    fn numbered_as(frame: Layer<'a>) -> Self {
        let cells = frame.names.iter().map(|named| MixedCell {
            name: &named.name,
            col: named.col,
            cell: Cell::Empty,
            origin: frame.origin(named.col),
            is_edit: false,
        });
        Self(cells.collect())
    }

    /// Puts a layer's filled cells over those that are there.
    fn lay(&mut self, layer: Layer<'a>, frame: Layer<'a>) {
        for named in layer.names {
            let typed = layer.cell(named.col);
            let is_edit = layer.part.overlay.is_some() && !typed.is_blank();
            let is_cleared = is_edit && is_clear(typed);
            let known = self.0.iter().position(|it| *it.name == named.name);
            let laid = MixedCell {
                name: &named.name,
                col: known.map_or_else(|| self.free_col(frame), |at| self.0[at].col),
                cell: if is_cleared { Cell::Empty } else { typed },
                origin: layer.origin(named.col),
                is_edit: is_edit && !is_cleared,
            };
            match known {
                Some(_) if typed.is_blank() => {}
                Some(position) => self.0[position] = laid,
                None => self.0.push(laid),
            }
        }
    }

    fn free_col(&self, frame: Layer<'_>) -> Col {
        let taken = self.0.iter().map(|it| it.col).chain(frame.binding.cols());
        Col(taken.max().map_or(0, |last| last.0.saturating_add(1)))
    }

    /// The column in the binding of one of a layer's own.
    fn col_of(&self, layer: Layer<'_>, own: Col) -> Col {
        let named = layer.names.iter().find(|named| named.col == own);
        let cell = named.and_then(|named| self.0.iter().find(|it| *it.name == named.name));
        cell.map_or(Col::NOWHERE, |cell| cell.col)
    }

    fn at(&self, col: Col) -> Option<&MixedCell<'a>> {
        self.0.iter().find(|it| it.col == col)
    }
}

impl JoinedCells for MixedCells<'_> {
    fn is_filled(&self, col: Col) -> bool {
        self.at(col).is_some_and(|it| !it.cell.is_blank())
    }

    fn order(&self, col: Col) -> impl Ord {
        self.at(col).map(|it| it.name.order())
    }
}
