//! A table's two buffers, and the arrays of numbers that are appended to them.

use crate::emit::model::{Int, ScalarType};

#[derive(Debug, Default)]
pub(crate) struct PackedBuffers {
    pub(crate) data: Vec<u8>,
    pub(crate) text: String,
}

/// An array of `u32` in the data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WordArray {
    /// In bytes, from the start of the data.
    pub(crate) offset: usize,
}

/// An array of numbers of any one type in the data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberArray {
    /// In bytes, from the start of the data.
    pub(crate) offset: usize,
    pub(crate) element: PackedNumber,
}

/// The type in which a number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PackedNumber {
    Int(Int),
    F32,
    F64,
}

impl PackedNumber {
    pub(crate) const U32: Self = Self::unsigned(32);

    pub(super) const fn unsigned(bits: u8) -> Self {
        Self::Int(Int {
            signed: false,
            bits,
        })
    }

    pub(super) const fn signed(bits: u8) -> Self {
        Self::Int(Int { signed: true, bits })
    }

    /// The narrowest type that holds every number below `bound`.
    fn below(bound: u32) -> Self {
        if bound <= 1 << u8::BITS {
            Self::unsigned(8)
        } else if bound <= 1 << u16::BITS {
            Self::unsigned(16)
        } else {
            Self::U32
        }
    }

    /// In bytes.
    pub(super) fn width(self) -> usize {
        match self {
            Self::Int(int) => usize::from(int.bits / 8),
            Self::F32 => size_of::<f32>(),
            Self::F64 => size_of::<f64>(),
        }
    }
}

impl PackedBuffers {
    pub(crate) fn words(
        &mut self,
        words: impl IntoIterator<Item = u32, IntoIter: ExactSizeIterator>,
    ) -> WordArray {
        let offset = self.data.len();
        self.append::<4>(words.into_iter().map(u64::from));
        WordArray { offset }
    }

    /// Appends values of a built-in type, given as the catalog holds them.
    pub(crate) fn scalars(&mut self, scalar: ScalarType, words: &[u64]) -> NumberArray {
        let element = stored_as(scalar);
        let words = words.iter().copied();
        if scalar == ScalarType::F32 {
            // The catalog holds every float as an `f64`.
            let narrowed = words.map(|bits| (f64::from_bits(bits) as f32).to_bits().into());
            return self.numbers(element, narrowed);
        }
        self.numbers(element, words)
    }

    /// Appends numbers that are given as their bits, of which as many are kept as `element` has.
    pub(super) fn numbers(
        &mut self,
        element: PackedNumber,
        numbers: impl ExactSizeIterator<Item = u64>,
    ) -> NumberArray {
        let offset = self.data.len();
        match element.width() {
            1 => self.append::<1>(numbers),
            2 => self.append::<2>(numbers),
            4 => self.append::<4>(numbers),
            _ => self.append::<8>(numbers),
        }
        NumberArray { offset, element }
    }

    /// Appends the low bytes of each number. A constant width makes each copy one instruction.
    fn append<const WIDTH: usize>(&mut self, numbers: impl ExactSizeIterator<Item = u64>) {
        let start = self.data.len();
        self.data.resize(start + numbers.len() * WIDTH, 0);
        let (places, _) = self.data[start..].as_chunks_mut::<WIDTH>();
        for (place, bits) in places.iter_mut().zip(numbers) {
            place.copy_from_slice(&bits.to_le_bytes()[..WIDTH]);
        }
    }

    /// Appends numbers that are all below `bound`, as narrowly as that allows.
    pub(super) fn positions(
        &mut self,
        bound: u32,
        positions: impl ExactSizeIterator<Item = u32>,
    ) -> NumberArray {
        self.numbers(PackedNumber::below(bound), positions.map(u64::from))
    }

    /// Appends texts that lie end to end in `text`, and returns their bounds in the whole buffer.
    pub(super) fn texts(&mut self, text: &str, bounds: &[u32]) -> WordArray {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.words(bounds.iter().map(|bound| start + bound))
    }
}

fn stored_as(scalar: ScalarType) -> PackedNumber {
    match scalar {
        ScalarType::Bool => PackedNumber::unsigned(8),
        ScalarType::Int(int) => PackedNumber::Int(int),
        ScalarType::F32 => PackedNumber::F32,
        ScalarType::F64 => PackedNumber::F64,
        ScalarType::Date => PackedNumber::signed(32),
        ScalarType::Decimal | ScalarType::DateTime => PackedNumber::signed(64),
        ScalarType::Duration => PackedNumber::unsigned(64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_width_leaves_the_bytes_that_a_plain_copy_would() {
        let numbers = [0, 1, 0x0102_0304_0506_0708, -2_i64 as u64, u64::MAX];
        let mut buffers = PackedBuffers::default();
        let mut plain: Vec<u8> = Vec::new();
        for bits in [8, 64, 16, 32] {
            let element = PackedNumber::signed(bits);
            let array = buffers.numbers(element, numbers.into_iter());
            assert_eq!(array.offset, plain.len());
            for number in numbers {
                plain.extend(&number.to_le_bytes()[..element.width()]);
            }
        }
        assert_eq!(buffers.data, plain);
    }

    #[test]
    fn positions_are_as_narrow_as_their_bound_allows() {
        let widths = [0, 256, 257, 65_536, 65_537].map(|bound| PackedNumber::below(bound).width());
        assert_eq!(widths, [1, 1, 2, 2, 4]);
    }
}
