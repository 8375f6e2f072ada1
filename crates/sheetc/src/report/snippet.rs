//! The few cells, or the one line, that a finding is shown in.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::diagnostic::{Col, Finding, Location};
use crate::escape::terminal;
use crate::load::{Catalog, Part};
use crate::sheet::{Cell, Grid};

const WIDEST_CELL: usize = 24;
const WIDEST_MARKED: usize = 48;
const WIDEST_LINE: usize = 120;

/// Lines of text, each with the row or line number that goes before it.
pub(super) struct Snippet {
    pub(super) lines: Vec<(Option<u32>, String)>,
    /// What goes under the last line.
    pub(super) marks: String,
}

/// The part of a table that a location is in.
pub(super) fn part_at<'a>(
    catalog: &'a Catalog,
    table: Option<&str>,
    location: &Location,
) -> Option<&'a Part> {
    let tables = catalog
        .concrete()
        .filter(|candidate| table.is_none_or(|table| *candidate.path == *table))
        .chain(catalog.concrete());
    tables
        .flat_map(|table| &catalog.data(table.id).parts)
        .find(|part| part.grid().file == location.file && part.grid().sheet == location.sheet)
}

pub(super) fn of(catalog: &Catalog, finding: &Finding) -> Option<Snippet> {
    if finding.location.span.is_some() {
        line(catalog, &finding.location)
    } else {
        cells(
            part_at(catalog, finding.table.as_deref(), &finding.location)?,
            finding,
        )
    }
}

fn cut(text: &str, widest: usize) -> String {
    let text = terminal(text);
    if text.width() <= widest {
        return text.into_owned();
    }
    let mut width = 0;
    let kept = text.chars().take_while(|c| {
        width += c.width().unwrap_or(0);
        width < widest
    });
    kept.chain(['…']).collect()
}

fn line(catalog: &Catalog, location: &Location) -> Option<Snippet> {
    let (text, span) = (
        &catalog
            .schema
            .files
            .iter()
            .find(|source| source.file == location.file)?
            .text,
        location.span?,
    );
    let (before, rest) = text.split_at_checked(span.start as usize)?;
    let (before, rest) = (
        before.rsplit('\n').next()?,
        rest.lines().next().unwrap_or_default(),
    );
    let marked = rest
        .get(..span.end.saturating_sub(span.start) as usize)
        .unwrap_or(rest);
    let skipped = before
        .char_indices()
        .rev()
        .nth(WIDEST_LINE / 2)
        .map(|(at, _)| format!("…{}", &before[at..]));
    let before = terminal(skipped.as_deref().unwrap_or(before));
    let shown = cut(&format!("{before}{rest}"), WIDEST_LINE);
    let marks = " ".repeat(before.width())
        + &"^".repeat(
            terminal(marked)
                .width()
                .min(WIDEST_LINE.saturating_sub(before.width()))
                .max(1),
        );
    Some(Snippet {
        lines: vec![(location.line, shown)],
        marks,
    })
}

fn cells(part: &Part, finding: &Finding) -> Option<Snippet> {
    let (grid, at): (&Grid, _) = (part.grid().upright(), finding.location.cell?);
    let same_row = |other: &&Location| {
        other.file == grid.file
            && other.sheet == grid.sheet
            && other.cell.is_some_and(|cell| cell.row == at.row)
    };
    let also: Vec<Col> = finding
        .related
        .iter()
        .map(|related| &related.location)
        .filter(same_row)
        .filter_map(|other| Some(other.cell?.col))
        .take(4)
        .collect();
    let header = Some(part.headers().number())
        .filter(|header| !part.grid().is_transposed() && *header != at.row);
    let rows: Vec<u32> = header.into_iter().chain([at.row]).collect();
    let cell = |row: u32, col: Col| grid.numbered(row).map_or(Cell::Empty, |row| row.get(col));
    let leftmost = grid
        .numbered(rows[0])
        .and_then(|row| row.filled().next())
        .map(|(col, _)| col);
    let neighbours = [at.col.0.checked_sub(1), at.col.0.checked_add(1)]
        .into_iter()
        .flatten()
        .map(Col)
        .filter(|col| rows.iter().any(|row| !cell(*row, *col).is_blank()));
    let mut cols: Vec<Col> = neighbours
        .chain(leftmost)
        .chain([at.col])
        .chain(also.iter().copied())
        .collect();
    cols.sort_unstable();
    cols.dedup();
    let mut lines: Vec<(Option<u32>, String)> = [None]
        .into_iter()
        .chain(rows.iter().map(|row| Some(row + 1)))
        .map(|number| (number, String::new()))
        .collect();
    let mut marks = String::new();
    for (position, col) in cols.iter().enumerate() {
        let widest = if *col == at.col {
            WIDEST_MARKED
        } else {
            WIDEST_CELL
        };
        let texts: Vec<String> = [col.to_string()]
            .into_iter()
            .chain(
                rows.iter()
                    .map(|row| cut(&cell(*row, *col).shown(), widest)),
            )
            .collect();
        let width = texts.iter().map(|text| text.width()).max()?;
        let gap = if cols
            .get(position + 1)
            .is_some_and(|next| next.0 > col.0 + 1)
        {
            "  …  "
        } else {
            "  "
        };
        let mark = if *col == at.col {
            underline(texts.last()?, finding.value(), width)
        } else {
            "-".repeat(if also.contains(col) {
                texts.last()?.width().max(1)
            } else {
                0
            })
        };
        marks.push_str(&format!("{mark:width$}{}", " ".repeat(gap.width())));
        for ((_, line), text) in lines.iter_mut().zip(&texts) {
            line.extend([text, &" ".repeat(width - text.width()), gap]);
        }
    }
    Some(Snippet {
        lines,
        marks: marks.trim_end().to_owned(),
    })
}

/// Carets under the part of a cell that is at fault, or under all of it.
fn underline(cell: &str, value: Option<&str>, width: usize) -> String {
    let value = value
        .map(terminal)
        .filter(|value| !value.is_empty() && cell.matches(&**value).count() == 1);
    match value
        .as_ref()
        .and_then(|value| Some((cell.find(&**value)?, value)))
    {
        Some((start, value)) => {
            " ".repeat(cell[..start].width()) + &"^".repeat(value.width().max(1))
        }
        None => "^".repeat(if cell.trim().is_empty() {
            width
        } else {
            cell.width()
        }),
    }
}
