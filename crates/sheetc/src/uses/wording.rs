//! What `uses` says, in every language.

use super::list::{Use, UseKind};
use super::target::Target;
use crate::diagnostic::{Location, Text, quoted, text};
use crate::presentation::counted;

pub(super) fn describe(found: &Use) -> Text {
    let Use { at, column, .. } = found;
    let column = match &found.table {
        Some(table) => format!("{table}.{column}"),
        None => column.to_string(),
    };
    let mut line = match found.key.as_deref().map(quoted) {
        Some(key) => text!("{at}: {column} of {key}", "{at}: {key} 행의 {column}"),
        None => Text::verbatim(format!("{at}: {column}")),
    };
    if let Some(how) = how(found) {
        line = text!("{line} ({how})", "{line} ({how})", line, how);
    }
    match found.overlay.as_deref().map(quoted) {
        Some(name) => text!(
            "{line}, in the overlay {name}",
            "{line}, {name} 오버레이",
            line
        ),
        None => line,
    }
}

fn how(found: &Use) -> Option<Text> {
    Some(match found.kind {
        UseKind::Reference => return None,
        UseKind::Header => text!("a header", "헤더"),
        UseKind::Default if found.at.cell.is_some() => {
            text!("empty, so it has the default", "비어 있어 기본값 적용")
        }
        UseKind::Default => text!("the default", "기본값"),
        UseKind::OverlayKey => text!("changes or removes the row", "이 행을 바꾸거나 뺌"),
    })
}

pub(crate) fn summary(target: &Target<'_>, count: usize) -> Text {
    let table = &target.table.path;
    let key = target.key.to_string();
    let key = quoted(&key);
    if count == 0 {
        return text!(
            "nothing refers to {table} {key}",
            "{table} {key} 행을 참조하는 곳이 없습니다"
        );
    }
    let uses = counted(count, "use");
    text!(
        "{uses} of {table} {key}",
        "{table} {key} 행을 {count}곳에서 사용합니다"
    )
}

pub(crate) fn unread(at: &Location) -> Text {
    text!(
        "{at} cannot be read, and may refer to the row; `sheetc check` says what is wrong there",
        "{at}: 읽을 수 없는데 이 행을 참조할 수도 있습니다. `sheetc check` 명령으로 원인을 확인하세요"
    )
}

pub(crate) fn references_are_inferred() -> Text {
    text!(
        "with no sheetc.toml, only the columns that were inferred to be references count; `sheetc init` writes them down",
        "sheetc.toml이 없어 참조로 추론된 열만 살펴봤습니다. `sheetc init` 명령으로 그 열들을 확인할 수 있습니다"
    )
}
