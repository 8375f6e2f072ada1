//! Matches what both sides added, so that the result has it once. Ours is the old list here.

use super::columns::Labels;
use super::order::Matching;
use super::pairs::{Group, Pairs, Two};
use super::records::{Records, join_headers};
use super::sheet::Sheet;
use super::token::Token;
use crate::edit::combine::Side;

impl Matching {
    /// What each side added that is not matched yet.
    pub(super) fn unmatched_additions(&self) -> Group {
        self.added.unpaired_in(&Two {
            old: self.ours.unpaired().new,
            new: self.theirs.unpaired().new,
        })
    }

    /// For each item of a side, the last item of the base before it that both sides have.
    fn places(&self, side: Side) -> Vec<Token> {
        let mut place = Token::BLANK;
        let mut places = Vec::new();
        for item in self.items_of(side) {
            if let (Some(base), Some(_)) = (item.base, item[side.opposite()]) {
                place = Token::of_position(base);
            }
            places.push(place);
        }
        places
    }

    /// Pairs the additions that have one token and were put in one place.
    fn join_at_same_place<T>(
        &mut self,
        lists: &Two<T>,
        token: impl Fn(&T, usize) -> Option<Token>,
    ) {
        let left = self.unmatched_additions();
        if left.is_one_sided() {
            return;
        }
        let placed = Two {
            old: (&lists.old, self.places(Side::Ours)),
            new: (&lists.new, self.places(Side::Theirs)),
        };
        self.added
            .join_in_turn(left.tagged(&placed, |(list, places), at| {
                Some(Token::of_all([places[at], token(list, at)?]))
            }));
    }

    pub(super) fn join_added_columns(&mut self, sheets: Two<&Sheet>) {
        let labels = Two {
            old: Labels::of(sheets.old),
            new: Labels::of(sheets.new),
        };
        let left = self.unmatched_additions();
        self.added
            .join_in_turn(left.tagged(&labels, |it, col| it.path(col).unless_blank()));
        self.join_at_same_place(&labels, |it, col| Some(it.path(col)));
    }

    pub(super) fn join_added_records(&mut self, lists: &Two<Records<'_>>) {
        let keyed_content =
            |it: &Records<'_>, at| Some(Token::of_all([it.key(at)?, it.content(at)]));
        let left = self.unmatched_additions();
        self.added.join_in_turn(left.tagged(lists, keyed_content));
        let left = self.unmatched_additions();
        self.added.join_in_turn(left.tagged(lists, Records::key));
        self.join_at_same_place(lists, same_without_key);
        let telling = |it: &Records<'_>, at| it.telling_content(at).and(same_without_key(it, at));
        let left = self.unmatched_additions();
        self.added.join_in_turn(left.tagged(lists, telling));
    }

    /// In a tab that both sides added, the headers are the same rows, and so are the titles above them.
    pub(super) fn join_added_headers(&mut self, sheets: Two<&Sheet>) {
        join_headers(&mut self.added, sheets);
        let titles = |sheet: &Sheet| sheet.header_rows().first().map_or(0, |row| *row as usize);
        for row in 0..titles(sheets.old).min(titles(sheets.new)) {
            self.added.join(row, row);
        }
    }

    /// Every pair from ours to theirs.
    pub(super) fn between_sides(&self) -> Pairs {
        let mut pairs = Pairs::new(self.ours.new_len(), self.theirs.new_len());
        for item in self.items_of(Side::Ours) {
            if let (Some(ours), Some(theirs)) = (item.ours, item.theirs) {
                pairs.join(ours, theirs);
            }
        }
        pairs
    }
}

/// What a row with no key holds, unless it is filled only in columns that the other side lacks.
fn same_without_key(list: &Records<'_>, at: usize) -> Option<Token> {
    let content = list.content(at);
    let is_known = content != Token::BLANK || list.is_blank(at);
    (list.key(at).is_none() && is_known).then_some(content)
}
