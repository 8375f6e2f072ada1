//! An overlay's sheet may have all the rows that stand above its table's data, or only the headers.

use std::sync::Arc;

use crate::diagnostic::{Finding, Rule};
use crate::load::part::{OverlayPlace, Part};
use crate::schema::{FieldId, Header, Layout, Table};
use crate::sheet::{Grid, Read, Row};

/// A way to read a sheet.
struct Attempt {
    part: Part,
    findings: Vec<Finding>,
}

/// A table as an overlay's sheets hold it. There, a column with `from` may have cells.
pub(super) fn as_in_overlay(table: &Table, mut layout: Layout) -> Table {
    layout.may_lack_columns = true;
    let mut columns = table.columns.clone();
    for column in &mut columns {
        if column.from.take().is_some() {
            column.header = Header::One(column.name.to_string());
        }
    }
    Table {
        singleton: table.singleton,
        key: table.key.clone(),
        conditions: table.conditions.clone(),
        ..Table::unlisted(table.item.clone(), layout, columns)
    }
}

/// Finds a table in an overlay's sheet, in the layout that suits its headers best.
pub(super) fn find_part(
    table: &Table,
    base: Option<&Part>,
    sheet: &Arc<Grid>,
    place: OverlayPlace,
) -> Read<(Part, Vec<Finding>)> {
    let mut attempts = Vec::new();
    let mut failure = None;
    for layout in layouts(&table.layout) {
        let skips_rows = layout.data_row.is_some();
        let mut findings = Vec::new();
        match Part::find_in_overlay(&as_in_overlay(table, layout), sheet, place, &mut findings) {
            Ok(part) if skips_rows && !repeats_top_of(base, &part, table) => {}
            Ok(part) => attempts.push(Attempt { part, findings }),
            Err(finding) => failure = Some(finding),
        }
    }
    let best = attempts.into_iter().min_by_key(|it| it.misfit(table));
    let Some(Attempt { part, mut findings }) = best else {
        // A layout that skips no rows is always tried, and gives a part or a failure.
        return Err(failure.unwrap_or_else(|| Box::new(Part::no_headers(table, sheet))));
    };
    findings.retain(|finding| finding.rule != Rule::MissingColumn || is_about_key(finding, table));
    Ok((part, findings))
}

/// Of those that suit a sheet equally, the first wins.
fn layouts(stated: &Layout) -> Vec<Layout> {
    // A row with only a key and a value may look like a heading or a total, and is none.
    let stated = Layout {
        skip_rows: Vec::new(),
        ..stated.clone()
    };
    let anywhere = Layout {
        header_row: None,
        data_row: None,
        headerless: false,
        ..stated.clone()
    };
    if stated.headerless {
        let from_top = Layout {
            headerless: true,
            ..anywhere.clone()
        };
        return vec![anywhere, stated, from_top];
    }
    let mut layouts = Vec::new();
    let mut in_one_row = anywhere.clone();
    in_one_row.headers.further_rows = 0;
    if stated.header_row.is_some() || stated.data_row.is_some() {
        layouts.push(stated);
    }
    let has_further_rows = anywhere.headers.further_rows > 0;
    layouts.push(anywhere);
    layouts.extend(has_further_rows.then_some(in_one_row));
    layouts
}

impl Attempt {
    fn misfit(&self, table: &Table) -> impl Ord + use<> {
        let findings = self.findings.iter();
        let lacks_key = findings
            .clone()
            .any(|it| it.rule == Rule::MissingColumn && is_about_key(it, table));
        let about_headers = [
            Rule::UnknownColumn,
            Rule::MisspeltColumn,
            Rule::DuplicateColumn,
        ];
        let strays = findings.filter(|it| about_headers.contains(&it.rule));
        // A lone record may pass for a further row of headers.
        (
            lacks_key,
            strays.count(),
            self.part.len() == 0 && table.singleton,
        )
    }
}

/// The columns without whose headers no row can be named.
pub(super) fn needed_key(table: &Table) -> impl Iterator<Item = FieldId> {
    table.key.iter().copied().filter(|id| {
        let column = table.column(*id);
        !table.singleton && column.from.is_none() && column.default.is_none()
    })
}

pub(super) fn is_about_key(finding: &Finding, table: &Table) -> bool {
    needed_key(table).any(|id| finding.column.as_ref() == Some(&table.column(id).name))
}

/// Whether the rows that `data_row` skips are those that it skips in the base, and so are no data.
fn repeats_top_of(base: Option<&Part>, part: &Part, table: &Table) -> bool {
    let Some(base) = base else {
        return true;
    };
    let data_row = table.layout.data_row.unwrap_or(0);
    let outline = &part.region.outline;
    let mut skipped = part.grid().rows().take_while(|row| row.number() < data_row);
    skipped.all(|row| {
        let is_header = row.number() <= part.headers().number() && !outline.headers.are_letters();
        is_header || outline.comment_marker(row).is_some() || is_as_in_base(row, part, base, table)
    })
}

/// Compares the first column of the key or, with none, the first column that both sheets have.
fn is_as_in_base(row: Row<'_>, part: &Part, base: &Part, table: &Table) -> bool {
    let in_base = base.grid().numbered(row.number());
    let columns = table.fields().map(|(id, _)| id);
    for column in table.key.iter().copied().chain(columns) {
        if let Some(own) = part.bindings[column.0].first_col()
            && let Some(other) = base.bindings[column.0].first_col()
        {
            let expected = in_base.map(|row| row.get(other).shown());
            return row.get(own).shown() == expected.unwrap_or_default();
        }
    }
    false
}
