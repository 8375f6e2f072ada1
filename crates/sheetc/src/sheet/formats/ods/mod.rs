//! OpenDocument spreadsheets, streamed.
//!
//! calamine is not used here. It holds an ods sheet as a full rectangle, so one far-away cell costs
//! gigabytes, and it has no merges and runs ruby text into its base.

mod cell_element;
mod database_range;
mod document;

use std::io::{BufRead, BufReader};

use quick_xml::events::Event;

use self::document::OdsDocument;
use super::input_format::{InputFormat, Signature};
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::book::Book;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::workbook::package::Package;

pub(super) const FORMAT: InputFormat = InputFormat {
    extensions: &["ods"],
    signature: Signature::ZipWithPart(MANIFEST_PART),
    read,
};

const MANIFEST_PART: &str = "META-INF/manifest.xml";
/// The part that holds the cells of all sheets.
const CONTENT_PART: &str = "content.xml";

fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let mut package = Package::open(bytes, request)?;
    let manifest = package.small_part(MANIFEST_PART)?;
    if memchr::memmem::find(&manifest, b"encryption-data").is_some() {
        return Err(request.failure(UnreadableFile::PasswordProtected));
    }
    let part = package.find(CONTENT_PART);
    let part = part.ok_or_else(|| request.failure(UnreadableFile::Truncated))?;
    // The part is measured first, because the parser holds each tag and text whole.
    package.scan(part, limits::SHEET, |_| {})?;
    let content = package.archive.by_index(part.0);
    let content = content.map_err(|error| request.damaged(error))?;
    parse(BufReader::new(content), request)
}

fn parse(content: impl BufRead, request: &Request<'_>) -> Read<Book> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    let mut document = OdsDocument::default();
    let mut buffer = Vec::new();
    loop {
        let event = xml.read_event_into(&mut buffer);
        match event.map_err(|error| request.damaged(error))? {
            Event::Start(element) => document.open(&element, request),
            Event::End(element) => document.close(element.local_name().as_ref()),
            // A line break in a cell is an element. One in the XML is only a space.
            Event::Text(text) => document.write(&text.xml10_content().replace('\n', " ")),
            Event::CData(text) => document.write(&text),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                document.write(&quick_xml::escape::unescape(&entity).unwrap_or_default());
            }
            Event::Eof => return document.finish(request),
            _ => {}
        }
        buffer.clear();
    }
}
