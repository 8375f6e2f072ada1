//! The bytes of a text file to text.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::encoding_guess::{EncodingChoice, guess};
use crate::diagnostic::Finding;
use crate::diagnostic::facts::guessed_encoding::GuessedEncoding;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::notation::text_options::Encoding;
use crate::sheet::lines::line_at;
use crate::sheet::request::Request;
use crate::sheet::result::Read;

pub(crate) struct Decoded<'a> {
    /// Without the byte order mark.
    pub(crate) text: Cow<'a, str>,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `edit` writes text back")
    )]
    pub(crate) encoding: &'static encoding_rs::Encoding,
    /// What to say if the encoding is only a guess.
    pub(super) doubt: Option<GuessedEncoding>,
}

pub(super) fn decode<'a>(bytes: &'a [u8], request: &Request<'_>) -> Read<Decoded<'a>> {
    let (choice, body) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((marked, mark_len)) => (EncodingChoice::sure(marked), &bytes[mark_len..]),
        None => (choose(bytes, request.text.encoding), bytes),
    };
    let EncodingChoice { encoding, doubt } = choice;
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(body)
        .ok_or_else(|| mixed_encodings(body, Encoding(encoding), request))?;
    Ok(Decoded {
        text,
        encoding,
        doubt,
    })
}

/// The encoding of a file that has no byte order mark.
fn choose(bytes: &[u8], declared: Option<Encoding>) -> EncodingChoice {
    if let Some(utf16) = unmarked_utf16(bytes) {
        return EncodingChoice::sure(utf16);
    }
    let as_utf8 = std::str::from_utf8(bytes);
    match declared {
        // One setting often covers a folder in which some files have been saved again as UTF-8.
        Some(_) if as_utf8.is_ok_and(is_plainly_utf8) => EncodingChoice::sure(UTF_8),
        Some(declared) => EncodingChoice::sure(declared.0),
        None if as_utf8.is_ok() || is_damaged_utf8(bytes) => EncodingChoice::sure(UTF_8),
        None => guess(bytes),
    }
}

/// The finding at the first line that is not in the encoding.
fn mixed_encodings(body: &[u8], encoding: Encoding, request: &Request<'_>) -> Box<Finding> {
    let (lossy, _) = encoding.0.decode_without_bom_handling(body);
    let first_fault = lossy.find(char::REPLACEMENT_CHARACTER);
    let mut finding = request.failure(UnreadableFile::MixedEncodings {
        encoding: encoding.label(),
    });
    finding.location.line = first_fault.map(|at| line_at(lossy.as_bytes(), at));
    finding
}

/// Separators and line ends are ASCII, so UTF-16 has its zero bytes mostly on one side of each pair.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    /// Enough for several rows of most tables.
    const SAMPLE_PAIRS: usize = 2048;
    /// Even in a table of Korean or Chinese, more than one character in so many is ASCII.
    const ASCII_ONE_IN: usize = 8;
    /// A few characters, such as `가` (U+AC00), have their zero on the other side.
    const LEAD_OVER_OTHER_SIDE: usize = 4;

    let pairs = bytes.chunks_exact(2).take(SAMPLE_PAIRS);
    let pair_count = pairs.len();
    let zero_last = pairs
        .clone()
        .filter(|pair| matches!(pair, [1..=u8::MAX, 0]))
        .count();
    let zero_first = pairs
        .filter(|pair| matches!(pair, [0, 1..=u8::MAX]))
        .count();
    let prevails = |side: usize, other_side: usize| {
        side * ASCII_ONE_IN > pair_count && side > LEAD_OVER_OTHER_SIDE * other_side
    };
    if prevails(zero_last, zero_first) {
        Some(UTF_16LE)
    } else if prevails(zero_first, zero_last) {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// Whether valid UTF-8 is too unlikely to be another encoding by chance. Short sequences can be.
fn is_plainly_utf8(text: &str) -> bool {
    const ENOUGH_LONG_CHARACTERS: usize = 2;
    let mut long_characters = text.chars().filter(|c| c.len_utf8() > 2);
    long_characters.nth(ENOUGH_LONG_CHARACTERS - 1).is_some()
}

/// Whether it is UTF-8 with some damage. In other encodings, few sequences are valid by chance.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    /// More valid characters beyond ASCII than this to each invalid sequence are no accident.
    const VALID_PER_FAULT: usize = 2;

    let faults = bytes.utf8_chunks().count();
    let valid = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
    let valid_beyond_ascii = valid.filter(|c| !c.is_ascii()).count();
    let mut lines = bytes.split(|byte| *byte == b'\n');
    valid_beyond_ascii > VALID_PER_FAULT * faults || lines.any(is_korean_in_utf8)
}

fn is_korean_in_utf8(line: &[u8]) -> bool {
    /// One syllable can come about by chance.
    const ENOUGH_SYLLABLES: usize = 2;
    std::str::from_utf8(line).is_ok_and(|line| {
        let syllables = line.chars().filter(|c| ('가'..='힣').contains(c));
        syllables.count() >= ENOUGH_SYLLABLES
    })
}
