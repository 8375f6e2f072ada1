//! The shipped schemas catch what they promise to: each case in `tests/systems` breaks a copy of a
//! sheet and expects its finding.

use std::{collections::BTreeMap, fs, path::Path};

use calamine::{Reader, Xlsx};
use serde::Deserialize;
use sheetc::{Finding, Language, Project};

use crate::support::{Folder, record, repository, tree};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    check: String,
    file: String,
    sheet: Option<String>,
    /// A row's first cell or `#` and its number, a header or `band.header`, and the new value.
    set: Vec<[String; 3]>,
    /// A sheet of the same workbook, and the cells of a row to add to it.
    #[serde(default)]
    append: Vec<String>,
    rule: String,
    says: String,
}

/// The cells of a sheet, as text.
type Rows = Vec<Vec<String>>;

/// The position of the row that a case names by `#` and its number, or by its first cell.
fn find_row(rows: &Rows, name: &str) -> Option<usize> {
    match name.strip_prefix('#') {
        Some(number) => Some(number.parse::<usize>().unwrap() - 1),
        None => rows.iter().position(|cells| cells[0] == name),
    }
}

fn find_column(rows: &Rows, header: &str) -> Option<usize> {
    if let Some((band, lower)) = header.split_once('.') {
        let start = find_column(rows, band)?;
        return (start..rows[1].len()).find(|col| rows[1][*col] == lower);
    }
    let found = rows[0].iter().position(|cell| cell == header);
    // A transposed sheet has no headers across, and its values in the second column.
    if found.is_none() && rows[0].len() == 2 {
        return Some(1);
    }
    found
}

impl Case {
    fn set_cells(&self, rows: &mut Rows) {
        let check = &self.check;
        for [row, header, value] in &self.set {
            let row = find_row(rows, row).unwrap_or_else(|| panic!("{check}: no such row"));
            let column = find_column(rows, header).unwrap_or_else(|| panic!("{check}: no column"));
            rows[row][column].clone_from(value);
        }
    }

    fn break_csv(&self, path: &Path) {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_path(path)
            .unwrap();
        let mut rows: Rows = reader.into_deserialize().map(Result::unwrap).collect();
        self.set_cells(&mut rows);
        fs::write(path, rows.iter().map(record).collect::<String>()).unwrap();
    }

    fn break_workbook(&self, path: &Path, sheet: &str) {
        let mut original: Xlsx<_> = calamine::open_workbook(path).unwrap();
        let mut copy = rust_xlsxwriter::Workbook::new();
        for (name, cells) in original.worksheets() {
            let mut rows: Rows = cells
                .rows()
                .map(|row| row.iter().map(ToString::to_string).collect())
                .collect();
            if name == sheet {
                self.set_cells(&mut rows);
            }
            if let [longer_sheet, cells @ ..] = &self.append[..]
                && *longer_sheet == name
            {
                rows.push(cells.to_vec());
            }
            let copied = copy.add_worksheet().set_name(name).unwrap();
            copied.write_row_matrix(0, 0, rows).unwrap();
        }
        copy.save(path).unwrap();
    }

    /// A copy of one system, with this case's mistake in it.
    fn broken_copy(&self, system: &str) -> Folder {
        let folder = Folder::project("include = ['*/schema.toml']", &[]);
        for (name, bytes) in tree(&repository().join("sheets").join(system)) {
            folder.write(&format!("{system}/{name}"), bytes);
        }
        let path = folder.join(&self.file);
        match &self.sheet {
            Some(sheet) => self.break_workbook(&path, sheet),
            None => self.break_csv(&path),
        }
        folder
    }

    fn expects(&self, finding: &Finding) -> bool {
        finding.rule() == self.rule && finding.message(Language::English).contains(&self.says)
    }

    /// Why the case does not hold, if it does not.
    fn fault(&self, system: &str) -> Option<String> {
        let folder = self.broken_copy(system);
        let report = folder.check();
        if report.findings().iter().any(|found| self.expects(found)) {
            return None;
        }
        let Self {
            check, rule, says, ..
        } = self;
        let instead = folder.sheetc("export").err;
        Some(format!(
            "{system}: {check}: no {rule} that says {says:?}\n{instead}"
        ))
    }
}

/// A file in `tests/systems`.
#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[test]
fn every_check_of_every_system_fires() {
    let systems = tree(&repository().join("crates/sheetc/tests/systems"));
    assert!(!systems.is_empty());
    let mut faults = Vec::new();
    for (name, bytes) in &systems {
        let system = name.trim_end_matches(".toml");
        let cases = toml::from_slice::<Cases>(bytes).unwrap().case;
        assert!(!cases.is_empty(), "{name} has no case");
        faults.extend(cases.iter().filter_map(|case| case.fault(system)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_shipped_sheets_have_only_their_known_remarks() {
    let project = Project::open(repository().join("sheets")).unwrap();
    let mut counts = BTreeMap::new();
    for finding in project.check().unwrap().findings() {
        *counts.entry(finding.rule()).or_insert(0) += 1;
    }
    let known = [
        ("aliased-column", 1),
        ("open-question", 7),
        ("unreferenced-row", 14),
    ];
    assert_eq!(counts, known.into());
}
