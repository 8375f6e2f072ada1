//! Replaces cells of an Excel workbook. Other cells keep their XML, and other parts their bytes.

use std::{
    collections::BTreeMap,
    io::{Cursor, Write},
    ops::Range,
};

use quick_xml::events::{BytesStart, Event};

use super::{Refusals, Spot, edit::Edit, holds_formula, unproven};
use crate::diagnostic::{Address, Col, Text, text};
use crate::sheet::package::{Package, attribute, elements};
use crate::sheet::{Read, Request, limits, xlsx::outline};

/// A block of cells, by its first and its last.
#[derive(Clone, Copy)]
struct Area(Address, Address);

impl Area {
    fn of(element: &BytesStart<'_>) -> Option<Self> {
        let range = attribute(element, "ref")?.replace('$', "");
        let (from, to) = range.split_once(':').unwrap_or((&range, &range));
        Some(Self(Address::parse(from)?, Address::parse(to)?))
    }

    fn holds(self, cell: Address) -> bool {
        (self.0.row..=self.1.row).contains(&cell.row)
            && (self.0.col..=self.1.col).contains(&cell.col)
    }
}

/// What a sheet's XML says about the cells that are to change.
#[derive(Default)]
struct Survey<'x> {
    /// Each cell's opening tag and the place of its whole element.
    cells: Vec<(Address, BytesStart<'x>, Range<usize>)>,
    /// The formulas that give any of them its value.
    formulas: Vec<Area>,
}

pub(super) fn edit(
    bytes: &[u8],
    request: &Request<'_>,
    edits: &BTreeMap<Spot, Edit>,
    refusals: &mut Refusals,
) -> Result<Vec<u8>, Text> {
    let mut package =
        Package::open(bytes, request).map_err(|finding| finding.message.text().clone())?;
    let parts = outline(&mut package)
        .map_err(|finding| finding.message.text().clone())?
        .parts;
    let mut sheets: BTreeMap<_, BTreeMap<Address, &Edit>> = BTreeMap::new();
    for ((sheet, cell), edit) in edits {
        sheets.entry(sheet).or_default().insert(*cell, edit);
    }
    let mut rewritten = BTreeMap::new();
    for (sheet, edits) in sheets {
        let part = *sheet
            .as_deref()
            .and_then(|name| parts.get(name))
            .ok_or_else(unproven)?;
        let mut xml = Vec::new();
        package
            .scan(part, limits::SHEET, |piece| xml.extend(piece))
            .map_err(|finding| finding.message.text().clone())?;
        let labels =
            table_labels(&mut package, part).map_err(|finding| finding.message.text().clone())?;
        let Survey { cells, formulas } = survey(&xml, &edits).ok_or_else(unproven)?;
        let (mut out, mut done) = (Vec::new(), 0);
        for (cell, tag, place) in cells {
            if formulas.iter().any(|area| area.holds(cell)) {
                refusals.insert((sheet.clone(), cell), holds_formula());
            } else if labels.iter().any(|area| area.holds(cell)) {
                let why = text!(
                    "the cell names a column of an Excel table, which formulas may refer to",
                    "수식이 참조할 수 있는 Excel 표의 열 이름입니다"
                );
                refusals.insert((sheet.clone(), cell), why);
            } else {
                out.extend(&xml[done..place.start]);
                out.extend(element(&tag, edits[&cell]).bytes());
                done = place.end;
            }
        }
        if done > 0 {
            out.extend(&xml[done..]);
            rewritten.insert(part, out);
        }
    }
    repack(&mut package, &rewritten).map_err(|_| unproven())
}

/// The header rows of a sheet's Excel tables. Excel takes a workbook for damaged if they differ
/// from the names in the table's own part.
fn table_labels(package: &mut Package<'_>, part: usize) -> Read<Vec<Area>> {
    let (name, mut areas) = (
        package.name(part).unwrap_or_default().replace('\\', "/"),
        Vec::new(),
    );
    for [_, _, path] in package
        .relationships(name.trim_start_matches('/'))?
        .iter()
        .filter(|link| link[1] == "table")
    {
        let xml = package.small_part(path)?;
        let tables = elements(&xml, "table");
        let headed = tables
            .iter()
            .filter(|table| attribute(table, "headerRowCount").as_deref() != Some("0"));
        areas.extend(headed.filter_map(Area::of).map(|Area(from, to)| {
            Area(
                from,
                Address {
                    row: from.row,
                    ..to
                },
            )
        }));
    }
    Ok(areas)
}

fn survey<'x>(xml: &'x [u8], edits: &BTreeMap<Address, &Edit>) -> Option<Survey<'x>> {
    // The parser does not count a byte order mark in its positions.
    let body = xml.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(xml);
    let (mut reader, mark) = (quick_xml::Reader::from_reader(body), xml.len() - body.len());
    let (mut found, mut open) = (Survey::default(), None);
    // A row or a cell that does not state its address follows the one before it.
    let mut next = Address {
        row: 0,
        col: Col(0),
    };
    let mut cell = next;
    loop {
        let start = mark + reader.buffer_position() as usize;
        let event = reader.read_event().ok()?;
        let is_empty = matches!(event, Event::Empty(_));
        match event {
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "row" => {
                    let stated = attribute(&tag, "r")
                        .and_then(|row| row.parse::<u32>().ok()?.checked_sub(1));
                    next = Address {
                        row: stated.unwrap_or(next.row).saturating_add(is_empty.into()),
                        col: Col(0),
                    };
                }
                "c" => {
                    cell = attribute(&tag, "r")
                        .and_then(|name| Address::parse(&name))
                        .unwrap_or(next);
                    next.col = Col(cell.col.0.saturating_add(1));
                    open = (!is_empty && edits.contains_key(&cell)).then_some((tag, start));
                }
                "f" => {
                    // An array formula is written in its first cell only; a shared one in each.
                    let spread = Area::of(&tag)
                        .filter(|_| attribute(&tag, "t").as_deref() != Some("shared"));
                    found.formulas.extend(
                        spread
                            .into_iter()
                            .chain(open.is_some().then_some(Area(cell, cell))),
                    );
                }
                _ => {}
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                "row" => next.row = next.row.saturating_add(1),
                "c" => {
                    let end = mark + reader.buffer_position() as usize;
                    found
                        .cells
                        .extend(open.take().map(|(tag, start)| (cell, tag, start..end)));
                }
                "sheetData" => return Some(found),
                _ => {}
            },
            Event::Eof => return Some(found),
            _ => {}
        }
    }
}

/// A cell with its old attributes and its new value. Text is inline, so shared strings stay as they are.
fn element(tag: &BytesStart<'_>, edit: &Edit) -> String {
    let name = tag.name();
    let name: &str = name.as_ref();
    let prefix = name.strip_suffix('c').unwrap_or_default();
    let mut out = format!("<{name}");
    for kept in tag
        .attributes()
        .with_checks(false)
        .flatten()
        .filter(|found| found.key.as_ref() != "t")
    {
        let key: &str = kept.key.as_ref();
        out += &format!(" {key}=\"{}\"", kept.value.replace('"', "&quot;"));
    }
    out + &match edit.number {
        Some(number) => format!("><{prefix}v>{number}</{prefix}v></{name}>"),
        None => format!(
            " t=\"inlineStr\"><{prefix}is><{prefix}t xml:space=\"preserve\">{}</{prefix}t></{prefix}is></{name}>",
            escaped(&edit.new)
        ),
    }
}

/// Text as a workbook stores it, where `_x000D_` stands for a character that XML cannot keep.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let looks_escaped = matches!(text.as_bytes()[at..], [b'_', b'x', _, _, _, _, b'_', ..]);
        let is_unfit = matches!(c, '\0'..='\x08' | '\x0B'..='\x1F' | '\u{FFFE}' | '\u{FFFF}');
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            _ if looks_escaped || is_unfit => out += &format!("_x{:04X}_", u32::from(c)),
            _ => out.push(c),
        }
    }
    out
}

fn repack(
    package: &mut Package<'_>,
    rewritten: &BTreeMap<usize, Vec<u8>>,
) -> zip::result::ZipResult<Vec<u8>> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.set_raw_comment(package.archive.comment().into())?;
    for part in 0..package.archive.len() {
        let name = package.name(part).unwrap_or_default();
        let file = package.archive.by_index_raw(part)?;
        if let Some(content) = rewritten.get(&part) {
            writer.start_file(name, file.options())?;
            writer.write_all(content)?;
        } else {
            writer.raw_copy_file(file)?;
        }
    }
    Ok(writer.finish()?.into_inner())
}
