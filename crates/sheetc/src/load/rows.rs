//! Finds a table in its sheet: the header row, and which rows below it are data.

use std::sync::Arc;

use super::Part;
use super::binding::{self, Binder};
use crate::diagnostic::{Col, Finding, Rule, listed, quoted, text};
use crate::notation::number;
use crate::schema::{Layout, Table, Type};
use crate::sheet::{Cell, Grid, Read, Row};

/// How many rows that hold something are tried as the header row.
const SEARCHED: usize = 100;
/// How many rows of types and descriptions may follow the headers.
const PREAMBLE: usize = 3;

/// The marker with which a row starts, if it is a comment.
pub(crate) fn comment_marker<'a>(row: Row<'_>, layout: &'a Layout) -> Option<&'a str> {
    if layout.comment.is_empty() {
        return None;
    }
    let (_, Cell::Text(text)) = row.filled().next()? else {
        return None;
    };
    layout
        .comment
        .iter()
        .map(String::as_str)
        .find(|marker| text.trim_start().starts_with(marker))
}

/// Whether a text is a type as teams write them in a row under their headers.
pub(crate) fn is_type_word(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let word = text
        .trim_start_matches(['[', '('])
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default();
    let words = [
        "int", "uint", "i", "u", "f", "long", "ulong", "short", "ushort", "byte", "sbyte", "float",
        "double", "decimal", "number", "integer", "string", "str", "text", "bool", "boolean",
        "enum", "list", "array", "vec", "map", "set", "dict", "option", "ref", "date", "datetime",
        "duration", "json", "vector",
    ];
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let sized = ["8", "16", "32", "64"].contains(&&word[stem.len()..]);
    words.contains(&stem)
        && (sized || (stem == word && stem.len() > 1) || stem == "vector")
        && !text[word.len().min(text.len())..].starts_with([' ', '_'])
}

pub(super) fn find(
    table: &Table,
    grid: Arc<Grid>,
    first: u32,
    findings: &mut Vec<Finding>,
) -> Read<Part> {
    let header = header_row(table, &grid)?;
    let bound = Binder::bind(table, header, findings);
    let mut used: Vec<Col> = bound
        .plans
        .iter()
        .flat_map(super::plan::Plan::cols)
        .collect();
    used.sort_unstable();
    used.dedup();
    let mut part = Part {
        grid: grid.clone(),
        header: header.at,
        plans: bound.plans,
        guessed: bound.guessed,
        first,
        rows: Vec::new(),
        shifted: Vec::new(),
        descriptions: Vec::new(),
        comments: Vec::new(),
        doubtful: false,
    };
    let numeric: Vec<Col> = table
        .fields()
        .filter(|(_, field)| field.ty.written().is_number())
        .flat_map(|(id, _)| part.cols(id))
        .collect();
    let lacks_column = !part
        .plans
        .iter()
        .all(|plan| plan.all(&mut |col| col.is_some()));
    let start = table.layout.data_row.unwrap_or(0).max(header.number() + 1);
    for (position, row) in grid.rows().filter(|row| row.number() >= start).enumerate() {
        let mut filled = row
            .filled()
            .filter(|(col, _)| used.binary_search(col).is_ok());
        let in_preamble = position < PREAMBLE
            && table.layout.data_row.is_none()
            && !table.singleton
            && part.rows.len() == part.descriptions.len();
        if let Some(marker) = comment_marker(row, &table.layout) {
            findings.extend(commented_key(table, &part, row, marker));
            part.comments.push(row.at);
        } else if let Some(finding) = shifted(row, header) {
            findings.extend(
                (part.shifted.len() <= crate::diagnostic::MOST_FINDINGS).then_some(finding),
            );
            part.shifted.push(row.at);
            part.rows.push(row.at);
        } else if let Some((col, cell)) = filled.next() {
            let skip = |why| {
                Finding::legacy(Rule::SkippedRow, row.locate(col), why).with_value(cell.shown())
            };
            if in_preamble && lists_types(row, &used, &numeric) {
                findings.push(skip(text!(
                    "this row lists the columns' types, so it is not read as data",
                    "열의 타입을 적은 행이므로 데이터로 읽지 않습니다"
                )));
            } else if cell == header.get(col)
                && used.len() > 1
                && used.iter().all(|col| row.get(*col) == header.get(*col))
            {
                findings.push(skip(text!(
                    "this row repeats the headers, so it is not read as data",
                    "헤더를 반복한 행이므로 데이터로 읽지 않습니다"
                )));
            } else {
                if in_preamble && grid.rows().len() > 2 && describes_columns(row, &used, &numeric) {
                    part.descriptions.push(row.at);
                }
                part.rows.push(row.at);
            }
        } else {
            part.doubtful |= lacks_column;
        }
    }
    Ok(part)
}

fn has_text(row: Row<'_>, col: Col, test: fn(&str) -> bool) -> bool {
    matches!(row.get(col), Cell::Text(text) if test(text))
}

/// Whether a row names a type for every `numeric` column, and for most of those that are `used`.
fn lists_types(row: Row<'_>, used: &[Col], numeric: &[Col]) -> bool {
    let is_type = |col: &Col| has_text(row, *col, is_type_word);
    let is_figure = |col: &Col| {
        has_text(row, *col, |text| {
            text.starts_with(|c: char| c.is_ascii_digit())
        })
    };
    let types = used.iter().filter(|col| is_type(col)).count();
    // Where any text would do as a value, `int` and `str` may be records: a table of stats, say.
    let is_string =
        |col: &Col| has_text(row, *col, |text| text.trim().eq_ignore_ascii_case("string"));
    let is_no_record = !numeric.is_empty() || used.iter().any(is_string);
    is_no_record
        && used.len() > 1
        && !used.iter().any(is_figure)
        && numeric.iter().all(is_type)
        && types * 3 >= used.len() * 2
}

/// Whether a row has words wherever numbers belong. One such cell may be a typo, so it then takes
/// prose in every column.
fn describes_columns(row: Row<'_>, used: &[Col], numeric: &[Col]) -> bool {
    let is_words = |col: &Col| has_text(row, *col, |text| !text.contains(char::is_numeric));
    let is_prose = |col: &Col| {
        has_text(row, *col, |text| {
            !text.is_ascii() || text.contains(' ') || text.starts_with(char::is_uppercase)
        })
    };
    !numeric.is_empty()
        && numeric.iter().all(is_words)
        && (numeric.len() > 1 || used.iter().all(is_prose))
}

fn header_row<'a>(table: &Table, grid: &'a Grid) -> Read<Row<'a>> {
    let (name, wanted) = (
        &table.item.name,
        listed(
            table
                .columns
                .iter()
                .flat_map(|field| binding::spellings(&field.header)),
        ),
    );
    let fail = |message| Box::new(Finding::legacy(Rule::MissingColumn, grid.whole(), message));
    if let Some(number) = table.layout.header_row {
        let shown = number + 1;
        return grid.numbered(number).ok_or_else(|| {
            fail(text!(
                "`header_row` is {shown}, but that row is empty",
                "`header_row`로 지정한 {shown}행이 비어 있습니다"
            ))
        });
    }
    let rows = grid
        .rows()
        .take(SEARCHED)
        .filter(|row| table.layout.data_row.is_none_or(|data| row.number() < data));
    // Of equal rows the first wins, but a live row wins over one that was commented out.
    let best = |score: &dyn Fn(Row<'_>) -> usize| {
        rows.clone()
            .map(|row| {
                (
                    score(row),
                    comment_marker(row, &table.layout).is_none(),
                    row,
                )
            })
            .rev()
            .max_by_key(|(score, live, _)| (*score, *live))
            .filter(|(score, ..)| *score > 0)
    };
    if let Some(first) = rows.clone().next().filter(|row| {
        comment_marker(*row, &table.layout).is_none()
            && Binder::score(table, *row) >= table.columns.len()
    }) {
        return Ok(first);
    }
    let found = best(&|row| Binder::score(table, row))
        .or_else(|| best(&|row| Binder::near_score(table, row)))
        .map(|(.., row)| row);
    match (
        found,
        rows.clone()
            .find(|row| comment_marker(*row, &table.layout).is_none()),
    ) {
        (Some(row), _) => Ok(row),
        (None, Some(first)) if table.columns.len() == 1 => Ok(first),
        (None, Some(_)) => Err(fail(text!(
            "no row holds the headers of `{name}`: {wanted}",
            "`{name}` 테이블의 헤더가 있는 행을 찾지 못했습니다: {wanted}"
        ))),
        (None, None) => Err(fail(text!(
            "the sheet is empty; `{name}` needs the headers {wanted}",
            "시트가 비어 있습니다. `{name}` 테이블에 필요한 헤더: {wanted}"
        ))),
    }
}

/// The finding for a row of a text file that runs on past the header row's last field.
fn shifted(row: Row<'_>, header: Row<'_>) -> Option<Finding> {
    let fields = header
        .fields()
        .filter(|fields| row.fields() > Some(*fields))?;
    let (col, cell) = row.filled().find(|(col, _)| col.0 >= fields)?;
    let (shown, separator) = (
        cell.shown(),
        row.grid.delimiter.unwrap_or(',').escape_default(),
    );
    let value = quoted(&shown);
    let message = text!(
        "{value} lies past the last header, so the row has shifted; a cell that holds `{separator}` must be in quotes",
        "{value} 값이 마지막 헤더보다 오른쪽에 있어 행이 밀렸습니다. `{separator}` 문자가 든 셀은 따옴표로 묶어야 합니다"
    );
    Some(Finding::legacy(Rule::MalformedCsv, row.locate(col), message).with_value(shown.as_ref()))
}

/// The note for a comment row that looks like a record.
fn commented_key(table: &Table, part: &Part, row: Row<'_>, marker: &str) -> Option<Finding> {
    let id = *table.key.first()?;
    let col = *part.cols(id).first()?;
    let shown = row.get(col).shown();
    let after_marker = shown.trim().strip_prefix(marker);
    let key = after_marker.unwrap_or(&shown).trim();
    let plausible = match table.column(id).ty.written() {
        Type::Enum(definition) => definition.find(key).is_some(),
        ty if ty.is_number() => number::parse(key).is_some(),
        _ => {
            key.starts_with(char::is_alphanumeric)
                && !key.contains(char::is_whitespace)
                && !is_type_word(key)
                && !marker.starts_with("##")
                && row.filled().count() > 1
        }
    };
    let named = quoted(key);
    let message = text!(
        "the row of {named} starts with `{marker}`, so it is a comment and is left out",
        "{named} 행은 `{marker}` 표시로 시작하므로 주석으로 보고 건너뜁니다"
    );
    let cause = text!(
        "rows that look like records are commented out",
        "레코드처럼 보이는 행이 주석 처리되어 있습니다"
    );
    plausible.then(|| {
        Finding::legacy(Rule::SkippedRow, row.locate(col), message)
            .with_value(key)
            .in_column(&table.column(id).name)
            .because(cause)
    })
}
