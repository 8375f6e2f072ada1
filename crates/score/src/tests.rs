//! Tests of the instrument itself, on a small game. None of them runs sheetc.

use std::collections::BTreeSet;
use std::fs;

use rust_xlsxwriter::{Format, Workbook};
use tempfile::TempDir;

use crate::disguise::Disguise;
use crate::plain_schema;
use crate::plant::{Fault, FaultKind, Planting, Verdict, plan, verdict};
use crate::schema::{Schema, labels, project_file};
use crate::set::{Place, Set, SheetId};
use crate::sheetc::{Finding, only_in};
use crate::table::tables;
use crate::truth::Truth;

const ITEMS: &str = "id,category,minLevel,maxLevel,weight,tags\r
101,Weapon,1,5,,a|b\r
102,Weapon,2,6,,b|c\r
103,Weapon,3,7,4,\"a\"\r
104,Weapon,4,8,,a|c\r
\r
105,갑옷,5,9,2,c\r
106,갑옷,6,10,1,b\r
107,갑옷,7,11,1,b\r
108,갑옷,8,12,1,b\r
";

const PROJECT: &str = r#"
[structs.Drop.fields]
item = "Ref<Item>"
[tables.Base]
key = "id"
columns = { id = "u32" }
[tables.Item]
extends = "Base"
source = "it*.csv"
columns = { weight = "Option<f32>" }
[tables.Shop]
source = "shop.xlsx"
columns = { id = "u32", drop = { type = "Drop", header = { item = "item_id" } } }
"#;

fn game() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("items.csv"), ITEMS).unwrap();
    let mut workbook = Workbook::new();
    let shop = workbook.add_worksheet().set_name("Shop").unwrap();
    shop.write_row(0, 0, ["id", "item_id", "price"]).unwrap();
    for row in 1..=6 {
        shop.write_row(row, 0, [row, 100 + row, row * 7]).unwrap();
    }
    shop.merge_range(8, 0, 8, 2, "// The end", &Format::new())
        .unwrap();
    let hidden = workbook.add_worksheet().set_name("Old").unwrap();
    hidden.set_hidden(true).write(0, 0, "gone").unwrap();
    workbook.save(folder.path().join("shop.xlsx")).unwrap();
    folder
}

fn game_set() -> Set {
    Set::read(game().path()).unwrap()
}

fn runs(set: &Set, seed: u64) -> Vec<Vec<Fault>> {
    let planting = Planting {
        seed,
        faults: 3,
        runs: 20,
    };
    plan(set, &plain_schema::read(set), planting)
}

fn written_and_read(set: &Set) -> Set {
    Set::read(set.write().unwrap().path()).unwrap()
}

/// The cells of `edited` that differ from `original` once it is written and read again.
fn changed_places(original: &Set, edited: &Set) -> BTreeSet<Place> {
    let read = written_and_read(edited);
    let mut changed = BTreeSet::new();
    for id in original.ids() {
        for (index, row) in edited.sheet(id).rows.iter().enumerate() {
            for column in 0..row.cells.len() {
                let old = row
                    .origin
                    .map_or("", |row| original.sheet(id).text(row, column));
                if read.sheet(id).text(index, column) != old {
                    changed.insert(Place {
                        column: id.column(column),
                        row: row.origin,
                    });
                }
            }
        }
    }
    changed
}

#[test]
fn a_fault_changes_exactly_the_cells_that_it_names() {
    let set = game_set();
    let mut kinds = BTreeSet::new();
    for fault in runs(&set, 1).concat() {
        let mut faulty = set.clone();
        fault.plant(&mut faulty);
        let changed = changed_places(&set, &faulty);
        let (count, row) = match fault.kind {
            FaultKind::StrayRow => (2, None),
            FaultKind::SwappedRange => (2, Some(fault.row)),
            _ => (1, Some(fault.row)),
        };
        assert_eq!(changed.len(), count, "{fault:?}");
        for place in changed {
            assert_eq!((place.column.sheet, place.row), (fault.sheet, row));
            assert!(fault.places().contains(&place), "{fault:?}");
        }
        kinds.insert(fault.kind);
    }
    assert_eq!(kinds, BTreeSet::from(FaultKind::ALL));
}

#[test]
fn the_seed_decides_the_faults_and_a_run_has_one_to_a_sheet() {
    let set = game_set();
    assert_eq!(runs(&set, 1), runs(&set, 1));
    assert_ne!(runs(&set, 1), runs(&set, 2));
    for run in runs(&set, 1) {
        let sheets: BTreeSet<_> = run.iter().map(|fault| fault.sheet).collect();
        assert_eq!(sheets.len(), run.len());
    }
}

#[test]
fn prose_gets_no_faults() {
    let folder = TempDir::new().unwrap();
    let licence = "Permission to use, copy, modify, merge\nis granted, free, to anyone, anywhere\n";
    fs::write(folder.path().join("LICENSE.txt"), licence).unwrap();
    assert!(runs(&Set::read(folder.path()).unwrap(), 1).is_empty());
}

fn broken_references(set: &Set) -> usize {
    let items = set.sheet(set.find("items.csv", None).unwrap());
    let shop = set.sheet(set.find("shop.xlsx", Some("Shop")).unwrap());
    let keys: Vec<_> = (1..items.rows.len())
        .map(|row| items.text(row, 0))
        .collect();
    let ids = (1..shop.rows.len()).map(|row| shop.text(row, 1));
    ids.filter(|id| !id.is_empty() && !keys.contains(id))
        .count()
}

#[test]
fn only_a_slip_in_a_key_or_a_reference_breaks_a_reference() {
    let set = game_set();
    for fault in (0..20).flat_map(|seed| runs(&set, seed).concat()) {
        let mut faulty = set.clone();
        fault.plant(&mut faulty);
        let breaks_one = matches!(fault.kind, FaultKind::KeySlip | FaultKind::ReferenceSlip);
        assert_eq!(
            broken_references(&faulty),
            usize::from(breaks_one),
            "{fault:?}"
        );
    }
}

fn finding(severity: &str, place: Place) -> Finding {
    let json = serde_json::json!({ "rule": "any", "severity": severity, "message": "" });
    let mut finding: Finding = serde_json::from_value(json).unwrap();
    finding.place = Some(place);
    finding
}

#[test]
fn a_fault_is_found_only_by_a_new_warning_at_its_cell() {
    let fault = &runs(&game_set(), 1)[0][0];
    let place = fault.places()[0];
    let elsewhere = place.column.at(99);
    let warning = finding("warning", place);
    assert_eq!(verdict(fault, &[&warning]), Verdict::Found);
    assert_eq!(
        verdict(fault, &[&finding("note", place)]),
        Verdict::OnlyNoted
    );
    assert_eq!(
        verdict(fault, &[&finding("error", elsewhere)]),
        Verdict::Missed
    );
    let both_runs = [warning];
    assert!(only_in(&both_runs, &both_runs).is_empty());
}

/// The records of every table, whatever their separators and markers for empty.
fn data(set: &Set) -> Vec<Vec<String>> {
    let mut records = Vec::new();
    for table in tables(set, &plain_schema::read(set)) {
        for &row in &table.records {
            let texts = table.sheet.texts(row).map(|text| match text {
                "-" | "nil" => String::new(),
                _ => text.replace(';', "|"),
            });
            records.push(texts.collect());
        }
    }
    records
}

#[test]
fn every_disguise_keeps_the_data() {
    let set = game_set();
    let schema = plain_schema::read(&set);
    assert_eq!(data(&set).len(), 14);
    for disguise in Disguise::ALL {
        let disguised = disguise.apply(&set, &schema).unwrap();
        assert_eq!(
            data(&written_and_read(&disguised)),
            data(&set),
            "{disguise:?}"
        );
    }
}

#[test]
fn an_edited_workbook_keeps_its_hidden_tabs_and_moves_its_merges() {
    let mut set = game_set();
    let shop = set.find("shop.xlsx", Some("Shop")).unwrap();
    set.edit(shop).insert(1, Vec::new());
    let read = written_and_read(&set);
    assert_eq!(read.sheet(shop).merges[0].start, (9, 0));
    assert_eq!(read.sheet(shop).text(9, 0), "// The end");
    assert!(
        read.sheet(read.find("shop.xlsx", Some("Old")).unwrap())
            .is_hidden
    );
}

#[test]
fn an_edited_text_file_keeps_its_other_bytes() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| encoding_rs::EUC_KR.encode(text).0.into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("items.txt"), encode(ITEMS)).unwrap();
        let mut set = Set::read(folder.path()).unwrap();
        set.edit(set.find("items.txt", None).unwrap())
            .set(6, 0, "1,5");
        let written = fs::read(set.write().unwrap().path().join("items.txt")).unwrap();
        assert_eq!(written, encode(&ITEMS.replace("105", "\"1,5\"")));
    }
}

fn target_of_shop(set: &Set, schema: &Schema) -> BTreeSet<SheetId> {
    schema.target_sheets(set.find("shop.xlsx", Some("Shop")).unwrap().column(1))
}

#[test]
fn a_project_file_is_hidden_and_compared_with_labels() {
    let folder = game();
    let labels = r#"{
        "keys": { "items.csv": ["id"], "shop.xlsx#Shop": ["id"] },
        "references": [
            { "from": "shop.xlsx#Shop", "column": "item_id", "to": "items.csv", "to_column": "id" },
            { "from": "shop.xlsx#Shop", "column": "price", "to": "items.csv", "to_column": "id" }
        ]
    }"#;
    fs::write(folder.path().join("game.json"), labels).unwrap();
    fs::write(folder.path().join(project_file::NAME), PROJECT).unwrap();
    let set = Set::read(folder.path()).unwrap();
    assert!(
        !set.write()
            .unwrap()
            .path()
            .join(project_file::NAME)
            .exists()
    );

    let declared = project_file::read(folder.path(), &set).unwrap();
    let items = set.find("items.csv", None).unwrap();
    assert_eq!(target_of_shop(&set, &declared), BTreeSet::from([items]));

    let known = labels::read(folder.path(), "game", &set).unwrap().unwrap();
    let truth = Truth::of(&set, &known, &declared);
    for counts in [truth.keys, truth.references] {
        assert_eq!((counts.known, counts.inferred, counts.right), (2, 1, 1));
    }
}
