//! A random table in one sheet, with its project file and what `export` must give.

use std::fmt;

use rust_xlsxwriter::utility::column_number_to_name;
use serde_json::{Value, json};

use super::files::FileFormat;
use super::placing::{Layout, Placing, write_fields};
use super::shape::{COLORS, Declarations};
use super::sheet::{Place, Sheet};
use crate::support::{Dice, Folder};

const COLUMN_NAMES: [&str; 3] = ["attack", "defense", "reward"];
const RECORDS: u16 = 5;
const FILE_STEM: &str = "heroes";

/// The key's column, which the memos' follows.
const KEY_COL: u16 = 0;
const MEMO_COL: u16 = 1;
const FIRST_RANDOM_COL: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Upright,
    Transposed,
}

impl Direction {
    pub const ALL: [Self; 2] = [Self::Upright, Self::Transposed];

    /// The range of the columns from `first` to `last`, as it is once the sheet is saved.
    fn range(self, first: u16, last: u16) -> String {
        match self {
            Self::Upright => format!(
                "{}:{}",
                column_number_to_name(first),
                column_number_to_name(last)
            ),
            Self::Transposed => format!("A{}:ZZ{}", first + 1, last + 1),
        }
    }
}

#[derive(Clone)]
pub struct LaidOutProject {
    format: FileFormat,
    direction: Direction,
    /// With its headers running across, whatever the direction.
    pub sheet: Sheet,
    schema: String,
    pub export: Value,
}

impl LaidOutProject {
    pub fn new(layout: Layout, format: FileFormat, direction: Direction, dice: &mut Dice) -> Self {
        let columns = COLUMN_NAMES.map(|_| Placing::random(layout, dice));
        let header_rows = columns.iter().map(Placing::header_rows).max().unwrap();
        let mut project = Self {
            format,
            direction,
            sheet: Sheet::default(),
            schema: String::new(),
            export: json!({}),
        };
        project.declare(&columns, header_rows);
        let width = project.write_headers(&columns);
        project.write_records(&columns, header_rows, dice);
        if layout == Layout::Mixed {
            project.add_file_name();
            project.add_neighbour(width);
        }
        project
    }

    fn file_name(&self) -> String {
        format!("{FILE_STEM}.{}", self.format.extension())
    }

    /// The table `Hero` comes last, so that more of its keys can be added.
    fn declare(&mut self, columns: &[Placing], header_rows: u16) {
        let mut types = Declarations::default();
        let mut table = format!("[tables.Hero]\nsource = '{}'\n", self.file_name());
        table += &format!("header_rows = {header_rows}\n");
        table += "key = 'id'\nignore = ['memo*']\ncolumns.id = 'u32'\n";
        for (column, name) in columns.iter().zip(COLUMN_NAMES) {
            table += &format!(
                "columns.{}\n",
                column.declaration(name, self.format, &mut types)
            );
        }
        self.schema = format!(
            "layout.transposed = {}\n",
            self.direction == Direction::Transposed
        );
        self.schema += &format!("enums.Color.values = {}\n", json!(COLORS));
        self.schema += &types.0.concat();
        self.schema += &table;
    }

    /// Gives the width of the table.
    fn write_headers(&mut self, columns: &[Placing]) -> u16 {
        let corner = Place { row: 0, col: 0 };
        self.sheet.set(corner.right(KEY_COL), "id");
        self.sheet.set(corner.right(MEMO_COL), "memo");
        let mut next = corner.right(FIRST_RANDOM_COL);
        for (column, name) in columns.iter().zip(COLUMN_NAMES) {
            column.write_headers(name, next, &mut self.sheet);
            next = next.right(column.width());
        }
        next.col
    }

    fn write_records(&mut self, columns: &[Placing], first_row: u16, dice: &mut Dice) {
        let mut records = Vec::new();
        let mut start = Place {
            row: first_row,
            col: 0,
        };
        for number in 1..=RECORDS {
            let id = 100 * number;
            self.sheet.set(start.right(KEY_COL), &id.to_string());
            self.sheet.set(start.right(MEMO_COL), "to be tuned");
            let first = start.right(FIRST_RANDOM_COL);
            let mut written = write_fields(columns, &COLUMN_NAMES, first, &mut self.sheet, dice);
            written.value["id"] = id.into();
            records.push(written.value);
            start = start.down(written.height);
        }
        self.export["Hero"] = records.into();
    }

    fn add_file_name(&mut self) {
        self.schema += "columns.file = { type = 'String', from = 'file' }\n";
        for record in self.export["Hero"].as_array_mut().unwrap() {
            record["file"] = FILE_STEM.into();
        }
    }

    /// Puts another table after a gap, and gives each its range.
    fn add_neighbour(&mut self, width: u16) {
        let corner = Place {
            row: 0,
            col: width + 1,
        };
        let mut records = Vec::new();
        self.sheet.set(corner, "id");
        self.sheet.set(corner.right(1), "speed");
        for id in 1..=RECORDS {
            let speed = 10 * id;
            self.sheet.set(corner.down(id), &id.to_string());
            self.sheet.set(corner.down(id).right(1), &speed.to_string());
            records.push(json!({ "id": id, "speed": speed }));
        }
        self.export["Pet"] = records.into();
        self.schema += &format!("range = '{}'\n", self.direction.range(0, width - 1));
        self.schema += &format!("[tables.Pet]\nsource = '{}'\n", self.file_name());
        self.schema += &format!(
            "range = '{}'\n",
            self.direction.range(corner.col, corner.col + 1)
        );
        self.schema += "columns = { id = 'u8', speed = 'u8' }\n";
    }

    /// The memos' header is still one after a change, because `ignore` ends in `*`.
    pub fn is_memo(&self, cell: Place) -> bool {
        cell.col == MEMO_COL
    }

    /// A copy in which a number is one more, or a text has another letter.
    pub fn with_changed(&self, cell: Place) -> Self {
        let text = self.sheet.text(cell);
        let new_text = match text.parse::<u32>() {
            Ok(number) => (number + 1).to_string(),
            Err(_) => format!("{text}q"),
        };
        let mut changed = self.clone();
        changed.sheet.set(cell, &new_text);
        changed
    }

    pub fn saved(&self) -> Folder {
        let bytes = match self.direction {
            Direction::Upright => self.format.save(&self.sheet),
            Direction::Transposed => self.format.save(&self.sheet.transposed()),
        };
        let folder = Folder::new(&[]);
        folder.write(&self.file_name(), bytes);
        folder
    }

    pub fn saved_with_schema(&self) -> Folder {
        let folder = self.saved();
        folder.write_schema(&self.schema);
        folder
    }
}

impl fmt::Display for LaidOutProject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.schema, self.sheet)
    }
}
