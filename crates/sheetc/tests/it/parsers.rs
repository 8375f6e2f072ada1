//! Seeded properties of the parsers: cell notation, types, rules, and positions in CSV.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Folder, record};

fn soup(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 1..most).prop_map(|pieces| pieces.concat())
}

const NOTATION: &[&str] = &[
    "[", "]", "{", "}", "(", ")", ",", ":", "\"", "\\", "|", " ", "\n", "1", "200", ".", "-", "%",
    "e9", "a", "A", "null", "2026-", "h", "농", "：", "\u{200B}",
];
const TYPES: &[&str] = &[
    "Vec<", "Option<", "Map<", "Ref<", "Rows<", "Flags<", ">", "[", ";2]", ",", "::", "u8", "T",
    "E", "a", " ", "&", "농",
];
const RULES: &[&str] = &[
    "a", "l", "0", "7", "1e38", "+", "*", "/", "%", "-", "==", "<", "&&", "!", "(", ")", "[", "]",
    ".all(|a|", ".sum()", ".len()", "\"x\"", "if ", "{", "}", "E::A", "None", ",", "round(",
];

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_cell_is_read_or_reported_at_its_own_address(cells in prop::collection::vec(soup(NOTATION, 9), 20)) {
        let types = ["i64", "f32", "Decimal", "DateTime", "Duration", "Flags<E>", "Vec<S>", "Vec<Vec<u8>>", "Map<String, Option<S>>", "[String; 2]"];
        let columns: String = types.iter().enumerate().map(|(at, ty)| format!("c{at} = '{ty}'\n")).collect();
        let schema = format!("enums.E.values = ['A']\nstructs.S.fields = {{ a = 'E', b = 'Vec<u8>' }}\n[tables.T]\nsource = 't.csv'\n[tables.T.columns]\n{columns}");
        let rows: String = cells.iter().map(|cell| record(types.map(|_| cell))).collect();
        let folder = Folder::project(&schema, &[("t.csv", &(record((0..types.len()).map(|at| format!("c{at}"))) + &rows))]);
        let report = folder.check();
        prop_assert!(report.findings().iter().all(|finding| finding.cell().is_some_and(|cell| (2..=21).contains(&cell.row()) && cell.column() <= 10)));
        let hides_a_character = report.render(sheetc::Format::Text, Default::default()).contains('\u{200B}');
        prop_assert!(!hides_a_character);
    }

    #[test]
    fn any_type_or_rule_is_taken_or_reported_with_its_line(ty in soup(TYPES, 8), rules in prop::collection::vec(soup(RULES, 9), 20)) {
        let rules: String = rules.iter().map(|rule| format!("[[tables.T.rules]]\nassert = '{rule}'\n")).collect();
        let schema = format!("enums.E.values = ['A']\n[tables.T]\nsource = 't.csv'\nkey = 'a'\ncolumns = {{ a = 'u8', l = 'Vec<u8>', x = '{ty}' }}\n{rules}");
        let report = Folder::project(&schema, &[("t.csv", "a,l,x\n7,1,\n")]).check();
        prop_assert!(report.findings().iter().all(|finding| finding.line().is_some()));
    }

    #[test]
    fn a_csv_finding_has_its_true_cell_and_line(rows in prop::collection::vec((0..3_usize, 0..3_usize, any::<bool>()), 1..8), end in prop::sample::select(&["\n", "\r\n", "\r"][..])) {
        let (mut text, mut row, mut line, mut wanted) = (format!("note,n{end}"), 1, 1, Vec::new());
        for (blanks, breaks, is_wrong) in rows {
            text += &format!("{}\"a\"\",{}\",{}{end}", end.repeat(blanks), end.repeat(breaks), if is_wrong { "x" } else { "1" });
            (row, line) = (row + blanks + 1, line + blanks + breaks + 1);
            wanted.extend(is_wrong.then(|| (format!("B{row}"), line as u32)));
        }
        let report = Folder::project("tables.T = { source = 't.csv', columns = { note = 'String', n = 'u8' } }", &[("t.csv", &text)]).check();
        let found: Vec<_> = report.findings().iter().map(|finding| (finding.cell().unwrap().to_string(), finding.line().unwrap())).collect();
        prop_assert_eq!(found, wanted);
    }
}
