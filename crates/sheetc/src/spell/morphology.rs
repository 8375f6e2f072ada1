//! How longer words are made of shorter ones. Every word here is in lower-case ASCII.

/// A single letter can be cut from any word, so it counts as no part.
const SHORTEST_PART: usize = 2;
/// Two letters fit almost anywhere, so a stem, or a part of a longer chain, needs more.
const SHORTEST_SURE_PART: usize = 3;
/// `re` or `de` and three more letters spell a word too often by chance.
const SHORTEST_STEM_AFTER_PREFIX: usize = 4;

/// Whether a word is two words run together, as `maxhp` is.
pub(super) fn is_two_words(word: &str, is_part: impl Fn(&str) -> bool) -> bool {
    cuts(word).any(|(first, second)| is_part(first) && is_part(second))
}

/// Whether a word is three words run together, as `maxskillid` is.
pub(super) fn is_three_words(word: &str, is_part: impl Fn(&str) -> bool) -> bool {
    let is_later_part =
        |part: &str| (part.len() >= SHORTEST_SURE_PART || part == "id") && is_part(part);
    cuts(word).any(|(first, rest)| {
        first.len() >= SHORTEST_SURE_PART && is_part(first) && is_two_words(rest, is_later_part)
    })
}

/// Each way to cut a word into two parts.
fn cuts(word: &str) -> impl Iterator<Item = (&str, &str)> {
    let last = word.len().saturating_sub(SHORTEST_PART);
    (SHORTEST_PART..=last).map(|at| word.split_at(at))
}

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
        .filter(|stem| stem.len() >= SHORTEST_SURE_PART)
        .any(|stem| {
            let (undoubled, last) = stem.split_at(stem.len() - 1);
            is_stem(stem)
                || is_stem(&format!("{stem}e"))
                || (undoubled.ends_with(last) && is_stem(undoubled))
        })
}
