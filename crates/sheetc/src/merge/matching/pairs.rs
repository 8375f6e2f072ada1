//! Which items of an old list and a new one are the same, and the ways to find that out.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::token::Token;

/// The most pairs of items that the search for a common sequence compares.
const MOST_COMPARISONS: usize = 4_000_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Two<T> {
    pub(super) old: T,
    pub(super) new: T,
}

/// Items of both lists, by their positions.
pub(super) type Group = Two<Vec<usize>>;

/// Items of both lists, each with what it is matched by.
pub(super) struct Tagged(Two<Vec<(usize, Token)>>);

impl Group {
    /// An item with no token is left out.
    pub(super) fn tagged<T>(
        &self,
        lists: &Two<T>,
        token: impl Fn(&T, usize) -> Option<Token>,
    ) -> Tagged {
        if self.is_one_sided() {
            return Tagged(Two::default());
        }
        let tag = |list, at: &usize| Some((*at, token(list, *at)?));
        Tagged(Two {
            old: self
                .old
                .iter()
                .filter_map(|at| tag(&lists.old, at))
                .collect(),
            new: self
                .new
                .iter()
                .filter_map(|at| tag(&lists.new, at))
                .collect(),
        })
    }

    pub(super) fn is_one_sided(&self) -> bool {
        self.old.is_empty() || self.new.is_empty()
    }
}

pub(super) struct Pairs {
    partners: Two<Vec<Option<usize>>>,
}

impl Pairs {
    /// No pairs yet, in lists of these lengths.
    pub(super) fn new(old: usize, new: usize) -> Self {
        let partners = Two {
            old: vec![None; old],
            new: vec![None; new],
        };
        Self { partners }
    }

    pub(super) fn new_of(&self, old: usize) -> Option<usize> {
        *self.partners.old.get(old)?
    }

    pub(super) fn old_of(&self, new: usize) -> Option<usize> {
        *self.partners.new.get(new)?
    }

    pub(super) fn new_len(&self) -> usize {
        self.partners.new.len()
    }

    /// Each pair, in the old order.
    pub(super) fn iter(&self) -> impl Iterator<Item = Two<usize>> + Clone {
        let partners = self.partners.old.iter().enumerate();
        partners.filter_map(|(old, new)| Some(Two { old, new: (*new)? }))
    }

    pub(super) fn is_reordered(&self) -> bool {
        !self.iter().map(|pair| pair.new).is_sorted()
    }

    /// Pairs two items, if both exist and have no partner yet.
    pub(super) fn join(&mut self, old: usize, new: usize) {
        let is_free = |partners: &[Option<usize>], at: usize| partners.get(at) == Some(&None);
        if is_free(&self.partners.old, old) && is_free(&self.partners.new, new) {
            self.partners.old[old] = Some(new);
            self.partners.new[new] = Some(old);
        }
    }

    pub(super) fn unpaired(&self) -> Group {
        self.unpaired_in(&Two {
            old: (0..self.partners.old.len()).collect(),
            new: (0..self.partners.new.len()).collect(),
        })
    }

    pub(super) fn unpaired_in(&self, group: &Group) -> Group {
        let mut group = group.clone();
        group.old.retain(|old| self.new_of(*old).is_none());
        group.new.retain(|new| self.old_of(*new).is_none());
        group
    }

    /// The runs of unpaired items that stand at one place in both lists: after a pair, or before one.
    pub(super) fn gaps(&self) -> Vec<Group> {
        let unpaired = self.unpaired().old;
        let mut gaps = Vec::new();
        for run in unpaired.chunk_by(|a, b| a + 1 == *b) {
            let previous = run[0].checked_sub(1).and_then(|old| self.new_of(old));
            let mut new = self.free_run(previous.map_or(0, |new| new + 1)..self.new_len());
            if new.is_empty() {
                let next = self.new_of(run[0] + run.len());
                new = self.free_run((0..next.unwrap_or(self.new_len())).rev());
                new.reverse();
            }
            if !new.is_empty() {
                let old = run.to_vec();
                gaps.push(Two { old, new });
            }
        }
        gaps
    }

    fn free_run(&self, new: impl Iterator<Item = usize>) -> Vec<usize> {
        new.take_while(|new| self.old_of(*new).is_none()).collect()
    }

    /// Pairs the items that are alone in their lists with their token, if they pass a test.
    pub(super) fn join_unique(&mut self, tagged: Tagged, accept: impl Fn(usize, usize) -> bool) {
        let old = sole_holders(&tagged.0.old);
        let new = sole_holders(&tagged.0.new);
        for (_, token) in &tagged.0.old {
            if let (Some(Some(old)), Some(Some(new))) = (old.get(token), new.get(token))
                && accept(*old, *new)
            {
                self.join(*old, *new);
            }
        }
    }

    /// Pairs the first item that has a token with the first, the second with the second, and so on.
    pub(super) fn join_in_turn(&mut self, tagged: Tagged) {
        let mut waiting: HashMap<Token, VecDeque<usize>> = HashMap::default();
        for (new, token) in tagged.0.new {
            waiting.entry(token).or_default().push_back(new);
        }
        for (old, token) in tagged.0.old {
            if let Some(new) = waiting.get_mut(&token).and_then(VecDeque::pop_front) {
                self.join(old, new);
            }
        }
    }

    /// Pairs as many equal items as keep their order.
    pub(super) fn join_common_sequence(&mut self, tagged: Tagged) {
        let mut old = &tagged.0.old[..];
        let mut new = &tagged.0.new[..];
        while let ([a, old_rest @ ..], [b, new_rest @ ..]) = (old, new)
            && a.1 == b.1
        {
            self.join(a.0, b.0);
            (old, new) = (old_rest, new_rest);
        }
        while let ([old_rest @ .., a], [new_rest @ .., b]) = (old, new)
            && a.1 == b.1
        {
            self.join(a.0, b.0);
            (old, new) = (old_rest, new_rest);
        }
        if old.len().saturating_mul(new.len()) <= MOST_COMPARISONS {
            self.join_longest_sequence(old, new);
        } else {
            self.join_in_turn(Tagged(Two {
                old: old.to_vec(),
                new: new.to_vec(),
            }));
        }
    }

    fn join_longest_sequence(&mut self, old: &[(usize, Token)], new: &[(usize, Token)]) {
        // The length of the longest common sequence of `old[i..]` and `new[j..]`.
        let mut longest = vec![vec![0_u16; new.len() + 1]; old.len() + 1];
        for i in (0..old.len()).rev() {
            for j in (0..new.len()).rev() {
                longest[i][j] = if old[i].1 == new[j].1 {
                    longest[i + 1][j + 1] + 1
                } else {
                    longest[i + 1][j].max(longest[i][j + 1])
                };
            }
        }
        let mut i = 0;
        let mut j = 0;
        while i < old.len() && j < new.len() {
            if old[i].1 == new[j].1 {
                self.join(old[i].0, new[j].0);
                i += 1;
                j += 1;
            } else if longest[i + 1][j] >= longest[i][j + 1] {
                i += 1;
            } else {
                j += 1;
            }
        }
    }
}

/// The item that has each token, or `None` if several have it.
fn sole_holders(items: &[(usize, Token)]) -> HashMap<Token, Option<usize>> {
    let mut holders = HashMap::default();
    holders.reserve(items.len());
    for (item, token) in items {
        let holder = holders.entry(*token);
        holder.and_modify(|it| *it = None).or_insert(Some(*item));
    }
    holders
}
