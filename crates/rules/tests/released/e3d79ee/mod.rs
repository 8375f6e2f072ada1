//! Names each public item of `catalog` and `rules` with its signature.
//!
//! Compiling is the test. The values in the sheets are the designers' to change, so none is
//! asserted, and new tables, columns, rows and variants of `catalog` are welcome.

#![allow(dead_code, reason = "a signature is checked without being called")]

#[macro_use]
mod macros;

mod catalog;
mod rules;
