//! `export --schema` and `export --lossless`. `.ci/json-schema` tries the schemas with a validator.

use serde_json::{Value, json};
use sheetc::ExportOptions;

use crate::support::{Folder, assert_contains, assert_lacks, repository, tree};

fn project(name: &str) -> Folder {
    Folder::copy_of(&repository().join("crates/sheetc/tests").join(name))
}

fn printed(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.sheetc(line).exits_with(0).out).unwrap()
}

#[test]
fn lossless_quotes_wide_numbers_and_names_the_table_that_has_the_row() {
    let export = printed(&project("wide_numbers"), "export --lossless");
    let expected = json!([{
        "id": "7",
        "price": "-9000000000000.000001",
        "friends": [
            { "table": "Hero", "key": "18446744073709551615" },
            { "table": "Pet", "key": "7" },
        ],
        "gifts": { "7": "-1" },
        "home": ["-9223372036854775808", 1],
        "neighbours": "-9223372036854775808",
    }]);
    assert_eq!(export["Pet"], expected);
}

#[test]
fn by_default_numbers_are_numbers_and_references_are_keys() {
    let export = project("wide_numbers").sheetc("export").out;
    assert_contains(&export, r#""id": 7, "price": -9000000000000.000001"#);
    assert_contains(&export, r#""friends": [18446744073709551615, 7]"#);
}

#[test]
fn lossless_leaves_other_values_as_they_are() {
    let folder = project("golden");
    let plain = printed(&folder, "export");
    let lossless = printed(&folder, "export --lossless");
    assert_eq!(lossless["Map"], plain["Map"]);
    assert_eq!(lossless["Reward"], plain["Reward"]);
}

#[test]
fn the_schema_of_every_type() {
    let schema = project("golden").sheetc("export --schema").exits_with(0);
    insta::assert_snapshot!("golden", schema.out);
}

#[test]
fn the_schema_of_a_lossless_export() {
    let folder = project("wide_numbers");
    let schema = folder.sheetc("export --schema --lossless").exits_with(0);
    insta::assert_snapshot!("lossless", schema.out);
}

#[test]
fn a_targets_schema_lacks_what_the_target_does_not_get() {
    let folder = project("golden");
    assert_contains(&folder.sheetc("export --schema").out, "secretRate");
    let client = folder.sheetc("export --schema --target client").out;
    assert_contains(&client, "cooldown");
    assert_lacks(&client, "secretRate");
}

#[test]
fn an_inferred_column_may_be_null() {
    let folder = Folder::new(&[("t.csv", "id,name\n1,axe\n2,bow\n")]);
    let schema = printed(&folder, "export . --schema");
    assert_eq!(
        schema["properties"]["T"]["items"]["properties"]["name"],
        json!({ "anyOf": [{ "type": "string" }, { "type": "null" }] })
    );
}

#[test]
fn schema_files_come_with_the_flag_and_go_without_it() {
    let folder = project("wide_numbers");
    folder.sheetc("export --out data").exits_with(0);
    let without = tree(&folder.join("data"));

    folder.sheetc("export --out data --schema").exits_with(0);
    assert_eq!(folder.read_bytes("data/Pet.json"), without["Pet.json"]);
    assert_contains(&folder.read("data/schema/Pet.schema.json"), "Never reused.");

    folder.sheetc("export --out data").exits_with(0);
    assert_eq!(tree(&folder.join("data")), without);
}

#[test]
fn the_library_gives_what_the_command_prints() {
    let folder = project("golden");
    let report = folder.check();
    let catalog = report.catalog().unwrap();
    let options = ExportOptions::default().target("client").lossless(true);
    let line = "export --target client --lossless";
    let data = catalog.to_json_with(&options).unwrap();
    assert_eq!(data, folder.sheetc(line).out);
    let schema = catalog.to_json_schema(&options).unwrap();
    assert_eq!(schema, folder.sheetc(&format!("{line} --schema")).out);
}
