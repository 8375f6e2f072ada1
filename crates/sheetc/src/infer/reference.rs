//! Which columns refer to which tables, from their names and their values together.
//!
//! Small integers are in nearly every table, so their overlap proves nothing and the name has to
//! point at the table. Texts and large, sparse numbers do not overlap by chance.

use super::target::{Ids, Target, targets_of};
use std::collections::HashSet;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::Table;
use super::column::{Id, Shape};
use super::names::{Stem, table_words};
use crate::diagnostic::{Finding, Rule, quoted, text};

const TEXT_TABLES: &[&str] = &[
    "string",
    "text",
    "locale",
    "localization",
    "localisation",
    "translation",
    "lang",
    "loc",
];
const TEXT_COLUMNS: &[&str] = &[
    "name",
    "desc",
    "description",
    "title",
    "text",
    "string",
    "tooltip",
    "message",
    "label",
];
/// How many of a column's first values must include a hit, for a table that its name does not suggest.
const SAMPLE: usize = 24;
const MOST_TABLES: usize = 6;

/// How plainly a column's name points at a table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    No,
    /// `material_id` and `MaterialItem`.
    Word,
    /// `category_id` and `item_categories`.
    LastWord,
    /// `held_item_id` and `items`.
    Whole,
}

enum Verdict {
    Refers {
        targets: Vec<usize>,
        nulls: Vec<&'static str>,
        doubt: Option<String>,
    },
    /// The name points plainly at this target, and no value is in it.
    AllMiss(usize),
}

pub(super) fn infer(tables: &mut [Table]) {
    let decided: Vec<(usize, Vec<usize>, Verdict)>;
    let places: Vec<(usize, usize, bool)>;
    {
        let tables = &*tables;
        let targets: Vec<Target<'_>> = tables
            .par_iter()
            .enumerate()
            .flat_map_iter(|(at, table)| targets_of(at, table))
            .collect();
        let decide = |(at, table): (usize, &Table)| {
            // `option_id` and `option_2_id` refer to one table, and are judged together.
            let mut pools: IndexMap<(Stem, bool), Vec<usize>> = IndexMap::new();
            for (position, column) in table
                .columns
                .iter()
                .enumerate()
                .filter(|(_, column)| column.holds_ids())
            {
                pools
                    .entry((Stem::of(&column.header), column.is_whole()))
                    .or_default()
                    .push(position);
            }
            pools
                .into_iter()
                .filter_map(|((stem, _), columns)| {
                    Some((
                        at,
                        columns.clone(),
                        Source {
                            at,
                            table,
                            stem,
                            columns,
                        }
                        .judge(&targets)?,
                    ))
                })
                .collect::<Vec<_>>()
        };
        decided = tables
            .par_iter()
            .enumerate()
            .flat_map_iter(decide)
            .collect();
        places = targets
            .iter()
            .map(|target| (target.table, target.column, target.is_group))
            .collect();
    }
    for (at, columns, verdict) in decided {
        match verdict {
            Verdict::AllMiss(target) => {
                let name = tables[places[target].0].name.clone();
                all_miss(&mut tables[at], columns[0], &name);
            }
            Verdict::Refers {
                targets,
                nulls,
                doubt,
            } => {
                let names: Vec<&str> = targets
                    .iter()
                    .map(|target| tables[places[*target].0].name.as_str())
                    .collect();
                let ty = match places[targets[0]] {
                    (table, column, true) => format!(
                        "Rows<{}::{}>",
                        names[0],
                        super::render::column_name(&tables[table].columns[column].header)
                    ),
                    _ => format!("Ref<{}>", names.join(", ")),
                };
                columns
                    .into_iter()
                    .for_each(|column| apply(&mut tables[at], column, &ty, &nulls, doubt.clone()));
            }
        }
    }
}

fn apply(
    table: &mut Table,
    position: usize,
    ty: &str,
    nulls: &[&'static str],
    doubt: Option<String>,
) {
    let column = &table.columns[position];
    let occurs = |null: &&str| {
        column
            .ids(table.frame.data())
            .any(|id| id == Id::of(crate::sheet::Cell::Text(null)))
    };
    let nulls: Vec<&'static str> = nulls.iter().copied().filter(occurs).collect();
    if !nulls.is_empty() && table.key.contains(&position) {
        return;
    }
    let column = &mut table.columns[position];
    column.optional |= !nulls.is_empty() && column.shape == Shape::Single;
    column.nulls.extend(nulls);
    (column.ty, column.doubt) = (ty.to_owned(), doubt);
}

fn all_miss(table: &mut Table, position: usize, target: &str) {
    let column = &table.columns[position];
    let Some((row, col)) = table
        .frame
        .data()
        .flat_map(|row| column.cols.iter().map(move |col| (row, *col)))
        .find(|(row, col)| !column.is_vacant(row.get(*col)))
    else {
        return;
    };
    let header = quoted(&column.header).to_string();
    let message = text!(
        "by its name, {header} refers to `{target}`, but none of its values is a key there",
        "{header} 열은 이름으로 보아 `{target}` 테이블을 가리키는데, 어느 값도 그 테이블에 없습니다"
    );
    table.findings.push(
        Finding::legacy(Rule::DanglingRef, row.locate(col), message)
            .with_value(row.get(col).shown())
            .in_column(&column.header.as_str().into()),
    );
    table.columns[position].doubt = Some(format!(
        "named like a Ref<{target}>, but no value is a key there"
    ));
}

/// Whether it is a number that a price or an amount is as likely to be as an id.
fn is_round(id: &Id<'_>) -> bool {
    matches!(id, Id::Number(number) if number % 50 == 0)
}

/// The columns of one table that share a stem.
struct Source<'a> {
    at: usize,
    table: &'a Table,
    stem: Stem,
    columns: Vec<usize>,
}

struct Candidate<'t, 'a> {
    position: usize,
    target: &'t Target<'a>,
    naming: Naming,
    /// The share of the target's other words that the column's or its table's name has too.
    context: f64,
}

impl<'a> Source<'a> {
    fn ids(&self) -> impl Iterator<Item = Id<'a>> {
        self.columns
            .iter()
            .flat_map(|at| self.table.columns[*at].ids(self.table.frame.data()))
    }

    fn naming(&self, target: &Target<'_>) -> Naming {
        let (stem, words) = (&self.stem.words, &target.words);
        let Some(last) = stem.last() else {
            return Naming::No;
        };
        let is_self = ["parent", "next", "prev", "previous"].contains(&last.as_str())
            && target.table == self.at
            && self.stem.is_id;
        let is_text = TEXT_COLUMNS.contains(&last.as_str())
            && words
                .iter()
                .any(|word| TEXT_TABLES.contains(&word.as_str()));
        match () {
            () if !words.is_empty()
                && (stem.ends_with(words)
                    || (!self.stem.is_id
                        && stem.len() == 1
                        && last.strip_suffix("id") == Some(&words.concat()))) =>
            {
                Naming::Whole
            }
            () if words.last() == Some(last) || is_self || is_text => Naming::LastWord,
            () if words.contains(last) => Naming::Word,
            () => Naming::No,
        }
    }

    fn candidates<'t>(&self, targets: &'t [Target<'a>]) -> Vec<Candidate<'t, 'a>> {
        let (own_words, is_whole) = (
            table_words(self.table.frame.grid()),
            self.table.columns[self.columns[0]].is_whole(),
        );
        let sample: Ids<'a> = self
            .ids()
            .filter(|id| !matches!(id, Id::Number(-1 | 0)))
            .take(SAMPLE)
            .collect();
        let candidate = |(position, target): (usize, &'t Target<'a>)| {
            let naming = (target.is_whole == is_whole).then(|| self.naming(target))?;
            let is_possible = naming > Naming::No
                || (!target.is_group
                    && sample.iter().any(|id| {
                        target.is_telling(id)
                            && target.has(id)
                            && (self.stem.is_id || !is_round(id))
                    }));
            // Two tables with the same group column share an owner; neither refers to the other.
            let is_key = |at: &usize| {
                self.table.key.contains(at)
                    || matches!(self.table.columns[*at].shape, Shape::Map(_))
            };
            let is_peer =
                target.is_group && (self.columns[0] == 0 || self.columns.iter().any(is_key));
            let shared = || {
                target
                    .words
                    .iter()
                    .filter(|word| self.stem.words.contains(word) || own_words.contains(word))
                    .count()
            };
            (is_possible && !is_peer).then(|| Candidate {
                position,
                target,
                naming,
                context: shared() as f64 / target.words.len().max(1) as f64,
            })
        };
        let itself = targets
            .iter()
            .find(|target| target.table == self.at && self.columns.contains(&target.column));
        // A column that others refer to refers on only as `version_group_id` does, to `version_groups`.
        let is_open = |candidate: &Candidate<'_, '_>| {
            itself.is_none_or(|own| {
                own.is_group
                    && candidate.naming == Naming::Whole
                    && candidate.target.words.last() == self.stem.words.last()
                    && !candidate.target.is_group
                    && candidate.target.table != self.at
            })
        };
        if sample.is_empty() {
            Vec::new()
        } else {
            targets
                .iter()
                .enumerate()
                .filter_map(candidate)
                .filter(is_open)
                .collect()
        }
    }

    fn judge(&self, targets: &[Target<'a>]) -> Option<Verdict> {
        let candidates = self.candidates(targets);
        let all: Ids<'a> = if candidates.is_empty() {
            return None;
        } else {
            self.ids().collect()
        };
        let markers = [
            ("0", Id::Number(0)),
            ("-1", Id::Number(-1)),
            ("999", Id::Number(999)),
            ("9999", Id::Number(9999)),
            ("99999", Id::Number(99_999)),
            ("None", Id::Text("None".into())),
            ("none", Id::Text("none".into())),
        ];
        // A row of nines is a marker only where it is used as one, again and again.
        let is_used = |marker: &Id<'_>| {
            !matches!(marker, Id::Number(1..))
                || (all.contains(marker) && self.ids().filter(|id| id == marker).nth(2).is_some())
        };
        let markers: Vec<_> = markers
            .into_iter()
            .filter(|(_, marker)| is_used(marker))
            .collect();
        let values: Vec<&Id<'a>> = all
            .iter()
            .filter(|id| markers.iter().all(|(_, marker)| marker != *id))
            .collect();
        let share = |candidate: &Candidate<'_, 'a>| {
            values.iter().filter(|id| candidate.target.has(id)).count() as f64
                / values.len().max(1) as f64
        };
        let rank = |candidate: &Candidate<'_, 'a>| {
            share(candidate)
                + 0.2 * f64::from(candidate.naming as u8)
                + 0.15 * candidate.context
                + 0.01
                    * candidate.target.words.len() as f64
                    * f64::from(candidate.naming == Naming::Whole)
                - 0.05 * f64::from(candidate.target.is_group)
        };
        let best = candidates
            .iter()
            .rev()
            .filter(|candidate| share(candidate) > 0.0)
            .map(|candidate| (rank(candidate), candidate))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, best)) = best else {
            let plain = candidates.iter().find(|candidate| {
                candidate.naming == Naming::Whole
                    && self.stem.is_id
                    && !candidate.target.is_group
                    && candidate.target.table != self.at
            });
            return plain
                .filter(|_| !values.is_empty())
                .map(|candidate| Verdict::AllMiss(candidate.position));
        };
        let (chosen, misses) = self.cover(best, &candidates, &values);
        let hit = 1.0 - misses.len() as f64 / values.len() as f64;
        let is_telling = values
            .iter()
            .filter(|id| {
                chosen
                    .iter()
                    .any(|candidate| candidate.target.is_telling(id) && candidate.target.has(id))
            })
            .count()
            * 2
            > values.len() - misses.len();
        let is_text = !best.target.is_whole;
        // `contest_effect_id` is not about `move_effects`, and `dialog_id` not about `stage_dialogs` itself.
        let own_words = table_words(self.table.frame.grid());
        let is_qualified = self
            .stem
            .words
            .iter()
            .any(|word| !best.target.words.contains(word) && !own_words.contains(word))
            && best
                .target
                .words
                .iter()
                .any(|word| !self.stem.words.contains(word));
        let is_loose = is_qualified && best.target.words.last() == self.stem.words.last()
            || (best.target.table == self.at && best.target.words.last() == self.stem.words.last());
        let needed = match (best.naming, self.stem.is_id, is_telling) {
            (Naming::Whole, true, _) => 0.25,
            (Naming::LastWord, true, false) if is_loose => 1.0,
            (Naming::LastWord, true, _) if best.context > 0.6 => 0.4,
            (Naming::Whole, false, true) | (Naming::LastWord, true, true) => 0.6,
            (Naming::LastWord | Naming::Word, _, true) => 0.75,
            (Naming::LastWord, true, false) => 0.9,
            (Naming::Whole, false, false) if values.len() >= 5 => 0.9,
            (Naming::No, _, true) if values.len() >= if is_text { 3 } else { 5 } => {
                if is_text {
                    0.75
                } else {
                    0.9
                }
            }
            _ => return None,
        };
        let is_fit = |id: &&Id<'_>| match id {
            // A miss with a separator in it is more likely a list that was not recognised.
            Id::Text(text) => is_text && !text.contains([',', '|', ';']),
            Id::Number(number) => is_text || (0..=i32::MAX.into()).contains(number),
        };
        let nulls: Vec<&'static str> = markers
            .iter()
            .filter(|(_, marker)| {
                all.contains(marker)
                    && !chosen
                        .iter()
                        .any(|candidate| candidate.target.ids.contains(marker))
            })
            .map(|(text, _)| *text)
            .collect();
        let doubt = match misses.len() {
            0 => (best.naming == Naming::No || (best.naming < Naming::Whole && !is_telling)).then(
                || {
                    format!(
                        "guessed mostly from the {}",
                        if is_telling { "values" } else { "name" }
                    )
                },
            ),
            count => Some(format!(
                "{count} of {} different values name no row",
                values.len()
            )),
        };
        let in_list = self
            .columns
            .iter()
            .any(|at| self.table.columns[*at].shape != Shape::Single);
        (hit >= needed
            && misses.iter().all(is_fit)
            && (nulls.is_empty() || !in_list || self.markers_stand_alone(&nulls)))
        .then(|| Verdict::Refers {
            targets: chosen.iter().map(|candidate| candidate.position).collect(),
            nulls,
            doubt,
        })
    }

    /// Whether markers for "nothing" fill whole cells, and are never among a list's elements.
    fn markers_stand_alone(&self, nulls: &[&str]) -> bool {
        let alone = self
            .columns
            .iter()
            .flat_map(|at| &self.table.columns[*at].cols)
            .flat_map(|col| self.table.frame.data().map(|row| row.get(*col)))
            .filter(|cell| nulls.contains(&cell.shown().trim()));
        alone.count()
            == self
                .ids()
                .filter(|id| {
                    nulls
                        .iter()
                        .any(|null| Id::of(crate::sheet::Cell::Text(null)) == *id)
                })
                .count()
    }

    /// Whether each row with one of a target's ids also names the target, as a `type` column does.
    fn rows_name(&self, target: &Target<'a>) -> bool {
        let has_id = |row: &crate::sheet::Row<'a>| {
            self.columns
                .iter()
                .flat_map(|at| self.table.columns[*at].ids([*row].into_iter()))
                .any(|id| target.ids.contains(&id))
        };
        let names_it = |row: crate::sheet::Row<'a>| {
            row.filled().any(|(_, cell)| {
                target
                    .words
                    .last()
                    .is_some_and(|word| cell.shown().trim().eq_ignore_ascii_case(word))
            })
        };
        self.table.frame.data().filter(has_id).all(names_it)
    }

    /// Adds tables that hold the values which `best` lacks, and returns those still in none.
    fn cover<'c, 't, 'v>(
        &self,
        best: &'c Candidate<'t, 'a>,
        candidates: &'c [Candidate<'t, 'a>],
        values: &[&'v Id<'a>],
    ) -> (Vec<&'c Candidate<'t, 'a>>, Vec<&'v Id<'a>>) {
        let (mut chosen, mut misses): (_, Vec<&Id<'a>>) = (
            vec![best],
            values
                .iter()
                .copied()
                .filter(|id| !best.target.has(id))
                .collect(),
        );
        let mut tried = HashSet::new();
        while !misses.is_empty() && !best.target.is_group && chosen.len() < MOST_TABLES {
            let gain = |candidate: &Candidate<'_, 'a>| {
                misses
                    .iter()
                    .filter(|id| {
                        candidate.target.ids.contains(**id)
                            && (candidate.target.is_telling(id)
                                || candidate.naming >= best.naming.max(Naming::LastWord))
                    })
                    .count()
            };
            let open = candidates.iter().rev().filter(|candidate| {
                !candidate.target.is_group && !tried.contains(&candidate.position)
            });
            // One stray id that is another table's key is the very mistake to find.
            let Some(next) = open
                .filter(|candidate| {
                    gain(candidate) > 1
                        || (gain(candidate) == 1
                            && (candidate.naming > Naming::No || self.rows_name(candidate.target)))
                })
                .max_by_key(|candidate| (gain(candidate), candidate.naming))
            else {
                break;
            };
            tried.insert(next.position);
            if !values.iter().any(|id| {
                next.target.ids.contains(*id)
                    && chosen.iter().any(|known| known.target.ids.contains(*id))
            }) {
                misses.retain(|id| !next.target.has(id));
                chosen.push(next);
            }
        }
        (chosen, misses)
    }
}
