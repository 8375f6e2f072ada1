//! An enum whose variants are rows of a sheet: what to read for it, and what was read.

use std::collections::HashMap;

use super::enums::Variant;
use super::item::{FieldId, Item};
use super::table::Table;
use crate::diagnostic::Location;

/// The sheets of an enum, described as a table of optional texts that has the enum's name.
#[derive(Debug)]
pub(crate) struct EnumSource {
    /// It is none of the schema's tables, so its id means nothing.
    pub(crate) table: Table,
    /// The column that says which enum a row belongs to.
    pub(crate) owner: Option<FieldId>,
    pub(crate) name: FieldId,
    pub(crate) number: Option<FieldId>,
    pub(crate) aliases: Vec<FieldId>,
    pub(crate) doc: Option<FieldId>,
}

/// The variants of each enum that has a `source`. One that could not be read whole is left out.
pub(crate) type ListedEnums = HashMap<Item, ListedEnum>;

/// The variants of one enum. No two share a name, an alias or a number.
#[derive(Debug)]
pub(crate) struct ListedEnum {
    pub(crate) variants: Vec<ListedVariant>,
    /// Where another variant would be added.
    pub(crate) sheet: Location,
}

#[derive(Debug)]
pub(crate) struct ListedVariant {
    pub(crate) variant: Variant,
    pub(crate) aliases: Vec<String>,
}
