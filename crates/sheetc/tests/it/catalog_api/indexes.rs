//! Dense indexes of rows and variants, and enums from their numbers.

use super::programs::{CONST_STORAGES, STORAGES, assert_runs, generate};
use crate::support::{Folder, lines, succeed};

const SCHEMA: &str = "
    enums.Kind.values = { Gear = 1, Gold = 5000000000, COUNT = -1 }
    [tables]
    Item = { abstract = true, key = 'id', columns.id = 'String' }
    Weapon = { extends = 'Item', source = 'weapons.csv' }
    Token = { extends = 'Item', source = 'tokens.csv' }
    Armor = { extends = 'Item', source = 'armors.csv' }
    [tables.Stack]
    source = 'stacks.csv'
    key = 'id'
    columns = { id = 'String', index = 'u8', count = 'u8', from_index = 'u8', bits = 'u8' }";

const SHEETS: &[(&str, &str)] = &[
    ("weapons.csv", "id\naxe\nbow\n"),
    ("tokens.csv", "id\n"),
    ("armors.csv", "id\nmail\n"),
    (
        "stacks.csv",
        "id,index,count,from_index,bits\ncount,7,8,9,10\n",
    ),
];

#[test]
fn rows_and_variants_are_numbered_in_order_and_columns_keep_their_names() {
    let program = r#"
        use catalog::{builtin::*, *};
        fn check<T: Indexed + PartialEq + std::fmt::Debug>(all: Iter<T>) {
            assert_eq!(T::count(), all.len());
            for (index, value) in all.enumerate() {
                assert_eq!(value.index(), index);
                assert_eq!(T::from_index(index), Some(value));
            }
            assert_eq!(T::from_index(T::count()), None);
            assert_eq!(T::from_index(usize::MAX), None);
        }
        const GOLD: Option<Kind> = Kind::from_number(5_000_000_000);
        fn main() {
            pinned(|| check(Item::all()));
            check(Weapon::all());
            check(Token::all());
            check(Stack::all());
            check(Kind::all());
            assert_eq!(size_of::<Option<Weapon>>(), 4);
            assert_eq!(size_of::<Option<Item>>(), size_of::<Item>());

            let stack = Stack::COUNT;
            assert_eq!([stack.index(), stack.count(), stack.from_index(), stack.bits()], [7, 8, 9, 10]);
            assert_eq!((Indexed::index(stack), <Stack as Indexed>::count()), (0, 1));

            assert_eq!(GOLD, Some(Kind::Gold));
            assert_eq!(Kind::from_number(-1), Some(Kind::COUNT));
            assert_eq!(Kind::from_number(0), None);
            assert_eq!(<Kind as FixedCount>::COUNT, 3);
        }
    "#;
    assert_runs(&STORAGES, SCHEMA, SHEETS, program);
}

#[test]
fn a_table_s_count_can_be_the_length_of_an_array() {
    let program = "
        use catalog::{builtin::{FixedCount, Indexed}, Armor, Item};
        fn main() {
            let mut owned = [0; Item::COUNT];
            owned[Item::from(Armor::MAIL).index()] += 1;
            assert_eq!(owned, [0, 0, 1]);
        }
    ";
    assert_runs(&CONST_STORAGES, SCHEMA, SHEETS, program);
}

#[test]
fn no_load_changes_an_index() {
    let folder = Folder::new(SHEETS);
    generate(&folder, "live", SCHEMA);
    folder.write("weapons.csv", "id\nclub\nbow\n");
    folder.write("armors.csv", "id\ncap\nmail\n");
    succeed(&mut folder.command("pack --out 1.pack"));
    folder.write("weapons.csv", "id\nbow\naxe\n");
    succeed(&mut folder.command("pack --out 2.pack"));
    folder.write("weapons.csv", "id\ndart\nclub\n");
    folder.write("tokens.csv", "id\ncoin\n");
    succeed(&mut folder.command("pack --out 3.pack"));
    let program = r#"
        use catalog::{builtin::{Indexed, load, pinned}, Item, Weapon};
        fn show<T: Indexed + std::fmt::Display>() {
            for index in 0..T::count() {
                let row = T::from_index(index).unwrap();
                assert_eq!(row.index(), index);
                print!("{row} ");
            }
            print!("| ");
        }
        fn main() {
            for pack in ["1.pack", "2.pack", "3.pack"] {
                pinned(|| {
                    let count = Item::count();
                    load(&std::fs::read(pack).unwrap()).unwrap();
                    assert_eq!((Item::count(), Item::from_index(count)), (count, None));
                });
                show::<Weapon>();
                show::<Item>();
            }
        }
    "#;
    let first = "axe bow club | axe bow mail club cap | ";
    let last = "axe bow club dart | axe bow mail club cap dart coin | ";
    assert_eq!(folder.run_program(program), [first, first, last].concat());
}

#[test]
fn folding_a_live_table_visits_the_rows_that_stepping_does() {
    let schema = "tables.T = { source = 't.csv', key = 'id', columns.id = 'u32' }";
    let sheet = |ids: Vec<u32>| "id\n".to_owned() + &lines(ids.iter().map(u32::to_string));
    let folder = Folder::new(&[("t.csv", &sheet(Vec::from_iter(0..100)))]);
    generate(&folder, "live", schema);
    // Long runs of rows are kept as runs, and short ones row by row.
    folder.write("t.csv", sheet((60..120).chain(0..40).collect()));
    succeed(&mut folder.command("pack --out runs.pack"));
    folder.write("t.csv", sheet((0..100).rev().collect()));
    succeed(&mut folder.command("pack --out rows.pack"));
    let program = r#"
        fn main() {
            for pack in ["runs.pack", "rows.pack"] {
                catalog::builtin::load(&std::fs::read(pack).unwrap()).unwrap();
                let mut rows = catalog::T::all();
                while rows.next().and(rows.next_back()).is_some() {
                    let mut stepped = rows.clone();
                    rows.clone().for_each(|row| assert_eq!(Some(row), stepped.next()));
                    assert_eq!(stepped.next(), None);
                }
            }
        }
    "#;
    assert_eq!(folder.run_program(program), "");
}

#[test]
fn a_long_literal_column_of_references_gives_its_rows() {
    let schema =
        "tables.T = { source = 't.csv', key = 'id', columns = { id = 'u32', next = 'Ref<T>' } }";
    let rows = (1..=600).map(|id| format!("{id},{}", 601 - id));
    let sheet = "id,next\n".to_owned() + &lines(rows);
    let program = "fn main() {
        assert!(catalog::T::all().map(|row| row.next().id()).eq((1..=600).rev()));
    }";
    assert_runs(&["literal"], schema, &[("t.csv", &sheet)], program);
}
