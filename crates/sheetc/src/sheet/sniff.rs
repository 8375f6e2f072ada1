//! What a file really is, whatever its name says.

use std::io::Cursor;

use super::formats::xls::is_before_excel_5;
use super::formats::{FORMATS, InputFormat, Signature};
use super::locks::is_lock_file;
use super::request::Request;
use super::result::Read;
use super::workbook::package::Package;
use crate::diagnostic::FileName;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE_MAGIC: &[u8] = b"\xD0\xCF\x11\xE0";
const LFS_POINTER_START: &str = "version https://git-lfs";

/// How much of a file is looked at to tell text from other bytes.
const HEAD_BYTES: usize = 512;

/// Whether a file's name says that it holds sheets.
pub(crate) fn is_sheet_file(file: &FileName) -> bool {
    let extension = file.extension();
    known_extensions().any(|known| known == extension)
}

fn known_extensions() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().flat_map(|format| format.extensions).copied()
}

/// The format of a file, or the reason why it has no sheets to read.
pub(super) fn format_of(bytes: &[u8], request: &Request<'_>) -> Read<&'static InputFormat> {
    let head = head_of(bytes);
    if is_lock_file(request.file) {
        return Err(request.failure(UnreadableFile::LockFile));
    }
    if bytes.len() < HEAD_BYTES && head.is_empty() {
        return Err(request.failure(UnreadableFile::Empty));
    }
    if head.starts_with(LFS_POINTER_START) {
        return Err(request.failure(UnreadableFile::LfsPointer));
    }
    let container = Container::open(bytes, request)?;
    let extension = request.file.extension();
    FORMATS
        .iter()
        .rfind(|format| container.fits(format, &extension))
        .ok_or_else(|| request.failure(why_no_format(bytes, &head, request.file)))
}

/// The start of a file as text in lower case, without the blanks before it.
fn head_of(bytes: &[u8]) -> String {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    head.trim_start_matches(['\u{FEFF}', ' ', '\r', '\n', '\t'])
        .to_lowercase()
}

/// What a file's content is wrapped in.
enum Container<'a> {
    Zip(Package<'a>),
    CompoundFile,
    Bare,
}

impl<'a> Container<'a> {
    fn open(bytes: &'a [u8], request: &Request<'a>) -> Read<Self> {
        if bytes.starts_with(ZIP_MAGIC) {
            return Package::open(bytes, request).map(Self::Zip);
        }
        if !bytes.starts_with(COMPOUND_FILE_MAGIC) {
            return Ok(Self::Bare);
        }
        let compound_file = cfb::CompoundFile::open(Cursor::new(bytes))
            .map_err(|_| request.failure(UnreadableFile::Truncated))?;
        // Excel wraps an encrypted xlsx or xlsb in the container of an xls.
        if compound_file.exists("EncryptedPackage") {
            return Err(request.failure(UnreadableFile::PasswordProtected));
        }
        Ok(Self::CompoundFile)
    }

    fn fits(&self, format: &InputFormat, extension: &str) -> bool {
        match (self, format.signature) {
            (Self::Zip(_), Signature::AnyZip) => true,
            (Self::Zip(package), Signature::ZipWithPart(path)) => package.find(path).is_some(),
            (Self::CompoundFile, Signature::CompoundFile) => true,
            (Self::Bare, Signature::ExtensionOnly) => format.extensions.contains(&extension),
            _ => false,
        }
    }
}

fn why_no_format(bytes: &[u8], head: &str, file: &FileName) -> UnreadableFile {
    // A shorter file may be the start of a workbook, whose first bytes are printable too.
    let is_text = !head.contains(['\0', '\u{FFFD}']) && bytes.len() > ZIP_MAGIC.len();
    if !is_sheet_file(file) {
        UnreadableFile::UnknownExtension {
            known: known_extensions().collect(),
        }
    } else if is_before_excel_5(bytes) {
        UnreadableFile::TooOld
    } else if head.starts_with('<') {
        UnreadableFile::Markup
    } else if is_text {
        UnreadableFile::PlainText
    } else {
        UnreadableFile::NotAWorkbook
    }
}
