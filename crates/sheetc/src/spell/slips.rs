//! The words that one slip of the fingers could have turned into a given one.

/// Visits each with how likely that slip is, 3 at most. There is one way to drop a letter or swap
/// two, but there are 25 wrong letters to type, so any one of those is weaker evidence.
pub(super) fn each_origin(word: &str, mut visit: impl FnMut(&str, i32)) {
    let bytes = word.as_bytes();
    let is_vowel = |letter: u8| b"aeiouy".contains(&letter);
    let mut origin = String::new();
    for at in 0..=bytes.len() {
        let mut put = |letters: &[u8], replaced: usize, likelihood: i32| {
            origin.clear();
            origin.push_str(&word[..at]);
            letters
                .iter()
                .for_each(|letter| origin.push(char::from(*letter)));
            origin.push_str(&word[at + replaced..]);
            visit(&origin, likelihood);
        };
        // People seldom miss the first letter, and a word that lacks its last may be cut short on purpose.
        let at_edge = i32::from(at == 0 || at == bytes.len());
        (b'a'..=b'z').for_each(|letter| put(&[letter], 0, 3 - at_edge));
        let Some(&typed) = bytes.get(at) else { break };
        let next = bytes.get(at + 1).copied();
        // A letter in front is often a type or an axis, as in `ncount` and `xscale`.
        let is_prefix = at == 0 && b"bfinsuxyz".contains(&typed);
        put(
            &[],
            1,
            if next == Some(typed) {
                3
            } else {
                -3 * i32::from(is_prefix)
            },
        );
        if let Some(next) = next.filter(|next| *next != typed) {
            put(&[next, typed], 2, 3);
        }
        for letter in (b'a'..=b'z').filter(|letter| *letter != typed) {
            put(&[letter], 1, i32::from(is_vowel(letter) && is_vowel(typed)));
        }
    }
}
