//! Runs the stages in order: files in, an [`Analysis`] out. It reads only through [`Files`].

mod analysis;
mod discovery;
#[cfg(test)]
mod disk_tests;
mod folder_survey;
mod overlays;
mod unused_sheets;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use self::analysis::Analysis;
#[cfg(feature = "cli")]
pub(crate) use self::discovery::bare_folder;
pub(crate) use self::discovery::{
    DiscoveredProject, NoProject, ProjectFolder, SHEETS_FOLDER, SchemaOrigin, discover,
};
pub(crate) use self::overlays::OverlayChoice;
use self::overlays::Stacks;
use crate::diagnostic::{FileName, Finding};
use crate::files::{Files, FoundFiles, SkippedPath};
use crate::infer::{self, Proposal};
use crate::load;
use crate::load::EnumSheet;
use crate::schema::{PROJECT_FILE, ParsedProject, ResolvedSchema};
use crate::sheet::{self, BookCache};

/// The stages, set up for one project. It may be run many times, over any state of the files.
pub(crate) struct Pipeline {
    origin: SchemaOrigin,
    pub(crate) overlays: OverlayChoice,
    /// The cells of the last run, which the next reuses where a file has not changed.
    cache: Mutex<BookCache>,
}

/// The one failure that stops a run. Any other file that cannot be read is a finding.
#[derive(Debug)]
pub(crate) struct UnreadableProjectFile {
    pub(crate) file: FileName,
    pub(crate) error: io::Error,
}

impl Pipeline {
    pub(crate) fn new(origin: SchemaOrigin) -> Self {
        Self {
            origin,
            overlays: OverlayChoice::default(),
            cache: Mutex::default(),
        }
    }

    /// Reads or infers the schema, loads the sheets, and finds every mistake.
    pub(crate) fn run(&self, files: &dyn Files) -> Result<Analysis, UnreadableProjectFile> {
        let SchemaOrigin::ProjectFile(file) = &self.origin else {
            return Ok(self.run_proposed(files, self.propose(files)));
        };
        let bytes = files.read(file).map_err(|error| UnreadableProjectFile {
            file: file.clone(),
            error,
        })?;
        Ok(self.run_declared(files, file, &bytes))
    }

    /// Checks the sheets against a project file that holds `bytes`.
    pub(crate) fn run_declared(
        &self,
        files: &dyn Files,
        project_file: &FileName,
        bytes: &[u8],
    ) -> Analysis {
        let project = ParsedProject::parse(files, project_file, bytes);
        let (resolved, enum_sheets) = self.resolve(files, &project);
        self.load_and_check(files, resolved, enum_sheets, Vec::new())
    }

    /// Checks edited files. A schema that has to be inferred is that of the `saved` ones.
    #[cfg(feature = "cli")]
    pub(crate) fn run_edited(
        &self,
        saved: &dyn Files,
        edited: &dyn Files,
    ) -> Result<Analysis, UnreadableProjectFile> {
        match self.origin {
            SchemaOrigin::ProjectFile(_) => self.run(edited),
            _ => Ok(self.run_proposed(edited, self.propose(saved))),
        }
    }

    fn run_proposed(&self, files: &dyn Files, proposal: Proposal) -> Analysis {
        let project_file = FileName::new(PROJECT_FILE);
        let project = ParsedProject::of_document(files, &project_file, proposal.document);
        let (mut resolved, enum_sheets) = self.resolve(files, &project);
        resolved.schema.inferred = true;
        self.load_and_check(files, resolved, enum_sheets, proposal.findings)
    }

    /// Infers a project file from the sheets.
    pub(crate) fn propose(&self, files: &dyn Files) -> Proposal {
        let sheets = match &self.origin {
            SchemaOrigin::OneSheet(only) => FoundFiles::only(only),
            SchemaOrigin::AllSheets | SchemaOrigin::ProjectFile(_) => sheet::sheet_files(files),
        };
        let mut proposal = infer::propose(&self.cache().read_visible(files, &sheets.files));
        let skipped = sheets.skipped.into_iter().map(SkippedPath::into_finding);
        proposal.findings.extend(skipped);
        proposal
    }

    /// Reads the sheets that list the variants of enums, and resolves the schema with those.
    fn resolve(
        &self,
        files: &dyn Files,
        project: &ParsedProject,
    ) -> (ResolvedSchema, Vec<EnumSheet>) {
        let enums = load::load_enums(project.enum_sources(), files, &mut self.cache());
        let mut resolved = project.resolve(&enums.listed);
        resolved.findings.extend(enums.findings);
        (resolved, enums.sheets)
    }

    fn load_and_check(
        &self,
        files: &dyn Files,
        resolved: ResolvedSchema,
        enum_sheets: Vec<EnumSheet>,
        from_inference: Vec<Finding>,
    ) -> Analysis {
        let stacks = Stacks::new(&resolved.schema, &self.overlays);
        let (catalog, from_loading) = load::load(
            resolved.schema,
            enum_sheets,
            &stacks.sheets,
            files,
            &mut self.cache(),
        );
        let assets = analysis::asset_patterns(&catalog.schema);
        let unused_sheets = unused_sheets::find(&catalog.schema, files, &self.cache(), assets);
        let merge_conflicts = self.cache().merge_conflicts(files);
        self.cache().forget_unneeded();
        let catalog = Arc::new(catalog);

        let mut earlier = resolved.findings;
        earlier.extend(from_loading);
        earlier.extend(from_inference);
        earlier.extend(merge_conflicts);
        earlier.extend(unused_sheets::notes(
            &catalog.schema,
            &unused_sheets,
            &earlier,
        ));
        let outcome = stacks.check(catalog, earlier, files);
        Analysis {
            catalog: outcome.catalog,
            findings: outcome.findings,
            checked: outcome.checked,
            unused_sheets,
        }
    }

    fn cache(&self) -> MutexGuard<'_, BookCache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs every stage over files in memory, each given as its path and its text.
#[cfg(test)]
pub(crate) fn analyse(files: &[(&str, &str)]) -> Analysis {
    let files = crate::files::Drafts::of(files);
    let project = discover(&files, &FileName::new("")).unwrap();
    Pipeline::new(project.origin).run(&files).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Drafts;

    const SCHEMA: &str = r#"
        format = 1
        [tables.Item]
        source = "items/*.csv"
        key = "id"
        columns = { id = "String", price = "u8" }
    "#;

    fn rules(analysis: &Analysis) -> Vec<&str> {
        analysis.findings.iter().map(Finding::rule).collect()
    }

    #[test]
    fn only_sound_data_comes_with_its_proof() {
        let sound = analyse(&[(PROJECT_FILE, SCHEMA), ("items/a.csv", "id,price\naxe,1\n")]);
        assert_eq!(rules(&sound), [""; 0]);
        assert!(sound.checked.is_some());

        let wrong = analyse(&[(PROJECT_FILE, SCHEMA), ("items/a.csv", "id,price\naxe,x\n")]);
        assert_eq!(rules(&wrong), ["invalid-value"]);
        assert!(wrong.checked.is_none());
    }

    #[test]
    fn a_run_knows_what_it_depends_on() {
        let declared = analyse(&[(PROJECT_FILE, SCHEMA), ("items/a.csv", "id,price\naxe,1\n")]);
        let inputs = Vec::from_iter(declared.inputs().into_iter().map(FileName::as_str));
        assert_eq!(inputs, ["items/a.csv", PROJECT_FILE]);
        assert_eq!(declared.searched_folders(), ["items"]);

        let inferred = analyse(&[("a.csv", "id,price\naxe,1\nbow,2\n")]);
        let inputs = Vec::from_iter(inferred.inputs().into_iter().map(FileName::as_str));
        assert_eq!(inputs, ["a.csv"]);
        assert_eq!(inferred.searched_folders(), [""]);
    }

    #[test]
    fn a_missing_project_file_stops_the_run() {
        let file = FileName::new(PROJECT_FILE);
        let pipeline = Pipeline::new(SchemaOrigin::ProjectFile(file.clone()));
        let failure = pipeline.run(&Drafts::of(&[])).err().unwrap();
        assert_eq!(failure.file, file);
        assert_eq!(failure.error.kind(), io::ErrorKind::NotFound);
    }
}
