//! `sheetc diff`, in real repositories.

use serde_json::{Value, json};

use crate::support::{
    Folder, NOTHING, assert_contains, assert_lacks, record, rows, succeed, tree, workbook,
};

const SCHEMA: &str = r#"format = 1
enums.Slot.values = ["Main", "Off", "Acc"]
structs.Range.fields = { min = "i32", max = "i32" }
tables.Item.source = "../data/items.csv"
tables.Item.key = "id"
tables.Item.columns = { id = "String", price = "u16", note = "String" }
tables.Drop = { source = "drops*.csv", columns = { item = "Ref<Item>", count = "u8" } }
"#;

fn commit(folder: &Folder) {
    folder.git("init -q");
    folder.git("add -A");
    folder.git("-c user.name=T -c user.email=t@example.com commit -q --allow-empty -m x");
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

#[track_caller]
fn json_diff(folder: &Folder, sides: &str) -> Value {
    let ran = folder.sheetc(&format!("diff {sides} --format json"));
    serde_json::from_str(&ran.exits_with(0).out).unwrap()
}

/// The kind of each change that is not committed yet.
fn kinds(folder: &Folder) -> Vec<String> {
    let diff = json_diff(folder, "HEAD");
    let changes = diff["changes"].as_array().unwrap();
    changes
        .iter()
        .map(|change| change["kind"].as_str().unwrap().to_owned())
        .collect()
}

fn commit_prices(folder: &Folder, prices: [(&str, u32); 2]) {
    let book = workbook(|sheet| {
        sheet.write_row(0, 0, ["id", "price"]).unwrap();
        for ((id, price), row) in prices.into_iter().zip(1..) {
            sheet.write(row, 0, id).unwrap();
            sheet.write(row, 1, price).unwrap();
        }
    });
    folder.write("a.xlsx", book);
    commit(folder);
}

#[test]
fn one_price_in_a_workbook_sorted_anew_is_one_change() {
    let schema = "
        [tables.Item]
        source = 'a.xlsx'
        key = 'id'
        columns = { id = 'String', price = 'u32' }";
    let folder = Folder::project(schema, &[]);
    commit_prices(&folder, [("axe", 100), ("bow", 50)]);
    commit_prices(&folder, [("bow", 50), ("axe", 125)]);
    let before = tree(folder.path());
    let expected = json!([{
        "kind": "value-changed",
        "breaking": false,
        "table": "Item",
        "key": { "id": "axe" },
        "column": "price",
        "old": "100",
        "new": "125",
        "percent": 25.0,
        "file": "a.xlsx",
        "sheet": "Sheet1",
        "cell": "B3",
    }]);
    assert_eq!(json_diff(&folder, "HEAD~ HEAD")["changes"], expected);
    assert_eq!(json_diff(&folder, "HEAD~")["changes"], expected);
    assert!(
        before == tree(folder.path()),
        "the working tree or .git changed"
    );
}

#[test]
fn a_change_to_a_type_that_saved_games_and_code_hold_is_breaking() {
    let swapped = ["variant-renumbered"; 2];
    for (old, new, expected) in [
        ("tables.Drop", "#", &["table-removed"][..]),
        (r#", note = "String""#, "", &["column-removed"]),
        ("u16", "Option<f64>", &["column-retyped"]),
        ("u16", "Decimal", &["column-retyped"]),
        (r#"*.csv","#, r#"*.csv", key = "count","#, &["key-changed"]),
        (r#", "Acc""#, "", &["variant-removed"]),
        (r#""Off", "Acc""#, r#""Acc", "Off""#, &swapped),
        (r#", max = "i32""#, "", &["field-removed"]),
        ("i32", "i64", &["field-retyped"]),
    ] {
        let folder = game();
        folder.edit("sheets/sheetc.toml", old, new);
        assert_eq!(kinds(&folder), expected);
        folder.sheetc("diff HEAD --deny-breaking").exits_with(1);
    }
}

#[test]
fn a_new_last_variant_is_not_breaking() {
    let folder = game();
    folder.edit("sheets/sheetc.toml", r#""Acc""#, r#""Acc", "Pet""#);
    assert_eq!(kinds(&folder), ["variant-added"]);
    folder.sheetc("diff HEAD --deny-breaking").exits_with(0);
}

#[test]
fn a_removed_row_is_breaking_only_if_it_has_a_key() {
    let folder = game();
    folder.edit("sheets/drops.csv", "bow,2\n", "");
    assert_eq!(kinds(&folder), ["row-removed"]);
    folder.sheetc("diff HEAD --deny-breaking").exits_with(0);
    folder.edit("data/items.csv", "bow,50,b\n", "");
    folder.sheetc("diff HEAD --deny-breaking").exits_with(1);
}

#[test]
fn what_cannot_be_read_is_never_removed() {
    let folder = game();
    folder.edit("data/items.csv", "100", "lots");
    std::fs::remove_file(folder.join("sheets/drops.csv")).unwrap();
    assert_eq!(kinds(&folder), ["value-changed"]);
    let diff = json_diff(&folder, "HEAD");
    assert_eq!(diff["changes"][0]["new"], "lots");
    assert_eq!(diff["new"]["errors"], 2);
    assert_eq!(diff["not_compared"][0]["table"], "Drop");

    folder.write("sheets/sheetc.toml", "[[[");
    assert_eq!(kinds(&folder), NOTHING);
}

#[test]
fn a_pointer_that_cannot_be_fetched_is_not_compared() {
    let folder = game();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
    folder.write("sheets/drops.csv", pointer);
    commit(&folder);
    let ran = folder.sheetc("diff HEAD~ HEAD");
    assert_contains(&ran.err, "Git LFS");
    assert_contains(&ran.out, "Drop was not compared");
    for sides in ["HEAD~ HEAD", "HEAD HEAD~"] {
        let ran = folder.sheetc(&format!("diff {sides} --deny-breaking"));
        assert_contains(&ran.exits_with(1).err, "cannot be ruled out");
    }
}

#[test]
fn a_project_file_that_cannot_be_understood_never_passes() {
    let folder = game();
    folder.write("sheets/sheetc.toml", "[[[");
    folder.sheetc("diff HEAD").exits_with(0);
    folder.sheetc("diff HEAD --deny-breaking").exits_with(1);
}

/// A repository on the branch `topic`, which changes a price. Since it began, `base` has gained a row.
fn game_with_two_branches() -> Folder {
    let folder = game();
    folder.git("branch topic");
    folder.git("checkout -q -b base");
    folder.append("data/items.csv", "cap,5,c\n");
    commit(&folder);
    folder.git("checkout -q topic");
    folder.edit("data/items.csv", "100", "125");
    commit(&folder);
    folder
}

#[test]
fn three_dots_compare_a_branch_with_where_it_began() {
    let folder = game_with_two_branches();
    folder.edit("data/items.csv", "bow,50,b\n", "");
    folder
        .sheetc("diff base HEAD --deny-breaking")
        .exits_with(1);
    for range in ["base...HEAD", "base..."] {
        let diff = json_diff(&folder, &format!("{range} --deny-breaking"));
        assert_eq!(diff["summary"]["changes"], 1);
        assert_eq!(diff["changes"][0]["new"], "125");
    }
    let unknown = folder.sheetc("diff nowhere...HEAD").exits_with(2);
    assert_contains(&unknown.err, "`nowhere`");
    assert_lacks(&unknown.err, "shallow");
}

#[test]
fn a_shallow_clone_is_named_as_the_reason_for_missing_history() {
    let folder = game_with_two_branches();
    folder.git("clone -q --no-local --depth 1 --no-single-branch . shallow");
    for sides in ["origin/base...HEAD", "HEAD~"] {
        let ran = folder.sheetc(&format!("diff {sides} --project shallow"));
        assert_contains(&ran.exits_with(2).err, "shallow clone");
    }
}

#[test]
fn sides_are_folders_or_revisions() {
    let folder = Folder::new(&[
        ("old/a.csv", "id,n\nx,1\ny,2\n"),
        ("new/a.csv", "n,id\n2.5,y\n1,x\n"),
    ]);
    assert_eq!(json_diff(&folder, "old new")["summary"]["changes"], 1);

    commit(&folder);
    let mixed = json_diff(&folder, "HEAD new --project old");
    assert_eq!(mixed["summary"]["changes"], 1);

    folder.write("sheets/sheetc.toml", SCHEMA);
    assert_eq!(
        kinds(&folder),
        ["type-added", "type-added", "table-added", "table-added"]
    );
    folder.sheetc("diff nowhere").exits_with(2);
    folder.sheetc("diff -- --all").exits_with(2);
}

#[test]
fn every_format_keeps_a_cell_as_text() {
    let folder = game();
    let hostile = record(["cap", "5", "<script>|[a](b) @me\n::error::\u{1b}[2J ##[x]"]);
    let items = format!("id,price,note\n{hostile}axe,110,a\n");
    folder.write("data/items.csv", items);
    folder.write("sheets/drops.csv", "count,item\n3,axe\n");
    for format in ["text", "json", "markdown", "html"] {
        let out = folder.sheetc(&format!("diff HEAD --format {format}")).out;
        for command in ["\u{1b}", "##[", "\n::"] {
            assert_lacks(&out, command);
        }
        insta::assert_snapshot!(format, out);
    }
    assert_contains(&folder.sheetc("diff HEAD --lang ko").out, "행 삭제");
}

#[test]
fn long_diffs_say_what_they_leave_out_and_keep_what_breaks() {
    let folder = game();
    let items = rows("id,price,note", 3000, |at| format!("i{at},1,x"));
    folder.write("data/items.csv", items);
    for format in ["text", "markdown", "html"] {
        let out = folder.sheetc(&format!("diff HEAD --format {format}")).out;
        assert_contains(&out, "more changes not shown");
        assert_contains(&out, "(breaking)");
    }
}

/// A change as its kind, key, old and new values and cell, and whether it is breaking.
fn in_brief(change: &Value) -> String {
    let parts = ["/kind", "/key/id", "/key/level", "/old", "/new", "/cell"];
    let mut words: Vec<&str> = parts
        .iter()
        .filter_map(|part| change.pointer(part)?.as_str())
        .collect();
    if change["breaking"] == true {
        words.push("breaking");
    }
    words.join(" ")
}

/// The changes from one set of a table's rows to another.
fn between(settings: &str, old: &str, new: &str) -> Vec<String> {
    let schema = format!(
        "format = 1
        [tables.Skill]
        source = 'a.csv'
        {settings}
        columns = {{ id = 'String', level = 'u8', cost = 'u32' }}"
    );
    let folder = Folder::new(&[
        ("old/sheetc.toml", &schema),
        ("old/a.csv", &format!("id,level,cost\n{old}")),
        ("new/sheetc.toml", &schema),
        ("new/a.csv", &format!("id,level,cost\n{new}")),
    ]);
    let diff = json_diff(&folder, "old new");
    let changes = diff["changes"].as_array().unwrap();
    changes.iter().map(in_brief).collect()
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
    assert_eq!(changes(twice, "cut,2,20\ncut,1,10\n"), NOTHING);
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

const ICONS: &str = r#"format = 1
[tables.Item]
source = "items/*.csv"
key = "id"
columns = { id = "String", icon = { type = "String", file = "../art/{}.png" } }
"#;

/// A committed project of twenty sheets that all name one asset.
fn game_with_an_icon() -> Folder {
    let folder = Folder::new(&[("sheets/sheetc.toml", ICONS), ("art/axe.png", "pixels")]);
    for number in 0..20 {
        let sheet = format!("id,icon\nitem{number},axe\n");
        folder.write(&format!("sheets/items/{number}.csv"), sheet);
    }
    commit(&folder);
    folder
}

/// Takes a file's content out of the repository, as a partial clone would lack it.
fn lose_object(folder: &Folder, path: &str) {
    let object = folder.git(&format!("rev-parse HEAD:{path}"));
    let (prefix, rest) = object.trim().split_at(2);
    let stored = folder.join(".git/objects").join(prefix).join(rest);
    std::fs::rename(stored, folder.join(".git/lost-object")).unwrap();
}

#[test]
fn one_git_process_reads_all_the_sheets_of_a_revision() {
    let folder = game_with_an_icon();
    let mut command = folder.command("diff HEAD");
    let out = succeed(command.env("GIT_TRACE", folder.join("trace.log")));
    assert!(out.ends_with("0 changes, 0 breaking\n"), "{out}");
    assert_eq!(folder.read("trace.log").matches("git cat-file").count(), 1);
}

#[test]
fn an_asset_in_a_revision_is_looked_for_but_never_read() {
    let folder = game_with_an_icon();
    lose_object(&folder, "art/axe.png");
    assert_eq!(json_diff(&folder, "HEAD")["old"]["errors"], 0);

    folder.edit("sheets/items/0.csv", "axe", "bow");
    std::fs::remove_file(folder.join(".git/index")).unwrap();
    commit(&folder);
    folder.write("art/bow.png", "not committed");
    let all = json_diff(&folder, "HEAD");
    assert_eq!(all["old"]["errors"], 1);
    assert_eq!(all["new"]["errors"], 0);
}

#[test]
fn a_sheet_that_git_cannot_give_stops_the_diff() {
    let folder = game_with_an_icon();
    lose_object(&folder, "sheets/items/7.csv");
    let ran = folder.sheetc("diff HEAD --deny-breaking").exits_with(2);
    assert_contains(&ran.err, "git has no object");
}

#[cfg(unix)]
#[test]
fn a_link_in_a_revision_leads_to_that_revision_s_file() {
    use std::os::unix::fs::symlink;

    let folder = game();
    let link = folder.join("data/items.csv");
    std::fs::rename(&link, folder.join("real.csv")).unwrap();
    symlink("../real.csv", &link).unwrap();
    commit(&folder);
    folder.edit("real.csv", "100", "125");
    assert_eq!(kinds(&folder), ["value-changed"]);

    std::fs::remove_file(&link).unwrap();
    symlink("items.csv", &link).unwrap();
    commit(&folder);
    let with_a_loop = json_diff(&folder, "HEAD~ HEAD");
    assert_eq!(with_a_loop["not_compared"][0]["table"], "Item");
}

#[cfg(unix)]
#[test]
fn a_pointer_is_replaced_by_what_git_lfs_gives() {
    let folder = game();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
    folder.write("sheets/drops.csv", pointer);
    commit(&folder);

    // Git looks for its commands in `GIT_EXEC_PATH` first, so this stands in for any real git-lfs.
    // Like that, it gives the pointer back when it is told not to fetch.
    let git_lfs = r#"#!/bin/sh
        skip="$GIT_LFS_SKIP_SMUDGE$(git config lfs.fetchinclude)$(git config lfs.fetchexclude)"
        if [ -n "$skip" ]; then cat; else echo item,count; echo axe,1; fi"#;
    folder.write("bin/git-lfs", git_lfs);
    folder.git("config lfs.fetchinclude art");
    folder.git("config lfs.fetchexclude sheets");
    succeed(&mut folder.program("chmod", "+x bin/git-lfs"));
    let mut command = folder.command("diff HEAD~ HEAD");
    command.env("GIT_LFS_SKIP_SMUDGE", "1");
    let ran = crate::support::run(command.env("GIT_EXEC_PATH", folder.join("bin")));
    assert_eq!(ran.err, "");
    assert_contains(&ran.out, "row removed");
}

/// The disks of macOS refuse a name that is not Unicode.
#[cfg(target_os = "linux")]
#[test]
fn a_name_in_cp949_is_reported_in_a_revision_only_if_it_could_match() {
    use std::os::unix::ffi::OsStrExt;

    let folder = game();
    folder.write("sheets/sheetc.toml", SCHEMA.replace("drops*", "드롭*"));
    folder.write("sheets/드롭1.csv", "item,count\naxe,1\n");
    let commit_in_cp949 = |name: &str| {
        let (name, ..) = encoding_rs::EUC_KR.encode(name);
        let path = folder.path().join(std::ffi::OsStr::from_bytes(&name));
        std::fs::write(&path, "item,count\nbow,2\n").unwrap();
        commit(&folder);
        std::fs::remove_file(path).unwrap();
    };
    commit_in_cp949("sheets/무기2.csv");
    folder.sheetc("diff HEAD --deny-breaking").exits_with(0);

    commit_in_cp949("sheets/드롭2.csv");
    assert_eq!(json_diff(&folder, "HEAD")["old"]["errors"], 1);
    folder.sheetc("diff HEAD --deny-breaking").exits_with(1);
}
