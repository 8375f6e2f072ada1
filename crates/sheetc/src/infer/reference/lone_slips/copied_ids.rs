//! Finds an id that was copied from another row, in a reference that otherwise repeats its row's key.
//!
//! Unreal's tables often have their key twice, as `---` and `ItemID`. The check for texts that are
//! made from their key reads no references, so it would miss a twin in the second.

use super::short_column::ShortColumn;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::suspicious_value::UnlikeItsKey;
use crate::infer::hypothesis::TablePosition;
use crate::infer::id_value::IdValue;
use crate::infer::names::column_name;

/// So many rows must repeat their key to show a habit.
const FEWEST_REGULAR_ROWS: usize = 7;

pub(super) fn find(column: &ShortColumn<'_, '_>) -> Option<(TablePosition, Finding)> {
    let referring = column.referring;
    let table = referring.table;
    let [key] = table.key_columns() else {
        return None;
    };
    // Under a header such as `base_id`, a variant may well name the row above.
    let is_about_own_rows = referring
        .stem
        .words
        .iter()
        .all(|it| table.words.contains(it));
    if !column.is_reference || !column.is_headed_as_ids() || !is_about_own_rows {
        return None;
    }
    let key = table.column(*key);
    let key_col = *key.cols.first()?;
    let rows = referring.first_column().rows.len();
    if rows <= FEWEST_REGULAR_ROWS || column.uses.len() + 1 != rows {
        return None;
    }
    let mut unlike = referring
        .placed_ids()
        .filter(|placed| placed.id != IdValue::of(placed.row.get(key_col)));
    let odd = unlike.next()?;
    if unlike.next().is_some() || column.uses[&odd.id] != 2 {
        return None;
    }
    let meant = IdValue::of(odd.row.get(key_col)).to_string();
    let fact = UnlikeItsKey {
        value: odd.id.to_string(),
        key_name: column_name(&key.header).into(),
        key: meant.clone(),
        regular_rows: rows - 1,
    };
    Some(column.warning_at(&odd, fact, meant))
}
