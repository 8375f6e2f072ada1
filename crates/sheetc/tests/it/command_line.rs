//! Exit codes, and what `generate` does and does not do to a folder.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Folder, assert_contains, lines, repository, run, tree};

const SCHEMA: &str = "\
    [tables.Item]
    source = 'items.csv'
    key = 'id'
    columns = { id = 'String', price = 'u32' }";

fn generated() -> Folder {
    let folder = Folder::project(SCHEMA, &[("items.csv", "id,price\naxe,36\nhoe,40\n")]);
    folder.sheetc("generate").exits_with(0);
    folder
}

fn output(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    tree(&folder.join("generated"))
}

#[test]
fn the_shipped_sheets_give_the_checked_in_crate_from_any_folder() {
    let folder = Folder::new(&[]);
    let sheets = repository().join("sheets");
    let ran = run(folder.command("generate --out generated").arg(sheets));
    assert_contains(&ran.err, "items/items.xlsx, Weapon!AH1");
    assert_contains(&ran.err, "0 errors, 1 warning,");
    let checked_in = tree(&repository().join("generated"));
    assert!(output(&folder) == checked_in, "run `cargo xtask codegen`");
}

#[test]
fn one_changed_price_is_stale_and_then_one_changed_line() {
    let folder = generated();
    let before = folder.read("generated/src/item.rs");
    folder.edit("items.csv", "36", "37");
    let ran = folder.sheetc("generate --check").exits_with(1);
    assert_contains(&ran.err, "item.rs");
    assert_contains(&ran.err, "run `sheetc generate`");
    assert_eq!(folder.read("generated/src/item.rs"), before);

    folder.sheetc("generate").exits_with(0);
    folder.sheetc("generate --check").exits_with(0);
    let after = folder.read("generated/src/item.rs");
    let changed: Vec<&str> = after
        .lines()
        .zip(before.lines())
        .filter(|(new, old)| new != old)
        .map(|(new, _)| new.trim())
        .collect();
    assert_eq!(changed, ["Row { id: \"axe\", price: 37 },"]);
}

#[test]
fn bad_input_leaves_the_output_as_it_was() {
    for (file, content) in [
        ("items.csv", "id,price\naxe,cheap\n"),
        ("sheetc.toml", "format = 1\n[tables"),
        ("sheetc.toml", "format = 2"),
    ] {
        let folder = generated();
        let before = output(&folder);
        folder.write(file, content);
        assert_eq!(folder.sheetc("generate").code, 1, "{content}");
        assert!(output(&folder) == before, "{content}");
    }
}

#[test]
fn what_cannot_run_exits_with_2() {
    let folder = generated();
    for (line, cause) in [
        ("check nowhere", "does not exist"),
        ("check --format yaml", "yaml"),
        ("generate --out items.csv/crate", "cannot write"),
        ("export --target client", "no target called"),
    ] {
        assert_contains(&folder.sheetc(line).exits_with(2).err, cause);
    }
}

#[test]
fn other_peoples_files_are_never_replaced() {
    let folder = generated();
    folder.write("mine/src/lib.rs", "// mine");
    let before = tree(&folder.join("mine"));
    let ran = folder.sheetc("generate --out mine").exits_with(2);
    assert_contains(&ran.err, "not written by sheetc");
    assert_eq!(tree(&folder.join("mine")), before);
}

#[test]
fn other_peoples_files_are_never_removed() {
    let folder = generated();
    let signed_text = folder.read("generated/src/item.rs");
    folder.write("generated/src/notes.rs", "// mine");
    folder.write("generated/src/copy.rs", signed_text);
    folder.append("generated/.sheetc-files", "../items.csv\n");
    folder.edit("sheetc.toml", "Item", "Tool");
    assert_contains(&folder.sheetc("generate --check").err, "left over");

    folder.sheetc("generate").exits_with(0);
    assert!(!folder.join("generated/src/item.rs").exists());
    assert!(folder.join("generated/src/notes.rs").exists());
    assert!(folder.join("generated/src/copy.rs").exists());
    assert!(folder.join("items.csv").exists());
}

#[test]
fn ruined_output_is_mended() {
    let folder = generated();
    let before = output(&folder);
    folder.write("generated/src/lib.rs", "<<<<<<< ours");
    folder.write("generated/.sheetc-staging/0.new", "from a killed run");
    fs::remove_file(folder.join("generated/Cargo.toml")).unwrap();
    folder.sheetc("generate").exits_with(0);
    assert!(output(&folder) == before);
}

#[test]
fn a_target_that_cannot_be_written_stops_the_others_too() {
    let folder = generated();
    let before = output(&folder);
    folder.edit("items.csv", "36", "37");
    folder.append("sheetc.toml", "[targets.client]\nout = 'items.csv/client'");
    folder.sheetc("generate").exits_with(2);
    assert!(output(&folder) == before);
}

#[test]
fn the_project_is_found_above_or_in_sheets() {
    let folder = Folder::new(&[
        ("sheets/sheetc.toml", &format!("format = 1\n{SCHEMA}")),
        ("sheets/items.csv", "id,price,memo\n"),
        ("sheets/deep/x", ""),
    ]);
    for start in [".", "sheets/deep"] {
        let sheetc = |line| run(folder.command(line).current_dir(folder.join(start)));
        sheetc("check").exits_with(0);
        sheetc("check --deny-warnings").exits_with(1);
    }
}

#[test]
fn export_writes_a_file_for_each_table() {
    let folder = generated();
    folder.sheetc("export --out data").exits_with(0);
    let wanted = lines([
        "[",
        r#"  {"id": "axe", "price": 36},"#,
        r#"  {"id": "hoe", "price": 40}"#,
        "]",
    ]);
    assert_eq!(folder.read("data/Item.json"), wanted);
}
