//! The number formats of an xlsb workbook's styles and cells, and the merges and bad booleans that
//! the same pass meets. Records are named as in \[MS-XLSB\].

use super::cell_records::{ROW_WIDTH, RecordCursor};
use super::records::{XlsbRecord, each_record, wide_text};
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::grid::Merge;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::workbook::number_format::NumberFormat;
use crate::sheet::workbook::package::Package;
use crate::sheet::workbook::styles::Styles;

const STYLES_PART: &str = "xl/styles.bin";

/// `BrtFmt`: a format's id, then its code.
const FORMAT_RECORD: usize = 44;
/// `BrtXF`: the id of a style's parent, then that of its format.
const STYLE_RECORD: usize = 47;
/// `BrtBeginCellXFs`. The styles before it are named styles, to which no cell refers directly.
const CELL_STYLES_START: usize = 617;

/// `BrtMergeCell`: the first and the last row, then the first and the last column.
const MERGE_RECORD: usize = 176;

/// The width of the id of a format or a style, in bytes.
const ID_WIDTH: usize = 2;

pub(super) fn read_styles(package: &mut Package<'_>, request: &Request<'_>) -> Read<Styles> {
    let mut styles = Styles::default();
    let mut in_cell_styles = false;
    each_record(
        package,
        STYLES_PART,
        limits::SMALL_PART,
        request,
        |record| {
            let first_id = record.number(0, ID_WIDTH);
            let second_id = record.number(ID_WIDTH, ID_WIDTH);
            match (record.kind, first_id, second_id) {
                (CELL_STYLES_START, ..) => in_cell_styles = true,
                (FORMAT_RECORD, Some(id), Some(_)) => {
                    let (code, _) = wide_text(&record.body[ID_WIDTH..]).unwrap_or_default();
                    styles.define_format(id as u16, &code);
                }
                (STYLE_RECORD, _, Some(id)) if in_cell_styles => styles.add_style(id as u16),
                _ => {}
            }
        },
    )?;
    Ok(styles)
}

/// A number whose format says something.
pub(super) struct FormattedCell {
    /// How many values come before it in the sheet.
    pub(super) values_before: usize,
    pub(super) format: NumberFormat,
}

#[derive(Default)]
pub(super) struct SheetFormats {
    /// In the order of the sheet's records.
    pub(super) cells: Vec<FormattedCell>,
    /// How many cells hold a value of any kind.
    pub(super) value_count: usize,
    /// At most one more than a sheet may have.
    pub(super) merges: Vec<Merge>,
    pub(super) has_bad_boolean: bool,
    cursor: RecordCursor,
}

impl SheetFormats {
    pub(super) fn read(
        package: &mut Package<'_>,
        path: &str,
        styles: &Styles,
        request: &Request<'_>,
    ) -> Read<Self> {
        let mut formats = Self::default();
        each_record(package, path, limits::SHEET, request, |record| {
            formats.add_record(record, styles);
        })?;
        if formats.cursor.met_row_without_number {
            return Err(request.failure(UnreadableFile::Truncated));
        }
        Ok(formats)
    }

    fn add_record(&mut self, record: XlsbRecord<'_>, styles: &Styles) {
        if record.kind == MERGE_RECORD && self.merges.len() <= limits::MERGES {
            self.merges.extend(merge_in(record));
        }
        let Some(cell) = self.cursor.pass(record) else {
            return;
        };
        self.value_count += 1;
        self.has_bad_boolean |= cell.is_bad_boolean();
        // A sheet past the limit is refused, so its formats need no memory.
        if cell.is_number()
            && self.value_count <= limits::CELLS
            && let Some(style) = cell.style
        {
            let values_before = self.value_count - 1;
            let format = styles.format(style as usize);
            if format != NumberFormat::GENERAL {
                self.cells.push(FormattedCell {
                    values_before,
                    format,
                });
            }
        }
    }
}

fn merge_in(record: XlsbRecord<'_>) -> Option<Merge> {
    let field = |nth: usize| record.number(nth * ROW_WIDTH, ROW_WIDTH);
    Merge::clipped(field(0)?..=field(1)?, field(2)?..=field(3)?)
}
