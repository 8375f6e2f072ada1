//! Layouts that are found with no project file, and look-alikes that must stay as they are.

use rust_xlsxwriter::{Format, Table, TableColumn, Workbook, Worksheet};
use serde_json::{Value, json};

use crate::support::{Folder, assert_contains, assert_lacks, lines, workbook};

/// The export with no project file, and the file that `init` then writes. Under that file, the
/// sheets must be as clean and export the same.
#[track_caller]
fn inferred(folder: &Folder) -> (Value, String) {
    let export = folder.export();
    assert_contains(&folder.text(), "0 warnings");
    folder.sheetc("init").exits_with(0);
    assert_eq!(folder.export(), export);
    assert_contains(&folder.text(), "0 warnings");
    (export, folder.read("sheetc.toml"))
}

/// The records of a CSV file with these lines.
#[track_caller]
fn records<const N: usize>(text: [&str; N]) -> Value {
    inferred(&Folder::new(&[("t.csv", &lines(text))])).0["T"].take()
}

/// The project file that is written for a CSV file with these lines.
#[track_caller]
fn schema<const N: usize>(text: [&str; N]) -> String {
    let folder = Folder::new(&[("t.csv", &lines(text))]);
    folder.sheetc("init").exits_with(0);
    folder.read("sheetc.toml")
}

fn fill(sheet: &mut Worksheet, text: &[&str]) {
    for (line, row) in text.iter().zip(0..) {
        for (cell, col) in line.split(',').zip(0..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, col, number).unwrap(),
                Err(_) => sheet.write(row, col, cell).unwrap(),
            };
        }
    }
}

fn merge(sheet: &mut Worksheet, first: (u32, u16), last: (u32, u16), text: &str) {
    let plain = Format::new();
    sheet
        .merge_range(first.0, first.1, last.0, last.1, text, &plain)
        .unwrap();
}

fn with_workbook(bytes: Vec<u8>) -> Folder {
    let folder = Folder::new(&[]);
    folder.write("t.xlsx", bytes);
    folder
}

#[test]
fn a_merged_header_is_a_list_or_a_struct_or_only_wide() {
    let folder = with_workbook(workbook(|sheet| {
        fill(
            sheet,
            &["id", "rat,101,102,103,tail,2,grey", "bat,104,,,,,black"],
        );
        merge(sheet, (0, 1), (0, 3), "drops");
        merge(sheet, (0, 4), (0, 5), "loot");
        merge(sheet, (0, 6), (0, 7), "colour");
    }));
    assert_eq!(
        inferred(&folder).0["T"],
        json!([
            { "id": "rat", "drops": [101, 102, 103], "loot": { "value1": "tail", "value2": 2 }, "colour": "grey" },
            { "id": "bat", "drops": [104], "loot": null, "colour": "black" },
        ])
    );
}

#[test]
fn headerless_cells_join_a_column_only_if_they_are_like_its_own() {
    let monsters = records(["id,drops,,,level", "rat,101,102,103,1", "bat,104,,,2"]);
    assert_eq!(monsters[0]["drops"], json!([101, 102, 103]));

    assert_lacks(
        &schema(["id,drops,,level", "rat,101,ask Kim,1", "bat,104,,2"]),
        "span",
    );
    assert_lacks(
        &schema(["id,price,,level", "rat,10,10000,1", "bat,20,20000,2"]),
        "span",
    );
    assert_lacks(
        &schema(["id,kind,,level", "rat,beast,check,1", "bat,bird,todo,2"]),
        "span",
    );
}

#[test]
fn bands_are_structs_or_lists() {
    let weapons = records([
        "Weapons,,,,,,",
        "id,attack,,defense,,slots,",
        ",min,max,min,max,1,2",
        "int,int,int,int,int,int,int",
        "7,11,17,2,3,8,9",
        "8,13,19,5,8,6,4",
    ]);
    assert_eq!(
        weapons[0],
        json!({ "id": 7, "attack": { "min": 11, "max": 17 }, "defense": { "min": 2, "max": 3 }, "slots": [8, 9] })
    );
}

#[test]
fn numbered_bands_are_a_list_and_a_key_stays_outside_its_band() {
    let quests = records([
        "info,,reward1,,reward2,",
        "id,level,item,count,item,count",
        "hunt,1,hide,2,fang,1",
        "dig,2,ore,5,,",
    ]);
    assert_eq!(
        quests[1],
        json!({ "id": "dig", "level": 2, "rewards": [{ "item": "ore", "count": 5 }] })
    );
}

#[test]
fn three_rows_of_headers_nest() {
    let units = records([
        "id,stats,,,",
        ",attack,,defense,",
        ",min,max,min,max",
        "a,1,2,3,4",
        "b,5,6,7,8",
    ]);
    assert_eq!(units[1]["stats"]["defense"], json!({ "min": 7, "max": 8 }));
}

#[test]
fn topics_above_complete_headers_and_descriptions_below_are_no_bands() {
    let with_topics = schema([
        "Basics,,Combat,",
        "id,name,hp,atk",
        "1,rat,5,6",
        "2,bat,7,8",
    ]);
    assert_lacks(&with_topics, "header_rows");
    let described = schema(["id,hp,atk", ",체력,공격력", "1,5,6", "2,7,8"]);
    assert_lacks(&described, "header_rows");
}

#[test]
fn dotted_headers_stay_together() {
    let skills = records([
        "id,attack.min,attack.max,power0.value1,power0.value2,power1.value1,power1.value2",
        "cut,1,2,3,4,5,6",
        "jab,1,2,7,8,,",
    ]);
    assert_eq!(
        skills[1],
        json!({ "id": "jab", "attack": { "min": 1, "max": 2 }, "powers": [{ "value1": 7, "value2": 8 }] })
    );
}

#[test]
fn a_row_of_types_keeps_numbered_headers_apart() {
    let rows = records(["id,value1,value2", "int,int,string", "1,5,6", "2,7,8"]);
    assert_eq!(rows[0], json!({ "id": 1, "value1": 5, "value2": "6" }));
}

#[test]
fn rows_with_no_key_continue_a_record_and_may_refer() {
    let chests = lines([
        "id,level,item_id,count",
        "wood,1,rope,2",
        ",,torch,1",
        "iron,2,gem,1",
        ",,rope,9",
    ]);
    let folder = Folder::new(&[
        ("Chest.csv", &chests),
        ("Item.csv", "id\nrope\ntorch\ngem\n"),
    ]);
    let (export, schema) = inferred(&folder);
    assert_eq!(
        export["Chest"][1]["items"],
        json!([{ "id": "gem", "count": 1 }, { "id": "rope", "count": 9 }])
    );
    assert_contains(&schema, "Ref<Item>");
}

#[test]
fn lists_over_rows_nest() {
    let stages = records([
        "id,wave,monster",
        "cave,1,rat",
        ",,bat",
        ",2,orc",
        "hill,1,elk",
        ",,owl",
    ]);
    assert_eq!(
        stages[0]["waves"],
        json!([{ "wave": 1, "monster": ["rat", "bat"] }, { "wave": 2, "monster": ["orc"] }])
    );
}

#[test]
fn a_key_merged_downwards_is_enough() {
    let folder = with_workbook(workbook(|sheet| {
        fill(sheet, &["id,item", ",rope", ",torch", "iron,gem"]);
        merge(sheet, (1, 0), (2, 0), "wood");
    }));
    assert_eq!(
        inferred(&folder).0["T"][0],
        json!({ "id": "wood", "item": ["rope", "torch"] })
    );
}

#[test]
fn a_forgotten_key_or_a_heading_makes_no_list() {
    assert_lacks(&schema(["id,hp", "a,1", "b,2", ",3", "d,4"]), "rows = true");
    assert_lacks(
        &schema(["kind,id,hp", "beast,a,1", ",b,2", "bird,c,3", ",d,4"]),
        "rows = true",
    );
}

#[test]
fn tables_share_a_sheet_side_by_side_and_one_above_another() {
    let sheet = lines([
        "id,price,,id,power",
        "axe,36,,cleave,7",
        ",,,parry,1",
        ",,,,",
        "Pets,,,,",
        "name,speed,,,",
        "mule,2,,,",
    ]);
    let (export, _) = inferred(&Folder::new(&[("t.csv", &sheet)]));
    assert_eq!(
        export,
        json!({
            "T": [{ "id": "axe", "price": 36 }],
            "T2": [{ "id": "cleave", "power": 7 }, { "id": "parry", "power": 1 }],
            "Pets": [{ "name": "mule", "speed": 2 }],
        })
    );
}

#[test]
fn empty_rows_and_columns_inside_a_table_do_not_split_it() {
    let legend_below = [
        "id,hp,,,",
        "a,1,,,",
        ",,,,",
        ",,,code,meaning",
        ",,,1,common",
    ];
    assert_lacks(&schema(legend_below), "range");
    assert_lacks(&schema(["id,hp,,atk,def", "a,1,,2,3", "b,4,,5,6"]), "range");
    assert_lacks(
        &schema(["id,hp,atk", "a,1,2", ",,", "id,hp,atk", "b,4,5"]),
        "range",
    );
    assert_lacks(
        &schema(["id,hp,atk", "a,1,2", ",,", "boss,high,low", "b,4,5"]),
        "range",
    );
}

#[test]
fn excel_tables_are_read_by_their_names() {
    let table = |name: &str, headers: [&str; 2]| {
        let columns = headers.map(|header| TableColumn::new().set_header(header));
        Table::new().set_name(name).set_columns(&columns)
    };
    let folder = with_workbook(workbook(|sheet| {
        fill(sheet, &["", "axe,36,,cut,7", "hoe,40,,jab,9"]);
        sheet
            .add_table(0, 0, 2, 1, &table("Tools", ["id", "price"]))
            .unwrap();
        sheet
            .add_table(0, 3, 2, 4, &table("Moves", ["name", "power"]))
            .unwrap();
    }));
    let (export, schema) = inferred(&folder);
    assert_eq!(export["Moves"][1], json!({ "name": "jab", "power": 9 }));
    assert_contains(&schema, "range = \"Tools\"");
}

#[test]
fn names_of_folders_and_files_become_a_column() {
    let folder = Folder::new(&[
        ("en/text.csv", "id,line\nhi,Hello\nbye,Bye\n"),
        ("ko/text.csv", "id,line\nhi,안녕\nbye,잘 가\n"),
        ("classes/monk.csv", "level,life\n1,60\n2,70\n"),
        ("classes/rogue.csv", "level,life\n1,45\n2,50\n"),
    ]);
    let (export, schema) = inferred(&folder);
    assert_eq!(
        export["Text"][2],
        json!({ "folder": "ko", "id": "hi", "line": "안녕" })
    );
    assert_eq!(
        export["Classes"][3],
        json!({ "file": "rogue", "level": 2, "life": 50 })
    );
    assert_contains(&schema, "source = \"classes/*.csv\"");
    assert_contains(&schema, "key = [\"file\", \"level\"]");
}

#[test]
fn numbered_tabs_are_one_table() {
    let mut book = Workbook::new();
    for number in 1..=3 {
        let sheet = book
            .add_worksheet()
            .set_name(format!("Floor{number}"))
            .unwrap();
        fill(sheet, &["id,hp", &format!("m{number},5")]);
    }
    let (export, _) = inferred(&with_workbook(book.save_to_buffer().unwrap()));
    assert_eq!(
        export["Floor"][2],
        json!({ "sheet": "Floor3", "id": "m3", "hp": 5 })
    );
}

#[test]
fn tables_that_merely_share_their_headers_stay_apart() {
    let folder = Folder::new(&[
        ("lists/colors.csv", "id,name\n1,red\n2,blue\n"),
        ("lists/shapes.csv", "id,name\n1,ball\n2,cube\n"),
        ("curves/easy.csv", "level,exp\n1,5\n2,9\n"),
        ("curves/hard.csv", "level,exp\n1,8\n2,20\n"),
        ("cost_v1.csv", "rank,gold\n1,5\n"),
        ("cost_v2.csv", "rank,gold\n1,6\n"),
        ("cost_v3.csv", "rank,gold\n1,7\n"),
        ("pets.csv", "id,hard_id\nowl,2\nelk,1\n"),
    ]);
    assert_lacks(&inferred(&folder).1, "from =");
}

#[test]
fn unreal_s_cells_are_lists_and_structs() {
    let spawns = records([
        "---,Id,Tags,Path,Line",
        r#"gate,7,"(""north"",""cold, dry"")","((X=1.5,Y=2),(X=3,Y=4))",(sighs)"#,
        r#"well,8,(),"((Y=6,X=5))","(old, new)""#,
    ]);
    assert_eq!(spawns[0]["name"], "gate");
    assert_eq!(spawns[0]["Tags"], json!(["north", "cold, dry"]));
    assert_eq!(spawns[1]["Path"], json!([{ "X": 5.0, "Y": 6 }]));
    assert_eq!(spawns[1]["Line"], "(old, new)");

    let quoted = records(["id,a", r#"1,"(""1"",""2"")""#, r#"2,"("""",""-"")""#]);
    assert_eq!(quoted[0]["a"], json!(["1", "2"]));
    assert_eq!(quoted[1]["a"], json!(["", "-"]));
}

#[test]
fn unions_in_cells_have_references_inside() {
    let cards = lines([
        "id,effects",
        "1,\"Damage,10,false;SummonMonster,wolf\"",
        "2,\"Damage(7, true); Flee\"",
    ]);
    let folder = Folder::new(&[("Card.csv", &cards), ("Monster.csv", "id\nwolf\nbear\n")]);
    let (export, schema) = inferred(&folder);
    assert_eq!(
        export["Card"][1]["effects"],
        json!([{ "Damage": { "value1": 7, "value2": true } }, { "Flee": null }])
    );
    assert_contains(&schema, "Ref<Monster>");
}

#[test]
fn a_tag_column_is_a_union_only_if_the_kinds_depend_on_it() {
    let cards = records([
        "id,effect,param1,param2",
        "1,Damage,10,false",
        "2,Summon,wolf,",
        "3,Flee,,",
        "4,,,",
    ]);
    assert_eq!(
        cards[1]["effect"],
        json!({ "Summon": { "param1": "wolf" } })
    );
    assert_eq!(cards[3]["effect"], Value::Null);

    assert_lacks(
        &schema(["id,shape,size1,size2", "1,Ball,10,", "2,Crate,3,4"]),
        "unions",
    );
    assert_lacks(
        &schema(["id,cost", "1,\"Iron,2;Wood,4\"", "2,\"Iron,1\""]),
        "unions",
    );
}

#[test]
fn a_sheet_of_enums_defines_those_that_columns_use() {
    let folder = Folder::new(&[
        (
            "enums.csv",
            "Enum,Name,Value,Korean\nSlot,Head,1,머리\nGrade,Common,1,일반\n,Rare,5,희귀\n",
        ),
        ("items.csv", "id,grade\naxe,희귀\nhoe,1\n"),
    ]);
    let (export, schema) = inferred(&folder);
    assert_eq!(
        export["Items"],
        json!([{ "id": "axe", "grade": "Rare" }, { "id": "hoe", "grade": "Common" }])
    );
    assert_contains(&schema, "[enums.Grade]\nsource = \"enums.csv\"");
}

#[test]
fn a_tagged_sheet_has_its_bands_and_rows() {
    let stages = records([
        "##var,id,size,,*waves,,,cost,",
        "##type,int,Size,,\"list,Wave\",,,Cost,",
        "##var,,w,h,delay,*spawns,,,",
        "##var,,,,,monster,count,,",
        ",1,3,4,10,rat,2,gold,5",
        ",,,,,bat,1,,",
        ",,,,20,orc,1,,",
        ",2,5,6,30,elk,3,gems,1",
    ]);
    assert_eq!(stages[0]["size"], json!({ "w": 3, "h": 4 }));
    assert_eq!(stages[0]["cost"], json!({ "value1": "gold", "value2": 5 }));
    assert_eq!(
        stages[0]["waves"][0]["*spawns"][1],
        json!({ "monster": "bat", "count": 1 })
    );
    assert_eq!(stages[0]["waves"][1]["delay"], 20);
}

#[test]
fn one_of_the_opening_comments_names_the_columns() {
    let expected = records(["name,size,hp", "Rat,small,3", "Ogre,large,40"]);
    for names in [
        "# name,size,hp",
        "//name,size,hp",
        "; Columns: name,size,hp",
    ] {
        let found = records([
            "# Monsters, by depth",
            names,
            "# size: small,medium,large",
            "Rat,small,3",
            "Ogre,large,40",
        ]);
        assert_eq!(found, expected, "{names}");
    }
}

#[test]
fn a_longer_list_in_a_later_comment_is_not_the_names() {
    let found = records([
        "# name,hp,mp,kind",
        "# ice,fire,dark,holy,wind",
        "Rat,3,0,ice",
        "Imp,7,9,fire",
    ]);
    assert_eq!(
        found,
        records(["name,hp,mp,kind", "Rat,3,0,ice", "Imp,7,9,fire"])
    );
}

#[test]
fn a_marked_first_header_beside_the_key_stays_a_memo() {
    let found = records(["#why,id,hp", "weak,1,3", "strong,2,40"]);
    assert_eq!(found, records(["id,hp", "1,3", "2,40"]));
}

#[test]
fn commented_names_that_lack_the_last_column_shift_no_row() {
    let rows: Vec<String> = (1..9).map(|id| format!("{id},5,6,7,8\n")).collect();
    let text = format!("# id,hp,mp,speed\n{}", rows.concat());
    assert_contains(&Folder::new(&[("t.csv", &text)]).text(), "0 errors");
}

#[test]
fn headers_are_found_below_any_opening() {
    let table = "id,name,hp,mp\n1,Rat,3,0\n2,Ogre,40,5\n3,Imp,7,9\n";
    let expected = inferred(&Folder::new(&[("t.csv", table)])).0;
    let comments = "# a remark\n".repeat(20);
    let titles = "A title\n".repeat(14);
    for opening in [
        &comments,
        &titles,
        "3\n",
        "3,4\n",
        "0,1,2,3\n",
        "Version,12\n\n",
    ] {
        let folder = Folder::new(&[("t.csv", &format!("{opening}{table}"))]);
        assert_eq!(inferred(&folder).0, expected, "{opening}");
    }
}

#[test]
fn records_below_comments_may_have_no_headers() {
    let written = schema(["# Drops", "1,5,20", "2,6,30", "3,9,45"]);
    assert_contains(&written, "headerless = true");
}

#[test]
fn a_text_file_may_pad_its_headers_with_a_tab() {
    let folder = Folder::new(&[("t.txt", "id\thp\t\n1\t3\n2\t40\n")]);
    assert_eq!(inferred(&folder).0["T"], records(["id,hp", "1,3", "2,40"]));
}
