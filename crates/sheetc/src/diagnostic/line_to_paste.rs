//! What a programmer can paste into the project file to declare a new column or variant.

use super::location::Location;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LineToPaste {
    /// It is TOML, such as `weight = "u32"`.
    pub(crate) line: String,
    pub(crate) place: PastePlace,
    /// The name of the table or the enum.
    pub(crate) owner: String,
    /// Where that is declared.
    pub(crate) declared_at: Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PastePlace {
    AmongColumns,
    InPlaceOfValues,
    AmongValues,
}
