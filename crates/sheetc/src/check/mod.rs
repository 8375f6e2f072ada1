//! The checks that need whole tables. Each file is one rule; this stage knows no file or output.

mod dangling_ref;
mod duplicate_key;
mod evaluate;
mod failed_rule;
mod levels;
mod missing_file;
mod name_collision;
mod open_question;
mod out_of_range;
mod retired_key;
mod shortcut;
mod spelling;
mod suspicious_value;
mod unreferenced_row;

use std::{ops::Deref, sync::Arc};

use rayon::prelude::*;

use crate::diagnostic::{Finding, Severity, bounded};
use crate::files::Files;
use crate::load::{Catalog, RowId, Slot};
use crate::schema::{Field, FieldId, Type};

/// What the checks may know.
pub(crate) struct Context<'a> {
    pub(crate) catalog: &'a Catalog,
    /// The project's files, among which assets are looked for.
    pub(crate) files: &'a dyn Files,
}

type Check = fn(&Context<'_>) -> Vec<Finding>;

const CHECKS: &[Check] = &[
    dangling_ref::check,
    duplicate_key::check,
    missing_file::check,
    name_collision::check,
    open_question::check,
    out_of_range::check,
    retired_key::check,
    spelling::check,
    suspicious_value::check,
    unreferenced_row::check,
];

/// A catalog in which no check found an error. Only this stage can make one.
#[derive(Clone)]
pub(crate) struct Checked(Arc<Catalog>);

impl Deref for Checked {
    type Target = Catalog;
    fn deref(&self) -> &Catalog {
        &self.0
    }
}

/// Runs every check, and returns its findings with the `earlier` ones, levelled and in order.
pub(crate) fn run(
    catalog: &Arc<Catalog>,
    mut earlier: Vec<Finding>,
    files: &dyn Files,
) -> (Vec<Finding>, Option<Checked>) {
    let context = Context { catalog, files };
    let found: Vec<Vec<Finding>> = CHECKS
        .par_iter()
        .with_max_len(1)
        .map(|check| bounded(check(&context)))
        .collect();
    earlier.extend(found.into_iter().flatten());
    let mut findings = levels::apply(catalog, earlier);
    // Rules come last, because a cell that is already wrong must not fail them too.
    let failed = failed_rule::check(catalog, &findings);
    findings.extend(levels::apply(catalog, failed));
    findings.par_sort_by(|a, b| (&a.location, a.rule).cmp(&(&b.location, b.rule)));
    // Tables that share a file share its faults.
    findings
        .dedup_by(|a, b| a.location == b.location && a.rule == b.rule && a.message == b.message);
    let passed = findings
        .iter()
        .all(|finding| finding.severity != Severity::Error);
    (findings, passed.then(|| Checked(catalog.clone())))
}

/// Visits each single value, however deep in its column, whose column or struct field is `wanted`.
fn each_bounded<'a>(
    catalog: &'a Catalog,
    wanted: fn(&Field) -> bool,
    mut visit: impl FnMut(RowId, FieldId, &'a Field, Slot<'a>),
) {
    let holds_one =
        |ty: &&Type| matches!(ty, Type::Record(record) if record.fields.iter().any(wanted));
    for table in catalog.concrete() {
        for (id, column) in table
            .fields()
            .filter(|(_, field)| wanted(field) || field.ty.all().iter().any(holds_one))
        {
            for row in catalog.rows(table.id) {
                catalog
                    .slot(row, id)
                    .walk(Some(column), &mut |field, slot| {
                        let is_single = !matches!(
                            slot.ty,
                            Type::Option(_)
                                | Type::List(..)
                                | Type::Record(_)
                                | Type::Ref(_)
                                | Type::Choice(_)
                        );
                        if let Some(field) = field
                            .filter(|field| is_single && wanted(field) && slot.origin().is_some())
                        {
                            visit(row, id, field, slot);
                        }
                    });
            }
        }
    }
}
