//! The JSON that the page's script reads. `script/data.js` describes its shape.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::excerpt::{Excerpt, SheetExcerpt};
use super::listing::FindingList;
use super::user_text::shown_value;
use super::{histogram, links};
use crate::diagnostic::{Col, Language};
use crate::load::LoadedCatalog;
use crate::report::coverage::Coverage;
use crate::report::view::ReportView;
use crate::report::wording;
use crate::schema::Table;

pub(super) fn for_page(report: &ReportView<'_>, language: Language) -> Value {
    let catalog = report.catalog;
    let list = FindingList::choose(report.findings);

    // The excerpt takes rows only while it has room, so the most useful ones are offered first.
    let mut excerpt = Excerpt::new(catalog);
    list.keep_cells(&mut excerpt);
    excerpt.keep_surroundings();
    links::keep_targets(&mut excerpt);
    let mut tables = Vec::new();
    for table in &catalog.schema.tables {
        let histograms = histogram::of_table(table, &mut excerpt);
        tables.push(describe_table(catalog, table, &histograms));
    }
    excerpt.keep_first_rows();
    links::keep_targets(&mut excerpt);

    let sheets: Value = excerpt
        .sheets()
        .iter()
        .map(|sheet| describe_sheet(&excerpt, sheet))
        .collect();
    let languages: Value = Coverage::by_language(catalog)
        .iter()
        .map(describe_language)
        .collect();
    json!({
        "words": phrases(language),
        "summary": report.summary,
        "languages": languages,
        "groups": list.groups(&excerpt, language),
        "marks": list.marks(&excerpt, language),
        "tables": tables,
        "sheets": sheets,
    })
}

fn phrases(language: Language) -> Value {
    let phrases = wording::html::phrases();
    phrases
        .iter()
        .map(|(name, phrase)| (*name, phrase.get(language)))
        .collect()
}

fn describe_language(coverage: &Coverage<'_>) -> Value {
    json!({
        "language": shown_value(coverage.language),
        "translated": coverage.translated,
        "total": coverage.total,
        "percent": coverage.percent(),
    })
}

fn describe_table(catalog: &LoadedCatalog, table: &Table, histograms: &[Value]) -> Value {
    let referred_to: BTreeSet<u32> = table
        .columns
        .iter()
        .flat_map(|column| column.ty.references())
        .flat_map(|reference| &reference.destinations)
        .map(|destination| destination.table.0)
        .collect();
    json!({
        "name": shown_value(&table.path),
        "rows": catalog.rows(table.id).count(),
        "parent": table.parent.map(|parent| parent.0),
        "refers": referred_to,
        "spreads": histograms,
    })
}

fn describe_sheet(excerpt: &Excerpt<'_>, sheet: &SheetExcerpt<'_>) -> Value {
    let grid = sheet.grid();
    let rows_left_out = grid
        .rows()
        .filter(|row| !sheet.rows.contains(&row.number()));
    let rows: Value = sheet
        .rows
        .iter()
        .map(|row| json!([row, cell_texts(sheet, *row)]))
        .collect();
    let links: Value = links::in_sheet(excerpt, sheet)
        .iter()
        .map(|link| json!([link.from.row, link.from.col, link.to, link.key]))
        .collect();
    let name = match grid.range() {
        Some(range) => format!("{}, {range}", grid.whole()),
        None => grid.whole().to_string(),
    };
    json!({
        "table": sheet.table.id.0,
        "name": shown_value(&name),
        "header": sheet.header_row(),
        "rowsLeftOut": rows_left_out.count(),
        "colsLeftOut": sheet.column_count.saturating_sub(sheet.cols.len()),
        "cols": sheet.cols,
        "rows": rows,
        "links": links,
    })
}

fn cell_texts(sheet: &SheetExcerpt<'_>, row: u32) -> Vec<String> {
    let Some(row) = sheet.grid().numbered(row) else {
        return vec![String::new(); sheet.cols.len()];
    };
    let cells = sheet.cols.iter().map(|col| row.get(Col(*col)));
    cells.map(|cell| shown_value(&cell.shown())).collect()
}
