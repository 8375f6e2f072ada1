//! Names each cell of a column, so that the same cell can be found in a sheet with other headers.

use std::collections::HashMap;

use super::binder::{Matching, MismatchKind};
use super::binding::Binding;
use super::outcome::match_headers;
use super::sheet_headers::HeaderId;
use crate::diagnostic::Col;
use crate::schema::{FieldId, Header, Table};
use crate::structure::Outline;
use crate::suggest::loose;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::load) enum CellName {
    /// The one cell that holds all of a value.
    Whole,
    /// The loose path of its header, and how many cells before it have that path.
    Part { path: String, earlier: usize },
}

impl CellName {
    /// What puts the elements of a list in order: `drop2` comes before `drop10`.
    pub(in crate::load) fn order(&self) -> (Vec<u64>, usize) {
        let Self::Part { path, earlier } = self else {
            return (Vec::new(), 0);
        };
        let runs = path.split(|c: char| !c.is_ascii_digit());
        let numbers = runs.filter_map(|digits| digits.parse().ok());
        (numbers.collect(), *earlier)
    }
}

pub(in crate::load) struct NamedCol {
    pub(in crate::load) name: CellName,
    pub(in crate::load) col: Col,
}

/// For each column, the cells that it has once in a record. Those of lists with `rows` are left out.
pub(in crate::load) fn cell_names(table: &Table, outline: &Outline) -> Vec<Vec<NamedCol>> {
    let (matching, _) = match_headers(table, outline);
    let columns = table.fields();
    columns
        .map(|(column, _)| names_in(table, column, &matching))
        .collect()
}

fn names_in(table: &Table, column: FieldId, matching: &Matching<'_>) -> Vec<NamedCol> {
    let field = table.column(column);
    let binding = &matching.bindings[column.0];
    let has_one_header = matches!(field.header, Header::One(_));
    let may_span = field.spans_columns && field.ty.is_compound();
    if let Binding::Cell(col) = *binding
        && has_one_header
        && !may_span
    {
        let name = CellName::Whole;
        return vec![NamedCol { name, col }];
    }
    let is_one_run = has_one_header && matches!(binding, Binding::Cell(_) | Binding::Run(_));
    let mut left_out = binding.row_wise_cols();
    left_out.extend(matching.surplus.iter().flat_map(|it| &it.further));

    let mut counts: HashMap<String, usize> = HashMap::new();
    let mut named = Vec::new();
    for claim in matching.claims.iter().filter(|it| it.column == column) {
        if left_out.contains(&claim.col) {
            continue;
        }
        let path = if is_one_run {
            String::new()
        } else {
            loose(&proper_name(claim.header, matching))
        };
        let count = counts.entry(path.clone()).or_default();
        let earlier = *count;
        *count += 1;
        named.push(NamedCol {
            name: CellName::Part { path, earlier },
            col: claim.col,
        });
    }
    named
}

/// A header's path, with the declared name in place of an alias.
fn proper_name(id: HeaderId, matching: &Matching<'_>) -> String {
    let own = &matching.headers[id];
    for mismatch in &matching.mismatches {
        match &mismatch.kind {
            MismatchKind::Aliased { header, name } if *header == id => return name.clone(),
            MismatchKind::AliasedBand { band, name } if band.header == id => {
                return format!("{name}.{}", own.path_from(band.position + 1));
            }
            _ => {}
        }
    }
    own.name.clone()
}
