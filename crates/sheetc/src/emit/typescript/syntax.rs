//! Literals and comments. Every text of a user's that is not a name reaches the code through these.

use crate::emit::source_text::SourceWriter;
use crate::escape::{is_disruptive, json_string};
use crate::generated_file::GeneratedFile;

/// `stem` is the file's path without its extension.
pub(super) fn source_file(stem: &str, code: &str) -> GeneratedFile {
    GeneratedFile::signed("//", format!("{stem}.ts"), code)
}

pub(super) fn string(text: &str) -> String {
    let mut literal = String::new();
    json_string(&mut literal, text);
    literal
}

pub(super) fn array(elements: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(elements).join(", "))
}

/// Writes a JSDoc comment, if there is a doc.
pub(super) fn doc(code: &mut SourceWriter, doc: Option<&str>) {
    let lines = Vec::from_iter(doc.unwrap_or_default().trim().lines().map(comment_text));
    match &lines[..] {
        [] => {}
        [only] => code.line(format!("/** {only} */")),
        _ => {
            code.line("/**");
            for line in &lines {
                code.line(format!(" * {line}").trim_end());
            }
            code.line(" */");
        }
    }
}

/// A line that cannot end its comment, and holds no tag, directive or HTML. Markdown is kept.
fn comment_text(line: &str) -> String {
    let has_closed_spans = line.matches('`').count().is_multiple_of(2);
    let mut is_in_span = false;
    let mut text = String::new();
    for c in line.chars() {
        is_in_span ^= c == '`' && has_closed_spans;
        match c {
            '/' if text.ends_with('*') => text.push_str("\\/"),
            '@' if !is_in_span => text.push_str("&#64;"),
            '<' if !is_in_span => text.push_str("&lt;"),
            _ if is_disruptive(c) => text.push(' '),
            _ => text.push(c),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doc_stays_text() {
        for (line, written) in [
            ("a */ b **/", "a *\\/ b **\\/"),
            ("@ts-ignore {@link x}", "&#64;ts-ignore {&#64;link x}"),
            ("<b> `Vec<u8>`", "&lt;b> `Vec<u8>`"),
            ("` <b>", "` &lt;b>"),
            ("a\u{2028}b\rc", "a b c"),
        ] {
            assert_eq!(comment_text(line), written);
        }
    }
}
