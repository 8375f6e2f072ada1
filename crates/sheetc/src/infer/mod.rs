//! Sheets with no project file to a proposed schema.
//!
//! Each step gathers evidence, as a type of its own, and draws a hypothesis from it:
//!
//! | Step | Evidence | Hypothesis |
//! |---|---|---|
//! | [`column`](mod@column) | `ColumnEvidence`, `SplitEvidence` | A column's scalar type, and whether its cells are lists or maps |
//! | [`key`] | `KeyEvidence` | The columns that identify a row |
//! | [`reference`](mod@reference) | `ReferenceEvidence` | The tables to which a column refers |
//! | [`enums`] | `EnumEvidence` | The columns that hold an enum's variants |
//! | [`fields`] | | The list, array or struct that numbered columns form |
//!
//! The hypotheses are the plain values in [`hypothesis`]. [`document`] makes a project file of them,
//! as a value, so what is checked with no project file is exactly what `init` prints.

mod column;
mod document;
mod enums;
mod fields;
mod headers;
mod hypothesis;
mod id_value;
mod key;
mod names;
mod reference;
mod sheet_name;
mod sheet_table;
mod sheets;
#[cfg(test)]
mod tests;
mod wording;
mod words;

use rayon::prelude::*;

use self::hypothesis::{InferredSchema, InferredTable};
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
    let sorted = sheets::sort(books);
    let schema = infer_schema(sorted.tables);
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

fn infer_schema(sheets: Vec<SheetTable>) -> InferredSchema {
    let names = sheet_name::table_names(sheets.iter().map(SheetTable::grid));
    let mut tables: Vec<InferredTable> = sheets
        .into_par_iter()
        .zip(names)
        .with_max_len(1)
        .map(|(sheet, name)| infer_table(sheet, name))
        .collect();

    // References come first, because a column of a few keys would also pass for an enum.
    reference::infer(&mut tables);
    let enums = enums::infer(&mut tables);
    for table in &mut tables {
        table.fields = fields::infer(table);
    }
    InferredSchema { tables, enums }
}

/// All that can be told from a table alone.
fn infer_table(sheet: SheetTable, name: String) -> InferredTable {
    let mut table = InferredTable::new(name, sheet);
    column::infer(&mut table);
    key::infer(&mut table);
    table
}
