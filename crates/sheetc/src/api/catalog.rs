//! What can be made of a catalog that has passed its checks.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use super::export_options::ExportOptions;
use crate::check::Checked;
use crate::error::{Error, Failure, NameKind};
use crate::output::{self, Change, Delivery};
use crate::schema::Output;
use crate::{emit, escape};

/// The file in a generated crate that lists what sheetc wrote there.
const CRATE_MANIFEST: &str = ".sheetc-files";
/// The same for a folder of exported JSON.
const EXPORT_MANIFEST: &str = ".sheetc-export";

/// Data in which no check found an error. Get one from [`Report::catalog`](crate::Report::catalog).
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

impl Catalog {
    pub(super) fn new(root: &Path, checked: Checked) -> Self {
        Self {
            root: root.to_owned(),
            checked,
        }
    }

    /// Writes the code of each output, and returns the files that changed. On failure, none has.
    pub fn generate(&self, options: &GenerateOptions) -> Result<Vec<Change>, Error> {
        output::write(&self.crates(options)?)
    }

    /// The files that [`Catalog::generate`] would change. Nothing is written.
    pub fn stale_files(&self, options: &GenerateOptions) -> Result<Vec<Change>, Error> {
        output::compare(&self.crates(options)?)
    }

    /// All the data, or a target's share of it, as one JSON object.
    pub fn to_json(&self, target: Option<&str>) -> Result<String, Error> {
        self.to_json_with(&ExportOptions::of_target(target))
    }

    /// [`Catalog::to_json`], with options.
    pub fn to_json_with(&self, options: &ExportOptions) -> Result<String, Error> {
        let output = self.output(options.target.as_deref())?;
        let checked = self.checked.for_output(output);
        Ok(emit::json_document(checked, output, options.style))
    }

    /// The JSON Schema (2020-12) of what [`Catalog::to_json_with`] gives with the same options.
    pub fn to_json_schema(&self, options: &ExportOptions) -> Result<String, Error> {
        let output = self.output(options.target.as_deref())?;
        let checked = self.checked.for_output(output);
        Ok(emit::json_document_schema(checked, output, options.style))
    }

    /// Writes a JSON file for each table into `folder`, and returns the files that changed.
    pub fn export(
        &self,
        folder: impl AsRef<Path>,
        target: Option<&str>,
    ) -> Result<Vec<Change>, Error> {
        self.export_with(folder, &ExportOptions::of_target(target))
    }

    /// [`Catalog::export`], with options.
    pub fn export_with(
        &self,
        folder: impl AsRef<Path>,
        options: &ExportOptions,
    ) -> Result<Vec<Change>, Error> {
        let output = self.output(options.target.as_deref())?;
        let checked = self.checked.for_output(output);
        let mut files = emit::json_files(checked, output, options.style);
        if options.has_schema_files {
            files.extend(emit::json_schema_files(checked, output, options.style));
        }
        let delivery = Delivery {
            folder: folder.as_ref().to_owned(),
            manifest: EXPORT_MANIFEST,
            files,
            guard: emit::json_guard(),
        };
        output::write(&[delivery])
    }

    /// All the data, or a target's share of it, as a pack that a running game can load.
    pub fn to_pack(&self, target: Option<&str>) -> Result<Vec<u8>, Error> {
        // A pack is read by generated code, which an inferred schema cannot have.
        if self.checked.schema.inferred {
            return Err(Failure::PackOfInferredSchema(&self.root).into());
        }
        let output = self.output(target)?;
        Ok(emit::pack(self.checked.for_output(output), output))
    }

    /// Writes that pack to `file` in one step, and returns the change if the file did not hold it
    /// already. A file that is not a pack is never replaced.
    pub fn pack(
        &self,
        file: impl AsRef<Path>,
        target: Option<&str>,
    ) -> Result<Option<Change>, Error> {
        output::write_pack(file.as_ref(), &self.to_pack(target)?)
    }

    /// A target's output, or the one that holds everything.
    fn output(&self, target: Option<&str>) -> Result<&Output, Error> {
        let outputs = &self.checked.schema.outputs;
        let found = outputs
            .iter()
            .find(|output| output.target.as_deref() == target);
        found.ok_or_else(|| {
            let known: Vec<&str> = outputs
                .iter()
                .filter_map(|output| output.target.as_deref())
                .collect();
            Error::unknown(NameKind::Target, target.unwrap_or_default(), &known)
        })
    }

    fn crates(&self, options: &GenerateOptions) -> Result<Vec<Delivery>, Error> {
        let schema = &self.checked.schema;
        if schema.inferred {
            return Err(Failure::SchemaIsInferred(&self.root).into());
        }
        self.chosen_outputs(options)?
            .into_iter()
            .map(|output| self.one_crate(output, options))
            .collect()
    }

    fn chosen_outputs(&self, options: &GenerateOptions) -> Result<Vec<&Output>, Error> {
        if options.out.is_none() && options.target.is_none() {
            return Ok(self.checked.schema.outputs.iter().collect());
        }
        Ok(vec![self.output(options.target.as_deref())?])
    }

    /// The targets among those to generate that receive no table.
    #[cfg(feature = "cli")]
    pub(crate) fn targets_without_tables(
        &self,
        options: &GenerateOptions,
    ) -> Result<Vec<&str>, Error> {
        let schema = &self.checked.schema;
        let mut outputs = self.chosen_outputs(options)?;
        outputs.retain(|output| {
            !self
                .checked
                .concrete()
                .any(|it| schema.is_in(it.id, output))
        });
        let targets = outputs.into_iter().filter_map(|it| it.target.as_deref());
        Ok(targets.collect())
    }

    fn one_crate(&self, output: &Output, options: &GenerateOptions) -> Result<Delivery, Error> {
        let files = emit::code(self.checked.for_output(output), output).map_err(|error| {
            Failure::InvalidGeneratedCode {
                detail: error.to_string(),
            }
        })?;
        let folder = match &options.out {
            Some(folder) => folder.clone(),
            None => join_shortened(&self.root, &folder_of(output)),
        };
        Ok(Delivery {
            folder,
            manifest: CRATE_MANIFEST,
            files,
            guard: emit::code_guard(output),
        })
    }
}

/// Where an output goes, from the project's folder.
fn folder_of(output: &Output) -> String {
    match (&output.out, &output.target) {
        (Some(stated), _) => stated.to_string(),
        (None, Some(target)) => format!("generated-{}", escape::file_name(target)),
        (None, None) => "generated".to_owned(),
    }
}

/// Joins two paths so that `game/sheets` and `../generated` give `game/generated`.
fn join_shortened(root: &Path, path: &str) -> PathBuf {
    let mut joined = root.to_owned();
    for step in Path::new(path).components() {
        // The `..` of a link leads to the parent of its target, so it has to stay.
        let cancels_last_step =
            step == Component::ParentDir && joined.file_name().is_some() && !joined.is_symlink();
        if cancels_last_step {
            joined.pop();
        } else {
            joined.push(step);
        }
    }
    joined
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalog")
            .field("root", &self.root)
            .finish_non_exhaustive()
    }
}
