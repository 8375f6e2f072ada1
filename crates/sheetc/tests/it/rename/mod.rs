//! `sheetc rename` changes a key and its references, and nothing else.

mod cells;
mod keys;
mod refusals;
mod workbooks;

use crate::support::{Folder, assert_contains, run, tree};

const ITEM: &str = "[tables.Item]
    source = 'items.csv'
    key = 'id'
    columns = { id = 'String' }";

/// A project that has `axe` at each `@` of its files.
struct Marked {
    folder: Folder,
    files: Vec<(String, String)>,
    key: String,
}

impl Marked {
    fn new(schema: &str, files: &[(&str, &str)]) -> Self {
        Self::with_key("axe", schema, files)
    }

    fn with_key(key: &str, schema: &str, files: &[(&str, &str)]) -> Self {
        let project_file = format!("format = 1\n{schema}\n");
        let all = files
            .iter()
            .copied()
            .chain([("sheetc.toml", &*project_file)]);
        let files = Vec::from_iter(all.map(|(name, text)| (name.to_owned(), text.to_owned())));
        let folder = Folder::new(&[]);
        for (name, text) in &files {
            folder.write(name, text.replace('@', key));
        }
        folder.export();
        let key = key.to_owned();
        Self { folder, files, key }
    }

    /// Renaming the item changes each `@` and no other byte, and so does renaming it back.
    #[track_caller]
    fn assert_renames_to(&self, new: &str) {
        self.assert_renames("Item", "@", new);
    }

    /// The same for a key that has the mark in it, such as `@, 1`.
    #[track_caller]
    fn assert_renames(&self, table: &str, key: &str, new: &str) {
        for (from, to) in [(&*self.key, new), (new, &*self.key)] {
            let keys = [from, to].map(|part| key.replace('@', part));
            run(self.folder.command("rename").arg(table).args(keys)).exits_with(0);
            for (name, text) in &self.files {
                assert_eq!(self.folder.read(name), text.replace('@', to));
            }
            assert_eq!(tree(self.folder.path()).len(), self.files.len());
        }
    }
}

/// The command exits with 1, says these words, and changes no file.
#[track_caller]
fn assert_refused(folder: &Folder, line: &str, words: &str) {
    let before = tree(folder.path());
    let ran = folder.sheetc(line).exits_with(1);
    assert_contains(&ran.err, words);
    assert_eq!(ran.out, "");
    assert!(before == tree(folder.path()));
}

fn shop() -> Folder {
    let schema = format!(
        "{ITEM}
        [tables.Shop]
        source = 'shops.csv'
        columns = {{ stock = 'Vec<Ref<Item>>' }}"
    );
    let files = [
        ("items.csv", "id\naxe\nbow\n"),
        ("shops.csv", "stock\n\"axe, bow\"\n"),
    ];
    Folder::project(&schema, &files)
}

#[test]
fn a_dry_run_lists_the_changes_and_writes_nothing() {
    let folder = shop();
    let before = tree(folder.path());
    let ran = folder.sheetc("rename Item axe hoe --dry-run").exits_with(0);
    let expected = [
        "would change items.csv:2, A2: `axe` → `hoe`",
        "would change shops.csv:2, A2: `axe, bow` → `hoe, bow`",
    ];
    assert_eq!(Vec::from_iter(ran.out.lines()), expected);
    assert!(before == tree(folder.path()));
}

#[test]
fn it_reminds_of_saved_games_constants_and_rules() {
    let folder = shop();
    let rule = "[[tables.Shop.rules]]\nassert = 'stock.count(|it| it.id == \"axe\") < 2'\n";
    folder.append("sheetc.toml", rule);
    let err = folder.sheetc("rename Item axe hoe").exits_with(0).err;
    assert_contains(&err, "saved games still hold the old key `axe`");
    assert_contains(&err, "`Item::AXE` becomes `Item::HOE`");
    assert_contains(&err, "the rule at sheetc.toml:10 may name `axe`");

    let korean = folder.sheetc("rename Item hoe axe --lang ko").err;
    assert_contains(&korean, "저장된 게임에는 이전 키(`hoe`)");
}

#[test]
fn with_no_project_file_the_inferred_references_change() {
    let keys = ["axe", "bow", "hoe", "saw", "rod"];
    let items = String::from_iter(keys.map(|key| format!("{key},A fine {key}\n")));
    let drops = String::from_iter(keys.map(|key| format!("{key},1\n{key},2\n")));
    let items = format!("id,name\n{items}net,axe\n");
    let drops = format!("item_id,count\n{drops}");
    let folder = Folder::new(&[("item.csv", &items), ("drop.csv", &drops)]);

    let ran = folder
        .sheetc("rename Item axe maul --project .")
        .exits_with(0);

    assert_eq!(folder.read("drop.csv"), drops.replace("axe", "maul"));
    assert_eq!(folder.read("item.csv"), items.replacen("axe", "maul", 1));
    assert_contains(&ran.err, "not taken for a reference: item.csv:7, B7");
}

#[test]
fn the_same_command_finishes_a_run_that_was_killed() {
    use sha2::{Digest, Sha256};

    let hash =
        |text: &str| String::from_iter(Sha256::digest(text).iter().map(|it| format!("{it:02x}")));
    let folder = shop();
    let shops = "stock\n\"hoe, bow\"\n";
    let journal = serde_json::json!({
        "label": "Item `axe` → `hoe`",
        "moves": [{
            "file": "shops.csv",
            "staged": ".sheetc-1",
            "old_hash": hash(&folder.read("shops.csv")),
            "new_hash": hash(shops),
        }],
    });
    folder.edit("items.csv", "axe", "hoe");
    folder.write(".sheetc-1", shops);
    folder.write(".sheetc-rename", journal.to_string());

    assert_refused(&folder, "rename Item axe hoe --dry-run", "was interrupted");
    folder.sheetc("rename Item axe hoe").exits_with(0);

    assert_eq!(folder.read("shops.csv"), shops);
    assert_eq!(tree(folder.path()).len(), 3);
}
