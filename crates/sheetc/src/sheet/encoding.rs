//! The bytes of a text file to text.

use std::borrow::Cow;

use super::{Read, Request};
use crate::diagnostic::text;

/// A text encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// Takes the web's labels, and the names that Windows users know.
    pub(crate) fn named(label: &str) -> Option<Self> {
        let label = match label.to_ascii_lowercase().replace('_', "-").as_str() {
            "cp949" | "ms949" | "uhc" => "euc-kr".to_owned(),
            "cp936" => "gbk".to_owned(),
            "cp932" => "shift-jis".to_owned(),
            "cp950" => "big5".to_owned(),
            other => other.to_owned(),
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }
}

pub(super) fn decode<'a>(bytes: &'a [u8], request: &Request<'_>) -> Read<Cow<'a, str>> {
    let declared = request.text.encoding.map_or(encoding_rs::UTF_8, |encoding| encoding.0);
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((declared, 0));
    encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]).ok_or_else(|| {
        let name = encoding.name();
        request.unreadable(text!(
            "the file is not {name} text; save it as CSV UTF-8, or set `encoding`",
            "{name} 텍스트가 아닙니다. CSV UTF-8로 저장하거나 `encoding`을 지정하세요"
        ))
    })
}
