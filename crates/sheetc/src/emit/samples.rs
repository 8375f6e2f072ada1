//! A project in memory for this stage's tests. It has every type, and a lookup by each that can be
//! a key. Its target `client` leaves out a table, a column and the type that only that column uses.

use super::model::Model;

/// Enough for keys to meet in a hash table, and for an ordinal to need two bytes.
const SPAWNS: i32 = 300;

const SCHEMA: &str = r#"
format = 1
targets.client.crate = "client"

[enums]
Kind.values = { Gear = 1, Gold = 5, Nothing = -1 }
Secret.values = ["Hidden"]
Spare.values = ["Unused"]

[structs.Bonus.fields]
kind = "Kind"
amounts = "Vec<i8>"

[unions.Effect.variants]
Boost = { bonus = "Bonus", type = "Option<Ref<Zone>>" }
Flee = {}

[tables.Item]
abstract = true
key = "id"
columns = { id = "String", level = { type = "i16", index = true } }

[tables.Cheat]
extends = "Item"
source = "cheats.csv"
targets = []

[tables.Gear]
abstract = true
extends = "Item"

[tables.Weapon]
extends = "Gear"
source = "weapons.csv"
[tables.Weapon.columns]
bonuses = "Vec<Bonus>"
cost = "Map<Ref<Zone>, Flags<Kind>>"
rates = "[f32; 2]"
weight = "f64"
effects = "Vec<Effect>"
cooldown = "Duration"
home = "Option<Ref<Spawn>>"
rivals = "Rows<Spawn::kind>"
secret = { type = "Secret", index = true, targets = [] }

[tables.Zone]
source = "zones.csv"
key = "id"
constants = false
columns = { id = "String" }

[tables.Spawn]
source = "spawns.csv"
key = ["name", "floor"]
[tables.Spawn.columns]
name = "String"
floor = "i32"
code = { type = "Option<u64>", unique = true }
rare = { type = "bool", index = true }
rate = { type = "Decimal", index = true }
day = { type = "Date", index = true }
moment = { type = "DateTime", index = true }
place = { type = "Ref<Zone, Gear>", index = true }
kind = { type = "Kind", index = true }
prize = { by = "kind", type = { Gear = "Ref<Gear>", Gold = "u32" }, backref = "spawns" }
"#;

const WEAPONS: &str = r#"id,level,bonuses,cost,rates,weight,cooldown,home,rivals,secret,effects
axe,1,"[(Gold, [-1, 2]), (Gear, [])]","{north: [Gear, Gold], south: []}","0.1, 3e30",0.6,1.5s,"spawn_1, -14",Gold,Hidden,"[Flee, Boost((Gold, [1]), north)]"
bow,2,,,"0, -2",0,90s,,Nothing,Hidden,
"#;

fn spawns() -> String {
    let mut csv = "name,floor,code,rare,rate,day,moment,place,kind,prize\n".to_owned();
    for at in 0..SPAWNS {
        let code = if at % 3 == 0 {
            String::new()
        } else {
            (u64::MAX - at as u64).to_string()
        };
        let cells = [
            format!("spawn_{}", at % 10),
            (at / 10 - 15).to_string(),
            code,
            (at % 2 == 0).to_string(),
            format!("{}.25", at % 40 - 20),
            format!("{}-03-04", 1950 + at % 50),
            format!("1969-12-31T23:59:{:02}.500", at % 60),
            ["north", "axe", "south", "bow"][at as usize % 4].to_owned(),
            ["Gear,axe", "Gold,500", "Nothing,"][at as usize % 3].to_owned(),
        ];
        csv += &cells.join(",");
        csv.push('\n');
    }
    csv
}

/// Calls `test` with the model of everything and then that of the target `client`.
pub(super) fn with_models(test: impl FnOnce([Model<'_>; 2])) {
    let analysis = crate::pipeline::analyse(&[
        ("sheetc.toml", SCHEMA),
        ("cheats.csv", "id,level\nwand,1\nwish,9\n"),
        ("weapons.csv", WEAPONS),
        ("zones.csv", "id\nnorth\nsouth\n"),
        ("spawns.csv", &spawns()),
    ]);
    let Some(catalog) = &analysis.checked else {
        panic!("{:#?}", analysis.findings);
    };
    test([0, 1].map(|at| Model::new(catalog, &catalog.schema.outputs[at])));
}

/// Calls `test` with each of those models.
pub(super) fn each_model(mut test: impl FnMut(&Model<'_>)) {
    with_models(|models| {
        for model in &models {
            test(model);
        }
    });
}
