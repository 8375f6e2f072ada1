//! Sheets with no project file: what is found in them, and what `init` writes.

use serde_json::json;

use crate::support::{Folder, repository, tree};

fn rows(header: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    (0..count).fold(format!("{header}\n"), |text, at| text + &row(at) + "\n")
}

fn initialised(folder: &Folder) -> String {
    assert_eq!(folder.sheetc("init").code, 0);
    folder.read("sheetc.toml")
}

#[test]
fn faults_are_warnings_and_the_data_still_exports() {
    let skills = rows("id,power", 10, |at| {
        format!(
            "{}{},{}",
            if at == 9 { "//" } else { "" },
            500 + at,
            if at == 3 { "1O" } else { "10" }
        )
    }) + "501,10\n";
    let monsters = rows("id,skill_id,drop", 12, |at| {
        format!(
            "m{at},{},{}",
            if at == 0 { 0 } else { 499 + at },
            ["iron", "wood", "hide", "iron", "fang", "wodo"][at % 5 + usize::from(at == 9)]
        )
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
            "suspicious-value B5 -> 10",
            "skipped-row A11",
            "duplicate-key A12"
        ]
    );
    assert!(
        folder.text().contains("its row is commented out") && folder.text().contains("0 errors")
    );
    assert_eq!(folder.export()["Monster"][11]["skill_id"], 510);
    assert!(folder.sheetc("generate .").err.contains("sheetc init"));
}

#[test]
fn small_numbers_that_overlap_are_no_reference_and_a_plain_name_that_misses_is_one_warning() {
    let folder = Folder::new(&[
        (
            "Stage.csv",
            &rows("id,width", 9, |at| format!("{},5", at + 1)),
        ),
        (
            "Quest.csv",
            &rows("id,count,stage_id", 10, |at| {
                format!("{at},{},{}", at + 1, 700 + at)
            }),
        ),
    ]);
    assert_eq!(folder.findings(), ["dangling-ref C2"]);
    assert!(initialised(&folder).contains("count = \"u32\""));
}

#[test]
fn init_writes_a_readable_file_that_generates() {
    let folder = Folder::new(&[
        (
            "WeaponSheet.csv",
            &rows(
                "무기 목록\n아이디,등급,태그,,\nint,enum,string[],bool,int\nid,grade,tags,twoHanded,_memo",
                6,
                |at| {
                    format!(
                        "{},{},north|old,{},",
                        10_100 + at * 7,
                        ["Common", "Rare"][at % 2],
                        at % 2
                    )
                },
            ),
        ),
        (
            "armors.csv",
            &rows("id;weight;added;get", 3, |at| {
                format!("{};1,5;2026-03-0{};-", 20_100 + at * 7, at + 1)
            }),
        ),
        (
            "drops.csv",
            "##var,group,item1,count1,item2,count2\n##,묶음,아이템,개수,,\n,1,10100,1,20100,2\n,1,10107,1,,\n,2,10114,3,20107,1\n,2,10121,1,20114,1\n",
        ),
        (
            "chests.csv",
            "id,drop_group,cost,size1,size2\nwood,1,\"iron:2, hide:1\",1,2\njewel,2,iron:9,2,2\n",
        ),
        ("settings.csv", "maxLevel,60\nsellRate,0.4\n"),
        (
            "notes.csv",
            "How to fill in these sheets before you send them on\nAsk whoever owns the drop tables first\n",
        ),
        ("broken.xlsx", "version https://git-lfs.github.com/spec/v1"),
    ]);
    let written = initialised(&folder);
    insta::assert_snapshot!(written);
    assert_eq!(
        (folder.sheetc("init").code, folder.read("sheetc.toml")),
        (2, written)
    );
    assert_eq!(folder.sheetc("generate").code, 0, "{}", folder.text());
    let program = "fn main() { let drop = catalog::Chests::JEWEL.drop_group().get(0).unwrap(); println!(\"{:?}\", drop.items().get(1).unwrap().item); }";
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
        let exported: serde_json::Value =
            serde_json::from_str(&Folder::new(&[("t.csv", text)]).sheetc("export t.csv").out)
                .unwrap();
        assert_eq!(exported["T"][0], first);
    }
}

#[test]
fn the_shipped_sheets_are_clean_without_their_schemas_too() {
    for system in ["items", "village", "artefacts", "treasure", "tactics"] {
        let folder = Folder::new(&[]);
        tree(&repository().join("sheets").join(system))
            .iter()
            .filter(|(name, _)| !name.ends_with(".toml"))
            .for_each(|(name, bytes)| folder.write(name, bytes));
        let wanted = if system == "items" {
            &["spelling AH1 -> criticalDeviation"][..]
        } else {
            &[]
        };
        assert_eq!(folder.findings(), wanted, "{}", folder.text());
        initialised(&folder);
        assert_eq!(folder.sheetc("generate").code, 0, "{}", folder.text());
    }
}

#[test]
fn a_lone_oddity_is_reported_and_not_explained_away() {
    let unless = |at: usize, odd: &str, usual: String| if at == 5 { odd.to_owned() } else { usual };
    let items = rows("id", 9, |at| (1001 + at).to_string());
    for (sheet, found) in [
        (
            rows("id,item_id", 8, |at| {
                format!("s{at},{}", unless(at, "9999", (1001 + at).to_string()))
            }),
            &["dangling-ref B7"][..],
        ),
        (
            rows("level,exp", 30, |at| {
                format!("{},{}", unless(at, "4", at.to_string()), at * 10)
            }),
            &["duplicate-key A7"],
        ),
        (
            rows("id,day", 20, |at| {
                format!(
                    "{at},{}",
                    unless(at, "2026-02-30", format!("2026-03-{:02}", at + 1))
                )
            }),
            &["invalid-value B7"],
        ),
        (
            rows("id,hp,atk\nslime,TBD,TBD", 20, |at| format!("m{at},5,6")),
            &["suspicious-value B2", "suspicious-value C2"],
        ),
    ] {
        assert_eq!(
            Folder::new(&[("Item.csv", &items), ("t.csv", &sheet)]).findings(),
            found,
            "{sheet}"
        );
    }
    let lines = Folder::new(&[(
        "t.csv",
        "key,text\na,\"Hello, traveler\"\nb,\"Farewell, friend\"\nc,Quit\n",
    )]);
    assert_eq!(lines.export()["T"][0]["text"], "Hello, traveler");
}
