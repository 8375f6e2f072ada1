//! The texts after which rows are named in code, so that `Potion+1` and `Potion-1` stay apart.

use std::borrow::Cow;
use std::collections::HashSet;

use foldhash::fast::RandomState;
use unicode_normalization::UnicodeNormalization;

use super::naming::screaming;

/// Any other sign is spelt as its code point, such as `u2605`.
#[rustfmt::skip]
const SIGN_WORDS: &[(char, &str)] = &[
    ('+', "plus"), ('-', "minus"), ('*', "star"), ('/', "slash"), ('\\', "backslash"),
    ('%', "percent"),
    ('=', "equals"), ('<', "less"), ('>', "greater"), ('!', "bang"), ('?', "question"),
    ('#', "hash"), ('$', "dollar"), ('&', "and"), ('@', "at"), ('^', "caret"), ('~', "tilde"),
    ('|', "bar"), ('.', "dot"), (',', "comma"), (':', "colon"), (';', "semicolon"),
    ('\'', "apostrophe"), ('"', "quote"), ('(', "lparen"), (')', "rparen"), ('[', "lbracket"),
    (']', "rbracket"), ('{', "lbrace"), ('}', "rbrace"),
];

/// Which keys of one table need their signs spelt out.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeyNames {
    /// The constants that several keys would have if signs were left out.
    shared: HashSet<String, RandomState>,
}

impl KeyNames {
    /// No key may be repeated.
    pub(crate) fn new(keys: &[&str]) -> Self {
        let mut names = Self::default();
        if !keys.iter().copied().any(has_sign) {
            return names;
        }
        let mut seen: HashSet<String, RandomState> = HashSet::default();
        for key in keys {
            names.shared.extend(seen.replace(screaming(key)));
        }
        names
    }

    /// What a row's constant is named after: its key, with its signs as words if it needs them.
    pub(crate) fn text<'k>(&self, key: &'k str) -> Cow<'k, str> {
        if !self.shared.is_empty() && self.shared.contains(&screaming(key)) {
            with_signs_as_words(key)
        } else {
            Cow::Borrowed(key)
        }
    }
}

/// `Potion+1` as `Potion_plus_1`. It depends on no other key.
pub(crate) fn with_signs_as_words(key: &str) -> Cow<'_, str> {
    if !has_sign(key) {
        return Cow::Borrowed(key);
    }
    let chars = chars_of(key);
    let mut out = String::new();
    for (at, &c) in chars.iter().enumerate() {
        if !is_sign(&chars, at) {
            out.push(c);
            continue;
        }
        if out.ends_with(char::is_alphanumeric) {
            out.push('_');
        }
        match SIGN_WORDS.iter().find(|(sign, _)| *sign == c) {
            Some((_, word)) => out.push_str(word),
            None => out.push_str(&format!("u{:x}", u32::from(c))),
        }
        if chars.get(at + 1).is_some_and(|next| next.is_alphanumeric()) {
            out.push('_');
        }
    }
    Cow::Owned(out)
}

fn has_sign(key: &str) -> bool {
    if key.chars().all(is_letter_or_gap) {
        return false;
    }
    let chars = chars_of(key);
    (0..chars.len()).any(|at| is_sign(&chars, at))
}

fn chars_of(key: &str) -> Vec<char> {
    key.trim().nfc().collect()
}

fn is_letter_or_gap(c: char) -> bool {
    c == '_' || c.is_whitespace() || (c.is_alphanumeric() && unicode_ident::is_xid_continue(c))
}

/// The hyphen of `iron-axe` is no sign: like a space or `_`, it only separates words.
fn is_sign(chars: &[char], at: usize) -> bool {
    let follows_word = chars[..at].last().is_some_and(|it| it.is_alphanumeric());
    let precedes_letter = chars.get(at + 1).is_some_and(|it| it.is_alphabetic());
    let is_hyphen = chars[at] == '-' && follows_word && precedes_letter;
    !is_hyphen && !is_letter_or_gap(chars[at])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn constants(keys: &[&str]) -> String {
        let names = KeyNames::new(keys);
        let constants: Vec<String> = keys.iter().map(|key| screaming(&names.text(key))).collect();
        constants.join(" ")
    }

    #[test]
    fn only_keys_that_would_share_a_constant_have_their_signs_spelt() {
        assert_eq!(
            constants(&["Potion+1", "Potion-1", "Potion 1", "Potion+2"]),
            "POTION_PLUS_1 POTION_MINUS_1 POTION_1 POTION_2"
        );
        assert_eq!(
            constants(&["A++", "A+-", "검★", "검☆", "-1", "+1"]),
            "A_PLUS_PLUS A_PLUS_MINUS 검_U2605 검_U2606 MINUS_1 PLUS_1"
        );
    }

    #[test]
    fn a_hyphen_between_words_is_no_sign() {
        assert_eq!(constants(&["iron-axe", "iron_axe"]), "IRON_AXE IRON_AXE");
        assert_eq!(constants(&["a-b", "a+b"]), "A_B A_PLUS_B");
    }
}
