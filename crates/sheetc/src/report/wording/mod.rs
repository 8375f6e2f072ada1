//! What reports say around their findings.

pub(super) mod coverage;
pub(super) mod html;

use super::summary::Summary;
use super::unseen::revealed;
use super::verdict::CheckVerdict;
use crate::diagnostic::{Finding, LineToPaste, PastePlace, Severity, Text, quoted, text};
use crate::presentation::counted;

pub(crate) fn severity_word(severity: Severity) -> Text {
    match severity {
        Severity::Error => text!("error", "오류"),
        Severity::Warning => text!("warning", "경고"),
        Severity::Note => text!("note", "참고"),
    }
}

/// The question that offers a finding's suggestion. It shows any difference that could not be seen.
pub(super) fn advice(finding: &Finding) -> Option<Text> {
    let suggestion = finding.suggestion()?;
    let Some(value) = finding.value() else {
        return Some(did_you_mean(suggestion));
    };
    let meant = revealed(suggestion, value);
    let meant = meant.as_deref().unwrap_or(suggestion);
    let Some(typed) = revealed(value, suggestion) else {
        return Some(did_you_mean(meant));
    };
    let typed = quoted(&typed);
    let meant = quoted(meant);
    Some(text!(
        "it is typed {typed}; did you mean {meant}?",
        "입력된 값은 {typed}입니다. 혹시 {meant} 아닌가요?"
    ))
}

fn did_you_mean(meant: &str) -> Text {
    let meant = quoted(meant);
    text!("did you mean {meant}?", "혹시 {meant} 아닌가요?")
}

/// The line comes last and bare, so that it is easy to copy.
pub(super) fn how_to_declare(paste: &LineToPaste) -> Text {
    let LineToPaste {
        line,
        place,
        owner,
        declared_at,
    } = paste;
    match place {
        PastePlace::AmongColumns => text!(
            "to declare it, add to the `columns` of `{owner}` ({declared_at}): {line}",
            "선언하려면 `{owner}`의 `columns`({declared_at})에 추가하세요: {line}"
        ),
        PastePlace::AmongValues => text!(
            "to declare it, add to the `values` of `{owner}` ({declared_at}): {line}",
            "선언하려면 `{owner}`의 `values`({declared_at})에 추가하세요: {line}"
        ),
        PastePlace::InPlaceOfValues => text!(
            "to declare it, give `{owner}` ({declared_at}): {line}",
            "선언하려면 `{owner}`({declared_at})의 값을 이렇게 바꾸세요: {line}"
        ),
    }
}

/// Some places, and how many more there are.
pub(super) fn places(named: &[String], more: usize) -> Text {
    let named = named.join(", ");
    if more == 0 {
        return Text::verbatim(named);
    }
    text!("{named} and {more} more", "{named} 외 {more}곳")
}

pub(super) fn message_with_advice(finding: &Finding) -> Text {
    let message = finding.message.text().clone();
    match advice(finding) {
        Some(advice) => message.then(&advice),
        None => message,
    }
}

pub(super) fn totals(summary: Summary) -> Text {
    let Summary {
        errors,
        warnings,
        notes,
        tables,
        rows,
        known,
    } = summary;
    let found = [
        counted(errors, "error"),
        counted(warnings, "warning"),
        counted(notes, "note"),
    ]
    .join(", ");
    let read = format!("{} with {}", counted(tables, "table"), counted(rows, "row"));
    let totals = text!(
        "{found} in {read}",
        "오류 {errors}개, 경고 {warnings}개, 참고 {notes}개 (테이블 {tables}개, 행 {rows}개)"
    );
    if known == 0 {
        return totals;
    }
    totals.then(&text!(
        "{known} more are known from the baseline",
        "베이스라인에 있는 {known}개는 제외했습니다"
    ))
}

pub(super) fn verdict(verdict: CheckVerdict) -> Text {
    match verdict {
        CheckVerdict::Errors => text!("❌ The sheets have errors", "❌ 시트에 오류가 있습니다"),
        CheckVerdict::DeniedWarnings => text!(
            "❌ The sheets have warnings, which fail this check",
            "❌ 시트에 경고가 있어 검사를 통과하지 못했습니다"
        ),
        CheckVerdict::NoNewErrors => text!(
            "✅ The sheets have no new errors",
            "✅ 시트에 새 오류가 없습니다"
        ),
        CheckVerdict::NoErrors => {
            text!("✅ The sheets have no errors", "✅ 시트에 오류가 없습니다")
        }
    }
}

/// The headline of findings with one cause. `scope` is their table and column, and may be empty.
pub(super) fn repeated_cause(cause: &Text, count: usize, scope: &str) -> Text {
    if scope.is_empty() {
        return text!("{cause} ({count} times)", "{cause} ({count}곳)", cause);
    }
    text!(
        "{cause} ({count} in `{scope}`)",
        "{cause} (`{scope}`, {count}곳)",
        cause
    )
}

pub(super) fn more_members(count: usize) -> Text {
    text!("and {count} more", "외 {count}곳")
}

pub(super) fn left_out_of_cargo(count: usize) -> Text {
    text!(
        "and {count} more, which `sheetc check` shows",
        "외 {count}개는 `sheetc check`로 확인하세요"
    )
}

pub(super) fn left_out_of_github(count: usize, shown: usize) -> Text {
    text!(
        "{count} more findings are left out, because GitHub shows {shown} annotations of each level; see the job summary or the HTML report",
        "GitHub은 수준마다 주석을 {shown}개만 보여 주므로 {count}개는 생략했습니다. 작업 요약이나 HTML 보고서를 보세요"
    )
}

pub(super) fn left_out_of_markdown(count: usize) -> Text {
    text!(
        "{count} more findings are left out; see the HTML report.",
        "나머지 {count}개는 생략했습니다. HTML 보고서를 보세요."
    )
}

pub(super) fn left_out_of_sarif(count: usize) -> Text {
    text!(
        "{count} more findings are left out",
        "나머지 {count}개는 생략했습니다"
    )
}
