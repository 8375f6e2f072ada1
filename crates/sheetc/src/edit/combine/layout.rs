//! Which tabs, rows and columns a combined file has, and where each is in the three versions.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::diagnostic::{Address, Col};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    Base,
    Ours,
    Theirs,
}

/// One of the two versions that were made from the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }
}

impl From<Side> for Version {
    fn from(side: Side) -> Self {
        match side {
            Side::Ours => Self::Ours,
            Side::Theirs => Self::Theirs,
        }
    }
}

/// Something of each version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Three<T> {
    pub(crate) base: T,
    pub(crate) ours: T,
    pub(crate) theirs: T,
}

impl<T> Three<T> {
    pub(crate) fn from_fn(mut of: impl FnMut(Version) -> T) -> Self {
        Self {
            base: of(Version::Base),
            ours: of(Version::Ours),
            theirs: of(Version::Theirs),
        }
    }

    pub(crate) fn map<'a, U>(&'a self, mut change: impl FnMut(&'a T) -> U) -> Three<U> {
        Three::from_fn(|version| change(&self[version]))
    }
}

impl<T: Sync> Three<T> {
    /// Works on all three in parallel.
    pub(super) fn try_map_at_once<U: Send, E: Send>(
        &self,
        change: impl Fn(&T) -> Result<U, E> + Sync,
    ) -> Result<Three<U>, E> {
        let (base, (ours, theirs)) = rayon::join(
            || change(&self.base),
            || rayon::join(|| change(&self.ours), || change(&self.theirs)),
        );
        Ok(Three {
            ours: ours?,
            theirs: theirs?,
            base: base?,
        })
    }
}

impl<T, V: Into<Version>> Index<V> for Three<T> {
    type Output = T;

    fn index(&self, version: V) -> &T {
        match version.into() {
            Version::Base => &self.base,
            Version::Ours => &self.ours,
            Version::Theirs => &self.theirs,
        }
    }
}

impl<T, V: Into<Version>> IndexMut<V> for Three<T> {
    fn index_mut(&mut self, version: V) -> &mut T {
        match version.into() {
            Version::Base => &mut self.base,
            Version::Ours => &mut self.ours,
            Version::Theirs => &mut self.theirs,
        }
    }
}

/// Where a tab, a row or a column of the result is in each version that has it.
///
/// It is ours if we have it, and else it is copied from theirs. If neither has it, it is empty.
pub(crate) type Origin<T> = Three<Option<T>>;

/// The position of a tab in a [`Book`](crate::sheet::Book), or in a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TabIndex(pub(crate) usize);

/// A tab of the result. A layout lists them in order, and a tab that it does not list is removed.
///
/// `rows` and `columns` are those of the result, from the first on, blank ones included. A version's
/// row that is not listed is removed, unless it comes after both the version's last filled row and
/// its last listed one: those follow the listed rows. The same holds for columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct TabLayout {
    /// The name in the result, which formulas follow. A text file's one tab has none.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) origin: Origin<TabIndex>,
    /// Rows are counted from 0, as in an [`Address`].
    pub(crate) rows: Vec<Origin<u32>>,
    pub(crate) columns: Vec<Origin<Col>>,
}

/// A cell of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ResultCell {
    /// Its tab's position in the layout.
    pub(crate) tab: TabIndex,
    pub(crate) address: Address,
}

/// What a cell of the result is to hold, whatever the comparison says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CellChoice {
    Side(Side),
    Text(String),
}

/// What the caller has decided. All else is combined by who changed it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    pub(crate) cells: BTreeMap<ResultCell, CellChoice>,
    /// Who wins where both changed one thing. With no winner ours stays; if the thing is not a
    /// cell's content, it is also listed as a [`Difference`](super::Difference).
    pub(crate) winner: Option<Side>,
}

/// What one side did to a cell of the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CellChange {
    /// Nothing, though its formula may have followed the cells that it reads.
    None,
    Look,
    /// Its value or its formula, and perhaps its look too.
    Content,
}
