//! Safe `const` readers for packed columns and prebuilt indexes. All numbers are little-endian.

use core::ops::Range;

/// Element `at` of the array of `N`-byte values that starts at `offset`.
#[inline]
pub(crate) const fn bytes<const N: usize>(data: &[u8], offset: usize, at: u32) -> [u8; N] {
    match data.split_at(offset + at as usize * N).1.first_chunk() {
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

/// A part of a table's text.
#[inline]
pub(crate) const fn text(all: &str, span: Range<u32>) -> &str {
    all.split_at(span.end as usize)
        .0
        .split_at(span.start as usize)
        .1
}

/// Whether two texts are equal, which `==` cannot say in a `const fn`.
#[inline]
pub(crate) const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        return false;
    }
    while let (Some((x, rest_a)), Some((y, rest_b))) =
        (a.split_first_chunk(), b.split_first_chunk())
    {
        if u64::from_le_bytes(*x) != u64::from_le_bytes(*y) {
            return false;
        }
        (a, b) = (rest_a, rest_b);
    }
    tail(a) == tail(b)
}

/// Fewer than eight bytes as a number that differs for all texts of one length.
#[inline]
const fn tail(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(first), Some(last)) => {
            (u32::from_le_bytes(*first) as u64) << 32 | u32::from_le_bytes(*last) as u64
        }
        _ if bytes.is_empty() => 0,
        _ => {
            (bytes[0] as u64) << 16
                | (bytes[bytes.len() / 2] as u64) << 8
                | bytes[bytes.len() - 1] as u64
        }
    }
}

/// The hash of a key, which is the same on every machine.
#[derive(Clone, Copy)]
pub(crate) struct Hash(pub(crate) u64);

impl Hash {
    pub(crate) const START: Self = Self(0x243F_6A88_85A3_08D3);

    #[inline]
    pub(crate) const fn word(self, word: u64) -> Self {
        let product = (self.0 ^ word) as u128 * 0x9E37_79B9_7F4A_7C15;
        Self((product >> 64) as u64 ^ product as u64)
    }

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
