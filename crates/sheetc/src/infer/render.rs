//! The inferred tables as a project file that a person can own.

use std::{collections::HashSet, fmt::Write};

use super::column::{Column, Shape};
use super::enums::Enum;
use super::{Table, names};
use crate::diagnostic::{Location, Text};
use crate::escape::{json_string, terminal};
use crate::notation::number::Mark;
use crate::schema::naming::{camel, snake};

/// JSON's strings are also TOML's.
fn string(text: &str) -> String {
    let mut out = String::new();
    json_string(&mut out, text);
    out
}

fn key(name: &str) -> String {
    if !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))
    {
        name.to_owned()
    } else {
        string(name)
    }
}

fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!(
        "[{}]",
        items
            .into_iter()
            .map(|item| string(item.as_ref()))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// A header without its number and without any attributes after `#`.
pub(super) fn column_name(header: &str) -> String {
    let name = header
        .split('#')
        .find(|part| !part.is_empty())
        .unwrap_or(header);
    let name = match name.split_once("{}") {
        Some((before, after)) => [
            before.trim_end_matches(['_', ' ', '[', '.']),
            after.trim_start_matches(['_', ' ', ']', '.']),
        ]
        .join("_")
        .trim_matches('_')
        .to_owned(),
        None => name.to_owned(),
    };
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn project(tables: &[Table], enums: &[Enum], left_out: &[(Location, Text)]) -> String {
    let mut out = "# Inferred from the sheets. A comment marks each guess that is worth a look.\nformat = 1\n\n[rust]\nout = \"generated\"\n".to_owned();
    for (at, (place, why)) in left_out.iter().enumerate() {
        _ = writeln!(
            out,
            "{}# Left out: {}: {}.",
            if at == 0 { "\n" } else { "" },
            terminal(&place.to_string()),
            terminal(&why.en)
        );
    }
    for Enum { name, values, .. } in enums {
        _ = write!(out, "\n[enums.{}]\nvalues = {}\n", key(name), list(values));
    }
    let mut taken: HashSet<String> = tables
        .iter()
        .map(|table| &table.name)
        .chain(enums.iter().map(|known| &known.name))
        .map(|name| name.to_lowercase())
        .collect();
    for table in tables {
        let mut printer = Printer {
            table,
            structs: String::new(),
            accessors: ["all", "get"].map(str::to_owned).into(),
            names: Vec::new(),
            taken: &mut taken,
        };
        let columns: String = runs(&table.columns)
            .into_iter()
            .map(|run| printer.run(run))
            .collect();
        _ = write!(
            out,
            "{}\n{}[tables.{}.columns]\n{columns}",
            printer.structs,
            printer.head(),
            key(&table.name)
        );
    }
    out
}

/// Splits the columns into single ones and runs of numbered ones that take turns across the sheet.
fn runs(columns: &[Column]) -> Vec<&[Column]> {
    columns
        .chunk_by(|a, b| a.cols.len() > 1 && a.cols.len() == b.cols.len() && b.cols[0] < a.cols[1])
        .collect()
}

struct Printer<'a> {
    table: &'a Table,
    structs: String,
    accessors: HashSet<String>,
    /// The name of each column that has been written, by its header.
    names: Vec<(&'a str, String)>,
    taken: &'a mut HashSet<String>,
}

/// A name that differs in Rust from those `taken`.
fn distinct(wanted: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    [wanted.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|name| taken.insert(snake(name)))
        .unwrap_or_default()
}

fn line(name: &str, ty: &str, keys: Vec<(&str, String)>, doubt: Option<&str>) -> String {
    let keys: String = keys
        .into_iter()
        .map(|(name, value)| format!(", {name} = {value}"))
        .collect();
    let value = if keys.is_empty() {
        string(ty)
    } else {
        format!("{{ type = {}{keys} }}", string(ty))
    };
    format!(
        "{} = {value}{}\n",
        key(name),
        doubt
            .map(|doubt| format!("  # {}", terminal(doubt)))
            .unwrap_or_default()
    )
}

impl<'a> Printer<'a> {
    fn head(&self) -> String {
        let Table {
            name,
            frame,
            columns,
            ..
        } = self.table;
        let grid = frame.grid();
        let source = grid
            .sheet
            .as_ref()
            .filter(|_| self.table.names_sheet)
            .map_or_else(
                || grid.file.to_string(),
                |sheet| format!("{}#{sheet}", grid.file),
            );
        let key_names: Vec<&str> = self
            .table
            .key
            .iter()
            .filter_map(|at| {
                self.names
                    .iter()
                    .find(|(header, _)| *header == columns[*at].header)
            })
            .map(|(_, name)| name.as_str())
            .collect();
        let markers = &frame.region.outline.comment_markers;
        let mut ignored = indexmap::IndexSet::new();
        for header in frame.region.outline.headers.leaves() {
            let is_unread = frame.region.cell_role(header.row, header.col())
                == crate::structure::CellRole::UnreadHeader;
            let is_repeat = frame.headers.repeated.contains(&header.col());
            let is_comment = markers.iter().any(|marker| header.name.starts_with(marker));
            if is_unread && !is_repeat && !is_comment {
                ignored.insert(if header.name.starts_with('_') {
                    "_*"
                } else {
                    &header.name
                });
            }
        }
        let settings = [
            ("source", Some(string(&source))),
            (
                "key",
                match key_names[..] {
                    [] => None,
                    [only] => Some(string(only)),
                    _ => Some(list(&key_names)),
                },
            ),
            ("singleton", frame.singleton.then(|| "true".to_owned())),
            (
                "transposed",
                grid.is_transposed().then(|| "true".to_owned()),
            ),
            (
                "header_row",
                frame.header_row().map(|row| (row + 1).to_string()),
            ),
            (
                "data_row",
                frame.data_row().map(|row| (row + 1).to_string()),
            ),
            ("comment", (!markers.is_empty()).then(|| list(markers))),
            ("ignore", (!ignored.is_empty()).then(|| list(&ignored))),
            (
                "decimal",
                self.table
                    .decimal
                    .map(|mark| string(if mark == Mark::Point { "." } else { "," })),
            ),
            (
                "constants",
                (!self.table.constants).then(|| "false".to_owned()),
            ),
        ];
        let doubts: String = self
            .table
            .doubts
            .iter()
            .map(|doubt| format!("# {}\n", terminal(doubt)))
            .collect();
        let settings: String = settings
            .into_iter()
            .filter_map(|(name, value)| Some(format!("{name} = {}\n", value?)))
            .collect();
        format!("{doubts}[tables.{}]\n{settings}", key(name))
    }

    /// A column's type in one cell, and the keys that go with it.
    fn cell(&self, column: &Column, optional: bool) -> (String, Vec<(&'static str, String)>) {
        let (ty, frame) = (&column.ty, &self.table.frame);
        let (ty, separator) = match column.shape {
            Shape::Single if optional => (format!("Option<{ty}>"), None),
            Shape::Single => (ty.clone(), None),
            Shape::List(separator) => (
                format!("Vec<{ty}>"),
                Some(separator).filter(|separator| *separator != ","),
            ),
            Shape::Map(value) => (format!("Map<{ty}, {value}>"), None),
        };
        let keys = [
            ("separator", separator.map(string)),
            (
                "nulls",
                (!column.nulls.is_empty()).then(|| list(&column.nulls)),
            ),
            (
                "doc",
                frame.description(column.cols[0]).as_deref().map(string),
            ),
        ];
        (
            ty,
            keys.into_iter()
                .filter_map(|(name, value)| Some((name, value?)))
                .collect(),
        )
    }

    /// Claims the name that a `Ref<A, B>` makes up for its enum, by renaming the column if need be.
    fn rename(&mut self, owner: &str, name: &str, ty: &str) -> Option<(&'static str, String)> {
        let is_free = |name: &String| {
            self.taken
                .insert(format!("{}{}", camel(owner), camel(name)).to_lowercase())
        };
        let choices = [name.to_owned()]
            .into_iter()
            .chain((1..).map(|count| format!("{name}{}", "_row".repeat(count))));
        let free = ty
            .split_once("Ref<")
            .filter(|(_, rest)| {
                rest.split('>')
                    .next()
                    .is_some_and(|tables| tables.contains(','))
            })
            .and_then(|_| choices.into_iter().find(is_free));
        free.filter(|free| free != name)
            .map(|free| ("rename", string(&free)))
    }

    fn run(&mut self, run: &'a [Column]) -> String {
        let [column] = run else {
            return self.group(run);
        };
        let name = distinct(&column_name(&column.header), &mut self.accessors);
        let has_gap = |row: crate::sheet::Row<'_>| {
            column.cols.windows(2).any(|pair| {
                column.is_vacant(row.get(pair[0])) && !column.is_vacant(row.get(pair[1]))
            })
        };
        // A list would close the gaps, and lose which number a value had.
        let keeps_places = column.cols.len() > 1
            && column.cols.len() <= 1024
            && (!column.optional || self.table.frame.data().any(has_gap));
        let (ty, mut keys) = self.cell(
            column,
            column.optional && (column.cols.len() == 1 || keeps_places),
        );
        let ty = match column.cols.len() {
            1 => ty,
            length if keeps_places => format!("[{ty}; {length}]"),
            _ => format!("Vec<{ty}>"),
        };
        keys.splice(
            ..0,
            (name != column.header)
                .then(|| ("header", string(&column.header)))
                .into_iter()
                .chain(self.rename(&self.table.name, &name, &ty)),
        );
        self.names.push((&column.header, name.clone()));
        line(&name, &ty, keys, column.doubt.as_deref())
    }

    fn group(&mut self, run: &[Column]) -> String {
        let lead = column_name(run[0].header.split("{}").next().unwrap_or_default());
        let prefix = snake(&lead)
            .trim_start_matches("r#")
            .split('_')
            .find(|word| !word.is_empty())
            .unwrap_or("group")
            .to_owned();
        let structure = names::free(&[&format!("{} {prefix}", self.table.name)], self.taken);
        let groups = || {
            self.table
                .frame
                .data()
                .flat_map(|row| (0..run[0].cols.len()).map(move |at| (row, at)))
                .filter(|(row, at)| {
                    run.iter()
                        .any(|column| !column.is_vacant(row.get(column.cols[*at])))
                })
        };
        let (mut fields, mut headers, mut taken) = (String::new(), Vec::new(), HashSet::new());
        for column in run {
            let full = snake(&column_name(&column.header))
                .trim_start_matches("r#")
                .to_owned();
            let name = distinct(
                full.strip_prefix(&format!("{prefix}_"))
                    .filter(|rest| !rest.is_empty())
                    .unwrap_or(&full),
                &mut taken,
            );
            let (ty, mut keys) = self.cell(
                column,
                column.optional
                    && groups().any(|(row, at)| column.is_vacant(row.get(column.cols[at]))),
            );
            keys.extend(self.rename(&structure, &name, &ty));
            fields += &line(&name, &ty, keys, column.doubt.as_deref());
            headers.push(format!("{} = {}", key(&name), string(&column.header)));
        }
        _ = write!(
            self.structs,
            "\n[structs.{}.fields]\n{fields}",
            key(&structure)
        );
        let name = distinct(
            &if prefix.ends_with('s') || !prefix.is_ascii() {
                prefix
            } else {
                prefix + "s"
            },
            &mut self.accessors,
        );
        line(
            &name,
            &format!("Vec<{structure}>"),
            vec![("header", format!("{{ {} }}", headers.join(", ")))],
            None,
        )
    }
}
