//! The preamble of an ordinary sheet. Rows of words above columns of figures cannot be data.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::bands;
use super::cell_kind::{is_id_header, is_word};
use super::column_settings::{is_figure_settings, is_flags, is_units};
use super::comment_markers::{has_unreal_corner, usual_marker};
use super::decoration::is_column_name;
use super::preamble::Preamble;
use crate::diagnostic::Col;
use crate::sheet::{Cell, Row};
use crate::structure::type_row::{is_figure, is_numeric_type, is_plainly_types};

/// How many rows may come before the data.
const MOST_PREAMBLE_ROWS: usize = 12;

/// How far the row of types may lie below the first row that could be the headers.
const MOST_ROWS_TO_TYPES: usize = 4;

/// A numeric column has figures in a quarter of the rows, or in a quarter of this many.
const ROWS_THAT_SHOW_A_COLUMN: usize = 20;

/// A row above the data has at least this many words for each figure in the numeric columns.
const WORDS_TO_A_FIGURE: usize = 4;

/// In choosing the headers, a programmer's name counts this much more than any other word.
const IDENTIFIER_BONUS: usize = 2;

pub(super) fn preamble<'a>(top: &'a [Row<'a>]) -> Option<Preamble<'a>> {
    let numeric = numeric_columns(top);
    if let Some(preamble) = with_figures_above_names(top, &numeric) {
        return Some(preamble);
    }
    let leading = leading_rows(top, &numeric)?;
    let widest = leading.iter().map(|row| count_words(*row)).max()?;
    let first = (0..leading.len())
        .find(|at| could_be_headers(leading[*at], widest) || is_commented_names(&leading[*at..]))?;
    let settings = settings_positions(top, leading.len(), first, &numeric);
    let top_rows = TopRows {
        rows: leading,
        numeric,
        first,
        types: types_position(leading, first, widest, &settings),
        settings,
    };
    let end = (first + 1..leading.len())
        .find(|at| !top_rows.continues_preamble(*at))
        .unwrap_or(leading.len());
    let headers = (first..end)
        .filter(|at| Some(*at) != top_rows.types)
        .max_by_key(|at| (top_rows.header_score(*at), Reverse(*at)))?;
    let Some(header_rows) = bands::find(top, headers) else {
        return Some(Preamble::new(&leading[..end], headers));
    };
    let below = top[header_rows.end..].iter().take(MOST_ROWS_TO_TYPES);
    let remarks = below.take_while(|row| is_about_columns(**row, &top_rows.numeric));
    let end = header_rows.end + remarks.count();
    let lower = header_rows.clone().skip(1).collect();
    Some(Preamble::with_bands(&top[..end], header_rows.start, lower))
}

/// The preamble of a sheet that opens with its types, and has a row of figures, such as widths or
/// codes for the types, before its names. Those figures would pass for the first record.
fn with_figures_above_names<'a>(top: &'a [Row<'a>], numeric: &[Col]) -> Option<Preamble<'a>> {
    let types = *top.first()?;
    let are_names = |row: &Row<'_>| {
        is_id_header(&row.get(Col(0)).shown())
            && count_words(*row) == row.filled().count()
            && are_types_then_names(types, *row)
    };
    let headers = top
        .iter()
        .take(MOST_ROWS_TO_TYPES + 1)
        .position(are_names)?;
    let is_figures = |row: &Row<'_>| {
        let mut cells = row.filled().map(|(_, cell)| cell);
        cells.next().is_some_and(is_figure)
            && cells.all(|cell| is_figure(cell) || is_numeric_type(cell))
    };
    if !top[..headers].iter().any(is_figures) {
        return None;
    }
    let describes = |row: &&Row<'_>| {
        is_word(row.get(Col(0)))
            && count_in(**row, numeric, is_word) > 0
            && count_in(**row, numeric, is_figure) == 0
    };
    let below = top[headers + 1..].iter().take(MOST_ROWS_TO_TYPES);
    let end = headers + 1 + below.take_while(describes).count();
    Some(Preamble::new(&top[..end], headers))
}

/// The positions of the rows of flags, units and defaults among the `leading` rows.
fn settings_positions(
    top: &[Row<'_>],
    leading: usize,
    first: usize,
    numeric: &[Col],
) -> Vec<usize> {
    let key = top[first].filled().next().map_or(Col(0), |(col, _)| col);
    let holds_settings = |at: &usize| {
        let row = top[*at];
        // `key, client, server` may be the headers themselves.
        let may_be_headers = *at == first && is_id_header(&row.get(key).shown());
        (is_flags(row) && !may_be_headers)
            || is_units(row, key, numeric)
            || is_figure_settings(top, *at, numeric)
    };
    (0..leading).filter(holds_settings).collect()
}

/// Whether a row below several rows of headers names the types or describes the columns.
fn is_about_columns(row: Row<'_>, numeric: &[Col]) -> bool {
    let describes = numeric.len() > 1 && count_in(row, numeric, is_word) == numeric.len();
    is_plainly_types(row) || is_flags(row) || (describes && has_no_repeats(row))
}

#[derive(Default)]
struct ColumnTally {
    figures: usize,
    /// Words before a column's first figure may be its headers, and are not counted.
    later_words: usize,
}

/// The columns that hold figures, and more than twice as many of them as words.
fn numeric_columns(top: &[Row<'_>]) -> Vec<Col> {
    let mut tallies: BTreeMap<Col, ColumnTally> = BTreeMap::new();
    for (col, cell) in top.iter().flat_map(|row| row.filled()) {
        let tally = tallies.entry(col).or_default();
        if is_figure(cell) {
            tally.figures += 1;
        } else if tally.figures > 0 && is_word(cell) {
            tally.later_words += 1;
        }
    }
    let rows = top.len().min(ROWS_THAT_SHOW_A_COLUMN);
    tallies.retain(|_, tally| tally.figures > 2 * tally.later_words && tally.figures * 4 >= rows);
    tallies.into_keys().collect()
}

/// The rows before the first that has figures where the data has them.
fn leading_rows<'a>(top: &'a [Row<'a>], numeric: &[Col]) -> Option<&'a [Row<'a>]> {
    let lacks_figures = |row: Row<'_>| {
        count_in(row, numeric, is_figure) * WORDS_TO_A_FIGURE <= count_in(row, numeric, is_word)
    };
    let count = (0..top.len().min(MOST_PREAMBLE_ROWS))
        .take_while(|at| lacks_figures(top[*at]) || is_figure_settings(top, *at, numeric))
        .count();
    let last = top[..count].last()?;
    // A legend beside the table may start its figures a row before the table's headers end.
    let takes_next = top
        .get(count)
        .is_some_and(|next| are_types_then_names(*last, *next));
    Some(&top[..count + usize::from(takes_next)])
}

fn are_types_then_names(upper: Row<'_>, lower: Row<'_>) -> bool {
    let mut numeric_types = upper.filled().filter(|(_, cell)| is_numeric_type(*cell));
    is_plainly_types(upper) && numeric_types.all(|(col, _)| is_word(lower.get(col)))
}

/// A title has few words, and a comment must have as many as any row to be the headers.
fn could_be_headers(row: Row<'_>, widest: usize) -> bool {
    let words = count_words(row);
    has_unreal_corner(row)
        || (words * 2 > widest && (usual_marker(row).is_none() || words == widest))
}

/// Whether the first rows are names and types that both start as comments do, as `#, Id` and `#, int`.
fn is_commented_names(rows: &[Row<'_>]) -> bool {
    let [names, types, ..] = rows else {
        return false;
    };
    let names_each_type = types.filled().all(|(col, _)| !names.get(col).is_blank());
    usual_marker(*names).is_some()
        && usual_marker(*types).is_some()
        && is_plainly_types(*types)
        && (names_each_type || count_identifiers(*names) >= count_words(*types))
}

fn types_position(
    leading: &[Row<'_>],
    first: usize,
    widest: usize,
    settings: &[usize],
) -> Option<usize> {
    let types = leading.iter().position(|row| is_plainly_types(*row))?;
    // With no row after it that could be the headers, it is the headers itself.
    let has_headers_below = (first + 1..leading.len())
        .find(|at| !settings.contains(at))
        .is_some_and(|next| could_be_headers(leading[next], widest));
    (types <= first + MOST_ROWS_TO_TYPES && (types != first || has_headers_below)).then_some(types)
}

/// The rows that may be above the data, and what is known of them.
struct TopRows<'a> {
    rows: &'a [Row<'a>],
    numeric: Vec<Col>,
    /// The position of the first row that could be the headers.
    first: usize,
    /// The position of the row of types.
    types: Option<usize>,
    /// The positions of the rows of flags, units and defaults.
    settings: Vec<usize>,
}

impl TopRows<'_> {
    fn header_score(&self, at: usize) -> usize {
        if self.settings.contains(&at) {
            return 0;
        }
        let row = self.rows[at];
        let Some(types) = self.types else {
            return count_words(row) + IDENTIFIER_BONUS * count_identifiers(row);
        };
        // Columns with no type are memos, however many of them a row describes.
        let typed: Vec<Col> = self.rows[types].filled().map(|(col, _)| col).collect();
        count_in(row, &typed, is_word) + IDENTIFIER_BONUS * count_in(row, &typed, is_column_name)
    }

    fn continues_preamble(&self, at: usize) -> bool {
        let has_only_settings_above = (self.first..at).all(|above| self.settings.contains(&above));
        if self.types.is_some_and(|types| at <= types)
            || self.settings.contains(&at)
            || has_only_settings_above
        {
            return true;
        }
        let row = self.rows[at];
        usual_marker(row).is_none()
            && (self.describes_columns(row)
                || self.describes_codes(at)
                || self.names_the_types(at)
                || self.names_the_descriptions(row))
    }

    fn describes_columns(&self, row: Row<'_>) -> bool {
        let words = count_in(row, &self.numeric, is_word);
        if words * 2 <= self.numeric.len() {
            return false;
        }
        let translates_headers =
            words == self.numeric.len() && is_foreign(row) != is_foreign(self.rows[self.first]);
        // A record whose figures are still to come repeats itself (`TBD`, `TBD`). Descriptions do not.
        (words > 1 && has_no_repeats(row)) || self.types.is_some() || translates_headers
    }

    /// Whether a row has prose in columns whose later rows have only codes, the key's among them.
    fn describes_codes(&self, at: usize) -> bool {
        let row = self.rows[at];
        let below = &self.rows[at + 1..];
        let is_described = |(col, cell): (Col, Cell<'_>)| {
            let mut later = below.iter().map(|row| row.get(col));
            is_word(cell) && !is_column_name(cell) && later.all(is_column_name)
        };
        let prose = count_words(row).saturating_sub(count_identifiers(row));
        below.len() > 1
            && prose > 1
            && prose == row.filled().count()
            && row.filled().next().is_some_and(is_described)
            && (self.types.is_some() || row.filled().skip(1).any(is_described))
            && (self.types.is_some() || !is_name_among_names(row, below))
    }

    /// Whether a row is like `id, name`, below a first row that only describes the columns.
    fn names_the_descriptions(&self, row: Row<'_>) -> bool {
        let first = self.rows[self.first];
        let is_id = |cell: Cell<'_>| is_id_header(&cell.shown());
        let are_names = count_identifiers(row) == row.filled().count() && has_no_repeats(row);
        let has_id = row.filled().any(|(_, cell)| is_id(cell));
        count_identifiers(first) * 2 <= first.filled().count()
            && (has_unreal_corner(row) || (are_names && has_id))
    }

    /// Whether a row holds the names that the types above it have lacked so far.
    fn names_the_types(&self, at: usize) -> bool {
        let above = (0..at).rfind(|above| !self.settings.contains(above));
        let Some(types) = self.types.filter(|types| Some(*types) == above) else {
            return false;
        };
        let row = self.rows[at];
        let types = self.rows[types];
        let first = self.rows[self.first];
        let names_are_lacking =
            first.at == types.at || count_identifiers(first) < first.filled().count();
        names_are_lacking
            && count_identifiers(row) * 2 > count_words(row)
            && row
                .filled()
                .any(|(col, cell)| is_word(cell) && is_numeric_type(types.get(col)))
    }
}

/// Whether a row starts as `Iron Sword` does over `Axe` and `Bow`: its key only has more words.
fn is_name_among_names(row: Row<'_>, below: &[Row<'_>]) -> bool {
    let Some((col, key)) = row.filled().next() else {
        return false;
    };
    let mut later = below.iter().map(|other| other.get(col).shown());
    key.shown().split_whitespace().all(is_capitalised) && later.all(|it| is_capitalised(&it))
}

fn is_capitalised(word: &str) -> bool {
    let rest = word.strip_prefix(|c: char| c.is_ascii_uppercase());
    rest.is_some_and(|rest| rest.chars().all(|c| c.is_ascii_lowercase()))
}

fn count_in(row: Row<'_>, cols: &[Col], test: fn(Cell<'_>) -> bool) -> usize {
    cols.iter().filter(|col| test(row.get(**col))).count()
}

fn count_words(row: Row<'_>) -> usize {
    row.filled().filter(|(_, cell)| is_word(*cell)).count()
}

fn count_identifiers(row: Row<'_>) -> usize {
    row.filled()
        .filter(|(_, cell)| is_column_name(*cell))
        .count()
}

/// Whether no cell of a row is plain ASCII.
fn is_foreign(row: Row<'_>) -> bool {
    row.filled().all(|(_, cell)| !cell.shown().is_ascii())
}

fn has_no_repeats(row: Row<'_>) -> bool {
    let mut seen = HashSet::new();
    row.filled().all(|(_, cell)| seen.insert(cell.shown()))
}
