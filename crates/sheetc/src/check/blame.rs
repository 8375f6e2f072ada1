//! Makes a finding about one value.

use super::element_span::element_span;
use super::row_value::RowValue;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::Fact;
use crate::load::LoadedCatalog;

/// A finding with the value's table, column and cell, and its span if the cell holds more.
pub(super) fn blame(
    catalog: &LoadedCatalog,
    value: RowValue<'_>,
    fact: impl Into<Fact>,
) -> Finding {
    let table = catalog.schema.table(value.row.table);
    let mut finding = Finding::new(fact, value.location(catalog))
        .in_table(&table.path)
        .in_column(&table.column(value.column).name);
    finding.span_in_cell = element_span(catalog, value);
    finding
}
