//! The lines of an enum's sheet. Its variants are part of the schema, so a template keeps them.

use super::template_sheet::FilledLine;
use crate::schema::{Enum, EnumSource, FieldId, Header, Schema, Type, VariantId};

/// A line for each variant that the enum has today.
pub(super) fn variant_lines(source: &EnumSource, schema: &Schema) -> Vec<FilledLine> {
    let mut lines = Vec::new();
    for ty in &schema.types {
        if let Type::Enum(definition) = ty
            && definition.item == source.table.item
        {
            lines.extend(
                definition
                    .ids()
                    .map(|id| variant_line(source, definition, id)),
            );
        }
    }
    lines
}

fn variant_line(source: &EnumSource, definition: &Enum, id: VariantId) -> FilledLine {
    let variant = definition.variant(id);
    let aliases: Vec<&str> = definition
        .spellings
        .iter()
        .filter(|(spelling, meant)| **meant == id && **spelling != variant.name)
        .map(|(spelling, _)| spelling.as_str())
        .collect();
    let mut line = FilledLine::new();
    let mut fill = |column: Option<FieldId>, text: String| {
        if let Some(Header::One(header)) = column.map(|id| &source.table.column(id).header) {
            line.insert(header.clone(), text);
        }
    };
    fill(source.owner, definition.item.name.to_string());
    fill(Some(source.name), variant.name.clone());
    fill(source.number, variant.number.to_string());
    fill(source.aliases.first().copied(), aliases.join(", "));
    fill(source.doc, variant.doc.clone().unwrap_or_default());
    line
}
