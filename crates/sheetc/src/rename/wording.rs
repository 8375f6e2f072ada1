//! What `rename` says, in every language.

use std::collections::BTreeSet;

use super::obstacle::Obstacle;
use super::remarks::Remark;
use super::run::{Outcome, RenameRequest};
use crate::diagnostic::{FileName, Finding, Location, Text, listed, quoted, text};
use crate::edit::Refusal;
use crate::fix::WriteMode;
use crate::presentation::counted;
use crate::uses;

/// One cause can stand in the way in thousands of cells.
const MOST_OBSTACLES_SHOWN: usize = 20;
const MOST_LOOK_ALIKES_SHOWN: usize = 5;

/// A line for each cell and default that changes.
pub(crate) fn changes(outcome: &Outcome, mode: WriteMode) -> Vec<Text> {
    if outcome.is_refused() {
        return Vec::new();
    }
    let edits = outcome.plan.edits.iter();
    let lines = edits.map(|(at, edit)| change(at, &edit.old, &edit.new_text(), mode));
    lines.collect()
}

fn change(at: &Location, old: &str, new: &str, mode: WriteMode) -> Text {
    match mode {
        WriteMode::DryRun => text!(
            "would change {at}: `{old}` → `{new}`",
            "바꿀 예정 {at}: `{old}` → `{new}`"
        ),
        WriteMode::Write => text!(
            "changed {at}: `{old}` → `{new}`",
            "바꿈 {at}: `{old}` → `{new}`"
        ),
    }
}

/// The obstacles, the remarks, and how it ended.
pub(crate) fn messages(outcome: &Outcome, request: RenameRequest<'_>) -> Vec<Text> {
    let mut lines = Vec::new();
    for shown in outcome.obstacles.iter().take(MOST_OBSTACLES_SHOWN) {
        let why = obstacle(shown, request);
        lines.push(text!("error: {why}", "오류: {why}", why));
    }
    let more = outcome.obstacles.len() - lines.len();
    if more > 0 {
        lines.push(text!("and {more} more", "그 밖에 {more}개"));
    }
    for each in &outcome.remarks {
        let what = remark(each, request);
        lines.push(text!("note: {what}", "참고: {what}", what));
    }
    lines.push(summary(outcome, request));
    lines
}

fn summary(outcome: &Outcome, request: RenameRequest<'_>) -> Text {
    if outcome.is_refused() {
        return nothing_renamed();
    }
    let label = request.label();
    let place_count = outcome.plan.edits.len();
    let file_count = BTreeSet::from_iter(outcome.plan.edits.keys().map(|at| &at.file)).len();
    let places = counted(place_count, "place");
    let files = counted(file_count, "file");
    match request.mode {
        WriteMode::DryRun => text!(
            "would rename {label}: {places} in {files}; nothing was written",
            "{label}: 파일 {file_count}개에서 {place_count}곳을 바꿀 수 있습니다. 파일은 바꾸지 않았습니다"
        ),
        WriteMode::Write => text!(
            "renamed {label}: {places} in {files}",
            "{label}: 파일 {file_count}개에서 {place_count}곳을 바꿨습니다"
        ),
    }
}

pub(crate) fn nothing_renamed() -> Text {
    text!(
        "nothing was renamed, and no file has changed",
        "이름을 바꾸지 않았으며 파일은 모두 그대로입니다"
    )
}

fn obstacle(obstacle: &Obstacle, request: RenameRequest<'_>) -> Text {
    let table = request.table;
    let old = quoted(request.old);
    let new = quoted(request.new);
    match obstacle {
        Obstacle::NotAKey(fault) => {
            let why = fault.text();
            text!(
                "{new} cannot be a key of {table}: {why}",
                "{new} 값은 {table} 테이블의 키가 될 수 없습니다: {why}",
                why
            )
        }
        Obstacle::SameKey => text!(
            "the row has the key {new} already",
            "이 행의 키는 이미 {new}입니다"
        ),
        Obstacle::Taken(at) => text!(
            "the key {new} is taken by the row at {at}",
            "{new} 키는 이미 다른 행({at})에서 쓰고 있습니다"
        ),
        Obstacle::Retired(entry) => text!(
            "the key {new} is retired, as `{entry}` in the table's `retired`, and must never come back",
            "{new} 키는 폐기되어(테이블의 `retired`에 있는 `{entry}`) 다시 쓸 수 없습니다"
        ),
        Obstacle::Repeated(at) => text!(
            "a second row, at {at}, has the key {old}, so it is not clear which the references mean; give one of the rows another key by hand",
            "키가 {old}인 행이 하나 더 있어({at}) 참조가 어느 행을 뜻하는지 알 수 없습니다. 한 행의 키를 직접 바꾸세요"
        ),
        Obstacle::Unread(at) => uses::wording::unread(at),
        Obstacle::IsAName(at) => text!(
            "{at}: the key is the name of a file, a folder or a sheet, and only cells can be changed",
            "{at}: 키가 파일, 폴더 또는 시트의 이름입니다. 이 명령은 셀만 바꿀 수 있습니다"
        ),
        Obstacle::Refused(at, Refusal::FormulaResult) => text!(
            "{at}: a formula makes this value; type {old} in place of the formula and run this again, or change what the formula reads by hand",
            "{at}: 수식으로 만든 값입니다. 수식 대신 {old} 값을 입력하고 다시 실행하거나, 수식이 읽는 값을 직접 바꾸세요"
        ),
        Obstacle::Refused(at, refusal) => {
            let why = refusal.text();
            text!("{at}: {why}", "{at}: {why}", why)
        }
        Obstacle::WrongValue {
            at,
            expected,
            found,
        } => wrong_value(at, expected, found),
        Obstacle::WrongRows(table) => text!(
            "with the key {new}, the table {table} would gain or lose a row, as it does if a `where` names the key or the key starts a comment",
            "키를 {new} 값으로 바꾸면 {table} 테이블의 행 수가 달라집니다. `where`에 이 키가 있거나 키가 주석 표시로 시작하는지 확인하세요"
        ),
        Obstacle::NewFinding(finding) => new_finding(finding),
    }
}

fn wrong_value(at: &Location, expected: &str, found: &str) -> Text {
    let expected = quoted(expected);
    let found = quoted(found);
    text!(
        "{at} would be read as {found} and not as {expected}, so this cannot be renamed safely; does another row or column read that cell too?",
        "{at}: {expected} 대신 {found} 값으로 읽히게 되어 안전하게 바꿀 수 없습니다. 다른 행이나 열도 그 셀을 읽는지 확인하세요"
    )
}

fn new_finding(finding: &Finding) -> Text {
    let at = &finding.location;
    let rule = finding.rule();
    let message = finding.message.text();
    text!(
        "the rename would cause {rule} at {at}: {message}",
        "이름을 바꾸면 {at}에 {rule} 문제가 생깁니다: {message}",
        message
    )
}

fn remark(remark: &Remark, request: RenameRequest<'_>) -> Text {
    let old = quoted(request.old);
    match remark {
        Remark::RuleNamesKey(at) => text!(
            "the rule at {at} may name {old}; rules are not changed, so edit it if it means this row",
            "{at}의 규칙에 {old} 값이 있습니다. 규칙은 바꾸지 않으므로 이 행을 뜻한다면 직접 고치세요"
        ),
        Remark::Ambiguous(at) => text!(
            "{at} keeps {old}, which is also the key of a row in another table",
            "{at}의 {old} 값은 다른 테이블의 키이기도 해서 그대로 둡니다"
        ),
        Remark::Twins(tables) => {
            let tables = listed(tables);
            text!(
                "the same cell is the key of a row in {tables}, which is renamed too",
                "같은 셀을 키로 읽는 다른 테이블({tables})의 행도 함께 바뀝니다"
            )
        }
        Remark::ReferencesAreInferred => uses::wording::references_are_inferred(),
        Remark::LookAlikes(cells) => look_alikes(cells, request.old),
        Remark::NeedsRecalculation(file) => text!(
            "formulas in {file} may read a changed cell; after the rename, open it in a spreadsheet program and save it",
            "{file}의 수식이 바뀐 셀을 읽을 수 있습니다. 이름을 바꾼 뒤 스프레드시트 프로그램으로 열어 저장하세요"
        ),
        Remark::ConstantChanges { old, new } => text!(
            "the generated constant `{old}` becomes `{new}`; run `sheetc generate`, and update the code that names the row",
            "생성되는 상수 이름이 바뀝니다(`{old}` → `{new}`). `sheetc generate`를 실행하고 이 행을 쓰는 코드를 고치세요"
        ),
        Remark::SavedGames => text!(
            "saved games still hold the old key {old}; if it was released, convert them when they are loaded, and list it in the table's `retired`",
            "저장된 게임에는 이전 키({old})가 그대로 남아 있습니다. 이미 출시한 키라면 불러올 때 변환하고 테이블의 `retired`에 추가하세요"
        ),
    }
}

fn look_alikes(cells: &[Location], old: &str) -> Text {
    let old = quoted(old);
    let shown = cells.iter().take(MOST_LOOK_ALIKES_SHOWN);
    let mut shown = Vec::from_iter(shown.map(Location::to_string));
    if cells.len() > shown.len() {
        shown.push("…".to_owned());
    }
    let shown = shown.join("; ");
    let count = cells.len();
    let cells = counted(count, "other cell");
    text!(
        "{old} is left in {cells}, where it was not taken for a reference: {shown}",
        "참조로 보이지 않는 셀 {count}개의 {old} 값은 그대로 둡니다: {shown}"
    )
}

pub(crate) fn unfinished(label: &str) -> Text {
    text!(
        "error: an earlier rename ({label}) was interrupted; run it again without --dry-run to finish it",
        "오류: 이전의 이름 바꾸기({label})가 중단되었습니다. --dry-run 없이 다시 실행하면 마무리됩니다"
    )
}

pub(crate) fn finished(label: &str) -> Text {
    text!(
        "finished an earlier rename that was interrupted: {label}",
        "중단되었던 이름 바꾸기를 마무리했습니다: {label}"
    )
}

pub(crate) fn not_finished(label: &str, file: &FileName, refusal: &Refusal) -> Text {
    let why = refusal.text();
    text!(
        "error: an earlier rename ({label}) was interrupted, and cannot be finished yet: {file}: {why}",
        "오류: 중단되었던 이름 바꾸기({label})를 아직 마무리할 수 없습니다: {file}: {why}",
        why
    )
}

pub(crate) fn left_behind(label: &str, file: &FileName) -> Text {
    text!(
        "error: an earlier rename ({label}) was interrupted, and is now finished but for {file}, which has changed since; `sheetc check` lists the cells to correct",
        "오류: 중단되었던 이름 바꾸기({label})를 마무리했지만 그사이 바뀐 {file} 파일은 그대로 두었습니다. `sheetc check` 명령으로 고칠 셀을 확인하세요"
    )
}
