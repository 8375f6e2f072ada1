//! The steps that would give one folder what it is to hold.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use rayon::prelude::*;

use super::case_renames::{CaseRenames, is_listed_as_spelt};
use super::change::{Change, Difference};
use super::delivery::Delivery;
use super::transaction::{FileUpdate, Transaction, WritePhase};
use crate::error::Error;
use crate::generated_file::GeneratedFile;

/// Whether a run changes so many files that a kill could leave a mix of old and new ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guarding {
    Needed,
    Needless,
}

pub(super) struct FolderPlan<'a> {
    delivery: &'a Delivery,
    /// The files that sheetc wrote there.
    owned: BTreeSet<String>,
    /// The files to remove, then those to write, and last the manifest if it changes.
    steps: Vec<FileStep<'a>>,
}

/// A file that differs.
struct FileStep<'a> {
    path: String,
    difference: Difference,
    /// What it is to hold, unless it is left over.
    content: Option<Cow<'a, [u8]>>,
}

impl<'a> FolderPlan<'a> {
    pub(super) fn new(delivery: &'a Delivery) -> Result<Self, Error> {
        let folder = &delivery.folder;
        let wanted = delivery.paths();
        let owned = delivery.owned_files();
        let left_over: Vec<&str> = owned
            .iter()
            .map(String::as_str)
            .filter(|path| !wanted.contains(path) && *path != delivery.manifest)
            .collect();
        let renames =
            CaseRenames::find(&left_over, &wanted, |path| is_listed_as_spelt(folder, path));
        let mut steps: Vec<FileStep<'a>> = left_over
            .iter()
            .filter(|path| !renames.is_absent(path))
            .map(|path| FileStep::removal(path))
            .collect();

        let writes: Vec<Option<FileStep<'a>>> = delivery
            .files
            .par_iter()
            .map(|file| {
                if renames.is_absent(&file.path) {
                    return Ok(Some(FileStep::creation(file)));
                }
                FileStep::write(folder, &file.path, Cow::from(&file.bytes))
            })
            .collect::<Result<_, _>>()?;
        steps.extend(writes.into_iter().flatten());

        let manifest = Cow::from(delivery.manifest_of(&wanted));
        steps.extend(FileStep::write(folder, delivery.manifest, manifest)?);
        Ok(Self {
            delivery,
            owned,
            steps,
        })
    }

    pub(super) fn changes(&self) -> impl Iterator<Item = Change> {
        self.steps.iter().map(|step| Change {
            path: self.delivery.folder.join(&step.path),
            difference: step.difference,
        })
    }

    /// Fails if a step would replace a file that sheetc did not write.
    pub(super) fn refuse_foreign_files(&self) -> Result<(), Error> {
        for step in &self.steps {
            if step.difference == Difference::Stale && !self.owned.contains(&step.path) {
                return Err(Error::foreign(&self.delivery.folder.join(&step.path)));
            }
        }
        Ok(())
    }

    /// How many of the files that readers use would change.
    pub(super) fn changed_file_count(&self) -> usize {
        let steps = self.steps.iter();
        steps
            .filter(|step| step.path != self.delivery.manifest)
            .count()
    }

    pub(super) fn stage(
        &self,
        transaction: &mut Transaction,
        guarding: Guarding,
    ) -> Result<(), Error> {
        let Delivery {
            folder,
            manifest,
            guard,
            ..
        } = self.delivery;
        let interim_manifest = self.interim_manifest();
        let mut updates = Vec::new();
        if let Some(content) = &interim_manifest {
            updates.push(FileUpdate::new(
                WritePhase::Announce,
                manifest,
                Some(content),
            ));
        }
        let is_guarded = guarding == Guarding::Needed && self.changed_file_count() > 0;
        if is_guarded {
            updates.extend(self.guard_updates()?);
        }
        for step in &self.steps {
            if !(is_guarded && step.path == guard.path) {
                updates.push(step.update());
            }
        }
        transaction.stage(folder, &updates)
    }

    /// What keeps anyone from using the folder until all its steps are done.
    fn guard_updates(&self) -> Result<Vec<FileUpdate<'_>>, Error> {
        let Delivery {
            folder,
            manifest,
            guard,
            ..
        } = self.delivery;
        let path = folder.join(&guard.path);
        if path.exists() && !self.owned.contains(&guard.path) {
            return Err(Error::foreign(&path));
        }
        let behind_guard = self.delivery.behind_guard();
        let mut unguard = FileUpdate::new(WritePhase::Unguard, &guard.path, behind_guard);
        if self.steps.iter().all(|step| step.path != guard.path) {
            unguard.modified = path.metadata().and_then(|file| file.modified()).ok();
        }
        let mut updates = vec![
            FileUpdate::new(WritePhase::Guard, &guard.path, Some(&guard.bytes)),
            unguard,
        ];
        // A program overlooks a mere notice, so all the old files go before any new one comes.
        if behind_guard.is_none() {
            for step in &self.steps {
                if step.difference == Difference::Stale && step.path != *manifest {
                    updates.push(FileUpdate::new(WritePhase::Remove, &step.path, None));
                }
            }
        }
        Ok(updates)
    }

    /// If the list of files changes, a list of both the old and the new ones. Writing that first
    /// lets the next run finish the job if this one is killed.
    fn interim_manifest(&self) -> Option<Vec<u8>> {
        let manifest = self.delivery.manifest;
        if self.steps.last()?.path != manifest {
            return None;
        }
        let mut paths = self.delivery.paths();
        paths.extend(self.owned.iter().map(String::as_str));
        paths.remove(manifest);
        Some(self.delivery.manifest_of(&paths))
    }
}

impl<'a> FileStep<'a> {
    fn update(&self) -> FileUpdate<'_> {
        let phase = match self.content {
            Some(_) => WritePhase::Write,
            None => WritePhase::Remove,
        };
        FileUpdate::new(phase, &self.path, self.content.as_deref())
    }

    fn creation(file: &'a GeneratedFile) -> Self {
        Self {
            path: file.path.clone(),
            difference: Difference::Missing,
            content: Some(Cow::from(&file.bytes)),
        }
    }

    fn removal(path: &str) -> Self {
        Self {
            path: path.to_owned(),
            difference: Difference::LeftOver,
            content: None,
        }
    }

    /// The step that gives a file this content, unless it has it already.
    fn write(folder: &Path, path: &str, content: Cow<'a, [u8]>) -> Result<Option<Self>, Error> {
        let Some(difference) = difference(&folder.join(path), &content)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            path: path.to_owned(),
            difference,
            content: Some(content),
        }))
    }
}

fn difference(path: &Path, content: &[u8]) -> Result<Option<Difference>, Error> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
            return Ok(Some(Difference::Missing));
        }
        Err(error) => return Err(Error::read(path, error)),
    };
    if !metadata.is_file() || metadata.len() != content.len() as u64 {
        return Ok(Some(Difference::Stale));
    }
    let present = fs::read(path).map_err(|error| Error::read(path, error))?;
    Ok((present != content).then_some(Difference::Stale))
}
