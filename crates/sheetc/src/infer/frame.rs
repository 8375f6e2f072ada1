//! Whether a sheet holds a table, and where: its rows of headers, types, descriptions and data.

use std::{collections::BTreeMap, sync::Arc};

use crate::diagnostic::{Col, Text, text};
use crate::load::is_type_word;
use crate::notation::number;
use crate::sheet::{Cell, Grid, Row, RowAt};

/// How many rows may come before the data.
const PREAMBLE: usize = 12;
const SAMPLE: usize = 200;
const MARKERS: &[&str] = &["//", "##", "#", "_", "--", ";", "*", "※"];
pub(super) const NULLS: &[&str] = &[
    "-", "null", "NULL", "Null", "None", "none", "NONE", "nil", "N/A", "n/a", "NA", "없음",
];

pub(super) struct Frame {
    pub(super) grid: Arc<Grid>,
    pub(super) header: RowAt,
    pub(super) types: Option<RowAt>,
    pub(super) descriptions: Option<RowAt>,
    /// The number of the first row of data, where other rows lie between it and the headers.
    pub(super) data_row: Option<u32>,
    pub(super) comment: Vec<&'static str>,
    pub(super) comments: Vec<RowAt>,
    pub(super) rows: Vec<RowAt>,
    pub(super) singleton: bool,
    /// The decimal mark, where some number needs it stated.
    pub(super) decimal: Option<number::Mark>,
}

fn is_number(cell: Cell<'_>) -> bool {
    matches!(
        cell,
        Cell::Number(..) | Cell::Date(_) | Cell::Time(_) | Cell::Bool(_)
    ) || matches!(cell, Cell::Text(text) if number::parse(text).is_some())
}

fn is_word(cell: Cell<'_>) -> bool {
    matches!(cell, Cell::Text(text) if !is_number(cell) && !NULLS.contains(&text.trim()) && text.contains(char::is_alphabetic))
}

fn is_identifier(cell: Cell<'_>) -> bool {
    matches!(cell, Cell::Text(text) if text.trim().starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && text.trim().chars().all(|c| c.is_ascii_alphanumeric() || "_.[]".contains(c)))
}

fn marker(row: Row<'_>) -> Option<&'static str> {
    let (_, Cell::Text(text)) = row.filled().next()? else {
        return None;
    };
    MARKERS
        .iter()
        .copied()
        .find(|marker| text.trim_start().starts_with(marker))
}

/// Headers such as `text` and `date` are type words too, but one of these is rarely a header.
fn is_numeric_type(cell: Cell<'_>) -> bool {
    let text = cell.shown().to_lowercase();
    is_type_word(&text)
        && [
            "int", "uint", "float", "bool", "long", "double", "i32", "u32", "f32", "number",
        ]
        .iter()
        .any(|start| text.starts_with(start))
}

fn is_type_row(row: Row<'_>) -> bool {
    let types = row
        .filled()
        .filter(|(_, cell)| is_type_word(&cell.shown()))
        .count();
    types >= 2
        && types * 2 >= row.filled().count()
        && (row.filled().any(|(_, cell)| is_numeric_type(cell))
            || row
                .filled()
                .all(|(_, cell)| cell.shown().to_lowercase().starts_with("str")))
        && !row.filled().take(2).any(|(_, cell)| is_number(cell))
}

impl Frame {
    pub(super) fn find(saved: &Arc<Grid>) -> Result<Self, Text> {
        let failed = |finding: Box<crate::diagnostic::Finding>| finding.message.text().clone();
        let mut grid = if saved.merges.is_empty() {
            saved.clone()
        } else {
            Arc::new(saved.unmerged(false).map_err(failed)?)
        };
        let corner = grid
            .rows()
            .next()
            .and_then(|row| row.filled().next())
            .map(|(_, cell)| cell.shown().into_owned())
            .unwrap_or_default();
        let turned = corner.starts_with("##column") || is_settings(&grid);
        if turned {
            grid = Arc::new(grid.transposed().map_err(failed)?);
        }
        let top: Vec<Row<'_>> = grid
            .rows()
            .filter(|row| row.filled().next().is_some())
            .take(SAMPLE)
            .collect();
        let is_tagged =
            corner.starts_with("##") && top.first().is_some_and(|row| row.filled().count() > 1);
        let found = if is_tagged {
            tagged(&top)
        } else if turned {
            Some((1, 0))
        } else {
            guessed(&top)
        };
        let (preamble, header) = found
            .ok_or_else(|| text!("no row looks like headers", "헤더로 보이는 행이 없습니다"))?;
        let head = top[header];
        check_headers(head, &top[preamble..])?;
        let others = || {
            top[..preamble]
                .iter()
                .copied()
                .filter(|row| row.at != head.at)
        };
        let types = others().find(|row| {
            is_type_row(*row)
                || row
                    .filled()
                    .next()
                    .is_some_and(|(_, cell)| cell.shown().starts_with("##type"))
        });
        let prose = |row: &Row<'_>| {
            row.filled()
                .filter(|(col, cell)| {
                    !head.get(*col).is_blank() && is_word(*cell) && !is_identifier(*cell)
                })
                .count()
        };
        let descriptions = others()
            .filter(|row| Some(row.at) != types.map(|row| row.at) && prose(row) > 1)
            .rev()
            .max_by_key(prose);
        let last = top[preamble - 1].number();
        let below: Vec<Row<'_>> = grid.rows().filter(|row| row.number() > last).collect();
        let mut comment = comment_markers(&below);
        if corner.starts_with("##") && !comment.contains(&"##") {
            comment.push("##");
        }
        let is_comment = |row: &Row<'_>| {
            !comment.is_empty()
                && matches!(row.filled().next(), Some((_, Cell::Text(text))) if comment.iter().any(|marker| text.trim_start().starts_with(marker)))
        };
        let (comments, rows): (Vec<Row<'_>>, Vec<Row<'_>>) =
            below.into_iter().partition(is_comment);
        let data_row = top[header + 1..preamble]
            .iter()
            .any(|row| !is_comment(row))
            .then_some(last + 1);
        let positions = |rows: Vec<Row<'_>>| rows.into_iter().map(|row| row.at).collect::<Vec<_>>();
        let (header, types, descriptions, comments, rows) = (
            head.at,
            types.map(|row| row.at),
            descriptions.map(|row| row.at),
            positions(comments),
            positions(rows),
        );
        Ok(Self {
            decimal: None,
            singleton: turned && rows.len() == 1,
            header,
            types,
            descriptions,
            data_row,
            comment,
            comments,
            rows,
            grid,
        })
    }

    pub(super) fn data(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.rows.iter().map(|at| self.grid.row(*at))
    }

    /// What a row of the preamble says about a column.
    pub(super) fn remark(&self, row: Option<RowAt>, col: Col) -> Option<String> {
        Some(self.grid.row(row?).get(col))
            .filter(|cell| !cell.is_blank())
            .map(|cell| {
                cell.shown()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
            })
    }
}

/// Whether it is two columns of names and values, with no headers.
fn is_settings(grid: &Grid) -> bool {
    let is_pair = |row: Row<'_>| {
        row.filled().count() <= 2
            && is_identifier(row.get(Col(0)))
            && row.filled().all(|(col, _)| col.0 < 2)
    };
    (2..=SAMPLE).contains(&grid.rows().len())
        && grid.rows().all(is_pair)
        && grid
            .rows()
            .next()
            .is_some_and(|row| is_number(row.get(Col(1))))
}

/// The length of the preamble and the position of the headers, where rows are tagged `##var`.
fn tagged(top: &[Row<'_>]) -> Option<(usize, usize)> {
    let tag = |row: &Row<'_>| {
        row.filled()
            .next()
            .map(|(_, cell)| cell.shown().into_owned())
            .filter(|tag| tag.starts_with("##"))
    };
    let preamble = top.iter().take_while(|row| tag(row).is_some()).count();
    let names = |row: &Row<'_>| {
        tag(row).is_some_and(|tag| {
            !["##type", "##group", "##comment"]
                .iter()
                .any(|other| tag.starts_with(other))
        })
    };
    Some((preamble, top[..preamble].iter().position(names)?))
}

/// The same for any sheet. Rows of words above columns of numbers cannot be data.
fn guessed(top: &[Row<'_>]) -> Option<(usize, usize)> {
    let mut tallies: BTreeMap<Col, [usize; 2]> = BTreeMap::new();
    for (col, cell) in top.iter().flat_map(|row| row.filled()) {
        let tally = tallies.entry(col).or_default();
        // Words before a column's first number may be its headers.
        *tally = [
            tally[0] + usize::from(is_number(cell)),
            tally[1] + usize::from(tally[0] > 0 && is_word(cell)),
        ];
    }
    let numeric: Vec<Col> = tallies
        .iter()
        .filter(|(_, [numbers, words])| *numbers > 2 * words && *numbers * 4 >= top.len().min(20))
        .map(|(col, _)| *col)
        .collect();
    let count = |row: Row<'_>, test: fn(Cell<'_>) -> bool| {
        numeric.iter().filter(|col| test(row.get(**col))).count()
    };
    let width = |row: &Row<'_>| row.filled().filter(|(_, cell)| is_word(*cell)).count();
    let leading = top
        .iter()
        .take(PREAMBLE)
        .take_while(|row| count(**row, is_number) * 4 <= count(**row, is_word))
        .count();
    // A legend beside the table may start its numbers a row before the table's headers end.
    let names_types = |pair: &[Row<'_>]| {
        is_type_row(pair[0])
            && pair[0]
                .filled()
                .all(|(col, ty)| !is_numeric_type(ty) || is_word(pair[1].get(col)))
    };
    let leading = leading
        + usize::from(
            top.get(leading.checked_sub(1)?..=leading)
                .is_some_and(names_types),
        );
    let widest = top[..leading].iter().map(width).max()?;
    let is_wide =
        |row: &Row<'_>| width(row) * 2 > widest && (marker(*row).is_none() || width(row) == widest);
    let first = top[..leading].iter().position(is_wide)?;
    let types = top[..leading]
        .iter()
        .position(|row| is_type_row(*row))
        .filter(|at| {
            *at <= first + 3
                && (*at != first
                    || top
                        .get(first + 1)
                        .is_some_and(|next| leading > first + 1 && is_wide(next)))
        });
    let continues = |at: &usize| {
        let (row, words) = (top[*at], count(top[*at], is_word));
        let is_foreign = |row: Row<'_>| row.filled().all(|(_, cell)| !cell.shown().is_ascii());
        let translated = !numeric.is_empty()
            && words == numeric.len()
            && is_foreign(row) != is_foreign(top[first]);
        // A record whose figures are still to come repeats itself (`TBD`, `TBD`); descriptions do not.
        let is_varied = row
            .filled()
            .map(|(_, cell)| cell.shown())
            .collect::<std::collections::HashSet<_>>()
            .len()
            == row.filled().count();
        let describes = words * 2 > numeric.len()
            && ((words > 1 && is_varied) || types.is_some() || translated);
        let lacks_names =
            types == Some(first) || !top[first].filled().all(|(_, cell)| is_identifier(cell));
        let names_the_types = types == Some(*at - 1)
            && lacks_names
            && row
                .filled()
                .filter(|(_, cell)| is_identifier(*cell))
                .count()
                * 2
                > width(&row)
            && row
                .filled()
                .any(|(col, cell)| is_word(cell) && is_numeric_type(top[*at - 1].get(col)));
        types >= Some(*at) || (marker(row).is_none() && (describes || names_the_types))
    };
    let preamble = (first + 1..leading)
        .find(|at| !continues(at))
        .unwrap_or(leading);
    let score = |at: &usize| {
        (
            width(&top[*at])
                + 2 * top[*at]
                    .filled()
                    .filter(|(_, cell)| is_identifier(*cell))
                    .count(),
            std::cmp::Reverse(*at),
        )
    };
    Some((
        preamble,
        (first..preamble)
            .filter(|at| Some(*at) != types)
            .max_by_key(score)?,
    ))
}

fn check_headers(head: Row<'_>, data: &[Row<'_>]) -> Result<(), Text> {
    let headers = head.filled().count();
    let sentences = head
        .filled()
        .filter(|(_, cell)| {
            cell.shown().split_whitespace().count() > 5 || cell.shown().chars().count() > 60
        })
        .count();
    let under = data
        .iter()
        .flat_map(|row| row.filled())
        .filter(|(col, _)| !head.get(*col).is_blank())
        .count();
    let is_prose = |row: &Row<'_>| {
        row.filled()
            .any(|(_, cell)| cell.shown().split_whitespace().count() > 3)
    };
    let is_ragged = head.grid.file.extension() == "txt"
        && (headers < 2
            || data.is_empty()
            || data
                .iter()
                .filter(|row| row.fields() != head.fields())
                .count()
                * 10
                > data.len()
            || (head.grid.delimiter != Some('\t')
                && head.filled().any(|(_, cell)| cell.shown().starts_with(' '))));
    if sentences * 3 > headers
        || is_ragged
        || (headers == 1
            && (data.is_empty()
                || data.iter().filter(|row| is_prose(row)).count() * 2 > data.len()))
    {
        return Err(text!(
            "it looks like documentation, not a table",
            "표가 아니라 설명 문서로 보입니다"
        ));
    }
    if headers == 1 && under * 2 < data.iter().map(|row| row.filled().count()).sum() {
        return Err(text!(
            "most of its cells are under no header",
            "대부분의 셀 위에 헤더가 없습니다"
        ));
    }
    Ok(())
}

/// The markers that start a few rows, which are unlike the others.
fn comment_markers(rows: &[Row<'_>]) -> Vec<&'static str> {
    let marked: Vec<(&'static str, Row<'_>)> = rows
        .iter()
        .filter_map(|row| Some((marker(*row)?, *row)))
        .collect();
    let usual: Vec<Row<'_>> = rows
        .iter()
        .copied()
        .filter(|row| marker(*row).is_none())
        .take(SAMPLE)
        .collect();
    let usual_width = usual
        .iter()
        .map(|row| row.filled().count())
        .min()
        .unwrap_or(0);
    let is_comment = |candidate: &&'static str| {
        let own: Vec<Row<'_>> = marked
            .iter()
            .filter(|(marker, _)| marker == candidate)
            .map(|(_, row)| *row)
            .collect();
        let Some((col, _)) = own.first().and_then(|row| row.filled().next()) else {
            return false;
        };
        let among_numbers =
            usual.iter().filter(|row| is_number(row.get(col))).count() * 2 > usual.len();
        let is_short = own.iter().all(|row| row.filled().count() < usual_width);
        !usual.is_empty()
            && (["//", "##"].contains(candidate)
                || among_numbers
                || is_short
                || (*candidate == "#" && own.len() * 5 < rows.len()))
    };
    MARKERS.iter().copied().filter(is_comment).collect()
}
