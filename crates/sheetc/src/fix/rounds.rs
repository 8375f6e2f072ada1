//! Fixes drafts and checks them again until nothing more can be fixed, and then writes them.

use std::collections::BTreeMap;

use super::change::CellFix;
use super::draft::SheetDraft;
use super::options::{FixOptions, FixScope, WriteMode};
use super::replacement::replacements_by_file;
use crate::api::Project;
use crate::diagnostic::FileName;
use crate::error::Error;
use crate::files::Drafts;
use crate::pipeline::Analysis;

/// Each round uncovers one more layer (a header, its cells, their parts), so few are ever needed.
const MOST_ROUNDS: usize = 32;

pub(crate) struct FixOutcome {
    /// In the order of a report.
    pub(crate) fixes: Vec<CellFix>,
    /// The findings that remain, or that would after a dry run.
    pub(crate) remaining: Analysis,
    /// The first failure to write a file, as on a full disk. The other files were still tried.
    pub(crate) write_error: Option<Error>,
}

pub(crate) fn run(project: &Project, options: FixOptions) -> Result<FixOutcome, Error> {
    let mut rounds = FixRounds::new(project);
    let mut remaining = project.analyse(project.files())?;
    for _ in 0..MOST_ROUNDS {
        if !rounds.fix_once(&remaining, options.scope)? {
            break;
        }
        remaining = project.analyse(&rounds.files)?;
    }
    if options.mode == WriteMode::Write && !rounds.save_all() {
        // The findings of the drafts are not those of the files.
        remaining = project.analyse(project.files())?;
    }
    Ok(FixOutcome {
        write_error: rounds.write_error.take(),
        fixes: rounds.into_fixes(),
        remaining,
    })
}

struct FixRounds<'a> {
    project: &'a Project,
    drafts: BTreeMap<FileName, SheetDraft>,
    /// The project's files, with the drafts in front of them.
    files: Drafts<'a>,
    /// What the latest round left to a person. Each round meets those findings again.
    declined: Vec<CellFix>,
    write_error: Option<Error>,
}

impl<'a> FixRounds<'a> {
    fn new(project: &'a Project) -> Self {
        Self {
            project,
            drafts: BTreeMap::new(),
            files: Drafts::over(project.files()),
            declined: Vec::new(),
            write_error: None,
        }
    }

    /// Fixes what it can of the findings. Returns whether there is anything new to check.
    fn fix_once(&mut self, analysis: &Analysis, scope: FixScope) -> Result<bool, Error> {
        let mut needs_check = false;
        self.declined.clear();
        for (file, replacements) in replacements_by_file(analysis, scope) {
            let Some(draft) = self.drafts.get_mut(&file) else {
                // A new draft is checked before it is edited, so that no edit rests on an older save.
                self.start_draft(file)?;
                needs_check = true;
                continue;
            };
            let progress = draft.apply(&replacements);
            self.declined.extend(progress.declined);
            if progress.has_changed {
                self.files.set(&file, draft.bytes.clone());
                needs_check = true;
            }
        }
        Ok(needs_check)
    }

    fn start_draft(&mut self, file: FileName) -> Result<(), Error> {
        let path = self.project.root().join(file.as_str());
        let bytes = self.project.files().read(&file);
        let bytes = bytes.map_err(|error| Error::read(&path, error))?;
        let draft = SheetDraft::new(file.clone(), path, bytes.into());
        self.files.set(&file, draft.bytes.clone());
        self.drafts.insert(file, draft);
        Ok(())
    }

    /// Saves each draft that can be saved. Returns whether all could.
    fn save_all(&mut self) -> bool {
        let mut all_saved = true;
        for draft in self.drafts.values_mut() {
            let Err(refusal) = draft.save() else {
                continue;
            };
            all_saved = false;
            if let Some(error) = refusal.disk_error() {
                self.write_error
                    .get_or_insert(Error::write(&draft.path, error));
            }
        }
        all_saved
    }

    fn into_fixes(self) -> Vec<CellFix> {
        let mut fixes = self.declined;
        fixes.extend(self.drafts.into_values().flat_map(SheetDraft::into_fixes));
        fixes.sort_by(|one, other| one.at.cmp(&other.at));
        fixes
    }
}
