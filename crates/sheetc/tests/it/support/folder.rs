//! Projects in temporary folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use sheetc::{Finding, Format, Project, RenderOptions, Report};

use super::process::{Ran, run, succeed};

pub fn repository() -> PathBuf {
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).join("../..")
}

/// Every file below a folder, by its path with `/`.
pub fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    for entry in entries {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            for (path, bytes) in tree(&entry.path()) {
                files.insert(format!("{name}/{path}"), bytes);
            }
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// A project with one table, `T`, and the file that is its source.
pub fn table(source: &str, settings: &str, columns: &str, content: impl AsRef<[u8]>) -> Folder {
    let schema = format!("[tables.T]\nsource = '{source}'\n{settings}\ncolumns = {{ {columns} }}");
    let folder = Folder::project(&schema, &[]);
    let file = source.split('#').next().unwrap();
    folder.write(file, content);
    folder
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    /// A project whose file is `schema` after the format line.
    pub fn project(schema: &str, files: &[(&str, &str)]) -> Self {
        let folder = Self::new(files);
        folder.write_schema(schema);
        folder
    }

    pub fn copy_of(original: &Path) -> Self {
        let folder = Self::new(&[]);
        for (name, bytes) in tree(original) {
            folder.write(&name, bytes);
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The path of a file or folder in this one.
    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Writes a project file that is `schema` after the format line.
    pub fn write_schema(&self, schema: &str) {
        self.write("sheetc.toml", format!("format = 1\n{schema}\n"));
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.join(name)).unwrap()
    }

    /// Replaces the first `old` in a text file.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} does not hold {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn append(&self, name: &str, text: &str) {
        self.write(name, self.read(name) + text);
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
        self.check().findings().iter().map(in_brief).collect()
    }

    /// The rules that have findings, each once and in the order of their names.
    pub fn rules_broken(&self) -> Vec<&'static str> {
        let mut rules: Vec<_> = self.check().findings().iter().map(Finding::rule).collect();
        rules.sort();
        rules.dedup();
        rules
    }

    #[track_caller]
    pub fn export(&self) -> Value {
        let Some(catalog) = self.check().catalog() else {
            panic!("{}", self.text());
        };
        serde_json::from_str(&catalog.to_json(None).unwrap()).unwrap()
    }

    /// One column of the exported table `T`.
    #[track_caller]
    pub fn exported_column(&self, name: &str) -> Value {
        let export = self.export();
        let rows = export["T"].as_array().unwrap();
        rows.iter().map(|row| row[name].clone()).collect()
    }

    /// A program, set to run in this folder with none of the caller's git settings.
    pub fn program(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(line.split_whitespace())
            .current_dir(self.path())
            .env("NO_COLOR", "1")
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE")
            .env_remove("GIT_WORK_TREE");
        command
    }

    /// The binary, set to run in this folder.
    pub fn command(&self, line: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_sheetc"), line)
    }

    pub fn sheetc(&self, line: &str) -> Ran {
        run(&mut self.command(line))
    }

    /// Runs git, which must succeed, and returns what it printed.
    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        succeed(&mut self.program("git", line))
    }

    /// Compiles the crate in `generated` and a program that uses it, and returns what that prints.
    pub fn run_program(&self, program: &str) -> String {
        self.write("program.rs", program);
        self.rustc("--crate-type rlib --crate-name catalog generated/src/lib.rs");
        self.rustc("--extern catalog=libcatalog.rlib program.rs");
        succeed(Command::new(self.join("program")).current_dir(self.path()))
    }

    fn rustc(&self, line: &str) {
        succeed(&mut self.program("rustc", &format!("--edition 2024 -D warnings {line}")));
    }
}

fn in_brief(finding: &Finding) -> String {
    let mut brief = finding.rule().to_owned();
    if let Some(cell) = finding.cell() {
        brief += &format!(" {cell}");
    } else if let Some(line) = finding.line() {
        brief += &format!(" line {line}");
    }
    if let Some(suggestion) = finding.suggestion() {
        brief += &format!(" -> {suggestion}");
    }
    brief
}
