//! Combines the list of tabs in a workbook's main part.

use super::choice::{by_key, settle};
use super::item::{Item, mention};
use super::owner::Owner;
use crate::edit::combine::alignment::AlignedTab;
use crate::edit::combine::difference::Subject;
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::output::{Output, Topic};
use crate::edit::combine::workbook::xml::Element;

pub(super) fn tab_entries(
    owner: &Owner<'_>,
    paths: &[String],
    output: &mut Output<'_>,
) -> Vec<Element> {
    let ids = owner
        .list(Version::Ours, "sheets")
        .filter_map(|own| own.number("sheetId"));
    let mut last_id = ids.max().unwrap_or(0);
    let mut entries = Vec::new();
    for (tab, path) in owner.sources.tabs.iter().zip(paths) {
        let own = entries_of(owner, tab);
        let mut entry = own.ours.cloned().unwrap_or_else(|| {
            last_id = last_id.saturating_add(1);
            let mut entry = owner
                .root
                .sibling("sheet")
                .with("name", "")
                .with("sheetId", last_id);
            mention(
                &mut entry,
                &output.draft.link_to(owner.path, "worksheet", path),
                &owner.root,
            );
            entry
        });
        entry.set("name", tab.layout.name.as_deref().unwrap_or_default());
        let states = own.map(|own| {
            own.and_then(|own| own.get("state"))
                .filter(|state| *state != "visible")
        });
        let topic = Topic {
            tab: Some(tab.index),
            cell: None,
            subject: Subject::Visibility,
        };
        if own.theirs.is_some()
            && (own.ours.is_none() || output.settle(Pick::of(&states), &topic) == Side::Theirs)
        {
            entry.set_or_unset("state", states.theirs);
        }
        entries.push(entry);
    }
    add_tabs_without_cells(owner, &mut entries, output);
    // Excel cannot open a workbook in which every tab is hidden.
    if !entries.iter().any(is_visible) {
        entries
            .iter_mut()
            .take(1)
            .for_each(|first| first.unset("state"));
    }
    entries
}

fn is_visible(entry: &Element) -> bool {
    entry.get("state").is_none_or(|state| state == "visible")
}

fn entries_of<'a>(owner: &Owner<'a>, tab: &AlignedTab<'_>) -> Three<Option<&'a Element>> {
    Three::from_fn(|version| {
        let book = &owner.sources.books[version];
        book.entry_of(book.sheets.get(tab.layout.origin[version]?.0)?)
    })
}

/// Ours, such as charts, keep their places. Theirs are not copied.
fn add_tabs_without_cells(owner: &Owner<'_>, entries: &mut Vec<Element>, output: &mut Output<'_>) {
    let keyed = by_key(|version| {
        let book = &owner.sources.books[version];
        let has_cells = |name| book.sheets.iter().any(|sheet| sheet.name == name);
        let all = owner.list(version, "sheets").enumerate();
        let named = all.filter_map(|(at, entry)| Some((entry.get("name")?, at, entry)));
        let others = named
            .filter(|(name, ..)| !has_cells(*name))
            .map(|(name, at, entry)| {
                let mut plain = entry.clone();
                plain
                    .attributes
                    .retain(|(key, _)| key != "sheetId" && key != "state");
                let mut item = Item::new(owner, version, plain);
                item.is_portable = false;
                (name, (at, entry, item))
            });
        others.collect()
    });
    for (name, versions) in keyed {
        let items = versions.map(|own| own.as_ref().map(|(.., item)| item));
        settle(
            items,
            owner,
            &owner.topic(Subject::Part(name.into()), None),
            output,
        );
        if let Some((at, entry, _)) = versions.ours {
            entries.insert(at.min(entries.len()), entry.clone());
        }
    }
}

/// Where a version's tab, by its place in the list of all tabs, is in the result's list.
pub(super) fn new_place(
    owner: &Owner<'_>,
    version: Version,
    place: u32,
    tabs: &[Element],
) -> Option<usize> {
    let entry = owner.list(version, "sheets").nth(place as usize)?;
    let mut name = entry.get("name")?;
    let sheets = &owner.sources.books[version].sheets;
    if let Some(index) = sheets.iter().position(|sheet| sheet.name == name) {
        let is_it =
            |tab: &&AlignedTab<'_>| tab.layout.origin[version].is_some_and(|own| own.0 == index);
        name = owner
            .sources
            .tabs
            .iter()
            .find(is_it)?
            .layout
            .name
            .as_deref()?;
    }
    tabs.iter().position(|tab| tab.get("name") == Some(name))
}

pub(super) fn show_same_tab(owner: &Owner<'_>, tabs: &[Element], root: &mut Element) {
    let views = root.child_mut("bookViews").into_iter();
    for view in views.flat_map(Element::elements_mut) {
        let old = view.number("activeTab").unwrap_or(0);
        let same = new_place(owner, Version::Ours, old, tabs).filter(|at| is_visible(&tabs[*at]));
        let new = same
            .or_else(|| tabs.iter().position(is_visible))
            .unwrap_or(0);
        if new != old as usize && !tabs.iter().eq(owner.list(Version::Ours, "sheets")) {
            view.set("activeTab", new);
        }
        if view
            .number("firstSheet")
            .is_some_and(|first| first as usize >= tabs.len())
        {
            view.unset("firstSheet");
        }
    }
}
