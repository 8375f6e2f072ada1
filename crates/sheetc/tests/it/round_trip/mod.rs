//! Random schemas and rows read back the same through both storages and through `export`.

mod columns;
mod project;
mod samples;
mod tables;
mod types;

use std::fmt::Debug;

use self::project::RandomProject;

const SHOW: &str = r#"
fn show(row: &dyn std::fmt::Debug, column: &str, value: &dyn std::fmt::Debug) {
    println!("{row:?}.{column} = {value:?}");
}
"#;

/// Compares one item at a time, so that a failure shows only the first difference.
#[track_caller]
fn assert_same_items<T: Debug + PartialEq>(got: &[T], wanted: &[T], context: &str) {
    for (got, wanted) in got.iter().zip(wanted) {
        assert_eq!(got, wanted, "{context}");
    }
    assert_eq!(got.len(), wanted.len(), "{context}");
}

fn assert_reads_back(seed: u64) {
    let project = RandomProject::new(seed);
    let folder = &project.folder;
    let program = format!("{SHOW}\nfn main() {{\n{}}}", project.statements);
    for storage in ["literal", "packed"] {
        folder.write_schema(&format!("rust.storage = '{storage}'\n{}", project.schema));

        let export = folder.export();
        assert_eq!(export.as_object().unwrap().len(), project.export.len());
        for (table, rows) in &project.export {
            assert_same_items(export[table].as_array().unwrap(), rows, table);
        }

        folder.sheetc("generate").exits_with(0);
        let output = folder.run_program(&program);
        let printed: Vec<String> = output.lines().map(str::to_owned).collect();
        assert_same_items(&printed, &project.printed, storage);
    }
}

#[test]
fn a_random_project_reads_back_the_same() {
    assert_reads_back(1);
}

#[test]
fn another_random_project_reads_back_the_same() {
    assert_reads_back(2);
}
