//! Values of one type as a tree of flat arrays: a whole column of a pack, or a page of a version.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::schema::Type;

/// A row of any table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RowId {
    pub(crate) table: u32,
    /// In a pack that is not linked yet, this is the row's position instead.
    pub(crate) slot: u32,
}

impl RowId {
    /// What a pack has for the first row of a group that has none, and an index for no row.
    pub(super) const NONE: Self = Self::new(u32::MAX, u32::MAX);

    #[inline]
    pub(crate) const fn new(table: u32, slot: u32) -> Self {
        Self { table, slot }
    }

    #[inline]
    pub(crate) const fn from_le_bytes(bytes: [u8; 8]) -> Self {
        let bits = u64::from_le_bytes(bytes);
        Self::new((bits >> u32::BITS) as u32, bits as u32)
    }

    #[inline]
    pub(super) const fn bits(self) -> u64 {
        (self.table as u64) << u32::BITS | self.slot as u64
    }
}

/// The array at a position, given how to read an element at its own.
#[inline]
pub(crate) fn array<T, const N: usize>(at: u32, element: impl Fn(u32) -> T) -> [T; N] {
    core::array::from_fn(|index| element(at * N as u32 + index as u32))
}

/// The rows that a `Rows` value names. Equal groups are one allocation, so addresses are compared.
#[derive(Clone)]
pub(super) struct Group(pub(super) Arc<[RowId]>);

impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Values<'a> {
    pub(super) count: u32,
    /// For each value: itself, where its text or its list ends, or its variant and then its position
    /// among the values of that variant.
    pub(super) numbers: Cow<'a, [u8]>,
    pub(super) text: Cow<'a, str>,
    pub(super) groups: Vec<Group>,
    /// The values of each of `Type::parts`.
    pub(super) parts: Vec<Values<'a>>,
}

impl<'a> Values<'a> {
    /// The bytes of a number.
    #[inline]
    pub(crate) fn bytes<const N: usize>(&self, at: u32) -> [u8; N] {
        let mut bytes = [0; N];
        bytes.copy_from_slice(self.numbers_of(at..at + 1, N));
        bytes
    }

    #[inline]
    pub(super) fn numbers_of(&self, range: Range<u32>, width: usize) -> &[u8] {
        &self.numbers[range.start as usize * width..range.end as usize * width]
    }

    #[inline]
    pub(super) fn word(&self, at: u32) -> u32 {
        u32::from_le_bytes(self.bytes(at))
    }

    /// Where a text or a list starts, which is where the one before it ends.
    #[inline]
    fn start(&self, at: u32) -> u32 {
        at.checked_sub(1).map_or(0, |before| self.word(before))
    }

    /// The positions of a list's elements in part 0.
    #[inline]
    pub(super) fn span(&self, at: u32) -> Range<u32> {
        self.start(at)..self.word(at)
    }

    /// The position of an option's value in part 0.
    #[inline]
    pub(crate) fn present(&self, at: u32) -> Option<u32> {
        self.span(at).next()
    }

    #[inline]
    pub(crate) fn text(&self, at: u32) -> &str {
        let span = self.span(at);
        &self.text[span.start as usize..span.end as usize]
    }

    #[inline]
    pub(crate) fn row(&self, at: u32) -> RowId {
        RowId::from_le_bytes(self.bytes(at))
    }

    /// A union's variant, the values of that variant's fields, and its position among those.
    #[inline]
    pub(crate) fn variant(&self, at: u32) -> (usize, &Self, u32) {
        let bits = u64::from_le_bytes(self.bytes(at));
        let variant = bits as u32 as usize;
        (variant, &self.parts[variant], (bits >> u32::BITS) as u32)
    }

    #[inline]
    pub(crate) fn part(&self, position: usize) -> &Self {
        &self.parts[position]
    }

    pub(super) fn empty(ty: &Type) -> Self {
        Self {
            parts: ty.parts().iter().map(Self::empty).collect(),
            ..Self::default()
        }
    }

    /// Copies some of `source`'s values to the end.
    pub(super) fn append(&mut self, ty: &Type, source: &Values<'_>, range: Range<u32>) {
        self.count += range.end - range.start;
        match *ty {
            Type::Text => {
                let span = self.append_ends(source, range, self.text.len() as u32);
                let text = &source.text[span.start as usize..span.end as usize];
                self.text.to_mut().push_str(text);
            }
            Type::Option(element) | Type::List(element) | Type::Flags(element) => {
                let span = self.append_ends(source, range, self.parts[0].count);
                self.parts[0].append(element, source.part(0), span);
            }
            Type::Array(element, length) => {
                let span = range.start * length..range.end * length;
                self.parts[0].append(element, source.part(0), span);
            }
            Type::Struct(fields) => {
                for (position, field) in fields.iter().enumerate() {
                    self.parts[position].append(field, source.part(position), range.clone());
                }
            }
            Type::Union(variants) => {
                for at in range {
                    let (variant, fields, position) = source.variant(at);
                    self.push_variant(variant as u32, self.parts[variant].count);
                    self.parts[variant].append(&variants[variant], fields, position..position + 1);
                }
            }
            Type::Group(_) => {
                let groups = &source.groups[range.start as usize..range.end as usize];
                self.groups.extend_from_slice(groups);
            }
            _ => {
                let numbers = source.numbers_of(range, ty.width());
                self.numbers.to_mut().extend_from_slice(numbers);
            }
        }
    }

    pub(super) fn push_variant(&mut self, variant: u32, position: u32) {
        let numbers = self.numbers.to_mut();
        numbers.extend(variant.to_le_bytes());
        numbers.extend(position.to_le_bytes());
    }

    /// Copies the ends of texts or lists that will start at `start`, and gives their span in `source`.
    fn append_ends(&mut self, source: &Values<'_>, range: Range<u32>, start: u32) -> Range<u32> {
        let span = source.start(range.start)..source.start(range.end);
        let numbers = self.numbers.to_mut();
        let old_length = numbers.len();
        numbers.extend_from_slice(source.numbers_of(range, size_of::<u32>()));
        // Copying them and then moving them in place lets the compiler move several at a time.
        for end in numbers[old_length..].chunks_exact_mut(size_of::<u32>()) {
            if let Some(end) = end.first_chunk_mut() {
                *end = (u32::from_le_bytes(*end) - span.start + start).to_le_bytes();
            }
        }
        span
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.numbers.to_mut().shrink_to_fit();
        self.text.to_mut().shrink_to_fit();
        self.groups.shrink_to_fit();
        self.parts.iter_mut().for_each(Self::shrink_to_fit);
    }

    /// Calls `visit` with one value, and then with all that it is made of.
    pub(super) fn walk(&self, ty: &Type, at: u32, visit: &mut impl FnMut(&Type, &Self, u32)) {
        visit(ty, self, at);
        match *ty {
            Type::Option(element) | Type::List(element) | Type::Flags(element) => {
                for position in self.span(at) {
                    self.part(0).walk(element, position, visit);
                }
            }
            Type::Array(element, length) => {
                for position in at * length..(at + 1) * length {
                    self.part(0).walk(element, position, visit);
                }
            }
            Type::Struct(fields) => {
                for (field, values) in fields.iter().zip(&self.parts) {
                    values.walk(field, at, visit);
                }
            }
            Type::Union(variants) => {
                let (variant, fields, position) = self.variant(at);
                fields.walk(&variants[variant], position, visit);
            }
            _ => {}
        }
    }
}
