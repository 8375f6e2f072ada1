//! Records over several rows.

use serde_json::json;

use crate::headers::{csv, read, xlsx};
use crate::support::NOTHING;

const KEYED: &str = "key = 'id'";
const CHESTS: &str = "id = 'String', level = 'u8', \
    drops = { type = 'Vec<Drop>', rows = true, header = { item = 'item', count = 'count' } }";

#[test]
fn a_row_with_no_single_value_continues_the_record_above() {
    let sheet =
        "id,level,item,count\nwood,1,rope,2\n// later\n,,torch,1\niron,2,,\n,,gem,9\nbox,3,,\n";
    let expected = json!([
        {"id": "wood", "level": 1, "drops": [{"item": "rope", "count": 2}, {"item": "torch", "count": 1}]},
        {"id": "iron", "level": 2, "drops": [{"item": "gem", "count": 9}]},
        {"id": "box", "level": 3, "drops": []},
    ]);
    for settings in ["comment = '//'", "comment = '//'\nkey = 'id'"] {
        assert_eq!(read(&csv(settings, CHESTS, sheet)), expected);
    }
}

#[test]
fn a_forgotten_key_is_one_finding_and_a_fault_has_its_own_row() {
    let sheet = "id,level,item,count\nwood,1,rope,2\n,,torch,many\n,2,gem,1\n";
    assert_eq!(
        csv(KEYED, CHESTS, sheet).findings(),
        ["invalid-value D3", "missing-value A4"]
    );

    let keyless_start = csv(KEYED, CHESTS, "id,level,item,count\n,,rope,2\n");
    assert_eq!(keyless_start.findings(), ["missing-value A2"]);

    let columns = "id = 'u8', level = 'u8', xs = { type = 'Vec<u8>', rows = true }";
    let zeros = csv(
        "key = 'id'\nblank = 'zero'",
        columns,
        "id,level,xs\n1,1,1\n,2,2\n",
    );
    assert_eq!(zeros.findings(), ["missing-value A3"]);
}

#[test]
fn a_key_may_be_merged_down_its_rows() {
    let sheet = "id,level,item,count\nwood,1,rope,2\n,,torch,1\niron,2,gem,9\n";
    let unmerged = read(&csv(KEYED, CHESTS, sheet));
    for settings in [KEYED, "key = 'id'\nmerged = 'fill'"] {
        let folder = xlsx(settings, CHESTS, sheet, &[[1, 0, 2, 0], [1, 1, 2, 1]]);
        assert_eq!(read(&folder), unmerged);
    }
    let turned = "id,wood,,iron\nlevel,1,,2\nitem,rope,torch,gem\ncount,2,1,9\n";
    assert_eq!(read(&csv("transposed = true", CHESTS, turned)), unmerged);
}

#[test]
fn lists_nest_over_rows() {
    let columns = "id = 'u8', waves = { type = 'Vec<Wave>', rows = true }";
    let sheet = "id,waves,\n,delay,foes\n1,5,rat\n,,bat\n,9,ogre\n2,1,\n";
    assert_eq!(
        csv("header_rows = 2", columns, sheet).exported_column("waves"),
        json!([
            [{"delay": 5, "foes": ["rat", "bat"]}, {"delay": 9, "foes": ["ogre"]}],
            [{"delay": 1, "foes": []}],
        ])
    );
}

#[test]
fn a_map_has_an_entry_in_each_row() {
    let flat = "id = 'u8', m = { type = 'Map<String, u8>', rows = true, header = { key = 'k', value = 'v' } }";
    let folder = csv("", flat, "id,k,v\n1,a,2\n,b,3\n");
    assert_eq!(folder.exported_column("m"), json!([{"a": 2, "b": 3}]));
    let repeated = csv("", flat, "id,k,v\n1,a,2\n,b,3\n,a,4\n").findings();
    assert!(
        matches!(&repeated[..], [only] if only.ends_with(" B4")),
        "{repeated:?}"
    );

    let expected = json!([{"a": {"min": 2, "max": 3}, "b": {"min": 4, "max": 5}}]);
    let columns = "id = 'u8', m = { type = 'Map<String, Range>', rows = true, span = true }";
    let banded = "id,m,,\n,key,min,max\n1,a,2,3\n,b,4,5\n";
    assert_eq!(
        csv("header_rows = 2", columns, banded).exported_column("m"),
        expected
    );
    let run = "id,m,,\n1,a,2,3\n,b,4,5\n";
    assert_eq!(csv("", columns, run).exported_column("m"), expected);
}

#[test]
fn unions_flags_and_arrays_may_have_rows() {
    let columns = "id = 'u8', traits = { type = 'Flags<Trait>', rows = true }, \
        pair = { type = '[u8; 2]', rows = true }, \
        e = { type = 'Vec<Effect>', rows = true, header = { tag = 'e', values = 'p{}' } }";
    let headers = "id,traits,pair,e,p1\n";
    assert_eq!(
        read(&csv(
            "",
            columns,
            &format!("{headers}1,Sly,7,Heal,5\n,Fast,8,Flee,\n")
        )),
        json!([{"id": 1, "traits": ["Fast", "Sly"], "pair": [7, 8], "e": [{"Heal": {"amount": 5}}, {"Flee": null}]}])
    );
    let short = csv("", columns, &format!("{headers}1,,7,,\n"));
    assert_eq!(short.findings(), ["invalid-value C2"]);
}

#[test]
fn checks_and_fix_find_a_value_in_a_later_row() {
    let columns = "id = 'String', next = { type = 'Vec<Ref<T>>', rows = true }, \
        xs = { type = 'Vec<u8>', rows = true, max = 5 }";
    let folder = csv(
        KEYED,
        columns,
        "id,next,xs\nforest,desert,1\n,forest,9\n,desret,\ndesert,forest,2\n",
    );
    assert_eq!(
        folder.findings(),
        ["out-of-range C3", "dangling-ref B4 -> desert"]
    );

    folder.edit("t.csv", "9", "3");
    folder.sheetc("fix --suggested");
    assert_eq!(
        folder.read("t.csv"),
        "id,next,xs\nforest,desert,1\n,forest,3\n,desert,\ndesert,forest,2\n"
    );
    assert_eq!(folder.findings(), NOTHING);
}
