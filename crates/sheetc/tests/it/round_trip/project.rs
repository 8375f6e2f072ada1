//! A random project, with a program that prints all of it and what that must print.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::columns::{Column, Kind, typed};
use super::samples::Sample;
use super::tables::{FAMILIES, Table};
use super::types::{COLORS, TypeMaker};
use crate::support::{Dice, Folder, record};

/// The columns that every table starts with. `Rows` and `by` columns depend on the last two.
const FIXED_COLUMNS: [&str; 3] = ["id", "group", "color"];

/// A header of letters cannot be mistaken for a numbered one.
fn column_name(prefix: &str, position: usize) -> String {
    format!("{prefix}_{}", char::from(b'a' + position as u8))
}

/// The value of each column of a row, by the column's name.
type Row = Vec<(String, Sample)>;

pub struct RandomProject {
    /// Holds the sheets.
    pub folder: Folder,
    pub schema: String,
    /// The rows of each table as they must be exported.
    pub export: BTreeMap<String, Vec<Value>>,
    /// The statements of the program.
    pub statements: String,
    /// The lines that it must print.
    pub printed: Vec<String>,
}

impl RandomProject {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let tables = Table::all(&mut dice);
        let mut maker = TypeMaker::new(dice, &tables);
        let mut project = Self {
            folder: Folder::new(&[]),
            schema: format!("[enums.Color]\nvalues = {}\n", json!(COLORS)),
            export: BTreeMap::new(),
            statements: String::new(),
            printed: Vec::new(),
        };
        for (family, children) in FAMILIES.iter().enumerate() {
            let children: Vec<Table> = children.iter().map(|number| tables[*number]).collect();
            project.add_family(family, &children, &mut maker);
        }
        for table in tables {
            if table.family().is_none() {
                project.add_table(table, &fixed_declarations(table), &[], &mut maker);
            }
        }
        project.schema += &maker.structs.concat();
        project
    }

    /// Adds an abstract table that has a column of every kind, and its children.
    fn add_family(&mut self, family: usize, children: &[Table], maker: &mut TypeMaker) {
        let name = format!("F{family}");
        let shared = columns("shared", &Kind::ALL, maker);
        self.schema += &format!("[tables.{name}]\nabstract = true\n");
        self.schema += &fixed_declarations(children[0]);
        self.schema.extend(shared.iter().map(Column::declaration));

        let mut printed = Vec::new();
        for child in children {
            let rows = self.add_table(*child, &format!("extends = '{name}'\n"), &shared, maker);
            for (at, row) in rows.iter().enumerate() {
                let shared_part = &row[..FIXED_COLUMNS.len() + shared.len()];
                printed.extend(printed_lines(&child.handle_in_family(at), shared_part));
            }
        }
        self.print_every_row(&name, &shared);
        self.printed.extend(printed);
    }

    fn add_table(
        &mut self,
        table: Table,
        settings: &str,
        inherited: &[Column],
        maker: &mut TypeMaker,
    ) -> Vec<Row> {
        let name = table.name();
        let own = columns("own", &kinds_for(table, &mut maker.dice), maker);
        self.schema += &format!("[tables.{name}]\nsource = '{name}.csv'\n{settings}");
        self.schema.extend(own.iter().map(Column::declaration));

        let columns = [inherited, &own].concat();
        let rows = self.write_sheet(table, &columns, &mut maker.dice);
        self.print_every_row(&name, &columns);
        for (at, row) in rows.iter().enumerate() {
            self.printed.extend(printed_lines(&table.handle(at), row));
        }
        self.export
            .insert(name, rows.iter().map(exported).collect());
        rows
    }

    fn write_sheet(&self, table: Table, columns: &[Column], dice: &mut Dice) -> Vec<Row> {
        let mut headers = FIXED_COLUMNS.map(str::to_owned).to_vec();
        headers.extend(columns.iter().flat_map(Column::headers));
        let mut sheet = record(headers);
        let mut rows = Vec::new();
        for at in 0..table.rows {
            let color = dice.below(COLORS.len());
            let mut row: Row = vec![
                ("id".to_owned(), Sample::plain(table.key(at))),
                ("group".to_owned(), Sample::plain(json!(table.group(at)))),
                ("color".to_owned(), Sample::word(COLORS[color])),
            ];
            let fixed_values = row.iter().map(|(_, sample)| &sample.exported);
            let mut cells: Vec<String> = fixed_values.map(typed).collect();
            for column in columns {
                let filled = column.fill(color, dice);
                cells.extend(filled.cells);
                row.push((column.name.clone(), filled.sample));
            }
            sheet += &record(cells);
            rows.push(row);
        }
        self.folder.write(&format!("{}.csv", table.name()), sheet);
        rows
    }

    /// Makes the program look up each row of a table, and print what [`printed_lines`] gives.
    fn print_every_row(&mut self, table: &str, columns: &[Column]) {
        let mut names = FIXED_COLUMNS.to_vec();
        names.extend(columns.iter().map(|column| column.name.as_str()));
        self.statements += &format!("for row in catalog::{table}::all() {{\n");
        self.statements += &format!("assert_eq!(catalog::{table}::get(row.id()), Some(row));\n");
        for name in names {
            self.statements += &format!("show(&row, {name:?}, &row.{name}());\n");
        }
        self.statements += "}\n";
    }
}

fn fixed_declarations(table: Table) -> String {
    let key_type = table.key_type();
    format!(
        "key = 'id'
        columns.id = '{key_type}'
        columns.group = 'u16'
        columns.color = 'Color'\n"
    )
}

/// The first table has a column of every kind, so that no seed leaves one out.
fn kinds_for(table: Table, dice: &mut Dice) -> Vec<Kind> {
    if table.number == 0 {
        return Kind::ALL.to_vec();
    }
    let mut kinds = vec![Kind::OneCell; 1 + dice.below(5)];
    kinds.push(dice.pick(&Kind::ALL));
    kinds
}

fn columns(prefix: &str, kinds: &[Kind], maker: &mut TypeMaker) -> Vec<Column> {
    let mut columns = Vec::new();
    for (at, kind) in kinds.iter().enumerate() {
        columns.push(Column::new(column_name(prefix, at), *kind, maker));
    }
    columns
}

fn printed_lines(handle: &str, values: &[(String, Sample)]) -> Vec<String> {
    values
        .iter()
        .map(|(column, sample)| format!("{handle}.{column} = {}", sample.debug))
        .collect()
}

fn exported(row: &Row) -> Value {
    let mut object = Map::new();
    for (column, sample) in row {
        object.insert(column.clone(), sample.exported.clone());
    }
    object.into()
}
