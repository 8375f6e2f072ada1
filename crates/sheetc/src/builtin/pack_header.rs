//! The header that opens a pack, and its checksum. All numbers are little-endian.

/// The first bytes of every pack.
pub(crate) const MAGIC: [u8; 8] = *b"SHEETCPK";
/// The newest format.
pub(crate) const FORMAT: u32 = 1;
/// In bytes. A row count for each table follows the header.
pub(crate) const HEADER_LENGTH: usize = 44;

const FORMAT_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
/// The checksum covers everything from here to the end of the pack.
const LENGTH_AT: usize = 16;
const SCHEMA_HASH_AT: usize = 24;
const SHARED_HASH_AT: usize = 32;
const TABLE_COUNT_AT: usize = 40;

/// What a pack says about its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) schema_hash: u64,
    pub(crate) shared_hash: u64,
    pub(crate) table_count: u32,
}

/// Why some bytes are not a whole pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeaderFault {
    NotAPack,
    NewerFormat(u32),
    /// If the header itself is cut short, `expected` is the length of a header.
    Truncated {
        expected: u64,
        found: u64,
    },
    TooLong {
        expected: u64,
        found: u64,
    },
    Checksum,
}

impl Header {
    /// Reads the header of a whole pack, and verifies the pack's length and checksum.
    pub(crate) fn read(pack: &[u8]) -> Result<Self, HeaderFault> {
        if !pack.starts_with(&MAGIC) {
            return Err(HeaderFault::NotAPack);
        }
        match u32::from_le_bytes(field(pack, FORMAT_AT)?) {
            0 => return Err(HeaderFault::NotAPack),
            FORMAT => {}
            newer => return Err(HeaderFault::NewerFormat(newer)),
        }
        let header = Self {
            schema_hash: u64::from_le_bytes(field(pack, SCHEMA_HASH_AT)?),
            shared_hash: u64::from_le_bytes(field(pack, SHARED_HASH_AT)?),
            table_count: u32::from_le_bytes(field(pack, TABLE_COUNT_AT)?),
        };
        let expected = u64::from_le_bytes(field(pack, LENGTH_AT)?);
        let found = pack.len() as u64;
        if found < expected {
            return Err(HeaderFault::Truncated { expected, found });
        }
        if found > expected {
            return Err(HeaderFault::TooLong { expected, found });
        }
        if u32::from_le_bytes(field(pack, CHECKSUM_AT)?) != xxhash32(&pack[LENGTH_AT..]) {
            return Err(HeaderFault::Checksum);
        }
        Ok(header)
    }

    /// Fills the first [`HEADER_LENGTH`] bytes of a pack whose other bytes are all in place.
    pub(crate) fn write(self, pack: &mut [u8]) {
        put(pack, 0, &MAGIC);
        put(pack, FORMAT_AT, &FORMAT.to_le_bytes());
        put(pack, SCHEMA_HASH_AT, &self.schema_hash.to_le_bytes());
        put(pack, SHARED_HASH_AT, &self.shared_hash.to_le_bytes());
        put(pack, TABLE_COUNT_AT, &self.table_count.to_le_bytes());
        seal(pack);
    }
}

/// Makes the length and the checksum in a header true of the bytes as they are.
pub(crate) fn seal(pack: &mut [u8]) {
    let length = pack.len() as u64;
    put(pack, LENGTH_AT, &length.to_le_bytes());
    let checksum = xxhash32(&pack[LENGTH_AT..]);
    put(pack, CHECKSUM_AT, &checksum.to_le_bytes());
}

fn field<const WIDTH: usize>(pack: &[u8], at: usize) -> Result<[u8; WIDTH], HeaderFault> {
    let bytes = pack.get(at..).and_then(<[u8]>::first_chunk);
    bytes.copied().ok_or(HeaderFault::Truncated {
        expected: HEADER_LENGTH as u64,
        found: pack.len() as u64,
    })
}

fn put(pack: &mut [u8], at: usize, bytes: &[u8]) {
    pack[at..at + bytes.len()].copy_from_slice(bytes);
}

const PRIME_1: u32 = 0x9E37_79B1;
const PRIME_2: u32 = 0x85EB_CA77;
const PRIME_3: u32 = 0xC2B2_AE3D;
const PRIME_4: u32 = 0x27D4_EB2F;
const PRIME_5: u32 = 0x1656_67B1;
/// xxHash32 takes four words at a time, each into an accumulator of its own.
const STRIPE_LENGTH: usize = 16;

/// xxHash32 with the seed 0. It needs only 32-bit arithmetic, which every language has.
pub(crate) fn xxhash32(bytes: &[u8]) -> u32 {
    let (stripes, rest) = bytes.split_at(bytes.len() - bytes.len() % STRIPE_LENGTH);
    let mut hash = if stripes.is_empty() {
        PRIME_5
    } else {
        hash_stripes(stripes)
    };
    hash = hash.wrapping_add(bytes.len() as u32);
    let mut rest = rest;
    while let Some((word, after)) = rest.split_first_chunk() {
        hash = hash.wrapping_add(u32::from_le_bytes(*word).wrapping_mul(PRIME_3));
        hash = hash.rotate_left(17).wrapping_mul(PRIME_4);
        rest = after;
    }
    for byte in rest {
        hash = hash.wrapping_add(u32::from(*byte).wrapping_mul(PRIME_5));
        hash = hash.rotate_left(11).wrapping_mul(PRIME_1);
    }
    hash = (hash ^ (hash >> 15)).wrapping_mul(PRIME_2);
    hash = (hash ^ (hash >> 13)).wrapping_mul(PRIME_3);
    hash ^ (hash >> 16)
}

fn hash_stripes(mut stripes: &[u8]) -> u32 {
    let mut first = PRIME_1.wrapping_add(PRIME_2);
    let mut second = PRIME_2;
    let mut third = 0;
    let mut fourth = PRIME_1.wrapping_neg();
    while let Some((stripe, after)) = stripes.split_first_chunk::<STRIPE_LENGTH>() {
        let words = u128::from_le_bytes(*stripe);
        first = round(first, words as u32);
        second = round(second, (words >> 32) as u32);
        third = round(third, (words >> 64) as u32);
        fourth = round(fourth, (words >> 96) as u32);
        stripes = after;
    }
    first
        .rotate_left(1)
        .wrapping_add(second.rotate_left(7))
        .wrapping_add(third.rotate_left(12))
        .wrapping_add(fourth.rotate_left(18))
}

#[inline]
fn round(accumulator: u32, word: u32) -> u32 {
    accumulator
        .wrapping_add(word.wrapping_mul(PRIME_2))
        .rotate_left(13)
        .wrapping_mul(PRIME_1)
}
