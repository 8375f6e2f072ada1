//! Checks a project as it was in a git revision.

use std::io;
use std::path::Path;

use super::console::Console;
use super::wording;
use crate::diagnostic::FileName;
use crate::diff::Snapshot;
use crate::error::{Error, Failure};
use crate::files::{Files, GitHistory, NoMergeBase, Revision};
use crate::pipeline::{
    self, Analysis, NoProject, OverlayChoice, Pipeline, ProjectFolder, SHEETS_FOLDER,
};

/// `BASE...TIP`: what `TIP` has changed since it parted from `BASE`.
pub(super) struct RevisionRange<'a> {
    written: &'a str,
    base: &'a str,
    pub(super) tip: &'a str,
}

impl<'a> RevisionRange<'a> {
    /// As in git, a side that is left out is `HEAD`.
    pub(super) fn parse(written: &'a str) -> Option<Self> {
        let (base, tip) = written.split_once("...")?;
        let or_head = |name: &'a str| if name.is_empty() { "HEAD" } else { name };
        Some(Self {
            written,
            base: or_head(base),
            tip: or_head(tip),
        })
    }

    /// The commit at which the sides parted, in the repository that holds a project.
    pub(super) fn merge_base(&self, project: &Path) -> Result<String, Error> {
        let history = GitHistory::around(existing_folder(project));
        let base = history.merge_base(self.base, self.tip);
        base.map_err(|why| match why {
            NoMergeBase::UnknownRevision { name, error } => unknown(name, &error, &history),
            NoMergeBase::NoCommonCommit => Error::from(Failure::NoMergeBase {
                range: self.written,
                in_shallow_clone: history.is_shallow(),
            }),
        })
    }
}

/// The project at a path of a revision. The path need not exist there, nor today.
pub(super) fn side(
    name: &str,
    project: &Path,
    overlays: &[String],
    console: &Console,
) -> Result<DiffSide, Error> {
    let mut revision = open_at(name, project)?;
    let side = analyse_project(&mut revision, project, overlays).map(|analysis| match analysis {
        Some(analysis) => DiffSide::new(Some(name), analysis, &revision),
        None => DiffSide {
            snapshot: Snapshot::without_project(Some(name)),
            analysis: None,
        },
    });

    let troubles = revision.finish();
    for file in &troubles.lfs_pointers {
        console.say(&wording::lfs_not_fetched(file, name));
    }
    // What git failed to give would otherwise pass for a fault in the sheets.
    match troubles.failure {
        Some(error) => Err(Error::read(Path::new(name), error)),
        None => side,
    }
}

/// One of the two states that are compared.
pub(super) struct DiffSide {
    pub(super) snapshot: Snapshot,
    /// There is none in a revision that does not have the project.
    pub(super) analysis: Option<Analysis>,
}

impl DiffSide {
    /// `files` are those that were analysed.
    pub(super) fn new(name: Option<&str>, analysis: Analysis, files: &dyn Files) -> Self {
        let snapshot = Snapshot::new(name, analysis.catalog.clone(), &analysis.findings);
        Self {
            snapshot: snapshot.with_unused(&analysis.unused_sheets, files),
            analysis: Some(analysis),
        }
    }
}

/// The folder nearest to a project that exists, as the one in which git is run must.
fn existing_folder(project: &Path) -> &Path {
    let existing = project.ancestors().find(|folder| folder.is_dir());
    existing.unwrap_or(project)
}

fn unknown(name: &str, git_said: &io::Error, history: &GitHistory) -> Error {
    Error::from(Failure::UnknownRevision {
        name,
        git_said: git_said.to_string(),
        in_shallow_clone: history.is_shallow(),
    })
}

fn open_at(name: &str, project: &Path) -> Result<Revision, Error> {
    let existing = existing_folder(project);
    let mut revision = Revision::open(existing, name)
        .map_err(|error| unknown(name, &error, &GitHistory::around(existing)))?;
    let rest = project.strip_prefix(existing).unwrap_or(project);
    revision.enter(&rest.to_string_lossy());
    Ok(revision)
}

fn analyse_project(
    revision: &mut Revision,
    project: &Path,
    overlays: &[String],
) -> Result<Option<Analysis>, Error> {
    let name = FileName::new(&project.file_name().unwrap_or_default().to_string_lossy());
    let discovered = match pipeline::discover(revision, &name) {
        Ok(discovered) => discovered,
        Err(NoProject::Missing | NoProject::NoSheets) => return Ok(None),
        Err(NoProject::OtherFile) => return Err(Failure::NeitherProjectNorSheet(project).into()),
    };
    match discovered.folder {
        ProjectFolder::Same => {}
        ProjectFolder::Sheets => revision.enter(SHEETS_FOLDER),
        ProjectFolder::Parent => revision.enter(".."),
    }
    let mut pipeline = Pipeline::new(discovered.origin);
    pipeline.overlays = OverlayChoice::Only(overlays.to_vec());
    let analysis = pipeline
        .run(revision)
        .map_err(|unreadable| Error::read(project, unreadable.error))?;
    Ok(Some(analysis))
}
