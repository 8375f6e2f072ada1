//! Draws a set's faults, and shares them out among a few runs. Nothing here asks sheetc.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::fault::{Fault, FaultKind};
use super::references::{self, Link};
use super::{rows, words};
use crate::schema::Schema;
use crate::set::{ColumnId, Place, Set};
use crate::table::{Table, tables};

/// How often a fault is drawn at a site before the site is taken to allow none.
const ATTEMPTS: usize = 12;

/// The most faults of one kind at one site, so that one column does not make a set's score.
const MAX_PER_SITE: usize = 3;

/// How much is planted.
#[derive(Clone, Copy, clap::Args)]
pub struct Planting {
    /// Chooses the faults
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// The most faults of each kind in a folder
    #[arg(long, default_value_t = 10)]
    pub faults: usize,
    /// The most runs of sheetc that a folder's faults are shared among
    #[arg(long, default_value_t = 10)]
    pub runs: usize,
}

/// A column, a table or a reference in which faults of one kind can be drawn.
type Site<'a> = Box<dyn Fn(&mut Rng) -> Option<Fault> + 'a>;

struct Sites<'a> {
    tables: Vec<Table<'a>>,
    links: Vec<Link<'a>>,
    header_words: BTreeSet<String>,
    schema: &'a Schema,
}

/// The faults of each run.
pub fn plan(set: &Set, schema: &Schema, planting: Planting) -> Vec<Vec<Fault>> {
    let tables = tables(set, schema);
    let sites = Sites {
        links: references::links(&tables, schema),
        header_words: words::header_words(&tables),
        tables,
        schema,
    };
    let mut seeds = Rng::with_seed(planting.seed);
    let drawn =
        FaultKind::ALL.map(|kind| draw(sites.of(kind), set, planting.faults, &mut seeds.fork()));
    // The kinds take turns, so that each has its share of a set with few sheets.
    let mut runs = vec![Vec::new(); planting.runs];
    for turn in 0..planting.faults {
        for fault in drawn.iter().filter_map(|faults| faults.get(turn)) {
            let free = runs.iter_mut().filter(|run| is_apart(fault, run));
            if let Some(run) = free.min_by_key(|run| run.len()) {
                run.push(fault.clone());
            }
        }
    }
    runs.retain(|run| !run.is_empty());
    runs
}

impl Sites<'_> {
    fn of(&self, kind: FaultKind) -> Vec<Site<'_>> {
        match kind {
            FaultKind::HeaderSlip => self.in_columns(|table, column, random| {
                words::header_slip(table, column, &self.header_words, random)
            }),
            FaultKind::KeySlip => self.in_links(|link, random| link.key_slip(&self.links, random)),
            FaultKind::ReferenceSlip => self.in_links(|link, random| link.reference_slip(random)),
            FaultKind::CategorySlip => self.in_columns(|table, column, random| {
                if table.key.contains(&column) || self.is_reference(table.column(column)) {
                    return None;
                }
                words::category_slip(table, column, random)
            }),
            FaultKind::TwinKey => self.in_tables(|table, random| {
                let fault = rows::twin_key(table, random)?;
                // Overwriting a key that is referred to would plant a broken reference as well.
                (!self.is_referred_to(table, fault.row)).then_some(fault)
            }),
            FaultKind::StrayRow => self.in_tables(rows::stray_row),
            FaultKind::SwappedRange => self.in_columns(rows::swapped_range),
        }
    }

    fn is_reference(&self, column: ColumnId) -> bool {
        self.schema.references.contains_key(&column)
    }

    fn is_referred_to(&self, table: &Table, row: usize) -> bool {
        table.key.iter().any(|&column| {
            let id = table.sheet.text(row, column);
            let mut links = self.links.iter();
            links.any(|link| !link.rows_that_refer_to(table.column(column), id).is_empty())
        })
    }

    fn in_tables<'s>(
        &'s self,
        draw: impl Fn(&Table, &mut Rng) -> Option<Fault> + Copy + 's,
    ) -> Vec<Site<'s>> {
        let mut sites: Vec<Site> = Vec::new();
        for table in &self.tables {
            sites.push(Box::new(move |random| draw(table, random)));
        }
        sites
    }

    fn in_columns<'s>(
        &'s self,
        draw: impl Fn(&Table, usize, &mut Rng) -> Option<Fault> + Copy + 's,
    ) -> Vec<Site<'s>> {
        let mut sites: Vec<Site> = Vec::new();
        for table in self.tables.iter().filter(|table| !table.records.is_empty()) {
            for &column in &table.columns {
                sites.push(Box::new(move |random| draw(table, column, random)));
            }
        }
        sites
    }

    fn in_links<'s>(
        &'s self,
        draw: impl Fn(&Link, &mut Rng) -> Option<Fault> + Copy + 's,
    ) -> Vec<Site<'s>> {
        let mut sites: Vec<Site> = Vec::new();
        for link in &self.links {
            sites.push(Box::new(move |random| draw(link, random)));
        }
        sites
    }
}

/// Every site has its turn before any has a second.
fn draw(mut sites: Vec<Site>, set: &Set, most: usize, random: &mut Rng) -> Vec<Fault> {
    random.shuffle(&mut sites);
    let mut faults = Vec::new();
    for site in sites.iter().cycle().take(sites.len() * MAX_PER_SITE) {
        if faults.len() == most {
            break;
        }
        let mut attempts = (0..ATTEMPTS).filter_map(|_| site(random));
        let fault = attempts.find(|fault| set.is_editable(fault.sheet) && !faults.contains(fault));
        faults.extend(fault);
    }
    faults
}

/// Faults of one run are on different sheets, and no finding could count for two of them.
fn is_apart(fault: &Fault, run: &[Fault]) -> bool {
    let places: BTreeSet<Place> = fault.places().into_iter().collect();
    run.iter().all(|other| {
        other.sheet != fault.sheet && !other.places().iter().any(|place| places.contains(place))
    })
}
