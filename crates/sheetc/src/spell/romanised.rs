//! Chinese, Japanese and Korean written in Latin letters, as in `zongmen`, `kougeki` and `ganghwa`.

use super::{Bits, IMPOSSIBLE};

/// No syllable has more letters than `zhuang`.
const LONGEST_SYLLABLE: usize = 6;

/// Some starts of syllables, and the rests that may follow any of them. `-` stands for no start.
struct Syllables {
    starts: &'static str,
    rests: &'static str,
}

struct Romanisation {
    syllables: &'static [Syllables],
    /// The more syllables a language has, the less likely each is.
    syllable_cost: Bits,
}

const PINYIN: Romanisation = Romanisation {
    syllables: &[
        Syllables {
            starts: "-",
            rests: "a ai an ang ao e en er ou",
        },
        Syllables {
            starts: "b p m f w",
            rests: "a ai an ang ao ei en eng o ou u",
        },
        Syllables {
            starts: "b p m d t n l j q x",
            rests: "i ian iao ie in ing iu",
        },
        Syllables {
            starts: "n l j q x",
            rests: "ia iang iong u uan ue un v",
        },
        Syllables {
            starts: "d t n l g k h zh ch sh r z c s",
            rests: "a ai an ang ao e ei en eng ong ou u uan ui un uo",
        },
        Syllables {
            starts: "g k h zh ch sh",
            rests: "ua uai uang",
        },
        Syllables {
            starts: "zh ch sh r z c s",
            rests: "i",
        },
        Syllables {
            starts: "y",
            rests: "a an ang ao e i in ing ong ou u uan ue un",
        },
    ],
    syllable_cost: 8.5,
};

const ROMAJI: Romanisation = Romanisation {
    syllables: &[
        Syllables {
            starts: "- k s t n h m r g z d b p kk ss tt pp",
            rests: "a i u e o an in un en on",
        },
        Syllables {
            starts: "y sh ch j ky ny hy my ry gy by py sy ty",
            rests: "a u o an un on",
        },
        Syllables {
            starts: "-",
            rests: "shi shin chi chin ji jin tsu fu fun wa wan wo",
        },
    ],
    syllable_cost: 7.0,
};

const KOREAN: Romanisation = Romanisation {
    syllables: &[
        Syllables {
            starts: "- g n d r m b s j ch k t p h",
            rests: "a ak an al am ap ang ae aek aeng eo eok eon eol eom eop eong e o ok on ol ong \
                    u uk un ul um ung eu euk eun eul eum eup eung i ik in il im ip ing",
        },
        Syllables {
            starts: "- g r m b p h",
            rests: "ya yak yang yeo yeok yeon yeol yeom yeong ye yo yong yu wa wan wang won oe wi ui",
        },
    ],
    syllable_cost: 10.0,
};

/// How unlikely a lower-case ASCII word is as syllables of one of the three languages.
pub(super) fn cost_as_romanised(word: &str) -> Bits {
    let costs = [PINYIN, ROMAJI, KOREAN].map(|language| language.cost(word));
    costs.into_iter().fold(IMPOSSIBLE, Bits::min)
}

impl Romanisation {
    fn cost(&self, word: &str) -> Bits {
        let mut up_to = vec![IMPOSSIBLE; word.len() + 1];
        up_to[0] = 0.0;
        for start in 0..word.len() {
            let cost = up_to[start] + self.syllable_cost;
            for end in start + 1..=word.len().min(start + LONGEST_SYLLABLE) {
                if cost < up_to[end] && self.has(&word[start..end]) {
                    up_to[end] = cost;
                }
            }
        }
        up_to[word.len()]
    }

    fn has(&self, syllable: &str) -> bool {
        self.syllables.iter().any(|group| {
            let starts = group.starts.split(' ');
            starts
                .filter_map(|start| syllable.strip_prefix(start.trim_matches('-')))
                .any(|rest| group.rests.split(' ').any(|known| known == rest))
        })
    }
}
