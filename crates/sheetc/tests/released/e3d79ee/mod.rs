//! The release e3d79ee.
//!
//! `data/golden` is its golden project with two programs. `data/stored` has two states of one
//! project (`old` is clean, `new` has faults) and what the release wrote for them.
//!
//! New fields, notes, rules, flags and files are allowed, and so are reworded messages and other
//! generated text.

mod command_line;
mod golden;
mod library;
mod library_traits;
mod stored;
mod support;
