//! `languages`: the columns of a table that hold one text in several languages.

use super::findings::SchemaFindings;
use super::outline::{ProjectOutline, TableOutline};
use crate::diagnostic::facts::schema::{LanguagesMistake, NameList};
use crate::schema::language_name::LanguageCode;
use crate::schema::model::{LanguageColumn, Languages, Schema, Table, Type};

pub(super) fn add_languages(
    schema: &mut Schema,
    outline: &ProjectOutline<'_>,
    findings: &mut SchemaFindings,
) {
    for id in outline.parents_first() {
        let table = schema.table(id);
        let parent = table.parent.map(|parent| schema.table(parent));
        let languages = stated_languages(table, outline.table(id), findings)
            .or_else(|| parent?.languages.clone());
        if let Some(languages) = languages {
            check_source_is_in_targets(schema, table, &languages, findings);
            set_languages(&mut schema.tables[id.index()], languages);
        }
    }
}

fn stated_languages(
    table: &Table,
    outlined: &TableOutline<'_>,
    findings: &mut SchemaFindings,
) -> Option<Languages> {
    let names = outlined.declaration.written.languages.as_ref()?;
    let file = outlined.declaration.file.source;
    if names.0.is_empty() {
        findings.report(LanguagesMistake::Empty, file.locate(&names.span));
    }
    let mut columns: Vec<LanguageColumn> = Vec::new();
    for (name, column) in names
        .0
        .iter()
        .zip(outlined.columns_named(&names.0, findings)?)
    {
        let language = LanguageColumn {
            code: LanguageCode::of_column(name),
            column,
        };
        match mistake_in(table, &language, &columns) {
            Some(mistake) => findings.report(mistake, file.locate(&name.span)),
            None => columns.push(language),
        }
    }
    let is_text = |language: &LanguageColumn| table.column(language.column).ty.required().is_text();
    if columns.len() < names.0.len() || !columns.iter().all(is_text) {
        return None;
    }
    let mut columns = columns.into_iter();
    Some(Languages {
        source: columns.next()?,
        translations: columns.collect(),
    })
}

fn mistake_in(
    table: &Table,
    language: &LanguageColumn,
    earlier: &[LanguageColumn],
) -> Option<LanguagesMistake> {
    let field = table.column(language.column);
    let column = field.name.to_string();
    // An unknown type has been reported already.
    if !matches!(field.ty.required(), Type::Text | Type::Id | Type::Unknown) {
        return Some(LanguagesMistake::NotText { column });
    }
    let twin = earlier.iter().find(|other| other.code == language.code)?;
    Some(LanguagesMistake::SameLanguage {
        column,
        other: table.column(twin.column).name.to_string(),
        code: language.code.to_string(),
    })
}

fn check_source_is_in_targets(
    schema: &Schema,
    table: &Table,
    languages: &Languages,
    findings: &mut SchemaFindings,
) {
    // With a target misspelt somewhere, it is not known what each one has.
    if findings.has_unknown_name(&NameList::Targets) {
        return;
    }
    let source = table.column(languages.source.column);
    for output in &schema.outputs {
        if let Some(target) = &output.target
            && schema.is_in(table.id, output)
            && !source.target_filter.includes(output)
        {
            let mistake = LanguagesMistake::SourceLeftOut {
                column: source.name.to_string(),
                target: target.clone(),
            };
            findings.report(mistake, source.at.clone());
        }
    }
}

fn set_languages(table: &mut Table, languages: Languages) {
    for translation in &languages.translations {
        let field = &mut table.columns[translation.column.0];
        // A column that identifies rows needs its value all the same.
        field.may_be_untranslated = !field.unique && !table.key.contains(&translation.column);
    }
    table.languages = Some(languages);
}
