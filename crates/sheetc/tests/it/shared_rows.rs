//! Tables that divide the rows of a sheet with `where`.

use serde_json::json;

use crate::support::{Folder, NOTHING, assert_contains, table};

const FAMILY: &str = r#"
    layout.nulls = ["-"]
    tables.Item = { abstract = true, key = "id", columns = { id = "u8" } }
    [tables.Sword]
    extends = "Item"
    source = "items/*.csv"
    where = { kind = ["Sword", "검"] }
    columns = { attack = "u8" }
    [tables.Potion]
    extends = "Item"
    source = "items/*.csv"
    where = { kind = "Potion" }
    columns = { heal = "u8" }
    [tables.Shop]
    source = "shop.csv"
    columns = { item = "Ref<Item>" }
"#;

fn family() -> Folder {
    let mixed = "kind,id,attack,heal\nSword,1,7,\npotion,2,-,30\n검,3,9,\n";
    let files = [
        ("items/mixed.csv", mixed),
        ("items/potions.csv", "kind,id,heal\nPotion,4,50\n"),
        ("shop.csv", "item\n1\n"),
    ];
    Folder::project(FAMILY, &files)
}

#[test]
fn each_table_takes_its_own_rows_and_needs_its_columns_only_there() {
    let folder = family();
    assert_eq!(folder.findings(), NOTHING);
    let export = folder.export();
    assert_eq!(
        export["Sword"],
        json!([{ "id": 1, "attack": 7 }, { "id": 3, "attack": 9 }])
    );
    assert_eq!(
        export["Potion"],
        json!([{ "id": 2, "heal": 30 }, { "id": 4, "heal": 50 }])
    );
}

#[test]
fn one_mistake_in_a_divided_sheet_gives_one_finding() {
    for (old, new, finding) in [
        ("Sword,1", "Swrod,1", "invalid-value A2 -> Sword"),
        ("Sword,1", ",1", "missing-value A2"),
        ("Sword,1,7,", "Sword,1,7,5", "invalid-value D2"),
        ("Sword,1,7,", "Sword,1,x,", "invalid-value C2"),
        ("검,3,9,", "방패,3,9,,5", "malformed-csv E4"),
        ("heal\n", "heal,weight\n", "unknown-column E1"),
        ("kind", "knid", "misspelt-column A1 -> kind"),
        ("kind", "sort", "missing-column E1"),
        ("attack", "atack", "misspelt-column C1 -> attack"),
        ("potion,2", "potion,1", "duplicate-key B3"),
    ] {
        let folder = family();
        folder.edit("items/mixed.csv", old, new);
        assert_eq!(folder.findings(), [finding], "{new}");
    }
}

#[test]
fn a_sheet_needs_the_columns_of_a_table_once_it_has_a_row_of_it() {
    let folder = family();
    folder.append("items/potions.csv", "Sword,5,\n");
    assert_eq!(folder.findings(), ["missing-column D1"]);
}

#[test]
fn a_mistake_in_one_where_does_not_orphan_its_rows() {
    let folder = family();
    folder.edit("sheetc.toml", r#"kind = "Potion""#, "kind = []");
    assert_eq!(folder.rules_broken(), ["invalid-schema"]);
}

#[test]
fn a_record_over_several_rows_goes_to_one_table_whole() {
    let folder = family();
    folder.edit(
        "sheetc.toml",
        r#"heal = "u8""#,
        r#"heal = { type = "Vec<u8>", rows = true }"#,
    );
    folder.edit("items/mixed.csv", "30\n", "30\n,,,31\n");
    folder.append("items/mixed.csv", ",,,32\n");
    assert_contains(&folder.findings().join(" "), "invalid-value D6");
    folder.edit("items/mixed.csv", ",,,32\n", "");
    assert_eq!(folder.findings(), NOTHING);
    assert_eq!(folder.export()["Potion"][0]["heal"], json!([30, 31]));
}

#[test]
fn a_table_on_its_own_may_pick_rows_and_the_rest_get_a_note() {
    let keys = "where = { live = true, season = 2 }\ntransposed = true";
    let sheet = "a,1,2,3\nlive,TRUE,FALSE,TRUE\nseason,2,2,1\n";
    let folder = table("t.csv", keys, "a = 'u8'", sheet);
    assert_eq!(folder.exported_column("a"), json!([1]));
    assert_eq!(folder.findings(), ["unread-cell C2", "unread-cell D3"]);
    assert_contains(&folder.text(), "no table reads");
}
