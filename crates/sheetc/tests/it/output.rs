//! The names and the contents of what `export`, `template` and `generate` write.

use crate::support::{Folder, assert_contains, tree, unzip};

/// A project in which each of these tables has one column, and this source.
fn tables(names: &[&str], source: &str) -> Folder {
    let mut schema = String::new();
    for name in names {
        schema += &format!("tables.{name} = {{ source = '{source}', columns.id = 'u8' }}\n");
    }
    Folder::project(&schema, &[("rows.csv", "id\n1\n")])
}

fn exported_files(folder: &Folder) -> Vec<String> {
    folder.sheetc("export --out data").exits_with(0);
    let names = tree(&folder.join("data")).into_keys();
    names.filter(|name| name != ".sheetc-export").collect()
}

#[test]
fn exported_files_have_names_that_every_system_can_hold() {
    let folder = tables(&["Con", "NPC", "Npc", "Item"], "rows.csv");
    let expected = ["Con_.json", "Item.json", "NPC.json", "Npc_.json"];
    assert_eq!(exported_files(&folder), expected);
}

#[test]
fn a_table_whose_name_changes_only_in_case_keeps_a_file() {
    let folder = tables(&["NPC"], "rows.csv");
    assert_eq!(exported_files(&folder), ["NPC.json"]);
    folder.edit("sheetc.toml", "NPC", "Npc");
    assert_eq!(exported_files(&folder), ["Npc.json"]);
}

#[test]
fn a_template_gives_each_table_a_sheet_that_excel_allows() {
    let names = [
        "History",
        "MonsterSpawnScheduleForTheNorthernHills",
        "MonsterSpawnScheduleForTheNorthernCoast",
        "MonsterSpawnScheduleForTheNorth",
    ];
    let folder = tables(&names, "all.xlsx");
    let ran = folder.sheetc("template").exits_with(0);
    let parts = unzip(&folder.read_bytes("all.xlsx"));
    let outline = String::from_utf8_lossy(&parts["xl/workbook.xml"]);
    assert_contains(
        &outline,
        "name=\"MonsterSpawnScheduleForTheNorth\" sheetId=\"4\"",
    );
    for given in [
        "History_",
        "MonsterSpawnScheduleForTheNor_2",
        "MonsterSpawnScheduleForTheNor_3",
    ] {
        assert_contains(&outline, &format!("name=\"{given}\""));
        assert_contains(&ran.err, &format!("`#{given}`"));
    }
}

#[test]
fn a_template_is_the_same_on_every_run() {
    let folder = Folder::copy_of(&crate::support::repository().join("sheets"));
    folder.sheetc("template --out first").exits_with(0);
    folder.sheetc("template --out second").exits_with(0);
    assert!(tree(&folder.join("first")) == tree(&folder.join("second")));
    let parts = unzip(&folder.read_bytes("first/items/items.xlsx"));
    let properties = String::from_utf8_lossy(&parts["docProps/core.xml"]);
    assert_eq!(properties.matches("2000-01-01T00:00:00Z").count(), 2);
}

#[test]
fn a_description_is_not_html_in_the_crate() {
    let folder = tables(&["Item"], "rows.csv");
    folder.edit("sheetc.toml", "source", "doc = 'Shown as <name>.', source");
    folder.sheetc("generate").exits_with(0);
    assert_contains(
        &folder.read("generated/src/item.rs"),
        "/// Shown as &lt;name>.",
    );
}

#[test]
fn two_crates_of_one_name_get_a_note() {
    let folder = tables(&["Item"], "rows.csv");
    folder.append(
        "sheetc.toml",
        "rust.crate = 'all'\n[targets.client]\n[targets.server]\n",
    );
    assert_eq!(folder.findings(), ["name-collision line 6"]);
    assert_eq!(folder.check().summary().notes, 1);
    folder.sheetc("generate").exits_with(0);

    folder.append("sheetc.toml", "crate = 'server'\n");
    assert_eq!(folder.findings(), crate::support::NOTHING);
}

#[test]
fn the_size_of_the_whole_crate_decides_the_storage_that_is_not_stated() {
    let schema = "
        tables.A = { source = 'large.csv', columns.list = 'Vec<u8>' }
        tables.B = { source = 'large.csv', columns.list = 'Vec<u8>', storage = 'packed' }
        tables.Stated = { source = 'small.csv', columns.id = 'u8', storage = 'literal' }";
    let row = format!("\"{}\"\n", ["1"; 130].join(","));
    let large = format!("list\n{}", row.repeat(1000));
    let folder = Folder::project(schema, &[("large.csv", &large), ("small.csv", "id\n1\n")]);
    let packed_tables = || {
        folder.sheetc("generate").exits_with(0);
        ["a", "b", "stated"]
            .map(|table| folder.join(&format!("generated/src/{table}.bin")).exists())
    };
    assert_eq!(packed_tables(), [false, true, false]);
    folder.edit("sheetc.toml", ", storage = 'packed'", "");
    assert_eq!(packed_tables(), [true, true, false]);
}

#[test]
fn a_target_that_receives_no_table_gets_a_note() {
    let schema = "targets.client.crate = 'client'
        targets.server.crate = 'server'
        tables.T = { source = 'a.csv', targets = ['server'], columns = { a = 'u8' } }";
    let folder = Folder::project(schema, &[("a.csv", "a\n1\n")]);
    let note = "note: the target `client` receives no table";

    let all = folder.sheetc("generate").exits_with(0).err;
    assert!(all.contains(note) && !all.contains("`server`"), "{all}");
    let one = folder.sheetc("generate --target server").exits_with(0).err;
    assert!(!one.contains(note), "{one}");
}
