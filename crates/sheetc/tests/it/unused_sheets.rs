//! `unused-sheet` and `skip`.

use rust_xlsxwriter::Workbook;
use sheetc::{Language, Project, Report};

use crate::support::{Folder, NOTHING, assert_lacks};

const SHEET: &str = "id\naxe\n";
const ITEM: &str = "tables.Item = { source = 'items.xlsx#Items', columns = { id = 'String' } }";

/// A workbook with tabs that are read, unused, hidden and empty.
fn items() -> Vec<u8> {
    let mut book = Workbook::new();
    for name in ["Items", "Pets", "Secret"] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_column(0, 0, ["id", "axe"]).unwrap();
        sheet.set_hidden(name == "Secret");
    }
    book.add_worksheet().set_name("Sheet2").unwrap();
    book.save_to_buffer().unwrap()
}

fn project(settings: &str, files: &[&str]) -> Folder {
    let files: Vec<_> = files.iter().map(|file| (*file, SHEET)).collect();
    let folder = Folder::project(&format!("{settings}\n{ITEM}"), &files);
    folder.write("items.xlsx", items());
    folder
}

fn unused(report: &Report) -> Vec<String> {
    let findings = report.findings().iter();
    findings
        .filter(|finding| finding.rule() == "unused-sheet")
        .map(|finding| match finding.sheet() {
            Some(sheet) => format!("{}#{sheet}", finding.file()),
            None => finding.file().to_owned(),
        })
        .collect()
}

#[test]
fn a_visible_tab_and_a_file_that_no_table_reads_are_named() {
    let others = [
        "mounts.csv",
        "notes.txt",
        "~$items.xlsx",
        ".old/a.csv",
        "target/a.csv",
        "out/a.csv",
        "mod/sheetc.toml",
        "mod/a.csv",
    ];
    let report = project("rust.out = 'out'", &others).check();
    assert_eq!(unused(&report), ["items.xlsx#Pets", "mounts.csv"]);
    assert_lacks(&report.cargo_instructions(Language::English), "mounts.csv");
}

#[test]
fn skip_takes_files_folders_and_sheets() {
    let files = ["drafts/a.csv", "drafts/old/b.csv", "x/c.tsv", "x/d.csv"];
    let folder = project("skip = ['drafts/*', '*.tsv', '*.xlsx#pets']", &files);
    assert_eq!(unused(&folder.check()), ["x/d.csv"]);
}

#[test]
fn a_malformed_skip_is_a_mistake() {
    let found = project("skip = '[a'", &[]).findings();
    assert_eq!(found, ["invalid-schema line 2"]);
}

#[test]
fn a_sheet_that_a_mistake_keeps_from_its_table_is_not_named() {
    let misspelt =
        "skip = '*#Pets'\ntables.M = { source = 'monuts.csv', columns = { id = 'String' } }";
    let found = project(misspelt, &["mounts.csv"]).findings();
    assert_eq!(found, ["unreadable-file -> mounts.csv"]);

    let folder = project("", &[]);
    folder.edit("sheetc.toml", "#Items", "#Itmes");
    assert_eq!(folder.findings(), ["missing-sheet -> Items"]);

    let broken = project("tables.M = { sorce = 'mounts.csv' }", &["mounts.csv"]);
    assert_eq!(unused(&broken.check()), NOTHING);
}

#[test]
fn a_tab_that_is_no_longer_read_is_named_by_the_next_check() {
    let folder = project("", &[]);
    let project = Project::open(folder.path()).unwrap();
    assert_eq!(unused(&project.check().unwrap()), ["items.xlsx#Pets"]);
    folder.edit("sheetc.toml", "#Items", "#Pets");
    assert_eq!(unused(&project.check().unwrap()), ["items.xlsx#Items"]);
}

#[test]
fn with_no_schema_hidden_tabs_and_texts_are_named() {
    let folder = Folder::new(&[("notes.txt", "Ask Kim about the prices.\n")]);
    folder.write("items.xlsx", items());
    assert_eq!(unused(&folder.check()), ["items.xlsx#Secret", "notes.txt"]);
}
