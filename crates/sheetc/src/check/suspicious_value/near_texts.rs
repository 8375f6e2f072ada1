//! Finds the known texts that are one slip from another, without comparing it with them all.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::spell::Slip;

/// A slip cannot change both ends of a text of three characters or more.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum End {
    First(char),
    Last(char),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Outline {
    end: End,
    length: usize,
}

pub(super) struct NearTexts<'a> {
    by_outline: HashMap<Outline, Vec<&'a str>, RandomState>,
}

impl<'a> NearTexts<'a> {
    pub(super) fn new(known: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_outline: HashMap<_, Vec<_>, _> = HashMap::default();
        for text in known {
            let length = text.chars().count();
            for end in ends(text) {
                let outline = Outline { end, length };
                by_outline.entry(outline).or_default().push(text);
            }
        }
        Self { by_outline }
    }

    /// Each known text that a slip turns into `typed`, with that slip. One may come twice.
    pub(super) fn origins(&self, typed: &str) -> Vec<(&'a str, Slip)> {
        let typed_length = typed.chars().count();
        let mut origins = Vec::new();
        for end in ends(typed) {
            for length in typed_length - 1..=typed_length + 1 {
                let alike = self.by_outline.get(&Outline { end, length });
                for known in alike.into_iter().flatten() {
                    if let Some(slip) = Slip::between(typed, known) {
                        origins.push((*known, slip));
                    }
                }
            }
        }
        origins
    }
}

fn ends(text: &str) -> impl Iterator<Item = End> {
    let first = text.chars().next().map(End::First);
    let last = text.chars().next_back().map(End::Last);
    first.into_iter().chain(last)
}
