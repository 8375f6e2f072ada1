//! Combines two versions of a file that come from one base, once the caller has matched their tabs,
//! rows and columns.
//!
//! [`Versions::read`] gives the values to match. [`Versions::aligned`] takes the matching as a
//! layout. [`Aligned::disputed_cells`] lists what both sides changed, and [`Aligned::combine`] writes
//! the result.

mod alignment;
mod axis;
mod difference;
mod layout;
mod pick;
#[cfg(test)]
mod tests;
mod text;
mod versions;
mod wording;
mod workbook;

pub(crate) use self::difference::{Cause, Difference};
pub(crate) use self::layout::{
    CellChange, CellChoice, Choices, Origin, ResultCell, Side, TabIndex, TabLayout, Three, Version,
};
pub(crate) use self::versions::{Aligned, Versions};
