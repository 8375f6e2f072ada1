//! Reports each `default` that its type cannot hold.

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::convention::Conventions;
use super::problem::Problem;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::unfit_default::UnfitDefault;
use crate::load::store::Values;
use crate::schema::{Field, Header, Layout, Schema, Type, spread_type};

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
    let (_, problem) = read_text(field, default_type(field)?, layout, &default.text);
    let problem = problem?;
    let fact = UnfitDefault { why: problem.fact };
    Some(Finding {
        value: problem.value,
        suggestion: problem.suggestion,
        ..Finding::new(fact, default.at.clone())
    })
}

/// The type that a field's `default` is read as. With `by`, that is known only in a record, and so
/// it is checked in each.
pub(in crate::load) fn default_type(field: &Field) -> Option<&Type> {
    Some(match (&field.ty, &field.header) {
        (ty, _) if ty.selecting_sibling().is_some() => return None,
        (ty, Header::One(_)) => ty,
        (ty, _) if field.has_rows => ty,
        (ty, _) => spread_type(ty).unwrap_or(ty),
    })
}

/// Reads a text as a `default` is read, and gives its first error.
#[cfg(feature = "cli")]
pub(in crate::load) fn read_stated(
    field: &Field,
    ty: &Type,
    layout: &Layout,
    text: &str,
) -> (Values, Option<Finding>) {
    let (values, problem) = read_text(field, ty, layout, text);
    (values, problem.map(|it| it.into_finding(field.at.clone())))
}

fn read_text(field: &Field, ty: &Type, layout: &Layout, text: &str) -> (Values, Option<Problem>) {
    let conventions = Conventions::default();
    let context = CellContext::new(field, layout, &conventions).in_project_file();
    let mut reader = CellReader::default();
    let mut values = Values::new(ty);
    reader.text_from_elsewhere(ty, text, &context, &mut values);
    (values, reader.problems.into_iter().find(Problem::is_error))
}
