//! Findings that a team has agreed to live with for now, so that only new ones fail.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Finding, Identity, Rule, Severity};

/// The version of the file's layout.
const FORMAT: u32 = 1;

/// These mean that something was not checked at all, so knowing them would hide what is new.
const NEVER_KNOWN: [Rule; 5] = [
    Rule::MergeConflict,
    Rule::InvalidSchema,
    Rule::UnreadableFile,
    Rule::LimitExceeded,
    Rule::MissingSheet,
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(expecting = "struct Entry")]
struct KnownFinding {
    #[serde(flatten)]
    identity: Identity,
    /// Tells the old finding from the new when a cell has gained a second one.
    #[serde(default)]
    value: Option<String>,
}

/// A baseline's file. The list is parsed only once the format is known to be ours.
#[derive(Deserialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    baseline: serde_json::Value,
}

#[derive(Clone, Debug)]
pub(crate) struct KnownFindings(Vec<KnownFinding>);

#[derive(Debug)]
pub(crate) enum InvalidBaseline {
    Malformed(serde_json::Error),
    OtherFormat(u32),
}

impl KnownFindings {
    /// The errors and warnings among some findings.
    pub(crate) fn of(findings: &[Finding]) -> Self {
        let mut known: Vec<KnownFinding> = findings
            .iter()
            .filter(|finding| can_be_known(finding))
            .map(|finding| KnownFinding {
                identity: Identity::of(finding),
                value: finding.value.clone(),
            })
            .collect();
        known.sort();
        Self(known)
    }

    pub(crate) fn from_json(json: &str) -> Result<Self, InvalidBaseline> {
        let json = json.trim_start_matches('\u{FEFF}');
        let stored: Stored = serde_json::from_str(json).map_err(InvalidBaseline::Malformed)?;
        if stored.format != FORMAT {
            return Err(InvalidBaseline::OtherFormat(stored.format));
        }
        let known = serde_json::from_value(stored.baseline).map_err(InvalidBaseline::Malformed)?;
        Ok(Self(known))
    }

    /// A finding to a line, so that a change to the file is easy to review.
    pub(crate) fn to_json(&self) -> String {
        let lines: Vec<String> = self
            .0
            .iter()
            .map(|known| format!("\n    {}", serde_json::to_string(known).unwrap_or_default()))
            .collect();
        let lines = lines.join(",");
        format!("{{\n  \"format\": {FORMAT},\n  \"baseline\": [{lines}\n  ]\n}}\n")
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes the known findings out of a list, and returns how many they were.
    pub(crate) fn remove_from(&self, findings: &mut Vec<Finding>) -> usize {
        let count_before = findings.len();
        let mut is_known = self.recognise(findings).into_iter();
        findings.retain(|_| is_known.next() != Some(true));
        count_before - findings.len()
    }

    /// Whether each finding is known. One line of the baseline excuses one finding.
    fn recognise(&self, findings: &[Finding]) -> Vec<bool> {
        let identities: Vec<Identity> = findings.iter().map(Identity::of).collect();
        let candidates = (0..findings.len()).filter(|at| can_be_known(&findings[*at]));
        let mut by_identity = Unclaimed::of(self.0.iter().map(|known| &known.identity));
        let mut by_value = Unclaimed::of(
            self.0
                .iter()
                .map(|known| (&known.identity, known.value.as_deref())),
        );
        let mut is_known = vec![false; findings.len()];

        // Findings whose value is unchanged claim their lines first.
        for at in candidates.clone() {
            let identity = &identities[at];
            is_known[at] =
                by_value.claim((identity, findings[at].value())) && by_identity.claim(identity);
        }
        // The others share what is left.
        for at in candidates {
            if !is_known[at] {
                is_known[at] = by_identity.claim(&identities[at]);
            }
        }
        is_known
    }
}

/// Whether a file is a baseline, even one with merge conflicts or of another format.
pub(crate) fn looks_like_baseline(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, b"\"baseline\"").is_some()
}

fn can_be_known(finding: &Finding) -> bool {
    finding.severity > Severity::Note && !NEVER_KNOWN.contains(&finding.rule)
}

/// How many lines of the baseline with each key no finding has claimed yet.
struct Unclaimed<K>(HashMap<K, usize>);

impl<K: Hash + Eq> Unclaimed<K> {
    fn of(keys: impl Iterator<Item = K>) -> Self {
        let mut counts = HashMap::new();
        for key in keys {
            *counts.entry(key).or_default() += 1;
        }
        Self(counts)
    }

    /// Takes one, and returns whether there was one to take.
    fn claim(&mut self, key: K) -> bool {
        match self.0.get_mut(&key) {
            Some(count) if *count > 0 => {
                *count -= 1;
                true
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::analyse;

    fn findings(prices: &str) -> Vec<Finding> {
        let schema = r#"
            format = 1
            [tables.Item]
            source = "a.csv"
            key = "id"
            columns = { id = "String", prices = "Vec<u8>" }
        "#;
        let sheet = format!("id,prices\naxe,\"{prices}\"\n");
        analyse(&[("sheetc.toml", schema), ("a.csv", &sheet)]).findings
    }

    #[test]
    fn a_second_mistake_in_a_cell_is_the_new_one_wherever_it_stands() {
        let stored = KnownFindings::of(&findings("1,old")).to_json();
        let known = KnownFindings::from_json(&stored).unwrap();
        let mut today = findings("new,old");
        assert_eq!(known.remove_from(&mut today), 1);
        let left: Vec<_> = today.iter().map(Finding::value).collect();
        assert_eq!(left, [Some("new")]);
    }

    #[test]
    fn a_known_cell_that_is_wrong_in_another_way_stays_known() {
        let known = KnownFindings::of(&findings("old"));
        let mut today = findings("other");
        assert_eq!(known.remove_from(&mut today), 1);
        assert_eq!(today, []);
    }
}
