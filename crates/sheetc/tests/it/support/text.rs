//! Writing the text of sheets, and asserting on the text of reports.

/// An empty list of findings or changes.
pub const NOTHING: [&str; 0] = [];

/// The lines, each with its line break.
pub fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for line in lines {
        text += line.as_ref();
        text += "\n";
    }
    text
}

/// A sheet with a header and `count` rows, each made from its position.
pub fn rows(header: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    format!("{header}\n{}", lines((0..count).map(row)))
}

/// One CSV record.
pub fn record(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted: Vec<String> = fields
        .into_iter()
        .map(|field| format!("\"{}\"", field.as_ref().replace('"', "\"\"")))
        .collect();
    quoted.join(",") + "\n"
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// Empty text is refused, since it lacks everything and so would prove nothing.
#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.is_empty(), "there is no text to search for {part:?}");
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}
