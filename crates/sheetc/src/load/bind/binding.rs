//! Where in a record a value is read from.

use std::collections::BTreeSet;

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
    /// Each element of a list or a map has rows of its own.
    Rows(Box<RowsBinding>),
    /// A union has a column for its tag, and columns for its variants' fields.
    Union(Box<UnionBinding>),
    /// An optional struct has a column that says whether it is there.
    Marked(Box<MarkedBinding>),
    /// A variant's field has no column, and so is read as empty.
    Absent,
}

#[derive(Clone, Debug)]
pub(in crate::load) struct RowsBinding {
    pub(in crate::load) element: Binding,
    /// All the columns of an element.
    pub(in crate::load) cols: Vec<Col>,
    /// Those of them that have one value for all of an element's rows.
    pub(in crate::load) single_cols: Vec<Col>,
}

#[derive(Clone, Debug)]
pub(in crate::load) struct UnionBinding {
    pub(in crate::load) tag: Col,
    /// The fields of each variant.
    pub(in crate::load) arms: Vec<Binding>,
    /// For each variant, the cells that it must leave empty.
    pub(in crate::load) unused: Vec<UnusedCols>,
}

#[derive(Clone, Debug)]
pub(in crate::load) struct UnusedCols {
    pub(in crate::load) in_first_row: Vec<Col>,
    pub(in crate::load) in_later_rows: Vec<Col>,
}

#[derive(Clone, Debug)]
pub(in crate::load) struct MarkedBinding {
    pub(in crate::load) tag: Col,
    pub(in crate::load) value: Binding,
}

impl UnionBinding {
    pub(super) fn new(tag: Col, arms: Vec<Binding>) -> Self {
        let cols: Vec<Col> = arms.iter().flat_map(Binding::cols).collect();
        let row_wise: Vec<Col> = arms.iter().flat_map(Binding::row_wise_cols).collect();
        let unused = arms.iter().map(|arm| UnusedCols {
            in_first_row: without(&cols, &arm.cols()),
            in_later_rows: without(&row_wise, &arm.row_wise_cols()),
        });
        Self {
            tag,
            unused: unused.collect(),
            arms,
        }
    }
}

/// Some columns less some `others`, each once and from left to right.
fn without(cols: &[Col], others: &[Col]) -> Vec<Col> {
    let mut rest: BTreeSet<Col> = cols.iter().copied().collect();
    for other in others {
        rest.remove(other);
    }
    rest.into_iter().collect()
}

#[derive(Clone, Debug)]
pub(in crate::load) struct EntryBinding {
    /// The key, as the header spells it.
    pub(in crate::load) key: String,
    pub(in crate::load) value: Binding,
}

impl Binding {
    /// The binding of a value that takes these cells in order, however many they are.
    pub(super) fn run(cols: Vec<Col>) -> Self {
        match cols[..] {
            [] => Self::Missing,
            [only] => Self::Cell(only),
            _ => Self::Run(cols),
        }
    }

    /// The binding of a union whose variant's fields take the `values` in order.
    pub(super) fn tagged_run(tag: &Self, values: Vec<Col>) -> Self {
        match tag.first_col() {
            Some(tag) => Self::run(std::iter::once(tag).chain(values).collect()),
            None => Self::Missing,
        }
    }

    /// The binding of a list that has such an element in each row.
    pub(super) fn in_rows(self) -> Self {
        if matches!(self, Self::Missing) {
            return self;
        }
        let cols = self.cols();
        Self::Rows(Box::new(RowsBinding {
            single_cols: without(&cols, &self.row_wise_cols()),
            cols,
            element: self,
        }))
    }

    /// The columns that it reads in every row of a record, and not only in the first.
    pub(in crate::load) fn row_wise_cols(&self) -> Vec<Col> {
        match self {
            Self::Rows(rows) => rows.cols.clone(),
            _ => self.parts().flat_map(Self::row_wise_cols).collect(),
        }
    }

    /// The column that it reads before its parts.
    fn tag(&self) -> Option<Col> {
        match self {
            Self::Union(union) => Some(union.tag),
            Self::Marked(marked) => Some(marked.tag),
            _ => None,
        }
    }

    /// The bindings that this one is made of.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        let parts: &[Self] = match self {
            Self::Elements(parts) | Self::Fields(parts) | Self::Zipped(parts) => parts,
            Self::Rows(rows) => std::slice::from_ref(&rows.element),
            Self::Union(union) => &union.arms,
            Self::Marked(marked) => std::slice::from_ref(&marked.value),
            Self::Absent | Self::Missing | Self::Cell(_) | Self::Run(_) | Self::Entries(_) => &[],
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
            _ => self.tag().is_none_or(test) && self.parts().all(|part| part.all_cols(test)),
        }
    }

    /// Its sheet columns, in the order in which they are read.
    pub(in crate::load) fn cols(&self) -> Vec<Col> {
        match self {
            Self::Cell(col) => vec![*col],
            Self::Run(cols) => cols.clone(),
            _ => {
                let of_parts = self.parts().flat_map(Self::cols);
                self.tag().into_iter().chain(of_parts).collect()
            }
        }
    }

    pub(in crate::load) fn first_col(&self) -> Option<Col> {
        match self {
            Self::Cell(col) => Some(*col),
            Self::Run(cols) => cols.first().copied(),
            _ => self
                .tag()
                .or_else(|| self.parts().find_map(Self::first_col)),
        }
    }
}
