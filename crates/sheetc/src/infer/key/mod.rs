//! Which columns identify a row.

mod constants;
mod evidence;
mod lone_twin;
mod repeats;

use self::evidence::KeyEvidence;
use super::hypothesis::{InferredKey, InferredTable};

pub(super) fn infer(table: &mut InferredTable) {
    let Some(choice) = KeyEvidence::gather(table).and_then(|evidence| evidence.choose()) else {
        return;
    };
    // A row with a blank key is a mistake to report.
    for position in &choice.columns {
        table.column_mut(*position).is_optional = false;
    }
    table.doubts.extend(choice.doubt);
    table.key = Some(InferredKey {
        allows_constants: constants::are_allowed(table, &choice.columns),
        is_within_sheet: repeats::occur_across_sheets(table, &choice.columns),
        columns: choice.columns,
    });
}
