//! Walks a sheet's XML with a full parser.

use std::io::BufReader;

use quick_xml::events::Event;

use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::workbook::package::{Package, PartIndex};

/// The part must have been measured, because the parser holds each tag and text whole.
pub(super) fn each_event(
    package: &mut Package<'_>,
    part: PartIndex,
    request: &Request<'_>,
    mut visit: impl FnMut(Event<'_>) -> Read<()>,
) -> Read<()> {
    let content = package.archive.by_index(part.0);
    let content = content.map_err(|error| request.damaged(error))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    let mut buffer = Vec::new();
    loop {
        let event = xml.read_event_into(&mut buffer);
        match event.map_err(|error| request.damaged(error))? {
            Event::Eof => return Ok(()),
            event => visit(event)?,
        }
        buffer.clear();
    }
}
