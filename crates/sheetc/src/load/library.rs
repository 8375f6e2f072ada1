//! The files that have been read, and which of their sheets belong to which table.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use rayon::prelude::*;

use crate::diagnostic::{FileName, Finding, Location, Rule, listed, quoted, text};
use crate::notation::wildcard;
use crate::schema::{Schema, Source, Table, expand_glob};
use crate::sheet::{self, Book, Grid, Read, Request, Tab, TextOptions};
use crate::suggest::{clean_key, closest, loose};

type Shelf = (FileName, TextOptions);
/// A file as it was read. It has no stamp if it does not exist.
type Shelved = (Option<Stamp>, Read<Book>);
type Wanted<'a> = &'a (dyn Fn(&[Tab], usize) -> bool + Sync);

/// Keeps each file's cells for as long as the file does not change.
pub(crate) struct Library {
    root: PathBuf,
    books: HashMap<Shelf, Shelved>,
    /// Content that is read in place of what is on disk.
    drafts: HashMap<FileName, Arc<[u8]>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp(SystemTime, u64);

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        // Copying or moving a file into place can keep its time of modification, but not of change.
        #[cfg(unix)]
        let time = {
            use std::os::unix::fs::MetadataExt;
            SystemTime::UNIX_EPOCH.checked_add(std::time::Duration::new(
                file.ctime().unsigned_abs(),
                file.ctime_nsec() as u32,
            ))?
        };
        #[cfg(not(unix))]
        let time = file.modified().ok()?;
        Some(Self(time, file.len()))
    }
}

impl Library {
    pub(crate) fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            books: HashMap::new(),
            drafts: HashMap::new(),
        }
    }

    /// Reads a file from these bytes from now on or, given none, from the disk again.
    #[cfg(feature = "cli")]
    pub(crate) fn draft(&mut self, file: &FileName, bytes: Option<Arc<[u8]>>) {
        self.books.retain(|(shelved, _), _| shelved != file);
        self.drafts.remove(file);
        self.drafts.extend(bytes.map(|bytes| (file.clone(), bytes)));
    }

    fn files(&self, source: &Source) -> Vec<FileName> {
        let mut files = expand_glob(&self.root, &source.file);
        files.retain(|file| *file == source.file || !sheet::is_lock_file(file));
        files
    }

    /// Reads the files that the tables name, and forgets all others.
    pub(super) fn fetch(&mut self, schema: &Schema) {
        let mut needs: HashMap<Shelf, Vec<(&Table, &Source)>> = HashMap::new();
        for table in schema.tables.iter().filter(|table| !table.broken) {
            for source in &table.sources {
                self.files(source).into_iter().for_each(|file| {
                    needs
                        .entry((file, table.layout.text))
                        .or_default()
                        .push((table, source))
                });
            }
        }
        self.refresh(
            needs
                .into_iter()
                .map(|(shelf, users)| {
                    (shelf, move |tabs: &[Tab], at| {
                        users
                            .iter()
                            .any(|(table, source)| choose(tabs, table, source).contains(&at))
                    })
                })
                .collect(),
        );
    }

    /// Reads every visible sheet of some files.
    pub(crate) fn survey<'a>(
        &'a mut self,
        files: &'a [FileName],
    ) -> Vec<(&'a FileName, &'a Read<Book>)> {
        let shelf = |file: &FileName| (file.clone(), TextOptions::default());
        self.refresh(
            files
                .iter()
                .map(|file| (shelf(file), |tabs: &[Tab], at: usize| !tabs[at].hidden))
                .collect(),
        );
        files
            .iter()
            .filter_map(|file| Some((file, &self.books.get(&shelf(file))?.1)))
            .collect()
    }

    fn refresh(&mut self, needs: Vec<(Shelf, impl Fn(&[Tab], usize) -> bool + Sync + Send)>) {
        let needs: Vec<_> = needs
            .into_iter()
            .map(|(shelf, wanted)| (self.books.remove(&shelf), shelf, wanted))
            .collect();
        crate::progress::FILES.start(needs.len());
        let read = |(known, shelf, wanted): (Option<Shelved>, Shelf, _)| {
            let wanted: Wanted<'_> = &wanted;
            let stamp = Stamp::of(&self.root.join(shelf.0.as_str()));
            let serves = |book: &Book| {
                (0..book.tabs.len()).all(|at| book.grids[at].is_some() || !wanted(&book.tabs, at))
            };
            let known =
                known.filter(|(then, book)| *then == stamp && book.as_ref().is_ok_and(serves));
            let entry = known.unwrap_or_else(|| {
                let request = Request {
                    file: &shelf.0,
                    text: shelf.1,
                    wanted,
                };
                let draft = self.drafts.get(&shelf.0);
                (
                    stamp,
                    draft.map_or_else(
                        || sheet::read(&self.root, &request),
                        |bytes| sheet::parse(bytes, &request),
                    ),
                )
            });
            crate::progress::FILES.advance();
            (shelf, entry)
        };
        self.books = needs.into_par_iter().with_max_len(1).map(read).collect();
    }

    /// A table's sheets in order, or for each one that cannot be had, why.
    pub(super) fn grids(&self, table: &Table) -> Vec<Read<Arc<Grid>>> {
        let mut grids: Vec<Read<Arc<Grid>>> = Vec::new();
        for source in table.sources.iter().filter(|_| !table.broken) {
            let files = self.files(source);
            if files.is_empty() {
                let shown = quoted(source.file.as_str());
                grids.push(Err(Box::new(Finding::new(
                    Rule::UnreadableFile,
                    source.at.clone(),
                    text!(
                        "no file matches {shown}",
                        "{shown}에 해당하는 파일이 없습니다"
                    ),
                ))));
            }
            for file in files {
                match self.books.get(&(file.clone(), table.layout.text)) {
                    Some((_, Ok(book))) => match choose(&book.tabs, table, source) {
                        chosen if chosen.is_empty() => grids.push(Err(Box::new(missing_sheet(
                            &file, &book.tabs, table, source,
                        )))),
                        chosen => {
                            grids.extend(chosen.into_iter().filter_map(|at| book.grids[at].clone()))
                        }
                    },
                    Some((None, Err(finding))) => {
                        grids.push(Err(Box::new(self.missing_file(finding, source))))
                    }
                    Some((_, Err(finding))) => grids.push(Err(finding.clone())),
                    None => {}
                }
            }
        }
        let mut seen = std::collections::HashSet::new();
        grids.retain(|grid| {
            grid.as_ref()
                .map_or(true, |grid| seen.insert(Arc::as_ptr(grid)))
        });
        grids
    }

    fn missing_file(&self, finding: &Finding, source: &Source) -> Finding {
        let file = &finding.location.file;
        let folder = std::fs::read_dir(self.root.join(file.sibling(".").as_str()));
        let names: Vec<String> = folder
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect();
        let suggestion = closest(file.base(), names.iter().map(String::as_str));
        finding
            .clone()
            .with_value(file.base())
            .suggesting(suggestion)
            .with_related(
                source.at.clone(),
                text!("named here", "여기에서 지정했습니다"),
            )
    }
}

/// The tabs that a source names.
fn choose(tabs: &[Tab], table: &Table, source: &Source) -> Vec<usize> {
    let those = |test: &dyn Fn(&Tab, &str) -> bool| {
        (0..tabs.len())
            .filter(|at| test(&tabs[*at], tabs[*at].name.as_deref().unwrap_or_default()))
            .collect::<Vec<_>>()
    };
    let only = |found: Vec<usize>| Some(found).filter(|found| found.len() == 1);
    match &source.sheet {
        Some(pattern) if pattern.contains(['*', '?']) => those(&|tab, name| {
            !tab.hidden && wildcard(&pattern.to_lowercase(), &name.to_lowercase())
        }),
        // A spreadsheet program does not tell sheet names apart by case either.
        Some(wanted) => only(those(&|_, name| name == wanted))
            .or_else(|| {
                only(those(&|_, name| {
                    clean_key(name).to_lowercase() == clean_key(wanted).to_lowercase()
                }))
            })
            .unwrap_or_default(),
        None => only(those(&|_, _| true))
            .or_else(|| only(those(&|_, name| loose(name) == loose(&table.item.name))))
            .or_else(|| only(those(&|tab, _| !tab.hidden)))
            .unwrap_or_default(),
    }
}

fn missing_sheet(file: &FileName, tabs: &[Tab], table: &Table, source: &Source) -> Finding {
    let names: Vec<&str> = tabs.iter().filter_map(|tab| tab.name.as_deref()).collect();
    let (wanted, all, base) = (
        source.sheet.as_deref().unwrap_or(&table.item.name),
        listed(&names),
        file.base(),
    );
    let shown = quoted(wanted);
    let message = match &source.sheet {
        _ if names.is_empty() => text!(
            "the file has no named sheets, so none is called {shown}",
            "이 파일에는 이름이 있는 시트가 없어 {shown} 시트를 찾을 수 없습니다"
        ),
        Some(_) => {
            text!(
                "there is no sheet called {shown}; the sheets are {all}",
                "{shown} 시트가 없습니다. 있는 시트: {all}"
            )
        }
        None => text!(
            "no sheet is called {shown}, so `source` must name one of {all}, as in `{base}#Sheet`",
            "{shown} 시트가 없으므로 `source`에 `{base}#시트` 형태로 다음 중 하나를 지정해야 합니다: {all}"
        ),
    };
    let finding = Finding::new(Rule::MissingSheet, Location::file(file), message)
        .with_value(wanted)
        .suggesting(closest(wanted, names));
    finding.with_related(
        source.at.clone(),
        text!("named here", "여기에서 지정했습니다"),
    )
}
