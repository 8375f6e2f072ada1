//! Binds a table to the headers that were found for it, and reports where the two differ.

use std::collections::HashSet;
use std::ptr;

use super::binder::{Matching, Mismatch, MismatchKind};
use super::binding::Binding;
use super::declared::spellings;
use super::misspelling::respellings;
use super::sheet_headers::{DOT, HeaderId, HeaderStep, Respelling, SheetHeader};
use super::shortening::match_shortened;
use super::surplus::SurplusColumns;
use crate::diagnostic::facts::header_match::HeaderMatchFault;
use crate::diagnostic::{Col, Finding, Location, Relation};
use crate::schema::{FieldId, Table};
use crate::sheet::RowAt;
use crate::structure::{HeaderCell, Outline};
use crate::suggest::clean_key;

pub(in crate::load) struct TableBindings {
    /// Where each column is read from.
    pub(in crate::load) bindings: Vec<Binding>,
    /// The columns that are read from under a misspelt header.
    pub(in crate::load) guessed: Vec<FieldId>,
    pub(in crate::load) surplus: Vec<SurplusColumns>,
}

pub(in crate::load) fn bind_table(
    table: &Table,
    outline: &Outline,
    findings: &mut Vec<Finding>,
) -> TableBindings {
    let (matching, respellings) = match_headers(table, outline);
    let reporter = HeaderReporter {
        table,
        outline,
        matching: &matching,
    };
    let mut found = reporter.stray_headers(&respellings);
    found.extend(matching.mismatches.iter().map(|it| reporter.mismatch(it)));
    // What is wrong with a band is met once for each header under it.
    found.dedup();
    findings.extend(found);

    let guessed = respellings
        .iter()
        .filter(|respelling| respelling.misspelt_step.is_some())
        .filter_map(|respelling| matching.column_under(respelling.header))
        .collect();
    TableBindings {
        bindings: matching.bindings,
        guessed,
        surplus: matching.surplus,
    }
}

/// Also gives the headers that were taken for others.
pub(super) fn match_headers<'a>(
    table: &'a Table,
    outline: &'a Outline,
) -> (Matching<'a>, Vec<Respelling>) {
    let last_col = if table.has_span() {
        outline.last_filled_col()
    } else {
        Col(0)
    };
    let (mut matching, shortenings) = match_shortened(table, &outline.headers, last_col);
    // A misspelt header is read as what it meant, so that its cells are checked in the same run.
    let mut respellings = respellings(&matching);
    if !respellings.is_empty() {
        // The sort is stable, so a header that was shortened first keeps its later respelling.
        respellings.extend(shortenings);
        respellings.sort_by_key(|respelling| respelling.header);
        respellings.dedup_by_key(|respelling| respelling.header);
        matching = Matching::new(table, &outline.headers, last_col, &respellings);
    }
    (matching, respellings)
}

struct HeaderReporter<'a> {
    table: &'a Table,
    outline: &'a Outline,
    matching: &'a Matching<'a>,
}

impl HeaderReporter<'_> {
    /// A finding for each header that the table does not declare.
    fn stray_headers(&self, respellings: &[Respelling]) -> Vec<Finding> {
        // Any header may be meant for a column whose own `header` is wrong in the project file.
        let mut columns = self.table.columns_in_cells();
        let knows_every_header = columns.all(|field| !spellings(&field.header).is_empty());

        let mut findings = Vec::new();
        let bands_in_use = self.bands_in_use();
        for header in self.matching.headers.iter() {
            let respelling = Respelling::of(header.id, respellings);
            if let Some(step) = respelling.and_then(|respelling| respelling.misspelt_step) {
                findings.push(self.misspelt(header, header.step_cells[step]));
            } else if knows_every_header && self.matching.is_unknown(header) {
                findings.push(self.unknown(header, &bands_in_use));
            }
        }
        findings
    }

    /// The cells, by their places, of the headers that stand over a column which is read.
    fn bands_in_use(&self) -> HashSet<(RowAt, Col)> {
        let cols = self.matching.bindings.iter().flat_map(Binding::cols);
        let cells = cols.flat_map(|col| self.outline.headers.over(col));
        let bands = cells.filter(|cell| cell.is_band());
        bands.map(|band| (band.row, band.col())).collect()
    }

    /// The finding for the `cell` of a header's path that is misspelt.
    fn misspelt(&self, header: &SheetHeader<'_>, cell: &HeaderCell) -> Finding {
        let steps = header.name.split(DOT).zip(&header.step_cells);
        let own: Vec<&str> = steps
            .filter(|(_, other)| ptr::eq(**other, cell))
            .map(|(step, _)| step)
            .collect();
        let meant = own.join(".");
        let suggestion = retyped(cell, &cell.name, &meant);
        let fault = HeaderMatchFault::Misspelt {
            header: cell.typed.trim().to_owned(),
            meant,
        };
        let finding = self.about(cell, fault).suggesting(Some(suggestion));
        match self.matching.column_under(header.id) {
            Some(column) => finding.in_column(&self.table.column(column).name),
            None => finding,
        }
    }

    /// A band of which nothing is read is unknown as a whole.
    fn unknown(&self, header: &SheetHeader<'_>, bands_in_use: &HashSet<(RowAt, Col)>) -> Finding {
        let mut path = Vec::new();
        let mut unknown = header.cell;
        for cell in self.outline.headers.over(header.cell.col()) {
            path.push(cell.typed.trim());
            unknown = cell;
            if !bands_in_use.contains(&(cell.row, cell.col())) {
                break;
            }
        }
        let fault = HeaderMatchFault::Unknown {
            header: path.join("."),
            table: self.table.item.name.clone(),
        };
        self.about(unknown, fault)
    }

    fn mismatch(&self, mismatch: &Mismatch) -> Finding {
        let headers = &self.matching.headers;
        let finding = match &mismatch.kind {
            MismatchKind::Missing { name, band } => {
                let header = name.clone();
                let location = match band {
                    Some(band) => self.locate(headers.cell_of(*band)),
                    None => self.outline.header_row().locate(headers.next_free_col()),
                };
                Finding::new(HeaderMatchFault::Missing { header }, location)
            }
            MismatchKind::Duplicate { header, first } => {
                let fault = HeaderMatchFault::Duplicate {
                    header: headers[*header].name.clone(),
                };
                self.about(headers[*header].cell, fault)
                    .with_related(self.locate(headers[*first].cell), Relation::FirstHeader)
            }
            MismatchKind::Aliased { header, name } => self.aliased(*header, name),
            MismatchKind::AliasedBand { band, name } => self.aliased_band(*band, name),
        };
        finding.in_column(&self.table.column(mismatch.column).name)
    }

    fn aliased(&self, header: HeaderId, name: &str) -> Finding {
        let header = &self.matching.headers[header];
        let fault = HeaderMatchFault::Aliased {
            header: header.name.clone(),
            read_as: name.to_owned(),
        };
        let own_name = if header.is_under_band() {
            last_step(name)
        } else {
            name
        };
        let suggestion = retyped(header.cell, &header.cell.name, own_name);
        self.about(header.cell, fault).suggesting(Some(suggestion))
    }

    fn aliased_band(&self, band: HeaderStep, name: &str) -> Finding {
        let alias = self.matching.headers[band.header].step(band.position);
        let cell = self.matching.headers.cell_of(band);
        let fault = HeaderMatchFault::Aliased {
            header: alias.to_owned(),
            read_as: name.to_owned(),
        };
        let suggestion = retyped(cell, alias, last_step(name));
        self.about(cell, fault).suggesting(Some(suggestion))
    }

    fn about(&self, cell: &HeaderCell, fault: HeaderMatchFault) -> Finding {
        Finding::new(fault, self.locate(cell)).with_value(&cell.typed)
    }

    fn locate(&self, cell: &HeaderCell) -> Location {
        self.outline.grid.row(cell.row).locate(cell.col())
    }
}

/// What to type in a cell so that it has a `new` name, with any marks around the `old` one kept.
fn retyped(cell: &HeaderCell, old: &str, new: &str) -> String {
    clean_key(&cell.typed).replacen(old, new, 1)
}

fn last_step(path: &str) -> &str {
    path.rsplit(DOT).next().unwrap_or(path)
}
