//! Follows the columns of Excel tables that formulas name, as in `Items[price]`.

use super::Formula;
use super::parse::is_in_word;
use crate::edit::combine::alignment::AlignedTab;
use crate::edit::combine::axis::address;
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::xlsx::bracketed_len;
use crate::sheet::{Book, ExcelTable};

/// A column of one version's table that the result lacks, or has under another name.
pub(super) struct ChangedColumn {
    table: String,
    /// Both are in brackets, as a formula writes them.
    old: String,
    new: Option<String>,
}

pub(super) fn changed_columns(
    book: &Book,
    version: Version,
    tabs: &[AlignedTab<'_>],
) -> Vec<ChangedColumn> {
    let mut changed = Vec::new();
    for tab in tabs {
        let own = tab.layout.origin[version].and_then(|own| book.tabs.get(own.0));
        for table in own.into_iter().flat_map(|own| &own.tables) {
            let columns = table.range.cols.start().0..=table.range.cols.end().0;
            changed
                .extend(columns.filter_map(|col| changed_column(tab, version, table, col.into())));
        }
    }
    changed
}

fn changed_column(
    tab: &AlignedTab<'_>,
    version: Version,
    table: &ExcelTable,
    col: u32,
) -> Option<ChangedColumn> {
    let own = tab.versions[version].as_ref()?;
    let header = address(*table.range.rows.start(), col);
    own.axes.rows.position(header.row)?;
    let old = bracketed(&own.grid.cell_at(header).shown());
    let new = own.axes.position(header).and_then(|cell| {
        let names = Three::from_fn(|version| Some(bracketed(&tab.value(version, cell)?.shown())));
        let side = match (&names.ours, &names.theirs) {
            (None, _) => Side::Theirs,
            (_, None) => Side::Ours,
            _ => Pick::of(&names).side(None),
        };
        names[side].clone()
    });
    (new.as_ref() != Some(&old)).then(|| ChangedColumn {
        table: table.name.clone(),
        old,
        new,
    })
}

fn bracketed(name: &str) -> String {
    let mut written = String::from("[");
    for c in name.chars() {
        if matches!(c, '[' | ']' | '#' | '\'') {
            written.push('\'');
        }
        written.push(c);
    }
    written + "]"
}

/// The formula with the result's names. What names a removed column is `#REF!`.
pub(super) fn with_new_names(formula: &Formula, changed: &[ChangedColumn]) -> Formula {
    if changed.is_empty() || !formula.frame.contains('[') {
        return formula.clone();
    }
    let text = formula.to_string();
    let mut rest = text.as_str();
    let mut new = String::new();
    let mut is_in_text = false;
    while let Some(at) = rest.find(['[', '"']) {
        let (before, from_mark) = rest.split_at(at);
        if is_in_text || from_mark.starts_with('"') {
            is_in_text ^= from_mark.starts_with('"');
            new += &rest[..=at];
            rest = &rest[at + 1..];
            continue;
        }
        let (code, table) = before.split_at(before.trim_end_matches(is_in_word).len());
        let (columns, after) = from_mark.split_at(bracketed_len(from_mark));
        new += code;
        match renamed(table, columns, changed) {
            Some(columns) => new.extend([table, columns.as_str()]),
            None => new += "#REF!",
        }
        rest = after;
    }
    Formula::parse(&(new + rest))
}

/// There is no answer if one of the columns is removed.
fn renamed(table: &str, mut columns: &str, changed: &[ChangedColumn]) -> Option<String> {
    let mut new = String::new();
    while let Some(next) = columns.chars().next() {
        let is_next = |own: &&ChangedColumn| own.table == table && columns.starts_with(&own.old);
        let (len, written) = match changed.iter().find(is_next) {
            Some(own) => (own.old.len(), own.new.as_deref()?),
            None => (next.len_utf8(), &columns[..next.len_utf8()]),
        };
        new += written;
        columns = &columns[len..];
    }
    Some(new)
}
