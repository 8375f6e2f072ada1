//! The cells of a table's headers: which text stands where, and how far it reaches.

use std::ops::RangeInclusive;

use super::template_column::TemplateColumn;

/// Levels count from the first row of headers, and positions from the table's first column.
pub(super) struct HeaderCell<'a> {
    pub(super) text: &'a str,
    /// A band has none.
    pub(super) note: &'a str,
    pub(super) levels: RangeInclusive<u32>,
    pub(super) positions: RangeInclusive<u32>,
}

/// A band reaches over its columns, and a header with nothing under it down to the last level.
pub(super) fn header_cells(columns: &[TemplateColumn], levels: u32) -> Vec<HeaderCell<'_>> {
    let mut cells = Vec::new();
    for level in 0..levels {
        let depth = level as usize + 1;
        let mut position = 0;
        for sharing in columns.chunk_by(|a, b| a.headers.get(..depth) == b.headers.get(..depth)) {
            let positions = position..=position + sharing.len() as u32 - 1;
            position += sharing.len() as u32;
            let Some(text) = sharing[0].headers.get(level as usize) else {
                continue;
            };
            let is_band = sharing.iter().any(|column| column.headers.len() > depth);
            cells.push(HeaderCell {
                text,
                note: if is_band { "" } else { &sharing[0].note },
                levels: level..=if is_band { level } else { levels - 1 },
                positions,
            });
        }
    }
    cells
}

/// Adds a column after the last of those with which it shares the most bands, or else at the end.
pub(super) fn insert_under_band(columns: &mut Vec<TemplateColumn>, column: TemplateColumn) {
    let shared_headers = |other: &TemplateColumn| {
        let pairs = other.headers.iter().zip(&column.headers);
        pairs.take_while(|(a, b)| a == b).count()
    };
    let nearest = (0..columns.len()).max_by_key(|at| shared_headers(&columns[*at]));
    columns.insert(nearest.map_or(0, |at| at + 1), column);
}
