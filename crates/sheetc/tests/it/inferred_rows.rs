//! Sheets with no project file: which of them are tables, and which of their rows are records.

use rust_xlsxwriter::Workbook;
use serde_json::{Value, json};
use sheetc::Severity;

use crate::support::{Folder, NOTHING, assert_contains, assert_lacks, rows};

pub fn one(sheet: &str) -> Folder {
    Folder::new(&[("T.csv", sheet)])
}

/// Each warning or error, as `rule cell`.
pub fn alarms(folder: &Folder) -> Vec<String> {
    let report = folder.check();
    let findings = report.findings().iter().zip(folder.findings());
    let alarms = findings.filter(|(finding, _)| finding.severity() > Severity::Note);
    alarms.map(|(_, brief)| brief).collect()
}

pub fn initialised(folder: &Folder) -> String {
    folder.sheetc("init").exits_with(0);
    folder.read("sheetc.toml")
}

/// The export, which must raise no alarm and be the same once `init` has written the schema down.
#[track_caller]
pub fn quiet_export(folder: &Folder) -> Value {
    assert_eq!(alarms(folder), NOTHING, "{}", folder.text());
    let export = folder.export();
    let schema = initialised(folder);
    assert_eq!(alarms(folder), NOTHING, "{schema}");
    assert_eq!(folder.export(), export, "{schema}");
    export
}

/// A workbook `Book.xlsx` with these tabs, each given as its name and its text as a CSV.
fn with_tabs(tabs: &[(&str, &str)]) -> Folder {
    let mut book = Workbook::new();
    for (name, text) in tabs {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (line, row) in text.lines().zip(0..) {
            for (cell, col) in line.split(',').zip(0..) {
                sheet.write(row, col, cell).unwrap();
            }
        }
    }
    let folder = Folder::new(&[]);
    folder.write("Book.xlsx", book.save_to_buffer().unwrap());
    folder
}

pub fn table_names(export: &Value) -> Vec<&str> {
    let names = export.as_object().unwrap().keys();
    names.map(String::as_str).collect()
}

fn gear(count: usize) -> String {
    rows("id,level,price,weight", count, |at| {
        format!("{},{},{},{}", 100 + at, at + 1, 7 * at + 3, at % 5 + 20)
    })
}

#[test]
fn the_names_are_found_among_any_other_rows() {
    const NAMES: &str = "id,title,speed";
    const TYPES: &str = "int,string,int";
    const WORDS: &str = "고유 번호,펫 이름,속도";
    let preambles = [
        &[WORDS, TYPES, "2,2,2", NAMES][..],
        &["2,2,2", TYPES, NAMES],
        &[NAMES, TYPES, "3,1,2", WORDS],
        &["c,s,cs", NAMES],
        &[NAMES, "cs,client,cs"],
        &[TYPES, "key,client,server", NAMES],
        &[NAMES, ",,m/s"],
        &[NAMES, TYPES, "default,,5"],
        &["Its number,Its name,How fast", NAMES],
        &["id:key,title,speed"],
        &["id(int),title(string),speed(int)"],
    ];
    for preamble in preambles {
        let sheet = rows(&preamble.join("\n"), 6, |at| {
            format!("{},Pet number {at},{}", 900 + at, 11 + at)
        });
        let first = json!({"id": 900, "title": "Pet number 0", "speed": 11});
        assert_eq!(quiet_export(&one(&sheet))["T"][0], first, "{preamble:?}");
    }
}

#[test]
fn a_type_after_a_name_is_the_column_s() {
    let schema = initialised(&one("id:int,speed:float\n1,5\n2,6\n"));
    assert_contains(&schema, r#"speed = "f32""#);
}

#[test]
fn export_groups_are_no_description() {
    let sheet = "##var,id,cost\n##type,int,int\n##group,\"c,s\",\"c,s\"\n,1,5\n,2,6\n";
    assert_lacks(&initialised(&one(sheet)), "doc =");
}

#[test]
fn plain_sheets_settle_the_rows_of_a_doubtful_one() {
    let plain = "id,cost\nint,int\n编号,价格\n1,5\n2,6\n";
    let words = "code,line\nstring,string\n编号,台词\nhi,Good day\nbye,Farewell\n";
    let folder = Folder::new(&[("A.csv", plain), ("B.csv", plain), ("T.csv", words)]);
    assert_eq!(quiet_export(&folder)["T"][0]["code"], "hi");
}

#[test]
fn unreal_s_headers_are_no_comment() {
    let folder = one("---,Mesh,Title\nHero_1,SM_A,First one\nHero_2,SM_B,Second one\n");
    assert_eq!(quiet_export(&folder)["T"][0]["Mesh"], "SM_A");
}

#[test]
fn a_sheet_with_no_figures_may_describe_its_columns() {
    for preamble in [
        "id,sound\nstring,string\nIts own name,What is heard",
        "Its own name,What is heard\nstring,string\nid,sound",
    ] {
        let folder = one(&format!("{preamble}\narrow,whiz\nbolt,zap\nfire,roar\n"));
        let first = json!({"id": "arrow", "sound": "whiz"});
        assert_eq!(quiet_export(&folder)["T"][0], first, "{preamble}");
    }
}

#[test]
fn names_and_types_may_start_as_comments_do() {
    let folder = one("#,Items,,\n#,Id,,Hp\n#,int,,int\n#,编号,备注,血量\n,1,剑,5\n,2,刀,6\n");
    assert_eq!(quiet_export(&folder)["T"][0], json!({"Id": 1, "Hp": 5}));
}

#[test]
fn a_tag_anywhere_in_the_corner_turns_a_sheet() {
    let folder = one("##var#column,##type,\nlives,int,3\ngold,int,50\n");
    assert_contains(&initialised(&folder), "transposed = true");
}

#[test]
fn a_sheet_with_no_headers_keeps_its_first_row() {
    for sheet in [
        "1,100,5\n2,200,6\n3,300,7\n4,400,8\n",
        "axe,100,5\nbow,200,6\ncap,300,7\nmace,400,8\n",
        "npc_1,line_1\nnpc_2,line_2\nnpc_3,line_3\nnpc_4,line_4\n",
    ] {
        let folder = one(sheet);
        assert_eq!(
            quiet_export(&folder)["T"].as_array().unwrap().len(),
            4,
            "{sheet}"
        );
        assert_contains(&folder.read("sheetc.toml"), "headerless = true");
    }
}

#[test]
fn headers_alone_are_an_empty_table() {
    let folder = Folder::new(&[("A.csv", "id\n"), ("B.txt", "code\tcost\n")]);
    assert_eq!(quiet_export(&folder), json!({"A": [], "B": []}));
}

#[test]
fn commented_rows_stay_comments_when_they_are_most() {
    let folder = one("id,cost\n#axe,1\n#bow,2\n#cap,3\nmace,4\n");
    assert_eq!(
        quiet_export(&folder)["T"],
        json!([{"id": "mace", "cost": 4}])
    );
}

#[test]
fn headings_totals_end_marks_and_filler_are_no_records() {
    let records = "s1,1,7\ns2,2,14\ns3,3,21\n";
    let more = "a1,1,8\na2,2,16\n";
    for (body, kind) in [
        (format!("Swords,,\n{records}Axes,,\n{more}"), "headings"),
        (format!("{records}Expansion,,\n{more}"), "headings"),
        (format!("{records}{more}Total,,66\n"), "totals"),
        (format!("{records}{more},9,66\n"), "totals"),
        (format!("{records}{more}<END>,,\n"), "end"),
        (format!("{records}{more},,0\n,,0\n,,#N/A\n"), "filler"),
    ] {
        let folder = one(&format!("id,level,price\n{body}"));
        assert_eq!(folder.rules_broken(), ["skipped-row"], "{body}");
        assert_eq!(quiet_export(&folder)["T"].as_array().unwrap().len(), 5);
        assert_contains(
            &folder.read("sheetc.toml"),
            &format!("skip_rows = [\"{kind}\"]"),
        );
    }
}

#[test]
fn a_record_called_average_is_a_record() {
    let folder = one("name,hp,gold\nEasy,10,5\nHard,90,50\nAverage,20,9\n");
    assert_eq!(quiet_export(&folder)["T"][2]["hp"], 20);
}

#[test]
fn a_stray_row_is_one_warning_and_changes_no_guess() {
    let without_comments = |schema: String| -> Vec<String> {
        let lines = schema.lines().filter(|line| !line.starts_with('#'));
        lines.map(str::to_owned).collect()
    };
    let sound = without_comments(initialised(&one(&gear(12))));
    for (stray, alarm) in [
        ("150,4,,", "missing-value C8"),
        ("150,,,", "missing-value B8"),
        ("ask Kim about these,,,", "missing-value A8"),
        ("TODO,,,", "missing-value A8"),
        (",4,30,21", "missing-value A8"),
        (",,1.5,", "missing-value A8"),
    ] {
        let folder = one(&gear(12).replace("\n106,", &format!("\n{stray}\n106,")));
        assert_eq!(alarms(&folder), [alarm], "{stray}");
        assert_eq!(folder.export()["T"][12]["id"], 111, "{stray}");
        assert_eq!(without_comments(initialised(&folder)), sound, "{stray}");
    }
}

#[test]
fn short_rows_that_are_a_habit_are_records() {
    let sheet = gear(12) + "150,,,\n151,,,\n152,,,\n";
    assert_eq!(quiet_export(&one(&sheet))["T"][14]["id"], 152);
}

#[test]
fn tabs_beside_a_table_are_left_out_with_a_note() {
    let items = gear(5);
    for (name, text) in [
        (
            "Sheet2",
            "Column,Type,Meaning\nid,int,Its number\nlevel,int,Who may wear it",
        ),
        (
            "About",
            "What,Meaning\nid,Its number\nprice,In gold\nprice,Doubled",
        ),
        (
            "Log",
            "Date,Author,Change\n2024-01-02,Kim,Prices\n2024-01-02,Lee,Levels",
        ),
        ("calc", "level,curve\n1,5\n1,6"),
        ("_wip", "id,power\n1,5\n1,6"),
        ("Sheet3", "5,6,7\n8,9,10"),
        ("Item (2)", &items),
        ("Item_old", &items),
    ] {
        let folder = with_tabs(&[("Item", &items), (name, text)]);
        assert_eq!(folder.findings(), ["skipped-row"], "{name}");
        assert_eq!(table_names(&quiet_export(&folder)), ["Item"], "{name}");
    }
}

#[test]
fn an_untagged_tab_among_tagged_ones_is_left_out() {
    let folder = with_tabs(&[
        ("Item", "##var,id,cost\n,1,5\n,2,6"),
        ("Costs", "id,cost\n1,5\n1,6"),
    ]);
    assert_eq!(table_names(&quiet_export(&folder)), ["Item"]);
}

#[test]
fn a_tab_with_ids_of_its_own_is_a_table_whatever_its_name() {
    let folder = with_tabs(&[
        ("Item", &gear(5)),
        ("Guide", "id,step\n1,5\n2,6"),
        ("Stat", "name,about\nlevel,How strong\nweight,How heavy"),
    ]);
    assert_eq!(table_names(&quiet_export(&folder)).len(), 3);
}

#[test]
fn a_copy_of_a_file_is_left_out() {
    let items = gear(5);
    let folder = Folder::new(&[
        ("Item.csv", &items),
        ("Item - 복사본.csv", &gear(3)),
        ("backup/Item.csv", &items),
    ]);
    assert_contains(&folder.text(), "a copy of `Item.csv`");
    assert_eq!(table_names(&quiet_export(&folder)), ["Item"]);
}

#[test]
fn a_header_that_repeats_on_purpose_is_one_note() {
    let folder = one("id,x,cost,x,size,x,x\n1,a,5,b,6,c,d\n2,a,7,b,8,c,d\n");
    assert_eq!(folder.findings(), ["duplicate-column D1"]);
    assert_eq!(alarms(&folder), NOTHING);
}

/// Twelve named rows, each with a key that `key` makes of its number, and `extra` in the middle.
fn named_gear(key: fn(usize) -> String, extra: &str) -> Folder {
    let sheet = rows("name,id,price,weight", 12, |at| {
        format!("Gear {at},{},{},{}", key(at), 7 * at + 3, at % 5 + 20)
    });
    one(&sheet.replace("\nGear 6,", &format!("\n{extra}\nGear 6,")))
}

#[test]
fn a_row_with_no_key_is_a_warning_only_if_it_looks_like_a_slip() {
    let number: fn(usize) -> String = |at| (100 + at).to_string();
    let code: fn(usize) -> String = |at| format!("g{at}");
    for (key, meant) in [
        (number, "Unused,,4,20"),
        (number, ",,,\n,,90,20\n,,,"),
        (code, "Bare hands,,4,20"),
    ] {
        let folder = named_gear(key, meant);
        assert_eq!(folder.rules_broken(), ["missing-value"], "{meant}");
        assert_eq!(alarms(&folder), NOTHING, "{meant}");
    }
    for (key, slip) in [
        (number, "Bare hands,,4,20"),
        (code, "Gear 2,,17,"),
        // These words cannot be exported as the numbers that their columns hold.
        (number, ",,late game,"),
        (number, ",,in gold,in kg"),
    ] {
        assert_eq!(
            alarms(&named_gear(key, slip)),
            ["missing-value B8"],
            "{slip}"
        );
    }
}

#[test]
fn gaps_that_have_company_are_notes() {
    for extra in ["900,4,,\n901,5,,\n", ",1,8,20\n,2,9,21\n,3,7,22\n,4,6,23\n"] {
        let folder = one(&gear(120).replace("\n106,", &format!("\n{extra}106,")));
        assert_eq!(alarms(&folder), NOTHING, "{extra}");
    }
}

#[test]
fn rows_that_share_a_key_are_a_warning_only_if_they_look_like_a_slip() {
    let with = |prefix: &str, last: &str| {
        let sheet = rows("id,type,price", 80, |at| format!("{prefix}{at},ship,{at}"));
        one(&format!("{sheet}{last}\n"))
    };
    for (prefix, meant) in [
        ("Mark ", "Mark 3,ship,500"),
        ("m", "m3,gun,500"),
        ("", "0,ship,500"),
        ("", "79,ship,1\n79,ship,2\n79,ship,3"),
    ] {
        let folder = with(prefix, meant);
        assert!(folder.findings()[0].starts_with("duplicate-key"), "{meant}");
        assert_eq!(alarms(&folder), NOTHING, "{meant}");
    }
    for (prefix, slip) in [
        ("Mark ", "Mark 3,ship,3"),
        ("Mark ", "Mark 79,ship,500"),
        ("m", "m3,ship,500"),
        ("", "3,gun,500"),
    ] {
        assert_eq!(alarms(&with(prefix, slip)), ["duplicate-key A82"], "{slip}");
    }
}

#[test]
fn a_space_that_is_trimmed_is_a_note() {
    let folder = one("id,cost\naxe ,1\nbow,2\n");
    assert_eq!(folder.findings(), ["stray-whitespace A2 -> axe"]);
    assert_eq!(alarms(&folder), NOTHING);
}

#[test]
fn string_in_a_row_of_types_does_not_hide_a_list() {
    for cells in [["axe|bow", "bow|cap"], ["\"(\"\"axe\"\",\"\"bow\"\")\""; 2]] {
        let [first, second] = cells;
        let folder = one(&format!("id,items\nint,string\n1,{first}\n2,{second}\n"));
        assert_eq!(
            quiet_export(&folder)["T"][0]["items"],
            json!(["axe", "bow"])
        );
    }
}

#[test]
fn figures_between_the_types_and_the_names_are_no_record() {
    let top = "int,string,int\n2,1,2\nid,name,cost\nid,名称,价格";
    let folder = one(&rows(top, 8, |at| format!("{},n{at},5", 100 + at)));
    assert_eq!(quiet_export(&folder)["T"][0]["id"], json!(100));
}

#[test]
fn settings_below_the_headers_are_no_record_that_lost_its_key() {
    let top = "id,first,last\n,Language,Language";
    let folder = one(&rows(top, 8, |at| format!("{},f{at},l{at}", 100 + at)));
    assert_eq!(alarms(&folder), NOTHING);
}
