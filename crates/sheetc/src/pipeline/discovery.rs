//! Decides what a path is: a project file, a folder with one, a bare folder of sheets, or one sheet.

use crate::diagnostic::FileName;
use crate::files::{EntryKind, Files};
use crate::schema::PROJECT_FILE;
use crate::sheet;

/// The folder in which a game's repository keeps its project, by convention.
pub(crate) const SHEETS_FOLDER: &str = "sheets";

/// Where the schema comes from. Paths start at the project's folder.
#[derive(Debug, PartialEq)]
pub(crate) enum SchemaOrigin {
    ProjectFile(FileName),
    /// It is inferred from this sheet file.
    OneSheet(FileName),
    /// It is inferred from every sheet file in the folder.
    AllSheets,
}

/// Where the project's folder is, seen from the path that was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ProjectFolder {
    Same,
    /// The [`SHEETS_FOLDER`] in it.
    Sheets,
    Parent,
}

#[derive(Debug, PartialEq)]
pub(crate) struct DiscoveredProject {
    pub(crate) folder: ProjectFolder,
    pub(crate) origin: SchemaOrigin,
}

/// Why a path is not a project.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoProject {
    Missing,
    /// A folder with neither a project file nor a sheet.
    NoSheets,
    /// A file that is neither a project file nor a sheet.
    OtherFile,
}

/// Finds the project at a path. `files` starts at that path, and `name` is its last step.
pub(crate) fn discover(files: &dyn Files, name: &FileName) -> Result<DiscoveredProject, NoProject> {
    for (folder, path) in [
        (ProjectFolder::Same, ""),
        (ProjectFolder::Sheets, SHEETS_FOLDER),
    ] {
        let candidate = FileName::new(path).child(PROJECT_FILE);
        if files.kind(&candidate) == Some(EntryKind::File) {
            let origin = SchemaOrigin::ProjectFile(FileName::new(PROJECT_FILE));
            return Ok(DiscoveredProject { folder, origin });
        }
    }
    match files.kind(&FileName::new("")) {
        None => Err(NoProject::Missing),
        Some(EntryKind::Folder) => bare_folder(files),
        Some(_) => single_file(name),
    }
}

/// The sheets in a folder, whether or not it has a project file.
pub(crate) fn bare_folder(files: &dyn Files) -> Result<DiscoveredProject, NoProject> {
    if sheet::sheet_files(files).is_empty() {
        return Err(NoProject::NoSheets);
    }
    Ok(DiscoveredProject {
        folder: ProjectFolder::Same,
        origin: SchemaOrigin::AllSheets,
    })
}

fn single_file(name: &FileName) -> Result<DiscoveredProject, NoProject> {
    let origin = if name.extension() == "toml" {
        SchemaOrigin::ProjectFile(name.clone())
    } else if sheet::is_sheet_file(name) {
        SchemaOrigin::OneSheet(name.clone())
    } else {
        return Err(NoProject::OtherFile);
    };
    Ok(DiscoveredProject {
        folder: ProjectFolder::Parent,
        origin,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Drafts;

    fn in_folder(paths: &[&str]) -> Result<DiscoveredProject, NoProject> {
        let files: Vec<(&str, &str)> = paths.iter().map(|path| (*path, "")).collect();
        discover(&Drafts::of(&files), &FileName::new("game"))
    }

    fn of_file(name: &str) -> Result<SchemaOrigin, NoProject> {
        let project = discover(&Drafts::of(&[("", "")]), &FileName::new(name))?;
        assert_eq!(project.folder, ProjectFolder::Parent);
        Ok(project.origin)
    }

    #[test]
    fn a_folder_s_own_project_file_comes_first_and_bare_sheets_last() {
        let both = in_folder(&["sheetc.toml", "sheets/sheetc.toml", "a.csv"]).unwrap();
        assert_eq!(both.folder, ProjectFolder::Same);
        assert_ne!(both.origin, SchemaOrigin::AllSheets);

        let below = in_folder(&["sheets/sheetc.toml", "a.csv"]).unwrap();
        assert_eq!(below.folder, ProjectFolder::Sheets);

        let bare = in_folder(&["data/a.csv"]).unwrap();
        assert_eq!(bare.origin, SchemaOrigin::AllSheets);

        assert_eq!(in_folder(&["notes.md"]), Err(NoProject::NoSheets));
        assert_eq!(in_folder(&[]), Err(NoProject::Missing));
    }

    #[test]
    fn a_file_is_known_by_its_extension() {
        let project_file = SchemaOrigin::ProjectFile(FileName::new("game.toml"));
        assert_eq!(of_file("game.toml"), Ok(project_file));

        let sheet = SchemaOrigin::OneSheet(FileName::new("items.XLSX"));
        assert_eq!(of_file("items.XLSX"), Ok(sheet));

        assert_eq!(of_file("notes.md"), Err(NoProject::OtherFile));
    }
}
