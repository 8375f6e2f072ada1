//! A sheet file in memory, with the fixes that it has had so far.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::change::{CellFix, Declined};
use super::plan::FixPlan;
use super::replacement::FileReplacements;
use crate::diagnostic::FileName;
use crate::edit::{self, CellPlace, EditedFile, Refusal, SheetFile};

pub(super) struct SheetDraft {
    file: FileName,
    pub(super) path: PathBuf,
    original: Arc<[u8]>,
    pub(super) bytes: Arc<[u8]>,
    /// For each cell that has changed, its first and its latest text.
    fixes: BTreeMap<CellPlace, CellFix>,
}

/// What came of some replacements.
#[derive(Default)]
pub(super) struct DraftProgress {
    pub(super) has_changed: bool,
    pub(super) declined: Vec<CellFix>,
}

impl SheetDraft {
    pub(super) fn new(file: FileName, path: PathBuf, bytes: Arc<[u8]>) -> Self {
        Self {
            file,
            path,
            original: bytes.clone(),
            bytes,
            fixes: BTreeMap::new(),
        }
    }

    /// Makes the replacements that it can, and lists the others.
    pub(super) fn apply(&mut self, replacements: &FileReplacements<'_>) -> DraftProgress {
        let Ok(before) = SheetFile::parse(&self.bytes, &self.file, replacements.text_options)
        else {
            return DraftProgress::default();
        };
        let FixPlan {
            edits,
            mut declined,
        } = FixPlan::new(&self.file, &before, replacements);
        // A file that cannot be written is not edited, so that its findings stay in the report.
        let mut edited = match edit::check_replaceable(&self.path) {
            Ok(()) => before.edited(&edits),
            Err(refusal) => EditedFile::refusing_all(&edits, &refusal),
        };
        for (place, content) in edits {
            let fix = CellFix {
                at: place.in_file(&self.file),
                old: before.cell(&place).shown().into_owned(),
                new: content.text,
                declined: edited.refused.remove(&place).map(Declined::Refused),
            };
            if fix.declined.is_some() {
                declined.push(fix);
            } else if let Some(earlier) = self.fixes.get_mut(&place) {
                earlier.new = fix.new;
            } else {
                self.fixes.insert(place, fix);
            }
        }
        let has_changed = edited.bytes.is_some();
        if let Some(bytes) = edited.bytes {
            self.bytes = bytes.into();
        }
        DraftProgress {
            has_changed,
            declined,
        }
    }

    /// Writes the file, if it has changed. If that is refused, so is each of its fixes.
    pub(super) fn save(&mut self) -> Result<(), Refusal> {
        if self.fixes.is_empty() {
            return Ok(());
        }
        let saved = edit::replace_file(&self.path, &self.original, &self.bytes);
        if let Err(refusal) = &saved {
            for fix in self.fixes.values_mut() {
                fix.declined = Some(Declined::Refused(refusal.clone()));
            }
        }
        saved
    }

    pub(super) fn into_fixes(self) -> impl Iterator<Item = CellFix> {
        self.fixes.into_values()
    }
}
