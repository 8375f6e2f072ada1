//! What is a conflict, how it is told and marked, and how it is settled.

use super::{ITEMS, ITEMS_SCHEMA, merge, merge_files};
use crate::support::{Folder, SEVEN, assert_contains, ods, ods_cell};

#[test]
fn a_disputed_cell_has_both_values_and_the_rest_is_merged() {
    let ours = ITEMS.replace("20", "22");
    let theirs = ITEMS.replace("20", "25").replace("Hoe", "Rake");
    let versions = [ITEMS, &ours, &theirs];
    let merged = merge(ITEMS_SCHEMA, versions, "");
    assert_eq!(
        merged.text(1),
        theirs.replace("25", "<<<<<<< 22 ======= 25 >>>>>>>")
    );
    assert_contains(
        &merged.said,
        "t.csv, C3: table `Item`, key `bow`, column `price`: it was `20`; ours is `22`, and theirs is `25`",
    );
    assert_eq!(merged.folder.findings(), ["merge-conflict C3"]);

    assert_contains(
        &merge(ITEMS_SCHEMA, versions, "--lang ko").said,
        "`Item` 표, `bow` 키, `price` 열: 원래 값: `20`, 우리 쪽: `22`, 상대 쪽: `25`",
    );
    assert_eq!(merge("", versions, "--theirs").text(0), theirs);
    let settled = merge("", versions, "--ours");
    assert_eq!(settled.text(0), theirs.replace("25", "22"));
    assert_contains(&settled.said, "settled for ours");
}

#[test]
fn a_row_that_both_added_with_other_values() {
    let ours = format!("{ITEMS}saw,Saw,40\n");
    let theirs = ITEMS.replace("axe", "saw,Saw,45\naxe");
    for schema in [ITEMS_SCHEMA, ""] {
        let merged = merge(schema, [ITEMS, &ours, &theirs], "");
        assert_eq!(
            merged.text(1),
            ours.replace("40", "<<<<<<< 40 ======= 45 >>>>>>>")
        );
    }
}

#[test]
fn a_row_that_one_removed_and_the_other_changed_stays_marked() {
    let without = ITEMS.replace("bow,Bow,20\n", "");
    let changed = ITEMS.replace("20", "25");
    let versions = [ITEMS, &without, &changed];
    let marked = ITEMS.replace("20", "<<<<<<< (row removed) ======= 25 >>>>>>>");
    assert_eq!(merge("", versions, "").text(1), marked);
    assert_eq!(merge("", versions, "--ours").text(0), without);
    assert_eq!(merge("", versions, "--theirs").text(0), changed);

    let marked = ITEMS.replace("20", "<<<<<<< 25 ======= (row removed) >>>>>>>");
    assert_eq!(merge("", [ITEMS, &changed, &without], "").text(1), marked);
}

#[test]
fn a_new_row_in_the_place_of_a_removed_one_does_not_get_its_edit() {
    let ours = ITEMS.replace("bow,Bow", "saw,Saw");
    let merged = merge(ITEMS_SCHEMA, [ITEMS, &ours, &ITEMS.replace("20", "25")], "");
    assert_contains(&merged.text(1), "saw,Saw,20\nbow,Bow,<<<<<<< (row removed)");
}

#[test]
fn a_column_that_one_removed_and_the_other_changed_stays_marked() {
    let without = "id,name\naxe,Axe\nbow,Bow\nhoe,Hoe\n";
    let versions = [ITEMS, without, &ITEMS.replace("20", "25")];
    let marked = ITEMS.replace("20", "<<<<<<< (column removed) ======= 25 >>>>>>>");
    assert_eq!(merge("", versions, "").text(1), marked);
    assert_eq!(merge("", versions, "--ours").text(0), without);
}

#[test]
fn a_key_that_both_renamed() {
    let versions = [
        ITEMS,
        &ITEMS.replace("bow", "arc"),
        &ITEMS.replace("bow", "yew"),
    ];
    let merged = merge(ITEMS_SCHEMA, versions, "");
    assert_eq!(
        merged.text(1),
        ITEMS.replace("bow", "<<<<<<< arc ======= yew >>>>>>>")
    );
    assert_eq!(merged.folder.findings(), ["merge-conflict A3"]);
}

#[test]
fn a_key_that_one_gave_to_an_old_row_and_the_other_to_a_new_one() {
    let theirs = format!("{ITEMS}saw,Saw,40\n");
    let merged = merge("", [ITEMS, &ITEMS.replace("axe", "saw"), &theirs], "");
    assert!(merged.text(1).starts_with(&theirs.replace("axe", "saw")));
    assert_contains(
        &merged.said,
        "key `saw`, column `id`: each side gave this key to another row",
    );
}

#[test]
fn a_header_that_one_gave_to_an_old_column_and_the_other_to_a_new_one() {
    let renamed = ITEMS.replace("price", "cost");
    let added = "id,name,price,cost\naxe,Axe,10,1\nbow,Bow,20,2\nhoe,Hoe,30,3\n";
    for versions in [[ITEMS, &renamed, added], [ITEMS, added, &renamed]] {
        let merged = merge("", versions, "");
        assert!(merged.text(1).starts_with(&added.replace("price", "cost")));
        assert_contains(
            &merged.said,
            "column `cost`: each side gave this header to another column",
        );
    }
}

#[test]
fn an_edit_does_not_follow_a_row_number_to_another_row() {
    let base = "id,name,kind,price\n1,Axe,tool,10\n2,Bow,arm,10\n3,Hoe,farm,10\n";
    let ours = "id,name,kind,price\n1,Axe,tool,10\n2,Saw,tool,10\n3,Bow,arm,10\n4,Hoe,farm,10\n";
    let merged = merge(
        "",
        [base, ours, &base.replace("arm,10\n3", "arm,15\n3")],
        "",
    );
    assert!(merged.text(1).starts_with(ours));
    assert_contains(&merged.said, "theirs changed `10` to `15`");
    assert_eq!(merged.folder.rules_broken(), ["merge-conflict"]);
}

#[test]
fn a_name_alone_shows_that_rows_were_numbered_again() {
    let base = "id,name,price\n1,Axe,10\n2,Bow,10\n3,Hoe,10\n";
    let theirs = base.replace("Bow,10", "Bow,15");
    for ours in [
        "id,name,price\n1,Axe,10\n2,Saw,10\n3,Bow,10\n4,Hoe,10\n",
        "id,name,price\n1,Axe,10\n2,Hoe,10\n",
    ] {
        let merged = merge("", [base, ours, &theirs], "");
        assert!(merged.text(1).starts_with(ours));
        assert_contains(&merged.said, "theirs changed `10` to `15`");
    }
    let renamed = merge("", [base, &base.replace("Bow", "Yew"), &theirs], "");
    assert_eq!(renamed.text(0), theirs.replace("Bow", "Yew"));
}

#[test]
fn a_file_that_cannot_be_edited_gets_their_version_beside_it() {
    let [base, ours, theirs] =
        ["7", "8", "9"].map(|it| ods(&ods_cell(&SEVEN.replace('7', it), "")));
    let schema = "[tables.T]\nsource = '*.ods'\ncolumns = { a = 'u8' }";
    let merged = merge_files(schema, "t.ods", [&base, &ours, &theirs], "");
    assert_eq!(merged.code, 1);
    assert_eq!(merged.folder.read_bytes("t.ods"), ours);
    assert_eq!(merged.folder.read_bytes("t.merge-conflict.ods"), theirs);
    assert_eq!(merged.folder.findings(), ["merge-conflict"]);
    std::fs::remove_file(merged.folder.join("t.merge-conflict.ods")).unwrap();
    merged.folder.sheetc("check").exits_with(0);

    for (ours, flags) in [(&base, ""), (&ours, "--theirs")] {
        let merged = merge_files(schema, "t.ods", [&base, ours, &theirs], flags);
        assert_eq!(merged.code, 0);
        assert_eq!(merged.folder.read_bytes("t.ods"), theirs);
    }
}

#[test]
fn the_copy_of_an_earlier_merge_is_not_replaced() {
    let folder = Folder::new(&[
        ("base", "a,b\n1,2\n"),
        ("t.csv", "a,b\n1,3\n"),
        ("theirs", "a,b\n\"1,4\n"),
        ("t.merge-conflict.csv", "earlier"),
    ]);
    assert_contains(
        &folder.sheetc("merge base t.csv theirs").exits_with(2).err,
        "earlier merge",
    );
    assert_eq!(folder.read("t.merge-conflict.csv"), "earlier");
}

/// The system kills a program at the moment when it writes past its limit on the size of a file.
#[cfg(unix)]
#[test]
fn a_merge_that_is_killed_while_it_writes_loses_nothing() {
    let rows: String = (0..2000).map(|id| format!("{id},Item {id}\n")).collect();
    let base = format!("id,name\n{rows}");
    let ours = base.replace("Item 5\n", "Axe\n");
    let theirs = base.replace("Item 1995\n", "Bow\n");
    let folder = Folder::new(&[("base", &base), ("t.csv", &ours), ("theirs", &theirs)]);
    let mut limited = folder.program("sh", "-c");
    limited.arg("ulimit -c 0; ulimit -f 8; exec \"$0\" merge base t.csv theirs");
    let status = limited.arg(env!("CARGO_BIN_EXE_sheetc")).status().unwrap();
    assert_eq!(status.code(), None, "it was not killed");
    assert_eq!(
        ["base", "t.csv", "theirs"].map(|it| folder.read(it)),
        [&*base, &ours, &theirs]
    );

    folder.sheetc("merge base t.csv theirs").exits_with(0);
    assert_eq!(folder.read("t.csv"), ours.replace("Item 1995\n", "Bow\n"));
    folder.sheetc("check . --deny-warnings").exits_with(0);
}
