//! Where the values of a list are. A live crate has its own kinds instead.

use core::ops::Range;

use super::List;

#[derive(Clone, Copy)]
pub(crate) enum Backing<T: 'static> {
    Slice(&'static [T]),
    /// Each is made on demand, by `read` from its position.
    Read {
        start: u32,
        end: u32,
        read: fn(u32) -> T,
    },
}

impl<T: Copy> List<T> {
    pub(crate) const fn reading(range: Range<u32>, read: fn(u32) -> T) -> Self {
        Self(Backing::Read {
            start: range.start,
            end: range.end,
            read,
        })
    }
}

impl<T: Copy> Backing<T> {
    pub(crate) const fn len(&self) -> usize {
        match *self {
            Self::Slice(items) => items.len(),
            Self::Read { start, end, .. } => (end - start) as usize,
        }
    }

    /// Folds the values at some positions that the list has.
    #[inline]
    pub(crate) fn fold<B>(
        self,
        positions: Range<usize>,
        start: B,
        step: impl FnMut(B, T) -> B,
    ) -> B {
        positions.filter_map(|it| self.get(it)).fold(start, step)
    }

    pub(crate) fn get(&self, position: usize) -> Option<T> {
        match *self {
            Self::Slice(items) => items.get(position).copied(),
            Self::Read { start, read, .. } => {
                (position < self.len()).then(|| read(start + position as u32))
            }
        }
    }
}
