//! The headers that stand under one other, or whose names start with the same steps.

use indexmap::IndexMap;

use super::sheet_headers::{
    HeaderId, HeaderMatch, HeaderStep, SheetHeader, SheetHeaders, first_steps, step_count,
};
use crate::diagnostic::Col;
use crate::suggest::loose;

#[derive(Clone)]
pub(super) struct Band {
    /// The leaves under it, left to right. There is at least one.
    pub(super) members: Vec<HeaderId>,
    /// How many steps its own path has.
    depth: usize,
}

/// The header of one value.
pub(super) enum ValueHeader {
    Leaf(HeaderId),
    Band(Band),
}

impl ValueHeader {
    /// Itself, or the leaves under it. There is at least one.
    pub(super) fn leaves(&self) -> &[HeaderId] {
        match self {
            Self::Leaf(leaf) => std::slice::from_ref(leaf),
            Self::Band(band) => &band.members,
        }
    }
}

/// A header right under a band.
pub(super) struct LowerHeader {
    pub(super) label: String,
    pub(super) header: ValueHeader,
}

/// What tells the inner bands of a band apart. Two cells may well have the same text.
#[derive(PartialEq, Eq, Hash)]
enum LowerIdentity {
    Cell(Col),
    DottedName(String),
}

impl Band {
    pub(super) fn new(members: Vec<HeaderId>, depth: usize) -> Option<Self> {
        (!members.is_empty()).then_some(Self { members, depth })
    }

    pub(super) fn named(path: &str, headers: &SheetHeaders<'_>) -> Option<Self> {
        Self::new(headers.under(&loose(path)).to_vec(), step_count(path))
    }

    /// Where its own name was typed.
    pub(super) fn own_step(&self) -> HeaderStep {
        self.own_step_in(self.members[0])
    }

    pub(super) fn own_step_in(&self, member: HeaderId) -> HeaderStep {
        HeaderStep {
            header: member,
            position: self.depth - 1,
        }
    }

    /// The path that a header of this name has under it.
    pub(super) fn path_of(&self, name: &str, headers: &SheetHeaders<'_>) -> String {
        let own = first_steps(&headers[self.members[0]].name, self.depth);
        format!("{own}.{name}")
    }

    /// A member's path below it.
    pub(super) fn rest_of<'h>(&self, member: &'h SheetHeader<'_>) -> &'h str {
        member.path_from(self.depth)
    }

    /// The leaves of this name right under it. More than one is a mistake in the sheet.
    pub(super) fn leaves_named(&self, name: &str, headers: &SheetHeaders<'_>) -> Vec<HeaderMatch> {
        let wanted = loose(name);
        let members = self.members.iter().map(|id| &headers[*id]);
        let mut found: Vec<_> = members
            .filter(|member| loose(self.rest_of(member)) == wanted)
            .collect();
        // Two fields may differ only as `hp` and `HP` do.
        if found.iter().any(|member| self.rest_of(member) == name) {
            found.retain(|member| self.rest_of(member) == name);
        } else {
            found.retain(|member| !member.is_memo);
        }
        let matches = found.into_iter().map(|member| HeaderMatch {
            header: member.id,
            alias_of: None,
        });
        matches.collect()
    }

    /// The band of this name right under it.
    pub(super) fn inner(&self, name: &str, headers: &SheetHeaders<'_>) -> Option<Self> {
        let wanted = loose(name);
        let mut members = self.members.clone();
        members.retain(|id| {
            let member = &headers[*id];
            member.step_cells.len() > self.depth + 1 && loose(member.step(self.depth)) == wanted
        });
        Self::new(members, self.depth + 1)
    }

    /// The first of `names` that a leaf or a band right under it has.
    pub(super) fn first_present<'n>(
        &self,
        names: &'n [String],
        headers: &SheetHeaders<'_>,
    ) -> Option<&'n str> {
        names.iter().map(String::as_str).find(|name| {
            !self.leaves_named(name, headers).is_empty() || self.inner(name, headers).is_some()
        })
    }

    /// Its leaves, each labelled with all of its path below this band.
    pub(super) fn leaves(&self, headers: &SheetHeaders<'_>) -> Vec<LowerHeader> {
        let leaves = self.members.iter().map(|id| LowerHeader {
            label: self.rest_of(&headers[*id]).to_owned(),
            header: ValueHeader::Leaf(*id),
        });
        leaves.collect()
    }

    /// The leaves and the bands right under it, left to right.
    pub(super) fn lower_headers(&self, headers: &SheetHeaders<'_>) -> Vec<LowerHeader> {
        let mut lower: IndexMap<LowerIdentity, LowerHeader> = IndexMap::new();
        for id in &self.members {
            let member = &headers[*id];
            let label = member.step(self.depth).to_owned();
            let cell = member.step_cells[self.depth];
            let is_leaf = member.step_cells.len() == self.depth + 1;
            let identity = if is_leaf || cell.is_band() {
                LowerIdentity::Cell(cell.col())
            } else {
                LowerIdentity::DottedName(loose(&label))
            };
            let header = if is_leaf {
                ValueHeader::Leaf(*id)
            } else {
                ValueHeader::Band(Self {
                    members: Vec::new(),
                    depth: self.depth + 1,
                })
            };
            let known = lower
                .entry(identity)
                .or_insert(LowerHeader { label, header });
            if let ValueHeader::Band(band) = &mut known.header {
                band.members.push(*id);
            }
        }
        lower.into_values().collect()
    }

    /// This band with only some of its members, unless that leaves none.
    pub(super) fn keeping(&self, is_kept: impl Fn(HeaderId) -> bool) -> Option<Self> {
        let members = self.members.iter().copied().filter(|id| is_kept(*id));
        self.with_members(members.collect())
    }

    pub(super) fn with_members(&self, members: Vec<HeaderId>) -> Option<Self> {
        Self::new(members, self.depth)
    }
}
