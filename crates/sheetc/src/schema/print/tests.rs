//! What is printed reads back as the same document, with the same spans.

use std::path::Path;

use super::{print, print_and_place};
use crate::diagnostic::{FileName, Language};
use crate::files::Drafts;
use crate::schema::document::{
    Document, Many, Named, TypeSyntax, WrittenColumn, WrittenEnum, WrittenHeader, WrittenOutput,
    WrittenStruct, WrittenTable, WrittenVariants,
};
use crate::schema::{self, PROJECT_FILE};

const EVERY_KEY: &str = include_str!("every_key.toml");

fn parsed(text: &str) -> Document {
    toml::from_str(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn assert_reads_back(mut document: Document) {
    let text = print_and_place(&mut document);
    assert_eq!(parsed(&text), document, "{text}");
}

#[test]
fn every_key_is_printed_as_it_was_written() {
    assert_eq!(print(&parsed(EVERY_KEY)), EVERY_KEY);
    assert_reads_back(parsed(EVERY_KEY));
}

#[test]
fn the_example_has_every_key_that_a_document_has() {
    let json = schemars::schema_for!(Document).to_value();
    let parts = json["$defs"].as_object().unwrap().values().chain([&json]);
    let keys: Vec<&String> = parts
        .filter_map(|part| part["properties"].as_object())
        .flat_map(|properties| properties.keys())
        .collect();
    assert!(keys.iter().any(|key| *key == "backref"));
    for key in keys {
        let is_written = regex::Regex::new(&format!(r"\b{key}( =|\.|\])")).unwrap();
        assert!(is_written.is_match(EVERY_KEY), "add `{key}` to the example");
    }
}

#[test]
fn the_projects_of_this_repository_read_back() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    for pattern in ["../../sheets/**/*.toml", "tests/golden/**/*.toml"] {
        let folder = glob::Pattern::escape(&package.to_string_lossy());
        let files: Vec<_> = glob::glob(&format!("{folder}/{pattern}"))
            .unwrap()
            .collect();
        assert!(files.len() > 1, "{pattern}");
        for file in files {
            assert_reads_back(parsed(&std::fs::read_to_string(file.unwrap()).unwrap()));
        }
    }
}

#[test]
fn no_text_can_act_as_anything_but_text() {
    let hostile = "a\"\\\n\r\u{1B}\u{7F}\u{202E}##[error] '''";
    let mut table = WrittenTable::default();
    let column = WrittenColumn {
        doc: Some(hostile.to_owned()),
        ..WrittenColumn::of(TypeSyntax::named(hostile))
    };
    table.columns.push(hostile, column);
    table.columns.push("", WrittenColumn::default());
    let mut document = Document::new();
    document.tables.push(hostile, table);
    assert_reads_back(document.clone());

    document.opening_comments.push(hostile.to_owned());
    let text = print(&document);
    assert_eq!(text.lines().count(), 7, "{text}");
    assert!(!text.contains("##["), "{text}");
    assert!(!text.contains(['\r', '\u{1B}', '\u{7F}', '\u{202E}']));
}

fn drops_table() -> WrittenTable {
    let mut table = WrittenTable {
        source: Some(Many::one("drops.csv").into()),
        key: Some(Many::one("id").into()),
        comment: Some(Many::one("##").into()),
        comments_before: vec!["[tables.Drops] has an id.".to_owned()],
        ..WrittenTable::default()
    };
    let mut headers = Named::default();
    headers.push("item", "item{}");
    let items = WrittenColumn {
        header: Some(WrittenHeader::ByField(headers).into()),
        ..WrittenColumn::of(TypeSyntax::vec(TypeSyntax::named("Drop")))
    };
    let id = WrittenColumn::of(TypeSyntax::named("f32"));
    table.columns.push("id", id);
    table.columns.push("items", items);
    table
}

/// A document with every kind of comment, and with mistakes.
fn built() -> Document {
    let mut document = Document::new();
    document.opening_comments.push("Inferred.".to_owned());
    document.comments_after_settings = vec!["Left out: a.".to_owned(), "Left out: b.".to_owned()];
    let rust = WrittenOutput {
        out: Some("generated".into()),
        ..WrittenOutput::default()
    };
    document.rust = Some(rust.into());
    let grade = WrittenEnum {
        values: Some(WrittenVariants::Names(vec!["Rare".into(), "Rare".into()])),
        ..WrittenEnum::default()
    };
    document.enums.push("Grade", grade);
    let item = WrittenColumn {
        comment_after: Some("a guess".to_owned()),
        ..WrittenColumn::of(TypeSyntax::reference(vec![TypeSyntax::named("Item")]))
    };
    let mut drop = WrittenStruct::default();
    drop.fields.push("item", item);
    document.structs.push("Drop", drop);
    document.tables.push("Drops", drops_table());
    document
}

#[test]
fn a_built_document_is_printed_with_its_comments() {
    let expected = r###"# Inferred.
format = 1

[rust]
out = "generated"

# Left out: a.
# Left out: b.

[enums.Grade]
values = ["Rare", "Rare"]

[structs.Drop.fields]
item = "Ref<Item>"  # a guess

# [tables.Drops] has an id.
[tables.Drops]
source = "drops.csv"
key = "id"
comment = ["##"]
[tables.Drops.columns]
id = "f32"
items = { type = "Vec<Drop>", header = { item = "item{}" } }
"###;
    assert_eq!(print(&built()), expected);
}

#[test]
fn a_built_document_resolves_as_its_text_does() {
    let files = Drafts::of(&[]);
    let file = FileName::new(PROJECT_FILE);
    let from_text = schema::load(&files, &file, print(&built()).as_bytes());
    let from_value =
        schema::ParsedProject::of_document(&files, &file, built()).resolve(&Default::default());

    let found: Vec<_> = from_value
        .findings
        .iter()
        .map(|finding| (finding.line(), finding.message(Language::English)))
        .collect();
    let expected = [
        (Some(11), "`Rare` is empty or is listed twice"),
        (Some(14), "there is no table called `Item`"),
        (
            Some(22),
            "rows cannot be found by `id`, because it is `f32`",
        ),
    ];
    assert_eq!(found, expected);
    assert_eq!(from_value.findings, from_text.findings);
    assert_eq!(
        format!("{:?}", from_value.schema),
        format!("{:?}", from_text.schema)
    );
}
