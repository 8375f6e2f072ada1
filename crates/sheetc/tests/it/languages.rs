//! A table's `languages`: the key, the findings, the reports, the generated code and inference.

use serde_json::{Value, json};
use sheetc::Severity;

use crate::support::{Folder, assert_contains, assert_lacks, succeed, table};

const SETTINGS: &str = "key = 'id'\nlanguages = ['en', 'ko']";
const COLUMNS: &str = "id = 'String', en = 'String', ko = 'String'";
const TEXTS: &str =
    "id,en,ko\nhit,{0} hits {1},{1}을 {0}이 공격\nheal,Heals {amount},회복\nflee,Run!,\n";

fn texts(sheet: &str) -> Folder {
    table("t.csv", SETTINGS, COLUMNS, sheet)
}

/// A sheet of which only the first rows are translated.
fn partly_translated(translated: usize, total: usize) -> String {
    let mut sheet = "id,en,ko\n".to_owned();
    for row in 0..total {
        let korean = if row < translated { "글" } else { "" };
        sheet += &format!("t{row},Text,{korean}\n");
    }
    sheet
}

#[test]
fn a_missing_translation_is_a_warning_whatever_its_type() {
    for ty in [
        "'String'",
        "'Option<String>'",
        "{ type = 'String', pattern = '.+' }",
    ] {
        let columns = format!("id = 'String', en = 'String', ko = {ty}");
        let folder = table("t.csv", SETTINGS, &columns, TEXTS);
        assert_eq!(folder.findings(), ["translation C3", "translation C4"]);
        assert_eq!(folder.check().summary().warnings, 2);
        assert_contains(&folder.text(), "the translation lacks `{amount}` from `en`");
        assert_contains(&folder.text(), "`Run!` has no translation in `ko`");
    }
}

#[test]
fn a_fault_in_the_source_or_the_header_has_no_sequel() {
    assert_eq!(
        texts("id,en,ko\na,,{0}\nb,,\n").rules_broken(),
        ["missing-value"]
    );
    assert_eq!(texts("id,en\na,A\n").rules_broken(), ["missing-column"]);
}

#[test]
fn a_mostly_untranslated_language_is_one_finding_that_a_baseline_keeps_knowing() {
    let folder = texts(&partly_translated(2, 100));
    assert_eq!(folder.findings(), ["translation C1"]);
    assert_contains(
        &folder.text(),
        "98 of 100 texts have no translation in `ko`",
    );
    folder.sheetc("check --write-baseline known.json");
    folder.write("t.csv", partly_translated(9, 100));
    assert_contains(
        &folder.sheetc("check --baseline known.json").out,
        "0 warnings",
    );

    folder.write("t.csv", partly_translated(70, 100));
    assert_eq!(folder.findings().len(), 30);
    assert_eq!(folder.text().matches("warning[translation]").count(), 1);
}

#[test]
fn each_mistake_in_the_key_is_named_once() {
    let columns = "id = 'u32', en = 'String', English = 'String', korean = 'String'";
    for (languages, message) in [
        ("[]", "needs at least one column"),
        ("['en', 'koraen']", "did you mean `korean`?"),
        ("['en', 'id']", "is not `String` or `Option<String>`"),
        ("['en', 'en']", "listed twice"),
        ("['en', 'English']", "are both the language `en`"),
    ] {
        let settings = format!("languages = {languages}");
        let folder = table(
            "t.csv",
            &settings,
            columns,
            "id,en,English,korean\n1,a,b,c\n",
        );
        assert_eq!(folder.findings().len(), 1, "{languages}");
        assert_contains(&folder.findings()[0], "invalid-schema line 4");
        assert_contains(&folder.text(), message);
    }
}

#[test]
fn a_target_may_leave_out_a_translation_but_not_the_source() {
    let columns = "id = 'String', en = 'String', ko = { type = 'String', targets = ['kr'] }";
    let folder = table("t.csv", SETTINGS, columns, "id,en,ko\na,Axe,도끼\n");
    folder.append(
        "sheetc.toml",
        "[rust]\nout = 'all'\n[targets.kr]\nout = 'kr'\ncrate = 'kr'\n[targets.us]\nout = 'generated'\ncrate = 'us'\n",
    );
    succeed(&mut folder.command("generate"));
    let program = r#"fn main() {
        for it in catalog::TextLanguage::all() { print!("{it} {}", catalog::T::A.in_language(it)); }
    }"#;
    assert_eq!(folder.run_program(program), "en Axe");

    folder.edit("sheetc.toml", "['en', 'ko']", "['ko', 'en']");
    assert_eq!(folder.rules_broken(), ["invalid-schema"]);
    assert_contains(&folder.text(), "the target `us` leaves out `ko`");
}

#[test]
fn the_generated_names_are_taken_only_with_languages() {
    let columns = format!("{COLUMNS}, inLanguage = 'u32'");
    let folder = table(
        "t.csv",
        SETTINGS,
        &columns,
        "id,en,ko,inLanguage\na,b,c,1\n",
    );
    folder.append("sheetc.toml", "[enums.TextLanguage]\nvalues = ['Old']\n");
    assert_eq!(folder.check().summary().errors, 2);
    assert_eq!(folder.rules_broken(), ["name-collision"]);
    folder.edit("sheetc.toml", "languages = ['en', 'ko']", "");
    assert_eq!(folder.findings(), [""; 0]);
}

#[test]
fn the_reports_give_the_coverage_by_language() {
    let folder = texts(TEXTS);
    let report = |format: &str| folder.sheetc(&format!("check --format {format}")).out;
    assert_contains(&report("text"), "translated: en 100% (3/3), ko 66% (2/3)\n");
    assert_contains(&report("markdown"), "| ko | 2 | 1 | 66% |\n");
    assert_contains(&report("html"), r#""percent":66"#);
    let json: Value = serde_json::from_str(&report("json")).unwrap();
    let korean = json!({ "language": "ko", "translated": 2, "total": 3 });
    assert_eq!(json["languages"][1], korean);

    folder.edit("sheetc.toml", "languages = ['en', 'ko']", "");
    assert_lacks(&report("json"), "languages");
    assert_lacks(&report("text"), "translated");
}

const TWO_FAMILIES: &str = r#"
[tables.Line]
abstract = true
key = "id"
languages = ["en", "ko"]
columns = { id = "String", en = "String", ko = "String" }
[tables.Bark]
extends = "Line"
source = "barks.csv"
[tables.Language]
source = "menu.csv"
key = "id"
languages = ["text_KR", "text_zh_CN"]
columns = { id = "String", text_KR = "Option<String>", text_zh_CN = "Option<String>" }
"#;

const PROGRAM: &str = r#"
use catalog::{Bark, Language, Line, TextLanguage};

fn main() {
    assert_eq!("zh-CN".parse(), Ok(TextLanguage::ZhCN));
    assert!("fr".parse::<TextLanguage>().is_err());
    for language in TextLanguage::all() {
        let lines = Line::all().map(|line| line.in_language(language));
        let menu = Language::all().map(|row| row.in_language(language));
        println!("{language}: {}", Vec::from_iter(lines.chain(menu)).join("|"));
    }
    assert_eq!(Bark::HI.in_language(TextLanguage::Ko), "안녕");
}
"#;

#[test]
fn generated_code_falls_back_to_the_source_in_every_storage() {
    for storage in ["literal", "packed", "live"] {
        let schema = format!("[rust]\nout = 'generated'\nstorage = '{storage}'\n{TWO_FAMILIES}");
        let barks = ("barks.csv", "id,en,ko\nhi,Hi,안녕\nbye,Bye,\n");
        let menu = (
            "menu.csv",
            "id,text_KR,text_zh_CN\ngo,시작,开始\nend,끝,\nnone,,\n",
        );
        let folder = Folder::project(&schema, &[barks, menu]);
        succeed(&mut folder.command("generate"));
        assert_eq!(
            folder.run_program(PROGRAM),
            "en: Hi|Bye|시작|끝|\nko: 안녕|Bye|시작|끝|\nzh-CN: Hi|Bye|开始|끝|\n"
        );
    }
}

/// The `languages` that `init` writes for a sheet with a key and three columns of text.
fn inferred_languages(headers: &str) -> Option<String> {
    let rows =
        "axe,An axe,도끼 하나,Une hache\nbow,A bow,활 하나,Un arc\ncap,A cap,모자 하나,Un bonnet\n";
    let folder = Folder::new(&[("texts.csv", &format!("{headers}\n{rows}"))]);
    succeed(&mut folder.command("init"));
    let written = folder.read("sheetc.toml");
    let mut lines = written.lines();
    let list = lines.find_map(|line| line.strip_prefix("languages = "))?;
    succeed(&mut folder.command("generate"));
    Some(list.replace(['"', '[', ']', ' '], ""))
}

#[test]
fn init_recognises_a_text_table() {
    for (headers, expected) in [
        ("id,en,ko-KR,zh_CN", Some("en,ko-KR,zh_CN")),
        ("Key,KR,EN,it", Some("KR,EN")),
        ("id,English,한국어,hint", Some("English,한국어")),
        ("id,text_en,text_ko,name_fr", Some("text_en,text_ko")),
        ("id,no,it,hp", None),
        ("id,en,name,desc", None),
        ("id,voice_en,voice_ko,desc", None),
    ] {
        assert_eq!(
            inferred_languages(headers).as_deref(),
            expected,
            "{headers}"
        );
    }
}

#[test]
fn with_no_project_file_only_a_plain_fault_is_a_warning() {
    let sheet = format!("{TEXTS}win,<b>You win</b>,승리\n");
    let report = Folder::new(&[("texts.csv", &sheet)]).check();
    let findings = report
        .findings()
        .iter()
        .filter(|it| it.rule() == "translation");
    let levels: Vec<Severity> = findings.map(|finding| finding.severity()).collect();
    assert_eq!(levels, [Severity::Warning, Severity::Note, Severity::Note]);
}
