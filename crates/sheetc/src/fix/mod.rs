//! Findings to edits of the sheets. This stage knows nothing of the terminal.
//!
//! Edits are made to drafts in memory, which are checked again until nothing more can be mended.
//! Only then is each file written, once.

mod csv;
mod disk;
mod edit;
mod verify;
mod xlsx;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use self::edit::{Edit, Wishes};
use crate::api::Project;
use crate::diagnostic::{Address, FileName, Location, Text, text};
use crate::error::Error;
use crate::files::Drafts;
use crate::pipeline::Analysis;
use crate::sheet::{self, Book, Request};

/// Each round uncovers one more layer (a header, its cells, their parts), so few are ever needed.
const MOST_ROUNDS: usize = 32;

/// A cell of a file: its sheet, if that has a name, and its address.
type Spot = (Option<Arc<str>>, Address);
/// The cells that an editor will not touch, and why.
type Refusals = BTreeMap<Spot, Text>;

#[derive(Clone, Copy)]
pub(crate) struct Options {
    /// Whether to apply suggestions that change what a cell means.
    pub(crate) suggested: bool,
    pub(crate) dry_run: bool,
}

/// A change to a cell, or to a part of it.
pub(crate) struct Mend {
    pub(crate) at: Location,
    pub(crate) old: String,
    pub(crate) new: String,
    /// Why it is left to a person, if it is.
    pub(crate) declined: Option<Text>,
}

pub(crate) struct Outcome {
    pub(crate) mends: Vec<Mend>,
    /// The findings that remain, or that would after a dry run.
    pub(crate) report: Analysis,
}

struct Draft {
    original: Arc<[u8]>,
    bytes: Arc<[u8]>,
    /// The first and the latest text of each cell that has changed.
    changed: BTreeMap<Spot, (String, String)>,
}

pub(crate) fn run(project: &Project, options: Options) -> Result<Outcome, Error> {
    let mut drafts: BTreeMap<FileName, Draft> = BTreeMap::new();
    let mut files = Drafts::over(project.files());
    let (mut report, mut mends) = (project.analyse(project.files())?, Vec::new());
    for _ in 0..MOST_ROUNDS {
        let mut progressed = false;
        mends.clear();
        for (file, wishes) in edit::wishes(&report, options.suggested) {
            let path = project.root().join(file.as_str());
            if let Some(draft) = drafts.get_mut(&file) {
                if !draft.advance(&file, &path, &wishes, &mut mends) {
                    continue;
                }
                files.set(&file, draft.bytes.clone());
            } else {
                // The file is checked again from these bytes, so that no edit rests on an older save.
                let bytes: Arc<[u8]> = project
                    .files()
                    .read(&file)
                    .map_err(|error| Error::read(&path, error))?
                    .into();
                files.set(&file, bytes.clone());
                drafts.insert(
                    file,
                    Draft {
                        original: bytes.clone(),
                        bytes,
                        changed: BTreeMap::new(),
                    },
                );
            }
            progressed = true;
        }
        if !progressed {
            break;
        }
        report = project.analyse(&files)?;
    }
    let mut is_stale = false;
    for (file, draft) in drafts {
        let path = project.root().join(file.as_str());
        let writes = !options.dry_run && !draft.changed.is_empty();
        let declined = writes
            .then(|| disk::replace(&path, &draft.original, &draft.bytes).err())
            .flatten();
        is_stale |= declined.is_some();
        for (spot, (old, new)) in draft.changed {
            mends.push(Mend {
                at: locate(&file, &spot),
                old,
                new,
                declined: declined.clone(),
            });
        }
    }
    mends.sort_by(|a, b| a.at.cmp(&b.at));
    Ok(Outcome {
        mends,
        report: if is_stale {
            project.analyse(project.files())?
        } else {
            report
        },
    })
}

fn locate(file: &FileName, (sheet, cell): &Spot) -> Location {
    Location {
        sheet: sheet.clone(),
        cell: Some(*cell),
        ..Location::file(file)
    }
}

impl Draft {
    /// Makes the edits that it can and lists the others. Returns whether anything changed.
    fn advance(
        &mut self,
        file: &FileName,
        path: &Path,
        wishes: &Wishes<'_>,
        declined: &mut Vec<Mend>,
    ) -> bool {
        let request = Request {
            file,
            text: wishes.text,
            wanted: &|_, _| true,
        };
        let Ok(book) = sheet::parse(&self.bytes, &request) else {
            return false;
        };
        let edits = wishes.edits(file, &book, declined);
        let mut refusals = Refusals::new();
        let edited = disk::ready(path)
            .and_then(|()| rewrite(&self.bytes, &request, &book, &edits, &mut refusals));
        let mut progressed = false;
        for (spot, Edit { old, new, .. }) in edits {
            if let Some(why) = refusals
                .remove(&spot)
                .or_else(|| edited.as_ref().err().cloned())
            {
                declined.push(Mend {
                    at: locate(file, &spot),
                    old,
                    new,
                    declined: Some(why),
                });
            } else {
                self.changed.entry(spot).or_insert((old, String::new())).1 = new;
                progressed = true;
            }
        }
        if let (Ok(bytes), true) = (edited, progressed) {
            self.bytes = bytes.into();
        }
        progressed
    }
}

/// The file with its edits made, proven by reading it back.
fn rewrite(
    bytes: &[u8],
    request: &Request<'_>,
    book: &Book,
    edits: &BTreeMap<Spot, Edit>,
    refusals: &mut Refusals,
) -> Result<Vec<u8>, Text> {
    let edited = match &book.grids[..] {
        [Some(Ok(grid))] if grid.delimiter.is_some() => {
            csv::edit(bytes, request, grid, edits, refusals)?
        }
        _ if bytes.starts_with(b"PK")
            && ["xlsx", "xlsm"].contains(&request.file.extension().as_str()) =>
        {
            xlsx::edit(bytes, request, edits, refusals)?
        }
        _ => {
            return Err(text!(
                "only CSV, xlsx and xlsm files can be edited safely",
                "CSV, xlsx, xlsm 파일만 안전하게 고칠 수 있습니다"
            ));
        }
    };
    let made = edits
        .iter()
        .filter(|(spot, _)| !refusals.contains_key(spot))
        .collect();
    let is_exact = sheet::parse(&edited, request)
        .is_ok_and(|after| verify::differs_only_by(book, &after, &made));
    is_exact.then_some(edited).ok_or_else(unproven)
}

fn unproven() -> Text {
    text!(
        "the edited file would not read back as intended",
        "고친 파일이 의도한 대로 읽히지 않습니다"
    )
}

fn holds_formula() -> Text {
    text!(
        "the cell is a formula's result, which is better mended at its source",
        "수식의 결과인 셀이므로 수식이나 원본 값을 고치는 편이 좋습니다"
    )
}
