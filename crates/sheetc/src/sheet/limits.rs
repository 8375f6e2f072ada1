//! How much a file may hold, and what to say when it holds more.

use crate::diagnostic::{Address, Col, Finding, Location, Rule, Text, text};

const MIB: usize = 1 << 20;

pub(super) const ROWS: u32 = 16_777_216;
pub(super) const COLUMNS: u32 = 16_384;
/// Filled cells in one sheet.
pub(super) const CELLS: usize = 52_000_000;
pub(super) const CELL_BYTES: usize = MIB;
/// All the text of one sheet.
pub(super) const TEXT_BYTES: usize = 512 * MIB;
pub(super) const FILE_BYTES: u64 = 512 * MIB as u64;
/// The cells of the rectangles round all the sheets of an xls workbook: one full sheet and a half.
pub(super) const XLS_AREA: usize = 25_000_000;
pub(super) const MERGES: usize = 2_000_000;
/// The longest tag or text in an XML part. A parser holds each of them whole.
pub(super) const XML_RUN: usize = 8 * MIB;

/// How far a part of an archive may inflate.
#[derive(Clone, Copy)]
pub(crate) struct Inflation {
    most_mib: u64,
    /// Past this size it may also be at most [`RATIO`] times its packed size.
    free_mib: u64,
}

/// Real sheets pack about tenfold, and the most repetitive about fortyfold.
const RATIO: u64 = 100;
pub(crate) const SHEET: Inflation = Inflation {
    most_mib: 6144,
    free_mib: 256,
};
pub(super) const SHARED_TEXT: Inflation = Inflation {
    most_mib: 768,
    free_mib: 64,
};
pub(super) const SHARED_TEXT_TAGS: usize = 64_000_000;
pub(super) const SMALL_PART: Inflation = Inflation {
    most_mib: 64,
    free_mib: 64,
};
pub(super) const SMALL_PART_TAGS: usize = 2_000_000;

impl Inflation {
    pub(super) fn check(
        self,
        inflated: u64,
        packed: u64,
        location: impl Fn() -> Location,
    ) -> super::Read<()> {
        let allowed = (packed.saturating_mul(RATIO) >> 20).clamp(self.free_mib, self.most_mib);
        if inflated >> 20 <= allowed {
            return Ok(());
        }
        Err(exceeded(
            location(),
            text!(
                "a part of the workbook inflates to more than {allowed} MiB; split the workbook, or delete its unused rows and columns",
                "통합 문서의 일부가 압축을 풀면 {allowed} MiB를 넘습니다. 문서를 나누거나 쓰지 않는 행과 열을 지우세요"
            ),
        ))
    }
}

/// Refuses a sheet before its `cells` are read.
pub(super) fn check_counts(grid: &super::Grid, cells: usize) -> super::Read<()> {
    match (cells > CELLS, grid.merges.len() >= MERGES) {
        (true, _) => Err(too_many(grid.whole(), 0, 0)),
        (_, true) => Err(too_many_parts(grid.whole())),
        _ => Ok(()),
    }
}

pub(super) fn run_too_long(location: Location) -> Box<Finding> {
    exceeded(
        location,
        text!(
            "the workbook holds a single text of more than 8 MiB; shorten it",
            "통합 문서에 8 MiB가 넘는 텍스트가 하나 있습니다. 내용을 줄이세요"
        ),
    )
}

pub(super) fn too_many_parts(location: Location) -> Box<Finding> {
    exceeded(
        location,
        text!(
            "the workbook has millions of styles, names, merges or different texts; split it, or copy its cells into a new one",
            "통합 문서에 스타일, 이름, 병합 또는 서로 다른 텍스트가 수백만 개 있습니다. 문서를 나누거나 셀을 새 문서로 옮기세요"
        ),
    )
}

pub(super) fn exceeded(location: Location, message: Text) -> Box<Finding> {
    Box::new(Finding::legacy(Rule::LimitExceeded, location, message))
}

#[cold]
pub(super) fn too_many(location: Location, row: u32, col: u32) -> Box<Finding> {
    let message = if row >= ROWS {
        text!(
            "the sheet has more than {ROWS} rows; split it",
            "시트의 행이 {ROWS}개를 넘습니다. 시트를 나누세요"
        )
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
    let cell = u16::try_from(col).ok().map(|col| Address {
        row: row.min(ROWS),
        col: Col(col),
    });
    exceeded(
        Location { cell, ..location },
        text!(
            "the cell holds more than 1 MiB of text; shorten it",
            "셀의 텍스트가 1 MiB를 넘습니다. 내용을 줄이세요"
        ),
    )
}

pub(super) fn file_too_large(location: Location) -> Box<Finding> {
    exceeded(
        location,
        text!(
            "the file is larger than 512 MiB; split it",
            "파일이 512 MiB보다 큽니다. 파일을 나누세요"
        ),
    )
}

pub(super) fn xls_too_spread(location: Location) -> Box<Finding> {
    exceeded(
        location,
        text!(
            "the sheets of this xls workbook span more than {XLS_AREA} cells; delete far-away cells, or save it as xlsx",
            "이 xls 문서의 시트 범위가 {XLS_AREA}셀을 넘습니다. 멀리 떨어진 셀을 지우거나 xlsx로 저장하세요"
        ),
    )
}
