//! The two ways to an outline, and the roles that follow from it.

use std::sync::Arc;

use super::*;
use crate::diagnostic::facts::skipped_row::NotATable;
use crate::diagnostic::{Col, FileName};
use crate::sheet::{Cell, Grid, GridBuilder, Merge, Row};

/// A sheet with a row for each line, and `|` between cells.
fn sheet(lines: &[&str]) -> Grid {
    let mut grid = GridBuilder::new(&FileName::new("items.xlsx"), Some("Item".into()));
    for (line, row) in lines.iter().zip(0..) {
        for (text, col) in line.split('|').zip(0..) {
            grid.push(row, col, Cell::typed(text)).unwrap();
        }
    }
    grid.finish()
}

fn guess(lines: &[&str]) -> Result<GuessedOutline, NotATable> {
    guess_outlines(&Arc::new(sheet(lines)), &[]).map(|mut guesses| guesses.remove(0))
}

fn reading(cols: &[u16]) -> ColumnUse {
    ColumnUse {
        read: cols.iter().copied().map(Col).collect(),
        ..ColumnUse::default()
    }
}

fn row_roles(region: &Region) -> Vec<RowRole> {
    region
        .grid()
        .rows()
        .map(|row| region.row_role(row.at))
        .collect()
}

struct Names(&'static [&'static str]);

impl ExpectedHeaders for Names {
    fn column_count(&self) -> usize {
        self.0.len()
    }

    fn found_in(&self, headers: &HeaderTree) -> usize {
        let leaves = headers.leaves().into_iter();
        leaves
            .filter(|header| self.0.contains(&&*header.name))
            .count()
    }

    fn nearly_found_in(&self, _: &HeaderTree) -> usize {
        0
    }
}

const ITEMS: &[&str] = &[
    "Items",
    "id|price|memo",
    "int|int|string",
    "Its number|In gold|For us",
    "1|10|cheap",
    "// 2|20",
    "id|price|memo",
    "||later",
    "3|30||stray",
    "4|40",
    "5|50",
    "6|60",
];

#[test]
fn every_row_and_cell_has_a_role() {
    use RowRole::*;

    let region = Region::new(guess(ITEMS).unwrap().outline, reading(&[0, 1]));
    assert_eq!(
        row_roles(&region)[..9],
        [
            Title,
            Headers,
            Types,
            Description,
            Record,
            Comment,
            RepeatedHeaders,
            Unread,
            Record
        ]
    );
    let role = |row, col| region.cell_role(region.grid().numbered(row).unwrap().at, Col(col));
    assert_eq!(role(0, 0), CellRole::InRow(Title));
    assert_eq!(role(1, 1), CellRole::Header);
    assert_eq!(role(1, 2), CellRole::UnreadHeader);
    assert_eq!(role(4, 1), CellRole::Value);
    assert_eq!(role(7, 2), CellRole::UnreadValue);
    assert_eq!(role(8, 3), CellRole::Headerless);
}

#[test]
fn stating_a_guess_finds_the_same_records() {
    let guessed = Region::new(guess(ITEMS).unwrap().outline, reading(&[0, 1]));
    let stated = StatedRows {
        header_row: None,
        data_row: guessed.outline.data_row,
        comment_markers: &guessed.outline.comment_markers,
        ..StatedRows::default()
    };
    let outline = find_outline(&guessed.outline.grid, stated, &Names(&["id", "price"])).unwrap();
    let found = Region::new(outline, reading(&[0, 1]));

    let numbers: Vec<u32> = found.record_rows().map(Row::number).collect();
    assert_eq!(numbers, [4, 8, 9, 10, 11]);
    assert_eq!(found.records(), guessed.records());
}

#[test]
fn live_headers_win_over_those_that_were_commented_out() {
    let grid = Arc::new(sheet(&["#|id|price", "|id|price", "|1|10"]));
    let stated = StatedRows {
        comment_markers: &["#".to_owned()],
        ..StatedRows::default()
    };
    let outline = find_outline(&grid, stated, &Names(&["id", "price"])).unwrap();
    assert_eq!(outline.header_row().number(), 1);

    let missing = find_outline(&grid, stated, &Names(&["name", "cost"]));
    assert_eq!(missing.err(), Some(NoHeaderRow::NoRowMatches));
}

#[test]
fn a_merged_header_holds_those_under_it() {
    let mut grid = sheet(&["id|defense||", "|min|max|memo"]);
    grid.merges.push(Merge {
        rows: 0..=0,
        cols: 1..=2,
    });
    let rows: Vec<Row<'_>> = grid.rows().collect();
    let tree = HeaderTree::read(rows[0], &rows[1..]);

    let roots: Vec<&str> = tree.roots.iter().map(|header| &*header.name).collect();
    let leaves: Vec<&str> = tree.leaves().iter().map(|header| &*header.name).collect();
    assert_eq!(roots, ["id", "defense", "memo"]);
    assert_eq!(leaves, ["id", "min", "max", "memo"]);
}

#[test]
fn names_beside_values_are_one_record() {
    let settings = guess(&["max_level|60", "start_gold|100"]).unwrap();
    assert!(settings.one_record);
    assert_eq!(settings.outline.headers.leaves().len(), 2);
}

#[test]
fn a_block_without_types_is_a_legend() {
    let guessed = guess(&[
        "id|grade||code|meaning",
        "int|int",
        "1|2||1|common",
        "2|1||2|rare",
    ])
    .unwrap();
    let [legend] = guessed.legends[..] else {
        panic!("{:?}", guessed.legends);
    };
    assert_eq!((legend.first, legend.last), (Col(3), Col(4)));
}

#[test]
fn prose_is_no_table() {
    let notes = guess(&[
        "How to fill in the sheets of this game",
        "Ask before you add a new column",
    ]);
    assert_eq!(notes.err(), Some(NotATable::Documentation));
}
