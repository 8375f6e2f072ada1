//! Rows and variants as dense numbers, so that a game can keep its state in arrays.
//!
//! These are traits so that a column may still be called `index` or `count`.

/// A table's handle or an enum. Each value has an index of its own, from 0 up to the count.
///
/// Where a column has the name of a method, call the trait's by its path: `Indexed::index(row)`.
pub trait Indexed: Copy + 'static {
    /// How many indexes there are. In a live crate, a table's counts every row that it has ever had.
    fn count() -> usize;

    /// The position in `all()`. In a live crate, a row keeps the first index that it was given.
    fn index(self) -> usize;

    /// The value that has this index.
    fn from_index(index: usize) -> Option<Self>;
}

/// An enum, or a table of a crate that is not live.
pub trait FixedCount: Indexed {
    /// What [`Indexed::count`] gives, for the length of an array.
    const COUNT: usize;
}
