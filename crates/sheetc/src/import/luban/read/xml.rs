//! Definitions in XML: modules in modules, with enums, beans in beans, tables and groups of them.

use std::error::Error;

use quick_xml::Reader;
use quick_xml::errors::IllFormedError;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::text_file::{UnreadableDefinitions, read_text};
use crate::diagnostic::FileName;
use crate::files::Files;
use crate::import::luban::definitions::{
    Attributes, Bean, Definitions, FullName, LubanEnum, LubanTable, comma_separated,
};

pub(super) fn read_xml(
    files: &dyn Files,
    file: &FileName,
    definitions: &mut Definitions,
) -> Result<(), UnreadableDefinitions> {
    let text = read_text(files, file)?;
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    read_elements(&mut reader, definitions).map_err(|error| {
        let offset = match reader.error_position() {
            0 => reader.buffer_position(),
            known => known,
        };
        let before = text.bytes().take(offset as usize);
        UnreadableDefinitions {
            file: file.clone(),
            line: Some(1 + before.filter(|byte| *byte == b'\n').count()),
            detail: error.to_string(),
        }
    })
}

/// An element that has been opened, with what its children add to.
struct OpenElement {
    tag: String,
    module: String,
    owner: Owner,
}

enum Owner {
    Enum(FullName),
    Bean(FullName),
    Other,
}

fn read_elements(
    reader: &mut Reader<&[u8]>,
    definitions: &mut Definitions,
) -> Result<(), Box<dyn Error>> {
    let mut open: Vec<OpenElement> = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(element) => {
                let tag = element.local_name().as_ref().to_owned();
                let opened = define(tag, attributes_of(&element)?, open.last(), definitions);
                open.push(opened);
            }
            Event::End(_) => drop(open.pop()),
            Event::Eof => break,
            _ => {}
        }
    }
    match open.pop() {
        Some(unclosed) => Err(IllFormedError::MissingEndTag(unclosed.tag).into()),
        None => Ok(()),
    }
}

fn attributes_of(element: &BytesStart<'_>) -> Result<Attributes, Box<dyn Error>> {
    let mut attributes = Attributes::default();
    for attribute in element.attributes() {
        let attribute = attribute?;
        attributes.set(attribute.key.as_ref(), &unescape(&attribute.value)?);
    }
    Ok(attributes)
}

fn define(
    tag: String,
    attributes: Attributes,
    outer: Option<&OpenElement>,
    definitions: &mut Definitions,
) -> OpenElement {
    let mut module = outer.map(|outer| outer.module.clone()).unwrap_or_default();
    let outer_owner = outer.map_or(&Owner::Other, |outer| &outer.owner);
    let name = FullName::new(&module, attributes.name());
    let mut owner = Owner::Other;
    match tag.as_str() {
        "module" => module = name.to_string(),
        "enum" => {
            definitions.add_enum(LubanEnum::new(&module, &attributes));
            owner = Owner::Enum(name);
        }
        "bean" => {
            let mut bean = Bean::new(&module, &attributes);
            if let Owner::Bean(parent) = outer_owner {
                bean.parent = parent.to_string();
            }
            definitions.add_bean(bean);
            owner = Owner::Bean(name);
        }
        "table" => definitions.add_table(LubanTable::new(&module, &attributes)),
        "refgroup" => {
            let tables = comma_separated(attributes.get("ref"));
            let name = attributes.name().to_owned();
            definitions.ref_groups.insert(name, tables);
        }
        "var" => add_member(outer_owner, attributes, definitions),
        _ => {}
    }
    OpenElement { tag, module, owner }
}

fn add_member(owner: &Owner, attributes: Attributes, definitions: &mut Definitions) {
    match owner {
        Owner::Enum(name) => definitions.enums[name].add_item(&attributes),
        Owner::Bean(name) => definitions.beans[name].add_field(attributes),
        Owner::Other => {}
    }
}
