//! Excel workbooks.
//!
//! A sheet is read in `one_pass` over its XML. If that meets anything that it does not plainly
//! recognise, it gives up, and the `fallback` reads the sheet from its start through calamine.

mod fallback;
mod formula_results;
mod one_pass;
mod outline;
mod search;
mod stale_results;
mod styles;
mod tables;

use self::fallback::{Fallback, readdressed};
use self::one_pass::{Halt, Lookups, Pass, SharedText};
pub(crate) use self::outline::WorkbookOutline;
pub(in crate::sheet) use self::search::may_hold_text;
use self::stale_results::restore_results;
use self::styles::style_formats;
use super::input_format::{InputFormat, Signature};
use crate::diagnostic::Rule;
use crate::sheet::book::Book;
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::package::{Package, PartIndex};

pub(super) const FORMAT: InputFormat = InputFormat {
    extensions: &["xlsx", "xlsm"],
    signature: Signature::AnyZip,
    read,
};

/// Past this size, inflating a part takes long enough to be worth a thread of its own.
const LARGE_PART_BYTES: u64 = 1 << 20;

fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    XlsxReader::open(bytes, request, LARGE_PART_BYTES)?.read_book()
}

struct XlsxReader<'a> {
    request: Request<'a>,
    package: Package<'a>,
    outline: WorkbookOutline,
    /// There are none if the styles or the shared text were not recognised.
    lookups: Option<Lookups>,
    /// It is opened for the first sheet that needs it.
    fallback: Option<Fallback<'a>>,
    large_bytes: u64,
}

impl<'a> XlsxReader<'a> {
    fn open(bytes: &'a [u8], request: &Request<'a>, large_bytes: u64) -> Read<Self> {
        let mut package = Package::open(bytes, request)?;
        package.measure_small_parts()?;
        let mut outline = WorkbookOutline::read(&mut package)?;
        if outline.has_stale_results {
            restore_results(&mut package, &outline)?;
            outline = WorkbookOutline::read(&mut package)?;
        }
        let lookups = match read_lookups(&mut package, &outline, large_bytes) {
            Ok(lookups) => Some(lookups),
            Err(Halt::Unrecognised) => None,
            Err(Halt::Refused(finding)) => return Err(finding),
        };
        Ok(Self {
            request: *request,
            package,
            outline,
            lookups,
            fallback: None,
            large_bytes,
        })
    }

    fn read_book(mut self) -> Read<Book> {
        let request = self.request;
        let mut tabs = if self.lookups.is_some() {
            self.outline.tabs.clone()
        } else {
            let fallback = Fallback::open(&mut self.package, &self.outline, &request)?;
            self.fallback.insert(fallback).tabs()
        };
        tables::add_tables(&mut tabs, &self.outline, &mut self.package);
        Ok(Book::read(tabs, &request, |tab| self.read_sheet(tab)))
    }

    fn read_sheet(&mut self, tab: &Tab) -> Read<Grid> {
        let part = self.outline.part_of(tab.name_or_empty());
        let part = part.ok_or_else(|| self.request.missing_part(tab))?;
        match self.read_in_one_pass(tab, part) {
            Ok(grid) => Ok(grid),
            Err(Halt::Unrecognised) => self.read_through_calamine(tab, part),
            Err(Halt::Refused(finding)) => Err(finding),
        }
    }

    fn read_in_one_pass(&mut self, tab: &Tab, part: PartIndex) -> Pass<Grid> {
        let lookups = self.lookups.as_ref().ok_or(Halt::Unrecognised)?;
        let grid = GridBuilder::new(self.request.file, tab.name.clone());
        one_pass::read_sheet(&mut self.package, part, lookups, grid, self.large_bytes)
    }

    fn read_through_calamine(&mut self, tab: &Tab, part: PartIndex) -> Read<Grid> {
        let fallback = match self.fallback.take() {
            Some(fallback) => fallback,
            None => Fallback::open(&mut self.package, &self.outline, &self.request)?,
        };
        let fallback = self.fallback.insert(fallback);
        match fallback.read_sheet(&mut self.package, part, tab) {
            Err(finding) if finding.rule == Rule::UnreadableFile => {
                self.read_readdressed(tab, part).map_err(|_| finding)
            }
            read => read,
        }
    }

    /// Reads a copy of the sheet in which every cell has an address that calamine accepts.
    fn read_readdressed(&mut self, tab: &Tab, part: PartIndex) -> Read<Grid> {
        let xml = readdressed(&mut self.package, part, &self.request)?;
        let path = self.package.path(part).unwrap_or_default();
        let mut copy = self.package.reopened_with_part(&path, &xml)?;
        drop(xml);
        let part = copy
            .find(&path)
            .ok_or_else(|| self.request.missing_part(tab))?;
        Fallback::open(&mut copy, &self.outline, &self.request)?.read_sheet(&mut copy, part, tab)
    }
}

fn read_lookups(
    package: &mut Package<'_>,
    outline: &WorkbookOutline,
    large_bytes: u64,
) -> Pass<Lookups> {
    if !outline.is_whole {
        return Err(Halt::Unrecognised);
    }
    let styles = package.small_part(&outline.styles_path)?;
    let formats = style_formats(&styles).ok_or(Halt::Unrecognised)?;
    let shared_text = match package.find(&outline.shared_text_path) {
        Some(part) => SharedText::read(package, part, large_bytes)?,
        None => SharedText::default(),
    };
    Ok(Lookups {
        shared_text,
        formats,
        date_system: outline.date_system,
        calculation: outline.calculation,
    })
}

#[cfg(test)]
mod tests;
