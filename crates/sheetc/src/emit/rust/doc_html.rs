//! Keeps rustdoc from taking a part of a description, such as `<b>` or `<name>`, for HTML.

/// With any of these, Markdown may pair backticks otherwise than from left to right in each line.
const UNCLEAR_CODE_MARKS: [&str; 5] = ["``", "\\`", "](", "][", "]:"];

/// The Markdown with each `<` that could start a tag as an entity. What is plainly code stays as it is,
/// because an entity there would be shown as it is written.
pub(super) fn without_html(markdown: &str) -> String {
    let keeps_code = has_only_plain_code(markdown);
    let mut out = String::with_capacity(markdown.len());
    let mut is_in_code = false;
    for (at, c) in markdown.char_indices() {
        if c == '`' && keeps_code {
            is_in_code = !is_in_code;
        }
        if c == '<' && !is_in_code && markdown[at + 1..].starts_with(starts_tag) {
            out.push_str("&lt;");
        } else {
            out.push(c);
        }
    }
    out
}

fn starts_tag(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, '/' | '!' | '?')
}

fn has_only_plain_code(markdown: &str) -> bool {
    let is_unclear = UNCLEAR_CODE_MARKS
        .iter()
        .any(|mark| markdown.contains(mark));
    // Code may end with its line, or with its cell of a table.
    let mut pieces = markdown.split(['\n', '|']);
    !is_unclear && pieces.all(|piece| piece.matches('`').count().is_multiple_of(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_become_text_and_code_stays() {
        for (written, expected) in [
            ("<b>hp</b> <!-- x -->", "&lt;b>hp&lt;/b> &lt;!-- x -->"),
            ("a < b, a <= 3, *c*", "a < b, a <= 3, *c*"),
            ("`eq_<role>` or <none>", "`eq_<role>` or &lt;none>"),
            ("a ` b\n`<i>`", "a ` b\n`&lt;i>`"),
            ("\\`<i>`", "\\`&lt;i>`"),
        ] {
            assert_eq!(without_html(written), expected);
        }
    }
}
