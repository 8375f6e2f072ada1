//! Carries the edits of a default's text over to the TOML in which it is written.

use super::respell::{PartEdit, edited};

/// The new TOML of a value that is `written` so, and gives `text`. It keeps its form if it can, and
/// otherwise becomes a string, which a default of any type may be.
pub(super) fn rewritten(written: &str, text: &str, edits: &[PartEdit]) -> String {
    let moved = edits.iter().map(|edit| moved_into(written, text, edit));
    match moved.collect::<Option<Vec<PartEdit>>>() {
        Some(edits) => edited(written, &edits),
        None => serde_json::Value::from(edited(text, edits)).to_string(),
    }
}

fn moved_into(written: &str, text: &str, edit: &PartEdit) -> Option<PartEdit> {
    let old = &text[edit.range.clone()];
    let is_bare = old.parse::<i64>().is_ok() && !written.starts_with(['"', '\'']);
    let is_toml_number = edit
        .new
        .parse()
        .is_ok_and(|it: i64| it.to_string() == edit.new);
    if edit.new.contains(['"', '\'', '\\']) || (is_bare && !is_toml_number) {
        return None;
    }
    let in_text = Vec::from_iter(text.match_indices(old).map(|(at, _)| at));
    let in_toml = Vec::from_iter(written.match_indices(old).map(|(at, _)| at));
    let position = in_text.iter().position(|at| *at == edit.range.start)?;
    (in_text.len() == in_toml.len()).then(|| PartEdit {
        range: in_toml[position]..in_toml[position] + old.len(),
        new: edit.new.clone(),
    })
}
