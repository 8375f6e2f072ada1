//! Reads one value at a time, from a record in which some cells have been replaced by an overlay's.

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::convention::Conventions;
use super::record_reader::RecordReader;
use crate::diagnostic::{Col, Finding, Location};
use crate::load::bind::Binding;
use crate::load::part::Part;
use crate::load::store::Values;
use crate::schema::{Blank, FieldId, Table, VariantId};
use crate::sheet::Cell;
use crate::structure::{RowInRecord, RowSpan};

/// Reads the records of one sheet, under its conventions.
pub(in crate::load) struct MixedReader<'a> {
    table: &'a Table,
    part: &'a Part,
    conventions: Conventions<'a>,
}

/// Where one value is to be read from.
pub(in crate::load) struct MixedValue<'a> {
    pub(in crate::load) column: FieldId,
    pub(in crate::load) record: RowSpan,
    pub(in crate::load) binding: &'a Binding,
    /// These stand in for the cells of the record's first row.
    pub(in crate::load) cells: &'a [(Col, Cell<'a>)],
    /// The variant that decides its type, if it has a `by`.
    pub(in crate::load) selected: Option<VariantId>,
}

impl<'a> MixedReader<'a> {
    pub(in crate::load) fn new(table: &'a Table, part: &'a Part) -> Self {
        Self {
            table,
            part,
            conventions: Conventions::new(table, part),
        }
    }

    /// Gives an array of exactly one value, and what is wrong with that.
    pub(in crate::load) fn read(
        &self,
        value: &MixedValue<'_>,
        locate: impl Fn(Col, RowInRecord) -> Location,
    ) -> (Values, Vec<Finding>) {
        let field = self.table.column(value.column);
        let mut context = CellContext::new(field, &self.table.layout, &self.conventions)
            .at(Col::NOWHERE)
            .selecting(value.selected);
        context.is_in_overlay = self.part.overlay.is_some();
        if self.table.key.contains(&value.column) {
            context.blank = Blank::Missing;
        }
        let mut values = Values::new(&field.ty);
        let mut reader = CellReader::default();
        let region = &self.part.region;
        let mut record = RecordReader {
            region,
            record: value.record,
            cells: &region.cells_of(value.record).replacing(value.cells),
            reader: &mut reader,
        };
        record.read(&field.ty, value.binding, &context, &mut values);

        let mut findings = Vec::new();
        for problem in reader.problems {
            let location = locate(problem.col, problem.row.unwrap_or(RowInRecord::FIRST));
            let finding = problem.into_finding(location).in_column(&field.name);
            findings.push(finding.in_table(&self.table.path));
        }
        (values, findings)
    }
}
