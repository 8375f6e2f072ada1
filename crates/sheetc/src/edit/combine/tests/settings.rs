//! All of a workbook that is not in its cells.

use rust_xlsxwriter::{
    Chart, ChartType, ConditionalFormatFormula, DataValidation, Format, Note, Table, TableColumn,
    Worksheet,
};

use super::{
    Case, SHEET, book_with, layout, merge, merge_cleanly, plain, replaced, sheet_with, unzip,
};
use crate::diagnostic::{Col, FileName};
use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Choices, Side, Three};
use crate::edit::combine::versions::Versions;
use crate::notation::text_options::TextOptions;

const BASE: &str = "id v; a 1; b 2";
const WITH_ROW: &str = "id v; n 0; a 1; b 2";
const MAIN_LINKS: &str = "xl/_rels/workbook.xml.rels";

fn validate(sheet: &mut Worksheet, last_row: u32, choices: &[&str]) {
    let rule = DataValidation::new().allow_list_strings(choices).unwrap();
    sheet.add_data_validation(1, 1, last_row, 1, &rule).unwrap();
}

#[test]
fn a_validation_grows_with_the_rows_of_both_and_takes_their_choices() {
    let merged = merge_cleanly(&[
        sheet_with(BASE, |sheet| validate(sheet, 2, &["1", "2"])),
        sheet_with("id v; a 1; b 2; c 1", |sheet| {
            validate(sheet, 3, &["1", "2"])
        }),
        sheet_with(WITH_ROW, |sheet| validate(sheet, 3, &["0", "1", "2"])),
    ]);
    merged.assert_has(
        SHEET,
        &["count=\"1\"", "sqref=\"B2:B5\"><formula1>\"0,1,2\"<"],
    );
}

#[test]
fn two_validations_for_one_cell_are_in_dispute_until_a_side_wins() {
    let with = |choice| sheet_with(BASE, |sheet| validate(sheet, 2, &[choice]));
    let versions = [plain(BASE), with("x"), with("y")];
    assert_eq!(
        merge(&versions).differences,
        [(Subject::Validation, Cause::BothChanged)]
    );
    let choices = Choices {
        winner: Some(Side::Theirs),
        ..Choices::default()
    };
    let won = Case {
        choices,
        ..Case::of("a.xlsx")
    }
    .workbooks(&versions);
    assert_eq!(won.differences, []);
    won.assert_has(SHEET, &["count=\"1\"", "\"y\""]);
}

#[test]
fn a_validation_in_excels_extension_moves_with_its_cells() {
    let extension = "<extLst><ext uri=\"{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}\" xmlns:x14=\"x\">\
        <x14:dataValidations count=\"1\" xmlns:xm=\"m\"><x14:dataValidation type=\"list\"><x14:formula1>\
        <xm:f>Sheet1!$A$2:$A$3</xm:f></x14:formula1><xm:sqref>B3</xm:sqref></x14:dataValidation>\
        </x14:dataValidations></ext></extLst></worksheet>";
    let extended = replaced(&plain(BASE), SHEET, "</worksheet>", extension);
    let ours = merge_cleanly(&[plain(BASE), extended.clone(), plain(WITH_ROW)]);
    ours.assert_has(SHEET, &["<xm:f>Sheet1!$A$3:$A$4<", "<xm:sqref>B4<"]);
    let theirs = merge_cleanly(&[plain(BASE), plain(WITH_ROW), extended]);
    theirs.assert_has(SHEET, &["sqref=\"B4\"><formula1>Sheet1!$A$3:$A$4<"]);
}

#[test]
fn what_they_add_to_a_sheet_lands_on_our_moved_cells() {
    let theirs = book_with(BASE, |book| {
        book.define_name("Last", "=Sheet1!$B$3").unwrap();
        let sheet = book.worksheet_from_index(0).unwrap();
        let rule = ConditionalFormatFormula::new().set_rule("=$B2>1");
        let rule = rule.set_format(Format::new().set_italic());
        sheet.add_conditional_format(1, 0, 2, 0, &rule).unwrap();
        sheet.insert_note(2, 1, &Note::new("why")).unwrap();
        sheet
            .write_url_with_text(2, 0, "https://example.com/", "b")
            .unwrap();
        sheet.merge_range(2, 2, 2, 3, "", &Format::new()).unwrap();
        sheet.set_column_width_pixels(1, 145).unwrap();
        sheet.set_row_height(2, 30).unwrap();
        sheet.autofilter(0, 0, 2, 1).unwrap();
    });
    let merged = merge_cleanly(&[plain(BASE), plain("id u v; n 0 0; a 0 1; b 0 2"), theirs]);
    merged.assert_has(
        SHEET,
        &[
            "<conditionalFormatting sqref=\"A3:A4\">",
            "<formula>$C3&gt;1</formula>",
            "<hyperlink ref=\"A4\"",
            "<mergeCell ref=\"D4:E4\"/>",
            "<col min=\"3\" max=\"3\" width=\"20.7",
            "<row r=\"4\" ht=\"30\"",
            "<autoFilter ref=\"A1:C4\"/>",
            "<legacyDrawing",
        ],
    );
    merged.assert_has(
        "xl/worksheets/_rels/sheet1.xml.rels",
        &["https://example.com/", "../comments1.xml"],
    );
    merged.assert_has("xl/comments1.xml", &["<comment ref=\"C4\"", "why"]);
    merged.assert_has(
        "xl/drawings/vmlDrawing1.vml",
        &["<x:Row>3</x:Row><x:Column>2<"],
    );
    merged.assert_has("xl/styles.xml", &["<dxf><font><i/>"]);
    merged.assert_has("xl/workbook.xml", &[">Sheet1!$C$4<"]);
}

#[test]
fn our_comment_moves_with_its_box() {
    let ours = sheet_with(BASE, |sheet| {
        sheet.insert_note(2, 1, &Note::new("why")).unwrap();
    });
    let merged = merge_cleanly(&[plain(BASE), ours.clone(), plain(WITH_ROW)]);
    merged.assert_has("xl/comments1.xml", &["<comment ref=\"B4\""]);
    merged.assert_has("xl/drawings/vmlDrawing1.vml", &["<x:Row>3</x:Row>"]);
    let lost = merge(&[plain(BASE), ours, plain("id v; a 1")]);
    assert_eq!(lost.differences, [(Subject::Comment, Cause::CellsGone)]);
}

#[test]
fn a_merge_may_not_hide_the_other_sides_value() {
    let theirs = sheet_with("id v w; a 1", |sheet| {
        sheet.merge_range(1, 1, 1, 2, "", &Format::new()).unwrap();
    });
    let merged = merge(&[plain("id v w; a 1"), plain("id v w; a 1 2"), theirs]);
    assert_eq!(
        merged.differences,
        [(Subject::MergedCells, Cause::BothChanged)]
    );
}

fn with_table(rows: &str) -> Vec<u8> {
    let headers = rows.split(';').next().unwrap().split(' ');
    let columns: Vec<_> = headers
        .map(|name| TableColumn::new().set_header(name))
        .collect();
    sheet_with(rows, |sheet| {
        let table = Table::new().set_columns(&columns);
        let last_row = rows.matches(';').count() as u32;
        sheet
            .add_table(0, 0, last_row, columns.len() as u16 - 1, &table)
            .unwrap();
    })
}

#[test]
fn a_table_lists_the_rows_and_columns_of_both() {
    let versions = [
        BASE,
        "id u v; a 0 1; b 0 2; c 0 3",
        "id v w; a 1 0; b 2 0; d 4 0",
    ];
    merge_cleanly(&versions.map(with_table)).assert_has(
        "xl/tables/table1.xml",
        &[
            "displayName=\"Table1\" ref=\"A1:D5\"",
            "<autoFilter ref=\"A1:D5\"/><tableColumns count=\"4\">",
            "<tableColumn id=\"3\" name=\"v\"/><tableColumn id=\"4\" name=\"w\"/>",
        ],
    );
}

#[test]
fn their_new_table_takes_in_our_new_column() {
    let merged = merge_cleanly(&[plain(BASE), plain("id u v; a 0 1; b 0 2"), with_table(BASE)]);
    merged.assert_has(
        "xl/tables/table1.xml",
        &["ref=\"A1:C3\"", "name=\"u\"", "<tableStyleInfo"],
    );
    merged.assert_has(SHEET, &["<tablePart r:id="]);
}

fn with_chart(rows: &str, title: &str) -> Vec<u8> {
    let mut chart = Chart::new(ChartType::Bar);
    chart.title().set_name(title);
    let last_row = rows.matches(';').count() as u32;
    chart.add_series().set_values(("Sheet1", 1, 1, last_row, 1));
    sheet_with(rows, |sheet| {
        sheet.insert_chart(last_row + 2, 0, &chart).unwrap();
    })
}

#[test]
fn their_chart_shows_our_new_rows() {
    let base = with_chart(BASE, "old");
    let merged = merge_cleanly(&[
        base.clone(),
        with_chart(WITH_ROW, "old"),
        with_chart(BASE, "new"),
    ]);
    merged.assert_has("xl/charts/chart2.xml", &[">new<", "Sheet1!$B$2:$B$4"]);
    assert!(!merged.parts.contains_key("xl/charts/chart1.xml"));
    let disputed = merge(&[base, with_chart(BASE, "ours"), with_chart(BASE, "theirs")]);
    assert_eq!(
        disputed.differences,
        [(Subject::Drawing, Cause::BothChanged)]
    );
}

fn with_part(rows: &str, kind: &str, content: &str) -> Vec<u8> {
    let link =
        format!("<Relationship Id=\"x\" Type=\"a/{kind}\" Target=\"part.bin\"/></Relationships>");
    let linked = replaced(&plain(rows), MAIN_LINKS, "</Relationships>", &link);
    replaced(&linked, "xl/part.bin", "", content)
}

#[test]
fn their_macros_are_taken_and_an_unknown_part_is_reported() {
    let versions = |kind| {
        [(BASE, "old"), (WITH_ROW, "old"), (BASE, "new")]
            .map(|(rows, content)| with_part(rows, kind, content))
    };
    let macros = merge_cleanly(&versions("vbaProject"));
    assert_eq!(macros.parts["xl/part1.bin"], "new");
    assert!(!macros.parts.contains_key("xl/part.bin"));
    let unknown = merge(&versions("novelty"));
    assert_eq!(
        unknown.differences,
        [(Subject::Part("novelty".into()), Cause::CannotCarry)]
    );
    assert_eq!(unknown.parts["xl/part.bin"], "old");
}

#[test]
fn what_a_save_rewrites_is_no_change() {
    let theirs = replaced(
        &plain(BASE),
        SHEET,
        "<sheetView ",
        "<sheetView zoomScale=\"50\" ",
    );
    let spelt_out = "<printOptions headings=\"false\" gridLinesSet=\"true\"/><pageMargins";
    let theirs = replaced(&theirs, SHEET, "<pageMargins", spelt_out);
    let theirs = replaced(&theirs, "docProps/app.xml", "Microsoft Excel", "Other");
    let ours = plain(WITH_ROW);
    let (combined, _) = Case::of("a.xlsx")
        .try_combine([&plain(BASE), &ours, &theirs])
        .unwrap();
    assert!(combined.bytes == ours && combined.differences.is_empty());
}

#[test]
fn our_formula_follows_a_table_column_that_they_rename_or_remove() {
    let ours = with_table("id v w; a 1 =Table1[v]&\"Table1[v]\">1");
    let base = with_table("id v w; a 1 0");
    let removed = merge(&[base.clone(), ours.clone(), with_table("id w; a 0")]);
    assert_eq!(removed.differences, [(Subject::Formula, Cause::CellsGone)]);

    let file = FileName::new("a.xlsx");
    let theirs = with_table("id cost w; a 1 0");
    let bytes = Three {
        base: &base[..],
        ours: &ours,
        theirs: &theirs,
    };
    let versions = Versions::read(bytes, &file, TextOptions::default()).unwrap();
    let mut layout = layout(&versions, Side::Ours);
    layout[0].columns = Vec::from_iter((0..3).map(|col| Three::from_fn(|_| Some(Col(col)))));
    let parts = unzip(
        &versions
            .aligned(&layout)
            .combine(&Choices::default())
            .unwrap()
            .bytes,
    );
    assert!(
        parts[SHEET].contains("<f>Table1[cost]&amp;\"Table1[v]\"</f>"),
        "{}",
        parts[SHEET]
    );
    assert!(parts["xl/tables/table1.xml"].contains("<tableColumn id=\"2\" name=\"cost\""));
}
