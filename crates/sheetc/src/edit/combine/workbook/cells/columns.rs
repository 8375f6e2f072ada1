//! The widths and styles of the result's columns.

use super::lines::{Attributes, COLUMN};
use crate::edit::combine::axis::address;
use crate::edit::combine::difference::Subject;
use crate::edit::combine::layout::{Three, Version};
use crate::edit::combine::workbook::formula::LAST_COLUMN;
use crate::edit::combine::workbook::output::{Output, Topic};
use crate::edit::combine::workbook::sources::TabSources;
use crate::edit::combine::workbook::xml::Element;

/// The elements for the columns, unless they are ours. They get the prefix of `root`.
pub(crate) fn column_elements(
    tab: &TabSources<'_>,
    root: &Element,
    output: &mut Output<'_>,
) -> Option<Vec<Element>> {
    let mut has_changed = tab
        .aligned
        .axes(Version::Ours)
        .is_some_and(|own| !own.columns.is_unmoved());
    let mut columns: Vec<Attributes<'_>> = Vec::new();
    for col in 0..described_len(tab) {
        let lines = Three::from_fn(|version| {
            let own = tab.aligned.axes(version)?.columns.origin(col)?;
            // A column that an insertion pushes off the sheet's edge is no change.
            Some(tab.sheets[version]?.column_attributes(own.min(LAST_COLUMN)))
        });
        let topic = Topic {
            tab: Some(tab.aligned.index),
            cell: Some(address(0, col)),
            subject: Subject::Column,
        };
        let combined = COLUMN.combine(lines, tab, &topic, output);
        has_changed |= combined.is_some();
        let own = COLUMN.own(lines.ours.unwrap_or_default());
        columns.push(
            combined.unwrap_or_else(|| own.map(|(key, value)| (key, value.into())).collect()),
        );
    }
    has_changed.then(|| elements(&columns, root))
}

/// How many columns of the result it takes to hold all that the sides describe.
fn described_len(tab: &TabSources<'_>) -> u32 {
    let lens = [Version::Ours, Version::Theirs].map(|version| {
        let columns = &tab.aligned.axes(version)?.columns;
        let described = 0..tab.sheets[version]?.column_count();
        Some(described.filter_map(|col| columns.position(col)).max()? + 1)
    });
    lens.into_iter()
        .flatten()
        .max()
        .unwrap_or(0)
        .min(LAST_COLUMN + 1)
}

fn elements(columns: &[Attributes<'_>], root: &Element) -> Vec<Element> {
    let mut elements = Vec::new();
    let mut done = 0;
    for alike in columns.chunk_by(|one, next| one == next) {
        let mut element = root.sibling("col").with("min", done + 1);
        done += alike.len();
        element.set("max", done);
        for (key, value) in &alike[0] {
            element.set(key, value);
        }
        if !alike[0].is_empty() {
            elements.push(element);
        }
    }
    elements
}
