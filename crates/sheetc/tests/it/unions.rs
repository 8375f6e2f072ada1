//! Unions once they are read: their checks, rules, exports, differences and reports.

use serde_json::{Value, json};

use crate::support::{Folder, NOTHING, assert_contains, assert_lacks, lines, record, succeed};

const SCHEMA: &str = r#"
[unions.Effect.variants]
Damage = { amount = { type = "u32", max = 99 }, pierce = "bool" }
Summon = { monster = "Ref<Monster>" }
"second wind" = { amount = "u32" }
Flee = {}

[tables.Monster]
source = "monsters.csv"
key = "id"
columns = { id = "String" }

[tables.Card]
source = "cards.csv"
key = "id"
[tables.Card.columns]
id = "u8"
effect = "Effect"
"#;

/// A project with a card for each of the effects, from row 2.
fn cards(effects: &[&str]) -> Folder {
    let mut sheet = "id,effect\n".to_owned();
    for (at, effect) in effects.iter().enumerate() {
        sheet += &record([&at.to_string(), *effect]);
    }
    let files = [("monsters.csv", "id\nrat\nbat\n"), ("cards.csv", &sheet)];
    Folder::project(SCHEMA, &files)
}

fn one_of_each() -> Folder {
    cards(&["Damage(10, false)", "Summon(rat)", "second wind(3)", "Flee"])
}

fn with_rule(condition: &str) -> Folder {
    let folder = one_of_each();
    let rule = format!("[[tables.Card.rules]]\nassert = '{condition}'\n");
    folder.append("sheetc.toml", &rule);
    folder
}

#[test]
fn a_variant_is_exported_as_an_object_of_its_fields() {
    let export = cards(&["Damage(10, false)", "Summon(rat)", "Flee"]).export();
    let expected = json!([
        { "id": 0, "effect": { "Damage": { "amount": 10, "pierce": false } } },
        { "id": 1, "effect": { "Summon": { "monster": "rat" } } },
        { "id": 2, "effect": { "Flee": null } },
    ]);
    assert_eq!(export["Card"], expected);
}

#[test]
fn the_keys_of_a_variants_fields_are_checked() {
    let folder = cards(&["Damage(100, no)", "Summon(cat)", "second wind(100)"]);
    assert_eq!(folder.rules_broken(), ["dangling-ref", "out-of-range"]);
    assert_eq!(folder.findings().len(), 2);

    let folder = cards(&["Flee", "Play(horn)", "Play(drum)"]);
    let play = "Play.sound = { type = 'String', file = '{}.ogg', question = 'Loop it?' }";
    folder.edit("sheetc.toml", "Flee = {}", &format!("Flee = {{}}\n{play}"));
    folder.write("horn.ogg", "");
    assert_eq!(folder.rules_broken(), ["missing-file", "open-question"]);
    assert_eq!(folder.findings().len(), 2);
}

#[test]
fn a_default_must_fit_a_union_or_its_field() {
    let in_column = cards(&["Flee"]);
    in_column.edit(
        "sheetc.toml",
        "\"Effect\"",
        "{ type = 'Effect', default = 'Fly' }",
    );
    assert_eq!(in_column.rules_broken(), ["invalid-schema"]);

    let in_field = cards(&["Flee"]);
    in_field.edit("sheetc.toml", "max = 99", "default = 'many'");
    assert_eq!(in_field.rules_broken(), ["invalid-schema"]);
}

#[test]
fn a_reference_in_a_union_counts_for_referenced_by_and_for_targets() {
    let folder = one_of_each();
    folder.edit(
        "sheetc.toml",
        "key = \"id\"",
        "key = 'id'\nreferenced_by = 'Card::effect'",
    );
    assert_eq!(folder.findings(), ["unreferenced-row A3"]);

    folder.edit(
        "sheetc.toml",
        "referenced_by = 'Card::effect'",
        "targets = []",
    );
    folder.append("sheetc.toml", "[targets.client]\ncrate = 'client'\n");
    assert_eq!(folder.rules_broken(), ["invalid-schema"]);

    folder.edit(
        "sheetc.toml",
        "\"Effect\"",
        "{ type = 'Effect', targets = [] }",
    );
    succeed(&mut folder.command("generate"));
    assert_contains(&folder.read("generated/src/lib.rs"), "Effect");
    assert_lacks(&folder.read("generated-client/src/lib.rs"), "Effect");
}

#[test]
fn a_union_of_a_module_is_generated_in_that_module() {
    let schema = "include = '*/schema.toml'
        tables.T = { source = 't.csv', columns.shape = 'geometry::Shape' }";
    let shape = "unions.Shape.variants = { Dot = {}, Circle = { radius = 'u8' } }";
    let folder = Folder::project(
        schema,
        &[
            ("geometry/schema.toml", shape),
            ("t.csv", "shape\nCircle(2)\n"),
        ],
    );
    succeed(&mut folder.command("generate"));
    let program = r#"fn main() {
        let shape: catalog::geometry::Shape = catalog::T::all().next().unwrap().shape();
        println!("{shape:?}");
    }"#;
    assert_eq!(folder.run_program(program), "Circle { radius: 2 }\n");
}

#[test]
fn names_in_a_union_are_checked_for_collisions_and_spelling() {
    for (added, rule) in [
        ("SecondWind = {}", "name-collision"),
        ("Heal = { maxHp = 'u8', max_hp = 'u8' }", "name-collision"),
        ("Heal = { rewrad = 'u8' }", "spelling"),
        ("Rewrad = {}", "spelling"),
    ] {
        let folder = one_of_each();
        folder.edit("sheetc.toml", "Flee = {}", &format!("Flee = {{}}\n{added}"));
        assert_eq!(folder.rules_broken(), [rule], "{added}");
    }
}

#[test]
fn a_mistake_in_declaring_a_union_is_said_to_be_one() {
    let many_fields = lines((0..2001).map(|at| format!("unions.U.variants.A.f{at} = 'u8'")));
    for (schema, message) in [
        ("unions.U.variants = {}", "a union needs `variants`"),
        (
            "unions.U.variants.A.next = 'Vec<U>'",
            "this union holds itself",
        ),
        (
            "unions.U = { variants.A = {}, aliases.b = 'B' }",
            "not a variant of the union `U`",
        ),
        (&many_fields, "a union may have at most 2000 fields"),
    ] {
        assert_contains(&Folder::project(schema, &[]).text(), message);
    }
}

#[test]
fn a_rule_tests_the_variant_and_reads_its_fields() {
    for (condition, cell) in [
        (
            "effect.Damage.is_none_or(|hit| hit.amount > 10 || hit.pierce)",
            "B2",
        ),
        (
            "effect.Summon.is_none_or(|it| it.monster.id == \"bat\")",
            "B3",
        ),
        (
            "effect.SecondWind.map(|it| it.amount).unwrap_or(0) == 0",
            "B4",
        ),
        ("effect.Flee.is_none()", "B5"),
        ("effect.name() != \"second wind\"", "B4"),
    ] {
        let expected = [format!("failed-rule {cell}")];
        assert_eq!(with_rule(condition).findings(), expected, "{condition}");
    }
    let each_is_alone = "Card::all().count(|other| other.effect == effect) == 1";
    assert_eq!(with_rule(each_is_alone).findings(), NOTHING);
    assert_contains(
        &with_rule("effect.Flee.is_some()").text(),
        "Damage(10, false)",
    );
}

#[test]
fn a_rule_that_misuses_a_union_is_told_what_to_write() {
    for (condition, message) in [
        (
            "effect.Damge.is_some()",
            "not a variant of the union `Effect`",
        ),
        (
            "effect.pierce",
            "`effect.Damage.is_none_or(|it| it.pierce ...)`",
        ),
        ("effect == Effect::Flee", "`value.Flee.is_some()`"),
        ("effect > 1", "the union `Effect`"),
    ] {
        let folder = with_rule(condition);
        assert_eq!(folder.rules_broken(), ["invalid-schema"]);
        assert_contains(&folder.text(), message);
    }
}

/// Each change between two projects, as its kind, what it is to, and the values on its two sides.
fn changes(old: &Folder, new: &Folder) -> Vec<String> {
    let mut command = old.command("diff --format json .");
    let diff: Value = serde_json::from_str(&succeed(command.arg(new.path()))).unwrap();
    let mut changes = Vec::new();
    for change in diff["changes"].as_array().unwrap() {
        let parts = ["kind", "variant", "field", "old", "new"].map(|name| change[name].as_str());
        let parts: Vec<&str> = parts.into_iter().flatten().collect();
        changes.push(parts.join(" | "));
    }
    changes
}

#[test]
fn a_diff_shows_another_variant_even_with_equal_fields() {
    let old = cards(&["second wind(3)", "Flee", "Damage(1, no)"]);
    let new = cards(&["Heal(3)", "Wait", "Damage,1,false"]);
    new.edit(
        "sheetc.toml",
        "Flee = {}",
        "Flee = {}\nWait = {}\nHeal = { amount = 'u32' }",
    );
    assert_eq!(
        changes(&old, &new),
        [
            "variant-added | Wait | 4",
            "variant-added | Heal | 5",
            "value-changed | second wind(3) | Heal(3)",
            "value-changed | Flee | Wait",
        ]
    );
}

#[test]
fn a_changed_field_of_a_variant_is_one_change() {
    let old = cards(&["Damage(1, no)", "Flee"]);
    let new = cards(&["Damage(1)", "Flee(2)"]);
    new.edit("sheetc.toml", ", pierce = \"bool\"", "");
    new.edit("sheetc.toml", "\"u32\"", "'u16'");
    new.edit("sheetc.toml", "Flee = {}", "Flee = { steps = 'u8' }");
    assert_eq!(
        changes(&old, &new),
        [
            "field-retyped | Damage.amount | u32 | u16",
            "field-added | Flee.steps | u8",
            "field-removed | Damage.pierce | bool",
        ]
    );
}

#[test]
fn the_html_report_links_and_plots_the_fields_of_each_variant() {
    let damages = ["Damage(1, no)", "Damage(2, no)", "Damage(3, no)"];
    let folder = cards(&[&damages[..], &["second wind(50)", "Summon(bat)"]].concat());
    let page = folder.sheetc("check --format html").out;
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    let data: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    let histogram = &data["tables"][1]["spreads"][0];
    assert_eq!(histogram["name"], "effect.Damage.amount");
    assert_eq!(histogram["median"], "2");
    assert_contains(
        &data["sheets"][1]["blocks"][0]["packed"]["links"].to_string(),
        "bat",
    );
}
