//! What `fix` says about its changes, in every language.

use super::change::{CellFix, Declined};
use super::options::WriteMode;
use crate::diagnostic::{Text, text};
use crate::presentation::counted;

/// The texts are shown in full, since one of them may have to be typed.
pub(crate) fn describe(fix: &CellFix, mode: WriteMode) -> Text {
    let CellFix { at, old, new, .. } = fix;
    match (&fix.declined, mode) {
        (Some(declined), _) => {
            let why = reason(declined);
            text!(
                "not fixed {at}: {why}; type `{new}` in place of `{old}`",
                "고치지 않음 {at}: {why}. `{old}` 대신 `{new}` 값을 입력하세요",
                why
            )
        }
        (None, WriteMode::DryRun) => text!(
            "would fix {at}: `{old}` → `{new}`",
            "고칠 예정 {at}: `{old}` → `{new}`"
        ),
        (None, WriteMode::Write) => text!(
            "fixed {at}: `{old}` → `{new}`",
            "고침 {at}: `{old}` → `{new}`"
        ),
    }
}

fn reason(declined: &Declined) -> Text {
    match declined {
        Declined::UnclearPart => text!(
            "it is not clear how to change just that part of the cell",
            "셀에서 그 부분만 바꿀 방법이 분명하지 않습니다"
        ),
        Declined::Refused(refusal) => refusal.text(),
    }
}

pub(crate) fn summary(fixes: &[CellFix], mode: WriteMode) -> Text {
    if fixes.is_empty() {
        return text!("nothing to fix", "고칠 것이 없습니다");
    }
    let left = fixes.iter().filter(|fix| fix.declined.is_some()).count();
    let fixed = fixes.len() - left;
    let cells = counted(fixed, "cell");
    let done = match mode {
        WriteMode::DryRun => text!(
            "would fix {cells}; nothing was written",
            "셀 {fixed}개를 고칠 수 있습니다. 파일은 바꾸지 않았습니다"
        ),
        WriteMode::Write => text!("fixed {cells}", "셀 {fixed}개를 고쳤습니다"),
    };
    if left == 0 {
        return done;
    }
    done.then(&text!(
        "{left} must be typed by hand",
        "{left}개는 직접 입력해야 합니다"
    ))
}
