//! The keys that say how a table lies in its sheets.

use super::findings::SchemaFindings;
use super::header_layout::apply_header_layout_keys;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::diagnostic::facts::schema::{LayoutKeyMistake, NameList};
use crate::notation::number::Mark;
use crate::notation::text_options::Encoding;
use crate::notation::time::DayOrder;
use crate::schema::document::{
    At, DateOrder, DecimalMark, LayoutKeys, Literal, Many, Merged, SkippedRows, WrittenSeparators,
};
use crate::schema::model::{Layout, Separator};
use crate::schema::source_text::SourceText;

/// What is suggested for an unknown encoding. Many more are understood.
const COMMON_ENCODINGS: [&str; 8] = [
    "utf-8",
    "utf-16le",
    "utf-16be",
    "cp949",
    "gbk",
    "big5",
    "shift-jis",
    "windows-1252",
];

/// Overrides `layout` with the keys that are set.
pub(super) fn apply_layout_keys(
    layout: &mut Layout,
    keys: &LayoutKeys,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    apply_header_layout_keys(&mut layout.headers, keys, source, findings);
    apply_row_keys(layout, keys, source, findings);
    apply_text_file_keys(layout, keys, source, findings);
    if let Some(written) = &keys.comment {
        layout.comment = markers(written, source, findings);
    }
    if let Some(written) = &keys.separator {
        layout.separators = separators(written, source, findings);
    }
    layout.flow = keys.flow.unwrap_or(layout.flow);
    layout.blank = keys.blank.unwrap_or(layout.blank);
    if let Some(patterns) = &keys.ignore {
        layout.ignore.clone_from(&patterns.0);
    }
    if let Some(nulls) = &keys.nulls {
        layout.nulls = trimmed_texts(nulls);
    }
    if let Some(mark) = keys.decimal {
        layout.decimal = Some(match mark {
            DecimalMark::Point => Mark::Point,
            DecimalMark::Comma => Mark::Comma,
        });
    }
    if let Some(order) = keys.dates {
        layout.dates = Some(match order {
            DateOrder::Dmy => DayOrder::DayFirst,
            DateOrder::Mdy => DayOrder::MonthFirst,
        });
    }
    if let Some(transposed) = keys.transposed {
        layout.transposed = transposed;
    }
    if let Some(merged) = keys.merged {
        layout.fill_merged = merged == Merged::Fill;
    }
}

fn apply_row_keys(
    layout: &mut Layout,
    keys: &LayoutKeys,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    layout.headerless = keys.headerless.unwrap_or(layout.headerless);
    if layout.headerless {
        layout.header_row = None;
    }
    if let Some(written) = &keys.skip_rows {
        layout.skip_rows = NonRecord::ALL.to_vec();
        layout
            .skip_rows
            .retain(|kind| written.contains(&SkippedRows::of(*kind)));
    }
    if let Some(written) = &keys.header_row {
        layout.header_row = row_from_zero(written, source, findings).or(layout.header_row);
    }
    let Some(written) = &keys.data_row else {
        return;
    };
    layout.data_row = row_from_zero(written, source, findings).or(layout.data_row);
    let further_rows = layout.headers.further_rows;
    let last_header_row = layout
        .header_row
        .map(|row| row.saturating_add(further_rows));
    if last_header_row.is_some() && layout.data_row <= last_header_row {
        findings.report(
            LayoutKeyMistake::DataNotBelowHeader,
            source.locate(&written.span),
        );
        layout.data_row = None;
    }
}

fn row_from_zero(
    written: &At<u32>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<u32> {
    if written.value == 0 {
        findings.report(LayoutKeyMistake::RowZero, source.locate(&written.span));
    }
    written.value.checked_sub(1)
}

fn apply_text_file_keys(
    layout: &mut Layout,
    keys: &LayoutKeys,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    if let Some(label) = &keys.encoding {
        layout.text.encoding = Encoding::named(label);
        if layout.text.encoding.is_none() {
            findings.report_unknown(NameList::Encodings, COMMON_ENCODINGS, label, source);
        }
    }
    if let Some(written) = &keys.delimiter {
        if let Some(delimiter) = delimiter_byte(written) {
            layout.text.delimiter = Some(delimiter);
        } else {
            let delimiter = written.value.clone();
            let fact = LayoutKeyMistake::UnusableDelimiter { delimiter };
            findings.report(fact, source.locate(&written.span));
        }
    }
}

fn delimiter_byte(written: &str) -> Option<u8> {
    match written.as_bytes() {
        b"tab" | b"\\t" => Some(b'\t'),
        b"\"" | b"\r" | b"\n" => None,
        [byte] => Some(*byte),
        _ => None,
    }
}

/// The separator of each level.
pub(super) fn separators(
    written: &At<WrittenSeparators>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Vec<Separator> {
    let mut levels = Vec::new();
    for level in &written.0 {
        let level = At {
            value: level.clone(),
            span: written.span.clone(),
        };
        let signs = markers(&level, source, findings);
        levels.push(Separator { signs });
    }
    levels
}

/// The separator that a struct or a union declares.
pub(super) fn own_separator(
    written: Option<&At<Many<String>>>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Separator {
    let signs = written.map(|written| markers(written, source, findings));
    Separator {
        signs: signs.unwrap_or_default(),
    }
}

/// Comment markers or separators, of which an empty one would match everywhere.
pub(super) fn markers(
    written: &At<Many<String>>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Vec<String> {
    let mut markers = written.0.clone();
    markers.retain(|marker| !marker.is_empty());
    if markers.len() < written.0.len() {
        findings.report(LayoutKeyMistake::EmptyMarker, source.locate(&written.span));
    }
    markers
}

/// Literals in the form in which they are compared with cells.
pub(super) fn trimmed_texts(literals: &Many<Literal>) -> Vec<String> {
    let texts = literals.0.iter().map(|literal| literal.0.trim());
    texts.map(str::to_owned).collect()
}
