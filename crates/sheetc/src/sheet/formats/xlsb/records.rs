//! The records of a part of an xlsb workbook, as \[MS-XLSB\] section 2.1.4 lays them out.

use crate::sheet::limits::{self, Inflation};
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::workbook::package::Package;

#[derive(Clone, Copy)]
pub(super) struct XlsbRecord<'a> {
    pub(super) kind: usize,
    pub(super) body: &'a [u8],
}

impl XlsbRecord<'_> {
    /// The little-endian number of `width` bytes at an offset in the body.
    pub(super) fn number(self, offset: usize, width: usize) -> Option<u32> {
        let bytes = self.body.get(offset..offset + width)?;
        let highest_first = bytes.iter().rev();
        Some(highest_first.fold(0, |sum, byte| sum << u8::BITS | u32::from(*byte)))
    }
}

/// Visits the records of the part at a path, which has none if there is no such part.
pub(super) fn each_record(
    package: &mut Package<'_>,
    path: &str,
    limit: Inflation,
    request: &Request<'_>,
    mut visit: impl FnMut(XlsbRecord<'_>),
) -> Read<()> {
    let Some(part) = package.find(path) else {
        return Ok(());
    };
    let mut splitter = RecordSplitter::default();
    package.scan(part, limit, |piece| splitter.feed(piece, &mut visit))?;
    if splitter.met_oversized_record {
        return Err(request.failure(limits::PAST_XML_RUN));
    }
    Ok(())
}

/// Puts records together from the pieces of a part, which end anywhere.
#[derive(Default)]
struct RecordSplitter {
    /// The start of a record whose end has not come yet.
    pending: Vec<u8>,
    met_oversized_record: bool,
}

impl RecordSplitter {
    fn feed(&mut self, piece: &[u8], visit: &mut impl FnMut(XlsbRecord<'_>)) {
        if self.met_oversized_record {
            return;
        }
        self.pending.extend_from_slice(piece);
        let mut rest = &self.pending[..];
        while let Some((kind, after_kind)) = varint(rest)
            && let Some((length, after_length)) = varint(after_kind)
        {
            self.met_oversized_record |= length > limits::XML_RUN;
            let Some((body, after_body)) = after_length.split_at_checked(length) else {
                break;
            };
            visit(XlsbRecord { kind, body });
            rest = after_body;
        }
        let used = self.pending.len() - rest.len();
        self.pending.drain(..used);
    }
}

/// A number of seven bits to a byte, the lowest first, and what follows it.
fn varint(bytes: &[u8]) -> Option<(usize, &[u8])> {
    const MOST_BYTES: usize = 4;
    const BITS_PER_BYTE: usize = 7;
    const MORE_FOLLOWS: u8 = 1 << BITS_PER_BYTE;

    let mut number = 0;
    for (at, byte) in bytes.iter().enumerate() {
        number |= usize::from(byte & !MORE_FOLLOWS) << (at * BITS_PER_BYTE);
        if byte & MORE_FOLLOWS == 0 || at + 1 == MOST_BYTES {
            return Some((number, &bytes[at + 1..]));
        }
    }
    None
}

/// A UTF-16 text after the count of its units, and what follows it.
pub(super) fn wide_text(bytes: &[u8]) -> Option<(String, &[u8])> {
    let (count, rest) = bytes.split_first_chunk()?;
    let length = (u32::from_le_bytes(*count) as usize).checked_mul(size_of::<u16>())?;
    let (units, rest) = rest.split_at_checked(length)?;
    let (text, _) = encoding_rs::UTF_16LE.decode_without_bom_handling(units);
    Some((text.into_owned(), rest))
}
