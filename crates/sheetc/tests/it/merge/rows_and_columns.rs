//! What merges with no conflict in a plain table.

use super::{ITEMS, ITEMS_SCHEMA, assert_items_merge, assert_merges, merge, merge_files};
use crate::support::assert_contains;

#[test]
fn two_cells_of_one_row() {
    let ours = ITEMS.replace("Bow", "Longbow");
    assert_items_merge(&ours, &ITEMS.replace("20", "25"), &ours.replace("20", "25"));
}

#[test]
fn a_sort_and_edits() {
    assert_items_merge(
        "id,name,price\nhoe,Hoe,30\nbow,Bow,20\naxe,Axe,10\n",
        "id,name,price\naxe,Axe,11\nhoe,Hoe,30\nsaw,Saw,40\n",
        "id,name,price\nhoe,Hoe,30\naxe,Axe,11\nsaw,Saw,40\n",
    );
}

#[test]
fn a_new_column_and_a_new_row() {
    assert_items_merge(
        "id,weight,name,price\naxe,5,Axe,10\nbow,2,Bow,20\nhoe,4,Hoe,30\n",
        "id,name,price\naxe,Axe,10\nsaw,Saw,40\nbow,Bow,20\nhoe,Hoe,30\n",
        "id,weight,name,price\naxe,5,Axe,10\nsaw,,Saw,40\nbow,2,Bow,20\nhoe,4,Hoe,30\n",
    );
}

#[test]
fn moved_and_renamed_columns_and_an_edit() {
    let theirs = ITEMS.replace("20", "25");
    assert_items_merge(
        "price,id,name\n10,axe,Axe\n20,bow,Bow\n30,hoe,Hoe\n",
        &theirs,
        "price,id,name\n10,axe,Axe\n25,bow,Bow\n30,hoe,Hoe\n",
    );
    for (old, new) in [("price", "cost"), ("id,", "key,")] {
        assert_items_merge(&ITEMS.replace(old, new), &theirs, &theirs.replace(old, new));
    }
}

#[test]
fn a_renamed_key_and_an_edit_of_its_row() {
    let ours = ITEMS.replace("bow", "longbow");
    assert_items_merge(&ours, &ITEMS.replace("20", "25"), &ours.replace("20", "25"));
}

#[test]
fn what_both_sides_added_is_there_once() {
    let both = "id,name,price,weight\naxe,Axe,10,5\nbow,Bow,20,2\nhoe,Hoe,30,4\nsaw,Saw,40,3\n";
    let ours = both.replace("Axe", "Hatchet");
    assert_items_merge(&ours, both, &ours);
}

#[test]
fn rows_that_both_sides_append_have_ours_first() {
    let ours = format!("{ITEMS}saw,Saw,40\n");
    let merged = merge("", [ITEMS, &ours, &format!("{ITEMS}awl,Awl,50\n")], "");
    assert_eq!(merged.text(0), format!("{ours}awl,Awl,50\n"));
}

#[test]
fn a_file_that_both_sides_added() {
    let theirs = "id,name,price\naxe,Axe,10\nsaw,Saw,40\nhoe,Hoe,30\n";
    for schema in [ITEMS_SCHEMA, ""] {
        assert_eq!(
            merge(schema, ["", ITEMS, theirs], "").text(0),
            ITEMS.replace("hoe", "saw,Saw,40\nhoe")
        );
    }
}

#[test]
fn rows_with_no_key_are_known_by_their_cells() {
    let schema = "[tables.Drop]
source = 't.csv'
columns = { monster = 'String', item = 'String', rate = 'u8' }";
    let base = "monster,item,rate\nbat,herb,5\nbat,fang,5\nrat,herb,5\nrat,tail,9\n";
    let ours = "monster,item,rate\nrat,tail,9\nrat,herb,5\nbat,fang,5\nbat,herb,5\n";
    let theirs = base.replace("bat,fang,5", "bat,fang,7");
    for schema in [schema, ""] {
        assert_merges(
            schema,
            [base, ours, &theirs],
            &ours.replace("fang,5", "fang,7"),
        );
    }
}

#[test]
fn rows_that_share_a_key_are_told_apart() {
    let base = "id,name,price\naxe,Axe,10\naxe,Hatchet,20\nhoe,Hoe,30\n";
    let ours = "id,name,price\naxe,Hatchet,20\nhoe,Hoe,30\n";
    assert_merges(
        ITEMS_SCHEMA,
        [base, ours, &base.replace("20", "25")],
        &ours.replace("20", "25"),
    );
}

#[test]
fn of_two_sorts_ours_stays_and_that_is_said() {
    let ours = "id,name,price\nhoe,Hoe,30\nbow,Bow,20\naxe,Axe,10\n";
    let theirs = "id,name,price\nbow,Bow,20\nhoe,Hoe,30\naxe,Axe,11\n";
    let merged = merge(ITEMS_SCHEMA, [ITEMS, ours, theirs], "");
    assert_eq!(merged.text(0), ours.replace("10", "11"));
    assert_contains(&merged.said, "the result follows ours");
}

#[test]
fn a_value_of_a_new_column_goes_with_its_removed_row_and_that_is_said() {
    let theirs = "id,name,price,weight\naxe,Axe,10,5\nbow,Bow,20,2\nhoe,Hoe,30,4\n";
    let merged = merge("", [ITEMS, &ITEMS.replace("bow,Bow,20\n", ""), theirs], "");
    assert_eq!(merged.text(0), theirs.replace("bow,Bow,20,2\n", ""));
    assert_contains(
        &merged.said,
        "key `bow`, column `weight`: the new value `2` is left out",
    );
}

#[test]
fn our_encoding_quotes_and_line_ends_stay() {
    let encoded = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let base = "id,name,price\r\n\"axe\",도끼,10\r\nbow,활,20\r\n";
    let ours = encoded(&base.replace("10", "12"));
    let theirs = "id,name,price\naxe,도끼,10\nbow,장궁,20\n";
    let schema = format!("{ITEMS_SCHEMA}\nencoding = 'cp949'");
    let merged = merge_files(
        &schema,
        "t.csv",
        [&encoded(base), &ours, theirs.as_bytes()],
        "",
    );
    assert_eq!(merged.code, 0, "{}", merged.said);
    let result = encoded(&base.replace("10", "12").replace("활", "장궁"));
    assert_eq!(merged.folder.read_bytes("t.csv"), result);
}
