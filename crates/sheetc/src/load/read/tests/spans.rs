//! A finding about one piece of a cell points at that very piece.

use super::fixture::{ALL_AT_ONCE, part, read, table};
use crate::sheet::Cell;

/// For each finding about a record, its cell with `<` and `>` around the finding's span.
fn marked_record(columns: &str, headers: &[&str], cells: &[&str]) -> Vec<String> {
    let table = table(&format!("columns = {{ {columns} }}"));
    let record = cells.iter().map(|text| Cell::typed(text)).collect();
    let (_, findings) = read(&table, &part(&table, headers, &[record]), ALL_AT_ONCE);
    let mut marked = Vec::new();
    for finding in findings {
        let mut text = cells[usize::from(finding.cell().unwrap().col.0)].to_owned();
        if let Some(span) = finding.span_in_cell {
            text.insert(span.end as usize, '>');
            text.insert(span.start as usize, '<');
        }
        marked.push(text);
    }
    marked
}

/// Asserts that the one finding about a cell has the span that is marked in it, or none.
#[track_caller]
fn assert_span(ty: &str, marked: &str) {
    let cell = marked.replace(['<', '>'], "");
    let found = marked_record(&format!("value = '{ty}'"), &["value"], &[&cell]);
    assert_eq!(found, [marked]);
}

#[test]
fn an_element_is_marked_at_any_depth() {
    assert_span("Vec<u8>", " 1, <12O>, 3");
    assert_span("Vec<u8>", "[1, <#N/A>]");
    assert_span("Vec<Grade>", "일반, <일빈>");
    assert_span("Flags<Grade>", "Rare | <Comon>");
    assert_span("Vec<Vec<u8>>", "[[1, 2], [3, <300>]]");
    assert_span("Map<Grade, u8>", "Common: 1, <Rar>: 2");
    assert_span("Map<Grade, Roll>", "Common: (1, 2), Rare: (1, <x>)");
    assert_span("Vec<Roll>", "1:2, 3:<x>");
}

#[test]
fn of_equal_pieces_the_one_at_fault_is_marked() {
    assert_span("Map<String, u8>", "x: <x>");
    assert_span("Flags<Grade>", "Rare, Common, <Rare>");
    assert_span("Map<u8, u8>", "1: 1, <1>: 1");
    assert_span("Roll", "low: 1, <low>: 2");

    let both = marked_record("value = 'Vec<u8>'", &["value"], &["x, x"]);
    assert_eq!(both, ["<x>, x", "x, <x>"]);
}

#[test]
fn a_malformed_piece_is_marked_as_a_whole() {
    assert_span("Vec<Vec<u8>>", "[1], <[2,,3]>");
    assert_span("Vec<Roll>", "(1, 2), <(1, 2, 3)>");
    assert_span("Vec<Roll>", "(1, 2), <{low: 1}>");
    assert_span("Map<String, u8>", "a: 1, <b>");
    assert_span("Roll", "1, <null>");
}

#[test]
fn quotes_are_marked_only_if_the_text_has_escapes() {
    assert_span("Vec<Grade>", r#"["Rare", "<Rar>"]"#);
    assert_span("Vec<Grade>", r#"["Rare", <"R\u0061r">]"#);
    assert_span("Roll", r#"{"low": 1, "<hihg>": 2}"#);
}

#[test]
fn a_fault_of_the_whole_cell_has_no_span() {
    assert_span("u8", "12O");
    assert_span("Vec<u8>", " 12O ");
    assert_span("Vec<u8>", "1,,2");
    assert_span("[u8; 3]", "1, 2");
    assert_span("Roll", "{low: 1}");
}

#[test]
fn each_of_parallel_lists_has_its_own_spans() {
    let columns = "rolls = { type = 'Vec<Roll>', header = { low = 'lows', high = 'highs' } }";
    let found = marked_record(columns, &["lows", "highs"], &["x, 2", "3, y"]);
    assert_eq!(found, ["<x>, 2", "3, <y>"]);
}

#[test]
fn a_text_from_outside_the_cell_marks_nothing_in_it() {
    let columns =
        "kind = 'Kind', value = { by = 'kind', type = { Gold = 'Roll' }, default = '1, x' }";
    assert_eq!(
        marked_record(columns, &["kind", "value"], &["Gold", " "]),
        [" "]
    );
}
