//! Checks a project as it was in a revision, from a temporary copy of the files that it needs.

use std::path::{Path, PathBuf};

use super::Console;
use super::git::{Revision, is_pointer};
use crate::diagnostic::{FileName, text};
use crate::schema::{self, PROJECT_FILE, Type};
use crate::{Error, Project, Report, sheet};

struct Checkout<'a> {
    name: &'a str,
    revision: Revision,
    /// Where the repository's root is in the copy.
    root: PathBuf,
    console: &'a Console,
}

/// `project` is a project file, a sheet or a folder of sheets, and need not exist today.
pub(super) fn check(
    name: &str,
    project: &Path,
    console: &Console,
) -> Result<Option<Report>, Error> {
    let existing = project
        .ancestors()
        .find(|folder| folder.is_dir())
        .unwrap_or(project);
    let revision = Revision::open(existing, name)?;
    let below = project
        .strip_prefix(existing)
        .unwrap_or(project)
        .to_string_lossy();
    let path = FileName::new(&format!("{}{below}", revision.prefix));
    let inside = if path.as_str().is_empty() {
        String::new()
    } else {
        format!("{path}/")
    };
    let temporary =
        tempfile::tempdir().map_err(|error| Error::write(&std::env::temp_dir(), error))?;
    // The depth keeps a source above the repository from naming some other temporary file.
    let copy = Checkout {
        name,
        revision,
        root: temporary.path().join("a/b/c/d"),
        console,
    };
    let has = |file: &FileName| copy.revision.files().any(|known| known == file);
    let main = [
        path.clone(),
        FileName::new(&format!("{inside}{PROJECT_FILE}")),
    ]
    .into_iter()
    .find(has);
    let opened = match &main {
        Some(main) => {
            copy.fetch(|file| file == main)?;
            if main.extension() == "toml" {
                copy.fetch_project(main)?;
            }
            Project::open(copy.root.join(main.as_str()))?
        }
        None => {
            copy.fetch(|file| file.as_str().starts_with(&inside) && sheet::is_sheet_file(file))?;
            let Ok(project) = Project::bare(&copy.root.join(&inside)) else {
                return Ok(None);
            };
            project
        }
    };
    opened.check().map(Some)
}

/// A test for the files that some paths or globs name, when they are written in `main`.
fn named_by<'a>(
    main: &FileName,
    paths: impl Iterator<Item = &'a str>,
) -> impl Fn(&FileName) -> bool {
    let paths: Vec<FileName> = paths.map(|path| main.sibling(path)).collect();
    // The folders on the way to the project are names, whatever characters they have.
    let plain = |path: &FileName| {
        let is_folder = |(at, _): &(usize, &str)| main.as_str().starts_with(&path.as_str()[..=*at]);
        let shared = path
            .as_str()
            .match_indices('/')
            .take_while(is_folder)
            .last()
            .map_or(0, |(at, _)| at);
        let (folder, rest) = path.as_str().split_at(shared);
        glob::Pattern::new(&(glob::Pattern::escape(folder) + rest)).ok()
    };
    let globs: Vec<glob::Pattern> = paths.iter().filter_map(plain).collect();
    let options = glob::MatchOptions {
        case_sensitive: false,
        ..Default::default()
    };
    move |file| {
        paths.contains(file)
            || globs
                .iter()
                .any(|glob| glob.matches_with(file.as_str(), options))
    }
}

impl Checkout<'_> {
    fn fetch_project(&self, main: &FileName) -> Result<(), Error> {
        let path = self.root.join(main.as_str());
        let bytes = std::fs::read(&path).map_err(|error| Error::read(&path, error))?;
        let text = String::from_utf8_lossy(&bytes);
        let document: toml::Table = text
            .trim_start_matches('\u{FEFF}')
            .parse()
            .unwrap_or_default();
        let includes = document.get("include").into_iter();
        let includes = includes.flat_map(|one| {
            one.as_array()
                .map_or(std::slice::from_ref(one), Vec::as_slice)
        });
        self.fetch(named_by(main, includes.filter_map(toml::Value::as_str)))?;
        let schema = schema::load(
            &crate::files::Disk::new(path.parent().unwrap_or(&self.root)),
            &FileName::new(main.base()),
            &bytes,
        )
        .schema;
        self.fetch(named_by(
            main,
            schema
                .tables
                .iter()
                .flat_map(|table| &table.sources)
                .map(|source| source.file.as_str()),
        ))?;
        // A `file` check asks only whether an asset exists, so an empty file stands in for it.
        let records = schema.types.iter().filter_map(|ty| {
            if let Type::Record(it) = ty {
                Some(&it.fields)
            } else {
                None
            }
        });
        let fields = schema
            .tables
            .iter()
            .map(|table| &table.columns)
            .chain(records)
            .flatten();
        let assets: Vec<String> = fields
            .filter_map(|field| Some(field.file.as_ref()?.as_str().replace("{}", "*")))
            .collect();
        let is_asset = named_by(main, assets.iter().map(String::as_str));
        let mut absent = self
            .revision
            .files()
            .filter(|file| is_asset(file) && !self.root.join(file.as_str()).exists());
        absent.try_for_each(|file| self.write(file, b""))
    }

    fn fetch(&self, wanted: impl Fn(&FileName) -> bool) -> Result<(), Error> {
        let files: Vec<&FileName> = self.revision.files().filter(|file| wanted(file)).collect();
        let contents = self
            .revision
            .read(&files)
            .map_err(|error| Error::read(Path::new(self.name), error))?;
        for (file, bytes) in files.into_iter().zip(contents) {
            let Some(mut bytes) = bytes else { continue };
            if is_pointer(&bytes) {
                let name = self.name;
                match self.revision.smudge(&bytes) {
                    Some(real) => bytes = real,
                    None => self.console.say(&text!(
                        "{file} in {name} is kept in Git LFS, and git-lfs could not fetch it",
                        "{name}의 {file} 파일은 Git LFS에 있는데 git-lfs로 가져오지 못했습니다"
                    )),
                }
            }
            self.write(file, &bytes)?;
        }
        Ok(())
    }

    fn write(&self, file: &FileName, bytes: &[u8]) -> Result<(), Error> {
        let path = self.root.join(file.as_str());
        let written = std::fs::create_dir_all(path.parent().unwrap_or(&self.root))
            .and_then(|()| std::fs::write(&path, bytes));
        written.map_err(|error| Error::write(&path, error))
    }
}
