//! The hypotheses as the document of a project file. This step only names things, and reads no record.

mod columns;
mod member_names;
mod notation;
mod table;
mod types;

use self::columns::ColumnWriter;
use super::hypothesis::{EnumSheet, InferredEnum, InferredSchema};
use super::names::TakenTypeNames;
use super::sheets::LeftOutSheet;
use super::wording;
use crate::schema::Languages;
use crate::schema::document::{
    Document, Many, WrittenEnum, WrittenEnumColumns, WrittenOutput, WrittenVariants,
};

/// Where `generate` is to write the crate.
const OUTPUT_FOLDER: &str = "generated";

pub(super) fn build(schema: &InferredSchema, left_out: &[LeftOutSheet]) -> Document {
    let output = WrittenOutput {
        out: Some(OUTPUT_FOLDER.into()),
        ..WrittenOutput::default()
    };
    let mut document = Document {
        opening_comments: vec![wording::OPENING.to_owned()],
        rust: Some(output.into()),
        comments_after_settings: left_out.iter().map(wording::left_out).collect(),
        ..Document::new()
    };
    for inferred in &schema.enums {
        let name = inferred.name.as_str();
        document.enums.push(name, written_enum(inferred));
    }

    let table_names = schema.tables.iter().map(|table| table.name.as_str());
    let enum_names = schema.enums.iter().map(|inferred| inferred.name.as_str());
    let mut type_names = TakenTypeNames::of(table_names.chain(enum_names));
    // If a table or an enum has the name of the enum of languages, the crate could not be generated.
    let has_languages = schema.tables.iter().any(|it| !it.languages.is_empty());
    let allows_languages = has_languages && type_names.claim(Languages::TYPE_NAME);
    for table in &schema.tables {
        let writer = ColumnWriter::new(schema, table, &mut type_names, &mut document);
        let mut written = table::written_table(table, writer.write());
        written.languages.take_if(|_| !allows_languages);
        document.tables.push(table.name.as_str(), written);
    }
    document
}

fn written_enum(inferred: &InferredEnum) -> WrittenEnum {
    if let Some(sheet) = &inferred.sheet {
        return enum_from_sheet(sheet);
    }
    let names = inferred.variants.iter().map(|name| name.as_str().into());
    WrittenEnum {
        values: Some(WrittenVariants::Names(names.collect())),
        ..WrittenEnum::default()
    }
}

fn enum_from_sheet(sheet: &EnumSheet) -> WrittenEnum {
    let columns = WrittenEnumColumns {
        owner: Some(sheet.owner.as_str().into()),
        name: Some(sheet.name.as_str().into()),
        number: sheet.number.as_deref().map(Into::into),
        alias: sheet.alias.as_deref().map(Many::one),
        doc: None,
    };
    WrittenEnum {
        source: Some(Many::one(sheet.source.as_str()).into()),
        columns: Some(columns.into()),
        ..WrittenEnum::default()
    }
}
