//! Guesses the encoding of a text file that is not Unicode.
//!
//! Most CP949 files also decode as GBK without an error, so decoding alone cannot choose. Each
//! candidate is judged by how much of the text falls among its language's everyday characters.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

use crate::diagnostic::facts::guessed_encoding::GuessedEncoding;
use crate::notation::text_options;
use crate::sheet::lines::is_line_break;

/// In the order of preference.
const CANDIDATES: [&Encoding; 4] = [EUC_KR, GBK, WINDOWS_1252, SHIFT_JIS];

/// How many bytes of lines that are not ASCII are judged.
const SAMPLE_BYTES: usize = 64 << 10;
/// On a shorter sample the detector cannot be trusted to tell the one-byte encodings apart.
const SHORT_SAMPLE_BYTES: usize = 200;
/// With this many different characters, a text is all but never everyday text in two encodings.
const ENOUGH_DISTINCT: usize = 6;
/// With this many, a text that is everyday Korean is Korean, whatever the detector says.
const OVERWHELMING_DISTINCT: usize = 2 * ENOUGH_DISTINCT;
/// The share of its characters beyond ASCII that must be everyday ones, which leaves room for names.
const EVERYDAY_PERCENT: usize = 90;

/// The signs beyond ASCII that Western text has besides its letters.
const WESTERN_SIGNS: &str = "\u{A0}€£¥°±×÷–—…‘’“”„«»¡¿·•©®™²³½µ§";

pub(super) struct EncodingChoice {
    pub(super) encoding: &'static Encoding,
    /// What to say if it is only a guess.
    pub(super) doubt: Option<GuessedEncoding>,
}

impl EncodingChoice {
    pub(super) fn sure(encoding: &'static Encoding) -> Self {
        Self {
            encoding,
            doubt: None,
        }
    }
}

pub(super) fn guess(bytes: &[u8]) -> EncodingChoice {
    let evidence = EncodingEvidence::of(&sample(bytes));
    let encoding = evidence.likeliest();
    if evidence.leaves_no_doubt_of(encoding) {
        return EncodingChoice::sure(encoding);
    }
    let doubt = GuessedEncoding {
        chosen: label(encoding),
        rival: evidence.rival_of(encoding).map(label),
    };
    EncodingChoice {
        encoding,
        doubt: Some(doubt),
    }
}

fn label(encoding: &'static Encoding) -> String {
    text_options::Encoding(encoding).label()
}

/// The first lines that are not plain ASCII.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    for line in bytes.split_inclusive(|byte| is_line_break(*byte)) {
        if !line.is_ascii() {
            sample.extend(line);
        }
        if sample.len() > SAMPLE_BYTES {
            break;
        }
    }
    sample
}

struct EncodingEvidence {
    /// The candidates in which the sample is everyday text, in the order of preference.
    plausible: Vec<PlausibleEncoding>,
    /// The second opinion of chardetng, which knows many more encodings.
    detected: &'static Encoding,
    sample_len: usize,
}

struct PlausibleEncoding {
    encoding: &'static Encoding,
    /// How many different characters beyond ASCII the sample has in it.
    distinct: usize,
}

impl EncodingEvidence {
    fn of(sample: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, true);
        let plausible = CANDIDATES
            .into_iter()
            .filter_map(|encoding| if_plausible(encoding, sample));
        Self {
            plausible: plausible.collect(),
            detected: detector.guess(None, Utf8Detection::Deny),
            sample_len: sample.len(),
        }
    }

    fn find(&self, encoding: &'static Encoding) -> Option<&PlausibleEncoding> {
        self.plausible.iter().find(|fit| fit.encoding == encoding)
    }

    fn likeliest(&self) -> &'static Encoding {
        // Korean also reads as everyday Chinese, but Chinese hardly ever reads as everyday Korean.
        if self.find(EUC_KR).is_some() {
            return EUC_KR;
        }
        if self.find(self.detected).is_some() {
            return self.detected;
        }
        match self.plausible.first() {
            Some(fit) if self.outweighs_detector(fit.encoding) => fit.encoding,
            _ => self.detected,
        }
    }

    /// Any bytes decode in a one-byte encoding, so the detector's naming one says little. It does
    /// know Western text from Polish or Turkish, given enough of it.
    fn outweighs_detector(&self, plausible: &'static Encoding) -> bool {
        let is_short = self.sample_len < SHORT_SAMPLE_BYTES;
        self.detected.is_single_byte() && (plausible != WINDOWS_1252 || is_short)
    }

    fn leaves_no_doubt_of(&self, encoding: &'static Encoding) -> bool {
        let Some(fit) = self.find(encoding) else {
            return false;
        };
        if encoding == EUC_KR {
            let detector_allows_it = self.detected == EUC_KR || self.detected == GBK;
            return fit.distinct >= OVERWHELMING_DISTINCT
                || (fit.distinct >= ENOUGH_DISTINCT && detector_allows_it);
        }
        let has_no_rival = self.plausible.len() == 1;
        encoding == self.detected && (has_no_rival || fit.distinct >= ENOUGH_DISTINCT)
    }

    fn rival_of(&self, chosen: &'static Encoding) -> Option<&'static Encoding> {
        let plausible = self.plausible.iter().map(|fit| fit.encoding);
        plausible
            .chain([self.detected])
            .find(|other| *other != chosen)
    }
}

fn if_plausible(encoding: &'static Encoding, sample: &[u8]) -> Option<PlausibleEncoding> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(sample)?;
    let mut beyond_ascii: Vec<char> = text.chars().filter(|c| !c.is_ascii()).collect();
    let everyday = beyond_ascii.iter().filter(|c| is_everyday(encoding, **c));
    if everyday.count() * 100 < beyond_ascii.len() * EVERYDAY_PERCENT {
        return None;
    }
    if encoding == WINDOWS_1252 && !accents_are_scattered(&text, beyond_ascii.len()) {
        return None;
    }
    beyond_ascii.sort_unstable();
    beyond_ascii.dedup();
    Some(PlausibleEncoding {
        encoding,
        distinct: beyond_ascii.len(),
    })
}

/// Western words have an accent here and there. Two-byte text read as Western has long runs of them.
fn accents_are_scattered(text: &str, accents: usize) -> bool {
    /// As in the Portuguese `ação`.
    const LONGEST_USUAL_RUN: usize = 2;
    const MOST_PERCENT_IN_LONG_RUNS: usize = 20;

    let in_long_runs: usize = text
        .split(|c: char| c.is_ascii())
        .map(|run| run.chars().count())
        .filter(|length| *length > LONGEST_USUAL_RUN)
        .sum();
    in_long_runs * 100 <= accents * MOST_PERCENT_IN_LONG_RUNS
}

/// Goes by the rows of each national standard, which keep common characters apart from rare ones.
fn is_everyday(encoding: &'static Encoding, c: char) -> bool {
    /// A second byte below this one belongs to Microsoft's extension of a standard, which is rare.
    const FIRST_STANDARD_TRAIL: u8 = 0xA1;

    let mut utf8 = [0; 4];
    let (encoded, ..) = encoding.encode(c.encode_utf8(&mut utf8));
    match encoded[..] {
        [lead, FIRST_STANDARD_TRAIL..=u8::MAX] if encoding == EUC_KR => {
            let is_sign = matches!(lead, 0xA1..=0xA5 | 0xA7 | 0xA8);
            let is_hangul = matches!(lead, 0xB0..=0xC8);
            is_sign || is_hangul
        }
        [lead, FIRST_STANDARD_TRAIL..=u8::MAX] if encoding == GBK => {
            let is_sign = matches!(lead, 0xA1..=0xA3);
            let is_common_hanzi = matches!(lead, 0xB0..=0xD7);
            is_sign || is_common_hanzi
        }
        [lead, _] if encoding == SHIFT_JIS => {
            let is_sign_or_kana = matches!(lead, 0x81..=0x83);
            let is_common_kanji = matches!(lead, 0x88..=0x98);
            is_sign_or_kana || is_common_kanji
        }
        [_] if encoding == WINDOWS_1252 => {
            let is_accented_letter = c.is_alphabetic() && c >= 'À';
            is_accented_letter || WESTERN_SIGNS.contains(c)
        }
        _ => false,
    }
}
