//! The references that can be followed on the page, from a cell to the row that it names.

use super::excerpt::{Excerpt, PageCell, SheetExcerpt};
use super::user_text::shown_value;
use crate::load::{RecordId, RowId, Value};
use crate::schema::FieldId;

const MOST_LINKS_IN_CELL: usize = 12;
/// The sheets share so many links.
const MOST_LINKS: usize = 40_000;
/// No share is smaller than one in so many, since most sheets of a large project use little of theirs.
const MOST_SHARES: usize = 8;

pub(super) struct CellLink {
    pub(super) from: PageCell,
    pub(super) to: PageCell,
    pub(super) key: String,
}

/// Adds the rows that the rows kept so far refer to.
pub(super) fn keep_targets(excerpt: &mut Excerpt<'_>) {
    let sheets = excerpt.sheets().iter();
    let links: Vec<CellLink> = sheets.flat_map(|sheet| in_sheet(excerpt, sheet)).collect();
    for link in links {
        excerpt.keep(link.to);
    }
}

/// The references in a sheet's kept rows.
pub(super) fn in_sheet(excerpt: &Excerpt<'_>, sheet: &SheetExcerpt<'_>) -> Vec<CellLink> {
    let SheetExcerpt { table, part, .. } = sheet;
    let reference_columns: Vec<FieldId> = table
        .fields()
        .filter(|(_, field)| !field.ty.references().is_empty())
        .map(|(column, _)| column)
        .collect();
    let share = MOST_LINKS / excerpt.sheets().len().min(MOST_SHARES);

    let mut links = Vec::new();
    for (id, rows) in (part.first..).map(RecordId).zip(part.region.records()) {
        if links.len() >= share {
            break;
        }
        // A transposed record has a cell in every row.
        let mut rows = part.region.rows_in(*rows);
        let may_be_shown =
            part.grid().is_transposed() || rows.any(|row| sheet.rows.contains(&row.number()));
        let row = excerpt.catalog.data(table.id).row_of(id);
        let Some(at) = row.filter(|_| may_be_shown) else {
            continue;
        };
        let record = RowId {
            table: table.id,
            at,
        };
        for &column in &reference_columns {
            // Under an overlay, the cells of one row lie in several sheets.
            let in_row = in_column(excerpt, record, column).into_iter();
            links.extend(in_row.filter(|link| excerpt.is_in(link.from, sheet)));
        }
    }
    links
}

fn in_column(excerpt: &Excerpt<'_>, record: RowId, column: FieldId) -> Vec<CellLink> {
    let catalog = excerpt.catalog;
    let mut links: Vec<CellLink> = Vec::new();
    catalog.slot(record, column).walk(None, &mut |_, slot| {
        if let Value::Ref(reference, link, key) = slot.get()
            && let Some(target) = catalog.linked(reference, &link).first()
            && let Some(from) = excerpt.cell_of(record, slot.origin())
            && excerpt.has(from)
            && links
                .iter()
                .rev()
                .take_while(|link| link.from == from)
                .count()
                < MOST_LINKS_IN_CELL
            && let Some(to) = excerpt.cell_of(*target, None)
        {
            let key = shown_value(&key.to_string());
            links.push(CellLink { from, to, key });
        }
    });
    links
}
