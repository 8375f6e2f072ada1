//! Each kind of hypothesis, drawn from files in memory.

mod columns;
mod enums;
mod fields;
mod keys;
mod proposals;
mod references;

use super::hypothesis::{InferredColumn, InferredSchema};
use super::{Proposal, infer_schema, propose, sheet_group, sheets};
use crate::diagnostic::FileName;
use crate::files::Drafts;
use crate::sheet::{Book, BookCache, Read};

/// Reads files, each given as its path and its text, in the order given.
fn with_books<T>(files: &[(&str, &str)], step: impl FnOnce(&[(&FileName, &Read<Book>)]) -> T) -> T {
    let names: Vec<FileName> = files.iter().map(|(path, _)| FileName::new(path)).collect();
    step(&BookCache::default().read_visible(&Drafts::of(files), &names))
}

pub(super) fn infer(files: &[(&str, &str)]) -> InferredSchema {
    infer_schema(sheet_group::join(
        with_books(files, sheets::sort).tables,
        &[],
    ))
}

fn proposal(files: &[(&str, &str)]) -> Proposal {
    with_books(files, propose)
}

/// A text with a row of headers and `count` more.
pub(super) fn csv(headers: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    let mut lines = vec![headers.to_owned()];
    lines.extend((0..count).map(row));
    lines.join("\n")
}

/// A table of an id and one more column, which holds these cells.
fn with_column(header: &str, cells: &[&str]) -> String {
    csv(&format!("id,{header}"), cells.len(), |at| {
        format!("{},\"{}\"", at + 1, cells[at])
    })
}

/// The last column of the last table.
fn last_column(files: &[(&str, &str)]) -> InferredColumn {
    let mut table = infer(files).tables.pop().unwrap();
    table.columns.pop().unwrap()
}
