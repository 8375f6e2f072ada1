//! A column's scalar type and shape.

use super::{csv, infer, last_column, with_column};
use crate::infer::hypothesis::InferredScalar::*;
use crate::infer::hypothesis::{
    ColumnDoubt, InferredColumn, InferredScalar, InferredShape, InferredType, NumberAmbiguity,
};
use crate::notation::number::Mark;

fn column(header: &str, cells: &[&str]) -> InferredColumn {
    last_column(&[("Item.csv", &with_column(header, cells))])
}

fn stated(ty: &str, cells: &[&str]) -> InferredColumn {
    let text = csv(&format!("id,power\nint,{ty}"), cells.len(), |at| {
        format!("{},\"{}\"", at + 1, cells[at])
    });
    last_column(&[("Item.csv", &text)])
}

fn scalar(column: &InferredColumn) -> InferredScalar {
    match column.ty {
        InferredType::Scalar(scalar) => scalar,
        _ => panic!("{column:?}"),
    }
}

fn list(separator: &'static str) -> InferredShape {
    InferredShape::List {
        separator,
        has_trailing_separator: false,
    }
}

#[test]
fn the_cells_give_the_scalar_type() {
    for (cells, expected) in [
        (["1", "4000000000"], U32),
        (["1", "-1"], I32),
        (["-1", "4000000000"], I64),
        (["1", "1.5"], F64),
        (["100%", "200%"], F64),
        (["007", "010"], Text),
        (["true", "0"], Bool),
        (["O", "X"], Text),
        (["2026-03-01", "2026-03-02"], Date),
        (["2026-03-01", "2026-03-02 10:30"], DateTime),
    ] {
        assert_eq!(scalar(&column("power", &cells)), expected, "{cells:?}");
    }
}

#[test]
fn zeros_and_ones_are_flags_only_under_a_question() {
    assert_eq!(scalar(&column("hasWings", &["0", "1"])), Bool);
    assert_eq!(scalar(&column("hasWings", &["0", "2"])), U32);
    assert_eq!(scalar(&column("wings", &["0", "1"])), U32);
}

#[test]
fn the_row_of_types_wins_where_the_cells_fit_it() {
    assert_eq!(scalar(&stated("float", &["1", "2"])), F32);
    assert_eq!(scalar(&stated("long", &["1", "2"])), I64);
    assert_eq!(scalar(&stated("string", &["1", "2"])), Text);
    assert_eq!(scalar(&stated("int", &["1", "2.5"])), F64);
    assert_eq!(stated("int[]", &["1", "2"]).shape, list(","));
}

#[test]
fn none_means_empty_among_numbers_and_is_a_value_among_texts() {
    let numbers = column("power", &["1", "None", "-"]);
    assert_eq!(numbers.nulls, ["None", "-"]);
    assert!(numbers.is_optional);

    let texts = column("power", &["fire", "None", "ice"]);
    assert_eq!(texts.nulls, [""; 0]);
    assert!(!texts.is_optional);
}

#[test]
fn a_few_texts_among_numbers_are_reported_and_make_the_column_text() {
    let cells = ["10", "20", "3O", "40", "50"];
    let schema = infer(&[("Item.csv", &with_column("power", &cells))]);
    let table = &schema.tables[0];
    let [finding] = table.findings.as_slice() else {
        panic!("{:?}", table.findings);
    };
    assert_eq!(finding.suggestion(), Some("30"));
    assert_eq!(finding.cell().unwrap().to_string(), "B4");
    assert_eq!(scalar(&table.columns[1]), Text);

    assert!(column("power", &cells).doubt.is_some());
    assert_eq!(column("value", &cells).doubt, None);
    assert_eq!(column("power", &cells[..4]).doubt, None);
}

#[test]
fn what_the_cells_cannot_tell_is_a_doubt() {
    let empty = column("power", &["", ""]);
    assert_eq!(empty.doubt, Some(ColumnDoubt::AlwaysEmpty));

    let thousands = column("power", &["100,200", "300,400"]);
    assert_eq!(scalar(&thousands), Text);
    let doubt = ColumnDoubt::AmbiguousNumbers(NumberAmbiguity::ThousandsOrLists);
    assert_eq!(thousands.doubt, Some(doubt));
}

#[test]
fn commas_are_decimal_where_semicolons_separate_the_fields() {
    let schema = infer(&[("Item.csv", "id;weight\n1;1,5\n2;1,200\n")]);
    assert_eq!(schema.tables[0].decimal_mark, Some(Mark::Comma));
    assert_eq!(scalar(&schema.tables[0].columns[1]), F64);

    assert_eq!(scalar(&column("weight", &["1,5", "2,5"])), Text);
}

#[test]
fn cells_that_plainly_split_are_lists_or_maps() {
    let map = InferredShape::Map {
        separator: ",",
        amount: U32,
    };
    for (cells, shape, element) in [
        (["1|2", "3"], list("|"), U32),
        (["[1;-2]", ""], list(";"), I32),
        (["fire&ice", "wind&rock"], list("&"), Text),
        (["fire,ice", "ice,rock"], list(","), Text),
        (["iron:2, wood:4", "iron:1"], map, Text),
        (["Well,no", "Oh,yes"], InferredShape::Single, Text),
        (["a b|c", "d|e"], InferredShape::Single, Text),
    ] {
        let column = column("cost", &cells);
        assert_eq!(column.shape, shape, "{cells:?}");
        assert_eq!(scalar(&column), element, "{cells:?}");
        assert!(!column.is_optional);
    }
}

#[test]
fn a_list_is_missed_if_the_first_comes_after_two_thousand_cells() {
    for (singles, shape) in [(1999, list("|")), (2000, InferredShape::Single)] {
        let mut cells = vec!["1"; singles];
        cells.push("1|2");
        assert_eq!(column("cost", &cells).shape, shape);
    }
}

/// The shape of a column that is too long to be split whole for nothing.
fn shape_of_long(header: &str, cell: impl Fn(usize) -> String) -> InferredShape {
    let text = csv(&format!("id,{header}"), 600, |at| {
        format!("{},{}", at + 1, cell(at))
    });
    last_column(&[("Item.csv", &text)]).shape
}

#[test]
fn a_long_column_with_a_weak_sign_is_given_up_only_if_no_shape_fits() {
    const NAMES: [&str; 3] = ["fire", "ice", "wind"];
    let names = |at: usize| format!("{}/{}", NAMES[at % 3], NAMES[(at + 1) % 3]);
    assert_eq!(shape_of_long("weakness", names).separator(), Some("/"));

    let numbers_with_slips = |at: usize| match at {
        0..3 => "1001/1OO2/1003".to_owned(),
        _ => format!("1001/1002/{}", 2000 + at),
    };
    assert_eq!(shape_of_long("drops", numbers_with_slips), list("/"));

    let titles = |at: usize| format!("{} {} {at}", NAMES[at % 3], NAMES[(at + 1) % 3]);
    assert_eq!(shape_of_long("model", titles), InferredShape::Single);
}
