//! Reads a pack into columns that borrow its bytes, and refuses any value that cannot be read.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::error::{Fault, LoadError};
use super::schema::{Schema, Table, Type};
use super::values::{RowId, Values};
use crate::builtin::pack_header::{HEADER_LENGTH, Header};
use crate::builtin::{Date, DateTime};

const FIRST_DAY: Date = Date::ymd(1, 1, 1);
const LAST_DAY: Date = Date::ymd(9999, 12, 31);
const DAYS: RangeInclusive<i32> = FIRST_DAY.0..=LAST_DAY.0;
const MOMENTS: RangeInclusive<i64> =
    DateTime::at(FIRST_DAY, 0, 0, 0, 0).0..=DateTime::at(LAST_DAY, 23, 59, 59, 999).0;

/// The rows of a table with no columns take no bytes, so the pack's length cannot limit them.
const MOST_EMPTY_VALUES: usize = 1 << 21;

/// The ordinal of a group that has no row.
const NO_ROW: u32 = u32::MAX;

pub(super) struct Pack<'a> {
    pub(super) shared_hash: u64,
    pub(super) tables: Vec<PackTable<'a>>,
}

pub(super) struct PackTable<'a> {
    pub(super) row_count: u32,
    /// A reference, and the first row of a group, is a `RowId` that holds a position.
    pub(super) columns: Vec<Values<'a>>,
}

pub(super) fn parse<'a>(schema: &Schema, bytes: &'a [u8]) -> Result<Pack<'a>, LoadError> {
    let header = Header::read(bytes).map_err(LoadError::of_header)?;
    if header.schema_hash != schema.hash {
        return Err(LoadError::OtherSchema {
            expected: schema.hash,
            found: header.schema_hash,
        });
    }
    if header.table_count as usize != schema.tables.len() {
        return Err(Fault::TableCount.in_pack());
    }
    let mut parser = Parser {
        schema,
        rest: &bytes[HEADER_LENGTH..],
        most_values: bytes.len().max(MOST_EMPTY_VALUES),
        family_starts: Vec::new(),
    };
    let row_counts = parser.take(header.table_count, size_of::<u32>());
    let row_counts: Vec<u32> = words(row_counts.map_err(Fault::in_pack)?).collect();
    let families = schema.families.iter();
    parser.family_starts = families.map(|it| starts(it, &row_counts)).collect();

    let mut tables = Vec::new();
    for (table, row_count) in schema.tables.iter().zip(row_counts) {
        tables.push(parser.table(table, row_count)?);
    }
    if !parser.rest.is_empty() {
        return Err(Fault::LeftOver.in_pack());
    }
    Ok(Pack {
        shared_hash: header.shared_hash,
        tables,
    })
}

/// The ordinal of each member's first row, and then the number of rows.
fn starts(members: &[usize], row_counts: &[u32]) -> Vec<u64> {
    let mut starts = vec![0];
    for (position, member) in members.iter().enumerate() {
        starts.push(starts[position] + u64::from(row_counts[*member]));
    }
    starts
}

fn chunks<const N: usize>(bytes: &[u8]) -> impl Iterator<Item = [u8; N]> + Clone {
    let chunks = bytes.chunks_exact(N);
    chunks.map(|chunk| chunk.first_chunk().copied().unwrap_or([0; N]))
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> + Clone {
    chunks(bytes).map(u32::from_le_bytes)
}

/// Whether some words never fall. With no early exit, the compiler compares several at a time.
fn is_sorted(bytes: &[u8]) -> bool {
    let later = bytes.get(size_of::<u32>()..).unwrap_or_default();
    let pairs = words(bytes).zip(words(later));
    pairs.filter(|(earlier, later)| earlier > later).count() == 0
}

fn require(condition: bool, fault: Fault) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(fault) }
}

struct Parser<'s, 'a> {
    schema: &'s Schema,
    rest: &'a [u8],
    most_values: usize,
    family_starts: Vec<Vec<u64>>,
}

impl<'a> Parser<'_, 'a> {
    fn take(&mut self, count: u32, width: usize) -> Result<&'a [u8], Fault> {
        let length = (count as usize).checked_mul(width);
        let halves = length.and_then(|length| self.rest.split_at_checked(length));
        let (taken, rest) = halves.ok_or(Fault::TooShort)?;
        self.rest = rest;
        Ok(taken)
    }

    fn table(&mut self, table: &Table, row_count: u32) -> Result<PackTable<'a>, LoadError> {
        if table.is_singleton && row_count != 1 {
            return Err(Fault::Singleton.in_table(table));
        }
        if row_count as usize > self.most_values {
            return Err(Fault::TooMany.in_table(table));
        }
        let mut columns = Vec::new();
        for (position, column) in table.columns.iter().enumerate() {
            let values = self.values(&column.ty, row_count);
            columns.push(values.map_err(|fault| fault.in_column(table, position))?);
        }
        Ok(PackTable { row_count, columns })
    }

    fn values(&mut self, ty: &Type, count: u32) -> Result<Values<'a>, Fault> {
        require(count as usize <= self.most_values, Fault::TooMany)?;
        let mut values = Values {
            count,
            ..Values::default()
        };
        match *ty {
            Type::Bool | Type::Number(_) | Type::Date | Type::DateTime | Type::Enum(_) => {
                values.numbers = self.take(count, ty.width())?.into();
                check_numbers(ty, &values.numbers)?;
            }
            Type::Text => self.texts(&mut values)?,
            Type::Option(element) | Type::List(element) | Type::Flags(element) => {
                let length = self.ends(&mut values)?;
                values.parts.push(self.values(element, length)?);
                check_lists(ty, &values)?;
            }
            Type::Array(element, length) => {
                let length = count.checked_mul(length).ok_or(Fault::TooMany)?;
                values.parts.push(self.values(element, length)?);
            }
            Type::Struct(fields) => {
                for field in fields {
                    values.parts.push(self.values(field, count)?);
                }
            }
            Type::Union(variants) => self.unions(variants, &mut values)?,
            Type::Row(family) => values.numbers = self.rows(family, count, None)?,
            Type::Group(lookup) => {
                let family = self.schema.lookups[lookup].family;
                values.numbers = self.rows(family, count, Some(NO_ROW))?;
            }
        }
        Ok(values)
    }

    /// Reads where each text or list ends, and gives the length of them all.
    fn ends(&mut self, values: &mut Values<'a>) -> Result<u32, Fault> {
        let ends = self.take(values.count, size_of::<u32>())?;
        require(is_sorted(ends), Fault::Bounds)?;
        values.numbers = ends.into();
        Ok(ends.last_chunk().copied().map_or(0, u32::from_le_bytes))
    }

    fn texts(&mut self, values: &mut Values<'a>) -> Result<(), Fault> {
        let length = self.ends(values)?;
        let text = std::str::from_utf8(self.take(length, 1)?).map_err(|_| Fault::Utf8)?;
        values.text = text.into();
        let mut ends = words(&values.numbers);
        let is_whole = text.is_ascii() || ends.all(|end| text.is_char_boundary(end as usize));
        require(is_whole, Fault::Utf8)
    }

    fn unions(&mut self, variants: &[Type], values: &mut Values<'a>) -> Result<(), Fault> {
        let mut counts = vec![0; variants.len()];
        for variant in words(self.take(values.count, size_of::<u32>())?) {
            let count = counts.get_mut(variant as usize).ok_or(Fault::Variant)?;
            values.push_variant(variant, *count);
            *count += 1;
        }
        for (fields, count) in variants.iter().zip(counts) {
            values.parts.push(self.values(fields, count)?);
        }
        Ok(())
    }

    /// Reads ordinals as tables and positions. The ordinal `none` stands for no row.
    fn rows(
        &mut self,
        family: usize,
        count: u32,
        none: Option<u32>,
    ) -> Result<Cow<'a, [u8]>, Fault> {
        let ordinals = self.take(count, size_of::<u32>())?;
        let mut rows = Vec::with_capacity(count as usize * size_of::<RowId>());
        for ordinal in words(ordinals) {
            let row = if Some(ordinal) == none {
                RowId::NONE
            } else {
                self.row(family, ordinal.into()).ok_or(Fault::Row)?
            };
            rows.extend_from_slice(&row.bits().to_le_bytes());
        }
        Ok(rows.into())
    }

    #[inline]
    fn row(&self, family: usize, ordinal: u64) -> Option<RowId> {
        let starts = &self.family_starts[family];
        let member = starts[1..].partition_point(|end| *end <= ordinal);
        let table = *self.schema.families[family].get(member)?;
        Some(RowId::new(table as u32, (ordinal - starts[member]) as u32))
    }
}

fn check_numbers(ty: &Type, bytes: &[u8]) -> Result<(), Fault> {
    match *ty {
        Type::Bool => require(bytes.iter().max() <= Some(&1), Fault::Bool),
        Type::Enum(variants) => require(words(bytes).max() < Some(variants), Fault::Variant),
        Type::Date => {
            let mut days = chunks(bytes).map(i32::from_le_bytes);
            require(days.all(|day| DAYS.contains(&day)), Fault::Date)
        }
        Type::DateTime => {
            let mut moments = chunks(bytes).map(i64::from_le_bytes);
            require(moments.all(|it| MOMENTS.contains(&it)), Fault::Date)
        }
        _ => Ok(()),
    }
}

fn check_lists(ty: &Type, lists: &Values<'_>) -> Result<(), Fault> {
    let mut spans = (0..lists.count).map(|at| lists.span(at));
    match ty {
        Type::Option(_) => require(spans.all(|span| span.len() <= 1), Fault::Option),
        Type::Flags(_) => {
            let mut sets = spans.map(|span| span.map(|at| lists.part(0).word(at)));
            let is_sound = sets.all(|set| set.is_sorted_by(|a, b| a < b));
            require(is_sound, Fault::Flags)
        }
        _ => Ok(()),
    }
}
