//! The project in `tests/golden`: its generated code is a snapshot, and is also compiled and run.

use std::{fs, path::Path, process::Command};

use crate::support::{Folder, repository, succeed, tree};

fn generated(storage: &str) -> Folder {
    let folder = Folder::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden"));
    folder.edit("sheetc.toml", "\"literal\"", &format!("\"{storage}\""));
    succeed(&mut folder.command("generate"));
    folder
}

#[test]
fn the_generated_code_is_as_reviewed() {
    let (literal, packed) = (generated("literal"), generated("packed"));
    for name in ["lib", "kind", "reward", "shop/gear", "shop/weapon"] {
        insta::assert_snapshot!(
            name.replace('/', "_"),
            literal.read(&format!("generated/src/{name}.rs"))
        );
    }
    insta::assert_snapshot!(
        "shop_weapon_packed",
        packed.read("generated/src/shop/weapon.rs")
    );
    insta::assert_snapshot!("export", literal.sheetc("export").out);
}

#[test]
fn both_storages_compile_cleanly_and_give_the_sheets_values() {
    let manifest = r#"
        workspace = { members = ["generated-client"] }
        package = { name = "program", version = "0.1.0", edition = "2024" }
        bin = [{ name = "program", path = "program.rs" }]
        dependencies = { catalog = { path = "generated", features = ["serde"] }, serde_json = "1" }
        profile = { dev = { debug = false } }
    "#;
    for storage in ["literal", "packed"] {
        let folder = generated(storage);
        folder.write("Cargo.toml", manifest);
        folder.write(
            "Cargo.lock",
            fs::read(repository().join("Cargo.lock")).unwrap(),
        );
        let cargo = |line: &str| {
            let mut command = Command::new(env!("CARGO"));
            command.args(line.split(' ')).current_dir(folder.path());
            command.env(
                "CARGO_TARGET_DIR",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden"),
            );
            command
        };
        assert_eq!(succeed(&mut cargo("run --offline --quiet")), "all held\n");
        // A minimal Rust installation has neither of these tools.
        for check in [
            "clippy --offline -p catalog -p client --all-features -- -D warnings",
            "fmt -p catalog -p client --check",
        ] {
            if cargo(&format!("{} --version", check.split(' ').next().unwrap()))
                .output()
                .is_ok_and(|tool| tool.status.success())
            {
                succeed(&mut cargo(check));
            }
        }
    }
}

#[test]
fn a_target_has_no_trace_of_a_column_that_it_leaves_out() {
    for storage in ["literal", "packed"] {
        let folder = generated(storage);
        let holds = |crate_folder: &str, needle: &[u8]| {
            tree(&folder.path().join(crate_folder))
                .values()
                .any(|bytes| bytes.windows(needle.len()).any(|window| window == needle))
        };
        let value = if storage == "packed" {
            0.731_f32.to_le_bytes().to_vec()
        } else {
            b"0.731".to_vec()
        };
        for needle in [b"secret_rate".to_vec(), value] {
            assert!(holds("generated", &needle) && !holds("generated-client", &needle));
        }
        assert!(
            !folder
                .sheetc("export --target client")
                .out
                .contains("secretRate")
        );
    }
}

#[test]
fn any_name_compiles_in_any_place() {
    let types = [
        "Row",
        "S",
        "D",
        "Option",
        "Some",
        "List",
        "Iter",
        "Self",
        "u32",
        "str",
        "lib",
        "mod",
        "type",
        "3D",
        "core",
        "Copy",
        "From",
        "DATA",
        "Date",
        "storage",
        "무기 목록",
        "_",
        "ParseError",
    ];
    let columns = [
        "at",
        "key",
        "row",
        "probe",
        "held",
        "storage",
        "fmt",
        "eq",
        "from",
        "into",
        "new",
        "len",
        "next",
        "to_string",
        "serialize",
        "crate",
        "gen",
        "1",
        "%",
        "part_1",
        "drop",
        "default",
    ];
    let folder = Folder::new(&[]);
    let mut schema = "[enums.Only]\nvalues = ['None']\n".to_owned();
    for (at, name) in types.iter().enumerate() {
        let other = types[(at + 1) % types.len()];
        schema += &format!(
            "[tables.'{name}']\nsource = '../t.csv'\nkey = ['at', 'key']\n[tables.'{name}'.columns]\n"
        );
        schema.extend(
            columns
                .iter()
                .map(|column| format!("'{column}' = {{ type = 'String', index = true }}\n")),
        );
        schema += &format!(
            "link = {{ type = 'Vec<Option<Ref<{other}>>>', backref = 'loop' }}\nonly = 'Map<Only, Option<DateTime>>'\n"
        );
    }
    folder.write(
        "t.csv",
        format!(
            "{},link,only\n{}\"(x, x)\",None:2026-03-04\n",
            columns.join(","),
            "x,".repeat(columns.len())
        ),
    );
    ["core", "self", "fn"].iter().for_each(|module| {
        folder.write(
            &format!("{module}/schema.toml"),
            if *module == "core" {
                &schema
            } else {
                "enums.Ok.values = ['Ok']"
            },
        )
    });
    for storage in ["literal", "packed"] {
        folder.write(
            "sheetc.toml",
            format!("format = 1\ninclude = '*/schema.toml'\nrust.storage = '{storage}'\nlints.spelling = 'off'"),
        );
        succeed(&mut folder.command("generate"));
        let program = "fn main() { let row = catalog::core::Option::get(\"x\", \"x\").unwrap(); println!(\"{:?} {:?}\", row.r#loop(), catalog::self_::Ok::Ok); }";
        assert_eq!(folder.run_program(program), "[D(\"x\", \"x\")] Ok\n");
    }
}
