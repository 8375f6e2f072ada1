//! `init --update`: adds new tables, columns and variants to the project's files.
//!
//! Each addition is tried on a draft, and is kept only if it brings no error. Tables come first, so
//! that new columns can refer to them, and variants last, so that the new columns' cells count.

mod adoption;
mod candidate;
mod columns;
mod draft;
mod first_file;
mod new_tables;
mod remark;
mod tables;
mod variants;
mod wording;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::draft::ProjectDraft;
pub(crate) use self::first_file::state_what_was_inferred;
use self::remark::Remark;
use crate::diagnostic::{FileName, Rule, Text};
use crate::edit::{self, Refusal};
use crate::error::{Error, Failure};
use crate::files::Files;
use crate::pipeline::{Analysis, Pipeline};
use crate::schema::TomlText;

/// What is to be added to a project.
pub(crate) struct Update {
    changes: Vec<ChangedFile>,
    remarks: Vec<Remark>,
}

struct ChangedFile {
    name: FileName,
    path: PathBuf,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Update {
    /// Works out the additions to the project in the folder `root`, and writes nothing.
    pub(crate) fn plan(root: &Path, files: &dyn Files, pipeline: &Pipeline) -> Result<Self, Error> {
        let path_of = |file: &FileName| root.join(file.as_str());
        let analysis = pipeline
            .run(files)
            .map_err(|it| Error::read(&path_of(&it.file), it.error))?;
        refuse_invalid(root, &analysis)?;
        let mut texts = BTreeMap::new();
        for source in &analysis.catalog.schema.files {
            let file = &source.file;
            let bytes = files
                .read(file)
                .map_err(|error| Error::read(&path_of(file), error))?;
            texts.insert(
                file.clone(),
                TomlText::new(&String::from_utf8_lossy(&bytes)),
            );
        }

        let mut draft = ProjectDraft::new(files, pipeline, texts.clone(), analysis);
        let mut remarks = Vec::new();
        tables::add_tables(&mut draft, &mut remarks);
        columns::add_columns(&mut draft, &mut remarks);
        variants::add_variants(&mut draft, &mut remarks);

        let mut changes = Vec::new();
        for ((name, old), new) in texts.into_iter().zip(draft.texts.values()) {
            if old != *new {
                changes.push(ChangedFile {
                    path: path_of(&name),
                    name,
                    old: old.to_bytes(),
                    new: new.to_bytes(),
                });
            }
        }
        Ok(Self { changes, remarks })
    }

    /// Replaces all the files that change, or none.
    pub(crate) fn save(&self) -> Result<(), Error> {
        for file in &self.changes {
            edit::check_replaceable(&file.path).map_err(|why| file.failure(&why))?;
        }
        for (done, file) in self.changes.iter().enumerate() {
            if let Err(why) = edit::replace_file(&file.path, &file.old, &file.new) {
                for replaced in &self.changes[..done] {
                    // Nothing more can be done if a file that was just replaced cannot be put back.
                    edit::replace_file(&replaced.path, &replaced.new, &replaced.old).ok();
                }
                return Err(file.failure(&why));
            }
        }
        Ok(())
    }

    /// A line for each thing that was added or left out, and one for the outcome.
    pub(crate) fn remarks(&self) -> Vec<Text> {
        let changed: Vec<&FileName> = self.changes.iter().map(|file| &file.name).collect();
        let remarks = self.remarks.iter().map(wording::remark);
        remarks.chain([wording::outcome(&changed)]).collect()
    }
}

impl ChangedFile {
    fn failure(&self, why: &Refusal) -> Error {
        Error::from(Failure::ProjectFileNotReplaced {
            path: &self.path,
            why: why.text(),
        })
    }
}

/// With a mistake in the project file, what it declares could be taken for new.
fn refuse_invalid(root: &Path, analysis: &Analysis) -> Result<(), Error> {
    let mut findings = analysis.findings.iter();
    match findings.find(|finding| finding.rule == Rule::InvalidSchema) {
        None => Ok(()),
        Some(mistake) => Err(Error::from(Failure::ProjectFileInvalid {
            path: &root.join(mistake.file()),
            line: mistake.line().unwrap_or(1),
            why: mistake.message.text(),
        })),
    }
}
