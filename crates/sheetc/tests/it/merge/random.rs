//! Seeded edits on two sides, compared with the same edits made one after the other.

use std::collections::{BTreeMap, BTreeSet};

use super::merge_files;
use super::workbooks::book;
use crate::support::Dice;

const ROWS: usize = 12;
const COLUMNS: usize = 6;
const CASES: u64 = 24;

const SCHEMA: &str = "[tables.T]\nsource = 't.*'\nkey = 'id'\ncolumns.id = 'String'";

#[derive(Clone)]
struct Table {
    rows: Vec<String>,
    /// Those after the key.
    columns: Vec<String>,
    cells: BTreeMap<(String, String), usize>,
}

/// What one side may do. Each has rows and columns of its own to remove, and cells of its own to change.
struct Editor {
    side: usize,
    dice: Dice,
}

impl Table {
    fn random(dice: &mut Dice) -> Self {
        let mut table = Self {
            rows: (0..ROWS).map(|at| format!("r{at}")).collect(),
            columns: (0..COLUMNS).map(|at| format!("c{at}")).collect(),
            cells: BTreeMap::new(),
        };
        for row in &table.rows {
            for column in &table.columns {
                table
                    .cells
                    .insert((row.clone(), column.clone()), dice.below(50));
            }
        }
        table
    }

    fn cell(&self, row: &str, column: &str) -> Option<usize> {
        self.cells
            .get(&(row.to_owned(), column.to_owned()))
            .copied()
    }

    fn file(&self, path: &str) -> Vec<u8> {
        let mut text = format!("id,{}\n", self.columns.join(","));
        for row in &self.rows {
            let cells = self.columns.iter().map(|column| self.cell(row, column));
            let cells =
                Vec::from_iter(cells.map(|it| it.map_or(String::new(), |it| it.to_string())));
            text += &format!("{row},{}\n", cells.join(","));
        }
        if path.ends_with("xlsx") {
            book(&[("T", &text)])
        } else {
            text.into_bytes()
        }
    }
}

impl Editor {
    fn edit(&mut self, table: &mut Table) {
        for step in 0..self.dice.below(12) {
            let name = format!("{}{step}", ["a", "b"][self.side]);
            match self.dice.below(9) {
                0 => table.rows.retain(|row| *row != format!("r{}", self.side)),
                1 => table
                    .columns
                    .retain(|column| *column != format!("c{}", self.side)),
                2 => self.add_row(table, format!("r{name}")),
                3 => self.add_column(table, format!("c{name}")),
                4 => self.shuffle(&mut table.rows),
                5 => self.shuffle(&mut table.columns),
                _ => self.change_cell(table),
            }
        }
    }

    fn add_row(&mut self, table: &mut Table, row: String) {
        for column in &table.columns {
            table
                .cells
                .insert((row.clone(), column.clone()), self.dice.below(50));
        }
        table
            .rows
            .insert(self.dice.below(table.rows.len() + 1), row);
    }

    fn add_column(&mut self, table: &mut Table, column: String) {
        for row in &table.rows {
            table
                .cells
                .insert((row.clone(), column.clone()), self.dice.below(50));
        }
        table
            .columns
            .insert(self.dice.below(table.columns.len() + 1), column);
    }

    fn shuffle(&mut self, names: &mut [String]) {
        for at in 1..names.len() {
            names.swap(at, self.dice.below(at + 1));
        }
    }

    /// The sides' cells lie like the squares of a chessboard, outside the lines that may be removed.
    fn change_cell(&mut self, table: &mut Table) {
        let row = 2 + self.dice.below(ROWS - 2);
        let column = 2 + 2 * self.dice.below(COLUMNS / 2 - 1) + (row + self.side) % 2;
        let cell = (format!("r{row}"), format!("c{column}"));
        if self.dice.one_in(4) {
            table.cells.remove(&cell);
        } else {
            table.cells.insert(cell, 50 + self.dice.below(50));
        }
    }
}

/// The cells of each row as `cat` prints them, with all order taken out.
type Data = BTreeSet<BTreeSet<String>>;

fn expected(base: &Table, ours: &Table, theirs: &Table) -> Data {
    let surviving = |names: fn(&Table) -> &Vec<String>| {
        let stays = |it: &&String| {
            !names(base).contains(it) || (names(ours).contains(it) && names(theirs).contains(it))
        };
        BTreeSet::from_iter(
            names(ours)
                .iter()
                .chain(names(theirs))
                .filter(stays)
                .cloned(),
        )
    };
    let columns = surviving(|table| &table.columns);
    let headers = columns.iter().cloned().chain(["id".to_owned()]);
    let mut data = Data::from([headers.collect()]);
    for row in surviving(|table| &table.rows) {
        let mut cells = BTreeSet::from([format!("id: {row}")]);
        for column in &columns {
            let is_ours = ours.cell(&row, column) != base.cell(&row, column);
            let value = if is_ours { ours } else { theirs }.cell(&row, column);
            cells.extend(value.map(|value| format!("{column}: {value}")));
        }
        data.insert(cells);
    }
    data
}

fn data_of(printed: &str) -> Data {
    let mut data = Data::new();
    for (at, line) in printed.lines().filter(|it| it.starts_with('|')).enumerate() {
        let cells = line.split('|').map(str::trim).filter(|it| !it.is_empty());
        // A header is printed after the letter of its column.
        let cells = cells.map(|it| {
            if at == 0 {
                it.rsplit(' ').next().unwrap()
            } else {
                it
            }
        });
        assert!(data.insert(cells.map(str::to_owned).collect()), "{printed}");
    }
    data
}

fn try_case(seed: u64, path: &str) {
    let base = Table::random(&mut Dice(seed));
    let [ours, theirs] = [0, 1].map(|side| {
        let mut table = base.clone();
        let dice = Dice(CASES * (side as u64 + 1) + seed);
        Editor { side, dice }.edit(&mut table);
        table
    });
    let schema = if seed.is_multiple_of(2) { SCHEMA } else { "" };
    let wanted = expected(&base, &ours, &theirs);
    let [base, ours, theirs] = [base, ours, theirs].map(|table| table.file(path));
    for [ours, theirs] in [[&ours, &theirs], [&theirs, &ours]] {
        let merged = merge_files(schema, path, [&base, ours, theirs], "");
        assert_eq!(merged.code, 0, "seed {seed}: {}", merged.said);
        let printed = merged.folder.sheetc(&format!("cat {path}")).out;
        assert_eq!(data_of(&printed), wanted, "seed {seed}");
    }
    let unchanged = merge_files(schema, path, [&base, &ours, &saved_again(&base)], "");
    assert_eq!(unchanged.code, 0, "seed {seed}: {}", unchanged.said);
    assert!(
        ours == base || unchanged.folder.read_bytes(path) == ours,
        "seed {seed}"
    );
}

/// The same cells in other bytes, so that no comparison of whole files can settle the merge.
fn saved_again(file: &[u8]) -> Vec<u8> {
    match str::from_utf8(file) {
        Ok(text) => text.replace('\n', "\r\n").into_bytes(),
        Err(_) => crate::support::zip(&crate::support::unzip(file)),
    }
}

#[test]
fn separate_edits_of_a_text_sheet_all_survive() {
    for seed in 0..CASES {
        try_case(seed, "t.csv");
    }
}

#[test]
fn separate_edits_of_a_workbook_all_survive() {
    for seed in 0..CASES {
        try_case(seed, "t.xlsx");
    }
}
