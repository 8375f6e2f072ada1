//! A project on the disk.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use super::report::Report;
use crate::diagnostic::{FileName, Rule, Severity};
use crate::error::{Error, Failure, NameKind};
use crate::files::{Disk, Files};
use crate::pipeline::{
    self, Analysis, DiscoveredProject, NoProject, OverlayChoice, Pipeline, ProjectFolder,
    SHEETS_FOLDER, UnreadableProjectFile,
};
use crate::schema::PROJECT_FILE;
use crate::update;

/// A project file and the sheets that it names, or sheets alone.
pub struct Project {
    root: PathBuf,
    files: Disk,
    pipeline: Pipeline,
}

impl Project {
    /// Opens a folder that holds `sheetc.toml`, or such a file. Given a bare folder of sheets or one
    /// sheet file, it infers the schema: such a project can be checked and exported, not generated.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = FileName::new(&path.file_name().unwrap_or_default().to_string_lossy());
        Self::new(path, pipeline::discover(&Disk::new(path), &name))
    }

    /// Looks for `sheetc.toml` in `start` and the folders above it, and then in their `sheets`.
    pub fn find(start: impl AsRef<Path>) -> Result<Self, Error> {
        let start = start.as_ref();
        let start = std::path::absolute(start).map_err(|error| Error::read(start, error))?;
        let above = start.ancestors().map(Path::to_owned);
        let beside = start.ancestors().map(|folder| folder.join(SHEETS_FOLDER));
        let found = above
            .chain(beside)
            .find(|folder| folder.join(PROJECT_FILE).is_file());
        match found {
            Some(folder) => Self::open(folder),
            None => Err(Failure::NoProjectNearby(&start).into()),
        }
    }

    /// Applies these overlays, in order and after a target's own, to all that is checked and made.
    /// With none, the data is the base's, and [`Project::check`] also tries each overlay on it.
    #[must_use]
    pub fn with_overlays(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        self.pipeline.overlays = if names.is_empty() {
            OverlayChoice::EachInTurn
        } else {
            OverlayChoice::Applied(names)
        };
        self
    }

    /// The project's folder, to which the files in findings are relative.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Reads the project file and the sheets as they are now, and finds every mistake in them.
    pub fn check(&self) -> Result<Report, Error> {
        let mut analysis = self.analyse(&self.files)?;
        if let OverlayChoice::Applied(names) = &self.pipeline.overlays {
            check_overlay_names(names, &[&analysis])?;
        }
        update::add_lines_to_paste(&mut analysis);
        Ok(self.report(analysis))
    }

    /// Runs the stages over a state of the project's files: its own, or drafts of them.
    pub(crate) fn analyse(&self, files: &dyn Files) -> Result<Analysis, Error> {
        self.pipeline.run(files).map_err(|why| self.unreadable(why))
    }

    fn unreadable(&self, why: UnreadableProjectFile) -> Error {
        Error::read(&self.root.join(why.file.as_str()), why.error)
    }

    pub(crate) fn report(&self, analysis: Analysis) -> Report {
        Report::new(&self.root, analysis)
    }

    fn new(path: &Path, discovered: Result<DiscoveredProject, NoProject>) -> Result<Self, Error> {
        let discovered = discovered.map_err(|why| match why {
            NoProject::Missing => Failure::NoSuchPath(path),
            NoProject::NoSheets => Failure::NoSheets(path),
            NoProject::OtherFile => Failure::NeitherProjectNorSheet(path),
        })?;
        let root = match discovered.folder {
            ProjectFolder::Same => absolute_folder(path)?,
            ProjectFolder::Sheets => absolute_folder(&path.join(SHEETS_FOLDER))?,
            ProjectFolder::Parent => absolute_folder(path.parent().unwrap_or(path))?,
        };
        Ok(Self {
            files: Disk::new(&root),
            root,
            pipeline: Pipeline::new(discovered.origin),
        })
    }
}

#[cfg(feature = "cli")]
impl Project {
    /// The sheets in a folder, whether or not it has a project file.
    pub(crate) fn bare(folder: &Path) -> Result<Self, Error> {
        Self::new(folder, pipeline::bare_folder(&Disk::new(folder)))
    }

    /// Applies these overlays, where the project has them, and looks at no other.
    pub(crate) fn with_only(mut self, overlays: &[String]) -> Self {
        self.pipeline.overlays = OverlayChoice::Only(overlays.to_vec());
        self
    }

    /// Runs the stages over drafts. A schema that has to be inferred is that of the saved files.
    pub(crate) fn analyse_edited(&self, drafts: &dyn Files) -> Result<Analysis, Error> {
        let analysis = self.pipeline.run_edited(&self.files, drafts);
        analysis.map_err(|why| self.unreadable(why))
    }

    /// The files that the project is read from.
    pub(crate) fn files(&self) -> &dyn Files {
        &self.files
    }

    pub(crate) fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }
}

/// Fails on the name of an overlay that no state of a project has.
pub(crate) fn check_overlay_names(names: &[String], states: &[&Analysis]) -> Result<(), Error> {
    // A project file with mistakes may have lost the overlay, and those are reported first.
    let mut findings = states.iter().flat_map(|analysis| &analysis.findings);
    if findings.any(|it| it.rule == Rule::InvalidSchema && it.severity == Severity::Error) {
        return Ok(());
    }
    let overlays = states.iter().flat_map(|it| &it.catalog.schema.overlays);
    let known = BTreeSet::from_iter(overlays.map(|overlay| &*overlay.name));
    match names.iter().find(|name| !known.contains(name.as_str())) {
        Some(name) => Err(Error::unknown(
            NameKind::Overlay,
            name,
            &Vec::from_iter(known),
        )),
        None => Ok(()),
    }
}

/// A folder's absolute path, with no trailing slash. An empty path is the working directory.
fn absolute_folder(folder: &Path) -> Result<PathBuf, Error> {
    let absolute =
        std::path::absolute(folder.join(".")).map_err(|error| Error::read(folder, error))?;
    Ok(absolute.components().collect())
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project")
            .field("root", &self.root)
            .finish_non_exhaustive()
    }
}
