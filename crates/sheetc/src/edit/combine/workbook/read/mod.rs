//! One version of a workbook, read so that its cells can be compared and copied as they are written.

mod archive;
mod sheet;
mod tags;
mod value;

use std::ops::Range;

use rayon::prelude::*;

pub(super) use self::archive::{Archive, CONTENT_TYPES, Link, links_path};
pub(super) use self::sheet::{FormulaKind, Sheet, SheetCell, SheetFormula, SheetRow};
use self::tags::Tags;
pub(super) use self::tags::attributes;
use self::value::ValueKind;
pub(super) use self::value::{Text, Value};
use super::xml::{Document, Element, is_true};
use crate::edit::refusal::Refusal;
use crate::sheet::Request;
use crate::sheet::raw::{Package, WorkbookOutline, main_part};

#[derive(Default)]
pub(crate) struct Workbook {
    pub(super) archive: Archive,
    pub(super) main_path: String,
    pub(super) main: Document,
    pub(super) styles: Document,
    pub(super) theme: Option<Document>,
    /// In the order of a book's tabs.
    pub(super) sheets: Vec<Sheet>,
    shared_text: String,
    /// What is in each item of `shared_text`.
    shared_items: Vec<Range<usize>>,
}

impl Workbook {
    pub(super) fn read(bytes: &[u8], request: &Request<'_>) -> Result<Self, Refusal> {
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        let mut package = Package::open(bytes, request)?;
        let outline = WorkbookOutline::read(&mut package)?;
        let main_path = main_part(&mut package)?;
        let mut archive = Archive::read(&mut package)?;
        let mut sheet_parts = Vec::new();
        for (name, part) in outline.sheet_parts() {
            let path = package.path(part).unwrap_or_default();
            sheet_parts.push((name, archive.take_text(&path)?, path));
        }
        let sheets = sheet_parts.into_par_iter().map(|(name, xml, path)| {
            Sheet::read(name, &path, xml).ok_or(Refusal::UnusualPart(path))
        });
        let mut workbook = Self {
            sheets: sheets.collect::<Result<_, _>>()?,
            main: archive.required_document(&main_path)?,
            main_path,
            archive,
            ..Self::default()
        };
        if let Some(path) = workbook.path_of("styles") {
            workbook.styles = workbook.archive.required_document(&path)?;
        }
        let theme = workbook.path_of("theme");
        workbook.theme = theme.and_then(|path| workbook.archive.document(&path));
        if let Some(path) = workbook.path_of("sharedStrings") {
            workbook.shared_text = workbook.archive.take_text(&path)?;
            workbook.shared_items = shared_items(&workbook.shared_text);
        }
        Ok(workbook)
    }

    /// The path of the one part of a kind. With no link to it, it has its usual name and place.
    pub(super) fn path_of(&self, kind: &str) -> Option<String> {
        let links = self.archive.links(&self.main_path);
        let linked = links.iter().find(|link| link.kind() == kind);
        let path = linked.map_or_else(|| format!("xl/{kind}.xml"), |link| link.target.clone());
        self.archive.has(&path).then_some(path)
    }

    /// A sheet's entry in the list of tabs.
    pub(super) fn entry_of(&self, sheet: &Sheet) -> Option<&Element> {
        let mut entries = self.main.root.list("sheets");
        entries.find(|entry| entry.get("name") == Some(&sheet.name))
    }

    /// Whether its writer asked for it to be calculated on opening, as those do that cannot calculate.
    pub(super) fn awaits_calculation(&self) -> bool {
        let settings = self.main.root.child("calcPr");
        let request = settings.and_then(|settings| settings.get("fullCalcOnLoad"));
        request.is_some_and(is_true)
    }

    /// A cell's value, or its formula's stored result.
    #[inline]
    pub(super) fn value<'a>(&'a self, sheet: &'a Sheet, cell: &SheetCell) -> Value<'a> {
        let (kind, stored) = self.stored(sheet, cell);
        Value::of(kind, stored)
    }

    /// The same as it is written, with a shared text in place of its number.
    #[inline]
    pub(super) fn stored<'a>(&'a self, sheet: &'a Sheet, cell: &SheetCell) -> (ValueKind, &'a str) {
        let stored = sheet.stored_value(cell);
        if cell.kind != ValueKind::SharedText || stored.is_empty() {
            return (cell.kind, stored);
        }
        let index = stored.trim_ascii().parse::<usize>().ok();
        match index.and_then(|index| self.shared_items.get(index)) {
            Some(item) => (ValueKind::InlineText, &self.shared_text[item.clone()]),
            None => (ValueKind::Error, "#REF!"),
        }
    }
}

fn shared_items(xml: &str) -> Vec<Range<usize>> {
    let mut items = Vec::new();
    let mut tags = Tags::new(xml);
    while let Some(tag) = tags.next() {
        if tag.opens("si") {
            items.extend(tags.inside(&tag));
        }
    }
    items
}
