//! `cat`, `watch` and `template`.

use std::fs;
use std::time::SystemTime;

use crate::support::{
    Folder, Watch, assert_contains, repository, rows, succeed, table, tree, unzip, workbook,
};

fn prices(axe: u32) -> Vec<u8> {
    workbook(|sheet| {
        sheet.write_row(0, 0, ["id", "price"]).unwrap();
        sheet.write_column(1, 0, ["axe", "::hoe"]).unwrap();
        sheet.write_column(1, 1, [axe, 40]).unwrap();
    })
}

/// The lines that `git diff` shows as removed or added.
fn changed_lines(folder: &Folder) -> Vec<String> {
    const HEADING_LINES: usize = 4;
    folder
        .git("diff")
        .lines()
        .skip(HEADING_LINES)
        .filter(|line| line.starts_with(['+', '-']))
        .map(str::to_owned)
        .collect()
}

#[test]
fn one_changed_price_is_one_changed_line_in_git_diff() {
    let folder = Folder::new(&[(".gitattributes", "*.xlsx diff=sheet\n")]);
    folder.write("items.xlsx", prices(36));
    folder.git("init -q");
    folder.git("add .");
    let cat = format!("'{}' cat", env!("CARGO_BIN_EXE_sheetc"));
    succeed(folder.program("git", "config diff.sheet.textconv").arg(cat));

    folder.write("items.xlsx", prices(37));
    assert_eq!(
        changed_lines(&folder),
        ["-| id: axe | price: 36 |", "+| id: axe | price: 37 |"]
    );
    folder.write("items.xlsx", &prices(37)[..500]);
    assert_contains(&changed_lines(&folder).concat(), "truncated");
}

/// Saves as Excel does: into a temporary file, which then takes the workbook's name.
fn save(folder: &Folder, content: &[u8]) {
    folder.write("1A2B3C00", content);
    fs::rename(folder.join("1A2B3C00"), folder.join("items.xlsx")).unwrap();
}

fn modified(folder: &Folder, name: &str) -> SystemTime {
    folder.join(name).metadata().unwrap().modified().unwrap()
}

#[test]
fn watch_follows_renames_recovers_and_leaves_unchanged_output_alone() {
    let folder = table("items.xlsx", "", "id = 'String', price = 'u32'", prices(36));
    let watch = Watch::start(&folder);
    watch.expect("updated");
    let first_written = modified(&folder, "generated/src/lib.rs");

    save(&folder, &prices(37));
    watch.expect("updated 2 files");

    save(&folder, &prices(38)[..900]);
    watch.expect("nothing was generated");
    assert_contains(&folder.read("generated/src/t.rs"), "price: 37");

    save(&folder, &prices(37));
    watch.expect("up to date");

    folder.edit("sheetc.toml", "u32", "u64");
    watch.expect("updated 2 files");
    assert_eq!(modified(&folder, "generated/src/lib.rs"), first_written);
}

#[test]
fn watch_sees_folders_come_and_go_whole() {
    let folder = Folder::project(
        "tables.T = { source = 'items/**/*.csv', columns.id = 'u8' }",
        &[
            ("items/a.csv", "id\n1\n"),
            (".away/more/b.csv", "id\nmoved\n"),
        ],
    );
    let watch = Watch::start(&folder);
    watch.expect("updated");

    fs::rename(folder.join(".away/more"), folder.join("items/more")).unwrap();
    watch.expect("`moved`");
    folder.write("items/more/b.csv", "id\n2\n");
    watch.expect("updated");
    fs::rename(folder.join("items/more"), folder.join(".away/more")).unwrap();
    watch.expect("updated");

    folder.write("items/new/and/deep/c.csv", "id\ncreated\n");
    watch.expect("`created`");
}

/// Windows lets nobody rename a folder that is being watched.
#[cfg(unix)]
#[test]
fn watch_goes_on_when_its_root_is_replaced() {
    let schema = "format = 1\ntables.T = { source = 'a.csv', columns.id = 'u8' }";
    let folder = Folder::new(&[
        ("sheets/sheetc.toml", schema),
        ("sheets/a.csv", "id\nfirst\n"),
    ]);
    let watch = Watch::start(&folder);
    watch.expect("`first`");

    fs::rename(folder.join("sheets"), folder.join("old")).unwrap();
    folder.write("sheets/sheetc.toml", schema);
    folder.write("sheets/a.csv", "id\nsecond\n");
    watch.expect("`second`");

    fs::remove_dir_all(folder.join("sheets")).unwrap();
    watch.expect("cannot read");
    folder.write("sheets/sheetc.toml", schema);
    folder.write("sheets/a.csv", "id\nthird\n");
    watch.expect("`third`");
    folder.write("sheets/a.csv", "id\nfourth\n");
    watch.expect("`fourth`");
}

#[test]
fn assets_outside_the_root_and_in_structs_are_watched() {
    let schema = "
        format = 1
        structs.Look.fields.icon = { type = 'String', file = '../art/{}.png' }
        tables.T = { source = 'a.csv', columns.look = 'Look' }";
    let sheet = "look\naxe\n";
    let folder = Folder::new(&[("sheets/sheetc.toml", schema), ("sheets/a.csv", sheet)]);
    let instructions = folder.check().cargo_instructions(sheetc::Language::English);
    assert_contains(&instructions.replace('\\', "/"), "../art\n");

    let watch = Watch::start(&folder);
    watch.expect("nothing was generated");
    folder.write("art/axe.png", "");
    watch.expect("updated");
    fs::remove_file(folder.join("art/axe.png")).unwrap();
    watch.expect("nothing was generated");
}

#[test]
fn a_template_has_its_aids_passes_check_and_never_overwrites() {
    let schema = r#"
        enums.Role = { values = ["Farmer"], aliases = { "농부" = "Farmer" } }
        tables.Material = { source = "materials.csv", key = "id", columns.id = "String" }
        [tables.Gear]
        source = "gear.xlsx#Gear"
        key = "id"
        header_row = 2
        [tables.Gear.columns]
        id = { type = "String", doc = "Never reuse one." }
        role = "Role"
        material = "Ref<Material>"
        next = "Option<Ref<Gear>>"
        rating = { type = "[u8; 2]", header = "rating{}" }"#;
    let materials = rows("id", 500, |at| format!("material_{at}"));
    let folder = Folder::project(schema, &[("materials.csv", &materials)]);
    folder.sheetc("template").exits_with(0);
    // The table still reads its CSV file, and not the workbook that was written beside that.
    assert_eq!(folder.findings(), ["unused-sheet"]);
    assert_contains(&folder.text(), "materials.xlsx");

    let xml: String = unzip(&folder.read_bytes("gear.xlsx"))
        .values()
        .map(|content| String::from_utf8_lossy(content))
        .collect();
    for aid in [
        "Never reuse one.",
        "formatCode=\"@\"",
        "'_lists'!$A$1:$A$2",
        "'_lists'!$B$1:$B$500",
        "'Gear'!$A$3:$A$1048576",
        "material_499",
        "rating2",
    ] {
        assert!(xml.contains(aid), "{aid}");
    }

    folder.write("gear.xlsx", "mine");
    assert_contains(&folder.sheetc("template").err, "exists already");
    assert_eq!(folder.read("gear.xlsx"), "mine");
}

#[test]
fn the_templates_of_the_shipped_schemas_have_every_header() {
    let sheets = repository().join("sheets");
    let folder = Folder::new(&[]);
    succeed(folder.command("template --out .").arg(&sheets));
    for (name, content) in tree(&sheets) {
        if name.ends_with(".toml") {
            let schema = String::from_utf8(content).unwrap();
            // Overlays come last in their files, and get no template.
            let tables = schema.split("[overlays.").next().unwrap();
            folder.write(&name, tables.replace(".csv", ".xlsx"));
        }
    }

    let report = folder.check();
    let shipped = sheetc::Project::open(sheets).unwrap().check().unwrap();
    assert_eq!(report.summary().tables, shipped.summary().tables);
    // Empty sheets break rules about their rows, but none about what they are made of.
    for finding in report.findings() {
        for subject in ["column", "file", "sheet", "schema"] {
            assert!(!finding.rule().contains(subject), "{}", folder.text());
        }
    }
}
