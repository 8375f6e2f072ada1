//! `source`, `range` and `where`: which cells a table reads.

use super::findings::SchemaFindings;
use super::header::apply_header_keys;
use super::layout::trimmed_texts;
use crate::diagnostic::facts::schema::SourceKeyMistake;
use crate::diagnostic::{CellRange, Finding};
use crate::schema::document::{At, Literal, Many, Named, WrittenColumn, WrittenHeader};
use crate::schema::model::{Field, RowCondition, SheetSource, Stated, TableRange, Type};
use crate::schema::source_text::SourceText;

/// What people put between the corners of a range in place of a colon.
const MISTAKEN_COLONS: [&str; 5] = ["..", "-", "~", ";", ","];

pub(super) fn sheet_source(text: &At<String>, written_in: &SourceText) -> SheetSource {
    let (file, sheet) = split_file_and_sheet(text);
    SheetSource {
        file: written_in.file.sibling(file),
        sheet: sheet.map(str::to_owned),
        at: written_in.locate(&text.span),
    }
}

/// Splits `file#sheet` at the first `#` that follows an extension: both names may hold one.
pub(super) fn split_file_and_sheet(text: &str) -> (&str, Option<&str>) {
    for (at, _) in text.match_indices('#') {
        if has_extension(&text[..at]) {
            return (&text[..at], Some(&text[at + 1..]));
        }
    }
    (text, None)
}

fn has_extension(file: &str) -> bool {
    let Some((_, end)) = file.rsplit_once('.') else {
        return false;
    };
    !end.is_empty() && end.chars().all(|c| c.is_ascii_alphabetic() || c == '*')
}

/// `None` if it is neither cells nor a name, which is then reported.
pub(super) fn table_range(
    written: &At<String>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<TableRange> {
    let text = written.trim();
    let at = source.locate(&written.span);
    if let Some(cells) = CellRange::parse(text) {
        return Some(TableRange::Cells(cells));
    }
    let meant = range_meant(text);
    if meant.is_none() && !text.is_empty() && !text.contains(':') {
        let text = text.to_owned();
        return Some(TableRange::ExcelTable(Stated { text, at }));
    }
    let fact = SourceKeyMistake::MalformedRange {
        range: text.to_owned(),
    };
    let finding = Finding::new(fact, at).with_value(text);
    findings.push(finding.suggesting(meant.map(|range| range.to_string())));
    None
}

/// The range that a text would be without a sheet's name, with a colon, or with its corners swapped.
fn range_meant(text: &str) -> Option<CellRange> {
    let cells = text.rsplit('!').next()?;
    let mut signs = [":"].into_iter().chain(MISTAKEN_COLONS);
    let (first, last) = signs.find_map(|sign| cells.split_once(sign))?;
    CellRange::parse(&format!("{first}:{last}"))
        .or_else(|| CellRange::parse(&format!("{last}:{first}")))
}

/// `None` if a condition is wrong, which is then reported.
pub(super) fn row_conditions(
    written: &At<Named<Many<Literal>>>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<Vec<RowCondition>> {
    if written.is_empty() || written.values().any(|values| values.0.is_empty()) {
        findings.report(SourceKeyMistake::EmptyWhere, source.locate(&written.span));
        return None;
    }
    let mut conditions = Vec::new();
    for (header, values) in &written.0 {
        conditions.push(RowCondition {
            column: text_column(header, source, findings)?,
            values: trimmed_texts(values),
        });
    }
    Some(conditions)
}

/// A column of optional texts under a header. `None` if the header is wrong, which is then reported.
pub(super) fn text_column(
    header: &At<String>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<Field> {
    let ty = Type::Option(Box::new(Type::Text));
    let mut column = Field::plain(header, ty, source.locate(&header.span));
    let keys = WrittenColumn {
        header: Some(At {
            value: WrittenHeader::One(header.value.clone()),
            span: header.span.clone(),
        }),
        ..WrittenColumn::default()
    };
    apply_header_keys(&mut column, &keys, source, findings);
    (!column.ty.has_unknown_part()).then_some(column)
}

#[cfg(test)]
mod tests {
    use super::split_file_and_sheet as split;

    #[test]
    fn both_a_file_and_a_sheet_may_have_a_hash_in_their_name() {
        assert_eq!(split("#item.xlsx"), ("#item.xlsx", None));
        assert_eq!(split("v1.2#a.xlsx#No#1"), ("v1.2#a.xlsx", Some("No#1")));
        assert_eq!(split("a.xls*#Items"), ("a.xls*", Some("Items")));
    }
}
