//! Findings as plain data: which rule, what it says, and where.

mod explanation;
mod identity;
mod location;
mod rule;
mod text;

use std::sync::Arc;

pub(crate) use self::identity::Identity;
pub use self::location::Address;
pub(crate) use self::location::{Col, FileName, Location, Span};
pub(crate) use self::rule::Rule;
pub use self::rule::Severity;
pub use self::text::Language;
pub(crate) use self::text::{Text, listed, quoted, text};

/// One mistake, doubt or remark about the sheets or the project file.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(crate) rule: Rule,
    pub(crate) severity: Severity,
    pub(crate) message: Text,
    pub(crate) location: Location,
    pub(crate) table: Option<Arc<str>>,
    pub(crate) column: Option<Arc<str>>,
    /// The key of the row, which stays the same when rows move.
    pub(crate) row_key: Option<String>,
    pub(crate) value: Option<String>,
    pub(crate) suggestion: Option<String>,
    pub(crate) related: Vec<Related>,
    /// What the findings of one rule and column must share to have one cause, such as a target
    /// table or a rule's text. It reads as a sentence about them all.
    pub(crate) cause: Option<Arc<Text>>,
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
        let message = text!(
            "there are more than {MOST_FINDINGS} findings here, and the rest are not listed",
            "여기에 문제가 {MOST_FINDINGS}개 넘게 있어 나머지는 표시하지 않습니다"
        );
        let last = Finding {
            table: first_cut.table.clone(),
            ..Finding::new(Rule::LimitExceeded, first_cut.location.clone(), message)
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
    pub(crate) message: Text,
}

impl Finding {
    pub(crate) fn new(rule: Rule, location: Location, message: Text) -> Self {
        Self {
            rule,
            severity: rule.default_severity(),
            message,
            location,
            table: None,
            column: None,
            row_key: None,
            value: None,
            suggestion: None,
            related: Vec::new(),
            cause: None,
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

    pub(crate) fn with_related(mut self, location: Location, message: Text) -> Self {
        self.related.push(Related { location, message });
        self
    }

    pub(crate) fn because(mut self, cause: impl Into<Arc<Text>>) -> Self {
        self.cause = Some(cause.into());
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
        (self.severity, self.own_level) = (severity, true);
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

    /// The text that is at fault.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// The text to put in place of [`Finding::value`].
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}
