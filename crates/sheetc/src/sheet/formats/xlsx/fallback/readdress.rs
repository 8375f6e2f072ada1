//! Writes a sheet's XML again with an address on every cell.
//!
//! calamine stops at a damaged address, and loses count of the columns at a damaged value.

use quick_xml::Writer;
use quick_xml::events::{BytesStart, Event};

use super::events::each_event;
use crate::diagnostic::Address;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::workbook::cell_cursor::CellCursor;
use crate::sheet::workbook::package::{Package, PartIndex};

/// A cell whose address is damaged gets a damaged value.
pub(in crate::sheet::formats::xlsx) fn readdressed(
    package: &mut Package<'_>,
    part: PartIndex,
    request: &Request<'_>,
) -> Read<Vec<u8>> {
    package.scan(part, limits::MENDED_SHEET, |_| {})?;
    let mut copy = SheetCopy::default();
    each_event(package, part, request, |event| {
        copy.add(event).map_err(|error| request.damaged(error))
    })?;
    Ok(copy.xml)
}

#[derive(Default)]
struct SheetCopy {
    xml: Vec<u8>,
    cursor: CellCursor,
    /// The cell that is open, if its address is damaged.
    misplaced: Option<MisplacedCell>,
}

struct MisplacedCell {
    likely_address: Address,
    has_content: bool,
}

impl SheetCopy {
    fn add(&mut self, event: Event<'_>) -> std::io::Result<()> {
        if self.misplaced.is_some() {
            self.pass_in_misplaced_cell(&event);
            return Ok(());
        }
        let copied = match event {
            Event::Start(tag) if tag.local_name().as_ref() == "row" => {
                self.cursor.enter_row(&tag);
                Event::Start(without_address(&tag))
            }
            Event::End(tag) if tag.local_name().as_ref() == "row" => {
                self.cursor.leave_row();
                Event::End(tag)
            }
            Event::Start(tag) if tag.local_name().as_ref() == "c" => return self.open_cell(&tag),
            other => other,
        };
        Writer::new(&mut self.xml).write_event(copied)
    }

    fn open_cell(&mut self, tag: &BytesStart<'_>) -> std::io::Result<()> {
        let cell = self.cursor.enter_cell(tag);
        if cell.is_misplaced {
            self.misplaced = Some(MisplacedCell {
                likely_address: cell.address,
                has_content: false,
            });
            return Ok(());
        }
        let mut copy = without_address(tag);
        copy.push_attribute(("r", cell.address.to_string().as_str()));
        Writer::new(&mut self.xml).write_event(Event::Start(copy))
    }

    fn pass_in_misplaced_cell(&mut self, event: &Event<'_>) {
        let Some(cell) = &mut self.misplaced else {
            return;
        };
        match event {
            Event::Start(_) => cell.has_content = true,
            Event::End(tag) if tag.local_name().as_ref() == "c" => {
                if cell.has_content {
                    // calamine rejects a value whose type it does not know.
                    let address = cell.likely_address;
                    let damaged = format!(r#"<c r="{address}" t="damaged"><v>0</v></c>"#);
                    self.xml.extend_from_slice(damaged.as_bytes());
                }
                self.misplaced = None;
            }
            _ => {}
        }
    }
}

fn without_address(tag: &BytesStart<'_>) -> BytesStart<'static> {
    let mut copy = tag.to_owned();
    copy.clear_attributes();
    for attribute in tag.attributes().with_checks(false).flatten() {
        if attribute.key.local_name().as_ref() != "r" {
            copy.push_attribute(attribute);
        }
    }
    copy
}
