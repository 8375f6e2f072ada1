//! Reads a sheet's values, formats, formulas and merges in one pass over its XML.
//!
//! It knows elements, attributes, entities and namespace prefixes. At anything else, such as a
//! comment, a CDATA section or text that is not UTF-8, it halts with [`Halt::Unrecognised`].

mod cell_tag;
mod halt;
mod lookups;
mod markup;
mod pieces;
mod shared_text;
mod sheet;
mod text;

pub(super) use self::halt::{Halt, Pass};
pub(super) use self::lookups::Lookups;
pub(super) use self::shared_text::SharedText;
pub(super) use self::sheet::read_sheet;
