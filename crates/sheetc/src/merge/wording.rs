//! What a merge says, in every language.

use super::conflict::{Conflict, ConflictKind, Edit, Line, Place, Remark, RemarkKind};
use crate::diagnostic::facts::merge_conflict::value;
use crate::diagnostic::{FileName, Location, Text, quoted, text};
use crate::edit::combine::{Side, Three};
use crate::presentation::counted;

/// A conflict as a line of the terminal.
pub(crate) fn conflict(file: &FileName, conflict: &Conflict) -> Text {
    let location = Location {
        sheet: conflict.place.tab.clone(),
        cell: conflict.place.cell,
        ..Location::file(file)
    };
    let what = named(&conflict.place, describe(conflict));
    match conflict.winner.map(side) {
        None => text!(
            "conflict: {location}: {what}",
            "충돌: {location}: {what}",
            what
        ),
        Some(winner) => text!(
            "settled for {winner}: {location}: {what}",
            "{winner}으로 해결: {location}: {what}",
            winner,
            what
        ),
    }
}

/// A conflict as a note in the file.
pub(super) fn note(conflict: &Conflict) -> Text {
    let what = named(&conflict.place, describe(conflict));
    let place = match (&conflict.place.tab, conflict.place.cell) {
        (Some(tab), Some(cell)) => format!("{tab}!{cell}"),
        (Some(tab), None) => tab.to_string(),
        (None, Some(cell)) => cell.to_string(),
        (None, None) => return what,
    };
    text!("{place}: {what}", "{place}: {what}", what)
}

pub(crate) fn remark(file: &FileName, remark: &Remark) -> Text {
    let location = Location {
        sheet: remark.place.tab.clone(),
        ..Location::file(file)
    };
    let what = named(&remark.place, describe_remark(&remark.kind));
    text!("note: {location}: {what}", "참고: {location}: {what}", what)
}

pub(crate) fn summary(file: &FileName, open: usize) -> Text {
    let conflicts = counted(open, "conflict");
    text!(
        "{file} has {conflicts} to settle; `sheetc check` lists what is left",
        "{file}에 해결해야 할 충돌이 {open}개 있습니다. 남은 충돌은 `sheetc check`로 볼 수 있습니다"
    )
}

/// What a marker has in place of the value of the side that removed it.
pub(super) fn removed(line: Line) -> Text {
    match line {
        Line::Row => text!("(row removed)", "(행 삭제됨)"),
        Line::Column => text!("(column removed)", "(열 삭제됨)"),
    }
}

/// Puts the table, the key and the column in front, as far as they are known.
fn named(place: &Place, what: Text) -> Text {
    let table = place.table.as_deref().map(quoted);
    let key = place.key.as_deref().map(quoted);
    let column = place.column.as_deref().map(quoted);
    let names = [
        table.map(|table| text!("table {table}", "{table} 표")),
        key.map(|key| text!("key {key}", "{key} 키")),
        column.map(|column| text!("column {column}", "{column} 열")),
    ];
    let join = |a: Text, b: Text| text!("{a}, {b}", "{a}, {b}", a, b);
    match names.into_iter().flatten().reduce(join) {
        Some(names) => text!("{names}: {what}", "{names}: {what}", names, what),
        None => what,
    }
}

fn describe(conflict: &Conflict) -> Text {
    let what = what_happened(&conflict.kind);
    match advice(&conflict.kind).filter(|_| conflict.winner.is_none()) {
        Some(advice) => what.then(&advice),
        None => what,
    }
}

fn what_happened(kind: &ConflictKind) -> Text {
    match kind {
        ConflictKind::Cell(values) => three_values(values),
        ConflictKind::Removed { line, by, edit } => {
            let line = line_word(*line);
            let edit = edit_by(by.opposite(), edit);
            let by = side(*by);
            text!(
                "{by} removed the {line}, and {edit}",
                "{by}에서는 이 {line}을 지웠고, {edit}",
                by,
                line,
                edit
            )
        }
        ConflictKind::Displaced { by, edit } => {
            let edit = edit_by(by.opposite(), edit);
            let by = side(*by);
            text!(
                "{by} moved what was in this cell, and {edit}",
                "{by}에서는 이 셀의 내용을 다른 곳으로 옮겼고, {edit}",
                by,
                edit
            )
        }
        ConflictKind::HeaderTaken => text!(
            "each side gave this header to another column",
            "양쪽에서 서로 다른 열에 이 헤더를 붙였습니다"
        ),
        ConflictKind::KeyTaken => text!(
            "each side gave this key to another row",
            "양쪽에서 서로 다른 행에 이 키를 붙였습니다"
        ),
        ConflictKind::TabRemoved { by } => {
            let other = side(by.opposite());
            let by = side(*by);
            text!(
                "{by} removed the tab, and {other} changed it",
                "{by}에서는 이 탭을 지웠고, {other}에서는 고쳤습니다",
                by,
                other
            )
        }
        ConflictKind::TabRenamed { theirs } => {
            let theirs = quoted(theirs);
            text!(
                "both sides renamed the tab, and theirs calls it {theirs}",
                "양쪽에서 탭 이름을 바꿨습니다. 상대 쪽의 이름은 {theirs}입니다"
            )
        }
        ConflictKind::TabNameTaken { wanted } => {
            let wanted = quoted(wanted);
            text!(
                "each side gave the name {wanted} to another tab",
                "양쪽에서 서로 다른 탭에 {wanted} 이름을 붙였습니다"
            )
        }
        ConflictKind::Setting(difference) => difference.text(),
        ConflictKind::WholeFile { why, .. } => {
            let why = why.text();
            text!(
                "both sides changed the file, and it cannot be merged: {why}",
                "양쪽에서 고친 파일을 병합할 수 없습니다: {why}",
                why
            )
        }
    }
}

/// What to do, where the marker in a cell does not make that plain.
fn advice(kind: &ConflictKind) -> Option<Text> {
    Some(match kind {
        ConflictKind::Cell(_) | ConflictKind::Removed { .. } => return None,
        ConflictKind::Displaced { .. } => text!(
            "make that change in the cell where it now belongs",
            "옮겨진 자리에 그 변경을 다시 입력하세요"
        ),
        ConflictKind::HeaderTaken => text!(
            "give one of them a new header",
            "둘 중 한 열의 헤더를 바꾸세요"
        ),
        ConflictKind::KeyTaken => {
            text!("give one of them a new key", "둘 중 한 행의 키를 바꾸세요")
        }
        ConflictKind::TabRemoved { .. } => text!(
            "it is still there, so keep it or delete it",
            "탭은 남겨 두었으니 둘지 지울지 정하세요"
        ),
        ConflictKind::TabRenamed { .. } | ConflictKind::TabNameTaken { .. } => {
            text!("choose a name for it", "탭 이름을 정하세요")
        }
        ConflictKind::Setting(_) => text!(
            "compare the two versions, and set it as it should be",
            "두 버전을 비교해 맞게 고치세요"
        ),
        ConflictKind::WholeFile { copy, .. } => text!(
            "copy their changes from {copy} beside it, and then delete that file",
            "옆에 있는 {copy} 파일에서 상대 쪽의 변경을 옮긴 뒤 그 파일을 지우세요"
        ),
    })
}

fn three_values(values: &Three<Option<String>>) -> Text {
    let Three { base, ours, theirs } = values.map(|it| value(it.as_deref().unwrap_or_default()));
    if values.base.is_none() {
        return text!(
            "both sides added it; ours is {ours}, and theirs is {theirs}",
            "양쪽에서 추가했습니다. 우리 쪽: {ours}, 상대 쪽: {theirs}",
            ours,
            theirs
        );
    }
    text!(
        "it was {base}; ours is {ours}, and theirs is {theirs}",
        "원래 값: {base}, 우리 쪽: {ours}, 상대 쪽: {theirs}",
        base,
        ours,
        theirs
    )
}

fn edit_by(editor: Side, edit: &Edit) -> Text {
    let editor = side(editor);
    let before = value(&edit.before);
    let after = value(&edit.after);
    text!(
        "{editor} changed {before} to {after}",
        "{editor}에서는 값을 바꿨습니다({before} → {after})",
        editor,
        before,
        after
    )
}

fn describe_remark(kind: &RemarkKind) -> Text {
    match kind {
        RemarkKind::OrderLost(loser) => {
            let winner = side(loser.opposite());
            text!(
                "the two sides put the same rows or columns in different orders, and the result follows {winner}",
                "양쪽에서 같은 행이나 열의 순서를 다르게 바꿔서 {winner}의 순서를 따랐습니다",
                winner
            )
        }
        RemarkKind::ValueLost { line, by, value } => {
            let value = quoted(value);
            let line = line_word(*line);
            let by = side(*by);
            text!(
                "the new value {value} is left out, because {by} removed its {line}",
                "{by}에서 이 {line}을 지웠으므로 새 값({value})은 넣지 않았습니다",
                by,
                line
            )
        }
        RemarkKind::FormattedCellsRemoved { by } => {
            let editor = side(by.opposite());
            let by = side(*by);
            text!(
                "{editor} changed the format of cells that {by} removed; the cells are gone",
                "{editor}에서 서식을 바꾼 셀을 {by}에서 지웠으므로 그 서식은 넣지 않았습니다",
                editor,
                by
            )
        }
    }
}

fn side(side: Side) -> Text {
    match side {
        Side::Ours => text!("ours", "우리 쪽"),
        Side::Theirs => text!("theirs", "상대 쪽"),
    }
}

fn line_word(line: Line) -> Text {
    match line {
        Line::Row => text!("row", "행"),
        Line::Column => text!("column", "열"),
    }
}
