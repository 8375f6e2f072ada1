//! Patterns such as `eq_*`.

use std::str::Chars;

/// Where matching resumes if the last `*` has to take one more character.
struct LastStar<'a> {
    pattern_after: Chars<'a>,
    text_after: Chars<'a>,
}

/// Whether `text` fits `pattern`, in which `*` stands for any run of characters and `?` for one.
pub(crate) fn wildcard(pattern: &str, text: &str) -> bool {
    let mut pattern = pattern.chars();
    let mut text = text.chars();
    let mut last_star = None;
    loop {
        let unread = text.clone();
        match (pattern.next(), text.next()) {
            (None, None) => return true,
            (Some('*'), _) => {
                text = unread;
                last_star = Some(LastStar {
                    pattern_after: pattern.clone(),
                    text_after: text.clone(),
                });
            }
            (Some(wanted), Some(found)) if wanted == found || wanted == '?' => {}
            _ => {
                let Some(star) = &mut last_star else {
                    return false;
                };
                if star.text_after.next().is_none() {
                    return false;
                }
                pattern = star.pattern_after.clone();
                text = star.text_after.clone();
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
