//! The crate `catalog`, a file for each module.

mod artefacts;
mod builtin;
mod constants;
mod items;
mod tactics;
mod treasure;
mod village;

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use catalog::ParseError;

/// The traits of every table's handle.
trait Handle: Copy + Debug + Display + Hash + Ord {}
impl<T: Copy + Debug + Display + Hash + Ord> Handle for T {}

/// The traits of what has a key or a name, and so can be read from text.
trait Keyed: Handle + FromStr<Err = ParseError> {}
impl<T: Handle + FromStr<Err = ParseError>> Keyed for T {}
