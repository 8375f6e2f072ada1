//! Finds the tables in a sheet from its cells alone.

mod bands;
mod cell_kind;
mod column_settings;
mod comment_markers;
mod decoration;
mod documentation;
mod excel_tables;
mod first_row;
mod gloss;
mod key_style;
mod legend;
mod non_records;
mod opening;
mod preamble;
mod remark_rows;
mod row_habit;
mod settings;
mod side_by_side;
mod spans;
mod stacked;
mod tags;
mod untagged;

use std::ops::RangeInclusive;
use std::sync::Arc;

use regex::Regex;

pub(crate) use self::cell_kind::{EMPTY_MARKERS, is_placeholder};
use self::cell_kind::{is_identifier, is_word};
pub(crate) use self::decoration::Decoration;
use self::first_row::RowWithFigures;
pub(crate) use self::key_style::KeyStyles;
pub(crate) use self::non_records::guess_non_records;
use self::preamble::Preamble;
pub(crate) use self::remark_rows::DoubtfulRow;
pub(crate) use self::row_habit::RowHabit;
use self::spans::HeaderlessCells;
pub(crate) use self::tags::HEADER_TAGS;
use super::arrange::{Arrangement, arrange};
use super::comments::marker_of;
use super::header_cell::HeaderStyle;
use super::header_tree::HeaderTree;
use super::outline::Outline;
use super::span::ColSpan;
use super::type_row::is_plainly_types;
use crate::diagnostic::facts::skipped_row::NotATable;
use crate::diagnostic::{CellRange, Col};
use crate::sheet::{ExcelTable, Grid, Row, RowAt};

/// How many rows are looked at to find the headers.
const SAMPLED_ROWS: usize = 200;

/// An outline, with what else the guess saw.
pub(crate) struct GuessedOutline {
    pub(crate) outline: Outline,
    /// The row that describes the columns in words.
    pub(crate) descriptions: Option<RowAt>,
    /// Blocks of headers beside the table that are not its own.
    pub(crate) legends: Vec<ColSpan>,
    /// Whether it is one record, written as a column of values beside their names.
    pub(crate) one_record: bool,
    /// The headers that also take the headerless columns after them, each with those columns.
    pub(crate) spans: Vec<ColSpan>,
    /// Whether its first rows start with tags such as `##var`.
    pub(crate) is_tagged: bool,
    /// How its headers set a type or a flag off from their names.
    pub(crate) decoration: Option<Decoration>,
    /// The name of the Excel table that it is.
    pub(crate) excel_table: Option<String>,
}

/// An outline for each table in a sheet, or why it has none.
pub(crate) fn guess_outlines(
    sheet: &Arc<Grid>,
    excel_tables: &[ExcelTable],
) -> Result<Vec<GuessedOutline>, NotATable> {
    if excel_tables::hold_the_data(sheet, excel_tables)
        && let Some(guesses) = in_excel_tables(sheet, excel_tables)
    {
        return Ok(guesses);
    }
    let whole = guess_one(sheet)?;
    let may_be_several = !whole.is_tagged
        && !whole.outline.grid.is_transposed()
        && !whole.outline.headers.are_letters();
    if may_be_several && let Some(guesses) = in_ranges(sheet, &whole) {
        return Ok(guesses);
    }
    Ok(vec![whole])
}

fn in_excel_tables(sheet: &Arc<Grid>, tables: &[ExcelTable]) -> Option<Vec<GuessedOutline>> {
    let mut guesses = Vec::new();
    for table in tables {
        let mut guess = guess_in(sheet, &table.range)?;
        guess.excel_table = Some(table.name.clone());
        guesses.push(guess);
    }
    Some(guesses)
}

/// `None` unless the sheet falls into several ranges, and each of them holds a table.
fn in_ranges(sheet: &Arc<Grid>, whole: &GuessedOutline) -> Option<Vec<GuessedOutline>> {
    let Some(sections) = stacked::find(&whole.outline) else {
        return beside_each_other(sheet, whole, &(0..=u32::MAX));
    };
    let cols = Col(0)..=stacked::last_col(sheet);
    let mut guesses = Vec::new();
    for rows in sections {
        let range = CellRange {
            rows,
            cols: cols.clone(),
        };
        let section = guess_in(sheet, &range)?;
        guesses.extend(
            beside_each_other(sheet, &section, &range.rows).unwrap_or_else(|| vec![section]),
        );
    }
    Some(guesses)
}

/// The tables that stand side by side in some rows, which `section` reads as one.
fn beside_each_other(
    sheet: &Arc<Grid>,
    section: &GuessedOutline,
    rows: &RangeInclusive<u32>,
) -> Option<Vec<GuessedOutline>> {
    let last_col = || stacked::last_col(&section.outline.grid);
    let blocks = side_by_side::find(&section.outline, &section.legends, last_col)?;
    let ranges = blocks.into_iter().map(|cols| CellRange {
        rows: rows.clone(),
        cols,
    });
    ranges.map(|range| guess_in(sheet, &range)).collect()
}

fn guess_in(sheet: &Arc<Grid>, range: &CellRange) -> Option<GuessedOutline> {
    let guess = guess_one(&Arc::new(sheet.cropped(range).ok()?)).ok()?;
    // A part of a sheet is set off by its headers, so without them it is no table of its own.
    (!guess.outline.headers.are_letters()).then_some(guess)
}

/// The outline of a sheet that follows its folder's habit, or `None` if its rows cannot.
pub(crate) fn guess_by_habit(sheet: &Arc<Grid>, habit: RowHabit) -> Option<GuessedOutline> {
    let grid = arrange(sheet, Arrangement::default()).ok()?;
    let top = top_rows(&grid);
    let preamble = remark_rows::extend(&top, &habit.preamble(&top)?);
    with_headers(&grid, &top, &preamble).ok()
}

fn top_rows(grid: &Grid) -> Vec<Row<'_>> {
    let filled = grid.rows().filter(|row| row.filled().next().is_some());
    filled.take(SAMPLED_ROWS).collect()
}

/// The outline of a sheet, or of a range of one, that is taken to hold one table.
fn guess_one(sheet: &Arc<Grid>) -> Result<GuessedOutline, NotATable> {
    let grid = upright(sheet)?;
    let top = top_rows(&grid);
    let Some(preamble) = find_preamble(&grid, &top) else {
        let first = opening::count_comments(&top);
        return match first_row::judge_figures(&top[first..]).ok_or(NotATable::NoHeaders)? {
            RowWithFigures::Headers => {
                with_headers(&grid, &top, &Preamble::new(&top[..=first], first))
            }
            RowWithFigures::Record => without_headers(&grid, &top[first..]),
        };
    };
    if preamble.rows().len() == 1 && !grid.is_transposed() && first_row::is_record_of_words(&top) {
        return without_headers(&grid, &top);
    }
    if tags::is_tagged(&grid) || grid.is_transposed() {
        return with_headers(&grid, &top, &preamble);
    }
    with_headers(&grid, &top, &remark_rows::extend(&top, &preamble))
}

fn without_headers(grid: &Arc<Grid>, top: &[Row<'_>]) -> Result<GuessedOutline, NotATable> {
    let first = grid.rows().next().ok_or(NotATable::NoHeaders)?;
    if top[0].starts_plain_text(&top[1..]) {
        return Err(NotATable::Documentation);
    }
    let comment_markers = comment_markers::guess(grid.rows());
    Ok(GuessedOutline {
        outline: Outline {
            grid: grid.clone(),
            headers: HeaderTree::of_letters(first),
            types: None,
            data_row: None,
            comment_markers: comment_markers.into_iter().map(str::to_owned).collect(),
            skip_rows: Vec::new(),
        },
        descriptions: None,
        legends: Vec::new(),
        spans: Vec::new(),
        one_record: false,
        is_tagged: false,
        decoration: None,
        excel_table: None,
    })
}

fn with_headers(
    grid: &Arc<Grid>,
    top: &[Row<'_>],
    preamble: &Preamble<'_>,
) -> Result<GuessedOutline, NotATable> {
    let mut data = top[preamble.rows().len()..].to_vec();
    data.retain(|row| !comment_markers::is_comment_line(*row));
    documentation::check_is_table(preamble.headers(), &data)?;

    let is_tagged = tags::is_tagged(grid);
    let decoration = if is_tagged {
        None
    } else {
        Decoration::of(preamble.headers())
            .or_else(|| Decoration::of_comment(preamble.headers(), &data))
    };
    let outline = outline_of(grid, preamble, decoration);
    let live_rows: Vec<Row<'_>> = outline
        .body()
        .filter(|row| outline.comment_marker(*row).is_none())
        .collect();
    let headerless = if is_tagged {
        HeaderlessCells::AreValues
    } else {
        HeaderlessCells::MayBeMemos
    };
    Ok(GuessedOutline {
        descriptions: descriptions_row(preamble, outline.types),
        legends: legend::find(&outline, &live_rows),
        spans: spans::find(&outline, &live_rows, headerless),
        one_record: grid.is_transposed() && live_rows.len() == 1,
        is_tagged,
        decoration,
        excel_table: None,
        outline,
    })
}

/// The sheet with its headers running across.
fn upright(sheet: &Arc<Grid>) -> Result<Arc<Grid>, NotATable> {
    let unreadable =
        |finding: Box<crate::diagnostic::Finding>| NotATable::Unreadable(finding.message);
    let grid = arrange(sheet, Arrangement::default()).map_err(unreadable)?;
    if tags::says_transposed(&grid) || settings::is_names_and_values(&grid) {
        return grid.transposed().map(Arc::new).map_err(unreadable);
    }
    Ok(grid)
}

fn find_preamble<'a>(grid: &Grid, top: &'a [Row<'a>]) -> Option<Preamble<'a>> {
    let first = top.first()?;
    if tags::is_tagged(grid) && first.filled().count() > 1 {
        tags::preamble(top)
    } else if grid.is_transposed() {
        Some(Preamble::new(&top[..1], 0))
    } else {
        opening::preamble(top)
    }
}

fn outline_of(
    grid: &Arc<Grid>,
    preamble: &Preamble<'_>,
    decoration: Option<Decoration>,
) -> Outline {
    let end = preamble.end();
    let below = grid.rows().filter(|row| row.number() >= end);
    let mut comment_markers = comment_markers::guess(below);
    if tags::is_tagged(grid) && !comment_markers.contains(&tags::TAG) {
        comment_markers.push(tags::TAG);
    }
    if decoration == Some(Decoration::COMMENTED)
        && let Some(marker) = comment_markers::usual_marker(preamble.headers())
        && !comment_markers.contains(&marker)
    {
        comment_markers.push(marker);
    }
    // Where only comments follow the headers, the data's first row need not be stated.
    let has_rows_to_skip = preamble
        .below_headers()
        .iter()
        .any(|row| marker_of(*row, &comment_markers).is_none());
    let types = preamble.known_types().or_else(|| {
        let mut others = preamble.other_rows();
        others.find(|row| is_plainly_types(*row) || tags::is_type_tag(*row))
    });
    Outline {
        grid: grid.clone(),
        headers: header_tree(grid, preamble, decoration),
        skip_rows: Vec::new(),
        types: types.map(|row| row.at),
        data_row: has_rows_to_skip.then_some(end),
        comment_markers: comment_markers.into_iter().map(str::to_owned).collect(),
    }
}

fn header_tree(grid: &Grid, preamble: &Preamble<'_>, decoration: Option<Decoration>) -> HeaderTree {
    let lower = preamble.lower_headers();
    if let Some(decoration) = decoration {
        let pattern = Regex::new(&format!("^(?s:{})$", decoration.pattern)).ok();
        let style = HeaderStyle {
            pattern: pattern.as_ref(),
            ..HeaderStyle::default()
        };
        return HeaderTree::read_in_style(preamble.headers(), &lower, style);
    }
    if lower.is_empty() || !tags::is_tagged(grid) {
        return HeaderTree::read(preamble.headers(), &lower);
    }
    let markers = HEADER_TAGS.map(str::to_owned);
    let style = HeaderStyle {
        markers: &markers,
        ..HeaderStyle::default()
    };
    HeaderTree::read_in_style(preamble.headers(), &lower, style)
}

/// The first of the rows that have the most prose in the headers' columns.
fn descriptions_row(preamble: &Preamble<'_>, types: Option<RowAt>) -> Option<RowAt> {
    let prose = |row: &Row<'_>| count_prose(*row, preamble.headers());
    let width = preamble.headers().filled().count();
    let candidates = preamble
        .other_rows()
        // A sentence in a comment falls into a few cells at its commas.
        .filter(|row| {
            tags::is_tagged(row.grid)
                || !comment_markers::is_comment_line(*row)
                || row.filled().count() * 2 > width
        })
        .filter(|row| !tags::is_group_tag(*row) && !column_settings::is_flags(*row))
        .filter(|row| Some(row.at) != types && prose(row) > 1);
    candidates.rev().max_by_key(prose).map(|row| row.at)
}

fn count_prose(row: Row<'_>, headers: Row<'_>) -> usize {
    row.filled()
        .filter(|(col, cell)| {
            !headers.get(*col).is_blank() && is_word(*cell) && !is_identifier(*cell)
        })
        .count()
}
