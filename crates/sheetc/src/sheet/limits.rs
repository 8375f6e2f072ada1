//! How much a file may hold, and what to say when it holds more.

use crate::diagnostic::{Address, Col, Finding, Location, Rule, Text, text};

const MIB: usize = 1 << 20;

pub(super) const ROWS: u32 = 16_777_216;
pub(super) const COLUMNS: u32 = 16_384;
/// Filled cells in one sheet.
pub(super) const CELLS: usize = 52_000_000;
pub(super) const CELL_BYTES: usize = MIB;
/// All the text of one sheet.
pub(super) const TEXT_BYTES: usize = 1000 * MIB;
pub(super) const FILE_BYTES: u64 = 1024 * MIB as u64;

pub(super) fn exceeded(location: Location, message: Text) -> Box<Finding> {
    Box::new(Finding::new(Rule::LimitExceeded, location, message))
}

#[cold]
pub(super) fn too_many(location: Location, row: u32, col: u32) -> Box<Finding> {
    let message = if row >= ROWS {
        text!("the sheet has more than {ROWS} rows; split it", "시트의 행이 {ROWS}개를 넘습니다. 시트를 나누세요")
    } else if col >= COLUMNS {
        text!(
            "the sheet has more than {COLUMNS} columns; split it",
            "시트의 열이 {COLUMNS}개를 넘습니다. 시트를 나누세요"
        )
    } else {
        text!(
            "the sheet has more than {CELLS} filled cells; split it",
            "값이 있는 셀이 {CELLS}개를 넘습니다. 시트를 나누세요"
        )
    };
    exceeded(location, message)
}

#[cold]
pub(super) fn too_much_text(location: Location, row: u32, col: u32, bytes: usize) -> Box<Finding> {
    if bytes <= CELL_BYTES {
        let most = TEXT_BYTES / MIB;
        return exceeded(
            location,
            text!(
                "the sheet holds more than {most} MiB of text; split it",
                "시트의 텍스트가 {most} MiB를 넘습니다. 시트를 나누세요"
            ),
        );
    }
    let cell = u16::try_from(col).ok().map(|col| Address { row: row.min(ROWS), col: Col(col) });
    exceeded(
        Location { cell, ..location },
        text!("the cell holds more than 1 MiB of text; shorten it", "셀의 텍스트가 1 MiB를 넘습니다. 내용을 줄이세요"),
    )
}

pub(super) fn file_too_large(location: Location) -> Box<Finding> {
    exceeded(location, text!("the file is larger than 1 GiB; split it", "파일이 1 GiB보다 큽니다. 파일을 나누세요"))
}
