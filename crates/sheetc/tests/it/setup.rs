//! What a new user sets up: help, completions and a build script.

use sheetc::Language;

use crate::support::{Folder, assert_contains, assert_lacks};

/// The commands that the help lists, apart from `help` itself.
fn commands_in(help: &str) -> Vec<&str> {
    let (_, rest) = help.split_once("Commands:\n").unwrap();
    let (list, _) = rest.split_once("\n\n").unwrap();
    // A line that continues a description is indented further, and so gives an empty name.
    list.lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect()
}

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::new(&[]);
    let help = folder.sheetc("--help").out;
    assert_contains(&help, "Examples:");
    let commands = commands_in(&help);
    assert!(commands.len() > 10, "{help}");

    let script = folder.sheetc("completions bash").out;
    for command in commands {
        let help = folder.sheetc(&format!("{command} --help")).out;
        assert_contains(&help, &format!("Examples:\n  sheetc {command}"));
        assert_contains(&script, command);
    }
}

#[test]
fn a_build_script_watches_what_patterns_search_and_prints_only_its_own_instructions() {
    let schema = "
        [tables.Item]
        source = 'items/*.csv'
        columns.icon = { type = 'String', file = '../art/icon_{}.png' }
        columns.price = 'u32'";
    let sheet = "icon,price\naxe,\"x\ncargo::rustc-cfg=cell\"\n";
    let folder = Folder::project(
        "include = ['parts/*.toml']",
        &[("parts/shop.toml", schema), ("parts/items/a.csv", sheet)],
    );
    let instructions = folder.check().cargo_instructions(Language::English);
    let printed = instructions.replace('\\', "/");
    for line_end in [
        "/sheetc.toml\n",
        "/parts\n",
        "/parts/items\n",
        "/parts/items/a.csv\n",
        "/art\n",
        "[invalid-value]\n",
    ] {
        assert_contains(&printed, line_end);
    }
    assert_contains(&printed, "cargo::error=parts/items/a.csv");
    assert_lacks(&printed, "\ncargo::rustc");
}
