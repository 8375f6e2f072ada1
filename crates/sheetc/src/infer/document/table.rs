//! A table's own keys in the project file: its source, its key and its layout.

use super::columns::NamedColumns;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::infer::hypothesis::InferredTable;
use crate::infer::wording;
use crate::notation::number::Mark;
use crate::schema::document::{DecimalMark, Many, SkippedRows, WrittenTable};
use crate::structure::HEADER_TAGS;

/// A key is set only where its default would be wrong.
pub(super) fn written_table(table: &InferredTable, columns: NamedColumns) -> WrittenTable {
    let sheet = table.sheet();
    let mut written = WrittenTable {
        comments_before: table.doubts.iter().map(wording::table_doubt).collect(),
        source: Some(Many::of(table.sheets.sources.clone()).into()),
        range: sheet.range().map(Into::into),
        singleton: sheet.is_singleton.then(|| true.into()),
        transposed: sheet.grid().is_transposed().then_some(true),
        header_row: sheet.header_row().map(|row| (row + 1).into()),
        headerless: sheet.is_headerless().then_some(true),
        header_pattern: sheet.header_pattern().map(Into::into),
        skip_rows: skipped_rows(table),
        header_rows: sheet.header_rows().map(Into::into),
        data_row: sheet.data_row().map(|row| (row + 1).into()),
        decimal: table.decimal_mark.map(written_mark),
        columns: columns.written,
        ..WrittenTable::default()
    };
    if let Some(key) = &table.key {
        let mut names = Vec::new();
        if key.is_within_sheet {
            names.extend(columns.origin);
        }
        names.extend(
            key.columns
                .iter()
                .filter_map(|at| columns.names.get(at).cloned()),
        );
        written.key = Some(Many::of(names).into());
        if !key.allows_constants {
            written.constants = Some(false);
        }
    }
    if !table.languages.is_empty() {
        let names = table
            .languages
            .iter()
            .filter_map(|at| columns.names.get(at));
        written.languages = Some(Many::of(names.cloned()).into());
    }
    if !sheet.comment_markers().is_empty() {
        written.comment = Some(Many::of(sheet.comment_markers()).into());
    }
    if sheet.has_tagged_bands() {
        written.header_marker = Some(Many::of(HEADER_TAGS).into());
    }
    let ignored = sheet.ignored_headers();
    if !ignored.is_empty() {
        written.ignore = Some(Many::of(ignored));
    }
    written
}

/// The kinds of row that any of the table's sheets skips.
fn skipped_rows(table: &InferredTable) -> Option<Vec<SkippedRows>> {
    let is_skipped = |kind: &NonRecord| table.sheets.all().any(|it| it.skip_rows().contains(kind));
    let kinds = NonRecord::ALL.into_iter().filter(is_skipped);
    let kinds: Vec<SkippedRows> = kinds.map(SkippedRows::of).collect();
    (!kinds.is_empty()).then_some(kinds)
}

fn written_mark(mark: Mark) -> DecimalMark {
    match mark {
        Mark::Point => DecimalMark::Point,
        Mark::Comma => DecimalMark::Comma,
    }
}
