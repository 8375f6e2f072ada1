//! Brings a folder in line with a set of files, touching only what sheetc wrote there.

mod single;
mod transaction;

use std::{
    collections::BTreeSet,
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use rayon::prelude::*;

pub(crate) use self::single::*;
use self::transaction::Transaction;
use crate::error::Error;
use crate::generated_file::{GeneratedFile, signature};

/// How a file on disk differs from what the sheets give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference {
    /// It does not exist.
    Missing,
    /// Its content is out of date.
    Stale,
    /// sheetc wrote it, and no longer would.
    LeftOver,
}

/// A file that was, or would be, written or removed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The file.
    pub path: PathBuf,
    /// What was wrong with it.
    pub difference: Difference,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = match self.difference {
            Difference::Missing => "is missing",
            Difference::Stale => "is out of date",
            Difference::LeftOver => "is left over",
        };
        write!(
            f,
            "{} {state}",
            crate::escape::terminal(&self.path.to_string_lossy())
        )
    }
}

/// What a folder is to hold.
pub(crate) struct Delivery {
    pub(crate) folder: PathBuf,
    /// The file that lists the others. It proves them sheetc's even when their content is ruined,
    /// or cannot carry a signature.
    pub(crate) manifest: &'static str,
    pub(crate) files: Vec<GeneratedFile>,
}

struct Plan<'a> {
    delivery: &'a Delivery,
    /// The files that sheetc wrote there.
    owned: BTreeSet<String>,
    /// Each path that differs, with its new content unless it is left over.
    steps: Vec<Step<'a>>,
}

type Step<'a> = (String, Difference, Option<std::borrow::Cow<'a, [u8]>>);

fn listing<'a>(name: &str, paths: impl IntoIterator<Item = &'a String>) -> Vec<u8> {
    paths
        .into_iter()
        .fold(format!("# {}\n", signature(name)), |text, path| {
            text + path + "\n"
        })
        .into_bytes()
}

fn is_signed(folder: &Path, path: &str) -> bool {
    let mut head = Vec::new();
    let read =
        fs::File::open(folder.join(path)).and_then(|file| file.take(1024).read_to_end(&mut head));
    read.is_ok()
        && String::from_utf8_lossy(&head)
            .lines()
            .next()
            .is_some_and(|line| line.contains(&signature(path)))
}

/// The files below `folder/within`, without following links.
fn walk(folder: &Path, within: &str, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder.join(within))
        .into_iter()
        .flatten()
        .flatten()
    {
        let path = format!("{within}/{}", entry.file_name().to_string_lossy());
        match entry.file_type() {
            Ok(kind) if kind.is_dir() && path.matches('/').count() < 2 => {
                walk(folder, &path, found)
            }
            Ok(kind) if kind.is_file() => found.push(path),
            _ => {}
        }
    }
}

impl Delivery {
    fn owned(&self) -> BTreeSet<String> {
        let folder = &self.folder;
        let listed = fs::read_to_string(folder.join(self.manifest))
            .ok()
            .filter(|_| is_signed(folder, self.manifest))
            .unwrap_or_default();
        let is_link = |path: &str| {
            Path::new(path)
                .ancestors()
                .any(|step| step != Path::new("") && folder.join(step).is_symlink())
        };
        let is_inside = |path: &&str| {
            Path::new(path)
                .components()
                .all(|step| matches!(step, std::path::Component::Normal(_)))
                && !is_link(path)
        };
        let mut candidates: Vec<String> = self
            .files
            .iter()
            .map(|file| file.path.clone())
            .chain([self.manifest.to_owned()])
            .collect();
        if self.files.iter().any(|file| file.path.starts_with("src/")) {
            walk(folder, "src", &mut candidates);
        }
        let mut owned: BTreeSet<String> = listed
            .lines()
            .skip(1)
            .filter(is_inside)
            .filter(|path| folder.join(path).is_file())
            .map(str::to_owned)
            .collect();
        candidates.retain(|path| !owned.contains(path) && is_signed(folder, path));
        owned.extend(candidates);
        owned
    }

    fn plan(&self) -> Result<Plan<'_>, Error> {
        let wanted: BTreeSet<String> = self.files.iter().map(|file| file.path.clone()).collect();
        let compare = |path: &str, bytes: &[u8]| {
            let path = self.folder.join(path);
            match fs::metadata(&path) {
                Ok(file) if !file.is_file() || file.len() != bytes.len() as u64 => {
                    Ok(Some(Difference::Stale))
                }
                Ok(_) => fs::read(&path)
                    .map(|old| (old != bytes).then_some(Difference::Stale))
                    .map_err(|error| Error::read(&path, error)),
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                    ) =>
                {
                    Ok(Some(Difference::Missing))
                }
                Err(error) => Err(Error::read(&path, error)),
            }
        };
        let owned = self.owned();
        let mut steps: Vec<_> = owned
            .iter()
            .filter(|path| !wanted.contains(*path) && *path != self.manifest)
            .map(|path| (path.clone(), Difference::LeftOver, None))
            .collect();
        let differences: Vec<Option<Difference>> = self
            .files
            .par_iter()
            .map(|file| compare(&file.path, &file.bytes))
            .collect::<Result<_, _>>()?;
        steps.extend(
            self.files
                .iter()
                .zip(differences)
                .filter_map(|(file, difference)| {
                    Some((file.path.clone(), difference?, Some(file.bytes[..].into())))
                }),
        );
        let manifest = listing(self.manifest, &wanted);
        steps.extend(
            compare(self.manifest, &manifest)?
                .map(|difference| (self.manifest.to_owned(), difference, Some(manifest.into()))),
        );
        Ok(Plan {
            delivery: self,
            owned,
            steps,
        })
    }
}

/// The files that [`write`] would change.
pub(crate) fn compare(deliveries: &[Delivery]) -> Result<Vec<Change>, Error> {
    deliver(deliveries, false)
}

/// Gives all the folders what they are to hold, or changes none. Returns the files that changed.
pub(crate) fn write(deliveries: &[Delivery]) -> Result<Vec<Change>, Error> {
    deliver(deliveries, true)
}

fn deliver(deliveries: &[Delivery], write: bool) -> Result<Vec<Change>, Error> {
    let plans: Vec<Plan<'_>> = deliveries
        .iter()
        .map(Delivery::plan)
        .collect::<Result<_, _>>()?;
    let changes = plans
        .iter()
        .flat_map(|plan| {
            plan.steps.iter().map(|(path, difference, _)| Change {
                path: plan.delivery.folder.join(path),
                difference: *difference,
            })
        })
        .collect();
    if !write {
        return Ok(changes);
    }
    for Plan {
        delivery,
        owned,
        steps,
    } in &plans
    {
        if let Some((path, ..)) = steps
            .iter()
            .find(|(path, difference, _)| *difference == Difference::Stale && !owned.contains(path))
        {
            return Err(Error::foreign(&delivery.folder.join(path)));
        }
    }
    let mut transaction = Transaction::default();
    for Plan {
        delivery,
        owned,
        steps,
    } in &plans
    {
        // Listing old and new files first lets the next run finish the job if this one is killed.
        let both: BTreeSet<&String> = owned
            .iter()
            .filter(|path| *path != delivery.manifest)
            .chain(delivery.files.iter().map(|file| &file.path))
            .collect();
        let interim = steps
            .last()
            .filter(|(path, ..)| path == delivery.manifest)
            .map(|_| listing(delivery.manifest, both));
        let first = interim
            .as_deref()
            .map(|bytes| (delivery.manifest, Some(bytes)));
        let rest = steps
            .iter()
            .map(|(path, _, bytes)| (path.as_str(), bytes.as_deref()));
        let files: Vec<_> = first.into_iter().chain(rest).collect();
        transaction.stage(&delivery.folder, &files)?;
    }
    transaction.commit()?;
    Ok(changes)
}
