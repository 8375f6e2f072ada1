//! Formulas that count the lines of a range, or read lines that the other side moved apart.

use super::{Merged, SHEET, merge, merge_cleanly, plain};
use crate::edit::combine::difference::{Cause, Subject};

const BASE: &str = "id v w; a 1 2; b 3 4; c 5 6";
const WIDER: &str = "id p v w; a 0 1 2; b 0 3 4; c 0 5 6";
const LONGER: &str = "id v w; a 1 2; n 0 0; b 3 4; c 5 6";
const SORTED: &str = "id v w; b 3 4; a 1 2; c 5 6";

/// Merges our rows with theirs, which are the base's and one more that has a formula.
fn with_their_formula(ours: &str, formula: &str) -> Merged {
    merge(&[BASE, ours, &format!("{BASE}; z ={formula}>0")].map(plain))
}

#[test]
fn a_count_follows_its_line() {
    for (ours, formula, result) in [
        (WIDER, "VLOOKUP(A2,A:C,3,0)", "VLOOKUP(A2,A:D,4,0)"),
        (WIDER, "VLOOKUP(A2,B2:C4,2)", "VLOOKUP(A2,C2:D4,2)"),
        (LONGER, "HLOOKUP(B1,A1:C4,3)", "HLOOKUP(B1,A1:C5,4)"),
        (LONGER, "INDEX(A2:C4,2,3)", "INDEX(A2:C5,3,3)"),
        (WIDER, "INDEX(A2:C4,0,3)", "INDEX(A2:D4,0,4)"),
        (WIDER, "INDEX(A2:C2,2)", "INDEX(A2:D2,3)"),
        (LONGER, "INDEX(C:C,3)", "INDEX(C:C,4)"),
        (WIDER, "VLOOKUP(A2,A:C,9)", "VLOOKUP(A2,A:D,9)"),
        (WIDER, "VLOOKUP(A2,A:C,1+B2)", "VLOOKUP(A2,A:D,1+C2)"),
        (
            WIDER,
            "VLOOKUP(VLOOKUP(\",)\",A:C,2),A:C,3)+SUM({1,2},A2:C2,2)",
            "VLOOKUP(VLOOKUP(\",)\",A:D,3),A:D,4)+SUM({1,2},A2:D2,2)",
        ),
    ] {
        let merged = with_their_formula(ours, formula);
        assert_eq!(merged.differences, [], "{formula}");
        merged.assert_has(SHEET, &[&format!("<f>{result}</f>")]);
    }
}

#[test]
fn a_count_takes_in_the_columns_that_both_sides_added() {
    let merged = merge_cleanly(
        &[
            "id v w; a 1 2; z =VLOOKUP(A2,A2:C2,3)>2",
            "id v p w; a 1 0 2; z =VLOOKUP(A2,A2:D2,4)>2",
            "id v q w; a 1 0 2; z =VLOOKUP(A2,A2:D2,4)>2",
        ]
        .map(plain),
    );
    merged.assert_has(SHEET, &["<f>VLOOKUP(A2,A2:E2,5)</f>"]);
}

#[test]
fn a_formula_that_would_read_other_cells_is_reported() {
    for (ours, formula) in [
        ("id v; a 1; b 3; c 5", "VLOOKUP(A2,A2:C4,3)"),
        ("id w v; a 2 1; b 4 3; c 6 5", "SUM(A2:B2)"),
        (SORTED, "SUM(B3:B4)"),
        (SORTED, "SUM(C3:C99)"),
    ] {
        assert_eq!(
            with_their_formula(ours, formula).differences,
            [(Subject::Formula, Cause::CellsGone)],
            "{formula}"
        );
    }
}

#[test]
fn a_sort_leaves_alone_the_ranges_that_keep_their_cells() {
    for formula in ["SUM(B2:B3)", "SUM(B2:B4)", "SUM(C2:C99)", "SUM(C:C)"] {
        assert_eq!(with_their_formula(SORTED, formula).differences, []);
    }
}

#[test]
fn a_range_that_the_sorting_side_has_too_keeps_its_place() {
    let [base, sorted] = [BASE, SORTED].map(|rows| format!("{rows}; z =SUM(B3:B4)>0"));
    let doubled = base.replace(")>", ")*2>");
    let merged = merge_cleanly(&[plain(&base), plain(&sorted), plain(&doubled)]);
    merged.assert_has(SHEET, &["<f>SUM(B3:B4)*2</f>"]);
}
