//! Checks a project as it was in a git revision.

use std::path::Path;

use super::console::Console;
use super::wording;
use crate::diagnostic::FileName;
use crate::error::{Error, Failure};
use crate::files::Revision;
use crate::pipeline::{self, Analysis, NoProject, Pipeline, ProjectFolder, SHEETS_FOLDER};

/// Gives `None` if the revision has no project at the path, which need not exist today.
pub(super) fn analyse(
    name: &str,
    project: &Path,
    console: &Console,
) -> Result<Option<Analysis>, Error> {
    let mut revision = open_at(name, project)?;
    let analysis = analyse_project(&mut revision, project);

    let troubles = revision.finish();
    for file in &troubles.lfs_pointers {
        console.say(&wording::lfs_not_fetched(file, name));
    }
    // What git failed to give would otherwise pass for a fault in the sheets.
    match troubles.failure {
        Some(error) => Err(Error::read(Path::new(name), error)),
        None => analysis,
    }
}

fn open_at(name: &str, project: &Path) -> Result<Revision, Error> {
    // Git has to be run in a folder that exists.
    let existing = project.ancestors().find(|folder| folder.is_dir());
    let existing = existing.unwrap_or(project);
    let mut revision = Revision::open(existing, name).map_err(|error| {
        let git_said = error.to_string();
        Failure::UnknownRevision { name, git_said }
    })?;
    let rest = project.strip_prefix(existing).unwrap_or(project);
    revision.enter(&rest.to_string_lossy());
    Ok(revision)
}

fn analyse_project(revision: &mut Revision, project: &Path) -> Result<Option<Analysis>, Error> {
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
    let analysis = Pipeline::new(discovered.origin)
        .run(revision)
        .map_err(|unreadable| Error::read(project, unreadable.error))?;
    Ok(Some(analysis))
}
