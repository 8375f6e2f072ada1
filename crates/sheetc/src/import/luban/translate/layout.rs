//! Luban's habits as the layout keys of a project file.

use crate::import::luban::titles::{
    COMMENT_MARKER, KEY_TITLES, TITLE_MARKERS, TYPE_TITLES, VALUE_TITLE,
};
use crate::schema::document::{Blank, Document, LayoutKeys, Many, WrittenPartHeaders};

/// A title is a name with marks before it and settings after it. With no name, it is a memo.
const HEADER_PATTERN: &str = "(?s)[*!]*([^#&]*).*";

/// The titles in a sheet of enums that say nothing of their variants.
pub(super) const ENUM_SHEET_MEMOS: [&str; 5] = ["flags", "unique", "group", "comment", "tags"];

/// States `[layout]`. It takes over `header_row = 1` unless some table needs its row to be found.
pub(super) fn state_shared_layout(document: &mut Document) {
    let mut layout = LayoutKeys {
        header_marker: Some(Many::of(TITLE_MARKERS).into()),
        header_pattern: Some(HEADER_PATTERN.into()),
        header_brackets: Some(Many::of(["[", "]"]).into()),
        part_headers: Some(WrittenPartHeaders {
            tag: Some(Many::of(TYPE_TITLES)),
            values: Some(Many::one(VALUE_TITLE)),
            key: Some(Many::of(KEY_TITLES)),
            value: Some(Many::one(VALUE_TITLE)),
        }),
        comment: Some(Many::one(COMMENT_MARKER).into()),
        blank: Some(Blank::Zero),
        flow: Some(true),
        ..LayoutKeys::default()
    };
    if document.enums.values().any(|it| it.source.is_some()) {
        layout.ignore = Some(Many::of(ENUM_SHEET_MEMOS));
    }
    let all_state_it = document
        .tables
        .values()
        .all(|table| table.header_row.is_some() || table.extends.is_some());
    if all_state_it {
        layout.header_row = Some(1.into());
        for (_, table) in &mut document.tables.0 {
            table.header_row.take_if(|row| row.value == 1);
        }
    }
    document.layout = Some(layout);
}
