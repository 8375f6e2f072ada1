//! The release's golden project still generates a crate that its programs compile and run against.

use std::fs;
use std::path::Path;

use super::support::{Folder, copy_folder, data, expect_exit, json, package};

/// Builds the programs against the project in the folder `name`.
fn manifest(name: &str) -> String {
    format!(
        r#"
        [workspace]
        members = ["{name}/generated-client"]

        [package]
        name = "{name}"
        edition = "2024"

        [[bin]]
        name = "{name}-program"
        path = "{name}/program.rs"

        [[bin]]
        name = "{name}-saved-game"
        path = "{name}/saved_game.rs"

        [dependencies]
        catalog = {{ path = "{name}/generated", features = ["serde"] }}
        client = {{ path = "{name}/generated-client" }}
        serde = "1"
        serde_json = "1"

        [profile.dev]
        debug = false
        "#
    )
}

fn assert_programs_hold(storage: &str) {
    // The target folder is shared, so that serde is built once. The name keeps the builds apart.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden");
    let name = format!("e3d79ee-{storage}");

    let folder = Folder::empty();
    copy_folder(&data("golden"), &folder.path(&name));
    folder.edit(&format!("{name}/sheetc.toml"), "literal", storage);
    folder.sheetc(0, &format!("generate {name}"));

    // The repository's lock file names versions that cargo has downloaded already.
    let lock = fs::read(package().join("../../Cargo.lock")).unwrap();
    folder.write("Cargo.lock", lock);
    folder.write("Cargo.toml", manifest(&name));
    for program in ["program", "saved-game"] {
        let arguments = format!("run --offline --quiet --bin {name}-{program}");
        let mut cargo = folder.command(env!("CARGO"), &arguments);
        cargo.env("CARGO_TARGET_DIR", &target);
        assert_eq!(expect_exit(0, &mut cargo), "all held\n");
    }
}

#[test]
fn the_programs_hold_with_literal_storage() {
    assert_programs_hold("literal");
}

#[test]
fn the_programs_hold_with_packed_storage() {
    assert_programs_hold("packed");
}

#[test]
fn every_type_is_exported_as_it_was() {
    let now = Folder::copy_of("golden").sheetc(0, "export");
    let then = fs::read_to_string(data("golden-export.json")).unwrap();
    assert_eq!(json(&now), json(&then));
}
