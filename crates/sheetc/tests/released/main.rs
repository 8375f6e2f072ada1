//! What each release offered, in a folder named for its commit.
//!
//! A folder is never edited: a change that fails one of its tests would also break a user. Each has
//! its own support code and data for that reason. A new release adds a folder beside the others,
//! and a line here.

#![allow(
    deprecated,
    clippy::all,
    reason = "code that is never edited cannot follow later advice"
)]

mod e3d79ee;
