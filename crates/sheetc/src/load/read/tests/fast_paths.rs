//! What is done only for speed must change nothing.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::fixture::{ALL_AT_ONCE, part, read, table};
use crate::diagnostic::Col;
use crate::load::read::cell_reader::CellReader;
use crate::load::read::columns::Schedule;
use crate::load::read::context::CellContext;
use crate::load::read::convention::Conventions;
use crate::load::read::plain::{may_be_plain, read_plain};
use crate::load::read::variant::VariantAdviser;
use crate::load::store::Values;
use crate::schema::{Table, Type};
use crate::seeded::{config, text_of};
use crate::sheet::{Cell, NumberLook};

const SCALAR_TYPES: &str = "bool u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 Decimal String Date \
    DateTime Duration Grade Ref<WithName> Ref<WithNumber>";
const REFERRED_TABLES: &str = r#"
    [tables.WithName]
    source = "a.csv"
    key = "id"
    columns.id = "String"
    [tables.WithNumber]
    source = "b.csv"
    key = "id"
    columns.id = "u8"
"#;
const LAYOUTS: [&str; 4] = [
    "",
    "decimal = '.'",
    "decimal = ','",
    "nulls = ['0', 'Rare']",
];
/// The rest of a column, which shows no decimal mark, a point, a comma or both.
const NEIGHBOURS: [&[&str]; 4] = [&[], &["0.5"], &["0,5"], &["0.5", "0,5"]];

#[rustfmt::skip]
const TEXT_PIECES: &[&str] = &[
    "0", "1", "1", "25", "128", "255", "256", "000", "999999999", ".", ".", ".250", ",", "-", "-",
    "+", " ", "%", "E+11", "e-50", "１", "\u{200B}", "Rare", "rare", "일반",
];
#[rustfmt::skip]
const EDGE_TEXTS: &[&str] = &[
    "-0", "-0.0", "+5", "007", "1.250", "-1.250", "1,250", ".5", "5.", " ", "\u{200B}", "Rare",
    "None", "-128", "-129", "9223372036854775807", "9223372036854775808", "-9223372036854775808",
    "18446744073709551615", "0.0000000000000001", "1.23457E+11", "TRUE", "2026-03-04",
];
#[rustfmt::skip]
const EDGE_NUMBERS: &[f64] = &[
    0.0, -0.0, 1.0, -1.0, 255.0, 256.0, 0.1 + 0.2, 55.000_000_000_000_01, 1e-30, 1e-46, 1e39,
    999_999_999_999_999.0, 999_999_999_999_999.9, 1e15, -1e15, 1e19, f64::INFINITY, f64::NAN,
];
const LOOKS: &[NumberLook] = &[
    NumberLook::Plain,
    NumberLook::Grouped,
    NumberLook::Percent,
    NumberLook::Lettered,
    NumberLook::Padded(3),
];

/// The same `count` draws on every run.
fn draw<S: Strategy>(strategy: &S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(config(1));
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}

fn number_cell() -> impl Strategy<Value = Cell<'static>> {
    let parts = (any::<i64>(), 0..64, 0..4, prop::sample::select(LOOKS));
    parts.prop_map(|(bits, dropped_bits, places, look)| {
        Cell::Number((bits >> dropped_bits) as f64 / 10_f64.powi(places), look)
    })
}

#[test]
fn a_plain_cell_reads_as_the_general_path_reads_it() {
    let texts = draw(&text_of(TEXT_PIECES, 3), 400);
    let mut cells = draw(&number_cell(), 150);
    cells.extend(texts.iter().map(|text| Cell::typed(text)));
    cells.extend(EDGE_TEXTS.iter().map(|text| Cell::typed(text)));
    cells.extend(
        EDGE_NUMBERS
            .iter()
            .map(|number| Cell::Number(*number, NumberLook::Plain)),
    );
    cells.extend([
        Cell::Bool(true),
        Cell::Time(1),
        Cell::Error("#N/A"),
        Cell::Uncalculated,
    ]);

    let mut types_with_plain_cells = BTreeSet::new();
    for ty in SCALAR_TYPES.split(' ') {
        for layout in LAYOUTS {
            let table = table(&format!(
                "{layout}\ncolumns.value = '{ty}'{REFERRED_TABLES}"
            ));
            for neighbours in NEIGHBOURS {
                if count_plain_and_compare(&table, neighbours, &cells) > 0 {
                    types_with_plain_cells.insert(ty);
                }
            }
        }
    }
    let expected =
        "u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 String Grade Ref<WithName> Ref<WithNumber>";
    assert_eq!(types_with_plain_cells, expected.split(' ').collect());
}

/// Reads each plain cell in both ways, as if it stood among `neighbours` in a table's one column.
fn count_plain_and_compare(table: &Table, neighbours: &[&str], cells: &[Cell<'_>]) -> usize {
    let records: Vec<_> = neighbours
        .iter()
        .map(|text| vec![Cell::Text(text)])
        .collect();
    let part = part(table, &["value"], &records);
    let conventions = Conventions::new(table, &part);
    let field = &table.columns[0];
    let context = CellContext::new(field, &table.layout, &conventions);

    let mut plain_cells = 0;
    for cell in cells {
        let mut fast = Values::new(&field.ty);
        if !may_be_plain(&context) || !read_plain(*cell, &context, &mut fast) {
            assert_eq!(fast.len(), 0);
            continue;
        }
        let mut general = Values::new(&field.ty);
        let mut reader = CellReader::default();
        reader.cell(&field.ty, *cell, &context, &mut general);
        let case = (cell, &field.ty, &table.layout, neighbours);
        assert!(reader.problems.is_empty(), "{case:?}");
        assert_eq!(format!("{fast:?}"), format!("{general:?}"), "{case:?}");
        plain_cells += 1;
    }
    plain_cells
}

const MIXED_COLUMNS: &str = r#"
    [tables.T.columns]
    reward = { by = "kind", type = { Gold = "u8", Item = "Vec<String>" } }
    price = "u8"
    weight = "f32"
    kind = "Kind"
    grades = "Flags<Grade>"
    roll = { type = "Option<Roll>", header = { low = "low", high = "high" } }
"#;
/// `wieght` is misspelt, so that its findings depend on how many of all its cells fail.
const MIXED_HEADERS: [&str; 7] = ["reward", "price", "wieght", "kind", "grades", "low", "high"];
#[rustfmt::skip]
const MIXED_CELLS: &[&str] = &[
    "", "", "1", "7", "25", "300", "1.250", "0.5", "Gold", "Gold", "Item", "Rage", "Rare",
    "Rare, Common", "Rare, Rare", "Rar", "#N/A",
];

#[test]
fn blocks_on_several_threads_read_as_one_thread_does() {
    let table = table(MIXED_COLUMNS);
    let cell = prop::sample::select(MIXED_CELLS).prop_map(Cell::typed);
    let record = prop::collection::vec(cell, MIXED_HEADERS.len());
    let sheet = prop::collection::vec(record, 0..40);

    proptest!(config(100), |(records in sheet, records_to_a_block in 1..9_usize, threads in 1..8_usize)| {
        let part = part(&table, &MIXED_HEADERS, &records);
        let schedule = Schedule { records_to_a_block, threads };
        let (columns, findings) = read(&table, &part, schedule);
        let (plain_columns, plain_findings) = read(&table, &part, ALL_AT_ONCE);
        prop_assert!(columns.iter().all(|values| values.len() as usize == part.len()));
        prop_assert_eq!(format!("{columns:?}"), format!("{plain_columns:?}"));
        prop_assert_eq!(findings, plain_findings);
    });
}

#[test]
fn remembered_advice_is_the_same_as_fresh_advice() {
    const PIECES: &[&str] = &["Rar", "Rag", "e", "Gol", "d", "일", "빈"];
    let table = table("columns = { grade = 'Grade', kind = 'Kind' }");
    let mut adviser = VariantAdviser::default();
    for text in draw(&text_of(PIECES, 2), 200) {
        for field in &table.columns {
            let Type::Enum(definition) = &field.ty else {
                panic!("{field:?}");
            };
            let remembered = adviser.problem(definition, &text, Col(0));
            let fresh = VariantAdviser::default().problem(definition, &text, Col(0));
            assert_eq!(remembered.fact, fresh.fact);
            assert_eq!(remembered.suggestion, fresh.suggestion);
        }
    }
}
