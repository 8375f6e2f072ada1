//! Changes to the rows of a table that both sides have.

use std::hash::BuildHasher;

use foldhash::{HashSet, quality::FixedState};
use rayon::prelude::*;

use super::cells::{self, Uneven};
use super::{Change, Kind, NEW, OLD, Skipped, pairing::Pairing, shape::Version};
use crate::load::{RowId, Value};
use crate::schema::{FieldId, Table};

/// A column's position on each side.
type Column = [FieldId; 2];

pub(super) fn compare(
    tables: [Version<'_>; 2],
    uneven: &Uneven,
    changes: &mut Vec<Change>,
    skipped: &mut Vec<Skipped>,
) {
    let [(_, old), (_, new)] = tables;
    let shared = new.fields().filter_map(|(id, field)| {
        Some([old.fields().find(|(_, it)| it.name == field.name)?.0, id])
    });
    let (columns, lost): (Vec<Column>, Vec<Column>) = shared.partition(|column| {
        [OLD, NEW]
            .into_iter()
            .all(|side| is_read(tables[side], column[side]))
    });
    let lost_key = lost
        .iter()
        .any(|column| old.key.contains(&column[OLD]) || new.key.contains(&column[NEW]));
    if lost_key
        || tables
            .iter()
            .any(|(catalog, table)| !catalog.data(table.id).complete)
    {
        return skipped.push(Skipped {
            table: new.path.clone(),
            column: None,
        });
    }
    let name = |column: &Column| new.column(column[NEW]).name.clone();
    skipped.extend(lost.iter().map(|column| Skipped {
        table: new.path.clone(),
        column: Some(name(column)),
    }));
    let key_of = |side: usize| {
        let key = tables[side]
            .1
            .key
            .iter()
            .map(|id| columns.iter().find(|column| column[side] == *id).copied());
        key.collect::<Option<Vec<Column>>>()
            .filter(|key| !key.is_empty())
    };
    // Where the key has changed, the old one is what names the same rows on both sides.
    let key = key_of(OLD).or_else(|| key_of(NEW)).unwrap_or_default();
    let rows = Rows {
        tables,
        uneven,
        columns,
        key,
    };
    let pairing = rows.pair();
    let kept: HashSet<String> = match pairing.taken.contains(&false) && !rows.key.is_empty() {
        true => (0..pairing.old_of.len())
            .map(|at| rows.identity(NEW, at, &rows.key))
            .collect(),
        false => HashSet::default(),
    };
    changes.par_extend(
        pairing
            .taken
            .par_iter()
            .enumerate()
            .filter(|(_, taken)| !**taken)
            .map(|(at, _)| Change {
                // Removing one of two rows with the same key leaves the key there.
                breaking: !old.key.is_empty() && !kept.contains(&rows.identity(OLD, at, &rows.key)),
                ..rows.whole(Kind::RowRemoved, OLD, at)
            }),
    );
    changes.par_extend(pairing.old_of.par_iter().enumerate().flat_map_iter(
        |(at, old)| match old {
            Some(old) => rows.values([*old, at]),
            None => vec![rows.whole(Kind::RowAdded, NEW, at)],
        },
    ));
}

/// Whether every sheet has cells or a default for a column.
fn is_read((catalog, table): Version<'_>, column: FieldId) -> bool {
    catalog
        .data(table.id)
        .parts
        .iter()
        .filter(|part| part.len() > 0)
        .all(|part| {
            let first = catalog.slot(
                RowId {
                    table: table.id,
                    at: part.first,
                },
                column,
            );
            !part.cols(column).is_empty() || !matches!(first.get(), Value::Invalid)
        })
}

struct Rows<'a> {
    tables: [Version<'a>; 2],
    uneven: &'a Uneven,
    columns: Vec<Column>,
    key: Vec<Column>,
}

impl Rows<'_> {
    fn table(&self, side: usize) -> &Table {
        self.tables[side].1
    }

    fn id(&self, side: usize, at: usize) -> RowId {
        RowId {
            table: self.table(side).id,
            at: at as u32,
        }
    }

    fn meaning(&self, out: &mut String, side: usize, at: usize, column: &Column) {
        cells::meaning(
            out,
            self.tables[side].0,
            self.id(side, at),
            column[side],
            self.uneven,
        );
    }

    fn identity(&self, side: usize, at: usize, columns: &[Column]) -> String {
        columns.iter().fold(String::new(), |mut out, column| {
            self.meaning(&mut out, side, at, column);
            out + "\0\0"
        })
    }

    /// Whether each row of a side is known to have a key of its own.
    fn is_key_unique(&self, side: usize) -> bool {
        let (catalog, table) = self.tables[side];
        let key: Vec<FieldId> = self.key.iter().map(|column| column[side]).collect();
        !key.is_empty()
            && catalog.index(&table.lookup_columns(&key)).groups().len()
                == catalog.data(table.id).len as usize
    }

    fn pair(&self) -> Pairing {
        let [old, new] = self
            .tables
            .map(|(catalog, table)| catalog.data(table.id).len as usize);
        let mut pairing = Pairing::new(old, new);
        // Where the key does not tell rows apart, the unchanged ones find each other first.
        if ![OLD, NEW].into_iter().all(|side| self.is_key_unique(side)) {
            pairing.equal(|side, at| self.identity(side, at, &self.columns));
        }
        if self.table(OLD).singleton && self.table(NEW).singleton {
            pairing.equal(|_, _| ());
        } else if self.key.is_empty() {
            pairing.similar(self.columns.len(), |side, at| {
                let hash = |column: &Column| {
                    FixedState::default().hash_one((column, self.identity(side, at, &[*column])))
                };
                self.columns.iter().map(hash).collect()
            });
        } else {
            pairing.equal(|side, at| self.identity(side, at, &self.key));
        }
        pairing
    }

    fn about(&self, kind: Kind, side: usize, at: usize) -> Change {
        let (catalog, table) = self.tables[side];
        let row = self.id(side, at);
        Change {
            key: cells::named(catalog, row, table.key.clone()),
            row: Some(row),
            ..Change::new(kind, &table.path)
        }
    }

    fn whole(&self, kind: Kind, side: usize, at: usize) -> Change {
        let ((catalog, table), row) = (self.tables[side], self.id(side, at));
        let values = cells::named(catalog, row, table.fields().map(|(id, _)| id));
        Change {
            values,
            at: Some(catalog.locate(row, None)),
            ..self.about(kind, side, at)
        }
    }

    fn values(&self, at: [usize; 2]) -> Vec<Change> {
        let mut texts = [String::new(), String::new()];
        let differs = |column: &&Column| {
            for (side, text) in texts.iter_mut().enumerate() {
                text.clear();
                self.meaning(text, side, at[side], column);
            }
            texts[OLD] != texts[NEW]
        };
        let [(old, before), (new, after)] =
            [OLD, NEW].map(|side| (self.tables[side].0, self.id(side, at[side])));
        let change = |column: &Column| Change {
            member: Some(self.table(NEW).column(column[NEW]).name.clone()),
            old: Some(cells::shown(old, before, column[OLD])),
            new: Some(cells::shown(new, after, column[NEW])),
            percent: cells::percent(old.slot(before, column[OLD]), new.slot(after, column[NEW])),
            at: Some(new.locate_column(after, column[NEW])),
            ..self.about(Kind::ValueChanged, NEW, at[NEW])
        };
        self.columns.iter().filter(differs).map(change).collect()
    }
}
