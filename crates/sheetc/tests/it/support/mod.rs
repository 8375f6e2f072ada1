//! What the tests share: temporary projects, commands, workbooks and assertions.

mod dice;
mod folder;
mod process;
mod text;
mod watch;
mod workbook;

pub use self::dice::Dice;
pub use self::folder::{Folder, repository, table, tree};
pub use self::process::{run, succeed};
pub use self::text::{NOTHING, assert_contains, assert_lacks, lines, record, rows};
pub use self::watch::Watch;
pub use self::workbook::{
    FIRST_SHEET, Parts, SEVEN, ods, ods_cell, ods_repeated, saved, unzip, workbook, xls, xls_cell,
    xls_record, xlsb_parts, xlsb_record, xlsb_text, xlsx_with_sheet, zip,
};
