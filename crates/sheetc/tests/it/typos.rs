//! `spelling` and `suspicious-value`: what they catch, and what they leave alone.

use crate::support::Folder;

/// Each finding of a rule as its cell or file, its value and its suggestion.
fn found(folder: &Folder, rule: &str) -> Vec<String> {
    let line = |finding: &sheetc::Finding| {
        let place = finding
            .cell()
            .map_or_else(|| finding.file().to_owned(), |cell| cell.to_string());
        format!(
            "{place} {} {}",
            finding.value().unwrap(),
            finding.suggestion().unwrap_or("-")
        )
    };
    folder
        .check()
        .findings()
        .iter()
        .filter(|finding| finding.rule() == rule)
        .map(line)
        .collect()
}

fn table(columns: &str, rows: &str) -> Folder {
    Folder::project(
        &format!("[tables.Unit]\nsource = 'u.csv'\n[tables.Unit.columns]\n{columns}"),
        &[("u.csv", rows)],
    )
}

fn named(names: &str) -> Folder {
    let columns: String = names
        .split(',')
        .map(|name| format!("{name} = 'u8'\n"))
        .collect();
    table(&columns, &format!("{names}\n"))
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
        "critDmg,aoeRadius,cooldownMs,npcLv,debuffProc,respawnSec,gachaPity,mithrilQty,dpsMult,vfxIdx",
        "maxhp,skillid,itemtype,craftable,debuffed,NPCs,rerolls,unequippable",
        "goblynId,goblynName,goblynCount",
    ] {
        assert_eq!(found(&named(names), "spelling"), [""; 0]);
    }
    assert_eq!(
        found(
            &table("speeed = 'u8'\n[lints]\nwords = ['Speeed']", "speeed\n"),
            "spelling"
        ),
        [""; 0]
    );
}

#[test]
fn groups_unread_headers_and_declared_names_are_each_reported_once() {
    let columns = "rewrads = { type = 'Vec<u8>', header = 'rewrad{}' }\nspeed = { type = 'u8', aliases = ['speeed'] }\n\
        weight = 'u8'\n[enums.Grade]\nvalues = ['Legendery']";
    let folder = table(columns, "rewrad1,rewrad2,speeed,wieght,duratoin,#memmo\n");
    let found = found(&folder, "spelling");
    assert_eq!(
        found,
        [
            "sheetc.toml Legendery Legendary",
            "A1 rewrad1 reward1",
            "E1 duratoin duration"
        ]
    );
}

#[test]
fn only_a_rare_twin_that_looks_like_a_slip_is_suspicious() {
    let twins = |common: &str, rare: &str| {
        found(
            &table(
                "kind = 'String'",
                &format!("kind\n{rare}\n{}", format!("{common}\n").repeat(9)),
            ),
            "suspicious-value",
        )
    };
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
        assert_eq!(twins(common, rare), [""; 0]);
    }
}

#[test]
fn a_minimum_above_its_maximum_is_suspicious_unless_that_means_no_limit() {
    for [min, max] in [["minLevel", "maxLevel"], ["최소값", "최대값"]] {
        let folder = table(
            &format!("'{min}' = 'i8'\n'{max}' = 'i8'"),
            &format!("{min},{max}\n1,2\n5,3\n5,0\n5,-1\n"),
        );
        assert_eq!(found(&folder, "suspicious-value"), ["A3 5 -"]);
    }
    let columns = "drops = { type = 'Vec<Roll>', header = { min = 'min{}', max = 'max{}' } }\n\
        [structs.Roll.fields]\nmin = 'u8'\nmax = 'u8'";
    assert_eq!(
        found(
            &table(columns, "min1,max1,min2,max2\n1,2,4,3\n"),
            "suspicious-value"
        ),
        ["C2 4 -"]
    );
}
