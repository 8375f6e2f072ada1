//! Rows that a marker such as `//` makes comments.

use crate::sheet::{Cell, Row};

/// The marker with which a row's first filled cell starts.
pub(super) fn marker_of<'m>(row: Row<'_>, markers: &'m [impl AsRef<str>]) -> Option<&'m str> {
    if markers.is_empty() {
        return None;
    }
    let (_, Cell::Text(text)) = row.first_filled()? else {
        return None;
    };
    let mut markers = markers.iter().map(AsRef::as_ref);
    markers.find(|marker| text.trim_start().starts_with(marker))
}
