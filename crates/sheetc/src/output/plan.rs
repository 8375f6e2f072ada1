//! The steps that would give one folder what it is to hold.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use rayon::prelude::*;

use super::change::{Change, Difference};
use super::delivery::Delivery;
use super::transaction::{FileUpdate, Transaction};
use crate::error::Error;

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
        let mut steps: Vec<FileStep<'a>> = owned
            .iter()
            .filter(|path| !wanted.contains(path.as_str()) && *path != delivery.manifest)
            .map(|path| FileStep::removal(path))
            .collect();

        let writes: Vec<Option<FileStep<'a>>> = delivery
            .files
            .par_iter()
            .map(|file| FileStep::write(folder, &file.path, Cow::from(&file.bytes)))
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

    pub(super) fn stage(&self, transaction: &mut Transaction) -> Result<(), Error> {
        let interim_manifest = self.interim_manifest();
        let mut updates = Vec::new();
        if let Some(content) = &interim_manifest {
            updates.push(FileUpdate {
                path: self.delivery.manifest,
                content: Some(content),
            });
        }
        updates.extend(self.steps.iter().map(|step| FileUpdate {
            path: &step.path,
            content: step.content.as_deref(),
        }));
        transaction.stage(&self.delivery.folder, &updates)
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
