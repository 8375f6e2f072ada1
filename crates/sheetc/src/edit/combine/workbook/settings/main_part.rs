//! Combines what concerns the whole workbook: its list of tabs, its names, and its other parts.

use std::collections::BTreeSet;

use super::choice::{by_key, decide, settle};
use super::item::Item;
use super::others::{combine_children, combine_links, unlink_unmentioned};
use super::owner::{OwnPart, Owner, without_children};
use super::tab_list::{new_place, show_same_tab, tab_entries};

use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Side, Three};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::draft::reached;
use crate::edit::combine::workbook::looks::digest;
use crate::edit::combine::workbook::output::Output;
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
    combine_children(&owner, roots, root, is_protection, &ORDER, output);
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
