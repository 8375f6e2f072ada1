//! Hash tables that are built at first use, and share pages with the ones that they replace.

use std::sync::OnceLock;

use super::values::RowId;

const PAGE_PLACES: usize = 512;
/// At most half of the places are full, which keeps the walk to an empty one short.
const PLACES_PER_ENTRY: usize = 2;

pub(super) trait Entry: Copy + PartialEq + 'static {
    const EMPTY: Self;

    fn is_empty(&self) -> bool;
}

impl Entry for RowId {
    const EMPTY: Self = Self::NONE;

    #[inline]
    fn is_empty(&self) -> bool {
        *self == Self::NONE
    }
}

/// Rows that have something in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RowsEntry {
    /// The hash of their key, or the row that they refer to.
    pub(super) label: u64,
    pub(super) rows: &'static [RowId],
}

impl Entry for RowsEntry {
    const EMPTY: Self = Self {
        label: 0,
        rows: &[],
    };

    #[inline]
    fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

/// It has open addressing and linear probing.
pub(super) struct HashTable<E: 'static> {
    pages: Vec<&'static [E]>,
    /// The number of places, less one.
    mask: usize,
}

impl<E: Entry> HashTable<E> {
    /// Each entry comes with its hash.
    pub(super) fn new(entries: &[(u64, E)], previous: Option<&Self>) -> Self {
        let mask = (entries.len() * PLACES_PER_ENTRY).next_power_of_two() - 1;
        let mut places = vec![E::EMPTY; mask + 1];
        for (hash, entry) in entries {
            let mut at = *hash as usize & mask;
            while !places[at].is_empty() {
                at = (at + 1) & mask;
            }
            places[at] = *entry;
        }
        let old_pages = previous.map_or(&[][..], |previous| &previous.pages);
        let pages = places.chunks(PAGE_PLACES).enumerate();
        let pages = pages.map(|(at, page)| share(page, old_pages.get(at).copied()));
        Self {
            pages: pages.collect(),
            mask,
        }
    }

    #[inline]
    pub(super) fn find(&self, hash: u64, is_wanted: impl Fn(E) -> bool) -> Option<E> {
        let mut at = hash as usize & self.mask;
        loop {
            let entry = self.pages[at / PAGE_PLACES][at % PAGE_PLACES];
            if entry.is_empty() {
                return None;
            }
            if is_wanted(entry) {
                return Some(entry);
            }
            at = (at + 1) & self.mask;
        }
    }
}

/// The old items if they are the same, and otherwise a copy that is never freed.
pub(super) fn share<T: Copy + PartialEq>(items: &[T], old: Option<&'static [T]>) -> &'static [T] {
    match old {
        Some(old) if old == items => old,
        _ => Box::leak(items.into()),
    }
}

/// An index, which the first thread that needs it builds.
pub(super) struct LazyTable<E: 'static> {
    built: OnceLock<HashTable<E>>,
    /// The latest that was built for an earlier version.
    previous: Option<&'static HashTable<E>>,
}

impl<E> LazyTable<E> {
    /// The index of a new version: the old one, unless what it is made from has changed.
    pub(super) fn after(old: Option<&'static Self>, is_changed: bool) -> &'static Self {
        match old {
            Some(old) if !is_changed => old,
            _ => Box::leak(Box::new(Self {
                built: OnceLock::new(),
                previous: old.and_then(|old| old.built.get().or(old.previous)),
            })),
        }
    }

    #[inline]
    pub(super) fn get(
        &self,
        build: impl FnOnce(Option<&HashTable<E>>) -> HashTable<E>,
    ) -> &HashTable<E> {
        self.built.get_or_init(|| build(self.previous))
    }
}
