//! Combines all of a sheet but its rows.

use super::comments::{combine_comments, has_changed_comments};
use super::item::Item;
use super::others::{combine_children, combine_links, unlink_unmentioned};
use super::owner::{OwnPart, Owner, group, without_children};
use super::pointers::repoint;
use super::ranges::{hyperlinks, merges};
use super::rules::combine_rules;
use super::tables::combine_tables;
use crate::edit::combine::difference::Subject;
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::workbook::cells::{Outcomes, column_elements};
use crate::edit::combine::workbook::formula::{Block, Formula};
use crate::edit::combine::workbook::output::Output;
use crate::edit::combine::workbook::sources::TabSources;
use crate::edit::combine::workbook::xml::{Document, Element};

/// Excel insists on this order.
const ORDER: [&str; 40] = [
    "sheetPr",
    "dimension",
    "sheetViews",
    "sheetFormatPr",
    "cols",
    "sheetData",
    "sheetCalcPr",
    "sheetProtection",
    "protectedRanges",
    "scenarios",
    "autoFilter",
    "sortState",
    "dataConsolidate",
    "customSheetViews",
    "mergeCells",
    "phoneticPr",
    "conditionalFormatting",
    "dataValidations",
    "hyperlinks",
    "printOptions",
    "pageMargins",
    "pageSetup",
    "headerFooter",
    "rowBreaks",
    "colBreaks",
    "customProperties",
    "cellWatches",
    "ignoredErrors",
    "smartTags",
    "drawing",
    "legacyDrawing",
    "legacyDrawingHF",
    "drawingHF",
    "picture",
    "oleObjects",
    "controls",
    "AlternateContent",
    "webPublishItems",
    "tableParts",
    "extLst",
];
/// Each save writes these anew. The result has ours.
const PASSING: [&str; 6] = [
    "dimension",
    "sheetViews",
    "sheetFormatPr",
    "sheetData",
    "sheetCalcPr",
    "phoneticPr",
];
/// These are combined piece by piece.
const IN_PIECES: [&str; 8] = [
    "cols",
    "mergeCells",
    "conditionalFormatting",
    "dataValidations",
    "hyperlinks",
    "legacyDrawing",
    "tableParts",
    "extLst",
];
/// The kinds of link that are combined with the element that mentions them, or with the comments.
const KNOWN_LINKS: [&str; 11] = [
    "drawing",
    "hyperlink",
    "table",
    "comments",
    "vmlDrawing",
    "printerSettings",
    "image",
    "ctrlProp",
    "control",
    "oleObject",
    "package",
];
/// Where Excel puts the validations that read another tab.
const VALIDATIONS_EXTENSION: &str = "{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}";

fn owner_of<'a>(tab: &TabSources<'a>, path: &'a str, root: &Element) -> Owner<'a> {
    Owner {
        sources: tab.all,
        mappings: tab.mappings,
        parts: tab.sheets.map(|sheet| {
            sheet.map(|sheet| OwnPart {
                path: &sheet.path,
                root: &sheet.settings.root,
            })
        }),
        path,
        root: without_children(root),
    }
}

pub(crate) fn has_changed_settings(tab: &TabSources<'_>, side: Side) -> bool {
    if tab.sheets[side].is_none() {
        return false;
    }
    let owner = owner_of(tab, "", &Element::default());
    let [base, own] = [Version::Base, side.into()].map(|version| {
        let children = owner
            .root_of(version)
            .into_iter()
            .flat_map(Element::elements);
        let others = [
            "cols",
            "legacyDrawing",
            "dataValidations",
            "conditionalFormatting",
        ];
        let is_passing = |name| PASSING.contains(&name) || others.contains(&name);
        let mut all = group(children.filter(|child| !is_passing(child.local_name())));
        let rules = [
            validations(&owner, version),
            conditional_formats(&owner, version),
        ];
        rules.into_iter().flatten().for_each(|rule| all.push(rule));
        Item::new(&owner, version, all)
    });
    !own.is_unedited(&base) || has_changed_comments(&owner, side)
}

/// What a sheet that we lack starts from: how theirs shows, and nothing else.
pub(crate) fn new_settings(theirs: Option<&Document>, main: &Element) -> Document {
    let Some(theirs) = theirs else {
        let mut root = main.sibling("worksheet");
        let key = ["xmlns", main.prefix().trim_end_matches(':')].join(":");
        let key = key.trim_end_matches(':');
        root.set_or_unset(key, main.get(key));
        root.push(root.sibling("sheetData"));
        return Document::new(root);
    };
    let mut document = theirs.clone();
    let root = &mut document.root;
    root.retain(|child| PASSING.contains(&child.local_name()) || child.local_name() == "sheetPr");
    root.remove("phoneticPr");
    // Tabs that are selected together are edited together.
    root.each_mut(&mut |part| part.unset("tabSelected"));
    document
}

/// Changes `root`, which is our sheet's or a new one's, at this path.
pub(crate) fn combine_sheet_settings(
    tab: &TabSources<'_>,
    outcomes: &Outcomes<'_>,
    path: &str,
    root: &mut Element,
    output: &mut Output<'_>,
) {
    let mut owner = owner_of(tab, path, root);
    // A tab that one side removed and that stays all the same is as the other side has it.
    if owner.parts.ours.is_none() || owner.parts.theirs.is_none() {
        owner.parts.base = None;
    }
    if let Some(columns) = column_elements(tab, root, output) {
        root.set_list("cols", columns, &ORDER);
    }
    root.set_list("mergeCells", merges(&owner, outcomes, output), &ORDER);
    root.set_list("hyperlinks", hyperlinks(&owner, output), &ORDER);
    root.set_list(
        "tableParts",
        combine_tables(&owner, tab, outcomes, output),
        &ORDER,
    );
    combine_conditional_formats(&owner, root, output);
    combine_validations(&owner, root, output);
    if let Some(boxes) = combine_comments(&owner, output) {
        root.remove("legacyDrawing");
        root.insert(boxes, &ORDER);
    }
    let roots = Three::from_fn(|version| owner.root_of(version));
    let is_whole = |name: &str| !PASSING.contains(&name) && !IN_PIECES.contains(&name);
    combine_children(&owner, roots, root, is_whole, &ORDER, output);

    let mut extensions = root.child("extLst").cloned().unwrap_or_default();
    let lists = roots.map(|root| root.and_then(|root| root.child("extLst")));
    let is_whole = |uri: &str| !uri.eq_ignore_ascii_case(VALIDATIONS_EXTENSION);
    combine_children(&owner, lists, &mut extensions, is_whole, &[], output);
    root.set_list("extLst", extensions.elements().cloned().collect(), &ORDER);

    combine_links(&owner, &KNOWN_LINKS, output);
    unlink_unmentioned(&owner, root, output);
}

pub(crate) fn set_dimension(root: &mut Element, extent: Option<Block>) {
    if let Some((dimension, extent)) = root.child_mut("dimension").zip(extent) {
        dimension.set("ref", Formula::of_blocks(&[extent]));
    }
}

/// Makes those of our elements that are `wanted` point at the result's cells.
fn repoint_ours(owner: &Owner<'_>, parent: &mut Element, wanted: impl Fn(&Element) -> bool) {
    let mut change = |formula: &_, host| owner.mappings.ours.formula(formula, host);
    parent.retain(|child| !wanted(child) || repoint(child, &mut change));
}

/// An entry for each rule.
fn conditional_formats(owner: &Owner<'_>, version: Version) -> Vec<Element> {
    let mut entries = Vec::new();
    for list in owner.named(version, "conditionalFormatting") {
        for rule in list.named("cfRule") {
            let mut rule = rule.clone();
            if rule.get("type") == Some("aboveAverage") {
                let is_above = rule.get("aboveAverage").unwrap_or("1").to_owned();
                rule.set("aboveAverage", is_above);
            }
            let mut entry = without_children(list);
            entry.push(rule);
            entries.push(entry);
        }
    }
    entries
}

fn combine_conditional_formats(owner: &Owner<'_>, root: &mut Element, output: &mut Output<'_>) {
    let entries = |version| conditional_formats(owner, version);
    let Some(combined) = combine_rules(owner, &Subject::ConditionalFormat, entries, output) else {
        return repoint_ours(owner, root, |child| {
            child.local_name() == "conditionalFormatting"
        });
    };
    root.remove("conditionalFormatting");
    let mut lists: Vec<Element> = Vec::new();
    for (priority, mut entry) in (1..).zip(combined) {
        entry
            .elements_mut()
            .for_each(|rule| rule.set("priority", priority));
        match lists
            .iter_mut()
            .find(|list| list.attributes == entry.attributes)
        {
            Some(list) => list.children.extend(entry.children),
            None => lists.push(entry),
        }
    }
    lists.into_iter().for_each(|list| root.insert(list, &ORDER));
}

fn is_validations_extension(element: &Element) -> bool {
    let uri = element.get("uri");
    uri.is_some_and(|uri| uri.eq_ignore_ascii_case(VALIDATIONS_EXTENSION))
}

/// All in the plain form, which every program reads, and without what their kind does not use.
fn validations(owner: &Owner<'_>, version: Version) -> Vec<Element> {
    let Some(root) = owner.root_of(version) else {
        return Vec::new();
    };
    let extensions = root
        .list("extLst")
        .filter(|own| is_validations_extension(own));
    let extended = extensions.flat_map(|extension| extension.list("dataValidations"));
    let all = root.list("dataValidations").chain(extended);
    all.map(|written| plain_validation(written, root)).collect()
}

fn plain_validation(written: &Element, root: &Element) -> Element {
    let mut plain = root.sibling("dataValidation");
    plain.attributes.clone_from(&written.attributes);
    if let Some(cells) = written.child("sqref") {
        plain.set("sqref", cells.text());
    }
    let kind = written.get("type").unwrap_or("none");
    let compares = !matches!(kind, "list" | "custom" | "none");
    if !compares {
        plain.unset("operator");
    }
    let has_two =
        compares && matches!(plain.get("operator"), None | Some("between" | "notBetween"));
    let used = [("formula1", kind != "none"), ("formula2", has_two)];
    for (name, _) in used.into_iter().filter(|(_, is_used)| *is_used) {
        if let Some(formula) = written.child(name) {
            let mut child = root.sibling(name);
            child.set_text(&formula.child("f").unwrap_or(formula).text());
            plain.push(child);
        }
    }
    plain
}

fn combine_validations(owner: &Owner<'_>, root: &mut Element, output: &mut Output<'_>) {
    let entries = |version| validations(owner, version);
    let combined = combine_rules(owner, &Subject::Validation, entries, output);
    let mut extensions = root.child("extLst").cloned().unwrap_or_default();
    match combined {
        Some(combined) => {
            root.set_list("dataValidations", combined, &ORDER);
            extensions.retain(|extension| !is_validations_extension(extension));
        }
        None => {
            repoint_ours(owner, root, |child| child.local_name() == "dataValidations");
            repoint_ours(owner, &mut extensions, is_validations_extension);
        }
    }
    root.set_list("extLst", extensions.elements().cloned().collect(), &ORDER);
}
