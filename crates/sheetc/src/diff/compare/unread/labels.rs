//! Names for a sheet's columns that stay the same when columns are inserted or moved.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagnostic::Col;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum ColumnLabel {
    /// `repeat` counts the columns to its left that have the same header.
    Header { name: Arc<str>, repeat: usize },
    /// So many columns to its left have no header either.
    Headerless(usize),
}

impl ColumnLabel {
    pub(super) fn header(&self) -> Option<Arc<str>> {
        match self {
            Self::Header { name, .. } => Some(name.clone()),
            Self::Headerless(_) => None,
        }
    }
}

/// The columns that have headers, left to right.
#[derive(Default)]
pub(super) struct ColumnLabels(Vec<(Col, ColumnLabel)>);

impl ColumnLabels {
    pub(super) fn new(headers: impl Iterator<Item = (Col, Arc<str>)>) -> Self {
        let mut counts: HashMap<Arc<str>, usize> = HashMap::new();
        let mut labels = Vec::new();
        for (col, name) in headers {
            let count = counts.entry(name.clone()).or_default();
            let repeat = *count;
            *count += 1;
            labels.push((col, ColumnLabel::Header { name, repeat }));
        }
        Self(labels)
    }

    pub(super) fn of(&self, col: Col) -> ColumnLabel {
        match self.0.binary_search_by_key(&col, |(own, _)| *own) {
            Ok(position) => self.0[position].1.clone(),
            Err(headers) => ColumnLabel::Headerless(usize::from(col.0).saturating_sub(headers)),
        }
    }
}
