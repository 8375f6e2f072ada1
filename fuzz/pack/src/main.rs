//! Packs for the golden project's live crate. One that is accepted is then read in full.

#![no_main]

#[expect(dead_code, reason = "only the writing half is needed here")]
#[path = "../../../crates/sheetc/src/builtin/pack_header.rs"]
mod pack_header;
mod rows;

use catalog::builtin::{LoadError, SCHEMA_HASH, load, shared_hash};
use catalog::shop::Weapon;

use self::pack_header::{HEADER_LENGTH, Header};

/// Map, Result, Reward, Spell, Armor, Token, Weapon and 재료.
const TABLE_COUNT: u32 = 8;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // As it is, nearly every input stops at the header.
    let _ = load(input);
    if input.len() >= HEADER_LENGTH {
        load_and_read(&with_sound_header(input));
    }
});

fn with_sound_header(input: &[u8]) -> Vec<u8> {
    let header = Header {
        schema_hash: SCHEMA_HASH,
        // It differs from the last input's, so it shows whether this pack was taken.
        shared_hash: shared_hash().wrapping_add(1),
        table_count: TABLE_COUNT,
    };
    let mut pack = input.to_vec();
    header.write(&mut pack);
    pack
}

fn load_and_read(pack: &[u8]) {
    let before = shared_hash();
    match load(pack) {
        Ok(()) => {
            assert_ne!(shared_hash(), before);
            rows::read_all();
        }
        Err(error) => {
            assert!(matches!(error, LoadError::Malformed { .. }), "{error}");
            assert_eq!(shared_hash(), before);
        }
    }
    assert_eq!(Weapon::AXE.id(), "axe");
}
