//! References in every type and layout.

use super::{ITEM, Marked, shop};
use crate::support::{Dice, run};

const TYPES: &str = "enums.Kind.values = ['Item', 'Note']
    structs.Drop.fields = { note = 'String', item = 'Ref<Item>' }
    unions.Effect.variants = { Give = { item = 'Ref<Item>' }, Say = { text = 'String' } }";

fn schema(settings: &str, columns: &str) -> String {
    let table = format!("[tables.T]\nsource = 't.csv'\n{settings}\n[tables.T.columns]\n{columns}");
    format!("{TYPES}\n{ITEM}\n{table}")
}

#[track_caller]
fn assert_renamed(settings: &str, columns: &str, sheet: &str) {
    let files = [("items.csv", "id\n@\npickaxe\nbow\n"), ("t.csv", sheet)];
    Marked::new(&schema(settings, columns), &files).assert_renames_to("도끼");
}

#[test]
fn in_one_cell_only_the_references_change() {
    for (ty, cell) in [
        ("'Option<Ref<Item>>'", "@"),
        ("'Vec<Ref<Item>>'", "@ ,pickaxe,\n@"),
        ("'Vec<Ref<Item>>'", r#"("@","bow")"#),
        (
            "{ type = 'Vec<Ref<Item>>', separator = 'x1' }",
            "@x1pickaxe",
        ),
        ("'Map<Ref<Item>, String>'", "@:axe, bow:axe"),
        ("'Map<String, Ref<Item>>'", r#"{"axe": "@", "b": "bow"}"#),
        ("'Vec<Drop>'", "axe:@, axe:bow"),
        ("'Drop'", "item: @, note: axe"),
        ("'Vec<Effect>'", "Say(axe), Give(@)"),
        (
            "{ type = 'Vec<Drop>', flow = true, separator = ';' }",
            "axe;@;axe;bow",
        ),
    ] {
        let sheet = format!("a,text\n\"{}\",axe\n", cell.replace('"', "\"\""));
        assert_renamed("", &format!("a = {ty}\ntext = 'String'"), &sheet);
    }
}

#[test]
fn a_column_with_by_changes_only_where_it_is_a_reference() {
    let columns = "kind = 'Kind'
        what = { by = 'kind', type = { Item = 'Vec<Ref<Item>>', Note = 'String' } }";
    assert_renamed("", columns, "kind,what\nItem,\"bow,@\"\nNote,axe\n");
}

#[test]
fn values_over_several_columns_change() {
    let numbered = "a = { type = 'Vec<Drop>', header = { note = 'n{}', item = 'i{}' } }";
    assert_renamed("", numbered, "n1,i1,n2,i2\naxe,bow,axe,@\n");
    let zipped = "a = { type = 'Vec<Drop>', header = { note = 'n', item = 'i' } }";
    assert_renamed("", zipped, "n,i\n\"axe,axe\",\"bow,@\"\n");
    let spanned = "a = { type = 'Drop', span = true }\nb = 'u8'";
    assert_renamed("", spanned, "a,,b\naxe,@,1\n");
    let tagged = "a = { type = 'Effect', header = { tag = 'a', values = 'p{}' } }";
    assert_renamed("", tagged, "a,p1\nSay,axe\nGive,@\n");
    assert_renamed("transposed = true", "a = 'Drop'", "a,axe:bow,axe:@\n");
}

#[test]
fn records_over_several_rows_change_in_every_row() {
    let columns = "id = 'u8'\na = { type = 'Vec<Drop>', rows = true }";
    assert_renamed(
        "key = 'id'",
        columns,
        "id,a\n1,axe:bow\n,axe:@\n,x:@\n2,axe:@\n",
    );
    let map = "id = 'u8'\na = { type = 'Map<Ref<Item>, String>', rows = true }";
    assert_renamed("key = 'id'", map, "id,a\n1,bow:axe\n,@:axe\n");
}

#[test]
fn a_map_s_key_changes_in_its_header_even_over_empty_cells() {
    let pattern = "a = { type = 'Map<Ref<Item>, String>', header = '{}_axe' }";
    assert_renamed("", pattern, "@_axe,bow_axe\naxe,axe\n");
    assert_renamed("", pattern, "@_axe,bow_axe\n,axe\n");
    let band = "a = 'Map<Ref<Item>, Ref<Item>>'";
    assert_renamed("header_rows = 2", band, "a,\n@,bow\n@,@\n");
}

#[test]
fn defaults_change_in_the_project_file() {
    let columns = "a = { type = 'Ref<Item>', default = '@' } # axe
        b = { type = 'Drop', default = \"axe:@\" }
        c = { type = 'String', default = 'axe' }";
    assert_renamed("", columns, "a,b,c\n,x:bow,x\n");
}

#[test]
fn a_key_that_holds_the_separator_gets_quotes() {
    let folder = shop();
    run(folder.command("rename Item axe").arg("axe, fine")).exits_with(0);
    let stock = &folder.export()["Shop"][0]["stock"];
    assert_eq!(*stock, serde_json::json!(["axe, fine", "bow"]));
}

#[test]
fn a_number_key_is_told_from_equal_numbers_in_random_cells() {
    let mut dice = Dice(17);
    let mut sheet = "a,b\n".to_owned();
    for _ in 0..200 {
        let mut pairs = Vec::new();
        for _ in 0..dice.pick(&[1, 2, 5]) {
            let item = dice.pick(&["@", "11", "2"]);
            let count = dice.pick(&["1", "11", "-1"]);
            let by_place = format!("[{count}, {item}]");
            let by_name = format!("{{item: {item}, count: {count}}}");
            pairs.push(dice.pick(&[&by_place, &by_name]).clone());
        }
        sheet += &format!("\"[{}]\",1\n", pairs.join(", "));
    }
    let schema = "structs.Stack.fields = { count = 'i8', item = 'Ref<Item>' }
        tables.Item = { source = 'items.csv', key = 'id', columns = { id = 'u16' } }
        tables.T = { source = 't.csv', columns = { a = 'Vec<Stack>', b = 'u8' } }";
    let files = [("items.csv", "id\n@\n11\n2\n"), ("t.csv", &sheet)];
    Marked::with_key("1", schema, &files).assert_renames_to("1001");
}

#[test]
fn a_number_keeps_its_zeros_and_its_base() {
    let folder = shop();
    folder.edit("sheetc.toml", "id = 'String'", "id = 'i32'");
    folder.write("items.csv", "id\n007\n-1\n");
    folder.write("shops.csv", "stock\n\"-1,7,0x07\"\n");
    folder.sheetc("rename Item 7 12").exits_with(0);
    folder.sheetc("rename Item -1 -2").exits_with(0);
    assert_eq!(folder.read("items.csv"), "id\n012\n-2\n");
    assert_eq!(folder.read("shops.csv"), "stock\n\"-2,12,0x0C\"\n");
}
