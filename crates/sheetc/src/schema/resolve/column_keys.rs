//! The keys of a column other than its type.

use super::bounds::apply_bounds;
use super::findings::SchemaFindings;
use super::header::apply_header_keys;
use super::layout::{separators, trimmed_texts};
use super::lints::allowed_rules;
use super::name_column::apply_from;
use super::targets::target_filter;
use crate::diagnostic::facts::schema::ColumnKeyMistake;
use crate::schema::document::{At, WrittenColumn};
use crate::schema::model::{Field, Header, ListKind, Output, Stated, Type};
use crate::schema::source_text::SourceText;

/// Gives a field that has its type the rest of its keys.
pub(super) fn apply_column_keys(
    field: &mut Field,
    keys: &WrittenColumn,
    source: &SourceText,
    outputs: &[Output],
    findings: &mut SchemaFindings,
) {
    field.doc.clone_from(&keys.doc);
    field.rename.clone_from(&keys.rename);
    field.default = keys.default.as_ref().map(|default| Stated {
        text: default.0.clone(),
        at: source.locate(&default.span),
    });
    field.backref = keys.backref.as_ref().map(|name| stated(name, source));
    field.question = keys.question.as_ref().map(|text| stated(text, source));
    field.nulls = keys.nulls.as_ref().map(trimmed_texts);
    field.flow = keys.flow;
    field.unique = keys.is_unique();
    field.index = keys.index.as_deref() == Some(&true);
    field.target_filter = target_filter(keys.targets.as_deref(), outputs, source, findings);
    field.allow = allowed_rules(keys.allow.as_ref(), source, findings);
    if let Some(written) = &keys.separator {
        field.separators = separators(written, source, findings);
    }
    apply_header_keys(field, keys, source, findings);
    apply_from(field, keys, source, findings);

    // Whether the other keys fit a type that is itself wrong cannot be told.
    if !field.ty.has_unknown_part() {
        apply_bounds(field, keys, source, findings);
        check_backref_and_default(field, findings);
    }
}

fn stated(written: &At<String>, source: &SourceText) -> Stated {
    Stated {
        text: written.value.clone(),
        at: source.locate(&written.span),
    }
}

fn check_backref_and_default(field: &Field, findings: &mut SchemaFindings) {
    if let Some(backref) = &field.backref
        && field.ty.references().is_empty()
    {
        findings.report(
            ColumnKeyMistake::BackrefWithoutReference,
            backref.at.clone(),
        );
    }
    if let Some(default) = &field.default
        && has_value_for_empty_cell(field)
    {
        findings.report(ColumnKeyMistake::NeedlessDefault, default.at.clone());
    }
}

fn has_value_for_empty_cell(field: &Field) -> bool {
    match field.ty {
        Type::Option(_) | Type::List(ListKind::Vec | ListKind::Flags, _) => true,
        // In a map that is spread over columns, the default is that of each entry.
        Type::List(ListKind::Map, _) => matches!(field.header, Header::One(_)),
        _ => false,
    }
}
