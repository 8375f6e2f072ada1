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
}

impl NoteLine<'_> {
    pub(super) fn text(&self) -> Text {
        match self {
            Self::Type(name) => text!("Type: {name}", "타입: {name}"),
            Self::Minimum(min) => text!("At least {min}", "최소 {min}"),
            Self::Maximum(max) => text!("At most {max}", "최대 {max}"),
            Self::Default(default) => text!("If empty: {default}", "비우면 {default}"),
            Self::Optional => text!("May be left empty", "비워도 됩니다"),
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

pub(crate) fn renamed_sheet(wanted: &str, given: &str) -> Text {
    text!(
        "Excel allows no sheet called `{wanted}`, so it is `{given}`; put `#{given}` after the file in its table's `source`",
        "Excel에서 쓸 수 없는 시트 이름(`{wanted}`)을 `{given}`(으)로 바꿨습니다. 테이블의 `source`에서 파일 이름 뒤에 `#{given}` 표기를 넣으세요"
    )
}
