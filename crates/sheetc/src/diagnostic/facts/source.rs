//! A table's `source` or `range` leads to no cells.

use super::Wording;
use crate::diagnostic::{FileName, Rule, Text, listed, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SourceFault {
    NoFileMatches {
        glob: FileName,
    },
    /// A sheet is asked of a file that names none, such as a CSV file.
    NoNamedSheets {
        wanted: String,
    },
    NoSuchSheet {
        wanted: String,
        sheets: Vec<String>,
    },
    /// The source names no sheet, and none of the workbook's is called as the table is.
    SheetNotNamed {
        table: String,
        file: FileName,
        sheets: Vec<String>,
    },
    NoSuchExcelTable {
        wanted: String,
        /// Those that the sheets of the source have.
        tables: Vec<String>,
    },
}

impl Wording for SourceFault {
    fn rule(&self) -> Rule {
        match self {
            Self::NoFileMatches { .. } => Rule::UnreadableFile,
            Self::NoNamedSheets { .. }
            | Self::NoSuchSheet { .. }
            | Self::SheetNotNamed { .. }
            | Self::NoSuchExcelTable { .. } => Rule::MissingSheet,
        }
    }

    fn message(&self) -> Text {
        match self {
            Self::NoFileMatches { glob } => {
                let glob = quoted(glob.as_str());
                text!(
                    "no file matches {glob}",
                    "{glob}에 해당하는 파일이 없습니다"
                )
            }
            Self::NoNamedSheets { wanted } => {
                let wanted = quoted(wanted);
                text!(
                    "the file has no named sheets, so none is called {wanted}",
                    "이 파일에는 이름이 있는 시트가 없어 {wanted} 시트를 찾을 수 없습니다"
                )
            }
            Self::NoSuchSheet { wanted, sheets } => {
                let wanted = quoted(wanted);
                let sheets = listed(sheets);
                text!(
                    "there is no sheet called {wanted}; the sheets are {sheets}",
                    "{wanted} 시트가 없습니다. 있는 시트: {sheets}"
                )
            }
            Self::NoSuchExcelTable { wanted, tables } if tables.is_empty() => {
                let wanted = quoted(wanted);
                text!(
                    "there is no Excel table here, so none is called {wanted}; only xlsx, xlsm, xlsb and ods files have them, and `range` can also be cells such as `A1:B3`",
                    "여기에는 Excel 표가 없어 {wanted} 표를 찾을 수 없습니다. 표는 xlsx, xlsm, xlsb, ods 파일에서만 읽으며, `range`에는 `A1:B3` 같은 셀 범위도 쓸 수 있습니다"
                )
            }
            Self::NoSuchExcelTable { wanted, tables } => {
                let wanted = quoted(wanted);
                let tables = listed(tables);
                text!(
                    "there is no Excel table called {wanted}; the tables are {tables}",
                    "{wanted} 표가 없습니다. 있는 Excel 표: {tables}"
                )
            }
            Self::SheetNotNamed {
                table,
                file,
                sheets,
            } => {
                let table = quoted(table);
                let file = file.base();
                let sheets = listed(sheets);
                text!(
                    "no sheet is called {table}, so `source` must name one of {sheets}, as in `{file}#Sheet`",
                    "{table} 시트가 없으므로 `source`에 `{file}#시트` 형태로 다음 중 하나를 지정해야 합니다: {sheets}"
                )
            }
        }
    }
}
