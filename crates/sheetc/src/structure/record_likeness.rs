//! Tells a record that stands above the headers from a title or a row of labels.

use super::region::Region;
use super::role::CellRole;
use super::type_row::{is_figure, is_type_word};
use crate::sheet::{Cell, Row};

/// Whether a row is filled as the region's first record is, with figures in the same columns.
pub(super) fn looks_like_a_record(region: &Region, row: Row<'_>) -> bool {
    let Some(record) = region.record_rows().next() else {
        return false;
    };
    let values: Vec<_> = record
        .filled()
        .filter(|(col, _)| region.cell_role(record.at, *col) == CellRole::Value)
        .collect();
    let pairs: Vec<(Cell<'_>, Cell<'_>)> = values
        .iter()
        .map(|(col, value)| (row.get(*col), *value))
        .filter(|(own, _)| !own.is_blank())
        .collect();
    let fills_most_columns = pairs.len() > 1 && pairs.len() * 2 > values.len();
    let has_same_figures = pairs
        .iter()
        .all(|(own, value)| is_figure(*own) == is_figure(*value));
    if !fills_most_columns || !has_same_figures {
        return false;
    }
    // Labels are words too, so a row of words alone must also be written as the record is.
    pairs.iter().any(|(own, _)| is_figure(*own))
        || pairs
            .iter()
            .all(|(own, value)| is_written_alike(&own.shown(), &value.shown()))
}

fn is_written_alike(own: &str, value: &str) -> bool {
    own.is_ascii() == value.is_ascii()
        && own.starts_with(char::is_lowercase) == value.starts_with(char::is_lowercase)
        && !is_type_word(own)
}
