//! Finds the keys of a map, and the variants of a set of flags, that are given twice.

use std::collections::HashSet;

use super::problem::Problem;
use crate::diagnostic::facts::list_conflict::ListConflict;
use crate::load::store::{Key, Slot, Values};
use crate::schema::{ListKind, Type};

/// An element that repeats an earlier one.
pub(super) struct Repeat {
    /// Its position in its list, as that was written.
    pub(super) position: usize,
    pub(super) problem: Problem,
}

/// Finds the repeats in the list that has just been read into `elements` from `start` on, and puts
/// flags in their declared order.
pub(super) fn settle_list(
    kind: ListKind,
    element: &Type,
    start: u32,
    elements: &mut Values,
) -> Vec<Repeat> {
    let is_set = matches!(kind, ListKind::Map | ListKind::Flags);
    let has_several = elements.len() - start > 1;
    if !is_set || !has_several {
        return Vec::new();
    }
    let repeats = repeats(element, start, elements);
    if kind == ListKind::Flags {
        elements.sort_variants_from(start);
    }
    repeats
}

fn repeats(ty: &Type, start: u32, values: &Values) -> Vec<Repeat> {
    let mut seen = HashSet::new();
    let mut repeats = Vec::new();
    for (position, at) in (start..values.len()).enumerate() {
        let element = Slot { ty, values, at };
        let slot = element.entry().map_or(element, |(key, _)| key);
        let mut key = Key::default();
        if key.set([slot]).is_err() {
            continue;
        }
        let is_first = seen.insert(key);
        if !is_first && let Some(origin) = slot.origin() {
            let entry = slot.to_string();
            let fact = ListConflict::Repeated {
                entry: entry.clone(),
            };
            let problem = Problem::new(fact, origin.col)
                .in_row(origin.row)
                .with_value(entry);
            repeats.push(Repeat { position, problem });
        }
    }
    repeats
}
