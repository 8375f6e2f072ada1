//! The HTML page's own words. The script puts values in place of `%1` and `%2`.

use crate::diagnostic::{Text, text};
use crate::report::verdict::CheckVerdict;

/// Phrases, each with the name by which the script asks for it.
type Phrases = Vec<(&'static str, Text)>;

pub(crate) fn noscript() -> Text {
    text!(
        "This report needs JavaScript.",
        "이 보고서를 보려면 JavaScript를 켜야 합니다."
    )
}

pub(crate) fn verdict(verdict: CheckVerdict) -> Text {
    match verdict {
        CheckVerdict::Errors => text!("There are errors to fix", "고쳐야 할 오류가 있습니다"),
        CheckVerdict::DeniedWarnings => text!(
            "Failed: this check allows no warnings",
            "통과하지 못했습니다. 이 검사는 경고도 허용하지 않습니다"
        ),
        CheckVerdict::NoNewErrors => text!("No new errors", "새 오류가 없습니다"),
        CheckVerdict::NoErrors => text!("No errors", "오류가 없습니다"),
    }
}

pub(crate) fn phrases() -> Phrases {
    [
        frame(),
        list_of_findings(),
        grids(),
        search_in_sheet(),
        uses(),
        pictures(),
    ]
    .concat()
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
        ("known", text!("Known", "기존 문제")),
        (
            "oldBrowser",
            text!(
                "This browser is too old to unpack the report. Please update it.",
                "브라우저가 오래되어 보고서의 압축을 풀 수 없습니다. 브라우저를 업데이트하세요."
            ),
        ),
    ]
}

fn list_of_findings() -> Phrases {
    vec![
        (
            "search",
            text!(
                "Search by key, column or text (press /)",
                "키, 열, 내용으로 검색 (/ 키)"
            ),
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
        ("allFiles", text!("All files", "모든 파일")),
        (
            "loading",
            text!("Still reading the findings…", "검사 결과를 읽는 중입니다…"),
        ),
        (
            "unlisted",
            text!(
                "Findings that did not fit in this report, and so are not listed, marked or searched: %1. The JSON report has them all.",
                "%1건은 보고서에 담지 못해 목록, 셀 표시, 검색에서 빠져 있습니다. 전체 목록은 JSON 보고서에서 볼 수 있습니다."
            ),
        ),
        (
            "knownUnlisted",
            text!(
                "Findings that the baseline already knows, and so are not listed, marked or searched: %1.",
                "베이스라인에 있는 기존 문제 %1건은 목록, 셀 표시, 검색에서 빠져 있습니다."
            ),
        ),
        (
            "nothingNew",
            text!("Nothing new was found.", "새로 발견된 문제가 없습니다."),
        ),
        ("explain", text!("What does this mean?", "무슨 뜻인가요?")),
        ("remedy", text!("What to do:", "해결 방법:")),
    ]
}

fn grids() -> Phrases {
    vec![
        ("chooseSheet", text!("Choose a sheet", "시트 선택")),
        (
            "noSheets",
            text!("No sheet could be read.", "읽은 시트가 없습니다."),
        ),
        (
            "unknownSheet",
            text!(
                "This report has no sheet %1. It may have been renamed or removed.",
                "이 보고서에는 %1 시트가 없습니다. 이름이 바뀌었거나 삭제되었을 수 있습니다."
            ),
        ),
        (
            "rowsLeftOut",
            text!(
                "Rows that did not fit in this report: %1.",
                "%1개 행은 보고서에 담지 못했습니다."
            ),
        ),
        (
            "emptyRows",
            text!("Rows %1–%2 are empty", "%1–%2행: 비어 있음"),
        ),
        (
            "missingRows",
            text!(
                "Rows %1–%2 did not fit in this report",
                "%1–%2행: 보고서에 담지 못함"
            ),
        ),
        ("earlier", text!("Earlier rows", "이전 행 보기")),
        ("later", text!("Later rows", "다음 행 보기")),
        (
            "someColumns",
            text!(
                "Columns %1 to %2 are shown. The arrow keys lead to the others.",
                "%1–%2열만 표시했습니다. 나머지 열은 방향키로 이동해서 볼 수 있습니다."
            ),
        ),
        (
            "absent",
            text!(
                "This row did not fit in the report. Open %1 to see it.",
                "이 행은 보고서에 담지 못했습니다. 원본(%1)에서 확인하세요."
            ),
        ),
        (
            "gridHelp",
            text!(
                "Choose a cell to see its findings and who uses its row. Arrow keys move, and Enter follows a reference.",
                "셀을 선택하면 그 셀의 문제와 그 행을 사용하는 곳이 나옵니다. 방향키로 이동하고, Enter 키로 참조를 따라갑니다."
            ),
        ),
    ]
}

fn search_in_sheet() -> Phrases {
    vec![
        (
            "find",
            text!("Find in this sheet (Enter)", "이 시트에서 찾기 (Enter)"),
        ),
        ("foundAt", text!("%1 of %2", "%2개 중 %1번째")),
        (
            "notSearched",
            text!(
                "Rows that were not searched: %1.",
                "%1개 행은 검색하지 못했습니다."
            ),
        ),
    ]
}

fn uses() -> Phrases {
    vec![
        (
            "usedBy",
            text!("Who uses this row (%1)", "이 행을 사용하는 곳 (%1)"),
        ),
        (
            "unused",
            text!(
                "No reference to this row was found.",
                "이 행을 참조하는 셀을 찾지 못했습니다."
            ),
        ),
        (
            "usesLeftOut",
            text!(
                "This row is used, but the list of its uses did not fit in this report. sheetc uses lists them.",
                "이 행을 사용하는 곳이 있지만 목록을 보고서에 담지 못했습니다. sheetc uses 명령으로 볼 수 있습니다."
            ),
        ),
        (
            "usesUnlisted",
            text!(
                "%1 more are not listed here. sheetc uses lists them all.",
                "나머지 %1곳은 생략했습니다. sheetc uses 명령으로 모두 볼 수 있습니다."
            ),
        ),
        (
            "usesUnread",
            text!(
                "There may be other uses in %1, which has errors.",
                "오류가 있는 테이블(%1)에는 사용하는 곳이 더 있을 수 있습니다."
            ),
        ),
        (
            "usesInOverlays",
            text!(
                "An overlay's cells are counted only if the check was run with it.",
                "오버레이의 셀은 그 오버레이를 적용해 검사했을 때만 포함됩니다."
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
                "A bar that stands alone may be a typo. Choose a bar or a number to go to its cell.",
                "혼자 떨어져 있는 막대는 오타일 수 있습니다. 막대나 숫자를 누르면 해당 셀로 이동합니다."
            ),
        ),
        ("lowest", text!("Lowest", "최소")),
        ("highest", text!("Highest", "최대")),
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
