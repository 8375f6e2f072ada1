//! A project file that `init` has just written reports what `check` did without one.

use std::collections::BTreeSet;

use sheetc::Severity;

use crate::support::{Folder, assert_contains, repository, rows};

/// Inference reports a word among numbers, and a reference of which no value is found. It declares
/// both columns as plain, with a comment in place of the finding.
const KEPT_AS_COMMENTS: [&str; 2] = ["suspicious-value", "dangling-ref"];

/// Each finding from a severity up, as its rule and its place.
fn faults(folder: &Folder, least: Severity) -> BTreeSet<String> {
    let report = folder.check();
    let findings = report.findings().iter().filter(|it| it.severity() >= least);
    findings
        .map(|it| {
            format!(
                "{} {} {:?} {:?}",
                it.rule(),
                it.file(),
                it.sheet(),
                it.cell()
            )
        })
        .collect()
}

#[track_caller]
fn assert_init_agrees(folder: &Folder) {
    let serious = faults(folder, Severity::Warning);
    let all = faults(folder, Severity::Note);
    folder.sheetc("init").exits_with(0);
    let file = folder.read("sheetc.toml");
    let now = faults(folder, Severity::Warning);
    assert!(now.is_subset(&serious), "{file}{}", folder.text());
    for gone in serious.difference(&now) {
        let mut rules = KEPT_AS_COMMENTS.iter();
        assert!(
            rules.any(|rule| gone.starts_with(rule)) && file.contains("  # "),
            "{gone}\n{file}"
        );
    }
    assert!(
        faults(folder, Severity::Note).is_subset(&all),
        "{file}{}",
        folder.text()
    );
    if serious.is_empty() {
        folder.sheetc("generate").exits_with(0);
    }
    assert_contains(
        &folder.sheetc("init --update").exits_with(0).err,
        "nothing to add",
    );
}

#[test]
fn it_holds_for_sheets_of_many_habits() {
    let skills = rows("id,power", 12, |at| format!("{},{}", 500 + at, at * 7));
    let monsters = rows("id,skill_id", 12, |at| format!("m{at},{}", 501 + at));
    let grades = rows("id,grade", 30, |at| {
        format!("{at},{}", ["Common", "Rare", "Epic"][at % 3])
    });
    let folders: [&[(&str, &str)]; 9] = [
        &[("Skill.csv", &skills), ("Monster.csv", &monsters)],
        &[("Skill.csv", &(skills.clone() + "500,1\n513,1O\n"))],
        &[("Item.csv", &(grades.clone() + "30,Comon\n"))],
        &[("a/Item.csv", &grades), ("b/Item.csv", &skills)],
        &[(
            "type.csv",
            "type,self,get,max hp,maxHp\na,1,2,3,4\nb,5,6,7,8\n",
        )],
        &[(
            "무기.csv",
            "##var,아이디,이름\n##type,int,string\n##,번호,설명\n,1,검\n,2,활\n",
        )],
        &[(
            "Chest.csv",
            "id,level,item,count\nwood,1,rope,2\n,,torch,1\niron,2,gem,1\n",
        )],
        &[(
            "Quest.tsv",
            "id\treward1\treward2\tmemo\n1\t10\t20\tlater\n2\t30\t\t\n",
        )],
        &[
            ("Pirce.csv", "id,chararcter\n1,a\n2,b\n"),
            ("notes.csv", "Read me first\n"),
        ],
    ];
    for files in folders {
        assert_init_agrees(&Folder::new(files));
    }
}

#[test]
fn it_holds_for_the_repository_s_own_sheets() {
    let folder = Folder::new(&[]);
    for (name, bytes) in crate::support::tree(&repository().join("sheets")) {
        if !name.ends_with(".toml") {
            folder.write(&name, bytes);
        }
    }
    assert_init_agrees(&folder);
}
