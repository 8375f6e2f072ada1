//! The HTML page's own words. The script puts values in place of `%1` and `%2`.

use crate::diagnostic::{Text, text};

/// Phrases, each with the name by which the script asks for it.
type Phrases = Vec<(&'static str, Text)>;

pub(crate) fn noscript() -> Text {
    text!(
        "This report needs JavaScript.",
        "이 보고서를 보려면 JavaScript를 켜야 합니다."
    )
}

pub(crate) fn phrases() -> Phrases {
    [frame(), list_of_findings(), grids(), pictures()].concat()
}

fn frame() -> Phrases {
    vec![
        ("title", text!("Sheet report", "시트 검사 보고서")),
        ("findings", text!("Findings", "검사 결과")),
        ("sheets", text!("Sheets", "시트")),
        ("relations", text!("References", "참조 관계")),
        ("error", text!("Error", "오류")),
        ("warning", text!("Warning", "경고")),
        ("note", text!("Note", "참고")),
        ("errors", text!("Errors", "오류")),
        ("warnings", text!("Warnings", "경고")),
        ("notes", text!("Notes", "참고")),
        ("tables", text!("Tables", "테이블")),
        ("rows", text!("Rows", "행")),
        (
            "failed",
            text!("There are errors to fix", "고쳐야 할 오류가 있습니다"),
        ),
        ("passed", text!("No errors", "오류가 없습니다")),
    ]
}

fn list_of_findings() -> Phrases {
    vec![
        (
            "search",
            text!("Search findings (press /)", "검사 결과 검색 (/ 키)"),
        ),
        (
            "searchSheets",
            text!("Search sheets (press /)", "시트 검색 (/ 키)"),
        ),
        (
            "coverage",
            text!("Coverage by language", "언어별 번역 현황"),
        ),
        (
            "translated",
            text!("%1% translated (%2 of %3)", "%1% 번역됨 (%3개 중 %2개)"),
        ),
        ("allRules", text!("All rules", "모든 규칙")),
        ("allTables", text!("All tables", "모든 테이블")),
        (
            "clean",
            text!("Nothing was found.", "발견된 문제가 없습니다."),
        ),
        (
            "noMatch",
            text!("Nothing matches.", "조건에 맞는 항목이 없습니다."),
        ),
        (
            "matching",
            text!("Showing %1 of %2 findings", "전체 %2건 중 %1건"),
        ),
        ("more", text!("Show %1 more", "%1개 더 보기")),
        (
            "unlisted",
            text!(
                "%1 more are not listed or searched here. The JSON report has them all.",
                "나머지 %1건은 목록과 검색에서 빠져 있습니다. 전체 목록은 JSON 보고서에서 볼 수 있습니다."
            ),
        ),
    ]
}

fn grids() -> Phrases {
    vec![
        (
            "rowsLeftOut",
            text!(
                "Rows left out to keep this page small: %1.",
                "보고서 용량을 줄이려고 %1개 행을 생략했습니다."
            ),
        ),
        (
            "colsLeftOut",
            text!("Columns left out: %1.", "%1개 열을 생략했습니다."),
        ),
        (
            "gap",
            text!(
                "Rows %1–%2 are empty or left out",
                "%1–%2행: 비어 있거나 생략됨"
            ),
        ),
        ("earlier", text!("Earlier rows", "이전 행 보기")),
        ("later", text!("Later rows", "다음 행 보기")),
        (
            "absent",
            text!(
                "This cell was left out of the report.",
                "이 셀은 보고서에서 생략되었습니다."
            ),
        ),
        (
            "gridHelp",
            text!(
                "Arrow keys move between cells. Enter follows a reference.",
                "방향키로 셀을 이동하고, Enter 키로 참조하는 행으로 갑니다."
            ),
        ),
    ]
}

fn pictures() -> Phrases {
    vec![
        ("spreads", text!("Numbers", "숫자 분포")),
        (
            "spreadHelp",
            text!(
                "A bar that stands alone may be a typo. Choose a bar to go to its cell.",
                "혼자 떨어져 있는 막대는 오타일 수 있습니다. 막대를 누르면 해당 셀로 이동합니다."
            ),
        ),
        ("median", text!("median %1", "중앙값 %1")),
        ("bar", text!("%1 (count: %2)", "%1 (%2개)")),
        (
            "graphHelp",
            text!(
                "An arrow points to the table that is referred to; a dashed one, to a parent. Point at a table to see its neighbours, and choose it to open it.",
                "화살표는 참조되는 테이블을, 점선은 부모 테이블을 가리킵니다. 테이블에 마우스를 올리면 연결된 테이블이 강조되고, 누르면 열립니다."
            ),
        ),
        (
            "alone",
            text!("Tables without references", "참조 관계가 없는 테이블"),
        ),
    ]
}
