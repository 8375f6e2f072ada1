//! The names and ranges of a binary workbook's Excel tables.

use std::collections::HashMap;

use super::records::{XlsbRecord, each_record, wide_text};
use crate::diagnostic::{CellRange, Col};
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::tab::{ExcelTable, Tab};
use crate::sheet::workbook::excel_tables::{may_have_tables, table_paths};
use crate::sheet::workbook::package::Package;

/// `BrtBeginList`. It starts with numbers of four bytes, whose positions follow, and then has the
/// table's inner name and the one that Excel shows.
const TABLE_RECORD: usize = 343;
const NUMBER_BYTES: usize = 4;
const FIRST_ROW: usize = 0;
const LAST_ROW: usize = 1;
const FIRST_COL: usize = 2;
const LAST_COL: usize = 3;
const ROWS_OF_TOTALS: usize = 7;
const NUMBERS_BEFORE_NAMES: usize = 16;

/// What stands in place of a text that is left out.
const NO_TEXT: [u8; 4] = [0xFF; 4];

/// `sheet_paths` has the path of each sheet's part, by its name.
pub(super) fn add_tables(
    tabs: &mut [Tab],
    sheet_paths: &HashMap<String, String>,
    package: &mut Package<'_>,
    request: &Request<'_>,
) {
    if !may_have_tables(package) {
        return;
    }
    for tab in tabs {
        let Some(sheet_path) = sheet_paths.get(tab.name_or_empty()) else {
            continue;
        };
        for path in table_paths(package, sheet_path) {
            let mut tables = Vec::new();
            let read = each_record(package, &path, limits::SMALL_PART, request, |record| {
                tables.extend(excel_table(record));
            });
            if read.is_ok() {
                tab.tables.extend(tables);
            }
        }
    }
}

fn excel_table(record: XlsbRecord<'_>) -> Option<ExcelTable> {
    if record.kind != TABLE_RECORD {
        return None;
    }
    let number = |position: usize| record.number(position * NUMBER_BYTES, NUMBER_BYTES);
    let col = |position: usize| u16::try_from(number(position)?).ok().map(Col);
    let range = CellRange {
        rows: number(FIRST_ROW)?..=number(LAST_ROW)?,
        cols: col(FIRST_COL)?..=col(LAST_COL)?,
    };
    let names = record.body.get(NUMBERS_BEFORE_NAMES * NUMBER_BYTES..)?;
    let shown_name = match names.strip_prefix(&NO_TEXT) {
        Some(rest) => rest,
        None => wide_text(names)?.1,
    };
    let (name, _) = wide_text(shown_name).or_else(|| wide_text(names))?;
    Some(ExcelTable::new(name, range, number(ROWS_OF_TOTALS)?))
}
