//! A project on disk, and the run of all the stages over it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::check;
use crate::diagnostic::{FileName, Finding, text};
use crate::error::{Error, ErrorKind};
use crate::files::{Disk, Files};
use crate::infer::{self, Proposal};
use crate::load;
use crate::report::Report;
use crate::schema::{self, PROJECT_FILE};
use crate::sheet::{self, BookCache};

/// A project file and the sheets that it names, or sheets alone.
pub struct Project {
    root: PathBuf,
    files: Disk,
    origin: Origin,
    /// The cells of the last run, which the next reuses where a file has not changed.
    cache: Mutex<BookCache>,
}

/// Where the schema comes from.
enum Origin {
    File(FileName),
    /// It is inferred from one sheet file, or from all in the folder.
    Sheets(Option<FileName>),
}

impl Project {
    /// Opens a folder that holds `sheetc.toml`, or such a file. Given a bare folder of sheets or one
    /// sheet file, it infers the schema: such a project can be checked and exported, not generated.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, shown) = (path.as_ref(), path.as_ref().display());
        let name = FileName::new(&path.file_name().unwrap_or_default().to_string_lossy());
        let folder = path.parent().unwrap_or(path);
        match [path.to_owned(), path.join("sheets")]
            .into_iter()
            .find(|folder| folder.join(PROJECT_FILE).is_file())
        {
            Some(folder) => Self::new(&folder, Origin::File(FileName::new(PROJECT_FILE))),
            None if path.is_dir() => Self::bare(path),
            None if !path.exists() => Err(Error::at(
                ErrorKind::NoProject,
                path,
                text!("{shown} does not exist", "{shown} 경로가 없습니다"),
            )),
            None if name.extension() == "toml" => Self::new(folder, Origin::File(name)),
            None if sheet::is_sheet_file(&name) => Self::new(folder, Origin::Sheets(Some(name))),
            None => Err(Error::at(
                ErrorKind::NoProject,
                path,
                text!(
                    "{shown} is neither a project file nor a sheet",
                    "{shown}: 프로젝트 파일도 시트도 아닙니다"
                ),
            )),
        }
    }

    /// The sheets in a folder, whether or not it has a project file.
    pub(crate) fn bare(folder: &Path) -> Result<Self, Error> {
        let (project, shown) = (Self::new(folder, Origin::Sheets(None))?, folder.display());
        if sheet::sheet_files(&project.files).is_empty() {
            return Err(Error::at(
                ErrorKind::NoProject,
                folder,
                text!(
                    "there is no {PROJECT_FILE} and no sheet in {shown}",
                    "{shown}에 {PROJECT_FILE} 파일도 시트도 없습니다"
                ),
            ));
        }
        Ok(project)
    }

    fn new(folder: &Path, origin: Origin) -> Result<Self, Error> {
        let root: PathBuf = std::path::absolute(folder.join("."))
            .map_err(|error| Error::read(folder, error))?
            .components()
            .collect();
        Ok(Self {
            cache: Mutex::default(),
            files: Disk::new(&root),
            root,
            origin,
        })
    }

    /// Looks for `sheetc.toml` in `start` and the folders above it, and then in their `sheets`.
    pub fn find(start: impl AsRef<Path>) -> Result<Self, Error> {
        let start =
            std::path::absolute(&start).map_err(|error| Error::read(start.as_ref(), error))?;
        let folders = start
            .ancestors()
            .map(Path::to_owned)
            .chain(start.ancestors().map(|folder| folder.join("sheets")));
        let found = folders
            .into_iter()
            .find(|folder| folder.join(PROJECT_FILE).is_file());
        let shown = start.display();
        let message = || {
            text!(
                "there is no {PROJECT_FILE} in {shown}, above it, or in `sheets`; name the folder of the sheets, or run `sheetc init`",
                "{shown}, 그 상위 폴더, `sheets` 어디에도 {PROJECT_FILE} 파일이 없습니다. 시트 폴더를 지정하거나 `sheetc init`을 실행하세요"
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
        self.check_files(&self.files)
    }

    /// The files that the project is read from.
    #[cfg(feature = "cli")]
    pub(crate) fn files(&self) -> &dyn Files {
        &self.files
    }

    /// Checks another state of the project's files, such as drafts or a revision.
    pub(crate) fn check_files(&self, files: &dyn Files) -> Result<Report, Error> {
        match &self.origin {
            Origin::File(file) => {
                let bytes = files
                    .read(file)
                    .map_err(|error| Error::read(&self.root.join(file.as_str()), error))?;
                Ok(self.run(files, file, &bytes, None))
            }
            Origin::Sheets(_) => {
                let proposal = self.propose(files);
                let file = FileName::new(PROJECT_FILE);
                Ok(self.run(
                    files,
                    &file,
                    proposal.text.as_bytes(),
                    Some(proposal.findings),
                ))
            }
        }
    }

    fn cache(&self) -> MutexGuard<'_, BookCache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Infers a project file from the sheets.
    pub(crate) fn propose(&self, files: &dyn Files) -> Proposal {
        let sheets = match &self.origin {
            Origin::Sheets(Some(only)) => vec![only.clone()],
            _ => sheet::sheet_files(files),
        };
        infer::propose(&self.cache().read_visible(files, &sheets))
    }

    /// Checks the sheets against a project file. If it was inferred, inference's findings come too.
    pub(crate) fn run(
        &self,
        files: &dyn Files,
        file: &FileName,
        bytes: &[u8],
        inferred: Option<Vec<Finding>>,
    ) -> Report {
        let schema::Loaded {
            mut schema,
            mut findings,
        } = schema::load(files, file, bytes);
        schema.inferred = inferred.is_some();
        let (catalog, found) = load::load(schema, files, &mut self.cache());
        findings.extend(found.into_iter().chain(inferred.into_iter().flatten()));
        let catalog = Arc::new(catalog);
        let (findings, checked) = check::run(&catalog, findings, files);
        Report {
            root: self.root.clone(),
            catalog,
            findings,
            checked,
            in_repository: in_repository(&self.root).unwrap_or_default(),
            known: 0,
        }
    }
}

/// A folder's path from the root of the git repository that it is in.
fn in_repository(folder: &Path) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    let root = folder
        .ancestors()
        .find(|above| above.join(".git").exists())?;
    Some(
        folder
            .strip_prefix(root)
            .ok()?
            .to_string_lossy()
            .into_owned(),
    )
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project")
            .field("root", &self.root)
            .finish_non_exhaustive()
    }
}
