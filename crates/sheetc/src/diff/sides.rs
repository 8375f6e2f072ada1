//! The old and the new side of a comparison.

use std::ops::Index;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Old,
    New,
}

/// One thing for each side.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Sides<T> {
    pub(super) old: T,
    pub(super) new: T,
}

impl<T> Sides<T> {
    pub(super) fn from_fn(make: impl Fn(Side) -> T) -> Self {
        Self {
            old: make(Side::Old),
            new: make(Side::New),
        }
    }

    pub(super) fn map<U>(self, convert: impl Fn(T) -> U) -> Sides<U> {
        Sides {
            old: convert(self.old),
            new: convert(self.new),
        }
    }

    pub(super) fn as_ref(&self) -> Sides<&T> {
        Sides {
            old: &self.old,
            new: &self.new,
        }
    }

    pub(super) fn both(&self, test: impl Fn(&T) -> bool) -> bool {
        test(&self.old) && test(&self.new)
    }

    pub(super) fn either(&self, test: impl Fn(&T) -> bool) -> bool {
        test(&self.old) || test(&self.new)
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Old => &self.old,
            Side::New => &self.new,
        }
    }
}
