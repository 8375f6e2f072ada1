//! `out-of-range` for a breach of `min` or `max`, and `invalid-value` for one of `pattern`.

use super::blame::blame;
use super::constrained::each_constrained_value;
use super::input::CheckInput;
use super::row_value::{RowValue, number_of};
use crate::diagnostic::Finding;
use crate::diagnostic::facts::breached_constraint::{BreachedConstraint, Constraint};
use crate::load::{LoadedCatalog, Value};
use crate::schema::Field;

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    each_constrained_value(catalog, has_constraint, |value, field| {
        if let Some(constraint) = breached_constraint(field, value.slot.get()) {
            findings.push(finding(catalog, value, field, constraint));
        }
    });
    findings
}

fn has_constraint(field: &Field) -> bool {
    field.min.is_some() || field.max.is_some() || field.pattern.is_some()
}

fn breached_constraint(field: &Field, value: Value<'_>) -> Option<Constraint> {
    if let Value::Text(text) = value {
        let pattern = field.pattern.as_ref()?;
        return (!pattern.regex.is_match(text))
            .then(|| Constraint::Pattern(pattern.written.clone()));
    }
    let number = number_of(value)?;
    match (&field.min, &field.max) {
        (Some(min), _) if number < min.value => Some(Constraint::Min(min.text.clone())),
        (_, Some(max)) if number > max.value => Some(Constraint::Max(max.text.clone())),
        _ => None,
    }
}

fn finding(
    catalog: &LoadedCatalog,
    value: RowValue<'_>,
    field: &Field,
    constraint: Constraint,
) -> Finding {
    if let Some(default) = &field.default
        && value.has_blank_cell(catalog)
    {
        let fact = BreachedConstraint::ByDefault { constraint };
        return Finding::new(fact, default.at.clone());
    }
    let printed = value.slot.to_string();
    let fact = BreachedConstraint::ByCell {
        value: printed.clone(),
        constraint,
    };
    let mut finding = blame(catalog, value, fact).with_value(printed);
    // Unlike the other findings of these rules, this one leaves a value to emit.
    finding.lowerable = true;
    finding
}
