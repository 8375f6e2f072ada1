//! The sheets that belong to each table, and the range of each that it reads.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::diagnostic::facts::source::SourceFault;
use crate::diagnostic::{CellRange, FileName, Finding, Location, Relation};
use crate::files::{Files, FoundFiles, expand_glob};
use crate::notation::wildcard;
use crate::schema::{SheetSource, Table, TableRange};
use crate::sheet::{self, Book, BookCache, BookKey, BookNeed, ExcelTable, Grid, Read, Tab};
use crate::suggest::{clean_key, closest, loose};

/// The files that a schema's tables name, once they have been read.
pub(super) struct Sources<'a> {
    files: &'a dyn Files,
    cache: &'a BookCache,
}

impl<'a> Sources<'a> {
    pub(super) fn read<'t>(
        tables: impl IntoIterator<Item = &'t Table>,
        files: &'a dyn Files,
        cache: &'a mut BookCache,
    ) -> Self {
        let mut readers: HashMap<BookKey, Vec<(&Table, &SheetSource)>> = HashMap::new();
        for table in tables.into_iter().filter(|table| !table.broken) {
            for source in &table.sources {
                for file in files_of(files, source).files {
                    let key = book_key(file, table);
                    readers.entry(key).or_default().push((table, source));
                }
            }
        }
        let needs = readers.into_iter().map(|(key, readers)| BookNeed {
            key,
            wants_tab: move |tabs: &[Tab], at: usize| {
                readers
                    .iter()
                    .any(|(table, source)| chosen_tabs(tabs, table, source).contains(&at))
            },
        });
        cache.refresh(files, needs.collect());
        Self { files, cache }
    }

    /// A table's sheets in order or, for each one that cannot be had, why.
    pub(super) fn grids(&self, table: &Table) -> Vec<Read<Arc<Grid>>> {
        if table.broken {
            return Vec::new();
        }
        let mut grids = Vec::new();
        for source in &table.sources {
            let found = files_of(self.files, source);
            if found.is_empty() {
                let glob = source.file.clone();
                let finding = Finding::new(SourceFault::NoFileMatches { glob }, source.at.clone());
                grids.push(Err(Box::new(finding)));
            }
            for skipped in found.skipped {
                let finding = skipped
                    .into_finding()
                    .with_related(source.at.clone(), Relation::NamedHere);
                grids.push(Err(Box::new(finding)));
            }
            for file in found.files {
                grids.extend(self.grids_in(&file, table, source));
            }
        }
        // Two sources may name one sheet.
        let mut seen = HashSet::new();
        grids.retain(|grid| match grid {
            Ok(grid) => seen.insert(grid.whole()),
            Err(_) => true,
        });
        grids
    }

    fn grids_in(
        &self,
        file: &FileName,
        table: &Table,
        source: &SheetSource,
    ) -> Vec<Read<Arc<Grid>>> {
        match self.cache.get(&book_key(file.clone(), table)) {
            Some(Ok(book)) => chosen_grids(file, book, table, source),
            Some(Err(finding)) if self.files.exists(file) => vec![Err(finding.clone())],
            Some(Err(finding)) => vec![Err(Box::new(self.missing_file(finding, source)))],
            None => Vec::new(),
        }
    }

    /// Adds where the file is named, and a file beside it that may be meant.
    fn missing_file(&self, finding: &Finding, source: &SheetSource) -> Finding {
        let file = &finding.location.file;
        let names = self.files.names_in(&file.sibling("."));
        // A broken link is listed under the very name that is missing.
        let others = names.iter().filter(|name| *name != file.base());
        let suggestion = closest(file.base(), others.map(String::as_str));
        finding
            .clone()
            .with_value(file.base())
            .suggesting(suggestion)
            .with_related(source.at.clone(), Relation::NamedHere)
    }
}

fn book_key(file: FileName, table: &Table) -> BookKey {
    BookKey {
        file,
        text: table.layout.text,
    }
}

/// The files that a source names. A glob never means a lock file.
fn files_of(files: &dyn Files, source: &SheetSource) -> FoundFiles {
    let mut named = expand_glob(files, &source.file);
    named
        .files
        .retain(|file| *file == source.file || !sheet::is_side_file(file));
    named
        .skipped
        .retain(|skipped| !sheet::is_lock_file(&skipped.path));
    named
}

pub(super) fn chosen_grids(
    file: &FileName,
    book: &Book,
    table: &Table,
    source: &SheetSource,
) -> Vec<Read<Arc<Grid>>> {
    let chosen = chosen_tabs(&book.tabs, table, source);
    if chosen.is_empty() {
        let finding = missing_excel_table(file, &book.tabs, table, source)
            .unwrap_or_else(|| missing_sheet(file, &book.tabs, table, source));
        return vec![Err(Box::new(finding))];
    }
    let mut grids = Vec::new();
    for at in chosen {
        match (book.grids[at].clone(), range_in(&book.tabs[at], table)) {
            (Some(Ok(sheet)), Some(range)) => grids.push(sheet.cropped(range).map(Arc::new)),
            (sheet, _) => grids.extend(sheet),
        }
    }
    grids
}

/// The cells of a tab to which a table's `range` leads.
fn range_in<'a>(tab: &'a Tab, table: &'a Table) -> Option<&'a CellRange> {
    match table.range.as_ref()? {
        TableRange::Cells(cells) => Some(cells),
        TableRange::ExcelTable(name) => {
            let is_wanted = |found: &&ExcelTable| folded(&found.name) == folded(&name.text);
            tab.tables.iter().find(is_wanted).map(|found| &found.range)
        }
    }
}

/// The positions of the tabs that a table reads in one of its sources.
fn chosen_tabs(tabs: &[Tab], table: &Table, source: &SheetSource) -> Vec<usize> {
    let mut chosen = named_tabs(tabs, table, source);
    if let Some(TableRange::ExcelTable(_)) = table.range {
        chosen.retain(|at| range_in(&tabs[*at], table).is_some());
    }
    chosen
}

/// The positions of the tabs that a source names.
fn named_tabs(tabs: &[Tab], table: &Table, source: &SheetSource) -> Vec<usize> {
    let chosen = match &source.sheet {
        Some(pattern) if pattern.contains(['*', '?']) => {
            let pattern = pattern.to_lowercase();
            return tabs_where(tabs, |tab| {
                !tab.hidden && wildcard(&pattern, &name_of(tab).to_lowercase())
            });
        }
        Some(name) => tab_called(tabs, name),
        // The name of an Excel table is its own in the whole workbook.
        None if matches!(table.range, Some(TableRange::ExcelTable(_))) => {
            return (0..tabs.len()).collect();
        }
        None => default_tab(tabs, table),
    };
    chosen.into_iter().collect()
}

/// A spreadsheet program does not tell names apart by case, so neither does this.
fn folded(name: &str) -> String {
    clean_key(name).to_lowercase()
}

fn tab_called(tabs: &[Tab], name: &str) -> Option<usize> {
    only_tab(tabs, |tab| name_of(tab) == name)
        .or_else(|| only_tab(tabs, |tab| folded(name_of(tab)) == folded(name)))
}

/// The tab of a source that names none: the only one, the table's namesake or the only visible one.
fn default_tab(tabs: &[Tab], table: &Table) -> Option<usize> {
    only_tab(tabs, |_| true)
        .or_else(|| only_tab(tabs, |tab| loose(name_of(tab)) == loose(&table.item.name)))
        .or_else(|| only_tab(tabs, |tab| !tab.hidden))
}

fn name_of(tab: &Tab) -> &str {
    tab.name.as_deref().unwrap_or_default()
}

fn tabs_where(tabs: &[Tab], test: impl Fn(&Tab) -> bool) -> Vec<usize> {
    (0..tabs.len()).filter(|at| test(&tabs[*at])).collect()
}

fn only_tab(tabs: &[Tab], test: impl Fn(&Tab) -> bool) -> Option<usize> {
    match tabs_where(tabs, test)[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// The finding for a source whose sheets are there, but lack the Excel table that `range` names.
fn missing_excel_table(
    file: &FileName,
    tabs: &[Tab],
    table: &Table,
    source: &SheetSource,
) -> Option<Finding> {
    let Some(TableRange::ExcelTable(wanted)) = &table.range else {
        return None;
    };
    let named = named_tabs(tabs, table, source);
    let mut location = Location::file(file);
    match named[..] {
        [] => return None,
        [only] if source.sheet.is_some() => location.sheet.clone_from(&tabs[only].name),
        _ => {}
    }
    let tables = named.iter().flat_map(|at| &tabs[*at].tables);
    let names = tables.map(|found| found.name.as_str());
    let fault = SourceFault::NoSuchExcelTable {
        wanted: wanted.text.clone(),
        tables: names.clone().map(str::to_owned).collect(),
    };
    let finding = Finding::new(fault, location)
        .with_value(&wanted.text)
        .suggesting(closest(&wanted.text, names))
        .with_related(wanted.at.clone(), Relation::NamedHere);
    Some(finding)
}

fn missing_sheet(file: &FileName, tabs: &[Tab], table: &Table, source: &SheetSource) -> Finding {
    let names: Vec<&str> = tabs.iter().filter_map(|tab| tab.name.as_deref()).collect();
    let sheets = names.iter().map(|name| (*name).to_owned()).collect();
    let wanted = source.sheet.as_deref().unwrap_or(&table.item.name);
    let fault = if names.is_empty() {
        SourceFault::NoNamedSheets {
            wanted: wanted.to_owned(),
        }
    } else if source.sheet.is_some() {
        SourceFault::NoSuchSheet {
            wanted: wanted.to_owned(),
            sheets,
        }
    } else {
        SourceFault::SheetNotNamed {
            table: wanted.to_owned(),
            file: file.clone(),
            sheets,
        }
    };
    Finding::new(fault, Location::file(file))
        .with_value(wanted)
        .suggesting(closest(wanted, names))
        .with_related(source.at.clone(), Relation::NamedHere)
}
