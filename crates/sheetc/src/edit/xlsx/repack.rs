//! Writes an archive again with new content for some parts. The others are not even inflated.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;

use crate::sheet::raw::{Package, PartIndex};

pub(super) type RewrittenParts = BTreeMap<PartIndex, Vec<u8>>;

pub(super) fn repack(package: &mut Package<'_>, rewritten: &RewrittenParts) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.set_raw_comment(package.archive.comment().into())?;
    for part in package.parts() {
        let name = package.name(part).unwrap_or_default();
        let original = package.archive.by_index_raw(part.0)?;
        if let Some(content) = rewritten.get(&part) {
            writer.start_file(name, original.options())?;
            writer.write_all(content)?;
        } else {
            writer.raw_copy_file(original)?;
        }
    }
    Ok(writer.finish()?.into_inner())
}
