//! Runs the `git` program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

/// The hash by which git names a file's content.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ObjectId(pub(super) String);

/// The repository that a folder is in. An error from it holds what git complained of.
pub(super) struct Repository {
    folder: PathBuf,
}

impl Repository {
    pub(super) fn around(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
        }
    }

    /// The object that a name such as `main` or `HEAD~2` stands for.
    pub(super) fn resolve(&self, revision: &str) -> io::Result<ObjectId> {
        // Git would take such a name for an option.
        if revision.starts_with('-') {
            return Err(io::Error::other(""));
        }
        let object = self.ask(&["rev-parse", "--verify", "--quiet", revision])?;
        Ok(ObjectId(object))
    }

    /// The short name of the latest commit that two revisions share.
    pub(super) fn merge_base(&self, one: &ObjectId, other: &ObjectId) -> io::Result<String> {
        let base = self.ask(&["merge-base", &one.0, &other.0])?;
        self.ask(&["rev-parse", "--short", &base])
    }

    /// Whether the repository was cloned without its older history.
    pub(super) fn is_shallow(&self) -> bool {
        self.ask(&["rev-parse", "--is-shallow-repository"])
            .is_ok_and(|answer| answer == "true")
    }

    /// Every file of a revision, as `git ls-tree -z` prints them. No file's content is needed for it.
    pub(super) fn list_files(&self, revision: &ObjectId) -> io::Result<Vec<u8>> {
        run(&mut self.command(&["ls-tree", "-r", "-z", "--full-tree", &revision.0]))
    }

    /// The folder's path from the repository's root.
    pub(super) fn path_of_folder(&self) -> io::Result<String> {
        self.ask(&["rev-parse", "--show-prefix"])
    }

    /// Whether the working tree's disk takes `Items.csv` for `items.csv`, as on Windows and macOS.
    pub(super) fn ignores_case(&self) -> bool {
        self.ask(&["config", "--bool", "core.ignorecase"])
            .is_ok_and(|answer| answer == "true")
    }

    /// What git-lfs gives for a pointer.
    pub(super) fn lfs_smudge(&self, pointer: &[u8]) -> io::Result<Vec<u8>> {
        // Input from a file cannot block while git waits for its output to be read.
        let mut input = tempfile::tempfile()?;
        input.write_all(pointer)?;
        input.rewind()?;
        // These settings spare a checkout from downloads, and would give the pointer back.
        let mut command = self.command(&["-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude="]);
        command.env_remove("GIT_LFS_SKIP_SMUDGE");
        run(command.args(["lfs", "smudge"]).stdin(input))
    }

    pub(super) fn object_reader(&self) -> io::Result<ObjectReader> {
        // Nobody reads the complaints until something fails, so a pipe could fill up and stop git.
        let complaints = tempfile::tempfile()?;
        let mut process = self
            .command(&["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(complaints.try_clone()?)
            .spawn()?;
        let answers = process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(ObjectReader {
            process,
            answers: BufReader::new(answers),
            complaints,
        })
    }

    pub(super) fn ask(&self, arguments: &[&str]) -> io::Result<String> {
        let answer = run(&mut self.command(arguments))?;
        let answer = String::from_utf8_lossy(&answer);
        Ok(answer.trim_end_matches('\n').to_owned())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.args(arguments).current_dir(&self.folder);
        // A hook's relative GIT_DIR would be wrong in another folder, so git finds the repository itself.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
        command
    }
}

fn run(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(complaint(&output.stderr));
    }
    Ok(output.stdout)
}

fn complaint(stderr: &[u8]) -> io::Error {
    io::Error::other(String::from_utf8_lossy(stderr).trim())
}

/// One `git cat-file --batch`, which gives the content of any number of objects.
pub(super) struct ObjectReader {
    process: Child,
    answers: BufReader<ChildStdout>,
    complaints: File,
}

impl ObjectReader {
    pub(super) fn read(&mut self, object: &ObjectId) -> io::Result<Vec<u8>> {
        match self.request(object) {
            Ok(Some(content)) => Ok(content),
            Ok(None) => Err(io::Error::other(format!("git has no object {}", object.0))),
            Err(error) => Err(self.reason_for_stopping().unwrap_or(error)),
        }
    }

    /// Git answers `ID missing`, or `ID blob SIZE` followed by the content and a line feed.
    fn request(&mut self, object: &ObjectId) -> io::Result<Option<Vec<u8>>> {
        let requests = self.process.stdin.as_mut();
        let requests = requests.ok_or(io::ErrorKind::BrokenPipe)?;
        writeln!(requests, "{}", object.0)?;

        let mut header = String::new();
        if self.answers.read_line(&mut header)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let last_word = header.split_whitespace().last().unwrap_or_default();
        let Ok(size) = last_word.parse::<u64>() else {
            return Ok(None);
        };

        let mut content = Vec::new();
        (&mut self.answers).take(size).read_to_end(&mut content)?;
        let mut line_feed = [0];
        self.answers.read_exact(&mut line_feed)?;
        Ok(Some(content))
    }

    /// Why git stopped answering, if it said.
    fn reason_for_stopping(&mut self) -> Option<io::Error> {
        let mut stderr = Vec::new();
        self.complaints.rewind().ok()?;
        self.complaints.read_to_end(&mut stderr).ok()?;
        (!stderr.is_empty()).then(|| complaint(&stderr))
    }
}

impl Drop for ObjectReader {
    fn drop(&mut self) {
        // Waiting closes git's input first, which is what ends it.
        self.process.wait().ok();
    }
}
