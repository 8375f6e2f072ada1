//! The cells under one header that covers several columns: a list, or a struct if they differ in kind.

use super::columns::{PlainColumns, PositionalCells, Scope, positional_label};
use super::kind::ValueKind;
use crate::diagnostic::Col;
use crate::infer::headers::ReadHeader;
use crate::infer::hypothesis::{
    CellRows, ColumnRole, FieldHeader, InferredField, InferredValue, LayoutDoubt,
};
use crate::sheet::Cell;

/// A list would split a cell that has one of these, where a struct's field keeps it whole.
const SPLITTING_SIGNS: [char; 6] = [',', '，', '\n', '"', '[', '('];

struct RunEvidence<'a> {
    /// The header's columns, up to the last that has anything in it.
    cols: &'a [Col],
    /// Whether all of them hold the same kind of value.
    are_alike: bool,
    has_splitting_signs: bool,
}

impl<'a> RunEvidence<'a> {
    fn gather(header: &'a ReadHeader, rows: &CellRows) -> Self {
        let is_used = |col: &Col| rows.iter().any(|row| !row.get(*col).is_blank());
        let last = header.cols.iter().rposition(is_used).unwrap_or(0);
        let cols = &header.cols[..=last];
        let kind_in = |col: &Col| ValueKind::of_most(rows.iter().map(|row| row.get(*col)));
        let kinds: Vec<ValueKind> = cols.iter().filter_map(kind_in).collect();
        let would_split = |cell| matches!(cell, Cell::Text(text) if text.contains(SPLITTING_SIGNS));
        Self {
            cols,
            are_alike: kinds.windows(2).all(|pair| pair[0] == pair[1]),
            has_splitting_signs: rows.cells(cols).any(would_split),
        }
    }
}

/// `None` if only the first column is used, as when a header is merged for its looks.
pub(super) fn field(
    header: &ReadHeader,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredField> {
    let evidence = RunEvidence::gather(header, &scope.rows);
    if evidence.cols.len() == 1 {
        return None;
    }
    let name = &header.name;
    let mut field = if evidence.are_alike && !evidence.has_splitting_signs {
        let inner = scope.inside("", ColumnRole::Positional);
        InferredField::under(
            name,
            InferredValue::List(columns.add(name, evidence.cols, &inner)),
        )
    } else {
        let value = positional_struct(name, evidence.cols, &scope.rows, columns);
        InferredField::under(name, value).doubted(LayoutDoubt::UnnamedFields)
    };
    if header.spans_blanks {
        field.header = FieldHeader::Spanning(name.clone());
        field.doubt = Some(LayoutDoubt::Span);
    }
    Some(field)
}

fn positional_struct(
    name: &str,
    cols: &[Col],
    rows: &CellRows,
    columns: &mut PlainColumns<'_>,
) -> InferredValue {
    let filled = rows.filling(cols);
    let mut fields = Vec::new();
    for (place, col) in cols.iter().enumerate() {
        let label = positional_label(place);
        // In `item: sword, 3`, the header speaks of the first value alone.
        let owner = if place == 0 { name } else { &label };
        let cells = PositionalCells::in_sheet(*col, &filled);
        fields.push(columns.add_positional(&label, owner, cells));
    }
    InferredValue::Struct(fields).optional_if(filled.len() < rows.len())
}
