//! Rows right below the headers that are too unlike the records to be one: descriptions, which may
//! leave the key's cell empty, and marks such as `k1`.

use std::collections::HashSet;

use super::cell_kind::{EMPTY_MARKERS, is_placeholder, is_word};
use super::comment_markers::usual_marker;
use super::key_style::KeyStyles;
use super::preamble::Preamble;
use crate::diagnostic::Col;
use crate::sheet::{Cell, Row};
use crate::structure::outline::Outline;
use crate::structure::type_row::is_figure;

/// No sheet has more such rows, beside those that are plainly types or flags.
const MOST_REMARK_ROWS: usize = 3;
/// So many rows show what a column holds.
const SAMPLED_ROWS: usize = 50;
/// A column is of a kind if at most one of its cells in so many is of another.
const CELLS_TO_AN_ODD_ONE: usize = 5;
/// Fewer texts may lack spaces by chance.
const FEWEST_CODES: usize = 2;
/// One misfit in a row with a key is a slip.
const FEWEST_MISFITS: usize = 2;
/// A description may be a single word that passes for a value, but few are.
const MISFITS_TO_A_FIT: usize = 2;

/// What teams put under the header of a key or an index. A number may follow, as in `k1`.
const KEY_MARKS: &[&str] = &[
    "k",
    "key",
    "pk",
    "fk",
    "primary",
    "primary key",
    "unique",
    "index",
    "required",
    "主键",
    "기본키",
];

/// The preamble with the rows of remarks that follow it.
pub(super) fn extend<'a>(top: &'a [Row<'a>], preamble: &Preamble<'a>) -> Preamble<'a> {
    let start = preamble.rows().len();
    let is_remarks = |at: &usize| {
        let below = &top[at + 1..];
        is_about_columns(top[*at], preamble.headers(), below)
    };
    let candidates = (start..top.len()).take(MOST_REMARK_ROWS);
    let end = start + candidates.take_while(is_remarks).count();
    preamble.reaching(&top[..end])
}

fn is_about_columns(row: Row<'_>, headers: Row<'_>, below: &[Row<'_>]) -> bool {
    let live = below.iter().filter(|row| usual_marker(**row).is_none());
    let below: Vec<Row<'_>> = live.take(SAMPLED_ROWS).copied().collect();
    usual_marker(row).is_none()
        && !below.is_empty()
        && (is_key_marks(row, headers, &below) || is_descriptions(row, headers, &below))
}

fn is_key_mark(cell: Cell<'_>) -> bool {
    let text = cell.shown();
    let word = text.trim().trim_end_matches(|c: char| c.is_ascii_digit());
    KEY_MARKS.iter().any(|mark| word.eq_ignore_ascii_case(mark))
}

/// A table may also have the keys `k1` and `k2`, or an item called `key`.
fn is_key_marks(row: Row<'_>, headers: Row<'_>, below: &[Row<'_>]) -> bool {
    let is_lone_mark = |(col, cell): (Col, Cell<'_>)| {
        is_key_mark(cell) && !below.iter().any(|other| is_key_mark(other.get(col)))
    };
    let is_fuller = |other: &Row<'_>| other.filled().count() > row.filled().count();
    let has_several = row.filled().count() > 1;
    headers.filled().count() > 1
        && row.filled().all(is_lone_mark)
        && (has_several || below.iter().any(is_fuller))
}

/// How a cell compares with those below it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    /// It is a value such as its column has.
    Value,
    /// It is a word over figures, prose over codes, or its own header again.
    Misfit,
    /// Its column holds prose or nothing, so it may be either.
    Unknown,
}

fn is_descriptions(row: Row<'_>, headers: Row<'_>, below: &[Row<'_>]) -> bool {
    let Some((key, _)) = headers.filled().next() else {
        return false;
    };
    let cells = || headed_cells(row, headers);
    // A repeat of the headers is skipped wherever it stands, and has a note of its own.
    let is_repeat = cells().all(|(col, cell)| cell == headers.get(col));
    if is_repeat || cells().count() < 2 || cells().any(|(_, cell)| is_figure(cell)) {
        return false;
    }
    let fit = |col: Col| fit_of(row.get(col), col, headers, below);
    let with_fit = |wanted: Fit| cells().filter(move |(col, _)| fit(*col) == wanted);
    // A record whose figures are still to come repeats itself (`TBD`, `TBD`). Descriptions do not.
    let misfits: HashSet<_> = with_fit(Fit::Misfit).map(|(_, it)| it.shown()).collect();
    let values = with_fit(Fit::Value).count();
    let has_enough = if row.get(key).is_blank() {
        !misfits.is_empty()
    } else {
        fit(key) == Fit::Misfit && misfits.len() >= FEWEST_MISFITS
    };
    has_enough && misfits.len() >= values * MISFITS_TO_A_FIT
}

fn headed_cells<'a>(row: Row<'a>, headers: Row<'a>) -> impl Iterator<Item = (Col, Cell<'a>)> {
    let cells = row.filled();
    cells.filter(move |(col, _)| !headers.get(*col).is_blank())
}

fn fit_of(cell: Cell<'_>, col: Col, headers: Row<'_>, below: &[Row<'_>]) -> Fit {
    let text = cell.shown();
    let text = text.trim();
    let mut column: Vec<Cell<'_>> = below.iter().map(|row| row.get(col)).collect();
    column.retain(|it| !it.is_blank() && !EMPTY_MARKERS.contains(&it.shown().trim()));
    let holds = |test: fn(Cell<'_>) -> bool| {
        let odd = column.iter().filter(|it| !test(**it)).count();
        !column.is_empty() && odd * CELLS_TO_AN_ODD_ONE <= column.len()
    };
    if !is_word(cell) {
        return Fit::Unknown;
    }
    if column.contains(&cell) {
        return Fit::Value;
    }
    if holds(is_figure) || text.eq_ignore_ascii_case(headers.get(col).shown().trim()) {
        return Fit::Misfit;
    }
    if column.len() < FEWEST_CODES || !holds(is_ascii_word) {
        return Fit::Unknown;
    }
    // `Iron Sword` may well stand over `Axe` and `Bow`.
    match (is_ascii_word(cell), text.is_ascii()) {
        (true, _) => Fit::Value,
        (false, true) if !holds(is_code) => Fit::Unknown,
        (false, _) => Fit::Misfit,
    }
}

fn is_ascii_word(cell: Cell<'_>) -> bool {
    let text = cell.shown();
    text.trim().chars().all(|c| c.is_ascii_graphic())
}

/// Whether a cell is like `herb_vendor` or `A12`, which no one takes for a word.
fn is_code(cell: Cell<'_>) -> bool {
    let text = cell.shown();
    text.contains(|c: char| c == '_' || c.is_ascii_digit())
}

/// The look of a first row that may be no record. One sheet leaves that in doubt, but a look that
/// unlike sheets share is the team's way to head them.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct DoubtfulRow {
    number: u32,
    /// The lone text in the key's column, or `None` if the row has words and no key.
    mark: Option<String>,
}

impl DoubtfulRow {
    pub(crate) fn of(outline: &Outline) -> Option<Self> {
        if outline.headers.are_letters() || outline.grid.is_transposed() {
            return None;
        }
        let headers = outline.header_row();
        let key = outline.headers.roots.first()?.col();
        let mut live = outline
            .body()
            .filter(|row| row.filled().next().is_some() && outline.comment_marker(*row).is_none());
        let row = live.next()?;
        let below: Vec<Row<'_>> = live.take(SAMPLED_ROWS).collect();
        let is_remark = |(col, cell): (Col, Cell<'_>)| {
            !is_figure(cell)
                && !is_placeholder(&cell.shown())
                && below.iter().all(|other| other.get(col) != cell)
        };
        let is_whole = |other: &Row<'_>| !other.get(key).is_blank() && other.filled().count() > 1;
        if below.is_empty() || !below.iter().all(is_whole) || !row.filled().all(is_remark) {
            return None;
        }
        let number = row.number();
        let own_key = row.get(key);
        if own_key.is_blank() {
            let has_words = headed_cells(row, headers).any(|(_, cell)| is_word(cell));
            return has_words.then_some(Self { number, mark: None });
        }
        let styles = KeyStyles::of(below.iter().map(|other| other.get(key)));
        let mark = Some(own_key.shown().trim().to_owned());
        (row.filled().count() == 1 && !styles.is_usual(own_key)).then_some(Self { number, mark })
    }

    /// Makes the data start below it.
    pub(crate) fn leave_out_of(&self, outline: &mut Outline) {
        outline.data_row = Some(self.number + 1);
    }
}
