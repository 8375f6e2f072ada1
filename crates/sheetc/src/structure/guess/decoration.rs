//! Headers that have a type or a flag after their names, such as `hp(int)` and `PetId:key`, a
//! gloss beside them, or a comment marker before them.

use std::collections::HashSet;

use super::cell_kind::{is_id_header, is_identifier};
use super::column_settings::is_flag;
use super::gloss::Gloss;
use crate::sheet::{Cell, Row};
use crate::structure::type_row::is_type_word;

/// One way to set a remark off from a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Decoration {
    /// The sign before a remark that follows the name, if the headers have such remarks.
    opening: Option<char>,
    closing: &'static str,
    /// The `header_pattern` that leaves the remark out.
    pub(crate) pattern: &'static str,
    gloss: Option<Gloss>,
}

const DECORATIONS: [Decoration; 6] = [
    Decoration::new(':', "", "([^:]+):.*"),
    Decoration::new('(', ")", "([^(]+)[(].*[)]"),
    Decoration::new('[', "]", r"([^\[]+)\[.*\]"),
    Decoration::new('<', ">", "([^<]+)<.*>"),
    Decoration::new('|', "", "([^|]+)[|].*"),
    Decoration::new('#', "", "([^#]+)#.*"),
];

/// The signs with which teams mark a name as a key's or as required.
const NAME_MARKS: [char; 4] = ['*', '!', '$', '@'];

/// The signs of which comment markers are made.
const COMMENT_SIGNS: [char; 5] = ['#', '/', ';', '-', '※'];

/// What may announce the names in a comment, as in `# Columns: id,name`.
const NAME_LABELS: [&str; 5] = ["columns", "fields", "format", "header", "schema"];

/// A column that is empty in more than one row in so many may be a memo.
const ROWS_TO_A_GAP: usize = 5;

/// After a marker, these head a column of remarks.
const REMARK_NAMES: [&str; 9] = [
    "comment", "note", "notes", "memo", "remark", "메모", "비고", "备注", "メモ",
];

impl Decoration {
    /// That of headers which are written as a comment line.
    pub(super) const COMMENTED: Self = Self {
        opening: None,
        closing: "",
        pattern: r"[#/;※-]+\s*(?:\w+:\s*)?(\w.*)",
        gloss: None,
    };

    const fn new(opening: char, closing: &'static str, pattern: &'static str) -> Self {
        Self {
            opening: Some(opening),
            closing,
            pattern,
            gloss: None,
        }
    }

    fn glossed(gloss: Gloss) -> Self {
        Self {
            opening: None,
            closing: "",
            pattern: gloss.pattern(),
            gloss: Some(gloss),
        }
    }

    /// That of a row of headers, unless leaving it out would make two names the same.
    pub(super) fn of(headers: Row<'_>) -> Option<Self> {
        let texts: HashSet<_> = headers.filled().map(|(_, cell)| cell.shown()).collect();
        let with_settings = DECORATIONS.into_iter().find(|decoration| {
            let names = || texts.iter().map(|text| decoration.name_in(text));
            texts.iter().any(|text| decoration.is_on(text))
                && names().collect::<HashSet<_>>().len() == texts.len()
        });
        with_settings.or_else(|| Gloss::of(headers).map(Self::glossed))
    }

    /// [`Self::COMMENTED`] if a marker before the first header is that of the whole line. It may also
    /// mark a memo, but a memo has gaps, or other memos or the key beside it.
    pub(super) fn of_comment(headers: Row<'_>, data: &[Row<'_>]) -> Option<Self> {
        let (col, first) = headers.filled().next()?;
        let first = first.shown();
        let name = name_in_comment(&first)?;
        let shows_a_memo = |(_, cell): (_, Cell<'_>)| {
            let other = cell.shown();
            other.starts_with(COMMENT_SIGNS) || other.trim().eq_ignore_ascii_case("id")
        };
        let is_memo = REMARK_NAMES.contains(&name.to_lowercase().as_str())
            || headers.filled().skip(1).any(shows_a_memo);
        let gaps = data.iter().filter(|row| row.get(col).is_blank()).count();
        let is_filled = is_id_header(name) || gaps * ROWS_TO_A_GAP <= data.len();
        (is_filled && !is_memo).then_some(Self::COMMENTED)
    }

    /// The name and the remark.
    fn split(self, header: &str) -> Option<(&str, &str)> {
        let unclosed = header.trim().strip_suffix(self.closing)?;
        let (name, remark) = unclosed.split_once(self.opening?)?;
        (!name.is_empty()).then(|| (name.trim(), remark.trim()))
    }

    fn name_in(self, header: &str) -> &str {
        self.split(header).map_or(header, |(name, _)| name)
    }

    /// Other remarks, as in `speed(max)` and `name:en`, are part of the name.
    fn is_on(self, header: &str) -> bool {
        let is_setting =
            |remark: &str| is_type_word(remark) || (remark.len() > 1 && is_flag(remark));
        self.split(header)
            .is_some_and(|(_, remark)| is_setting(remark))
    }

    /// The translation or the description in a header.
    pub(crate) fn gloss_in(self, header: &str) -> Option<String> {
        self.gloss?.text_in(header)
    }

    /// The type that a header states.
    pub(crate) fn type_in(self, header: &str) -> Option<&str> {
        let (_, remark) = self.split(header)?;
        is_type_word(remark).then_some(remark)
    }
}

/// The one word that follows a comment marker, as in `# id` and `// Columns: id`.
pub(super) fn name_in_comment(text: &str) -> Option<&str> {
    let unmarked = text.trim().strip_prefix(COMMENT_SIGNS)?;
    let unmarked = unmarked.trim_start_matches(COMMENT_SIGNS).trim_start();
    let name = match unmarked.split_once(':') {
        Some((label, name)) if NAME_LABELS.contains(&label.to_lowercase().as_str()) => name.trim(),
        _ => unmarked,
    };
    let is_one_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_one_word.then_some(name)
}

/// Whether a cell holds a programmer's name, with or without a decoration.
pub(super) fn is_column_name(cell: Cell<'_>) -> bool {
    let Cell::Text(text) = cell else {
        return false;
    };
    let decoration = DECORATIONS.into_iter().find(|it| it.is_on(text));
    let name = decoration.map_or(text, |it| it.name_in(text));
    is_identifier(Cell::Text(name.trim_start_matches(NAME_MARKS)))
}
