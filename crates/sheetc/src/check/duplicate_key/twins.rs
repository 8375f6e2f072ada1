//! Whether rows that share an inferred key do so by a slip, or show that the key was a poor guess.

use crate::load::{LoadedCatalog, RowId};
use crate::schema::{FieldId, Table};
use crate::spell::Confidence;
use crate::structure::is_placeholder;

/// A row is copied once or twice before its key is forgotten. So many rows share a key on purpose.
const FEWEST_ROWS_OF_A_GROUP: usize = 4;
/// So many keys show how they are written.
const SAMPLED_KEYS: usize = 200;
/// Keys are names for the player if one in so many has a space.
const KEYS_TO_A_SPACED_ONE: usize = 10;
/// The endings of the names of columns that say which kind of thing a row is.
const KIND_ENDINGS: &[&str] = &["type", "kind", "category", "타입", "종류", "类型", "種類"];

/// The likeliest reason why some rows have one key.
#[derive(Clone, Copy)]
enum TwinReason {
    /// They are neighbours, or alike in every column.
    CopiedRow,
    /// Nothing excuses it.
    ReusedId,
    /// The key is like `0` or `unused`, and stands for nothing.
    Placeholder,
    /// Many different rows have it.
    Group,
    /// The keys are names for the player, which two things may share.
    DisplayName,
    /// They are things of different kinds, such as a ship and its weapon.
    Namesakes,
}

impl TwinReason {
    fn confidence(self) -> Confidence {
        match self {
            Self::CopiedRow | Self::ReusedId => Confidence::Sure,
            Self::Placeholder | Self::Group | Self::DisplayName | Self::Namesakes => {
                Confidence::Doubtful
            }
        }
    }
}

/// Two or more rows, in order, that have the same values in the columns of a key.
pub(super) struct Twins<'a> {
    pub(super) catalog: &'a LoadedCatalog,
    pub(super) table: &'a Table,
    pub(super) columns: &'a [FieldId],
    pub(super) rows: &'a [RowId],
}

impl Twins<'_> {
    /// A key that a project file states is no guess.
    pub(super) fn confidence(&self) -> Confidence {
        if self.catalog.schema.inferred {
            self.reason().confidence()
        } else {
            Confidence::Sure
        }
    }

    fn reason(&self) -> TwinReason {
        let key = self.catalog.spell(self.rows[0], self.columns);
        let is_word = self.columns.len() == 1 && key.parse::<i128>().is_err();
        // A numbering may start at 0, so a copy of its first row is a slip like any other.
        if is_placeholder(&key) && (is_word || !self.are_neighbours()) {
            TwinReason::Placeholder
        } else if !self.fields().any(|field| self.differ_in(field)) {
            TwinReason::CopiedRow
        } else if self.rows.len() >= FEWEST_ROWS_OF_A_GROUP {
            TwinReason::Group
        } else if self.are_neighbours() {
            TwinReason::CopiedRow
        } else if is_word && self.are_keys_display_names() {
            TwinReason::DisplayName
        } else if is_word && self.differ_in_kind() {
            TwinReason::Namesakes
        } else {
            TwinReason::ReusedId
        }
    }

    fn fields(&self) -> impl Iterator<Item = FieldId> {
        (0..self.table.columns.len()).map(FieldId)
    }

    fn are_neighbours(&self) -> bool {
        let mut pairs = self.rows.windows(2);
        pairs.all(|pair| pair[0].at + 1 == pair[1].at)
    }

    fn differ_in(&self, field: FieldId) -> bool {
        let first = self.catalog.spell(self.rows[0], &[field]);
        let mut others = self.rows[1..].iter();
        others.any(|row| self.catalog.spell(*row, &[field]) != first)
    }

    fn differ_in_kind(&self) -> bool {
        self.fields().any(|field| {
            let name = self.table.column(field).name.to_lowercase();
            KIND_ENDINGS.iter().any(|ending| name.ends_with(ending)) && self.differ_in(field)
        })
    }

    fn are_keys_display_names(&self) -> bool {
        let sample = self.catalog.rows(self.table.id).take(SAMPLED_KEYS);
        let spaced = sample
            .clone()
            .filter(|row| self.catalog.spell(*row, self.columns).contains(' '));
        spaced.count() * KEYS_TO_A_SPACED_ONE >= sample.count()
    }
}
