//! Excel workbooks, through calamine's streaming reader.
//!
//! A sheet is surveyed, for its size and its merges, and then its cells are read.

mod cells;
mod outline;
mod stoppable;
mod survey;

use std::sync::atomic::{AtomicBool, Ordering};

use calamine::{Reader, Xlsx};

use self::cells::{ValueGaps, mark_uncalculated, read_values};
pub(crate) use self::outline::WorkbookOutline;
use self::stoppable::Stoppable;
use self::survey::{SheetSurvey, survey};
use super::input_format::{InputFormat, Signature};
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::book::Book;
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::calamine_values::worksheets;
use crate::sheet::workbook::package::{Package, PartIndex};

pub(super) const FORMAT: InputFormat = InputFormat {
    extensions: &["xlsx", "xlsm"],
    signature: Signature::AnyZip,
    read,
};

/// Past this inflated size, surveying a sheet takes long enough to be worth a thread of its own.
const LARGE_SHEET_BYTES: u64 = 4 << 20;

fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    read_with_threads_past(LARGE_SHEET_BYTES, bytes, request)
}

fn read_with_threads_past(large_bytes: u64, bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let mut package = Package::open(bytes, request)?;
    package.measure_shared_parts()?;
    let outline = WorkbookOutline::read(&mut package)?;
    let stop = AtomicBool::new(false);
    let workbook = Xlsx::new(Stoppable::new(bytes, &stop));
    let workbook = workbook.map_err(|error| request.damaged(error))?;
    let tabs = worksheets(workbook.sheets_metadata());
    let mut reader = XlsxReader {
        request: *request,
        package,
        outline,
        workbook,
        stop: &stop,
        large_bytes,
    };
    Ok(Book::read(tabs, request, |tab| reader.read_sheet(tab)))
}

struct XlsxReader<'a> {
    request: Request<'a>,
    package: Package<'a>,
    outline: WorkbookOutline,
    workbook: Xlsx<Stoppable<'a>>,
    /// Set when a survey refuses the sheet that `workbook` is reading.
    stop: &'a AtomicBool,
    large_bytes: u64,
}

/// What is known of a sheet once its values are read.
struct FirstPass {
    survey: SheetSurvey,
    gaps: ValueGaps,
}

impl XlsxReader<'_> {
    fn read_sheet(&mut self, tab: &Tab) -> Read<Grid> {
        let part = self.outline.part_of(tab.name_or_empty());
        let part = part.ok_or_else(|| self.request.missing_part(tab))?;
        let mut grid = GridBuilder::new(self.request.file, tab.name.clone());
        self.stop.store(false, Ordering::Relaxed);
        let size = self.package.stated_size(part);
        let FirstPass { survey, gaps } = if size.is_some_and(|size| size > self.large_bytes) {
            self.survey_while_reading(tab, part, &mut grid)?
        } else {
            self.survey_then_read(tab, part, &mut grid)?
        };
        grid.add_merges(survey.merges);
        // Looking at the formulas takes another pass, which is made only if it can find something.
        let calculation = self.outline.calculation;
        if survey.has_formulas && (gaps == ValueGaps::Present || calculation.is_pending()) {
            mark_uncalculated(
                &mut self.workbook,
                tab,
                calculation,
                &mut grid,
                &self.request,
            )?;
        }
        Ok(grid.finish())
    }

    fn survey_then_read(
        &mut self,
        tab: &Tab,
        part: PartIndex,
        grid: &mut GridBuilder,
    ) -> Read<FirstPass> {
        let survey = survey(&mut self.package, part, tab, &self.request)?;
        let gaps = read_values(&mut self.workbook, tab, grid, &self.request)?;
        Ok(FirstPass { survey, gaps })
    }

    /// The survey is the quicker of the two, so it stops the reading before that goes past a limit.
    fn survey_while_reading(
        &mut self,
        tab: &Tab,
        part: PartIndex,
        grid: &mut GridBuilder,
    ) -> Read<FirstPass> {
        let request = &self.request;
        std::thread::scope(|scope| {
            let surveying = scope.spawn(|| {
                survey(&mut self.package, part, tab, request)
                    .inspect_err(|_| self.stop.store(true, Ordering::Relaxed))
            });
            let gaps = read_values(&mut self.workbook, tab, grid, request);
            // The survey's finding comes first, because a reading that it stopped only looks damaged.
            let survey = surveying
                .join()
                .map_err(|_| request.failure(UnreadableFile::Truncated))??;
            Ok(FirstPass {
                survey,
                gaps: gaps?,
            })
        })
    }
}

#[cfg(test)]
mod tests;
