//! The parts of a workbook, inflated, and the links between them.

use std::collections::BTreeMap;

use crate::diagnostic::FileName;
use crate::edit::combine::workbook::xml::{Document, Element};
use crate::edit::refusal::Refusal;
use crate::sheet::raw::Package;

pub(crate) const CONTENT_TYPES: &str = "[Content_Types].xml";

/// Both maps go by a path in lower case, because writers differ in that.
#[derive(Default)]
pub(crate) struct Archive {
    parts: BTreeMap<String, Vec<u8>>,
    /// By the path of the part that lists them.
    links: BTreeMap<String, Vec<Link>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub(crate) id: String,
    pub(crate) kind_address: String,
    /// A part's path, or an address outside the workbook.
    pub(crate) target: String,
    pub(crate) is_external: bool,
}

impl Link {
    /// The `folder` of the part that has the link is empty, or ends with `/`.
    pub(crate) fn of(element: &Element, folder: &str) -> Option<Self> {
        let written = element.get("Target")?;
        let is_external = element.get("TargetMode") == Some("External") || written.starts_with('#');
        let target = match written.strip_prefix('/') {
            _ if is_external => written.to_owned(),
            Some(absolute) => FileName::new(absolute).to_string(),
            None => FileName::new(&format!("{folder}{written}")).to_string(),
        };
        Some(Self {
            id: element.get("Id")?.into(),
            kind_address: element.get("Type")?.into(),
            target,
            is_external,
        })
    }

    /// The one with an id, among all of a part's.
    pub(crate) fn find<'l>(links: &'l [Self], id: &str) -> Option<&'l Self> {
        links.get(
            links
                .binary_search_by(|link| link.id.as_str().cmp(id))
                .ok()?,
        )
    }

    /// Such as `worksheet` or `table`.
    pub(crate) fn kind(&self) -> &str {
        self.kind_address.rsplit('/').next().unwrap_or_default()
    }
}

impl Archive {
    pub(super) fn read(package: &mut Package<'_>) -> Result<Self, Refusal> {
        let mut archive = Self::default();
        for part in package.parts() {
            let path = package.path(part).unwrap_or_default().to_lowercase();
            if path.ends_with('/') {
                continue;
            }
            let content = package.sheet_part(part)?;
            if path.ends_with(".rels")
                && let Some((folder, _)) = path.rsplit_once("_rels/")
                && let Some(list) = Document::parse(&content)
            {
                let links = list
                    .root
                    .elements()
                    .filter_map(|link| Link::of(link, folder));
                let mut links: Vec<Link> = links.collect();
                links.sort_by(|one, other| one.id.cmp(&other.id));
                archive.links.insert(path.clone(), links);
            }
            archive.parts.insert(path, content);
        }
        Ok(archive)
    }

    /// Leaves the part empty.
    pub(super) fn take_text(&mut self, path: &str) -> Result<String, Refusal> {
        let content = self.parts.get_mut(&path.to_lowercase()).map(std::mem::take);
        let text = content.and_then(|content| String::from_utf8(content).ok());
        text.ok_or_else(|| Refusal::UnusualPart(path.into()))
    }

    /// In lower case.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.parts.keys().map(String::as_str)
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.content(path).is_some()
    }

    pub(crate) fn content(&self, path: &str) -> Option<&[u8]> {
        Some(self.parts.get(&path.to_lowercase())?)
    }

    pub(crate) fn document(&self, path: &str) -> Option<Document> {
        Document::parse(self.content(path)?)
    }

    pub(crate) fn required_document(&self, path: &str) -> Result<Document, Refusal> {
        self.document(path)
            .ok_or_else(|| Refusal::UnusualPart(path.into()))
    }

    /// In the order of their ids. The empty path gives the links of the archive itself.
    pub(crate) fn links(&self, owner: &str) -> &[Link] {
        let links = self.links.get(&links_path(owner).to_lowercase());
        links.map_or(&[], Vec::as_slice)
    }

    pub(crate) fn link_of_kind(&self, owner: &str, kind: &str) -> Option<&Link> {
        self.links(owner).iter().find(|link| link.kind() == kind)
    }
}

/// The path of the part that lists the links of another.
pub(crate) fn links_path(owner: &str) -> String {
    let (folder, name) = owner.split_at(owner.rfind('/').map_or(0, |slash| slash + 1));
    format!("{folder}_rels/{name}.rels")
}
