//! The values with which a reference says "no row", such as 0 and -1.

use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::hypothesis::InferredShape;
use crate::infer::id_value::{IdSet, IdValue};

/// In the order in which a project file lists them.
const MARKERS: [&str; 7] = ["0", "-1", "999", "9999", "99999", "None", "none"];

/// A number such as 999 is a marker only if it occurs this often. Otherwise it is a wrong id.
const FEWEST_USES_OF_NINES: usize = 3;

/// The distinct values of some columns, in two kinds.
pub(super) struct ReferringValues<'a> {
    /// Those that should each name a row.
    pub(super) ids: Vec<IdValue<'a>>,
    /// Those that mean "no row", unless a target has such a key.
    markers: Vec<&'static str>,
}

impl<'a> ReferringValues<'a> {
    pub(super) fn of(referring: &ReferringColumns<'a>) -> Self {
        let mut ids: IdSet<'a> = referring.ids().collect();
        let mut markers = Vec::new();
        for marker in MARKERS {
            let id = IdValue::of_text(marker);
            if ids.contains(&id) && is_used_as_marker(referring, &id) {
                ids.swap_remove(&id);
                markers.push(marker);
            }
        }
        let ids = ids.into_iter().collect();
        Self { ids, markers }
    }

    /// The markers that are no key in any of the targets.
    pub(super) fn markers_outside(&self, targets: &[&ReferenceTarget<'a>]) -> Vec<&'static str> {
        let mut markers = self.markers.clone();
        markers.retain(|marker| {
            let id = IdValue::of_text(marker);
            !targets.iter().any(|target| target.ids.contains(&id))
        });
        markers
    }
}

fn is_used_as_marker<'a>(referring: &ReferringColumns<'a>, marker: &IdValue<'a>) -> bool {
    let may_be_an_id = matches!(marker, IdValue::Number(1..));
    let uses = referring.ids().filter(|id| id == marker);
    !may_be_an_id || uses.take(FEWEST_USES_OF_NINES).count() == FEWEST_USES_OF_NINES
}

/// Whether the markers always fill a whole cell. A project file cannot say that one element of a
/// list, such as the 0 of `5|0|7`, is empty.
pub(super) fn stand_alone(referring: &ReferringColumns<'_>, markers: &[&str]) -> bool {
    let mut columns = referring.columns();
    if markers.is_empty() || columns.all(|column| column.shape == InferredShape::Single) {
        return true;
    }
    let whole_cells = referring
        .columns()
        .flat_map(|column| column.cells(column.rows.iter()))
        .filter(|cell| markers.contains(&cell.shown().trim()));
    let is_marker = |id: &IdValue<'_>| markers.iter().any(|text| IdValue::of_text(text) == *id);
    whole_cells.count() == referring.ids().filter(is_marker).count()
}
