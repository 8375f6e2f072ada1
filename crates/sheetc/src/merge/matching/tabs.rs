//! Matches the tabs of three versions of a file: by name, and else by what they hold.

use foldhash::HashSet;
use rayon::prelude::*;

use super::order::Matching;
use super::pairs::{Pairs, Two};
use super::tab::MatchedTab;
use super::tables::TableFinder;
use super::token::Token;
use crate::edit::combine::{Side, TabIndex, Three};
use crate::sheet::Book;

/// So many rows tell whether a tab was renamed.
const SAMPLED_ROWS: usize = 5000;

/// Every tab that either side has, with its rows and columns matched.
pub(in crate::merge) fn match_tabs(
    books: &Three<&Book>,
    finder: &TableFinder<'_>,
    winner: Option<Side>,
) -> Vec<MatchedTab> {
    let with_base = |new| {
        match_two(&Two {
            old: books.base,
            new,
        })
    };
    let mut matching = Matching::new(with_base(books.ours), with_base(books.theirs));
    let sides = Two {
        old: books.ours,
        new: books.theirs,
    };
    let by_name = matching.unmatched_additions().tagged(&sides, name);
    matching.added.join_in_turn(by_name);
    let tabs = matching.order(winner, |_, _| false).items.into_par_iter();
    tabs.map(|tab| MatchedTab::new(books, tab.map(|at| at.map(TabIndex)), finder, winner))
        .collect()
}

/// A spreadsheet program does not tell names apart by case.
fn name(book: &&Book, tab: usize) -> Option<Token> {
    let name = book.tabs[tab].name.as_deref().unwrap_or_default();
    Some(Token::of_text(&name.to_lowercase()))
}

fn match_two(books: &Two<&Book>) -> Pairs {
    let mut pairs = Pairs::new(books.old.tabs.len(), books.new.tabs.len());
    pairs.join_in_turn(pairs.unpaired().tagged(books, name));
    let left = pairs.unpaired();
    if left.is_one_sided() {
        return pairs;
    }
    let new = Vec::from_iter(left.new.iter().map(|tab| (*tab, values(books.new, *tab))));
    let mut candidates = Vec::new();
    for old in left.old {
        let old_values = values(books.old, old);
        for (new, new_values) in &new {
            let shared = old_values.intersection(new_values).count();
            let all = old_values.len().max(new_values.len());
            if shared * 2 > all || all == 0 {
                candidates.push((all - shared, old.abs_diff(*new), old, *new));
            }
        }
    }
    candidates.sort_unstable();
    for (_, _, old, new) in candidates {
        pairs.join(old, new);
    }
    pairs
}

fn values(book: &Book, tab: usize) -> HashSet<Token> {
    let rows = book.grids[tab]
        .iter()
        .flatten()
        .flat_map(|grid| grid.rows());
    let cells = rows.take(SAMPLED_ROWS).flat_map(|row| row.filled());
    cells.map(|(_, cell)| Token::of(cell)).collect()
}
