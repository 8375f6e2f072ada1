//! Tables that are more than a row of headers with a record to each row.

use super::{ITEMS, ITEMS_SCHEMA, assert_merges, merge};
use crate::support::assert_contains;

const RECIPES: &str =
    "id,item,count\npie,flour,2\n,apple,3\n,egg,1\nstew,meat,1\n,salt,1\ntea,leaf,2\n";

const RECIPES_SCHEMA: &str = "[structs.Part.fields]
item = 'String'
count = 'u8'

[tables.Recipe]
source = 't.csv'
key = 'id'
columns.id = 'String'
columns.parts = { type = 'Vec<Part>', rows = true, header = { item = 'item', count = 'count' } }";

#[test]
fn titles_types_and_comments_merge_like_any_row() {
    let base = "Tools,,\n,,\nid,name,price\nstring,string,int\n# cheap,,\naxe,Axe,10\nbow,Bow,20\n";
    let ours = format!("Draft,,\n{}", base.replace("# cheap", "# cheapest"));
    let theirs = base
        .replace("Tools", "All tools")
        .replace("20\n", "25\n# dear,,\nhoe,Hoe,30\n");
    let result = format!("Draft,,\n{}", theirs.replace("# cheap", "# cheapest"));
    assert_merges(ITEMS_SCHEMA, [base, &ours, &theirs], &result);
    assert_merges("", [base, &ours, &theirs], &result);
}

#[test]
fn a_transposed_table_has_its_records_in_columns() {
    let schema = format!("{ITEMS_SCHEMA}\ntransposed = true");
    let base = "id,axe,bow\nname,Axe,Bow\nprice,10,20\n";
    let ours = "id,saw,bow,axe\nname,Saw,Bow,Axe\nprice,40,20,10\n";
    let theirs = "id,axe,bow\nweight,5,2\nname,Axe,Bow\nprice,11,20\n";
    let result = "id,saw,bow,axe\nweight,,2,5\nname,Saw,Bow,Axe\nprice,40,20,11\n";
    assert_merges(&schema, [base, ours, theirs], result);

    let merged = merge(&schema, [base, &ours.replace("10", "12"), theirs], "");
    assert_contains(&merged.said, "D4: table `Item`, key `axe`, column `price`");
}

#[test]
fn columns_with_one_header_are_told_apart_by_their_bands() {
    let schema = "[structs.Span.fields]
min = 'u8'
max = 'u8'

[tables.Unit]
source = 't.csv'
key = 'id'
header_rows = 2
columns = { id = 'String', attack = 'Span', defense = 'Span' }";
    let base = "id,attack,,defense,\n,min,max,min,max\nelf,1,2,1,2\norc,3,4,3,5\n";
    let ours = "id,defense,,attack,\n,min,max,min,max\nelf,1,2,1,2\norc,3,5,3,4\n";
    let theirs = base.replace("elf,1,2,1,2", "elf,1,2,1,9");
    assert_merges(
        schema,
        [base, ours, &theirs],
        &ours.replace("elf,1,2", "elf,1,9"),
    );
}

#[test]
fn a_further_cell_of_a_span_stays_under_its_header() {
    let base = "id,tags\naxe,sharp\nbow,long\n";
    let ours = "id,tags,price\naxe,sharp,1\nbow,long,2\n";
    let theirs = "id,tags,\naxe,sharp,iron\nbow,long,\n";
    let schema = "[tables.T]
source = 't.csv'
key = 'id'
columns = { id = 'String', tags = { type = 'Vec<String>', span = true } }";
    assert_merges(
        schema,
        [base, ours, theirs],
        "id,tags,,price\naxe,sharp,iron,1\nbow,long,,2\n",
    );
}

#[test]
fn a_record_over_several_rows_moves_whole() {
    let ours = "id,item,count\ntea,leaf,2\nstew,meat,1\n,salt,2\npie,flour,2\n,apple,3\n,egg,1\n";
    let theirs = RECIPES
        .replace("salt,1\n", "salt,1\n,leek,4\n")
        .replace(",apple,3\n", "");
    let result = "id,item,count\ntea,leaf,2\nstew,meat,1\n,salt,2\n,leek,4\npie,flour,2\n,egg,1\n";
    assert_merges(RECIPES_SCHEMA, [RECIPES, ours, &theirs], result);
    assert_merges("", [RECIPES, ours, &theirs], result);
}

#[test]
fn a_row_added_to_a_removed_record_keeps_all_of_it() {
    let ours = RECIPES.replace("stew,meat,1\n,salt,1\n", "");
    let theirs = RECIPES.replace("salt,1\n", "salt,1\n,leek,4\n");
    let marked = theirs.replace("leek", "<<<<<<< (row removed) ======= leek >>>>>>>");
    assert_eq!(
        merge(RECIPES_SCHEMA, [RECIPES, &ours, &theirs], "").text(1),
        marked
    );
}

#[test]
fn an_edit_does_not_land_on_the_element_that_took_its_place() {
    let ours = RECIPES.replace("stew,meat,1\n", "stew,leek,1\n,meat,1\n");
    let theirs = RECIPES.replace("meat,1", "meat,5");
    let merged = merge(RECIPES_SCHEMA, [RECIPES, &ours, &theirs], "");
    assert!(merged.text(1).starts_with(&ours));
    assert_contains(
        &merged.said,
        "key `stew`, column `count`: ours moved what was in this cell",
    );
    assert_eq!(merged.folder.findings(), ["merge-conflict A9"]);
    assert_eq!(
        merge(RECIPES_SCHEMA, [RECIPES, &ours, &theirs], "--ours").text(0),
        ours
    );
}

#[test]
fn tables_side_by_side() {
    let schema = format!(
        "{ITEMS_SCHEMA}\nrange = 'A:C'
[tables.Shop]
source = 't.csv'
range = 'E:F'
key = 'id'
columns = {{ id = 'String', tax = 'u8' }}"
    );
    let base = "id,name,price,,id,tax\naxe,Axe,10,,inn,1\nbow,Bow,20,,fair,1\nhoe,Hoe,30,,,\n";
    let theirs = base.replace("fair,1", "fair,7");
    let ours = base.replace("Bow", "Yew") + "saw,Saw,40,,,\n";
    assert_merges(
        &schema,
        [base, &ours, &theirs],
        &ours.replace("fair,1", "fair,7"),
    );

    let sorted = "id,name,price,,id,tax\naxe,Axe,10,,fair,1\nbow,Bow,20,,inn,1\nhoe,Hoe,30,,,\n";
    let merged = merge(&schema, [base, sorted, &theirs], "");
    assert!(merged.text(1).starts_with(sorted));
    assert_contains(&merged.said, "table `Shop`, key `fair`, column `tax`");
}

#[test]
fn tables_above_each_other_have_their_own_keys() {
    let schema = format!(
        "{ITEMS_SCHEMA}\nrange = 'A1:C4'
[tables.Sale]
source = 't.csv'
range = 'A6:B'
key = 'id'
columns = {{ id = 'String', off = 'u8' }}"
    );
    let base = format!("{ITEMS},,\nid,off,\naxe,1,\nbow,2,\n");
    let ours = base.replace("axe,Axe,10\n", "") + "hoe,3,\n";
    let theirs = base.replace("axe,1,", "axe,9,");
    assert_merges(
        &schema,
        [&base, &ours, &theirs],
        &ours.replace("axe,1,", "axe,9,"),
    );
}

#[test]
fn a_new_column_among_those_with_no_header_is_told_by_its_cells() {
    let base = "id,name,price,\naxe,Axe,10,0\nbow,Bow,20,0\nhoe,Hoe,30,0\n";
    let ours = "id,name,price,,\naxe,Axe,10,x,0\nbow,Bow,20,,0\n";
    assert_merges(
        ITEMS_SCHEMA,
        [base, ours, &base.replace("20,0", "20,7")],
        &ours.replace(",,0", ",,7"),
    );
}

#[test]
fn a_sheet_with_no_headers_is_matched_by_its_cells() {
    assert_merges(
        "",
        [
            "1,2,3\n4,5,6\n7,8,9\n",
            "0,0,0\n1,2,3\n4,5,6\n7,8,9\n",
            "1,2,3\n4,50,6\n7,8,9\n",
        ],
        "0,0,0\n1,2,3\n4,50,6\n7,8,9\n",
    );
}
