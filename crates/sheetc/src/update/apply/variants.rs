//! Adds the new variants to their enums' `values`.

use super::candidate::{Blame, Candidate, add_sound};
use super::draft::{Insertion, ProjectDraft};
use super::remark::{Addition, Obstacle, Remark};
use crate::update::new_variants::{OutgrownEnum, UnknownValue, ValueKind, outgrown_enums};

pub(super) fn add_variants(draft: &mut ProjectDraft<'_>, remarks: &mut Vec<Remark>) {
    let mut candidates = Vec::new();
    for outgrown in outgrown_enums(&draft.analysis) {
        for value in &outgrown.values {
            if let Some(obstacle) = obstacle(value) {
                remarks.push(Remark::LeftOut(addition(&outgrown, value), obstacle));
            }
        }
        let item = &outgrown.definition.item;
        for (value, entry) in outgrown.new_values().zip(outgrown.new_entries()) {
            let insertion = Insertion::Entry {
                file: item.at.file.clone(),
                path: ["enums", &item.name, "values"].map(str::to_owned),
                entry,
                comment: None,
            };
            candidates.push(Candidate {
                additions: vec![addition(&outgrown, value)],
                forms: vec![vec![insertion]],
                header: None,
            });
        }
    }
    add_sound(draft, &candidates, Blame::ErrorsInProjectFile, remarks);
}

fn obstacle(value: &UnknownValue<'_>) -> Option<Obstacle> {
    let at = value.findings[0].location.clone();
    match &value.kind {
        ValueKind::New => None,
        ValueKind::NoName => Some(Obstacle::NoName(at)),
        ValueKind::Misspelt(meant) => Some(Obstacle::Misspelt {
            at,
            meant: meant.clone(),
        }),
    }
}

fn addition(outgrown: &OutgrownEnum<'_>, value: &UnknownValue<'_>) -> Addition {
    Addition::Variant {
        definition: outgrown.definition.item.joined("."),
        name: value.text.clone(),
    }
}
