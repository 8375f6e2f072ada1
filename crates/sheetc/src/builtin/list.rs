//! Lists and sets of values that live in the catalog.

mod backing;

use core::{fmt, hash, iter::FusedIterator, ops::Range};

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

/// A set of an enum's variants, in the order in which the enum declares them.
#[derive(Clone, Copy)]
pub struct Flags<E: 'static>(pub(crate) List<E>);

impl<E: Copy> Flags<E> {
    /// How many variants are set.
    pub const fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether none is set.
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The variant at this position among those that are set.
    pub fn get(&self, position: usize) -> Option<E> {
        self.0.get(position)
    }

    /// The variants that are set.
    pub const fn iter(&self) -> Iter<E> {
        self.0.iter()
    }

    /// Whether this variant is set.
    pub fn contains(&self, variant: E) -> bool
    where
        E: PartialEq,
    {
        self.0.contains(variant)
    }
}

impl<E: Copy + PartialEq> PartialEq for Flags<E> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<E: Copy + Eq> Eq for Flags<E> {}

impl<E: Copy + fmt::Debug> fmt::Debug for Flags<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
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
into_iterator!(List<T>, &List<T>, Flags<T>, &Flags<T>);

/// An iterator over a list, a table's rows or an enum's variants.
#[derive(Clone)]
pub struct Iter<T: 'static> {
    list: List<T>,
    left: Range<usize>,
}

impl<T: Copy> Iterator for Iter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.list.get(self.left.next()?)
    }

    fn nth(&mut self, skipped: usize) -> Option<T> {
        self.list.get(self.left.nth(skipped)?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl<T: Copy> DoubleEndedIterator for Iter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.list.get(self.left.next_back()?)
    }
}

impl<T: Copy> ExactSizeIterator for Iter<T> {}

impl<T: Copy> FusedIterator for Iter<T> {}

impl<T: Copy + fmt::Debug> fmt::Debug for Iter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
