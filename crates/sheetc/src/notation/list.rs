//! Lists, maps and records inside one cell: `a, b`, `[1,2]`, `iron:2, wood:4` and JSON.
//!
//! Nothing here recurses. The reader splits one level at a time, as its type asks.

use std::borrow::Cow;

/// Whether the elements of a list can hold brackets of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nesting {
    /// Brackets are ordinary characters.
    Flat,
    Nested,
}

/// A quote or a bracket that is never closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unclosed(pub(crate) char);

/// Visits the offset of each character that is outside every quote and bracket, until `visit`
/// returns false. A quote counts only where an element starts, so `5" nail` is plain text.
fn outside(
    text: &str,
    nesting: Nesting,
    mut visit: impl FnMut(usize) -> bool,
) -> Result<(), Unclosed> {
    let (mut depth, mut opened, mut at_start) = (0_usize, '[', true);
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if depth == 0 && !visit(at) {
            return Ok(());
        }
        match c {
            '"' if at_start => loop {
                match chars.next().ok_or(Unclosed('"'))?.1 {
                    '\\' => drop(chars.next()),
                    '"' => break,
                    _ => {}
                }
            },
            '[' | '{' | '(' if nesting == Nesting::Nested => {
                (depth, opened) = (depth + 1, if depth == 0 { c } else { opened })
            }
            ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at_start =
            (at_start && c.is_whitespace()) || (c.is_ascii_punctuation() && c != '"') || c == '\n';
    }
    if depth == 0 {
        Ok(())
    } else {
        Err(Unclosed(opened))
    }
}

/// What is between the brackets, if one pair of them encloses the whole text.
pub(crate) fn unwrapped(text: &str) -> Option<&str> {
    let inside = [('[', ']'), ('{', '}'), ('(', ')')]
        .iter()
        .find_map(|(open, close)| text.strip_prefix(*open)?.strip_suffix(*close))?;
    let mut alone = true;
    let closed = outside(text, Nesting::Nested, |at| {
        alone = at == 0;
        alone
    });
    (alone && closed.is_ok()).then(|| inside.trim())
}

/// The elements, trimmed. With no `separator`, commas separate, and so do line breaks.
pub(crate) fn split<'a>(
    text: &'a str,
    separator: Option<&str>,
    nesting: Nesting,
) -> Result<Vec<&'a str>, Unclosed> {
    let text = text.trim();
    let (mut parts, mut start) = (Vec::new(), 0);
    if text.is_empty() {
        return Ok(parts);
    }
    outside(text, nesting, |at| {
        let rest = &text[at..];
        let length = match separator {
            _ if at < start => 0,
            Some(gap) if gap.trim().is_empty() && rest.starts_with(gap) => {
                rest.len() - rest.trim_start().len()
            }
            Some(separator) if rest.starts_with(separator) => separator.len(),
            None if rest.starts_with(',') => 1,
            None if rest.starts_with('，') => '，'.len_utf8(),
            None if rest.starts_with('\n') => {
                let (before, after) = (text[start..at].trim_end(), rest.trim_start());
                if before.is_empty() || before.ends_with(':') || after.starts_with([',', ':']) {
                    0
                } else {
                    1
                }
            }
            _ => 0,
        };
        if length > 0 {
            parts.push(text[start..at].trim());
            start = at + length;
        }
        true
    })?;
    parts.push(text[start..].trim());
    Ok(parts)
}

/// The two sides of the first `:` or `=`.
pub(crate) fn pair(text: &str) -> Option<(&str, &str)> {
    let mut found = None;
    outside(text, Nesting::Nested, |at| {
        found = text[at..]
            .strip_prefix([':', '=', '：'])
            .map(|value| (text[..at].trim(), value.trim()));
        found.is_none()
    })
    .ok()?;
    found
}

/// The text inside the quotes, with JSON's escapes undone, if the element is quoted.
pub(crate) fn unquoted(text: &str) -> Option<Cow<'_, str>> {
    let inside = text.strip_prefix('"')?.strip_suffix('"')?;
    if !inside.contains(['\\', '"']) {
        return Some(inside.into());
    }
    serde_json::from_str::<String>(text).ok().map(Cow::Owned)
}

#[cfg(test)]
mod tests {
    use super::Nesting::{Flat, Nested};
    use super::*;

    #[test]
    fn lists_split_outside_quotes_and_brackets() {
        assert_eq!(split("a, b ,c", None, Flat).unwrap(), ["a", "b", "c"]);
        assert_eq!(split("a,\nb\r\nc", None, Flat).unwrap(), ["a", "b", "c"]);
        assert_eq!(split("a,,b,", None, Flat).unwrap(), ["a", "", "b", ""]);
        assert_eq!(
            split(r#""a, \"b", 5" nail, :("#, None, Flat).unwrap(),
            [r#""a, \"b""#, "5\" nail", ":("]
        );
        assert_eq!(
            split("[1,2], (3,4)", None, Nested).unwrap(),
            ["[1,2]", "(3,4)"]
        );
        assert_eq!(split("1,5||2", Some("||"), Flat).unwrap(), ["1,5", "2"]);
        assert_eq!(split("1  2", Some(" "), Flat).unwrap(), ["1", "2"]);
        assert_eq!(split("[1,2", None, Nested), Err(Unclosed('[')));
    }

    #[test]
    fn only_one_enclosing_pair_is_unwrapped() {
        assert_eq!(unwrapped("[[1], [2]]"), Some("[1], [2]"));
        assert_eq!(unwrapped("[1], [2]"), None);
        assert_eq!(
            pair(r#""a:b": {"c": 1}"#),
            Some((r#""a:b""#, r#"{"c": 1}"#))
        );
    }
}
