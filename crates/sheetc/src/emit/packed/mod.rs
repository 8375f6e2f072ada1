//! Columns and indexes as bytes, for any language to read.
//!
//! A table has two buffers: its *data*, a run of arrays of little-endian numbers with no padding,
//! and its *text*, UTF-8 with no separators. Packing something appends to them, and returns a
//! description of where its arrays are, from which an emitter writes the code that reads them.

mod buffers;
mod indexes;
mod values;

pub(super) use self::buffers::{NumberArray, PackedBuffers, PackedNumber, WordArray};
pub(super) use self::indexes::{
    HashSlots, PackedGroupLookup, PackedLists, pack_backref, pack_group_lookup, pack_groups,
    pack_unique_lookup,
};
pub(super) use self::values::{
    PackedChoice, PackedForm, PackedTags, PackedUnion, PackedValues, pack_column,
};
