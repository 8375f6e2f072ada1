//! Keys of every kind, and overlays.

use super::{ITEM, Marked};

#[test]
fn a_reference_to_an_abstract_table_or_to_several_changes() {
    let schema = "tables.Item = { abstract = true, key = 'id', columns = { id = 'String' } }
        tables.Tool = { extends = 'Item', source = 'tools.csv' }
        tables.Pet = { source = 'pets.csv', key = 'id', columns = { id = 'String' } }
        tables.Word = { source = 'words.csv', key = 'id', columns = { id = 'String' } }
        [tables.T]
        source = 't.csv'
        columns = { a = 'Ref<Item>', b = 'Ref<Pet, Tool>', c = 'Ref<Word>' }";
    let files = [
        ("tools.csv", "id\n@\n"),
        ("pets.csv", "id\ncat\n"),
        ("words.csv", "id\naxe\n"),
        ("t.csv", "a,b,c\n@,@,axe\n@,cat,axe\n"),
    ];
    let project = Marked::new(schema, &files);
    project.assert_renames("Item", "@", "hoe");
    project.assert_renames("Tool", "@", "hoe");
}

#[test]
fn a_part_of_a_composite_key_changes_only_for_its_row() {
    let schema = "[tables.Stage]
        source = 'stages.csv'
        key = ['world', 'floor']
        columns = { world = 'u8', floor = 'u8' }
        [tables.T]
        source = 't.csv'
        [tables.T.columns]
        a = 'Vec<Ref<Stage>>'
        b = { type = 'Ref<Stage>', header = { world = 'w', floor = 'f' } }
        c = 'Rows<Stage::floor>'";
    let files = [
        ("stages.csv", "world,floor\n1,@\n2,1\n1,2\n"),
        (
            "t.csv",
            "a,w,f,c\n\"[2, 1], [1, @], [1, 2]\",1,@,1\n,2,1,2\n",
        ),
    ];
    Marked::with_key("1", schema, &files).assert_renames("Stage", "1, @", "9");
}

#[test]
fn a_key_that_is_a_reference_carries_the_change_on() {
    let schema = format!(
        "{ITEM}
        [tables.Text]
        source = 'texts.csv'
        key = 'item'
        languages = ['en', 'ko']
        columns = {{ item = 'Ref<Item>', en = 'String', ko = 'String' }}
        [tables.Level]
        source = 'levels.csv'
        key = ['text', 'level']
        columns = {{ text = 'Ref<Text>', level = 'u8' }}
        [tables.T]
        source = 't.csv'
        columns = {{ a = 'Ref<Level>', b = 'Rows<Level::text>' }}
        [overlays.kr.sources]
        Level = 'kr.csv'"
    );
    let files = [
        ("items.csv", "id\n@\n"),
        ("texts.csv", "item,en,ko\n@,axe,도끼\n"),
        ("levels.csv", "text,level\n@,1\n@,2\n"),
        ("t.csv", "a,b\n\"@, 2\",@\n"),
        ("kr.csv", "text,level,(remove)\n@,1,yes\n"),
    ];
    Marked::new(&schema, &files).assert_renames_to("hoe");
}

#[test]
fn a_reference_to_another_unique_column_stays() {
    let schema = "[tables.Item]
        source = 'items.csv'
        key = 'id'
        columns = { id = 'String', code = { type = 'String', unique = true } }
        [tables.T]
        source = 't.csv'
        columns = { a = 'Ref<Item::code>', b = 'Ref<Item::id>' }";
    let files = [("items.csv", "id,code\n@,axe\n"), ("t.csv", "a,b\naxe,@\n")];
    Marked::new(schema, &files).assert_renames_to("hoe");
}

const OVERLAID: &str = "[tables.Item]
    source = 'items.csv'
    key = 'id'
    columns = { id = 'String', note = 'String', parts = 'Vec<Ref<Item>>' }
    [overlays.change.sources]
    Item = 'change.csv'
    [overlays.later]
    requires = ['change']
    sources = { Item = 'later.csv' }";

#[test]
fn overlays_that_change_remove_or_refer_to_the_row_follow() {
    let files = [
        ("items.csv", "id,note,parts\n@,axe,\nbow,b,@\n"),
        ("change.csv", "id,note,parts\n@,axe,\nbow,,\"bow,@\"\n"),
        ("later.csv", "id,parts,(remove)\n@,,yes\nbow,(clear),\n"),
    ];
    Marked::new(OVERLAID, &files).assert_renames_to("hoe");
}

#[test]
fn a_row_that_an_overlay_adds_can_be_renamed() {
    let files = [
        ("items.csv", "id,note,parts\nbow,axe,\n"),
        ("change.csv", "id,note,(add)\n@,axe,yes\n"),
        ("later.csv", "id,parts\n@,@\nbow,@\n"),
    ];
    Marked::new(OVERLAID, &files).assert_renames_to("hoe");
}

#[test]
fn a_table_that_reads_the_same_key_cell_is_renamed_too() {
    let schema = format!(
        "{ITEM}
        [tables.View]
        source = 'items.csv'
        key = 'id'
        columns = {{ id = 'String' }}
        [tables.T]
        source = 't.csv'
        columns = {{ a = 'Ref<Item>', b = 'Ref<View>' }}"
    );
    let files = [("items.csv", "id\nbow\n@\n"), ("t.csv", "a,b\n@,@\n")];
    Marked::new(&schema, &files).assert_renames_to("hoe");
}
