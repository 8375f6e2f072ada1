//! Findings that a team has agreed to live with for now, so that only new ones fail.

use std::{collections::HashMap, fs, path::Path};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Finding, Identity, Rule, Severity, text};
use crate::error::{Error, ErrorKind};
use crate::report::Report;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    identity: Identity,
    /// Tells the old finding from the new when a cell has gained a second one.
    #[serde(default)]
    value: Option<String>,
}

/// A list of known findings.
#[derive(Clone, Debug)]
pub struct Baseline(Vec<Entry>);

/// These mean that something was not checked at all, so knowing them would hide what is new.
fn can_be_known(finding: &Finding) -> bool {
    finding.severity > Severity::Note
        && ![
            Rule::InvalidSchema,
            Rule::UnreadableFile,
            Rule::LimitExceeded,
            Rule::MissingSheet,
        ]
        .contains(&finding.rule)
}

impl Baseline {
    /// The errors and warnings of a report.
    pub fn of(report: &Report) -> Self {
        let known = report
            .findings
            .iter()
            .filter(|finding| can_be_known(finding));
        let mut entries: Vec<Entry> = known
            .map(|finding| Entry {
                identity: Identity::of(finding),
                value: finding.value.clone(),
            })
            .collect();
        entries.sort();
        Self(entries)
    }

    /// Reads a file that [`Baseline::write`] wrote.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Stored {
            format: u32,
            #[serde(default)]
            baseline: serde_json::Value,
        }
        let (path, shown) = (path.as_ref(), path.as_ref().display());
        let text = fs::read_to_string(path).map_err(|error| Error::read(path, error))?;
        let invalid = |error: serde_json::Error| {
            Error::at(
                ErrorKind::Read,
                path,
                text!(
                    "{shown} is not a baseline: {error}",
                    "{shown} 파일은 베이스라인이 아닙니다: {error}"
                ),
            )
        };
        match serde_json::from_str(text.trim_start_matches('\u{FEFF}')).map_err(invalid)? {
            Stored {
                format: FORMAT,
                baseline,
            } => serde_json::from_value(baseline).map(Self).map_err(invalid),
            Stored { format, .. } => Err(Error::at(
                ErrorKind::Read,
                path,
                text!(
                    "{shown} is a baseline of format {format}; update sheetc",
                    "{shown} 파일의 형식({format})을 읽으려면 sheetc를 업데이트하세요"
                ),
            )),
        }
    }

    /// Writes it as JSON, an entry to a line. Only an earlier baseline is replaced.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if fs::read(path).is_ok_and(|old| {
            !old.is_empty() && memchr::memmem::find(&old, b"\"baseline\"").is_none()
        }) {
            return Err(Error::foreign(path));
        }
        let lines: Vec<String> = self
            .0
            .iter()
            .map(|entry| format!("\n    {}", serde_json::to_string(entry).unwrap_or_default()))
            .collect();
        crate::output::replace(
            path,
            format!(
                "{{\n  \"format\": {FORMAT},\n  \"baseline\": [{}\n  ]\n}}\n",
                lines.join(",")
            )
            .as_bytes(),
        )
    }

    /// How many findings it lists.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it lists none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Report {
    /// The report without the findings that a baseline knows. A catalog with errors stays withheld.
    #[must_use]
    pub fn without(mut self, baseline: &Baseline) -> Self {
        let identities: Vec<Identity> = self.findings.iter().map(Identity::of).collect();
        let mut exact: HashMap<(&Identity, Option<&str>), usize> = HashMap::new();
        let mut left: HashMap<&Identity, usize> = HashMap::new();
        for entry in &baseline.0 {
            *exact
                .entry((&entry.identity, entry.value.as_deref()))
                .or_default() += 1;
            *left.entry(&entry.identity).or_default() += 1;
        }
        let take = |count: Option<&mut usize>| {
            count
                .filter(|count| **count > 0)
                .map(|count| *count -= 1)
                .is_some()
        };
        let mut known = vec![false; identities.len()];
        // Findings whose value is unchanged claim their entries first; the others share what is left.
        for by_value in [true, false] {
            for (at, finding) in self.findings.iter().enumerate() {
                if known[at] || !can_be_known(finding) {
                    continue;
                }
                let identity = &identities[at];
                let may_claim = !by_value || take(exact.get_mut(&(identity, finding.value())));
                known[at] = may_claim && take(left.get_mut(identity));
            }
        }
        self.known += known.iter().filter(|known| **known).count();
        let mut known = known.into_iter();
        self.findings.retain(|_| known.next() != Some(true));
        self
    }
}
