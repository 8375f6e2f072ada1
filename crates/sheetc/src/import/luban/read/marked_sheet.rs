//! A sheet that Luban reads: one whose first cell starts with `##`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::diagnostic::{Address, Col};
use crate::import::luban::titles::{COMMENT_MARKER, TITLE_MARKERS, Title};
use crate::sheet::{Grid, Read, Row};

/// Further rows of titles are not looked at, which bounds how deeply titles nest.
const MOST_TITLE_ROWS: usize = 16;

pub(super) struct MarkedSheet {
    /// With a record in each row, however it was saved.
    pub(super) grid: Arc<Grid>,
    /// As a project file names it.
    pub(super) source: String,
    /// The number of the top row of titles, from 0.
    pub(super) title_row: u32,
    /// A title whose children are that row's.
    pub(super) root: Title,
}

impl MarkedSheet {
    /// `None` for a sheet that Luban passes over.
    pub(super) fn read(saved: &Arc<Grid>, source: String) -> Read<Option<Self>> {
        let corner = saved.cell_at(Address {
            row: 0,
            col: Col(0),
        });
        let corner = corner.shown().trim().to_lowercase();
        if !corner.starts_with(COMMENT_MARKER) {
            return Ok(None);
        }
        let grid = if has_word(&corner, &["column", "vertical"]) {
            Arc::new(saved.transposed()?)
        } else {
            saved.clone()
        };
        let rows = title_rows(&grid);
        let mut root = Title::parse("", 1..=u16::MAX);
        root.children = titles_in(&rows, &root.columns);
        let title_row = rows.first().map_or(0, |row| row.number());
        Ok(Some(Self {
            grid,
            source,
            title_row,
            root,
        }))
    }

    /// The first row that is marked with a word, as in `##type`.
    pub(super) fn row_marked(&self, word: &str) -> Option<Row<'_>> {
        marked_rows(&self.grid).find(|row| has_word(&marker(*row), &[word]))
    }

    /// The row that describes the columns.
    pub(super) fn description_row(&self) -> Option<Row<'_>> {
        let mut others = marked_rows(&self.grid).filter(|row| row.number() != self.title_row);
        self.row_marked("comment")
            .or_else(|| self.row_marked("desc"))
            .or_else(|| others.find(|row| marker(*row) == COMMENT_MARKER))
    }

    pub(super) fn data_rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = self.grid.rows();
        rows.filter(|row| !marker(*row).starts_with(COMMENT_MARKER))
    }
}

pub(super) fn text_at(row: Row<'_>, column: u16) -> String {
    row.get(Col(column)).shown().trim().to_owned()
}

fn marker(row: Row<'_>) -> String {
    text_at(row, 0).to_lowercase()
}

/// Whether a marker such as `##var#column` has one of some words.
fn has_word(marker: &str, words: &[&str]) -> bool {
    let mut own = marker.split(['#', '&']);
    own.any(|word| words.contains(&word.trim()))
}

/// The rows above the first record.
fn marked_rows(grid: &Grid) -> impl Iterator<Item = Row<'_>> {
    let filled = grid.rows().filter(|row| row.filled().next().is_some());
    filled.take_while(|row| marker(*row).starts_with(COMMENT_MARKER))
}

/// The very first row holds titles unless it says that it holds something else.
fn title_rows(grid: &Grid) -> Vec<Row<'_>> {
    let words = TITLE_MARKERS.map(|marker| marker.trim_start_matches('#'));
    let holds_titles = |row: &Row<'_>| match row.number() {
        0 => !has_word(&marker(*row), &["type", "group", "comment", "desc"]),
        _ => has_word(&marker(*row), &words),
    };
    let rows = marked_rows(grid).filter(holds_titles);
    rows.take(MOST_TITLE_ROWS).collect()
}

/// The titles of the first of some rows that lie within some columns, each with those below it.
fn titles_in(rows: &[Row<'_>], columns: &RangeInclusive<u16>) -> Vec<Title> {
    let Some((row, lower_rows)) = rows.split_first() else {
        return Vec::new();
    };
    let mut titles: Vec<Title> = Vec::new();
    for (Col(column), cell) in row.filled().filter(|(col, _)| columns.contains(&col.0)) {
        let shown = cell.shown();
        let text = shown.trim();
        if let Some(opened) = titles.last_mut()
            && text
                .strip_suffix(']')
                .map(|name| name.trim_start_matches('*'))
                == Some(&opened.name)
        {
            opened.columns = *opened.columns.start()..=column;
            continue;
        }
        let text = text.strip_prefix('[').unwrap_or(text);
        let title = Title::parse(text, column..=end_of_merge(*row, column));
        if !title.name.is_empty() {
            titles.push(title);
        }
    }
    for title in &mut titles {
        title.children = titles_in(lower_rows, &title.columns);
    }
    titles
}

/// The last column of the merge that starts at a cell, or else the cell's own.
fn end_of_merge(row: Row<'_>, column: u16) -> u16 {
    let ends = row.grid.upright().merges.iter().filter_map(|merge| {
        let top = *merge.rows.start();
        let left = *merge.cols.start();
        if row.grid.is_transposed() {
            let starts_here = top == u32::from(column) && u32::from(left) == row.number();
            starts_here.then(|| u16::try_from(*merge.rows.end()).unwrap_or(u16::MAX))
        } else {
            (top == row.number() && left == column).then(|| *merge.cols.end())
        }
    });
    ends.fold(column, u16::max)
}
