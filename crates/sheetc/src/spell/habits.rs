//! The ways in which a project writes words that no list has, and how often it uses each.

use super::Bits;

/// Until a project has many more words than this, it is taken to be much like any other.
const WEIGHT_OF_OTHER_PROJECTS: f32 = 10.0;

/// A way in which an unlisted word can be meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    /// Whole words run together: `mindmg`.
    Glued,
    /// With stumps or single letters: `equiv`, `xscale`.
    Clipped,
    /// Chinese, Japanese or Korean: `zongmen`.
    Romanised,
    /// A name, or a word of another language: `goblyn`.
    Invented,
}

impl Habit {
    pub(super) const ALL: [Self; 4] = [Self::Glued, Self::Clipped, Self::Romanised, Self::Invented];

    /// Its share of the words in the names of a usual project.
    fn usual_share(self) -> f32 {
        match self {
            Self::Glued => 0.04,
            Self::Clipped | Self::Invented => 0.015,
            Self::Romanised => 0.01,
        }
    }

    /// Even the tidiest project may do anything once, but few romanise only one word.
    fn greatest_cost(self) -> Bits {
        match self {
            Self::Glued | Self::Clipped | Self::Invented => 10.0,
            Self::Romanised => 12.0,
        }
    }
}

/// The default is a project of which nothing is known.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    words: usize,
    by_habit: [usize; Habit::ALL.len()],
}

impl Habits {
    /// Counts a word, which has no habit if it is listed.
    pub(super) fn add(&mut self, habit: Option<Habit>) {
        self.words += 1;
        if let Some(habit) = habit {
            self.by_habit[habit as usize] += 1;
        }
    }

    /// The habits of the other words, since a word must not vouch for itself.
    pub(super) fn without_one(mut self, habit: Option<Habit>) -> Self {
        if let Some(habit) = habit {
            let count = &mut self.by_habit[habit as usize];
            *count = count.saturating_sub(1);
        }
        self
    }

    /// How unlikely it is that a word of this project is written in one way.
    pub(super) fn cost(&self, habit: Habit) -> Bits {
        let seen = self.by_habit[habit as usize] as f32;
        let expected = habit.usual_share() * WEIGHT_OF_OTHER_PROJECTS;
        let share = (seen + expected) / (self.words as f32 + WEIGHT_OF_OTHER_PROJECTS);
        (-share.log2()).min(habit.greatest_cost())
    }
}
