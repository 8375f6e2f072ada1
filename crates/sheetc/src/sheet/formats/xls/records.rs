//! The stream of records inside an xls workbook. Records are named as in \[MS-XLS\].
//!
//! The stream is a run of sections: one for the workbook as a whole, and then one for each sheet.

use std::io::{Cursor, Read as _, Write as _};

/// The stream's name since Excel 97, and in Excel 5 and 95.
const STREAM_NAMES: [&str; 2] = ["Workbook", "Book"];

/// `BOF`, which opens a section and starts with the version of the format.
const SECTION_START: u16 = 0x0809;
/// `EOF`.
const SECTION_END: u16 = 0x000A;
/// `FilePass`: the records after it are encrypted.
const PASSWORD_RECORD: u16 = 0x002F;
/// `BoundSheet8`, which starts with the offset of a sheet's section.
const SHEET_RECORD: u16 = 0x0085;

/// A record starts with its kind and the length of its body, of two bytes each.
pub(super) const RECORD_HEAD_LEN: usize = 4;
/// The version of Excel 97 and later, the first whose text is Unicode.
const BIFF8: u16 = 0x0600;

#[derive(Clone, Copy)]
pub(super) struct XlsRecord<'a> {
    pub(super) kind: u16,
    pub(super) body: &'a [u8],
    /// Where the body starts in its section.
    pub(super) body_start: usize,
    pub(super) is_in_chart: bool,
}

pub(super) fn workbook_stream(file: &[u8]) -> Option<Vec<u8>> {
    let mut container = cfb::CompoundFile::open(Cursor::new(file)).ok()?;
    let name = STREAM_NAMES
        .into_iter()
        .find(|name| container.exists(name))?;
    let stream = container.open_stream(name).ok()?;
    let mut content = Vec::new();
    // Only a damaged container has a stream that is longer than the file.
    stream
        .take(file.len() as u64)
        .read_to_end(&mut content)
        .ok()?;
    Some(content)
}

/// A file that holds nothing but this stream.
pub(super) fn file_of(stream: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
    let mut content = container.create_stream(STREAM_NAMES[0])?;
    content.write_all(stream)?;
    content.flush()?;
    drop(content);
    Ok(container.into_inner().into_inner())
}

/// Whether these are the records of Excel 2, 3 or 4, each of which has its own kind of `BOF`.
pub(crate) fn is_before_excel_5(stream: &[u8]) -> bool {
    const OLD_SECTION_STARTS: [u16; 3] = [0x0009, 0x0209, 0x0409];
    const BODY_LENGTHS: std::ops::RangeInclusive<u16> = 4..=16;
    word_at(stream, 0).is_some_and(|kind| OLD_SECTION_STARTS.contains(&kind))
        && word_at(stream, size_of::<u16>()).is_some_and(|length| BODY_LENGTHS.contains(&length))
}

/// The little-endian number of two bytes at an offset.
pub(super) fn word_at(bytes: &[u8], offset: usize) -> Option<u16> {
    let word = bytes.get(offset..)?.first_chunk()?;
    Some(u16::from_le_bytes(*word))
}

/// The records of the section that starts here, with those of the charts inside it.
pub(super) fn section(mut stream: &[u8]) -> impl Iterator<Item = XlsRecord<'_>> {
    let mut depth = 0_usize;
    let whole_len = stream.len();
    std::iter::from_fn(move || {
        let kind = word_at(stream, 0)?;
        let length = usize::from(word_at(stream, size_of::<u16>())?);
        let (body, rest) = stream[RECORD_HEAD_LEN..].split_at_checked(length)?;
        match kind {
            SECTION_START => depth += 1,
            SECTION_END => depth = depth.saturating_sub(1),
            _ => {}
        }
        let body_start = whole_len - stream.len() + RECORD_HEAD_LEN;
        let is_last = kind == SECTION_END && depth == 0;
        stream = if is_last { &[] } else { rest };
        Some(XlsRecord {
            kind,
            body,
            body_start,
            is_in_chart: depth > 1,
        })
    })
}

pub(super) fn is_encrypted(stream: &[u8]) -> bool {
    section(stream).any(|record| record.kind == PASSWORD_RECORD)
}

pub(super) fn has_unicode_text(stream: &[u8]) -> bool {
    word_at(stream, RECORD_HEAD_LEN) == Some(BIFF8)
}

/// Where each sheet's section starts, in the order of the tabs.
pub(super) fn sheet_starts(stream: &[u8]) -> impl Iterator<Item = usize> {
    section(stream)
        .filter(|record| record.kind == SHEET_RECORD)
        .filter_map(|record| record.body.first_chunk())
        .map(|offset| u32::from_le_bytes(*offset) as usize)
}
