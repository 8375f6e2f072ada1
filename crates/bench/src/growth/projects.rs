//! The projects whose size the `growth` part varies.

use std::path::Path;
use std::{fs, io};

/// The rows of a table whose length is not what grows.
const FEW_ROWS: usize = 20;
/// The rows of a table that has a mistake in each.
const WRONG_ROWS: usize = 4;
/// The rows that have a long list.
const LISTS: usize = 10;
/// The groups to which the rows of a table refer, however many rows there are.
const GROUPS: usize = 4;

pub const CHECK: &str = "check .";

/// One way in which a project can grow.
pub struct Growth {
    /// What is counted.
    pub what: &'static str,
    /// The arguments of sheetc.
    pub command: &'static str,
    /// The smaller of the two sizes.
    pub size: usize,
    /// Whether the project has errors.
    pub fails: bool,
    pub project: fn(usize) -> Project,
}

pub const GROWTHS: &[Growth] = &[
    passing("rows under a rule on all rows", 1000, rule_on_all_rows),
    failing("rows that fail such a rule", 1000, failing_rule_on_all_rows),
    passing("columns", 200, columns),
    failing("columns, with one missing", 200, columns_with_one_missing),
    passing("columns, with no schema", 200, columns_with_no_schema),
    passing("tables", 300, tables),
    passing("tables, with no schema", 300, tables_with_no_schema),
    passing("numbered tables, with no schema", 300, numbered_tables),
    failing("tables with a dangling reference", 300, dangling_tables),
    failing("columns of wrong cells", 200, columns_of_wrong_cells),
    passing("children of one table", 100, children),
    Growth {
        command: "generate .",
        ..passing("children of one table, generated", 100, children)
    },
    Growth {
        command: "generate .",
        ..passing("children of one table, packed", 100, packed_children)
    },
    passing("numbers in a list cell", 800, long_lists),
    passing("rows under `referenced_by`", 2000, referenced_groups),
    passing("retired keys and rows", 1000, retired_keys),
    failing("misspelt files", 300, misspelt_files),
    failing("misspelt variants", 300, misspelt_variants),
    failing("references with two slips", 1000, misspelt_references),
];

const fn passing(what: &'static str, size: usize, project: fn(usize) -> Project) -> Growth {
    Growth {
        what,
        command: CHECK,
        size,
        fails: false,
        project,
    }
}

const fn failing(what: &'static str, size: usize, project: fn(usize) -> Project) -> Growth {
    Growth {
        fails: true,
        ..passing(what, size, project)
    }
}

#[derive(Default)]
pub struct Project {
    /// The project file, less its first line. There is none if this is empty.
    schema: String,
    files: Vec<ProjectFile>,
}

struct ProjectFile {
    name: String,
    text: String,
}

impl Project {
    /// Replaces whatever the folder holds.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        fs::create_dir_all(folder)?;
        if !self.schema.is_empty() {
            let text = format!("format = 1\n{}", self.schema);
            fs::write(folder.join("sheetc.toml"), text)?;
        }
        for file in &self.files {
            fs::write(folder.join(&file.name), &file.text)?;
        }
        Ok(())
    }

    /// Declares a table that is read from the sheet of its name.
    fn table(&mut self, name: &str, keys: &str, columns: &str) {
        self.schema += &format!("[tables.{name}]\nsource = '{name}.csv'\n{keys}\n");
        self.schema += &format!("[tables.{name}.columns]\n{columns}\n");
    }

    fn sheet(&mut self, name: &str, headers: &str, rows: usize, row: impl Fn(usize) -> String) {
        let text = format!("{headers}\n{}\n", joined(rows, "\n", row));
        let name = format!("{name}.csv");
        self.files.push(ProjectFile { name, text });
    }

    fn without_schema(mut self) -> Self {
        self.schema.clear();
        self
    }
}

fn joined(count: usize, separator: &str, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect::<Vec<_>>().join(separator)
}

/// A word of ten letters. Each number has its own, and few of them are alike.
fn word(number: usize) -> String {
    const SYLLABLES: usize = 5;
    const CONSONANTS: &[u8] = b"bdfghkmnprstvz";
    const VOWELS: &[u8] = b"aeiou";
    /// A prime, so that no two numbers are scattered to the same place.
    const STRIDE: usize = 1_000_000_007;

    let mut rest = (number + 1) * STRIDE;
    let mut word = String::new();
    for letters in [CONSONANTS, VOWELS].repeat(SYLLABLES) {
        word.push(letters[rest % letters.len()].into());
        rest /= letters.len();
    }
    word
}

/// A name of three letters. Longer ones are checked for spelling, whose cost would hide the rest.
fn short_name(number: usize) -> String {
    const LETTERS: &[u8] = b"bcdfghjklmnpqrtvwz";
    let base = LETTERS.len();
    let digits = [number / base / base, number / base, number];
    digits
        .iter()
        .map(|digit| char::from(LETTERS[digit % base]))
        .collect()
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn with_one_slip(word: &str) -> String {
    format!("{}x{}", &word[..2], &word[3..])
}

fn with_two_slips(word: &str) -> String {
    format!("{}x{}", &with_one_slip(word)[..7], &word[8..])
}

fn under_rule(rows: usize, condition: &str) -> Project {
    let mut project = Project::default();
    let keys = format!("key = 'id'\nrules = [{{ assert = '{condition}' }}]");
    project.table("Item", &keys, "id = 'u32'\nprice = 'u32'");
    project.sheet("Item", "id,price", rows, |row| {
        format!("{row},{}", row % 97)
    });
    project
}

fn rule_on_all_rows(rows: usize) -> Project {
    under_rule(rows, "price <= Item::all().map(|it| it.price).max()")
}

fn failing_rule_on_all_rows(rows: usize) -> Project {
    under_rule(rows, "price * 2 <= Item::all().map(|it| it.price).max()")
}

pub fn costly_rule(rows: usize) -> Project {
    under_rule(rows, "Item::all().count(|it| it.id == id) == 1")
}

fn wide_table(declared: usize, in_sheet: usize) -> Project {
    let mut project = Project::default();
    let columns = joined(declared, "\n", |at| format!("{} = 'u32'", short_name(at)));
    project.table("Wide", "", &columns);
    project.sheet(
        "Wide",
        &joined(in_sheet, ",", short_name),
        FEW_ROWS,
        |row| joined(in_sheet, ",", |at| (row + at).to_string()),
    );
    project
}

fn columns(count: usize) -> Project {
    wide_table(count, count)
}

fn columns_with_one_missing(count: usize) -> Project {
    wide_table(count, count - 1)
}

fn columns_with_no_schema(count: usize) -> Project {
    columns(count).without_schema()
}

fn columns_of_wrong_cells(count: usize) -> Project {
    let mut project = Project::default();
    let columns = joined(count, "\n", |at| format!("{} = 'u32'", short_name(at)));
    project.table("Wide", "", &columns);
    let headers = joined(count, ",", short_name);
    project.sheet("Wide", &headers, WRONG_ROWS, |_| joined(count, ",", word));
    project
}

/// Each table refers to the next, has an accessor back from it, and has a rule.
fn tables(count: usize) -> Project {
    let mut project = Project::default();
    for at in 0..count {
        let name = capitalised(&short_name(at));
        let next = (at + 1) % count;
        let link = format!("{}_id", short_name(next));
        let keys = format!("key = 'id'\nrules = [{{ assert = '{link}.price >= 0' }}]");
        let target = capitalised(&short_name(next));
        let reference = format!("type = 'Ref<{target}>', backref = 'users'");
        let columns = format!("id = 'u32'\nprice = 'u32'\n{link} = {{ {reference} }}");
        project.table(&name, &keys, &columns);
        project.sheet(&name, &format!("id,price,{link}"), FEW_ROWS, |row| {
            format!("{},{},{}", row + 1, row % 7, FEW_ROWS - row)
        });
    }
    project
}

fn tables_with_no_schema(count: usize) -> Project {
    tables(count).without_schema()
}

/// Their names differ only by a number, so each header suggests every table.
fn numbered_tables(count: usize) -> Project {
    let mut project = Project::default();
    for number in 1..=count {
        let headers = format!("id,price,table{}_id", number % count + 1);
        project.sheet(&format!("table{number}"), &headers, FEW_ROWS, |row| {
            format!("{},{},{}", row + 1, row % 7, FEW_ROWS - row)
        });
    }
    project
}

/// Each table refers to itself, with keys that only the next table has.
fn dangling_tables(count: usize) -> Project {
    let mut project = Project::default();
    for at in 0..count {
        let name = capitalised(&short_name(at));
        let columns = format!("id = 'String'\nnext = 'Ref<{name}>'");
        project.table(&name, "key = 'id'", &columns);
        project.sheet(&name, "id,next", WRONG_ROWS, |row| {
            let key = at * WRONG_ROWS + row;
            format!("{},{}", word(key), word(key + WRONG_ROWS))
        });
    }
    project
}

/// Each child refers to the parent, and narrows that reference in a rule.
fn children(count: usize) -> Project {
    let mut project = Project::default();
    project.schema += "[tables.Item]\nabstract = true\nkey = 'id'\n";
    project.schema += "referenced_by = ['Item::upgrade']\n";
    project.schema += "[tables.Item.columns]\nid = 'u32'\n";
    project.schema += "upgrade = { type = 'Ref<Item>', backref = 'sources' }\n";
    for at in 0..count {
        let name = capitalised(&short_name(at));
        let rule = format!("assert = 'upgrade.{name}.is_some()'");
        let keys = format!("extends = 'Item'\nrules = [{{ {rule} }}]");
        project.table(&name, &keys, "part = 'Ref<Item>'");
        project.sheet(&name, "id,upgrade,part", FEW_ROWS, |row| {
            let id = at * FEW_ROWS + row;
            format!("{id},{id},{row}")
        });
    }
    project
}

fn packed_children(count: usize) -> Project {
    let mut project = children(count);
    project.schema += "[rust]\nstorage = 'packed'\n";
    project
}

fn long_lists(numbers: usize) -> Project {
    let mut project = Project::default();
    project.table("Curve", "key = 'id'", "id = 'u32'\npoints = 'Vec<u32>'");
    let list = joined(numbers, ",", |at| (100 + at % 900).to_string());
    project.sheet("Curve", "id,points", LISTS, |row| {
        format!("{row},\"{list}\"")
    });
    project
}

fn referenced_groups(rows: usize) -> Project {
    let mut project = Project::default();
    let keys = "key = 'id'\nreferenced_by = ['Monster']";
    project.table("Loot", keys, "id = 'u32'\ngroup = 'u32'");
    let columns = "id = 'u32'\nloot = 'Rows<Loot::group>'";
    project.table("Monster", "key = 'id'", columns);
    let row = |row| format!("{row},{}", row % GROUPS);
    project.sheet("Loot", "id,group", rows, row);
    project.sheet("Monster", "id,loot", rows, row);
    project
}

/// Every other retired key is a pattern.
fn retired_keys(count: usize) -> Project {
    let mut project = Project::default();
    let retired = joined(count, ", ", |at| {
        format!("'{}{}'", word(count + at), "*".repeat(at % 2))
    });
    let keys = format!("key = 'id'\nretired = [{retired}]");
    project.table("Item", &keys, "id = 'String'");
    project.sheet("Item", "id", count, word);
    project
}

fn misspelt_files(count: usize) -> Project {
    let mut project = Project::default();
    project.table("Item", "", "icon = { type = 'String', file = '{}.png' }");
    project.sheet("Item", "icon", count, |row| with_one_slip(&word(row)));
    for at in 0..count {
        project.files.push(ProjectFile {
            name: format!("{}.png", word(at)),
            text: String::new(),
        });
    }
    project
}

fn misspelt_variants(count: usize) -> Project {
    let mut project = Project::default();
    let variants = joined(count, ", ", |at| format!("'{}'", capitalised(&word(at))));
    project.schema += &format!("[enums.Kind]\nvalues = [{variants}]\n");
    project.table("Item", "", "kind = 'Kind'");
    project.sheet("Item", "kind", count, |row| with_one_slip(&word(row)));
    project
}

fn misspelt_references(count: usize) -> Project {
    let mut project = Project::default();
    project.table("Item", "key = 'id'", "id = 'String'\nupgrade = 'Ref<Item>'");
    project.sheet("Item", "id,upgrade", count, |row| {
        format!("{},{}", word(row), with_two_slips(&word(row)))
    });
    project
}
