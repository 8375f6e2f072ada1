//! A text file, once its encoding and its field separator are known.

use super::dialect::{self, Dialect};
use super::encoding::{self, Decoded};
use crate::sheet::request::Request;
use crate::sheet::result::Read;

/// Ctrl-Z, with which old DOS programs end a file.
const DOS_END_OF_FILE: char = '\u{1A}';

pub(crate) struct TextFile<'a> {
    pub(crate) decoded: Decoded<'a>,
    pub(crate) dialect: Dialect,
}

impl<'a> TextFile<'a> {
    pub(crate) fn decode(bytes: &'a [u8], request: &Request<'_>) -> Read<Self> {
        let decoded = encoding::decode(bytes, request)?;
        let extension = request.file.extension();
        let dialect = dialect::detect(content_of(&decoded.text), &extension, request.text);
        Ok(Self { decoded, dialect })
    }

    /// The text without any mark that ends the file.
    pub(crate) fn content(&self) -> &str {
        content_of(&self.decoded.text)
    }
}

fn content_of(text: &str) -> &str {
    text.trim_end_matches(DOS_END_OF_FILE)
}
