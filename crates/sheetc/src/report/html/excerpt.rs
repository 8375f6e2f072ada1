//! The rows of the sheets that the page holds, within a budget so that it opens at once.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value as Json, json};

use super::{NAME, shown};
use crate::diagnostic::{Col, FileName, Location};
use crate::load::{Catalog, Part, RowId, Value};
use crate::schema::Table;

/// About how many bytes of cells the page may hold.
const BUDGET: usize = 2_500_000;
const FIRST_ROWS: usize = 300;
/// How many rows are shown above and below a finding.
const AROUND: u32 = 2;
/// Further columns are shown only where a finding or a link leads to them.
const FIRST_COLUMNS: usize = 120;
const MOST_LINKS_IN_CELL: usize = 12;
const MOST_LINKS: usize = 40_000;

/// A sheet of the page, and a row and a column of it as it was saved, all counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
pub(super) struct Spot(usize, u32, u16);

struct Sheet<'a> {
    table: &'a Table,
    part: &'a Part,
    rows: BTreeSet<u32>,
    cols: BTreeSet<u16>,
    all_cols: usize,
}

pub(super) struct Excerpt<'a> {
    catalog: &'a Catalog,
    sheets: Vec<Sheet<'a>>,
    by_file: HashMap<&'a FileName, Vec<usize>>,
    room: usize,
}

impl<'a> Excerpt<'a> {
    pub(super) fn new(catalog: &'a Catalog) -> Self {
        let mut excerpt = Self {
            catalog,
            sheets: Vec::new(),
            by_file: HashMap::new(),
            room: BUDGET,
        };
        for table in catalog.concrete() {
            for part in &catalog.data(table.id).parts {
                let cells = part.grid().upright().rows().flat_map(|row| row.cells());
                let last = cells.map(|(col, _)| col.0).max().unwrap_or(0);
                let (at, cols) = (
                    excerpt.sheets.len(),
                    (0..=last).take(FIRST_COLUMNS).collect(),
                );
                excerpt
                    .by_file
                    .entry(&part.grid().file)
                    .or_default()
                    .push(at);
                excerpt.sheets.push(Sheet {
                    table,
                    part,
                    rows: BTreeSet::new(),
                    cols,
                    all_cols: usize::from(last) + 1,
                });
                if let Some(header) = header(part) {
                    excerpt.keep_row(at, header);
                }
            }
        }
        excerpt
    }

    /// Where a location is on the page. Of two tables that share a sheet, the named one is preferred.
    pub(super) fn spot(&self, table: Option<&str>, location: &Location) -> Option<Spot> {
        let cell = location.cell?;
        let candidates = self.by_file.get(&location.file)?.iter();
        let candidates =
            candidates.filter(|at| self.sheets[**at].part.grid().sheet == location.sheet);
        let at = candidates.min_by_key(|at| table != Some(&*self.sheets[**at].table.path))?;
        Some(Spot(*at, cell.row, cell.col.0))
    }

    /// The cell of a record in a sheet column, or its first cell.
    pub(super) fn spot_of(&self, row: RowId, col: Option<Col>) -> Option<Spot> {
        self.spot(
            Some(&self.catalog.schema.table(row.table).path),
            &self.catalog.locate(row, col),
        )
    }

    pub(super) fn has(&self, Spot(sheet, row, col): Spot) -> bool {
        self.sheets[sheet].rows.contains(&row) && self.sheets[sheet].cols.contains(&col)
    }

    pub(super) fn keep(&mut self, Spot(sheet, row, col): Spot) {
        if self.sheets[sheet].cols.len() < FIRST_COLUMNS * 2 {
            self.sheets[sheet].cols.insert(col);
        }
        self.keep_row(sheet, row);
    }

    fn keep_row(&mut self, sheet: usize, number: u32) {
        let sheet = &mut self.sheets[sheet];
        if self.room > 0 && sheet.rows.insert(number) {
            let cells = sheet
                .part
                .grid()
                .upright()
                .numbered(number)
                .into_iter()
                .flat_map(|row| row.cells());
            let text: usize = cells
                .take(FIRST_COLUMNS * 2)
                .map(|(_, cell)| cell.shown().len().min(NAME * 3))
                .sum();
            self.room = self.room.saturating_sub(text + sheet.cols.len() * 4 + 12);
        }
    }

    /// Adds the neighbours of the rows kept so far.
    pub(super) fn keep_surroundings(&mut self) {
        for at in 0..self.sheets.len() {
            let grid = self.sheets[at].part.grid().upright();
            for row in self.sheets[at].rows.clone() {
                let near = row.saturating_sub(AROUND)..=row.saturating_add(AROUND);
                near.filter(|near| grid.numbered(*near).is_some())
                    .for_each(|near| self.keep_row(at, near));
            }
        }
    }

    /// Adds the top of every sheet, a row of each in turn so that they share what room is left.
    pub(super) fn keep_first_rows(&mut self) {
        let mut tops: Vec<_> = self
            .sheets
            .iter()
            .map(|sheet| sheet.part.grid().upright().rows())
            .collect();
        // Some room stays for the rows that these refer to.
        let reserve = self.room / 4;
        for _ in 0..FIRST_ROWS {
            for (at, top) in tops.iter_mut().enumerate() {
                if let Some(row) = top.next().filter(|_| self.room > reserve) {
                    self.keep_row(at, row.number());
                }
            }
        }
    }

    /// Adds the rows that the rows kept so far refer to.
    pub(super) fn keep_targets(&mut self) {
        let links: Vec<_> = (0..self.sheets.len())
            .flat_map(|at| self.links(at))
            .collect();
        links
            .into_iter()
            .for_each(|(_, target, _)| self.keep(target));
    }

    /// Each reference in a sheet's kept rows: its cell, its target and its key.
    fn links(&self, at: usize) -> Vec<(Spot, Spot, String)> {
        let Sheet {
            table, part, rows, ..
        } = &self.sheets[at];
        let columns: Vec<_> = table
            .fields()
            .filter(|(_, field)| !field.ty.references().is_empty())
            .collect();
        let most = MOST_LINKS / self.sheets.len().min(8);
        let mut links = Vec::new();
        for (record, row) in (part.first..).zip(part.region.record_rows()) {
            if links.len() >= most || !(part.grid().is_transposed() || rows.contains(&row.number()))
            {
                continue;
            }
            let record = RowId {
                table: table.id,
                at: record,
            };
            for (column, _) in &columns {
                let before = links.len();
                self.catalog
                    .slot(record, *column)
                    .walk(None, &mut |_, slot| {
                        if let Value::Ref(reference, link, key) = slot.get()
                            && links.len() < before + MOST_LINKS_IN_CELL
                            && let Some(target) = self.catalog.linked(reference, &link).first()
                            && let Some(from) = self
                                .spot_of(record, slot.origin())
                                .filter(|from| self.has(*from))
                            && let Some(to) = self.spot_of(*target, None)
                        {
                            links.push((from, to, shown(&key.to_string(), NAME)));
                        }
                    });
            }
        }
        links
    }

    pub(super) fn sheets(&self) -> Vec<Json> {
        let describe = |(at, sheet): (usize, &Sheet<'_>)| {
            let grid = sheet.part.grid().upright();
            let rows = sheet.rows.iter().map(|number| {
                let row = grid.numbered(*number);
                let text = |col: &u16| {
                    row.map(|row| shown(&row.get(Col(*col)).shown(), NAME))
                        .unwrap_or_default()
                };
                json!([number, sheet.cols.iter().map(text).collect::<Vec<_>>()])
            });
            let links = self
                .links(at)
                .into_iter()
                .map(|(Spot(_, row, col), to, key)| json!([row, col, to, key]));
            json!({
                "table": sheet.table.id.0,
                "name": shown(&grid.whole().to_string(), NAME),
                "header": header(sheet.part),
                "rowsLeftOut": grid.rows().filter(|row| !sheet.rows.contains(&row.number())).count(),
                "colsLeftOut": sheet.all_cols.saturating_sub(sheet.cols.len()),
                "cols": sheet.cols,
                "rows": rows.collect::<Vec<_>>(),
                "links": links.collect::<Vec<_>>(),
            })
        };
        self.sheets.iter().enumerate().map(describe).collect()
    }
}

/// The number of a sheet's header row, unless its headers run down a column.
fn header(part: &Part) -> Option<u32> {
    let header = part.headers();
    (!part.grid().is_transposed()).then(|| header.number())
}
