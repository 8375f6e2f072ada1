//! The bytes of a text file to text.
//!
//! Most CP949 files also decode as GBK without an error, so decoding alone cannot choose. Each
//! candidate is judged by how much of the text falls among its language's everyday characters.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Read, Request, delimited::line_breaks};
use crate::diagnostic::{Text, text};
use crate::notation::text_options::Encoding;

type Standard = &'static encoding_rs::Encoding;

/// How many bytes of lines that are not ASCII are judged.
const SAMPLE: usize = 64 << 10;
/// With this many different characters, a text is all but never everyday text in two encodings.
const ENOUGH: usize = 6;

pub(crate) struct Decoded<'a> {
    pub(crate) text: Cow<'a, str>,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `fix` writes text back")
    )]
    pub(crate) encoding: Standard,
    /// What to say if the encoding is only a guess.
    pub(super) doubt: Option<Text>,
}

pub(crate) fn decode<'a>(bytes: &'a [u8], request: &Request<'_>) -> Read<Decoded<'a>> {
    let (marked, mark) = encoding_rs::Encoding::for_bom(bytes).unzip();
    let body = &bytes[mark.unwrap_or(0)..];
    let (encoding, doubt) = match (
        marked.or_else(|| unmarked_utf16(body)),
        request.text.encoding,
    ) {
        (Some(encoding), _) => (encoding, None),
        (None, declared) => match (std::str::from_utf8(body), declared) {
            // One setting often covers a folder in which some files have been saved again as UTF-8.
            (Ok(text), _)
                if declared.is_none()
                    || text.chars().filter(|c| c.len_utf8() > 2).nth(1).is_some() =>
            {
                (UTF_8, None)
            }
            (_, Some(declared)) => (declared.0, None),
            _ if is_mostly_utf8(body) => (UTF_8, None),
            _ => guess(body),
        },
    };
    match encoding.decode_without_bom_handling_and_without_replacement(body) {
        Some(text) => Ok(Decoded {
            text,
            encoding,
            doubt,
        }),
        None => {
            let (name, lossy) = (
                Encoding(encoding).label(),
                encoding.decode_without_bom_handling(body).0,
            );
            let mut finding = request.unreadable(text!(
                "this line is not {name} text; the file may mix encodings. Type the line again and save the file as CSV UTF-8, or set `encoding`",
                "이 줄은 {name} 텍스트가 아닙니다. 인코딩이 섞였을 수 있습니다. 줄을 다시 입력하고 CSV UTF-8로 저장하거나 `encoding`을 지정하세요"
            ));
            finding.location.line = lossy
                .find('\u{FFFD}')
                .map(|at| 1 + line_breaks(lossy[..at].as_bytes()));
            Err(finding)
        }
    }
}

/// Separators and line ends are ASCII, so UTF-16 has its zero bytes mostly on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<Standard> {
    let pairs = || bytes.chunks_exact(2).take(2048);
    let zeros = |side: usize| {
        pairs()
            .filter(|pair| pair[side] == 0 && pair[1 - side] != 0)
            .count()
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find(|(side, _)| zeros(*side) * 8 > pairs().count() && zeros(*side) > 4 * zeros(1 - side))
        .map(|(_, encoding)| encoding)
}

/// Whether it is UTF-8 with some damage. In other encodings, few sequences are valid by chance.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let count = |test: fn(char) -> bool| {
        bytes
            .utf8_chunks()
            .flat_map(|chunk| chunk.valid().chars())
            .filter(|c| test(*c))
            .count()
    };
    let whole_lines = bytes
        .split(|byte| *byte == b'\n')
        .filter_map(|line| std::str::from_utf8(line).ok());
    count(|c| !c.is_ascii()) > 2 * bytes.utf8_chunks().count()
        || whole_lines
            .into_iter()
            .any(|line| line.chars().filter(|c| ('가'..='힣').contains(c)).count() >= 2)
}

fn is_everyday(encoding: Standard, c: char) -> bool {
    match encoding.encode(c.encode_utf8(&mut [0; 4])).0[..] {
        [lead, trail] if encoding == EUC_KR => {
            trail >= 0xA1 && matches!(lead, 0xA1..=0xA5 | 0xA7 | 0xA8 | 0xB0..=0xC8)
        }
        [lead, trail] if encoding == GBK => {
            trail >= 0xA1 && matches!(lead, 0xA1..=0xA3 | 0xB0..=0xD7)
        }
        [lead, _] if encoding == SHIFT_JIS => matches!(lead, 0x81..=0x83 | 0x88..=0x98),
        [_] if encoding == WINDOWS_1252 => {
            (c.is_alphabetic() && c >= 'À') || "\u{A0}€£¥°±×÷–—…‘’“”„«»¡¿·•©®™²³½µ§".contains(c)
        }
        _ => false,
    }
}

/// How many different characters beyond ASCII the sample has, if it is everyday text in `encoding`.
fn plausibility(encoding: Standard, sample: &[u8]) -> Option<usize> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(sample)?;
    let mut foreign: Vec<char> = text.chars().filter(|c| !c.is_ascii()).collect();
    let everyday = foreign
        .iter()
        .filter(|c| is_everyday(encoding, **c))
        .count();
    // Western words have an accent here and there; two-byte text read so is nothing but accents.
    let accents_alone = text
        .split(|c: char| c.is_ascii())
        .filter(|run| run.chars().count() > 2)
        .map(|run| run.chars().count())
        .sum::<usize>()
        * 5
        <= foreign.len();
    let fits = everyday * 10 >= foreign.len() * 9 && (encoding != WINDOWS_1252 || accents_alone);
    foreign.sort_unstable();
    foreign.dedup();
    fits.then_some(foreign.len())
}

fn guess(bytes: &[u8]) -> (Standard, Option<Text>) {
    let mut sample = Vec::new();
    for line in bytes
        .split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
        .filter(|line| !line.is_ascii())
    {
        sample.extend(line);
        if sample.len() > SAMPLE {
            break;
        }
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let plausible: Vec<(Standard, usize)> = [EUC_KR, GBK, WINDOWS_1252, SHIFT_JIS]
        .into_iter()
        .filter_map(|encoding| Some((encoding, plausibility(encoding, &sample)?)))
        .collect();
    let agreed = plausible.iter().find(|(encoding, _)| *encoding == detected);
    let (choice, is_sure) = match (&plausible[..], agreed) {
        // Hangul lies inside the range of everyday Chinese, but Chinese never stays inside Hangul's.
        ([(first, distinct), ..], _) if *first == EUC_KR => (
            EUC_KR,
            *distinct >= ENOUGH
                && (detected == EUC_KR || detected == GBK || *distinct >= 2 * ENOUGH),
        ),
        (_, Some((encoding, distinct))) => (*encoding, plausible.len() == 1 || *distinct >= ENOUGH),
        ([(first, _), ..], None)
            if detected.is_single_byte() && (*first != WINDOWS_1252 || sample.len() < 200) =>
        {
            (*first, false)
        }
        _ => (detected, false),
    };
    let name = Encoding(choice).label();
    let other = plausible
        .iter()
        .map(|(encoding, _)| *encoding)
        .chain([detected])
        .find(|other| *other != choice);
    let rival = other
        .map(|other| Encoding(other).label())
        .map_or_else(Text::default, |other| {
            text!(", though it could be {other}", "({other}일 수도 있습니다)")
        });
    let doubt = text!(
        "the file's encoding was guessed to be {name}{rival}; if this cell looks right, set `encoding = \"{name}\"`, or save the file as CSV UTF-8",
        "파일의 인코딩을 {name}{rival}로 추측했습니다. 이 셀이 제대로 보이면 `encoding = \"{name}\"` 설정을 넣거나 CSV UTF-8로 저장하세요",
        rival
    );
    (choice, (!is_sure).then_some(doubt))
}
