//! Combines the settings and parts that are taken whole from one side, such as a filter or the charts.

use std::collections::BTreeSet;

use super::choice::{decide, settle};
use super::item::Item;
use super::owner::{Owner, group, group_of_links, mentioned};
use crate::edit::combine::difference::Subject;
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::output::Output;
use crate::edit::combine::workbook::xml::{Element, Node};

const VERSIONS: [Version; 3] = [Version::Base, Version::Ours, Version::Theirs];
/// These need shapes that are kept among the boxes of comments.
const UNPORTABLE: [&str; 3] = ["controls", "oleObjects", "AlternateContent"];
/// These only remember what was last done, and are not worth a conflict.
const MEMORIES: [&str; 2] = ["sortState", "ignoredErrors"];

/// What tells a child from the others of its parent.
fn key_of(element: &Element) -> &str {
    match element.local_name() {
        "ext" => element.get("uri").unwrap_or("ext"),
        name => name,
    }
}

/// Combines the children of a parent that are `wanted`. New ones go where the `order` of names says.
pub(super) fn combine_children(
    owner: &Owner<'_>,
    parents: Three<Option<&Element>>,
    result: &mut Element,
    wanted: impl Fn(&str) -> bool,
    order: &[&str],
    output: &mut Output<'_>,
) {
    let children = |version: Version| parents[version].into_iter().flat_map(Element::elements);
    let keys: BTreeSet<&str> = VERSIONS
        .into_iter()
        .flat_map(children)
        .map(key_of)
        .collect();
    for key in keys.into_iter().filter(|key| wanted(key)) {
        let items = Three::from_fn(|version| {
            let own = children(version).filter(|child| key_of(child) == key);
            let mut item = Item::new(owner, version, group(own));
            item.is_portable &= !UNPORTABLE.contains(&key);
            item
        });
        let mut items = items.map(Some);
        let is_dropped = !children(Version::Theirs).any(|child| key_of(child) == key);
        if MEMORIES.contains(&key) && (is_dropped || decide(items, owner).0 == Pick::Disputed) {
            items.base = items.theirs;
        }
        let subject = match key {
            "drawing" => Subject::Drawing,
            "autoFilter" => Subject::Filter,
            _ => Subject::Setting(name_for(key, VERSIONS.into_iter().flat_map(children))),
        };
        let settled = settle(items, owner, &owner.topic(subject, None), output);
        replace(result, key, &settled.element.unwrap_or_default(), order);
    }
}

/// An extension is named after what is in it.
fn name_for<'e>(key: &str, mut children: impl Iterator<Item = &'e Element>) -> String {
    let extension = children.find(|child| child.local_name() == "ext" && key_of(child) == key);
    let inside = extension.and_then(|extension| extension.elements().next());
    inside.map_or(key, Element::local_name).into()
}

fn replace(parent: &mut Element, key: &str, group: &Element, order: &[&str]) {
    let is_old = |node: &Node| matches!(node, Node::Element(child) if key_of(child) == key);
    let Some(at) = parent.children.iter().position(is_old) else {
        return group
            .elements()
            .for_each(|new| parent.insert(new.clone(), order));
    };
    if parent
        .elements()
        .filter(|child| key_of(child) == key)
        .eq(group.elements())
    {
        return;
    }
    parent.children.retain(|node| !is_old(node));
    parent
        .children
        .splice(at..at, group.children.iter().cloned());
}

/// Combines the parts of each kind that an owner links to without mentioning them, such as macros.
pub(super) fn combine_links(owner: &Owner<'_>, known_kinds: &[&str], output: &mut Output<'_>) {
    let links = VERSIONS
        .into_iter()
        .flat_map(|version| owner.links(version));
    let kinds: BTreeSet<&str> = links.map(|link| link.kind()).collect();
    for kind in kinds.into_iter().filter(|kind| !known_kinds.contains(kind)) {
        let links_of = |version| {
            owner
                .links(version)
                .iter()
                .filter(move |link| link.kind() == kind)
        };
        let mut items = Three::from_fn(|version| {
            let mut links: Vec<_> = links_of(version).collect();
            links.sort_by_key(|link| &link.target);
            Item::new(owner, version, group_of_links(links))
        });
        // Cells refer to its entries by number, so theirs can only be taken where we have none.
        if kind == "sheetMetadata" {
            items.theirs.is_portable = true;
        }
        let subject = match kind {
            "vbaProject" => Subject::Macros,
            "threadedComment" | "person" => Subject::Comment,
            _ => Subject::Part(kind.into()),
        };
        let settled = settle(items.map(Some), owner, &owner.topic(subject, None), output);
        if settled.side == Side::Theirs {
            links_of(Version::Ours).for_each(|link| output.draft.unlink(owner.path, link));
        }
    }
}

/// Removes the links that our part mentioned and the result's no longer does.
pub(super) fn unlink_unmentioned(owner: &Owner<'_>, result: &Element, output: &mut Output<'_>) {
    let links = owner.links(Version::Ours);
    let Some(own) = owner.root_of(Version::Ours).filter(|own| *own != result) else {
        return;
    };
    let kept: BTreeSet<&str> = mentioned(result, links)
        .iter()
        .map(|link| link.id.as_str())
        .collect();
    for link in mentioned(own, links) {
        if !kept.contains(link.id.as_str()) {
            output.draft.unlink(owner.path, link);
        }
    }
}
