//! `git-setup`, and merges that git runs.

use std::path::Path;

use rust_xlsxwriter::{Format, Formula, Workbook};

use super::ITEMS;
use crate::support::{FIRST_SHEET, Folder, assert_contains, run, unzip};

fn repository() -> Folder {
    let folder = Folder::new(&[]);
    folder.git("init -q -b main");
    folder.git("config user.name Test");
    folder.git("config user.email test@example.com");
    folder
}

/// Commits the base, then theirs on a branch and ours on `main`, and gives the exit code of the merge.
fn git_merge(folder: &Folder, path: &str, [base, ours, theirs]: [&[u8]; 3]) -> i32 {
    let commit = |content| {
        folder.write(path, content);
        folder.git("add -A");
        folder.git("commit -q -m edit");
    };
    folder.sheetc("git-setup").exits_with(0);
    commit(base);
    folder.git("switch -q -c topic");
    commit(theirs);
    folder.git("switch -q main");
    commit(ours);
    let binaries = Path::new(env!("CARGO_BIN_EXE_sheetc")).parent().unwrap();
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let folders = [binaries.to_owned()]
        .into_iter()
        .chain(std::env::split_paths(&search_path));
    let mut merge = folder.program("git", "merge --no-edit topic");
    let ran = run(merge.env("PATH", std::env::join_paths(folders).unwrap()));
    println!("{}{}", ran.out, ran.err);
    ran.code
}

/// Each item has its count, its price and a formula for their product. A total ends the table.
fn stock(items: &[(&str, u32, u32)]) -> Vec<u8> {
    let bold = Format::new().set_bold();
    let money = Format::new().set_num_format("#,##0.00");
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_freeze_panes(1, 0).unwrap();
    sheet
        .write_row_with_format(0, 0, ["id", "count", "price", "worth"], &bold)
        .unwrap();
    for ((id, count, price), row) in items.iter().zip(1..) {
        let worth =
            Formula::new(format!("B{0}*C{0}", row + 1)).set_result((count * price).to_string());
        sheet.write(row, 0, *id).unwrap();
        sheet.write(row, 1, *count).unwrap();
        sheet.write_with_format(row, 2, *price, &money).unwrap();
        sheet.write_with_format(row, 3, worth, &money).unwrap();
    }
    let last = items.len() as u32 + 1;
    sheet.write_with_format(last, 0, "# total", &bold).unwrap();
    sheet
        .write(last, 3, Formula::new(format!("SUM(D2:D{last})")))
        .unwrap();
    book.save_to_buffer().unwrap()
}

#[test]
fn git_merges_a_formatted_workbook_with_formulas() {
    let base = stock(&[("axe", 1, 10), ("bow", 2, 20), ("hoe", 3, 30)]);
    let ours = stock(&[
        ("axe", 1, 10),
        ("awl", 4, 40),
        ("bow", 2, 25),
        ("hoe", 3, 30),
    ]);
    let theirs = stock(&[
        ("axe", 1, 10),
        ("bow", 6, 20),
        ("saw", 5, 50),
        ("hoe", 3, 30),
    ]);
    let folder = repository();
    assert_eq!(
        git_merge(&folder, "game data/stock.xlsx", [&base, &ours, &theirs]),
        0
    );
    assert_eq!(folder.git("status --porcelain"), "");

    let result = folder.read_bytes("game data/stock.xlsx");
    folder.write("result.xlsx", &result);
    let text = folder.sheetc("cat result.xlsx").out;
    assert_contains(&text, "| id: bow | count: 6 | price: 25 |");
    assert_contains(&text, "| id: saw | count: 5 | price: 50 |");
    let parts = unzip(&result);
    let sheet = String::from_utf8_lossy(&parts[FIRST_SHEET]);
    for formula in ["B3*C3", "B4*C4", "B5*C5", "B6*C6", "SUM(D2:D6)"] {
        assert_contains(&sheet, &format!("<f>{formula}</f>"));
    }
    assert_contains(&sheet, "<c r=\"C5\" s=\"2\"");
    assert_eq!(parts["xl/styles.xml"], unzip(&ours)["xl/styles.xml"]);
}

#[test]
fn git_stops_at_a_conflict_and_check_names_its_cell() {
    let folder = repository();
    let schema = "format = 1\n[tables.Tool]\nsource = '../data/*.csv'\nkey = 'name'\ncolumns = { id = 'String', name = 'String', price = 'u32' }";
    folder.write("sheets/sheetc.toml", schema);
    let ours = format!("{ITEMS}saw,Saw,40\n");
    let theirs = format!("{ITEMS}blade,Saw,40\n");
    assert_eq!(
        git_merge(
            &folder,
            "data/t.csv",
            [ITEMS, &ours, &theirs].map(str::as_bytes)
        ),
        1
    );
    assert_eq!(folder.git("status --porcelain"), "UU data/t.csv\n");
    assert_eq!(folder.findings(), ["merge-conflict A5"]);
}

#[test]
fn setting_up_keeps_the_attributes_and_can_be_repeated() {
    let folder = repository();
    let before = "* text=auto\r\n*.xlsx -text -merge diff=sheet";
    folder.write(".gitattributes", before);
    folder.sheetc("git-setup").exits_with(0);
    let after = folder.read(".gitattributes");
    assert!(after.starts_with(&format!("{before}\r\n")));
    assert_eq!(
        folder.git("check-attr merge t.xlsx"),
        "t.xlsx: merge: sheetc\n"
    );
    assert_eq!(folder.git("config diff.sheet.textconv"), "sheetc cat\n");

    folder.sheetc("git-setup --lang ko").exits_with(0);
    assert_eq!(folder.read(".gitattributes"), after);
    assert_eq!(
        folder.git("config --get-all merge.sheetc.driver"),
        "sheetc merge %O %A %B --path=%P --lang ko\n"
    );
}

#[test]
fn setting_up_outside_a_repository_writes_nothing() {
    let folder = Folder::new(&[]);
    let mut command = folder.command("git-setup");
    command.env("GIT_CEILING_DIRECTORIES", folder.path().parent().unwrap());
    assert_contains(&run(&mut command).exits_with(2).err, "git cannot be set up");
    assert!(!folder.join(".gitattributes").exists());
}
