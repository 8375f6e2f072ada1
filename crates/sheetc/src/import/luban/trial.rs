//! Checks the sheets against drafts, and concedes what each error calls for until none is left.

use std::collections::BTreeSet;

use super::concessions::{CheckFallback, ColumnFallback, Concessions, ReferenceVerdict};
use super::definitions::FullName;
use super::project::LubanProject;
use super::titles::Title;
use super::translate::{CheckForm, Draft, DraftTable, PlacedCheck, draft};
use super::wording;
use crate::diagnostic::facts::Fact;
use crate::diagnostic::{FileName, Finding, Rule, Severity, Text};
use crate::files::Files;
use crate::pipeline::{Analysis, Pipeline};
use crate::schema::document::Many;
use crate::schema::{self, PROJECT_FILE, PlaceInProjectFile};

/// Each round settles all tables at once, and a table has only a few steps to go down.
const MOST_ROUNDS: usize = 24;

pub(super) fn settle(project: &LubanProject, files: &dyn Files, pipeline: &Pipeline) -> Draft {
    let mut concessions = Concessions::default();
    for _ in 0..MOST_ROUNDS {
        let mut draft = draft(project, &concessions);
        let text = schema::print(&draft.document);
        let analysis = pipeline.run_declared(files, &FileName::new(PROJECT_FILE), text.as_bytes());
        let round = Round {
            project,
            draft: &draft,
            text: &text,
            before: &concessions,
            after: concessions.clone(),
            handled: BTreeSet::new(),
        };
        let next = round.concede(&analysis);
        if next == concessions {
            skip_unused_sheets(&mut draft, &analysis.findings);
            return draft;
        }
        concessions = next;
    }
    draft(project, &concessions)
}

/// What no table reads, Luban did not read either, or has been named as left out.
fn skip_unused_sheets(draft: &mut Draft, findings: &[Finding]) {
    let unused = findings.iter().filter(|f| f.rule == Rule::UnusedSheet);
    let patterns = unused.map(|finding| {
        let file = glob::Pattern::escape(finding.file());
        match finding.sheet() {
            Some(sheet) => format!("{file}#{sheet}"),
            None => file,
        }
    });
    let skip = Many::of(patterns);
    if !skip.0.is_empty() {
        draft.document.skip = Some(skip.into());
    }
}

/// One draft with its errors.
struct Round<'a> {
    project: &'a LubanProject,
    draft: &'a Draft,
    /// The draft as it was printed.
    text: &'a str,
    before: &'a Concessions,
    after: Concessions,
    /// The tables and columns that have gone down a step in this round.
    handled: BTreeSet<(&'a FullName, Option<String>)>,
}

impl<'a> Round<'a> {
    /// An error of an earlier kind may be the cause of those of the later kinds.
    fn concede(mut self, analysis: &Analysis) -> Concessions {
        let all = analysis.findings.iter();
        let errors: Vec<&Finding> = all.filter(|f| f.severity == Severity::Error).collect();
        let kinds: [fn(&mut Self, &Finding); 3] =
            [Self::in_enum, Self::in_project_file, Self::in_sheet];
        for concede_for in kinds {
            for error in &errors {
                concede_for(&mut self, error);
            }
            if self.after != *self.before {
                return self.after;
            }
        }
        for finding in &analysis.findings {
            self.ignore_if_unknown(finding);
        }
        self.after
    }

    /// Luban passes over a title that is no field's, at any depth.
    fn ignore_if_unknown(&mut self, finding: &Finding) {
        if finding.rule == Rule::UnknownColumn
            && let Some(table) = finding.table.as_deref().and_then(|name| self.table(name))
            && let Some(typed) = finding.value()
        {
            let title = Title::parse(typed.trim().trim_start_matches('['), 0..=0);
            let conceded = self.after.table_mut(&table.name);
            conceded.ignored_titles.insert(title.name);
        }
    }

    fn place(&self, error: &Finding) -> Option<PlaceInProjectFile> {
        if error.file() != PROJECT_FILE {
            return None;
        }
        PlaceInProjectFile::of(self.text, error.line()?)
    }

    fn in_enum(&mut self, error: &Finding) {
        let place = self.place(error);
        let declared = place.as_ref().and_then(|place| place.declared_in("enums"));
        for (name, file) in &self.draft.enum_files {
            if declared == Some(name) || error.location.file == *file {
                self.after.enums_written_out.insert(file.clone());
            }
        }
    }

    fn in_project_file(&mut self, error: &Finding) {
        let Some(place) = self.place(error) else {
            return;
        };
        let Some(table) = place.declared_in("tables").and_then(|t| self.table(t)) else {
            return;
        };
        let why = error.message.text().clone();
        if let Some(condition) = place.condition() {
            let checks = &mut self.after.table_mut(&table.name).checks;
            checks.insert(condition.to_owned(), CheckFallback::LeftOut(why));
        } else if let Some(column) = place.column() {
            let verdict = ReferenceVerdict::Unfit(why.clone());
            if !self.demote_references(table, column, &verdict) {
                self.step_down(table, Some(column), why);
            }
        } else {
            self.step_down(table, None, why);
        }
    }

    fn in_sheet(&mut self, error: &Finding) {
        if let Some(table) = error.table.as_deref().and_then(|name| self.table(name)) {
            return self.in_table(table, error);
        }
        for table in &self.draft.tables {
            let sheets = &self.project.sheets[&table.name];
            if sheets.files.contains(&error.location.file) {
                self.step_down(table, None, wording::found(error));
            }
        }
    }

    fn in_table(&mut self, table: &'a DraftTable, error: &Finding) {
        let why = wording::found(error);
        let column = error.column.as_deref();
        let is_in_key = table.unique_columns.iter().any(|key| column == Some(key));
        if let Some(check) = breached_check(table, error) {
            return self.lower(table, check, error);
        }
        match (error.rule, column) {
            (Rule::NameCollision, _) => self.after.table_mut(&table.name).has_no_constants = true,
            (Rule::DuplicateKey, _) => self.step_down(table, None, why),
            (Rule::MissingValue, _) if is_in_key => self.step_down(table, None, why),
            (Rule::DanglingRef | Rule::MissingValue, Some(column)) => {
                let verdict = ReferenceVerdict::Suspected(why.clone());
                if !self.demote_references(table, column, &verdict) {
                    self.step_down(table, Some(column), why);
                }
            }
            _ => self.step_down(table, column, why),
        }
    }

    fn table(&self, name: &str) -> Option<&'a DraftTable> {
        let mut tables = self.draft.tables.iter();
        tables.find(|table| table.own_names.iter().any(|own| own == name))
    }

    /// Makes a check a warning. If it stands for a `ref`, the others in its column are cleared.
    fn lower(&mut self, table: &DraftTable, check: &PlacedCheck, error: &Finding) {
        let checks = &mut self.after.table_mut(&table.name).checks;
        let fallback = CheckFallback::Warning(Text::verbatim(error.location.to_string()));
        checks.entry(check.condition.clone()).or_insert(fallback);
        if check.form != CheckForm::ReferenceRule {
            return;
        }
        let references = &mut self.after.references;
        references.insert(check.field.clone(), ReferenceVerdict::Failed);
        for other in table.checks_in(&check.column) {
            if let Some(verdict @ ReferenceVerdict::Suspected(_)) = references.get_mut(&other.field)
            {
                *verdict = ReferenceVerdict::Cleared;
            }
        }
    }

    /// Turns a column's references into rules. Gives whether it had any.
    fn demote_references(
        &mut self,
        table: &DraftTable,
        column: &str,
        verdict: &ReferenceVerdict,
    ) -> bool {
        let mut has_any = false;
        for check in table.checks_in(column) {
            if check.form != CheckForm::Reference {
                continue;
            }
            has_any = true;
            let earlier = self.before.references.get(&check.field);
            let verdict = match (earlier, verdict) {
                (Some(ReferenceVerdict::Cleared), ReferenceVerdict::Suspected(why)) => {
                    ReferenceVerdict::Unfit(why.clone())
                }
                _ => verdict.clone(),
            };
            if self.after.references.get(&check.field) == earlier {
                self.after.references.insert(check.field.clone(), verdict);
            }
        }
        has_any
    }

    /// A column becomes text and is then left out. A table becomes a plain list and is then left out.
    fn step_down(&mut self, table: &'a DraftTable, column: Option<&str>, why: Text) {
        let column = column.filter(|column| table.columns.iter().any(|own| own == column));
        let column = column.map(str::to_owned);
        if !self.handled.insert((&table.name, column.clone())) {
            return;
        }
        let conceded = self.after.table_mut(&table.name);
        match column {
            Some(column) => {
                let fallback = match conceded.columns.remove(&column) {
                    Some(ColumnFallback::AsText(first)) => ColumnFallback::LeftOut(first),
                    _ => ColumnFallback::AsText(why),
                };
                conceded.columns.insert(column, fallback);
            }
            None if conceded.plain_list.is_none() => conceded.plain_list = Some(why),
            None => conceded.left_out = Some(why),
        }
    }
}

/// The check of which a finding reports a breach.
fn breached_check<'a>(table: &'a DraftTable, error: &Finding) -> Option<&'a PlacedCheck> {
    if let Fact::FailedRule(failed) = error.message.fact() {
        let mut checks = table.checks.iter();
        return checks.find(|check| check.condition == failed.stated.condition);
    }
    let form = match error.rule {
        Rule::OutOfRange if error.lowerable => CheckForm::Bounds,
        Rule::MissingFile => CheckForm::File,
        _ => return None,
    };
    let column = error.column.as_deref()?;
    let mut checks = table.checks.iter();
    checks.find(|check| check.column == column && check.form == form)
}
