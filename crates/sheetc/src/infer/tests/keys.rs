//! The columns that identify a row.

use super::{csv, infer};
use crate::infer::hypothesis::{InferredTable, TableDoubt};

fn table(text: &str) -> InferredTable {
    infer(&[("Item.csv", text)]).tables.remove(0)
}

/// The headers of the key's columns.
fn key(text: &str) -> Vec<String> {
    let table = table(text);
    let columns = table.key_columns().iter();
    columns.map(|at| table.column(*at).header.clone()).collect()
}

#[test]
fn a_column_that_is_named_as_the_id_wins_over_the_first() {
    assert_eq!(key("name,item_id\naxe,1\nbow,2"), ["item_id"]);
    assert_eq!(key("name,item_id,id\naxe,1,5\nbow,2,6"), ["id"]);
    assert_eq!(key("name,skill_id\naxe,1\nbow,2"), ["name"]);
}

#[test]
fn a_first_column_that_is_unique_by_chance_is_no_key() {
    assert_eq!(key("name,price\naxe,1"), [""; 0]);
    let prose = "long".repeat(16);
    assert_eq!(key(&format!("name,price\naxe,1\n{prose},2")), [""; 0]);
}

#[test]
fn an_id_stays_the_key_through_a_few_twins() {
    let twins = |count: usize| csv("id,price", 40, |at| format!("{},5", at.max(count)));
    let doubt = TableDoubt::RepeatedKeys {
        repeats: 2,
        rows: 40,
    };
    assert_eq!(key(&twins(2)), ["id"]);
    assert_eq!(table(&twins(2)).doubts, [doubt]);
    assert_eq!(key(&twins(3)), [""; 0]);
}

#[test]
fn a_first_column_stays_the_key_through_one_slip_if_it_is_long_enough() {
    let levels = |rows| csv("level,exp", rows, |at| format!("{},5", at.max(1)));
    assert_eq!(key(&levels(8)), ["level"]);
    assert_eq!(key(&levels(7)), [""; 0]);
}

#[test]
fn leading_columns_that_repeat_are_a_key_together() {
    let pairs = csv("stage,wave,hp", 6, |at| format!("{},{},9", at / 3, at % 3));
    assert_eq!(key(&pairs), ["stage", "wave"]);

    let triples = csv("stage,wave,slot", 8, |at| {
        format!("{},{},{}", at / 4, at / 2 % 2, at % 2)
    });
    assert_eq!(key(&triples), ["stage", "wave", "slot"]);

    let prices = csv("stage,price", 6, |at| format!("{},{}", at / 3, at * 7));
    assert_eq!(key(&prices), [""; 0]);
}

#[test]
fn keys_that_would_collide_in_rust_get_no_constants() {
    let allows_constants = |text| table(text).key.unwrap().allows_constants;
    assert!(allows_constants("id,price\nfire-axe,1\nice_axe,2"));
    assert!(!allows_constants("id,price\nfire-axe,1\nfire_axe,2"));
    assert!(!allows_constants("id,가격\n가격,1\n도끼,2"));
}

#[test]
fn a_row_that_has_shifted_past_every_header_does_not_unseat_the_key() {
    assert_eq!(key("id,hp\n1,5\n,,extra\n3,7"), ["id"]);
}
