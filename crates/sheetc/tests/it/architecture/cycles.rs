//! No two files import each other.

use std::collections::BTreeSet;

use super::source_file::{self, SourceFile};

/// The file that defines what a path names, behind any re-exports.
fn definer<'f>(files: &'f [SourceFile], path: &[String]) -> Option<&'f SourceFile> {
    let holders = files.iter().filter(|file| path.starts_with(&file.module));
    let file = holders.max_by_key(|file| file.module.len())?;
    let Some(name) = path.get(file.module.len()) else {
        return Some(file);
    };
    let is_export = |own: &&Vec<String>| {
        own.last() == Some(name)
            && own.starts_with(&file.module)
            && own.len() > file.module.len() + 1
    };
    match file.paths.iter().find(is_export) {
        Some(export) if export != path => definer(files, export),
        _ => Some(file),
    }
}

/// A module and the files of its own folder may know each other.
fn are_parent_and_child(one: &SourceFile, other: &SourceFile) -> bool {
    one.module.starts_with(&other.module) || other.module.starts_with(&one.module)
}

fn mutual_imports(files: &[SourceFile]) -> Vec<String> {
    let mut imports = BTreeSet::new();
    for file in files {
        for imported in file.paths.iter().filter_map(|path| definer(files, path)) {
            if !are_parent_and_child(file, imported) {
                imports.insert((&file.name, &imported.name));
            }
        }
    }
    imports
        .iter()
        .filter(|(one, other)| one < other && imports.contains(&(other, one)))
        .map(|(one, other)| format!("{one} and {other}"))
        .collect()
}

#[test]
fn no_two_files_import_each_other() {
    let pairs = mutual_imports(&source_file::all());
    assert!(
        pairs.is_empty(),
        "these import each other:\n{}",
        pairs.join("\n")
    );
}

#[test]
fn a_pair_is_found_through_a_re_export() {
    let files = [
        SourceFile::parse("sheet/mod.rs", "pub use self::grid::Grid;"),
        SourceFile::parse("sheet/grid.rs", "use super::cell::Cell;"),
        SourceFile::parse("sheet/cell.rs", "use super::Grid;"),
    ];
    assert_eq!(mutual_imports(&files), ["sheet/cell.rs and sheet/grid.rs"]);
}
