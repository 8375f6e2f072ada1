//! Literals and comments. Every text of a user's that is not a name reaches the code through these.

use crate::emit::source_text::SourceWriter;
use crate::escape::{is_disruptive, json_string};

pub(super) const INDENT: &str = "    ";

/// Every escape that JSON needs means the same in C#.
pub(super) fn string(text: &str) -> String {
    let mut literal = String::new();
    json_string(&mut literal, text);
    literal
}

/// Writes a declaration's first line, and opens its braces on the next.
pub(super) fn block(code: &mut SourceWriter, head: impl AsRef<str>) {
    code.line(head);
    code.open("{");
}

/// The list of base types that follows a declaration's name, if it has any.
pub(super) fn inheriting(bases: &[String]) -> String {
    if bases.is_empty() {
        return String::new();
    }
    format!(" : {}", bases.join(", "))
}

/// Starts a declaration with a sentence in XML.
pub(super) fn summary(code: &mut SourceWriter, xml: &str) {
    code.gap();
    code.line(format!("/// <summary>{xml}</summary>"));
}

/// Starts a declaration with the user's doc, if there is one, and a sentence in XML on its `origin`.
pub(super) fn doc(code: &mut SourceWriter, doc: Option<&str>, origin: &str) {
    let lines = Vec::from_iter(doc.unwrap_or_default().trim().lines().map(xml_text));
    match &lines[..] {
        [] => return summary(code, origin),
        [only] => summary(code, only),
        _ => {
            code.gap();
            code.line("/// <summary>");
            for line in &lines {
                code.line(format!("/// {line}").trim_end());
            }
            code.line("/// </summary>");
        }
    }
    code.line(format!("/// <remarks>{origin}</remarks>"));
}

/// A name from the project, in XML.
pub(super) fn quoted(name: &str) -> String {
    format!("<c>{}</c>", xml_text(name))
}

/// Text that cannot end its line, and holds no markup.
fn xml_text(text: &str) -> String {
    let mut xml = String::new();
    for c in text.chars() {
        match c {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            // XML has no way to write these two.
            '\u{FFFE}' | '\u{FFFF}' => xml.push(' '),
            _ if is_disruptive(c) => xml.push(' '),
            _ => xml.push(c),
        }
    }
    xml
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_stays_text() {
        assert_eq!(xml_text("</summary> &lt;"), "&lt;/summary&gt; &amp;lt;");
        assert_eq!(xml_text("a\u{2028}b\rc\u{85}d\u{FFFF}e"), "a b c d e");
        assert_eq!(string("\"\\\u{85}\u{2029}"), r#""\"\\\u0085\u2029""#);
    }
}
