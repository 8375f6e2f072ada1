//! The headers that a sheet has, in the forms in which they are compared.

use std::collections::HashMap;
use std::ops::Index;

use crate::diagnostic::Col;
use crate::notation::wildcard;
use crate::schema::Layout;
use crate::structure::{HeaderCell, HeaderTree};
use crate::suggest::loose;

/// The position of a header among a sheet's, from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct HeaderId(usize);

pub(super) struct SheetHeader<'a> {
    pub(super) id: HeaderId,
    pub(super) cell: &'a HeaderCell,
    /// What it is taken for: its own name, or the header that it misspells.
    pub(super) name: &'a str,
    pub(super) loose: String,
    /// Whether it is listed under `ignore` or starts as a comment does.
    pub(super) is_memo: bool,
}

/// A header that is taken for the one that it misspells.
pub(super) struct Respelling {
    pub(super) header: HeaderId,
    pub(super) meant: String,
}

impl Respelling {
    /// That of one header, among some that are in the order of their headers.
    pub(super) fn of(header: HeaderId, all: &[Self]) -> Option<&Self> {
        let at = all.binary_search_by_key(&header, |it| it.header).ok()?;
        Some(&all[at])
    }
}

/// A header that may be a column's.
pub(super) struct HeaderMatch {
    pub(super) header: HeaderId,
    /// The proper name, if the header is only an alias of it.
    pub(super) alias_of: Option<String>,
}

pub(super) struct SheetHeaders<'a> {
    headers: Vec<SheetHeader<'a>>,
    by_loose: HashMap<String, Vec<HeaderId>>,
}

impl<'a> SheetHeaders<'a> {
    pub(super) fn new(
        tree: &'a HeaderTree,
        layout: &Layout,
        respellings: &'a [Respelling],
    ) -> Self {
        let mut headers = Vec::new();
        let mut by_loose: HashMap<String, Vec<HeaderId>> = HashMap::new();
        for cell in tree.leaves() {
            let id = HeaderId(headers.len());
            let name = match Respelling::of(id, respellings) {
                Some(respelling) => &respelling.meant,
                None => &cell.name,
            };
            let loose = loose(name);
            by_loose.entry(loose.clone()).or_default().push(id);
            headers.push(SheetHeader {
                id,
                cell,
                name,
                loose,
                is_memo: is_memo(name, layout),
            });
        }
        Self { headers, by_loose }
    }

    /// All of them, left to right.
    pub(super) fn iter(&self) -> impl Iterator<Item = &SheetHeader<'a>> {
        self.headers.iter()
    }

    /// Those that have this loose form, left to right.
    pub(super) fn loosely(&self, loose: &str) -> impl Iterator<Item = &SheetHeader<'a>> {
        let ids = self.by_loose.get(loose).into_iter().flatten();
        ids.map(|id| &self[*id])
    }

    /// The column in which one more header would be typed.
    pub(super) fn next_free_col(&self) -> Col {
        match self.headers.last() {
            Some(last) => Col(last.cell.col().0.saturating_add(1)),
            None => Col(0),
        }
    }
}

impl<'a> Index<HeaderId> for SheetHeaders<'a> {
    type Output = SheetHeader<'a>;

    fn index(&self, id: HeaderId) -> &SheetHeader<'a> {
        &self.headers[id.0]
    }
}

fn is_memo(name: &str, layout: &Layout) -> bool {
    let is_ignored = layout.ignore.iter().any(|pattern| wildcard(pattern, name));
    is_ignored || layout.comment.iter().any(|marker| name.starts_with(marker))
}
