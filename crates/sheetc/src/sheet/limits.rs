//! How much a file may hold. The limits keep a small damaged or hostile file from taking all memory.

use crate::diagnostic::facts::file_limit::FileLimit;

const MIB: usize = 1 << 20;

/// The most rows that LibreOffice allows, which is sixteen times what Excel does.
pub(super) const ROWS: u32 = 16_777_216;
/// The most columns that Excel allows.
pub(super) const COLUMNS: u32 = 16_384;
/// Filled cells in one sheet: about 600 MiB of them in a grid.
pub(super) const CELLS: usize = 52_000_000;
/// The text of one cell. Excel allows 32,767 characters, a tenth of this at most.
pub(super) const CELL_BYTES: usize = MIB;
/// All the text of one sheet. A grid finds a text by a 32-bit offset.
pub(super) const TEXT_BYTES: usize = 512 * MIB;
/// A file is held in memory whole.
const FILE_BYTES: u64 = 512 * MIB as u64;
/// The cells of the rectangles round all the sheets of an xls workbook: one full sheet and a half.
pub(super) const XLS_AREA: usize = 25_000_000;
/// Merges in one sheet: about two to a row of the longest sheet that Excel allows.
pub(super) const MERGES: usize = 2_000_000;
/// The longest tag or text in an XML part. A parser holds each of them whole.
pub(super) const XML_RUN: usize = 8 * MIB;
/// The tags of a workbook's shared text, for each of which calamine may allocate.
pub(super) const SHARED_TEXT_TAGS: usize = 64_000_000;
/// The tags of a part that only describes the workbook.
pub(super) const SMALL_PART_TAGS: usize = 2_000_000;

pub(super) const PAST_XML_RUN: FileLimit = FileLimit::SingleText {
    most_mib: XML_RUN / MIB,
};

/// How far a part of an archive may inflate.
#[derive(Clone, Copy)]
pub(super) struct Inflation {
    most_mib: u64,
    /// Past this size it may also be at most [`RATIO`] times its packed size.
    free_mib: u64,
}

/// Real sheets pack about tenfold, and the most repetitive about fortyfold.
const RATIO: u64 = 100;

/// A sheet is streamed, so its size costs time and not memory.
pub(super) const SHEET: Inflation = Inflation {
    most_mib: 6144,
    free_mib: 256,
};
/// A sheet's XML that is held in memory whole, to be mended before it is read.
pub(super) const MENDED_SHEET: Inflation = Inflation {
    most_mib: 512,
    free_mib: 64,
};
/// The shared text is held in memory whole.
pub(super) const SHARED_TEXT: Inflation = Inflation {
    most_mib: 768,
    free_mib: 64,
};
/// A part that only describes the workbook, such as its styles or its list of sheets.
pub(super) const SMALL_PART: Inflation = Inflation {
    most_mib: 64,
    free_mib: 64,
};

impl Inflation {
    /// Both sizes are in bytes.
    pub(super) fn check(self, inflated: u64, packed: u64) -> Result<(), FileLimit> {
        let by_ratio = whole_mib(packed.saturating_mul(RATIO));
        let most_mib = by_ratio.clamp(self.free_mib, self.most_mib);
        if whole_mib(inflated) > most_mib {
            return Err(FileLimit::InflatedPart { most_mib });
        }
        Ok(())
    }
}

fn whole_mib(bytes: u64) -> u64 {
    bytes / MIB as u64
}

pub(super) fn check_file_size(bytes: u64) -> Result<(), FileLimit> {
    if bytes > FILE_BYTES {
        let most_mib = whole_mib(FILE_BYTES);
        return Err(FileLimit::FileSize { most_mib });
    }
    Ok(())
}

/// Refuses a sheet by its counts, before its cells are stored.
pub(super) fn check_counts(cells: usize, merges: usize) -> Result<(), FileLimit> {
    if cells > CELLS {
        return Err(FileLimit::FilledCells { most: CELLS });
    }
    if merges > MERGES {
        return Err(FileLimit::Definitions);
    }
    Ok(())
}

/// Whether a cell may stand at a position, in a sheet that holds `stored` cells already.
#[inline(always)]
pub(super) fn check_new_cell(row: u32, col: u32, stored: usize) -> Result<(), FileLimit> {
    if row >= ROWS {
        return Err(FileLimit::Rows { most: ROWS });
    }
    if col >= COLUMNS {
        return Err(FileLimit::Columns { most: COLUMNS });
    }
    if stored >= CELLS {
        return Err(FileLimit::FilledCells { most: CELLS });
    }
    Ok(())
}

/// Whether a text of so many `bytes` may join a sheet that holds `stored` bytes of text already.
#[inline(always)]
pub(super) fn check_new_text(bytes: usize, stored: usize) -> Result<(), FileLimit> {
    if bytes > CELL_BYTES {
        let most_mib = CELL_BYTES / MIB;
        return Err(FileLimit::CellText { most_mib });
    }
    if stored + bytes > TEXT_BYTES {
        let most_mib = TEXT_BYTES / MIB;
        return Err(FileLimit::SheetText { most_mib });
    }
    Ok(())
}
