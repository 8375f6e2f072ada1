//! Sets of an enum's variants.

use core::{fmt, hash, ops};

use super::{Indexed, Iter, List};

/// An enum of at most 128 variants, whose [`Flags`] have set operations and bits.
pub trait FlagEnum: Indexed {
    #[doc(hidden)]
    const VARIANTS: &'static [Self];
}

/// A set of an enum's variants, in the order in which the enum declares them.
#[derive(Clone, Copy)]
pub struct Flags<E: 'static>(Members<E>);

#[derive(Clone, Copy)]
enum Members<E: 'static> {
    /// Bit `n` stands for `variants[n]`.
    Bits { bits: u128, variants: &'static [E] },
    /// For an enum that has too many variants to be a [`FlagEnum`].
    Listed(List<E>),
}

impl<E: Copy> Flags<E> {
    pub(crate) const fn listed(variants: List<E>) -> Self {
        Self(Members::Listed(variants))
    }

    /// How many variants are set.
    pub const fn len(&self) -> usize {
        match self.0 {
            Members::Bits { bits, .. } => bits.count_ones() as usize,
            Members::Listed(list) => list.len(),
        }
    }

    /// Whether none is set.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The variant at this position among those that are set.
    pub fn get(&self, position: usize) -> Option<E> {
        self.iter().nth(position)
    }

    /// The variants that are set.
    pub const fn iter(&self) -> Iter<E> {
        match self.0 {
            Members::Bits { bits, variants } => Iter::picking(variants, bits),
            Members::Listed(list) => list.iter(),
        }
    }

    /// Whether this variant is set.
    pub fn contains(&self, variant: E) -> bool
    where
        E: PartialEq,
    {
        match self.0 {
            Members::Bits { bits, variants } => {
                let position = variants.iter().position(|other| *other == variant);
                position.is_some_and(|position| bits & (1 << position) != 0)
            }
            Members::Listed(list) => list.contains(variant),
        }
    }
}

impl<E: FlagEnum> Flags<E> {
    const ALL_BITS: u128 = match 1_u128.checked_shl(E::VARIANTS.len() as u32) {
        Some(next) => next - 1,
        None => u128::MAX,
    };

    /// The set with no variant.
    pub const fn empty() -> Self {
        Self::from_bits_truncate(0)
    }

    /// The set with every variant.
    pub const fn all() -> Self {
        Self::from_bits_truncate(u128::MAX)
    }

    /// Bit `n` is set if the enum's variant at position `n` is, whatever its `number()`.
    pub const fn bits(self) -> u128 {
        match self.0 {
            Members::Bits { bits, .. } => bits,
            Members::Listed(_) => unreachable!(),
        }
    }

    /// The set that has these [`bits`](Self::bits), unless one stands for no variant.
    pub const fn from_bits(bits: u128) -> Option<Self> {
        if bits & !Self::ALL_BITS == 0 {
            Some(Self::from_bits_truncate(bits))
        } else {
            None
        }
    }

    /// The set that has those of these [`bits`](Self::bits) that stand for a variant.
    pub const fn from_bits_truncate(bits: u128) -> Self {
        Self(Members::Bits {
            bits: bits & Self::ALL_BITS,
            variants: E::VARIANTS,
        })
    }

    /// The variants that are in either set: `|`.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self::from_bits_truncate(self.bits() | other.bits())
    }

    /// The variants that are in both sets: `&`.
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self::from_bits_truncate(self.bits() & other.bits())
    }

    /// The variants that are in this set and not in the other: `-`.
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        Self::from_bits_truncate(self.bits() & !other.bits())
    }

    /// The variants that are in just one of the sets: `^`.
    #[must_use]
    pub const fn symmetric_difference(self, other: Self) -> Self {
        Self::from_bits_truncate(self.bits() ^ other.bits())
    }

    /// The variants that are not in this set: `!`.
    #[must_use]
    pub const fn complement(self) -> Self {
        Self::from_bits_truncate(!self.bits())
    }

    /// Whether every variant of the other set is in this one.
    pub const fn contains_all(self, other: Self) -> bool {
        other.difference(self).bits() == 0
    }

    /// Whether any variant of the other set is in this one.
    pub const fn intersects(self, other: Self) -> bool {
        self.intersection(other).bits() != 0
    }
}

/// The right-hand side is a set or one variant.
macro_rules! operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident, $operation:ident) => {
        impl<E: FlagEnum, R: Into<Self>> ops::$operator<R> for Flags<E> {
            type Output = Self;
            fn $method(self, other: R) -> Self {
                self.$operation(other.into())
            }
        }

        impl<E: FlagEnum, R: Into<Self>> ops::$assigning<R> for Flags<E> {
            fn $assign(&mut self, other: R) {
                *self = self.$operation(other.into());
            }
        }
    };
}
operator!(BitOr::bitor, BitOrAssign::bitor_assign, union);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, intersection);
operator!(Sub::sub, SubAssign::sub_assign, difference);
operator!(
    BitXor::bitxor,
    BitXorAssign::bitxor_assign,
    symmetric_difference
);

impl<E: FlagEnum> ops::Not for Flags<E> {
    type Output = Self;

    fn not(self) -> Self {
        self.complement()
    }
}

impl<E: FlagEnum> From<E> for Flags<E> {
    fn from(variant: E) -> Self {
        Self::from_bits_truncate(1 << variant.index())
    }
}

impl<E: FlagEnum> FromIterator<E> for Flags<E> {
    fn from_iter<I: IntoIterator<Item = E>>(variants: I) -> Self {
        let variants = variants.into_iter();
        variants.fold(Self::empty(), |flags, variant| flags | variant)
    }
}

impl<E: Copy> Default for Flags<E> {
    fn default() -> Self {
        Self(Members::Bits {
            bits: 0,
            variants: &[],
        })
    }
}

impl<E: Copy + PartialEq> PartialEq for Flags<E> {
    fn eq(&self, other: &Self) -> bool {
        match (self.0, other.0) {
            (Members::Bits { bits, .. }, Members::Bits { bits: others, .. }) => bits == others,
            _ => self.iter().eq(other.iter()),
        }
    }
}

impl<E: Copy + Eq> Eq for Flags<E> {}

impl<E: Copy + hash::Hash> hash::Hash for Flags<E> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        for variant in self {
            variant.hash(state);
        }
    }
}

impl<E: Copy + fmt::Debug> fmt::Debug for Flags<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<E: Copy> IntoIterator for Flags<E> {
    type Item = E;
    type IntoIter = Iter<E>;

    fn into_iter(self) -> Iter<E> {
        self.iter()
    }
}

impl<E: Copy> IntoIterator for &Flags<E> {
    type Item = E;
    type IntoIter = Iter<E>;

    fn into_iter(self) -> Iter<E> {
        self.iter()
    }
}
