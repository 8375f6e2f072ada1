//! Sheets with no project file: what is found in them, and what `init` writes.

use serde_json::json;

use crate::support::{Folder, NOTHING, assert_contains, lines, repository, rows, tree};

fn initialised(folder: &Folder) -> String {
    folder.sheetc("init").exits_with(0);
    folder.read("sheetc.toml")
}

#[test]
fn faults_are_warnings_and_the_data_still_exports() {
    let skills = rows("id,power", 11, |at| match at {
        3 => "503,1O".to_owned(),
        9 => "//509,10".to_owned(),
        10 => "501,10".to_owned(),
        _ => format!("{},10", 500 + at),
    });
    let drops = ["iron", "wood", "hide", "iron", "fang"];
    let monsters = rows("id,skill_id,drop", 12, |at| {
        let skill = if at == 0 { 0 } else { 499 + at };
        let drop = if at == 9 { "wodo" } else { drops[at % 5] };
        format!("m{at},{skill},{drop}")
    });
    let folder = Folder::new(&[
        ("Skill.csv", &skills),
        ("Monster.csv", &monsters),
        ("Item.csv", "id,price\niron,1\nwood,2\nhide,3\nfang,4\n"),
        ("README.txt", "These are the sheets, such as they are.\n"),
    ]);
    assert_eq!(
        folder.findings(),
        [
            "dangling-ref C11 -> wood",
            "dangling-ref B12",
            "dangling-ref B13",
            "unused-sheet",
            "suspicious-value B5 -> 10",
            "skipped-row A11",
            "duplicate-key A12"
        ]
    );
    let report = folder.text();
    assert_contains(&report, "its row is commented out");
    assert_contains(&report, "0 errors");
    assert_eq!(folder.export()["Monster"][11]["skill_id"], 510);
    assert_contains(&folder.sheetc("generate .").err, "sheetc init");
}

#[test]
fn small_numbers_that_overlap_are_no_reference_and_a_plain_name_that_misses_is_one_warning() {
    let stages = rows("id,width", 9, |at| format!("{},5", at + 1));
    let quests = rows("id,count,stage_id", 10, |at| {
        format!("{at},{},{}", at + 1, 700 + at)
    });
    let folder = Folder::new(&[("Stage.csv", &stages), ("Quest.csv", &quests)]);
    assert_eq!(folder.findings(), ["dangling-ref C2"]);
    assert_contains(&initialised(&folder), "count = \"u32\"");
}

/// A title, descriptions and types come before the header.
fn weapons() -> String {
    let heading = lines([
        "무기 목록",
        "아이디,등급,태그,,",
        "int,enum,string[],bool,int",
        "id,grade,tags,twoHanded,_memo",
    ]);
    rows(heading.trim_end(), 6, |at| {
        let id = 10_100 + at * 7;
        let grade = ["Common", "Rare"][at % 2];
        format!("{id},{grade},north|old,{},", at % 2)
    })
}

/// Sheets in the manners of several teams, with two files that are no tables.
fn assorted_sheets() -> Folder {
    let armors = rows("id;weight;added;get", 3, |at| {
        format!("{};1,5;2026-03-0{};-", 20_100 + at * 7, at + 1)
    });
    let drops = lines([
        "##var,group,item1,count1,item2,count2",
        "##,묶음,아이템,개수,,",
        ",1,10100,1,20100,2",
        ",1,10107,1,,",
        ",2,10114,3,20107,1",
        ",2,10121,1,20114,1",
    ]);
    let chests = lines([
        "id,drop_group,cost,size1,size2",
        "wood,1,\"iron:2, hide:1\",1,2",
        "jewel,2,iron:9,2,2",
    ]);
    let notes = lines([
        "How to fill in these sheets before you send them on",
        "Ask whoever owns the drop tables first",
    ]);
    Folder::new(&[
        ("WeaponSheet.csv", &weapons()),
        ("armors.csv", &armors),
        ("drops.csv", &drops),
        ("chests.csv", &chests),
        ("settings.csv", "maxLevel,60\nsellRate,0.4\n"),
        ("notes.csv", &notes),
        ("broken.xlsx", "version https://git-lfs.github.com/spec/v1"),
    ])
}

#[test]
fn init_writes_a_readable_file_that_generates() {
    let folder = assorted_sheets();
    let written = initialised(&folder);
    insta::assert_snapshot!(written);

    folder.sheetc("init").exits_with(2);
    assert_eq!(folder.read("sheetc.toml"), written);

    folder.sheetc("generate").exits_with(0);
    let program = r#"fn main() {
        let drop = catalog::Chests::JEWEL.drop_group().get(0).unwrap();
        println!("{:?}", drop.items().get(1).unwrap().item);
    }"#;
    assert_eq!(folder.run_program(program), "Armors(Armors(20107))\n");
}

#[test]
fn one_file_can_be_exported_and_no_first_row_is_lost() {
    for (text, first) in [
        (
            "id,price\naxe,cheap\nhoe,3\npick,4\nrod,5\n",
            json!({ "id": "axe", "price": "cheap" }),
        ),
        (
            "이름,직업\nfero,smith\naira,cook\n",
            json!({ "이름": "fero", "직업": "smith" }),
        ),
        (
            "name,rate\n007,15%\n010,1\n",
            json!({ "name": "007", "rate": 0.15 }),
        ),
    ] {
        let printed = Folder::new(&[("t.csv", text)]).sheetc("export t.csv").out;
        let exported: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(exported["T"][0], first);
    }
}

#[test]
fn the_shipped_sheets_are_clean_without_their_schemas_too() {
    for (system, wanted) in [
        ("items", &["spelling AH1 -> criticalDeviation"][..]),
        ("village", &NOTHING),
        ("artefacts", &NOTHING),
        ("treasure", &NOTHING),
        ("tactics", &NOTHING),
    ] {
        let folder = Folder::new(&[]);
        for (name, bytes) in tree(&repository().join("sheets").join(system)) {
            if !name.ends_with(".toml") {
                folder.write(&name, bytes);
            }
        }
        assert_eq!(folder.findings(), wanted, "{}", folder.text());
        initialised(&folder);
        folder.sheetc("generate").exits_with(0);
    }
}

/// The findings in a sheet that is beside a table of the items 1001 to 1009.
fn findings_in(sheet: &str) -> Vec<String> {
    let items = rows("id", 9, |at| (1001 + at).to_string());
    Folder::new(&[("Item.csv", &items), ("t.csv", sheet)]).findings()
}

#[test]
fn a_lone_oddity_is_reported_and_not_explained_away() {
    let shops = rows("id,item_id", 8, |at| format!("s{at},{}", 1001 + at));
    let unknown_item = shops.replace("1006", "9999");
    assert_eq!(findings_in(&unknown_item), ["dangling-ref B7"]);

    let levels = rows("level,exp", 30, |at| format!("{at},{}", at * 10));
    let repeated_level = levels.replace("\n5,", "\n4,");
    assert_eq!(findings_in(&repeated_level), ["duplicate-key A7"]);

    let days = rows("id,day", 20, |at| format!("{at},2026-03-{:02}", at + 1));
    let impossible_day = days.replace("2026-03-06", "2026-02-30");
    assert_eq!(findings_in(&impossible_day), ["invalid-value B7"]);

    let unfinished = rows("id,hp,atk\nslime,TBD,TBD", 20, |at| format!("m{at},5,6"));
    assert_eq!(
        findings_in(&unfinished),
        ["suspicious-value B2", "suspicious-value C2"]
    );
}

#[test]
fn a_sentence_with_a_comma_is_not_a_list() {
    let sheet = lines([
        "key,text",
        "a,\"Hello, traveler\"",
        "b,\"Farewell, friend\"",
        "c,Quit",
    ]);
    let export = Folder::new(&[("t.csv", &sheet)]).export();
    assert_eq!(export["T"][0]["text"], "Hello, traveler");
}
