//! Reads a column with `from`, whose value is the name of a file, a folder or a sheet.

use std::borrow::Cow;

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::convention::Conventions;
use crate::diagnostic::{Col, FileName, Finding};
use crate::load::part::Part;
use crate::load::store::Values;
use crate::schema::{Field, Layout, NameSource};
use crate::sheet::{Cell, Grid};
use crate::suggest::clean_key;

/// Pushes the name once for each of the part's records, and returns what is wrong with it.
pub(super) fn read_name(
    column: &Field,
    from: NameSource,
    layout: &Layout,
    part: &Part,
    out: &mut Values,
) -> Vec<Finding> {
    let (origin, name) = name_in(from, part.grid());
    let conventions = Conventions::default();
    let context = CellContext::new(column, layout, &conventions).at(origin);
    let mut reader = CellReader::default();
    for _ in 0..part.len() {
        reader.problems.clear();
        reader.cell(&column.ty, Cell::Text(&name), &context, out);
    }
    let location = part.headers().locate(origin);
    let problems = reader.problems.into_iter();
    problems
        .map(|problem| problem.into_finding(location.clone()))
        .map(|finding| finding.in_column(&column.name))
        .collect()
}

/// The origin of a name, and the name.
pub(in crate::load) fn name_in(from: NameSource, grid: &Grid) -> (Col, Cow<'_, str>) {
    let origin = match from {
        NameSource::File | NameSource::Folder => Col::FILE_NAME,
        NameSource::Sheet => Col::SHEET_NAME,
    };
    // macOS may hand out a name with its letters decomposed, which cleaning undoes.
    (origin, clean_key(name_of(from, grid)))
}

fn name_of(from: NameSource, grid: &Grid) -> &str {
    match from {
        NameSource::File => without_extension(&grid.file),
        NameSource::Folder => folder_of(&grid.file),
        // A spreadsheet program calls the only sheet of a text file as the file is called.
        NameSource::Sheet => match &grid.sheet {
            Some(sheet) => sheet,
            None => without_extension(&grid.file),
        },
    }
}

fn without_extension(file: &FileName) -> &str {
    let base = file.base();
    base.rsplit_once('.').map_or(base, |(stem, _)| stem)
}

/// The project's own folder and those above it have no name, since it differs between machines.
fn folder_of(file: &FileName) -> &str {
    match file.as_str().rsplit('/').nth(1) {
        Some("..") | None => "",
        Some(folder) => folder,
    }
}
