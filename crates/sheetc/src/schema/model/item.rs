//! What identifies a declaration: its position, its name and its place in the project file.

use std::sync::Arc;

use crate::diagnostic::Location;

/// The position of a table in the schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TableId(pub(crate) u32);

impl TableId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The position of a column in its table, or of a field in its record. Inherited columns come
/// first, so a column has the same position in an abstract table and in all its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FieldId(pub(crate) usize);

/// The position of an overlay in the schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OverlayId(pub(crate) usize);

/// The name of an enum, a struct, a union or a table, and where it is declared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Item {
    pub(crate) module: Option<Arc<str>>,
    pub(crate) name: Arc<str>,
    pub(crate) doc: Option<String>,
    pub(crate) at: Location,
}

impl Item {
    /// The name with its module, such as `items.Weapon`.
    pub(crate) fn joined(&self, separator: &str) -> String {
        match &self.module {
            Some(module) => format!("{module}{separator}{}", self.name),
            None => self.name.to_string(),
        }
    }
}

/// A text in the project file, with its place.
#[derive(Clone, Debug)]
pub(crate) struct Stated {
    pub(crate) text: String,
    pub(crate) at: Location,
}
