//! `merge` on a table that both sides have edited throughout, beside `check` on that table.

use std::{fs, path::Path};

use crate::Outcome;
use crate::measure::{Job, compare, verdict};
use crate::sheet::{self, Cell, Row};
use crate::workload::{Workload, item_columns, under_headers};

/// The most that the time of `merge` should be, over that of `check`.
const MERGE_OVER_CHECK: f64 = 5.0;

/// Each side changes one row in this many, and removes one in ten times as many for a new one.
const ROWS_TO_A_CHANGE: u32 = 100;

pub fn measure(sheetc: &Path, workloads: &Path, rounds: u32) -> Outcome<()> {
    for workload in [Workload::XLSX, Workload::CSV] {
        let extension = workload.extension;
        println!("Merging one {extension} of 100,000 rows");
        let folder = workload.make(workloads)?;
        // A hidden folder is no part of the project.
        let [ours, theirs, result] =
            ["ours", "theirs", "result"].map(|it| format!(".merge/{it}.{extension}"));
        if !fs::exists(folder.join(&theirs))? {
            sheet::write(&folder.join(&ours), edited(workload, 1))?;
            sheet::write(&folder.join(&theirs), edited(workload, 2))?;
        }
        let base = workload.sheet_path("Item0");
        let merge = Job::new(
            sheetc,
            &folder,
            &format!("merge {base} {result} {theirs} --path {base}"),
        )
        .changing_copy(folder.join(&ours), folder.join(&result));
        let jobs = [
            ("merge", merge),
            ("check", Job::new(sheetc, &folder, "check .")),
        ];
        let [merge, check] = compare(rounds, jobs)?;
        verdict(
            "merge / check",
            merge.seconds / check.seconds,
            MERGE_OVER_CHECK,
        );
    }
    Ok(())
}

/// The table as a side leaves it. The side's number is also the column that it changes.
fn edited(workload: Workload, side: u32) -> impl Iterator<Item = Row> {
    let rows = workload
        .item_rows(0)
        .zip(0..)
        .map(move |(mut row, at): (Row, u32)| {
            if at.is_multiple_of(ROWS_TO_A_CHANGE) {
                row[side as usize] = Cell::Number(0.0);
            } else if at % (10 * ROWS_TO_A_CHANGE) == side {
                row[0] = Cell::Number((side * workload.rows + at).into());
                row[1] = Cell::Number(0.0);
            }
            row
        });
    under_headers(item_columns(), rows)
}
