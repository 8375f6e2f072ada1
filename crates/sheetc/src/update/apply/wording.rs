//! What `init --update` says, and the comments that it writes.

use super::remark::{Addition, Obstacle, Remark};
use crate::diagnostic::{FileName, Finding, Text, listed, quoted, text};

pub(super) fn remark(remark: &Remark) -> Text {
    match remark {
        Remark::Added(what) => {
            let what = addition(what);
            text!("added {what}", "추가함: {what}", what)
        }
        Remark::Loosened(what, error) => {
            let what = addition(what);
            let error = with_place(error);
            text!(
                "declared {what} loosely, because of {error}",
                "느슨하게 선언함: {what}. 이유: {error}",
                what,
                error
            )
        }
        Remark::LeftOut(what, why) => {
            let what = addition(what);
            let why = obstacle(why);
            text!(
                "did not add {what}: {why}",
                "추가하지 않음: {what}. {why}",
                what,
                why
            )
        }
    }
}

fn addition(addition: &Addition) -> Text {
    match addition {
        Addition::Table { name, sheet } => {
            text!("the table `{name}` ({sheet})", "`{name}` 테이블({sheet})")
        }
        Addition::Column { table, header } => {
            let header = quoted(header);
            text!(
                "the column {header} of `{table}`",
                "`{table}`의 {header} 열"
            )
        }
        Addition::Variant { definition, name } => {
            let name = quoted(name);
            text!(
                "the value {name} of `{definition}`",
                "`{definition}`의 {name} 값"
            )
        }
    }
}

fn obstacle(obstacle: &Obstacle) -> Text {
    match obstacle {
        Obstacle::Misspelt { at, meant } => {
            let meant = quoted(meant);
            text!(
                "{at} looks like a misspelling of {meant}",
                "{at} 셀은 {meant}의 오타로 보입니다"
            )
        }
        Obstacle::NoName(at) => text!("{at} holds no name", "{at} 셀의 값은 이름이 아닙니다"),
        Obstacle::Finding(finding) => with_place(finding),
        Obstacle::NoPlace(file) => text!(
            "{file} has no place for it",
            "{file} 파일에 넣을 자리가 없습니다"
        ),
    }
}

/// A place in the project file is left out, since it is in a draft that was not kept.
fn with_place(finding: &Finding) -> Text {
    let message = finding.message.text();
    let place = &finding.location;
    if place.span.is_some() {
        return message.clone();
    }
    text!("{place}: {message}", "{place}: {message}", message)
}

pub(super) fn outcome(changed: &[&FileName]) -> Text {
    if changed.is_empty() {
        return text!(
            "nothing to add; no file was changed",
            "추가할 것이 없어 파일을 바꾸지 않았습니다"
        );
    }
    let files = listed(changed.iter().map(|file| file.as_str()));
    text!("updated {files}", "{files} 파일을 갱신했습니다")
}

/// The comment on a declaration that is looser than the one inferred.
pub(super) fn loosened_comment(error: &Finding) -> String {
    let comment = format!("loose, because of {}", with_place(error).en);
    crate::escape::terminal(&comment).into_owned()
}
