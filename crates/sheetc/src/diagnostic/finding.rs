//! One finding: its rule, its place, its facts and how serious it is.

use std::sync::Arc;

use super::facts::hint::Hint;
use super::facts::relation::Relation;
use super::facts::too_many_findings::TooManyFindings;
use super::facts::{Fact, Wording};
use super::line_to_paste::LineToPaste;
use super::location::{Address, Location, Span};
use super::message::Message;
use super::rule::{Rule, Severity};
use super::text::Language;

/// One mistake, doubt or remark about the sheets or the project file.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(crate) rule: Rule,
    pub(crate) severity: Severity,
    pub(crate) message: Message,
    pub(crate) location: Location,
    /// The bytes of the cell's text that are at fault, where that is only a part of it.
    pub(crate) span_in_cell: Option<Span>,
    pub(crate) table: Option<Arc<str>>,
    pub(crate) column: Option<Arc<str>>,
    /// The key of the row, which stays the same when rows move.
    pub(crate) row_key: Option<String>,
    pub(crate) value: Option<String>,
    pub(crate) suggestion: Option<String>,
    pub(crate) related: Vec<Related>,
    /// What declares the column or the variant that it finds unknown.
    pub(crate) line_to_paste: Option<Arc<LineToPaste>>,
    /// Whether the catalog is whole in spite of it, so that it may be lowered or silenced.
    pub(crate) lowerable: bool,
    /// Whether its severity was stated for it alone, and so outranks `[lints]`.
    pub(crate) own_level: bool,
}

/// How many findings one table or one check may give. Each takes a few hundred bytes, and a sheet
/// can have millions of wrong cells.
pub(crate) const MOST_FINDINGS: usize = 200_000;

/// Cuts a list that has run past [`MOST_FINDINGS`], and says so at its end.
pub(crate) fn bounded(mut findings: Vec<Finding>) -> Vec<Finding> {
    if let Some(first_cut) = findings.get(MOST_FINDINGS) {
        let fact = TooManyFindings {
            most: MOST_FINDINGS,
        };
        let last = Finding {
            table: first_cut.table.clone(),
            ..Finding::new(fact, first_cut.location.clone())
        };
        findings.truncate(MOST_FINDINGS);
        findings.push(last);
    }
    findings
}

/// Another place that a finding involves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Related {
    pub(crate) location: Location,
    pub(crate) relation: Relation,
}

impl Finding {
    pub(crate) fn new(fact: impl Into<Fact>, location: Location) -> Self {
        let message = Message::new(fact);
        let rule = message.fact().rule();
        Self {
            rule,
            severity: rule.default_severity(),
            message,
            location,
            span_in_cell: None,
            table: None,
            column: None,
            row_key: None,
            value: None,
            suggestion: None,
            related: Vec::new(),
            line_to_paste: None,
            lowerable: rule.is_lowerable(),
            own_level: false,
        }
    }

    pub(crate) fn with_value(mut self, value: impl Into<String>) -> Self {
        self.value = Some(value.into());
        self
    }

    pub(crate) fn suggesting(mut self, suggestion: Option<impl Into<String>>) -> Self {
        self.suggestion = suggestion.map(Into::into);
        self
    }

    pub(crate) fn with_related(mut self, location: Location, relation: Relation) -> Self {
        self.related.push(Related { location, relation });
        self
    }

    pub(crate) fn with_hint(mut self, hint: Hint) -> Self {
        self.message = self.message.with_hint(hint);
        self
    }

    pub(crate) fn under_overlays(mut self, names: Vec<Arc<str>>) -> Self {
        self.message = self.message.under_overlays(names);
        self
    }

    pub(crate) fn in_table(mut self, table: &Arc<str>) -> Self {
        self.table = Some(table.clone());
        self
    }

    pub(crate) fn in_column(mut self, column: &Arc<str>) -> Self {
        self.column = Some(column.clone());
        self
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self.own_level = true;
        self
    }

    /// The rule's name, such as `dangling-ref`.
    pub fn rule(&self) -> &'static str {
        self.rule.name()
    }

    /// How serious it is, after the project's lint levels.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, for a designer.
    pub fn message(&self, language: Language) -> &str {
        self.message.get(language)
    }

    /// The file, relative to the project folder and written with `/`.
    pub fn file(&self) -> &str {
        self.location.file.as_str()
    }

    /// The sheet, if the file is a workbook.
    pub fn sheet(&self) -> Option<&str> {
        self.location.sheet.as_deref()
    }

    /// The cell, as a spreadsheet program shows it.
    pub fn cell(&self) -> Option<Address> {
        self.location.cell
    }

    /// The physical line, from 1, if the file is text.
    pub fn line(&self) -> Option<u32> {
        self.location.line
    }

    /// The overlays that cause it. There are none if the base has it too.
    pub fn overlays(&self) -> impl Iterator<Item = &str> {
        self.message.overlays().iter().map(|name| &**name)
    }

    /// The text that is at fault.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// The text to put in place of [`Finding::value`].
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}
