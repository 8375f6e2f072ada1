//! An output's `derives` and `dependencies`.

use std::path::Path;

use super::programs::{STORAGES, assert_runs, generate};
use crate::support::{Folder, assert_contains, assert_lacks, repository, succeed};

const TYPES: &str = "
    enums.Kind.values = ['Near', 'Far']
    structs.Range.fields = { min = 'u8', kinds = 'Flags<Kind>' }
    structs.Size.fields = { width = 'u8', label = 'String' }
    structs.Rate.fields = { size = 'Size', value = 'f32' }
    structs.Aim.fields = { kind = 'Kind', since = 'Date' }
    unions.Effect.variants = { Flee = {}, Grow = { size = 'Size' } }
    tables.Item = { abstract = true, key = 'id', columns.id = 'String' }
    tables.Weapon = { extends = 'Item', source = 'weapons.csv', row_enum = 'WeaponId' }";

const SHEETS: &[(&str, &str)] = &[("weapons.csv", "id\naxe\n")];

#[test]
fn a_standard_derive_goes_to_each_type_that_can_have_it() {
    let schema = format!(
        "rust.derives.structs = ['Default', 'Ord', 'Clone']
        rust.derives.Size = 'core::default::Default'
        rust.derives.unions = 'Ord'
        rust.derives.enums = ['Ord', 'Hash']
        {TYPES}"
    );
    let program = r#"
        use catalog::*;
        fn main() {
            let size = Size { width: 2, ..Size::default() };
            assert_eq!(size.max(Size::default()), Size { width: 2, label: "" });
            assert!(Rate::default() < Rate { size, value: 0.0 });
            assert!(Range::default().kinds.is_empty());
            assert_eq!(Effect::Flee.max(Effect::Grow { size }), Effect::Grow { size });
        }
    "#;
    assert_runs(&STORAGES, &schema, SHEETS, program);
}

const MACRO_MANIFEST: &str = r#"
    package = { name = "label-derive", version = "0.1.0", edition = "2024" }
    lib = { proc-macro = true, path = "lib.rs" }
"#;

/// It gives a type a constant with its own name.
const MACRO: &str = r#"
    use proc_macro::TokenStream;
    #[proc_macro_derive(Label)]
    pub fn label(item: TokenStream) -> TokenStream {
        let words = item.into_iter().map(|token| token.to_string());
        let name = words.skip_while(|it| it != "struct" && it != "enum").nth(1).unwrap();
        format!("impl {name} {{ pub const LABEL: &str = {name:?}; }}").parse().unwrap()
    }
"#;

#[test]
fn another_crate_s_derive_is_built_by_cargo() {
    let schema = format!(
        "rust.dependencies.label-derive = {{ path = '../label' }}
        rust.derives.tables = 'label_derive::Label'
        rust.derives.Weapon = 'label_derive::Label'
        rust.derives.enums = ['label_derive::Label', 'serde::Serialize']
        rust.derives.Size = 'label_derive::Label'
        rust.derives.unions = 'label_derive::Label'
        {TYPES}"
    );
    let manifest = r#"
        workspace = {}
        package = { name = "labelled", version = "0.1.0", edition = "2024" }
        bin = [{ name = "labelled", path = "program.rs" }]
        dependencies = { catalog.path = "generated", serde_json = "1" }
        profile.dev.debug = false
    "#;
    let program = r#"
        use catalog::*;
        fn main() {
            let labels = [Item::LABEL, Weapon::LABEL, WeaponId::LABEL, Size::LABEL, Effect::LABEL];
            print!("{} {}", labels.join(" "), serde_json::to_string(&WeaponId::Axe).unwrap());
        }
    "#;
    let folder = Folder::new(SHEETS);
    folder.write("label/Cargo.toml", MACRO_MANIFEST);
    folder.write("label/lib.rs", MACRO);
    folder.write("Cargo.toml", manifest);
    folder.write(
        "Cargo.lock",
        std::fs::read(repository().join("Cargo.lock")).unwrap(),
    );
    folder.write("program.rs", program);
    for storage in STORAGES {
        generate(&folder, storage, &schema);
        let mut cargo = folder.program(env!("CARGO"), "run --offline --quiet");
        cargo.env(
            "CARGO_TARGET_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("derives"),
        );
        assert_eq!(
            succeed(&mut cargo),
            "Item Weapon WeaponId Size Effect \"axe\""
        );
    }
}

#[test]
fn a_target_takes_the_main_crate_s_unless_it_states_its_own() {
    let schema = format!(
        "rust.derives.Size = 'Default'
        targets.client.crate = 'client'
        targets.server = {{ crate = 'server', derives = {{}} }}
        {TYPES}"
    );
    let folder = Folder::new(SHEETS);
    generate(&folder, "literal", &schema);
    assert_contains(&folder.read("generated-client/src/size.rs"), "Default");
    assert_lacks(&folder.read("generated-server/src/size.rs"), "Default");
}

#[test]
fn a_mistaken_setting_is_one_finding() {
    for (setting, message) in [
        ("rust.derives.structs = 'Defualt'", "names no derive"),
        ("rust.derives.structs = 'a)] fn f() {'", "names no derive"),
        (
            "rust.derives.enums = 'strum::EnumIter'",
            "does not depend on `strum`",
        ),
        ("rust.derives.Sise = 'Default'", "`Sise` is no type"),
        ("rust.derives.Kind = 'Default'", "only a struct"),
        ("rust.derives.tables = 'Default'", "only a struct"),
        ("rust.dependencies.serde = '1'", "cannot be added"),
        ("rust.dependencies.'a b' = '1'", "cannot be added"),
        ("rust.dependencies.a.features = []", "needs a `version`"),
        (
            "targets.web = { language = 'typescript', derives = {} }",
            "`derives` is only for",
        ),
        (
            "targets.unity = { language = 'csharp', dependencies = {} }",
            "`dependencies` is only for",
        ),
    ] {
        let folder = Folder::project(&format!("{setting}\n{TYPES}"), SHEETS);
        assert_eq!(folder.findings().len(), 1, "{}", folder.text());
        assert_contains(&folder.text(), message);
    }
}
