//! Runs a sheetc binary on temporary copies, and reads what it says.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde::Deserialize;

use crate::Outcome;
use crate::schema::{Schema, project_file};
use crate::set::{self, Place, Set};

const LUBAN_FILE: &str = "luban.conf";

/// What `init` says when no sheet does. Its exit code is that of any other failure.
const NO_TABLES: &str = "holds a table";

pub struct Sheetc {
    pub program: PathBuf,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Deserialize)]
struct Report {
    findings: Vec<Finding>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    pub file: Option<String>,
    sheet: Option<String>,
    cell: Option<String>,
    #[serde(skip)]
    pub place: Option<Place>,
}

/// What makes two findings of different runs the same. Messages hold names and counts that vary.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    rule: String,
    severity: Severity,
    place: Option<Place>,
}

impl Finding {
    pub fn is_alarm(&self) -> bool {
        self.severity != Severity::Note
    }

    fn identity(&self) -> Identity {
        Identity {
            rule: self.rule.clone(),
            severity: self.severity,
            place: self.place,
        }
    }

    /// Its place, rule and message in one line.
    pub fn describe(&self, set: &Set) -> String {
        let place = match self.place {
            Some(place) => set.place_name(place),
            None => self.file.clone().unwrap_or_default(),
        };
        let message = self.message.replace(['\r', '\n'], " ");
        format!("{place} [{}] {message}", self.rule)
    }

    fn locate(&self, set: &Set) -> Option<Place> {
        let id = set.find(self.file.as_deref()?, self.sheet.as_deref())?;
        let cell = self.cell.as_deref()?.split(':').next()?;
        let (letters, digits) = cell.split_at(cell.find(|sign: char| sign.is_ascii_digit())?);
        let mut column: usize = 0;
        for letter in letters.chars() {
            column = column * 26 + letter.to_digit(36)?.checked_sub(9)? as usize;
        }
        let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
        Some(Place {
            column: id.column(column.checked_sub(1)?),
            row: set.sheet(id).rows.get(row)?.origin,
        })
    }
}

/// The findings that are in `these` and not in `others`.
pub fn only_in<'a>(these: &'a [Finding], others: &[Finding]) -> Vec<&'a Finding> {
    let known: BTreeSet<_> = others.iter().map(Finding::identity).collect();
    these
        .iter()
        .filter(|finding| !known.contains(&finding.identity()))
        .collect()
}

impl Sheetc {
    pub fn check(&self, set: &Set) -> Outcome<Vec<Finding>> {
        let folder = set.write()?;
        let output = self.run(&["check", "--format", "json"], folder.path())?;
        let report = serde_json::from_slice::<Report>(&output.stdout);
        let mut findings = report.map_err(|_| failure("check", &output))?.findings;
        for finding in &mut findings {
            finding.place = finding.locate(set);
        }
        Ok(findings)
    }

    /// The schema that `init` infers.
    pub fn infer(&self, set: &Set) -> Outcome<Schema> {
        self.init(set.write()?.path(), set)
    }

    /// The schema that a folder states, in a project file or in Luban's definitions.
    pub fn declared(&self, folder: &Path, set: &Set) -> Outcome<Option<Schema>> {
        if folder.join(project_file::NAME).exists() {
            return Ok(Some(project_file::read(folder, set)?));
        }
        if folder.join(LUBAN_FILE).exists() {
            return Ok(Some(self.init(set::copy_folder(folder)?.path(), set)?));
        }
        Ok(None)
    }

    fn init(&self, copy: &Path, set: &Set) -> Outcome<Schema> {
        let output = self.run(&["init"], copy)?;
        if !copy.join(project_file::NAME).exists() {
            // A folder in which no table is found has all its keys and references missed.
            if String::from_utf8_lossy(&output.stderr).contains(NO_TABLES) {
                return Ok(Schema::default());
            }
            return Err(failure("init", &output).into());
        }
        project_file::read(copy, set)
    }

    fn run(&self, arguments: &[&str], folder: &Path) -> Outcome<Output> {
        let mut command = Command::new(&self.program);
        command.args(arguments).args(["--lang", "en"]).arg(folder);
        let program = self.program.display();
        Ok(command
            .output()
            .map_err(|error| format!("cannot run {program}: {error}"))?)
    }
}

fn failure(command: &str, output: &Output) -> String {
    let said = String::from_utf8_lossy(&output.stderr);
    format!(
        "`sheetc {command}` failed ({}): {}",
        output.status,
        said.trim()
    )
}
