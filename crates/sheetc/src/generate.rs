//! What can be made of a catalog that has passed its checks.

use std::path::{Component, Path, PathBuf};

use crate::check::Checked;
use crate::diagnostic::text;
use crate::emit;
use crate::error::{Error, ErrorKind};
use crate::output::{self, Change, Delivery};
use crate::report::Report;
use crate::schema::Output;

/// Data in which no check found an error. Get one from [`Report::catalog`].
#[derive(Clone)]
pub struct Catalog {
    root: PathBuf,
    checked: Checked,
}

/// Which crates to generate, and where. By default, all of them, where the project file says.
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    out: Option<PathBuf>,
    target: Option<String>,
}

impl GenerateOptions {
    /// Generates one crate, into this folder: the chosen target's, or the one that holds everything.
    #[must_use]
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            out: Some(folder.into()),
            ..self
        }
    }

    /// Generates only this target's crate.
    #[must_use]
    pub fn target(self, name: impl Into<String>) -> Self {
        Self {
            target: Some(name.into()),
            ..self
        }
    }
}

impl Report {
    /// The data, unless there is an error.
    pub fn catalog(&self) -> Option<Catalog> {
        self.checked.clone().map(|checked| Catalog {
            root: self.root.clone(),
            checked,
        })
    }
}

impl Catalog {
    /// Writes the Rust crates, and returns the files that changed. On failure, none has.
    pub fn generate(&self, options: &GenerateOptions) -> Result<Vec<Change>, Error> {
        output::write(&self.crates(options)?)
    }

    /// The files that [`Catalog::generate`] would change. Nothing is written.
    pub fn stale_files(&self, options: &GenerateOptions) -> Result<Vec<Change>, Error> {
        output::compare(&self.crates(options)?)
    }

    /// All the data, or a target's share of it, as one JSON object.
    pub fn to_json(&self, target: Option<&str>) -> Result<String, Error> {
        Ok(emit::json_document(&self.checked, self.output(target)?))
    }

    /// Writes a JSON file for each table into `folder`, and returns the files that changed.
    pub fn export(
        &self,
        folder: impl AsRef<Path>,
        target: Option<&str>,
    ) -> Result<Vec<Change>, Error> {
        let files = emit::json_files(&self.checked, self.output(target)?);
        output::write(&[Delivery {
            folder: folder.as_ref().to_owned(),
            manifest: ".sheetc-export",
            files,
        }])
    }

    fn output(&self, target: Option<&str>) -> Result<&Output, Error> {
        let outputs = &self.checked.schema.outputs;
        outputs
            .iter()
            .find(|output| output.target.as_deref() == target)
            .ok_or_else(|| {
                let known: Vec<&str> = outputs
                    .iter()
                    .filter_map(|output| output.target.as_deref())
                    .collect();
                Error::unknown(&text!("target", "타깃"), target.unwrap_or_default(), &known)
            })
    }

    fn crates(&self, options: &GenerateOptions) -> Result<Vec<Delivery>, Error> {
        if self.checked.schema.inferred {
            let folder = self.root.display();
            return Err(Error::at(
                ErrorKind::NoProject,
                &self.root,
                text!(
                    "generating needs a sheetc.toml; `sheetc init {folder}` writes one",
                    "생성하려면 sheetc.toml이 필요합니다. `sheetc init {folder}` 명령으로 만들 수 있습니다"
                ),
            ));
        }
        let outputs = match options {
            GenerateOptions {
                out: None,
                target: None,
            } => self.checked.schema.outputs.iter().collect(),
            _ => vec![self.output(options.target.as_deref())?],
        };
        let deliver = |output: &Output| {
            let default = || {
                output.target.as_ref().map_or_else(
                    || "generated".to_owned(),
                    |target| format!("generated-{}", crate::escape::file_name(target)),
                )
            };
            let stated = output
                .out
                .as_ref()
                .map_or_else(default, |out| out.to_string());
            let files = emit::code(&self.checked, output).map_err(|error| {
                Error::new(
                    ErrorKind::Internal,
                    text!(
                        "sheetc made code that is not Rust, which is a fault in sheetc: {error}",
                        "sheetc가 올바르지 않은 Rust 코드를 만들었습니다(sheetc의 결함): {error}"
                    ),
                )
            })?;
            Ok(Delivery {
                folder: options
                    .out
                    .clone()
                    .unwrap_or_else(|| below(&self.root, &stated)),
                manifest: ".sheetc-files",
                files,
            })
        };
        outputs.into_iter().map(deliver).collect()
    }
}

/// `path` from `root`, without the detour of a leading `..` where that is surely the same place.
fn below(root: &Path, path: &str) -> PathBuf {
    Path::new(path)
        .components()
        .fold(root.to_owned(), |mut sum, step| {
            if step != Component::ParentDir
                || sum.file_name().is_none()
                || sum.is_symlink()
                || !sum.pop()
            {
                sum.push(step);
            }
            sum
        })
}

impl std::fmt::Debug for Catalog {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Catalog")
            .field("root", &self.root)
            .finish_non_exhaustive()
    }
}
