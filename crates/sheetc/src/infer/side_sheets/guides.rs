//! Sheets that are about the other sheets: guides to their columns, and logs of their changes.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::facts::skipped_row::NotATable;
use crate::diagnostic::{Col, FileName};
use crate::infer::headers::ReadHeader;
use crate::infer::sheet_table::SheetTable;
use crate::structure::is_type_word;
use crate::suggest::loose;

/// Headers over the names of columns. These and the lists below are in their [`loose`] form.
const FIELD_HEADERS: &[&str] = &[
    "column",
    "columns",
    "columnname",
    "field",
    "fields",
    "fieldname",
    "header",
    "필드",
    "필드명",
    "컬럼",
    "컬럼명",
    "칼럼",
    "칼럼명",
    "字段",
    "字段名",
    "列名",
    "カラム",
    "カラム名",
    "フィールド",
];
/// A sheet with one of these holds settings, though it names their types.
const VALUE_HEADERS: &[&str] = &["value", "val", "값", "值", "数值", "値"];

const DATE_HEADERS: &[&str] = &[
    "date",
    "날짜",
    "일자",
    "수정일",
    "작성일",
    "변경일",
    "日期",
    "修改日期",
    "修改时间",
    "日付",
    "更新日",
];
const AUTHOR_HEADERS: &[&str] = &[
    "author",
    "editor",
    "who",
    "changedby",
    "작성자",
    "수정자",
    "담당자",
    "作者",
    "修改人",
    "修改者",
    "担当",
    "担当者",
    "更新者",
];

/// The names of columns stand in one of a guide's first columns.
const COLUMNS_SEARCHED: usize = 3;
const SAMPLED_ROWS: usize = 60;
/// One name that is also a header elsewhere is chance.
const FEWEST_NAMES: usize = 2;

/// The headers of all sheets, each with the sheets that have it.
pub(super) struct KnownHeaders<'a>(HashMap<&'a str, Vec<&'a SheetTable>>);

impl<'a> KnownHeaders<'a> {
    pub(super) fn of(sheets: &[&'a SheetTable]) -> Self {
        let mut owners: HashMap<&str, Vec<&SheetTable>> = HashMap::new();
        for sheet in sheets {
            for name in sheet.header_names() {
                owners.entry(name).or_default().push(sheet);
            }
        }
        Self(owners)
    }

    fn are_most_of(&self, names: &HashSet<String>) -> bool {
        let known = names
            .iter()
            .filter(|name| self.0.contains_key(name.as_str()));
        let known = known.count();
        known >= FEWEST_NAMES && known * 2 > names.len()
    }

    /// A table of stats lists headers too, such as `hp` and `speed`, but not the one of a key.
    fn has_a_key_in(&self, names: &HashSet<String>, file: &FileName) -> bool {
        names.iter().any(|name| {
            let mut owners = self.0.get(name.as_str()).into_iter().flatten();
            owners.any(|owner| {
                owner.grid().file == *file && owner.header_names().next() == Some(name)
            })
        })
    }
}

pub(super) fn judge(sheet: &SheetTable, known: &KnownHeaders<'_>) -> Option<NotATable> {
    // A team tags the sheets that it exports, and gives ids to the rows of its data.
    if sheet.is_tagged || sheet.is_singleton || sheet.starts_with_ids() {
        return None;
    }
    if has_header(sheet, DATE_HEADERS) && has_header(sheet, AUTHOR_HEADERS) {
        return Some(NotATable::ChangeLog);
    }
    let mut first_headers = sheet.headers.read.iter().take(COLUMNS_SEARCHED);
    let is_guide = !has_header(sheet, VALUE_HEADERS)
        && first_headers.any(|header| GuideEvidence::gather(sheet, header, known).is_enough());
    is_guide.then_some(NotATable::Guide)
}

/// Why a column may list the columns of other sheets.
struct GuideEvidence {
    /// Whether its header is a word such as `field`.
    is_called_so: bool,
    /// Whether most of its values are headers.
    lists_headers: bool,
    /// Whether one of them is the first header of a tab beside it.
    lists_a_key_nearby: bool,
    /// Whether another column holds types, such as `int`.
    has_types: bool,
}

impl GuideEvidence {
    fn gather(sheet: &SheetTable, header: &ReadHeader, known: &KnownHeaders<'_>) -> Self {
        let names: HashSet<String> = texts_in(sheet, header.cols[0]).collect();
        let lists_headers = known.are_most_of(&names);
        let is_called_so = FIELD_HEADERS.contains(&loose(&header.name).as_str());
        let mut others = sheet.headers.read.iter().filter(|other| *other != header);
        Self {
            is_called_so,
            lists_headers,
            lists_a_key_nearby: lists_headers && known.has_a_key_in(&names, &sheet.grid().file),
            has_types: (is_called_so || lists_headers)
                && others.any(|other| holds_types(sheet, other.cols[0])),
        }
    }

    /// Any one sign may be chance.
    fn is_enough(&self) -> bool {
        let signs = [
            self.is_called_so,
            self.lists_headers,
            self.lists_a_key_nearby,
            self.has_types,
        ];
        signs.into_iter().filter(|sign| *sign).count() > 1
    }
}

fn has_header(sheet: &SheetTable, known: &[&str]) -> bool {
    let mut names = sheet.header_names();
    names.any(|name| known.contains(&loose(name).as_str()))
}

fn texts_in(sheet: &SheetTable, col: Col) -> impl Iterator<Item = String> {
    let cells = sheet
        .records()
        .take(SAMPLED_ROWS)
        .map(move |row| row.get(col));
    cells
        .filter(|cell| !cell.is_blank())
        .map(|cell| cell.shown().trim().to_owned())
}

/// A type may have its range after it, as in `int (0 to 9)`.
fn holds_types(sheet: &SheetTable, col: Col) -> bool {
    let is_type = |text: &String| text.split_whitespace().next().is_some_and(is_type_word);
    texts_in(sheet, col).filter(is_type).count() * 2 > texts_in(sheet, col).count()
}
