//! `out-of-range` for a breach of `min` or `max`, and `invalid-value` for one of `pattern`.

use super::{Context, each_bounded, evaluate::number_of};
use crate::diagnostic::{Finding, Rule, Text, quoted, text};
use crate::load::{Slot, Value};
use crate::schema::Field;

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    each_bounded(
        catalog,
        |field| field.min.is_some() || field.max.is_some() || field.pattern.is_some(),
        |row, column, field, slot| {
            if let Some((rule, breach)) = breach(field, slot) {
                let cell = catalog
                    .data(row.table)
                    .row(row.at)
                    .zip(slot.origin())
                    .map(|((_, cells), col)| cells.get(col));
                if let Some(default) = field
                    .default
                    .as_ref()
                    .filter(|_| cell.is_some_and(|cell| cell.is_blank()))
                {
                    let message = text!(
                        "this `default` is {breach}",
                        "이 `default` 값이 {breach}",
                        breach
                    );
                    return findings.push(Finding::legacy(
                        Rule::InvalidSchema,
                        default.at.clone(),
                        message,
                    ));
                }
                let value = slot.to_string();
                let shown = quoted(&value);
                let finding = catalog.blame(
                    rule,
                    row,
                    column,
                    slot,
                    text!("{shown} is {breach}", "{shown} 값이 {breach}", breach),
                );
                findings.push(Finding {
                    lowerable: true,
                    ..finding.with_value(&value).because(text!(
                        "values are {breach}",
                        "값이 {breach}",
                        breach
                    ))
                });
            }
        },
    );
    findings
}

fn breach(field: &Field, slot: Slot<'_>) -> Option<(Rule, Text)> {
    if let Value::Text(text) = slot.get() {
        let pattern = quoted(
            &field
                .pattern
                .as_ref()
                .filter(|(_, regex)| !regex.is_match(text))?
                .0,
        );
        return Some((
            Rule::InvalidValue,
            text!(
                "not of the form {pattern}",
                "{pattern} 형식에 맞지 않습니다"
            ),
        ));
    }
    let number = number_of(slot.get())?;
    if let Some(min) = field
        .min
        .as_ref()
        .filter(|min| number < min.value)
        .map(|min| &min.text)
    {
        return Some((
            Rule::OutOfRange,
            text!("below the minimum, {min}", "최솟값({min})보다 작습니다"),
        ));
    }
    let max = &field.max.as_ref().filter(|max| number > max.value)?.text;
    Some((
        Rule::OutOfRange,
        text!("above the maximum, {max}", "최댓값({max})보다 큽니다"),
    ))
}
