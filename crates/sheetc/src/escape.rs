//! Keeps a user's text from acting as anything but text, wherever it is written.

use std::borrow::Cow;

use crate::suggest::is_invisible;

/// How much Markdown a report may have. A comment on GitHub takes 65,536 characters, and a job
/// summary, which several reports may share, 1 MiB.
pub(crate) const MARKDOWN_BYTES: usize = 60_000;

/// GitHub's runner obeys a command that starts with this, anywhere in a line of the log.
const RUNNER_COMMAND: &str = "##[";
/// It is invisible, but emoji are made with it.
const ZERO_WIDTH_JOINER: char = '\u{200D}';
/// It breaks up what Markdown would otherwise make a link of.
const ZERO_WIDTH_SPACE_ENTITY: &str = "&#8203;";

/// Whether a character can move the cursor, end a line or reorder what follows it.
pub(crate) fn is_disruptive(c: char) -> bool {
    match c {
        // The line separator and the paragraph separator.
        '\u{2028}' | '\u{2029}' => true,
        // Marks that set the direction of writing.
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            true
        }
        _ => c.is_control(),
    }
}

/// Text for one line of a terminal or a CI log.
pub(crate) fn terminal(text: &str) -> Cow<'_, str> {
    if text.contains(needs_a_stand_in) || text.contains(RUNNER_COMMAND) {
        Cow::Owned(with_stand_ins(text))
    } else {
        Cow::Borrowed(text)
    }
}

fn needs_a_stand_in(c: char) -> bool {
    is_disruptive(c) || (is_invisible(c) && c != ZERO_WIDTH_JOINER)
}

fn with_stand_ins(text: &str) -> String {
    let mut out = String::new();
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\n' | '\r' => out.push('↵'),
            '\t' => out.push('→'),
            '[' if out.ends_with("##") => out.push_str("\\["),
            _ if needs_a_stand_in(c) => out.push_str(&format!("<U+{:04X}>", u32::from(c))),
            _ => out.push(c),
        }
    }
    out
}

/// Appends a JSON string that is also safe to print.
pub(crate) fn json_string(out: &mut String, text: &str) {
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '[' if out.ends_with("##") => push_json_escape(out, c),
            _ if is_disruptive(c) => push_json_escape(out, c),
            _ => out.push(c),
        }
    }
    out.push('"');
}

/// A text in quotes. toml_edit would leave characters that reorder a line or command a CI runner as
/// they are. JSON's strings are also TOML's, and it keeps the spelling of one that it parses.
pub(crate) fn toml_string(text: &str) -> String {
    let mut spelling = String::new();
    json_string(&mut spelling, text);
    spelling
}

#[cold]
fn push_json_escape(out: &mut String, c: char) {
    out.push_str(&format!("\\u{:04x}", u32::from(c)));
}

/// Makes finished JSON safe to print. What needs escaping can only be inside its strings.
pub(crate) fn printable_json(json: String) -> String {
    if json.contains(RUNNER_COMMAND) || json.contains(disrupts_json) {
        with_json_escapes(&json)
    } else {
        json
    }
}

/// A line break in finished JSON is part of its layout.
fn disrupts_json(c: char) -> bool {
    c != '\n' && is_disruptive(c)
}

fn with_json_escapes(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for c in json.chars() {
        if disrupts_json(c) || (c == '[' && out.ends_with("##")) {
            push_json_escape(&mut out, c);
        } else {
            out.push(c);
        }
    }
    out
}

/// A name without the characters that a file's name cannot have on some system.
pub(crate) fn file_name(name: &str) -> String {
    name.replace(|c| is_disruptive(c) || "/\\:*?\"<>|".contains(c), "_")
}

/// Text for one line of Markdown, in which it makes no markup, link, mention or table cell.
pub(crate) fn markdown(text: &str) -> String {
    let text = terminal(text);
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let before = &text[..at];
        let after = &text[at + c.len_utf8()..];
        // Mentions and bare links are found after entities are decoded, so they are broken up.
        if c == '.' && before.ends_with("www") {
            out.push_str(ZERO_WIDTH_SPACE_ENTITY);
        }
        if is_markup(before, c, after) {
            out.push_str(&format!("&#{};", u32::from(c)));
        } else {
            out.push(c);
        }
        if c == '@' || (c == ':' && after.starts_with('/')) {
            out.push_str(ZERO_WIDTH_SPACE_ENTITY);
        }
    }
    out
}

/// Whether a character means something to Markdown between these texts.
fn is_markup(before: &str, c: char, after: &str) -> bool {
    match c {
        // Inside a word, as in `iron_ore`, it makes no emphasis.
        '_' => {
            !before.ends_with(char::is_alphanumeric) || !after.starts_with(char::is_alphanumeric)
        }
        // At the start of a line these make a list or a heading, unless they are a number's sign.
        '-' | '+' | '=' => before.is_empty() && !after.starts_with(|c: char| c.is_ascii_digit()),
        '&' | '<' | '>' | '|' | '*' | '[' | ']' | '\\' | '~' | '`' | '#' | '$' => true,
        _ => false,
    }
}

/// Like [`markdown`], for a message whose parts between backticks become code.
pub(crate) fn markdown_with_code(message: &str) -> String {
    let mut out = String::new();
    for (position, part) in code_spans(message).into_iter().enumerate() {
        let part = markdown(part);
        if position % 2 == 1 {
            out.extend(["<code>", &part, "</code>"]);
        } else {
            out.push_str(&part);
        }
    }
    out
}

/// A message in parts, of which those at odd positions stood between backticks.
/// If its backticks do not pair up, it is one part, and keeps them.
pub(crate) fn code_spans(message: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = message;
    while let Some(start) = rest.find('`') {
        let span = &rest[start..];
        let Some((code, after)) = fenced_span(span).or_else(|| span[1..].split_once('`')) else {
            return vec![message];
        };
        parts.extend([&rest[..start], code]);
        rest = after;
    }
    parts.push(rest);
    parts
}

/// The text with backticks of its own that is quoted at the start of `span`, and what follows it.
fn fenced_span(span: &str) -> Option<(&str, &str)> {
    let inside = span.trim_start_matches('`');
    let fence = &span[..span.len() - inside.len()];
    let (code, after) = inside.strip_prefix(' ')?.split_once(fence)?;
    let code = code.strip_suffix(' ')?;
    code.contains('`').then_some((code, after))
}

/// The first `most` characters of a text, with a mark if there were more.
pub(crate) fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::{config, text_of};

    const PIECES: &[&str] = &[
        "a", "농", "#", "##", "[", "\"", "\\", "\n", "\r", "\t", "\u{1B}", "\u{200B}", "\u{200D}",
        "\u{202E}",
    ];

    proptest! {
        #![proptest_config(config(1000))]

        #[test]
        fn text_is_passed_through_only_if_it_has_nothing_to_escape(text in text_of(PIECES, 4)) {
            prop_assert_eq!(terminal(&text), with_stand_ins(&text));
            let json = serde_json::to_string(&text).unwrap();
            prop_assert_eq!(printable_json(json.clone()), with_json_escapes(&json));
        }

        #[test]
        fn a_quoted_text_is_one_code_span(text in text_of(&["`", "``", " ", "a", "농"], 6)) {
            let message = format!("{} is not `b`", crate::diagnostic::quoted(&text));
            prop_assert_eq!(code_spans(&message), ["", &text, " is not ", "b", ""]);
        }

        #[test]
        fn a_json_string_reads_back_as_its_text(text in text_of(PIECES, 6)) {
            let mut json = String::new();
            json_string(&mut json, &text);
            prop_assert!(!json.contains(RUNNER_COMMAND) && !json.contains(is_disruptive));
            prop_assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
        }
    }
}
