//! A rename that cannot be made whole is not made at all.

use super::{assert_refused, shop};
use crate::support::{Folder, run};

const RENAME: &str = "rename Item axe hoe";

#[test]
fn a_key_that_is_taken_is_refused() {
    let folder = shop();
    assert_refused(
        &folder,
        "rename Item axe bow",
        "taken by the row at items.csv:3",
    );
    assert_refused(&folder, "rename Item axe axe", "already");

    folder.append("sheetc.toml", "[overlays.kr.sources]\nItem = 'kr.csv'\n");
    folder.write("kr.csv", "id,(add)\nhoe,yes\n");
    assert_refused(&folder, RENAME, "taken by the row at kr.csv:2");
}

#[test]
fn a_key_of_a_sibling_table_is_taken() {
    let schema = "tables.Item = { abstract = true, key = 'id', columns = { id = 'String' } }
        tables.Tool = { extends = 'Item', source = 'a.csv' }
        tables.Food = { extends = 'Item', source = 'b.csv' }";
    let folder = Folder::project(schema, &[("a.csv", "id\naxe\n"), ("b.csv", "id\negg\n")]);
    assert_refused(&folder, "rename Tool axe egg", "taken by the row at b.csv");
}

#[test]
fn a_retired_key_is_refused_even_if_the_rule_is_off() {
    let folder = shop();
    folder.edit("sheetc.toml", "key =", "retired = ['h*']\nkey =");
    folder.append("sheetc.toml", "[lints]\nretired-key = 'off'\n");
    assert_refused(&folder, RENAME, "is retired, as `h*`");
}

#[test]
fn a_key_that_the_column_cannot_have_is_refused() {
    let folder = shop();
    let empty = run(folder.command("rename Item axe").arg(" ")).exits_with(1);
    assert!(empty.err.contains("cannot be empty"), "{}", empty.err);

    folder.edit(
        "sheetc.toml",
        "'String'",
        "{ type = 'String', pattern = '[a-z]+' }",
    );
    assert_refused(&folder, "rename Item axe Axe2", "would cause invalid-value");

    folder.write_schema("tables.Item = { source = 'a.csv', key = 'id', columns = { id = 'u8' } }");
    folder.write("a.csv", "id\n1\n");
    assert_refused(&folder, "rename Item 1 300", "cannot be a key");
    assert_refused(&folder, "rename Item 1 axe", "cannot be a key");
}

#[test]
fn a_key_that_would_be_read_as_something_else_is_refused() {
    let folder = shop();
    folder.append("sheetc.toml", "[layout]\ncomment = ['//']\n");
    folder.write("shops.csv", "stock\nbow\n");
    assert_refused(&folder, "rename Item axe //axe", "gain or lose a row");
}

#[test]
fn what_cannot_be_read_or_told_apart_stops_it() {
    let folder = shop();
    folder.append("shops.csv", "\"\"\"axe, bow\"\n");
    assert_refused(&folder, RENAME, "shops.csv:3, A3 cannot be read");

    let folder = shop();
    folder.edit("sheetc.toml", "shops.csv", "gone.csv");
    assert_refused(&folder, RENAME, "cannot be read");

    let folder = shop();
    folder.append("items.csv", "axe\n");
    assert_refused(&folder, RENAME, "a second row");

    let folder = shop();
    folder.edit("sheetc.toml", "Ref<Item>", "Ref<Iten>");
    assert_refused(&folder, RENAME, "invalid-schema");
}

#[test]
fn an_error_that_was_there_before_does_not_stop_it() {
    let folder = shop();
    folder.write("shops.csv", "stock\n\"gone, axe\"\n");
    folder.sheetc(RENAME).exits_with(0);
    assert_eq!(folder.read("shops.csv"), "stock\n\"gone, hoe\"\n");
}

#[test]
fn a_key_that_is_the_name_of_a_file_is_refused() {
    let schema = "[tables.Item]
        source = 'items/*.csv'
        key = 'id'
        columns = { id = { type = 'String', from = 'file' }, price = 'u8' }";
    let folder = Folder::project(schema, &[("items/axe.csv", "price\n1\n")]);
    assert_refused(&folder, RENAME, "the name of a file");
}

#[test]
fn one_file_that_cannot_be_written_keeps_all_as_they_are() {
    let folder = shop();
    folder.write(".~lock.shops.csv#", "open");
    assert_refused(&folder, RENAME, "shops.csv: the file is open");
}
