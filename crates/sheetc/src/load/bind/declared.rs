//! The headers that a table declares.

use crate::schema::{Header, Table};
use crate::suggest::{clean_key, loose};

/// What stands for a number or a map's key in a declared header.
pub(super) const PLACEHOLDER: &str = "{}";

/// The headers of a column as the project file writes them.
pub(in crate::load) fn spellings(header: &Header) -> Vec<String> {
    match header {
        Header::One(name) => vec![name.clone()],
        Header::Each(pattern) => vec![pattern.filled(PLACEHOLDER)],
        Header::EachRecord(patterns) => patterns
            .iter()
            .map(|pattern| pattern.filled(PLACEHOLDER))
            .collect(),
        Header::Fields(headers) => headers.iter().flat_map(spellings).collect(),
        Header::Zipped(names) => names.clone(),
    }
}

/// Every header and alias of a table that is not a pattern.
pub(super) struct DeclaredHeaders(Vec<DeclaredHeader>);

struct DeclaredHeader {
    name: String,
    loose: String,
}

impl DeclaredHeaders {
    pub(super) fn of(table: &Table) -> Self {
        let mut declared = Vec::new();
        for field in &table.columns {
            for spelling in spellings(&field.header).iter().chain(&field.aliases) {
                if !spelling.contains(PLACEHOLDER) {
                    let name = clean_key(spelling).into_owned();
                    let loose = loose(&name);
                    declared.push(DeclaredHeader { name, loose });
                }
            }
        }
        Self(declared)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|header| header.name.as_str())
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.names().any(|declared| declared == name)
    }

    /// The names that have this loose form.
    pub(super) fn loosely(&self, loose: &str) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(move |header| header.loose == loose)
            .map(|header| header.name.as_str())
    }
}
