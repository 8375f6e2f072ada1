//! `init --update`, and the lines to paste that do the same by hand.

use serde_json::{Value, json};

use crate::support::{
    Folder, NOTHING, assert_contains, assert_lacks, repository, rows, table, tree,
};

const ITEM: &str = "[tables.Item]\nsource = 'items.csv'\nkey = 'id'\ncolumns = { id = 'String' }";
const ITEMS: &str = "id\niron\nwood\nhide\nfang\n";

/// Updates a project, checks what must hold of every update, and returns what was said.
#[track_caller]
fn updated(folder: &Folder) -> String {
    let before = tree(folder.path());
    let passed = folder.check().catalog().is_some();
    let said = folder.sheetc("init --update").exits_with(0).err;
    let after = tree(folder.path());
    assert!(before.keys().eq(after.keys()));
    for (name, old) in &before {
        let mut new = after[name].iter();
        let is_kept = old.iter().all(|byte| new.any(|other| other == byte));
        assert!(is_kept, "{}", folder.read(name));
    }
    assert!(
        !passed || folder.check().catalog().is_some(),
        "{}",
        folder.text()
    );

    let again = folder.sheetc("init --update").exits_with(0).err;
    assert_contains(&again, "nothing to add");
    assert_eq!(tree(folder.path()), after);
    said
}

fn drops() -> String {
    let items = ["iron", "wood", "hide", "fang"];
    rows("id,item_id,count", 12, |at| {
        format!("{},{},{}", 100 + at, items[at % 4], at % 5)
    })
}

fn declarations(folder: &Folder) -> Vec<Value> {
    let report: Value = serde_json::from_str(&folder.sheetc("check --format json").out).unwrap();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|it| it["declaration"].clone()).collect()
}

#[test]
fn a_column_is_written_as_the_others_are() {
    let head = "[tables.T]\nsource = 't.csv'\n";
    for (before, after) in [
        (
            "[tables.T.columns]\nid = 'u8' # key\n\n# end\n",
            "[tables.T.columns]\nid = 'u8' # key\nweight = \"u32\"\n\n# end\n",
        ),
        (
            "columns = { id = 'u8' } # all\n",
            "columns = { id = 'u8', weight = \"u32\" } # all\n",
        ),
        (
            "columns.id = 'u8'\nkey = 'id'\n",
            "columns.id = 'u8'\ncolumns.weight = \"u32\"\nkey = 'id'\n",
        ),
    ] {
        for ending in ["\n", "\r\n"] {
            let file =
                |columns| format!("\u{FEFF}format = 1\n{head}{columns}").replace('\n', ending);
            let folder = Folder::new(&[
                ("sheetc.toml", &file(before)),
                ("t.csv", "id,weight\n1,30\n2,45\n"),
            ]);
            assert_contains(&updated(&folder), "added the column `weight` of `T`");
            assert_eq!(folder.read("sheetc.toml"), file(after));
        }
    }
}

#[test]
fn a_child_in_a_module_gets_its_column_and_a_reference_there() {
    let module = "[tables.Base]\nabstract = true\nkey = 'id'\ncolumns = { id = 'u32', count = 'u8' }\n\n\
                  [tables.Drop]\nextends = 'Base'\nsource = 'drops.csv'\n";
    let folder = Folder::project(
        &format!("include = 'loot/schema.toml'\n{ITEM}"),
        &[
            ("loot/schema.toml", module),
            ("loot/drops.csv", &drops()),
            ("items.csv", ITEMS),
        ],
    );
    updated(&folder);
    assert_contains(
        &folder.read("loot/schema.toml"),
        "'drops.csv'\ncolumns.item_id = \"Ref<Item>\"",
    );
    assert_eq!(folder.findings(), NOTHING);
}

#[test]
fn columns_under_bands_and_over_rows_are_read() {
    let sheet = "id,attack,,defense,\n,min,max,min,max\naxe,11,17,20,30\nbow,12,18,21,31\n";
    let columns = "id = 'String', low = { type = 'u8', header = 'attack.min' }";
    let banded = table("t.csv", "header_rows = 2", columns, sheet);
    updated(&banded);
    assert_eq!(banded.exported_column("attack_max"), json!([17, 18]));
    assert_eq!(banded.exported_column("defense_min"), json!([20, 21]));

    let columns = "id = 'String', item = { type = 'Vec<String>', rows = true }";
    let sheet = "id,item,count\na,rope,20\n,torch,10\nb,gem,30\n";
    let over_rows = table("t.csv", "key = 'id'", columns, sheet);
    updated(&over_rows);
    assert_eq!(over_rows.exported_column("count"), json!([[20, 10], [30]]));
}

#[test]
fn tables_that_divide_a_sheet_get_the_column_where_their_rows_fill_it() {
    let part = |name: &str| {
        format!(
            "[tables.{name}]\nsource = 't.csv'\nwhere = {{ kind = '{name}' }}\ncolumns = {{ id = 'u8' }}\n"
        )
    };
    let sheet = "id,kind,power\n1,A,\n2,B,50\n3,C,70\n";
    let folder = Folder::project(&["A", "B", "C"].map(part).concat(), &[("t.csv", sheet)]);
    assert_lacks(&updated(&folder), "of `A`");
    assert_eq!(folder.export()["C"][0]["power"], 70);
    assert_eq!(folder.findings(), NOTHING);
}

#[test]
fn a_column_that_one_sheet_lacks_breaks_nothing() {
    let folder = Folder::project(
        "[tables.T]\nsource = '*.csv'\ncolumns = { id = 'u8' }",
        &[("a.csv", "id,weight\n1,30\n"), ("b.csv", "id\n2\n")],
    );
    assert_contains(
        &updated(&folder),
        "did not add the column `weight` of `T`: b.csv",
    );
}

#[test]
fn a_new_sheet_refers_to_a_declared_table_under_a_free_name() {
    let schema = ITEM.replace("tables.Item", "tables.Material");
    let folder = Folder::project(
        &format!("skip = 'drafts/*'\nenums.Drop.values = ['A']\n{schema}"),
        &[
            ("items.csv", ITEMS),
            ("Drop.csv", &drops()),
            ("drafts/Old.csv", &drops()),
        ],
    );
    assert_contains(&updated(&folder), "added the table `Drop2` (Drop.csv)");
    let text = folder.read("sheetc.toml");
    assert_contains(&text, "item_id = \"Ref<Material>\"");
    assert_lacks(&text, "Old");
    assert_eq!(folder.findings(), NOTHING);
}

#[test]
fn a_new_sheet_with_faults_is_declared_loosely_and_they_are_named() {
    let faulty = drops() + "100,iron,1\n200,irno,1\n";
    let folder = Folder::project(ITEM, &[("items.csv", ITEMS), ("Drop.csv", &faulty)]);
    let said = updated(&folder);
    assert_contains(&said, "Drop.csv:15, B15");
    assert_eq!(folder.export()["Drop"][13]["item_id"], "irno");
}

#[test]
fn a_new_sheet_keeps_its_own_layout_even_among_tables_in_braces() {
    let folder = Folder::project(
        "tables = { T = { source = 't.csv', columns = { id = 'u8' } } }\n[layout]\nheader_row = 2\ndata_row = 4",
        &[("t.csv", "Title\nid\nthe id\n1\n"), ("Drop.csv", &drops())],
    );
    updated(&folder);
    assert_eq!(folder.export()["Drop"].as_array().unwrap().len(), 12);
}

#[test]
fn variants_follow_the_others_and_slips_are_named() {
    let sheet = "grade,tier,kind,pirce,price\nEpic,Tier4,Staff,1,1\nComon,Tier3,Sword,1,1\nEpic,9,Sword,1,1\n";
    let folder = Folder::project(
        "enums.Grade.values = [\n  'Common', # most\n]\nenums.Tier.values = { Tier3 = 7 }\n\
         enums.Kind = { source = 'kinds.csv', columns = { name = 'name' } }\n\
         [tables.T]\nsource = 't.csv'\ncolumns = { grade = 'Grade', tier = 'Tier', kind = 'Kind', price = 'u8' }",
        &[("t.csv", sheet), ("kinds.csv", "name\nSword\n")],
    );
    let said = updated(&folder);
    assert_contains(&said, "A3 looks like a misspelling of `Common`");
    assert_contains(&said, "D1 looks like a misspelling of `price`");
    let text = folder.read("sheetc.toml");
    assert_contains(&text, "  'Common', # most\n  \"Epic\",\n]");
    assert_contains(&text, "{ Tier3 = 7, Tier4 = 8 }");
    for left_out in ["Comon", "pirce", "Staff", "9"] {
        assert_lacks(&text, left_out);
    }
}

#[test]
fn a_faulty_or_read_only_project_file_changes_nothing() {
    let files = [("items.csv", "id,weight\naxe,3\n"), ("Drop.csv", &drops())];
    let faulty = Folder::project(&format!("{ITEM}\n[tables"), &files);
    let before = tree(faulty.path());
    assert_contains(
        &faulty.sheetc("init --update").exits_with(2).err,
        "sheetc.toml:6",
    );
    assert_eq!(tree(faulty.path()), before);

    let locked = Folder::project("include = 'z/schema.toml'", &files);
    locked.write("z/schema.toml", ITEM.replace("items", "../items"));
    let module = locked.join("z/schema.toml");
    let mut permissions = module.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(module, permissions).unwrap();
    let before = tree(locked.path());
    assert_contains(
        &locked.sheetc("init --update").exits_with(2).err,
        "read-only",
    );
    assert_eq!(tree(locked.path()), before);
}

#[test]
fn with_no_project_file_it_is_init_and_a_current_project_stays_as_it_is() {
    let folder = Folder::new(&[("Drop.csv", &drops())]);
    assert_contains(&folder.sheetc("init --update").exits_with(0).err, "wrote");
    assert_contains(
        &folder.sheetc("init --update --lang ko").err,
        "추가할 것이 없어",
    );
    let own = Folder::copy_of(&repository().join("sheets"));
    assert_contains(&updated(&own), "nothing to add");
}

#[test]
fn the_lines_to_paste_mend_their_findings() {
    let folder = Folder::project(
        "[enums.Grade]\nvalues = ['Common']\n[tables.T]\nsource = 't.csv'\n[tables.T.columns]\ngrade = 'Grade'",
        &[("t.csv", "grade,drop rate\nEpic,0.5\nComon,0.25\n")],
    );
    let column = r#"drop_rate = { type = "f64", header = "drop rate" }"#;
    let values = r#"values = ["Common", "Epic"]"#;
    assert_eq!(
        declarations(&folder),
        [json!(column), json!(values), Value::Null]
    );
    assert_contains(
        &folder.text(),
        &format!("`columns` of `T` (sheetc.toml:4): {column}\n"),
    );

    folder.append("sheetc.toml", column);
    folder.edit("sheetc.toml", "values = ['Common']", values);
    assert_eq!(folder.findings(), ["unknown-variant A3 -> Common"]);
}

#[test]
fn a_column_that_every_child_has_goes_to_the_parent() {
    let folder = Folder::project(
        "tables.Base = { abstract = true, columns = { id = 'u8' } }\n\
         tables.A = { extends = 'Base', source = 'a.csv' }\n\
         tables.B = { extends = 'Base', source = 'b.csv' }",
        &[
            ("a.csv", "id,weight,reach\n1,30,20\n"),
            ("b.csv", "id,weight\n2,0.5\n"),
        ],
    );
    let said = updated(&folder);
    assert_contains(&said, "`weight` of `Base`");
    assert_contains(&said, "`reach` of `A`");
    assert_eq!(folder.export()["B"][0]["weight"], 0.5);
}

#[test]
fn the_project_s_marker_for_none_makes_a_new_table_s_column_optional() {
    let folder = Folder::project(
        &format!("layout.nulls = ['0']\n{ITEM}"),
        &[("items.csv", ITEMS), ("Drop.csv", &drops())],
    );
    updated(&folder);
    assert_contains(&folder.read("sheetc.toml"), "count = \"Option<u32>\"");
}
