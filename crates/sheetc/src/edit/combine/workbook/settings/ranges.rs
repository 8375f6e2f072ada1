//! Combines what a sheet says of single ranges: merged cells and hyperlinks.

use super::choice::{by_key, settle};
use super::item::Item;
use super::owner::Owner;
use crate::diagnostic::Address;
use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::workbook::cells::{Outcomes, Source};
use crate::edit::combine::workbook::formula::{Block, Formula};
use crate::edit::combine::workbook::output::Output;
use crate::edit::combine::workbook::xml::Element;

/// An entry of the result, and the cells that each side's entry has there.
pub(super) struct Entry {
    pub(super) element: Element,
    pub(super) side: Side,
    pub(super) cells: Block,
    /// Where each version has it, in its own rows and columns.
    pub(super) origins: Three<Option<Address>>,
    pub(super) mapped: Three<Option<Block>>,
}

/// Entries are known by their first cell.
pub(super) fn combine_entries(
    owner: &Owner<'_>,
    subject: &Subject,
    items: impl Fn(Version) -> Vec<Item>,
    output: &mut Output<'_>,
) -> Vec<Entry> {
    let keyed = by_key(|version| {
        let items = items(version).into_iter();
        items
            .filter_map(|item| Some((item.first_cell()?, item)))
            .collect()
    });
    report_lost(owner, subject, &items, output);
    let entries = keyed.into_iter().filter_map(|(cell, items)| {
        let items = items.map(Option::as_ref);
        let settled = settle(
            items,
            owner,
            &owner.topic(subject.clone(), Some(cell)),
            output,
        );
        let element = settled.element?;
        let first_block = |pointers: &[Formula]| pointers.first()?.blocks().next();
        Some(Entry {
            cells: Formula::parse(element.get("ref")?).blocks().next()?,
            origins: items.map(|item| Some(first_block(&(*item)?.written)?.corner())),
            mapped: items.map(|item| first_block(&(*item)?.pointers)),
            side: settled.side,
            element,
        })
    });
    entries.collect()
}

/// Reports a comment or a link that a side has given to a cell that the other removed.
fn report_lost(
    owner: &Owner<'_>,
    subject: &Subject,
    items: impl Fn(Version) -> Vec<Item>,
    output: &mut Output<'_>,
) {
    if *subject == Subject::MergedCells {
        return;
    }
    let lost = Three::from_fn(|version| {
        let lost = items(version)
            .into_iter()
            .filter(|item| item.first_cell().is_none());
        lost.map(|item| item.shape).collect::<Vec<_>>()
    });
    if lost
        .ours
        .iter()
        .chain(&lost.theirs)
        .any(|own| !lost.base.contains(own))
    {
        output.report(owner.topic(subject.clone(), None), Cause::CellsGone);
    }
}

fn items_in(owner: &Owner<'_>, version: Version, list: &str) -> Vec<Item> {
    let entries = owner.list(version, list);
    entries
        .map(|entry| Item::new(owner, version, entry.clone()))
        .collect()
}

pub(super) fn hyperlinks(owner: &Owner<'_>, output: &mut Output<'_>) -> Vec<Element> {
    let items = |version| items_in(owner, version, "hyperlinks");
    let entries = combine_entries(owner, &Subject::Hyperlink, items, output);
    entries.into_iter().map(|entry| entry.element).collect()
}

pub(super) fn merges(
    owner: &Owner<'_>,
    outcomes: &Outcomes<'_>,
    output: &mut Output<'_>,
) -> Vec<Element> {
    let items = |version| items_in(owner, version, "mergeCells");
    let mut entries = combine_entries(owner, &Subject::MergedCells, items, output);
    entries.retain(|entry| {
        !entry.cells.is_single()
            || entry.origins.ours == Some(entry.cells.corner()) && is_written_single(owner, entry)
    });
    let mut dropped = overlapping(&entries, owner.sources.winner.unwrap_or(Side::Ours));
    for (entry, is_dropped) in entries.iter().zip(&mut dropped) {
        let topic = owner.topic(Subject::MergedCells, Some(entry.cells.corner()));
        if *is_dropped || hides_other_sides_value(entry, outcomes) {
            output.report(topic, Cause::BothChanged);
            *is_dropped = true;
        }
    }
    let kept = entries
        .into_iter()
        .zip(dropped)
        .filter(|(_, is_dropped)| !is_dropped);
    kept.map(|(entry, _)| entry.element).collect()
}

/// A merge that has shrunk to one cell goes, but one that we wrote so stays.
fn is_written_single(owner: &Owner<'_>, entry: &Entry) -> bool {
    owner
        .list(Version::Ours, "mergeCells")
        .any(|own| *own == entry.element)
}

/// For each merge, whether it must give way to one that it overlaps.
fn overlapping(entries: &[Entry], winner: Side) -> Vec<bool> {
    let mut dropped = vec![false; entries.len()];
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|at| entries[*at].cells);
    let is_winners = |at: usize| entries[at].mapped[winner] == Some(entries[at].cells);
    let mut open: Vec<usize> = Vec::new();
    for at in order {
        let cells = entries[at].cells;
        open.retain(|other| entries[*other].cells.bottom >= cells.top && !dropped[*other]);
        for other in open
            .iter()
            .filter(|other| entries[**other].cells.overlaps(cells))
        {
            dropped[if is_winners(at) && !is_winners(*other) {
                *other
            } else {
                at
            }] = true;
        }
        open.push(at);
    }
    dropped
}

fn hides_other_sides_value(entry: &Entry, outcomes: &Outcomes<'_>) -> bool {
    let cells = entry.cells;
    let mut hidden = outcomes.between(cells.top, cells.bottom);
    hidden.any(|outcome| {
        let cell = outcome.address;
        let is_hidden_by = |side| entry.mapped[side].is_some_and(|own: Block| own.holds(cell));
        cells.holds(cell)
            && cell != cells.corner()
            && !outcome.is_empty
            && outcome.is_edit()
            && matches!(outcome.source, Source::Side(side) if !is_hidden_by(side))
    })
}
