//! Globs and bare folders on a real disk, with its links, permissions and names.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::support::{Folder, NOTHING, assert_contains};

const SHEET: &str = "id\naxe\nbow\n";

fn project(source: &str) -> Folder {
    let schema = format!("[tables.T]\nsource = '{source}'\ncolumns.id = 'String'");
    Folder::project(&schema, &[("items/a.csv", SHEET)])
}

fn files_with_findings(folder: &Folder) -> Vec<String> {
    let report = folder.check();
    let findings = report.findings().iter();
    findings.map(|finding| finding.file().to_owned()).collect()
}

#[test]
fn links_lead_to_each_file_once_and_never_back_to_a_parent() {
    let folder = project("items/**/*.csv");
    folder.write("other.csv", "id\nother\n");
    folder.write("shared/b.csv", "id\ncap\n");
    symlink("..", folder.join("items/up")).unwrap();
    symlink(".", folder.join("items/here")).unwrap();
    symlink("a.csv", folder.join("items/0.csv")).unwrap();
    symlink("../shared", folder.join("items/more")).unwrap();
    symlink("../items", folder.join("shared/back")).unwrap();
    assert_eq!(folder.exported_column("id"), json!(["axe", "bow", "cap"]));
    assert!(
        folder
            .check()
            .inputs()
            .any(|input| input.ends_with("items/a.csv"))
    );

    folder.git("init -q");
    folder.git("add -A");
    folder.git("-c user.name=T -c user.email=t@example.com commit -q -m x");
    let diff = folder.sheetc("diff HEAD --deny-breaking").exits_with(0);
    assert!(
        diff.out.ends_with("0 changes, 0 breaking\n"),
        "{}",
        diff.out
    );
}

#[test]
fn a_broken_link_is_reported_where_it_may_have_led_to_sheets() {
    for (source, link) in [
        ("items/*.csv", "items/b.csv"),
        ("items/**/*.csv", "items/more"),
        ("*/a.csv", "gear/a.csv"),
    ] {
        let folder = project(source);
        folder.write("gear/notes.md", "");
        symlink("nowhere", folder.join("items/icon.png")).unwrap();
        assert_eq!(folder.findings(), NOTHING);

        symlink("nowhere", folder.join(link)).unwrap();
        assert_eq!(files_with_findings(&folder), [link]);
        assert_contains(&folder.text(), "link that cannot be followed");
    }

    let bare = Folder::new(&[("a.csv", SHEET)]);
    symlink("nowhere", bare.join("b.csv")).unwrap();
    assert_contains(
        &bare.sheetc("check .").exits_with(1).out,
        "link that cannot",
    );
}

#[test]
fn a_folder_that_cannot_be_opened_is_reported() {
    for folder in [project("items/**/*.csv"), Folder::new(&[("a.csv", SHEET)])] {
        folder.write("items/closed/b.csv", SHEET);
        let closed = folder.join("items/closed");
        fs::set_permissions(&closed, fs::Permissions::from_mode(0o000)).unwrap();
        // Permissions do not hold for the superuser.
        let is_closed = fs::read_dir(&closed).is_err();
        let reported = files_with_findings(&folder);
        fs::set_permissions(&closed, fs::Permissions::from_mode(0o700)).unwrap();
        assert_eq!(reported.contains(&"items/closed".to_owned()), is_closed);
    }
}

/// The disks of macOS refuse a name that is not Unicode.
#[cfg(target_os = "linux")]
#[test]
fn a_name_in_cp949_is_reported_only_if_it_could_match() {
    use std::os::unix::ffi::OsStrExt;

    let write_in_cp949 = |folder: &Folder, name: &str| {
        let (name, ..) = encoding_rs::EUC_KR.encode(name);
        let path = folder.path().join(std::ffi::OsStr::from_bytes(&name));
        fs::write(path, SHEET).unwrap();
    };
    let folder = project("무기_*.csv");
    fs::rename(folder.join("items/a.csv"), folder.join("무기_1.csv")).unwrap();
    write_in_cp949(&folder, "방어구_1.csv");
    assert_eq!(folder.findings(), NOTHING);

    write_in_cp949(&folder, "무기_2.csv");
    assert_eq!(folder.findings(), ["unreadable-file"]);
    assert_contains(&folder.text(), "CP949");

    fs::remove_file(folder.join("sheetc.toml")).unwrap();
    assert_contains(&folder.sheetc("check .").exits_with(1).out, "CP949");
}

#[test]
fn an_absolute_glob_in_the_project_gives_relative_names() {
    let folder = project("items/*.csv");
    folder.edit(
        "sheetc.toml",
        "items",
        folder.join("items").to_str().unwrap(),
    );
    folder.edit("sheetc.toml", "String", "u8");
    assert_eq!(files_with_findings(&folder), ["items/a.csv"; 2]);
}

#[test]
fn assets_are_found_at_an_absolute_path() {
    let art = Folder::new(&[("axe.png", ""), ("Bow.png", "")]);
    let folder = project("items/*.csv");
    let column = format!(
        "{{ type = 'String', file = '{}/{{}}.png' }}",
        art.path().display()
    );
    folder.edit("sheetc.toml", "'String'", &column);
    assert_eq!(folder.findings(), ["missing-file A3 -> Bow"]);
}
