//! The parts in which the result differs from our workbook, and the archive that comes of them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::read::{Archive, CONTENT_TYPES, Link, links_path};
use super::xml::{Document, Element};
use crate::edit::refusal::Refusal;
use crate::sheet::raw::Package;

const LINKS_NAMESPACE: &str = "http://schemas.openxmlformats.org/package/2006/relationships";
/// Also how the address of each usual kind of link starts.
pub(super) const LINK_ID_NAMESPACE: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// A part above this size is packed less tightly, which takes a fraction of the time.
const LARGE_PART: usize = 4 << 20;
const QUICK_LEVEL: i64 = 2;

pub(crate) struct Draft<'a> {
    ours: &'a Archive,
    /// By their paths in lower case.
    parts: BTreeMap<String, NewPart>,
    /// The changed lists of links, by the path of the part that has them.
    links: BTreeMap<String, Document>,
    content_types: Document,
}

struct NewPart {
    path: String,
    content: Vec<u8>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(ours: &'a Archive) -> Result<Self, Refusal> {
        Ok(Self {
            ours,
            parts: BTreeMap::new(),
            links: BTreeMap::new(),
            content_types: ours.required_document(CONTENT_TYPES)?,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.links.is_empty()
    }

    pub(super) fn put(&mut self, path: &str, content: impl Into<Vec<u8>>) {
        let part = NewPart {
            path: path.into(),
            content: content.into(),
        };
        self.parts.insert(path.to_lowercase(), part);
    }

    /// Adds an empty part, at the path or else at one with another number, which it gives.
    pub(super) fn add(&mut self, path: &str, content_type: Option<&str>) -> String {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, "xml"));
        let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut path = path.to_owned();
        let mut number = 0;
        while self.ours.has(&path) || self.parts.contains_key(&path.to_lowercase()) {
            number += 1;
            path = format!("{stem}{number}.{extension}");
        }
        self.put(&path, Vec::new());
        let types = &mut self.content_types.root;
        if let Some(wanted) = content_type
            && content_type_in(types, &path) != Some(wanted)
        {
            types.retain(|entry| !is_entry_for(entry, &path));
            let entry = types
                .sibling("Override")
                .with("PartName", format!("/{path}"));
            types.push(entry.with("ContentType", wanted));
        }
        path
    }

    /// Gives the link's id, which is the one that it has unless that is empty.
    pub(super) fn link(&mut self, owner: &str, link: &Link) -> String {
        let list = &mut self.links_of(owner).root;
        let mut id = link.id.clone();
        if id.is_empty() {
            let ids = list.elements().filter_map(|own| own.get("Id"));
            let numbers = ids.filter_map(|id| id.strip_prefix("rId")?.parse::<u32>().ok());
            let last = numbers.max().map_or(0, u64::from);
            id = format!("rId{}", last + 1);
        }
        let mut entry = list.sibling("Relationship").with("Id", &id);
        entry.set("Type", &link.kind_address);
        if link.is_external {
            entry.set("Target", &link.target);
            entry.set_or_unset(
                "TargetMode",
                (!link.target.starts_with('#')).then_some("External"),
            );
        } else {
            entry.set("Target", relative_path(owner, &link.target));
        }
        list.push(entry);
        id
    }

    /// Adds a link of a usual kind to a part, and gives its id.
    pub(super) fn link_to(&mut self, owner: &str, kind: &str, target: &str) -> String {
        let link = Link {
            id: String::new(),
            kind_address: format!("{LINK_ID_NAMESPACE}/{kind}"),
            target: target.into(),
            is_external: false,
        };
        self.link(owner, &link)
    }

    /// Removes one of our links. A part to which nothing leads any more goes with it.
    pub(super) fn unlink(&mut self, owner: &str, link: &Link) {
        let folder = folder_of(owner);
        let list = &mut self.links_of(owner).root;
        list.retain(|own| !Link::of(own, folder).is_some_and(|own| is_same_link(&own, link)));
    }

    fn links_of(&mut self, owner: &str) -> &mut Document {
        self.links.entry(owner.into()).or_insert_with(|| {
            let empty = Element::new("Relationships").with("xmlns", LINKS_NAMESPACE);
            let own = self.ours.document(&links_path(owner));
            own.unwrap_or_else(|| Document::new(empty))
        })
    }

    /// The paths, in lower case, of the parts to which links lead and of their lists of links.
    fn reached(&self) -> BTreeSet<String> {
        reached(|owner| {
            let mut changed = self.links.iter();
            match changed.find(|(own, _)| own.eq_ignore_ascii_case(owner)) {
                Some((_, list)) => {
                    let entries = list.root.elements();
                    entries
                        .filter_map(|entry| Link::of(entry, folder_of(owner)))
                        .collect()
                }
                None => self.ours.links(owner).to_vec(),
            }
        })
    }

    /// Parts that have not changed are not even inflated.
    pub(super) fn pack(mut self, package: &mut Package<'_>) -> ZipResult<Vec<u8>> {
        let before = reached(|owner| self.ours.links(owner).to_vec());
        let gone: BTreeSet<String> = before.difference(&self.reached()).cloned().collect();
        for (owner, list) in std::mem::take(&mut self.links) {
            self.put(&links_path(&owner), list.written());
        }
        let types = &mut self.content_types.root;
        types.retain(|entry| !gone.iter().any(|path| is_entry_for(entry, path)));
        if self.ours.document(CONTENT_TYPES).as_ref() != Some(&self.content_types) {
            self.put(CONTENT_TYPES, self.content_types.written());
        }

        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.set_raw_comment(package.archive.comment().into())?;
        for part in package.parts() {
            let path = package.path(part).unwrap_or_default().to_lowercase();
            let name = package.name(part).unwrap_or_default();
            match self.parts.remove(&path) {
                _ if gone.contains(&path) => {}
                Some(new) => write_part(&mut writer, &name, &new.content)?,
                None => writer.raw_copy_file(package.archive.by_index_raw(part.0)?)?,
            }
        }
        for (path, new) in &self.parts {
            if !gone.contains(path) {
                write_part(&mut writer, &new.path, &new.content)?;
            }
        }
        Ok(writer.finish()?.into_inner())
    }
}

fn write_part(
    writer: &mut ZipWriter<Cursor<Vec<u8>>>,
    name: &str,
    content: &[u8],
) -> ZipResult<()> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level((content.len() > LARGE_PART).then_some(QUICK_LEVEL));
    writer.start_file(name, options)?;
    Ok(writer.write_all(content)?)
}

pub(super) fn reached(links_of: impl Fn(&str) -> Vec<Link>) -> BTreeSet<String> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![String::new()];
    while let Some(owner) = waiting.pop() {
        if reached.insert(owner.to_lowercase()) {
            reached.insert(links_path(&owner).to_lowercase());
            let links = links_of(&owner)
                .into_iter()
                .filter(|link| !link.is_external);
            waiting.extend(links.map(|link| link.target));
        }
    }
    reached
}

fn is_same_link(one: &Link, other: &Link) -> bool {
    one.id == other.id && one.target.eq_ignore_ascii_case(&other.target)
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn relative_path(owner: &str, target: &str) -> String {
    let mut folder = folder_of(owner);
    let mut up = String::new();
    while !target.starts_with(folder) {
        folder = folder_of(folder.trim_end_matches('/'));
        up += "../";
    }
    up + &target[folder.len()..]
}

fn is_entry_for(entry: &Element, path: &str) -> bool {
    let own = entry.get("PartName").map(|own| own.trim_start_matches('/'));
    own.is_some_and(|own| own.eq_ignore_ascii_case(path))
}

pub(super) fn content_type_in<'t>(types: &'t Element, path: &str) -> Option<&'t str> {
    let extension = path.rsplit('.').next()?;
    let is_for_extension = |entry: &&Element| {
        let own = entry.get("Extension");
        own.is_some_and(|own| own.eq_ignore_ascii_case(extension))
    };
    let own = types.elements().find(|entry| is_entry_for(entry, path));
    own.or_else(|| types.elements().find(is_for_extension))?
        .get("ContentType")
}
