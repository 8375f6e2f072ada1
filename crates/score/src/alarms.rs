//! Groups errors and warnings by their cause.

use serde::Serialize;

use crate::set::{ColumnId, Set};
use crate::sheetc::{Finding, Severity};

/// What is reported on a set.
#[derive(Default, Serialize)]
pub struct Alarms {
    pub errors: usize,
    pub warnings: usize,
    pub causes: Vec<Cause>,
}

#[derive(Serialize)]
pub struct Cause {
    /// The first finding that has it.
    pub finding: String,
    pub count: usize,
    #[serde(skip)]
    key: CauseKey,
}

#[derive(PartialEq)]
enum CauseKey {
    /// A misspelt word is one cause, however many headers have it.
    Word(String),
    Column {
        rule: String,
        column: ColumnId,
    },
    File {
        rule: String,
        file: Option<String>,
    },
}

impl CauseKey {
    fn of(finding: &Finding) -> Self {
        let rule = finding.rule.clone();
        if rule == "spelling"
            && let Some(word) = finding.message.split('`').nth(1)
        {
            return Self::Word(word.to_lowercase());
        }
        match finding.place {
            Some(place) => Self::Column {
                rule,
                column: place.column,
            },
            None => Self::File {
                rule,
                file: finding.file.clone(),
            },
        }
    }
}

impl Alarms {
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>, set: &Set) -> Self {
        let mut alarms = Self::default();
        for finding in findings {
            match finding.severity {
                Severity::Error => alarms.errors += 1,
                Severity::Warning => alarms.warnings += 1,
                Severity::Note => continue,
            }
            let key = CauseKey::of(finding);
            match alarms.causes.iter_mut().find(|cause| cause.key == key) {
                Some(cause) => cause.count += 1,
                None => alarms.causes.push(Cause {
                    finding: finding.describe(set),
                    count: 1,
                    key,
                }),
            }
        }
        alarms
    }
}

impl std::fmt::Display for Cause {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.count {
            1 => write!(formatter, "{}", self.finding),
            count => write!(formatter, "{} (and {} more)", self.finding, count - 1),
        }
    }
}
