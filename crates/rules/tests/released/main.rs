//! What each release of `catalog` and `rules` offered to a game, in a folder named for its commit.
//!
//! A folder is never edited: a change that stops it from compiling would also break a game. A new
//! release adds a folder beside the others, and a line here.

#![allow(
    deprecated,
    clippy::all,
    reason = "code that is never edited cannot follow later advice"
)]

mod e3d79ee;
