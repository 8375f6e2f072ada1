//! Lists of values that live in the catalog.

mod backing;

use core::{fmt, hash, iter::FusedIterator, num::NonZeroU128, ops::Range};

use self::backing::Backing;

/// A list of values in the catalog. It is `Copy`, and yields values rather than references.
#[derive(Clone, Copy)]
pub struct List<T: 'static>(pub(crate) Backing<T>);

impl<T: Copy> List<T> {
    pub(crate) const fn of(items: &'static [T]) -> Self {
        Self(Backing::Slice(items))
    }

    /// How many values it holds.
    pub const fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it holds nothing.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value at this position, counted from 0.
    pub fn get(&self, position: usize) -> Option<T> {
        self.0.get(position)
    }

    /// The values, in order.
    pub const fn iter(&self) -> Iter<T> {
        Iter {
            list: *self,
            left: 0..self.len(),
            picks: None,
        }
    }

    /// Whether it holds this value.
    pub fn contains(&self, value: T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|held| held == value)
    }
}

impl<T: Copy> Default for List<T> {
    fn default() -> Self {
        Self::of(&[])
    }
}

impl<T: Copy + PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Copy + Eq> Eq for List<T> {}

impl<T: Copy + hash::Hash> hash::Hash for List<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        for value in self {
            value.hash(state);
        }
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

macro_rules! into_iterator {
    ($($collection:ty),*) => {$(
        impl<T: Copy> IntoIterator for $collection {
            type Item = T;
            type IntoIter = Iter<T>;
            fn into_iter(self) -> Iter<T> {
                self.iter()
            }
        }
    )*};
}
into_iterator!(List<T>, &List<T>);

/// An iterator over a list, a table's rows or an enum's variants.
#[derive(Clone)]
pub struct Iter<T: 'static> {
    list: List<T>,
    left: Range<usize>,
    /// If it is set, only the positions of its bits count, and `left` is among those.
    picks: Option<NonZeroU128>,
}

impl<T: Copy> Iter<T> {
    /// The values whose positions are the bits of `picks`.
    pub(super) const fn picking(values: &'static [T], picks: u128) -> Self {
        Self {
            list: List::of(values),
            left: 0..picks.count_ones() as usize,
            picks: NonZeroU128::new(picks),
        }
    }

    #[inline]
    fn at(&self, position: usize) -> Option<T> {
        let Some(picks) = self.picks else {
            return self.list.get(position);
        };
        // Each step clears the lowest bit that is set.
        let later = (0..position).fold(picks.get(), |bits, _| bits & (bits - 1));
        self.list.get(later.trailing_zeros() as usize)
    }
}

impl<T: Copy> Iterator for Iter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let position = self.left.next()?;
        self.at(position)
    }

    fn nth(&mut self, skipped: usize) -> Option<T> {
        let position = self.left.nth(skipped)?;
        self.at(position)
    }

    #[inline]
    fn fold<B, F: FnMut(B, T) -> B>(self, start: B, step: F) -> B {
        if self.picks.is_some() {
            let picked = self.left.clone().filter_map(|position| self.at(position));
            return picked.fold(start, step);
        }
        self.list.0.fold(self.left, start, step)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl<T: Copy> DoubleEndedIterator for Iter<T> {
    fn next_back(&mut self) -> Option<T> {
        let position = self.left.next_back()?;
        self.at(position)
    }
}

impl<T: Copy> ExactSizeIterator for Iter<T> {}

impl<T: Copy> FusedIterator for Iter<T> {}

impl<T: Copy + fmt::Debug> fmt::Debug for Iter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
