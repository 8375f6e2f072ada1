//! Finds the row that each reference names.

use rayon::prelude::*;

use super::store::{Index, Indexes, Key, Link, Slot, ValueArrays, Values};
use crate::schema::{Reference, Type};

/// Fewer references than this are not worth handing to another thread.
const LEAST_LINKS_TO_A_THREAD: usize = 4096;

/// Links every reference in a column, however deep it lies.
pub(super) fn link_references(ty: &Type, values: &mut Values, indexes: &Indexes) {
    match (ty, &mut values.arrays) {
        (Type::Ref(reference), ValueArrays::Refs { keys, links }) => {
            *links = links_of(reference, keys, indexes);
        }
        (Type::Choice(choice), ValueArrays::Choices { arms, .. }) => {
            for (arm, payloads) in choice.arms.iter().zip(arms) {
                if let Some(ty) = arm {
                    link_references(ty, payloads, indexes);
                }
            }
        }
        _ => {
            for (ty, values) in ty.parts().into_iter().zip(values.parts()) {
                link_references(ty, values, indexes);
            }
        }
    }
}

fn links_of(reference: &Reference, keys: &Values, indexes: &Indexes) -> Vec<Link> {
    let destinations = reference.destinations.iter();
    let destinations: Vec<&Index> = destinations.map(|columns| indexes.get(columns)).collect();
    (0..keys.len())
        .into_par_iter()
        .with_min_len(LEAST_LINKS_TO_A_THREAD)
        .map_init(Key::default, |key, at| {
            let slot = Slot {
                ty: &reference.key,
                values: keys,
                at,
            };
            match key.set([slot]) {
                Ok(()) => look_up(key, reference, &destinations),
                Err(_) => Link::Nothing,
            }
        })
        .collect()
}

#[inline]
fn look_up(key: &Key, reference: &Reference, destinations: &[&Index]) -> Link {
    let mut link = Link::Nothing;
    let mut first_found = None;
    for index in destinations {
        let Some(group) = index.find(key) else {
            continue;
        };
        let row = index.group(group)[0];
        match first_found {
            // A table and its abstract parent find the same row, which leaves no doubt.
            Some(first) if first == row => continue,
            Some(_) => return Link::Both,
            None if reference.many => link = Link::Group(group),
            None => link = Link::Row(row),
        }
        first_found = Some(row);
    }
    link
}
