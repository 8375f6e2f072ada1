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

/// Every boat once, and then these cells.
fn with_whole_fleet_and(further: &[&str]) -> Folder {
    let boats = TREES.map(|tree| format!("boat_{tree}"));
    let mut cells: Vec<&str> = boats.iter().map(String::as_str).collect();
    cells.extend(further);
    with_fleet(&cells)
}

/// The cells of the `dangling-ref` findings of a level.
fn dangling(folder: &Folder, level: Severity) -> Vec<String> {
    let found = found(folder, level);
    let cells = found
        .iter()
        .filter_map(|it| it.strip_prefix("dangling-ref "));
    cells.map(String::from).collect()
}

#[test]
fn a_value_in_another_notation_is_a_note_and_hides_no_slip() {
    for odd in [
        "*boat_alder",
        "boat_count=3",
        "boat_alder boat_hazel",
        "공용보트",
    ] {
        let folder = with_whole_fleet_and(&[odd, "boat_mapel"]);
        assert_eq!(dangling(&folder, Severity::Note), ["B10"], "{odd}");
        assert_eq!(dangling(&folder, Severity::Warning), ["B11"], "{odd}");
    }
}

#[test]
fn a_row_of_another_table_is_a_fault_only_where_the_header_names_the_table() {
    let with_header = |header: &str| {
        let fleet = rows(&format!("id,{header}"), 9, |at| match TREES.get(at) {
            Some(tree) => format!("{at},boat_{tree}"),
            None => format!("{at},cart_heavy"),
        });
        Folder::new(&[
            ("Boat.csv", &boats()),
            ("Cart.csv", "id,load\ncart_light,1\ncart_heavy,2\n"),
            ("Fleet.csv", &fleet),
        ])
    };
    assert_eq!(dangling(&with_header("boat"), Severity::Warning), ["B10"]);
    assert_eq!(dangling(&with_header("ride"), Severity::Warning), NOTHING);
    assert_eq!(dangling(&with_header("ride"), Severity::Note), ["B10"]);
}

#[test]
fn amounts_under_a_header_of_ids_are_a_note() {
    let heroes = rows("id,power", 5, |at| format!("{},5", at + 1));
    let settings = "key,hero_id\nlives,3\nslots,4\nrerolls,5\ngold,150\ngems,10\n";
    let folder = Folder::new(&[("Hero.csv", &heroes), ("Tuning.csv", settings)]);
    assert_eq!(dangling(&folder, Severity::Warning), NOTHING);
    assert_eq!(dangling(&folder, Severity::Note), ["B5"]);
}

#[test]
fn the_last_row_may_name_a_next_that_is_not_written_yet() {
    let stages = rows("id,next_stage_id", 9, |at| {
        format!("{},{}", 501 + at, 502 + at)
    });
    let folder = Folder::new(&[("Stage.csv", &stages)]);
    assert_eq!(dangling(&folder, Severity::Warning), NOTHING);
    assert_eq!(dangling(&folder, Severity::Note), ["B10"]);

    let folder = Folder::new(&[("Stage.csv", &stages.replace(",504", ",5044"))]);
    assert_eq!(dangling(&folder, Severity::Warning), ["B4"]);
}

#[test]
fn a_key_out_of_order_shows_a_reference_that_the_values_alone_would_not() {
    let heroes = rows("id,speed,reach", 6, |at| format!("{},5,2", 11 + at));
    let stats = rows("id,power,guard", 6, |at| format!("{},5,2", 11 + at));
    let warnings_with = |heroes: &str, stats: &str| {
        let folder = Folder::new(&[("Hero.csv", heroes), ("HeroStat.csv", stats)]);
        dangling(&folder, Severity::Warning)
    };
    assert_eq!(warnings_with(&heroes, &stats), NOTHING);
    assert_eq!(
        warnings_with(&heroes.replace("13,", "133,"), &stats),
        ["A4"]
    );
    assert_eq!(
        warnings_with(&heroes, &stats.replace("14,", "144,")),
        ["A5"]
    );
    assert_eq!(
        warnings_with(&heroes, &stats.replace("16,", "17,")),
        NOTHING
    );
}

#[test]
fn a_value_in_nearly_every_row_is_no_marker_if_a_key_is_a_slip_of_it() {
    let waves = rows("id,beast_id", 12, |at| {
        format!("w{at},{}", if at == 0 { 701 } else { 702 })
    });
    let beasts = "id,power\n701,1\n7022,2\n703,3\n";
    let folder = Folder::new(&[("Beast.csv", beasts), ("Wave.csv", &waves)]);
    assert_eq!(dangling(&folder, Severity::Warning).len(), 11);
}

#[test]
fn a_key_that_is_a_slip_of_a_skipped_number_needs_no_reference() {
    let findings_in = |keys: [u32; 5]| {
        let text = rows("id,cost", keys.len(), |at| format!("{},5", keys[at]));
        Folder::new(&[("Rank.csv", &text)]).findings()
    };
    assert_eq!(findings_in([1, 2, 33, 4, 5]), ["suspicious-value A4 -> 3"]);
    assert_eq!(
        findings_in([110, 120, 130, 410, 150]),
        ["suspicious-value A5 -> 140"]
    );
    // A row that is numbered apart, rows that changed places, uneven steps, and a new series.
    for keys in [
        [1, 2, 70, 4, 5],
        [1, 2, 33, 4, 3],
        [1, 10, 200, 30, 70],
        [5, 6, 7, 8, 99],
    ] {
        assert_eq!(findings_in(keys), NOTHING, "{keys:?}");
    }
}

#[test]
fn a_word_for_no_particular_row_is_only_noted() {
    let fleet_with =
        |odd| with_fleet(&["boat_alder", "boat_cedar", "boat_larch", "boat_maple", odd]);
    assert_eq!(warnings(&fleet_with("Random")), NOTHING);
    assert_eq!(warnings(&fleet_with("boat_spruce")), ["dangling-ref B6"]);
}

#[test]
fn a_twin_in_a_short_table_is_weighed() {
    let warned = |text: &str| warnings(&Folder::new(&[("Extra.csv", text)]));
    let gap = "perk_id,cost\nP-01,5\nP-02,5\nP-02,7\nP-04,5\nP-05,7\n";
    assert_eq!(warned(gap), ["duplicate-key A4"]);
    let named = "perk_id,name\nelm,Elm\noak,Oak\noak,Ash\nfir,Fir\nyew,Yew\n";
    assert_eq!(warned(named), ["duplicate-key A4"]);
    let pairs = "recipe_id,part_id,count\n1,7,1\n1,8,2\n2,7,1\n2,7,3\n3,8,1\n3,9,1\n";
    assert_eq!(warned(pairs), ["duplicate-key A5"]);

    let two_effects = "perk_id,effect\nP-01,heal\nP-02,heal\nP-02,burn\nP-03,burn\nP-04,heal\n";
    assert_eq!(warned(two_effects), NOTHING);
    let levels = "perk_id,level\n1,1\n2,1\n2,2\n4,1\n5,1\n";
    assert_eq!(warned(levels), NOTHING);
}

#[test]
fn a_code_that_breaks_the_form_of_the_others_is_a_slip() {
    let warned = |last: &str| {
        let codes = rows("id,cost", 6, |at| format!("C-08{at},5"));
        let text = format!("{}\n{last},5\n", codes.trim_end());
        warnings(&Folder::new(&[("Card.csv", &text)]))
    };
    for slip in ["C-86", "C-0866", "X-086"] {
        assert_eq!(warned(slip), ["suspicious-value A8"], "{slip}");
    }
    for meant in ["C-120", "X-001", "C-9999"] {
        assert_eq!(warned(meant), NOTHING, "{meant}");
    }
}

#[test]
fn a_long_key_with_a_doubled_digit_is_found_under_any_header() {
    let warned = |last: u32| {
        let coins = rows("id,worth", 4, |at| format!("{},5", 40_001 + at));
        let days = format!("day,gives\n1,40001\n2,40001\n3,40001\n4,{last}\n");
        warnings(&Folder::new(&[("Coin.csv", &coins), ("Login.csv", &days)])).len()
    };
    assert_eq!(warned(400_001), 1);
    assert_eq!(warned(40_002), 0);
}

#[test]
fn a_stated_list_may_be_split_at_stars() {
    let fleet = "id,boats\nint,string[]\n1,boat_alder*boat_birch\n2,boat_cedar*boat_hazle\n3,boat_larch*boat_maple\n";
    let folder = Folder::new(&[("Boat.csv", &boats()), ("Fleet.csv", fleet)]);
    assert_eq!(warnings(&folder), ["dangling-ref B4"]);
}

#[test]
fn a_slip_in_a_code_that_is_made_from_its_key_is_reported_once() {
    let text = rows("id,text_key", 12, |at| {
        let prefix = if at == 11 { "Hlem" } else { "Helm" };
        format!("{0},{prefix}_Name_{0}", 10 + at)
    });
    let folder = Folder::new(&[("Helm.csv", &text)]);
    assert_eq!(warnings(&folder), ["suspicious-value B13"]);
}
