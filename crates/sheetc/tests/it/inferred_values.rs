//! With no project file, an odd value is a warning only on evidence of a slip, and a note loses no data.

use serde_json::json;
use sheetc::Severity;

use crate::support::{Folder, NOTHING, assert_contains, record, rows};

/// A table `T` of an id and the column `look`, which has these cells.
fn with_cells(cells: &[&str]) -> Folder {
    let sheet = rows("id,look", cells.len(), |at| {
        let line = record([format!("r{at}").as_str(), cells[at]]);
        line.trim_end().to_owned()
    });
    Folder::new(&[("t.csv", &sheet)])
}

/// The values that are warned of.
fn warned(folder: &Folder) -> Vec<String> {
    let report = folder.check();
    let findings = report.findings().iter();
    findings
        .filter(|finding| finding.severity() > Severity::Note)
        .map(|finding| finding.value().unwrap_or_default().to_owned())
        .collect()
}

/// Some usual cells, ten times each, and then the odd ones.
fn among(usual: &[&str], odd: &[&str]) -> Folder {
    with_cells(&[usual.repeat(10).as_slice(), odd].concat())
}

#[track_caller]
fn assert_meant(usual: &[&str], odd: &[&str]) {
    let folder = among(usual, odd);
    assert_eq!(warned(&folder), NOTHING, "{odd:?}");
    let export = folder.export();
    for (at, text) in odd.iter().enumerate() {
        assert_eq!(export["T"][usual.len() * 10 + at]["look"], json!(text));
    }
}

#[test]
fn another_notation_among_numbers_is_kept_as_typed() {
    for odd in [
        &["*16"][..],
        &["#16"],
        &["31002/32001"],
        &["3-5"],
        &["qty=3"],
        &["(100-dex) * 4", "dex"],
        &["10s", "25s", "5s"],
        &["MAX"],
        &["soon"],
    ] {
        assert_meant(&["30", "45"], odd);
    }
    assert_meant(&["0"], &["Fireball"]);
}

#[test]
fn a_slip_or_a_placeholder_among_numbers_is_a_warning() {
    for odd in ["3O", "1..5", "10s", "12/", "TBD", "??", "nlul"] {
        assert_eq!(warned(&among(&["30", "45"], &[odd])), [odd]);
    }
    assert_eq!(warned(&among(&["30", "45"], &["hp*2", "TBD"])), ["TBD"]);
}

#[test]
fn a_code_that_differs_as_its_family_does_is_no_slip() {
    let codes = ["picaxe", "picaze", "picbow", "picbaw", "picgis"];
    assert_meant(&codes, &["picgps"]);
    assert_eq!(warned(&among(&codes, &["pocgis"])), ["pocgis"]);
    assert_eq!(warned(&among(&codes, &["picggis"])), ["picggis"]);
    assert_eq!(warned(&among(&["picgis"], &["picgos"])), ["picgos"]);
    let with_a_word = ["hpot", "mpot", "xkey", "ykey", "body"];
    assert_eq!(warned(&among(&with_a_word, &["vody"])), ["vody"]);
}

#[test]
fn a_sign_a_prefix_or_typography_is_no_slip() {
    assert_meant(&["arg1", "arg2"], &["-arg1"]);
    assert_meant(&["arg1*lvl", "arg2*lvl"], &["arg1 * lvl"]);
    assert_meant(&["hand", "foot"], &["lhand"]);
    assert_meant(&["強化(永続)", "回復"], &["強化（永続）"]);
}

#[test]
fn case_is_a_slip_unless_the_game_ignores_it() {
    let usual = ["fireBall", "iceWall", "windCut"];
    assert_eq!(warned(&among(&usual, &["fireball"])), ["fireball"]);
    assert_meant(&usual, &["fireball", "icewall", "windcut"]);
}

#[test]
fn a_longer_tuple_with_a_tag_of_its_own_loses_nothing() {
    let folder = among(&["level,5", "level,8"], &["quest,7,1"]);
    assert_eq!(warned(&folder), NOTHING);
    let exported = folder.export()["T"][20]["look"].to_string();
    assert!(exported.contains("quest"), "{exported}");
    let slipped = among(&["level,5", "level,8"], &["level,7,1"]);
    assert_eq!(warned(&slipped), ["level,7,1"]);
}

#[test]
fn columns_that_cross_again_and_again_are_no_plain_range() {
    for (crossed, warnings) in [(1, 1), (2, 2), (3, 0)] {
        let sheet = rows("id,min,max", 300, |at| {
            let max = if at < crossed { 4 } else { 20 };
            format!("r{at},9,{max}")
        });
        assert_eq!(warned(&Folder::new(&[("t.csv", &sheet)])).len(), warnings);
    }
}

#[test]
fn a_letter_before_a_short_word_of_a_header_is_a_prefix() {
    let folder = Folder::new(&[("t.csv", "id,max,mmax,speeed\na,1,2,3\nb,4,5,6\n")]);
    assert_eq!(warned(&folder), ["speeed"]);
}

#[test]
fn one_misspelt_word_is_one_entry_for_all_tables() {
    let folder = Folder::new(&[
        ("a.csv", "id,moveSpeeed\na,1\nb,4\n"),
        ("b.csv", "id,moveSpeeed\nc,1\nd,4\n"),
    ]);
    let text = folder.text();
    assert_eq!(text.matches("warning[spelling]").count(), 1, "{text}");
    assert_contains(&text, "a.csv");
    assert_contains(&text, "b.csv");
}

#[test]
fn a_stray_row_that_loses_a_value_is_a_warning() {
    let records = rows("name,id,power", 12, |at| format!("n{at},{at},{}", at * 3));
    for (stray, warnings) in [("Unused,,5", 0), ("Unused,,weak", 1)] {
        let folder = Folder::new(&[("t.csv", &format!("{records}{stray}\nlast,20,7\n"))]);
        assert_eq!(warned(&folder).len(), warnings, "{}", folder.text());
    }
}

/// A table whose first column has this header and these cells.
fn headed(header: &str, cells: &[&str]) -> String {
    rows(&format!("{header},cost"), cells.len(), |at| {
        format!("{},5", cells[at])
    })
}

#[test]
fn a_key_that_is_out_of_step_or_far_out_is_a_slip() {
    let warned_in = |keys: &str| {
        let keys: Vec<&str> = keys.split(' ').collect();
        warned(&Folder::new(&[("Rank.csv", &headed("id", &keys))]))
    };
    assert_eq!(warned_in("11 2 3"), ["11"]);
    assert_eq!(warned_in("5 6 7 88"), ["88"]);
    assert_eq!(warned_in("12 13 14 115 20 21"), ["115"]);
    assert_eq!(warned_in("86 1433 16 142 4 144"), ["1433"]);
    for keys in ["6 7 8 9 100", "11 12 2 3", "1 2 3 4 101", "21 22 23 24 221"] {
        assert_eq!(warned_in(keys), NOTHING, "{keys}");
    }
}

#[test]
fn a_doubled_digit_is_a_slip_in_an_id_and_not_in_an_amount() {
    let warned_in = |header: &str, odd: &str| {
        let cells = ["12", "14", "12", "26", "14", odd];
        let sheet = rows(&format!("id,{header}"), cells.len(), |at| {
            format!("r{at},{}", cells[at])
        });
        warned(&Folder::new(&[("t.csv", &sheet)]))
    };
    assert_eq!(warned_in("sound_id", "144"), ["144"]);
    assert_eq!(warned_in("sound_id", "999"), NOTHING);
    assert_eq!(warned_in("sound_id", "255"), NOTHING);
    assert_eq!(warned_in("sound_id", "145"), NOTHING);
    assert_eq!(warned_in("count", "144"), NOTHING);
}

#[test]
fn a_lone_id_is_a_slip_of_one_in_a_kindred_column() {
    let warned_with = |id: &str| {
        let shared = ["m_tyrfing", "m_gram", "m_hrunting"];
        let weapons = ["w_bow", "w_axe", "w_club", "w_whip", "w_dart", id];
        let texts = ["s_raft", "s_cog", "s_junk", "s_dhow", "s_ark", "m_caliburn"];
        let weapons = headed("id", &[&shared[..], &weapons].concat());
        let texts = headed("id", &[&shared[..], &texts].concat());
        warned(&Folder::new(&[("a.csv", &weapons), ("b.csv", &texts)]))
    };
    assert_eq!(warned_with("m_calibburn"), ["m_calibburn"]);
    assert_eq!(warned_with("m_caliburn2"), NOTHING);
}

#[test]
fn a_space_in_a_display_name_is_no_slip() {
    assert_meant(&["of Fireball", "of Frost"], &["of Fire Ball"]);
}

#[test]
fn crossed_steps_for_each_level_are_no_warning() {
    let warned_in = |header: &str| {
        let sheet = rows(header, 8, |at| match at {
            3 => format!("r{at},1,9,3,2"),
            _ => format!("r{at},1,9,2,3"),
        });
        warned(&Folder::new(&[("t.csv", &sheet)]))
    };
    assert_eq!(warned_in("id,minDam,maxDam,minLevDam,maxLevDam"), NOTHING);
    assert_eq!(warned_in("id,minDam,maxDam,minLevel,maxLevel"), ["3"]);
}

#[test]
fn a_slip_of_null_among_texts_is_a_warning() {
    assert_eq!(warned(&among(&["null", "a/b"], &["nlul"])), ["nlul"]);
    assert_meant(&["null", "a/b"], &["bull"]);
}

#[test]
fn two_swapped_characters_make_no_variant_of_their_own() {
    assert_eq!(warned(&among(&["火球", "斩击"], &["球火"])), ["球火"]);
}

#[test]
fn a_remark_under_a_table_hides_no_broken_reference() {
    let enemies = rows("id,hp,note", 30, |at| format!("{},5,slow", 101 + at)) + ",,remark\n";
    let spawns = rows("id,enemy_id", 12, |at| match at {
        5 => format!("s{at},1066"),
        _ => format!("s{at},{}", 101 + at),
    });
    let folder = Folder::new(&[("Enemy.csv", &enemies), ("Spawn.csv", &spawns)]);
    assert_eq!(warned(&folder), ["1066"]);
}

#[test]
fn a_programmer_s_suffix_is_no_slip() {
    assert_meant(&["1", "2.5"], &["0.1f", "2f"]);
}

/// What is warned of in a folder with a sheet of one row for each of these rows of headers.
fn warned_in_headers(sheets: &[&str]) -> Vec<String> {
    let folder = Folder::new(&[]);
    for (at, headers) in sheets.iter().enumerate() {
        let cells = vec!["7"; headers.split(',').count()].join(",");
        folder.write(&format!("t{at}.csv"), format!("{headers}\n{cells}\n"));
    }
    warned(&folder)
}

#[test]
fn a_word_begun_on_the_next_key_is_a_slip_if_the_project_uses_it() {
    assert_eq!(warned_in_headers(&["id,ocon", "id,hp,iconSize"]), ["ocon"]);
    assert_eq!(warned_in_headers(&["id,ocon", "id,hp,size"]), NOTHING);
}

#[test]
fn a_header_is_spelt_as_the_one_in_its_place_in_another_table() {
    let sheets = ["id,zorina,hp", "id,zorina,hp", "id,zorna,hp"];
    assert_eq!(warned_in_headers(&sheets), ["zorna"]);
    assert_eq!(warned_in_headers(&sheets[1..]), NOTHING);
    assert_eq!(warned_in_headers(&["id,level,hp", "id,lever,hp"]), NOTHING);
}

#[test]
fn a_dotted_header_is_spelt_like_any_other() {
    let warned = warned_in_headers(&["id,Stats.Speeed,Stats.Armor"]);
    assert_eq!(warned.len(), 1);
    assert_contains(&warned[0], "Speeed");
}

#[test]
fn a_later_id_that_is_out_of_step_is_a_slip() {
    let warned_in = |header: &str, odd_row: usize, odd: &str| {
        let sheet = rows(header, 9, |at| {
            if at == odd_row {
                format!("z{at},{odd},5")
            } else {
                format!("z{at},{},5", 4001 + at)
            }
        });
        warned(&Folder::new(&[("t.csv", &sheet)]))
    };
    assert_eq!(warned_in("name,Info.ZoneId,Info.Size", 4, "405"), ["405"]);
    assert_eq!(warned_in("name,zone_id,size", 8, "400"), ["400"]);
    assert_eq!(warned_in("name,zone_id,size", 4, "7310"), NOTHING);
    assert_eq!(warned_in("name,price,size", 4, "405"), NOTHING);
}

#[test]
fn a_range_is_crossed_in_columns_that_have_some_texts() {
    let sheet = rows("id,minValue,maxValue", 20, |at| match at {
        3 => format!("r{at},60,1"),
        5..=9 => format!("r{at},any,auto"),
        _ => format!("r{at},1,{}", 10 + at),
    });
    assert_eq!(warned(&Folder::new(&[("t.csv", &sheet)])), ["60"]);
}

#[test]
fn commented_names_with_a_placeholder_are_still_the_headers() {
    let headers = "#,代号,武器,N/A,伤害\n#,int,str,int,int";
    let sheet = rows(headers, 20, |at| match at {
        7 => format!(",{at},长长剑,0,5"),
        _ => format!(",{at},长剑,0,5"),
    });
    let folder = Folder::new(&[("t.csv", &sheet)]);
    assert_eq!(folder.export()["T"][0]["伤害"], json!(5));
    assert_eq!(warned(&folder), ["长长剑"]);
}

#[test]
fn a_lone_id_that_is_a_digit_short_is_a_slip() {
    let warned_in = |header: &str, odd: &str| {
        let sheet = rows(header, 14, |at| match at {
            9 => format!("r{at},{odd}"),
            _ => format!("r{at},{}", 10_001 + at % 6),
        });
        warned(&Folder::new(&[("t.csv", &sheet)]))
    };
    assert_eq!(warned_in("id,sound_id", "1003"), ["1003"]);
    assert_eq!(warned_in("id,sound_id", "7351"), NOTHING);
    assert_eq!(warned_in("id,price", "1003"), NOTHING);
}

#[test]
fn described_memo_columns_do_not_outweigh_the_names_of_typed_ones() {
    let headers = "编号,伤害,名称,甲,乙,丙,丁,戊,己,庚\nId,Damgae,Name,1_1,1_2,2_1,2_2,3_1,3_2,4_1\nint,int,string";
    let sheet = rows(headers, 6, |at| format!("{},5,剑{at}", at + 1));
    assert_eq!(warned(&Folder::new(&[("t.csv", &sheet)])), ["Damgae"]);
}
