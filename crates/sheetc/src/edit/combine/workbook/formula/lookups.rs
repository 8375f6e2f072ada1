//! Follows the lines that a lookup names by counting, as `VLOOKUP(A2,Item!A:D,3,0)` names column C.

use std::ops::Range;

use super::parse::{is_in_word, quoted_len};
use super::reference::{Area, Ends, Reference, lines_of};
use super::{Formula, HOLE};
use crate::edit::combine::axis::{Axes, Axis};
use crate::edit::xlsx::bracketed_len;

/// A number in a formula that counts the rows or the columns of one of its ranges, from 1.
pub(super) struct Count {
    /// Where it is in the frame.
    digits: Range<usize>,
    number: u32,
    /// The range's position among the formula's references.
    range_at: usize,
    pub(super) range: Reference,
    direction: Direction,
    /// Whether the range's first line is searched for a key.
    has_key: bool,
}

#[derive(Clone, Copy)]
enum Direction {
    Down,
    Across,
}

/// A bracket that is open, and what is in it so far.
struct Call<'f> {
    function: &'f str,
    arguments: Vec<Argument>,
}

struct Argument {
    text: Range<usize>,
    references_before: usize,
}

/// The counts of a formula, from its last to its first.
pub(super) fn counts_in(formula: &Formula) -> Vec<Count> {
    let frame = formula.frame.as_str();
    let mut counts = Vec::new();
    let mut open: Vec<Call<'_>> = Vec::new();
    let mut references = 0;
    let mut at = 0;
    while let Some(next) = frame[at..].chars().next() {
        let (before, rest) = frame.split_at(at);
        at += match next {
            '"' | '\'' => quoted_len(rest, next),
            '[' => bracketed_len(rest),
            _ => next.len_utf8(),
        };
        match next {
            HOLE => references += 1,
            '(' | '{' => open.push(Call {
                function: &before[before.trim_end_matches(is_in_word).len()..],
                arguments: Vec::new(),
            }),
            ')' | '}' => counts.extend(open.pop().iter().flat_map(|call| call.counts(formula))),
            _ => {}
        }
        let Some(call) = open.last_mut() else {
            continue;
        };
        if matches!(next, '(' | '{' | ',') {
            call.arguments.push(Argument {
                text: at..at,
                references_before: references,
            });
        } else if let Some(argument) = call.arguments.last_mut() {
            argument.text.end = at;
        }
    }
    counts.sort_by_key(|count| std::cmp::Reverse(count.digits.start));
    counts
}

impl Call<'_> {
    fn counts(&self, formula: &Formula) -> Vec<Count> {
        let is = |name: &str| self.function.eq_ignore_ascii_case(name);
        let count = |range, number, direction| self.count(formula, range, number, direction);
        if is("VLOOKUP") {
            return Vec::from_iter(count(1, 2, Direction::Across));
        }
        if is("HLOOKUP") {
            return Vec::from_iter(count(1, 2, Direction::Down));
        }
        if !is("INDEX") {
            return Vec::new();
        }
        let mut first = count(0, 1, Direction::Down);
        if let Some(only) = first.as_mut().filter(|_| self.arguments.len() == 2)
            && only.range.area().is_some_and(is_one_row)
        {
            only.direction = Direction::Across;
        }
        Vec::from_iter(first.into_iter().chain(count(0, 2, Direction::Across)))
    }

    /// There is none unless one argument is just a reference, and the other just a number.
    fn count(
        &self,
        formula: &Formula,
        range: usize,
        number: usize,
        direction: Direction,
    ) -> Option<Count> {
        let has_key = range > 0;
        let range = self.arguments.get(range)?;
        let digits = self.arguments.get(number)?.text.clone();
        if !formula.frame[range.text.clone()].trim().chars().eq([HOLE]) {
            return None;
        }
        Some(Count {
            number: formula.frame[digits.clone()].trim().parse().ok()?,
            digits,
            range_at: range.references_before,
            range: formula.references.get(range.references_before)?.clone(),
            direction,
            has_key,
        })
    }
}

fn is_one_row(area: Area) -> bool {
    area.block().top == area.block().bottom
}

impl Count {
    /// Counts again in a formula whose references already point at the result's cells. The range
    /// becomes `#REF!` if it no longer has the counted line, or no longer starts with its key.
    pub(super) fn follow(&self, formula: &mut Formula, axes: &Axes) {
        let range = &mut formula.references[self.range_at];
        let (Some(old), Some(new)) = (self.range.area(), range.area()) else {
            return;
        };
        let number = match self.direction {
            Direction::Down => self.recounted(&axes.rows, old.rows, new.rows),
            Direction::Across => self.recounted(&axes.columns, old.columns, new.columns),
        };
        match number {
            None => *range = Reference::BROKEN,
            Some(number) if number == self.number => {}
            Some(number) => {
                let frame = &mut formula.frame;
                frame.replace_range(self.digits.clone(), &number.to_string());
            }
        }
    }

    fn recounted(&self, axis: &Axis, old: Option<Ends>, new: Option<Ends>) -> Option<u32> {
        let old = old.map_or(0..=u32::MAX, lines_of);
        let new = new.map_or(0..=u32::MAX, lines_of);
        let offset = self.number.checked_sub(1);
        let line = offset.and_then(|offset| old.start().checked_add(offset));
        // A count of 0 means all lines, and one past the range is its author's mistake.
        let Some(line) = line.filter(|line| old.contains(line)) else {
            return Some(self.number);
        };
        if self.has_key && axis.position(*old.start()) != Some(*new.start()) {
            return None;
        }
        let position = axis.position(line).filter(|it| new.contains(it))?;
        (position - new.start()).checked_add(1)
    }
}
