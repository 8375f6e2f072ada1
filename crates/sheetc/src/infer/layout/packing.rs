//! Finds out which sign stands at which level in cells such as `1001,5;1002,3`.

use std::collections::{BTreeMap, HashSet};

use super::cell_texts::CellTexts;
use super::packed_signs::{SignUse, list_rank, signs_in};
use crate::infer::column::is_sentence;
use crate::notation::list;

/// Lists of lists of tuples are as deep as is guessed at.
const MOST_OUTER_SIGNS: usize = 2;
/// A sign that stands so often in one cell is no slip.
const FEWEST_USES_IN_A_CELL: usize = 3;

/// One way to take a column's cells apart.
pub(super) struct Packing<'a> {
    /// The signs between groups, outermost first. There are none if a cell is one group.
    pub(super) outer: Vec<&'static str>,
    /// The sign between the values of a group.
    pub(super) inner: &'static str,
    /// The groups of each cell that fits.
    pub(super) cells: Vec<Vec<Vec<&'a str>>>,
    pub(super) has_trailing_separator: bool,
}

impl<'a> Packing<'a> {
    /// The one in which nearly all groups are equally wide. Only the right inner sign gives that:
    /// split at `,` first, `1,5;2,3` has groups of one, two and one.
    pub(super) fn of_tuples(cells: &CellTexts<'a>) -> Option<Self> {
        let signs = signs_in(&cells.texts);
        let (habitual, rare): (Vec<SignUse>, Vec<SignUse>) = signs
            .iter()
            .partition(|own| own.cells > cells.slips_allowed());
        if habitual.len() > MOST_OUTER_SIGNS + 1 {
            return None;
        }
        habitual.iter().find_map(|inner| {
            let outer = outer_signs(&habitual, inner.sign, &cells.texts)?;
            let plain = Self::split(cells, outer.clone(), inner.sign).keeping_usual_width(cells);
            // A single cell may hold a list of what the others hold one of.
            let with_lists = match rare.first() {
                Some(sign) if may_be_outermost(sign, &outer) => {
                    let outer = [&[sign.sign], outer.as_slice()].concat();
                    Self::split(cells, outer, inner.sign).keeping_usual_width(cells)
                }
                _ => None,
            };
            match (plain, with_lists) {
                (Some(plain), Some(lists)) if lists.cells.len() > plain.cells.len() => Some(lists),
                (plain, lists) => plain.or(lists),
            }
        })
    }

    /// The one with groups of any width, which has one sign or two in their usual order.
    pub(super) fn of_lists(cells: &CellTexts<'a>) -> Option<Self> {
        let mut ranked = BTreeMap::new();
        for own in signs_in(&cells.texts) {
            if own.cells > cells.slips_allowed() {
                ranked.insert(list_rank(own.sign)?, own.sign);
            }
        }
        let (_, inner) = ranked.pop_last()?;
        let outer: Vec<&str> = ranked.into_values().collect();
        let is_nested = |sign: &&str| occur_together(sign, inner, &cells.texts);
        if outer.len() > 1 || !outer.iter().all(is_nested) {
            return None;
        }
        Self::split(cells, outer, inner).if_few_are_left_out(cells)
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = &Vec<&'a str>> {
        self.cells.iter().flatten()
    }

    fn split(cells: &CellTexts<'a>, outer: Vec<&'static str>, inner: &'static str) -> Self {
        let mut packing = Self {
            outer,
            inner,
            cells: Vec::new(),
            has_trailing_separator: false,
        };
        let mut misfits = 0;
        for text in &cells.texts {
            match packing.groups_of(text) {
                Some(groups) => packing.cells.push(groups),
                None if misfits == cells.slips_allowed() => break,
                None => misfits += 1,
            }
        }
        packing
    }

    /// `None` if a value is empty, or is no number and no name.
    fn groups_of(&mut self, text: &'a str) -> Option<Vec<Vec<&'a str>>> {
        let outermost = self.outer.first().unwrap_or(&self.inner);
        let shortened = text.strip_suffix(outermost);
        self.has_trailing_separator |= shortened.is_some();
        let mut groups = vec![shortened.unwrap_or(text)];
        for sign in &self.outer {
            let pieces: Option<Vec<_>> = groups.iter().map(|text| pieces(text, sign)).collect();
            groups = pieces?.concat();
        }
        let groups: Option<Vec<_>> = groups.iter().map(|text| pieces(text, self.inner)).collect();
        groups.filter(|groups| groups.iter().flatten().all(|text| is_value(text)))
    }

    fn keeping_usual_width(mut self, cells: &CellTexts<'_>) -> Option<Self> {
        let mut widths: Vec<usize> = self.groups().map(Vec::len).collect();
        widths.sort_unstable();
        let usual = *widths.get(widths.len() / 2)?;
        if usual == 1 || self.has_tag_of_other_width(usual) {
            return None;
        }
        self.cells
            .retain(|groups| groups.iter().all(|group| group.len() == usual));
        self.if_few_are_left_out(cells)
    }

    /// Whether a longer group starts with a name that no usual one does, as `quest,7,1` among `level,5`.
    /// That is another kind of value and no slip, unless it is whole groups run together.
    fn has_tag_of_other_width(&self, usual: usize) -> bool {
        let mut new_tags = HashSet::new();
        for group in self.groups() {
            let is_longer = group.len() > usual && !group.len().is_multiple_of(usual);
            if is_longer && group[0].starts_with(char::is_alphabetic) {
                new_tags.insert(group[0]);
            }
        }
        if new_tags.is_empty() {
            return false;
        }
        for group in self.groups().filter(|group| group.len() == usual) {
            new_tags.remove(group[0]);
        }
        !new_tags.is_empty()
    }

    fn if_few_are_left_out(self, cells: &CellTexts<'_>) -> Option<Self> {
        let left_out = cells.texts.len() - self.cells.len();
        (left_out <= cells.slips_allowed() && !self.cells.is_empty()).then_some(self)
    }
}

/// Whether a sign that few cells have adds a level. Where the others have a sign between their groups,
/// it may be a slip for that one, unless it is typed again and again.
fn may_be_outermost(rare: &SignUse, outer: &[&str]) -> bool {
    let is_meant = outer.is_empty() || rare.times >= FEWEST_USES_IN_A_CELL * rare.cells;
    is_meant && outer.len() < MOST_OUTER_SIGNS && list_rank(rare.sign).is_some()
}

/// The signs besides the inner one. The rarer of two is the outer.
fn outer_signs(signs: &[SignUse], inner: &str, texts: &[&str]) -> Option<Vec<&'static str>> {
    let mut outer = signs.to_vec();
    outer.retain(|own| own.sign != inner);
    outer.sort_by_key(|own| own.times);
    let are_nested = outer
        .windows(2)
        .all(|pair| occur_together(pair[0].sign, pair[1].sign, texts));
    let separate_lists = outer.iter().all(|own| list_rank(own.sign).is_some());
    (are_nested && separate_lists).then(|| outer.iter().map(|own| own.sign).collect())
}

fn occur_together(first: &str, second: &str, texts: &[&str]) -> bool {
    let has_both = |text: &&str| text.contains(first) && text.contains(second);
    texts.iter().any(has_both)
}

fn pieces<'a>(text: &'a str, sign: &str) -> Option<Vec<&'a str>> {
    let pieces = list::split(text, Some(sign), list::Nesting::Flat).ok()?;
    (!pieces.is_empty()).then_some(pieces)
}

fn is_value(text: &str) -> bool {
    let may_be_in_value = |c: char| c.is_alphanumeric() || "_-+.%".contains(c);
    !text.is_empty() && text.chars().all(may_be_in_value) && !is_sentence(text)
}
