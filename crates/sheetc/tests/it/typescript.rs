//! Generated TypeScript as snapshots. `.ci/typescript/run` compiles and runs the same projects.

use crate::support::{Folder, repository, succeed};

const GENERATE: &str = "generate --target web";

fn project(name: &str) -> Folder {
    Folder::copy_of(&repository().join("crates/sheetc/tests").join(name))
}

/// Some generated files, one after another. Each opens with its path.
fn generated(folder: &Folder, paths: &[&str]) -> String {
    succeed(&mut folder.command(GENERATE));
    let paths = paths.iter();
    let texts = paths.map(|path| folder.read(&format!("generated-web/{path}")));
    Vec::from_iter(texts).join("\n")
}

#[test]
fn the_golden_project_is_as_reviewed() {
    let folder = project("golden");
    folder.append("sheetc.toml", "[targets.web]\nlanguage = \"typescript\"\n");
    let paths = [
        "index.ts",
        "catalog.ts",
        "types.ts",
        "modules/shop.ts",
        "modules/마을.ts",
        "schema.ts",
    ];
    insta::assert_snapshot!("golden", generated(&folder, &paths));
}

#[test]
fn names_that_javascript_has_are_as_reviewed() {
    let paths = ["index.ts", "catalog.ts", "types.ts", "modules/default_.ts"];
    insta::assert_snapshot!("names", generated(&project("typescript_names"), &paths));
}

#[test]
fn a_changed_cell_makes_the_pack_stale() {
    let folder = project("typescript_names");
    let check = format!("{GENERATE} --check");
    succeed(&mut folder.command(GENERATE));
    succeed(&mut folder.command(&check));
    folder.edit("sale.csv", "500", "501");
    assert!(!folder.command(&check).output().unwrap().status.success());
    succeed(&mut folder.command(GENERATE));
    succeed(&mut folder.command(&check));
}
