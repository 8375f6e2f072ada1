//! Counts which of two ways to write a value the cells of some columns show.

use std::marker::PhantomData;
use std::sync::OnceLock;

use crate::diagnostic::Col;
use crate::sheet::Cell;
use crate::structure::Region;

/// One of two ways to write a value, such as with a decimal point or a decimal comma.
pub(super) trait Habit: Copy + PartialEq {
    const FIRST: Self;
    const SECOND: Self;

    /// The habit without which a text makes no sense.
    fn shown_by(text: &str) -> Option<Self>;
}

/// How many cells show each habit.
#[derive(Clone, Copy, Default)]
pub(super) struct HabitCounts {
    first: usize,
    second: usize,
}

impl HabitCounts {
    pub(super) fn of<H: Habit>(self, habit: H) -> usize {
        if habit == H::FIRST {
            self.first
        } else {
            self.second
        }
    }
}

/// The columns that may show a habit. Each is scanned at most once, and only if it is asked about.
pub(super) struct HabitSurvey<'a, H> {
    columns: Vec<SurveyedColumn<'a>>,
    habit: PhantomData<H>,
}

struct SurveyedColumn<'a> {
    region: &'a Region,
    col: Col,
    counts: OnceLock<HabitCounts>,
}

impl<H> Default for HabitSurvey<'_, H> {
    fn default() -> Self {
        Self {
            columns: Vec::new(),
            habit: PhantomData,
        }
    }
}

impl<'a, H: Habit> HabitSurvey<'a, H> {
    pub(super) fn add(&mut self, region: &'a Region, cols: &[Col]) {
        self.columns.extend(cols.iter().map(|col| SurveyedColumn {
            region,
            col: *col,
            counts: OnceLock::new(),
        }));
    }

    /// The habit of a column or, if that shows none, of the sheet, unless both habits are shown.
    pub(super) fn settle(&self, col: Col) -> Option<H> {
        let mut counts = self.in_column(col);
        if counts.first == 0 && counts.second == 0 {
            counts = self.in_sheet();
        }
        match (counts.first, counts.second) {
            (1.., 0) => Some(H::FIRST),
            (0, 1..) => Some(H::SECOND),
            _ => None,
        }
    }

    pub(super) fn in_column(&self, col: Col) -> HabitCounts {
        let column = self.columns.iter().find(|column| column.col == col);
        column.map(SurveyedColumn::counts::<H>).unwrap_or_default()
    }

    pub(super) fn in_sheet(&self) -> HabitCounts {
        let mut total = HabitCounts::default();
        for counts in self.columns.iter().map(SurveyedColumn::counts::<H>) {
            total.first += counts.first;
            total.second += counts.second;
        }
        total
    }
}

impl SurveyedColumn<'_> {
    fn counts<H: Habit>(&self) -> HabitCounts {
        *self.counts.get_or_init(|| self.scan::<H>())
    }

    fn scan<H: Habit>(&self) -> HabitCounts {
        let mut counts = HabitCounts::default();
        for row in self.region.all_record_rows() {
            let Cell::Text(text) = row.get(self.col) else {
                continue;
            };
            match H::shown_by(text) {
                Some(habit) if habit == H::FIRST => counts.first += 1,
                Some(_) => counts.second += 1,
                None => {}
            }
        }
        counts
    }
}
