//! Headers that cover several columns, stand in several rows, or carry marks.

use rust_xlsxwriter::Format;
use serde_json::{Value, json};

use crate::support::{Folder, NOTHING, assert_contains, workbook};

const TYPES: &str = r#"
    enums.Trait.values = ["Fast", "Tough", "Sly"]
    structs.Range.fields = { min = "u8", max = "u8" }
    structs.Attack.fields = { damage = "Range", reach = "u8" }
    structs.Drop.fields = { item = "String", count = "u8" }
    structs.Wave.fields = { delay = "u8", foes = { type = "Vec<String>", rows = true } }
    [unions.Effect.variants]
    Damage = { amount = "u32", pierce = "bool" }
    Heal = { amount = "u32" }
    Flee = {}
"#;

/// A project whose table `T` is in `file`, and may use the [`TYPES`].
pub fn project(file: &str, settings: &str, columns: &str, content: impl AsRef<[u8]>) -> Folder {
    let table = format!("[tables.T]\nsource = '{file}'\n{settings}\ncolumns = {{ {columns} }}");
    let folder = Folder::project(&format!("{TYPES}{table}"), &[]);
    folder.write(file, content);
    folder
}

pub fn csv(settings: &str, columns: &str, sheet: &str) -> Folder {
    project("t.csv", settings, columns, sheet)
}

/// A workbook with the cells of `sheet`, in which each range is merged: top, left, bottom, right.
pub fn xlsx(settings: &str, columns: &str, sheet: &str, merges: &[[u16; 4]]) -> Folder {
    let book = workbook(|tab| {
        for &[top, left, bottom, right] in merges {
            tab.merge_range(top.into(), left, bottom.into(), right, "", &Format::new())
                .unwrap();
        }
        for (line, row) in sheet.lines().zip(0..) {
            for (text, col) in line.split(',').zip(0..) {
                tab.write_string(row, col, text).unwrap();
            }
        }
    });
    project("t.xlsx", settings, columns, book)
}

/// The rows of a table that has no findings.
#[track_caller]
pub fn read(folder: &Folder) -> Value {
    assert_eq!(folder.findings(), NOTHING);
    folder.export()["T"].take()
}

const TWO_ROWS: &str = "header_rows = 2";
const WEAPONS: &str = "id,attack,,defense,\n,min,max,min,max\naxe,11,17,2,3\n";

#[test]
fn fields_that_come_again_under_a_band_start_another_element() {
    let columns = "id = 'u8', drops = 'Vec<Drop>'";
    let sheet = "id,drops,,,\n,item,count,item,count\n1,rope,2,gem,3\n2,ore,1,,\n";
    let first = json!([{ "item": "rope", "count": 2 }, { "item": "gem", "count": 3 }]);
    let second = json!([{ "item": "ore", "count": 1 }]);
    assert_eq!(
        read(&csv(TWO_ROWS, columns, sheet)),
        json!([{ "id": 1, "drops": first }, { "id": 2, "drops": second }])
    );

    let misspelt = sheet.replace("item,count\n", "item,cuont\n");
    let findings = csv(TWO_ROWS, columns, &misspelt).findings();
    assert_eq!(findings, ["misspelt-column E2 -> count"]);
}

#[test]
fn all_the_cells_of_an_array_of_options_may_be_empty() {
    let columns = "id = 'u8', slots = { type = '[Option<u8>; 2]', span = true }";
    assert_eq!(
        read(&csv("", columns, "id,slots,\n1,,7\n2,,\n")),
        json!([{ "id": 1, "slots": [null, 7] }, { "id": 2, "slots": [null, null] }])
    );
}

#[test]
fn a_list_takes_the_cells_under_its_merged_header() {
    let columns = "id = 'String', drops = 'Vec<u32>', level = 'u8'";
    let expected = json!([
        {"id": "rat", "drops": [101, 102, 103], "level": 1},
        {"id": "bat", "drops": [104], "level": 2},
    ]);
    let sheet = "id,drops,,,level\nrat,101,102,103,1\nbat,104,,,2\n";
    for settings in ["", "merged = 'fill'"] {
        assert_eq!(
            read(&xlsx(settings, columns, sheet, &[[0, 1, 0, 3]])),
            expected
        );
    }
    let turned = "id,rat,bat\ndrops,101,104\n,102\n,103\nlevel,1,2\n";
    let transposed = xlsx("transposed = true", columns, turned, &[[1, 0, 3, 0]]);
    assert_eq!(read(&transposed), expected);
}

#[test]
fn a_span_ends_at_the_next_header_or_the_last_filled_column() {
    let columns = "a = { type = 'Vec<u8>', span = true }, b = { type = 'Vec<u8>', span = true }";
    let folder = csv("", columns, "a,,b\n1,2,3,4,5\n");
    assert_eq!(read(&folder), json!([{"a": [1, 2], "b": [3, 4, 5]}]));
}

#[test]
fn further_cells_under_a_single_value_are_one_warning() {
    let sheet = "id,drops,,\nrat,101,102,103\nbat,104,105\n";
    let folder = xlsx("", "id = 'String', drops = 'u32'", sheet, &[[0, 1, 0, 3]]);
    assert_eq!(folder.findings(), ["unread-cell C2"]);
    assert_contains(&folder.text(), "warning");
}

#[test]
fn a_struct_finds_its_fields_under_its_band_and_a_path_names_a_leaf() {
    let columns = "id = 'String', attack = 'Range', \
        low = { type = 'u8', header = 'defense.min' }, max = 'u8'";
    let expected = json!([{"id": "axe", "attack": {"min": 11, "max": 17}, "low": 2, "max": 3}]);
    assert_eq!(read(&csv(TWO_ROWS, columns, WEAPONS)), expected);

    let merges = [[0, 0, 1, 0], [0, 1, 0, 2], [0, 3, 0, 4]];
    for settings in [TWO_ROWS, "header_rows = 2\nmerged = 'fill'"] {
        assert_eq!(read(&xlsx(settings, columns, WEAPONS, &merges)), expected);
    }
    let dotted = "id,attack.min,attack.max,defense.min,max\naxe,11,17,2,3\n";
    assert_eq!(read(&csv("", columns, dotted)), expected);
}

#[test]
fn rows_of_headers_are_found_below_a_title() {
    let columns = "id = 'String', attack = 'Range', defense = 'Range'";
    let folder = csv(TWO_ROWS, columns, &format!("Weapons,,,,\n{WEAPONS}"));
    assert_eq!(
        folder.exported_column("defense"),
        json!([{"min": 2, "max": 3}])
    );
}

#[test]
fn bands_nest_and_those_that_no_column_names_only_group() {
    let sheet = "Combat,,,Loot,\nattack,,,drop1,drop2\ndamage,,reach,,\nmin,max,,,\n1,2,3,4,5\n";
    let columns = "attack = 'Attack', drops = { type = 'Vec<u8>', header = 'drop{}' }";
    assert_eq!(
        read(&csv("header_rows = 4", columns, sheet)),
        json!([{"attack": {"damage": {"min": 1, "max": 2}, "reach": 3}, "drops": [4, 5]}])
    );
}

#[test]
fn lists_maps_and_flags_have_an_element_for_each_lower_header() {
    let columns = "list = 'Vec<u8>', map = 'Map<Trait, u8>', flags = 'Flags<Trait>', level = 'u8'";
    let sheet = "map,,flags,,,list,,\nSly,Fast,Sly,Tough,Fast,x,x,level\n1,2,true,0,1,7,8,9\n";
    assert_eq!(
        read(&csv(TWO_ROWS, columns, sheet)),
        json!([{"list": [7, 8], "map": {"Sly": 1, "Fast": 2}, "flags": ["Fast", "Sly"], "level": 9}])
    );
}

#[test]
fn numbered_dotted_headers_are_a_list_of_structs() {
    let columns = "rolls = { type = 'Vec<Range>', header = 'roll{}' }";
    let sheet = "roll0.min,roll1.min,roll0.max,roll1.max\n1,3,2,4\n5,,6,\n";
    assert_eq!(
        csv("", columns, sheet).exported_column("rolls"),
        json!([[{"min": 1, "max": 2}, {"min": 3, "max": 4}], [{"min": 5, "max": 6}]])
    );
}

#[test]
fn mistakes_in_and_under_a_band_are_reported_once_at_their_cells() {
    let findings = |headers: &str| {
        let sheet = format!("{headers}\naxe,1,2,3\n");
        csv(TWO_ROWS, "id = 'String', attack = 'Range'", &sheet).findings()
    };
    assert_eq!(
        findings("id,atack,,x\n,min,max,"),
        ["misspelt-column B1 -> attack", "unknown-column D1"]
    );
    assert_eq!(
        findings("id,attack,,\n,mni,max,crit"),
        ["misspelt-column B2 -> min", "unknown-column D2"]
    );
    assert_eq!(
        findings("id,attack,,\n,min,max,max"),
        ["duplicate-column D2"]
    );
    assert_eq!(
        findings("id,attack,notes,\n,min,a,b"),
        ["missing-column B1", "unknown-column C1"]
    );
}

#[test]
fn a_leaf_that_is_not_unique_needs_its_path() {
    let findings = csv(TWO_ROWS, "id = 'String', min = 'u8'", WEAPONS).findings();
    assert!(
        findings.contains(&"duplicate-column D2".to_owned()),
        "{findings:?}"
    );
}

#[test]
fn a_snippet_shows_every_header_over_the_cell() {
    let sheet = "id,hp,traits,,\n,,Fast,Tough,Sly\nrat,1,,,maybe\n";
    let folder = csv(
        TWO_ROWS,
        "id = 'String', hp = 'u8', traits = 'Flags<Trait>'",
        sheet,
    );
    assert_eq!(folder.findings(), ["invalid-value E3"]);
    assert_contains(&folder.text(), "Tough");
    assert_contains(&folder.text(), "id   …  traits");
}

#[test]
fn a_union_under_a_band_has_its_fields_by_name_or_in_order() {
    let columns = "effect = 'Effect'";
    let expected = json!([
        {"effect": {"Damage": {"amount": 10, "pierce": true}}},
        {"effect": {"Heal": {"amount": 5}}},
        {"effect": {"Flee": null}},
    ]);
    let by_name = "effect,,\ntag,pierce,amount\nDamage,true,10\nHeal,,5\nFlee,,\n";
    assert_eq!(read(&csv(TWO_ROWS, columns, by_name)), expected);

    let settings = "header_rows = 2\npart_headers = { tag = '$type', values = '$value' }";
    let in_order = "effect,,\n$type,$value,\nDamage,10,true\nHeal,5,\nFlee,,\n";
    let merges = [[0, 0, 0, 2], [1, 1, 1, 2]];
    assert_eq!(read(&xlsx(settings, columns, in_order, &merges)), expected);

    let wrong = "effect,,\ntag,pierce,amount\nHeal,true,5\n,,5\nHael,,5\n";
    assert_eq!(
        csv(TWO_ROWS, columns, wrong).findings(),
        [
            "invalid-value B3",
            "missing-value A4",
            "unknown-variant A5 -> Heal"
        ]
    );
}

#[test]
fn a_tag_gives_numbered_columns_their_meaning() {
    let single = "e = { type = 'Effect', header = { tag = 'effect', values = 'param{}' } }";
    let sheet = "param2,effect,param1\ntrue,Damage,10\n,Flee,\n";
    assert_eq!(
        read(&csv("", single, sheet)),
        json!([{"e": {"Damage": {"amount": 10, "pierce": true}}}, {"e": {"Flee": null}}])
    );
    let stray = csv("", single, "effect,param1,param2\nFlee,,7\n");
    assert_eq!(stray.findings(), ["invalid-value C2"]);

    let list = "e = { type = 'Vec<Effect>', header = { tag = 'e{}', values = 'e{}_p{}' } }";
    let sheet = "e1,e1_p1,e2,e2_p1\nHeal,1,Heal,2\nFlee,,,\n";
    assert_eq!(
        csv("", list, sheet).exported_column("e"),
        json!([[{"Heal": {"amount": 1}}, {"Heal": {"amount": 2}}], [{"Flee": null}]])
    );
}

#[test]
fn a_tag_may_say_whether_an_optional_struct_is_there() {
    let columns = "id = 'u8', roll = 'Option<Range>'";
    let headers = "id,roll,,\n,tag,min,max\n";
    let folder = csv(TWO_ROWS, columns, &format!("{headers}1,Range,1,2\n2,,,\n"));
    assert_eq!(
        folder.exported_column("roll"),
        json!([{"min": 1, "max": 2}, null])
    );

    let wrong = csv(TWO_ROWS, columns, &format!("{headers}1,,1,2\n2,Drop,1,2\n"));
    assert_eq!(wrong.findings(), ["invalid-value B3", "invalid-value B4"]);
}

const MARKED: &str = "comment = '#'\nheader_marker = '##var'\n\
    header_pattern = '[*]?([^#]*).*'\nheader_brackets = ['[', ']']";

#[test]
fn markers_a_pattern_and_brackets_make_headers() {
    let sheet = "##var,id#key,[*roll,roll],#memo\n##type,int,Range,,\n##var,,max,min,\n,1,9,2,hi\n";
    let folder = csv(MARKED, "id = 'u8', roll = 'Range'", sheet);
    assert_eq!(
        read(&folder),
        json!([{"id": 1, "roll": {"min": 2, "max": 9}}])
    );
}

#[test]
fn the_suggestion_for_a_header_keeps_its_marks() {
    let folder = csv(
        MARKED,
        "id = 'u8', level = 'u8'",
        "##var,id,*levle#x\n,1,2\n",
    );
    assert_eq!(folder.findings(), ["misspelt-column C1 -> *level#x"]);
}

#[test]
fn each_misuse_of_a_key_is_one_mistake_in_the_schema() {
    let plain = "id = 'u8'";
    for (settings, columns) in [
        ("header_rows = 0", plain),
        ("header_rows = 1\nheader_marker = '##'", plain),
        ("header_marker = ' '", plain),
        ("header_pattern = '.*'", plain),
        ("header_pattern = 'a)(b'", plain),
        ("header_brackets = '['", plain),
        ("", "id = { type = 'u8', rows = true }"),
        (
            "",
            "id = 'u8', e = { type = 'Effect', header = { values = 'p{}' } }",
        ),
        (
            "",
            "id = 'u8', e = { type = 'Effect', header = { tag = 'e', value = 'p{}' } }",
        ),
        (
            "",
            "id = 'u8', e = { type = 'Vec<Effect>', header = { tag = 'e' } }",
        ),
    ] {
        let findings = csv(settings, columns, "id\n1\n").findings();
        let is_one_mistake = matches!(&findings[..], [only] if only.starts_with("invalid-schema"));
        assert!(is_one_mistake, "{settings} {columns}: {findings:?}");
    }
}

#[test]
fn a_row_of_types_is_still_skipped_under_a_merged_header() {
    let sheet = "id,drops,,,\nint,int[]\n1,2,3\n";
    let folder = xlsx("", "id = 'u8', drops = 'Vec<u8>'", sheet, &[[0, 1, 0, 4]]);
    assert_eq!(folder.export()["T"].as_array().unwrap().len(), 1);
}

#[test]
fn the_default_of_an_array_under_a_band_is_for_all_of_it() {
    let columns = "id = 'u8', pair = { type = '[u8; 2]', default = '7, 8' }";
    let sheet = "id,pair,\n,x,y\n1,,\n2,3,4\n";
    let folder = csv(TWO_ROWS, columns, sheet);
    assert_eq!(folder.exported_column("pair"), json!([[7, 8], [3, 4]]));

    folder.append("t.csv", "3,5,\n");
    assert_eq!(folder.findings(), ["missing-value C5"]);
}
