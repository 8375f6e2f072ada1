//! Reads a table's values from its own records and those of overlays.

use super::layout::as_in_overlay;
use super::mix::{Layer, Mix, NoMix};
use crate::diagnostic::facts::overlay::OverlayFault;
use crate::diagnostic::{Col, Finding, Location};
use crate::load::bind::{Binding, NamedCol, cell_names};
use crate::load::read::{MixedReader, MixedValue, name_in};
use crate::load::store::{Origin, RecordId, Values};
use crate::load::table::TableData;
use crate::schema::{FieldId, NameSource, Table, VariantId};
use crate::sheet::Cell;
use crate::structure::RowInRecord;

/// All the records of one table, of which the first are the base's.
pub(super) struct TableRecords<'a> {
    pub(super) table: &'a Table,
    pub(super) base: &'a TableData,
    /// One for each part.
    sheets: Vec<SheetCells<'a>>,
}

struct SheetCells<'a> {
    reader: MixedReader<'a>,
    /// For each column.
    names: Vec<Vec<NamedCol>>,
}

/// One value to read.
#[derive(Clone, Copy)]
pub(super) struct WantedValue<'r> {
    pub(super) column: FieldId,
    /// The record that made the row, and then those that change the column.
    pub(super) records: &'r [RecordId],
    pub(super) selected: Option<VariantId>,
}

impl<'a> TableRecords<'a> {
    pub(super) fn new(table: &'a Table, base: &'a TableData) -> Self {
        let in_overlay = as_in_overlay(table, table.layout.clone());
        let mut sheets = Vec::new();
        for part in &base.parts {
            let read_as = part.overlay.map_or(table, |_| &in_overlay);
            sheets.push(SheetCells {
                reader: MixedReader::new(table, part),
                names: cell_names(read_as, &part.region.outline),
            });
        }
        Self {
            table,
            base,
            sheets,
        }
    }

    fn layer(&self, id: RecordId, column: FieldId) -> Layer<'_> {
        let position = self.base.part_with(id);
        let part = &self.base.parts[position];
        Layer {
            id,
            part,
            rows: part.region.records()[(id.0 - part.first) as usize],
            binding: &part.bindings[column.0],
            names: &self.sheets[position].names[column.0],
        }
    }

    pub(super) fn fills(&self, record: RecordId, column: FieldId) -> bool {
        self.layer(record, column).is_filled()
    }

    /// Pushes exactly one value, and returns what is wrong with it.
    pub(super) fn read(&self, wanted: WantedValue<'_>, out: &mut Values) -> Vec<Finding> {
        let field = self.table.column(wanted.column);
        let records = wanted.records.iter();
        let layers: Vec<_> = records.map(|id| self.layer(*id, wanted.column)).collect();
        let top = layers[layers.len() - 1];
        if let Some(from) = field.from
            && !top.is_filled()
        {
            return self.read_name(wanted, top, from, out);
        }
        match Mix::of(&field.ty, &layers) {
            Ok(mix) => {
                let value = MixedValue {
                    column: wanted.column,
                    record: mix.frame.rows,
                    binding: &mix.binding,
                    cells: &mix.cells(),
                    selected: wanted.selected,
                };
                let elsewhere = stand_in(top);
                let origin = |col, row| mix.origin(col, row).unwrap_or(elsewhere);
                self.read_mixed(mix.frame, &value, origin, out)
            }
            Err(why) => {
                out.push_invalid_in(Some(top.id));
                let NoMix::NoPlace(origin) = why else {
                    return Vec::new();
                };
                let column = field.name.clone();
                let finding = Finding::new(OverlayFault::NoPlace { column }, self.locate(origin));
                vec![finding.in_table(&self.table.path).in_column(&field.name)]
            }
        }
    }

    /// Reads a column with `from` whose cell is empty, from the name of the overlay's own sheet.
    fn read_name(
        &self,
        wanted: WantedValue<'_>,
        layer: Layer<'_>,
        from: NameSource,
        out: &mut Values,
    ) -> Vec<Finding> {
        let (col, name) = name_in(from, layer.part.grid());
        let value = MixedValue {
            column: wanted.column,
            record: layer.rows,
            binding: &Binding::Cell(col),
            cells: &[(col, Cell::Text(&name))],
            selected: wanted.selected,
        };
        self.read_mixed(layer, &value, |_, _| layer.origin(col), out)
    }

    fn read_mixed(
        &self,
        frame: Layer<'_>,
        value: &MixedValue<'_>,
        origin: impl Fn(Col, RowInRecord) -> Origin,
        out: &mut Values,
    ) -> Vec<Finding> {
        let reader = &self.sheets[self.base.part_with(frame.id)].reader;
        let (read, findings) = reader.read(value, |col, row| self.locate(origin(col, row)));
        out.push_copy(&read, 0, &|own| origin(own.col, own.row));
        findings
    }

    fn locate(&self, origin: Origin) -> Location {
        let record = origin.record.and_then(|id| self.base.sheet_record(id));
        match record {
            Some((part, rows)) => part.grid().row(rows.row_at(origin.row)).locate(origin.col),
            None => self.table.item.at.clone(),
        }
    }
}

/// The cell that stands for a part of a value which has no header: the value's first, or `(add)`.
fn stand_in(layer: Layer<'_>) -> Origin {
    let add = layer.part.overlay.and_then(|overlay| overlay.marks.add);
    layer.origin(layer.binding.first_col().or(add).unwrap_or_default())
}
