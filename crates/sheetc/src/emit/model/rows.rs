//! Rows as numbers and in lists, which is what indexes and stored references are made of.

use std::sync::Arc;

use super::tables::TableModel;
use crate::load::RowId;
use crate::schema::TableId;

/// Numbers the rows of some concrete tables from 0, one table after another. A row's number is its
/// *ordinal*, which is how a reference to it is stored.
#[derive(Debug, Default)]
pub(crate) struct RowNumbering {
    tables: Vec<NumberedTable>,
    count: u32,
}

#[derive(Debug)]
struct NumberedTable {
    first_ordinal: u32,
    members: MemberStarts,
}

/// Where each member's rows start among those of one table. Every reference to the table shares it.
#[derive(Clone, Debug, Default)]
pub(super) struct MemberStarts(Arc<[MemberStart]>);

#[derive(Debug)]
struct MemberStart {
    member: TableId,
    rows_before: u32,
}

impl MemberStarts {
    pub(super) fn of<'m>(members: impl Iterator<Item = &'m TableModel>) -> Self {
        let mut starts = Vec::new();
        let mut rows_before = 0;
        for member in members {
            starts.push(MemberStart {
                member: member.id,
                rows_before,
            });
            rows_before += member.row_count;
        }
        starts.sort_by_key(|start| start.member);
        Self(starts.into())
    }

    #[inline]
    fn rows_before(&self, member: TableId) -> Option<u32> {
        let found = self.0.binary_search_by_key(&member, |start| start.member);
        Some(self.0[found.ok()?].rows_before)
    }
}

impl RowNumbering {
    pub(super) fn append(&mut self, table: &TableModel, members: MemberStarts) {
        self.tables.push(NumberedTable {
            first_ordinal: self.count,
            members,
        });
        self.count += table.row_count;
    }

    /// How many rows there are.
    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    pub(crate) fn ordinal(&self, row: RowId) -> u32 {
        for table in &self.tables {
            if let Some(rows_before) = table.members.rows_before(row.table) {
                return table.first_ordinal + rows_before + row.at;
            }
        }
        self.count + row.at
    }
}

/// Lists of rows, laid end to end.
#[derive(Clone, Debug)]
pub(crate) struct RowLists {
    bounds: Vec<u32>,
    rows: Vec<RowId>,
}

impl RowLists {
    pub(super) fn new() -> Self {
        Self {
            bounds: vec![0],
            rows: Vec::new(),
        }
    }

    pub(super) fn of(all: Vec<Vec<RowId>>) -> Self {
        let mut lists = Self::new();
        for list in all {
            lists.push(list);
        }
        lists
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = RowId>) {
        self.rows.extend(list);
        self.bounds.push(self.rows.len() as u32);
    }

    /// Where each list starts in [`Self::rows`], and then where the last one ends.
    pub(crate) fn bounds(&self) -> &[u32] {
        &self.bounds
    }

    /// The rows of all the lists.
    pub(crate) fn rows(&self) -> &[RowId] {
        &self.rows
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[RowId]> {
        self.bounds
            .windows(2)
            .map(|bounds| &self.rows[bounds[0] as usize..bounds[1] as usize])
    }
}
