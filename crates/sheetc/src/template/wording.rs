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
