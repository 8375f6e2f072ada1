//! Generates a crate, and runs a program against it.

use crate::support::{Folder, succeed};

pub const CONST_STORAGES: [&str; 2] = ["literal", "packed"];
pub const STORAGES: [&str; 3] = ["literal", "packed", "live"];

#[track_caller]
pub fn generate(folder: &Folder, storage: &str, schema: &str) {
    let settings = format!("rust.storage = '{storage}'\nlints.spelling = 'off'");
    folder.write_schema(&format!("{settings}\n{schema}"));
    succeed(&mut folder.command("generate"));
}

/// The program checks what it sees by itself, and prints nothing.
#[track_caller]
pub fn assert_runs(storages: &[&str], schema: &str, sheets: &[(&str, &str)], program: &str) {
    let folder = Folder::new(sheets);
    for storage in storages {
        generate(&folder, storage, schema);
        assert_eq!(folder.run_program(program), "", "{storage}");
    }
}
