//! The schema language: what each key and each kind of rule does.

use serde_json::json;

use crate::support::{Folder, NOTHING, assert_contains, assert_lacks, lines, record, table};

const GEAR: &str = r#"
    enums.Slot.values = { Main = 1, Acc = 5 }
    structs.Range.fields = { min = "i32", max = "i32" }
    tables.Set = { source = "sets.csv", key = "id", columns = { id = "String", bonus = "Decimal" } }
    [tables.Gear]
    source = "gear.csv"
    key = "id"
    [tables.Gear.columns]
    id = "String"
    type = "Slot"
    price = "u64"
    rate = "f32"
    set = "Ref<Set>"
    spare = "Option<u8>"
    ranges = "Vec<Range>"
    cost = "Map<String, u8>"
    added = "Date"
    wait = "Duration"
    what = { by = "type", type = { Main = "u8" } }
    [[tables.Gear.rules]]
"#;

fn with_rule(rule: &str) -> Folder {
    let gear = lines([
        "id,type,price,rate,set,spare,ranges,cost,added,wait,what",
        r#"eq_axe,main,7,0.1,wood,,"1:3, 2:5","iron:2, wood:4",2026-03-04,1m,9"#,
    ]);
    let sets = "id,bonus\nwood,0.57\niron,1\n";
    let schema = format!("{GEAR}assert = '''{rule}'''");
    Folder::project(&schema, &[("sets.csv", sets), ("gear.csv", &gear)])
}

/// Each is true of the one row of gear.
const TRUE_EXPRESSIONS: &[&str] = &[
    "price / 2 == 3.5",
    "price % 4 == 3",
    "-price + 1 == -6",
    "floor(set.bonus * 100) == 57",
    "ceil(1 / 3) == 1",
    "round(-2.5) == -3",
    "(price / 2).round() == 4",
    "1 / 3 * 3 == 1",
    "0.1 + 0.2 == 0.3",
    "rate == 0.1",
    "approx(rate * 3, 0.3)",
    "min(price, 3, 9) == 3",
    "price.max(9) == 9",
    "abs(-2) == 2",
    "(1..=7).contains(price)",
    "!(1..7).contains(price)",
    "type == Slot::Main",
    "type < Slot::Acc",
    "type.number() == 1",
    "Slot::all().len() == 2",
    "id.split('_')[0] == \"eq\"",
    "id.ends_with(\"axe\")",
    "id.len() == 6",
    "type.name().to_lowercase() + \"!\" == \"main!\"",
    "spare.is_none()",
    "spare == None",
    "spare != 0",
    "spare.unwrap_or(4) == 4",
    "spare.is_none_or(|s| s > 9)",
    "spare.map(|s| s + 1) == None",
    "ranges.all(|r| r.min < r.max)",
    "ranges.any(|(a, b)| b - a == 3)",
    "ranges.sum(|r| r.max) == 8",
    "ranges.max(|r| r.min) == 2",
    "ranges.filter(|r| r.min > 1).map(|r| r.max) == [5]",
    "ranges.count(|r| r.max > 0) == 2",
    "ranges.get(2).is_none()",
    "cost.get(\"wood\") == 4",
    "cost.contains(\"iron\")",
    "cost.values().sum() == 6",
    "cost.all(|(k, v)| cost.get(k) == v)",
    "Set::all().any(|s| s == set)",
    "Set::all().count(|s| s.bonus >= set.bonus) == 2",
    "Gear::all().contains(self)",
    "added > \"2026-03-03\"",
    "added + 60 - added == wait",
    "what.Main == 9",
    "if price > 100 { false } else { true } && if price > 100 { false }",
];

#[test]
fn expressions_have_their_documented_values() {
    for rule in TRUE_EXPRESSIONS {
        let holding = with_rule(rule);
        assert_eq!(holding.findings(), NOTHING, "{rule}\n{}", holding.text());
        let negated = with_rule(&format!("!({rule})"));
        assert_eq!(negated.rules_broken(), ["failed-rule"], "{rule}");
    }
}

#[test]
fn a_failure_says_what_it_read_or_why_it_has_no_value() {
    for (rule, says) in [
        (
            "price * set.bonus > 4",
            "price * set.bonus = `3.99`, price = `7`, set = `wood`, Set.bonus = `0.57`",
        ),
        ("1 / (price - 7) > 0", "divides by zero"),
        ("price * 1e30 * 1e30 > 0", "overflows"),
        ("ranges[2].min > 0", "asks for an element"),
    ] {
        assert_contains(&with_rule(rule).text(), says);
    }
}

#[test]
fn a_wrong_or_oversized_rule_is_a_mistake_in_the_project_file() {
    let long = [
        "(".repeat(5000) + "true",
        "!".repeat(3000) + "true",
        "-".repeat(590) + "1 > 0",
        "|a|".repeat(190) + "1",
        "1 + ".repeat(250) + "1 > 0",
        "\")))\" == ".repeat(9) + &"(".repeat(40) + &")".repeat(40),
    ];
    let wrong = [
        "price",
        "spare > 1",
        "type == \"Main\"",
        "set.bonsu > 0",
        "Slot::Mian == type",
        "ranges.all(1)",
        "price.len() > 0",
        "rows.len() > 0",
        "price as u8 > 0",
        "price >",
        "",
    ];
    for rule in long.iter().map(String::as_str).chain(wrong) {
        let findings = with_rule(rule).findings();
        assert!(
            matches!(&findings[..], [only] if only.starts_with("invalid-schema")),
            "{rule:.40}: {findings:?}"
        );
    }
}

#[test]
fn a_wrong_or_oversized_type_is_a_mistake_in_the_project_file() {
    for ty in [
        "Vec<".repeat(5000),
        "Vec<".repeat(20) + "u8" + &">".repeat(20),
        "[u8; 99999999999]".into(),
        "Ref<T>".into(),
        "Map<f32, u8>".into(),
        "&&&&u8".into(),
    ] {
        let folder = table("t.csv", "key = 'a'", &format!("a = '{ty}'"), "a\n");
        assert_eq!(folder.rules_broken(), ["invalid-schema"], "{ty:.40}");
    }
}

#[test]
fn a_struct_cannot_hold_itself() {
    let folder = table("t.csv", "", "a = 'Loop'", "a\n");
    folder.append("sheetc.toml", "[structs.Loop.fields]\nnext = 'Loop'");
    assert_eq!(folder.rules_broken(), ["invalid-schema"]);
}

#[test]
fn a_rule_is_silent_about_a_cell_that_is_wrong_already() {
    let folder = with_rule("price < 5 || set.bonus > 1");
    assert_eq!(folder.findings(), ["failed-rule C2"]);
    folder.edit("sets.csv", "0.57", "half");
    assert_eq!(folder.findings(), ["invalid-value B2"]);
    folder.edit("sets.csv", "half", "0.5");
    folder.edit("sheetc.toml", "\"u64\"", "{ type = \"u64\", max = 6 }");
    assert_eq!(folder.findings(), ["out-of-range C2"]);
}

#[test]
fn only_errors_that_leave_a_value_can_be_lowered() {
    let schema = "
        lints.out-of-range = 'warning'
        [tables.T]
        source = 't.csv'
        columns.a = { type = 'u8', max = 9 }
        columns.b = { type = 'String', pattern = 'x+', allow = ['invalid-value'] }";
    let folder = Folder::project(schema, &[("t.csv", "a,b\n10,xy\n")]);
    assert_eq!(folder.findings(), ["out-of-range A2"]);
    assert_eq!(folder.export(), json!({ "T": [{ "a": 10, "b": "xy" }] }));
    folder.edit("t.csv", "10", "300");
    assert_eq!(folder.check().summary().errors, 1);
}

#[test]
fn a_table_may_be_split_over_files_and_sheets() {
    let schema = "
        skip = 'book.xlsx#notes'
        [tables.T]
        source = ['parts/*.csv', 'book.xlsx#t_*']
        key = 'id'
        columns = { id = 'u8', n = 'u8' }";
    let folder = Folder::project(schema, &[]);
    folder.write("parts/b.csv", "n,id\n0,2\n");
    folder.write("parts/a.csv", "id,n\n1,0\n");
    folder.write("parts/~$a.csv", "locked");
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, id) in [("t_1", "3"), ("notes", "x"), ("t_2", "4")] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, ["id", "n"]).unwrap();
        sheet.write_row(1, 0, [id, "0"]).unwrap();
    }
    book.save(folder.join("book.xlsx")).unwrap();
    assert_eq!(folder.exported_column("id"), json!([1, 2, 3, 4]));

    folder.write("parts/c.csv", "id,n\n1,0\n");
    assert_eq!(folder.findings(), ["duplicate-key A2"]);
}

#[test]
fn a_file_must_exist_in_exact_letter_case() {
    let column = "icon = { type = 'Option<String>', file = 'icons/{}.png' }";
    let folder = table("t.csv", "", column, "icon\naxe\nHoe\npick\n");
    folder.write("icons/axe.png", "");
    folder.write("icons/hoe.png", "");
    assert_eq!(
        folder.findings(),
        ["missing-file A3 -> hoe", "missing-file A4"]
    );
}

#[test]
fn a_transposed_sheet_reports_its_true_cells_and_a_singleton_has_one_record() {
    let settings = "singleton = true\ntransposed = true";
    let findings = |sheet| table("t.csv", settings, "level = 'u8', rate = 'f32'", sheet).findings();
    assert_eq!(findings("level,60\nrate,half\n"), ["invalid-value B2"]);
    assert_eq!(findings("level,60,70\nrate,1,1\n"), ["duplicate-key C1"]);
}

#[test]
fn a_target_cannot_refer_to_what_it_leaves_out() {
    let schema = "\
        targets = { client.crate = 'client', server.crate = 'server' }
        tables.Odds = { source = 't.csv', key = 'id', targets = ['server'], columns.id = 'u8' }
        tables.T = { source = 't.csv', columns.id = { type = 'Ref<Odds>' } }";
    let folder = Folder::project(schema, &[("t.csv", "id\n1\n")]);
    assert_eq!(folder.findings(), ["invalid-schema line 4"]);

    folder.edit("sheetc.toml", "Odds>'", "Odds>', targets = ['sever']");
    assert_eq!(folder.findings(), ["invalid-schema line 4 -> server"]);

    folder.edit("sheetc.toml", "'sever'", "'server'");
    folder.sheetc("generate").exits_with(0);
    assert_lacks(&folder.sheetc("export --target client").out, "Odds");
}

#[test]
fn a_cell_with_the_wrong_shape_is_refused() {
    for (ty, cell, found) in [
        ("[u8; 2]", "1, 2, 3", "invalid-value A2"),
        ("Vec<u8>", "1, 2,", "invalid-value A2"),
        ("Vec<Vec<u8>>", "[1, 2]", "invalid-value A2"),
        ("Map<String, u8>", "a:1, a:2", "invalid-value A2"),
        ("Map<String, u8>", "a", "invalid-value A2"),
        ("Flags<Slot>", "Main|Mian", "unknown-variant A2 -> Main"),
        ("Range", "{min: 1, mx: 2}", "invalid-value A2 -> max"),
        ("Range", "{\"min\": 1}", "missing-value A2"),
        ("Decimal", "0.1234567", "invalid-value A2"),
        ("f32", "1e39", "out-of-range A2"),
        ("Date", "2026-02-30", "invalid-value A2"),
        ("Duration", "1:30", "invalid-value A2"),
    ] {
        let schema = format!(
            "enums.Slot.values = ['Main']
            structs.Range.fields = {{ min = 'u8', max = 'u8' }}
            tables.T = {{ source = 't.csv', columns.a = '{ty}' }}"
        );
        let sheet = format!("a\n{}", record([cell]));
        let folder = Folder::project(&schema, &[("t.csv", &sheet)]);
        assert_eq!(folder.findings(), [found], "{ty}: {cell}");
    }
}
