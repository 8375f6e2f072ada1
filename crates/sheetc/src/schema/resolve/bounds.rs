//! The keys that limit a column's values: `min`, `max`, `pattern` and `file`.

use regex::Regex;

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::ColumnKeyMistake;
use crate::notation::exact::Number;
use crate::notation::number::{self, Mark, Reading};
use crate::notation::time::{self, DateReading};
use crate::schema::document::{At, Literal, WrittenColumn};
use crate::schema::model::{Field, TextPattern, Type, ValueBound};
use crate::schema::source_text::SourceText;

pub(super) fn apply_bounds(
    field: &mut Field,
    keys: &WrittenColumn,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    field.min = resolve_bound(keys.min.as_ref(), &field.ty, source, findings);
    field.max = resolve_bound(keys.max.as_ref(), &field.ty, source, findings);
    if let (Some(min), Some(max), Some(written)) = (&field.min, &field.max, &keys.min)
        && min.value > max.value
    {
        findings.report(ColumnKeyMistake::MinAboveMax, source.locate(&written.span));
        field.min = None;
        field.max = None;
    }
    if let Some(pattern) = &keys.pattern {
        match resolve_pattern(pattern, &field.ty) {
            Ok(resolved) => field.pattern = Some(resolved),
            Err(mistake) => findings.report(mistake, source.locate(&pattern.span)),
        }
    }
    if let Some(path) = &keys.file {
        if path.contains("{}") && can_name_files(&field.ty) {
            field.file = Some(source.file.sibling(path));
        } else {
            findings.report(ColumnKeyMistake::UnfitFile, source.locate(&path.span));
        }
    }
}

fn resolve_bound(
    written: Option<&At<Literal>>,
    ty: &Type,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<ValueBound> {
    let written = written?;
    let text = written.0.clone();
    match bound_value(&text, ty) {
        Ok(value) => Some(ValueBound { value, text }),
        Err(mistake) => {
            findings.report(mistake, source.locate(&written.span));
            None
        }
    }
}

fn bound_value(text: &str, ty: &Type) -> Result<Number, ColumnKeyMistake> {
    let value = match ty.bounded().into_iter().find(|ty| has_order(ty)) {
        None => return Err(ColumnKeyMistake::BoundWithoutOrder),
        Some(Type::Date | Type::DateTime) => seconds_since_1970(text),
        Some(Type::Duration) => {
            number_with_point(text).or_else(|| time::duration(text).map(Number::seconds))
        }
        Some(_) => number_with_point(text),
    };
    value.ok_or_else(|| ColumnKeyMistake::BoundNotComparable {
        bound: text.to_owned(),
    })
}

fn has_order(ty: &Type) -> bool {
    ty.is_number() || matches!(ty, Type::Date | Type::DateTime | Type::Duration)
}

fn seconds_since_1970(text: &str) -> Option<Number> {
    match time::date(text)? {
        DateReading::Sure(moment) => Some(Number::seconds(moment.unix_millis())),
        _ => None,
    }
}

/// The project file has a decimal point, whatever the sheets have.
fn number_with_point(text: &str) -> Option<Number> {
    match number::parse(text)? {
        Reading::Sure(written)
        | Reading::Shows(Mark::Point, written)
        | Reading::Either { point: written, .. } => Some(Number::from_written(written)),
        Reading::Shows(Mark::Comma, _) => None,
    }
}

fn resolve_pattern(pattern: &str, ty: &Type) -> Result<TextPattern, ColumnKeyMistake> {
    if !ty.bounded().iter().any(|ty| ty.is_text()) {
        return Err(ColumnKeyMistake::PatternWithoutText);
    }
    // It is tried alone first, because `a)(b` would pass inside the group.
    Regex::new(pattern).map_err(invalid_pattern)?;
    Ok(TextPattern {
        written: pattern.to_owned(),
        regex: Regex::new(&format!("^(?:{pattern})$")).map_err(invalid_pattern)?,
    })
}

/// Keeps the last line of the error. The lines above it draw the pattern, which the report shows.
fn invalid_pattern(error: regex::Error) -> ColumnKeyMistake {
    let error = error.to_string();
    let last_line = error.lines().last().unwrap_or_default();
    let reason = last_line.trim_start_matches("error: ").to_owned();
    ColumnKeyMistake::InvalidPattern { reason }
}

fn can_name_files(ty: &Type) -> bool {
    let is_name = |ty: &Type| ty.is_text() || matches!(ty, Type::Int(_) | Type::Enum(_));
    ty.bounded().into_iter().any(is_name)
}
