//! A project on disk, and the run of all the stages over it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use crate::check;
use crate::diagnostic::{FileName, text};
use crate::error::{Error, ErrorKind};
use crate::load::{self, Library};
use crate::report::Report;
use crate::schema::{self, PROJECT_FILE};

/// A project file and the sheets that it names.
pub struct Project {
    root: PathBuf,
    file: FileName,
    /// The cells of the last run, which the next reuses where a file has not changed.
    library: Mutex<Library>,
}

impl Project {
    /// Opens a folder that holds `sheetc.toml`, or such a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = if path.is_dir() { path.join(PROJECT_FILE) } else { path.to_owned() };
        let (shown, is_toml) =
            (path.display(), file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
        let message = match (file.parent(), file.file_name()) {
            (Some(folder), Some(name)) if file.is_file() && is_toml => {
                let root = std::path::absolute(folder.join("."))
                    .map_err(|error| Error::read(path, error))?
                    .components()
                    .collect::<PathBuf>();
                return Ok(Self {
                    library: Mutex::new(Library::new(&root)),
                    root,
                    file: FileName::new(&name.to_string_lossy()),
                });
            }
            _ if path.exists() => {
                text!("there is no {PROJECT_FILE} at {shown}", "{shown}에 {PROJECT_FILE} 파일이 없습니다")
            }
            _ => text!("{shown} does not exist", "{shown} 경로가 없습니다"),
        };
        Err(Error::at(ErrorKind::NoProject, path, message))
    }

    /// Looks for `sheetc.toml` in `start` and the folders above it, and then in their `sheets`.
    pub fn find(start: impl AsRef<Path>) -> Result<Self, Error> {
        let start = std::path::absolute(&start).map_err(|error| Error::read(start.as_ref(), error))?;
        let folders =
            start.ancestors().map(Path::to_owned).chain(start.ancestors().map(|folder| folder.join("sheets")));
        let found = folders.into_iter().find(|folder| folder.join(PROJECT_FILE).is_file());
        let shown = start.display();
        let message = || {
            text!(
                "there is no {PROJECT_FILE} in {shown}, above it, or in `sheets`; name the folder of the sheets",
                "{shown}, 그 상위 폴더, `sheets` 어디에도 {PROJECT_FILE} 파일이 없습니다. 시트 폴더를 지정하세요"
            )
        };
        Self::open(found.ok_or_else(|| Error::at(ErrorKind::NoProject, &start, message()))?)
    }

    /// The project's folder, to which the files in findings are relative.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Reads the project file and the sheets as they are now, and finds every mistake in them.
    pub fn check(&self) -> Result<Report, Error> {
        let path = self.root.join(self.file.as_str());
        let bytes = std::fs::read(&path).map_err(|error| Error::read(&path, error))?;
        let schema::Loaded { schema, mut findings } = schema::load(&self.root, &self.file, &bytes);
        let (catalog, found) = load::load(schema, &mut self.library.lock().unwrap_or_else(PoisonError::into_inner));
        findings.extend(found);
        let catalog = Arc::new(catalog);
        let list_folder = |folder: &FileName| {
            let entries = std::fs::read_dir(self.root.join(folder.as_str())).into_iter().flatten().flatten();
            entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
        };
        let (findings, checked) = check::run(&catalog, findings, &list_folder);
        Ok(Report { root: self.root.clone(), catalog, findings, checked })
    }
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project").field("root", &self.root).finish_non_exhaustive()
    }
}
