//! Where in a record a value is read from.

use crate::diagnostic::Col;

#[derive(Clone, Debug)]
pub(in crate::load) enum Binding {
    /// Nowhere, and that has been reported.
    Missing,
    /// One cell holds the whole value.
    Cell(Col),
    /// The value takes these cells in order, as it does under a merged header. There are at least two.
    Run(Vec<Col>),
    /// Each element of a list has columns of its own.
    Elements(Vec<Binding>),
    /// Each value of a map has columns of its own.
    Entries(Vec<EntryBinding>),
    /// Each field of a record has columns of its own.
    Fields(Vec<Binding>),
    /// A list of records has a list cell for each field.
    Zipped(Vec<Binding>),
}

#[derive(Clone, Debug)]
pub(in crate::load) struct EntryBinding {
    /// The key, as the header spells it.
    pub(in crate::load) key: String,
    pub(in crate::load) value: Binding,
}

impl Binding {
    /// The bindings that this one is made of.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        let parts: &[Self] = match self {
            Self::Elements(parts) | Self::Fields(parts) | Self::Zipped(parts) => parts,
            Self::Missing | Self::Cell(_) | Self::Run(_) | Self::Entries(_) => &[],
        };
        let entries: &[EntryBinding] = match self {
            Self::Entries(entries) => entries,
            _ => &[],
        };
        parts.iter().chain(entries.iter().map(|entry| &entry.value))
    }

    /// Whether the sheet has every column that the value needs.
    pub(in crate::load) fn is_complete(&self) -> bool {
        !matches!(self, Self::Missing) && self.parts().all(Self::is_complete)
    }

    /// Whether `test` holds for each of its sheet columns.
    pub(in crate::load) fn all_cols(&self, test: &impl Fn(Col) -> bool) -> bool {
        match self {
            Self::Cell(col) => test(*col),
            Self::Run(cols) => cols.iter().all(|col| test(*col)),
            _ => self.parts().all(|part| part.all_cols(test)),
        }
    }

    /// Its sheet columns, in the order in which they are read.
    pub(in crate::load) fn cols(&self) -> Vec<Col> {
        match self {
            Self::Cell(col) => vec![*col],
            Self::Run(cols) => cols.clone(),
            _ => self.parts().flat_map(Self::cols).collect(),
        }
    }

    pub(in crate::load) fn first_col(&self) -> Option<Col> {
        match self {
            Self::Cell(col) => Some(*col),
            Self::Run(cols) => cols.first().copied(),
            _ => self.parts().find_map(Self::first_col),
        }
    }
}
