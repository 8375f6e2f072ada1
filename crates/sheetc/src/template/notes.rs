//! The note on a header, which says what to type under it.

use super::laid_value::LaidValue;
use super::wording::NoteLine;
use crate::diagnostic::Language;
use crate::schema::{Field, Schema, Type, spread_type};

/// The note for a `value` that is the table's `column` or lies inside it.
pub(super) fn note(
    column: &Field,
    value: LaidValue<'_>,
    schema: &Schema,
    language: Language,
) -> String {
    let LaidValue { field, ty, .. } = value;
    let type_name = schema.spell(ty);
    let mut lines = vec![NoteLine::Type(&type_name)];
    lines.extend(variant_lines(ty, schema));
    if let Some(min) = &field.min {
        lines.push(NoteLine::Minimum(&min.text));
    }
    if let Some(max) = &field.max {
        lines.push(NoteLine::Maximum(&max.text));
    }
    if let Some(default) = &field.default {
        lines.push(NoteLine::Default(&default.text));
    }
    if matches!(ty, Type::Option(_)) {
        lines.push(NoteLine::Optional);
    }
    if column.has_rows || field.has_rows {
        lines.push(NoteLine::OneToARow);
    }
    let mut texts = Vec::new();
    texts.extend(field.doc.clone().or_else(|| column.doc.clone()));
    texts.extend(
        lines
            .iter()
            .map(|line| line.text().get(language).to_owned()),
    );
    texts.join("\n")
}

/// The variants of a union, or of a list of them, each with the fields to give in order.
fn variant_lines(ty: &Type, schema: &Schema) -> Vec<NoteLine<'static>> {
    let Some(union) = spread_type(ty).unwrap_or(ty).as_union() else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    for (variant, fields) in union.variants_with_fields() {
        let fields: Vec<String> = fields
            .iter()
            .map(|field| format!("{}: {}", field.name, schema.spell(&field.ty)))
            .collect();
        let mut spelt = variant.name.clone();
        if !fields.is_empty() {
            spelt += &format!("({})", fields.join(", "));
        }
        lines.push(NoteLine::Variant(spelt));
    }
    lines
}
