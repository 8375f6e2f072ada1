//! Finds the references in a formula's text. Any text is accepted.

use super::reference::{Area, End, LAST_COLUMN, LAST_ROW, Reference, Target};
use super::{Formula, HOLE};
use crate::edit::xlsx::{FAR_REACHING_FUNCTIONS, bracketed_len};

const BROKEN: &str = "#REF!";
/// Their results depend on where cells are, or on cells that their arguments do not name.
const FUNCTIONS_OF_PLACE: [&str; 9] = [
    "ROW",
    "COLUMN",
    "CELL",
    "SUBTOTAL",
    "AGGREGATE",
    "GETPIVOTDATA",
    "_XLFN.ANCHORARRAY",
    "_XLFN.SHEET",
    "_XLFN.FORMULATEXT",
];

impl Formula {
    pub(crate) fn parse(text: &str) -> Self {
        let mut parser = Parser {
            rest: text,
            formula: Self::default(),
        };
        while let Some(next) = parser.rest.chars().next() {
            match next {
                '"' => parser.copy(quoted_len(parser.rest, '"')),
                '\'' => parser.quoted_tab(),
                '[' => parser.brackets(),
                '#' => parser.error(),
                HOLE => parser.rest = &parser.rest[1..],
                _ if is_in_word(next) => parser.word(),
                _ => {
                    // A colon that is no part of a reference makes a range of what is beside it.
                    parser.formula.may_read_anything |= next == ':';
                    parser.copy(next.len_utf8());
                }
            }
        }
        parser.formula
    }
}

struct Parser<'t> {
    rest: &'t str,
    formula: Formula,
}

impl Parser<'_> {
    fn copy(&mut self, len: usize) {
        let (copied, rest) = self.rest.split_at(len);
        self.formula.frame += copied;
        self.rest = rest;
    }

    fn add(&mut self, reference: Reference, len: usize) {
        self.formula.frame.push(HOLE);
        self.formula.references.push(reference);
        self.rest = &self.rest[len..];
    }

    fn quoted_tab(&mut self) {
        let len = quoted_len(self.rest, '\'');
        if !self.rest[len..].starts_with('!') {
            return self.copy(len);
        }
        let name = &self.rest[1..len - 1];
        if name.contains(['[', ':']) {
            return self.elsewhere(len + 1);
        }
        self.in_tab(&name.replace("''", "'"), len + 1);
    }

    /// What follows a tab's name, which with its `!` has this length.
    fn in_tab(&mut self, name: &str, len: usize) {
        let after = &self.rest[len..];
        if after_broken(after).is_some() {
            self.rest = after;
            return self.error();
        }
        let (target, target_len) = match leading_area(after) {
            Some((area, area_len)) => (Target::Cells(area), area_len),
            None => (Target::Name, 0),
        };
        let tab = Some(name.into());
        self.add(Reference { tab, target }, len + target_len);
    }

    /// What follows the name of another workbook's tab or of several tabs.
    fn elsewhere(&mut self, len: usize) {
        self.formula.may_read_anything = true;
        self.copy(len);
        if let Some((area, len)) = leading_area(self.rest) {
            let target = Target::Elsewhere(area);
            self.add(Reference { tab: None, target }, len);
        }
    }

    /// The columns of an Excel table, or the number of another workbook.
    fn brackets(&mut self) {
        self.formula.may_read_anything = true;
        self.copy(bracketed_len(self.rest));
        let len = word_len(self.rest);
        if self.rest[len..].starts_with('!') {
            self.elsewhere(len + 1);
        }
    }

    fn error(&mut self) {
        if let Some(after) = after_broken(self.rest) {
            let cells_len = leading_area(after).map_or(0, |(_, len)| len);
            return self.add(Reference::BROKEN, BROKEN.len() + cells_len);
        }
        let others = [
            "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#VALUE!", "#SPILL!",
        ];
        let error = others.iter().find(|error| self.rest.starts_with(**error));
        self.copy(error.map_or(1, |error| error.len()));
    }

    fn word(&mut self) {
        let (word, after) = self.rest.split_at(word_len(self.rest));
        if after.starts_with('!') {
            return self.in_tab(word, word.len() + 1);
        }
        if let Some((area, len)) = leading_area(self.rest) {
            let target = Target::Cells(area);
            return self.add(Reference { tab: None, target }, len);
        }
        if let Some(last_tab) = after.strip_prefix(':')
            && last_tab[word_len(last_tab)..].starts_with('!')
        {
            return self.elsewhere(word.len() + word_len(last_tab) + ":!".len());
        }
        let is = |name: &&str| name.eq_ignore_ascii_case(word);
        self.formula.may_read_anything |= if after.starts_with('(') {
            FAR_REACHING_FUNCTIONS.iter().any(is) || FUNCTIONS_OF_PLACE.iter().any(is)
        } else {
            !word.starts_with(is_in_number) && !["TRUE", "FALSE"].iter().any(is)
        };
        self.copy(word.len());
    }
}

fn after_broken(text: &str) -> Option<&str> {
    let (start, after) = text.split_at_checked(BROKEN.len())?;
    start.eq_ignore_ascii_case(BROKEN).then_some(after)
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$' | '\\' | '?') || !c.is_ascii()
}

fn is_in_number(c: char) -> bool {
    c.is_ascii_digit() || c == '.'
}

fn word_len(text: &str) -> usize {
    text.find(|c| !is_in_word(c)).unwrap_or(text.len())
}

/// Through the closing quote, or the whole text if there is none.
pub(super) fn quoted_len(text: &str, quote: char) -> usize {
    let mut len = 0;
    while text[len..].starts_with(quote) {
        match text[len + 1..].find(quote) {
            Some(inside) => len += inside + 2,
            None => return text.len(),
        }
    }
    len
}

/// One side of a colon.
struct Corner {
    column: Option<End>,
    row: Option<End>,
    len: usize,
}

fn leading_area(text: &str) -> Option<(Area, usize)> {
    let first = leading_corner(text)?;
    let last = text[first.len..].strip_prefix(':').and_then(leading_corner);
    let last = last.filter(|last| {
        last.column.is_some() == first.column.is_some() && last.row.is_some() == first.row.is_some()
    });
    if last.is_none() && (first.column.is_none() || first.row.is_none()) {
        return None;
    }
    let len = first.len + last.as_ref().map_or(0, |last| last.len + 1);
    let end = last.as_ref().unwrap_or(&first);
    // LibreOffice spells whole columns out.
    let is_part = |[top, bottom]: &[End; 2]| {
        first.column.is_none()
            || !top.is_fixed
            || !bottom.is_fixed
            || [top.line, bottom.line] != [0, LAST_ROW]
    };
    let area = Area {
        rows: first.row.zip(end.row).map(Into::into).filter(is_part),
        columns: first.column.zip(end.column).map(Into::into),
        is_range: last.is_some(),
    };
    Some((area, len))
}

fn leading_corner(text: &str) -> Option<Corner> {
    let (word, after) = text.split_at(word_len(text));
    if word.is_empty() || after.starts_with(['(', '[', '!']) {
        return None;
    }
    let letters_len = word.rfind(|c: char| c.is_ascii_alphabetic());
    let (column, row) = word.split_at(letters_len.map_or(0, |last| last + 1));
    Some(Corner {
        column: end_of(column, column_number, LAST_COLUMN)?,
        row: end_of(row, |digits| digits.parse().ok(), LAST_ROW)?,
        len: word.len(),
    })
}

/// There is no answer if the text is something, but not such an end.
fn end_of(text: &str, number: fn(&str) -> Option<u32>, last: u32) -> Option<Option<End>> {
    if text.is_empty() {
        return Some(None);
    }
    let line = number(text.strip_prefix('$').unwrap_or(text))?.checked_sub(1)?;
    (line <= last).then_some(Some(End {
        line,
        is_fixed: text.starts_with('$'),
    }))
}

fn column_number(letters: &str) -> Option<u32> {
    letters.bytes().try_fold(0_u32, |sum, letter| {
        let letter = letter
            .is_ascii_alphabetic()
            .then(|| letter.to_ascii_uppercase())?;
        sum.checked_mul(26)?
            .checked_add(u32::from(letter - b'A') + 1)
    })
}

/// A piece of a formula with `1.50` as `1.5`.
pub(super) fn with_plain_numbers(code: &str) -> String {
    let mut plain = String::new();
    let mut rest = code;
    while let Some(next) = rest.chars().next() {
        let (word, after) = rest.split_at(word_len(rest).max(next.len_utf8()));
        match word.parse::<f64>() {
            Ok(number) if is_in_number(next) => plain += &number.to_string(),
            _ => plain += word,
        }
        rest = after;
    }
    plain
}
