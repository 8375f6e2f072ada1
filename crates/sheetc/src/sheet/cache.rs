//! Keeps each file's cells for as long as the file does not change.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::book::Book;
use super::conflict_marks::conflict_copy_of;
use super::request::Request;
use super::result::Read;
use super::tab::Tab;
use super::unwanted::UnwantedSheet;
use super::{conflicts, open};
use crate::diagnostic::facts::merge_conflict::MergeConflict;
use crate::diagnostic::{FileName, Finding, Location};
use crate::files::{Files, Version};
use crate::notation::text_options::TextOptions;
use crate::progress;

#[derive(Default)]
pub(crate) struct BookCache {
    books: HashMap<BookKey, CachedBook>,
    /// What has been needed since the others were last forgotten.
    needed: HashSet<BookKey>,
    /// The positions of the tabs that were wanted in that time, other than to look for tables.
    wanted: HashMap<FileName, HashSet<usize>>,
}

/// A file, and the way to read it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct BookKey {
    pub(crate) file: FileName,
    pub(crate) text: TextOptions,
}

/// A file that is needed, with a test for whether the tab at a position is.
pub(crate) struct BookNeed<F> {
    pub(crate) key: BookKey,
    pub(crate) wants_tab: F,
}

struct CachedBook {
    /// A file that does not exist has none.
    version: Option<Version>,
    book: Read<Book>,
    /// The merge conflicts in all its tabs, once they have been looked for.
    conflicts: Option<Vec<Finding>>,
}

impl CachedBook {
    fn conflicts(&mut self, files: &dyn Files, key: &BookKey) -> Vec<Finding> {
        let mut findings = Vec::new();
        let copy = conflict_copy_of(&key.file);
        if files.exists(&copy) {
            let fact = MergeConflict::WholeFile(copy);
            findings.push(Finding::new(fact, Location::file(&key.file)));
        }
        if let Ok(book) = &self.book {
            let find = || conflicts::in_every_tab(book, files, &key.file);
            findings.extend_from_slice(self.conflicts.get_or_insert_with(find));
        }
        findings
    }
}

impl BookCache {
    /// Reads the files that are needed and have changed.
    pub(crate) fn refresh<F>(&mut self, files: &dyn Files, needs: Vec<BookNeed<F>>)
    where
        F: Fn(&[Tab], usize) -> bool + Send + Sync,
    {
        progress::FILES.start(needs.len());
        self.needed
            .extend(needs.iter().map(|need| need.key.clone()));
        let work: Vec<_> = needs
            .into_iter()
            .map(|need| (self.books.remove(&need.key), need))
            .collect();
        let refreshed: Vec<_> = work
            .into_par_iter()
            .with_max_len(1)
            .map(|(cached, need)| {
                let book = read_unless_cached(files, &need, cached);
                progress::FILES.advance();
                (need, book)
            })
            .collect();
        for (need, cached) in refreshed {
            let tabs = cached.book.as_ref().map_or(&[][..], |book| &book.tabs);
            let wanted = self.wanted.entry(need.key.file.clone()).or_default();
            wanted.extend((0..tabs.len()).filter(|at| (need.wants_tab)(tabs, *at)));
            self.books.insert(need.key, cached);
        }
    }

    /// The files that refreshes have needed since the others were last forgotten.
    pub(crate) fn needed_files(&self) -> impl Iterator<Item = &FileName> {
        self.needed.iter().map(|key| &key.file)
    }

    /// The sheets of those files that no refresh wanted, less those that are known to be empty.
    pub(crate) fn unwanted_sheets(&self) -> Vec<UnwantedSheet> {
        let mut sheets = Vec::new();
        for key in &self.needed {
            let wanted = self.wanted.get(&key.file);
            match self.get(key) {
                Some(Ok(book)) => sheets.extend(unwanted_in(&key.file, book, wanted)),
                _ if wanted.is_none() => sheets.push(UnwantedSheet::whole_file(key.file.clone())),
                _ => {}
            }
        }
        sheets.sort_by_key(UnwantedSheet::location);
        sheets.dedup_by_key(|sheet| sheet.location());
        sheets
    }

    /// What a merge has left unsettled in those files, be it in a tab that nothing reads.
    pub(crate) fn merge_conflicts(&mut self, files: &dyn Files) -> Vec<Finding> {
        let books = self.books.par_iter_mut();
        books
            .filter(|(key, _)| self.needed.contains(*key))
            .flat_map_iter(|(key, cached)| cached.conflicts(files, key))
            .collect()
    }

    /// Forgets the files that no refresh has needed since this was last called. Inference and loading
    /// each refresh, and need different files.
    pub(crate) fn forget_unneeded(&mut self) {
        let needed = std::mem::take(&mut self.needed);
        self.books.retain(|key, _| needed.contains(key));
        self.wanted.clear();
    }

    /// A file that the last refresh needed.
    pub(crate) fn get(&self, key: &BookKey) -> Option<&Read<Book>> {
        self.books.get(key).map(|cached| &cached.book)
    }

    /// Reads every visible sheet of some files, with no options.
    pub(crate) fn read_visible<'a>(
        &'a mut self,
        files: &dyn Files,
        names: &'a [FileName],
    ) -> Vec<(&'a FileName, &'a Read<Book>)> {
        let key = |file: &FileName| BookKey {
            file: file.clone(),
            text: TextOptions::default(),
        };
        let needs = names.iter().map(|file| BookNeed {
            key: key(file),
            wants_tab: |tabs: &[Tab], at: usize| !tabs[at].hidden,
        });
        self.refresh(files, needs.collect());
        self.wanted.clear();
        names
            .iter()
            .filter_map(|file| Some((file, self.get(&key(file))?)))
            .collect()
    }
}

fn unwanted_in(
    file: &FileName,
    book: &Book,
    wanted: Option<&HashSet<usize>>,
) -> Vec<UnwantedSheet> {
    let mut sheets = Vec::new();
    for (at, tab) in book.tabs.iter().enumerate() {
        let is_empty = matches!(&book.grids[at], Some(Ok(grid)) if grid.rows().len() == 0);
        if !is_empty && wanted.is_none_or(|wanted| !wanted.contains(&at)) {
            sheets.push(UnwantedSheet {
                file: file.clone(),
                name: tab.name.clone(),
                hidden: tab.hidden,
            });
        }
    }
    sheets
}

fn read_unless_cached<F>(
    files: &dyn Files,
    need: &BookNeed<F>,
    cached: Option<CachedBook>,
) -> CachedBook
where
    F: Fn(&[Tab], usize) -> bool + Sync,
{
    let request = Request {
        file: &need.key.file,
        text: need.key.text,
        // A spare tab is read to learn that it is empty, and so is no unused sheet.
        wanted: &|tabs: &[Tab], at| (need.wants_tab)(tabs, at) || tabs[at].may_be_spare(),
    };
    let version = files.metadata(request.file).ok().map(|file| file.version);
    let mut unchanged = cached.filter(|cached| cached.version == version);
    let conflicts = unchanged.as_mut().and_then(|it| it.conflicts.take());
    let book = match unchanged.and_then(|cached| cached.book.ok()) {
        Some(known) if has_every_wanted_tab(&known, &request) => Ok(known),
        Some(known) => read_other_tabs(files, known, &request),
        None => open::read(files, &request),
    };
    CachedBook {
        version,
        book,
        conflicts,
    }
}

/// Adds the tabs that a book lacks. Enums and tables may be in one workbook, and are read in turn.
fn read_other_tabs(files: &dyn Files, known: Book, request: &Request<'_>) -> Read<Book> {
    let is_known = |at: usize| known.grids.get(at).is_some_and(Option::is_some);
    let others = Request {
        wanted: &|tabs, at| !is_known(at) && (request.wanted)(tabs, at),
        ..*request
    };
    let mut book = open::read(files, &others)?;
    for (grid, known) in book.grids.iter_mut().zip(known.grids) {
        if known.is_some() {
            *grid = known;
        }
    }
    Ok(book)
}

fn has_every_wanted_tab(book: &Book, request: &Request<'_>) -> bool {
    (0..book.tabs.len()).all(|at| book.grids[at].is_some() || !(request.wanted)(&book.tabs, at))
}
