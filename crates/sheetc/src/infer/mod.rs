//! Cells to a proposed schema. The proposal is the text of a project file, so what is checked with no
//! project file is exactly what `init` writes.

mod column;
mod enums;
mod frame;
mod headers;
mod key;
mod lists;
mod names;
mod profile;
mod reference;
mod render;
mod target;

use std::sync::Arc;

use rayon::prelude::*;

use self::column::Column;
use self::frame::Frame;
use crate::diagnostic::{FileName, Finding, Location, Rule, Text, text};
use crate::sheet::{Book, Grid, Read};

pub(crate) struct Proposal {
    /// The project file.
    pub(crate) text: String,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `init` reads it")
    )]
    pub(crate) tables: usize,
    /// Each file or sheet that is not in it, and why.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `init` reads it")
    )]
    pub(crate) left_out: Vec<(Location, Text)>,
    /// What inference itself found, which checking against the proposal would not.
    pub(crate) findings: Vec<Finding>,
}

/// A table as it is being worked out.
struct Table {
    name: String,
    /// Whether its source has to name the sheet.
    names_sheet: bool,
    frame: Frame,
    columns: Vec<Column>,
    /// Positions in `columns`.
    key: Vec<usize>,
    /// Whether its text keys can all be constants.
    constants: bool,
    /// The headers that repeat a column's, which are mistakes and not memos.
    repeated: Vec<crate::diagnostic::Col>,
    doubts: Vec<String>,
    findings: Vec<Finding>,
}

pub(crate) fn propose(books: &[(&FileName, &Read<Book>)]) -> Proposal {
    let (mut findings, mut left_out, mut grids) =
        (Vec::new(), Vec::new(), Vec::<(&Arc<Grid>, bool)>::new());
    for (file, book) in books {
        let sheets: Vec<Result<&Arc<Grid>, &Box<Finding>>> = book.as_ref().map_or_else(
            |why| vec![Err(why)],
            |book| book.grids.iter().flatten().map(Result::as_ref).collect(),
        );
        for sheet in sheets {
            match sheet {
                // Most text files in a folder are not sheets at all.
                Err(_) if file.extension() == "txt" => {}
                Err(why) => {
                    left_out.push((why.location.clone(), why.message.text().clone()));
                    findings.push((**why).clone());
                }
                Ok(grid) => grids.push((grid, book.as_ref().is_ok_and(|book| book.tabs.len() > 1))),
            }
        }
    }
    let outcomes: Vec<Result<Table, Text>> = grids
        .par_iter()
        .with_max_len(1)
        .map(|(grid, names_sheet)| table(grid, *names_sheet))
        .collect();
    let mut tables = Vec::new();
    for ((grid, _), outcome) in grids.iter().zip(outcomes) {
        match outcome {
            Ok(table) => tables.push(table),
            Err(_) if grid.file.extension() == "txt" || grid.rows().len() == 0 => {}
            Err(why) => {
                findings.push(Finding::legacy(
                    Rule::SkippedRow,
                    grid.whole(),
                    text!(
                        "this sheet is left out: {why}",
                        "이 시트는 건너뜁니다: {why}",
                        why
                    ),
                ));
                findings.extend(grid.findings.iter().cloned());
                left_out.push((grid.whole(), why));
            }
        }
    }
    names::name_tables(&mut tables);
    reference::infer(&mut tables);
    let enums = enums::infer(&mut tables);
    for table in &mut tables {
        let name = table.name.as_str().into();
        findings.extend(
            table
                .findings
                .drain(..)
                .map(|finding| finding.in_table(&name)),
        );
    }
    Proposal {
        text: render::project(&tables, &enums, &left_out),
        tables: tables.len(),
        left_out,
        findings,
    }
}

fn table(grid: &Arc<Grid>, names_sheet: bool) -> Result<Table, Text> {
    let frame = Frame::find(grid)?;
    let mut table = Table {
        name: String::new(),
        names_sheet,
        frame,
        columns: Vec::new(),
        key: Vec::new(),
        constants: true,
        repeated: Vec::new(),
        doubts: Vec::new(),
        findings: Vec::new(),
    };
    let Frame {
        grid,
        header,
        data_row,
        types,
        ..
    } = &table.frame;
    let skipped = grid
        .rows()
        .filter(|row| row.at > *header && Some(row.number()) < *data_row && Some(row.at) != *types);
    for (row, (col, _)) in skipped.filter_map(|row| Some((row, row.filled().next()?))) {
        table.doubts.push(format!(
            "Row {} is taken to describe the columns.",
            row.number() + 1
        ));
        table.findings.push(Finding::legacy(
            Rule::SkippedRow,
            row.locate(col),
            text!(
                "this row seems to describe the columns, so it is not read as data",
                "열을 설명하는 행으로 보여 데이터로 읽지 않습니다"
            ),
        ));
    }
    column::infer(&mut table);
    if table.columns.is_empty() {
        return Err(text!("it has only memo columns", "메모 열만 있습니다"));
    }
    key::infer(&mut table);
    Ok(table)
}
