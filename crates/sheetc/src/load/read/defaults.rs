//! Reports each `default` that its type cannot hold.

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::convention::Conventions;
use super::problem::Problem;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::unfit_default::UnfitDefault;
use crate::load::store::Values;
use crate::schema::{Field, Header, Layout, Schema, spread_type};

pub(in crate::load) fn check_defaults(schema: &Schema) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in &schema.tables {
        let columns = table.own_fields();
        findings.extend(columns.filter_map(|(_, column)| check_default(column, &table.layout)));
    }
    // A struct or a union belongs to no one table.
    let layout = Layout::default();
    for ty in &schema.types {
        let fields = ty.declared_fields().into_iter();
        findings.extend(fields.filter_map(|field| check_default(field, &layout)));
    }
    findings
}

fn check_default(field: &Field, layout: &Layout) -> Option<Finding> {
    let default = field.default.as_ref()?;
    let ty = match (&field.ty, &field.header) {
        // Its type is known only in a record, and so it is checked in each.
        (ty, _) if ty.selecting_sibling().is_some() => return None,
        (ty, Header::One(_)) => ty,
        (ty, _) if field.has_rows => ty,
        (ty, _) => spread_type(ty).unwrap_or(ty),
    };
    let conventions = Conventions::default();
    let context = CellContext::new(field, layout, &conventions).in_project_file();
    let mut reader = CellReader::default();
    reader.text_from_elsewhere(ty, &default.text, &context, &mut Values::new(ty));

    let mut problems = reader.problems.into_iter();
    let problem = problems.find(Problem::is_error)?;
    let fact = UnfitDefault { why: problem.fact };
    Some(Finding {
        value: problem.value,
        suggestion: problem.suggestion,
        ..Finding::new(fact, default.at.clone())
    })
}
