//! How a table lies in its sheets.

use super::SourceText;
use super::document::{At, Literal, Many};
use super::document::{DateOrder, DecimalMark, LayoutKeys, Merged};
use super::resolve::Resolver;
use crate::diagnostic::{quoted, text};
use crate::notation::text_options::{Encoding, TextOptions};
use crate::notation::{number::Mark, time::DayOrder};

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// Counted from 0.
    pub(crate) header_row: Option<u32>,
    /// Counted from 0.
    pub(crate) data_row: Option<u32>,
    pub(crate) comment: Vec<String>,
    pub(crate) ignore: Vec<String>,
    pub(crate) nulls: Vec<String>,
    pub(crate) separators: Vec<String>,
    pub(crate) text: TextOptions,
    pub(crate) decimal: Option<Mark>,
    pub(crate) dates: Option<DayOrder>,
    pub(crate) transposed: bool,
    pub(crate) fill_merged: bool,
}

pub(super) fn texts(literals: &Many<Literal>) -> Vec<String> {
    literals
        .0
        .iter()
        .map(|literal| literal.0.trim().to_owned())
        .collect()
}

impl Resolver<'_> {
    /// Overrides `layout` with the keys that are set.
    pub(super) fn apply_layout(
        &mut self,
        source: &SourceText,
        keys: &LayoutKeys,
        layout: &mut Layout,
    ) {
        for (written, row) in [
            (&keys.header_row, &mut layout.header_row),
            (&keys.data_row, &mut layout.data_row),
        ] {
            match written {
                Some(At { value: 0, span }) => self.wrong(
                    source.locate(span),
                    text!("rows are counted from 1", "행 번호는 1부터 셉니다"),
                ),
                Some(written) => *row = Some(written.value - 1),
                None => {}
            }
        }
        if let Some(written) = keys
            .data_row
            .as_ref()
            .filter(|_| layout.data_row <= layout.header_row && layout.header_row.is_some())
        {
            self.wrong(
                source.locate(&written.span),
                text!(
                    "`data_row` must be below `header_row`",
                    "`data_row`는 `header_row`보다 아래여야 합니다"
                ),
            );
            layout.data_row = None;
        }
        if let Some(markers) = &keys.comment {
            layout.comment = self.markers(source, markers);
        }
        if let Some(separators) = &keys.separator {
            layout.separators = self.markers(source, separators);
        }
        if let Some(patterns) = &keys.ignore {
            layout.ignore.clone_from(&patterns.0);
        }
        if let Some(nulls) = &keys.nulls {
            layout.nulls = texts(nulls);
        }
        if let Some(label) = &keys.encoding {
            layout.text.encoding = Encoding::named(label);
            if layout.text.encoding.is_none() {
                let known = [
                    "utf-8",
                    "utf-16le",
                    "utf-16be",
                    "cp949",
                    "gbk",
                    "big5",
                    "shift-jis",
                    "windows-1252",
                ];
                self.one_of(
                    source,
                    label,
                    &known,
                    &text!(
                        "an encoding, such as `utf-8`, `cp949`, `gbk` or `shift-jis`",
                        "인코딩(`utf-8`, `cp949`, `gbk`, `shift-jis` 등)"
                    ),
                );
            }
        }
        if let Some(delimiter) = &keys.delimiter {
            match delimiter.as_bytes() {
                b"tab" | b"\\t" => layout.text.delimiter = Some(b'\t'),
                [byte] if !matches!(byte, b'"' | b'\r' | b'\n') => {
                    layout.text.delimiter = Some(*byte)
                }
                _ => {
                    let shown = quoted(delimiter);
                    self.wrong(
                        source.locate(&delimiter.span),
                        text!(
                            "{shown} cannot separate fields; give one ASCII character, such as `;`",
                            "{shown}: 구분자로 쓸 수 없습니다. `;` 같은 ASCII 문자 하나를 쓰세요"
                        ),
                    );
                }
            }
        }
        layout.decimal = keys
            .decimal
            .map(|mark| {
                if matches!(mark, DecimalMark::Point) {
                    Mark::Point
                } else {
                    Mark::Comma
                }
            })
            .or(layout.decimal);
        layout.dates = keys
            .dates
            .map(|order| {
                if matches!(order, DateOrder::Dmy) {
                    DayOrder::DayFirst
                } else {
                    DayOrder::MonthFirst
                }
            })
            .or(layout.dates);
        layout.transposed = keys.transposed.unwrap_or(layout.transposed);
        layout.fill_merged = keys
            .merged
            .map_or(layout.fill_merged, |merged| merged == Merged::Fill);
    }

    /// Comment markers or separators, of which an empty one would match everywhere.
    pub(super) fn markers(
        &mut self,
        source: &SourceText,
        written: &At<Many<String>>,
    ) -> Vec<String> {
        if written.0.iter().any(String::is_empty) {
            self.wrong(
                source.locate(&written.span),
                text!(
                    "a marker or a separator cannot be empty",
                    "표시 문자나 구분자는 비어 있을 수 없습니다"
                ),
            );
        }
        written
            .0
            .iter()
            .filter(|marker| !marker.is_empty())
            .cloned()
            .collect()
    }
}
