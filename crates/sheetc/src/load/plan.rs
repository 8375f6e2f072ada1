//! Where in a row a column is read from.

use crate::diagnostic::Col;

/// Where in a row a value is read from.
#[derive(Clone, Debug)]
pub(super) enum Plan {
    /// Nowhere, and that has been reported.
    Missing,
    Cell(Col),
    Elements(Vec<Plan>),
    /// A map's values, each with the key that its header holds.
    Entries(Vec<(String, Plan)>),
    Fields(Vec<Plan>),
    /// A list cell for each field.
    Zipped(Vec<Plan>),
}

impl Plan {
    /// Whether `test` holds for each of its sheet columns.
    pub(super) fn all(&self, test: &mut impl FnMut(Option<Col>) -> bool) -> bool {
        match self {
            Self::Missing => test(None),
            Self::Cell(col) => test(Some(*col)),
            Self::Elements(plans) | Self::Fields(plans) | Self::Zipped(plans) => {
                plans.iter().all(|plan| plan.all(test))
            }
            Self::Entries(entries) => entries.iter().all(|(_, plan)| plan.all(test)),
        }
    }

    pub(super) fn cols(&self) -> Vec<Col> {
        let mut cols = Vec::new();
        self.all(&mut |col| {
            cols.extend(col);
            true
        });
        cols
    }

    pub(super) fn first(&self) -> Col {
        let mut first = None;
        self.all(&mut |col| {
            first = col;
            first.is_none()
        });
        first.unwrap_or_default()
    }
}
