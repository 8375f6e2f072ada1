//! A tab of the result: its rows and columns, and where each is in the three versions.

use std::ops::Range;
use std::sync::Arc;

use super::columns::{self, match_renamed};
use super::headers::carry_tables;
use super::order::Matching;
use super::pairs::{Pairs, Two};
use super::records::{Records, join_headers, match_records};
use super::sheet::{Record, Sheet};
use super::tables::{FoundTables, TableFinder};
use super::token::Token;
use crate::diagnostic::Col;
use crate::edit::combine::{Origin, Side, TabIndex, Three, Version};
use crate::sheet::{Book, Grid, GridBuilder};

/// What one side removed is still listed, until it is known whether the other side changed it.
pub(in crate::merge) struct MatchedTab {
    pub(in crate::merge) name: Option<Arc<str>>,
    pub(in crate::merge) origin: Origin<TabIndex>,
    /// A version that lacks the tab has an empty sheet.
    pub(in crate::merge) sheets: Three<Sheet>,
    pub(in crate::merge) is_transposed: bool,
    pub(in crate::merge) rows: Vec<Origin<u32>>,
    pub(in crate::merge) columns: Vec<Origin<Col>>,
    /// The side whose order of rows or columns was given up.
    pub(in crate::merge) overruled: Option<Side>,
    /// As they were matched. They are not kept up to date when rows are dropped.
    pub(in crate::merge) records: Vec<ResultRecord>,
}

pub(in crate::merge) struct ResultRecord {
    /// Its first row in each version.
    pub(in crate::merge) origin: Origin<u32>,
    pub(in crate::merge) keys: Origin<Token>,
    /// Its positions among the tab's rows.
    pub(in crate::merge) rows: Range<usize>,
}

/// A side, matched with the base.
struct MatchedSide {
    sheet: Sheet,
    columns: Pairs,
    records: Pairs,
}

impl MatchedTab {
    pub(super) fn new(
        books: &Three<&Book>,
        origin: Origin<TabIndex>,
        finder: &TableFinder<'_>,
        winner: Option<Side>,
    ) -> Self {
        let mut grids =
            Three::from_fn(
                |version| match origin[version].map(|at| &books[version].grids[at.0]) {
                    Some(Some(Ok(grid))) => grid.clone(),
                    _ => Arc::new(GridBuilder::new(finder.file, None).finish()),
                },
            );
        let mut tab = Self {
            name: None,
            origin,
            sheets: grids.map(|grid| Sheet::new(grid.clone(), Vec::new())),
            is_transposed: false,
            rows: Vec::new(),
            columns: Vec::new(),
            overruled: None,
            records: Vec::new(),
        };
        let mut versions = [Version::Base, Version::Ours, Version::Theirs].to_vec();
        versions.retain(|version| origin[*version].is_some());
        if versions
            .windows(2)
            .all(|it| have_same_values(&grids[it[0]], &grids[it[1]]))
        {
            tab.match_by_position();
            return tab;
        }
        let mut found = finder.find(books, origin);
        if found.as_ref().is_some_and(FoundTables::is_transposed) {
            match turned(&grids) {
                Some(turned) => grids = turned,
                None => found = None,
            }
        }
        tab.is_transposed = found.as_ref().is_some_and(FoundTables::is_transposed);
        tab.match_by_content(&grids, found, winner);
        tab
    }

    fn match_by_position(&mut self) {
        let sheet = &self.sheets[if self.origin.ours.is_some() {
            Side::Ours
        } else {
            Side::Theirs
        }];
        let rows = 0..sheet.height();
        let cols = (0..sheet.width).map(|col| Col(col as u16));
        self.rows = rows
            .map(|row| self.origin.map(|it| it.and(Some(row))))
            .collect();
        self.columns = cols
            .map(|col| self.origin.map(|it| it.and(Some(col))))
            .collect();
    }

    fn match_by_content(
        &mut self,
        grids: &Three<Arc<Grid>>,
        found: Option<FoundTables>,
        winner: Option<Side>,
    ) {
        let version = found.as_ref().map_or(Version::Base, |found| found.version);
        let mut known = Sheet::new(
            grids[version].clone(),
            found.map_or(Vec::new(), |it| it.tables),
        );
        known.gather_records();
        let has_base = grids.base.rows().len() > 0;
        let carried = (version != Version::Base).then(|| carry_tables(&known, &grids.base).0);
        let base = carried.as_ref().unwrap_or(&known);
        let model = if has_base { base } else { &known };
        let (ours, theirs) = rayon::join(
            || MatchedSide::new(base, model, &grids.ours),
            || MatchedSide::new(base, model, &grids.theirs),
        );
        self.sheets = Three {
            base: carried.unwrap_or(known),
            ours: ours.sheet,
            theirs: theirs.sheet,
        };
        let mut columns = Matching::new(ours.columns, theirs.columns);
        columns.join_added_columns(self.sides());
        let columns_between_sides = columns.between_sides();
        let mut records = Matching::new(ours.records, theirs.records);
        if !has_base {
            records.join_added_headers(self.sides());
        }
        records.join_added_records(&all_records(self.sides(), &columns_between_sides));

        let column_order = columns.order(winner, |side, col| {
            columns::continues(&self.sheets[side], col)
        });
        let record_order = records.order(winner, |_, _| false);
        self.overruled = record_order.overruled.or(column_order.overruled);
        let as_cols = |item: &Origin<usize>| item.map(|at| at.map(|at| Col(at as u16)));
        self.columns = column_order.items.iter().map(as_cols).collect();
        for item in record_order.items {
            let rows = Three::from_fn(|it| {
                item[it].map_or(0..0, |at| self.sheets[it].records[at].rows.clone())
            });
            let first = rows.map(|rows| rows.clone().next());
            let start = self.rows.len();
            self.rows.push(first);
            if rows.ours.len() > 1 || rows.theirs.len() > 1 {
                let further = self.further_rows(&rows, &columns, &columns_between_sides, winner);
                self.rows.extend(further);
            }
            self.records.push(ResultRecord {
                origin: first,
                keys: Three::from_fn(|it| self.sheets[it].records[item[it]?].key),
                rows: start..self.rows.len(),
            });
        }
    }

    fn sides(&self) -> Two<&Sheet> {
        Two {
            old: &self.sheets.ours,
            new: &self.sheets.theirs,
        }
    }

    /// The rows of a record after its first.
    fn further_rows(
        &self,
        rows: &Three<Range<u32>>,
        columns: &Matching,
        columns_between_sides: &Pairs,
        winner: Option<Side>,
    ) -> Vec<Origin<u32>> {
        let further = rows.map(|rows| Vec::from_iter(rows.clone().skip(1).map(Record::unkeyed)));
        let lists = |old: Version, new: Version, columns| {
            let sheets = Two {
                old: &self.sheets[old],
                new: &self.sheets[new],
            };
            Two::of(
                sheets,
                Two {
                    old: &further[old][..],
                    new: &further[new][..],
                },
                columns,
            )
        };
        let with_base = |side: Side| {
            let mut pairs = Pairs::new(further.base.len(), further[side].len());
            match_records(
                &mut pairs,
                lists(Version::Base, side.into(), columns.with_base(side)),
            );
            pairs
        };
        let mut matching = Matching::new(with_base(Side::Ours), with_base(Side::Theirs));
        if rows.base.is_empty() {
            // Both sides added the record, so its lists must agree row by row.
            for at in 0..further.ours.len() {
                matching.added.join(at, at);
            }
        }
        matching.join_added_records(&lists(
            Version::Ours,
            Version::Theirs,
            columns_between_sides,
        ));
        let items = matching.order(winner, |_, _| false).items.into_iter();
        let numbered =
            |item: Origin<usize>| Three::from_fn(|it| Some(further[it][item[it]?].rows.start));
        items.map(numbered).collect()
    }
}

impl MatchedSide {
    /// The tables are found by those of `model`, which is the base unless that is empty.
    fn new(base: &Sheet, model: &Sheet, grid: &Arc<Grid>) -> Self {
        let (sheet, mut columns) = carry_tables(model, grid);
        let sheets = Two {
            old: base,
            new: &sheet,
        };
        let mut records = Pairs::new(base.records.len(), sheet.records.len());
        if base.records.is_empty() {
            columns = Pairs::new(0, sheet.width);
        } else {
            join_headers(&mut records, sheets);
            match_records(&mut records, all_records(sheets, &columns));
            let first_rows = records.iter().map(|pair| Two {
                old: base.records[pair.old].rows.start,
                new: sheet.records[pair.new].rows.start,
            });
            match_renamed(&mut columns, sheets, first_rows.collect());
        }
        Self {
            sheet,
            columns,
            records,
        }
    }
}

fn all_records<'a>(sheets: Two<&'a Sheet>, columns: &Pairs) -> Two<Records<'a>> {
    let records = Two {
        old: &sheets.old.records[..],
        new: &sheets.new.records[..],
    };
    Two::of(sheets, records, columns)
}

fn have_same_values(a: &Grid, b: &Grid) -> bool {
    let mut rows = a.rows().zip(b.rows());
    a.rows().len() == b.rows().len()
        && rows.all(|(a, b)| a.number() == b.number() && a.cells().eq(b.cells()))
}

/// There are none if one has more rows than a sheet may have columns.
fn turned(grids: &Three<Arc<Grid>>) -> Option<Three<Arc<Grid>>> {
    let turn = |grid: &Arc<Grid>| grid.transposed().ok().map(Arc::new);
    Some(Three {
        base: turn(&grids.base)?,
        ours: turn(&grids.ours)?,
        theirs: turn(&grids.theirs)?,
    })
}
