//! Renames the column of an Excel table whose header cell changes.
//!
//! Excel takes a workbook for damaged if a header differs from the name in the table's own part, and
//! formulas refer to the column by that name.

use std::ops::Range;

use quick_xml::escape::{partial_escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::area::CellArea;
use super::cell_xml::escaped;
use super::locate::{BYTE_ORDER_MARK, locate_cells};
use super::repack::RewrittenParts;
use super::structured_references::{ColumnRename, is_same_name};
use crate::diagnostic::Address;
use crate::edit::cell_edit::{CellEdits, NewContent};
use crate::edit::refusal::{Refusal, RefusedCells};
use crate::sheet::Read;
use crate::sheet::raw::{
    CellCursor, Package, PartIndex, WorkbookOutline, attribute, elements, main_part, relationships,
    without_excel_escapes,
};

/// The elements whose text is a formula, in sheets, in tables and in the workbook's own part.
pub(crate) const FORMULA_ELEMENTS: [&str; 7] = [
    "f",
    "formula",
    "formula1",
    "formula2",
    "calculatedColumnFormula",
    "totalsRowFormula",
    "definedName",
];
/// Excel allows a column's name no more characters.
const LONGEST_NAME: usize = 255;

struct ExcelTable {
    name: String,
    part: PartIndex,
    sheet: PartIndex,
    area: CellArea,
    has_header: bool,
    /// Whether a query or an XML map fills it, and so has names for its columns too.
    is_linked: bool,
}

/// The parts that change with the headers among `edits`, whose own cells are not yet edited there.
pub(super) fn rename_table_columns(
    package: &mut Package<'_>,
    outline: &WorkbookOutline,
    edits: &CellEdits,
    refused: &mut RefusedCells,
) -> Result<RewrittenParts, Refusal> {
    let tables = excel_tables(package, outline)?;
    let mut book = EditedBook {
        package,
        outline,
        tables: &tables,
        rewritten: RewrittenParts::new(),
    };
    for (place, content) in edits {
        let sheet = place.sheet.as_deref().and_then(|it| outline.part_of(it));
        let mut on_sheet = tables.iter().filter(|table| Some(table.sheet) == sheet);
        let table = on_sheet.find(|it| it.has_header && it.area.top_row().holds(place.address));
        let Some(table) = table else {
            continue;
        };
        match book.with_header(table, place.address, content) {
            Some(parts) => book.rewritten.extend(parts),
            None => drop(refused.insert(place.clone(), Refusal::ExcelTableHeader)),
        }
    }
    Ok(book.rewritten)
}

fn excel_tables(package: &mut Package<'_>, outline: &WorkbookOutline) -> Read<Vec<ExcelTable>> {
    let mut tables = Vec::new();
    for (_, sheet) in outline.sheet_parts() {
        let path = package.path(sheet).unwrap_or_default();
        let links = relationships(package, &path)?;
        for link in links.iter().filter(|link| link.kind == "table") {
            let xml = package.small_part(&link.target)?;
            if let Some(part) = package.find(&link.target)
                && let Some(tag) = elements(&xml, "table").first()
            {
                tables.extend(ExcelTable::of(tag, part, sheet));
            }
        }
    }
    Ok(tables)
}

impl ExcelTable {
    fn of(tag: &BytesStart<'_>, part: PartIndex, sheet: PartIndex) -> Option<Self> {
        let name = attribute(tag, "displayName").or_else(|| attribute(tag, "name"));
        Some(Self {
            name: name.unwrap_or_default(),
            part,
            sheet,
            area: CellArea::of(tag)?,
            has_header: attribute(tag, "headerRowCount").as_deref() != Some("0"),
            is_linked: attribute(tag, "tableType").is_some_and(|kind| kind != "worksheet"),
        })
    }
}

struct EditedBook<'a, 'p> {
    package: &'a mut Package<'p>,
    outline: &'a WorkbookOutline,
    tables: &'a [ExcelTable],
    rewritten: RewrittenParts,
}

impl EditedBook<'_, '_> {
    /// The parts that change with one header. There is no answer if that cannot be done safely.
    fn with_header(
        &mut self,
        table: &ExcelTable,
        header: Address,
        content: &NewContent,
    ) -> Option<RewrittenParts> {
        let new = content.text.as_str();
        let sheet_xml = self.xml(table.sheet)?;
        let located = locate_cells(&sheet_xml, &|address| address == header)?;
        let is_formula = located.formulas.iter().any(|area| area.holds(header));
        if is_formula || table.is_linked || content.number.is_some() {
            return None;
        }
        let table_xml = self.xml(table.part)?;
        let names = column_names(&table_xml);
        let position = usize::from(header.col.0 - table.area.columns().start().0);
        let old = names.get(position)?;
        if !may_be_called(new, position, &names) {
            return None;
        }
        let rename = ColumnRename {
            table: &table.name,
            old,
            new,
        };
        let mut changed = RewrittenParts::new();
        for part in self.parts_with_formulas()? {
            let xml = self.xml(part)?;
            let edits = PartRenamer::new(&rename, table, position, part).edits(&xml)?;
            if !edits.is_empty() {
                changed.insert(part, spliced(&xml, edits));
            }
        }
        Some(changed)
    }

    fn parts_with_formulas(&mut self) -> Option<Vec<PartIndex>> {
        let main_path = main_part(self.package).ok()?;
        let mut parts = vec![self.package.find(&main_path)?];
        parts.extend(self.outline.sheet_parts().map(|(_, part)| part));
        parts.extend(self.tables.iter().map(|table| table.part));
        Some(parts)
    }

    fn xml(&mut self, part: PartIndex) -> Option<Vec<u8>> {
        match self.rewritten.get(&part) {
            Some(xml) => Some(xml.clone()),
            None => self.package.sheet_part(part).ok(),
        }
    }
}

fn column_names(table_xml: &[u8]) -> Vec<String> {
    let columns = elements(table_xml, "tableColumn").into_iter();
    let names = columns.map(|tag| attribute(&tag, "name").unwrap_or_default());
    names.map(|it| without_excel_escapes(&it).into()).collect()
}

fn may_be_called(new: &str, position: usize, names: &[String]) -> bool {
    let mut others = names.iter().enumerate().filter(|(at, _)| *at != position);
    let is_taken = others.any(|(_, name)| is_same_name(name, new));
    !is_taken && (1..=LONGEST_NAME).contains(&new.chars().count())
}

/// A range of a part's bytes, and the XML that is to stand there.
type XmlEdit = (Range<usize>, String);

/// Goes through one part for the column's name.
struct PartRenamer<'a> {
    rename: &'a ColumnRename<'a>,
    table: &'a ExcelTable,
    /// The column's, among those of its table.
    position: usize,
    part: PartIndex,
    columns_seen: usize,
    cursor: CellCursor,
    is_inside_table: bool,
}

impl<'a> PartRenamer<'a> {
    fn new(
        rename: &'a ColumnRename<'a>,
        table: &'a ExcelTable,
        position: usize,
        part: PartIndex,
    ) -> Self {
        Self {
            rename,
            table,
            position,
            part,
            columns_seen: 0,
            cursor: CellCursor::default(),
            is_inside_table: part == table.part,
        }
    }

    /// In the order of the XML. There is no answer if it is not well formed.
    fn edits(mut self, xml: &[u8]) -> Option<Vec<XmlEdit>> {
        // The parser does not count a byte order mark in its positions.
        let body = xml.strip_prefix(BYTE_ORDER_MARK).unwrap_or(xml);
        let mark_len = xml.len() - body.len();
        let mut reader = quick_xml::Reader::from_reader(body);
        let mut edits = Vec::new();
        // Where the text starts, while a formula's element is the last that has opened.
        let mut formula_start = None;
        loop {
            let start = mark_len + reader.buffer_position() as usize;
            let event = reader.read_event().ok()?;
            let end = mark_len + reader.buffer_position() as usize;
            match event {
                Event::Start(tag) => {
                    let is_formula = FORMULA_ELEMENTS.contains(&tag.local_name().as_ref());
                    formula_start = is_formula.then_some(end);
                    edits.extend(self.enter(&tag, start));
                }
                Event::Empty(tag) => edits.extend(self.enter(&tag, start)),
                Event::End(tag) if tag.local_name().as_ref() == "row" => self.cursor.leave_row(),
                Event::End(tag) if tag.local_name().as_ref() == "sheetData" => {
                    self.is_inside_table = false;
                }
                Event::End(_) => {
                    if let Some(text_start) = formula_start.take() {
                        edits.extend(self.formula(xml, text_start..start)?);
                    }
                }
                Event::Eof => return Some(edits),
                _ => {}
            }
        }
    }

    /// Gives an edit if the tag, which starts at `start`, is the column's own.
    fn enter(&mut self, tag: &BytesStart<'_>, start: usize) -> Option<XmlEdit> {
        match tag.local_name().as_ref() {
            "row" => self.cursor.enter_row(tag),
            "c" if self.part == self.table.sheet => {
                let address = self.cursor.enter_cell(tag).address;
                self.is_inside_table = self.table.area.holds(address);
            }
            "tableColumn" if self.part == self.table.part => {
                self.columns_seen += 1;
                if self.columns_seen == self.position + 1 {
                    let inside = start + "<".len();
                    return Some((inside..inside + tag.len(), named(tag, self.rename.new)));
                }
            }
            _ => {}
        }
        None
    }

    /// The edit that a formula needs, if any. There is no answer if it cannot be edited.
    fn formula(&self, xml: &[u8], text: Range<usize>) -> Option<Option<XmlEdit>> {
        let written = str::from_utf8(&xml[text.clone()]).ok()?;
        if !written.contains('[') {
            return Some(None);
        }
        // A `<` starts markup, such as a CDATA section.
        let formula = unescape(written).ok().filter(|_| !written.contains('<'))?;
        let renamed = self.rename.in_formula(&formula, self.is_inside_table)?;
        Some((renamed != formula).then(|| (text, partial_escape(renamed).into_owned())))
    }
}

/// What stands between a tag's brackets, with another `name`.
fn named(tag: &BytesStart<'_>, name: &str) -> String {
    let element = tag.name();
    let element: &str = element.as_ref();
    let mut written = element.to_owned();
    for attribute in tag.attributes().with_checks(false).flatten() {
        let key: &str = attribute.key.as_ref();
        let value = match key {
            "name" => escaped(name)
                .replace('\n', "_x000a_")
                .replace('\t', "_x0009_"),
            _ => attribute.value.to_string(),
        };
        written += &format!(" {key}=\"{}\"", value.replace('"', "&quot;"));
    }
    written
}

fn spliced(xml: &[u8], edits: Vec<XmlEdit>) -> Vec<u8> {
    let mut patched = Vec::new();
    let mut done = 0;
    for (range, new) in edits {
        patched.extend_from_slice(&xml[done..range.start]);
        patched.extend_from_slice(new.as_bytes());
        done = range.end;
    }
    patched.extend_from_slice(&xml[done..]);
    patched
}
