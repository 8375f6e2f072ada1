//! `sheetc uses` lists what refers to a row, and nothing that only looks like it.

use serde_json::{Value, json};

use crate::support::{Folder, assert_contains};

fn project() -> Folder {
    let schema = "[tables.Item]
        source = 'items.csv'
        key = 'id'
        columns = { id = 'String', price = 'u32' }
        [tables.Shop]
        source = 'shops.csv'
        key = 'id'
        [tables.Shop.columns]
        id = 'String'
        stock = 'Vec<Ref<Item>>'
        gift = { type = 'Ref<Item>', default = 'axe' }
        rates = { type = 'Map<Ref<Item>, u8>', header = '{}Rate' }
        [overlays.kr.sources]
        Item = 'kr.csv'";
    let shops = "id,stock,gift,axeRate\naxe,bow,bow,\nnorth,\"axe, bow, axe\",,\n";
    let files = [
        ("items.csv", "id,price\naxe,1\nbow,2\nhoe,3\n"),
        ("shops.csv", shops),
        ("kr.csv", "id,price,(add)\naxe,5,\nfan,6,yes\n"),
    ];
    Folder::project(schema, &files)
}

#[test]
fn each_place_is_listed_once() {
    let ran = project().sheetc("uses Item axe").exits_with(0);
    let expected = [
        "kr.csv:2, A2: Item.id of `axe` (changes or removes the row), in the overlay `kr`",
        "sheetc.toml:12: Shop.gift (the default)",
        "shops.csv:1, D1: Shop.rates (a header)",
        "shops.csv:3, B3: Shop.stock of `north`",
        "shops.csv:3, C3: Shop.gift of `north` (empty, so it has the default)",
    ];
    assert_eq!(Vec::from_iter(ran.out.lines()), expected);
    assert_eq!(ran.err, "5 uses of Item `axe`\n");
}

#[test]
fn json_has_the_place_and_the_row_of_each_use() {
    let out = project().sheetc("uses Item axe --format json").out;
    let document: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(document["key"], "axe");
    let expected = json!({
        "file": "shops.csv", "sheet": null, "cell": "B3", "line": 3,
        "table": "Shop", "column": "stock", "key": "north", "kind": "reference", "overlay": null,
    });
    assert_eq!(document["uses"][3], expected);
}

#[test]
fn a_row_s_own_key_is_no_use_of_it() {
    for key in ["hoe", "fan"] {
        let ran = project().sheetc(&format!("uses Item {key}")).exits_with(0);
        assert_eq!(ran.out, "");
        assert_contains(&ran.err, "nothing refers to");
    }
}

#[test]
fn an_unknown_table_or_key_gets_a_suggestion() {
    let folder = project();
    for (line, words) in [
        ("uses Items axe", "did you mean `Item`?"),
        ("uses shops.csv north", "did you mean `Shop`?"),
        ("uses Shop nroth", "did you mean `north`?"),
        ("rename Shop nroth a --lang ko", "혹시 `north`인가요?"),
    ] {
        assert_contains(&folder.sheetc(line).exits_with(2).err, words);
    }
}

#[test]
fn a_cell_that_cannot_be_read_and_has_the_key_gets_a_warning() {
    let folder = project();
    folder.append("shops.csv", "south,\"\"\"axe, bow\",bow,\n");
    let ran = folder.sheetc("uses Item axe").exits_with(0);
    assert_contains(&ran.err, "warning: shops.csv:4, B4 cannot be read");
}
