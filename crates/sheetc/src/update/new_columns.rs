//! The headers that no column reads, each with its cells and a free name.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use indexmap::map::Entry;

use crate::diagnostic::{Col, Finding, Location, Rule};
use crate::load::Part;
use crate::pipeline::Analysis;
use crate::schema::document::{WrittenColumn, WrittenHeader};
use crate::schema::naming::snake;
use crate::schema::{Header, Schema, Table, TableId};
use crate::structure::HeaderCell;
use crate::suggest::{closest, loose};

/// The functions that every generated table has, which no accessor may be named after.
const TABLE_FUNCTIONS: [&str; 2] = ["all", "get"];
/// Shorter names that are nearly the same, such as `def` and `mdef`, are mostly both meant.
const SHORTEST_MISSPELT_HEADER: usize = 5;

pub(super) struct NewColumn<'a> {
    /// The table that is to declare it, which may be abstract.
    pub(super) table: &'a Table,
    /// No other column of the table has it.
    pub(super) name: String,
    /// With its bands, as in `defense.min`.
    pub(super) header: String,
    /// Where it is, in each sheet that has it. There is at least one.
    pub(super) places: Vec<ColumnPlace<'a>>,
}

pub(super) struct ColumnPlace<'a> {
    /// The table that reads the sheet.
    pub(super) reader: &'a Table,
    part: &'a Part,
    col: Col,
    /// The cell that `unknown-column` names: the header, or a band of which nothing is read.
    pub(super) reported_at: Location,
}

impl<'a> NewColumn<'a> {
    /// What its cells show, from the top of its first sheet.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cow<'a, str>> {
        self.places.iter().flat_map(|place| {
            let rows = place.part.region.all_record_rows();
            rows.map(|row| row.get(place.col).shown())
        })
    }

    /// Whether a record fills it below its first row, so that it is a list over rows.
    pub(super) fn has_rows(&self) -> bool {
        self.places.iter().any(|place| {
            let region = &place.part.region;
            let records = region.records().iter();
            let mut later_rows = records.flat_map(|record| region.rows_in(*record).skip(1));
            later_rows.any(|row| !row.get(place.col).is_blank())
        })
    }

    /// A declaration with this column's header, unless its name is enough to find it.
    pub(super) fn with_header(&self, mut written: WrittenColumn) -> WrittenColumn {
        if self.name != self.header {
            written.header = Some(WrittenHeader::One(self.header.clone()).into());
        }
        written
    }

    /// The declared header that it seems to be a slip for, although the sheet has that one too.
    pub(super) fn header_meant(&self) -> Option<&'a str> {
        let columns = self.table.columns.iter();
        let declared = columns.filter_map(|column| match &column.header {
            Header::One(header) => Some(header.as_str()),
            _ => None,
        });
        closest(
            &self.header,
            declared.filter(|it| is_slip(&self.header, it)),
        )
    }
}

/// Whether two names differ by swapped letters, or by one that was lost or added inside. Names that
/// differ otherwise, such as `speed` and `mspeed` or `slot1` and `slot2`, are often both meant.
fn is_slip(typed: &str, declared: &str) -> bool {
    let mut typed: Vec<char> = loose(typed).chars().collect();
    let mut declared: Vec<char> = loose(declared).chars().collect();
    let has_same_digits = typed
        .iter()
        .filter(|c| c.is_numeric())
        .eq(declared.iter().filter(|c| c.is_numeric()));
    if declared.len() < SHORTEST_MISSPELT_HEADER || !has_same_digits {
        return false;
    }
    if typed.len().abs_diff(declared.len()) == 1 {
        return typed.first() == declared.first() && typed.last() == declared.last();
    }
    typed.sort_unstable();
    declared.sort_unstable();
    typed == declared
}

/// The findings about unknown headers, by their cells.
type UnknownHeaders<'a> = HashMap<&'a Location, Vec<&'a Finding>>;

pub(super) fn new_columns(analysis: &Analysis) -> Vec<NewColumn<'_>> {
    let mut unknown = UnknownHeaders::new();
    for finding in &analysis.findings {
        if finding.rule == Rule::UnknownColumn {
            unknown.entry(&finding.location).or_default().push(finding);
        }
    }
    if unknown.is_empty() {
        return Vec::new();
    }
    let catalog = &analysis.catalog;
    let mut columns = Vec::new();
    for table in catalog.concrete() {
        columns.extend(of_table(
            table,
            catalog.data(table.id).own_parts(),
            &unknown,
        ));
    }
    moved_to_parents(without_those_of_other_rows(columns), &catalog.schema)
}

/// A column that is new in every child of an abstract table is declared once, in that table.
fn moved_to_parents<'a>(columns: Vec<NewColumn<'a>>, schema: &'a Schema) -> Vec<NewColumn<'a>> {
    let names: HashSet<(TableId, String, String)> = columns
        .iter()
        .map(|column| (column.table.id, column.name.clone(), column.header.clone()))
        .collect();
    let mut by_owner: IndexMap<(TableId, String), NewColumn<'a>> = IndexMap::new();
    for mut column in columns {
        let has_it =
            |id: &TableId| names.contains(&(*id, column.name.clone(), column.header.clone()));
        let families = schema
            .lineage(column.table.id)
            .filter(|it| it.members.len() > 1);
        if let Some(parent) = families.filter(|it| it.members.iter().all(has_it)).last() {
            column.table = parent;
        }
        match by_owner.entry((column.table.id, column.name.clone())) {
            Entry::Occupied(mut sibling) => sibling.get_mut().places.extend(column.places),
            Entry::Vacant(vacant) => {
                vacant.insert(column);
            }
        }
    }
    by_owner.into_values().collect()
}

fn of_table<'a>(
    table: &'a Table,
    parts: &'a [Part],
    unknown: &UnknownHeaders<'_>,
) -> Vec<NewColumn<'a>> {
    let mut taken: HashSet<String> = table.columns.iter().map(|it| it.rust_name()).collect();
    taken.extend(table.columns.iter().map(|column| snake(&column.name)));
    taken.extend(TABLE_FUNCTIONS.map(str::to_owned));

    let mut by_header: IndexMap<String, NewColumn<'a>> = IndexMap::new();
    for part in parts {
        let headers = &part.region.outline.headers;
        for col in headers.leaves().into_iter().map(HeaderCell::col) {
            let Some(reported_at) = reported_cell(table, part, col, unknown) else {
                continue;
            };
            let steps: Vec<&str> = headers.over(col).map(|cell| cell.name.as_str()).collect();
            let header = steps.join(".");
            let column = by_header
                .entry(loose(&header))
                .or_insert_with(|| NewColumn {
                    table,
                    name: free_name(&header, &mut taken),
                    header,
                    places: Vec::new(),
                });
            column.places.push(ColumnPlace {
                reader: table,
                part,
                col,
                reported_at,
            });
        }
    }
    by_header.into_values().collect()
}

/// The header over a column that is reported as unknown. Tables that divide a sheet with `where`
/// share one finding.
fn reported_cell(
    table: &Table,
    part: &Part,
    col: Col,
    unknown: &UnknownHeaders<'_>,
) -> Option<Location> {
    let headers = &part.region.outline.headers;
    if headers.over(col).any(|cell| cell.name.is_empty()) {
        return None;
    }
    let is_own = |finding: &&Finding| {
        !table.conditions.is_empty() || finding.table.as_ref() == Some(&table.path)
    };
    headers
        .over(col)
        .map(|cell| part.grid().row(cell.row).locate(cell.col()))
        .find(|cell| unknown.get(cell).is_some_and(|all| all.iter().any(is_own)))
}

/// Of the tables that divide a sheet, a column belongs to those whose rows fill it, if any do.
fn without_those_of_other_rows(mut columns: Vec<NewColumn<'_>>) -> Vec<NewColumn<'_>> {
    let is_filled = |column: &NewColumn<'_>| column.cells().any(|cell| !cell.trim().is_empty());
    let filled: HashSet<Location> = columns
        .iter()
        .filter(|column| is_filled(column))
        .map(first_header)
        .collect();
    columns.retain(|column| is_filled(column) || !filled.contains(&first_header(column)));
    columns
}

/// The cell of a column's own header, in the first sheet that has it.
pub(super) fn first_header(column: &NewColumn<'_>) -> Location {
    let place = &column.places[0];
    place.part.locate_header(place.col)
}

fn free_name(header: &str, taken: &mut HashSet<String>) -> String {
    let words = header.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let wanted = if words.is_empty() {
        "column".to_owned()
    } else {
        words.join("_")
    };
    let mut name = wanted.clone();
    let mut number = 1;
    while !taken.insert(snake(&name)) {
        number += 1;
        name = format!("{wanted}_{number}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_are_often_both_meant_are_no_slips() {
        assert!(is_slip("pirce", "price") && is_slip("weigt", "weight"));
        for (typed, declared) in [
            ("mspeed", "speed"),
            ("pos_y", "pos_x"),
            ("slot21", "slot12"),
            ("prices", "price"),
        ] {
            assert!(!is_slip(typed, declared), "{typed}");
        }
    }
}
