//! The layout keys that say how a sheet writes its headers.

use regex::Regex;

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::HeaderLayoutMistake;
use crate::schema::document::{At, LayoutKeys, Many};
use crate::schema::model::HeaderLayout;
use crate::schema::source_text::SourceText;

/// Sheets have two or three rows of headers. Far more is a row's number, given by mistake.
const MOST_HEADER_ROWS: u32 = 16;

/// Overrides `layout` with the keys that are set.
pub(super) fn apply_header_layout_keys(
    layout: &mut HeaderLayout,
    keys: &LayoutKeys,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    if let Some(count) = checked(&keys.header_rows, further_rows, source, findings) {
        layout.further_rows = count;
        layout.markers.clear();
    }
    if let Some(markers) = checked(&keys.header_marker, markers, source, findings) {
        layout.markers = markers;
        layout.further_rows = 0;
    }
    if let (Some(rows), Some(_)) = (&keys.header_rows, &keys.header_marker) {
        findings.report(
            HeaderLayoutMistake::RowsAndMarker,
            source.locate(&rows.span),
        );
    }
    if let Some(pattern) = checked(&keys.header_pattern, |text| pattern(text), source, findings) {
        layout.pattern = Some(pattern);
    }
    if let Some(brackets) = checked(&keys.header_brackets, brackets, source, findings) {
        layout.brackets = brackets;
    }
    if let Some(written) = &keys.part_headers {
        let parts = &mut layout.parts;
        set_names(&mut parts.tag, written.tag.as_ref());
        set_names(&mut parts.values, written.values.as_ref());
        set_names(&mut parts.key, written.key.as_ref());
        set_names(&mut parts.value, written.value.as_ref());
    }
}

/// The meaning of a key that is set and right. One that is wrong is reported.
fn checked<W, T>(
    written: &Option<At<W>>,
    resolve: impl FnOnce(&W) -> Result<T, HeaderLayoutMistake>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<T> {
    let written = written.as_ref()?;
    match resolve(&written.value) {
        Ok(meaning) => Some(meaning),
        Err(mistake) => {
            findings.report(mistake, source.locate(&written.span));
            None
        }
    }
}

fn further_rows(rows: &u32) -> Result<u32, HeaderLayoutMistake> {
    match rows {
        1..=MOST_HEADER_ROWS => Ok(rows - 1),
        _ => Err(HeaderLayoutMistake::RowCount {
            most: MOST_HEADER_ROWS,
        }),
    }
}

fn markers(written: &Many<String>) -> Result<Vec<String>, HeaderLayoutMistake> {
    let markers: Vec<String> = written.0.iter().map(|it| it.trim().to_owned()).collect();
    if markers.iter().any(String::is_empty) {
        return Err(HeaderLayoutMistake::EmptyMarker);
    }
    Ok(markers)
}

fn pattern(written: &str) -> Result<Regex, HeaderLayoutMistake> {
    // Alone first, since a stray `)` would otherwise close the group that is put around it.
    let whole = Regex::new(written).and_then(|_| Regex::new(&format!("^(?s:{written})$")));
    match whole {
        // The whole match counts as a group too.
        Ok(regex) if regex.captures_len() == 2 => Ok(regex),
        _ => Err(HeaderLayoutMistake::Pattern),
    }
}

/// An empty list turns off the brackets of a wider layout.
fn brackets(written: &Many<String>) -> Result<Option<[String; 2]>, HeaderLayoutMistake> {
    match &written.0[..] {
        [] => Ok(None),
        [open, close] if !open.is_empty() && !close.is_empty() => {
            Ok(Some([open.clone(), close.clone()]))
        }
        _ => Err(HeaderLayoutMistake::Brackets),
    }
}

fn set_names(names: &mut Vec<String>, written: Option<&Many<String>>) {
    if let Some(written) = written
        && !written.0.is_empty()
    {
        names.clone_from(&written.0);
    }
}
