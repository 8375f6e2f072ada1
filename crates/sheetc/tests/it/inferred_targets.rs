//! References among small numbers, under headers that do not spell their table's name.

use sheetc::Severity;

use crate::support::{Folder, NOTHING, rows};

/// A table whose keys count from 1.
fn counted(count: usize) -> String {
    rows("id,speed,crew", count, |at| format!("{},500,200", at + 1))
}

fn column(header: &str, cells: &[&str]) -> String {
    rows(&format!("id,{header},size"), cells.len(), |at| {
        format!("{},{},700", 9001 + at, cells[at])
    })
}

/// The cells that are warned of as broken references.
fn broken(files: &[(&str, &str)]) -> Vec<String> {
    let report = Folder::new(files).check();
    let findings = report.findings().iter();
    findings
        .filter(|it| it.severity() == Severity::Warning && it.rule() == "dangling-ref")
        .filter_map(|it| Some(it.cell()?.to_string()))
        .collect()
}

const WITH_A_SLIP: [&str; 8] = ["1", "2", "3", "44", "6", "7", "9", "2"];

#[test]
fn a_header_names_a_table_in_other_words() {
    for (header, file) in [
        ("技能id", "Skill.csv"),
        ("skill_id", "스킬.csv"),
        ("アイテムID", "Items.csv"),
        ("monster_id", "Enemy.csv"),
        ("NpcId", "NPCs.csv"),
        ("itemid", "item_food.csv"),
    ] {
        let wave = column(header, &WITH_A_SLIP);
        let files = [(file, &*counted(12)), ("Wave.csv", &wave)];
        assert_eq!(broken(&files), ["B5"], "{header}");
    }
}

#[test]
fn a_literal_name_beats_a_synonym() {
    let wave = column("monster_id", &WITH_A_SLIP);
    let files = [
        ("Enemy.csv", &*counted(12)),
        ("Monster.csv", &counted(50)),
        ("Wave.csv", &wave),
    ];
    assert_eq!(broken(&files), NOTHING);
}

#[test]
fn rewards_are_items_unless_they_look_like_amounts() {
    let items = counted(30);
    let ids = column("rewards", &["1;2", "3;7", "12;8", "9;122", "4;6;11", "13"]);
    assert_eq!(broken(&[("Item.csv", &items), ("Chest.csv", &ids)]), ["B5"]);
    let amounts = column("rewards", &["1;5", "5;10", "10;15", "20;25", "30;55", "2"]);
    let files = [("Item.csv", &*items), ("Chest.csv", &amounts)];
    assert_eq!(broken(&files), NOTHING);
}

#[test]
fn ids_that_fill_a_table_show_a_far_slip_but_not_the_next_number() {
    for (last, expected) in [("77", &["B12"][..]), ("12", &[]), ("99", &[])] {
        let cells = ["3", "1", "2", "4", "5", "6", "8", "9", "10", "11", last];
        let gear = column("swing_id", &cells);
        let files = [("Attack.csv", &*counted(11)), ("Tool.csv", &gear)];
        assert_eq!(broken(&files), expected, "{last}");
    }
}

#[test]
fn a_slip_is_not_hidden_by_another_table_that_has_it() {
    let wave = column("npc_id", &WITH_A_SLIP);
    let files = [
        ("Npc.csv", &*counted(12)),
        ("NpcGift.csv", &counted(50)),
        ("Wave.csv", &wave),
    ];
    assert_eq!(broken(&files), ["B5"]);
}

#[test]
fn a_row_with_no_key_excuses_only_a_number_that_fits_it() {
    let boats = counted(12).replace("\n8,", "\n,");
    for (miss, expected) in [("44", &["B5"][..]), ("8", &[])] {
        let fleet = column("boat_id", &["1", "2", "3", miss, "6", "7", "9"]);
        let files = [("Boat.csv", &*boats), ("Fleet.csv", &fleet)];
        assert_eq!(broken(&files), expected, "{miss}");
    }
}

#[test]
fn one_slip_does_not_hide_another() {
    let fleet = column(
        "boat",
        &["1", "2", "3", "44", "6", "77", "9", "8", "11", "12"],
    );
    let files = [("Boat.csv", &*counted(30)), ("Fleet.csv", &fleet)];
    assert_eq!(broken(&files), ["B5", "B7"]);
}

#[test]
fn an_id_in_a_struct_beside_the_name_is_referred_to() {
    let parents = [0, 1001, 1001, 1002, 1002, 103, 1003, 1004];
    let zones = rows("ZoneName,Info.ZoneID,Info.Size,ParentZoneID", 8, |at| {
        format!("zone_{at},{},5,{}", 1001 + at, parents[at])
    });
    assert_eq!(broken(&[("Harbour.csv", &zones)]), ["D7"]);
}

#[test]
fn names_refer_to_numbered_texts_in_a_folder_of_translations() {
    let texts = rows("id,msg", 6, |at| format!("{},Hello", 2001 + at));
    let boats = column("name", &["2001", "2002", "203", "2004", "2005"]);
    let files = [("Boat.csv", &*boats), ("Language/Harbour.csv", &*texts)];
    assert_eq!(broken(&files), ["B4"]);
}

#[test]
fn numbered_columns_that_fill_a_long_table_refer_to_it() {
    let waves = rows("id,guard1,guard2", 70, |at| {
        let first = if at == 60 { 1211 } else { 2 * at + 1 };
        format!("{},{first},{}", 9001 + at, 2 * at + 2)
    });
    let files = [("Person.csv", &*counted(150)), ("Wave.csv", &*waves)];
    assert_eq!(broken(&files), ["B62"]);
}
