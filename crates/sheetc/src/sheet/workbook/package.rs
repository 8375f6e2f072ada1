//! The zip archive around a workbook. Every part is measured before a library may read it.

use std::io::{Cursor, Read as _, Write as _};
use std::ops::ControlFlow;

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::archive_bytes::{ArchiveBytes, with_agreeing_times};
use crate::diagnostic::facts::file_limit::FileLimit;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::limits::{self, Inflation};
use crate::sheet::request::Request;
use crate::sheet::result::Read;

/// How much is inflated at a time: enough to make the work for each piece negligible.
const PIECE_BYTES: u64 = 128 << 10;

pub(crate) struct Package<'a> {
    pub(crate) archive: zip::ZipArchive<Cursor<ArchiveBytes<'a>>>,
    bytes: ArchiveBytes<'a>,
    request: Request<'a>,
}

/// The position of a part in its archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PartIndex(pub(crate) usize);

impl<'a> Package<'a> {
    pub(crate) fn open(bytes: &'a [u8], request: &Request<'a>) -> Read<Self> {
        let package = Self::of(ArchiveBytes::AsSaved(bytes), request)?;
        match with_agreeing_times(&package.archive, bytes) {
            Some(mended) => Self::of(ArchiveBytes::Mended(mended.into()), request),
            None => Ok(package),
        }
    }

    fn of(bytes: ArchiveBytes<'a>, request: &Request<'a>) -> Read<Self> {
        let archive = zip::ZipArchive::new(Cursor::new(bytes.clone()))
            .map_err(|_| request.failure(UnreadableFile::Truncated))?;
        Ok(Self {
            archive,
            bytes,
            request: *request,
        })
    }

    /// The archive, for a library that opens it itself.
    pub(in crate::sheet) fn bytes(&self) -> ArchiveBytes<'a> {
        self.bytes.clone()
    }

    /// The archive with other content in the part at a path, for a library that cannot read its own.
    pub(in crate::sheet) fn with_part(
        &mut self,
        path: &str,
        content: &[u8],
    ) -> Read<ArchiveBytes<'a>> {
        let entries = self
            .parts()
            .flat_map(|part| self.archive.by_index_data(part.0));
        let packed = entries.fold(0, |sum, entry| entry.compressed_size().saturating_add(sum));
        // Parts that overlap would make the copy far larger than the file.
        if packed > self.bytes.as_ref().len() as u64 {
            return Err(self.request.failure(UnreadableFile::Truncated));
        }
        let copy = self.copy_with_part(path, content);
        let copy = copy.map_err(|error| self.request.damaged(error))?;
        Ok(ArchiveBytes::Mended(copy.into()))
    }

    /// A copy with other content in the part at a path. Its parts may be in another order.
    pub(in crate::sheet) fn reopened_with_part(
        &mut self,
        path: &str,
        content: &[u8],
    ) -> Read<Self> {
        Self::of(self.with_part(path, content)?, &self.request)
    }

    fn copy_with_part(&mut self, path: &str, content: &[u8]) -> ZipResult<Vec<u8>> {
        let replaced = self.find(path);
        let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for part in self.parts() {
            if Some(part) != replaced {
                copy.raw_copy_file(self.archive.by_index_raw(part.0)?)?;
            }
        }
        copy.start_file(path, SimpleFileOptions::default())?;
        copy.write_all(content)?;
        Ok(copy.finish()?.into_inner())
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
        self.scan_until(part, limit, |piece| {
            visit(piece);
            ControlFlow::Continue(())
        })
    }

    /// A scan that its visitor may end.
    pub(in crate::sheet) fn scan_until(
        &mut self,
        part: PartIndex,
        limit: Inflation,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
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
            let is_last = added == 0;
            // The archive's own figure for the size is only a claim.
            inflated += added as u64;
            check_size(inflated)?;
            let end = if is_xml && !is_last {
                start_of_last_tag(&buffer, carried_over)
            } else {
                buffer.len()
            };
            if visit(&buffer[..end]).is_break() || is_last {
                return Ok(());
            }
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

    pub(in crate::sheet) fn content(&mut self, part: PartIndex, limit: Inflation) -> Read<Vec<u8>> {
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
            if self.stem(part) == "sharedstrings" {
                self.measure(part, limits::SHARED_TEXT, limits::SHARED_TEXT_TAGS)?;
            }
        }
        self.measure_small_parts()
    }

    /// Measures the parts that only describe the workbook.
    pub(in crate::sheet) fn measure_small_parts(&mut self) -> Read<()> {
        for part in self.parts() {
            // The part with no stem is `.rels`.
            if let "styles" | "workbook" | "theme1" | "" = self.stem(part).as_str() {
                self.measure(part, limits::SMALL_PART, limits::SMALL_PART_TAGS)?;
            }
        }
        Ok(())
    }

    /// A part's name in lower case, without its folder and its extensions.
    fn stem(&self, part: PartIndex) -> String {
        let path = self.path(part).unwrap_or_default();
        let file_name = path.rsplit('/').next().unwrap_or_default();
        file_name
            .split('.')
            .next()
            .unwrap_or_default()
            .to_lowercase()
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
