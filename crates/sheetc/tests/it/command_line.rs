//! Exit codes, and what `generate` does and does not do to a folder.

use std::fs;

use crate::support::{Folder, repository, tree};

const SCHEMA: &str =
    "[tables.Item]\nsource = 'items.csv'\nkey = 'id'\ncolumns = { id = 'String', price = 'u32' }";

fn generated() -> Folder {
    let folder = Folder::project(SCHEMA, &[("items.csv", "id,price\naxe,36\nhoe,40\n")]);
    assert_eq!(folder.sheetc("generate").code, 0);
    folder
}

#[test]
fn the_shipped_sheets_give_the_checked_in_crate_from_any_folder() {
    let (folder, sheets) = (Folder::new(&[]), repository().join("sheets"));
    let ran = crate::support::run(folder.command("generate --out out").arg(sheets));
    assert!(
        ran.err.contains("items/items.xlsx, Weapon!AH1")
            && ran.err.contains("0 errors, 1 warning,"),
        "{}",
        ran.err
    );
    assert!(
        tree(&folder.path().join("out")) == tree(&repository().join("generated")),
        "run `cargo xtask codegen`"
    );
}

#[test]
fn one_changed_price_is_stale_and_then_one_changed_line() {
    let folder = generated();
    let before = folder.read("generated/src/item.rs");
    folder.edit("items.csv", "36", "37");
    let ran = folder.sheetc("generate --check");
    assert!(
        ran.code == 1 && ran.err.contains("item.rs") && ran.err.contains("run `sheetc generate`"),
        "{}",
        ran.err
    );
    assert_eq!(folder.read("generated/src/item.rs"), before);
    assert_eq!(
        (
            folder.sheetc("generate").code,
            folder.sheetc("generate --check").code
        ),
        (0, 0)
    );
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
        let before = tree(&folder.path().join("generated"));
        folder.write(file, content);
        assert_eq!(folder.sheetc("generate").code, 1, "{content}");
        assert!(tree(&folder.path().join("generated")) == before);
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
        let ran = folder.sheetc(line);
        assert!(
            ran.code == 2 && ran.err.contains(cause),
            "{line}: {}",
            ran.err
        );
    }
}

#[test]
fn other_peoples_files_are_never_replaced_or_removed() {
    let folder = generated();
    folder.write("mine/src/lib.rs", "// mine");
    let ran = folder.sheetc("generate --out mine");
    assert!(
        ran.code == 2 && ran.err.contains("not written by sheetc"),
        "{}",
        ran.err
    );
    assert_eq!(
        tree(&folder.path().join("mine"))
            .into_keys()
            .collect::<Vec<_>>(),
        ["src/lib.rs"]
    );

    folder.write("generated/src/notes.rs", "// mine");
    folder.write(
        "generated/src/copy.rs",
        folder.read("generated/src/item.rs"),
    );
    folder.write(
        "generated/.sheetc-files",
        folder.read("generated/.sheetc-files") + "../items.csv\n",
    );
    folder.write(
        "sheetc.toml",
        format!("format = 1\n{}", SCHEMA.replace("Item", "Tool")),
    );
    assert!(folder.sheetc("generate --check").err.contains("left over"));
    assert_eq!(folder.sheetc("generate").code, 0);
    let exists = |name| folder.path().join(name).exists();
    assert_eq!(
        [
            "generated/src/item.rs",
            "generated/src/notes.rs",
            "generated/src/copy.rs",
            "items.csv"
        ]
        .map(exists),
        [false, true, true, true]
    );
}

#[test]
fn ruined_output_is_mended() {
    let folder = generated();
    let before = tree(&folder.path().join("generated"));
    folder.write("generated/src/lib.rs", "<<<<<<< ours");
    folder.write(
        "generated/.sheetc-staging/0.new",
        "from a run that was killed",
    );
    fs::remove_file(folder.path().join("generated/Cargo.toml")).unwrap();
    assert_eq!(folder.sheetc("generate").code, 0);
    assert!(tree(&folder.path().join("generated")) == before);
}

#[test]
fn a_target_that_cannot_be_written_stops_the_others_too() {
    let folder = generated();
    let before = tree(&folder.path().join("generated"));
    folder.edit("items.csv", "36", "37");
    folder.write(
        "sheetc.toml",
        format!("format = 1\ntargets.client.out = 'items.csv/client'\n{SCHEMA}"),
    );
    assert_eq!(folder.sheetc("generate").code, 2);
    assert!(tree(&folder.path().join("generated")) == before);
}

#[test]
fn the_project_is_found_above_or_in_sheets() {
    let folder = Folder::new(&[
        ("sheets/sheetc.toml", &format!("format = 1\n{SCHEMA}")),
        ("sheets/items.csv", "id,price,memo\n"),
        ("sheets/deep/x", ""),
    ]);
    for from in [".", "sheets/deep"] {
        let run = |line| {
            crate::support::run(folder.command(line).current_dir(folder.path().join(from))).code
        };
        assert_eq!((run("check"), run("check --deny-warnings")), (0, 1));
    }
}

#[test]
fn export_writes_a_file_for_each_table() {
    let folder = generated();
    assert_eq!(folder.sheetc("export --out data").code, 0);
    assert_eq!(
        folder.read("data/Item.json"),
        "[\n  {\"id\": \"axe\", \"price\": 36},\n  {\"id\": \"hoe\", \"price\": 40}\n]\n"
    );
}
