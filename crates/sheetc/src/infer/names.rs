//! Names for tables, and names as words that can be compared.

use std::collections::HashSet;

use super::Table;
use crate::schema::naming::{bare, camel, snake};
use crate::sheet::Grid;

/// Words that say a column holds ids, and not what of.
const ID_WORDS: &[&str] = &[
    "id",
    "key",
    "code",
    "ref",
    "idx",
    "uid",
    "tid",
    "no",
    "아이디",
    "코드",
    "번호",
];
/// Words that say a file holds a table, and not what of.
const TABLE_WORDS: &[&str] = &[
    "sheet",
    "table",
    "tb",
    "tbl",
    "data",
    "config",
    "cfg",
    "master",
    "db",
    "def",
    "info",
    "list",
    "v",
    "테이블",
];

fn singular(word: &str) -> String {
    match word {
        _ if word.len() < 3
            || ["ss", "us", "is", "species", "series"]
                .iter()
                .any(|end| word.ends_with(end)) =>
        {
            word.to_owned()
        }
        _ if word.len() > 4 && word.ends_with("ies") => format!("{}y", &word[..word.len() - 3]),
        _ if ["sses", "xes", "ches", "shes", "uses", "oes"]
            .iter()
            .any(|end| word.ends_with(end)) =>
        {
            word[..word.len() - 2].to_owned()
        }
        _ => word.strip_suffix('s').unwrap_or(word).to_owned(),
    }
}

/// A name's words, singular and in lower case, without its numbers.
pub(super) fn words(name: &str) -> Vec<String> {
    let spaced = snake(&name.replace("IDs", "Ids"));
    let runs = bare(&spaced)
        .split(|c: char| !c.is_alphabetic())
        .flat_map(|run| {
            match run
                .find(|c: char| c.is_ascii() != run.starts_with(|first: char| first.is_ascii()))
            {
                Some(at) => [&run[..at], &run[at..]],
                None => [run, ""],
            }
        });
    runs.filter(|word| !word.is_empty()).map(singular).collect()
}

/// What a column's name says that it holds, and whether it says that it holds ids.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Stem {
    pub(super) words: Vec<String>,
    pub(super) is_id: bool,
}

impl Stem {
    pub(super) fn of(header: &str) -> Self {
        let mut words = words(header);
        // `world_id_to_unlock` holds worlds: what follows the id word only says what for.
        let is_id = match words
            .iter()
            .rposition(|word| ID_WORDS.contains(&word.as_str()))
        {
            Some(0) if words.len() > 1 && words[0] == "id" => words.remove(0) == "id",
            Some(at) if at + 1 == words.len() || words[at] == "id" => {
                words.truncate(at);
                true
            }
            _ => words.last().is_some_and(|word| word == "group"),
        };
        Self { words, is_id }
    }

    /// Whether it names the ids of the table whose words these are, and of no other.
    pub(super) fn is_own_id(&self, table: &[String]) -> bool {
        self.is_id && (self.words.is_empty() || self.words == table)
    }
}

fn raw_name(grid: &Grid) -> (&str, Option<&str>) {
    let is_default = |name: &&str| {
        [
            "sheet",
            "시트",
            "工作表",
            "シート",
            "tabelle",
            "feuil",
            "hoja",
            "data",
            "main",
        ]
        .contains(
            &name
                .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
                .to_lowercase()
                .as_str(),
        )
    };
    (
        grid.file
            .base()
            .rsplit_once('.')
            .map_or(grid.file.base(), |(stem, _)| stem),
        grid.sheet.as_deref().filter(|name| !is_default(name)),
    )
}

/// The words that say what a sheet's rows are.
pub(super) fn table_words(grid: &Grid) -> Vec<String> {
    let (file, sheet) = raw_name(grid);
    let all = words(sheet.unwrap_or(file));
    let telling: Vec<String> = all
        .iter()
        .filter(|word| !TABLE_WORDS.contains(&word.as_str()))
        .cloned()
        .collect();
    if telling.is_empty() { all } else { telling }
}

/// A type's name that is not `taken`: the first free choice, or the last with a number.
pub(super) fn free(choices: &[&str], taken: &mut HashSet<String>) -> String {
    let plain = |name: &str| camel(name.trim_matches(|c: char| !c.is_alphanumeric()));
    let numbered = (2..).map(|number| format!("{}{number}", plain(choices.last().unwrap_or(&""))));
    choices
        .iter()
        .map(|name| plain(name))
        .chain(numbered)
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or_default()
}

pub(super) fn name_tables(tables: &mut [Table]) {
    let mut taken = HashSet::new();
    for table in tables {
        let (file, sheet) = raw_name(table.frame.grid());
        let name = sheet.unwrap_or(file);
        let short = ["Sheet", "Table"]
            .iter()
            .find_map(|end| name.strip_suffix(end))
            .filter(|short| !short.is_empty())
            .unwrap_or(name);
        let owner = if sheet.is_some() {
            file
        } else {
            table
                .frame
                .grid()
                .file
                .as_str()
                .rsplit('/')
                .nth(1)
                .unwrap_or_default()
        };
        table.name = free(&[short, name, &format!("{owner} {name}")], &mut taken);
    }
}
