//! Finds misspelt words in names, from word lists and from the other names of a project.

mod lists;
mod slips;
mod words;

use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use self::lists::{Tier, english, tier};
use self::slips::each_origin;
pub(crate) use self::words::words;

/// A word in this many different names is the project's own, whatever the lists say.
const WIDELY: usize = 3;
/// Shorter words are as often abbreviations as slips, and longer runs of letters are not words.
const JUDGED: std::ops::RangeInclusive<usize> = 4..=24;
/// How far the best suggestion's score must be ahead of an unrelated one's.
const LEAD: i32 = 2;

/// Whether a lower-case word is English or jargon.
pub(crate) fn is_listed(word: &str) -> bool {
    tier(word).is_some()
}

/// A name with its misspelt words put right.
pub(crate) struct Mended {
    pub(crate) name: String,
    /// The misspelt words, in lower case.
    pub(crate) wrong: Vec<String>,
}

/// The misspelt words among a project's names, each with the word that was meant.
pub(crate) struct Speller(HashMap<String, String>);

impl Speller {
    /// Judges every word of `names`. The `declared` words are right by the project's say.
    pub(crate) fn new<'a>(names: impl IntoIterator<Item = &'a str>, declared: &[String]) -> Self {
        let vocabulary = Vocabulary::new(names, declared);
        let judge = |word: &String| Some((word.clone(), vocabulary.meant(word)?));
        Self(
            vocabulary
                .uses
                .par_iter()
                .filter_map(|(word, _)| judge(word))
                .collect(),
        )
    }

    /// One of the names put right, if it needs it.
    pub(crate) fn mend(&self, name: &str) -> Option<Mended> {
        let mut mended = Mended {
            name: name.to_owned(),
            wrong: Vec::new(),
        };
        for word in words(name).into_iter().rev() {
            let is_acronym =
                word.is_capitals() && word.typed.len() <= 4 && name.contains(char::is_lowercase);
            if let Some(meant) = self.0.get(&word.lower).filter(|_| !is_acronym) {
                mended.name.replace_range(
                    word.start..word.start + word.typed.len(),
                    &word.cased(meant),
                );
                mended.wrong.push(word.lower);
            }
        }
        (!mended.wrong.is_empty()).then_some(mended)
    }
}

struct Vocabulary {
    /// How many different names have each word. Names that differ in numbers or casing count once.
    uses: HashMap<String, usize>,
    declared: HashSet<String>,
    /// Whether so many words are unlisted that the names must be in another language.
    is_foreign: bool,
}

impl Vocabulary {
    fn new<'a>(names: impl IntoIterator<Item = &'a str>, declared: &[String]) -> Self {
        let lower = |name: &str| {
            words(name)
                .into_iter()
                .map(|word| word.lower)
                .collect::<Vec<_>>()
        };
        let names: HashSet<&str> = names.into_iter().collect();
        let names: HashSet<Vec<String>> = names.into_iter().map(lower).collect();
        let mut uses = HashMap::new();
        names
            .into_iter()
            .flatten()
            .for_each(|word| *uses.entry(word).or_default() += 1);
        let declared = declared.iter().flat_map(|entry| lower(entry)).collect();
        let mut vocabulary = Self {
            uses,
            declared,
            is_foreign: false,
        };
        let judged: Vec<&String> = vocabulary
            .uses
            .keys()
            .filter(|word| JUDGED.contains(&word.len()))
            .collect();
        let is_english =
            |word: &str| is_listed(word) || is_joined(word, 3, &|part| is_listed(part));
        let unlisted = judged.iter().filter(|word| !is_english(word)).count();
        vocabulary.is_foreign = unlisted >= 8 && unlisted * 2 > judged.len();
        vocabulary
    }

    fn uses(&self, word: &str) -> usize {
        if self.declared.contains(word) {
            WIDELY
        } else {
            self.uses.get(word).copied().unwrap_or(0)
        }
    }

    fn is_own(&self, word: &str) -> bool {
        self.uses(word) >= WIDELY || (self.uses(word) > 0 && is_listed(word))
    }

    /// How likely a word is to be wanted in a name of this project, if at all.
    fn standing(&self, word: &str) -> Option<i32> {
        let listed = tier(word).map(|tier| match tier {
            Tier::Everyday => 6,
            Tier::Common => 4,
            Tier::Jargon if word.len() > 4 => 4,
            Tier::Jargon | Tier::Ordinary => 2,
            Tier::Uncommon => 1,
            Tier::Rare => -1,
        });
        match self.uses(word) {
            0 => listed.filter(|_| !self.is_foreign),
            1 => listed.map(|listed| listed.max(3) + 3),
            2 => Some(listed.map_or(3, |listed| listed.max(3) + 4)),
            _ => Some(listed.unwrap_or(0).max(3) + 5),
        }
    }

    /// The score that a suggestion needs in order to overrule a word; `None` if nothing can.
    fn bar(&self, word: &str) -> Option<i32> {
        if !JUDGED.contains(&word.len()) || self.uses(word) >= WIDELY {
            return None;
        }
        match tier(word) {
            Some(Tier::Rare) => return Some(11),
            Some(_) => return None,
            None => {}
        }
        let is_familiar = |part: &str| {
            tier(part).is_some_and(|tier| tier <= Tier::Jargon)
                || (part.len() > 2 && self.is_own(part))
        };
        let is_plain =
            |part: &str| is_familiar(part) || tier(part).is_some_and(|tier| tier <= Tier::Ordinary);
        let is_solid =
            |part: &str| is_familiar(part) || (part.len() > 3 && tier(part) == Some(Tier::Common));
        // The dictionary lists the inflections of its own words, so `stoped` gets no excuse here.
        let is_coined = |stem: &str| is_familiar(stem) && english(stem).is_none();
        let is_plural = word
            .strip_suffix('s')
            .is_some_and(|stem| !stem.ends_with(['s', 'y']) && is_plain(stem));
        if is_plural || has_ending(word, &["es", "ed", "ing"], &is_coined) {
            return None;
        }
        if is_joined(word, 3, &is_solid) {
            // Only a likely slip from a much-used word outweighs this, as `material` does `materail`.
            return Some(13);
        }
        let is_derived = has_ending(
            word,
            &["able", "er", "ers", "or", "less", "ness", "ize", "ized"],
            &is_plain,
        ) || ["un", "re", "de", "non", "pre", "anti"]
            .iter()
            .any(|prefix| {
                word.strip_prefix(prefix)
                    .is_some_and(|stem| stem.len() > 3 && is_plain(stem))
            });
        Some(match word.len() {
            _ if is_derived || is_joined(word, 2, &is_plain) => 8,
            4 => 7,
            _ if has_ending(word, &["ed", "ing"], &is_listed) => 6,
            5 | 6 => 4,
            7 => 2,
            _ => 1,
        })
    }

    /// The word that was meant, if this one is wrong and one mending is clearly the best.
    fn meant(&self, word: &str) -> Option<String> {
        let bar = self.bar(word)?;
        let mut scores: BTreeMap<String, i32> = BTreeMap::new();
        each_origin(word, |origin, likelihood| {
            // Two unlisted words that are used as often say nothing about each other.
            let outranks = || is_listed(origin) || self.uses(origin) > self.uses(word);
            if let Some(standing) = self
                .standing(origin)
                .filter(|_| origin.len() > 3 && outranks())
            {
                let score = scores.entry(origin.to_owned()).or_insert(i32::MIN);
                *score = (*score).max(standing + likelihood);
            }
        });
        if scores.is_empty() && word.len() >= 9 && bar == 1 {
            let is_near = |own: &&String| {
                own.len().abs_diff(word.len()) <= 1
                    && own[..2.min(own.len())] == word[..2]
                    && self.is_own(own)
                    && strsim::osa_distance(own, word) == 2
            };
            scores.extend(
                self.uses
                    .keys()
                    .filter(is_near)
                    .map(|own| (own.clone(), bar)),
            );
        }
        let (best, score) = scores
            .iter()
            .max_by_key(|(origin, score)| (**score, std::cmp::Reverse(origin.len())))?;
        let is_rival = |(other, close): (&String, &i32)| {
            score - close < LEAD && !other.starts_with(best) && !best.starts_with(other)
        };
        (*score >= bar && !scores.iter().any(is_rival)).then(|| best.clone())
    }
}

/// Whether a word is up to `most` words run together, as `maxhp` is.
fn is_joined(word: &str, most: usize, is_part: &dyn Fn(&str) -> bool) -> bool {
    (2..word.len().saturating_sub(1))
        .map(|at| word.split_at(at))
        .any(|(head, rest)| {
            // Two-letter words fit almost anywhere, so a longer chain may have none but `id`.
            let is_link = |part: &str| is_part(part) && (part.len() > 2 || part == "id");
            is_part(head)
                && (is_part(rest)
                    || (most > 2 && head.len() > 2 && is_joined(rest, most - 1, &is_link)))
        })
}

/// Whether a word is a stem with one of these endings, which may drop an `e` or double a letter.
fn has_ending(word: &str, endings: &[&str], is_stem: &dyn Fn(&str) -> bool) -> bool {
    endings
        .iter()
        .filter_map(|ending| word.strip_suffix(ending))
        .filter(|stem| stem.len() > 2)
        .any(|stem| {
            let (single, last) = stem.split_at(stem.len() - 1);
            is_stem(stem)
                || is_stem(&format!("{stem}e"))
                || (single.ends_with(last) && is_stem(single))
        })
}
