//! The part whose settings are being combined: a sheet, a table or the workbook's main part.

use super::shape::GROUP;
use crate::diagnostic::Address;
use crate::edit::combine::difference::Subject;
use crate::edit::combine::layout::{Three, Version};
use crate::edit::combine::workbook::formula::Mapping;
use crate::edit::combine::workbook::output::Topic;
use crate::edit::combine::workbook::read::{Archive, Link};
use crate::edit::combine::workbook::sources::Sources;
use crate::edit::combine::workbook::xml::Element;

#[derive(Clone)]
pub(super) struct Owner<'a> {
    pub(super) sources: Sources<'a>,
    pub(super) mappings: Three<Mapping<'a>>,
    /// In each version that has it.
    pub(super) parts: Three<Option<OwnPart<'a>>>,
    /// In the result.
    pub(super) path: &'a str,
    /// The root in the result, with no children.
    pub(super) root: Element,
}

#[derive(Clone, Copy)]
pub(super) struct OwnPart<'a> {
    pub(super) path: &'a str,
    pub(super) root: &'a Element,
}

impl<'a> Owner<'a> {
    pub(super) fn archive(&self, version: Version) -> &'a Archive {
        &self.sources.books[version].archive
    }

    pub(super) fn links(&self, version: Version) -> &'a [Link] {
        self.parts[version].map_or(&[], |part| self.archive(version).links(part.path))
    }

    pub(super) fn root_of(&self, version: Version) -> Option<&'a Element> {
        Some(self.parts[version]?.root)
    }

    /// The children of a version's root that have a name.
    pub(super) fn named(&self, version: Version, name: &str) -> impl Iterator<Item = &'a Element> {
        let root = self.root_of(version);
        root.into_iter().flat_map(move |root| root.named(name))
    }

    /// The elements in those children.
    pub(super) fn list(&self, version: Version, name: &str) -> impl Iterator<Item = &'a Element> {
        self.named(version, name).flat_map(Element::elements)
    }

    pub(super) fn topic(&self, subject: Subject, cell: Option<Address>) -> Topic {
        Topic {
            tab: self.mappings.ours.own_tab,
            cell,
            subject,
        }
    }
}

pub(super) fn without_children(element: &Element) -> Element {
    Element {
        name: element.name.clone(),
        attributes: element.attributes.clone(),
        children: Vec::new(),
    }
}

pub(super) fn group<'e>(elements: impl IntoIterator<Item = &'e Element>) -> Element {
    let mut group = Element::new(GROUP);
    elements
        .into_iter()
        .for_each(|element| group.push(element.clone()));
    group
}

/// An element that mentions some links.
pub(super) fn group_of_links<'l>(links: impl IntoIterator<Item = &'l Link>) -> Element {
    let mut group = Element::new(GROUP);
    for link in links {
        group.push(Element::new("link").with("r:id", &link.id));
    }
    group
}

/// Whether an attribute may hold the id of a link.
pub(super) fn is_link_key(key: &str) -> bool {
    let names = [
        "id", "embed", "link", "pict", "relid", "dm", "lo", "qs", "cs",
    ];
    key.split_once(':')
        .is_some_and(|(prefix, name)| prefix != "xmlns" && names.contains(&name))
}

/// The links that an element mentions, in that order.
pub(super) fn mentioned<'l>(element: &Element, links: &'l [Link]) -> Vec<&'l Link> {
    let mut found = Vec::new();
    element.each(&mut |part| {
        let ids = part.attributes.iter().filter(|(key, _)| is_link_key(key));
        found.extend(ids.filter_map(|(_, id)| Link::find(links, id)));
    });
    found
}
