//! The constants of keys that differ only in signs.

use super::programs::{STORAGES, assert_runs};
use crate::support::{Folder, assert_contains, assert_lacks, succeed, tree};

const SCHEMA: &str = "[tables.Item]
    source = 'items.csv'
    key = 'id'
    columns = { id = 'String', next = 'Ref<Item>' }";

#[test]
fn each_gets_a_constant_and_other_keys_keep_theirs() {
    let sheet = "id,next
Potion+1,Potion-1
Potion-1,Potion 1
Potion 1,Potion+2
Potion+2,검★
검★,검☆
검☆,Potion+1
";
    let program = r#"
        use catalog::Item;
        fn main() {
            let rows = [
                Item::POTION_PLUS_1, Item::POTION_MINUS_1, Item::POTION_1,
                Item::POTION_2, Item::검_U2605, Item::검_U2606,
            ];
            assert_eq!(Vec::from_iter(Item::all()), rows);
            assert!(matches!(Item::POTION_PLUS_1.next(), Item::POTION_MINUS_1));
            assert_eq!(Item::검_U2606.next().id(), "Potion+1");
        }
    "#;
    assert_runs(&STORAGES, SCHEMA, &[("items.csv", sheet)], program);
}

#[test]
fn a_key_that_spells_the_sign_out_still_collides() {
    let sheet = "id,next\na+1,a+1\na-1,a+1\na_plus_1,a+1\n";
    let folder = Folder::project(SCHEMA, &[("items.csv", sheet)]);
    assert_eq!(folder.findings(), ["name-collision A4"]);
}

#[test]
fn init_keeps_their_constants() {
    let sheet = "id,price\nPotion+1,10\nPotion-1,10\nElixir,30\n";
    let folder = Folder::new(&[("items.csv", sheet)]);
    succeed(&mut folder.command("init"));
    assert_lacks(&folder.read("sheetc.toml"), "constants");
    succeed(&mut folder.command("generate"));
    let program = r#"fn main() { print!("{}", catalog::Items::POTION_MINUS_1) }"#;
    assert_eq!(folder.run_program(program), "Potion-1");
}

/// All the text that is generated in a language for `Potion+1` and `Potion-1`.
fn potions_in(language: &str) -> String {
    let schema = format!("targets.game.language = '{language}'\n{SCHEMA}");
    let sheet = "id,next\nPotion+1,Potion-1\nPotion-1,Potion+1\n";
    let folder = Folder::project(&schema, &[("items.csv", sheet)]);
    succeed(&mut folder.command("generate"));
    let files = tree(&folder.join("generated-game")).into_values();
    files.flat_map(String::from_utf8).collect()
}

#[test]
fn other_languages_spell_the_signs_too() {
    assert_contains(&potions_in("typescript"), "POTION_MINUS_1: \"Potion-1\"");
    assert_contains(&potions_in("csharp"), "PotionMinus_1 = \"Potion-1\"");
}
