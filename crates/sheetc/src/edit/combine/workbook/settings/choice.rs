//! Chooses between the versions of a setting.

use std::hash::Hash;

use indexmap::IndexMap;

use super::item::Item;
use super::owner::Owner;
use crate::edit::combine::difference::Cause;
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::formula::{Formula, reconcile};
use crate::edit::combine::workbook::output::{Output, Topic};
use crate::edit::combine::workbook::xml::Element;

/// A side's element, as the result has it.
pub(super) struct Settled {
    pub(super) side: Side,
    /// There is none if the side has none, or if its cells are gone.
    pub(super) element: Option<Element>,
}

/// The side whose shape the result has, and its pointers; or a dispute.
pub(super) fn decide(
    items: Three<Option<&Item>>,
    owner: &Owner<'_>,
) -> (Pick, Option<Vec<Formula>>) {
    let shapes = Pick::of(&items.map(|item| item.map(|item| item.shape)));
    if shapes != Pick::Disputed
        && let Some(pointers) = combined_pointers(items, owner)
    {
        return (shapes, Some(pointers));
    }
    let is_same = |one: &Option<&Item>, other: &Option<&Item>| match one.zip(*other) {
        Some((one, other)) => one.is_same(other),
        None => one.is_none() && other.is_none(),
    };
    let is_unedited = |side| {
        items[side]
            .zip(items.base)
            .is_some_and(|(own, base)| own.is_unedited(base))
    };
    let pick = match Pick::by(&items, is_same) {
        Pick::Disputed if is_unedited(Side::Theirs) => Pick::Ours,
        Pick::Disputed if is_unedited(Side::Ours) => Pick::Theirs,
        pick => pick,
    };
    (pick, None)
}

/// There is no answer if the pointers are in dispute, or cannot be paired.
fn combined_pointers(items: Three<Option<&Item>>, owner: &Owner<'_>) -> Option<Vec<Formula>> {
    let count = items.ours?.pointers.len();
    let items = items.map(|item| item.filter(|item| item.pointers.len() == count));
    items.theirs?;
    let is_same = |one: &Option<&Formula>, other: &Option<&Formula>| {
        one.zip(*other)
            .is_some_and(|(one, other)| one.is_same(other))
    };
    let combined = (0..count).map(|at| {
        let pointers = items.map(|item| item.map(|item| &item.pointers[at]));
        let written = items.map(|item| item.map(|item| &item.written[at]));
        match Pick::by(&pointers, is_same) {
            Pick::Ours => pointers.ours.cloned(),
            Pick::Theirs => pointers.theirs.cloned(),
            // LibreOffice respells the references of a chart that it has moved.
            Pick::Disputed if pointers.ours?.reads_same_cells(pointers.theirs?) => {
                pointers.ours.cloned()
            }
            Pick::Disputed => reconcile(pointers, &owner.mappings).or_else(|| {
                let mut sides = Side::BOTH.into_iter().rev();
                let unedited = sides.find(|side| is_same(&written[*side], &written.base))?;
                pointers[unedited.opposite()].cloned()
            }),
        }
    });
    combined.collect()
}

/// Combines the versions of one setting, and reports what cannot be.
pub(super) fn settle(
    items: Three<Option<&Item>>,
    owner: &Owner<'_>,
    topic: &Topic,
    output: &mut Output<'_>,
) -> Settled {
    let (pick, mut pointers) = decide(items, owner);
    let mut side = output.settle(pick, topic);
    let is_portable = |side| items[side].is_none_or(|item: &Item| item.is_portable);
    if side == Side::Theirs && !Side::BOTH.into_iter().all(is_portable) {
        output.report(topic.clone(), Cause::CannotCarry);
        side = Side::Ours;
        pointers = None;
    }
    let element = items[side].and_then(|item| {
        let pointers = pointers.as_ref().unwrap_or(&item.pointers);
        let broken =
            |pointers: &[Formula]| pointers.iter().map(Formula::broken_count).sum::<usize>();
        let other = items[side.opposite()];
        let known = broken(&item.written).max(other.map_or(0, |other| broken(&other.written)));
        // What was there before goes with its cells, as it did for the side that removed them.
        let is_new = items.base.is_none_or(|base| !item.is_unedited(base));
        if is_new && broken(pointers) > known {
            output.report(topic.clone(), Cause::CellsGone);
        }
        item.placed(pointers, owner, output)
    });
    Settled { side, element }
}

/// The versions of each setting that has a key: ours in their order, then the others.
pub(super) fn by_key<K: Hash + Eq, T>(
    mut keyed: impl FnMut(Version) -> Vec<(K, T)>,
) -> IndexMap<K, Three<Option<T>>> {
    let mut all = IndexMap::new();
    for version in [Version::Ours, Version::Theirs, Version::Base] {
        for (key, thing) in keyed(version) {
            let versions = all.entry(key).or_insert_with(|| Three::from_fn(|_| None));
            versions[version] = Some(thing);
        }
    }
    all
}
