//! Seeded tables of 20 columns: 8 integers, 5 floats, 4 texts, 2 enums and 1 reference.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Outcome;

pub const INTEGERS: [&str; 8] = [
    "id",
    "level",
    "price",
    "attack",
    "defense",
    "health",
    "stack",
    "durability",
];
pub const FLOATS: [&str; 5] = ["weight", "speed", "range", "chance", "scale"];
pub const TEXTS: [&str; 4] = ["name", "description", "icon", "model"];
pub const ENUMS: [(&str, [&str; 4]); 2] = [
    ("Grade", ["Common", "Rare", "Epic", "Legendary"]),
    ("Element", ["Fire", "Water", "Earth", "Wind"]),
];
const WORDS: [&str; 16] = [
    "iron", "ember", "frost", "storm", "raven", "stone", "amber", "thorn", "blade", "crown",
    "spear", "cloak", "charm", "arrow", "flask", "totem",
];
const RULES: [&str; 3] = [
    "attack + defense >= level / 100",
    "weight * speed < 1000000",
    "if grade == Grade::Legendary { price > 0 && skill.power >= 0 }",
];

pub enum Cell {
    Number(f64),
    Text(String),
}

/// A project to generate.
#[derive(Clone, Copy)]
pub struct Workload {
    pub extension: &'static str,
    pub tables: u32,
    pub rows: u32,
    /// The rows of the table that all others refer to.
    pub skills: u32,
    /// Whether every reference has two letters swapped.
    pub misspelt: bool,
}

impl Workload {
    pub const XLSX: Self = Self {
        extension: "xlsx",
        tables: 1,
        rows: 100_000,
        skills: 1000,
        misspelt: false,
    };
    pub const CSV: Self = Self {
        extension: "csv",
        ..Self::XLSX
    };
    pub const MANY: Self = Self {
        tables: 200,
        rows: 1000,
        ..Self::XLSX
    };

    pub fn headers() -> Vec<String> {
        let enums = ENUMS.iter().map(|(name, _)| name.to_lowercase());
        INTEGERS
            .iter()
            .chain(&FLOATS)
            .chain(&TEXTS)
            .map(|name| (*name).to_owned())
            .chain(enums)
            .chain(["skill".to_owned()])
            .collect()
    }

    fn skill(at: u64) -> String {
        format!(
            "{}_{}_{at}",
            WORDS[at as usize % 16],
            WORDS[at as usize / 16 % 16]
        )
    }

    pub fn skill_rows(self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.skills.into())
            .map(|at| vec![Cell::Text(Self::skill(at)), Cell::Number((at % 90) as f64)])
    }

    pub fn item_rows(self, table: u32) -> impl Iterator<Item = Vec<Cell>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(table.into());
        (1..=self.rows).map(move |id| {
            let mut below = |bound: u64| rng.next_u64() % bound;
            let mut row = vec![Cell::Number(id.into())];
            row.extend(
                [100, 100_000, 1000, 1000, 10_000, 100, 500]
                    .map(|bound| Cell::Number((1 + below(bound)) as f64)),
            );
            row.extend(FLOATS.map(|_| Cell::Number(below(100_000) as f64 / 1000.0)));
            let [a, b, c, d] = [(); 4].map(|()| WORDS[below(16) as usize]);
            row.extend(
                [
                    format!("{a} {b} {id}"),
                    format!("A {c} of {d} and {a}"),
                    format!("icons/{b}_{}", below(200)),
                    format!("{c}_{d}"),
                ]
                .map(Cell::Text),
            );
            row.extend(ENUMS.map(|(_, values)| Cell::Text(values[below(4) as usize].to_owned())));
            let skill = Self::skill(if self.skills == self.rows {
                u64::from(id) * 7919 % u64::from(self.skills)
            } else {
                below(self.skills.into())
            });
            row.push(Cell::Text(if self.misspelt {
                format!("{}{}{}", &skill[1..2], &skill[..1], &skill[2..])
            } else {
                skill
            }));
            row
        })
    }

    fn schema(self, settings: &str, rules: &[&str]) -> String {
        let mut text = format!("format = 1\n{settings}\n");
        text.extend(ENUMS.map(|(name, values)| format!("enums.{name}.values = {values:?}\n")));
        let constants = self.skills <= 10_000;
        text += &format!(
            "tables.Skill = {{ source = 'sheets/skill.{}', key = 'id', constants = {constants}, columns = {{ id = 'String', power = 'i32' }} }}\n",
            self.extension
        );
        let types = ["i32"; 8]
            .into_iter()
            .chain(["f32"; 5])
            .chain(["String"; 4])
            .chain(ENUMS.map(|(name, _)| name))
            .chain(["Ref<Skill>"]);
        let columns: Vec<String> = Self::headers()
            .iter()
            .zip(types)
            .map(|(name, ty)| format!("{name} = '{ty}'"))
            .collect();
        let rules: Vec<String> = rules
            .iter()
            .map(|rule| format!("{{ assert = '{rule}' }}"))
            .collect();
        for table in 0..self.tables {
            text += &format!(
                "tables.Item{table} = {{ source = 'sheets/item{table}.{}', key = 'id', columns = {{ {} }}, rules = [{}] }}\n",
                self.extension,
                columns.join(", "),
                rules.join(", ")
            );
        }
        text
    }

    /// The workload's folder. The sheets are seeded, so those of an earlier run are used again.
    pub fn make(self, under: &Path) -> Outcome<PathBuf> {
        let folder = under.join(format!(
            "{}-{}x{}-{}{}",
            self.extension,
            self.tables,
            self.rows,
            self.skills,
            if self.misspelt { "-misspelt" } else { "" }
        ));
        if !folder.join("sheetc.toml").exists() {
            let path = |name: &str| folder.join(format!("sheets/{name}.{}", self.extension));
            let heading =
                |names: Vec<String>| [names.into_iter().map(Cell::Text).collect()].into_iter();
            write(
                &path("skill"),
                heading(vec!["id".to_owned(), "power".to_owned()]).chain(self.skill_rows()),
            )?;
            (0..self.tables).try_for_each(|table| {
                write(
                    &path(&format!("item{table}")),
                    heading(Self::headers()).chain(self.item_rows(table)),
                )
            })?;
        }
        fs::write(folder.join("rules.toml"), self.schema("", &RULES))?;
        fs::write(
            folder.join("packed.toml"),
            self.schema("rust.storage = 'packed'", &[]),
        )?;
        fs::write(folder.join("sheetc.toml"), self.schema("", &[]))?;
        Ok(folder)
    }
}

/// Writes a CSV file, or a workbook with shared strings as Excel saves them.
pub fn write(path: &Path, rows: impl Iterator<Item = Vec<Cell>>) -> Outcome<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.extension().is_some_and(|extension| extension == "csv") {
        let mut writer = csv::Writer::from_path(path)?;
        for row in rows {
            writer.write_record(row.into_iter().map(|cell| match cell {
                Cell::Number(number) => number.to_string(),
                Cell::Text(text) => text,
            }))?;
        }
        return Ok(writer.flush()?);
    }
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet_with_low_memory()?;
    for (cells, row) in rows.zip(0..) {
        for (cell, col) in cells.into_iter().zip(0..) {
            match cell {
                Cell::Number(number) => sheet.write(row, col, number)?,
                Cell::Text(text) => sheet.write(row, col, text)?,
            };
        }
    }
    Ok(book.save(path)?)
}
