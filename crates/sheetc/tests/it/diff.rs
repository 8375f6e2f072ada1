//! `sheetc diff`, in real repositories.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, record, run, succeed, tree};

const SCHEMA: &str = r#"format = 1
enums.Slot.values = ["Main", "Off", "Acc"]
structs.Range.fields = { min = "i32", max = "i32" }
tables.Item = { source = "../data/items.csv", key = "id", columns = { id = "String", price = "u16", note = "String" } }
tables.Drop = { source = "drops*.csv", columns = { item = "Ref<Item>", count = "u8" } }
"#;

fn isolated(mut command: Command) -> Command {
    command
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env("GIT_CONFIG_NOSYSTEM", "1");
    command
        .env_remove("GIT_DIR")
        .env_remove("GIT_INDEX_FILE")
        .env_remove("GIT_WORK_TREE");
    command
}

fn commit(folder: &Folder) {
    for line in [
        "init -q",
        "add -A",
        "-c user.name=T -c user.email=t@example.com commit -q --allow-empty -m x",
    ] {
        succeed(
            isolated(Command::new("git"))
                .args(line.split(' '))
                .current_dir(folder.path()),
        );
    }
}

fn game() -> Folder {
    let folder = Folder::new(&[
        ("sheets/sheetc.toml", SCHEMA),
        ("data/items.csv", "id,price,note\naxe,100,a\nbow,50,b\n"),
        ("sheets/drops.csv", "item,count\naxe,1\nbow,2\n"),
    ]);
    commit(&folder);
    folder
}

fn diff(folder: &Folder, line: &str) -> Ran {
    run(&mut isolated(folder.command(&format!("diff {line}"))))
}

fn parsed(folder: &Folder, line: &str) -> Value {
    let ran = diff(folder, &format!("{line} --format json"));
    assert_eq!(ran.code, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

fn kinds(folder: &Folder) -> String {
    let all = parsed(folder, "HEAD");
    all["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["kind"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn one_price_in_a_workbook_sorted_anew_is_one_change() {
    let schema = r#"tables.Item = { source = "a.xlsx", key = "id", columns = { id = "String", price = "u32" } }"#;
    let folder = Folder::project(schema, &[]);
    let save = |rows: [(&str, u32); 2]| {
        let mut book = rust_xlsxwriter::Workbook::new();
        let sheet = book
            .add_worksheet()
            .write_row(0, 0, ["id", "price"])
            .unwrap();
        for ((id, price), row) in rows.into_iter().zip(1..) {
            sheet
                .write(row, 0, id)
                .unwrap()
                .write(row, 1, price)
                .unwrap();
        }
        folder.write("a.xlsx", book.save_to_buffer().unwrap());
        commit(&folder);
    };
    save([("axe", 100), ("bow", 50)]);
    save([("bow", 50), ("axe", 125)]);
    let before = tree(folder.path());
    let expected = json!([{ "kind": "value-changed", "breaking": false, "table": "Item", "key": { "id": "axe" },
        "column": "price", "old": "100", "new": "125", "percent": 25.0, "file": "a.xlsx", "sheet": "Sheet1", "cell": "B3" }]);
    assert_eq!(parsed(&folder, "HEAD~ HEAD")["changes"], expected);
    assert_eq!(parsed(&folder, "HEAD~")["changes"], expected);
    assert!(
        before == tree(folder.path()),
        "the working tree or .git changed"
    );
}

#[test]
fn what_saved_games_and_code_hold_is_breaking() {
    for (old, new, expected, code) in [
        ("tables.Drop", "#", "table-removed", 1),
        (", note = \"String\"", "", "column-removed", 1),
        ("u16", "Option<f64>", "column-retyped", 1),
        ("u16", "Decimal", "column-retyped", 1),
        ("*.csv\",", "*.csv\", key = \"count\",", "key-changed", 1),
        (", \"Acc\"", "", "variant-removed", 1),
        (
            "\"Off\", \"Acc\"",
            "\"Acc\", \"Off\"",
            "variant-renumbered variant-renumbered",
            1,
        ),
        (", max = \"i32\"", "", "field-removed", 1),
        ("i32", "i64", "field-retyped", 1),
        ("\"Acc\"", "\"Acc\", \"Pet\"", "variant-added", 0),
    ] {
        let folder = game();
        folder.edit("sheets/sheetc.toml", old, new);
        assert_eq!(
            (
                kinds(&folder).as_str(),
                diff(&folder, "HEAD --deny-breaking").code
            ),
            (expected, code)
        );
    }
    let folder = game();
    folder.edit("sheets/drops.csv", "bow,2\n", "");
    assert_eq!(
        (
            kinds(&folder).as_str(),
            diff(&folder, "HEAD --deny-breaking").code
        ),
        ("row-removed", 0)
    );
    folder.edit("data/items.csv", "bow,50,b\n", "");
    assert_eq!(diff(&folder, "HEAD --deny-breaking").code, 1);
}

#[test]
fn what_cannot_be_read_is_never_removed() {
    let folder = game();
    folder.edit("data/items.csv", "100", "lots");
    std::fs::remove_file(folder.path().join("sheets/drops.csv")).unwrap();
    let all = parsed(&folder, "HEAD");
    assert_eq!(
        (kinds(&folder).as_str(), &all["changes"][0]["new"]),
        ("value-changed", &json!("lots"))
    );
    assert_eq!(
        (&all["new"]["errors"], &all["not_compared"][0]["table"]),
        (&json!(2), &json!("Drop"))
    );
    folder.write("sheets/sheetc.toml", "[[[");
    assert_eq!(kinds(&folder), "");
}

#[test]
fn a_pointer_that_cannot_be_fetched_is_not_compared() {
    let folder = game();
    folder.write(
        "sheets/drops.csv",
        "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n",
    );
    commit(&folder);
    let ran = diff(&folder, "HEAD~ HEAD");
    assert!(
        ran.err.contains("Git LFS") && ran.out.contains("Drop was not compared"),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[test]
fn sides_are_folders_or_revisions() {
    let folder = Folder::new(&[
        ("old/a.csv", "id,n\nx,1\ny,2\n"),
        ("new/a.csv", "n,id\n2.5,y\n1,x\n"),
    ]);
    assert_eq!(parsed(&folder, "old new")["summary"]["changes"], 1);
    commit(&folder);
    assert_eq!(
        parsed(&folder, "HEAD new --project old")["summary"]["changes"],
        1
    );
    folder.write("sheets/sheetc.toml", SCHEMA);
    assert_eq!(
        kinds(&folder),
        "type-added type-added table-added table-added"
    );
    assert_eq!(
        ["nowhere", "-- --all"].map(|line| diff(&folder, line).code),
        [2, 2]
    );
}

#[test]
fn every_format_keeps_a_cell_as_text() {
    let folder = game();
    let hostile = record(["cap", "5", "<script>|[a](b) @me\n::error::\u{1b}[2J ##[x]"]);
    folder.write(
        "data/items.csv",
        format!("id,price,note\n{hostile}axe,110,a\n"),
    );
    folder.write("sheets/drops.csv", "count,item\n3,axe\n");
    for format in ["text", "json", "markdown", "html"] {
        let out = diff(&folder, &format!("HEAD --format {format}")).out;
        assert!(
            !out.contains('\u{1b}') && !out.contains("##[") && !out.contains("\n::"),
            "{out}"
        );
        insta::assert_snapshot!(format, out);
    }
    assert!(diff(&folder, "HEAD --lang ko").out.contains("행 삭제"));
}

#[test]
fn long_diffs_say_what_they_leave_out_and_keep_what_breaks() {
    let folder = game();
    folder.write(
        "data/items.csv",
        (0..3000).fold("id,price,note\n".to_owned(), |all, n| {
            all + &format!("i{n},1,x\n")
        }),
    );
    for format in ["text", "markdown", "html"] {
        let out = diff(&folder, &format!("HEAD --format {format}")).out;
        assert!(
            out.contains("more changes not shown") && out.contains("(breaking)"),
            "{format}"
        );
    }
}

/// The changes from one text of a table's sheet to another, a line for each.
fn between(keys: &str, old: &str, new: &str) -> Vec<String> {
    let columns = r#"columns = { id = "String", level = "u8", cost = "u32" }"#;
    let schema =
        format!("format = 1\ntables.Skill = {{ source = \"a.csv\", {keys}, {columns} }}\n");
    let [old, new] = [old, new].map(|rows| format!("id,level,cost\n{rows}"));
    let folder = Folder::new(&[
        ("old/sheetc.toml", schema.as_str()),
        ("old/a.csv", old.as_str()),
        ("new/sheetc.toml", schema.as_str()),
        ("new/a.csv", new.as_str()),
    ]);
    let line = |change: &Value| {
        let parts = [
            &change["kind"],
            &change["key"]["id"],
            &change["key"]["level"],
            &change["old"],
            &change["new"],
            &change["cell"],
        ];
        let mut words: Vec<&str> = parts.into_iter().filter_map(Value::as_str).collect();
        words.extend((change["breaking"] == true).then_some("breaking"));
        words.join(" ")
    };
    parsed(&folder, "old new")["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

#[test]
fn a_composite_key_names_a_row_by_all_its_parts() {
    let changes = |old, new| between(r#"key = ["id", "level"]"#, old, new);
    assert_eq!(
        changes("cut,1,10\ncut,2,20\n", "cut,2,25\ncut,1,10\n"),
        ["value-changed cut 2 20 25 C2"]
    );
    assert_eq!(
        changes("cut,1,10\n", "cut,2,10\n"),
        ["row-removed cut 1 A2 breaking", "row-added cut 2 A2"]
    );
    assert_eq!(
        changes("a1,1,10\n", "a,11,10\n"),
        ["row-removed a1 1 A2 breaking", "row-added a 11 A2"]
    );
}

#[test]
fn of_rows_that_share_a_key_the_unchanged_ones_are_not_reported() {
    let changes = |old, new| between(r#"key = "id""#, old, new);
    let twice = "cut,1,10\ncut,2,20\n";
    assert_eq!(changes(twice, "cut,2,20\ncut,1,10\n"), [""; 0]);
    assert_eq!(
        changes(twice, "cut,2,25\ncut,1,10\n"),
        ["value-changed cut 20 25 C2"]
    );
    assert_eq!(changes(twice, "cut,2,20\n"), ["row-removed cut A2"]);
    assert_eq!(changes("cut,2,20\n", twice), ["row-added cut A2"]);
    assert_eq!(
        changes(twice, ""),
        ["row-removed cut A2 breaking", "row-removed cut A3 breaking"]
    );
}

#[test]
fn a_singleton_is_the_same_row_whatever_it_holds() {
    let changes = |old, new| between("singleton = true", old, new);
    let all = [
        "value-changed cut hit A2",
        "value-changed 1 2 B2",
        "value-changed 10 20 C2",
    ];
    assert_eq!(changes("cut,1,10\n", "hit,2,20\n"), all);
    assert_eq!(
        changes("cut,1,10\n", "hit,2,20\ncut,1,10\n"),
        ["row-added A2"]
    );
}
