//! `Flags` as sets and as bits.

use super::programs::{CONST_STORAGES, STORAGES, assert_runs};

const SCHEMA: &str = "
    enums.Tag.values = { Fire = 10, Flag = -4, Flags = 3 }
    structs.Guard.fields = { against = 'Flags<Tag>' }
    [tables.Spell]
    source = 'spells.csv'
    key = 'id'
    [tables.Spell.columns]
    id = 'String'
    bits = 'Flags<Tag>'
    guard = { type = 'Guard', header = { against = 'against' } }";

const SHEETS: &[(&str, &str)] = &[(
    "spells.csv",
    "id,bits,against\nbolt,Flags|Fire,Flag|Flags\nrest,,Fire\n",
)];

#[test]
fn flags_have_set_operations_and_bits() {
    let program = r#"
        use catalog::{Flags, Spell, Tag};
        const ENDS: Flags<Tag> = Tag::Fire.flag().union(Tag::Flags.flag());
        const LATER: Flags<Tag> = Tag::flags(&[Tag::Flags, Tag::Flag, Tag::Flag]);
        const BITS: [u128; 5] = [
            ENDS.intersection(LATER).bits(),
            ENDS.difference(LATER).bits(),
            ENDS.symmetric_difference(LATER).bits(),
            ENDS.complement().bits(),
            Flags::<Tag>::all().bits(),
        ];
        fn main() {
            assert_eq!(BITS, [0b100, 0b001, 0b011, 0b010, 0b111]);
            assert_eq!(Spell::BOLT.bits(), ENDS);
            assert_eq!(Spell::BOLT.guard().against, LATER);
            assert_eq!(Spell::REST.bits(), Flags::default());
            assert_eq!(Flags::default() | Tag::Fire | Tag::Flags, ENDS);
            assert_eq!(Flags::from_bits(0b101), Some(ENDS));
            assert_eq!(Flags::<Tag>::from_bits(0b1101), None);
            assert_eq!(Flags::from_bits_truncate(0b1101), ENDS);
            assert!(ENDS.intersects(LATER) && !ENDS.contains_all(LATER));
            assert!(ENDS.contains(Tag::Flags) && !ENDS.contains(Tag::Flag));
            assert_eq!(Vec::from_iter(ENDS.iter().rev()), [Tag::Flags, Tag::Fire]);
            assert_eq!((ENDS.len(), ENDS.get(1), ENDS.get(2)), (2, Some(Tag::Flags), None));

            let mut state = Tag::Fire | Tag::Flag;
            state -= Tag::Fire;
            state ^= ENDS;
            state &= !Tag::Fire.flag();
            assert_eq!(format!("{state:?}"), "{Flag, Flags}");
            assert_eq!(std::collections::HashSet::from([state, LATER, ENDS]).len(), 2);
        }
    "#;
    assert_runs(&STORAGES, SCHEMA, SHEETS, program);
}

#[test]
fn a_cell_s_flags_can_be_combined_in_a_constant() {
    let program = "
        use catalog::Spell;
        const SHARED: u128 = Spell::BOLT.bits().intersection(Spell::BOLT.guard().against).bits();
        fn main() { assert_eq!(SHARED, 0b100) }
    ";
    assert_runs(&CONST_STORAGES, SCHEMA, SHEETS, program);
}

#[test]
fn the_last_bit_is_used_and_a_larger_enum_s_flags_are_still_read() {
    let variants = |count| Vec::from_iter((0..count).map(|it| format!("V{it}")));
    let schema = format!(
        "enums = {{ Full.values = {:?}, Wide.values = {:?} }}
        [tables.T]
        source = 't.csv'
        columns = {{ full = 'Flags<Full>', wide = 'Flags<Wide>' }}",
        variants(128),
        variants(129),
    );
    let program = r#"
        use catalog::{Flags, Full, T, Wide};
        fn main() {
            let row = T::all().next().unwrap();
            assert_eq!(row.full().bits(), 1 << 127 | 1);
            assert_eq!(Flags::<Full>::all().bits(), u128::MAX);
            assert_eq!(format!("{:?} {:?}", row.full(), row.wide()), "{V0, V127} {V1, V128}");
            assert!(row.wide().contains(Wide::V128) && row.wide() != Flags::default());
        }
    "#;
    let sheets = [("t.csv", "full,wide\nV127|V0,V128|V1\n")];
    assert_runs(&STORAGES, &schema, &sheets, program);
}
