//! Literal storage: readable Rust, a row or a value to a line.
//!
//! Values are written straight to text. Going through tokens would be many times slower, and
//! prettyplease would reflow the lines.

mod handles;
#[cfg(test)]
mod plain_twin;
mod scalars;
mod statics;
mod writer;

pub(super) use self::statics::{add_data, read_column};
