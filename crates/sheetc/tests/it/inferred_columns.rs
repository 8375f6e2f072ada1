//! What a column is taken to hold when there is no project file.

use rust_xlsxwriter::Format;
use serde_json::{Value, json};

use crate::support::{Folder, NOTHING, assert_contains, lines, record, rows, table, workbook};

/// A table `T` of an id and one more column, which has these cells.
fn with_column(header: &str, cells: &[&str]) -> String {
    rows(&format!("id,{header}"), cells.len(), |at| {
        let line = record([format!("r{at}").as_str(), cells[at]]);
        line.trim_end().to_owned()
    })
}

/// The column's values, which must be the same and as clean under the file that `init` writes.
#[track_caller]
fn values(header: &str, cells: &[&str]) -> Value {
    let folder = Folder::new(&[("t.csv", &with_column(header, cells))]);
    assert_contains(&folder.text(), "0 warnings");
    let export = folder.export();
    folder.sheetc("init").exits_with(0);
    assert_eq!(folder.export(), export, "{cells:?}");
    let name = header.lines().next().unwrap();
    let records = export["T"].as_array().unwrap();
    records.iter().map(|record| record[name].clone()).collect()
}

/// The findings in a column that stands beside tables of items and ores.
fn findings(header: &str, cells: &[String]) -> Vec<String> {
    let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
    let items = rows("id,price", 30, |at| format!("{},5", 4001 + at * 7));
    let sheet = with_column(header, &cells);
    Folder::new(&[("Item.csv", &items), ("t.csv", &sheet)]).findings()
}

/// Twelve cells of a form in which `A` and `B` stand for the ids of items.
fn cells_like(form: &str) -> Vec<String> {
    let id = |row: usize| (4001 + row * 7).to_string();
    let cell = |at| form.replace('A', &id(at)).replace('B', &id(at + 1));
    (0..12).map(cell).collect()
}

#[test]
fn a_text_that_could_mean_two_things_is_kept_as_typed() {
    for cells in [
        &["1.9", "1.10", "1.11"][..],
        &["1.2", "1.20", "3"],
        &["007", "12"],
        &["3,5", "4,25", "7"],
        &["1.200", "2.500", "950"],
        &["100,200", "300,400"],
        &["100 200", "300 400"],
        &["1/2", "1/3", "2/3"],
        &["1_1", "1_2", "2_1"],
        &["10:00~12:30", "13:00~14:30", "15:00~16:30"],
        &["icons/axe", "icons/bow", "maps/axe"],
        &["Iron Ore", "Ore Bag", "Bag Iron"],
        &["Open the old door now", "-", "Close it"],
        &["atk*0.5", "atk*1.5", "def*2"],
        &["<color=#F00>1</color>", "<color=#0F0>2</color>"],
        &[r#"{{"a","b"},{"c","d"}}"#, r#"{{"e","f"}}"#],
        &["{0} of {1}", "{0} left", "{0}"],
    ] {
        assert_eq!(values("rate", cells), json!(cells));
    }
}

#[test]
fn the_column_or_its_header_may_show_what_a_number_means() {
    assert_eq!(
        values("rate", &["100,200", "1,000"]),
        json!([100_200, 1000])
    );
    assert_eq!(values("rate", &["1.200", "2.75"]), json!([1.2, 2.75]));
    assert_eq!(values("rate", &["0.50", "0.5"]), json!([0.5, 0.5]));
    assert_eq!(
        values("rate", &["3,5", "1,2,4"]),
        json!([[3, 5], [1, 2, 4]])
    );
    assert_eq!(values("tag_ids", &["3,5", "4"]), json!([[3, 5], [4]]));
    assert_eq!(values("tag_ids", &["100,200"]), json!([[100, 200]]));
    assert_eq!(
        values("version", &["1.10", "2.25"]),
        json!(["1.10", "2.25"])
    );
}

#[test]
fn lists_are_split_at_any_usual_sign() {
    for sign in ["|", ";", ",", "&", "#", "/", " ", "\n", "，"] {
        let cells = ["1+2+3", "4+5+6+7", "8"].map(|cell| cell.replace('+', sign));
        let cells = cells.each_ref().map(String::as_str);
        let expected = json!([[1, 2, 3], [4, 5, 6, 7], [8]]);
        assert_eq!(values("steps", &cells), expected, "{sign}");
    }
    assert_eq!(values("steps", &["{1;2}", "{3}"]), json!([[1, 2], [3]]));
    assert_eq!(values("steps", &["{1}", "{3}"]), json!([[1], [3]]));
    assert_eq!(values("steps", &["1|2|", "3|"]), json!([[1, 2], [3]]));
    assert_eq!(
        values("steps", &["1,2;3", "4,5,6;7"]),
        json!([[[1, 2], [3]], [[4, 5, 6], [7]]])
    );
    assert_eq!(
        values("tags", &[r#"["a b", "c"]"#, "[]"]),
        json!([["a b", "c"], []])
    );
}

#[test]
fn the_ids_in_any_shape_are_checked() {
    for form in [
        "A|B",
        "A B",
        "{A;B}",
        "A|5",
        "A:5|B:3",
        "A=5;B=3",
        "A,5;B,3",
        "A,5;B,3;",
        "A_5|B_3",
        "A|5$B|3",
        "A*5#B*3",
        "2,A,5|2,B,3",
        "A,5,B,3,A,1,B,2",
        "[[A,5],[B,3]]",
        "{{A,5},{B,3}}",
        "{A,5};{B,3}",
        "(A,5),(B,3)",
        r#"{"id": A, "count": 5}"#,
        r#"[{"itemId": A, "count": 5}, {"itemId": B}]"#,
        r#"{"cost": {"item_ids": [A, B]}}"#,
    ] {
        let mut cells = cells_like(form);
        assert_eq!(findings("item_ids", &cells), NOTHING, "{form}");
        cells[0] = cells[0].replacen("4001", "9876", 1);
        assert_eq!(findings("item_ids", &cells), ["dangling-ref B2"], "{form}");
    }
}

#[test]
fn a_slipped_cell_is_reported_and_leaves_its_column_as_it_was() {
    for (form, slipped) in [
        ("1|2|3", "1|2O|3"),
        ("1|2|3", "1;2"),
        ("1,2,3", "1|2"),
        ("1|2|3", "1||3"),
        ("tin:1|slate:2", "tin:1|slate2"),
        ("A,5;B,3", "4001,5|4008,3"),
        ("A,5;B,3", "4001;4008,3"),
        ("A,5;B,3", "4001,S;4008,3"),
        ("[[A,5],[B,3]]", "[[4001,5],[4008,3]"),
        (r#"{"count": 5, "rate": 1}"#, r#"{"cuont": 5, "rate": 1}"#),
        ("TRUE", "TURE"),
        ("2.5", "3,5"),
    ] {
        let mut cells = cells_like(form);
        cells[3] = slipped.to_owned();
        let found = findings("reward", &cells);
        assert!(
            matches!(&found[..], [only] if only.contains(" B5")),
            "{slipped}: {found:?}"
        );
    }
}

#[test]
fn a_zero_is_no_tuples_in_a_cell_and_a_number_in_a_tuple() {
    let pair = |id: u32, count: u32| json!({ "value1": id, "value2": count });
    assert_eq!(
        values("reward", &["1001,0;1002,3", "0", "1003,1"]),
        json!([[pair(1001, 0), pair(1002, 3)], [], [pair(1003, 1)]])
    );
}

#[test]
fn a_map_has_any_separator_and_any_values() {
    let folder = Folder::new(&[(
        "t.csv",
        &with_column("look", &["a=red;b=big", "a=blue;b=big"]),
    )]);
    folder.sheetc("init").exits_with(0);
    let written = folder.read("sheetc.toml");
    assert_contains(&written, r#"type = "Map<String, String>", separator = ";""#);
}

#[test]
fn truth_values_are_read_as_teams_write_them() {
    let expected = json!([true, false, true, true]);
    for [yes, no] in [["O", "X"], ["Y", "N"], ["yes", "no"], ["是", "否"]] {
        assert_eq!(values("trade", &[yes, no, yes, yes]), expected, "{yes}");
    }
    assert_eq!(values("거래여부", &["1", "0", "1", "1"]), expected);
    assert_eq!(values("axis", &["X", "Y", "X", "Y"])[0], "X");
    assert_eq!(values("is_boss", &["x", "", "x"])[0], "x");
}

#[test]
fn a_row_of_types_is_believed_where_the_cells_fit() {
    for ty in ["int[]", "List<int>", "array<int>", "\"(list#sep=,),int\""] {
        let sheet = lines(["id,steps", &format!("int,{ty}"), "1,\"100,200\"", "2,3"]);
        let export = Folder::new(&[("t.csv", &sheet)]).export();
        assert_eq!(export["T"][0]["steps"], json!([100, 200]), "{ty}");
    }
}

#[test]
fn headers_that_repeat_in_step_are_a_list() {
    let sheet = lines([
        "id,item,count,item,count,tag,tag,tag",
        "1,axe,1,bow,2,7,8,9",
        "2,hoe,3,,,7,,",
    ]);
    let folder = Folder::new(&[("t.csv", &sheet)]);
    assert_eq!(folder.findings(), NOTHING);
    let export = folder.export();
    assert_eq!(
        export["T"][0]["items"][1],
        json!({ "item": "bow", "count": 2 })
    );
    assert_eq!(export["T"][1]["items"].as_array().unwrap().len(), 1);
    assert_eq!(export["T"][0]["tag"], json!([7, 8, 9]));

    folder.sheetc("init").exits_with(0);
    assert_eq!(folder.export(), export);
}

#[test]
fn repeat_needs_a_list_and_each_header_as_often_as_the_others() {
    let not_a_list = table(
        "t.csv",
        "",
        "tag = { type = 'u8', repeat = true }",
        "tag\n1\n",
    );
    assert_eq!(not_a_list.rules_broken(), ["invalid-schema"]);

    let schema = lines([
        "[structs.Loot.fields]",
        "item = 'u8'",
        "count = 'u8'",
        "[tables.T]",
        "source = 't.csv'",
        "[tables.T.columns.drops]",
        "type = 'Vec<Loot>'",
        "header = { item = 'item', count = 'count' }",
        "repeat = true",
    ]);
    let uneven = Folder::project(&schema, &[("t.csv", "item,count,item\n1,2,3\n")]);
    assert_eq!(uneven.rules_broken(), ["missing-column"]);
}

#[test]
fn lists_of_names_are_flags_unless_their_order_says_something() {
    for (cells, ty) in [
        (["Ice", "Fire|Ice", "Fire"], "Flags<Resist>"),
        (["Ice|Fire", "Fire|Ice", "Fire"], "Vec<Resist>"),
        (["Ice|Ice", "Fire|Ice", "Fire"], "Vec<Resist>"),
    ] {
        let cells = cells.repeat(3);
        assert_eq!(values("resist", &cells)[1], json!(["Fire", "Ice"]));
        let folder = Folder::new(&[("t.csv", &with_column("resist", &cells))]);
        folder.sheetc("init").exits_with(0);
        assert_contains(&folder.read("sheetc.toml"), ty);
    }
}

#[test]
fn one_set_of_names_is_one_enum_under_any_header() {
    let names = ["Fire", "Ice", "Wind", "Rock"];
    let sheet = rows("id,attack,weakness", 12, |at| {
        format!("{at},{},{}", names[at % 4], names[at % 3])
    });
    let folder = Folder::new(&[("t.csv", &sheet)]);
    folder.sheetc("init").exits_with(0);
    assert_contains(&folder.read("sheetc.toml"), r#"weakness = "Attack""#);
}

#[test]
fn a_slip_in_an_enum_is_reported_once_and_is_no_variant() {
    let mut cells = ["Common", "Rare"].repeat(6);
    cells[2] = "Comon";
    let folder = Folder::new(&[("t.csv", &with_column("grade", &cells))]);
    assert_eq!(folder.findings(), ["unknown-variant B4 -> Common"]);
    folder.sheetc("init");
    assert_contains(&folder.read("sheetc.toml"), r#"["Common", "Rare"]"#);
}

#[test]
fn texts_that_stand_among_numbers_by_habit_are_no_warning() {
    for (texts, warnings) in [
        (&["soon"][..], "0 warnings"),
        (&["MAX"], "0 warnings"),
        (&["BASE_HP", "BASE_HP"], "0 warnings"),
        (&["level*2", "level*3", "atk+5"], "0 warnings"),
        (&["level*2", "level*3", "atk+5", "3O"], "1 warning"),
    ] {
        let cells = [&["30"; 60], texts].concat();
        let folder = Folder::new(&[("t.csv", &with_column("power", &cells))]);
        assert_contains(&folder.text(), warnings);
    }
}

#[test]
fn a_row_may_leave_out_all_the_cells_under_a_merged_header() {
    let folder = Folder::new(&[]);
    let book = workbook(|sheet| {
        sheet.write_column(0, 0, ["id", "a", "b", "c"]).unwrap();
        let plain = Format::new();
        sheet.merge_range(0, 1, 0, 2, "size", &plain).unwrap();
        sheet.write_row(1, 1, [5, 6]).unwrap();
        sheet.write(2, 2, 7).unwrap();
    });
    folder.write("t.xlsx", book);
    assert_eq!(folder.findings(), NOTHING);
    assert_eq!(folder.export()["T"][1]["size"], json!([null, 7]));
}
