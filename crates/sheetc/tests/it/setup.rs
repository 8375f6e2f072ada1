//! What a new user sets up: help, completions and a build script.

use sheetc::Language;

use crate::support::Folder;

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::new(&[]);
    let (help, script) = (
        folder.sheetc("--help").out,
        folder.sheetc("completions bash").out,
    );
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.get(2..)?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() > 10 && help.contains("Examples:"), "{help}");
    for command in commands {
        let help = folder.sheetc(&format!("{command} --help")).out;
        assert!(
            help.contains(&format!("Examples:\n  sheetc {command}")),
            "{help}"
        );
        assert!(script.contains(command));
    }
}

#[test]
fn a_build_script_watches_what_patterns_search_and_prints_only_its_own_instructions() {
    let schema = "[tables.Item]\nsource = 'items/*.csv'\n\
        columns = { icon = { type = 'String', file = '../art/icon_{}.png' }, price = 'u32' }";
    let folder = Folder::new(&[
        ("sheetc.toml", "format = 1\ninclude = ['parts/*.toml']"),
        ("parts/shop.toml", schema),
        (
            "parts/items/a.csv",
            "icon,price\naxe,\"x\ncargo::rustc-cfg=cell\"\n",
        ),
    ]);
    let printed = folder
        .check()
        .cargo_instructions(Language::English)
        .replace('\\', "/");
    for end in [
        "/sheetc.toml\n",
        "/parts\n",
        "/parts/items\n",
        "/parts/items/a.csv\n",
        "/art\n",
        "[invalid-value]\n",
    ] {
        assert!(printed.contains(end), "{end}{printed}");
    }
    assert!(
        printed.contains("cargo::error=parts/items/a.csv") && !printed.contains("\ncargo::rustc"),
        "{printed}"
    );
}
