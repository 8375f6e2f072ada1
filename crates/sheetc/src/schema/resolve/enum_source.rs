//! An enum's `source` and `columns`: what has to be read before the enum can be resolved.

use super::declaring_file::DeclaringFile;
use super::findings::SchemaFindings;
use super::sheet_source::{sheet_source, text_column};
use crate::diagnostic::facts::schema::SourceKeyMistake;
use crate::schema::document::{At, WrittenEnum, WrittenEnumColumns};
use crate::schema::model::{EnumSource, Field, FieldId, Item, Table};

/// `None` if the enum has no `source`, or if its keys are wrong, which is then reported.
pub(super) fn enum_source(
    item: &Item,
    written: &WrittenEnum,
    file: &DeclaringFile<'_>,
    findings: &mut SchemaFindings,
) -> Option<EnumSource> {
    let Some(sheets) = &written.source else {
        if let Some(columns) = &written.columns {
            let at = file.source.locate(&columns.span);
            findings.report(SourceKeyMistake::ColumnsWithoutSource, at);
        }
        return None;
    };
    let at = file.source.locate(&sheets.span);
    if written.values.is_some() {
        findings.report(SourceKeyMistake::ValuesBesideSource, at);
        return None;
    }
    let headers = written.columns.as_deref();
    let Some(headers) = headers.filter(|headers| headers.name.is_some()) else {
        findings.report(SourceKeyMistake::NoNameColumn, at);
        return None;
    };
    let mut source = with_columns(item, headers, file, findings)?;
    let sheets = sheets.0.iter();
    source.table.sources = sheets.map(|text| sheet_source(text, file.source)).collect();
    Some(source)
}

fn with_columns(
    item: &Item,
    headers: &WrittenEnumColumns,
    file: &DeclaringFile<'_>,
    findings: &mut SchemaFindings,
) -> Option<EnumSource> {
    let mut columns = EnumColumns {
        file,
        findings,
        fields: Vec::new(),
        is_sound: true,
    };
    let owner = columns.add(headers.owner.as_ref());
    let name = columns.add(headers.name.as_ref())?;
    let number = columns.add(headers.number.as_ref());
    let aliases = headers.alias.iter().flat_map(|list| &list.0);
    let aliases = aliases.filter_map(|alias| columns.add(Some(alias)));
    let aliases = aliases.collect();
    let doc = columns.add(headers.doc.as_ref());
    if !columns.is_sound {
        return None;
    }
    let mut table = Table::unlisted(item.clone(), file.layout.clone(), columns.fields);
    // `None` may mean "empty" in the tables, and still be the name of a variant.
    table.columns[name.0].nulls = Some(Vec::new());
    table.layout.text.one_column = table.columns.len() == 1 && !table.layout.transposed;
    Some(EnumSource {
        table,
        owner,
        name,
        number,
        aliases,
        doc,
    })
}

/// The columns of an enum's sheets, as they are gathered.
struct EnumColumns<'a> {
    file: &'a DeclaringFile<'a>,
    findings: &'a mut SchemaFindings,
    fields: Vec<Field>,
    is_sound: bool,
}

impl EnumColumns<'_> {
    fn add(&mut self, header: Option<&At<String>>) -> Option<FieldId> {
        let column = text_column(header?, self.file.source, self.findings);
        self.is_sound &= column.is_some();
        self.fields.push(column?);
        Some(FieldId(self.fields.len() - 1))
    }
}
