//! Keys, markers and references in sheets with no project file, and how sure each finding is.

use sheetc::Severity;

use crate::support::{Folder, NOTHING, assert_contains, rows};

/// The rule and the cell of each finding of a level.
fn found(folder: &Folder, level: Severity) -> Vec<String> {
    let report = folder.check();
    let of_level = report.findings().iter().filter(|it| it.severity() == level);
    of_level
        .filter_map(|it| Some(format!("{} {}", it.rule(), it.cell()?)))
        .collect()
}

fn warnings(folder: &Folder) -> Vec<String> {
    found(folder, Severity::Warning)
}

fn initialised(folder: &Folder) -> String {
    folder.sheetc("init").exits_with(0);
    folder.read("sheetc.toml")
}

const TREES: [&str; 8] = [
    "alder", "birch", "cedar", "hazel", "larch", "maple", "rowan", "willow",
];

fn boats() -> String {
    rows("id,speed,crew", 8, |at| format!("boat_{},5,2", TREES[at]))
}

/// The boats, beside a table whose second column holds these cells.
fn with_fleet(cells: &[&str]) -> Folder {
    let fleet = rows("id,boat", cells.len(), |at| format!("{at},{}", cells[at]));
    Folder::new(&[("Boat.csv", &boats()), ("Fleet.csv", &fleet)])
}

#[test]
fn a_key_of_any_name_survives_one_twin() {
    for header in ["DataId", "Name", "Code", "No", "인덱스", "编号", "charm"] {
        let text = rows(&format!("{header},rarity"), 12, |at| {
            format!("{},{}", 100 + at.min(10), at % 3)
        });
        let folder = Folder::new(&[("Charm.csv", &text)]);
        assert_eq!(warnings(&folder), ["duplicate-key A13"], "{header}");
    }
}

#[test]
fn the_repeated_first_column_of_a_child_table_is_no_twin_key() {
    let levels = rows("skill_id,level,power", 24, |at| {
        format!("{},{},9", 100 + at / 3, at % 3)
    });
    assert_eq!(warnings(&Folder::new(&[("Growth.csv", &levels)])), NOTHING);

    let twin = levels.replace("101,1,", "101,0,");
    let folder = Folder::new(&[("Growth.csv", &twin)]);
    assert_eq!(warnings(&folder), ["duplicate-key A6"]);
}

#[test]
fn a_team_s_own_marker_is_empty_and_hides_no_slip() {
    let folder = with_fleet(&[
        "boat_alder",
        "xx",
        "boat_cedar",
        "xx",
        "boat_larch",
        "xx",
        "boat_mapel",
    ]);
    assert_eq!(warnings(&folder), ["dangling-ref B8"]);
    assert_contains(&initialised(&folder), r#""xx""#);
}

#[test]
fn a_word_in_most_cells_is_a_marker_even_if_it_looks_like_a_key() {
    const CODES: [&str; 8] = ["oak", "elm", "fir", "yew", "ash", "bay", "box", "fig"];
    let with_markers = |count: usize| {
        let boats = rows("id,speed", CODES.len(), |at| format!("{},5", CODES[at]));
        let fleet = rows("id,boat_id", CODES.len() + count, |at| {
            format!("{at},{}", CODES.get(at).unwrap_or(&"nix"))
        });
        Folder::new(&[("Boat.csv", &boats), ("Fleet.csv", &fleet)])
    };
    assert_eq!(warnings(&with_markers(12)), NOTHING);
    assert_eq!(warnings(&with_markers(1)), ["dangling-ref B10"]);
}

#[test]
fn ids_of_a_base_game_are_one_note_and_no_error_after_init() {
    let mut cells: Vec<String> = TREES.iter().map(|tree| format!("boat_{tree}")).collect();
    cells.extend(["galleon", "trireme", "boat_brich"].map(String::from));
    let folder = with_fleet(&Vec::from_iter(cells.iter().map(String::as_str)));
    assert_eq!(found(&folder, Severity::Note), ["dangling-ref B10"]);
    assert_eq!(warnings(&folder), ["dangling-ref B12"]);

    assert_contains(&initialised(&folder), "may be a Ref<Boat>");
    folder.sheetc("check").exits_with(0);
}

#[test]
fn a_game_that_ignores_case_has_only_its_true_misses_reported() {
    let folder = with_fleet(&[
        "BOAT_ALDER",
        "Boat_Cedar",
        "boat_Larch",
        "boat_hazel",
        "boat_rowan",
        "boat_wilow",
    ]);
    let mut warnings = warnings(&folder);
    warnings.retain(|it| it.starts_with("dangling-ref"));
    assert_eq!(warnings, ["dangling-ref B7"]);
}

#[test]
fn a_list_of_another_table_s_ids_refers_to_it() {
    let banned = "id\nboat_alder\nboat_hazel\nboat_cedra\nboat_maple\n";
    let folder = Folder::new(&[("Boat.csv", &boats()), ("Banned.csv", banned)]);
    assert_eq!(warnings(&folder), ["dangling-ref A4"]);
}

#[test]
fn a_type_column_says_which_table_an_id_is_of() {
    let pets = rows("id,speed", 5, |at| format!("{},5", at + 1));
    let cards = rows("id,cost", 9, |at| format!("{},5", at + 1));
    let gifts = "id,gift_type,gift_id\n1,Pet,1\n2,Pet,2\n3,Pet,8\n4,Card,8\n5,Card,2\n6,Gold,500\n";
    let folder = Folder::new(&[
        ("Pet.csv", &pets),
        ("Card.csv", &cards),
        ("Login.csv", gifts),
    ]);
    assert_eq!(warnings(&folder), ["dangling-ref C4"]);
    assert_contains(&initialised(&folder), "Ref<Pet> for `Pet`");
}

#[test]
fn a_quantity_is_no_reference_though_a_table_has_its_name() {
    let levels = rows("id,exp", 30, |at| format!("{},5", at + 1));
    let bosses = rows("id,level", 20, |at| format!("b{at},{}", 12 + at));
    let folder = Folder::new(&[("Level.csv", &levels), ("Boss.csv", &bosses)]);
    assert_eq!(folder.findings(), NOTHING);
}

#[test]
fn a_reference_to_a_unique_code_is_written_down_and_generates() {
    let boats = rows("id,code", 8, |at| format!("{at},boat_{}", TREES[at]));
    let ports = "id,ferry\n1,boat_alder\n2,boat_hazel\n3,boat_alder\n";
    let folder = Folder::new(&[("Boat.csv", &boats), ("Port.csv", ports)]);
    assert_contains(&initialised(&folder), "Ref<Boat::code>");
    folder.sheetc("generate").exits_with(0);
}

#[test]
fn names_are_matched_in_any_script() {
    let items = rows("编号,价格", 6, |at| format!("{},5", at + 1));
    let shops = "编号,奖励道具编号\n1,1\n2,2\n3,3\n4,9\n";
    let folder = Folder::new(&[("道具表.csv", &items), ("商店表.csv", shops)]);
    assert_eq!(warnings(&folder), ["dangling-ref B5"]);
}
