//! The JSON that the page's script reads. `script/data.js` describes its shape.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::histogram::{self, Histogram};
use super::packed::Packed;
use super::references::References;
use super::rows::{Interest, RowBlock, RowPlan};
use super::sheets::{PageSheet, PageSheets};
use super::user_text::shown_value;
use super::{explanation, listing, uses};
use crate::diagnostic::{Finding, Language, Severity};
use crate::load::LoadedCatalog;
use crate::report::coverage::Coverage;
use crate::report::view::ReportView;
use crate::report::wording;
use crate::schema::Table;

/// Beyond so many columns, only those that hold something are drawn.
const UNBROKEN_COLUMNS: u16 = 200;

pub(super) fn for_page(report: &ReportView<'_>, language: Language) -> Value {
    let catalog = report.catalog;
    let sheets = PageSheets::of(catalog);
    let references = References::of(&sheets);
    let tables = &catalog.schema.tables;
    let histograms = tables.par_iter().map(|it| histogram::of_table(it, &sheets));
    let histograms: Vec<Vec<Histogram>> = histograms.collect();
    let rows = plan_rows(report, &sheets, &references, &histograms).pack(&sheets, &references);

    let tables = tables.iter().zip(&histograms);
    let tables = tables.map(|(table, histograms)| describe_table(catalog, table, histograms));
    let languages = Coverage::by_language(catalog);
    json!({
        "words": phrases(language),
        "verdict": describe_verdict(report, language),
        "summary": report.summary,
        "languages": Value::from_iter(languages.iter().map(describe_language)),
        "rules": explanations(report.findings, language),
        "filters": filter_choices(report.findings),
        "tables": Value::from_iter(tables),
        "sheets": describe_sheets(report, &sheets, &rows),
        "findings": listing::blocks(report.findings, &sheets, language),
        "uses": uses::blocks(&references.lists),
    })
}

fn plan_rows<'a>(
    report: &ReportView<'_>,
    sheets: &PageSheets<'a>,
    references: &References<'_>,
    histograms: &[Vec<Histogram>],
) -> RowPlan<'a> {
    let mut plan = RowPlan::of(sheets);
    for finding in report.findings {
        if let Some(cell) = sheets.cell_at(finding.table.as_deref(), &finding.location) {
            plan.want(cell, Interest::Finding(finding.severity));
        }
    }
    for cell in histograms.iter().flatten().flat_map(Histogram::cells) {
        plan.want(cell, Interest::Plotted);
    }
    for record in &references.used {
        plan.want(record.key_cell, Interest::Target);
    }
    plan
}

fn phrases(language: Language) -> Value {
    let phrases = wording::html::phrases();
    phrases
        .iter()
        .map(|(name, phrase)| (*name, phrase.get(language)))
        .collect()
}

fn describe_verdict(report: &ReportView<'_>, language: Language) -> Value {
    json!({
        "passed": report.verdict.is_pass(),
        "text": wording::html::verdict(report.verdict).get(language),
    })
}

fn describe_language(coverage: &Coverage<'_>) -> Value {
    json!({
        "language": shown_value(coverage.language),
        "translated": coverage.translated,
        "total": coverage.total,
        "percent": coverage.percent(),
    })
}

fn explanations(findings: &[Finding], language: Language) -> Value {
    let rules = BTreeSet::from_iter(findings.iter().map(|finding| finding.rule));
    rules
        .into_iter()
        .map(|rule| (rule.name(), explanation::of(rule, language)))
        .collect()
}

/// What each menu above the findings offers.
fn filter_choices(findings: &[Finding]) -> Value {
    json!({
        "rule": distinct(findings.iter().map(Finding::rule)),
        "table": distinct(findings.iter().filter_map(|it| it.table.as_deref())),
        "file": distinct(findings.iter().map(Finding::file)),
    })
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Value {
    let names = BTreeSet::from_iter(names);
    names.into_iter().map(shown_value).collect()
}

fn describe_table(catalog: &LoadedCatalog, table: &Table, histograms: &[Histogram]) -> Value {
    let referred_to: BTreeSet<u32> = table
        .columns
        .iter()
        .flat_map(|column| column.ty.references())
        .flat_map(|reference| &reference.destinations)
        .map(|destination| destination.table.0)
        .collect();
    json!({
        "name": shown_value(&table.path),
        "parent": table.parent.map(|parent| parent.0),
        "refers": referred_to,
        "complete": catalog.is_complete(table.id),
        "spreads": Packed::of(&histograms),
    })
}

fn describe_sheets(
    report: &ReportView<'_>,
    sheets: &PageSheets<'_>,
    rows: &[Vec<RowBlock>],
) -> Value {
    let mut severities = vec![Vec::new(); sheets.all().len()];
    for finding in report.findings {
        if let Some(sheet) = sheets.sheet_at(finding.table.as_deref(), &finding.location) {
            severities[sheet.0].push(finding.severity);
        }
    }
    let all = sheets.all().iter();
    all.map(|sheet| describe_sheet(sheet, &severities[sheet.id.0], &rows[sheet.id.0]))
        .collect()
}

fn describe_sheet(sheet: &PageSheet<'_>, severities: &[Severity], blocks: &[RowBlock]) -> Value {
    json!({
        "table": sheet.table.map(|table| table.0),
        "title": shown_value(&sheet.owners.join(", ")),
        "name": shown_value(&sheet.name()),
        "worst": describe_worst(severities),
        "overlay": sheet.part.is_in_overlay(),
        "transposed": sheet.is_transposed(),
        "header": sheet.header_row(),
        "keyCols": sheet.naming_cols(),
        "cols": drawn_cols(sheet),
        "blocks": blocks,
    })
}

fn describe_worst(severities: &[Severity]) -> Option<Value> {
    let worst = severities.iter().max()?;
    let count = severities.iter().filter(|it| *it == worst).count();
    Some(json!({ "severity": worst.to_string(), "count": count }))
}

fn drawn_cols(sheet: &PageSheet<'_>) -> BTreeSet<u16> {
    let mut cols = BTreeSet::new();
    let mut last_unbroken = 0;
    for col in sheet.grid().rows().flat_map(|row| row.cols()) {
        if col.0 < UNBROKEN_COLUMNS {
            last_unbroken = last_unbroken.max(col.0);
        } else {
            cols.insert(col.0);
        }
    }
    cols.extend(0..=last_unbroken);
    cols
}
