//! A table's `row_enum`.

use super::programs::{CONST_STORAGES, STORAGES, assert_runs, generate};
use crate::support::{Folder, assert_contains, run, succeed};

const SCHEMA: &str = "[tables]
    Item = { abstract = true, key = 'id', columns.id = 'String', row_enum = 'ItemId' }
    Weapon = { extends = 'Item', source = 'weapons.csv', row_enum = 'Option' }
    Token = { extends = 'Item', source = 'tokens.csv', row_enum = 'List' }
    Armor = { extends = 'Item', source = 'armors.csv', constants = false }";

const SHEETS: &[(&str, &str)] = &[
    ("weapons.csv", "id\niron_axe\nbow+1\nbow-1\n"),
    ("tokens.csv", "id\n"),
    ("armors.csv", "id\nself\nrow\n"),
];

#[test]
fn each_row_has_a_variant() {
    let program = r#"
        use catalog::{Item, ItemId, Weapon};
        fn main() {
            let variants = Vec::from_iter(Item::all().flat_map(ItemId::of));
            assert_eq!(format!("{variants:?}"), "[IronAxe, BowPlus_1, BowMinus_1, Self_, Row]");
            assert!(ItemId::all().map(ItemId::row).eq(Item::all()));
            assert!(Item::all().all(|row| row.id() == ItemId::of(row).unwrap().name()));
            assert_eq!("bow-1".parse(), Ok(ItemId::BowMinus_1));
            assert_eq!(Weapon::from(catalog::Option::BowPlus_1), Weapon::BOW_PLUS_1);
            assert_eq!(catalog::List::all().len(), 0);
        }
    "#;
    assert_runs(&STORAGES, SCHEMA, SHEETS, program);
}

#[test]
fn a_match_stops_compiling_when_a_row_is_added() {
    let program = r#"
        use catalog::{Item, ItemId::{self, *}};
        const AXE: Item = IronAxe.row();
        fn main() {
            match ItemId::from(AXE) {
                IronAxe => print!("axe"),
                BowPlus_1 | BowMinus_1 | Self_ | Row => {}
            }
        }
    "#;
    for storage in CONST_STORAGES {
        let folder = Folder::new(SHEETS);
        generate(&folder, storage, SCHEMA);
        assert_eq!(folder.run_program(program), "axe");

        folder.append("tokens.csv", "coin\n");
        generate(&folder, storage, SCHEMA);
        let library = "--edition 2024 --crate-type rlib --crate-name catalog generated/src/lib.rs";
        succeed(&mut folder.program("rustc", library));
        let binary = "--edition 2024 --extern catalog=libcatalog.rlib program.rs";
        let refusal = run(&mut folder.program("rustc", binary)).exits_with(1);
        assert_contains(&refusal.err, "Coin` not covered");
    }
}

#[test]
fn a_live_crate_takes_a_pack_with_other_rows() {
    let folder = Folder::new(SHEETS);
    generate(&folder, "live", SCHEMA);
    folder.write("weapons.csv", "id\nclub\nbow-1\niron_axe\n");
    succeed(&mut folder.command("pack --out next.pack"));
    let program = r#"
        use catalog::{Item, ItemId};
        fn main() {
            catalog::builtin::load(&std::fs::read("next.pack").unwrap()).unwrap();
            print!("{:?} {}", Vec::from_iter(Item::all().map(ItemId::of)), ItemId::BowPlus_1.row());
        }
    "#;
    assert_eq!(
        folder.run_program(program),
        "[None, Some(BowMinus_1), Some(IronAxe), Some(Self_), Some(Row)] bow+1"
    );
}

#[test]
fn what_could_not_compile_is_one_finding() {
    let many: String = (0..=1000).map(|it| format!("k{it}\n")).collect();
    for (name, key_type, keys, finding) in [
        ("Id", "u32", "1\n", "invalid-schema line 3"),
        ("", "String", "a\n", "invalid-schema line 3"),
        ("Id", "String", &many, "invalid-schema line 3"),
        ("T", "String", "a\n", "name-collision line 3"),
        ("Id", "String", "a_b\na-b\n", "name-collision A3"),
        ("Id", "String", "aB\nAB\n", "name-collision A3"),
    ] {
        let schema = format!(
            "[tables.T]\nrow_enum = '{name}'\nsource = 't.csv'\nkey = 'id'\ncolumns.id = '{key_type}'"
        );
        let folder = Folder::project(&schema, &[("t.csv", &format!("id\n{keys}"))]);
        assert_eq!(folder.findings(), [finding], "{}", folder.text());
    }
}
