//! Each fault is reported once, where it was typed.

use super::{found, shop};
use crate::support::{Folder, assert_contains};

#[test]
fn a_row_that_cannot_be_applied_is_reported_at_its_cell() {
    for (rows, expected) in [
        ("axee,1,,", "A2 dangling-ref -> axe"),
        ("fan,,,yes", "A2 dangling-ref"),
        ("axe,1,yes,", "A2 duplicate-key"),
        ("axe,1,,\naxe,2,,", "A3 duplicate-key"),
        ("axe,,,yes\naxe,2,yes,", "A3 duplicate-key"),
        ("axe,1,yes,yes", "D2 invalid-value"),
        ("axe,1,maybe,", "C2 invalid-value"),
        ("fan,,yes,", "B2 missing-value"),
        ("axe,(clear),,", "B2 missing-value"),
        (",5,,", "A2 missing-value"),
        ("axe,free,,", "B2 invalid-value"),
    ] {
        let folder = shop(&format!("id,price,(add),(remove)\n{rows}\n"));
        assert_eq!(found(&folder), [format!("kr/items.csv {expected} +kr")]);
    }
}

#[test]
fn an_added_row_with_no_header_for_a_needed_value_is_reported_at_its_mark() {
    let folder = shop("id,(add)\nfan,yes\n");
    assert_eq!(found(&folder), ["kr/items.csv B2 missing-value +kr"]);
}

#[test]
fn headers_get_suggestions() {
    for (sheet, expected) in [
        ("id,prise\naxe,1\n", "B1 misspelt-column -> price"),
        ("id,remove\naxe,yes\n", "B1 unknown-column -> (remove)"),
        ("price,tag\n1,a\n", "C1 missing-column"),
    ] {
        assert_eq!(found(&shop(sheet)), [format!("kr/items.csv {expected}")]);
    }
}

#[test]
fn names_in_the_project_file_get_suggestions() {
    let folder = shop("id,price\naxe,1\n");
    folder.edit("sheetc.toml", "Item = 'kr", "Itme = 'kr");
    folder.append(
        "sheetc.toml",
        "[overlays.event]\n[rust]\noverlays = ['evnet']\n",
    );
    let expected = ["Item", "event"].map(|it| format!("sheetc.toml - invalid-schema -> {it}"));
    assert_eq!(found(&folder), expected);
}

#[test]
fn a_reference_to_a_removed_row_leads_to_the_removal() {
    let folder = shop("id,(remove)\nhoe,yes\n");
    assert_eq!(found(&folder), ["offers.csv B2 dangling-ref +kr"]);
    let text = folder.text();
    assert_contains(&text, "its row is removed; with the overlay `kr`");
    assert_contains(&text, "kr/items.csv:2, B2");
}

#[test]
fn a_fault_that_several_overlays_share_is_reported_once() {
    let folder = shop("id,(remove)\nhoe,yes\n");
    folder.append(
        "sheetc.toml",
        "[overlays.jp.sources]\nItem = 'kr/items.csv'\n",
    );
    folder.append("offers.csv", "2,nothing\nx,axe\n");
    assert_eq!(
        found(&folder),
        [
            "offers.csv B2 dangling-ref +kr +jp",
            "offers.csv B3 dangling-ref",
            "offers.csv A4 invalid-value",
        ]
    );
    let out = folder.sheetc("check --overlay jp").exits_with(1).out;
    assert_eq!(out.matches("with the overlay `jp`").count(), 1, "{out}");
}

#[test]
fn a_row_that_was_not_added_causes_no_further_finding() {
    for sheet in ["id,price\nfan,1\n", "id,price,(add)\nfan,1,maybe\n"] {
        let folder = shop(sheet);
        folder.append("sheetc.toml", "Offer = 'kr/offers.csv'\n");
        folder.write("kr/offers.csv", "id,item\n1,fan\n");
        assert_eq!(found(&folder).len(), 1, "{}", folder.text());
    }
}

#[test]
fn rules_bounds_and_unique_columns_blame_the_overlay() {
    let schema = "
        [tables.T]
        source = 't.csv'
        key = 'id'
        rules = [{ assert = 'low <= high' }]
        [tables.T.columns]
        id = 'u8'
        low = 'u8'
        high = { type = 'u8', max = 50 }
        name = { type = 'String', unique = true }
        next = { type = 'Vec<Ref<T>>', header = 'next{}' }
        [overlays.a.sources]
        T = 'a.csv'";
    let base = "id,low,high,name,next1,next2\n1,5,9,p,1,\n2,5,9,q,2,\n";
    let overlay = "id,next2,name,high\n1,,q,4\n2,7,,60\n";
    assert_eq!(
        found(&Folder::project(
            schema,
            &[("t.csv", base), ("a.csv", overlay)]
        )),
        [
            "a.csv C2 duplicate-key +a",
            "a.csv D2 failed-rule +a",
            "a.csv B3 dangling-ref +a",
            "a.csv D3 out-of-range +a",
        ]
    );
}

#[test]
fn a_singleton_and_a_table_with_no_key_refuse_what_they_cannot_do() {
    let schema = "
        [tables.One]
        source = 't.csv'
        singleton = true
        columns = { n = 'u8' }
        [tables.Many]
        source = 't.csv'
        columns = { n = 'u8' }
        [overlays.a.sources]
        One = 'one.csv'
        Many = 'many.csv'";
    let files = [
        ("t.csv", "n\n1\n"),
        ("one.csv", "n,(add)\n2,\n3,\n4,yes\n"),
        ("many.csv", "n\n2\n"),
    ];
    assert_eq!(
        found(&Folder::project(schema, &files)),
        [
            "many.csv A2 invalid-value +a",
            "one.csv A3 duplicate-key +a",
            "one.csv B4 invalid-value +a",
        ]
    );
}

#[test]
fn overlays_that_clash_are_found_in_a_targets_stack() {
    let folder = shop("id,(remove)\naxe,yes\n");
    folder.append(
        "sheetc.toml",
        "[overlays.sale.sources]\nItem = 'sale.csv'\n",
    );
    folder.write("sale.csv", "id,price\naxe,1\n");
    assert!(found(&folder).is_empty());
    folder.append(
        "sheetc.toml",
        "[targets.t]\ncrate = 't'\noverlays = ['kr', 'sale']\n",
    );
    assert_eq!(found(&folder), ["sale.csv A2 dangling-ref +kr +sale"]);
}
