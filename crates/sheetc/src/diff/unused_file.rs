//! The files of one side that hold sheets which nothing reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::FileName;
use crate::files::Files;
use crate::notation::text_options::TextOptions;
use crate::sheet::{self, Grid, Request, Tab, UnwantedSheet};

/// It is kept as bytes, because a file that both sides have alike need not be parsed.
#[derive(PartialEq)]
pub(super) struct UnusedFile {
    bytes: Vec<u8>,
    /// The names of its unused tabs. `None` stands for all of them.
    tabs: Vec<Option<Arc<str>>>,
}

/// A file that cannot be opened is left out.
pub(super) fn read_all(
    files: &dyn Files,
    sheets: &[UnwantedSheet],
) -> BTreeMap<FileName, UnusedFile> {
    let mut tabs_by_file: BTreeMap<&FileName, Vec<_>> = BTreeMap::new();
    for sheet in sheets {
        let tabs = tabs_by_file.entry(&sheet.file).or_default();
        tabs.push(sheet.name.clone());
    }
    let mut unused = BTreeMap::new();
    for (file, tabs) in tabs_by_file {
        let request = Request::every_tab(file, TextOptions::default());
        if let Ok(bytes) = sheet::read_bytes(files, &request) {
            unused.insert(file.clone(), UnusedFile { bytes, tabs });
        }
    }
    unused
}

impl UnusedFile {
    /// Its unused sheets that hold something, or `None` if one cannot be read.
    pub(super) fn grids(&self, file: &FileName) -> Option<Vec<Arc<Grid>>> {
        let is_whole = self.tabs.contains(&None);
        let request = Request {
            file,
            text: TextOptions::default(),
            wanted: &|tabs: &[Tab], at| is_whole || self.tabs.contains(&tabs[at].name),
        };
        let book = sheet::parse(&self.bytes, &request).ok()?;
        let grids = book.grids.into_iter().flatten().map(Result::ok);
        let mut grids: Vec<Arc<Grid>> = grids.collect::<Option<_>>()?;
        grids.retain(|grid| grid.rows().len() > 0);
        Some(grids)
    }
}
