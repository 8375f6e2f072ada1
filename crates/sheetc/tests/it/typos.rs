//! `spelling` and `suspicious-value`: what they catch, and what they leave alone.

use sheetc::{Finding, Severity};

use crate::support::{Folder, NOTHING, rows};

/// A finding as its cell or file, its value and its suggestion. A note says that it is one.
fn in_brief(finding: &Finding) -> String {
    let place = match finding.cell() {
        Some(cell) => cell.to_string(),
        None => finding.file().to_owned(),
    };
    let value = finding.value().unwrap();
    let suggestion = finding.suggestion().unwrap_or("-");
    let level = match finding.severity() {
        Severity::Note => " (note)",
        _ => "",
    };
    format!("{place} {value} {suggestion}{level}")
}

/// The findings of one rule.
#[track_caller]
fn found(folder: &Folder, rule: &str) -> Vec<String> {
    let report = folder.check();
    let findings = report.findings();
    // A mistake in a test's own schema would leave nothing to find.
    let mut rules = findings.iter().map(Finding::rule);
    assert!(!rules.any(|rule| rule == "invalid-schema"), "{findings:?}");
    findings
        .iter()
        .filter(|finding| finding.rule() == rule)
        .map(in_brief)
        .collect()
}

/// A project with the table `Unit`, whose schema ends with the lines of its columns.
fn units(columns: &str, sheet: &str) -> Folder {
    let schema = format!("[tables.Unit]\nsource = 'u.csv'\n[tables.Unit.columns]\n{columns}");
    Folder::project(&schema, &[("u.csv", sheet)])
}

fn named(names: &str) -> Folder {
    let columns: String = names
        .split(',')
        .map(|name| format!("{name} = 'u8'\n"))
        .collect();
    units(&columns, &format!("{names}\n"))
}

#[test]
fn a_typo_that_the_schema_repeats_is_reported_once_at_its_header() {
    for (typed, meant) in [
        ("StaminaCsot", "StaminaCost"),
        ("move_speeed", "move_speed"),
        ("ability_gropId", "ability_groupId"),
        ("icon_backgroud", "icon_background"),
        ("MAX_HELATH", "MAX_HEALTH"),
        ("clriticalDeviation", "criticalDeviation"),
        ("DailyBonusItmeCount", "DailyBonusItemCount"),
        ("NumBounecs", "NumBounces"),
        ("animWidt", "animWidth"),
        ("maxdamgae", "maxdamage"),
        ("attackspeeed", "attackspeed"),
    ] {
        assert_eq!(
            found(&named(typed), "spelling"),
            [format!("A1 {typed} {meant}")]
        );
    }
}

#[test]
fn jargon_compounds_and_the_projects_own_words_are_left() {
    for names in [
        "critDmg,aoeRadius,cooldownMs,npcLv,debuffProc",
        "respawnSec,gachaPity,mithrilQty,dpsMult,vfxIdx",
        "maxhp,skillid,itemtype,craftable,debuffed,NPCs,rerolls,unequippable",
        "goblynId,goblynName,goblynCount",
        "xscale,yscale,etype1,etype2,mindmg,lvlreq,armsel,dsc1line,Equiv,srvfunc,ownrtype",
        "zongMen,chouJiang,kang,kougeki,ganghwa",
        "porTraitName,proRate",
    ] {
        assert_eq!(found(&named(names), "spelling"), NOTHING);
    }
    let listed = named("speeed");
    listed.append("sheetc.toml", "[lints]\nwords = ['Speeed']");
    assert_eq!(found(&listed, "spelling"), NOTHING);
}

#[test]
fn groups_unread_headers_and_declared_names_are_each_reported_once() {
    let columns = "
        rewrads = { type = 'Vec<u8>', header = 'rewrad{}' }
        speed = { type = 'u8', aliases = ['speeed'] }
        weight = 'u8'
        [enums.Grade]
        values = ['Legendery']";
    let folder = units(columns, "rewrad1,rewrad2,speeed,wieght,duratoin,#memmo\n");
    assert_eq!(
        found(&folder, "spelling"),
        [
            "sheetc.toml Legendery Legendary",
            "A1 rewrad1 reward1",
            "E1 duratoin duration"
        ]
    );
}

/// What is suspicious in a column that has one text once, in A2, and another nine times.
fn twins(common: &str, rare: &str) -> Vec<String> {
    let sheet = format!("kind\n{rare}\n") + &format!("{common}\n").repeat(9);
    found(&units("kind = 'String'", &sheet), "suspicious-value")
}

#[test]
fn only_a_rare_twin_that_looks_like_a_slip_is_suspicious() {
    for (common, rare) in [
        ("Weapon", "Waepon"),
        ("Weapon", "weapon"),
        ("소모품", "소모픔"),
        ("소모품", "소모ㅍ"),
        ("전사", "wjstk"),
        ("Fire Ball", "FireBall"),
        ("Ice", "Iec"),
        ("Zweihandr", "Zwiehandr"),
        ("消耗品", "消品耗"),
        ("ポーション", "ポーシヨン"),
    ] {
        assert_eq!(twins(common, rare), [format!("A2 {rare} {common}")]);
    }
    for (common, rare) in [
        ("tier1", "tier2"),
        ("Light", "Night"),
        ("boss_a", "boss_b"),
        ("상급", "하급"),
        ("S", "s"),
        ("Arrow", "Arrows"),
        ("PATK", "MATK"),
        ("ATK", "ATS"),
        ("Lock", "Unlock"),
        ("火属性", "水属性"),
        ("x-1", "x1"),
    ] {
        assert_eq!(twins(common, rare), NOTHING);
    }
}

#[test]
fn a_minimum_above_its_maximum_is_suspicious_unless_that_means_no_limit() {
    for [min, max] in [["minLevel", "maxLevel"], ["최소값", "최대값"]] {
        let folder = units(
            &format!("'{min}' = 'i8'\n'{max}' = 'i8'"),
            &format!("{min},{max}\n1,2\n5,3\n5,0\n5,-1\n"),
        );
        assert_eq!(found(&folder, "suspicious-value"), ["A3 5 -"]);
    }
    let columns = "
        drops = { type = 'Vec<Roll>', header = { min = 'min{}', max = 'max{}' } }
        [structs.Roll.fields]
        min = 'u8'
        max = 'u8'";
    let folder = units(columns, "min1,max1,min2,max2\n1,2,4,3\n");
    assert_eq!(found(&folder, "suspicious-value"), ["C2 4 -"]);
}

#[test]
fn a_clipping_is_a_slip_only_where_the_other_names_are_whole() {
    let tidy = named("weaponLevel,armorLevl,attackSpeed");
    assert_eq!(found(&tidy, "spelling"), ["B1 armorLevl armorLevel"]);
    let clipped = named("wpnlvl,armrLevl,atkspd,srvfunc,ownrtype,xoffs,etype,chnc,mnstr");
    assert_eq!(found(&clipped, "spelling"), NOTHING);
}

#[test]
fn one_header_that_differs_from_its_series_is_misspelt() {
    let real_word = named("stage1,stage2,sage3,stage4");
    assert_eq!(found(&real_word, "spelling"), ["C1 sage3 stage3"]);
    for names in ["itype1,itype2,etype1", "posX1,posX2,posY3", "x1,x2,y3"] {
        assert_eq!(found(&named(names), "spelling"), NOTHING);
    }
}

/// What is suspicious in a column of text.
fn among(values: &[&str]) -> Vec<String> {
    let lines = values.iter().enumerate();
    let body: String = lines.map(|(at, text)| format!("{at},{text}\n")).collect();
    let schema = "[tables.Unit]\nsource = 'u.csv'\ncolumns = { id = 'u8', kind = 'String' }";
    let folder = Folder::project(schema, &[("u.csv", &format!("id,kind\n{body}"))]);
    found(&folder, "suspicious-value")
}

#[test]
fn twins_are_found_in_small_tables_and_inside_lists() {
    assert_eq!(
        among(&["Weapon", "Armor", "Waepon", "Weapon", "Ring"]),
        ["B4 Waepon Weapon"]
    );
    assert_eq!(
        among(&["fire|poison", "poison", "ice|posion", "fire|ice"]),
        ["B4 ice|posion ice|poison"]
    );
    let list = units(
        "tags = { type = 'Vec<String>', separator = '+' }",
        "tags\nfire+poison\npoison\nice+posion\n",
    );
    assert_eq!(found(&list, "suspicious-value"), ["A4 posion poison"]);
}

#[test]
fn a_twin_that_is_a_word_of_its_own_is_only_a_note() {
    assert_eq!(twins("Stage", "Sage"), ["A2 Sage Stage (note)"]);
}

#[test]
fn a_word_of_a_path_is_misspelt_if_the_other_paths_show_it() {
    let paths = ["Axe", "Bow", "Club", "Dagger"].map(|name| format!("Icons/Weapon/{name}"));
    let mut paths: Vec<&str> = paths.iter().map(String::as_str).collect();
    paths.push("Icons/Waepon/Spear");
    assert_eq!(among(&paths), ["B6 Icons/Waepon/Spear Icons/Weapon/Spear"]);
    assert_eq!(
        among(&["Zorina_a", "Zorina_b", "Zorina_c", "Zorino_d"]),
        NOTHING
    );
}

/// What is suspicious in twelve rows whose texts are a prefix and their id, but for the last.
fn ending_with(prefix: &str, last: &str) -> Vec<String> {
    let regular: String = (1..12).map(|id| format!("{id},{prefix}{id}\n")).collect();
    let schema =
        "[tables.Unit]\nsource = 'u.csv'\nkey = 'id'\ncolumns = { id = 'u8', text = 'String' }";
    let sheet = format!("id,text\n{regular}12,{last}\n");
    found(
        &Folder::project(schema, &[("u.csv", &sheet)]),
        "suspicious-value",
    )
}

#[test]
fn one_value_that_breaks_its_columns_pattern_is_reported_once() {
    for last in [
        "Amror_Name_12",
        "Armor_name_12",
        "Armor_Name12",
        "Armor_Name_11",
    ] {
        assert_eq!(
            ending_with("Armor_Name_", last),
            [format!("B13 {last} Armor_Name_12")]
        );
    }
    assert_eq!(ending_with("Armor_Name_", "Unnamed"), NOTHING);
    assert_eq!(
        ending_with("icons/", "icons/11"),
        ["B13 icons/11 icons/12 (note)"]
    );
}

/// What is suspicious in two columns of numbers.
fn ranges(names: &str, body: &str) -> Vec<String> {
    let columns: String = names
        .split(',')
        .map(|name| format!("'{name}' = 'i16'\n"))
        .collect();
    found(
        &units(&columns, &format!("{names}\n{body}")),
        "suspicious-value",
    )
}

#[test]
fn one_swapped_row_is_found_under_any_names_for_a_range() {
    let body = format!("9,4\n{}", "2,7\n".repeat(6));
    for names in [
        "mindam,maxdam",
        "dammin2,dammax2",
        "lowRoll,highRoll",
        "levelFrom,levelTo",
        "start_day,end_day",
        "最小值,最大值",
        "等级下限,等级上限",
    ] {
        assert_eq!(ranges(names, &body), ["A2 9 -"], "{names}");
    }
    assert_eq!(ranges("min,max", "-9,-4\n-8,-2\n-1,-5\n"), ["A4 -1 -"]);
    assert_eq!(ranges("min,max", "0,4\n0,6\n5,0\n0,8\n"), ["A4 5 -"]);
}

#[test]
fn a_habit_of_the_columns_is_no_fault() {
    assert_eq!(ranges("min,max", &"9,4\n2,7\n2,7\n".repeat(5)), NOTHING);
    assert_eq!(ranges("startX,endX", "9,4\n2,7\n2,7\n"), NOTHING);
    assert_eq!(ranges("min,max", "-5,-10\n2,7\n2,7\n"), NOTHING);
    assert_eq!(ranges("min,max", "0,9\n10,19\n20,0\n"), NOTHING);
}

#[test]
fn a_range_in_one_cell_is_compared_with_the_other_rows() {
    let sheet = rows("levelRange", 6, |_| "2~7".to_owned()) + "9~4\n";
    for ty in ["'String'", "{ type = 'Vec<u8>', separator = '~' }"] {
        let found = found(
            &units(&format!("levelRange = {ty}"), &sheet),
            "suspicious-value",
        );
        assert_eq!(found.len(), 1, "{ty}");
        assert!(found[0].starts_with("A8 "), "{found:?}");
    }
}
