//! Sheets with no project file to a proposed schema.
//!
//! Each step gathers evidence, as a type of its own, and draws a hypothesis from it:
//!
//! | Step | Evidence | Hypothesis |
//! |---|---|---|
//! | [`sheet_group`] | `JoinEvidence` | The sheets that are parts of one table |
//! | [`layout`] | One for each layout | Plain columns of cells, and the lists, structs and unions that they form |
//! | [`column`](mod@column) | `ColumnEvidence`, `SplitEvidence` | A column's scalar type, and whether its cells are lists or maps |
//! | [`key`] | `KeyEvidence` | The columns that identify a row |
//! | [`reference`](mod@reference) | `ReferenceEvidence` | The tables to which a column refers |
//! | [`enums`] | `EnumEvidence` | The columns that hold an enum's variants |
//! | [`languages`] | | The columns that hold one text in several languages |
//! | [`fields`] | | Which lists keep the places of their values |
//!
//! The hypotheses are the plain values in [`hypothesis`]. [`document`] makes a project file of them,
//! as a value, so what is checked with no project file is exactly what `init` prints.

mod column;
mod document;
mod enums;
mod fields;
mod glossary;
mod headers;
mod hypothesis;
mod id_value;
mod key;
mod languages;
mod layout;
mod names;
mod reference;
mod repeated_headers;
mod sheet_group;
mod sheet_name;
mod sheet_table;
mod sheets;
mod side_sheets;
mod stray_rows;
#[cfg(test)]
mod tests;
mod wording;
mod words;

use rayon::prelude::*;

use self::hypothesis::{CellRows, InferredSchema, InferredTable};
use self::sheet_group::SheetGroup;
use self::sheet_table::SheetTable;
use self::sheets::LeftOutSheet;
use crate::diagnostic::{FileName, Finding};
use crate::schema::document::Document;
use crate::sheet::{Book, Read};

pub(crate) struct Proposal {
    /// The project file, with a comment on each doubtful guess.
    pub(crate) document: Document,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `init` reads it")
    )]
    pub(crate) left_out: Vec<LeftOutSheet>,
    /// What inference itself found, which checking against the proposal would not.
    pub(crate) findings: Vec<Finding>,
}

pub(crate) fn propose(books: &[(&FileName, &Read<Book>)]) -> Proposal {
    let files: Vec<&FileName> = books.iter().map(|(file, _)| *file).collect();
    let sorted = sheets::sort(books);
    let schema = infer_schema(sheet_group::join(sorted.tables, &files));
    let document = document::build(&schema, &sorted.left_out);

    let mut findings = sorted.findings;
    for table in schema.tables {
        let name = table.name.into();
        let own = table.findings.into_iter();
        findings.extend(own.map(|finding| finding.in_table(&name)));
    }
    Proposal {
        document,
        left_out: sorted.left_out,
        findings,
    }
}

fn infer_schema(groups: Vec<SheetGroup>) -> InferredSchema {
    let names = sheet_name::table_names(groups.iter().map(|group| &group.title));
    let mut tables: Vec<InferredTable> = groups
        .into_par_iter()
        .zip(names)
        .with_max_len(1)
        .map(|(sheets, name)| infer_table(sheets, name))
        .collect();

    // What a sheet defines is no guess, so it comes first. References come before the other enums,
    // because a column of a few keys would also pass for one.
    let mut enums = enums::infer_from_sheets(&mut tables);
    reference::infer(&mut tables);
    enums::infer(&mut tables, &mut enums);
    for table in &mut tables {
        fields::settle(table);
        table.languages = languages::infer(table);
    }
    InferredSchema { tables, enums }
}

/// All that can be told from a table alone.
fn infer_table(sheets: SheetGroup, name: String) -> InferredTable {
    let rows = CellRows::new(sheets.all().map(SheetTable::data_rows));
    let layout = layout::infer(&sheets.first, rows);
    let mut table = InferredTable::new(name, sheets, layout.records, layout.fields);
    column::infer(&mut table, &layout.columns);
    key::infer(&mut table);
    table
}
