//! What the steps make together of projects that need several of them.

use crate::diagnostic::{FileName, Language};
use crate::files::Drafts;
use crate::schema::model::{LookupKind, Schema, Table, Type};
use crate::schema::{self, PROJECT_FILE, ResolvedSchema};

fn resolved(main: &str, others: &[(&str, &str)]) -> ResolvedSchema {
    let main = format!("format = 1\n{main}");
    let files = Drafts::of(others);
    schema::load(&files, &FileName::new(PROJECT_FILE), main.as_bytes())
}

fn sound(main: &str, others: &[(&str, &str)]) -> Schema {
    let ResolvedSchema { schema, findings } = resolved(main, others);
    assert_eq!(findings, []);
    schema
}

fn messages(main: &str) -> Vec<String> {
    let findings = resolved(main, &[]).findings;
    let messages = findings
        .iter()
        .map(|finding| finding.message(Language::English));
    messages.map(str::to_owned).collect()
}

fn table<'a>(schema: &'a Schema, path: &str) -> &'a Table {
    let mut tables = schema.tables.iter();
    tables.find(|table| &*table.path == path).unwrap()
}

/// The children come before their parents.
const FAMILY: &str = r#"
[tables.Sword]
extends = "Weapon"
source = "swords.csv"
retired = "old_sword"
columns = { edge = "u8" }
[tables.Potion]
extends = "Item"
source = "potions.csv"
[tables.Weapon]
abstract = true
extends = "Item"
[tables.Item]
abstract = true
key = "id"
retired = "old_item"
columns = { id = "String", set = "String", name = { type = "String", index = true } }
[tables.Bundle]
source = "bundles.csv"
columns = { items = "Rows<Item::set>" }
"#;

#[test]
fn a_table_inherits_from_all_its_ancestors_in_whatever_order_they_are_declared() {
    let schema = sound(FAMILY, &[]);
    let sword = table(&schema, "Sword");
    let names: Vec<&str> = sword.columns.iter().map(|field| &*field.name).collect();
    assert_eq!(names, ["id", "set", "name", "edge"]);
    assert_eq!(sword.inherited, 3);
    assert_eq!(sword.retired, ["old_sword", "old_item"]);
    let kinds: Vec<_> = sword.lookups.iter().map(|lookup| lookup.kind).collect();
    assert_eq!(kinds, [LookupKind::Key, LookupKind::Index]);
    assert!(sword.lookups.iter().all(|lookup| lookup.inherited));
    let potion = table(&schema, "Potion");
    assert_eq!(table(&schema, "Item").members, [potion.id, sword.id]);
}

#[test]
fn text_that_a_reference_can_name_is_an_id_in_the_whole_family() {
    let schema = sound(FAMILY, &[]);
    let columns = &table(&schema, "Sword").columns;
    assert!(matches!(columns[0].ty, Type::Id));
    assert!(matches!(columns[1].ty, Type::Id));
    assert!(matches!(columns[2].ty, Type::Text));
}

#[test]
fn a_layout_is_the_projects_then_the_files_then_the_ancestors_then_the_tables() {
    let main = r#"
include = "shop/schema.toml"
layout = { comment = "project", ignore = "project", nulls = "project", separator = "project" }
tables.Item = { abstract = true, nulls = "parent", separator = "parent" }
"#;
    let shop = r#"
layout = { ignore = "file", nulls = "file", separator = "file" }
tables.Offer = { extends = "Item", source = "offers.csv", separator = "own" }
"#;
    let schema = sound(main, &[("shop/schema.toml", shop)]);
    let offer = table(&schema, "shop.Offer");
    assert_eq!(offer.sources[0].file.as_str(), "shop/offers.csv");
    assert_eq!(offer.layout.comment, ["project"]);
    assert_eq!(offer.layout.ignore, ["file"]);
    assert_eq!(offer.layout.nulls, ["parent"]);
    assert_eq!(offer.layout.separators[0].signs, ["own"]);
}

#[test]
fn the_enums_that_a_column_needs_are_numbered_and_its_key_holds_both_tables() {
    let main = r#"
enums.Kind.values = ["Gear"]
tables.Axe = { source = "a.csv", key = "id", columns.id = "u8" }
tables.Bow = { source = "b.csv", key = "id", columns.id = "u32" }
[tables.Reward]
source = "rewards.csv"
columns = { what = { by = "kind", type = { Gear = "Ref<Axe, Bow>" } }, kind = "Kind" }
"#;
    let schema = sound(main, &[]);
    let what = &table(&schema, "Reward").columns[0].ty;
    let items = what.all().into_iter().filter_map(Type::item);
    let names: Vec<&str> = items.map(|item| &*item.name).collect();
    assert_eq!(names, ["RewardWhat", "RewardWhat2"]);
    assert_eq!(schema.spell(&what.references()[0].key), "u32");
}

#[test]
fn a_wrong_key_is_reported_once_however_much_depends_on_it() {
    let main = r#"
tables.Item = { source = "items.csv", key = "id", columns.id = "Strnig" }
[tables.Shop]
source = "shops.csv"
columns = { first = { type = "Ref<Item>", min = 1 }, second = "Vec<Ref<Item>>" }
rules = [{ assert = "first.id > 0" }]
"#;
    assert_eq!(messages(main), ["there is no type called `Strnig`"]);
}

#[test]
fn an_unfit_key_is_spelt_even_if_it_names_a_later_table() {
    let main = r#"
tables.Chest = { source = "chests.csv", key = "drops", columns.drops = "Rows<Drop::group>" }
tables.Drop = { source = "drops.csv", columns.group = "u8" }
"#;
    assert_eq!(
        messages(main),
        ["rows cannot be found by `drops`, because it is `Rows<Drop::group>`"]
    );
}
