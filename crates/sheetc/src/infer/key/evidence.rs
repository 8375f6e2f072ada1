//! What speaks for a key: a column's name, its place, and how often its values repeat.

use super::{lone_twin, repeats};
use crate::infer::hypothesis::{ColumnPosition, InferredTable, TableDoubt};
use crate::infer::id_value::IdValue;
use crate::infer::words::{ends_with_any, is_ordinal, words};

/// Keys stand at the left, so the parts of one are looked for among this many first columns.
const LEADING_COLUMNS: usize = 4;

// The weaker a column's claim to be the key, the more rows it takes to show that a repeat or a blank
// in it is a mistake, and the fewer of them it may have.
const FEWEST_ROWS_OF_A_FAULTY_ID: usize = 4;
const FEWEST_ROWS_OF_A_FAULTY_FIRST: usize = 8;
const FEWEST_ROWS_OF_A_FAULTY_BORROWED_ID: usize = 12;
const ROWS_TO_A_FAULTY_ID: usize = 20;
const ROWS_TO_A_FAULTY_FIRST: usize = 100;

/// In this many rows, values that are unique or nearly so are not so by chance.
const LONG_TABLE_ROWS: usize = 20;
/// In fewer rows, almost any two columns are unique together.
const FEWEST_ROWS_FOR_A_COMPOSITE: usize = 3;
/// A column that repeats in more than one row in this many sorts rows into kinds, as a level does.
const ROWS_TO_A_REPEATED_KIND: usize = 10;
/// In fewer rows, a later column is unique by chance.
const FEWEST_ROWS_FOR_A_LATER_KEY: usize = 8;

/// A text with more characters than this is prose, which is unique without being a key.
const LONGEST_KEY: usize = 60;
/// Only this many first values are looked at, so prose that comes later is knowingly missed.
const VALUES_SEARCHED_FOR_PROSE: usize = 50;

/// The last word of a column that says which kind of thing an id stands for.
const KIND_WORDS: &[&str] = &["type", "kind", "타입", "종류", "类型", "種類"];

/// Why a column might be the key, from the best reason to the weakest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyClaim {
    /// Its header says that it holds this table's ids: `id`, `DataId`, or `item_code` in `Item`.
    Named,
    /// It is the first column, whatever it is called.
    First,
    /// It is the first column, and is named for other rows. Those may each have several rows here.
    FirstOfOtherIds,
    /// It is a later column of ids or names.
    Later,
}

impl KeyClaim {
    /// In how many of so many rows the key may be blank, or a repeat, and still be the key. One
    /// fault never unseats a key, except in a table too short to tell.
    fn tolerated_faults(self, rows: usize) -> usize {
        match self {
            Self::Named if rows >= FEWEST_ROWS_OF_A_FAULTY_ID => {
                (rows / ROWS_TO_A_FAULTY_ID).max(1)
            }
            Self::First if rows >= FEWEST_ROWS_OF_A_FAULTY_FIRST => {
                (rows / ROWS_TO_A_FAULTY_FIRST).max(1)
            }
            Self::FirstOfOtherIds if rows >= FEWEST_ROWS_OF_A_FAULTY_BORROWED_ID => 1,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy)]
struct KeyCandidate {
    position: ColumnPosition,
    claim: KeyClaim,
}

pub(super) struct KeyEvidence<'a> {
    table: &'a InferredTable,
    rows: usize,
    /// The best comes first.
    candidates: Vec<KeyCandidate>,
    /// Where the counting of repeats stops.
    most_counted: usize,
}

#[derive(Debug, PartialEq)]
pub(super) struct KeyChoice {
    pub(super) columns: Vec<ColumnPosition>,
    pub(super) doubt: Option<TableDoubt>,
}

impl<'a> KeyEvidence<'a> {
    /// `None` if the table has no rows to tell apart.
    pub(super) fn gather(table: &'a InferredTable) -> Option<Self> {
        // This is past every number of repeats that a choice depends on.
        let most_counted = table.records.len() / ROWS_TO_A_REPEATED_KIND + 2;
        Self::gather_counting_up_to(table, most_counted)
    }

    fn gather_counting_up_to(table: &'a InferredTable, most_counted: usize) -> Option<Self> {
        if table.sheet().is_singleton || table.columns.is_empty() {
            return None;
        }
        Some(Self {
            table,
            rows: table.records.len(),
            candidates: candidates(table),
            most_counted,
        })
    }

    /// A column alone, else the best one with its neighbours, else a later column.
    pub(super) fn choose(&self) -> Option<KeyChoice> {
        let (later, likely): (Vec<KeyCandidate>, Vec<KeyCandidate>) = self
            .candidates
            .iter()
            .partition(|candidate| candidate.claim == KeyClaim::Later);
        let alone = |candidate: &KeyCandidate| self.alone(*candidate);
        likely
            .iter()
            .find_map(alone)
            .or_else(|| likely.iter().find_map(|it| self.composite(it.position)))
            .or_else(|| later.iter().find_map(alone))
    }

    fn alone(&self, KeyCandidate { position, claim }: KeyCandidate) -> Option<KeyChoice> {
        let repeats = self.repeats_in(&[position]);
        let is_tolerated = repeats <= claim.tolerated_faults(self.rows)
            || (repeats == 1
                && claim != KeyClaim::Later
                && lone_twin::is_a_slip(self.table, &[position]));
        if !is_tolerated || (claim != KeyClaim::Named && self.is_unique_by_chance(position)) {
            return None;
        }
        if repeats > 1
            && let Some(next) = self.parts_after(position).next()
            && self.tells_twins_apart(position, next, repeats)
        {
            return Some(self.choice(vec![position, next], self.repeats_in(&[position, next])));
        }
        Some(self.choice(vec![position], repeats))
    }

    fn choice(&self, columns: Vec<ColumnPosition>, repeats: usize) -> KeyChoice {
        let rows = self.rows;
        let doubt = (repeats > 0).then_some(TableDoubt::RepeatedKeys { repeats, rows });
        KeyChoice { columns, doubt }
    }

    fn is_unique_by_chance(&self, position: ColumnPosition) -> bool {
        let sample = self.table.ids(position).take(VALUES_SEARCHED_FOR_PROSE);
        let prose = sample.filter(is_prose).count();
        // One remark under a long table does not make prose of its keys.
        self.rows <= 1 || prose > KeyClaim::First.tolerated_faults(self.rows).min(1)
    }

    /// Whether the few rows that share an id are its levels or its kinds, and so no mistakes.
    fn tells_twins_apart(&self, id: ColumnPosition, next: ColumnPosition, repeats: usize) -> bool {
        let words = &self.table.column(next).stem.words;
        let left = self.repeats_in(&[id, next]);
        (is_ordinal(words) || ends_with_any(words, KIND_WORDS))
            && (left == 0 || (left == 1 && repeats > 2))
            && self.is_likely_part(next)
    }

    fn composite(&self, first: ColumnPosition) -> Option<KeyChoice> {
        if self.rows < FEWEST_ROWS_FOR_A_COMPOSITE || self.repeats_in(&[first]) == 0 {
            return None;
        }
        self.composites_to_try(first).into_iter().find_map(|key| {
            let repeats = self.repeats_in(&key);
            let is_key = (repeats == 0 || (repeats == 1 && self.may_have_a_twin(&key)))
                && key[1..].iter().all(|part| self.is_likely_part(*part));
            is_key.then(|| self.choice(key, repeats))
        })
    }

    /// Whether a key is so plainly one, like `skill_id, level`, that a lone repeat is a mistake.
    fn may_have_a_twin(&self, key: &[ColumnPosition]) -> bool {
        let last = key.last().map(|at| &self.table.column(*at).stem);
        let is_plain =
            self.rows >= LONG_TABLE_ROWS && last.is_some_and(|stem| is_ordinal(&stem.words));
        is_plain || (self.repeats_in(&key[..1]) > 1 && lone_twin::is_a_slip(self.table, key))
    }

    /// The first column with the next, with the one after it, and with both.
    fn composites_to_try(&self, first: ColumnPosition) -> Vec<Vec<ColumnPosition>> {
        let mut others = self.parts_after(first);
        let Some(second) = others.next() else {
            return Vec::new();
        };
        let mut keys = vec![vec![first, second]];
        if let Some(third) = others.next() {
            if self.rows >= LONG_TABLE_ROWS {
                keys.push(vec![first, third]);
            }
            keys.push(vec![first, second, third]);
        }
        keys
    }

    fn parts_after(&self, first: ColumnPosition) -> impl Iterator<Item = ColumnPosition> {
        let leading = self.table.column_positions().take(LEADING_COLUMNS);
        leading.filter(move |at| *at > first && may_be_in_key(self.table, *at, KeyClaim::Later))
    }

    /// A column such as a price is nearly unique by itself, and so would complete any key.
    fn is_likely_part(&self, position: ColumnPosition) -> bool {
        self.table.column(position).stem.is_id
            || self.repeats_in(&[position]) > self.rows / ROWS_TO_A_REPEATED_KIND
    }

    fn repeats_in(&self, columns: &[ColumnPosition]) -> usize {
        repeats::count(self.table, columns, self.most_counted)
    }
}

fn candidates(table: &InferredTable) -> Vec<KeyCandidate> {
    let mut candidates = Vec::new();
    for (position, number) in table.column_positions().zip(0..) {
        if let Some(claim) = claim_of(table, position, number < LEADING_COLUMNS)
            && may_be_in_key(table, position, claim)
        {
            candidates.push(KeyCandidate { position, claim });
        }
    }
    candidates.sort_by_key(|candidate| precedence(table, *candidate));
    candidates
}

fn claim_of(table: &InferredTable, position: ColumnPosition, is_leading: bool) -> Option<KeyClaim> {
    let column = table.column(position);
    let stem = &column.stem;
    let is_first = position == ColumnPosition::FIRST;
    // Further right, `index` and `no` give a row's place among its siblings.
    if stem.is_own_id(&table.words) && (is_first || !is_ordinal(&words(&column.header))) {
        return Some(KeyClaim::Named);
    }
    if is_first {
        return Some(if stem.is_id {
            KeyClaim::FirstOfOtherIds
        } else {
            KeyClaim::First
        });
    }
    let is_name = column.holds_text() && stem.is_own_name(&table.words);
    let is_long = table.records.len() >= FEWEST_ROWS_FOR_A_LATER_KEY;
    (is_leading && is_long && (stem.is_id || is_name)).then_some(KeyClaim::Later)
}

/// Lower comes first. In `Item`, a plain `id` wins over `item_id` unless that is the first column,
/// and both win over a first column that only numbers the rows.
fn precedence(table: &InferredTable, candidate: KeyCandidate) -> u8 {
    let header = words(&table.column(candidate.position).header);
    match candidate.claim {
        KeyClaim::Named if is_ordinal(&header) => 2,
        KeyClaim::Named if candidate.position == ColumnPosition::FIRST || header == ["id"] => 0,
        KeyClaim::Named => 1,
        KeyClaim::First | KeyClaim::FirstOfOtherIds => 3,
        KeyClaim::Later => 4,
    }
}

fn may_be_in_key(table: &InferredTable, position: ColumnPosition, claim: KeyClaim) -> bool {
    let column = table.column(position);
    if !column.may_identify_rows() {
        return false;
    }
    let rows = table.records.len();
    !column.is_optional || rows - table.ids(position).count() <= claim.tolerated_faults(rows)
}

fn is_prose(id: &IdValue<'_>) -> bool {
    matches!(id, IdValue::Text(text) if text.chars().count() > LONGEST_KEY)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::infer::tests::{csv, infer};
    use crate::seeded::config;

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn counting_every_repeat_chooses_the_same_key(
            header in prop::sample::select(&["id", "level", "stage_id"][..]),
            spread in 2..400_u32,
            rows in prop::collection::vec(any::<[u32; 3]>(), 1..45),
        ) {
            let text = csv(&format!("{header},wave,slot"), rows.len(), |at| {
                let [first, wave, slot] = rows[at];
                format!("{},{},{}", first % spread, wave % 60, slot % 9)
            });
            let schema = infer(&[("Spawn.csv", &text)]);
            let table = &schema.tables[0];
            let stopping = KeyEvidence::gather(table).unwrap();
            let counting_all = KeyEvidence::gather_counting_up_to(table, usize::MAX).unwrap();
            prop_assert_eq!(stopping.choose(), counting_all.choose());
        }
    }
}
