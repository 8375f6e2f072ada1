//! Keeps a user's text from acting as anything but text, wherever it is written.

use std::{borrow::Cow, fmt::Write};

/// Whether a character can move the cursor, end a line or reorder what follows it.
pub(crate) fn is_disruptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text for one line of a terminal or a CI log. GitHub's runner obeys `##[` anywhere in a line.
pub(crate) fn terminal(text: &str) -> Cow<'_, str> {
    let is_hidden =
        |c: char| is_disruptive(c) || (crate::suggest::is_invisible(c) && c != '\u{200D}');
    if !text.contains(is_hidden) && !text.contains("##[") {
        return text.into();
    }
    let mut out = String::new();
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\n' | '\r' => out.push('↵'),
            '\t' => out.push('→'),
            '[' if out.ends_with("##") => out.push_str("\\["),
            _ if is_hidden(c) => _ = write!(out, "<U+{:04X}>", u32::from(c)),
            _ => out.push(c),
        }
    }
    out.into()
}

/// Appends a JSON string that is also safe to print.
pub(crate) fn json_string(out: &mut String, text: &str) {
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '[' if out.ends_with("##") => out.push_str("\\u005b"),
            _ if is_disruptive(c) => _ = write!(out, "\\u{:04x}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out.push('"');
}

/// Makes finished JSON safe to print. Both hazards can only be inside its strings.
pub(crate) fn printable_json(json: String) -> String {
    let is_hazard = |c: char| c != '\n' && is_disruptive(c);
    let json = if json.contains("##[") {
        json.replace("##[", "##\\u005b")
    } else {
        json
    };
    if !json.contains(is_hazard) {
        return json;
    }
    json.chars().fold(String::new(), |mut out, c| {
        if is_hazard(c) {
            _ = write!(out, "\\u{:04x}", u32::from(c))
        } else {
            out.push(c)
        }
        out
    })
}

/// A name without the characters that a file's name cannot have on some system.
pub(crate) fn file_name(name: &str) -> String {
    name.chars()
        .map(|c| {
            if is_disruptive(c) || "/\\:*?\"<>|".contains(c) {
                '_'
            } else {
                c
            }
        })
        .collect()
}

/// How much Markdown a report may have. A comment on GitHub takes 65,536 characters, and a job
/// summary, which several reports may share, 1 MiB.
pub(crate) const MARKDOWN_BYTES: usize = 60_000;

/// Text for one line of Markdown, in which it makes no markup, link, mention or table cell.
pub(crate) fn markdown(text: &str) -> String {
    let chars: Vec<char> = terminal(text).chars().collect();
    let mut out = String::new();
    for (at, c) in chars.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map(|at| chars[at]), chars.get(at + 1));
        match c {
            '_' if before.is_some_and(char::is_alphanumeric)
                && after.is_some_and(|c| c.is_alphanumeric()) =>
            {
                out.push('_')
            }
            // Mentions and bare links are found after entities are decoded, so they are broken up.
            '@' => out.push_str("@&#8203;"),
            ':' if after == Some(&'/') => out.push_str(":&#8203;"),
            '.' if chars[..at].ends_with(&['w'; 3]) => out.push_str("&#8203;."),
            '&' | '<' | '>' | '|' | '*' | '_' | '[' | ']' | '\\' | '~' | '`' | '#' | '$' => {
                _ = write!(out, "&#{};", u32::from(*c))
            }
            '-' | '+' | '=' if at == 0 && after.is_none_or(|next| !next.is_ascii_digit()) => {
                _ = write!(out, "&#{};", u32::from(*c))
            }
            _ => out.push(*c),
        }
    }
    out
}

/// The same for a message, whose parts between backticks become code.
pub(crate) fn markdown_with_code(message: &str) -> String {
    if message.matches('`').count() % 2 == 1 {
        return markdown(message);
    }
    message
        .split('`')
        .map(markdown)
        .enumerate()
        .map(|(at, part)| {
            if at % 2 == 1 {
                format!("<code>{part}</code>")
            } else {
                part
            }
        })
        .collect()
}

/// The first `most` characters of a text, with a mark if there were more.
pub(crate) fn cut(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}
