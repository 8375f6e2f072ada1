//! The notes on a template's headers, and what is said about its files, in every language.

use std::path::Path;

use crate::diagnostic::{Text, text};

/// A line of a header's note.
pub(super) enum NoteLine<'a> {
    Type(&'a str),
    Minimum(&'a str),
    Maximum(&'a str),
    Default(&'a str),
    Optional,
    OneToARow,
    /// A variant of a union with its fields, such as `Damage(amount: u32)`.
    Variant(String),
}

impl NoteLine<'_> {
    pub(super) fn text(&self) -> Text {
        match self {
            Self::Type(name) => text!("Type: {name}", "타입: {name}"),
            Self::Minimum(min) => text!("At least {min}", "최소 {min}"),
            Self::Maximum(max) => text!("At most {max}", "최대 {max}"),
            Self::Default(default) => text!("If empty: {default}", "비우면 {default}"),
            Self::Optional => text!("May be left empty", "비워도 됩니다"),
            Self::OneToARow => text!(
                "One to a row: add more in the rows below, with the other columns empty",
                "한 행에 하나씩 적습니다. 더 있으면 다른 열을 비우고 아래 행에 적으세요"
            ),
            Self::Variant(spelt) => Text::verbatim(spelt.clone()),
        }
    }
}

pub(crate) fn wrote(path: &Path) -> Text {
    let path = path.display();
    text!("wrote {path}", "{path} 파일을 만들었습니다")
}

pub(crate) fn kept_existing(path: &Path) -> Text {
    let path = path.display();
    text!(
        "kept {path}, which exists already",
        "{path} 파일은 이미 있어 그대로 두었습니다"
    )
}

pub(super) fn range_too_small(table: &str) -> Text {
    text!(
        "the `range` of `{table}` has no room for all its headers, so the last are left out",
        "`{table}`의 `range`가 좁아 뒤쪽 헤더를 넣지 못했습니다"
    )
}

pub(super) fn waits_for_enum(table: &str, column: &str) -> Text {
    text!(
        "`{table}.{column}` is left out, because an enum in it has no variants yet; fill in the enum's sheet, then make this template again",
        "`{table}.{column}` 열은 enum에 아직 값이 없어 넣지 못했습니다. enum 시트를 채운 뒤 템플릿을 다시 만드세요"
    )
}

pub(super) fn renamed_sheet(wanted: &str, given: &str) -> Text {
    text!(
        "Excel allows no sheet called `{wanted}`, so it is `{given}`; put `#{given}` after the file in its table's `source`",
        "Excel에서 쓸 수 없는 시트 이름(`{wanted}`)을 `{given}`(으)로 바꿨습니다. 테이블의 `source`에서 파일 이름 뒤에 `#{given}` 표기를 넣으세요"
    )
}
