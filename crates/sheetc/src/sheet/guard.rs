//! Turns a panic in a library into a finding, so that the other files are still checked.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::request::Request;
use super::result::Read;
use crate::diagnostic::facts::unreadable_file::{Damage, UnreadableFile};

thread_local! {
    static IS_GUARDED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

pub(super) fn guarded<T>(request: &Request<'_>, read: impl FnOnce() -> Read<T>) -> Read<T> {
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(was_guarded);
    match outcome {
        Ok(result) => result,
        Err(_) => Err(request.failure(UnreadableFile::Damaged(Damage::ReaderPanicked))),
    }
}

/// Whether a panic on this thread will become a finding, and so need not be printed.
#[cfg(feature = "cli")]
pub(crate) fn panic_becomes_finding() -> bool {
    IS_GUARDED.get()
}
