//! Reads `luban.conf` or an XML file as text, and says where one is at fault.

use encoding_rs::{GBK, UTF_8};

use crate::diagnostic::FileName;
use crate::files::Files;

/// A file without which the project cannot be understood.
#[derive(Debug)]
pub(crate) struct UnreadableDefinitions {
    pub(crate) file: FileName,
    /// From 1.
    pub(crate) line: Option<usize>,
    /// In the words of the system or the parser.
    pub(crate) detail: String,
}

/// A byte-order mark decides the encoding. With none, what is not UTF-8 is taken to be Chinese.
pub(super) fn read_text(
    files: &dyn Files,
    file: &FileName,
) -> Result<String, UnreadableDefinitions> {
    let bytes = files.read(file).map_err(|error| UnreadableDefinitions {
        file: file.clone(),
        line: None,
        detail: error.to_string(),
    })?;
    let encoding = if str::from_utf8(&bytes).is_ok() {
        UTF_8
    } else {
        GBK
    };
    let (text, ..) = encoding.decode(&bytes);
    Ok(text.into_owned())
}
