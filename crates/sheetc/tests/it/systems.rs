//! The shipped schemas catch what they promise to: each case in `tests/systems` breaks a copy of a
//! sheet and expects its finding.

use std::{fs, path::Path};

use calamine::{Reader, Xlsx};
use serde::Deserialize;
use sheetc::Language;

use crate::support::{Folder, record, repository, tree};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    check: String,
    file: String,
    sheet: Option<String>,
    /// A row's first cell or `#` and its number, a header, and the new value.
    set: Vec<[String; 3]>,
    /// A sheet of the same workbook, and the cells of a row to add to it.
    #[serde(default)]
    append: Vec<String>,
    rule: String,
    says: String,
}

impl Case {
    fn apply(&self, rows: &mut [Vec<String>]) {
        for [row, header, value] in &self.set {
            let number = row
                .strip_prefix('#')
                .map(|number| number.parse::<usize>().unwrap() - 1);
            let row = number.or_else(|| rows.iter().position(|cells| cells[0] == *row));
            // A transposed sheet has no headers across, and its values in the second column.
            let col = rows[0]
                .iter()
                .position(|cell| cell == header)
                .or((rows[0].len() == 2).then_some(1));
            let (row, col) = row
                .zip(col)
                .unwrap_or_else(|| panic!("{}: no such cell", self.check));
            rows[row][col].clone_from(value);
        }
    }

    fn break_sheet(&self, path: &Path) {
        let Some(sheet) = &self.sheet else {
            let records = csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .from_path(path)
                .unwrap()
                .into_deserialize();
            let mut rows: Vec<Vec<String>> = records.map(Result::unwrap).collect();
            self.apply(&mut rows);
            return fs::write(path, rows.iter().map(record).collect::<String>()).unwrap();
        };
        let mut copy = rust_xlsxwriter::Workbook::new();
        for (name, cells) in calamine::open_workbook::<Xlsx<_>, _>(path)
            .unwrap()
            .worksheets()
        {
            let mut rows: Vec<Vec<String>> = cells
                .rows()
                .map(|row| row.iter().map(ToString::to_string).collect())
                .collect();
            if name == *sheet {
                self.apply(&mut rows);
            }
            rows.extend(
                self.append
                    .split_first()
                    .filter(|(sheet, _)| **sheet == name)
                    .map(|(_, cells)| cells.to_vec()),
            );
            copy.add_worksheet()
                .set_name(name)
                .unwrap()
                .write_row_matrix(0, 0, rows)
                .unwrap();
        }
        copy.save(path).unwrap();
    }

    /// Why the case does not hold, if it does not.
    fn fault(&self, system: &str) -> Option<String> {
        let folder = Folder::project("include = ['*/schema.toml']", &[]);
        tree(&repository().join("sheets").join(system))
            .iter()
            .for_each(|(name, bytes)| folder.write(&format!("{system}/{name}"), bytes));
        self.break_sheet(&folder.path().join(&self.file));
        let found = folder.check().findings().iter().any(|finding| {
            finding.rule() == self.rule && finding.message(Language::English).contains(&self.says)
        });
        (!found).then(|| {
            format!(
                "{system}: {}: no {} that says {:?}\n{}",
                self.check,
                self.rule,
                self.says,
                folder.sheetc("export").err
            )
        })
    }
}

#[test]
fn every_check_of_every_system_fires() {
    #[derive(Deserialize)]
    struct Cases {
        case: Vec<Case>,
    }
    let mut faults = Vec::new();
    let systems = tree(&repository().join("crates/sheetc/tests/systems"));
    for (name, bytes) in &systems {
        let cases: Cases = toml::from_slice(bytes).unwrap();
        faults.extend(
            cases
                .case
                .iter()
                .filter_map(|case| case.fault(name.trim_end_matches(".toml"))),
        );
    }
    assert!(
        !systems.is_empty() && faults.is_empty(),
        "{}",
        faults.join("\n")
    );
}

#[test]
fn the_shipped_sheets_have_only_their_known_remarks() {
    let report = sheetc::Project::open(repository().join("sheets"))
        .unwrap()
        .check()
        .unwrap();
    let count = |rule| {
        report
            .findings()
            .iter()
            .filter(|finding| finding.rule() == rule)
            .count()
    };
    assert_eq!(
        (
            count("aliased-column"),
            count("unreferenced-row"),
            count("open-question")
        ),
        (1, 14, 7)
    );
    assert_eq!(report.findings().len(), 22);
}
