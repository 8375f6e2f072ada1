//! `cat`, `watch` and `template`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::{fs, sync::mpsc, time::Duration};

use crate::archives::unzip;
use crate::reading::workbook;
use crate::support::{Folder, repository, succeed, tree};

fn prices(axe: u32) -> Vec<u8> {
    workbook(|sheet| {
        _ = sheet
            .write_row(0, 0, ["id", "price"])
            .unwrap()
            .write_column(1, 0, ["axe", "::hoe"])
            .unwrap()
            .write_column(1, 1, [axe, 40])
            .unwrap()
    })
}

#[test]
fn one_changed_price_is_one_changed_line_in_git_diff() {
    let folder = Folder::new(&[(".gitattributes", "*.xlsx diff=sheet\n")]);
    let textconv = format!("diff.sheet.textconv='{}' cat", env!("CARGO_BIN_EXE_sheetc"));
    let git = |line: &str| {
        succeed(
            Command::new("git")
                .args(["-c", &textconv])
                .args(line.split(' '))
                .current_dir(folder.path())
                .env("GIT_CONFIG_GLOBAL", "none")
                .env_remove("GIT_DIR")
                .env_remove("GIT_INDEX_FILE"),
        )
    };
    folder.write("items.xlsx", prices(36));
    git("init -q");
    git("add .");
    let changed = || {
        git("diff")
            .lines()
            .skip(4)
            .filter(|line| line.starts_with(['+', '-']))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    folder.write("items.xlsx", prices(37));
    assert_eq!(
        changed(),
        ["-| id: axe | price: 36 |", "+| id: axe | price: 37 |"]
    );
    folder.write("items.xlsx", &prices(37)[..500]);
    assert!(changed().iter().any(|line| line.contains("truncated")));
}

struct Watching(Child, mpsc::Receiver<String>);

impl Watching {
    /// Reads on until a line holds `text`. The limit only keeps a failure from hanging.
    fn expect(&self, text: &str) {
        while !self
            .1
            .recv_timeout(Duration::from_secs(60))
            .unwrap_or_else(|_| panic!("watch never said {text:?}"))
            .contains(text)
        {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn watch_follows_renames_recovers_and_leaves_unchanged_output_alone() {
    let folder = Folder::project(
        "tables.Item = { source = 'items.xlsx', columns = { id = 'String', price = 'u32' } }",
        &[],
    );
    let save = |content: &[u8]| {
        folder.write("1A2B3C00", content);
        fs::rename(
            folder.path().join("1A2B3C00"),
            folder.path().join("items.xlsx"),
        )
        .unwrap();
    };
    save(&prices(36));
    let mut child = folder
        .command("watch")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let ((sender, lines), output) = (
        mpsc::channel(),
        BufReader::new(child.stderr.take().unwrap()),
    );
    std::thread::spawn(move || {
        output
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let watching = Watching(child, lines);
    watching.expect("updated");
    let written = |name: &str| {
        fs::metadata(folder.path().join("generated/src").join(name))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = written("lib.rs");
    save(&prices(37));
    watching.expect("updated 1 file");
    save(&prices(38)[..900]);
    watching.expect("nothing was generated");
    assert!(folder.read("generated/src/item.rs").contains("price: 37"));
    save(&prices(37));
    watching.expect("up to date");
    folder.edit("sheetc.toml", "u32", "u64");
    watching.expect("updated 1 file");
    assert_eq!(written("lib.rs"), before);
}

#[test]
fn a_template_has_its_aids_passes_check_and_never_overwrites() {
    let schema = r#"
        enums.Role = { values = ["Farmer"], aliases = { "농부" = "Farmer" } }
        tables.Material = { source = "materials.csv", key = "id", columns.id = "String" }
        [tables.Gear]
        source = "gear.xlsx#Gear"
        key = "id"
        header_row = 2
        [tables.Gear.columns]
        id = { type = "String", doc = "Never reuse one." }
        role = "Role"
        material = "Ref<Material>"
        next = "Option<Ref<Gear>>"
        rating = { type = "[u8; 2]", header = "rating{}" }"#;
    let folder = Folder::project(
        schema,
        &[(
            "materials.csv",
            &(0..500).fold("id\n".to_owned(), |text, at| {
                format!("{text}material_{at}\n")
            }),
        )],
    );
    assert_eq!(
        (folder.sheetc("template").code, folder.findings().len()),
        (0, 0)
    );
    let parts = unzip(&fs::read(folder.path().join("gear.xlsx")).unwrap());
    let all: String = parts
        .iter()
        .map(|(_, content)| String::from_utf8_lossy(content))
        .collect();
    for aid in [
        "Never reuse one.",
        "formatCode=\"@\"",
        "'_lists'!$A$1:$A$2",
        "'_lists'!$B$1:$B$500",
        "'Gear'!$A$3:$A$1048576",
        "material_499",
        "rating2",
    ] {
        assert!(all.contains(aid), "{aid}");
    }
    folder.write("gear.xlsx", "mine");
    assert!(
        folder.sheetc("template").err.contains("exists already")
            && folder.read("gear.xlsx") == "mine"
    );
}

#[test]
fn the_templates_of_the_shipped_schemas_have_every_header() {
    let folder = Folder::new(&[]);
    succeed(
        folder
            .command("template --out .")
            .arg(repository().join("sheets")),
    );
    for (name, content) in tree(&repository().join("sheets"))
        .into_iter()
        .filter(|(name, _)| name.ends_with(".toml"))
    {
        folder.write(
            &name,
            String::from_utf8(content).unwrap().replace(".csv", ".xlsx"),
        );
    }
    assert!(
        folder
            .findings()
            .iter()
            .all(|finding| !finding.contains("column")
                && !finding.contains("file")
                && !finding.contains("sheet")),
        "{}",
        folder.text()
    );
}
