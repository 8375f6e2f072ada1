//! The values, formulas and looks of a workbook's cells.

use rust_xlsxwriter::Format;

use super::{
    Case, SHEET, book_with, fill, merge, merge_cleanly, plain, replaced, sheet_with, unzip,
};
use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::Side;
use crate::sheet::raw::STALE_RESULTS_MARK;

const MAIN: &str = "xl/workbook.xml";

#[test]
fn parts_and_rows_that_were_not_merged_keep_their_bytes() {
    let own_row = "<row  r='2' spans=\"1:2\" >";
    let ours = replaced(
        &plain("id v; a 5; b 2"),
        SHEET,
        "<row r=\"2\" spans=\"1:2\">",
        own_row,
    );
    let mut before = unzip(&ours);
    let merged = merge_cleanly(&[plain("id v; a 1; b 2"), ours, plain("id v; a 1; b 3")]);
    merged.assert_has(SHEET, &[own_row, "<c r=\"B3\"><v>3</v></c>"]);
    before.insert(SHEET.into(), merged.parts[SHEET].clone());
    assert_eq!(merged.parts, before);
}

#[test]
fn a_sum_covers_the_rows_that_both_sides_added() {
    let merged = merge_cleanly(
        &[
            "id v; a 1; sum =SUM(B2:B2)>1",
            "id v; a 1; b 2; sum =SUM(B2:B3)*2>6",
            "id v; a 1; c 3; d 4; sum =SUM(B2:B4)>8",
        ]
        .map(plain),
    );
    merged.assert_has(SHEET, &["<f>SUM(B2:B5)*2</f><!--"]);
    merged.assert_has(MAIN, &[STALE_RESULTS_MARK]);
}

#[test]
fn ranges_that_both_sides_changed_over_known_rows_are_in_dispute() {
    let sum_to = |last| plain(&format!("id v; a 1; b 1; c 1; sum =SUM(B2:B{last})>1"));
    assert_eq!(merge(&[2, 3, 4].map(sum_to)).disputed, ["B5"]);
}

#[test]
fn a_result_stays_if_one_side_calculated_it_from_the_merged_values() {
    let merged = merge_cleanly(
        &[
            "id v w; a 1 =B2*2>2; b 2 =B3*2>4",
            "id v w; a 5 =B2*2>10; b 2 =B3*2>4",
            "id v w; n 3 =B2*2>6; a 1 =B3*2>2; b 7 =B4*2>14",
        ]
        .map(plain),
    );
    merged.assert_has(
        SHEET,
        &[
            "<f>B2*2</f><v>6</v>",
            "<f>B3*2</f><v>10</v>",
            "<f>B4*2</f><v>14</v>",
        ],
    );
    assert!(!merged.parts[MAIN].contains(STALE_RESULTS_MARK));
}

#[test]
fn a_result_goes_if_it_reads_changes_of_both_through_other_formulas() {
    let book = |a, b| plain(&format!("id v; top =B3+1>9; mid =B4+B5>8; a {a}; b {b}"));
    let merged = merge_cleanly(&[book(1, 1), book(2, 1), book(1, 2)]);
    merged.assert_has(SHEET, &["<f>B3+1</f><!--", "<f>B4+B5</f><!--"]);
}

#[test]
fn our_formula_follows_its_row_when_they_sort() {
    let case = Case {
        leader: Side::Theirs,
        ..Case::of("a.xlsx")
    };
    let merged = case.workbooks(
        &[
            "id v w; a 1 0; b 2 0; c 3 0",
            "id v w; a 1 =B2*B3>2; b 2 0; c 3 =SUM($B$2:B4)>6",
            "id v w; b 2 0; c 3 0; a 1 0",
        ]
        .map(plain),
    );
    merged.assert_has(
        SHEET,
        &[
            "<c r=\"C4\"><f>B4*B2</f>",
            "<c r=\"C3\"><f>SUM($B$2:B3)</f>",
        ],
    );
}

#[test]
fn a_running_total_runs_through_the_rows_of_both() {
    let rows = "id v t; a 1 =B2>1; b 1 =C2+B3>2; c 1 =C3+B4>3";
    let with = |key| plain(&format!("{rows}; {key} 1 =C4+B5>4"));
    let merged = merge_cleanly(&[plain(rows), with("x"), with("y")]);
    merged.assert_has(SHEET, &["<f>C4+B5</f><v>4</v>", "<f>C5+B6</f><!--"]);
}

#[test]
fn a_shared_formula_is_written_out_only_when_its_cells_move() {
    let rows = "id v w; a 1 =B2*2>2; b 2 =B3*2>4";
    let shared = replaced(
        &plain(rows),
        SHEET,
        "<f>B2*2",
        "<f t=\"shared\" ref=\"C2:C3\" si=\"0\">B2*2",
    );
    let shared = replaced(&shared, SHEET, "<f>B3*2</f>", "<f t=\"shared\" si=\"0\"/>");
    let appended = merge_cleanly(&[plain(rows), shared.clone(), plain(&format!("{rows}; c"))]);
    appended.assert_has(SHEET, &["<f t=\"shared\" si=\"0\"/>"]);
    let inserted = merge_cleanly(&[
        plain(rows),
        shared,
        plain("id v w; a 1 =B2*2>2; c; b 2 =B4*2>4"),
    ]);
    inserted.assert_has(SHEET, &["<f>B2*2</f>", "<f>B4*2</f>"]);
}

#[test]
fn a_new_formula_that_reads_a_removed_row_is_reported() {
    let merged = merge(&["id v; a 1; b 2", "id v; a 1; b 2; c =B2>1", "id v; b 2"].map(plain));
    assert_eq!(merged.differences, [(Subject::Formula, Cause::CellsGone)]);
}

#[test]
fn each_side_may_change_another_aspect_of_a_look() {
    let with = |format: Format| {
        sheet_with("id v; a 1", |sheet| {
            sheet.write_with_format(1, 1, 1, &format).unwrap();
        })
    };
    let bold = with(Format::new().set_bold());
    let red = with(
        Format::new()
            .set_background_color("FF0000")
            .set_num_format("0.000"),
    );
    let blue = with(Format::new().set_background_color("0000FF"));
    let merged = merge_cleanly(&[plain("id v; a 1"), bold, red.clone()]);
    merged.assert_has(SHEET, &["<c r=\"B2\" s=\"2\">"]);
    let style = "<xf numFmtId=\"164\" fontId=\"1\" fillId=\"2\"";
    merged.assert_has(
        "xl/styles.xml",
        &[style, "FFFF0000", "formatCode=\"0.000\""],
    );
    let disputed = merge(&[plain("id v; a 1"), blue, red]);
    assert_eq!(disputed.differences, [(Subject::Look, Cause::BothChanged)]);
}

#[test]
fn their_new_tab_points_at_our_moved_cells() {
    let theirs = book_with("id v; a 1", |book| {
        fill(
            book.add_worksheet().set_name("New").unwrap(),
            "id v; x =Sheet1!B2>1",
        );
    });
    let merged = merge_cleanly(&[plain("id v; a 1"), plain("id u v; n 0 0; a 0 1"), theirs]);
    merged.assert_has("xl/worksheets/sheet2.xml", &["<f>Sheet1!C3</f><v>1</v>"]);
    merged.assert_has(MAIN, &["<sheet name=\"New\" sheetId=\"2\""]);
    merged.assert_has("[Content_Types].xml", &["/xl/worksheets/sheet2.xml"]);
}

#[test]
fn a_removed_tab_leaves_no_part_behind() {
    let two = |rows| book_with(rows, |book| fill(book.add_worksheet(), "id; x"));
    let merged = merge_cleanly(&[two("id; a"), two("id; a; b"), plain("id; a")]);
    assert!(
        merged
            .parts
            .iter()
            .all(|(path, part)| !path.contains("sheet2") && !part.contains("sheet2"))
    );
}
