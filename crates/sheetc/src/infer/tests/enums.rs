//! The columns that hold an enum's variants.

use super::{infer, with_column};

/// A table in which each of the names is used `uses` times.
fn table(header: &str, names: &[&str], uses: usize) -> String {
    with_column(header, &names.repeat(uses))
}

/// Each enum as `Name: Variant Variant`.
fn enums(files: &[(&str, &str)]) -> Vec<String> {
    let mut enums = Vec::new();
    for inferred in infer(files).enums {
        let variants = Vec::from_iter(inferred.variants).join(" ");
        enums.push(format!("{}: {variants}", inferred.name));
    }
    enums
}

fn enums_of(header: &str, names: &[&str], uses: usize) -> Vec<String> {
    enums(&[("Item.csv", &table(header, names, uses))])
}

#[test]
fn a_few_names_that_repeat_are_an_enum() {
    let names = ["Rare", "Common"];
    assert_eq!(enums_of("grade", &names, 3), ["Grade: Rare Common"]);
    assert_eq!(enums_of("type", &names, 3), ["ItemType: Rare Common"]);
    assert_eq!(enums_of("grade", &names, 2), [""; 0]);
    assert_eq!(enums_of("icon", &names, 3), [""; 0]);
}

#[test]
fn a_misspelling_never_becomes_a_variant() {
    assert_eq!(enums_of("grade", &["Common", "Comon"], 3), [""; 0]);
    assert_eq!(enums_of("grade", &["Rare", "rare"], 3), [""; 0]);
    assert_eq!(enums_of("job", &["농부", "농브"], 3), [""; 0]);
    assert_eq!(enums_of("stat", &["ATK", "ATS"], 3), ["Stat: ATK ATS"]);
}

#[test]
fn tables_share_an_enum_if_they_share_the_header_and_a_name() {
    let items = table("grade", &["Rare", "Common"], 3);
    let pets = table("grade", &["Rare", "Epic"], 3);
    let maps = table("grade", &["Flat", "Steep"], 3);
    assert_eq!(
        enums(&[("Item.csv", &items), ("Pet.csv", &pets), ("Map.csv", &maps)]),
        ["Grade: Rare Common Epic", "MapGrade: Flat Steep"]
    );
}

#[test]
fn neither_end_of_a_reference_is_an_enum() {
    let drops = table("group", &["wood", "gold"], 3);
    let chests = table("drop_group", &["wood", "gold"], 3);
    assert_eq!(enums(&[("Drop.csv", &drops)]), ["Group: wood gold"]);
    assert_eq!(
        enums(&[("Drop.csv", &drops), ("Chest.csv", &chests)]),
        [""; 0]
    );
}
