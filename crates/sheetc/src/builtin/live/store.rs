//! Every version that has been loaded, and which is the latest.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::error::LoadError;
use super::linking::KnownGroups;
use super::schema::Schema;
use super::update::next_version;
use super::version::{Growth, NO_VERSION, Version};

/// The number of the version that is built in. Each load that changes anything adds one.
const BUILT_IN: usize = 1;

type Block = Box<[OnceLock<&'static Version>]>;

pub(crate) struct Store {
    pub(super) schema: &'static Schema,
    built_in: &'static [u8],
    latest: AtomicUsize,
    /// Block `n` holds the versions whose numbers have `n` as their highest bit. Unlike a `Vec`,
    /// these can be read while another thread adds one.
    blocks: [OnceLock<Block>; usize::BITS as usize],
    /// A thread that loads holds this.
    groups: Mutex<Option<KnownGroups>>,
}

impl Store {
    pub(crate) const fn new(schema: &'static Schema, built_in: &'static [u8]) -> Self {
        Self {
            schema,
            built_in,
            latest: AtomicUsize::new(BUILT_IN),
            blocks: [const { OnceLock::new() }; usize::BITS as usize],
            groups: Mutex::new(None),
        }
    }

    /// Only for comparing. A thread that finds it changed calls `latest`, which synchronises.
    #[inline]
    pub(super) fn latest_number(&self) -> usize {
        self.latest.load(Ordering::Relaxed)
    }

    pub(super) fn latest(&self) -> (usize, &'static Version) {
        let number = self.latest.load(Ordering::Acquire);
        // A loaded version is in its place before its number is published.
        (number, self.place(number).get_or_init(|| self.first()))
    }

    /// The first version that passes a test, which the latest passes and so do all between them.
    pub(super) fn first_with(&self, test: impl Fn(&Version) -> bool) -> Growth {
        let mut low = BUILT_IN;
        let mut high = self.latest().0;
        // Most rows are built in.
        if test(self.numbered(low)) {
            high = low;
        }
        while low < high {
            let middle = low.midpoint(high);
            if test(self.numbered(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Growth {
            before: self.numbered(low - 1),
            after: self.numbered(low),
        }
    }

    /// A version up to the latest.
    fn numbered(&self, number: usize) -> &'static Version {
        if number < BUILT_IN {
            return &NO_VERSION;
        }
        self.place(number).get_or_init(|| self.first())
    }

    pub(crate) fn load(&self, pack: &[u8]) -> Result<(), LoadError> {
        // The built-in rows must get their slots first, since the constants name those.
        self.latest();
        self.with_lock(|groups| {
            let (number, old) = self.latest();
            if let Some(version) = next_version(self.schema, old, pack, groups)? {
                let place = self.place(number + 1);
                place.get_or_init(|| Box::leak(Box::new(version)));
                self.latest.store(number + 1, Ordering::Release);
            }
            Ok(())
        })
    }

    fn first(&self) -> &'static Version {
        let pack = self.built_in;
        match self.with_lock(|groups| next_version(self.schema, &NO_VERSION, pack, groups)) {
            Ok(Some(version)) => Box::leak(Box::new(version)),
            Ok(None) => &NO_VERSION,
            Err(error) => {
                panic!("the catalog's data does not match its code; generate it again: {error}")
            }
        }
    }

    fn with_lock<T>(&self, work: impl FnOnce(&mut KnownGroups) -> T) -> T {
        let mut groups = self.groups.lock().unwrap_or_else(PoisonError::into_inner);
        let groups = groups.get_or_insert_default();
        let result = work(groups);
        groups.forget_unused();
        result
    }

    fn place(&self, number: usize) -> &OnceLock<&'static Version> {
        let bit = number.ilog2();
        let block =
            self.blocks[bit as usize].get_or_init(|| vec![OnceLock::new(); 1 << bit].into());
        &block[number - (1 << bit)]
    }
}
