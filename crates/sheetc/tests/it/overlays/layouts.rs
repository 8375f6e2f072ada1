//! In every layout, an overlay gives what editing the base would.

use rust_xlsxwriter::Workbook;
use serde_json::json;

use super::{export_with, found};
use crate::support::{Dice, Folder, record};

const TYPES: &str = "
[enums.Kind]
values = ['Gold', 'Rate', 'Nothing']
[structs.Cost.fields]
gold = 'u32'
gems = { type = 'u32', default = 0 }
[structs.Plan.fields]
name = 'String'
steps = { type = 'Vec<u8>', rows = true }
[unions.Effect.variants]
Damage = { amount = 'u32', pierce = 'bool' }
Heal = { health = 'u32' }
";

/// A table `T` with an `id` and some more columns, and the overlay `a`.
fn project(settings: &str, columns: &str, base: &str, overlay: &str) -> Folder {
    let table = format!(
        "[tables.T]\nsource = 't.csv'\n{settings}\ncolumns = {{ id = 'String', {columns} }}"
    );
    Folder::project(
        &format!("{TYPES}{table}\n[overlays.a.sources]\nT = 'a/t.csv'"),
        &[("t.csv", base), ("a/t.csv", overlay)],
    )
}

/// The sheets are the base, the overlay, and the base as it would be edited.
#[track_caller]
fn assert_edits(settings: &str, columns: &str, [base, overlay, edited]: [&str; 3]) {
    let folder = project(settings, columns, base, overlay);
    let overlaid = export_with(&folder, &["a"]);
    assert_ne!(overlaid, folder.export());
    folder.write("t.csv", edited);
    folder.edit("sheetc.toml", "[overlays.a.sources]\nT = 'a/t.csv'", "");
    assert_eq!(overlaid, folder.export());
}

const KEY: &str = "key = 'id'";

#[test]
fn cells_are_replaced_kept_and_cleared() {
    assert_edits(
        KEY,
        "n = { type = 'u8', default = 7 }, tag = 'Option<String>', more = 'Vec<u8>'",
        [
            "id,n,tag,more\na,1,x,1\nb,2,y,2\nc,3,z,3\n",
            "more,(remove),id,n,(add),tag\n(clear),,a,(clear),,\n,yes,b,,,\n,,d,,1,\n\"4,5\",no,c,,,(Clear)\n,FALSE,,,FALSE,\n",
            "id,n,tag,more\na,,x,\nc,3,,\"4,5\"\nd,,,\n",
        ],
    );
}

#[test]
fn an_added_row_needs_no_header_for_what_may_be_empty() {
    assert_edits(
        KEY,
        "n = { type = 'u8', default = 7 }, cost = 'Option<Cost>', d = { type = 'Vec<u8>', header = 'd{}' }",
        [
            "id,n,cost.gold,cost.gems,d1\na,1,2,3,4\n",
            "id,(add)\nb,yes\n",
            "id,n,cost.gold,cost.gems,d1\na,1,2,3,4\nb,,,,\n",
        ],
    );
}

#[test]
fn a_composite_key_names_one_row() {
    assert_edits(
        "key = ['id', 'tier']",
        "tier = 'u8', n = 'u8'",
        [
            "id,tier,n\na,1,1\na,2,2\n",
            "tier,id,n,(add)\n2,a,9,\n3,a,8,yes\n",
            "id,tier,n\na,1,1\na,2,9\na,3,8\n",
        ],
    );
}

#[test]
fn a_transposed_singleton_is_changed_with_no_key() {
    assert_edits(
        "singleton = true\ntransposed = true",
        "n = 'u8', m = 'u8'",
        ["id,a\nn,1\nm,2\n", "m,5\n", "id,a\nn,1\nm,5\n"],
    );
}

#[test]
fn a_table_with_no_key_gains_rows() {
    let sheets = ["id,n\na,1\n", "id,n,(add)\na,1,yes\n", "id,n\na,1\na,1\n"];
    assert_edits("", "n = 'u8'", sheets);
}

#[test]
fn numbered_columns_are_changed_one_by_one() {
    assert_edits(
        KEY,
        "d = { type = 'Vec<u8>', header = 'd{}' }, m = { type = 'Map<Kind, u8>', header = 'm{}' }",
        [
            "id,d1,d2,d4,mGold\na,1,,4,1\nb,1,2,4,2\n",
            "id,d3,d2,d10,mRate\na,3,,10,5\nb,,(clear),,\n",
            "id,d1,d2,d3,d4,d10,mGold,mRate\na,1,,3,4,10,1,5\nb,1,,,4,,2,\n",
        ],
    );
    assert_edits(
        KEY,
        "c = { type = 'Vec<Cost>', header = { gold = 'gold{}', gems = 'gems{}' } }",
        [
            "id,gold1,gems1,gold2,gems2\na,1,2,3,4\n",
            "id,gems2,gold3\na,9,5\n",
            "id,gold1,gems1,gold2,gems2,gold3,gems3\na,1,2,3,9,5,\n",
        ],
    );
}

#[test]
fn repeated_and_spanned_columns_go_by_position() {
    assert_edits(
        KEY,
        "d = { type = 'Vec<u8>', repeat = true }",
        [
            "id,d,d\na,1,2\n",
            "id,d,d,d\na,,5,6\n",
            "id,d,d,d\na,1,5,6\n",
        ],
    );
    assert_edits(
        KEY,
        "d = { type = 'Vec<u8>', span = true }",
        [
            "id,d,\na,1,2\n",
            "id,d,,,(add)\na,,5,6,\nb,7,,,yes\n",
            "id,d,,\na,1,5,6\nb,7,,\n",
        ],
    );
}

#[test]
fn a_field_under_a_band_is_changed_alone() {
    let base = "id,cost,\n,gold,gems\na,1,2\n";
    let edited = "id,cost,\n,gold,gems\na,1,9\nb,3,\n";
    for overlay in [
        "id,cost,,(add)\n,gold,gems,\na,,9,\nb,3,,yes\n",
        "id,cost,,\n,gems,gold,(add)\na,9,,\nb,,3,yes\n",
        "id,cost.gems,cost.gold,(add)\na,9,,\nb,,3,yes\n",
        "id,cost,(add)\na,\"1,9\",\nb,3,yes\n",
    ] {
        let settings = "key = 'id'\nheader_rows = 2";
        assert_edits(settings, "cost = 'Cost'", [base, overlay, edited]);
    }
}

#[test]
fn a_singletons_record_is_not_taken_for_lower_headers() {
    assert_edits(
        "singleton = true\nheader_rows = 2",
        "d = 'Vec<u8>'",
        ["id,d,\n,1,2\na,3,4\n", "d\n5\n", "id,d,\n,1,2\na,5,\n"],
    );
}

#[test]
fn parallel_lists_and_flags_change_one_cell_at_a_time() {
    assert_edits(
        KEY,
        "c = { type = 'Vec<Cost>', header = { gold = 'gold', gems = 'gems' } }, f = 'Flags<Kind>'",
        [
            "id,gold,gems,f.Gold,f.Nothing\na,\"1,2\",\"3,4\",yes,yes\n",
            "id,gems,f.Rate,f.Gold,(add)\na,\"5,6\",yes,no,\nb,,,,yes\n",
            "id,gold,gems,f.Rate,f.Nothing\na,\"1,2\",\"5,6\",yes,yes\nb,,,,\n",
        ],
    );
}

#[test]
fn a_part_cannot_be_put_into_a_value_in_one_cell() {
    let base = "id,cost\na,\"1,2\"\n";
    let folder = project(KEY, "cost = 'Cost'", base, "id,cost.gold\na,5\n");
    assert_eq!(found(&folder), ["a/t.csv B2 invalid-value +a"]);
}

#[test]
fn an_array_cannot_grow() {
    let base = "id,p.x,p.y\na,1,2\n";
    let folder = project(KEY, "p = '[u8; 2]'", base, "id,p.z\na,5\n");
    assert_eq!(found(&folder), ["a/t.csv B2 invalid-value +a"]);
    let sheets = [base, "id,p.y\na,5\n", "id,p.x,p.y\na,1,5\n"];
    assert_edits(KEY, "p = '[u8; 2]'", sheets);
}

#[test]
fn a_union_keeps_its_tag_or_its_values() {
    assert_edits(
        KEY,
        "e = { type = 'Effect', header = { tag = 'effect', values = 'p{}' } }",
        [
            "id,effect,p1,p2\na,Damage,1,no\n",
            "id,p2\na,yes\n",
            "id,effect,p1,p2\na,Damage,1,yes\n",
        ],
    );
    assert_edits(
        KEY,
        "e = 'Effect'",
        [
            "id,e.tag,e.amount,e.pierce\na,Damage,1,no\n",
            "id,e.tag,e.amount,e.pierce,e.health\na,Heal,(clear),(clear),5\n",
            "id,e.tag,e.health\na,Heal,5\n",
        ],
    );
}

#[test]
fn a_value_is_read_as_the_type_that_its_row_now_selects() {
    assert_edits(
        KEY,
        "what = { by = 'kind', type = { Gold = 'u32', Rate = 'f32' } }, kind = 'Kind'",
        [
            "id,kind,what\na,Gold,1\nb,Rate,2\nc,Gold,3\nd,Nothing,\n",
            "id,kind,what\na,Rate,\nb,,2.5\nc,Nothing,(clear)\n",
            "id,kind,what\na,Rate,1\nb,Rate,2.5\nc,Nothing,\nd,Nothing,\n",
        ],
    );
}

#[test]
fn a_list_over_rows_is_replaced_whole() {
    assert_edits(
        KEY,
        "n = 'u8', s = { type = 'Vec<u8>', rows = true }",
        [
            "id,n,s\na,1,1\n,,2\n,,3\nb,2,4\n,,5\nc,3,6\n",
            "id,n,s,(add)\na,,7,\n,,8,\nb,9,,\nc,,(clear),\nd,4,1,yes\n,,2,\n",
            "id,n,s\na,1,7\n,,8\nb,9,4\n,,5\nc,3,\nd,4,1\n,,2\n",
        ],
    );
    assert_edits(
        KEY,
        "p = 'Plan'",
        [
            "id,p.name,p.steps\na,x,1\n,,2\nb,y,3\n",
            "id,p.steps,p.name\na,,z\nb,4,\n,5,\n",
            "id,p.name,p.steps\na,z,1\n,,2\nb,y,4\n,,5\n",
        ],
    );
}

#[test]
fn rows_above_the_data_are_skipped_only_if_they_are_the_bases() {
    let base = "id,n\nName,Count\na,1\nb,2\n";
    let edited = "id,n\nName,Count\na,5\nb,6\n";
    for overlay in ["id,n\nName,Count\na,5\nb,6\n", "id,n\na,5\nb,6\n"] {
        let settings = "key = 'id'\nheader_row = 1\ndata_row = 3";
        assert_edits(settings, "n = 'u8'", [base, overlay, edited]);
    }
}

#[test]
fn a_header_pattern_leaves_the_marks_alone() {
    assert_edits(
        "key = 'id'\nheader_pattern = '([^(]*).*'",
        "n = 'u8'",
        [
            "id(text),n(int)\na,1\n",
            "id,n(int),(add)\nb,2,yes\n",
            "id(text),n(int)\na,1\nb,2\n",
        ],
    );
}

#[test]
fn a_table_with_no_headers_goes_by_letters() {
    let schema = "
        [tables.T]
        source = 't.csv'
        key = 'id'
        headerless = true
        columns = { id = { type = 'String', header = 'A' }, n = { type = 'u8', header = 'B' } }
        [overlays.a.sources]
        T = 'a.csv'";
    let folder = Folder::project(schema, &[("t.csv", "p,1\n"), ("a.csv", "p,5\n")]);
    assert_eq!(
        export_with(&folder, &["a"])["T"],
        json!([{"id": "p", "n": 5}])
    );
    folder.write("a.csv", "B,A,(add)\n6,q,yes\n");
    assert_eq!(
        export_with(&folder, &["a"])["T"][1],
        json!({"id": "q", "n": 6})
    );
}

#[test]
fn a_name_is_kept_stated_or_the_overlays_own() {
    let schema = "
        [tables.T]
        source = 'base/*.csv'
        key = ['class', 'id']
        columns = { class = { type = 'String', from = 'file' }, id = 'u8', n = 'u8' }
        [overlays.a.sources]
        T = 'a/*.csv'";
    let folder = Folder::project(
        schema,
        &[
            ("base/bow.csv", "id,n\n1,1\n"),
            ("base/rod.csv", "id,n\n1,2\n"),
            ("a/bow.csv", "id,n,(add)\n1,5,\n2,6,yes\n"),
            ("a/more.csv", "class,id,n\nrod,1,7\n"),
        ],
    );
    let expected = json!([
        {"class": "bow", "id": 1, "n": 5},
        {"class": "rod", "id": 1, "n": 7},
        {"class": "bow", "id": 2, "n": 6},
    ]);
    assert_eq!(export_with(&folder, &["a"])["T"], expected);
}

#[test]
fn tables_side_by_side_have_ranges() {
    let schema = "
        [tables.A]
        source = 't.csv'
        range = 'A:B'
        key = 'id'
        columns = { id = 'u8', n = 'u8' }
        [tables.B]
        source = 't.csv'
        range = 'D:E'
        key = 'id'
        columns = { id = 'u8', n = 'u8' }
        [overlays.both]
        sources = { A = 'both.csv', B = 'both.csv' }
        ranges = { B = 'D:F' }
        [overlays.one.sources]
        B = 'one.csv'";
    let folder = Folder::project(
        schema,
        &[
            ("t.csv", "id,n,,id,n\n1,1,,1,2\n"),
            ("both.csv", "id,n,,id,n,(add)\n1,5,,2,6,yes\n"),
            ("one.csv", "id,n\n1,7\n"),
        ],
    );
    let expected = json!({"A": [{"id": 1, "n": 5}], "B": [{"id": 1, "n": 7}, {"id": 2, "n": 6}]});
    assert_eq!(export_with(&folder, &["both", "one"]), expected);
}

fn family(sources: &str, overlay: &str) -> Folder {
    let module = "
        [tables.Gear]
        abstract = true
        key = 'id'
        columns = { id = 'String', price = 'u8' }
        [tables.Sword]
        extends = 'Gear'
        source = 'gear.csv'
        where = { kind = 'sword' }
        columns = { edge = 'u8' }
        [tables.Helm]
        extends = 'Gear'
        source = 'gear.csv'
        where = { kind = 'helm' }
        columns = { guard = 'u8' }";
    let base = "id,kind,price,edge,guard\ns,sword,1,2,\nh,helm,3,,4\n";
    Folder::project(
        &format!("include = 'gear/schema.toml'\n[overlays.a.sources]\n{sources}"),
        &[
            ("gear/schema.toml", module),
            ("gear/gear.csv", base),
            ("a.csv", overlay),
        ],
    )
}

#[test]
fn one_sheet_serves_all_the_children_of_a_table() {
    let overlay = "id,kind,price,guard,(add),(remove)\ns,,,,,yes\nh,,5,,,\ns,helm,6,7,yes,\n";
    let expected = json!({
        "gear.Sword": [],
        "gear.Helm": [{"id": "h", "price": 5, "guard": 4}, {"id": "s", "price": 6, "guard": 7}],
    });
    for sources in [
        "'gear::Gear' = 'a.csv'",
        "'gear.Sword' = 'a.csv'\n'gear.Helm' = 'a.csv'",
    ] {
        assert_eq!(export_with(&family(sources, overlay), &["a"]), expected);
    }
}

#[test]
fn a_row_stays_in_its_own_child() {
    let overlay = "id,kind,guard,(add)\ns,,1,\nh,sword,,\nq,,1,yes\n";
    assert_eq!(
        found(&family("'gear::Gear' = 'a.csv'", overlay)),
        [
            "a.csv C2 invalid-value +a",
            "a.csv B3 invalid-value +a",
            "a.csv D4 invalid-value +a",
        ]
    );
}

#[test]
fn an_overlay_may_be_a_tab_beside_its_base() {
    let mut book = Workbook::new();
    for (name, price) in [("Items", 1), ("Sale", 5)] {
        let tab = book.add_worksheet().set_name(name).unwrap();
        tab.write_row(
            0,
            0,
            ["id", "price", "(add)"].into_iter().take(2 + price / 5),
        )
        .unwrap();
        tab.write_row(1, 0, [price as u32, price as u32]).unwrap();
    }
    book.worksheet_from_name("Sale")
        .unwrap()
        .write(1, 2, true)
        .unwrap();
    let schema = "
        [tables.T]
        source = 'a.xlsx#Items'
        key = 'id'
        columns = { id = 'u8', price = 'u8' }
        [overlays.a.sources]
        T = 'a.xlsx#Sale'";
    let folder = Folder::project(schema, &[]);
    folder.write("a.xlsx", book.save_to_buffer().unwrap());
    assert!(found(&folder).is_empty());
    let expected = json!([{"id": 1, "price": 1}, {"id": 5, "price": 5}]);
    assert_eq!(export_with(&folder, &["a"])["T"], expected);
}

const HEADERS: [&str; 7] = ["n", "d1", "d2", "d3", "mGold", "mRate", "cost.gems"];

/// Writes an overlay with some of the columns, and makes the same changes to the `rows`.
fn random_overlay(dice: &mut Dice, rows: &mut Vec<Vec<String>>, new_key: &str) -> String {
    let cols: Vec<usize> = (0..HEADERS.len())
        .rev()
        .filter(|_| dice.one_in(2))
        .collect();
    let headers = cols.iter().map(|col| HEADERS[*col]);
    let mut sheet = record(["id", "(add)", "(remove)"].into_iter().chain(headers));
    rows.push(vec![String::new(); HEADERS.len() + 1]);
    rows.retain_mut(|row| {
        let is_new = row[0].is_empty();
        let is_removed = !is_new && dice.one_in(5);
        if is_new {
            row[0] = new_key.to_owned();
        }
        let mut cells = vec![row[0].clone(), is_new.to_string(), is_removed.to_string()];
        for col in &cols {
            let cell = dice.pick(&["", "", "(clear)", "1", "2", "3"]);
            if !cell.is_empty() {
                row[col + 1] = cell.replace("(clear)", "");
            }
            cells.push(cell.to_owned());
        }
        sheet += &record(cells);
        !is_removed
    });
    sheet
}

#[test]
fn a_stack_of_random_overlays_gives_what_editing_the_base_would() {
    let table = "
        [enums.Kind]
        values = ['Gold', 'Rate']
        [structs.Cost.fields]
        gems = 'Option<u8>'
        [tables.T]
        source = 't.csv'
        key = 'id'
        [tables.T.columns]
        id = 'String'
        n = { type = 'u8', default = 9 }
        d = { type = 'Vec<u8>', header = 'd{}' }
        m = { type = 'Map<Kind, u8>', header = 'm{}' }
        cost = 'Option<Cost>'";
    let sheet = |rows: &[Vec<String>]| {
        record(["id"].into_iter().chain(HEADERS)) + &String::from_iter(rows.iter().map(record))
    };
    let mut dice = Dice(15);
    for _ in 0..25 {
        let mut rows = Vec::new();
        for key in ["p", "q", "r"] {
            let cells = HEADERS.map(|_| dice.pick(&["", "4", "5"]));
            rows.push(Vec::from_iter(
                [key].into_iter().chain(cells).map(str::to_owned),
            ));
        }
        let overlays = "[overlays.a.sources]\nT = 'a.csv'\n[overlays.b.sources]\nT = 'b.csv'";
        let folder = Folder::project(&format!("{table}\n{overlays}"), &[("t.csv", &sheet(&rows))]);
        folder.write("a.csv", random_overlay(&mut dice, &mut rows, "s"));
        folder.write("b.csv", random_overlay(&mut dice, &mut rows, "t"));
        let edited = Folder::project(table, &[("t.csv", &sheet(&rows))]);
        assert_eq!(export_with(&folder, &["a", "b"]), edited.export());
    }
}
