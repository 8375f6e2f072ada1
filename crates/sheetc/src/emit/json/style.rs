//! The two ways in which values are written.

/// How an export writes the values that plain JSON would blur.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum JsonStyle {
    /// Every number is a number, and every reference is its key.
    #[default]
    Plain,
    /// 64-bit integers and decimals are strings, since many readers round a number to an `f64`.
    /// A `Ref<A, B>` is an object that also names its row's table.
    Lossless,
}

/// The member of a tagged reference that names the table.
pub(super) const TABLE_MEMBER: &str = "table";
/// The member of a tagged reference that holds the key.
pub(super) const KEY_MEMBER: &str = "key";
