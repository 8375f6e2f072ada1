//! Generated C# as snapshots. `.ci/csharp/run` compiles and runs the same projects.

use crate::support::{Folder, assert_contains, repository, succeed, tree};

const GENERATE: &str = "generate --target unity";
const OUT: &str = "generated-unity";

fn project(name: &str) -> Folder {
    Folder::copy_of(&repository().join("crates/sheetc/tests").join(name))
}

/// The files that depend on the project, one after another. Each opens with its path.
fn generated(folder: &Folder) -> String {
    succeed(&mut folder.command(GENERATE));
    let mut files = tree(&folder.join(OUT));
    files.retain(|path, _| path.ends_with("Loader.cs") || !path.starts_with("Builtin/"));
    files.retain(|path, _| path.ends_with(".cs"));
    let texts = files.into_values().map(|it| String::from_utf8(it).unwrap());
    Vec::from_iter(texts).join("\n")
}

#[test]
fn the_golden_project_is_as_reviewed() {
    let folder = project("golden");
    folder.append("sheetc.toml", "[targets.unity]\nlanguage = \"csharp\"\n");
    insta::assert_snapshot!("golden", generated(&folder));
}

#[test]
fn names_that_dotnet_has_are_as_reviewed() {
    insta::assert_snapshot!("names", generated(&project("csharp_names")));
}

#[test]
fn the_support_code_moves_into_the_stated_namespace() {
    let folder = project("csharp_names");
    succeed(&mut folder.command(GENERATE));
    for code in tree(&folder.join(OUT).join("Builtin")).into_values() {
        let code = String::from_utf8(code).unwrap();
        assert_contains(&code, "\nnamespace Names.Data.Builtin\n");
    }
}

#[test]
fn a_changed_cell_changes_only_the_pack() {
    let folder = project("csharp_names");
    let code = generated(&folder);
    let check = format!("{GENERATE} --check");
    succeed(&mut folder.command(&check));
    folder.edit("sale.csv", "500", "501");
    folder.sheetc(&check).exits_with(1);
    assert_eq!(generated(&folder), code);
    succeed(&mut folder.command(&check));
}
