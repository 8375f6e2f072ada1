//! A column as pages of slots, and the drafts from which a load makes new ones.

use std::ops::Range;

use super::schema::Type;
use super::values::Values;

/// A changed value costs a page of this many slots, and a new list of its column's pages.
pub(super) const PAGE_SLOTS: u32 = 512;

/// If a page's segments are shorter than this on average, its values are copied one by one.
const SHORTEST_MEAN_SEGMENT: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Page {
    /// Those of `values`, held here so that reading a number follows one pointer fewer.
    numbers: &'static [u8],
    values: &'static Values<'static>,
}

/// A value for each slot of a table.
#[derive(Clone, Copy, Default)]
pub(super) struct Pages(&'static [Page]);

impl Pages {
    /// The page that holds a slot's value, and its position there.
    #[inline]
    pub(super) fn cell(self, slot: u32) -> Option<(&'static Values<'static>, u32)> {
        let values = self.0.get((slot / PAGE_SLOTS) as usize)?.values;
        let at = slot % PAGE_SLOTS;
        (at < values.count).then_some((values, at))
    }

    /// The same for a slot that the version is known to have.
    #[inline]
    pub(super) fn known_cell(self, slot: u32) -> (&'static Values<'static>, u32) {
        let page = self.0[(slot / PAGE_SLOTS) as usize];
        (page.values, slot % PAGE_SLOTS)
    }

    #[inline]
    pub(super) fn bytes<const N: usize>(self, slot: u32) -> Option<[u8; N]> {
        let page = self.0.get((slot / PAGE_SLOTS) as usize)?;
        let start = (slot % PAGE_SLOTS) as usize * N;
        page.numbers.get(start..start + N)?.first_chunk().copied()
    }
}

/// Slots that follow each other, and whose values come from one place.
pub(super) struct Segment {
    pub(super) slots: Range<u32>,
    /// The position in the pack of the first one's row. `None` for rows that the pack lacks.
    pub(super) position: Option<u32>,
}

/// Where the values of one page come from.
enum PageSource {
    Segments(Vec<Segment>),
    /// The position in the pack of each slot's row, where segments would be very short.
    Scattered(Vec<u32>),
}

impl PageSource {
    fn new(first_slot: u32, positions: &[Option<u32>]) -> Self {
        let segments = segments(first_slot, positions);
        let is_scattered = segments.len() * SHORTEST_MEAN_SEGMENT > positions.len();
        if is_scattered && positions.iter().all(Option::is_some) {
            return Self::Scattered(positions.iter().flatten().copied().collect());
        }
        Self::Segments(segments)
    }
}

/// The source of each page of a table.
pub(super) struct PageLayout(Vec<PageSource>);

impl PageLayout {
    /// `slots` has the slot of each row of the pack.
    pub(super) fn new(slots: &[u32], slot_count: u32) -> Self {
        let mut positions = vec![None; slot_count as usize];
        for (position, slot) in (0..).zip(slots) {
            positions[*slot as usize] = Some(position);
        }
        let pages = (0..).zip(positions.chunks(PAGE_SLOTS as usize));
        let pages = pages.map(|(page, positions)| PageSource::new(page * PAGE_SLOTS, positions));
        Self(pages.collect())
    }
}

fn segments(first_slot: u32, positions: &[Option<u32>]) -> Vec<Segment> {
    let mut segments = Vec::new();
    let mut start = first_slot;
    for run in positions.chunk_by(|a, b| a.map(|position| position + 1) == *b) {
        let end = start + run.len() as u32;
        segments.push(Segment {
            slots: start..end,
            position: run[0],
        });
        start = end;
    }
    segments
}

/// A column of the next version. It leaks nothing until it is kept.
pub(super) struct DraftColumn {
    old: Pages,
    /// The pages that differ from the old ones, with their positions.
    changed: Vec<(usize, Values<'static>)>,
}

impl DraftColumn {
    pub(super) fn new(ty: &Type, column: &Values<'_>, layout: &PageLayout, old: Pages) -> Self {
        let mut changed = Vec::new();
        for (position, source) in layout.0.iter().enumerate() {
            let page = match source {
                PageSource::Segments(segments) => gather(ty, column, segments, old),
                PageSource::Scattered(positions) => pick(ty, column, positions),
            };
            if old.0.get(position).map(|old| old.values) != Some(&page) {
                changed.push((position, page));
            }
        }
        Self { old, changed }
    }

    pub(super) fn is_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The page that will hold a slot's value, and its position there.
    pub(super) fn cell(&self, slot: u32) -> (&Values<'static>, u32) {
        let page = (slot / PAGE_SLOTS) as usize;
        match self.changed.binary_search_by_key(&page, |it| it.0) {
            Ok(found) => (&self.changed[found].1, slot % PAGE_SLOTS),
            Err(_) => self.old.known_cell(slot),
        }
    }

    pub(super) fn keep(self) -> Pages {
        if !self.is_changed() {
            return self.old;
        }
        let mut pages = self.old.0.to_vec();
        for (position, mut values) in self.changed {
            values.shrink_to_fit();
            let values: &'static Values<'static> = Box::leak(Box::new(values));
            let page = Page {
                numbers: &values.numbers,
                values,
            };
            match pages.get_mut(position) {
                Some(old) => *old = page,
                None => pages.push(page),
            }
        }
        Pages(Box::leak(pages.into_boxed_slice()))
    }
}

/// One page, from the pack's column and, for the rows that it lacks, from the old page.
fn gather(ty: &Type, column: &Values<'_>, segments: &[Segment], old: Pages) -> Values<'static> {
    let mut page = Values::empty(ty);
    for segment in segments {
        let (source, start) = match segment.position {
            Some(position) => (column, position),
            None => old.known_cell(segment.slots.start),
        };
        page.append(ty, source, start..start + segment.slots.len() as u32);
    }
    page
}

/// One page, from values that are scattered over the pack's column.
fn pick(ty: &Type, column: &Values<'_>, positions: &[u32]) -> Values<'static> {
    let mut page = Values::empty(ty);
    match (ty, ty.width()) {
        (Type::Text, _) => pick_texts(&mut page, column, positions),
        (Type::Bool | Type::Number(_), 1) => pick_numbers::<1>(&mut page, column, positions),
        (Type::Number(_), 2) => pick_numbers::<2>(&mut page, column, positions),
        (Type::Number(_) | Type::Date | Type::Enum(_), 4) => {
            pick_numbers::<4>(&mut page, column, positions);
        }
        (Type::Number(_) | Type::DateTime | Type::Row(_), 8) => {
            pick_numbers::<8>(&mut page, column, positions);
        }
        _ => {
            for &at in positions {
                page.append(ty, column, at..at + 1);
            }
        }
    }
    page
}

fn pick_numbers<const N: usize>(page: &mut Values<'_>, column: &Values<'_>, positions: &[u32]) {
    let numbers: Vec<[u8; N]> = positions.iter().map(|at| column.bytes(*at)).collect();
    page.numbers = numbers.into_flattened().into();
    page.count = positions.len() as u32;
}

fn pick_texts(page: &mut Values<'_>, column: &Values<'_>, positions: &[u32]) {
    // Finding all the texts before copying any lets the cache misses overlap.
    let texts: Vec<&str> = positions.iter().map(|at| column.text(*at)).collect();
    let mut ends = Vec::with_capacity(texts.len());
    let mut end = 0;
    for text in &texts {
        end += text.len() as u32;
        ends.push(end.to_le_bytes());
    }
    page.numbers = ends.into_flattened().into();
    page.text = texts.concat().into();
    page.count = positions.len() as u32;
}
