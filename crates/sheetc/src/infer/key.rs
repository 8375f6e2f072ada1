//! Which columns identify a row.

use std::collections::HashSet;

use super::Table;
use super::column::{Id, Shape};
use super::names::{Stem, table_words};
use crate::schema::naming::screaming;

/// A key is looked for among this many leading columns.
const LEADING: usize = 4;

pub(super) fn infer(table: &mut Table) {
    let (rows, words) = (table.frame.data().len(), table_words(table.frame.grid()));
    let stem = |at: usize| Stem::of(&table.columns[at].header);
    let blanks = |at: usize| {
        if table.columns[at].optional {
            rows - table.columns[at].ids(table.frame.data()).count()
        } else {
            0
        }
    };
    let fits = |at: &usize| {
        let column = &table.columns[*at];
        column.holds_ids()
            && column.shape == Shape::Single
            && column.cols.len() == 1
            && (blanks(*at) == 0 || (stem(*at).is_own_id(&words) && blanks(*at) * 20 <= rows))
    };
    let repeats = |columns: &[usize]| {
        let mut seen: HashSet<[Option<Id<'_>>; 3], foldhash::fast::RandomState> =
            HashSet::default();
        let key = |row: crate::sheet::Row<'_>| {
            std::array::from_fn(|part| columns.get(part).map(|at| table.columns[*at].cols[0]))
                .map(|col: Option<_>| col.map(|col| (row.at, col)))
        };
        let keys = table.frame.data().map(key).map(|cells| {
            cells.map(|cell| cell.map(|(at, col)| Id::of(table.frame.grid().row(at).get(col))))
        });
        // A column that is far from unique shows it early.
        keys.filter(|key| key[0] != Some(Id::Text("".into())) && !seen.insert(key.clone()))
            .take(rows / 10 + 2)
            .count()
    };
    let named = (0..table.columns.len())
        .filter(|at| stem(*at).is_own_id(&words))
        .min_by_key(|at| !stem(*at).words.is_empty() && *at > 0)
        .filter(fits);
    let leading: Vec<usize> = (0..table.columns.len().min(LEADING)).filter(fits).collect();
    let first = named.or(leading.first().copied().filter(|at| *at == 0));
    let Some(first) = first.filter(|_| !table.frame.singleton) else {
        return;
    };
    let (repeated, others) = (repeats(&[first]), || {
        leading.iter().copied().filter(move |at| *at > first)
    });
    let is_prose = || {
        table.columns[first]
            .ids(table.frame.data())
            .take(50)
            .any(|id| matches!(id, Id::Text(text) if text.chars().count() > 60))
    };
    let composite = || {
        let pairs = others()
            .map(|second| vec![first, second])
            .take(1 + usize::from(rows >= 20));
        let triples = others()
            .zip(others().skip(1))
            .map(|(second, third)| vec![first, second, third])
            .take(1);
        let is_telling = |key: &Vec<usize>| {
            key[1..]
                .iter()
                .all(|at| stem(*at).is_id || repeats(&[*at]) > rows / 10)
        };
        pairs
            .chain(triples)
            .filter(|_| rows >= 3)
            .find(|key| repeats(key) == 0 && is_telling(key))
    };
    let key = match repeated {
        0 if named.is_some() || (rows > 1 && !is_prose()) => vec![first],
        _ if named.is_some() && repeated <= (rows / 20).max(usize::from(rows >= 4)) => {
            table
                .doubts
                .push(format!("{repeated} of {rows} rows repeat an earlier key."));
            vec![first]
        }
        // A long column of levels with one repeat has a slip in it.
        1 if rows >= 20 && table.columns[first].is_whole() && !stem(first).is_id => vec![first],
        1.. => composite().unwrap_or_default(),
        _ => Vec::new(),
    };
    if let [only] = key[..]
        && !table.columns[only].is_whole()
    {
        let ids: HashSet<Id<'_>> = table.columns[only]
            .ids(table.frame.data().take(10_001))
            .collect();
        let constant = |id: &Id<'_>| match id {
            Id::Text(text) => screaming(text),
            Id::Number(number) => screaming(&number.to_string()),
        };
        let mut constants: HashSet<String> = ids.iter().map(constant).collect();
        table
            .columns
            .iter()
            .for_each(|column| _ = constants.remove(&crate::schema::naming::snake(&column.header)));
        table.constants = rows <= 10_000 && constants.len() == ids.len();
    }
    key.iter()
        .for_each(|at| table.columns[*at].optional = false);
    table.key = key;
}
