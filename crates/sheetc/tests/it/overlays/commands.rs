//! The commands under overlays.

use serde_json::{Value, json};

use super::{export_with, found, shop};
use crate::support::{Folder, assert_contains, assert_lacks};

const CHANGES: &str = "id,price,(add)\nhoe,55,\nfan,8,yes\n";

fn prices(folder: &Folder, flags: &str) -> Value {
    let out = folder.sheetc(&format!("export {flags}")).exits_with(0).out;
    let export: Value = serde_json::from_str(&out).unwrap();
    let items = export["Item"].as_array().unwrap().iter();
    items.map(|item| item["price"].clone()).collect()
}

#[test]
fn flags_apply_in_order_after_a_targets_own() {
    let folder = shop(CHANGES);
    folder.append(
        "sheetc.toml",
        "[overlays.sale.sources]\nItem = 'sale.csv'\n",
    );
    folder.append(
        "sheetc.toml",
        "[targets.korea]\ncrate = 'korea'\noverlays = 'kr'\n",
    );
    folder.write("sale.csv", "id,price\nhoe,1\n");
    assert_eq!(prices(&folder, ""), json!([36, 40]));
    assert_eq!(
        prices(&folder, "--overlay kr --overlay sale"),
        json!([36, 1, 8])
    );
    assert_eq!(
        prices(&folder, "--overlay sale --overlay kr"),
        json!([36, 55, 8])
    );
    assert_eq!(prices(&folder, "--target korea"), json!([36, 55, 8]));
    assert_eq!(
        prices(&folder, "--target korea --overlay sale"),
        json!([36, 1, 8])
    );
}

#[test]
fn an_overlay_brings_those_that_it_requires() {
    let folder = shop(CHANGES);
    folder.append(
        "sheetc.toml",
        "[overlays.sale]\nsources = { Item = 'sale.csv' }\n",
    );
    folder.write("sale.csv", "id,price\nfan,1\n");
    assert_eq!(found(&folder), ["sale.csv A2 dangling-ref +sale"]);
    folder.append("sheetc.toml", "requires = ['kr', 'sale']\n");
    assert!(found(&folder).is_empty());
    assert_eq!(prices(&folder, "--overlay sale"), json!([36, 55, 1]));
}

#[test]
fn references_follow_rows_that_move_in_generated_code() {
    let folder = shop("id,price,(add),(remove)\naxe,,,yes\nhoe,55,,\nfan,8,yes,\n");
    folder.sheetc("generate --overlay kr").exits_with(0);
    let program = "fn main() {
        let offered = catalog::Offer::get(1).unwrap().item();
        print!(\"{} {}\", offered.price(), catalog::Item::FAN.price());
    }";
    assert_eq!(folder.run_program(program), "55 8");
    folder.sheetc("generate --check").exits_with(1);
}

#[test]
fn an_unknown_overlay_gets_a_suggestion() {
    let folder = shop(CHANGES);
    folder.edit("sheetc.toml", "overlays.kr", "overlays.korea");
    for command in ["check", "export", "generate", "diff", "pack --out a.pack"] {
        let ran = folder.sheetc(&format!("{command} --overlay koera"));
        assert_contains(&ran.exits_with(2).err, "did you mean `korea`?");
    }
}

#[test]
fn diff_shows_what_an_overlay_does() {
    let folder = shop("id,price,(add),(remove),#memo\naxe,,,yes,a\nhoe,55,,,b\nfan,8,yes,,c\n");
    folder.append("sheetc.toml", "[layout]\nignore = '#*'\n");
    let out = folder
        .sheetc("diff --overlay kr --format json")
        .exits_with(0)
        .out;
    let diff: Value = serde_json::from_str(&out).unwrap();
    let changes = diff["changes"].as_array().unwrap().iter();
    let mut kinds: Vec<&str> = changes.map(|it| it["kind"].as_str().unwrap()).collect();
    kinds.sort_unstable();
    assert_eq!(
        kinds,
        ["row-added", "row-removed", "value-changed"],
        "{out}"
    );
}

#[test]
fn diff_compares_revisions_under_an_overlay() {
    let folder = shop(CHANGES);
    folder.git("init -q");
    folder.git("add .");
    folder.git("-c user.name=a -c user.email=a@example.com commit -qm first");
    folder.edit("kr/items.csv", "55", "66");
    folder.edit("items.csv", "40", "41");
    let under = folder.sheetc("diff HEAD --overlay kr").exits_with(0).out;
    assert_contains(&under, "66");
    assert_lacks(&under, "41");
    let without = folder.sheetc("diff HEAD").exits_with(0).out;
    assert_contains(&without, "41");
    assert_contains(&without, "kr/items.csv");
}

#[test]
fn fix_mends_an_overlay() {
    let folder = shop("id,prise\nhoe ,55\naxee,1\n");
    folder.sheetc("fix --suggested").exits_with(0);
    assert_eq!(folder.read("kr/items.csv"), "id,price\nhoe,55\naxe,1\n");
}

#[test]
fn an_overlays_sheet_is_an_input_and_no_new_table() {
    let folder = shop("id,price,extra\nhoe,55,a\n");
    let mut inputs = Vec::from_iter(folder.check().inputs());
    inputs.retain(|path| path.ends_with("kr/items.csv"));
    assert_eq!(inputs.len(), 1);

    let before = folder.read("sheetc.toml");
    folder.sheetc("init --update");
    assert_eq!(folder.read("sheetc.toml"), before);

    folder.append("sheetc.toml", "[overlays.other]\n");
    assert_eq!(export_with(&folder, &["other"]), folder.export());
}

#[test]
fn the_html_report_shows_an_overlays_sheet() {
    let folder = shop("id,price,tag\nhoe,free,bargain\n");
    for flags in ["", "--overlay kr"] {
        let ran = folder.sheetc(&format!("check --format html {flags}"));
        assert_contains(&ran.exits_with(1).out, "bargain");
    }
}
