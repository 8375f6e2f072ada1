//! What accessors call. Each thread remembers a version, so a read writes nothing that is shared.

use std::cell::Cell;
use std::thread::LocalKey;

use super::backing::Backing;
use super::indexes::{Indexes, KeyPart};
use super::numbering::Numbering;
use super::pages::Pages;
use super::store::Store;
use super::values::{RowId, Values};
use super::version::{NO_VERSION, Version};

/// No version has a higher number, so a thread that claims this one never looks for another.
const PINNED: usize = usize::MAX;

/// The version that one thread reads.
pub(crate) struct Cache {
    number: Cell<usize>,
    version: Cell<&'static Version>,
    /// Those of `version`, held here so that reading a field follows one pointer fewer.
    columns: Cell<&'static [Pages]>,
}

impl Cache {
    pub(crate) const fn new() -> Self {
        Self {
            number: Cell::new(0),
            version: Cell::new(&NO_VERSION),
            columns: Cell::new(&[]),
        }
    }

    #[inline]
    fn update(&self, store: &Store) {
        if self.number.get() < store.latest_number() {
            self.take_latest(store);
        }
    }

    #[cold]
    #[inline(never)]
    fn take_latest(&self, store: &Store) {
        let (number, version) = store.latest();
        self.number.set(number);
        self.version.set(version);
        self.columns.set(&version.columns);
    }
}

/// Gives a thread its number back, even if it panics.
struct Pin<'a> {
    cache: &'a Cache,
    number: usize,
}

impl Drop for Pin<'_> {
    fn drop(&mut self) {
        self.cache.number.set(self.number);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub(crate) store: &'static Store,
    pub(crate) cache: &'static LocalKey<Cache>,
}

impl Reader {
    pub(crate) fn pinned<T>(self, read: impl FnOnce() -> T) -> T {
        self.cache.with(|cache| {
            cache.update(self.store);
            let number = cache.number.replace(PINNED);
            let _pin = Pin { cache, number };
            read()
        })
    }

    pub(crate) fn shared_hash(self) -> u64 {
        self.version().shared_hash
    }

    #[inline]
    fn version(self) -> &'static Version {
        self.cache.with(|cache| {
            cache.update(self.store);
            cache.version.get()
        })
    }

    /// A column of this thread's version, unless there is a later one that it should take.
    #[inline(always)]
    fn current_pages(self, column: usize) -> Option<Pages> {
        let (number, columns) = self.cache.with(|it| (it.number.get(), it.columns.get()));
        if number < self.store.latest_number() {
            return None;
        }
        columns.get(column).copied()
    }

    /// The bytes of a row's value in a column of numbers, variants or references.
    #[inline(always)]
    pub(crate) fn bytes<const N: usize>(self, column: usize, slot: u32) -> [u8; N] {
        match self.current_pages(column).and_then(|it| it.bytes(slot)) {
            Some(bytes) => bytes,
            None => self.bytes_after_load(column, slot),
        }
    }

    #[cold]
    #[inline(never)]
    fn bytes_after_load<const N: usize>(self, column: usize, slot: u32) -> [u8; N] {
        let (values, at) = self.cell_after_load(column, slot);
        values.bytes(at)
    }

    /// The page that holds a row's value in a column, and its position there.
    #[inline(always)]
    pub(crate) fn cell(self, column: usize, slot: u32) -> (&'static Values<'static>, u32) {
        match self.current_pages(column).and_then(|it| it.cell(slot)) {
            Some(cell) => cell,
            None => self.cell_after_load(column, slot),
        }
    }

    /// Another thread can hand a pinned one a row that was added since. The latest version has it.
    #[cold]
    #[inline(never)]
    fn cell_after_load(self, column: usize, slot: u32) -> (&'static Values<'static>, u32) {
        let cell = self.version().columns[column].cell(slot);
        cell.unwrap_or_else(|| self.store.latest().1.columns[column].known_cell(slot))
    }

    #[inline]
    fn indexes(self) -> Indexes {
        Indexes {
            schema: self.store.schema,
            version: self.version(),
        }
    }

    #[inline]
    pub(crate) fn all<T>(self, family: usize, handle: fn(RowId) -> T) -> Backing<T> {
        Backing::table(self.version().families[family], handle)
    }

    fn numbering(self, family: usize) -> Numbering {
        Numbering {
            store: self.store,
            members: self.store.schema.families[family],
        }
    }

    /// How many rows a family has ever had.
    pub(crate) fn count(self, family: usize) -> usize {
        self.numbering(family).count(self.version())
    }

    pub(crate) fn index(self, family: usize, row: RowId) -> usize {
        self.numbering(family).index(row)
    }

    pub(crate) fn at_index(self, family: usize, index: usize) -> Option<RowId> {
        self.numbering(family).row(self.version(), index)
    }

    #[inline]
    pub(crate) fn row(self, lookup: usize, key: &[KeyPart<'_>]) -> Option<RowId> {
        self.indexes().row(lookup, key)
    }

    #[inline]
    pub(crate) fn rows<T>(
        self,
        lookup: usize,
        key: &[KeyPart<'_>],
        handle: fn(RowId) -> T,
    ) -> Backing<T> {
        let rows = self.indexes().rows(lookup, key).unwrap_or_default();
        Backing::Rows { rows, handle }
    }

    #[inline]
    pub(crate) fn referrers<T>(
        self,
        backref: usize,
        row: RowId,
        handle: fn(RowId) -> T,
    ) -> Backing<T> {
        let rows = self.indexes().referrers(backref, row).unwrap_or_default();
        Backing::Rows { rows, handle }
    }
}
