//! `sheetc merge` and `git-setup`, and what `check` makes of a conflict.

mod checking;
mod conflicts;
mod git;
mod layouts;
mod random;
mod rows_and_columns;
mod workbooks;

use crate::support::Folder;

const ITEMS: &str = "id,name,price\naxe,Axe,10\nbow,Bow,20\nhoe,Hoe,30\n";

const ITEMS_SCHEMA: &str = "[tables.Item]
source = 't.csv'
key = 'id'
columns = { id = 'String', name = 'String', price = 'u32' }";

/// What came of a merge. The result is `t.csv` or `t.xlsx` in the folder.
struct Merged {
    folder: Folder,
    code: i32,
    said: String,
}

impl Merged {
    #[track_caller]
    fn text(&self, code: i32) -> String {
        let text = self.folder.read("t.csv");
        assert_eq!(self.code, code, "{}{text}", self.said);
        text
    }
}

/// Merges base, ours and theirs as git does, from files with no extension. An empty schema is none.
fn merge_files(schema: &str, path: &str, versions: [&[u8]; 3], flags: &str) -> Merged {
    let folder = Folder::new(&[]);
    if !schema.is_empty() {
        folder.write_schema(schema);
    }
    for (name, content) in [".base", ".ours", ".theirs"].into_iter().zip(versions) {
        folder.write(name, content);
    }
    let ran = folder.sheetc(&format!("merge .base .ours .theirs --path {path} {flags}"));
    folder.write(path, folder.read_bytes(".ours"));
    Merged {
        folder,
        code: ran.code,
        said: ran.err,
    }
}

fn merge(schema: &str, versions: [&str; 3], flags: &str) -> Merged {
    merge_files(schema, "t.csv", versions.map(str::as_bytes), flags)
}

/// Asserts that a merge ends clean with one result, whichever side is ours.
#[track_caller]
fn assert_merges(schema: &str, [base, ours, theirs]: [&str; 3], result: &str) {
    assert_eq!(merge(schema, [base, ours, theirs], "").text(0), result);
    assert_eq!(merge(schema, [base, theirs, ours], "").text(0), result);
}

/// The same for the table of items, with a project file and without one.
#[track_caller]
fn assert_items_merge(ours: &str, theirs: &str, result: &str) {
    assert_merges(ITEMS_SCHEMA, [ITEMS, ours, theirs], result);
    assert_merges("", [ITEMS, ours, theirs], result);
}
