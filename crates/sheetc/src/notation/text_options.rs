//! The encoding and the field separator of a text file, as a project file states them.

use encoding_rs::EUC_KR;

/// What a project may say about a text file instead of having it guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TextOptions {
    pub(crate) encoding: Option<Encoding>,
    pub(crate) delimiter: Option<u8>,
    /// Whether the table reads one column, so that a line with no separator can be its header.
    pub(crate) one_column: bool,
}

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

    /// Its name as a project file would give it.
    pub(crate) fn label(self) -> String {
        if self.0 == EUC_KR {
            "cp949".to_owned()
        } else {
            self.0.name().to_lowercase().replace('_', "-")
        }
    }
}
