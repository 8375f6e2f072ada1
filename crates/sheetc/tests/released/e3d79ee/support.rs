//! Copies of the release's data in temporary folders, and ways to run things on them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The folder of the package `sheetc`.
pub fn package() -> PathBuf {
    match std::env::var_os("CARGO_MANIFEST_DIR") {
        Some(folder) => folder.into(),
        None => env!("CARGO_MANIFEST_DIR").into(),
    }
}

/// A file or folder in `data`.
pub fn data(name: &str) -> PathBuf {
    package().join("tests/released/e3d79ee/data").join(name)
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            // Copying would keep the file's date on some systems, and cargo goes by dates.
            fs::write(copy, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

pub fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

/// Whether `now` holds all that `then` did, apart from the wording of messages.
fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, old)| {
            now.get(key)
                .is_some_and(|new| key == "message" || covers(new, old))
        }),
        (Value::Array(now), Value::Array(then)) => then
            .iter()
            .all(|old| now.iter().any(|new| covers(new, old))),
        _ => now == then,
    }
}

#[track_caller]
pub fn assert_covers(now: &Value, then: &Value) {
    assert!(covers(now, then), "now:\n{now:#}\nthen:\n{then:#}");
}

/// Runs a command that must end with this code, and returns its standard output.
#[track_caller]
pub fn expect_exit(code: i32, command: &mut Command) -> String {
    let output = command.output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{command:?}\n{out}{err}");
    out
}

/// A temporary folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A copy of a folder in `data`.
    pub fn copy_of(name: &str) -> Self {
        let folder = Self::empty();
        copy_folder(&data(name), folder.root());
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Replaces the first `old` in a text file.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} does not hold {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// A program, set to run here with these arguments and none of the caller's git settings.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.root())
            .env("GIT_CONFIG_GLOBAL", "none")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE")
            .env_remove("GIT_WORK_TREE");
        command
    }

    /// Runs sheetc, which must end with this code, and returns its standard output.
    #[track_caller]
    pub fn sheetc(&self, code: i32, arguments: &str) -> String {
        let mut command = self.command(env!("CARGO_BIN_EXE_sheetc"), arguments);
        expect_exit(code, &mut command)
    }
}
