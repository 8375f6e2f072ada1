//! The scorecard's own plain reading of a sheet: which rows are records, and which columns are data.

use std::collections::BTreeSet;

use crate::schema::Schema;
use crate::set::{ColumnId, Set, Sheet, SheetId};
use crate::text::{folded, is_number, is_type_name, reaches};

/// The most rows of types, descriptions and flags that are looked for under the headers.
const MAX_ROWS_UNDER_HEADERS: usize = 4;

/// The share of a column's cells that must be of one kind for the column to be of that kind.
const USUAL_SHARE: f64 = 0.8;

const COMMENT_MARKS: [&str; 4] = ["#", "//", "_", "*"];

const MEMO_HEADERS: [&str; 9] = [
    "memo", "note", "notes", "comment", "remark", "비고", "메모", "备注", "備考",
];

pub struct Table<'a> {
    pub id: SheetId,
    pub sheet: &'a Sheet,
    pub header_row: usize,
    pub records: Vec<usize>,
    /// The columns of data, without memos or a legend beside the table.
    pub columns: Vec<usize>,
    pub key: BTreeSet<usize>,
}

/// A filled cell of a record.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub row: usize,
    pub text: &'a str,
}

/// The tables of a schema.
pub fn tables<'a>(set: &'a Set, schema: &Schema) -> Vec<Table<'a>> {
    let mut tables = Vec::new();
    for (&id, &header_row) in &schema.header_rows {
        let key = schema.keys.get(&id).cloned().unwrap_or_default();
        tables.push(Table::read(set, id, header_row, key));
    }
    tables
}

impl<'a> Table<'a> {
    pub fn read(set: &'a Set, id: SheetId, header_row: usize, key: BTreeSet<usize>) -> Self {
        let sheet = set.sheet(id);
        let columns = data_columns(sheet, header_row);
        let rows = first_record(sheet, header_row, &columns)..sheet.rows.len();
        let records = rows.filter(|&row| is_record(sheet, row, &key)).collect();
        Self {
            id,
            sheet,
            header_row,
            records,
            columns,
            key,
        }
    }

    pub fn header(&self, column: usize) -> &'a str {
        self.sheet.text(self.header_row, column)
    }

    pub fn column(&self, index: usize) -> ColumnId {
        self.id.column(index)
    }

    pub fn values(&self, column: usize) -> Vec<Value<'a>> {
        let cells = self.records.iter().map(|&row| Value {
            row,
            text: self.sheet.text(row, column),
        });
        cells.filter(|value| !value.text.is_empty()).collect()
    }

    pub fn key_of(&self, row: usize) -> Vec<&'a str> {
        let columns = self.key.iter();
        columns
            .map(|&column| self.sheet.text(row, column))
            .collect()
    }

    /// Whether the records start right under headers that are in the first row.
    pub fn has_only_headers_above(&self) -> bool {
        self.header_row == 0 && self.records.first() == Some(&1) && !is_comment(self.sheet, 0)
    }
}

fn data_columns(sheet: &Sheet, header_row: usize) -> Vec<usize> {
    let mut columns = Vec::new();
    for (column, header) in sheet.texts(header_row).enumerate() {
        let is_gap = (header_row..sheet.rows.len()).all(|row| sheet.text(row, column).is_empty());
        if is_gap && !columns.is_empty() {
            break;
        }
        let is_memo = has_comment_mark(header) || MEMO_HEADERS.contains(&folded(header).as_str());
        if !header.is_empty() && !is_memo {
            columns.push(column);
        }
    }
    columns
}

fn has_comment_mark(text: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| text.starts_with(mark))
}

fn is_comment(sheet: &Sheet, row: usize) -> bool {
    sheet.filled(row).next().is_some_and(has_comment_mark)
}

/// A row of one cell is more likely the title of a section.
fn is_record(sheet: &Sheet, row: usize, key: &BTreeSet<usize>) -> bool {
    let has_key = key.is_empty()
        || key
            .iter()
            .any(|&column| !sheet.text(row, column).is_empty());
    let is_title = sheet.filled(row).count() < 2;
    has_key && !is_title && !is_comment(sheet, row)
}

/// The kinds of text, from the least to the most like a description.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Wordiness {
    Number,
    Code,
    Prose,
}

impl Wordiness {
    fn of(text: &str) -> Self {
        if is_number(text) {
            Self::Number
        } else if text.is_ascii() {
            Self::Code
        } else {
            Self::Prose
        }
    }
}

fn first_record(sheet: &Sheet, header_row: usize, columns: &[usize]) -> usize {
    let mut first = header_row + 1;
    for row in (header_row + 1..).take(MAX_ROWS_UNDER_HEADERS) {
        if is_row_of_types(sheet, row) || is_wordier_than_the_rest(sheet, row, columns) {
            first = row + 1;
        }
    }
    first
}

pub fn is_row_of_types(sheet: &Sheet, row: usize) -> bool {
    let types = sheet.filled(row).filter(|text| is_type_name(text)).count();
    types * 2 > sheet.filled(row).count()
}

/// Whether the row has words above most columns of numbers, or prose above most columns of codes.
fn is_wordier_than_the_rest(sheet: &Sheet, row: usize, columns: &[usize]) -> bool {
    let mut compared = 0;
    let mut wordier = 0;
    for &column in columns {
        let text = sheet.text(row, column);
        if let Some(usual) = usual_wordiness(sheet, row + 1, column)
            && text.contains(char::is_alphabetic)
            && Wordiness::of(text) > usual
        {
            wordier += 1;
            compared += 1;
        } else if is_number(text) {
            compared += 1;
        }
    }
    wordier * 2 > compared
}

fn usual_wordiness(sheet: &Sheet, first_row: usize, column: usize) -> Option<Wordiness> {
    let texts = (first_row..sheet.rows.len()).map(|row| sheet.text(row, column));
    let kinds: Vec<_> = texts
        .filter(|text| !text.is_empty())
        .map(Wordiness::of)
        .collect();
    [Wordiness::Number, Wordiness::Code]
        .into_iter()
        .find(|usual| {
            let count = kinds.iter().filter(|kind| *kind <= usual).count();
            reaches(count, kinds.len(), USUAL_SHARE)
        })
}
