//! Finds the tables of a tab: those that the project declares, and else those that can be inferred.

use std::cmp::Reverse;

use crate::diagnostic::FileName;
use crate::edit::combine::{Origin, TabIndex, Three, Version};
use crate::files::Drafts;
use crate::infer;
use crate::load::{FileTables, TablePlace};
use crate::schema::{ListedEnums, PROJECT_FILE, ParsedProject};
use crate::sheet::Book;

/// The base is asked first, so that it does not matter which side is ours.
const VERSIONS: [Version; 3] = [Version::Base, Version::Ours, Version::Theirs];

pub(in crate::merge) struct TableFinder<'a> {
    pub(in crate::merge) file: &'a FileName,
    pub(in crate::merge) declared: Option<FileTables<'a>>,
}

/// The tables of a tab, as they lie in one of its versions. All are turned the same way.
pub(super) struct FoundTables {
    pub(super) version: Version,
    /// The largest comes first.
    pub(super) tables: Vec<TablePlace>,
}

impl TableFinder<'_> {
    pub(super) fn find(&self, books: &Three<&Book>, tab: Origin<TabIndex>) -> Option<FoundTables> {
        let alone = |version| Some(with_only_tab(books[version], tab[version]?));
        let declared = |version| FoundTables::new(version, self.declared_in(&alone(version)?));
        let inferred = |version| FoundTables::new(version, self.inferred_in(alone(version)?));
        let mut found = VERSIONS.into_iter().filter_map(declared);
        if let Some(first) = found.next() {
            // The project file may name a header as only one version spells it.
            let has_key = |found: &FoundTables| !found.tables[0].key.is_empty();
            return Some(if has_key(&first) {
                first
            } else {
                found.find(has_key).unwrap_or(first)
            });
        }
        let first = VERSIONS.into_iter().find_map(inferred)?;
        // A side may be the first to give a record several rows.
        let keyless = |version| alone(version).map_or(0, |book| first.keyless_rows(&book));
        let sides = [Version::Ours, Version::Theirs].into_iter();
        let with_lists = sides
            .filter(|side| !first.has_lists() && keyless(*side) > keyless(first.version))
            .filter_map(inferred)
            .find(FoundTables::has_lists);
        Some(with_lists.unwrap_or(first))
    }

    fn declared_in(&self, book: &Book) -> Vec<TablePlace> {
        let declared = self.declared.as_ref();
        declared.map_or(Vec::new(), |tables| tables.places_in(book))
    }

    fn inferred_in(&self, book: Book) -> Vec<TablePlace> {
        let mut files = Drafts::alone();
        files.set(self.file, [].into());
        let book = Ok(book);
        let proposal = infer::propose(&[(self.file, &book)]);
        let project =
            ParsedProject::of_document(&files, &FileName::new(PROJECT_FILE), proposal.document);
        let mut schema = project.resolve(&ListedEnums::new()).schema;
        schema.inferred = true;
        let tables = FileTables::new(&schema, &files, self.file);
        book.map_or(Vec::new(), |book| tables.places_in(&book))
    }
}

impl FoundTables {
    fn new(version: Version, mut tables: Vec<TablePlace>) -> Option<Self> {
        tables.sort_by_key(|table| (table.key.is_empty(), Reverse(table.record_count)));
        let is_transposed = tables.first()?.is_transposed;
        tables.retain(|table| table.is_transposed == is_transposed);
        Some(Self { version, tables })
    }

    pub(super) fn is_transposed(&self) -> bool {
        self.tables[0].is_transposed
    }

    fn has_lists(&self) -> bool {
        self.tables.iter().any(|table| !table.lists.is_empty())
    }

    fn keyless_rows(&self, book: &Book) -> usize {
        let Some(key) = self.tables[0].key.first().filter(|_| !self.is_transposed()) else {
            return 0;
        };
        let rows = book
            .grids
            .iter()
            .flatten()
            .flatten()
            .flat_map(|grid| grid.rows());
        rows.filter(|row| row.get(*key).is_blank()).count()
    }
}

fn with_only_tab(book: &Book, tab: TabIndex) -> Book {
    let mut grids = vec![None; book.grids.len()];
    grids[tab.0].clone_from(&book.grids[tab.0]);
    Book {
        tabs: book.tabs.clone(),
        grids,
    }
}
