//! The headers that a table declares.

use std::collections::HashMap;

use super::sheet_headers::SheetHeader;
use crate::schema::{Header, Table};
use crate::suggest::{clean_key, loose};

/// What stands for a number or a map's key in a declared header.
pub(super) const PLACEHOLDER: &str = "{}";

/// The headers of a column as the project file writes them.
pub(in crate::load) fn spellings(header: &Header) -> Vec<String> {
    match header {
        Header::One(name) | Header::Repeated(name) => vec![name.clone()],
        Header::Each(pattern) => vec![pattern.filled(PLACEHOLDER)],
        Header::EachRecord(patterns) => patterns
            .iter()
            .map(|pattern| pattern.filled(PLACEHOLDER))
            .collect(),
        Header::Fields(headers) => headers.iter().flat_map(spellings).collect(),
        Header::Zipped(names) | Header::RepeatedRecord(names) => names.clone(),
        Header::Tagged(headers) => {
            let all = std::iter::once(&headers.tag).chain(&headers.values);
            all.cloned().collect()
        }
    }
}

/// Every header and alias of a table that is not a pattern.
#[derive(Default)]
pub(super) struct DeclaredHeaders {
    names: Vec<String>,
    /// The positions of the names that have each loose form.
    by_loose: HashMap<String, Vec<usize>>,
}

impl DeclaredHeaders {
    pub(super) fn of(table: &Table) -> Self {
        let mut declared = Self::default();
        for field in &table.columns {
            for spelling in spellings(&field.header).iter().chain(&field.aliases) {
                if !spelling.contains(PLACEHOLDER) {
                    declared.add(clean_key(spelling).into_owned());
                }
            }
        }
        declared
    }

    fn add(&mut self, name: String) {
        let alike = self.by_loose.entry(loose(&name)).or_default();
        alike.push(self.names.len());
        self.names.push(name);
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub(super) fn contains(&self, header: &SheetHeader<'_>) -> bool {
        self.loosely(&header.loose).any(|name| name == header.name)
    }

    /// The names that have this loose form.
    pub(super) fn loosely(&self, loose: &str) -> impl Iterator<Item = &str> {
        let positions = self.by_loose.get(loose).into_iter().flatten();
        positions.map(|at| self.names[*at].as_str())
    }
}
