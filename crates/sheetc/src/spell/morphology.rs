//! Plurals, prefixes and endings. Every word here is in lower-case ASCII.

/// Two letters fit almost anywhere, so a stem needs more.
const SHORTEST_STEM: usize = 3;
/// `re` or `de` and three more letters spell a word too often by chance.
const SHORTEST_STEM_AFTER_PREFIX: usize = 4;

/// Whether a word is a stem and an `s`. Stems that end in `s` or `y` make their plurals otherwise.
pub(super) fn is_plural(word: &str, is_stem: impl Fn(&str) -> bool) -> bool {
    word.strip_suffix('s')
        .is_some_and(|stem| !stem.ends_with(['s', 'y']) && is_stem(stem))
}

/// Whether a word is a stem with one of these prefixes.
pub(super) fn has_prefix(word: &str, prefixes: &[&str], is_stem: impl Fn(&str) -> bool) -> bool {
    prefixes
        .iter()
        .filter_map(|prefix| word.strip_prefix(prefix))
        .any(|stem| stem.len() >= SHORTEST_STEM_AFTER_PREFIX && is_stem(stem))
}

/// Whether a word is a stem with one of these endings, which may drop an `e` or double a letter.
pub(super) fn has_ending(word: &str, endings: &[&str], is_stem: impl Fn(&str) -> bool) -> bool {
    endings
        .iter()
        .filter_map(|ending| word.strip_suffix(ending))
        .filter(|stem| stem.len() >= SHORTEST_STEM)
        .any(|stem| {
            let (undoubled, last) = stem.split_at(stem.len() - 1);
            is_stem(stem)
                || is_stem(&format!("{stem}e"))
                || (undoubled.ends_with(last) && is_stem(undoubled))
        })
}
