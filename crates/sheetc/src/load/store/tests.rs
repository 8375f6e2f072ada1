//! The index against a plain map.

use indexmap::IndexMap;
use proptest::prelude::*;

use super::*;
use crate::diagnostic::Col;
use crate::schema::{Int, TableId, Type};
use crate::seeded::{config, text_of};

/// Few and short, so that keys repeat, and so that `a` then `ab` meets `aa` then `b`.
const PIECES: &[&str] = &["a", "b", "\0", "철"];

/// The key of a row: two texts and an `Option` of a number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct PlainKey {
    first: String,
    second: String,
    number: Option<u64>,
}

fn plain_key() -> impl Strategy<Value = PlainKey> {
    let number = prop::option::weighted(0.8, prop::sample::select(&[0, 0xFE, u64::MAX][..]));
    (text_of(PIECES, 2), text_of(PIECES, 1), number).prop_map(|(first, second, number)| PlainKey {
        first,
        second,
        number,
    })
}

struct KeyColumns {
    types: [Type; 3],
    values: [Values; 3],
}

impl KeyColumns {
    /// A row that has no key gets a value that could not be read.
    fn of(rows: &[Option<PlainKey>]) -> Self {
        let number = Type::Option(Box::new(Type::Int(Int::I64)));
        let types = [Type::Id, Type::Id, number];
        let mut values = types.each_ref().map(Values::new);
        let [firsts, seconds, numbers] = &mut values;
        for row in rows {
            let Some(key) = row else {
                firsts.push_invalid();
                seconds.push_text(Col(1), "");
                numbers.close(Col(2));
                continue;
            };
            firsts.push_text(Col(0), &key.first);
            seconds.push_text(Col(1), &key.second);
            if let Some(number) = key.number {
                numbers.inner().push_word(Col(2), number);
            }
            numbers.close(Col(2));
        }
        Self { types, values }
    }

    fn slots(&self, at: u32) -> impl Iterator<Item = Slot<'_>> {
        let columns = self.types.iter().zip(&self.values);
        columns.map(move |(ty, values)| Slot { ty, values, at })
    }
}

fn row_ids(count: usize) -> impl Iterator<Item = RowId> + Clone {
    let table = TableId(0);
    (0..count as u32).map(move |at| RowId { table, at })
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_index_agrees_with_a_plain_map(
        rows in prop::collection::vec(prop::option::weighted(0.9, plain_key()), 0..80),
        empty_is_a_value in any::<bool>(),
    ) {
        let columns = KeyColumns::of(&rows);
        // The later rows are only looked for, so that some keys are not in the index.
        let indexed = row_ids(rows.len() * 3 / 4);
        let index = Index::build(indexed.clone(), |row, key| match key.set(columns.slots(row.at)) {
            Err(why) if empty_is_a_value => why.unless_empty(),
            outcome => outcome,
        });

        let mut map: IndexMap<&PlainKey, Vec<RowId>> = IndexMap::new();
        let mut unreadable = Vec::new();
        for (row, key) in indexed.zip(&rows) {
            match key {
                Some(key) if key.number.is_none() && !empty_is_a_value => {}
                Some(key) => map.entry(key).or_default().push(row),
                None => unreadable.push(row),
            }
        }
        prop_assert_eq!(Vec::from_iter(index.groups()), Vec::from_iter(map.values()));
        prop_assert_eq!(&index.unreadable, &unreadable);

        let mut key = Key::default();
        for (row, plain) in row_ids(rows.len()).zip(&rows) {
            if let Some(plain) = plain {
                let outcome = key.set(columns.slots(row.at));
                prop_assert_eq!(outcome.is_ok(), plain.number.is_some());
                let found = index.find(&key).map(|group| group as usize);
                prop_assert_eq!(found, map.get_index_of(plain));
            }
        }
    }
}
