//! `pinned` for a crate that is not live, so that one program compiles against both kinds.

/// Calls `read`. This crate's data never changes, so there is no version to hold.
#[inline]
pub fn pinned<T>(read: impl FnOnce() -> T) -> T {
    read()
}
