//! The zip archive around a workbook. Every part is measured before a library may read it.

use std::io::{self, Cursor, Read as _};

use quick_xml::events::{BytesStart, Event};

use super::{Read, Request, limits};
use crate::diagnostic::Location;

const CHUNK: usize = 128 << 10;

pub(crate) struct Package<'a> {
    pub(crate) archive: zip::ZipArchive<Cursor<&'a [u8]>>,
    request: &'a Request<'a>,
}

/// An attribute by its name without a prefix.
pub(crate) fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = element
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(
        found
            .normalized_value(quick_xml::XmlVersion::Implicit1_0)
            .ok()?
            .into_owned(),
    )
}

/// The elements of a small document that have this name.
pub(crate) fn elements<'x>(xml: &'x [u8], name: &str) -> Vec<BytesStart<'x>> {
    let (mut reader, mut found) = (quick_xml::Reader::from_reader(xml), Vec::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element))
                if element.local_name().as_ref() == name =>
            {
                found.push(element)
            }
            Ok(Event::Eof) | Err(_) => return found,
            Ok(_) => {}
        }
    }
}

impl<'a> Package<'a> {
    pub(crate) fn open(bytes: &'a [u8], request: &'a Request<'a>) -> Read<Self> {
        zip::ZipArchive::new(Cursor::new(bytes))
            .map(|archive| Self { archive, request })
            .map_err(|_| request.cut_short())
    }

    /// The position of a part. Writers differ in letter case and in the direction of their slashes.
    pub(crate) fn find(&self, path: &str) -> Option<usize> {
        let is_it = |name: &str| {
            name.replace('\\', "/")
                .trim_start_matches('/')
                .eq_ignore_ascii_case(path)
        };
        self.archive.index_for_name(path).or_else(|| {
            (0..self.archive.len()).find(|at| self.name(*at).is_some_and(|name| is_it(&name)))
        })
    }

    pub(crate) fn name(&self, part: usize) -> Option<String> {
        Some(self.archive.name_for_index(part)?.ok()?.into_owned())
    }

    /// Inflates a part a piece at a time, within `limit`. An XML part's pieces end between tags.
    pub(crate) fn scan(
        &mut self,
        part: usize,
        limit: limits::Inflation,
        mut visit: impl FnMut(&[u8]),
    ) -> Read<()> {
        let (request, is_xml) = (
            self.request,
            self.name(part)
                .is_some_and(|name| !name.to_lowercase().ends_with(".bin")),
        );
        let location = || Location::file(request.file);
        let mut file = self
            .archive
            .by_index(part)
            .map_err(|error| request.damaged(&error))?;
        let packed = file.compressed_size();
        limit.check(file.size(), packed, location)?;
        let (mut buffer, mut total) = (Vec::new(), 0);
        loop {
            let kept = buffer.len();
            let added = file
                .by_ref()
                .take(CHUNK as u64)
                .read_to_end(&mut buffer)
                .map_err(|error: io::Error| request.damaged(&error))?;
            // The archive's own figure for the size is only a claim.
            total += added as u64;
            limit.check(total, packed, location)?;
            let end = if added == 0 || !is_xml {
                buffer.len()
            } else {
                memchr::memrchr(b'<', &buffer[kept..]).map_or(0, |at| kept + at)
            };
            visit(&buffer[..end]);
            buffer.drain(..end);
            if buffer.len() > limits::XML_RUN {
                return Err(limits::run_too_long(location()));
            }
            if added == 0 {
                return Ok(());
            }
        }
    }

    /// A small part's content; nothing if there is no such part.
    pub(crate) fn small_part(&mut self, path: &str) -> Read<Vec<u8>> {
        let mut content = Vec::new();
        self.find(path).map_or(Ok(()), |part| {
            self.scan(part, limits::SMALL_PART, |piece| content.extend(piece))
        })?;
        Ok(content)
    }

    /// The id, the kind and the path of each part to which a part refers.
    pub(crate) fn relationships(&mut self, from: &str) -> Read<Vec<[String; 3]>> {
        let (folder, name) = from
            .rsplit_once('/')
            .map_or((String::new(), from), |(folder, name)| {
                (format!("{folder}/"), name)
            });
        let xml = self.small_part(&format!("{folder}_rels/{name}.rels"))?;
        let resolve = |target: String| {
            crate::diagnostic::FileName::new(
                &target
                    .strip_prefix('/')
                    .map_or_else(|| format!("{folder}{target}"), str::to_owned),
            )
            .to_string()
        };
        let read = |link: &BytesStart<'_>| {
            Some([
                attribute(link, "Id")?,
                attribute(link, "Type")?.rsplit('/').next()?.to_owned(),
                resolve(attribute(link, "Target")?),
            ])
        };
        Ok(elements(&xml, "Relationship")
            .iter()
            .filter_map(read)
            .collect())
    }

    /// The path of the workbook's own part.
    pub(crate) fn main_part(&mut self) -> Read<String> {
        let stated = self
            .relationships("")?
            .into_iter()
            .find(|[_, kind, _]| kind == "officeDocument");
        Ok(stated.map_or_else(|| "xl/workbook.xml".to_owned(), |[.., path]| path))
    }

    /// Measures the parts that calamine reads whole when it opens a workbook.
    pub(super) fn measure_shared_parts(&mut self) -> Read<()> {
        for part in 0..self.archive.len() {
            let name = self.name(part).unwrap_or_default().to_lowercase();
            let base = name.rsplit(['/', '\\']).next().unwrap_or_default();
            let (limit, most_tags) = match base.split('.').next() {
                Some("sharedstrings") => (limits::SHARED_TEXT, limits::SHARED_TEXT_TAGS),
                Some("styles" | "workbook" | "theme1" | "") => {
                    (limits::SMALL_PART, limits::SMALL_PART_TAGS)
                }
                _ => continue,
            };
            let mut tags = 0;
            self.scan(part, limit, |piece| {
                tags += memchr::memchr_iter(b'<', piece).count()
            })?;
            if tags > most_tags {
                return Err(limits::too_many_parts(Location::file(self.request.file)));
            }
        }
        Ok(())
    }
}
