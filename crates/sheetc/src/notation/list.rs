//! Lists, maps and records inside one cell: `a, b`, `[1,2]`, `iron:2, wood:4` and JSON.
//!
//! Nothing here recurses. The reader splits one level at a time, as its type asks.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::str::CharIndices;

const BRACKETS: [(char, char); 3] = [('[', ']'), ('{', '}'), ('(', ')')];
const FULL_WIDTH_COMMA: char = '，';
const FULL_WIDTH_COLON: char = '：';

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
/// breaks off with a value. A quote counts only where an element starts, so `5" nail` is plain.
fn each_outer_offset<T>(
    text: &str,
    nesting: Nesting,
    mut visit: impl FnMut(usize) -> ControlFlow<T>,
) -> Result<Option<T>, Unclosed> {
    let mut depth = 0_usize;
    let mut outermost_bracket = '[';
    let mut element_may_start = true;
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if depth == 0
            && let ControlFlow::Break(found) = visit(at)
        {
            return Ok(Some(found));
        }
        match c {
            '"' if element_may_start => skip_quoted(&mut chars)?,
            '[' | '{' | '(' if nesting == Nesting::Nested => {
                if depth == 0 {
                    outermost_bracket = c;
                }
                depth += 1;
            }
            ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        element_may_start = may_separate(c) || (element_may_start && c.is_whitespace());
    }
    if depth > 0 {
        return Err(Unclosed(outermost_bracket));
    }
    Ok(None)
}

fn may_separate(c: char) -> bool {
    c == '\n' || (c.is_ascii_punctuation() && c != '"')
}

/// Moves past the quote that closes the one just read.
fn skip_quoted(chars: &mut CharIndices<'_>) -> Result<(), Unclosed> {
    while let Some((_, c)) = chars.next() {
        if c == '"' {
            return Ok(());
        }
        if c == '\\' {
            chars.next();
        }
    }
    Err(Unclosed('"'))
}

/// What is between the brackets, if one pair of them encloses the whole text.
pub(crate) fn unwrapped(text: &str) -> Option<&str> {
    let inside = BRACKETS
        .iter()
        .find_map(|(open, close)| text.strip_prefix(*open)?.strip_suffix(*close))?;
    let after_first_pair = each_outer_offset(text, Nesting::Nested, |at| match at {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(at),
    });
    (after_first_pair == Ok(None)).then(|| inside.trim())
}

/// The elements, trimmed. With no `separator`, commas separate, and so do line breaks.
pub(crate) fn split<'a>(
    text: &'a str,
    separator: Option<&str>,
    nesting: Nesting,
) -> Result<Vec<&'a str>, Unclosed> {
    split_at_any(text, separator.as_slice(), nesting)
}

/// The same where any of several signs separates.
pub(crate) fn split_at_any<'a>(
    text: &'a str,
    signs: &[impl AsRef<str>],
    nesting: Nesting,
) -> Result<Vec<&'a str>, Unclosed> {
    let text = text.trim();
    let mut elements = Vec::new();
    if text.is_empty() {
        return Ok(elements);
    }
    let mut start = 0;
    each_outer_offset::<()>(text, nesting, |at| {
        let is_inside_separator = at < start;
        if !is_inside_separator {
            let length = match signs {
                [] => usual_separator_length(&text[start..], at - start),
                _ => longest_separator_length(&text[at..], signs),
            };
            if length > 0 {
                elements.push(text[start..at].trim());
                start = at + length;
            }
        }
        ControlFlow::Continue(())
    })?;
    elements.push(text[start..].trim());
    Ok(elements)
}

/// The pieces between the signs, trimmed, without those that are empty. Quotes and brackets are
/// ordinary characters.
pub(crate) fn split_plainly<'a>(text: &'a str, signs: &[impl AsRef<str>]) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, _) in text.char_indices() {
        if at < start {
            continue;
        }
        let length = longest_separator_length(&text[at..], signs);
        if length > 0 {
            pieces.push(text[start..at].trim());
            start = at + length;
        }
    }
    pieces.push(text[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// Of `|` and `||`, the longer is meant where both fit.
#[inline]
fn longest_separator_length(rest: &str, signs: &[impl AsRef<str>]) -> usize {
    let signs = signs.iter().map(AsRef::as_ref);
    let lengths = signs.map(|sign| stated_separator_length(rest, sign));
    lengths.max().unwrap_or(0)
}

/// How many bytes at the start of `rest` separate. A blank separator takes all the blanks there.
#[inline]
fn stated_separator_length(rest: &str, separator: &str) -> usize {
    if !rest.starts_with(separator) {
        0
    } else if separator.trim().is_empty() {
        rest.len() - rest.trim_start().len()
    } else {
        separator.len()
    }
}

/// How many bytes separate at an offset of `unsplit`, which starts with the current element.
#[inline]
fn usual_separator_length(unsplit: &str, at: usize) -> usize {
    let (element, rest) = unsplit.split_at(at);
    match rest.chars().next() {
        Some(comma @ (',' | FULL_WIDTH_COMMA)) => comma.len_utf8(),
        Some('\n') if !is_only_layout(element.trim_end(), rest.trim_start()) => 1,
        _ => 0,
    }
}

/// Whether a line break stands beside a comma or a colon, and so separates nothing itself.
fn is_only_layout(element: &str, after: &str) -> bool {
    element.is_empty() || element.ends_with(':') || after.starts_with([',', ':'])
}

/// The elements of `(a, b)`, if one pair of parentheses encloses the whole text.
pub(crate) fn in_parentheses(text: &str) -> Option<Vec<&str>> {
    if !text.starts_with('(') {
        return None;
    }
    split(unwrapped(text)?, None, Nesting::Nested).ok()
}

/// The groups of Lua's `{{1, 2}, {3, 4}}`, if braces enclose the whole text and each of its elements.
pub(crate) fn groups_in_braces(text: &str) -> Option<Vec<&str>> {
    if !text.starts_with('{') {
        return None;
    }
    let groups = split(unwrapped(text)?, None, Nesting::Nested).ok()?;
    let is_in_braces = |group: &&str| group.starts_with('{') && unwrapped(group).is_some();
    (!groups.is_empty() && groups.iter().all(is_in_braces)).then_some(groups)
}

/// The name in `Damage(10, false)`, and the rest with its brackets.
pub(crate) fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(['(', '{'])?);
    let is_call = !name.is_empty() && unwrapped(rest).is_some();
    is_call.then_some((name, rest))
}

/// The two sides of the first `:` or `=`.
pub(crate) fn pair(text: &str) -> Option<(&str, &str)> {
    let found = each_outer_offset(text, Nesting::Nested, |at| {
        match text[at..].strip_prefix([':', '=', FULL_WIDTH_COLON]) {
            Some(value) => ControlFlow::Break((text[..at].trim(), value.trim())),
            None => ControlFlow::Continue(()),
        }
    });
    found.ok().flatten()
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
    fn the_longest_of_several_signs_separates() {
        let signs = ["|", "||", ";"];
        assert_eq!(
            split_at_any("a||b;c", &signs, Flat).unwrap(),
            ["a", "b", "c"]
        );
        assert_eq!(split_plainly("\"a|| ;(b;", &signs), ["\"a", "(b"]);
    }

    #[test]
    fn a_call_is_a_name_and_one_pair_of_brackets() {
        assert_eq!(call("Move((1, 2), 3)"), Some(("Move", "((1, 2), 3)")));
        assert_eq!(call("Move(1), (2)"), None);
        assert_eq!(call("(1)"), None);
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

    #[test]
    fn quoted_text_reads_as_json_does() {
        for text in [
            r#""""#,
            r#""a, 농""#,
            r#""a\"b""#,
            r#""\u00e9\n""#,
            r#""a"b""#,
            r#""\q""#,
        ] {
            let json = serde_json::from_str::<String>(text).ok();
            assert_eq!(unquoted(text).map(Cow::into_owned), json, "{text}");
        }
    }
}
