//! `spelling` and `suspicious-value`: what they catch, and what they leave alone.

use sheetc::Finding;

use crate::support::{Folder, NOTHING};

/// A finding as its cell or file, its value and its suggestion.
fn in_brief(finding: &Finding) -> String {
    let place = match finding.cell() {
        Some(cell) => cell.to_string(),
        None => finding.file().to_owned(),
    };
    let value = finding.value().unwrap();
    let suggestion = finding.suggestion().unwrap_or("-");
    format!("{place} {value} {suggestion}")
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
    ] {
        assert_eq!(twins(common, rare), [format!("A2 {rare} {common}")]);
    }
    for (common, rare) in [
        ("tier1", "tier2"),
        ("Light", "Night"),
        ("boss_a", "boss_b"),
        ("상급", "하급"),
        ("S", "s"),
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
