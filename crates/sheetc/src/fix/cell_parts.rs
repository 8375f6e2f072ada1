//! Where in a cell a replacement applies. In a list, a map or a struct, that is only a part.

use std::ops::Range;

use super::replacement::Replacement;
use crate::schema::{Separator, Type};
use crate::suggest::is_invisible;

/// What may stand next to a part of a cell, besides the separators that a project declares.
const PUNCTUATION: [&str; 14] = [
    ",", ";", "|", ":", "=", "\n", "[", "]", "(", ")", "{", "}", "\"", "'",
];

/// The ranges of the cell's text to replace, unless they are in doubt. `all` are the cell's
/// replacements, this one included.
///
/// In `{kind: Sheild, note: Sheild}` one finding blames `Sheild`, and it is not known which.
pub(super) fn parts_to_replace(
    replacement: &Replacement<'_>,
    cell: &str,
    all: &[Replacement<'_>],
) -> Option<Vec<Range<usize>>> {
    let of_same_text = || all.iter().filter(|other| other.old == replacement.old);
    if of_same_text().any(|other| other.new != replacement.new) {
        return None;
    }
    let marks = PartMarks::of(replacement);
    if marks.would_split_part(replacement, cell) {
        return None;
    }
    let parts = marks.whole_parts(cell, replacement.old);
    let blamed = of_same_text().filter(|other| other.has_same_origin(replacement));
    // Equal findings are reported once, but in a plain list equal elements are equally wrong.
    let is_repeated_element =
        parts.len() > 1 && is_plain_list(replacement) && marks.only_one_is_in(cell);
    (parts.len() == blamed.count() || is_repeated_element).then_some(parts)
}

fn is_plain_list(replacement: &Replacement<'_>) -> bool {
    let Some(Type::List(_, element)) = replacement.field().map(|field| field.ty.written()) else {
        return false;
    };
    !matches!(
        element.written(),
        Type::List(..) | Type::Record(_) | Type::Choice(_)
    )
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// The separators and brackets that may end a part of a cell.
struct PartMarks<'a>(Vec<&'a str>);

impl<'a> PartMarks<'a> {
    fn of(replacement: &Replacement<'a>) -> Self {
        let mut marks = Self(PUNCTUATION.to_vec());
        marks.add(&replacement.table.layout.separators);
        if let Some(field) = replacement.field() {
            marks.add(&field.separators);
            marks.add_those_within(&field.ty);
        }
        marks
    }

    fn add(&mut self, separators: &'a [Separator]) {
        self.0.extend(Separator::all_signs(separators));
    }

    fn add_those_within(&mut self, ty: &'a Type) {
        let own = ty.written().own_separator();
        self.0.extend(own.iter().map(String::as_str));
        match ty.written() {
            Type::List(_, element) => self.add_those_within(element),
            Type::Record(record) => {
                for field in &record.fields {
                    self.add(&field.separators);
                    self.add_those_within(&field.ty);
                }
            }
            Type::Choice(choice) => {
                for payload in choice.arms.iter().flatten() {
                    self.add_those_within(payload);
                }
            }
            _ => {}
        }
    }

    /// Where a text stands in the cell as a whole part, and not inside a longer one.
    fn whole_parts(&self, cell: &str, text: &str) -> Vec<Range<usize>> {
        cell.match_indices(text)
            .map(|(start, found)| start..start + found.len())
            .filter(|part| self.part_may_follow(&cell[..part.start]))
            .filter(|part| self.part_may_precede(&cell[part.end..]))
            .collect()
    }

    fn part_may_follow(&self, before: &str) -> bool {
        let visible = before.trim_end_matches(is_blank);
        let gap = &before[visible.len()..];
        visible.is_empty()
            || self.any_is_in(gap)
            || self.visible().any(|mark| visible.ends_with(mark))
    }

    fn part_may_precede(&self, after: &str) -> bool {
        let visible = after.trim_start_matches(is_blank);
        let gap = &after[..after.len() - visible.len()];
        visible.is_empty()
            || self.any_is_in(gap)
            || self.visible().any(|mark| visible.starts_with(mark))
    }

    /// The marks without their blanks. A mark that is all blanks, such as a line break, is left out.
    fn visible(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .map(|mark| mark.trim())
            .filter(|mark| !mark.is_empty())
    }

    fn any_is_in(&self, text: &str) -> bool {
        self.0.iter().any(|mark| text.contains(mark))
    }

    /// Whether the cell has one kind of mark, so that nothing in it is nested or quoted.
    fn only_one_is_in(&self, cell: &str) -> bool {
        let mut used = self.0.iter().filter(|mark| cell.contains(**mark));
        used.next()
            .is_some_and(|first| used.all(|mark| mark == first))
    }

    /// Whether the new text brings a mark into a part, which would make two parts of it.
    fn would_split_part(&self, replacement: &Replacement<'_>, cell: &str) -> bool {
        let is_whole_cell = cell.trim_matches(is_blank) == replacement.old.trim_matches(is_blank);
        let is_new =
            |mark: &&str| replacement.new.contains(mark) && !replacement.old.contains(mark);
        !is_whole_cell && self.0.iter().any(is_new)
    }
}
