//! What is reported, where, and that nothing follows from it.

use crate::support::{Folder, NOTHING, lines, rows, table};

const ITEMS: &str = r#"
[enums.Grade]
values = ["Common", "Rare", "Legendary"]
aliases = { "일반" = "Common" }
[tables.Skill]
source = "skills.csv"
key = "id"
columns = { id = "String" }
[tables.Item]
source = "items.csv"
key = "id"
retired = ["old_*"]
[tables.Item.columns]
id = "String"
name = "String"
price = { type = "u8", max = 200 }
grade = "Grade"
skills = "Vec<Ref<Skill>>"
weight = "f32"
"#;

fn items(sheet: &str) -> Folder {
    Folder::project(
        ITEMS,
        &[("skills.csv", "id\ncleave\nthrust\n"), ("items.csv", sheet)],
    )
}

/// The input above the report, so that the snapshot can be judged alone.
fn shown(folder: &Folder, file: &str) -> String {
    format!("{}\n----\n{}", folder.read(file), folder.text())
}

#[test]
fn every_mistake_is_named_in_one_run() {
    let folder = items(&lines([
        "id,name,price,grade,skills,wieght,memo",
        "axe,나무꾼의 도끼,12O,Common,cleave,1",
        "hoe,농부의 괭이,8,일빈,\"cleave, thrsut\",1",
        "axe,도끼,300,Rare,,1",
        "old_bow,활,201,Rare,\"cleave,,thrust\",",
        "pike ,창,1.5,Rare,#N/A,2",
    ]));
    insta::assert_snapshot!(shown(&folder, "items.csv"));
    insta::assert_snapshot!("json", folder.sheetc("check --format json").out);
}

#[test]
fn every_mistake_in_the_project_file_is_named_in_one_run() {
    let schema = r#"
[lints]
dangling-ref = "off"
unknwon-column = "error"
[enums.Grade]
values = ["Common"]
aliases = { "일반" = "Comon" }
[tables.Item]
sorce = "items.csv"
key = "id"
[tables.Item.columns]
id = "String"
grade = "Option<Graed>"
next = "Ref<Itme>"
price = { type = "u8", default = 300, mx = 5 }
name = { type = "String", min = 1 }
[[tables.Item.rules]]
assert = "prcie > 0"
[[tables.Item.rules]]
assert = "name > 3"
[[tables.Item.rules]]
assert = "grade.is_some()""#;
    let folder = Folder::project(
        schema,
        &[("items.csv", "id,grade,next,price,name\naxe,x,y,cheap,Axe\n")],
    );
    insta::assert_snapshot!(shown(&folder, "sheetc.toml"));
}

#[test]
fn findings_with_one_cause_are_one_entry() {
    let row = |at| format!("i{at},x,1,Rare,skill{at},1");
    let folder = items(&rows("id,name,price,grade,skills,weight", 30, row));
    assert_eq!(folder.findings().len(), 30);
    insta::assert_snapshot!(folder.text());
}

#[test]
fn a_target_that_cannot_be_read_makes_no_reference_dangle() {
    let folder = items("id,name,price,grade,skills,weight\naxe,x,1,Rare,cleave,1\n");

    folder.write("skills.csv", "name,power\ncleave,1\n");
    let wrong_headers = [
        "unknown-column A1",
        "unknown-column B1",
        "missing-column C1",
    ];
    assert_eq!(folder.findings(), wrong_headers);

    folder.write("skills.csv", "id\n#REF!\nthrust\n");
    assert_eq!(folder.findings(), ["error-cell A2"]);

    folder.write("skills.csv", "id\n\"cleave\nthrust\n");
    assert_eq!(folder.findings(), ["malformed-csv A2"]);

    std::fs::rename(folder.join("skills.csv"), folder.join("skils.csv")).unwrap();
    assert_eq!(folder.findings(), ["unreadable-file -> skils.csv"]);
}

#[test]
fn a_bad_key_excuses_only_the_reference_that_it_can_explain() {
    let sheet = "id,next\n12O,1\n1,120\n2,777\n";
    let folder = table("t.csv", "key = 'id'", "id = 'u32', next = 'Ref<T>'", sheet);
    assert_eq!(
        folder.findings(),
        ["invalid-value A2 -> 120", "dangling-ref B4"]
    );
}

#[test]
fn numbered_headers_are_checked_as_groups() {
    let schema = r#"
        [structs.Drop.fields]
        item = "String"
        count = "u8"
        [tables.T]
        source = "t.csv"
        columns.rating = { type = "[u8; 3]", header = "rating{}" }
        columns.drops = { type = "Vec<Drop>", header = { item = "item{}", count = "count{}" } }"#;
    let found = |headers: &str| Folder::project(schema, &[("t.csv", headers)]).findings();
    assert_eq!(found("rating1,Rating_02,rating3,item1,count1"), NOTHING);
    assert_eq!(
        found("rating1,rating3,item1,count1,item2"),
        ["missing-column F1", "missing-column F1"]
    );
    assert_eq!(
        found("rating1,ratnig2,rating3,item1,count1,itme2,count2"),
        [
            "misspelt-column B1 -> rating2",
            "misspelt-column F1 -> item2"
        ]
    );
    assert_eq!(
        found("rating1,rating01,rating2,rating3,item1,count1"),
        ["duplicate-column B1"]
    );
}

#[test]
fn keys_are_unique_across_a_family_and_either_means_one() {
    let schema = r#"
        tables.Item = { abstract = true, key = "id", columns = { id = "String" } }
        tables.A = { extends = "Item", source = "a.csv" }
        tables.B = { extends = "Item", source = "b.csv", columns = { other = "Ref<A, B>" } }"#;
    let folder = Folder::project(
        schema,
        &[
            ("a.csv", "id\nbuckler\n"),
            ("b.csv", "id,other\nbuckler,buckler\n"),
        ],
    );
    assert_eq!(folder.findings(), ["duplicate-key A2", "dangling-ref B2"]);
}

#[test]
fn only_a_true_duplicate_is_a_name_collision() {
    let schema = "\
        [tables.T]
        source = 't.csv'
        key = 'id'
        [tables.T.columns]
        id = 'String'
        all = 'u8'
        'hp%' = 'u8'
        'hp+' = 'u8'
        hp = 'u8'";
    let sheet = "id,all,hp%,hp+,hp\niron-axe,1,1,1,1\niron_axe,1,1,1,1\n";
    let folder = Folder::project(schema, &[("t.csv", sheet)]);
    assert_eq!(
        folder.findings(),
        [
            "name-collision line 7",
            "name-collision line 9",
            "name-collision A3"
        ]
    );

    for (old, new) in [
        ("all = 'u8'", "all = { type = 'u8', rename = 'every' }"),
        ("'hp+' = 'u8'", "'hp+' = { type = 'u8', rename = 'bonus' }"),
        ("key = 'id'", "key = 'id'\nconstants = false"),
    ] {
        folder.edit("sheetc.toml", old, new);
    }
    assert_eq!(folder.findings(), NOTHING);
}

#[test]
fn growth_never_removes_constants_silently() {
    let sheet = rows("id", 10_001, |at| format!("k{at}"));
    let folder = table("t.csv", "key = 'id'", "id = 'String'", sheet);
    assert_eq!(folder.findings(), ["invalid-schema line 2"]);
}

#[test]
fn a_misspelt_group_or_a_wrong_default_is_one_finding() {
    let schema = r#"
        tables.Chest = { source = "chests.csv", key = "id", columns.id = "String" }
        [tables.Drop]
        source = "drops.csv"
        columns.chest = "Ref<Chest>"
        columns.rate = "u8"
        columns.count = { type = "u8", min = 5, default = 1 }
        rules = [{ assert = "rows.sum(|r| r.rate) == 100", group_by = "chest" }]"#;
    let folder = Folder::project(
        schema,
        &[
            ("chests.csv", "id\nwood\n"),
            ("drops.csv", "chest,rate,count\nwood,50,\nwodo,50,\n"),
        ],
    );
    assert_eq!(
        folder.findings(),
        ["dangling-ref A3 -> wood", "invalid-schema line 8"]
    );
}
