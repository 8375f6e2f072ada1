//! A sheet file in memory, whose cells can be looked at and changed.

use super::cell_edit::{CellEdits, CellPlace};
use super::refusal::{Refusal, RefusedCells};
use super::{csv, read_back, xlsx};
use crate::diagnostic::FileName;
use crate::notation::text_options::TextOptions;
use crate::sheet::{self, Book, Cell, Read, Request};

pub(crate) struct SheetFile<'a> {
    bytes: &'a [u8],
    request: Request<'a>,
    book: Book,
}

pub(crate) struct EditedFile {
    /// The file with every edit that was not refused. There is none if all were.
    pub(crate) bytes: Option<Vec<u8>>,
    pub(crate) refused: RefusedCells,
}

impl EditedFile {
    /// What comes of edits that are all refused for one reason.
    pub(crate) fn refusing_all(edits: &CellEdits, refusal: &Refusal) -> Self {
        let refused = edits.keys().map(|place| (place.clone(), refusal.clone()));
        Self {
            bytes: None,
            refused: refused.collect(),
        }
    }
}

impl<'a> SheetFile<'a> {
    pub(crate) fn parse(bytes: &'a [u8], file: &'a FileName, options: TextOptions) -> Read<Self> {
        let request = Request::every_tab(file, options);
        let book = sheet::parse(bytes, &request)?;
        Ok(Self {
            bytes,
            request,
            book,
        })
    }

    /// What a cell holds as it is saved, even under a merge.
    pub(crate) fn cell(&self, place: &CellPlace) -> Cell<'_> {
        let mut readable = self.book.grids.iter().flatten().flatten();
        let grid = readable.find(|grid| grid.sheet == place.sheet);
        grid.map_or(Cell::Empty, |grid| grid.cell_at(place.address))
    }

    /// Changes cells that hold something. Each edit is either made or listed as refused.
    pub(crate) fn edited(&self, edits: &CellEdits) -> EditedFile {
        let mut refused = RefusedCells::new();
        match self.patch_and_prove(edits, &mut refused) {
            Ok(bytes) => {
                let has_changed = refused.len() < edits.len();
                EditedFile {
                    bytes: has_changed.then_some(bytes),
                    refused,
                }
            }
            Err(refusal) => {
                let mut unchanged = EditedFile::refusing_all(edits, &refusal);
                // A cell's own reason says more than the file's.
                unchanged.refused.extend(refused);
                unchanged
            }
        }
    }

    fn patch_and_prove(
        &self,
        edits: &CellEdits,
        refused: &mut RefusedCells,
    ) -> Result<Vec<u8>, Refusal> {
        let patched = self.patch(edits, refused)?;
        let mut made = edits.clone();
        made.retain(|place, _| !refused.contains_key(place));
        match sheet::parse(&patched, &self.request) {
            Ok(after) if read_back::differs_only_by(&self.book, &after, &made) => Ok(patched),
            _ => Err(Refusal::WouldNotReadBack),
        }
    }

    fn patch(&self, edits: &CellEdits, refused: &mut RefusedCells) -> Result<Vec<u8>, Refusal> {
        if let [Some(Ok(grid))] = &self.book.grids[..]
            && grid.delimiter.is_some()
        {
            if grid.partial {
                return Err(Refusal::UnclosedQuote);
            }
            return csv::patch(self.bytes, &self.request, edits, refused);
        }
        if xlsx::can_patch(self.bytes, self.request.file) {
            return xlsx::patch(self.bytes, &self.request, edits, refused);
        }
        Err(Refusal::UnsupportedFormat)
    }
}
