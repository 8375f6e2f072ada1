//! With no project file, which classes of finding are warnings and which are only notes.

use sheetc::Severity;

use crate::support::{Folder, NOTHING, assert_contains, rows};

/// The values of the findings of a level.
fn values(files: &[(&str, &str)], level: Severity) -> Vec<String> {
    let report = Folder::new(files).check();
    let of_level = report.findings().iter().filter(|it| it.severity() == level);
    of_level
        .map(|it| it.value().unwrap_or_default().to_owned())
        .collect()
}

fn warned(files: &[(&str, &str)]) -> Vec<String> {
    values(files, Severity::Warning)
}

/// Twenty rows of numbers, of which some are replaced.
fn gear_with(odd: &[(usize, &str)]) -> String {
    rows("id,level,price,weight,size,speed,range", 20, |at| match odd
        .iter()
        .find(|(place, _)| *place == at)
    {
        Some((_, row)) => (*row).to_owned(),
        None => format!("{},{at},{},5,6,7,8", 100 + at, 7 * at + 3),
    })
}

fn count_in_gear(odd: &[(usize, &str)]) -> usize {
    warned(&[("t.csv", &gear_with(odd))]).len()
}

#[test]
fn a_row_with_no_key_is_a_note_at_the_top() {
    assert_eq!(count_in_gear(&[(0, ",1,2,5,6,7,8")]), 0);
    assert_eq!(count_in_gear(&[(9, ",1,2,5,6,7,8")]), 1);
}

#[test]
fn a_short_row_is_a_warning_only_if_it_is_barely_begun() {
    assert_eq!(count_in_gear(&[(9, "109,4,,,,,")]), 1);
    assert_eq!(count_in_gear(&[(9, "109,4,30,,,,")]), 0);
}

#[test]
fn a_row_that_repeats_headers_is_only_noted() {
    assert_eq!(count_in_gear(&[(9, ",4,price,weight,6,7,8")]), 0);
    assert_eq!(count_in_gear(&[(9, ",4,cheap,heavy,6,7,8")]), 1);
}

#[test]
fn misfits_of_several_kinds_are_notes_in_the_first_rows() {
    let count_from = |first: usize| {
        count_in_gear(&[
            (first, ",1,2,5,6,7,8"),
            (first + 1, "300,1,TBD,5,6,7,8"),
            (first - 1, "400,1,2,5,??,7,8"),
        ])
    };
    assert_eq!(count_from(1), 0);
    assert_eq!(count_from(9), 3);
}

#[test]
fn a_sheet_with_types_for_headers_gets_only_notes() {
    let under = |headers: &str| {
        let sheet = rows(headers, 20, |at| match at {
            9 => "r9,TBD,2.5".to_owned(),
            _ => format!("r{at},{at},2.5"),
        });
        warned(&[("t.csv", &sheet)])
    };
    assert_eq!(under("id,level,speed"), ["TBD"]);
    assert_eq!(under("string,int,float"), NOTHING);
}

#[test]
fn a_word_among_numbers_is_a_warning_under_a_number_type() {
    let under = |headers: &str| {
        let sheet = rows(headers, 20, |at| match at {
            9 => "r9,soon".to_owned(),
            _ => format!("r{at},{at}"),
        });
        warned(&[("t.csv", &sheet)])
    };
    assert_eq!(under("id,level"), NOTHING);
    assert_eq!(under("id,level\nstring,int"), ["soon"]);
}

#[test]
fn a_range_in_a_list_is_kept_as_typed() {
    let sheet = rows("id,cards", 12, |at| match at {
        5 => "r5,301-327|330".to_owned(),
        _ => format!("r{at},{at}|7|9"),
    });
    let files = [("t.csv", &*sheet)];
    assert_eq!(warned(&files), NOTHING);
    assert_contains(&Folder::new(&files).export().to_string(), "301-327");
}

#[test]
fn a_key_in_the_series_of_the_rows_below_is_in_step() {
    let before = |next: usize| {
        let sheet = rows("id,size", 10, |at| match at {
            ..6 => format!("{},5", 1000 + at),
            6 => "2006,5".to_owned(),
            _ => format!("{},5", next + at - 7),
        });
        warned(&[("t.csv", &sheet)])
    };
    assert_eq!(before(2000), NOTHING);
    assert_eq!(before(1500), ["2006"]);
}

#[test]
fn the_letters_of_a_hash_are_no_word() {
    let sheet = rows("id,guid", 12, |at| match at {
        5 => "r5,1D2C14794B30A340ACBB6BAA31AE9279".to_owned(),
        _ => format!("r{at},{at}F7E{at}D01ABCB{at}C55E0912D4F6A7730E1"),
    });
    assert_eq!(warned(&[("t.csv", &sheet)]), NOTHING);
}

/// The warnings for a header, beside another header and two texts that have a word.
fn beside_texts(header: &str, other: &str, word: &str) -> Vec<String> {
    let sheet = format!(
        "id,{header},{other},text1,text2\n1,5,7,A {word} rides,Go on\n2,6,8,Stop now,The last {word}\n"
    );
    warned(&[("t.csv", &sheet)])
}

#[test]
fn a_word_that_the_texts_use_is_the_game_s_own_if_it_could_be_coined() {
    assert_eq!(beside_texts("MonterType", "size", "man"), ["MonterType"]);
    assert_eq!(beside_texts("MonterType", "size", "monter"), NOTHING);
    for (header, other, word) in [
        ("MonterType", "MonsterSize", "monter"),
        ("CharaterType", "size", "charater"),
        ("StaminaCsot", "size", "csot"),
    ] {
        assert_eq!(beside_texts(header, other, word), [header]);
    }
}

const TREES: [&str; 12] = [
    "alder", "birch", "cedar", "hazel", "larch", "maple", "rowan", "willow", "spruce", "poplar",
    "walnut", "linden",
];

fn ids(prefix: &str) -> Vec<String> {
    let ids = TREES.iter().map(|tree| format!("{prefix}_{tree}"));
    ids.collect()
}

fn keyed(ids: &[String]) -> String {
    rows("id,speed,crew", ids.len(), |at| format!("{},5,2", ids[at]))
}

/// The warnings for a column of some ids and then the odd ones, beside tables of boats and carts.
fn in_fleet(header: &str, usual: &[String], odd: &[&str]) -> Vec<String> {
    let usual = usual.iter().map(String::as_str);
    let cells: Vec<&str> = usual.chain(odd.iter().copied()).collect();
    let fleet = rows(&format!("id,{header}"), cells.len(), |at| {
        format!("{at},{}", cells[at])
    });
    warned(&[
        ("Boat.csv", &keyed(&ids("boat"))),
        ("Cart.csv", &keyed(&ids("cart"))),
        ("Fleet.csv", &fleet),
    ])
}

#[test]
fn a_column_of_several_tables_is_warned_only_of_a_near_miss() {
    let both = [ids("boat"), ids("cart")].concat();
    assert_eq!(in_fleet("ride", &both, &["boat_juniper"]), NOTHING);
    assert_eq!(in_fleet("ride", &both, &["boat_cedra"]), ["boat_cedra"]);
}

#[test]
fn a_repeated_stranger_needs_a_header_that_names_its_table() {
    let boats = ids("boat");
    let often = ["boat_juniper"; 4];
    assert_eq!(in_fleet("ride", &boats, &often[..1]), ["boat_juniper"]);
    assert_eq!(in_fleet("ride", &boats, &often), NOTHING);
    assert_eq!(in_fleet("boat", &boats, &often), often);
}

#[test]
fn a_repeated_english_word_is_a_keyword() {
    let boats = ids("boat");
    assert_eq!(in_fleet("boat", &boats, &["nearest"; 2]), NOTHING);
    assert_eq!(in_fleet("boat_id", &boats, &["boat_oak"; 2]).len(), 2);
}

#[test]
fn a_row_may_be_left_out_of_a_side_table() {
    let mut all = ids("boat");
    let described = rows("id,text", all.len(), |at| {
        format!("{},A fine one.", all[at])
    });
    all.push("boat_juniper".to_owned());
    let files = [("Hull.csv", &*keyed(&all)), ("Blurb.csv", &described)];
    assert_eq!(warned(&files), NOTHING);
}
