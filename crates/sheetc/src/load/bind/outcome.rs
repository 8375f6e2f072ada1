//! Binds a table to the headers that were found for it, and reports where the two differ.

use super::binder::{Matching, Mismatch, MismatchKind};
use super::binding::Binding;
use super::declared::spellings;
use super::misspelling::respellings;
use super::sheet_headers::{HeaderId, Respelling, SheetHeader};
use crate::diagnostic::facts::header_match::HeaderMatchFault;
use crate::diagnostic::{Finding, Location, Relation};
use crate::schema::{FieldId, Table};
use crate::structure::Outline;

pub(in crate::load) struct TableBindings {
    /// Where each column is read from.
    pub(in crate::load) bindings: Vec<Binding>,
    /// The columns that are read from under a misspelt header.
    pub(in crate::load) guessed: Vec<FieldId>,
}

pub(in crate::load) fn bind_table(
    table: &Table,
    outline: &Outline,
    findings: &mut Vec<Finding>,
) -> TableBindings {
    let mut matching = Matching::new(table, &outline.headers, &[]);
    // A misspelt header is read as what it meant, so that its cells are checked in the same run.
    let respellings = respellings(&matching);
    if !respellings.is_empty() {
        matching = Matching::new(table, &outline.headers, &respellings);
    }
    let reporter = HeaderReporter {
        table,
        outline,
        matching: &matching,
    };
    findings.extend(reporter.stray_headers(&respellings));
    findings.extend(matching.mismatches.iter().map(|it| reporter.mismatch(it)));

    let guessed = respellings
        .iter()
        .filter_map(|respelling| matching.column_under(respelling.header))
        .collect();
    TableBindings {
        bindings: matching.bindings,
        guessed,
    }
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
        for header in self.matching.headers.iter() {
            if Respelling::of(header.id, respellings).is_some() {
                findings.push(self.misspelt(header));
            } else if knows_every_header && self.matching.is_unknown(header) {
                findings.push(self.unknown(header));
            }
        }
        findings
    }

    fn misspelt(&self, header: &SheetHeader<'_>) -> Finding {
        let fault = HeaderMatchFault::Misspelt {
            header: header.cell.typed.trim().to_owned(),
            meant: header.name.to_owned(),
        };
        let finding = self.about(header.id, fault).suggesting(Some(header.name));
        match self.matching.column_under(header.id) {
            Some(column) => finding.in_column(&self.table.column(column).name),
            None => finding,
        }
    }

    fn unknown(&self, header: &SheetHeader<'_>) -> Finding {
        let fault = HeaderMatchFault::Unknown {
            header: header.cell.typed.trim().to_owned(),
            table: self.table.item.name.clone(),
        };
        self.about(header.id, fault)
    }

    fn mismatch(&self, mismatch: &Mismatch) -> Finding {
        let headers = &self.matching.headers;
        let finding = match &mismatch.kind {
            MismatchKind::Missing { name } => {
                let header = name.clone();
                let location = self.outline.header_row().locate(headers.next_free_col());
                Finding::new(HeaderMatchFault::Missing { header }, location)
            }
            MismatchKind::Duplicate { header, first } => {
                let fault = HeaderMatchFault::Duplicate {
                    header: headers[*header].name.to_owned(),
                };
                self.about(*header, fault)
                    .with_related(self.locate(*first), Relation::FirstHeader)
            }
            MismatchKind::Aliased { header, name } => {
                let fault = HeaderMatchFault::Aliased {
                    header: headers[*header].name.to_owned(),
                    read_as: name.clone(),
                };
                self.about(*header, fault).suggesting(Some(name))
            }
        };
        finding.in_column(&self.table.column(mismatch.column).name)
    }

    fn about(&self, header: HeaderId, fault: HeaderMatchFault) -> Finding {
        let typed = &self.matching.headers[header].cell.typed;
        Finding::new(fault, self.locate(header)).with_value(typed)
    }

    fn locate(&self, header: HeaderId) -> Location {
        let cell = self.matching.headers[header].cell;
        self.outline.grid.row(cell.row).locate(cell.col())
    }
}
