//! `pack`, `watch --pack`, and the two hashes that packs and crates have.

use std::fs;
use std::time::SystemTime;

use sheetc::{Difference, ErrorKind};

use crate::support::{Folder, Watch, assert_contains, table, tree};

const SCHEMA: &str = r#"
targets.client.crate = "client"
targets.server.crate = "server"
enums.Kind.values = { Melee = 1, Ranged = 2 }
enums.Secret.values = ["Low", "High"]
structs.Cost.fields = { gold = "u16" }

[tables.Item]
abstract = true
key = "id"
columns = { id = "String" }

[tables.Cheat]
extends = "Item"
source = "cheats.csv"
targets = ["server"]

[tables.Weapon]
extends = "Item"
source = "weapons.csv"
[tables.Weapon.columns]
drop = { type = "Secret", targets = ["server"] }
kind = "Kind"
price = "u32"
cost = "Cost"
next = { type = "Option<Ref<Weapon>>" }
icon = { type = "String", targets = ["client"] }
"#;

const WEAPONS: &str = "\
id,drop,kind,price,cost,next,icon
axe,Low,Melee,36,(5),bow,red
bow,High,Ranged,40,(6),,blue
";

fn armoury() -> Folder {
    let sheets = [("weapons.csv", WEAPONS), ("cheats.csv", "id\nwand\n")];
    Folder::project(SCHEMA, &sheets)
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Hashes {
    schema: u64,
    shared: u64,
}

#[track_caller]
fn pack_of(folder: &Folder, target: Option<&str>) -> Vec<u8> {
    let Some(catalog) = folder.check().catalog() else {
        panic!("{}", folder.text());
    };
    catalog.to_pack(target).unwrap()
}

#[track_caller]
fn hashes(folder: &Folder, target: Option<&str>) -> Hashes {
    let pack = pack_of(folder, target);
    let number = |at: usize| u64::from_le_bytes(*pack[at..].first_chunk().unwrap());
    Hashes {
        schema: number(24),
        shared: number(32),
    }
}

/// Which of the client's hashes an edit changes. All targets must agree on the shared one.
#[track_caller]
fn changed_by(file: &str, old: &str, new: &str) -> &'static str {
    let folder = armoury();
    let before = hashes(&folder, Some("client"));
    folder.edit(file, old, new);
    let after = hashes(&folder, Some("client"));
    assert_eq!(hashes(&folder, Some("server")).shared, after.shared);
    assert_eq!(hashes(&folder, None).shared, after.shared);
    match (before.schema != after.schema, before.shared != after.shared) {
        (true, true) => "both",
        (true, false) => "schema",
        (false, true) => "shared",
        (false, false) => "neither",
    }
}

#[test]
fn a_cell_changes_the_shared_hash_if_every_target_gets_it() {
    let [_, axe, bow] = Vec::from_iter(WEAPONS.lines())[..] else {
        panic!("there are two weapons");
    };
    let in_order = format!("{axe}\n{bow}");
    let reordered = format!("{bow}\n{axe}");
    for (old, new, changed) in [
        ("36", "37", "shared"),
        ("axe", "hoe", "shared"),
        ("Melee", "Ranged", "shared"),
        ("(5)", "(6)", "shared"),
        (",bow,", ",axe,", "shared"),
        (",bow,", ",,", "shared"),
        (&in_order, &reordered, "shared"),
        ("blue\n", "blue\nhoe,Low,Melee,1,(1),,red\n", "shared"),
        ("Low", "High", "neither"),
        ("red", "green", "neither"),
        ("36", "36.0", "neither"),
    ] {
        assert_eq!(changed_by("weapons.csv", old, new), changed, "{new}");
    }
    assert_eq!(changed_by("cheats.csv", "wand", "wand\nwish"), "neither");
}

#[test]
fn the_schema_hash_follows_the_types_and_nothing_else() {
    let next = "Ref<Weapon>>\"";
    let source = "source = \"weapons.csv\"";
    for (old, new, changed) in [
        ("\"u32\"", "\"i32\"", "both"),
        ("\"u16\"", "\"i16\"", "both"),
        ("gold", "gems", "both"),
        ("Ranged = 2", "Ranged = 3", "both"),
        ("Ranged = 2", "Ranged = 2, Magic = 3", "both"),
        ("\"Kind\"", "{ type = 'Kind', index = true }", "schema"),
        ("\"u32\"", "{ type = 'u32', unique = true }", "schema"),
        (next, &format!("{next}, backref = 'before'"), "schema"),
        ("\"String\", t", "\"Option<String>\", t", "schema"),
        ("\"High\"", "\"High\", \"Top\"", "neither"),
        (
            "\"u32\"",
            "{ type = 'u32', doc = 'Gold', max = 99 }",
            "neither",
        ),
        ("crate = \"client\"", "crate = \"game\"", "neither"),
        ("crate = \"client\"", "storage = \"packed\"", "neither"),
        (source, &format!("{source}\nstorage = 'packed'"), "neither"),
        ("key = \"id\"", "key = 'id'\nconstants = false", "neither"),
    ] {
        assert_eq!(changed_by("sheetc.toml", old, new), changed, "{new}");
    }
}

/// A game in the field compares these with those of packs that a later sheetc writes.
#[test]
fn the_hashes_of_a_project_never_change() {
    let released = Hashes {
        schema: 17_606_577_466_682_924_907,
        shared: 16_748_222_272_173_615_330,
    };
    assert_eq!(hashes(&armoury(), Some("client")), released);
}

#[test]
fn a_crate_has_the_hashes_of_its_pack_in_each_storage() {
    let program = r#"
        use catalog::builtin::{SCHEMA_HASH, shared_hash};
        const SHARED: u64 = shared_hash();
        fn main() { print!("{SCHEMA_HASH} {SHARED}"); }
    "#;
    let folder = armoury();
    let Hashes { schema, shared } = hashes(&folder, None);
    for storage in ["literal", "packed"] {
        folder.write_schema(&format!("rust.storage = '{storage}'\n{SCHEMA}"));
        folder.sheetc("generate").exits_with(0);
        assert_eq!(folder.run_program(program), format!("{schema} {shared}"));
    }
}

#[test]
fn the_example_of_the_format_page_holds() {
    let folder = table("t.csv", "", "n = 'u8', words = 'Vec<String>'", "");
    folder.write("t.csv", "n,words\n7,\"[ab, c]\"\n8,[]\n");
    let pack = pack_of(&folder, None);
    assert_eq!(pack[..12], *b"SHEETCPK\x01\0\0\0");
    assert_eq!(pack[16..24], (pack.len() as u64).to_le_bytes());
    assert_eq!(pack[40..50], [1, 0, 0, 0, 2, 0, 0, 0, 7, 8]);
    assert_eq!(pack[50..], *b"\x02\0\0\0\x02\0\0\0\x02\0\0\0\x03\0\0\0abc");
}

fn modified(folder: &Folder, name: &str) -> SystemTime {
    folder.join(name).metadata().unwrap().modified().unwrap()
}

#[test]
fn a_pack_is_written_only_when_it_differs_and_the_sheets_are_sound() {
    let folder = armoury();
    let line = "pack --out out/game.pack --target client";
    assert_contains(&folder.sheetc(line).exits_with(0).err, "wrote the pack");
    let first = folder.read_bytes("out/game.pack");
    assert_eq!(first, pack_of(&folder, Some("client")));
    assert!(memchr::memmem::find(&first, b"wand").is_none());

    let written = modified(&folder, "out/game.pack");
    assert_contains(&folder.sheetc(line).exits_with(0).err, "unchanged");
    folder.edit("weapons.csv", "36", "cheap");
    assert_contains(&folder.sheetc(line).exits_with(1).err, "cheap");
    assert_eq!(modified(&folder, "out/game.pack"), written);

    folder.edit("weapons.csv", "cheap", "37");
    folder.sheetc(line).exits_with(0);
    assert_ne!(folder.read_bytes("out/game.pack"), first);
    assert_eq!(tree(&folder.join("out")).len(), 1);
}

#[test]
fn a_damaged_pack_or_an_empty_file_is_replaced() {
    let folder = armoury();
    let catalog = folder.check().catalog().unwrap();
    let pack = catalog.to_pack(None).unwrap();
    let write = || catalog.pack(folder.join("game.pack"), None).unwrap();
    assert_eq!(write().unwrap().difference, Difference::Missing);
    assert_eq!(write(), None);

    let altered = [&pack[..pack.len() - 1], b"?"].concat();
    for held in [&altered[..], &pack[..20], &[]] {
        folder.write("game.pack", held);
        assert_eq!(write().unwrap().difference, Difference::Stale);
        assert_eq!(folder.read_bytes("game.pack"), pack);
    }
}

#[test]
fn nothing_but_a_pack_is_replaced() {
    let folder = armoury();
    folder.write("art/axe.png", "PNG");
    let before = tree(folder.path());
    let catalog = folder.check().catalog().unwrap();
    for name in ["weapons.csv", "art", "art/axe.png"] {
        let ran = folder.sheetc(&format!("pack --out {name}")).exits_with(2);
        assert_contains(&ran.err, &format!("{name} is not a pack"));
        let error = catalog.pack(folder.join(name), None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ForeignFile);
    }
    let ran = folder.sheetc("pack --out game.pack --target clint");
    assert_contains(&ran.exits_with(2).err, "did you mean `client`?");
    assert_eq!(tree(folder.path()), before);
}

#[test]
fn a_folder_with_no_project_file_is_not_packed() {
    let folder = Folder::new(&[("items.csv", "id,price\naxe,36\nbow,40\n")]);
    let ran = folder.sheetc("pack . --out game.pack").exits_with(2);
    assert_contains(&ran.err, "a pack needs a sheetc.toml");
    assert!(!folder.join("game.pack").exists());
}

#[cfg(unix)]
#[test]
fn a_link_stays_and_the_pack_behind_it_is_replaced_in_one_step() {
    let folder = armoury();
    std::os::unix::fs::symlink("assets/real.pack", folder.join("game.pack")).unwrap();
    folder.sheetc("pack --out game.pack").exits_with(0);
    let first = folder.read_bytes("assets/real.pack");
    // A second name for the old file stands for a game that has it open.
    fs::hard_link(folder.join("assets/real.pack"), folder.join("open")).unwrap();

    folder.edit("weapons.csv", "36", "37");
    folder.sheetc("pack --out game.pack").exits_with(0);
    assert!(folder.join("game.pack").is_symlink());
    assert_eq!(
        folder.read_bytes("assets/real.pack"),
        pack_of(&folder, None)
    );
    assert_eq!(folder.read_bytes("open"), first);
}

/// Saves in one step, so that `watch` cannot see a part of the sheet.
fn save_price(folder: &Folder, price: &str) {
    folder.write("saving", WEAPONS.replace("36", price));
    fs::rename(folder.join("saving"), folder.join("weapons.csv")).unwrap();
}

#[test]
fn watch_writes_the_pack_before_the_code_on_each_good_save() {
    let folder = armoury();
    let watch = Watch::with_flags(&folder, "--pack game.pack --target client");
    watch.expect("wrote the pack");
    watch.expect("updated");
    assert!(!folder.join("generated-server").exists());

    save_price(&folder, "37");
    watch.expect("wrote the pack");
    let pack = folder.read_bytes("game.pack");
    assert_eq!(pack, pack_of(&folder, Some("client")));
    let written = modified(&folder, "game.pack");

    save_price(&folder, "cheap");
    watch.expect("nothing was generated");
    save_price(&folder, "37");
    watch.expect("is unchanged");
    assert_eq!(modified(&folder, "game.pack"), written);
}

#[test]
fn watch_generates_even_if_it_cannot_write_the_pack() {
    let folder = armoury();
    let watch = Watch::with_flags(&folder, "--pack weapons.csv");
    watch.expect("is not a pack");
    watch.expect("updated");
    assert_eq!(folder.read("weapons.csv"), WEAPONS);
}
