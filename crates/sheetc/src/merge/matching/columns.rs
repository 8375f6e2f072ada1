//! Matches the columns of two versions of a tab: by header, and else by what they hold.

use foldhash::{HashMap, HashSet};

use super::pairs::{Group, Pairs, Two};
use super::sheet::Sheet;
use super::token::Token;
use crate::diagnostic::Col;
use crate::sheet::Cell;

/// The most pairs of columns whose values are compared.
const MOST_COMPARISONS: usize = 10_000;
/// So many rows tell whether a column was renamed.
const SAMPLED_ROWS: usize = 500;
/// Columns with fewer different values, such as truths, often agree by chance.
const FEWEST_TELLING_VALUES: usize = 3;

/// A sheet, with what each of its columns is called.
pub(super) struct Labels<'a> {
    sheet: &'a Sheet,
    /// Of the column's own header and the bands over it.
    paths: Vec<Token>,
}

impl<'a> Labels<'a> {
    pub(super) fn of(sheet: &'a Sheet) -> Self {
        let mut paths = Vec::new();
        let mut path = vec![Token::BLANK; sheet.header_rows().len()];
        for col in 0..sheet.width {
            let own = own_headers(sheet, col);
            let Some(first) = own.iter().position(|it| *it != Token::BLANK) else {
                paths.push(Token::BLANK);
                continue;
            };
            // A band covers the blanks after it.
            path[first..].copy_from_slice(&own[first..]);
            paths.push(Token::of_all(path.iter().copied()));
        }
        Self { sheet, paths }
    }

    pub(super) fn path(&self, col: usize) -> Token {
        self.paths[col]
    }

    fn lowest(&self, col: usize) -> Option<Token> {
        let own = own_headers(self.sheet, col);
        own.into_iter().rfind(|it| *it != Token::BLANK)
    }

    fn values(&self, col: usize) -> impl Iterator<Item = Token> {
        let cells = self.sheet.body().map(move |row| row.get(Col(col as u16)));
        let known = cells.filter(|cell| *cell != Cell::Uncalculated);
        known.filter_map(|cell| Token::of(cell).unless_blank())
    }

    /// Its header, and all that is under it.
    fn content(&self, col: usize) -> Option<Token> {
        let values = Token::of_all(self.values(col)).unless_blank()?;
        Some(Token::of_all([self.path(col), values]))
    }

    fn tally(&self, col: usize) -> Tally {
        let mut tally = Tally::default();
        for value in self.values(col) {
            *tally.counts.entry(value).or_default() += 1;
            tally.total += 1;
        }
        tally
    }
}

/// What each column is called, with the bands over it.
pub(in crate::merge) fn header_paths(sheet: &Sheet) -> Vec<Token> {
    Labels::of(sheet).paths
}

/// A column's values, in no order.
#[derive(Default)]
struct Tally {
    counts: HashMap<Token, usize>,
    total: usize,
}

impl Tally {
    /// Whether most values are different, so that they tell the column from others.
    fn is_telling(&self) -> bool {
        self.counts.len() * 2 > self.total
    }

    fn shared_with(&self, other: &Self) -> usize {
        let counts = self.counts.iter();
        counts
            .filter_map(|(value, count)| Some(other.counts.get(value)?.min(count)))
            .sum()
    }
}

fn own_headers(sheet: &Sheet, col: usize) -> Vec<Token> {
    let rows = sheet.header_rows().iter();
    rows.map(|row| Token::of(sheet.cell(*row, Col(col as u16))))
        .collect()
}

/// Whether a column belongs to the one on its left, as those under a band or a `span` do.
pub(super) fn continues(sheet: &Sheet, col: usize) -> bool {
    own_headers(sheet, col).first() == Some(&Token::BLANK)
}

/// All that can be matched before the rows are.
pub(super) fn match_by_header(sheets: Two<&Sheet>) -> Pairs {
    let labels = Two {
        old: Labels::of(sheets.old),
        new: Labels::of(sheets.new),
    };
    let mut pairs = Pairs::new(sheets.old.width, sheets.new.width);
    let by_path = pairs
        .unpaired()
        .tagged(&labels, |it, col| it.path(col).unless_blank());
    pairs.join_unique(by_path, |_, _| true);
    join_under_renamed_bands(&mut pairs, &labels);
    pairs.join_unique(pairs.unpaired().tagged(&labels, Labels::content), |_, _| {
        true
    });
    let left = pairs.unpaired();
    join_by_values(&mut pairs, &left, &labels, Tally::is_telling);
    // Where a column has come or gone, places say nothing, and any values are the better sign.
    for gap in pairs.gaps() {
        if gap.old.len() != gap.new.len() {
            join_by_values(&mut pairs, &gap, &labels, |_| true);
        }
    }
    for gap in pairs.gaps() {
        let gap = pairs.unpaired_in(&gap);
        pairs.join_common_sequence(gap.tagged(&labels, |it, col| Some(it.path(col))));
    }
    pairs.join_in_turn(
        pairs
            .unpaired()
            .tagged(&labels, |it, col| it.path(col).unless_blank()),
    );
    pairs
}

fn join_under_renamed_bands(pairs: &mut Pairs, labels: &Two<Labels<'_>>) {
    for gap in pairs.gaps() {
        pairs.join_unique(gap.tagged(labels, Labels::lowest), |_, _| true);
    }
}

/// Pairs the columns that share most values, if they share a header or one is a key that was renamed.
fn join_by_values(
    pairs: &mut Pairs,
    group: &Group,
    labels: &Two<Labels<'_>>,
    counts: fn(&Tally) -> bool,
) {
    let left = pairs.unpaired_in(group);
    if left.is_one_sided() || left.old.len() * left.new.len() > MOST_COMPARISONS {
        return;
    }
    let keys = labels.old.sheet.key_cols();
    let values = |labels: &Labels<'_>, col: &usize| {
        Some((*col, labels.tally(*col))).filter(|it| counts(&it.1))
    };
    let new = Vec::from_iter(left.new.iter().filter_map(|col| values(&labels.new, col)));
    let mut candidates = Vec::new();
    for (old, old_values) in left.old.iter().filter_map(|col| values(&labels.old, col)) {
        let is_key = keys.contains(&Col(old as u16));
        for (new, new_values) in &new {
            if !is_key && labels.old.path(old) != labels.new.path(*new) {
                continue;
            }
            let shared = old_values.shared_with(new_values);
            if shared * 2 > old_values.total.min(new_values.total) {
                candidates.push((usize::MAX - shared, old.abs_diff(*new), old, *new));
            }
        }
    }
    candidates.sort_unstable();
    for (_, _, old, new) in candidates {
        pairs.join(old, new);
    }
}

/// Pairs the columns whose header changed, by their cells in `rows`, which are the same rows.
pub(super) fn match_renamed(pairs: &mut Pairs, sheets: Two<&Sheet>, mut rows: Vec<Two<u32>>) {
    rows.retain(|row| {
        sheets
            .old
            .header_rows()
            .last()
            .is_none_or(|last| row.old > *last)
    });
    let step = rows.len().div_ceil(SAMPLED_ROWS).max(1);
    let rows: Vec<Two<u32>> = rows.into_iter().step_by(step).collect();
    let agreement = |old, new| Agreement::of(sheets, &rows, Two { old, new });
    for gap in pairs.gaps() {
        let is_in_place = gap.old.len() == 1 && gap.new.len() == 1;
        join_where(pairs, &gap, |old, new| agreement(old, new).is_whole());
        join_where(pairs, &gap, |old, new| {
            agreement(old, new).is_enough(is_in_place)
        });
    }
    let left = pairs.unpaired();
    join_where(pairs, &left, |old, new| agreement(old, new).is_telling());
}

fn join_where(pairs: &mut Pairs, group: &Group, test: impl Fn(usize, usize) -> bool) {
    let group = pairs.unpaired_in(group);
    if group.old.len() * group.new.len() > MOST_COMPARISONS {
        return;
    }
    for old in group.old {
        let mut free = group.new.iter().filter(|new| pairs.old_of(**new).is_none());
        if let Some(new) = free.find(|new| test(old, **new)) {
            pairs.join(old, *new);
        }
    }
}

/// How far two columns hold the same in the same rows.
#[derive(Default)]
struct Agreement {
    /// The rows in which either has something.
    filled: usize,
    equal: usize,
    /// The different values of those in which they are equal.
    values: HashSet<Token>,
}

impl Agreement {
    fn of(sheets: Two<&Sheet>, rows: &[Two<u32>], cols: Two<usize>) -> Self {
        let mut agreement = Self::default();
        for row in rows {
            let old = sheets.old.cell(row.old, Col(cols.old as u16));
            let new = sheets.new.cell(row.new, Col(cols.new as u16));
            if old.is_blank() && new.is_blank() {
                continue;
            }
            agreement.filled += 1;
            if Token::of(old) == Token::of(new) {
                agreement.equal += 1;
                agreement.values.insert(Token::of(old));
            }
        }
        agreement
    }

    fn is_whole(&self) -> bool {
        self.filled > 0 && self.equal == self.filled
    }

    fn is_telling(&self) -> bool {
        self.is_whole() && self.values.len() >= FEWEST_TELLING_VALUES
    }

    fn is_enough(&self, is_in_place: bool) -> bool {
        if self.filled == 0 {
            return is_in_place;
        }
        let is_varied = self.values.len() >= FEWEST_TELLING_VALUES.min(self.equal);
        is_varied && self.equal * 2 > self.filled
    }
}
