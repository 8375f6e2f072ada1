//! With no project file, slips in short words, in twin keys and in references to names.

use sheetc::Severity;

use crate::support::{Folder, NOTHING, rows};

/// The rule and the cell of each finding that is at least so severe.
fn found(files: &[(&str, &str)], least: Severity) -> Vec<String> {
    let report = Folder::new(files).check();
    let findings = report.findings().iter();
    findings
        .filter(|it| it.severity() >= least)
        .filter_map(|it| Some(format!("{} {}", it.rule(), it.cell()?)))
        .collect()
}

fn warnings(files: &[(&str, &str)]) -> Vec<String> {
    found(files, Severity::Warning)
}

/// A column with some odd values, and then the usual one.
fn cakes(odd: &[&str], usual: &str, uses: usize) -> String {
    rows("id,topping", odd.len() + uses, |at| {
        format!("{},{}", at + 1, odd.get(at).unwrap_or(&usual))
    })
}

#[test]
fn a_slip_in_a_short_word_that_fills_its_column_has_one_finding() {
    for slip in ["Nn", "No", "on", "Nin", "Noon", "Nonn"] {
        let sheet = cakes(&[slip, "Cherry", "Walnut"], "Non", 40);
        let all = found(&[("Cake.csv", &sheet)], Severity::Note);
        assert_eq!(all, ["suspicious-value B2"], "{slip}");
        assert_eq!(warnings(&[("Cake.csv", &sheet)]), all, "{slip}");
    }
}

#[test]
fn short_words_are_often_alike_on_purpose() {
    for sheet in [
        cakes(&["SR"], "SSR", 40),
        cakes(&["Bed"], "Red", 40),
        cakes(&["Nin"], "Non", 12),
        cakes(&["Nin", "Nun"], "Non", 40),
        cakes(&["FryingPin"], "FryingPan", 6),
    ] {
        assert_eq!(warnings(&[("Cake.csv", &sheet)]), NOTHING, "{sheet}");
    }
}

#[test]
fn a_longer_name_shows_a_slip_in_its_short_word() {
    let sheet = cakes(&["CherryJsm", "Walnut"], "CherryJam", 5);
    assert_eq!(warnings(&[("Cake.csv", &sheet)]), ["suspicious-value B2"]);
}

#[test]
fn a_twin_at_the_end_of_a_run_is_a_slip() {
    let warned = |ids: [u32; 6]| {
        let sheet = rows("partId,mass", 6, |at| format!("{},{}", ids[at], 7 * at));
        warnings(&[("Extra.csv", &sheet)])
    };
    assert_eq!(warned([101, 102, 103, 103, 201, 202]), ["duplicate-key A5"]);
    assert_eq!(warned([101, 102, 103, 103, 104, 105]), NOTHING);
}

#[test]
fn a_twin_in_a_count_under_any_header_does_not_widen_the_key() {
    let sheet = rows("scene,line,speaker", 12, |at| {
        let line = if at == 3 { 3 } else { at % 6 + 1 };
        let scene = ["dock", "inn"][at / 6];
        format!("{scene},{line},{}", ["Ann", "Bob"][at % 2])
    });
    assert_eq!(warnings(&[("Talk.csv", &sheet)]), ["duplicate-key A5"]);
}

#[test]
fn a_twin_in_a_reference_that_repeats_the_key_is_a_slip() {
    let name = |at: usize| format!("Boat_{}", at + 1);
    let boats = rows("id,speed,crew", 12, |at| format!("{},5,7", name(at)));
    let warned = |header: &str| {
        let minis = rows(&format!("---,{header},size"), 9, |at| {
            format!("{},{},3", name(at), name(if at == 4 { 3 } else { at }))
        });
        warnings(&[("Boats.csv", &boats), ("MiniBoats.csv", &minis)])
    };
    assert_eq!(warned("BoatID"), ["suspicious-value B6"]);
    assert_eq!(warned("BaseBoatID"), NOTHING);
}

const FLAVOURS: [&str; 8] = [
    "RedCherry",
    "SeaSalt",
    "DryGrape",
    "IceMint",
    "HotFudge",
    "PineNut",
    "RawHoney",
    "WildFig",
];

#[test]
fn a_name_is_referred_to_though_its_table_has_a_longer_one() {
    let slots = rows("id,slotName", 8, |at| format!("{at},{}", FLAVOURS[at]));
    let sheet = cakes(&FLAVOURS[..6], "RawHney", 1);
    let files = [("Entity_SlotDataBase.csv", &*slots), ("Cake.csv", &sheet)];
    assert_eq!(warnings(&files), ["dangling-ref B8"]);
}

#[test]
fn a_repeated_stranger_is_meant_if_no_header_names_the_table() {
    let stock = rows("id,cost", 8, |at| format!("{},5", FLAVOURS[at]));
    let warned = |uses| {
        let sheet = cakes(&FLAVOURS[..6], "BurntToffee", uses);
        warnings(&[("Stock.csv", &stock), ("Cake.csv", &sheet)])
    };
    assert_eq!(warned(1), ["dangling-ref B8"]);
    assert_eq!(warned(2), NOTHING);
}

#[test]
fn a_key_that_is_cut_off_after_its_sign_is_a_slip() {
    let stock = "id,cost\nflour,1\nsugar,2\nbutter,3\ncream_1,4\nyeast,5\n";
    let sheet = cakes(&["flour", "sugar", "butter"], "cream_", 1);
    let files = [("Stock.csv", stock), ("Cake.csv", &sheet)];
    assert_eq!(warnings(&files), ["dangling-ref B5"]);
}

#[test]
fn the_letters_of_a_hexadecimal_number_are_no_slip() {
    let sheet = rows("id,routine", 12, |at| match at {
        5 => format!("{at},0x802fece"),
        _ => format!("{at},0x{}feec", 802 + at),
    });
    assert_eq!(found(&[("Effect.csv", &sheet)], Severity::Note), NOTHING);
}

#[test]
fn all_bits_set_in_hexadecimal_means_no_row() {
    let items = rows("id,price", 20, |at| format!("{:#x},5", 0x11 + at));
    let shop = |last: &'static str| {
        rows("slot,item_id", 12, move |at| match at {
            11 => format!("s{at},{last}"),
            _ => format!("s{at},{:#x}", 0x11 + at),
        })
    };
    let warned = |last| warnings(&[("Item.csv", &items), ("Shop.csv", &shop(last))]);
    assert_eq!(warned("0xFFFF"), NOTHING);
    assert_eq!(warned("0x112"), ["dangling-ref B13"]);
}

#[test]
fn a_lone_zero_is_no_record_that_lost_its_key() {
    let levels = rows("id,exp,fights", 12, |at| {
        format!("{},{},4", at + 1, 50 + at)
    });
    let warned = |row: &str| warnings(&[("Level.csv", &format!("{levels}{row}\n"))]);
    assert_eq!(warned(",,0"), NOTHING);
    assert_eq!(warned(",70,4"), ["missing-value A14"]);
}
