//! Reads a sheet through calamine, which takes any XML, at the cost of several passes.

mod cells;
mod events;
mod readdress;
mod rejected;
mod survey;

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use quick_xml::escape::escape;

use self::cells::read_values;
pub(super) use self::readdress::readdressed;
use self::rejected::mark_rejected;
use self::survey::survey;
use super::outline::{Calculation, WorkbookOutline};
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::archive_bytes::ArchiveBytes;
use crate::sheet::workbook::calamine_values::worksheets;
use crate::sheet::workbook::dates::DateSystem;
use crate::sheet::workbook::package::{Package, PartIndex};

pub(super) struct Fallback<'a> {
    request: Request<'a>,
    workbook: Xlsx<Cursor<ArchiveBytes<'a>>>,
    calculation: Calculation,
}

impl<'a> Fallback<'a> {
    pub(super) fn open(
        package: &mut Package<'a>,
        outline: &WorkbookOutline,
        request: &Request<'a>,
    ) -> Read<Self> {
        package.measure_shared_parts()?;
        // calamine refuses a whole workbook for one tab that has no part.
        let bytes = if outline.is_whole && outline.lists_tab_without_link {
            package.with_part(&outline.main_path, plain_main_part(outline).as_bytes())?
        } else {
            package.bytes()
        };
        let workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| request.damaged(error))?;
        Ok(Self {
            request: *request,
            workbook,
            calculation: outline.calculation,
        })
    }

    pub(super) fn tabs(&self) -> Vec<Tab> {
        worksheets(self.workbook.sheets_metadata())
    }

    pub(super) fn read_sheet(
        &mut self,
        package: &mut Package<'_>,
        part: PartIndex,
        tab: &Tab,
    ) -> Read<Grid> {
        let request = &self.request;
        let survey = survey(package, part, tab, request)?;
        let mut grid = GridBuilder::new(request.file, tab.name.clone());
        let workbook = &mut self.workbook;
        let rejected = read_values(workbook, tab, &survey, self.calculation, &mut grid, request)?;
        if !rejected.is_empty() {
            mark_rejected(package, part, &rejected, &mut grid, request)?;
        }
        grid.add_merges(survey.merges);
        Ok(grid.finish())
    }
}

/// A main part that lists only the worksheets that have links.
fn plain_main_part(outline: &WorkbookOutline) -> String {
    let is_1904 = outline.date_system == DateSystem::From1904;
    let mut xml = format!(r#"<workbook><workbookPr date1904="{is_1904}"/><sheets>"#);
    for tab in &outline.tabs {
        if let Some(link) = outline.link_of(tab.name_or_empty()) {
            let name = escape(tab.name_or_empty());
            let link = escape(link);
            let state = if tab.hidden { "hidden" } else { "visible" };
            xml += &format!(r#"<sheet name="{name}" state="{state}" r:id="{link}"/>"#);
        }
    }
    xml + "</sheets></workbook>"
}
