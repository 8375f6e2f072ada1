//! How people write values as text. These parsers know nothing of cells or schemas.

pub(crate) mod exact;
pub(crate) mod list;
pub(crate) mod number;
pub(crate) mod text_options;
pub(crate) mod time;

use crate::suggest::loose;

/// The usual spellings of true and false.
pub(crate) fn truth(text: &str) -> Option<bool> {
    match loose(text).as_str() {
        "true" | "t" | "yes" | "y" | "1" | "on" | "o" | "○" | "◯" | "✓" | "✔" | "참" | "예"
        | "네" | "是" | "真" | "はい" | "wahr" | "vrai" | "verdadero" => Some(true),
        "false" | "f" | "no" | "n" | "0" | "off" | "x" | "×" | "✗" | "✘" | "거짓" | "아니오"
        | "아니요" | "否" | "假" | "偽" | "いいえ" | "falsch" | "faux" | "falso" => {
            Some(false)
        }
        _ => None,
    }
}

/// Whether `text` fits `pattern`, in which `*` stands for any run of characters and `?` for one.
pub(crate) fn wildcard(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    let mut retry = None;
    loop {
        let before = text.clone();
        match (pattern.next(), text.next()) {
            (None, None) => return true,
            (Some('*'), _) => {
                text = before;
                retry = Some((pattern.clone(), text.clone()));
            }
            (Some(wanted), Some(found)) if wanted == found || wanted == '?' => {}
            _ => {
                let Some((after_star, rest)) = &mut retry else {
                    return false;
                };
                if rest.next().is_none() {
                    return false;
                }
                (pattern, text) = (after_star.clone(), rest.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn wildcards_match_whole_texts() {
        for (pattern, text, fits) in [
            ("eq_*", "eq_axe", true),
            ("eq_*", "req_axe", false),
            ("*_old", "a_old_old", true),
            ("a?c", "a농c", true),
            ("a", "ab", false),
            ("*", "", true),
            ("[x]*", "[x] y", true),
        ] {
            assert_eq!(super::wildcard(pattern, text), fits, "{pattern} {text}");
        }
    }
}
