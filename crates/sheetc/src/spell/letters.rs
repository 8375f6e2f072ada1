//! How much a run of letters looks like an English word, as an invented name does and a slip
//! seldom does.

use std::iter;
use std::sync::LazyLock;

use super::Bits;
use super::lists::COMMON_WORDS;

/// The 26 letters, and the edge of a word.
const SYMBOLS: usize = 27;
const EDGE: usize = 26;
/// Invented names are freer than English, so a letter's chance is blended from what follows two
/// letters, what follows one, and pure chance.
const WEIGHT_OF_TWO: f32 = 0.55;
const WEIGHT_OF_ONE: f32 = 0.35;
const WEIGHT_OF_CHANCE: f32 = 0.1;

/// There are so many names to invent that none is likelier than this.
const LIKELIEST_NAME: Bits = 14.0;
/// About half of what looks like English is English, and so is not invented.
const NOT_A_WORD: Bits = 1.0;

static ENGLISH: LazyLock<Sequences> = LazyLock::new(Sequences::of_common_words);

/// How unlikely it is that an invented word is these lower-case ASCII letters.
pub(super) fn cost_as_invented(word: &str) -> Bits {
    let chances = steps(word).map(|step| ENGLISH.chance(step));
    let cost: Bits = chances.map(|chance| -chance.log2()).sum();
    cost.max(LIKELIEST_NAME) + NOT_A_WORD
}

/// A symbol of a word, with the two before it.
#[derive(Clone, Copy)]
struct Step {
    second_last: usize,
    last: usize,
    next: usize,
}

impl Step {
    fn pair(self) -> usize {
        self.second_last * SYMBOLS + self.last
    }
}

fn steps(word: &str) -> impl Iterator<Item = Step> {
    let letters = word.bytes().map(|letter| usize::from(letter - b'a'));
    let mut step = Step {
        second_last: EDGE,
        last: EDGE,
        next: EDGE,
    };
    letters.chain(iter::once(EDGE)).map(move |next| {
        step = Step {
            second_last: step.last,
            last: step.next,
            next,
        };
        step
    })
}

/// How often each symbol comes next.
#[derive(Clone, Default)]
struct Followers {
    counts: [f32; SYMBOLS],
    total: f32,
}

impl Followers {
    fn add(&mut self, next: usize) {
        self.counts[next] += 1.0;
        self.total += 1.0;
    }

    fn share(&self, next: usize) -> f32 {
        self.counts[next] / self.total.max(1.0)
    }
}

struct Sequences {
    after_one: Vec<Followers>,
    after_two: Vec<Followers>,
}

impl Sequences {
    fn of_common_words() -> Self {
        let mut sequences = Self {
            after_one: vec![Followers::default(); SYMBOLS],
            after_two: vec![Followers::default(); SYMBOLS * SYMBOLS],
        };
        for step in COMMON_WORDS.iter().flat_map(|word| steps(word.text)) {
            sequences.after_one[step.last].add(step.next);
            sequences.after_two[step.pair()].add(step.next);
        }
        sequences
    }

    fn chance(&self, step: Step) -> f32 {
        WEIGHT_OF_TWO * self.after_two[step.pair()].share(step.next)
            + WEIGHT_OF_ONE * self.after_one[step.last].share(step.next)
            + WEIGHT_OF_CHANCE / SYMBOLS as f32
    }
}
