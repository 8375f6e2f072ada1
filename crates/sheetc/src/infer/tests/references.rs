//! The tables to which a column refers.

use super::{csv, last_column, with_column};
use crate::infer::hypothesis::{
    ColumnDoubt, ColumnPlace, ColumnPosition, InferredColumn, InferredType, TablePosition,
};

const SMALL_IDS: &str = "id,power\n1,9\n2,9\n3,9\n4,9\n5,9";
const WEAPONS: &str = "id,power\naxe,9\nbow,9\nclub,9";
const ARMORS: &str = "id,power\nhelm,9\nmail,9";

/// A column of the table `Shop`, which follows the `targets`.
fn column(targets: &[(&str, &str)], header: &str, cells: &[&str]) -> InferredColumn {
    let shop = with_column(header, cells);
    last_column(&[targets, &[("Shop.csv", &shop)]].concat())
}

/// The positions of the tables to which a column refers.
fn tables(column: &InferredColumn) -> Vec<usize> {
    match &column.ty {
        InferredType::Ref(tables) => tables.iter().map(|table| table.0).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn small_numbers_are_a_reference_only_under_the_table_s_name() {
    let skills = [("Skills.csv", SMALL_IDS)];
    let cells = ["1", "2", "3", "4", "5"];
    for header in ["skill_id", "mainSkillCode", "skillid", "skill"] {
        assert_eq!(tables(&column(&skills, header, &cells)), [0], "{header}");
    }
    assert!(column(&skills, "count", &cells).holds_integers());
    assert!(column(&skills, "skill", &cells[..3]).holds_integers());
}

#[test]
fn the_plainer_the_name_the_more_values_may_be_missing() {
    let cells = ["1", "2", "7", "8"];
    let plain = column(&[("Skill.csv", SMALL_IDS)], "skill_id", &cells);
    let doubt = ColumnDoubt::ValuesNameNoRow {
        misses: 2,
        values: 4,
    };
    assert_eq!(tables(&plain), [0]);
    assert_eq!(plain.doubt, Some(doubt));

    let partly_named = [("PetSkill.csv", SMALL_IDS)];
    assert!(column(&partly_named, "skill_id", &cells).holds_integers());
    let complete = column(&partly_named, "skill_id", &["1", "2"]);
    assert_eq!(complete.doubt, Some(ColumnDoubt::ReferenceByName));
}

#[test]
fn texts_and_sparse_numbers_need_no_name() {
    let texts = column(&[("Weapon.csv", WEAPONS)], "sells", &["axe", "bow", "club"]);
    assert_eq!(tables(&texts), [0]);
    assert_eq!(texts.doubt, Some(ColumnDoubt::ReferenceByValues));

    let sparse = csv("id,power", 5, |at| format!("{}001,9", at + 1));
    let cells = ["1001", "2001", "3001", "4001", "5001"];
    let numbers = column(&[("Weapon.csv", &sparse)], "sells", &cells);
    assert_eq!(tables(&numbers), [0]);
}

#[test]
fn a_column_may_refer_to_a_unique_code_that_is_not_the_key() {
    let weapons = [("Weapon.csv", "id,code\n1,w_axe\n2,w_bow\n3,w_club")];
    let sells = column(&weapons, "sells", &["w_axe", "w_bow", "w_axe"]);
    assert!(matches!(sells.ty, InferredType::RefToColumn(_)));
}

#[test]
fn of_tables_with_the_same_ids_the_best_named_wins_and_then_the_first() {
    let winner = |first, second, header| {
        let targets = [(first, SMALL_IDS), (second, SMALL_IDS)];
        tables(&column(&targets, header, &["1", "2"]))
    };
    assert_eq!(winner("PetItem.csv", "Item.csv", "item_id"), [1]);
    assert_eq!(winner("Item.csv", "HeldItem.csv", "held_item_id"), [1]);
    assert_eq!(winner("PetKind.csv", "ShopKind.csv", "kind_id"), [1]);
    assert_eq!(winner("PetKind.csv", "MapKind.csv", "kind_id"), [0]);
}

#[test]
fn values_may_be_spread_over_tables_but_one_stray_is_a_mistake() {
    let targets = [("Weapon.csv", WEAPONS), ("Armor.csv", ARMORS)];
    let cells = ["axe", "bow", "club", "helm", "mail"];
    assert_eq!(tables(&column(&targets, "sells", &cells)), [0, 1]);
    assert_eq!(tables(&column(&targets, "weapon", &cells[..4])), [0]);
}

#[test]
fn markers_mean_no_row() {
    let skills = [("Skill.csv", SMALL_IDS)];
    let marked = column(&skills, "skill_id", &["1", "-1", "0", "999", "999", "999"]);
    assert_eq!(marked.markers, ["0", "-1", "999"]);
    assert!(marked.is_optional);
    assert_eq!(marked.doubt, None);

    let rare = column(&skills, "skill_id", &["1", "999", "999"]);
    assert_eq!(rare.markers, [""; 0]);

    assert_eq!(column(&skills, "skill_ids", &["1|2", "0"]).markers, ["0"]);
    assert!(column(&skills, "skill_ids", &["1|0", "2"]).holds_integers());
}

#[test]
fn a_group_column_is_referred_to_as_rows() {
    let drops = [("Drop.csv", "group,rate\n1,9\n1,9\n2,9")];
    let place = ColumnPlace {
        table: TablePosition(0),
        column: ColumnPosition::FIRST,
    };
    let loot = column(&drops, "drop_group", &["1", "2"]);
    assert_eq!(loot.ty, InferredType::Rows(place));
}

#[test]
fn a_plain_name_with_no_value_found_is_only_a_doubt() {
    let lost = column(&[("Skill.csv", SMALL_IDS)], "skill_id", &["70", "80"]);
    let table = "Skill".to_owned();
    assert!(lost.holds_integers());
    assert_eq!(lost.doubt, Some(ColumnDoubt::NoValueIsAKey { table }));
}
