//! `from`: a column whose value is the name of a file, a folder or a sheet.

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::SourceKeyMistake;
use crate::schema::document::WrittenColumn;
use crate::schema::model::{Field, Header, Type};
use crate::schema::source_text::SourceText;

pub(super) fn apply_from(
    field: &mut Field,
    keys: &WrittenColumn,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    let Some(from) = &keys.from else {
        return;
    };
    field.from = Some(from.value);
    // With no parts, it looks for no header.
    field.header = Header::Fields(Vec::new());
    field.aliases.clear();
    if field.ty.is_compound() {
        let at = source.locate(&from.span);
        findings.report(SourceKeyMistake::FromWithCompoundType, at);
        field.ty = Type::Unknown;
    }
    let keys_about_cells = [
        ("header", keys.header.as_ref().map(|key| &key.span)),
        ("aliases", keys.aliases.as_ref().map(|key| &key.span)),
        ("span", keys.spans_columns.as_ref().map(|key| &key.span)),
        ("repeat", keys.repeat.as_ref().map(|key| &key.span)),
        ("rows", keys.rows.as_ref().map(|key| &key.span)),
        ("separator", keys.separator.as_ref().map(|key| &key.span)),
    ];
    for (key, span) in keys_about_cells {
        if let Some(span) = span {
            findings.report(SourceKeyMistake::KeyBesideFrom { key }, source.locate(span));
        }
    }
}
