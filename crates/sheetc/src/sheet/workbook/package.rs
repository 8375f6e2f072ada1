//! The zip archive around a workbook. Every part is measured before a library may read it.

use std::io::{Cursor, Read as _};

use crate::diagnostic::facts::file_limit::FileLimit;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::limits::{self, Inflation};
use crate::sheet::request::Request;
use crate::sheet::result::Read;

/// How much is inflated at a time: enough to make the work for each piece negligible.
const PIECE_BYTES: u64 = 128 << 10;

pub(crate) struct Package<'a> {
    pub(crate) archive: zip::ZipArchive<Cursor<&'a [u8]>>,
    request: Request<'a>,
}

/// The position of a part in its archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PartIndex(pub(crate) usize);

impl<'a> Package<'a> {
    pub(crate) fn open(bytes: &'a [u8], request: &Request<'a>) -> Read<Self> {
        let archive = zip::ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| request.failure(UnreadableFile::Truncated))?;
        Ok(Self {
            archive,
            request: *request,
        })
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = PartIndex> + use<> {
        (0..self.archive.len()).map(PartIndex)
    }

    /// The part at a path. Writers differ in letter case and in the direction of their slashes.
    pub(crate) fn find(&self, path: &str) -> Option<PartIndex> {
        if let Some(exact) = self.archive.index_for_name(path) {
            return Some(PartIndex(exact));
        }
        self.parts().find(|part| {
            self.path(*part)
                .is_some_and(|own| own.eq_ignore_ascii_case(path))
        })
    }

    /// A part's name as the archive spells it.
    pub(crate) fn name(&self, part: PartIndex) -> Option<String> {
        let name = self.archive.name_for_index(part.0)?.ok()?;
        Some(name.into_owned())
    }

    /// A part's name as other parts refer to it: with `/` between its steps, and none in front.
    pub(crate) fn path(&self, part: PartIndex) -> Option<String> {
        let name = self.name(part)?.replace('\\', "/");
        Some(name.trim_start_matches('/').to_owned())
    }

    /// The inflated size that the archive states for a part, which may be untrue.
    pub(in crate::sheet) fn stated_size(&mut self, part: PartIndex) -> Option<u64> {
        Some(self.archive.by_index_raw(part.0).ok()?.size())
    }

    /// Inflates a part a piece at a time, within `limit`. An XML part's pieces end between tags.
    pub(in crate::sheet) fn scan(
        &mut self,
        part: PartIndex,
        limit: Inflation,
        mut visit: impl FnMut(&[u8]),
    ) -> Read<()> {
        let request = self.request;
        let is_xml = self.is_xml(part);
        let file = self.archive.by_index(part.0);
        let mut file = file.map_err(|error| request.damaged(error))?;
        let packed = file.compressed_size();
        let check_size = |size| {
            limit
                .check(size, packed)
                .map_err(|past| request.failure(past))
        };
        check_size(file.size())?;

        let mut buffer = Vec::new();
        let mut inflated = 0;
        loop {
            let carried_over = buffer.len();
            let added = file.by_ref().take(PIECE_BYTES).read_to_end(&mut buffer);
            let added = added.map_err(|error| request.damaged(error))?;
            if added == 0 {
                visit(&buffer);
                return Ok(());
            }
            // The archive's own figure for the size is only a claim.
            inflated += added as u64;
            check_size(inflated)?;
            let end = if is_xml {
                start_of_last_tag(&buffer, carried_over)
            } else {
                buffer.len()
            };
            visit(&buffer[..end]);
            buffer.drain(..end);
            if buffer.len() > limits::XML_RUN {
                return Err(request.failure(limits::PAST_XML_RUN));
            }
        }
    }

    fn is_xml(&self, part: PartIndex) -> bool {
        self.name(part)
            .is_some_and(|name| !name.to_lowercase().ends_with(".bin"))
    }

    fn content(&mut self, part: PartIndex, limit: Inflation) -> Read<Vec<u8>> {
        let mut content = Vec::new();
        self.scan(part, limit, |piece| content.extend_from_slice(piece))?;
        Ok(content)
    }

    /// The content of a part that describes the workbook; nothing if there is no such part.
    pub(crate) fn small_part(&mut self, path: &str) -> Read<Vec<u8>> {
        match self.find(path) {
            Some(part) => self.content(part, limits::SMALL_PART),
            None => Ok(Vec::new()),
        }
    }

    /// The content of a part that holds a sheet's cells.
    #[cfg(feature = "cli")]
    pub(crate) fn sheet_part(&mut self, part: PartIndex) -> Read<Vec<u8>> {
        self.content(part, limits::SHEET)
    }

    /// Measures the parts that calamine reads whole when it opens a workbook.
    pub(in crate::sheet) fn measure_shared_parts(&mut self) -> Read<()> {
        for part in self.parts() {
            let path = self.path(part).unwrap_or_default().to_lowercase();
            let file_name = path.rsplit('/').next().unwrap_or_default();
            let stem = file_name.split('.').next().unwrap_or_default();
            match stem {
                "sharedstrings" => {
                    self.measure(part, limits::SHARED_TEXT, limits::SHARED_TEXT_TAGS)?;
                }
                // The part with no stem is `.rels`.
                "styles" | "workbook" | "theme1" | "" => {
                    self.measure(part, limits::SMALL_PART, limits::SMALL_PART_TAGS)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn measure(&mut self, part: PartIndex, limit: Inflation, most_tags: usize) -> Read<()> {
        let mut tags = 0;
        self.scan(part, limit, |piece| {
            tags += memchr::memchr_iter(b'<', piece).count();
        })?;
        if tags > most_tags {
            return Err(self.request.failure(FileLimit::Definitions));
        }
        Ok(())
    }
}

/// Where the last tag starts, which may be cut short. Only the bytes from `fresh` on are searched,
/// because those before them are one unfinished tag or text.
fn start_of_last_tag(buffer: &[u8], fresh: usize) -> usize {
    memchr::memrchr(b'<', &buffer[fresh..]).map_or(0, |at| fresh + at)
}
