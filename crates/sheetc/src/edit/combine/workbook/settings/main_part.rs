//! Combines what concerns the whole workbook: its list of tabs, its names, and its other parts.

use std::collections::BTreeSet;

use super::choice::{by_key, decide, settle};
use super::item::{Item, mention};
use super::others::{combine_children, combine_links, unlink_unmentioned};
use super::owner::{OwnPart, Owner, without_children};
use crate::edit::combine::alignment::AlignedTab;
use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::draft::reached;
use crate::edit::combine::workbook::looks::digest;
use crate::edit::combine::workbook::output::{Output, Topic};
use crate::edit::combine::workbook::read::{CONTENT_TYPES, Workbook};
use crate::edit::combine::workbook::sources::Sources;
use crate::edit::combine::workbook::xml::Element;

/// Excel insists on this order.
const ORDER: [&str; 20] = [
    "fileVersion",
    "fileSharing",
    "workbookPr",
    "AlternateContent",
    "workbookProtection",
    "bookViews",
    "sheets",
    "functionGroups",
    "externalReferences",
    "definedNames",
    "calcPr",
    "oleSize",
    "customWorkbookViews",
    "pivotCaches",
    "smartTagPr",
    "smartTagTypes",
    "webPublishing",
    "fileRecoveryPr",
    "webPublishObjects",
    "extLst",
];
/// The kinds of link that are combined elsewhere, or that each save writes anew.
const KNOWN_LINKS: [&str; 9] = [
    "worksheet",
    "chartsheet",
    "dialogsheet",
    "xlMacrosheet",
    "xlIntlMacrosheet",
    "styles",
    "sharedStrings",
    "calcChain",
    "theme",
];
const KNOWN_LINKS_OF_ARCHIVE: [&str; 6] = [
    "officeDocument",
    "core-properties",
    "extended-properties",
    "custom-properties",
    "thumbnail",
    "classificationlabels",
];
/// An element, one of its attributes, and the value that this has unless it is stated.
const OPTIONS: [[&str; 3]; 4] = [
    ["workbookPr", "date1904", "0"],
    ["calcPr", "calcMode", "auto"],
    ["calcPr", "iterate", "0"],
    ["calcPr", "fullPrecision", "1"],
];
/// Excel keeps this name in step with a sheet's filter.
const FILTER_NAME: &str = "_xlnm._filterdatabase";

/// Changes `root`, which is our main part's. The `paths` are those of the result's sheets.
pub(crate) fn combine_main_part(
    sources: Sources<'_>,
    paths: &[String],
    root: &mut Element,
    output: &mut Output<'_>,
) {
    let owner = Owner {
        sources,
        mappings: sources.mappings(None),
        parts: sources.books.map(|book| {
            Some(OwnPart {
                path: &book.main_path,
                root: &book.main.root,
            })
        }),
        path: &sources.books.ours.main_path,
        root: without_children(root),
    };
    let tabs = tab_entries(&owner, paths, output);
    root.set_list("definedNames", defined_names(&owner, &tabs, output), &ORDER);
    show_same_tab(&owner, &tabs, root);
    root.set_list("sheets", tabs, &ORDER);
    combine_options(&owner, root, output);
    let roots = Three::from_fn(|version| owner.root_of(version));
    let is_protection = |name: &str| name == "workbookProtection";
    combine_children(&owner, roots, root, (&is_protection, &ORDER), output);
    combine_links(&owner, &KNOWN_LINKS, output);
    unlink_unmentioned(&owner, root, output);
    report_theme(&owner, output);
    report_unlinked_parts(&owner, output);

    let archive = Owner {
        parts: owner
            .parts
            .map(|part| part.map(|part| OwnPart { path: "", ..part })),
        path: "",
        ..owner
    };
    combine_links(&archive, &KNOWN_LINKS_OF_ARCHIVE, output);
}

fn tab_entries(owner: &Owner<'_>, paths: &[String], output: &mut Output<'_>) -> Vec<Element> {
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
fn new_place(owner: &Owner<'_>, version: Version, place: u32, tabs: &[Element]) -> Option<usize> {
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

fn show_same_tab(owner: &Owner<'_>, tabs: &[Element], root: &mut Element) {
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

fn defined_names(owner: &Owner<'_>, tabs: &[Element], output: &mut Output<'_>) -> Vec<Element> {
    let keyed = by_key(|version| {
        let names = owner.list(version, "definedNames").filter_map(|entry| {
            let scope = match entry.number("localSheetId") {
                Some(place) => Some(new_place(owner, version, place, tabs)?),
                None => None,
            };
            let mut entry = entry.clone();
            entry.set_or_unset("localSheetId", scope);
            let key = (entry.get("name")?.to_lowercase(), scope);
            Some((key, Item::new(owner, version, entry)))
        });
        names.collect()
    });
    let names = keyed.into_iter().filter_map(|((key, _), items)| {
        let mut items = items.map(Option::as_ref);
        if key == FILTER_NAME && (items.ours.is_none() || decide(items, owner).0 != Pick::Ours) {
            items.base = items.theirs;
        }
        let name = items.ours.or(items.theirs)?.element.get("name")?;
        let topic = owner.topic(Subject::DefinedName(name.into()), None);
        settle(items, owner, &topic, output).element
    });
    names.collect()
}

fn combine_options(owner: &Owner<'_>, root: &mut Element, output: &mut Output<'_>) {
    for [name, key, usual] in OPTIONS {
        let values = Three::from_fn(|version| {
            match owner.named(version, name).find_map(|own| own.get(key)) {
                Some("true") => "1",
                Some("false") => "0",
                stated => stated.unwrap_or(usual),
            }
        });
        let topic = owner.topic(Subject::Setting(key.into()), None);
        // It changes what every date means, whoever changed it.
        if key == "date1904" && values.ours != values.theirs {
            output.report(topic, Cause::CannotCarry);
        } else if output.settle(Pick::of(&values), &topic) == Side::Theirs {
            if root.child(name).is_none() {
                root.insert(root.sibling(name), &ORDER);
            }
            root.child_mut(name)
                .into_iter()
                .for_each(|own| own.set(key, values.theirs));
        }
    }
}

/// Cells keep the colours that they show, but charts and new cells would not.
fn report_theme(owner: &Owner<'_>, output: &mut Output<'_>) {
    let themes = owner.sources.looks.map(|looks| &looks.palette.theme);
    if !themes.base.is_empty() && !themes.theirs.is_empty() && Pick::of(&themes) != Pick::Ours {
        output.report(
            owner.topic(Subject::Part("theme".into()), None),
            Cause::CannotCarry,
        );
    }
}

/// A part to which no link leads is for some other program.
fn report_unlinked_parts(owner: &Owner<'_>, output: &mut Output<'_>) {
    let books = owner.sources.books;
    let unlinked = books.map(unlinked_parts);
    for path in unlinked.base.union(&unlinked.theirs) {
        let contents = books.map(|book| book.archive.content(path).map(digest));
        if Pick::of(&contents) != Pick::Ours {
            output.report(
                owner.topic(Subject::Part((*path).into()), None),
                Cause::CannotCarry,
            );
        }
    }
}

fn unlinked_parts(book: &Workbook) -> BTreeSet<&str> {
    let linked = reached(|owner| book.archive.links(owner).to_vec());
    let usual = ["styles", "sharedStrings", "theme"].map(|kind| book.path_of(kind));
    let is_usual = |path: &str| {
        path.eq_ignore_ascii_case(CONTENT_TYPES)
            || [
                "docprops/",
                "[trash]/",
                "xl/theme/",
                "xl/calcchain",
                "xl/printersettings/",
            ]
            .iter()
            .any(|own| path.starts_with(own))
            || usual
                .iter()
                .flatten()
                .any(|own| own.eq_ignore_ascii_case(path))
    };
    let paths = book.archive.paths();
    paths
        .filter(|path| !linked.contains(*path) && !is_usual(path))
        .collect()
}
