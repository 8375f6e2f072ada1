//! Values that take a cell apart or take several: unions, Unreal's cells, `blank`, separators, `flow`.

use serde_json::{Value, json};

use crate::support::{Folder, NOTHING, assert_contains};

const TYPES: &str = r#"
enums.Grade.values = { Rare = 1, Plain = 0 }
enums.Tier.values = { Low = 1, High = 2 }
structs.Point.fields = { x = "f32", y = "f32" }
structs.Line.fields = { from = "Point", to = "Point" }
structs.Drop.fields = { item = "String", count = "u32" }
structs.Bag.fields = { items = "Vec<u8>", gold = "u32" }
structs.Roll = { separator = "~", fields = { low = "u8", high = "u8" } }
structs.Maybe.fields = { n = "Option<u8>", on = "bool" }
structs.Event.fields = { n = "u8", day = "Date" }
[unions.Effect]
aliases = { "피해" = "Damage" }
[unions.Effect.variants]
Damage = { amount = "u32", pierce = { type = "bool", default = false } }
Say = { text = "String" }
Move = { to = "Point", speed = "u8" }
Flee = {}
"#;

/// A table whose column `v` has these keys. In a row, `¦` divides the cells under `v`.
fn column(layout: &str, keys: &str, rows: &[&str]) -> Folder {
    let width = rows.iter().map(|row| row.split('¦').count()).max().unwrap();
    let span = if width > 1 { ", span = true" } else { "" };
    let schema = format!(
        "{TYPES}[tables.T]\nsource = 't.csv'\nkey = 'id'\ndelimiter = ','\n{layout}\n\
         columns = {{ id = 'u8', v = {{ {keys}{span} }} }}"
    );
    let mut csv = format!("v{}id\n", ",".repeat(width));
    for (id, row) in rows.iter().enumerate() {
        let mut cells: Vec<_> = row.split('¦').collect();
        cells.resize(width, "");
        for cell in cells {
            csv += &format!("\"{}\",", cell.replace('"', "\"\""));
        }
        csv += &format!("{id}\n");
    }
    Folder::project(&schema, &[("t.csv", &csv)])
}

/// Asserts what the rows are read as. Whole floats are compared as integers.
#[track_caller]
fn assert_reads(layout: &str, keys: &str, rows: &[&str], expected: Value) {
    let folder = column(layout, keys, rows);
    assert_eq!(folder.findings(), NOTHING, "{}", folder.text());
    let read = folder.exported_column("v").to_string();
    let read = read.replace(".0,", ",").replace(".0}", "}");
    assert_eq!(serde_json::from_str::<Value>(&read).unwrap(), expected);
}

fn damage(amount: u32, pierce: bool) -> Value {
    json!({"Damage": {"amount": amount, "pierce": pierce}})
}

fn point(x: u8, y: u8) -> Value {
    json!({"x": x, "y": y})
}

#[test]
fn a_union_has_several_spellings_in_a_cell() {
    let spellings = [
        "Damage,10,true",
        "Damage(10, true)",
        "피해 (pierce: true, amount: 10)",
        "Damage:10:true",
        "(Damage, 10, true)",
        r#"{"Damage": {"amount": 10, "pierce": true}}"#,
    ];
    let same = json!(vec![damage(10, true); spellings.len()]);
    assert_reads("", "type = 'Effect'", &spellings, same);
    let flee = json!({"Flee": null});
    let rows = ["Flee", "Flee()", "Flee,,", r#"{"Flee": null}"#];
    assert_reads("", "type = 'Effect'", &rows, json!(vec![&flee; 4]));
    let rows = ["Damage,10,false;Flee", "Damage(10); Flee"];
    let both = json!([damage(10, false), flee]);
    assert_reads(
        "",
        "type = 'Vec<Effect>', separator = [';', ',']",
        &rows,
        json!([both, both]),
    );
    let moved = json!({"Move": {"to": point(1, 2), "speed": 3}});
    assert_reads(
        "",
        "type = 'Effect'",
        &["Move,(1,2),3", "Move((1,2),3)"],
        json!([moved, moved]),
    );
}

#[test]
fn each_mistake_in_a_union_gives_one_finding() {
    let folder = column(
        "",
        "type = 'Effect'",
        &["Damgae,x,y", "", "Flee,7", "Say(a, b)", "Move", "Damage(1"],
    );
    let expected = [
        "unknown-variant A2 -> Damage",
        "missing-value A3",
        "invalid-value A4",
        "invalid-value A5",
        "invalid-value A6",
        "invalid-value A7",
    ];
    assert_eq!(folder.findings(), expected);
    assert_contains(&folder.text(), "`Flee` takes no values");
    assert_contains(&folder.text(), "`Say` takes only `text`");
}

#[test]
fn a_union_may_have_a_default_that_fits() {
    assert_reads(
        "",
        "type = 'Effect', default = 'Damage(3)'",
        &[""],
        json!([damage(3, false)]),
    );
    let folder = column("", "type = 'Effect', default = 'Fly'", &["", "Flee"]);
    assert_eq!(folder.rules_broken(), ["invalid-schema"]);
    let folder = column("", "type = 'Effect'", &["Flee"]);
    folder.edit("sheetc.toml", "default = false", "default = 'maybe'");
    assert_eq!(folder.rules_broken(), ["invalid-schema"]);
}

#[test]
fn unreal_parentheses_make_lists_unless_they_belong_to_an_element() {
    let rows = [r#"("a","b, c")"#, "()", "(sighs)", "(old), (new)"];
    let texts = json!([["a", "b, c"], [], ["(sighs)"], ["(old)", "(new)"]]);
    assert_reads("", "type = 'Vec<String>'", &rows, texts);
    let rows = ["((X=1,Y=2),(Y=4.000000,X=3))", "(X=1,Y=2)", "(1,2)", "()"];
    let points = json!([[point(1, 2), point(3, 4)], [point(1, 2)], [point(1, 2)], []]);
    assert_reads("", "type = 'Vec<Point>'", &rows, points);
    let line = json!([{"from": point(1, 2), "to": point(3, 4)}]);
    let rows = ["((1,2),(3,4))", "((From=(X=1,Y=2),To=(X=3,Y=4)))"];
    assert_reads("", "type = 'Vec<Line>'", &rows, json!([line, line]));
    assert_reads(
        "",
        "type = 'Vec<Vec<u8>>'",
        &["((1,2),(3))"],
        json!([[[1, 2], [3]]]),
    );
    assert_reads(
        "",
        "type = 'Vec<Tier>'",
        &["(Low,High)"],
        json!([["Low", "High"]]),
    );
    let rows = [r#"(("a", 1),("b", 2))"#];
    assert_reads(
        "",
        "type = 'Map<String, u8>'",
        &rows,
        json!([{"a": 1, "b": 2}]),
    );
}

#[test]
fn a_blank_is_zero_where_the_type_has_one() {
    let zero = "blank = 'zero'";
    for (keys, value) in [
        ("type = 'i32'", json!(0)),
        ("type = 'i32', default = 5", json!(5)),
        ("type = 'Option<i32>'", json!(null)),
        ("type = 'bool'", json!(false)),
        ("type = 'String'", json!("")),
        ("type = 'Grade'", json!("Plain")),
        ("type = '[Point; 1]'", json!([point(0, 0)])),
    ] {
        assert_reads(zero, keys, &[""], json!([value]));
    }
    for ty in ["Date", "Ref<T>", "Tier", "Effect", "Event"] {
        let folder = column(zero, &format!("type = '{ty}'"), &[""]);
        assert_eq!(folder.findings(), ["missing-value A2"], "{ty}");
    }
    let folder = column(zero, "type = 'u8'", &["1"]);
    folder.append("t.csv", "2,\n");
    assert_eq!(folder.findings(), ["missing-value B3"]);
}

#[test]
fn a_level_may_have_several_separators_and_a_struct_its_own() {
    let keys = "type = 'Vec<Vec<u8>>', separator = [[';', '|'], ',']";
    assert_reads("", keys, &["1,2;3|4"], json!([[[1, 2], [3], [4]]]));
    let roll = json!({"low": 1, "high": 2});
    assert_reads(
        "",
        "type = 'Vec<Roll>'",
        &["1~2, 1~2"],
        json!([[roll, roll]]),
    );
    assert_reads("separator = ';'", "type = 'Roll'", &["1~2"], json!([roll]));
    assert_reads(
        "",
        "type = 'Roll', separator = '/'",
        &["1/2"],
        json!([roll]),
    );
    let folder = column("", "type = 'Vec<u8>', separator = [[';', '']]", &["1"]);
    assert_eq!(folder.rules_broken(), ["invalid-schema"]);
}

const FLOW: &str = "flow = true\nnulls = 'null'";

#[test]
fn with_flow_each_part_takes_the_next_piece() {
    assert_reads(
        FLOW,
        "type = 'Map<String, u8>', separator = ','",
        &["a,1,,b,2,"],
        json!([{"a": 1, "b": 2}]),
    );
    assert_reads(FLOW, "type = 'Vec<String>'", &["a, b"], json!([["a, b"]]));
    assert_reads(
        FLOW,
        "type = 'String'",
        &["\"\"", "\"a\""],
        json!(["", "\"a\""]),
    );
    let drop = json!([{"item": "", "count": 2}]);
    assert_reads(FLOW, "type = 'Drop', separator = ','", &["\"\",2"], drop);
    let bag = json!([{"items": [1, 2], "gold": 9}]);
    assert_reads(FLOW, "type = 'Bag', separator = ','", &["1,2,},9"], bag);
    let maybes = json!([[{"n": 1, "on": true}, {"n": null, "on": false}]]);
    assert_reads(
        FLOW,
        "type = 'Vec<Maybe>', separator = ','",
        &["1,true,null,false"],
        maybes,
    );
    let effects = json!([[damage(1, true), damage(2, false)]]);
    assert_reads(
        FLOW,
        "type = 'Vec<Effect>', separator = [';', ',']",
        &["피해,1,true;Damage,2"],
        effects,
    );
    let roll = json!({"low": 1, "high": 2});
    let rows = ["1~2", "{}~1~2", "Roll~1~2", "null"];
    assert_reads(
        FLOW,
        "type = 'Option<Roll>'",
        &rows,
        json!([roll, roll, roll, null]),
    );
}

#[test]
fn with_flow_too_few_or_too_many_pieces_are_one_finding() {
    let keys = "type = 'Line', separator = ','";
    let folder = column(
        "flow = true\nblank = 'zero'",
        keys,
        &["1", "1,2,3,4,5,6", ""],
    );
    assert_eq!(folder.findings(), ["missing-value A2", "invalid-value A3"]);
    let folder = column(
        FLOW,
        "type = 'Vec<Effect>', separator = ','",
        &["Damgae,1,true,Flee"],
    );
    assert_eq!(folder.findings(), ["unknown-variant A2 -> Damage"]);
    let folder = column(FLOW, "type = '[u8; 2]', separator = ','", &["1", "1,2,3"]);
    assert_eq!(folder.findings(), ["invalid-value A2", "invalid-value A3"]);
}

#[test]
fn a_run_with_flow_is_one_stream() {
    let points = json!([[point(1, 2), point(3, 4)]]);
    assert_reads(FLOW, "type = 'Vec<Point>'", &["1¦¦2¦3¦4"], points.clone());
    assert_reads(
        FLOW,
        "type = 'Vec<Point>', separator = ','",
        &["1,2,3¦¦4"],
        points.clone(),
    );
    assert_reads(
        FLOW,
        "type = 'Vec<Point>', separator = [[], ',']",
        &["1,2¦¦3,4"],
        points,
    );
    let folder = column(FLOW, "type = 'Point'", &["1¦¦x", "1¦2¦3"]);
    assert_eq!(folder.findings(), ["invalid-value C2", "invalid-value C3"]);
}

#[test]
fn a_run_gives_a_list_its_filled_cells() {
    let rows = ["1¦¦3", "1, 2, 3", "1, 2¦3", "", "1,000¦2"];
    assert_reads(
        "",
        "type = 'Vec<u32>'",
        &rows,
        json!([[1, 3], [1, 2, 3], [1, 2, 3], [], [1000, 2]]),
    );
    assert_reads(
        "",
        "type = 'Vec<String>'",
        &["Hi, you¦Bye"],
        json!([["Hi, you", "Bye"]]),
    );
    assert_reads(
        "",
        "type = 'Vec<Vec<u8>>'",
        &["1,2¦3"],
        json!([[[1, 2], [3]]]),
    );
    let map = json!({"a": 1, "b": 2});
    let rows = ["a¦1¦b¦2", "a:1¦b:2", "a:1, b:2", "a:1¦¦b:2"];
    assert_reads("", "type = 'Map<String, u8>'", &rows, json!(vec![map; 4]));
    let drops = json!([{"item": "a", "count": 1200}, {"item": "b", "count": 2}]);
    let rows = [
        "a¦1,200¦¦¦b¦2",
        "a:1200¦b:2",
        "a, 1200¦¦b, 2",
        "a:1200, b:2",
    ];
    assert_reads("", "type = 'Vec<Drop>'", &rows, json!(vec![drops; 4]));
    let effects = json!([damage(1, true), {"Flee": null}]);
    let rows = ["Damage¦1¦true¦Flee", "Damage(1, true)¦¦Flee"];
    assert_reads("", "type = 'Vec<Effect>'", &rows, json!([effects, effects]));
}

#[test]
fn a_run_gives_each_field_its_cell() {
    let drop = json!({"item": "salt, fine", "count": 2});
    assert_reads(
        "",
        "type = 'Option<Drop>'",
        &["salt, fine¦2", ""],
        json!([drop, null]),
    );
    assert_reads(
        "",
        "type = 'Maybe'",
        &["¦true"],
        json!([{"n": null, "on": true}]),
    );
    let line = json!({"from": point(1, 2), "to": point(3, 4)});
    let rows = ["1¦2¦3¦4", "1,2¦3,4", "(1,2),(3,4)", "1¦2¦3,4"];
    assert_reads("", "type = 'Line'", &rows, json!(vec![line; 4]));
    assert_reads(
        "",
        "type = 'Bag'",
        &["1¦¦2¦9"],
        json!([{"items": [1, 2], "gold": 9}]),
    );
    assert_reads(
        "blank = 'zero'",
        "type = '[u8; 3]'",
        &["1¦¦3"],
        json!([[1, 0, 3]]),
    );
    let moved = json!({"Move": {"to": point(1, 2), "speed": 3}});
    let rows = ["Move¦1¦2¦3", "Move¦1,2¦3", "Damage¦5"];
    assert_reads(
        "",
        "type = 'Effect'",
        &rows,
        json!([moved, moved, damage(5, false)]),
    );
}

#[test]
fn a_mistake_in_a_run_is_found_at_its_own_cell() {
    let folder = column(
        "",
        "type = 'Effect'",
        &["Damgae¦10¦x", "Flee¦¦7", "¦1", "Damage¦x", "Damage"],
    );
    let expected = [
        "unknown-variant A2 -> Damage",
        "invalid-value C3",
        "missing-value A4",
        "invalid-value B5",
        "missing-value B6",
    ];
    assert_eq!(folder.findings(), expected);
    let folder = column(
        "",
        "type = '[u8; 2]', default = '1, 2'",
        &["1¦2¦3", "1", ""],
    );
    assert_eq!(folder.findings(), ["invalid-value C2", "missing-value B3"]);
    let folder = column("", "type = 'Flags<Tier>'", &["Low¦High¦Low"]);
    assert_eq!(folder.findings().len(), 1);
    assert_contains(&folder.findings()[0], "C2");
}
