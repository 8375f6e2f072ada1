//! Splits a name into words, and puts a mended word back in the same casing.

/// A run of English letters in a name.
pub(crate) struct Word<'a> {
    pub(super) start: usize,
    pub(crate) typed: &'a str,
    pub(crate) lower: String,
}

/// The words of `maxHPRate_2` are `max`, `HP` and `Rate`. One with an accent is not English, and is left out.
pub(crate) fn words(name: &str) -> Vec<Word<'_>> {
    let chars: Vec<(usize, char)> = name.char_indices().collect();
    let is_letter =
        |c: char| c.is_lowercase() || c.is_uppercase() || ('\u{300}'..='\u{36F}').contains(&c);
    let mut found = Vec::new();
    let mut open = None;
    for (at, (offset, c)) in chars.iter().copied().chain([(name.len(), ' ')]).enumerate() {
        let is_lower = |at: usize| chars.get(at).is_some_and(|(_, c)| c.is_lowercase());
        let ends_acronyms = || chars[at + 1].1 == 's' && !is_lower(at + 2);
        let is_hump = at > 0
            && c.is_uppercase()
            && (is_lower(at - 1) || (is_lower(at + 1) && !ends_acronyms()));
        if let Some(start) = open.take_if(|_| is_hump || !is_letter(c)) {
            let typed = &name[start..offset];
            found.extend(typed.is_ascii().then(|| Word {
                start,
                typed,
                lower: typed.to_ascii_lowercase(),
            }));
        }
        if is_letter(c) {
            open.get_or_insert(offset);
        }
    }
    found
}

impl Word<'_> {
    pub(super) fn is_capitals(&self) -> bool {
        self.typed.bytes().all(|byte| byte.is_ascii_uppercase())
    }

    /// A lower-case word, written the way this one is.
    pub(super) fn cased(&self, other: &str) -> String {
        let mut cased = other.to_owned();
        if self.is_capitals() {
            cased.make_ascii_uppercase();
        } else if self.typed.starts_with(char::is_uppercase) {
            cased[..1].make_ascii_uppercase();
        }
        cased
    }
}
