//! Combines files in memory. Tabs match by name, rows by their first cell and columns by their header.

mod cells;
mod ranges;
mod settings;
mod text;

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use super::alignment::grid_of;
use super::difference::{Cause, Subject};
use super::layout::{Choices, Origin, Side, TabIndex, TabLayout, Three};
use super::versions::{Combined, Versions};
use crate::diagnostic::{Col, FileName};
use crate::edit::Refusal;
use crate::notation::text_options::TextOptions;
use crate::sheet::Grid;

const SHEET: &str = "xl/worksheets/sheet1.xml";

/// The leading side's order, with the other's new things each after the one that it follows there.
fn matched<T: Copy>(lists: &Three<Vec<(String, T)>>, leader: Side) -> Vec<Origin<T>> {
    let find = |list: &Vec<(String, T)>, key: &str| Some(list.iter().find(|own| own.0 == key)?.1);
    let mut keys: Vec<&str> = lists[leader].iter().map(|own| own.0.as_str()).collect();
    let mut next = 0;
    for (key, _) in &lists[leader.opposite()] {
        match keys.iter().position(|own| own == key) {
            Some(at) => next = at + 1,
            None if find(&lists.base, key).is_some() => {}
            None => {
                keys.insert(next, key);
                next += 1;
            }
        }
    }
    let origins = keys.iter().map(|key| lists.map(|list| find(list, key)));
    let stays = |own: &Origin<T>| own.base.is_none() || own.ours.and(own.theirs).is_some();
    origins.filter(stays).collect()
}

fn keys(grid: Option<&Grid>) -> Vec<(String, u32)> {
    let rows = grid.into_iter().flat_map(Grid::rows);
    rows.map(|row| (row.get(Col(0)).shown().into(), row.number()))
        .collect()
}

fn headers(grid: Option<&Grid>) -> Vec<(String, Col)> {
    let cells = grid
        .and_then(|grid| grid.numbered(0))
        .into_iter()
        .flat_map(|row| row.cells());
    cells
        .map(|(col, cell)| (cell.shown().into(), col))
        .collect()
}

fn layout(versions: &Versions<'_>, leader: Side) -> Vec<TabLayout> {
    let names = Three::from_fn(|version| {
        let tabs = versions.book(version).tabs.iter().enumerate();
        let named = tabs.map(|(at, tab)| (tab.name.as_deref().unwrap_or("").into(), TabIndex(at)));
        named.collect()
    });
    let tabs = matched(&names, leader).into_iter().map(|origin| {
        let grids = Three::from_fn(|version| grid_of(versions.book(version), origin[version]?));
        TabLayout {
            name: grids.ours.or(grids.theirs).unwrap().sheet.clone(),
            origin,
            rows: matched(&grids.map(|grid| keys(*grid)), leader),
            columns: matched(&grids.map(|grid| headers(*grid)), leader),
        }
    });
    tabs.collect()
}

struct Case {
    file: &'static str,
    leader: Side,
    choices: Choices,
}

impl Case {
    fn of(file: &'static str) -> Self {
        Self {
            file,
            leader: Side::Ours,
            choices: Choices::default(),
        }
    }

    /// Also gives the disputed cells.
    fn try_combine(
        &self,
        [base, ours, theirs]: [&[u8]; 3],
    ) -> Result<(Combined, Vec<String>), Refusal> {
        let file = FileName::new(self.file);
        let versions = Versions::read(Three { base, ours, theirs }, &file, TextOptions::default())?;
        let layout = layout(&versions, self.leader);
        let aligned = versions.aligned(&layout);
        let disputed = aligned.disputed_cells().into_iter();
        let disputed = disputed.map(|cell| cell.address.to_string()).collect();
        Ok((aligned.combine(&self.choices)?, disputed))
    }

    fn workbooks(&self, [base, ours, theirs]: &[Vec<u8>; 3]) -> Merged {
        let (combined, disputed) = self.try_combine([base, ours, theirs]).unwrap();
        let differences = combined.differences.into_iter();
        Merged {
            parts: unzip(&combined.bytes),
            differences: differences.map(|own| (own.subject, own.cause)).collect(),
            disputed,
        }
    }
}

type Parts = BTreeMap<String, String>;

struct Merged {
    parts: Parts,
    differences: Vec<(Subject, Cause)>,
    disputed: Vec<String>,
}

impl Merged {
    #[track_caller]
    fn assert_has(&self, path: &str, pieces: &[&str]) {
        let part = &self.parts[path];
        for piece in pieces {
            assert!(part.contains(piece), "no {piece} in {part}");
        }
    }
}

fn merge(versions: &[Vec<u8>; 3]) -> Merged {
    Case::of("a.xlsx").workbooks(versions)
}

#[track_caller]
fn merge_cleanly(versions: &[Vec<u8>; 3]) -> Merged {
    let merged = merge(versions);
    assert_eq!(merged.differences, []);
    assert_eq!(merged.disputed, [""; 0]);
    merged
}

/// Rows are separated by `;` and cells by spaces. A formula's result follows a `>`.
fn fill(sheet: &mut Worksheet, rows: &str) {
    for (row, cells) in (0..).zip(rows.split(';')) {
        for (col, cell) in (0..).zip(cells.split_whitespace()) {
            if let Ok(number) = cell.parse::<f64>() {
                sheet.write(row, col, number).unwrap();
            } else if let Some((formula, result)) = cell.split_once('>') {
                sheet.write_formula(row, col, formula).unwrap();
                sheet.set_formula_result(row, col, result);
            } else {
                sheet.write(row, col, cell).unwrap();
            }
        }
    }
}

fn book_with(rows: &str, finish: impl FnOnce(&mut Workbook)) -> Vec<u8> {
    let mut book = Workbook::new();
    fill(book.add_worksheet(), rows);
    finish(&mut book);
    book.save_to_buffer().unwrap()
}

fn sheet_with(rows: &str, finish: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    book_with(rows, |book| finish(book.worksheet_from_index(0).unwrap()))
}

fn plain(rows: &str) -> Vec<u8> {
    book_with(rows, |_| {})
}

fn unzip(bytes: &[u8]) -> Parts {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let parts = (0..archive.len()).map(|at| {
        let mut file = archive.by_index(at).unwrap();
        let mut content = String::new();
        file.read_to_string(&mut content).unwrap();
        (file.name().unwrap().into_owned(), content)
    });
    parts.collect()
}

/// A workbook with some text of a part replaced. A part that it lacks is empty.
fn replaced(bytes: &[u8], path: &str, old: &str, new: &str) -> Vec<u8> {
    let mut parts = unzip(bytes);
    let part = parts.entry(path.into()).or_default();
    assert!(part.contains(old), "no {old} in {part}");
    *part = part.replace(old, new);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
