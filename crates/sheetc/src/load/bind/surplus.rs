//! The further columns under the header of a single value, which are not read.

use crate::diagnostic::facts::wide_header::CellBeyondValue;
use crate::diagnostic::{Col, Finding, Severity};
use crate::schema::{FieldId, Table};
use crate::sheet::Row;
use crate::structure::Region;

pub(in crate::load) struct SurplusColumns {
    pub(super) column: FieldId,
    pub(super) header: String,
    /// The column that is read.
    pub(super) first: Col,
    pub(in crate::load) further: Vec<Col>,
}

impl SurplusColumns {
    /// One warning at the first of their cells that is filled, if any is.
    pub(in crate::load) fn warning(&self, table: &Table, region: &Region) -> Option<Finding> {
        let mut cells = region
            .data_rows()
            .flat_map(|row| self.further.iter().map(move |col| (row, *col)))
            .filter(|(row, col)| self.is_lost(*row, *col, table));
        let (row, col) = cells.next()?;
        let fact = CellBeyondValue {
            header: self.header.clone(),
            count: 1 + cells.count(),
        };
        let mut finding = Finding::new(fact, row.locate(col))
            .with_value(row.get(col).shown())
            .in_column(&table.column(self.column).name);
        finding.severity = Severity::Warning;
        Some(finding)
    }

    /// With `merged = "fill"`, a value that is merged as its header is stands in every column.
    fn is_lost(&self, row: Row<'_>, col: Col, table: &Table) -> bool {
        let cell = row.get(col);
        let is_a_copy = table.layout.fill_merged && cell == row.get(self.first);
        !cell.is_blank() && !is_a_copy
    }
}
