//! Projects in temporary folders, and ways to run things on them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use sheetc::{Format, Project, RenderOptions, Report};

pub struct Folder(tempfile::TempDir);

/// How a command ended.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut Command) -> Ran {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs a command that must succeed, and returns what it printed.
pub fn succeed(command: &mut Command) -> String {
    let ran = run(command);
    assert_eq!(ran.code, 0, "{command:?}\n{}{}", ran.out, ran.err);
    ran.out
}

pub fn repository() -> PathBuf {
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).join("../..")
}

/// Every file below a folder, by its path with `/`.
pub fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(Result::unwrap)
    {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(
                tree(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// A project whose file is `schema` after the format line.
    pub fn project(schema: &str, files: &[(&str, &str)]) -> Self {
        let folder = Self::new(files);
        folder.write("sheetc.toml", format!("format = 1\n{schema}\n"));
        folder
    }

    pub fn copy_of(original: &Path) -> Self {
        let folder = Self::new(&[]);
        tree(original)
            .iter()
            .for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Replaces the first `old` in a text file.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} does not hold {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn check(&self) -> Report {
        Project::open(self.path()).unwrap().check().unwrap()
    }

    /// The terminal report.
    pub fn text(&self) -> String {
        self.check().render(Format::Text, RenderOptions::default())
    }

    /// Each finding as `rule cell` or `rule line N`, with ` -> suggestion` if it has one.
    pub fn findings(&self) -> Vec<String> {
        let brief = |finding: &sheetc::Finding| {
            let place = finding
                .cell()
                .map(|cell| format!(" {cell}"))
                .or(finding.line().map(|line| format!(" line {line}")));
            let suggestion = finding.suggestion().map(|text| format!(" -> {text}"));
            format!(
                "{}{}{}",
                finding.rule(),
                place.unwrap_or_default(),
                suggestion.unwrap_or_default()
            )
        };
        self.check().findings().iter().map(brief).collect()
    }

    pub fn export(&self) -> Value {
        let catalog = self
            .check()
            .catalog()
            .unwrap_or_else(|| panic!("{}", self.text()));
        serde_json::from_str(&catalog.to_json(None).unwrap()).unwrap()
    }

    /// The binary, set to run in this folder.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sheetc"));
        command
            .args(line.split_whitespace())
            .current_dir(self.path())
            .env("NO_COLOR", "1");
        command
    }

    pub fn sheetc(&self, line: &str) -> Ran {
        run(&mut self.command(line))
    }

    /// Compiles the crate in `generated` and a program that uses it, and returns what that prints.
    pub fn run_program(&self, program: &str) -> String {
        self.write("program.rs", program);
        let rustc = |line: &str| {
            succeed(
                Command::new("rustc")
                    .args(["--edition", "2024", "-D", "warnings"])
                    .args(line.split(' '))
                    .current_dir(self.path()),
            )
        };
        rustc("--crate-type rlib --crate-name catalog generated/src/lib.rs");
        rustc("--extern catalog=libcatalog.rlib program.rs");
        succeed(&mut Command::new(self.path().join("program")))
    }
}

/// One CSV record.
pub fn record(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = fields
        .into_iter()
        .map(|field| format!("\"{}\"", field.as_ref().replace('"', "\"\"")));
    quoted.collect::<Vec<_>>().join(",") + "\n"
}

/// A seeded source of choices (SplitMix64).
pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.roll() % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
