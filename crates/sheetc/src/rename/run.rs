//! Plans a rename, proves it on drafts, and writes all its files or none.

use std::collections::BTreeSet;

use super::change::KeyChange;
use super::drafts::{draft_files, refused_file};
use super::new_key::new_key;
use super::obstacle::Obstacle;
use super::plan::RenamePlan;
use super::proof;
use super::remarks::{self, Remark};
use crate::api::Project;
use crate::diagnostic::Rule;
use crate::edit::{self, NewFile};
use crate::error::Error;
use crate::files::Drafts;
use crate::fix::WriteMode;
use crate::pipeline::Analysis;
use crate::uses::{Catalogs, RowKey, Target, find_table, unread_places};

/// The names and keys as they were typed.
#[derive(Clone, Copy)]
pub(crate) struct RenameRequest<'a> {
    pub(crate) table: &'a str,
    pub(crate) old: &'a str,
    pub(crate) new: &'a str,
    pub(crate) mode: WriteMode,
}

impl RenameRequest<'_> {
    /// What tells it from any other, in the record of a run that was killed.
    pub(crate) fn label(self) -> String {
        format!("{} `{}` → `{}`", self.table, self.old, self.new)
    }
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub(super) plan: RenamePlan,
    /// With any, nothing was written.
    pub(super) obstacles: Vec<Obstacle>,
    pub(super) remarks: BTreeSet<Remark>,
    /// Why a file could not be written, as on a full disk.
    pub(crate) write_error: Option<Error>,
}

impl Outcome {
    pub(crate) fn is_refused(&self) -> bool {
        !self.obstacles.is_empty()
    }
}

/// `before` is the analysis of the saved files, whose project file has no error.
pub(crate) fn run(
    project: &Project,
    before: &Analysis,
    request: RenameRequest<'_>,
) -> Result<Outcome, Error> {
    let catalogs = Catalogs::of(&before.catalog);
    let table = find_table(&before.catalog.schema, request.table)?;
    let target = Target::find(&catalogs, table, request.old)?.with_twins(&before.catalog);
    let mut outcome = Outcome::default();
    match new_key(&catalogs, &target, request.new) {
        Ok(new) => {
            let rename = Rename {
                project,
                before,
                catalogs: &catalogs,
                target: &target,
                new: &new,
            };
            let files = rename.prepare(&mut outcome)?;
            if !outcome.is_refused() && request.mode == WriteMode::Write {
                write(project, &request.label(), &files, &mut outcome);
            }
        }
        Err(obstacle) => outcome.obstacles.push(obstacle),
    }
    Ok(outcome)
}

struct Rename<'a> {
    project: &'a Project,
    before: &'a Analysis,
    catalogs: &'a Catalogs,
    target: &'a Target<'a>,
    new: &'a RowKey,
}

impl Rename<'_> {
    /// The files to write, which are proven unless there is an obstacle.
    fn prepare(&self, outcome: &mut Outcome) -> Result<Vec<NewFile>, Error> {
        let catalogs = self.catalogs.iter();
        let changes = Vec::from_iter(catalogs.map(|it| KeyChange::new(it, self.target, self.new)));
        for change in &changes {
            outcome.plan.add(change);
        }
        let schema = &self.before.catalog.schema;
        let about_rules = remarks::about_rules(schema, self.target, self.new);
        outcome.remarks.extend(about_rules);

        let (files, refused) = draft_files(self.project, schema, &outcome.plan)?;
        let unread = unread_places(self.before, self.catalogs, self.target);
        let names = outcome.plan.names.iter().cloned();
        outcome.obstacles.extend(names.map(Obstacle::IsAName));
        outcome
            .obstacles
            .extend(unread.into_iter().map(Obstacle::Unread));
        outcome.obstacles.extend(refused);
        if !outcome.is_refused() {
            let after = self.analyse(&files)?;
            self.prove(&changes, &after, outcome);
        }
        Ok(files)
    }

    fn analyse(&self, files: &[NewFile]) -> Result<Analysis, Error> {
        let mut drafts = Drafts::over(self.project.files());
        for file in files {
            drafts.set(&file.name, file.content.as_slice().into());
        }
        self.project.analyse_edited(&drafts)
    }

    fn prove(&self, changes: &[KeyChange<'_>], after: &Analysis, outcome: &mut Outcome) {
        outcome.obstacles = proof::new_findings(&self.before.findings, &after.findings);
        let mut findings = after.findings.iter();
        // The tables of another schema cannot be compared, and its mistakes are listed.
        if outcome.is_refused() && findings.any(|it| it.rule == Rule::InvalidSchema) {
            return;
        }
        let catalogs = Catalogs::of(&after.catalog);
        for (change, catalog) in changes.iter().zip(catalogs.iter()) {
            if outcome.is_refused() {
                return;
            }
            outcome.obstacles = proof::wrong_values(change, catalog);
        }
        if !outcome.is_refused() {
            self.add_remarks(changes, after, &catalogs, outcome);
        }
    }

    fn add_remarks(
        &self,
        changes: &[KeyChange<'_>],
        after: &Analysis,
        catalogs: &Catalogs,
        outcome: &mut Outcome,
    ) {
        let Outcome { plan, remarks, .. } = outcome;
        for (change, catalog) in changes.iter().zip(catalogs.iter()) {
            remarks.extend(remarks::about_ambiguous(change));
            remarks.extend(remarks::about_constants(change, catalog));
        }
        remarks.extend(remarks::about_twins(self.target));
        let base = self.catalogs.base();
        if base.schema.inferred {
            remarks.insert(Remark::ReferencesAreInferred);
            remarks.extend(remarks::about_look_alikes(base, self.target, plan));
        }
        remarks.extend(remarks::about_recalculation(&after.findings, plan));
        remarks.insert(Remark::SavedGames);
    }
}

fn write(project: &Project, label: &str, files: &[NewFile], outcome: &mut Outcome) {
    let Err((name, refusal)) = edit::replace_files(project.root(), label, files) else {
        return;
    };
    let path = project.root().join(name.as_str());
    outcome.write_error = refusal.disk_error().map(|error| Error::write(&path, error));
    outcome.obstacles.push(refused_file(&name, refusal));
    outcome.remarks.clear();
}
