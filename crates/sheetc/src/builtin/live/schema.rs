//! What generated code says about its tables, so that packs can be read.

/// Tables, families, lookups and back references are each known by their position here.
pub(crate) struct Schema {
    pub(crate) hash: u64,
    /// The concrete tables, in the order in which a pack holds them.
    pub(crate) tables: &'static [Table],
    /// Every table, each after those that its `identity` refers to.
    pub(crate) matching_order: &'static [usize],
    /// A family is the concrete tables that hold the rows of a table or of a `Ref<A, B>`.
    pub(crate) families: &'static [&'static [usize]],
    pub(crate) lookups: &'static [Lookup],
    pub(crate) backrefs: &'static [Backref],
}

pub(crate) struct Table {
    pub(crate) name: &'static str,
    pub(crate) is_singleton: bool,
    /// The position of its first column among those of all the tables.
    pub(crate) first_column: usize,
    pub(crate) columns: &'static [Column],
    /// The columns by which a row is recognised in another pack.
    pub(crate) identity: &'static [usize],
}

pub(crate) struct Column {
    pub(crate) name: &'static str,
    pub(crate) ty: Type,
}

pub(crate) enum Type {
    Bool,
    /// A number of this many bytes, of which any bits are a value.
    Number(usize),
    Date,
    DateTime,
    Text,
    /// One of this many variants.
    Enum(u32),
    Option(&'static Type),
    /// A list, or a map as a list of structs that have a key and a value.
    List(&'static Type),
    Flags(&'static Type),
    Array(&'static Type, u32),
    Struct(&'static [Type]),
    /// A union or a `by` column, with a struct for each variant.
    Union(&'static [Type]),
    /// A row of this family.
    Row(usize),
    /// A group of this lookup.
    Group(usize),
}

/// Columns by which the rows of a family are found. They have the same positions in each member.
pub(crate) struct Lookup {
    pub(crate) kind: LookupKind,
    pub(crate) family: usize,
    pub(crate) columns: &'static [usize],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LookupKind {
    Unique,
    Index,
    /// Where a `Rows` column leads.
    Group,
}

/// A column of a family, whose references can be followed backwards.
pub(crate) struct Backref {
    pub(crate) family: usize,
    pub(crate) column: usize,
}

impl Type {
    /// The types of the values that this one's are made of.
    pub(super) fn parts(&self) -> &'static [Type] {
        match *self {
            Self::Option(part) | Self::List(part) | Self::Flags(part) | Self::Array(part, _) => {
                core::slice::from_ref(part)
            }
            Self::Struct(parts) | Self::Union(parts) => parts,
            _ => &[],
        }
    }

    /// How many bytes of `Values::numbers` one value takes.
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Array(..) | Self::Struct(_) | Self::Group(_) => 0,
            Self::Bool => 1,
            Self::Number(width) => *width,
            Self::Date | Self::Enum(_) => 4,
            Self::Text | Self::Option(_) | Self::List(_) | Self::Flags(_) => 4,
            Self::DateTime | Self::Union(_) | Self::Row(_) => 8,
        }
    }
}
