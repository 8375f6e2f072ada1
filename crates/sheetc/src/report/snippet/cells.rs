//! Shows a finding's cell in its row, under its header and beside its neighbours.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::drawing::{Snippet, SnippetLine, carets, fitted, padded};
use crate::diagnostic::{Address, Col, Finding, Span};
use crate::escape::terminal;
use crate::load::{LoadedCatalog, Part};
use crate::schema::Table;
use crate::sheet::{Cell, Grid, Row};

const WIDEST_CELL: usize = 24;
const WIDEST_CELL_AT_FAULT: usize = 48;
/// Of the other cells in the row that the finding involves.
const MOST_RELATED: usize = 4;

const GAP: &str = "  ";
const GAP_OVER_HIDDEN_COLUMNS: &str = "  …  ";

/// The rows of a sheet that are shown for one finding.
struct RowsInView<'a> {
    finding: &'a Finding,
    /// The sheet as it was saved, even if its table is transposed.
    grid: &'a Grid,
    at_fault: Address,
    /// The other rows of headers, and then the finding's.
    rows: Vec<u32>,
    /// The columns in which the headers over the cell were typed.
    header_cols: Vec<Col>,
    /// The columns of the related cells in the finding's row.
    related: Vec<Col>,
}

/// One column of a snippet.
struct DrawnColumn {
    /// Its letter, and then a cell for each row.
    texts: Vec<String>,
    marks: String,
    width: usize,
}

pub(super) fn draw(catalog: &LoadedCatalog, finding: &Finding) -> Option<Snippet> {
    let at_fault = finding.location.cell?;
    let part = part_with(catalog, finding)?;
    let mut rows = Vec::new();
    let mut header_cols = Vec::new();
    if !part.grid().is_transposed() {
        let outline = &part.region.outline;
        let headers = outline.header_rows().map(Row::number);
        rows.extend(headers.take_while(|row| *row != at_fault.row));
        header_cols.extend(
            outline
                .headers
                .over(at_fault.col)
                .map(|header| header.col()),
        );
    }
    rows.push(at_fault.row);
    let view = RowsInView {
        finding,
        grid: part.grid().upright(),
        at_fault,
        rows,
        header_cols,
        related: related_in_row(finding, at_fault.row),
    };
    Some(view.draw())
}

/// The part of a table that a finding is in. Where tables share a sheet, its own comes first.
fn part_with<'a>(catalog: &'a LoadedCatalog, finding: &Finding) -> Option<&'a Part> {
    let location = &finding.location;
    let parts = catalog.all_parts();
    let covering = parts.filter(|(_, part)| part.covers(location));
    let is_own = |table: &Table| finding.table.as_ref() == Some(&table.path);
    let (_, part) = covering.min_by_key(|(table, _)| !is_own(table))?;
    Some(part)
}

fn related_in_row(finding: &Finding, row: u32) -> Vec<Col> {
    let own = &finding.location;
    finding
        .related
        .iter()
        .map(|related| &related.location)
        .filter(|other| other.file == own.file && other.sheet == own.sheet)
        .filter_map(|other| other.cell)
        .filter(|cell| cell.row == row)
        .map(|cell| cell.col)
        .take(MOST_RELATED)
        .collect()
}

impl RowsInView<'_> {
    fn draw(&self) -> Snippet {
        // The first line has the columns' letters, and no number.
        let row_numbers = self.rows.iter().map(|row| Some(row + 1));
        let mut lines: Vec<SnippetLine> = std::iter::once(None)
            .chain(row_numbers)
            .map(|number| SnippetLine {
                number,
                text: String::new(),
            })
            .collect();
        let mut marks = String::new();

        let cols = self.columns_to_show();
        for (position, &col) in cols.iter().enumerate() {
            let gap = match cols.get(position + 1) {
                Some(next) if next.0 > col.0 + 1 => GAP_OVER_HIDDEN_COLUMNS,
                _ => GAP,
            };
            let column = self.draw_column(col);
            for (line, text) in lines.iter_mut().zip(&column.texts) {
                line.text += &padded(text, column.width);
                line.text += gap;
            }
            marks += &padded(&column.marks, column.width);
            marks += &" ".repeat(gap.width());
        }
        Snippet {
            lines,
            marks: marks.trim_end().to_owned(),
        }
    }

    /// The cell, the related ones, its neighbours, and the first column, which tends to be the key.
    fn columns_to_show(&self) -> Vec<Col> {
        let own = self.at_fault.col;
        let mut cols = BTreeSet::from([own]);
        cols.extend(&self.related);
        cols.extend(&self.header_cols);
        for neighbour in [own.0.checked_sub(1), own.0.checked_add(1)]
            .into_iter()
            .flatten()
            .map(Col)
        {
            if self
                .rows
                .iter()
                .any(|row| !self.cell(*row, neighbour).is_blank())
            {
                cols.insert(neighbour);
            }
        }
        if let Some(top_row) = self.grid.numbered(self.rows[0])
            && let Some((first, _)) = top_row.filled().next()
        {
            cols.insert(first);
        }
        cols.into_iter().collect()
    }

    fn draw_column(&self, col: Col) -> DrawnColumn {
        let is_at_fault = col == self.at_fault.col;
        let widest = if is_at_fault {
            WIDEST_CELL_AT_FAULT
        } else {
            WIDEST_CELL
        };
        let mut texts = vec![col.to_string()];
        for &row in &self.rows {
            texts.push(fitted(&self.cell(row, col).shown(), widest));
        }
        let width = texts.iter().map(|text| text.width()).max().unwrap_or(0);

        let drawn = &texts[self.rows.len()];
        let marks = if is_at_fault {
            self.carets_under(drawn, width)
        } else if self.related.contains(&col) {
            "-".repeat(drawn.width().max(1))
        } else {
            String::new()
        };
        DrawnColumn {
            texts,
            marks,
            width,
        }
    }

    /// Carets under the part of the cell that is at fault, or else under all of it.
    fn carets_under(&self, drawn: &str, column_width: usize) -> String {
        let under_part = match self.finding.span_in_cell {
            Some(span) => {
                let cell = self.cell(self.at_fault.row, self.at_fault.col);
                carets_at_span(drawn, &cell.shown(), span)
            }
            None => carets_at_value(drawn, self.finding.value().unwrap_or_default()),
        };
        let whole_width = if drawn.trim().is_empty() {
            column_width
        } else {
            drawn.width()
        };
        under_part.unwrap_or_else(|| "^".repeat(whole_width))
    }

    fn cell(&self, row: u32, col: Col) -> Cell<'_> {
        let row = self.grid.numbered(row);
        row.map_or(Cell::Empty, |row| row.get(col))
    }
}

/// Carets under some bytes of a cell's `text`, unless they were cut off when it was `drawn`.
fn carets_at_span(drawn: &str, text: &str, span: Span) -> Option<String> {
    let before = terminal(text.get(..span.start as usize)?);
    let through = terminal(text.get(..span.end as usize)?);
    if span.start >= span.end || !drawn.starts_with(&*through) {
        return None;
    }
    let indent = before.width();
    Some(carets(indent, through.width().saturating_sub(indent)))
}

/// Carets under a value, if there is only one place in the cell where it can be.
fn carets_at_value(drawn: &str, value: &str) -> Option<String> {
    let value = terminal(value);
    if value.is_empty() || drawn.matches(&*value).count() != 1 {
        return None;
    }
    let start = drawn.find(&*value)?;
    Some(carets(drawn[..start].width(), value.width()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::analyse;

    /// The marks under a cell whose only mistake is the element `x`, given this span.
    fn marks(cell: &str, span: Option<(u32, u32)>) -> String {
        let schema = r#"
            format = 1
            enums.Tag.values = ["xenon", "검"]
            tables.Item = { source = "a.csv", columns = { tags = "Vec<Tag>" } }
        "#;
        let sheet = format!("tags\n\"{cell}\"\n");
        let analysis = analyse(&[("sheetc.toml", schema), ("a.csv", &sheet)]);
        let mut findings = analysis.findings.iter();
        let mut finding = findings
            .find(|finding| finding.value() == Some("x"))
            .unwrap()
            .clone();
        finding.span_in_cell = span.map(|(start, end)| Span { start, end });
        draw(&analysis.catalog, &finding).unwrap().marks
    }

    #[test]
    fn a_span_is_marked_where_a_search_could_not_choose() {
        assert_eq!(marks("xenon,x", None), "^^^^^^^");
        assert_eq!(marks("xenon,x", Some((6, 7))), "      ^");
    }

    #[test]
    fn carets_are_placed_by_width_and_not_by_bytes() {
        assert_eq!(marks("검,x", None), "   ^");
        assert_eq!(marks("검,x", Some((4, 5))), "   ^");
    }

    #[test]
    fn a_span_that_cannot_be_shown_marks_the_whole_cell() {
        let long = "xenon,".repeat(10) + "x";
        assert_eq!(
            marks(&long, Some((60, 61))),
            "^".repeat(WIDEST_CELL_AT_FAULT)
        );
        assert_eq!(marks("검,x", Some((1, 2))), "^^^^");
        assert_eq!(marks("검,x", Some((4, 99))), "^^^^");
    }
}
