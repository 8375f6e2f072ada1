//! Splits a name into words, and writes another word in the casing of one.

use std::ops::Range;

/// A run of English letters in a name.
pub(crate) struct Word<'a> {
    start: usize,
    pub(crate) typed: &'a str,
    pub(crate) lower: String,
}

/// The words of `maxHPRate_2` are `max`, `HP` and `Rate`. One with an accent is not English, and
/// is left out.
pub(crate) fn words(name: &str) -> Vec<Word<'_>> {
    let chars: Vec<char> = name.chars().collect();
    let mut found = Vec::new();
    let mut start = None;
    for (position, (offset, c)) in name.char_indices().enumerate() {
        let ends_word = !is_letter(c) || is_first_capital(&chars, position);
        if ends_word && let Some(start) = start.take() {
            found.extend(Word::english(name, start..offset));
        }
        if is_letter(c) && start.is_none() {
            start = Some(offset);
        }
    }
    if let Some(start) = start {
        found.extend(Word::english(name, start..name.len()));
    }
    found
}

/// The words of a name, in lower case.
pub(crate) fn lower_case_words(name: &str) -> Vec<String> {
    words(name).into_iter().map(|word| word.lower).collect()
}

/// Whether a character is a letter that has a case, or an accent on one.
fn is_letter(c: char) -> bool {
    let is_combining_accent = ('\u{300}'..='\u{36F}').contains(&c);
    c.is_lowercase() || c.is_uppercase() || is_combining_accent
}

/// Whether a character is a capital that starts a new word, as `H` and `R` do in `maxHPRate`.
fn is_first_capital(chars: &[char], at: usize) -> bool {
    if at == 0 || !chars[at].is_uppercase() {
        return false;
    }
    let is_small = |at: usize| chars.get(at).is_some_and(|c| c.is_lowercase());
    // The `C` of `NPCs` ends an acronym, although a small letter follows it.
    let ends_plural_acronym = chars.get(at + 1) == Some(&'s') && !is_small(at + 2);
    is_small(at - 1) || (is_small(at + 1) && !ends_plural_acronym)
}

impl<'a> Word<'a> {
    fn english(name: &'a str, range: Range<usize>) -> Option<Self> {
        let start = range.start;
        let typed = &name[range];
        typed.is_ascii().then(|| Self {
            start,
            typed,
            lower: typed.to_ascii_lowercase(),
        })
    }

    /// Its bytes in the name.
    pub(crate) fn range(&self) -> Range<usize> {
        self.start..self.start + self.typed.len()
    }

    pub(super) fn is_capitals(&self) -> bool {
        self.typed.bytes().all(|byte| byte.is_ascii_uppercase())
    }

    /// A lower-case word, written the way this one is.
    pub(crate) fn in_same_case(&self, other: &str) -> String {
        let mut cased = other.to_owned();
        if self.is_capitals() {
            cased.make_ascii_uppercase();
        } else if self.typed.starts_with(char::is_uppercase) {
            cased[..1].make_ascii_uppercase();
        }
        cased
    }
}
