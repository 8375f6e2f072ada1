//! One version of a setting: an element, with the parts to which it links.
//!
//! It is compared as a shape and a list of pointers, so that one side may change a chart while the
//! other makes the range grow that it shows.

use std::collections::{BTreeSet, HashMap};

use super::owner::{Owner, is_link_key, mentioned};
use super::pointers::repoint;
use super::shape::{GROUP, is_overlay_key, shape};
use crate::diagnostic::Address;
use crate::edit::combine::axis::address;
use crate::edit::combine::layout::Version;
use crate::edit::combine::workbook::draft::{LINK_ID_NAMESPACE, content_type_in};
use crate::edit::combine::workbook::formula::Formula;
use crate::edit::combine::workbook::looks::digest;
use crate::edit::combine::workbook::output::Output;
use crate::edit::combine::workbook::read::{CONTENT_TYPES, Link};
use crate::edit::combine::workbook::xml::{Document, Element};

/// The kinds of part that mean the same in any workbook. Others may rely on the rest of theirs.
const PORTABLE_KINDS: [&str; 22] = [
    "drawing",
    "chart",
    "chartEx",
    "chartStyle",
    "chartColorStyle",
    "chartUserShapes",
    "themeOverride",
    "image",
    "hdphoto",
    "diagramData",
    "diagramLayout",
    "diagramQuickStyle",
    "diagramColors",
    "diagramDrawing",
    "vbaProject",
    "vbaProjectSignature",
    "vbaProjectSignatureAgile",
    "vbaProjectSignatureV3",
    "customXml",
    "customXmlProps",
    "threadedComment",
    "person",
];
/// These belong to the printer of whoever saved last.
const PRINTER_SETTINGS: &str = "printerSettings";

#[derive(Clone)]
pub(super) struct Item {
    version: Version,
    pub(super) element: Element,
    parts: Vec<LinkedPart>,
    pub(super) shape: u64,
    /// As the version has them.
    pub(super) written: Vec<Formula>,
    /// The same, pointing at the result's cells.
    pub(super) pointers: Vec<Formula>,
    pub(super) is_portable: bool,
}

#[derive(Clone)]
struct LinkedPart {
    path: String,
    /// There is none if it is not XML.
    document: Option<Document>,
}

impl Item {
    pub(super) fn new(owner: &Owner<'_>, version: Version, element: Element) -> Self {
        let mut item = Self {
            version,
            element: element.clone(),
            parts: Vec::new(),
            shape: 0,
            written: Vec::new(),
            pointers: Vec::new(),
            is_portable: true,
        };
        let links = mentioned(&element, owner.links(version));
        item.read(owner, element);
        let mut waiting: Vec<&Link> = links.into_iter().rev().collect();
        while let Some(link) = waiting.pop() {
            waiting.extend(item.follow(owner, link).into_iter().rev());
        }
        item
    }

    /// Adds an element to the shape and the pointers.
    fn read(&mut self, owner: &Owner<'_>, mut element: Element) {
        repoint(&mut element, &mut |formula, host| {
            self.written.push(formula.clone());
            self.pointers
                .push(owner.mappings[self.version].formula(formula, host));
            Formula::of_cell(address(0, 0))
        });
        let own = shape(&element, &owner.sources.looks[self.version]);
        self.shape = digest((self.shape, own));
    }

    /// Adds what a link leads to, and gives the links from there.
    fn follow<'a>(&mut self, owner: &Owner<'a>, link: &Link) -> Vec<&'a Link> {
        let is_known = self.parts.iter().any(|part| part.path == link.target);
        if is_known || [PRINTER_SETTINGS, "worksheet"].contains(&link.kind()) {
            return Vec::new();
        }
        if link.is_external {
            self.shape = digest((self.shape, link.target.trim_end_matches('/')));
            return Vec::new();
        }
        let archive = owner.archive(self.version);
        let links = archive.links(&link.target);
        if link.kind() == "externalLink" {
            self.add_other_workbook(links);
            return Vec::new();
        }
        let document = archive.document(&link.target);
        let mut next = Vec::new();
        match &document {
            Some(document) => {
                next = mentioned(&document.root, links);
                self.read(owner, document.root.clone());
            }
            None => self.shape = digest((self.shape, archive.content(&link.target))),
        }
        let mut others: Vec<&Link> = links.iter().filter(|own| !next.contains(own)).collect();
        others.sort_by_key(|other| other.kind());
        self.is_portable &= PORTABLE_KINDS.contains(&link.kind());
        self.parts.push(LinkedPart {
            path: link.target.clone(),
            document,
        });
        [next, others].concat()
    }

    /// Only its name counts: the rest is a cache, and a path on the machine of whoever saved last.
    fn add_other_workbook(&mut self, links: &[Link]) {
        let names = links
            .iter()
            .filter_map(|link| link.target.rsplit(['/', '\\']).next());
        let names: BTreeSet<String> = names.map(|name| name.replace("%20", " ")).collect();
        self.shape = digest((self.shape, names));
        self.is_portable = false;
    }

    /// The first cell that it points at in the result.
    pub(super) fn first_cell(&self) -> Option<Address> {
        Some(self.pointers.first()?.blocks().next()?.corner())
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.shape == other.shape && are_same(&self.pointers, &other.pointers)
    }

    /// Whether it is the base's, but for cells that have moved or that it has not followed.
    pub(super) fn is_unedited(&self, base: &Self) -> bool {
        self.is_same(base) || (self.shape == base.shape && are_same(&self.written, &base.written))
    }

    /// Its element in the result, with these pointers. Its parts are put into the draft.
    pub(super) fn placed(
        &self,
        pointers: &[Formula],
        owner: &Owner<'_>,
        output: &mut Output<'_>,
    ) -> Option<Element> {
        let mut pointers = pointers.iter();
        let mut next = |old: &Formula, _| pointers.next().unwrap_or(old).clone();
        let mut element = self.element.clone();
        if !repoint(&mut element, &mut next) {
            return None;
        }
        let mut parts = self.parts.clone();
        for document in parts.iter_mut().filter_map(|part| part.document.as_mut()) {
            repoint(&mut document.root, &mut next);
        }
        if self.version == Version::Theirs {
            let paths = copy_parts(&parts, owner, output);
            adopt(&mut element, &paths, owner, output);
            return Some(element);
        }
        for (new, old) in parts.iter().zip(&self.parts) {
            if let Some(document) = new
                .document
                .as_ref()
                .filter(|_| new.document != old.document)
            {
                output.draft.put(&new.path, document.written());
            }
        }
        Some(element)
    }
}

fn are_same(one: &[Formula], other: &[Formula]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one.is_same(other))
}

/// Gives the path in the result of each of their parts.
fn copy_parts(
    parts: &[LinkedPart],
    owner: &Owner<'_>,
    output: &mut Output<'_>,
) -> HashMap<String, String> {
    let mut paths = HashMap::new();
    if parts.is_empty() {
        return paths;
    }
    let archive = owner.archive(Version::Theirs);
    let types = archive.document(CONTENT_TYPES).unwrap_or_default();
    for part in parts {
        let content_type = content_type_in(&types.root, &part.path);
        let path = output.draft.add(&part.path, content_type);
        match part
            .document
            .as_ref()
            .filter(|own| Some(*own) != archive.document(&part.path).as_ref())
        {
            Some(changed) => output.draft.put(&path, changed.written()),
            None => output
                .draft
                .put(&path, archive.content(&part.path).unwrap_or_default()),
        }
        paths.insert(part.path.clone(), path);
    }
    for part in parts {
        for link in archive
            .links(&part.path)
            .iter()
            .filter_map(|link| copied_link(link, &paths))
        {
            output.draft.link(&paths[&part.path], &link);
        }
    }
    paths
}

fn copied_link(link: &Link, paths: &HashMap<String, String>) -> Option<Link> {
    let mut copy = link.clone();
    if !link.is_external {
        copy.target.clone_from(paths.get(&link.target)?);
    }
    Some(copy)
}

/// Gives one of their elements the prefixes, the formats and the links of the result.
fn adopt(
    element: &mut Element,
    paths: &HashMap<String, String>,
    owner: &Owner<'_>,
    output: &mut Output<'_>,
) {
    let links = owner.links(Version::Theirs);
    element.each_mut(&mut |part| {
        for (key, value) in part.attributes.clone() {
            if is_overlay_key(&key) {
                let index = value
                    .parse()
                    .ok()
                    .and_then(|own| output.styles.overlay(own));
                part.set_or_unset(&key, index);
            } else if let Some(link) = Link::find(links, &value).filter(|_| is_link_key(&key)) {
                part.unset(&key);
                if let Some(mut link) = copied_link(link, paths) {
                    link.id.clear();
                    mention(part, &output.draft.link(owner.path, &link), &owner.root);
                }
            }
        }
    });
    let Some(from) = owner.root_of(Version::Theirs) else {
        return;
    };
    // A group is not written, so what its elements need is declared in each.
    if element.name == GROUP {
        element
            .elements_mut()
            .for_each(|own| own.move_between(from, &owner.root));
    } else {
        element.move_between(from, &owner.root);
    }
}

/// Makes an element that goes under a root mention a link.
pub(super) fn mention(element: &mut Element, id: &str, root: &Element) {
    if root.get("xmlns:r").is_none() {
        element.set("xmlns:r", LINK_ID_NAMESPACE);
    }
    element.set("r:id", id);
}
