//! What the formats for people say. Nothing here is escaped yet.

use super::change::ChangeKind;
use crate::diagnostic::{Text, text};
use crate::presentation::counted;

pub(super) fn title(old: &Text, new: &Text) -> Text {
    text!(
        "Sheet changes from {old} to {new}",
        "시트 변경 내용: {old} → {new}",
        old,
        new
    )
}

pub(super) fn working_tree() -> Text {
    text!("the working tree", "작업 트리")
}

/// The headings of a table of changes.
pub(super) fn headings() -> [Text; 5] {
    [
        text!("Change", "변경"),
        text!("Of", "대상"),
        text!("Value", "값"),
        text!("Cell", "셀"),
        referred_to_by(),
    ]
}

pub(super) fn referred_to_by() -> Text {
    text!("Referred to by", "참조하는 행")
}

pub(super) fn totals(count: usize, breaking: usize) -> Text {
    let changes = counted(count, "change");
    text!(
        "{changes}, {breaking} breaking",
        "변경 {count}개, 호환성을 깨는 변경 {breaking}개"
    )
}

pub(super) fn changes_left_out(count: usize) -> Text {
    let changes = counted(count, "more change");
    text!(
        "{changes} not shown; --format json lists them all",
        "변경 {count}개는 생략했습니다. --format json으로 모두 볼 수 있습니다"
    )
}

pub(super) fn has_no_project(side: &Text) -> Text {
    text!(
        "{side} has no project",
        "{side}에는 프로젝트가 없습니다",
        side
    )
}

pub(super) fn has_errors(side: &Text, count: usize) -> Text {
    let errors = counted(count, "error");
    text!(
        "{side} has {errors}",
        "{side}에 오류가 {count}개 있습니다",
        side
    )
}

pub(super) fn not_compared(name: &str) -> Text {
    text!(
        "{name} was not compared, because it could not be read",
        "{name}: 읽을 수 없어 비교하지 않았습니다"
    )
}

pub(super) fn more_not_compared(count: usize) -> Text {
    text!(
        "{count} more were not compared",
        "그 밖에 {count}개도 비교하지 않았습니다"
    )
}

pub(super) fn empty_value() -> Text {
    text!("(empty)", "(비어 있음)")
}

pub(super) fn and_more_rows(named: &str, count: usize) -> Text {
    text!("{named} and {count} more", "{named} 외 {count}개")
}

pub(super) fn breaking(what: &Text) -> Text {
    text!("{what} (breaking)", "{what} (호환성 깨짐)", what)
}

pub(super) fn breaking_changes() -> Text {
    text!("Breaking changes", "호환성을 깨는 변경")
}

pub(super) fn other_changes() -> Text {
    text!("Other changes", "그 밖의 변경")
}

pub(super) fn what_happened(kind: ChangeKind) -> Text {
    match kind {
        ChangeKind::TableAdded => text!("table added", "테이블 추가"),
        ChangeKind::TableRemoved => text!("table removed", "테이블 삭제"),
        ChangeKind::KeyChanged => text!("key changed", "키 변경"),
        ChangeKind::ColumnAdded => text!("column added", "열 추가"),
        ChangeKind::ColumnRemoved => text!("column removed", "열 삭제"),
        ChangeKind::ColumnRetyped | ChangeKind::FieldRetyped => text!("type changed", "타입 변경"),
        ChangeKind::TypeAdded => text!("type added", "타입 추가"),
        ChangeKind::TypeRemoved => text!("type removed", "타입 삭제"),
        ChangeKind::FieldAdded => text!("field added", "필드 추가"),
        ChangeKind::FieldRemoved => text!("field removed", "필드 삭제"),
        ChangeKind::VariantAdded => text!("variant added", "enum 값 추가"),
        ChangeKind::VariantRemoved => text!("variant removed", "enum 값 삭제"),
        ChangeKind::VariantRenumbered => text!("variant renumbered", "enum 번호 변경"),
        ChangeKind::RowAdded => text!("row added", "행 추가"),
        ChangeKind::RowRemoved => text!("row removed", "행 삭제"),
        ChangeKind::ValueChanged => text!("changed", "값 변경"),
        ChangeKind::UnreadCellChanged => text!("unread cell changed", "읽지 않는 셀 변경"),
        ChangeKind::UnreadRowAdded => text!("unread row added", "읽지 않는 행 추가"),
        ChangeKind::UnreadRowRemoved => text!("unread row removed", "읽지 않는 행 삭제"),
        ChangeKind::UnreadColumnAdded => text!("unread column added", "읽지 않는 열 추가"),
        ChangeKind::UnreadColumnRemoved => text!("unread column removed", "읽지 않는 열 삭제"),
        ChangeKind::UnreadSheetAdded => text!("unread sheet added", "읽지 않는 시트 추가"),
        ChangeKind::UnreadSheetRemoved => text!("unread sheet removed", "읽지 않는 시트 삭제"),
    }
}
