//! Where the values of a list are, in a live crate. Each kind stays in the version that it came from.

use std::ops::Range;

use super::row_list::RowList;
use super::values::{RowId, Values};

#[derive(Clone, Copy)]
pub(crate) enum Backing<T: 'static> {
    Slice(&'static [T]),
    /// Each is made on demand, by `read` from its position among `elements`.
    Read {
        elements: &'static Values<'static>,
        start: u32,
        len: u32,
        read: fn(&'static Values<'static>, u32) -> T,
    },
    Rows {
        rows: &'static [RowId],
        handle: fn(RowId) -> T,
    },
    Table {
        rows: &'static RowList,
        len: u32,
        handle: fn(RowId) -> T,
    },
}

impl<T> Backing<T> {
    /// The list at a position of a page.
    #[inline]
    pub(crate) fn list(
        lists: &'static Values<'static>,
        at: u32,
        read: fn(&'static Values<'static>, u32) -> T,
    ) -> Self {
        let span = lists.span(at);
        Self::Read {
            elements: lists.part(0),
            start: span.start,
            len: span.end - span.start,
            read,
        }
    }

    /// The group at a position of a page.
    #[inline]
    pub(crate) fn group(groups: &'static Values<'static>, at: u32, handle: fn(RowId) -> T) -> Self {
        let rows = &groups.groups[at as usize].0;
        Self::Rows { rows, handle }
    }

    #[inline]
    pub(super) fn table(rows: &'static RowList, handle: fn(RowId) -> T) -> Self {
        let len = rows.len();
        Self::Table { rows, len, handle }
    }
}

impl<T: Copy> Backing<T> {
    #[inline]
    pub(crate) const fn len(&self) -> usize {
        match *self {
            Self::Slice(items) => items.len(),
            Self::Rows { rows, .. } => rows.len(),
            Self::Read { len, .. } | Self::Table { len, .. } => len as usize,
        }
    }

    /// Folds the values at some positions that the list has.
    #[inline]
    pub(crate) fn fold<B>(
        self,
        positions: Range<usize>,
        start: B,
        mut step: impl FnMut(B, T) -> B,
    ) -> B {
        if let Self::Table { rows, handle, .. } = self {
            let positions = positions.start as u32..positions.end as u32;
            return rows.fold(positions, start, |folded, row| step(folded, handle(row)));
        }
        positions.filter_map(|it| self.get(it)).fold(start, step)
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> Option<T> {
        (position < self.len()).then(|| match *self {
            Self::Slice(items) => items[position],
            Self::Read {
                elements,
                start,
                read,
                ..
            } => read(elements, start + position as u32),
            Self::Rows { rows, handle } => handle(rows[position]),
            Self::Table { rows, handle, .. } => handle(rows.get(position as u32)),
        })
    }
}
