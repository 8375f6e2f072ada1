//! Puts a combined workbook together.

use super::cells::{Outcomes, WrittenRows, check_results, write_rows};
use super::formula::{LAST_COLUMN, LAST_ROW};
use super::output::Output;
use super::read::Sheet;
use super::read_back::reads_back;
use super::settings::{combine_main_part, combine_sheet_settings, new_settings, set_dimension};
use super::sources::{Sources, TabSources};
use super::xml::Document;
use crate::edit::combine::difference::Difference;
use crate::edit::combine::layout::Choices;
use crate::edit::refusal::Refusal;
use crate::edit::xlsx::asking_for_recalculation;
use crate::sheet::raw::{Package, STALE_RESULTS_MARK, has_mark};
use crate::sheet::{self, Request};

const SHEET_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml";

/// The result's bytes, and what could not be carried into it.
pub(super) fn write(
    sources: Sources<'_>,
    our_bytes: &[u8],
    request: &Request<'_>,
    choices: &Choices,
) -> Result<(Vec<u8>, Vec<Difference>), Refusal> {
    let mut layouts = sources.tabs.iter().map(|tab| tab.layout);
    if layouts.any(|tab| {
        tab.rows.len() > LAST_ROW as usize + 1 || tab.columns.len() > LAST_COLUMN as usize + 1
    }) {
        return Err(Refusal::TooManyLines);
    }
    let tabs: Vec<TabSources<'_>> = sources.tabs.iter().map(|tab| sources.tab(tab)).collect();
    let mut outcomes: Vec<Outcomes<'_>> =
        tabs.iter().map(|tab| Outcomes::of(tab, choices)).collect();
    check_results(sources, &mut outcomes);

    let mut writer = Writer {
        sources,
        output: Output::new(sources)?,
        has_stale_results: false,
        has_moved_formulas: false,
    };
    let sheets = tabs.iter().zip(&outcomes);
    let paths: Vec<String> = sheets
        .map(|(tab, outcomes)| writer.sheet(tab, outcomes))
        .collect();
    writer.main_part(&paths)?;
    writer.styles()?;

    let Output {
        draft,
        mut differences,
        ..
    } = writer.output;
    differences.sort();
    differences.dedup();
    if draft.is_empty() {
        return Ok((our_bytes.to_vec(), differences));
    }
    let packed = draft.pack(&mut Package::open(our_bytes, request)?);
    let bytes = packed.map_err(|_| Refusal::WouldNotReadBack)?;
    match sheet::parse(&bytes, request) {
        Ok(book) if reads_back(&book, sources.tabs, &outcomes) => Ok((bytes, differences)),
        _ => Err(Refusal::WouldNotReadBack),
    }
}

struct Writer<'a> {
    sources: Sources<'a>,
    output: Output<'a>,
    has_stale_results: bool,
    has_moved_formulas: bool,
}

impl Writer<'_> {
    /// Gives its path.
    fn sheet(&mut self, tab: &TabSources<'_>, outcomes: &Outcomes<'_>) -> String {
        let output = &mut self.output;
        let ours = tab.sheets.ours;
        let path = match ours {
            Some(own) => own.path.clone(),
            None => output
                .draft
                .add("xl/worksheets/sheet1.xml", Some(SHEET_TYPE)),
        };
        let mut settings = match ours {
            Some(own) => own.settings.clone(),
            None => {
                let theirs = tab.sheets.theirs.map(|theirs| &theirs.settings);
                new_settings(theirs, &self.sources.books.ours.main.root)
            }
        };
        let rows = write_rows(tab, outcomes, settings.root.prefix(), output);
        combine_sheet_settings(tab, outcomes, &path, &mut settings.root, output);
        self.has_stale_results |= rows.has_stale_results;
        self.has_moved_formulas |= rows.has_moved_formulas;
        if rows.has_changed {
            set_dimension(&mut settings.root, rows.extent);
        }
        if rows.has_changed || ours.is_none_or(|own| own.settings != settings) {
            output.draft.put(&path, sheet_xml(ours, &settings, rows));
        }
        path
    }

    fn main_part(&mut self, paths: &[String]) -> Result<(), Refusal> {
        let ours = &self.sources.books.ours;
        let mut main = ours.main.clone();
        combine_main_part(self.sources, paths, &mut main.root, &mut self.output);
        let has_same_tabs = main.root.list("sheets").eq(ours.main.root.list("sheets"));
        // It lists the cells that have formulas, and Excel makes it again if it is missing.
        if (self.has_moved_formulas || !has_same_tabs)
            && let Some(chain) = ours.archive.link_of_kind(&ours.main_path, "calcChain")
        {
            self.output.draft.unlink(&ours.main_path, chain);
        }
        let own = ours.archive.content(&ours.main_path).unwrap_or_default();
        let mut xml = if main == ours.main {
            own.to_vec()
        } else {
            main.written().into_bytes()
        };
        if self.has_stale_results && !has_mark(&xml, STALE_RESULTS_MARK) {
            xml = asking_for_recalculation(&xml).ok_or(Refusal::WouldNotReadBack)?;
        }
        if xml != own {
            self.output.draft.put(&ours.main_path, xml);
        }
        Ok(())
    }

    fn styles(&mut self) -> Result<(), Refusal> {
        let ours = &self.sources.books.ours;
        let styles = &self.output.styles.styles;
        if *styles != ours.styles {
            let path = ours.path_of("styles");
            let path = path.ok_or_else(|| Refusal::UnusualPart("xl/styles.xml".into()))?;
            self.output.draft.put(&path, styles.written());
        }
        Ok(())
    }
}

fn sheet_xml(ours: Option<&Sheet>, settings: &Document, rows: WrittenRows) -> String {
    let prefix = settings.root.prefix();
    let written = settings.written();
    let around = written.split_once(&format!("<{prefix}sheetData/>"));
    let (mut before, mut after) = around.unwrap_or((&written, ""));
    let Some(own) = ours else {
        return [
            before,
            "<",
            prefix,
            "sheetData>",
            &rows.xml,
            "</",
            prefix,
            "sheetData>",
            after,
        ]
        .concat();
    };
    // What has not changed keeps its spelling.
    let old = own.settings.written();
    if old.starts_with(&format!("{before}<{prefix}sheetData/>")) {
        before = &own.xml[..own.data.start];
    }
    if old.ends_with(&format!("sheetData/>{after}")) {
        after = &own.xml[own.data.end..];
    }
    if !rows.has_changed {
        return [before, &own.xml[own.data.clone()], after].concat();
    }
    let mut xml = rows.xml;
    xml.insert_str(0, &format!("{before}<{prefix}sheetData>"));
    xml.extend(["</", prefix, "sheetData>", after]);
    xml
}
