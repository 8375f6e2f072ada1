//! Adds the new columns to the tables whose sheets have them.

use indexmap::IndexMap;

use super::adoption::Adoption;
use super::candidate::{Blame, Candidate, add_sound};
use super::draft::{Insertion, ProjectDraft};
use super::remark::{Addition, Obstacle, Remark};
use crate::diagnostic::{FileName, Location, Rule};
use crate::escape::terminal;
use crate::load::LoadedCatalog;
use crate::pipeline::Analysis;
use crate::schema::document::WrittenColumn;
use crate::schema::{self, Table, column_line};
use crate::update::new_columns::{NewColumn, first_header, new_columns};
use crate::update::proposed_types::standing_alone;
use crate::update::stand_ins::{InferredStandIns, StandIns, any_text};

pub(super) fn add_columns(draft: &mut ProjectDraft<'_>, remarks: &mut Vec<Remark>) {
    remarks.extend(misspelt_headers(&draft.analysis));
    let mut columns = Vec::new();
    for column in new_columns(&draft.analysis) {
        match column.header_meant() {
            None => columns.push(column),
            Some(meant) => {
                let obstacle = Obstacle::Misspelt {
                    at: first_header(&column),
                    meant: meant.to_owned(),
                };
                remarks.push(Remark::LeftOut(addition(&column), obstacle));
            }
        }
    }
    if !columns.is_empty() {
        let candidates = candidates(&columns, &draft.analysis.catalog);
        add_sound(draft, &candidates, Blame::AnyError, remarks);
    }
}

/// The headers that stand in place of a declared one.
fn misspelt_headers(analysis: &Analysis) -> impl Iterator<Item = Remark> {
    let findings = analysis.findings.iter();
    let misspelt = findings.filter(|finding| finding.rule == Rule::MisspeltColumn);
    misspelt.filter_map(|finding| {
        let column = Addition::Column {
            table: finding.table.as_deref()?.to_owned(),
            header: finding.value()?.to_owned(),
        };
        let obstacle = Obstacle::Misspelt {
            at: finding.location.clone(),
            meant: finding.suggestion()?.to_owned(),
        };
        Some(Remark::LeftOut(column, obstacle))
    })
}

/// Tables that divide a sheet get its new column together, or each would have cells that none reads.
fn candidates(columns: &[NewColumn<'_>], catalog: &LoadedCatalog) -> Vec<Candidate> {
    let mut stand_ins = StandIns::new();
    let files: Vec<_> = columns.iter().map(|it| stand_ins.add_column(it)).collect();
    let targets = add_targets(&mut stand_ins, catalog);
    let inferred = stand_ins.infer();
    let mut adoption = Adoption::new(&inferred.document, &catalog.schema);
    for (file, table) in targets {
        if let Some((name, _)) = inferred.table(&file) {
            adoption.identify(vec![name.to_owned()], adoption.path_to(&table.item));
        }
    }

    let mut by_header: IndexMap<Location, Candidate> = IndexMap::new();
    for (column, file) in columns.iter().zip(&files) {
        let forms = forms(column, file, &inferred, &mut adoption);
        let header = first_header(column);
        let candidate = by_header
            .entry(header.clone())
            .or_insert_with(|| Candidate {
                additions: Vec::new(),
                forms: vec![Vec::new(); forms.len()],
                header: Some(header),
            });
        candidate.additions.push(addition(column));
        for (all, own) in candidate.forms.iter_mut().zip(forms) {
            all.extend(own);
        }
    }
    by_header.into_values().collect()
}

/// Adds the keys of each table that a cell can refer to.
fn add_targets<'a>(
    stand_ins: &mut StandIns,
    catalog: &'a LoadedCatalog,
) -> Vec<(FileName, &'a Table)> {
    let mut targets = Vec::new();
    for table in catalog.schema.tables.iter().filter(|it| it.key.len() == 1) {
        let keys = catalog
            .rows(table.id)
            .map(|row| catalog.spell(row, &table.key));
        targets.push((stand_ins.add_keys(&table.item.name, keys), table));
    }
    targets
}

/// The column as it was inferred, with no reference or enum, and as any text.
fn forms(
    column: &NewColumn<'_>,
    stand_in: &FileName,
    inferred: &InferredStandIns,
    adoption: &mut Adoption<'_>,
) -> [Vec<Insertion>; 3] {
    let item = &column.table.item;
    let proposed = inferred.declaration(stand_in, column);
    let mut as_inferred = vec![entry(column, &adoption.column(&proposed, &item.name))];
    as_inferred.push(Insertion::Declarations {
        file: item.at.file.clone(),
        text: schema::print(&adoption.take_types()),
    });
    let plain = WrittenColumn {
        comment_after: None,
        ..standing_alone(&proposed, &inferred.document)
    };
    [
        as_inferred,
        vec![entry(column, &plain)],
        vec![entry(column, &any_text(column))],
    ]
}

fn entry(column: &NewColumn<'_>, written: &WrittenColumn) -> Insertion {
    let item = &column.table.item;
    let comment = written.comment_after.as_deref();
    Insertion::Entry {
        file: item.at.file.clone(),
        path: ["tables", &item.name, "columns"].map(str::to_owned),
        entry: column_line(&column.name, written),
        comment: comment.map(|comment| terminal(comment).into_owned()),
    }
}

fn addition(column: &NewColumn<'_>) -> Addition {
    Addition::Column {
        table: column.table.path.to_string(),
        header: column.header.clone(),
    }
}
