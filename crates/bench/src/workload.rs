//! Seeded tables of 20 columns: 8 integers, 5 floats, 4 texts, 2 enums and 1 reference.

use std::{
    fs, iter,
    path::{Path, PathBuf},
};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Outcome;
use crate::sheet::{self, Cell, Row};

/// The integer columns after `id`, each with its greatest value.
const INTEGERS: [(&str, u64); 7] = [
    ("level", 100),
    ("price", 100_000),
    ("attack", 1000),
    ("defense", 1000),
    ("health", 10_000),
    ("stack", 100),
    ("durability", 500),
];
const FLOATS: [&str; 5] = ["weight", "speed", "range", "chance", "scale"];
const TEXTS: [&str; 4] = ["name", "description", "icon", "model"];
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

/// A prime step through the skills visits each once, in a scattered order.
const SKILL_STEP: u64 = 7919;

/// Past this many rows, sheetc asks whether a table's keys are to have constants.
const MOST_CONSTANTS: u32 = 10_000;

pub enum ColumnType {
    Integer,
    Float,
    Text,
    Enum(&'static str),
    SkillRef,
}

impl ColumnType {
    fn in_sheetc(&self) -> &'static str {
        match self {
            Self::Integer => "i32",
            Self::Float => "f32",
            Self::Text => "String",
            Self::Enum(name) => name,
            Self::SkillRef => "Ref<Skill>",
        }
    }
}

pub struct Column {
    pub name: String,
    pub ty: ColumnType,
}

fn column(name: &str, ty: ColumnType) -> Column {
    let name = name.to_lowercase();
    Column { name, ty }
}

pub fn skill_columns() -> Vec<Column> {
    vec![
        column("id", ColumnType::Text),
        column("power", ColumnType::Integer),
    ]
}

pub fn item_columns() -> Vec<Column> {
    let mut columns = vec![column("id", ColumnType::Integer)];
    columns.extend(INTEGERS.map(|(name, _)| column(name, ColumnType::Integer)));
    columns.extend(FLOATS.map(|name| column(name, ColumnType::Float)));
    columns.extend(TEXTS.map(|name| column(name, ColumnType::Text)));
    columns.extend(ENUMS.map(|(name, _)| column(name, ColumnType::Enum(name))));
    columns.push(column("skill", ColumnType::SkillRef));
    columns
}

fn skill_id(at: u64) -> String {
    let first = WORDS[at as usize % WORDS.len()];
    let second = WORDS[at as usize / WORDS.len() % WORDS.len()];
    format!("{first}_{second}_{at}")
}

fn with_first_letters_swapped(word: &str) -> String {
    format!("{}{}{}", &word[1..2], &word[..1], &word[2..])
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.below(words.len() as u64) as usize]
    }
}

/// The cells of the [`TEXTS`] columns.
fn texts(id: u32, dice: &mut Dice) -> [String; 4] {
    let first = dice.pick(&WORDS);
    let second = dice.pick(&WORDS);
    let third = dice.pick(&WORDS);
    let fourth = dice.pick(&WORDS);
    [
        format!("{first} {second} {id}"),
        format!("A {third} of {fourth} and {first}"),
        format!("icons/{second}_{}", dice.below(200)),
        format!("{third}_{fourth}"),
    ]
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
    /// Each item refers to a skill of its own.
    pub const LINKED: Self = Self {
        skills: Self::CSV.rows,
        ..Self::CSV
    };

    pub fn skill_rows(self) -> impl Iterator<Item = Row> {
        let row = |at| vec![Cell::Text(skill_id(at)), Cell::Number((at % 90) as f64)];
        (0..u64::from(self.skills)).map(row)
    }

    pub fn item_rows(self, table: u32) -> impl Iterator<Item = Row> {
        let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(table.into()));
        (1..=self.rows).map(move |id| self.item_row(id, &mut dice))
    }

    fn item_row(self, id: u32, dice: &mut Dice) -> Row {
        let mut row = vec![Cell::Number(id.into())];
        for (_, greatest) in INTEGERS {
            row.push(Cell::Number((1 + dice.below(greatest)) as f64));
        }
        for _ in FLOATS {
            row.push(Cell::Number(dice.below(100_000) as f64 / 1000.0));
        }
        row.extend(texts(id, dice).map(Cell::Text));
        for (_, variants) in ENUMS {
            row.push(Cell::Text(dice.pick(&variants).to_owned()));
        }
        row.push(Cell::Text(self.reference(id, dice)));
        row
    }

    fn reference(self, item: u32, dice: &mut Dice) -> String {
        let skills = u64::from(self.skills);
        let skill = if self.skills == self.rows {
            skill_id(u64::from(item) * SKILL_STEP % skills)
        } else {
            skill_id(dice.below(skills))
        };
        if self.misspelt {
            with_first_letters_swapped(&skill)
        } else {
            skill
        }
    }

    pub fn sheet_path(self, table: &str) -> String {
        format!("sheets/{}.{}", table.to_lowercase(), self.extension)
    }

    fn table_schema(self, name: &str, columns: &[Column]) -> String {
        let source = self.sheet_path(name);
        let mut text = format!("[tables.{name}]\nsource = '{source}'\nkey = 'id'\n");
        for column in columns {
            text += &format!("columns.{} = '{}'\n", column.name, column.ty.in_sheetc());
        }
        text
    }

    pub fn schema(self, settings: &str, rules: &[&str]) -> String {
        let mut text = format!("format = 1\n{settings}\n");
        for (name, variants) in ENUMS {
            text += &format!("enums.{name}.values = {variants:?}\n");
        }
        text += &self.table_schema("Skill", &skill_columns());
        text += &format!("constants = {}\n", self.skills <= MOST_CONSTANTS);
        for table in 0..self.tables {
            text += &self.table_schema(&format!("Item{table}"), &item_columns());
            for rule in rules {
                text += &format!("[[tables.Item{table}.rules]]\nassert = '{rule}'\n");
            }
        }
        text
    }

    fn folder_name(self) -> String {
        let Self {
            extension,
            tables,
            rows,
            skills,
            misspelt,
        } = self;
        let suffix = if misspelt { "-misspelt" } else { "" };
        format!("{extension}-{tables}x{rows}-{skills}{suffix}")
    }

    fn write_sheets(self, folder: &Path) -> Outcome<()> {
        let path = folder.join(self.sheet_path("Skill"));
        sheet::write(&path, under_headers(skill_columns(), self.skill_rows()))?;
        for table in 0..self.tables {
            let path = folder.join(self.sheet_path(&format!("Item{table}")));
            sheet::write(&path, under_headers(item_columns(), self.item_rows(table)))?;
        }
        Ok(())
    }

    /// The workload's folder. The sheets are seeded, so those of an earlier run are used again.
    pub fn make(self, under: &Path) -> Outcome<PathBuf> {
        let folder = under.join(self.folder_name());
        // It is written last, so it shows that the sheets are whole.
        let project_file = folder.join("sheetc.toml");
        if !project_file.exists() {
            self.write_sheets(&folder)?;
        }
        let packed = self.schema("rust.storage = 'packed'", &[]);
        fs::write(folder.join("packed.toml"), packed)?;
        fs::write(folder.join("rules.toml"), self.schema("", &RULES))?;
        fs::write(project_file, self.schema("", &[]))?;
        Ok(folder)
    }
}

pub fn under_headers(
    columns: Vec<Column>,
    rows: impl Iterator<Item = Row>,
) -> impl Iterator<Item = Row> {
    let headers = columns.into_iter().map(|column| Cell::Text(column.name));
    iter::once(headers.collect()).chain(rows)
}
