//! The project in `tests/golden`: its generated code is a snapshot, and is also compiled and run.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use crate::support::{
    Folder, assert_contains, assert_lacks, lines, repository, run, succeed, tree,
};

const STORAGES: [&str; 3] = ["literal", "packed", "live"];

fn generated(storage: &str) -> Folder {
    let folder = Folder::copy_of(&repository().join("crates/sheetc/tests/golden"));
    folder.edit("sheetc.toml", "\"literal\"", &format!("\"{storage}\""));
    succeed(&mut folder.command("generate"));
    folder
}

/// Live accessors are not `const`, so there each constant that calls one becomes a variable.
fn program_for(storage: &str, program: &str) -> String {
    if storage != "live" {
        return program.to_owned();
    }
    let mut code = "#![allow(non_snake_case)]\n".to_owned();
    let mut before_main = Some(String::new());
    for line in program.lines() {
        let call = line
            .trim()
            .strip_prefix("const ")
            .filter(|it| it.contains('('));
        match call {
            Some(call) => *before_main.as_mut().unwrap_or(&mut code) += &format!("let {call}\n"),
            None => code.extend([line, "\n"]),
        }
        if line.trim() == "fn main() {" {
            code.extend(before_main.take());
        }
    }
    code
}

#[test]
fn the_generated_code_is_as_reviewed() {
    let literal = generated("literal");
    let packed = generated("packed");
    for name in [
        "lib",
        "kind",
        "effect",
        "reward",
        "shop/gear",
        "shop/weapon",
    ] {
        insta::assert_snapshot!(
            name.replace('/', "_"),
            literal.read(&format!("generated/src/{name}.rs"))
        );
    }
    insta::assert_snapshot!(
        "shop_weapon_packed",
        packed.read("generated/src/shop/weapon.rs")
    );
    insta::assert_snapshot!(
        "shop_weapon_live",
        generated("live").read("generated/src/shop/weapon.rs")
    );
    insta::assert_snapshot!("export", literal.sheetc("export").out);
}

fn cargo(folder: &Folder, line: &str) -> Command {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden");
    let mut command = folder.program(env!("CARGO"), line);
    command.env("CARGO_TARGET_DIR", target);
    command
}

/// Runs a cargo tool that a minimal Rust installation lacks. Under CI it may not be missing.
fn pass_tool(folder: &Folder, tool: &str, arguments: &str) {
    let is_installed = run(&mut cargo(folder, &format!("{tool} --version"))).code == 0;
    if is_installed {
        succeed(&mut cargo(folder, &format!("{tool} {arguments}")));
        return;
    }
    assert!(env::var_os("CI").is_none(), "CI needs `cargo {tool}`");
    // The test runner would hide what `eprintln!` prints in a test that passes.
    let notice = format!("skipped `cargo {tool}` on the generated code: it is not installed\n");
    io::stderr().write_all(notice.as_bytes()).unwrap();
}

#[test]
fn every_storage_compiles_cleanly_and_gives_the_sheets_values() {
    let manifest = r#"
        workspace.members = ["generated-client"]
        package = { name = "program", version = "0.1.0", edition = "2024" }
        bin = [{ name = "program", path = "program.rs" }]
        dependencies.catalog = { path = "generated", features = ["serde"] }
        dependencies.serde_json = "1"
        profile.dev.debug = false
    "#;
    let lock = fs::read(repository().join("Cargo.lock")).unwrap();
    for storage in STORAGES {
        let folder = generated(storage);
        folder.write(
            "program.rs",
            program_for(storage, &folder.read("program.rs")),
        );
        folder.write("Cargo.toml", manifest);
        folder.write("Cargo.lock", &lock);
        let printed = succeed(&mut cargo(&folder, "run --offline --quiet"));
        assert_eq!(printed, "all held\n");

        let strictly = "--offline -p catalog -p client --all-features -- -D warnings";
        pass_tool(&folder, "clippy", strictly);
        pass_tool(&folder, "fmt", "-p catalog -p client --check");
    }
}

/// Whether any file below a folder has these bytes in it.
fn holds(folder: &Path, needle: &[u8]) -> bool {
    tree(folder)
        .values()
        .any(|bytes| memchr::memmem::find(bytes, needle).is_some())
}

#[test]
fn a_target_has_no_trace_of_a_column_that_it_leaves_out() {
    for (storage, secret_value) in [
        ("literal", &b"0.731"[..]),
        ("packed", &0.731_f32.to_le_bytes()),
        ("live", &0.731_f32.to_le_bytes()),
    ] {
        let folder = generated(storage);
        for trace in [b"secret_rate", secret_value] {
            assert!(holds(&folder.join("generated"), trace));
            assert!(!holds(&folder.join("generated-client"), trace));
        }
        assert_contains(&folder.sheetc("export").out, "secretRate");
        assert_lacks(&folder.sheetc("export --target client").out, "secretRate");
    }
}

/// Names that Rust, or the generated code, might want for a type or a module.
const AWKWARD_TABLES: &[&str] = &[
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
    "std",
    "Box",
    "live",
    "무기 목록",
    "_",
    "ParseError",
];

/// Names that Rust, or the generated code, might want for a function or a variable.
const AWKWARD_COLUMNS: &[&str] = &[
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
    "values",
    "live",
    "live_data",
    "from_row_id",
    "drop",
    "default",
    "at_row",
    "row_number",
    "from_ordinal",
    "to_ordinal",
    "a (b)",
];

/// Every awkward table has every awkward column, and refers to the next table.
fn awkward_schema() -> String {
    let mut schema = "[enums.Only]\nvalues = ['None']\n".to_owned();
    for (at, name) in AWKWARD_TABLES.iter().enumerate() {
        let next = AWKWARD_TABLES[(at + 1) % AWKWARD_TABLES.len()];
        schema += &format!(
            "[tables.'{name}']
            source = '../t.csv'
            key = ['at', 'key']
            [tables.'{name}'.columns]\n"
        );
        for column in AWKWARD_COLUMNS {
            schema += &format!("'{column}' = {{ type = 'String', index = true }}\n");
        }
        schema += &format!("link = {{ type = 'Vec<Option<Ref<{next}>>>', backref = 'loop' }}\n");
        schema += "only = 'Map<Only, Option<DateTime>>'\n";
    }
    schema
}

#[test]
fn any_name_compiles_in_any_place() {
    let headers = AWKWARD_COLUMNS.join(",") + ",link,only";
    let row = "x,".repeat(AWKWARD_COLUMNS.len()) + "\"(x, x)\",None:2026-03-04";
    let folder = Folder::new(&[
        ("t.csv", &lines([headers, row])),
        ("core/schema.toml", &awkward_schema()),
        ("self/schema.toml", "enums.Ok.values = ['Ok']"),
        ("fn/schema.toml", "enums.Ok.values = ['Ok']"),
    ]);
    let program = r#"fn main() {
        let row = catalog::core::Option::get("x", "x").unwrap();
        println!("{:?} {:?}", row.r#loop(), catalog::self_::Ok::Ok);
    }"#;
    for storage in STORAGES {
        folder.write_schema(&format!(
            "include = '*/schema.toml'
            rust.storage = '{storage}'
            lints.spelling = 'off'"
        ));
        succeed(&mut folder.command("generate"));
        assert_eq!(folder.run_program(program), "[D(\"x\", \"x\")] Ok\n");
    }
}

#[test]
fn columns_may_have_the_names_of_the_helpers_behind_references() {
    let schema = r#"
        lints.spelling = "off"
        enums.ALL.values = ["One", "Two"]

        [tables.Base]
        abstract = true
        key = "at_row"
        [tables.Base.columns]
        at_row = "u8"
        row_number = { type = "Ref<Base>", index = true, backref = "row" }
        from_ordinal = { type = "Ref<Left, Right>", index = true }
        to_ordinal = "Rows<Base::group>"
        group = "ALL"
        group_by_group = { type = "ALL", index = true }

        [tables]
        Left = { extends = "Base", source = "left.csv" }
        Right = { extends = "Base", source = "right.csv" }
    "#;
    let header = "at_row,row_number,from_ordinal,to_ordinal,group,group_by_group";
    let folder = Folder::new(&[
        ("left.csv", &format!("{header}\n1,2,2,Two,One,Two\n")),
        ("right.csv", &format!("{header}\n2,2,1,One,Two,Two\n")),
    ]);
    let program = r#"
        use catalog::{ALL, Base};
        const FIRST: Base = Base::get(1).unwrap();
        const NEXT: u8 = FIRST.row_number().at_row();
        const SHARING: usize = Base::by_row_number(FIRST.row_number()).len();
        fn main() {
            println!("{NEXT} {SHARING} {:?}", FIRST.to_ordinal());
            println!("{:?}", Base::by_from_ordinal(FIRST.from_ordinal()));
            println!("{:?}", FIRST.row_number().row());
            println!("{}", Base::by_group_by_group(ALL::Two).len());
        }
    "#;
    for storage in STORAGES {
        folder.write_schema(&format!("rust.storage = '{storage}'\n{schema}"));
        succeed(&mut folder.command("generate"));
        assert_eq!(
            folder.run_program(&program_for(storage, program)),
            "2 2 [Right(Right(2))]\n[Left(Left(1))]\n[Left(Left(1)), Right(Right(2))]\n2\n"
        );
    }
}

#[test]
fn the_crates_own_names_need_no_lint_to_be_allowed() {
    let folder = generated("packed");
    folder.edit("generated/src/lib.rs", "non_snake_case,", "");
    assert_eq!(folder.run_program("fn main() {}"), "");
}
