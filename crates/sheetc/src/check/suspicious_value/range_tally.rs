//! Counts how the two ends of a range compare, and judges the rows in which they are crossed.

use super::range_names::RangeKind;
use crate::diagnostic::MOST_FINDINGS;
use crate::notation::exact::Number;
use crate::schema::Schema;
use crate::spell::Confidence;

/// The maximums that designers type to mean that there is none.
const NO_LIMIT: [Number; 2] = [Number::ZERO, Number::whole(-1)];
/// This many crossed rows may be slips, and so may one for each so many rows that are in order.
const MOST_SLIPS: usize = 2;
const ROWS_PER_SLIP: usize = 50;
/// With more than one crossed row for this many in order, it is the columns' habit.
const ROWS_PER_DOUBT: usize = 8;
/// This many rows seldom all run upward by chance.
const FEWEST_ROWS_FOR_A_DIRECTION: usize = 5;

/// A row whose low end is above its high end. `Place` says where it is.
struct Crossing<Place> {
    place: Place,
    low: Number,
}

/// The rows of one sort, in which a crossing may have one meaning.
struct Rows<Place> {
    ascending: usize,
    crossed: Vec<Crossing<Place>>,
}

impl<Place> Rows<Place> {
    fn new() -> Self {
        Self {
            ascending: 0,
            crossed: Vec::new(),
        }
    }
}

pub(super) struct RangeTally<Place> {
    kind: RangeKind,
    /// Whether only inference says what the two columns hold.
    is_inferred: bool,
    /// Rows that are neither of the sorts below.
    plain: Rows<Place>,
    /// Rows with no positive end. Penalties often run from the mildest to the worst: -5 to -10.
    negative: Rows<Place>,
    /// Rows with one positive end, and 0 or -1 at the other.
    with_marker: Rows<Place>,
    equal: usize,
    /// Whether a row has 0 or -1 at both ends, and so shows that the marker is in use.
    has_unset_row: bool,
    /// The greatest low end of a row that is in order.
    greatest_low: Option<Number>,
}

impl<Place> RangeTally<Place> {
    pub(super) fn new(kind: RangeKind, schema: &Schema) -> Self {
        Self {
            kind,
            is_inferred: schema.inferred,
            plain: Rows::new(),
            negative: Rows::new(),
            with_marker: Rows::new(),
            equal: 0,
            has_unset_row: false,
            greatest_low: None,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, low: Number, high: Number, place: Place) {
        let is_crossed = low > high;
        if !is_crossed && self.greatest_low.is_none_or(|greatest| low > greatest) {
            self.greatest_low = Some(low);
        }
        if low == high {
            self.equal += 1;
            self.has_unset_row |= NO_LIMIT.contains(&high);
            return;
        }
        let smaller = if is_crossed { high } else { low };
        let rows = if low <= Number::ZERO && high <= Number::ZERO {
            &mut self.negative
        } else if NO_LIMIT.contains(&smaller) {
            &mut self.with_marker
        } else {
            &mut self.plain
        };
        if !is_crossed {
            rows.ascending += 1;
        } else if rows.crossed.len() <= MOST_FINDINGS {
            // One more than can be reported shows that the list was cut.
            rows.crossed.push(Crossing { place, low });
        }
    }

    /// The crossed rows that look like slips.
    pub(super) fn suspects(&self) -> Vec<(&Place, Confidence)> {
        let verdicts = [
            (&self.plain, self.confidence(self.plain.crossed.len())),
            (&self.negative, self.confidence_for_negative()),
            (&self.with_marker, self.confidence_for_marker()),
        ];
        let mut suspects = Vec::new();
        for (rows, confidence) in verdicts {
            if let Some(confidence) = confidence {
                suspects.extend(rows.crossed.iter().map(|row| (&row.place, confidence)));
            }
        }
        suspects
    }

    fn ascending(&self) -> usize {
        self.plain.ascending + self.negative.ascending + self.with_marker.ascending
    }

    /// How sure it is that so many crossed rows are slips, and not the columns' habit.
    fn confidence(&self, crossed: usize) -> Option<Confidence> {
        let ascending = self.ascending();
        let in_order = ascending + self.equal;
        // Unknown columns that cross again and again hold something else in some rows, such as a
        // chance and a level.
        let is_small_share = !self.is_inferred && crossed * ROWS_PER_SLIP <= in_order;
        let is_rare = crossed <= MOST_SLIPS || is_small_share;
        let is_outnumbered = match self.kind {
            RangeKind::Bounds | RangeKind::Steps => crossed <= ascending.max(1),
            RangeKind::Ends => crossed * FEWEST_ROWS_FOR_A_DIRECTION <= ascending,
        };
        if !is_outnumbered {
            return None;
        }
        if is_rare && self.kind == RangeKind::Steps {
            return Some(Confidence::Doubtful);
        }
        if is_rare {
            return Some(Confidence::Sure);
        }
        (crossed * ROWS_PER_DOUBT <= in_order).then_some(Confidence::Doubtful)
    }

    /// Only other negative rows show which way such a range runs.
    fn confidence_for_negative(&self) -> Option<Confidence> {
        let crossed = self.negative.crossed.len();
        if crossed >= self.negative.ascending {
            return None;
        }
        self.confidence(crossed + self.plain.crossed.len())
    }

    /// `5, 0` is `0, 5` swapped only where no other row uses the marker. The last of some tiers
    /// has no limit, and is known by having the greatest start.
    fn confidence_for_marker(&self) -> Option<Confidence> {
        let [only] = &self.with_marker.crossed[..] else {
            return None;
        };
        let is_last_tier = self.greatest_low.is_none_or(|greatest| only.low > greatest);
        let others_start_there = self.with_marker.ascending >= MOST_SLIPS;
        let may_be_marker = self.has_unset_row || (is_last_tier && self.plain.ascending > 0);
        if others_start_there && !may_be_marker {
            return self.confidence(1 + self.plain.crossed.len());
        }
        let has_direction = self.ascending() >= FEWEST_ROWS_FOR_A_DIRECTION;
        (has_direction && !is_last_tier).then_some(Confidence::Doubtful)
    }
}
