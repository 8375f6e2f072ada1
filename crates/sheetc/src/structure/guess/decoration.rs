//! Headers that have a type or a flag after their names, such as `hp(int)` and `PetId:key`.

use std::collections::HashSet;

use super::cell_kind::is_identifier;
use super::column_settings::is_flag;
use crate::sheet::{Cell, Row};
use crate::structure::type_row::is_type_word;

/// One way to set a remark off from a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Decoration {
    opening: char,
    closing: &'static str,
    /// The `header_pattern` that leaves the remark out.
    pub(crate) pattern: &'static str,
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

impl Decoration {
    const fn new(opening: char, closing: &'static str, pattern: &'static str) -> Self {
        Self {
            opening,
            closing,
            pattern,
        }
    }

    /// That of a row of headers, unless leaving it out would make two names the same.
    pub(super) fn of(headers: Row<'_>) -> Option<Self> {
        let texts: HashSet<_> = headers.filled().map(|(_, cell)| cell.shown()).collect();
        DECORATIONS.into_iter().find(|decoration| {
            let names = || texts.iter().map(|text| decoration.name_in(text));
            texts.iter().any(|text| decoration.is_on(text))
                && names().collect::<HashSet<_>>().len() == texts.len()
        })
    }

    /// The name and the remark.
    fn split(self, header: &str) -> Option<(&str, &str)> {
        let unclosed = header.trim().strip_suffix(self.closing)?;
        let (name, remark) = unclosed.split_once(self.opening)?;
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

    /// The type that a header states.
    pub(crate) fn type_in(self, header: &str) -> Option<&str> {
        let (_, remark) = self.split(header)?;
        is_type_word(remark).then_some(remark)
    }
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
