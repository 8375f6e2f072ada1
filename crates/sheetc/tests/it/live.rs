//! Live storage: the program in `tests/live` loads packs of the sheets here while it runs.

use crate::support::{Folder, assert_contains, repository, succeed};

type Sheets = &'static [(&'static str, &'static str)];

const BASE: Sheets = &[
    (
        "weapons.csv",
        "id,price,code,kind\naxe,10,-1,Heavy\nbow,20,,Light\n",
    ),
    ("armors.csv", "id,price,code,kind\nmail,30,,Heavy\n"),
    (
        "recipes.csv",
        "item,tier,loot,tags\naxe,1,1,\"a,b\"\nbow,1,2,\n",
    ),
    (
        "loot.csv",
        "group,item,count\n1,axe,1\n1,axe,1\n1,mail,2\n2,bow,9\n",
    ),
    ("links.csv", "next,name\nb,a\na,b\n"),
    ("settings.csv", "speed,secret\n5,1\n"),
    ("texts.csv", "id,en,ko\nhello,Hello,\n"),
];

/// The same rows, with other values.
const VALUES: Sheets = &[
    (
        "weapons.csv",
        "id,price,code,kind\naxe,11,2,Light\nbow,20,,Light\n",
    ),
    ("recipes.csv", "item,tier,loot,tags\naxe,1,1,c\nbow,1,2,\n"),
    ("settings.csv", "speed,secret\n6,1\n"),
    ("texts.csv", "id,en,ko\nhello,Hello,안녕\n"),
];

/// Rows are moved, added and removed.
const ROWS: Sheets = &[
    (
        "weapons.csv",
        "id,price,code,kind\nclub,5,,Heavy\naxe,10,-1,Heavy\n",
    ),
    (
        "recipes.csv",
        "item,tier,loot,tags\nclub,1,3,\naxe,2,1,\naxe,1,1,\n",
    ),
    (
        "loot.csv",
        "group,item,count\n1,mail,2\n1,axe,1\n1,club,3\n3,club,1\n",
    ),
    ("links.csv", "next,name\na,b\nb,a\n"),
];

const LATE: Sheets = &[(
    "armors.csv",
    "id,price,code,kind\nlate,77,,Heavy\nmail,30,,Heavy\n",
)];

fn levels(ids: impl Iterator<Item = u32>, added_cost: u32) -> String {
    let rows = ids.map(|id| format!("{id},level {id},{}\n", id + added_cost));
    "id,name,cost\n".to_owned() + &rows.collect::<String>()
}

#[test]
fn a_running_program_loads_packs_and_its_handles_keep_their_keys() {
    let folder = Folder::copy_of(&repository().join("crates/sheetc/tests/live"));
    let usual = levels(0..1500, 0);
    let shuffled = levels((0..1800).rev().filter(|id| id % 7 != 0), 1);
    for (name, changes, levels) in [
        ("values", VALUES, &usual),
        ("rows", ROWS, &shuffled),
        ("late", LATE, &usual),
        ("base", BASE, &usual),
    ] {
        for (file, text) in BASE.iter().chain(changes) {
            folder.write(file, text);
        }
        folder.write("levels.csv", levels);
        succeed(&mut folder.command(&format!("pack --out {name}.pack")));
    }
    succeed(&mut folder.command("pack --target client --out client.pack"));
    succeed(&mut folder.command("generate"));
    assert_eq!(folder.run_program(&folder.read("program.rs")), "all held\n");
}

#[test]
fn one_table_cannot_be_live() {
    let schema = "[tables.T]\nsource = 't.csv'\nstorage = 'live'\ncolumns.id = 'u32'";
    let folder = Folder::project(schema, &[("t.csv", "id\n1\n")]);
    assert_eq!(folder.findings(), ["invalid-schema line 4"]);
    assert_contains(&folder.text(), "put this line under `[rust]`");
}

#[test]
fn a_target_can_be_live_while_the_whole_crate_is_not() {
    let schema = "targets.dev = { crate = 'dev', storage = 'live' }
        tables.T = { source = 't.csv', columns.id = 'u32' }";
    let folder = Folder::project(schema, &[("t.csv", "id\n1\n")]);
    succeed(&mut folder.command("generate"));
    assert_contains(&folder.read("generated/src/t.rs"), "pub const fn id(");
    assert_contains(&folder.read("generated-dev/src/t.rs"), "pub fn id(");
    assert!(!folder.join("generated/src/builtin/live").exists());
}
