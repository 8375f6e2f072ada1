//! Combines two sides' formulas that differ in how far their ranges reach over inserted lines.

use super::Formula;
use super::mapping::Mapping;
use super::reference::{Area, Ends, Reference, Target};
use crate::edit::combine::axis::Axis;
use crate::edit::combine::layout::Three;
use crate::edit::combine::pick::Pick;

/// The formulas already point at the result's cells. There is no answer if they are in dispute.
pub(crate) fn reconcile(
    formulas: Three<Option<&Formula>>,
    mappings: &Three<Mapping<'_>>,
) -> Option<Formula> {
    let ours = formulas.ours?;
    let theirs = formulas.theirs?;
    let has_same_frame = |one: &Option<&Formula>, other: &Option<&Formula>| {
        one.zip(*other)
            .is_some_and(|(one, other)| one.has_same_frame(other))
    };
    let mut combined = match Pick::by(&formulas, has_same_frame) {
        Pick::Ours => ours.clone(),
        Pick::Theirs => theirs.clone(),
        Pick::Disputed => return None,
    };
    let count = ours.references.len();
    if theirs.references.len() != count {
        return None;
    }
    let base = formulas.base.filter(|base| base.references.len() == count);
    for (at, reference) in combined.references.iter_mut().enumerate() {
        let base = base.and_then(|base| base.references[at].area());
        *reference =
            reconcile_reference(base, &ours.references[at], &theirs.references[at], mappings)?;
    }
    Some(combined)
}

fn reconcile_reference(
    base: Option<Area>,
    ours: &Reference,
    theirs: &Reference,
    mappings: &Three<Mapping<'_>>,
) -> Option<Reference> {
    if ours == theirs {
        return Some(ours.clone());
    }
    let own = ours.area()?;
    let other = theirs.area()?;
    let is_range = own.is_range || other.is_range;
    if ours.tab != theirs.tab || !is_range {
        return None;
    }
    let our_axes = mappings.ours.axes_in_result(ours)?;
    let their_axes = mappings.theirs.axes_in_result(theirs)?;
    let rows = Three {
        base: base.and_then(|base| base.rows),
        ours: own.rows,
        theirs: other.rows,
    };
    let columns = Three {
        base: base.and_then(|base| base.columns),
        ours: own.columns,
        theirs: other.columns,
    };
    Some(Reference {
        tab: ours.tab.clone(),
        target: Target::Cells(Area {
            rows: reconcile_ends(rows, &our_axes.rows, &their_axes.rows)?,
            columns: reconcile_ends(columns, &our_axes.columns, &their_axes.columns)?,
            is_range,
        }),
    })
}

/// Of two ends the further wins, if the other side never saw the lines between them.
fn reconcile_ends(
    all: Three<Option<Ends>>,
    our_axis: &Axis,
    their_axis: &Axis,
) -> Option<Option<Ends>> {
    if all.ours == all.theirs {
        return Some(all.ours);
    }
    let mut ends = all.ours?;
    for (which, ours) in ends.iter_mut().enumerate() {
        let theirs = all.theirs?[which];
        if ours.is_fixed != theirs.is_fixed {
            return None;
        }
        if *ours == theirs {
            continue;
        }
        let is_first = which == 0;
        let low = ours.line.min(theirs.line);
        let high = ours.line.max(theirs.line);
        let between = if is_first {
            low..=high - 1
        } else {
            low + 1..=high
        };
        let is_theirs_further = (theirs.line == low) == is_first;
        let nearer = if is_theirs_further {
            our_axis
        } else {
            their_axis
        };
        if nearer.has_any(between) {
            return None;
        }
        let takes_theirs = match Pick::of(&all.map(|ends| ends.map(|ends| ends[which]))) {
            Pick::Ours => false,
            Pick::Theirs => true,
            Pick::Disputed => is_theirs_further,
        };
        if takes_theirs {
            *ours = theirs;
        }
    }
    Some(Some(ends))
}
