//! The links from one part of an Excel workbook to others.

use quick_xml::events::BytesStart;

use super::package::Package;
use super::xml::{attribute, elements};
use crate::diagnostic::FileName;
use crate::sheet::result::Read;

const USUAL_MAIN_PART: &str = "xl/workbook.xml";

pub(crate) struct Relationship {
    pub(crate) id: String,
    /// The last step of its type's address, such as `worksheet` or `table`.
    pub(crate) kind: String,
    /// The path of the part that it leads to.
    pub(crate) target: String,
}

/// The links of the part at a path. The empty path gives those of the package itself.
pub(crate) fn relationships(package: &mut Package<'_>, from: &str) -> Read<Vec<Relationship>> {
    let name_start = from.rfind('/').map_or(0, |slash| slash + 1);
    let (folder, name) = from.split_at(name_start);
    let xml = package.small_part(&format!("{folder}_rels/{name}.rels"))?;
    let links = elements(&xml, "Relationship");
    Ok(links
        .iter()
        .filter_map(|link| relationship(link, folder))
        .collect())
}

/// The path of the part that lists a workbook's sheets.
pub(crate) fn main_part(package: &mut Package<'_>) -> Read<String> {
    let links = relationships(package, "")?;
    let stated = links.into_iter().find(|link| link.kind == "officeDocument");
    Ok(stated.map_or_else(|| USUAL_MAIN_PART.to_owned(), |link| link.target))
}

/// The path of the part to which the link with this id leads.
pub(crate) fn target_of<'a>(links: &'a [Relationship], id: &str) -> Option<&'a str> {
    let link = links.iter().find(|link| link.id == id)?;
    Some(&link.target)
}

/// The `folder` of the part that holds the link is empty, or ends with `/`.
fn relationship(link: &BytesStart<'_>, folder: &str) -> Option<Relationship> {
    let id = attribute(link, "Id")?;
    let kind = attribute(link, "Type")?.rsplit('/').next()?.to_owned();
    let written = attribute(link, "Target")?;
    let target = match written.strip_prefix('/') {
        Some(absolute) => FileName::new(absolute),
        None => FileName::new(&format!("{folder}{written}")),
    };
    Some(Relationship {
        id,
        kind,
        target: target.to_string(),
    })
}
