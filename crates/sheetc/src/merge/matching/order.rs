//! Makes one list of the items of three, in an order that keeps what each side did to it.

use foldhash::HashSet;

use super::pairs::Pairs;
use crate::edit::combine::{Origin, Side};

/// The items of three lists that are the same ones.
pub(super) struct Matching {
    /// From the base to ours.
    pub(super) ours: Pairs,
    /// From the base to theirs.
    pub(super) theirs: Pairs,
    /// From ours to theirs, among what the base lacks.
    pub(super) added: Pairs,
}

pub(super) struct Order {
    /// Every item that either side has.
    pub(super) items: Vec<Origin<usize>>,
    /// The side whose order was given up, because both moved the same items.
    pub(super) overruled: Option<Side>,
}

/// Whose order the result follows.
struct Lead {
    side: Side,
    is_reordered: bool,
    /// The items of the base that go where the other side put them all the same.
    moved_by_other: HashSet<usize>,
    overruled: Option<Side>,
}

impl Matching {
    /// Nothing added is matched yet.
    pub(super) fn new(ours: Pairs, theirs: Pairs) -> Self {
        Self {
            added: Pairs::new(ours.new_len(), theirs.new_len()),
            ours,
            theirs,
        }
    }

    pub(super) fn with_base(&self, side: Side) -> &Pairs {
        match side {
            Side::Ours => &self.ours,
            Side::Theirs => &self.theirs,
        }
    }

    /// The items that a side has, in its order.
    pub(super) fn items_of(&self, side: Side) -> Vec<Origin<usize>> {
        let items = 0..self.with_base(side).new_len();
        items.map(|at| self.origin(side, at)).collect()
    }

    fn origin(&self, side: Side, at: usize) -> Origin<usize> {
        let base = self.with_base(side).old_of(at);
        let in_other = base.and_then(|base| self.with_base(side.opposite()).new_of(base));
        match side {
            Side::Ours => Origin {
                base,
                ours: Some(at),
                theirs: in_other.or(self.added.new_of(at)),
            },
            Side::Theirs => Origin {
                base,
                ours: in_other.or(self.added.old_of(at)),
                theirs: Some(at),
            },
        }
    }

    /// `continues` tells the items that belong to the one before them, so that nothing comes between.
    pub(super) fn order(
        &self,
        winner: Option<Side>,
        continues: impl Fn(Side, usize) -> bool,
    ) -> Order {
        let lead = self.lead(winner);
        let other = lead.side.opposite();
        let is_moved =
            |it: &Origin<usize>| it.base.is_some_and(|at| lead.moved_by_other.contains(&at));
        let leading = self.items_of(lead.side);
        let following = self.items_of(other);
        let place_of = |item: &Origin<usize>| item[lead.side].filter(|_| !is_moved(item));
        let tail = if lead.is_reordered {
            start_of_common_tail(&leading, &following, lead.side)
        } else {
            usize::MAX
        };

        // Each item that is to be put in, with the position in `leading` before which it goes.
        let mut insertions = Vec::new();
        let mut place = 0;
        let mut is_settled = false;
        for (at, item) in following.iter().enumerate() {
            if let Some(own) = place_of(item) {
                place = own + 1;
                is_settled = false;
                continue;
            }
            if !is_settled && !continues(other, at) {
                is_settled = true;
                // Ours come first where both sides put something, and so does what continues an item.
                let comes_first = |at| lead.side == Side::Ours || continues(lead.side, at);
                while leading.get(place).is_some_and(|it| it[other].is_none()) && comes_first(place)
                {
                    place += 1;
                }
                // What was added at the end stays there, wherever a sort took the item before it.
                if at >= tail {
                    let next = following[at..].iter().find_map(place_of);
                    place = next.unwrap_or(leading.len());
                }
            }
            insertions.push((place, *item));
        }
        let stay = leading.iter().enumerate().filter(|(_, it)| !is_moved(it));
        insertions.extend(stay.map(|(at, item)| (at, *item)));
        insertions.sort_by_key(|(place, _)| *place);
        Order {
            items: insertions.into_iter().map(|(_, item)| item).collect(),
            overruled: lead.overruled,
        }
    }

    fn lead(&self, winner: Option<Side>) -> Lead {
        let mut lead = Lead {
            side: Side::Ours,
            is_reordered: self.ours.is_reordered(),
            moved_by_other: HashSet::default(),
            overruled: None,
        };
        if !self.theirs.is_reordered() {
            return lead;
        }
        lead.is_reordered = true;
        if !self.ours.is_reordered() {
            lead.side = Side::Theirs;
            return lead;
        }
        let ours = self.shared_order(Side::Ours);
        let theirs = self.shared_order(Side::Theirs);
        if ours == theirs {
            return lead;
        }
        let by_us = moved_items(&ours);
        let by_them = moved_items(&theirs);
        let is_sort = |moved: &HashSet<usize>| moved.len() * 2 >= ours.len();
        if by_them.len() > by_us.len() && !is_sort(&by_us) {
            lead.side = Side::Theirs;
        }
        if is_sort(&by_us) || is_sort(&by_them) || !by_us.is_disjoint(&by_them) {
            lead.side = winner.unwrap_or(lead.side);
            lead.overruled = Some(lead.side.opposite());
        } else if lead.side == Side::Ours {
            lead.moved_by_other = by_them;
        } else {
            lead.moved_by_other = by_us;
        }
        lead
    }

    /// The items of the base that both sides have, in one side's order.
    fn shared_order(&self, side: Side) -> Vec<usize> {
        let items = self.items_of(side).into_iter();
        let shared = items.filter(|item| item[side.opposite()].is_some());
        shared.filter_map(|item| item.base).collect()
    }
}

/// The position in `following` from which on both lists have their shared items in one order.
fn start_of_common_tail(
    leading: &[Origin<usize>],
    following: &[Origin<usize>],
    lead: Side,
) -> usize {
    let mut from_end = leading
        .iter()
        .rev()
        .filter(|it| it[lead.opposite()].is_some());
    let differs = |item: &Origin<usize>| item[lead].is_some() && from_end.next() != Some(item);
    following.iter().rposition(differs).map_or(0, |at| at + 1)
}

/// The fewest items that must be moved to sort a list: those off its longest rising sequence.
fn moved_items(items: &[usize]) -> HashSet<usize> {
    // For each length, where the rising sequence ends that has the lowest last item.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(items.len());
    for (at, item) in items.iter().enumerate() {
        let length = ends.partition_point(|end| items[*end] < *item);
        previous.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut moved: HashSet<usize> = items.iter().copied().collect();
    for at in std::iter::successors(ends.last().copied(), |at| previous[*at]) {
        moved.remove(&items[at]);
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is an item. Those that a side removed are still listed.
    fn merged(base: &str, ours: &str, theirs: &str) -> String {
        let pairs = |side: &str| {
            let mut pairs = Pairs::new(base.len(), side.len());
            for (new, letter) in side.char_indices() {
                if let Some(old) = base.find(letter) {
                    pairs.join(old, new);
                }
            }
            pairs
        };
        let order = Matching::new(pairs(ours), pairs(theirs)).order(None, |_, _| false);
        let letter = |item: &Origin<usize>| match item.ours {
            Some(at) => &ours[at..=at],
            None => &theirs[item.theirs.unwrap()..][..1],
        };
        order.items.iter().map(letter).collect()
    }

    #[test]
    fn an_item_follows_the_one_after_which_it_was_put() {
        assert_eq!(merged("abc", "aXbc", "YabZc"), "YaXbZc");
        assert_eq!(merged("abc", "abcX", "abcY"), "abcXY");
        assert_eq!(merged("abcd", "aXbcd", "dcba"), "dcbaX");
    }

    #[test]
    fn what_was_added_at_the_end_stays_there_after_a_sort() {
        assert_eq!(merged("abc", "cba", "abcY"), "cbaY");
        assert_eq!(merged("abcT", "abcXT", "cbaT"), "cbaXT");
    }

    #[test]
    fn moves_of_different_items_are_both_made() {
        assert_eq!(merged("abcdefg", "bcadefg", "abcdgef"), "bcadgef");
    }

    #[test]
    fn of_two_sorts_ours_stays() {
        assert_eq!(merged("abcd", "dcba", "cdab"), "dcba");
    }
}
