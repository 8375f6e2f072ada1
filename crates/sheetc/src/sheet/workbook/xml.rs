//! Looks things up in XML by their names, whatever namespace prefix the writer chose.

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

pub(crate) fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = element
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|attribute| attribute.key.local_name().as_ref() == name)?;
    let value = found.normalized_value(XmlVersion::Implicit1_0).ok()?;
    Some(value.into_owned())
}

/// The elements of a small document that have this name, as far as the document is well formed.
pub(crate) fn elements<'x>(xml: &'x [u8], name: &str) -> Vec<BytesStart<'x>> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    let mut found = Vec::new();
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element))
                if element.local_name().as_ref() == name =>
            {
                found.push(element);
            }
            Ok(Event::Eof) | Err(_) => return found,
            Ok(_) => {}
        }
    }
}
