//! The live runtime on packs that sheetc never writes, whose checksums are made good.

use super::live::{Cache, Column, LoadError, Lookup, LookupKind, Reader, Schema, Store};
use super::live::{Table, Type};
use super::pack_header::{HEADER_LENGTH, Header, seal};

const fn column(name: &'static str, ty: Type) -> Column {
    Column { name, ty }
}

const UNION: Type = Type::Union(&[Type::Struct(&[]), Type::Struct(&[Type::Number(1)])]);

static SCHEMA: Schema = Schema {
    hash: 1,
    tables: &[
        Table {
            name: "T",
            is_singleton: false,
            first_column: 0,
            columns: &[
                column("id", Type::Number(1)),
                column("bool", Type::Bool),
                column("date", Type::Date),
                column("moment", Type::DateTime),
                column("text", Type::Text),
                column("option", Type::Option(&Type::Number(1))),
                column("flags", Type::Flags(&Type::Enum(2))),
                column("union", UNION),
                column("row", Type::Row(0)),
                column("group", Type::Group(1)),
            ],
            identity: &[0],
        },
        Table {
            name: "One",
            is_singleton: true,
            first_column: 10,
            columns: &[],
            identity: &[],
        },
    ],
    matching_order: &[0, 1],
    families: &[&[0], &[1]],
    lookups: &[
        Lookup {
            kind: LookupKind::Unique,
            family: 0,
            columns: &[0],
        },
        Lookup {
            kind: LookupKind::Group,
            family: 0,
            columns: &[1],
        },
    ],
    backrefs: &[],
};

const TEXT_COLUMN: usize = 4;

fn words(words: &[u32], then: &[u8]) -> Vec<u8> {
    let words = words.iter().flat_map(|word| word.to_le_bytes());
    words.chain(then.iter().copied()).collect()
}

/// A sound pack of two rows, but for the parts that are given.
fn pack(changes: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let parts = [
        ("counts", words(&[2, 1], &[])),
        ("id", vec![1, 2]),
        ("bool", vec![1, 1]),
        ("date", vec![0; 8]),
        ("moment", vec![0; 16]),
        ("text", words(&[1, 3], "aé".as_bytes())),
        ("option", words(&[0, 1], &[9])),
        ("flags", words(&[2, 2, 0, 1], &[])),
        ("union", words(&[1, 0], &[9])),
        ("row", words(&[1, 0], &[])),
        ("group", words(&[0, u32::MAX], &[])),
        ("end", Vec::new()),
    ];
    let mut pack = vec![0; HEADER_LENGTH];
    for (name, bytes) in &parts {
        let change = changes.iter().find(|(changed, _)| changed == name);
        pack.extend(change.map_or(bytes, |(_, bytes)| bytes));
    }
    let header = Header {
        schema_hash: SCHEMA.hash,
        shared_hash: 0,
        table_count: 2,
    };
    header.write(&mut pack);
    pack
}

/// Each test has a thread, and so a cache, of its own.
fn new_reader() -> Reader {
    thread_local!(static CACHE: Cache = const { Cache::new() });
    Reader {
        store: Box::leak(Box::new(Store::new(&SCHEMA, pack(&[]).leak()))),
        cache: &CACHE,
    }
}

#[test]
fn each_malformed_value_is_refused_with_its_place_and_changes_nothing() {
    let reader = new_reader();
    let (page, _) = reader.cell(TEXT_COLUMN, 0);
    for (part, bytes, message) in [
        ("counts", words(&[2, 2], &[]), "`One`: a singleton does not"),
        (
            "counts",
            words(&[u32::MAX, 1], &[]),
            "`T`: there are too many",
        ),
        (
            "counts",
            words(&[9999, 1], &[]),
            "`id`: the values run past",
        ),
        ("id", vec![1, 1], "`id`: two rows have"),
        ("bool", vec![1, 2], "`bool`: a bool is neither"),
        ("date", vec![0x7f; 8], "`date`: a date is outside"),
        ("moment", vec![0x80; 16], "`moment`: a date is outside"),
        (
            "text",
            words(&[2, 1], b"a"),
            "`text`: a text or a list ends",
        ),
        ("text", words(&[1, 2], b"a\xff"), "`text`: a text is not"),
        (
            "text",
            words(&[1, 2], "é".as_bytes()),
            "`text`: a text is not",
        ),
        ("text", words(&[0, u32::MAX], &[]), "`text`: the values run"),
        (
            "option",
            words(&[0, 2], &[9, 9]),
            "`option`: an option holds",
        ),
        ("flags", words(&[2, 2, 1, 1], &[]), "`flags`: flags are"),
        (
            "flags",
            words(&[1, 1, 2], &[]),
            "`flags`: a variant does not",
        ),
        ("union", words(&[2, 0], &[]), "`union`: a variant does not"),
        (
            "row",
            words(&[0, 2], &[]),
            "`row`: a reference names no row",
        ),
        (
            "group",
            words(&[0, 1], &[]),
            "`group`: a reference names no group",
        ),
        ("end", vec![0], "malformed: bytes are left"),
    ] {
        let other_text = ("text", words(&[1, 2], b"xy"));
        let error = reader.store.load(&pack(&[(part, bytes), other_text]));
        let error = error.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert!(std::ptr::eq(page, reader.cell(TEXT_COLUMN, 0).0));
    }
}

#[test]
fn a_load_shares_the_pages_that_it_does_not_change() {
    let reader = new_reader();
    let pages = || (0..10).map(|column| std::ptr::from_ref(reader.cell(column, 0).0));
    let before: Vec<_> = pages().collect();
    let changed = pack(&[("text", words(&[1, 2], b"xy"))]);
    reader.store.load(&changed).unwrap();
    let new_pages = pages()
        .enumerate()
        .filter(|(at, page)| *page != before[*at]);
    let new_columns: Vec<usize> = new_pages.map(|(column, _)| column).collect();
    assert_eq!(new_columns, [TEXT_COLUMN]);
}

#[test]
fn no_change_to_one_byte_makes_a_load_panic() {
    let reader = new_reader();
    let sound = pack(&[]);
    let mut refused = 0;
    for at in HEADER_LENGTH - size_of::<u32>()..sound.len() {
        for byte in [0, 1, 2, 3, 0x7f, 0x80, 0xff] {
            let mut bytes = sound.clone();
            bytes[at] = byte;
            seal(&mut bytes);
            if let Err(error) = reader.store.load(&bytes) {
                assert!(matches!(error, LoadError::Malformed { .. }), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 100, "only {refused} were refused");
}
