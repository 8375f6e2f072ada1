//! The steps of a merge, from the bytes of three files to those of one.

use std::collections::BTreeSet;

use super::cells::ComparedTab;
use super::conflict::{Conflict, ConflictKind, Place, Remark, RemarkKind};
use super::matching::{MatchedTab, TableFinder, match_tabs};
use super::removals::Removals;
use super::{displaced, marks, tab_names, taken_headers, taken_keys};
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::diagnostic::{FileName, Finding, Language, Location};
use crate::edit::Refusal;
use crate::edit::combine::{
    Aligned, Cause, CellChoice, Choices, Difference, Side, TabIndex, TabLayout, Three, Versions,
};
use crate::files::{Drafts, Files};
use crate::load::FileTables;
use crate::schema::{ListedEnums, PROJECT_FILE, ParsedProject, Schema};
use crate::sheet::conflict_copy_of;

#[derive(Clone, Copy)]
pub(crate) struct MergeOptions<'a> {
    /// Its path in the project. Its extension says what kind of file it is.
    pub(crate) file: &'a FileName,
    /// The project's files, if it has a project file.
    pub(crate) project: Option<&'a dyn Files>,
    /// The side for which conflicts are settled.
    pub(crate) winner: Option<Side>,
    /// That of the marks in the file.
    pub(crate) language: Language,
}

#[derive(Default)]
pub(crate) struct MergeOutcome {
    pub(crate) bytes: Vec<u8>,
    pub(crate) conflicts: Vec<Conflict>,
    pub(crate) remarks: Vec<Remark>,
    /// Whether the file could not be merged at all, so that their version must be kept beside it.
    pub(crate) needs_copy: bool,
}

pub(crate) fn merge(bytes: Three<&[u8]>, options: MergeOptions<'_>) -> MergeOutcome {
    let whole = |side: Side| MergeOutcome {
        bytes: bytes[side].to_vec(),
        ..MergeOutcome::default()
    };
    if bytes.theirs == bytes.base || bytes.theirs == bytes.ours {
        return whole(Side::Ours);
    }
    if bytes.ours == bytes.base {
        return whole(Side::Theirs);
    }
    merge_cells(bytes, options).unwrap_or_else(|why| {
        let copy = FileName::new(conflict_copy_of(options.file).base());
        MergeOutcome {
            conflicts: vec![Conflict {
                place: Place::default(),
                kind: ConflictKind::WholeFile { why, copy },
                winner: options.winner,
            }],
            needs_copy: options.winner.is_none(),
            ..whole(options.winner.unwrap_or(Side::Ours))
        }
    })
}

fn merge_cells(bytes: Three<&[u8]>, options: MergeOptions<'_>) -> Result<MergeOutcome, Refusal> {
    if bytes.ours.is_empty() || bytes.theirs.is_empty() {
        let finding = Finding::new(UnreadableFile::Empty, Location::file(options.file));
        return Err(Box::new(finding).into());
    }
    let schema = options.project.and_then(declared_schema);
    let declared = schema.as_ref().zip(options.project).map(|(schema, files)| {
        // Only the other side may have the file so far, and a glob must find it all the same.
        let mut files = Drafts::over(files);
        files.set(options.file, [].into());
        FileTables::new(schema, &files, options.file)
    });
    let text_options = declared.as_ref().map(FileTables::text_options);
    let versions = Versions::read(bytes, options.file, text_options.unwrap_or_default())?;
    let books = Three::from_fn(|version| versions.book(version));
    let finder = TableFinder {
        file: options.file,
        declared,
    };
    let mut merge = Merge {
        versions: &versions,
        options,
        tabs: match_tabs(&books, &finder, options.winner),
        outcome: MergeOutcome::default(),
    };
    merge.outcome.conflicts = tab_names::choose(&mut merge.tabs, &books, options.winner);
    let taken = merge.tabs.iter().flat_map(taken_keys::find);
    merge.outcome.conflicts.extend(taken);
    merge.drop_what_was_removed();
    let taken = merge.tabs.iter().flat_map(taken_headers::find);
    merge.outcome.conflicts.extend(taken);
    let renamed = tab_names::make_unique(&mut merge.tabs);
    merge.outcome.conflicts.extend(renamed);
    merge.write()
}

/// Whatever of the project file can be understood. The variants of enums say nothing of where cells are.
fn declared_schema(files: &dyn Files) -> Option<Schema> {
    let file = FileName::new(PROJECT_FILE);
    let project = ParsedProject::parse(files, &file, &files.read(&file).ok()?);
    Some(project.resolve(&ListedEnums::new()).schema)
}

struct Merge<'a> {
    versions: &'a Versions<'a>,
    options: MergeOptions<'a>,
    tabs: Vec<MatchedTab>,
    outcome: MergeOutcome,
}

impl Merge<'_> {
    fn layout(&self) -> Vec<TabLayout> {
        self.tabs.iter().map(MatchedTab::layout).collect()
    }

    fn compared<'a>(&'a self, aligned: &'a Aligned<'a>) -> Vec<ComparedTab<'a>> {
        let tabs = self.tabs.iter().enumerate();
        let compare = |(at, tab)| ComparedTab {
            tab,
            index: TabIndex(at),
            versions: self.versions,
            aligned,
        };
        tabs.map(compare).collect()
    }

    fn drop_what_was_removed(&mut self) {
        let layout = self.layout();
        let aligned = self.versions.aligned(&layout);
        let compared = self.compared(&aligned).into_iter();
        let decided =
            Vec::from_iter(compared.map(|tab| Removals::decide(tab, self.options.winner)));
        for (mut tab, mut removals) in std::mem::take(&mut self.tabs).into_iter().zip(decided) {
            let stays = removals.keeps_tab;
            self.outcome.remarks.append(&mut removals.remarks);
            self.outcome
                .remarks
                .extend(tab.overruled.map(|side| Remark {
                    place: tab.whole(),
                    kind: RemarkKind::OrderLost(side),
                }));
            self.outcome.conflicts.extend(removals.apply(&mut tab));
            if stays {
                self.tabs.push(tab);
            }
        }
    }

    fn write(mut self) -> Result<MergeOutcome, Refusal> {
        let language = self.options.language;
        let mut layout = self.layout();
        let mut choices = Choices {
            winner: self.options.winner,
            ..Choices::default()
        };
        let aligned = self.versions.aligned(&layout);
        let disputes = self.disputes(&aligned, &mut choices);
        self.outcome.conflicts.extend(disputes);
        let mut notes =
            marks::mark_cells(&self.outcome.conflicts, &self.tabs, &mut choices, language);

        // Only writing shows which settings cannot be combined, and then their notes must go in too.
        let mut combined = aligned.combine(&choices)?;
        drop(aligned);
        for difference in std::mem::take(&mut combined.differences) {
            let conflict = self.setting_conflict(difference);
            if conflict.winner.is_none() {
                notes.push(marks::note(&conflict, language));
            }
            self.outcome.conflicts.push(conflict);
        }
        if !notes.is_empty() {
            marks::add_notes(notes, &self.tabs, &mut layout, &mut choices);
            combined = self.versions.aligned(&layout).combine(&choices)?;
        }
        self.outcome.bytes = combined.bytes;
        Ok(self.outcome)
    }

    /// The conflicts over the cells that stay.
    fn disputes(&self, aligned: &Aligned<'_>, choices: &mut Choices) -> Vec<Conflict> {
        let tabs = self.compared(aligned);
        let mut conflicts = Vec::new();
        let mut explained = BTreeSet::new();
        for compared in &tabs {
            for displaced::Displaced { at, by } in displaced::find(*compared) {
                let cell = compared.result_cell(at);
                if compared.tab.in_version(by.into(), at).is_some() {
                    choices.cells.entry(cell).or_insert(CellChoice::Side(by));
                }
                explained.insert(cell);
                let edit = compared.edit(by.opposite(), at);
                conflicts.push(Conflict {
                    place: compared.tab.place(at),
                    kind: ConflictKind::Displaced { by, edit },
                    // The other side's edit can be given up, but there is no safe way to make it.
                    winner: self.options.winner.filter(|winner| *winner == by),
                });
            }
        }
        for cell in aligned.disputed_cells() {
            if let Some(compared) = tabs.get(cell.tab.0).filter(|_| !explained.contains(&cell)) {
                let at = compared.tab.position(cell.address);
                conflicts.push(Conflict {
                    place: compared.tab.place(at),
                    kind: ConflictKind::Cell(Three::from_fn(|version| compared.typed(version, at))),
                    winner: self.options.winner,
                });
            }
        }
        conflicts
    }

    fn setting_conflict(&self, difference: Difference) -> Conflict {
        let tab = self.tabs.iter().find(|tab| tab.name == difference.tab);
        let place = match (tab, difference.cell) {
            (Some(tab), Some(cell)) => tab.place(tab.position(cell)),
            _ => Place {
                tab: difference.tab.clone(),
                ..Place::default()
            },
        };
        // The result has ours, which settles it only if ours was asked for.
        let is_settled =
            self.options.winner == Some(Side::Ours) && difference.cause != Cause::CellsGone;
        Conflict {
            place,
            winner: is_settled.then_some(Side::Ours),
            kind: ConflictKind::Setting(difference),
        }
    }
}
