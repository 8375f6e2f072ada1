//! Safe `const` readers for packed columns and prebuilt indexes. All numbers are little-endian.

use core::{num::NonZeroU32, ops::Range};

/// The position of a handle's row. It is held plus one, which leaves zero for an `Option`'s `None`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ordinal(NonZeroU32);

impl Ordinal {
    #[inline]
    pub(crate) const fn get(self) -> u32 {
        self.0.get() - 1
    }
}

#[inline]
pub(crate) const fn ordinal(at: u32) -> Ordinal {
    match NonZeroU32::new(at + 1) {
        Some(plus_one) => Ordinal(plus_one),
        None => unreachable!(),
    }
}

/// An index as a position, if a table of `count` rows has it.
#[inline]
pub(crate) fn below(count: u32, index: usize) -> Option<u32> {
    u32::try_from(index).ok().filter(|at| *at < count)
}

/// Element `at` of the array of `N`-byte values that starts at `offset`.
#[inline]
pub(crate) const fn bytes<const N: usize>(data: &[u8], offset: usize, at: u32) -> [u8; N] {
    let (_, from_element) = data.split_at(offset + at as usize * N);
    match from_element.first_chunk() {
        Some(bytes) => *bytes,
        None => panic!("the catalog's data does not match its code; generate it again"),
    }
}

/// Element `at` of the array of `u32` that starts at `offset`.
#[inline]
pub(crate) const fn word(data: &[u8], offset: usize, at: u32) -> u32 {
    u32::from_le_bytes(bytes(data, offset, at))
}

/// Range `at` of the array of boundaries that starts at `offset`.
#[inline]
pub(crate) const fn span(data: &[u8], offset: usize, at: u32) -> Range<u32> {
    word(data, offset, at)..word(data, offset, at + 1)
}

/// A part of a table's text. A `const fn` cannot index by a range.
#[inline]
pub(crate) const fn text(all: &str, span: Range<u32>) -> &str {
    let (up_to_end, _) = all.split_at(span.end as usize);
    let (_, part) = up_to_end.split_at(span.start as usize);
    part
}

/// Whether two texts are equal, which `==` cannot say in a `const fn`.
#[inline]
pub(crate) const fn same(a: &str, b: &str) -> bool {
    let mut a = a.as_bytes();
    let mut b = b.as_bytes();
    if a.len() != b.len() {
        return false;
    }
    while let (Some((chunk_a, rest_a)), Some((chunk_b, rest_b))) =
        (a.split_first_chunk(), b.split_first_chunk())
    {
        if u64::from_le_bytes(*chunk_a) != u64::from_le_bytes(*chunk_b) {
            return false;
        }
        a = rest_a;
        b = rest_b;
    }
    tail(a) == tail(b)
}

/// Fewer than eight bytes as a number that differs for all texts of one length, with no loop.
#[inline]
const fn tail(bytes: &[u8]) -> u64 {
    // From four bytes up, the first four and the last four cover them all.
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        return (u32::from_le_bytes(*first) as u64) << 32 | u32::from_le_bytes(*last) as u64;
    }
    if bytes.is_empty() {
        return 0;
    }
    // Below that, the first, the middle and the last byte do.
    let first = bytes[0] as u64;
    let middle = bytes[bytes.len() / 2] as u64;
    let last = bytes[bytes.len() - 1] as u64;
    first << 16 | middle << 8 | last
}

/// The hash of a key, which is the same on every machine.
#[derive(Clone, Copy)]
pub(crate) struct Hash(pub(crate) u64);

impl Hash {
    /// The hash of nothing. Any well-mixed bits would do, and these are the fraction of pi.
    pub(crate) const START: Self = Self(0x243F_6A88_85A3_08D3);
    /// 2^64 divided by the golden ratio, which spreads consecutive numbers evenly.
    const MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15;

    /// Mixes a number in. Folding the product's halves lets every bit of it reach the low bits.
    #[inline]
    pub(crate) const fn word(self, word: u64) -> Self {
        let product = (self.0 ^ word) as u128 * Self::MULTIPLIER;
        Self((product >> 64) as u64 ^ product as u64)
    }

    /// Mixes a text in, eight bytes at a time.
    #[inline]
    pub(crate) const fn text(mut self, text: &str) -> Self {
        let mut bytes = text.as_bytes();
        while let Some((chunk, rest)) = bytes.split_first_chunk() {
            self = self.word(u64::from_le_bytes(*chunk));
            bytes = rest;
        }
        self.word(tail(bytes)).word(text.len() as u64)
    }
}

/// A walk along an open-addressed hash table of `u32` slots: 0 for none, else an entry plus 1.
pub(crate) struct Probe<'a> {
    slots: &'a [u8],
    mask: u32,
    at: u32,
}

impl<'a> Probe<'a> {
    /// `slots` is a power of two, and at least one of them is empty.
    #[inline]
    pub(crate) const fn new(data: &'a [u8], offset: usize, slots: u32, hash: Hash) -> Self {
        Self {
            slots: data.split_at(offset).1,
            mask: slots - 1,
            at: hash.0 as u32 & (slots - 1),
        }
    }

    /// The next entry that may have the key.
    #[inline]
    pub(crate) const fn candidate(&mut self) -> Option<u32> {
        let slot = word(self.slots, 0, self.at);
        self.at = (self.at + 1) & self.mask;
        slot.checked_sub(1)
    }
}
