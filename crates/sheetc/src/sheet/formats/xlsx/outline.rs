//! What a workbook's main part says about its sheets.

use std::collections::HashMap;

use quick_xml::events::BytesStart;

use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::dates::DateSystem;
use crate::sheet::workbook::fix_marks::{OWN_REQUEST_MARK, STALE_RESULTS_MARK, has_mark};
use crate::sheet::workbook::package::{Package, PartIndex};
use crate::sheet::workbook::relationships::{Relationship, main_part, relationships};
use crate::sheet::workbook::xml::{attribute, elements, is_well_formed};

/// The kinds of tab that have no cells to read.
const KINDS_WITHOUT_CELLS: [&str; 4] = [
    "chartsheet",
    "dialogsheet",
    "xlMacrosheet",
    "xlIntlMacrosheet",
];

pub(crate) struct WorkbookOutline {
    /// The worksheets.
    pub(super) tabs: Vec<Tab>,
    /// Where each sheet's cells are, by its name.
    sheets: HashMap<String, LinkedPart>,
    /// Whether the main part is well formed and lists a worksheet.
    pub(super) is_whole: bool,
    pub(super) lists_tab_without_link: bool,
    pub(super) main_path: String,
    pub(super) styles_path: String,
    pub(super) shared_text_path: String,
    pub(super) date_system: DateSystem,
    pub(super) calculation: Calculation,
    /// Whether `fix` has marked it.
    pub(super) has_stale_results: bool,
}

struct LinkedPart {
    link_id: String,
    part: PartIndex,
}

/// Whether a workbook's formulas have been calculated, going by its settings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Calculation {
    Done,
    /// Its writer asked for it to be calculated on opening, as those do that cannot calculate.
    Pending,
}

impl Calculation {
    pub(super) fn is_pending(self) -> bool {
        self == Self::Pending
    }
}

impl WorkbookOutline {
    pub(crate) fn read(package: &mut Package<'_>) -> Read<Self> {
        let main_part = main_part(package)?;
        let xml = package.small_part(&main_part)?;
        let links = relationships(package, &main_part)?;
        let is_asked = elements(&xml, "calcPr").iter().any(asks_for_calculation);
        let calculation = if is_asked && !has_mark(&xml, OWN_REQUEST_MARK) {
            Calculation::Pending
        } else {
            Calculation::Done
        };
        let is_1904 = elements(&xml, "workbookPr").iter().any(counts_from_1904);
        let mut outline = Self {
            tabs: Vec::new(),
            sheets: HashMap::new(),
            is_whole: false,
            lists_tab_without_link: false,
            styles_path: path_of("styles", &links, &main_part, package),
            shared_text_path: path_of("sharedStrings", &links, &main_part, package),
            main_path: main_part,
            date_system: DateSystem::of(is_1904),
            calculation,
            has_stale_results: has_mark(&xml, STALE_RESULTS_MARK),
        };
        let by_id: HashMap<_, _> = links.iter().map(|link| (link.id.as_str(), link)).collect();
        for sheet in elements(&xml, "sheet") {
            outline.add_tab(&sheet, &by_id, package);
        }
        outline.is_whole = !outline.tabs.is_empty() && is_well_formed(&xml);
        Ok(outline)
    }

    fn add_tab(
        &mut self,
        sheet: &BytesStart<'_>,
        links: &HashMap<&str, &Relationship>,
        package: &Package<'_>,
    ) {
        let name = attribute(sheet, "name").unwrap_or_default();
        let link_id = attribute(sheet, "id");
        // A macro module of Excel 5 is listed as a tab, with an empty id.
        let is_module = link_id.as_deref() == Some("");
        let link_id = link_id.unwrap_or_default();
        let link = links.get(link_id.as_str());
        self.lists_tab_without_link |= link.is_none();
        let has_no_cells = link.is_some_and(|link| KINDS_WITHOUT_CELLS.contains(&&*link.kind));
        if is_module || has_no_cells {
            return;
        }
        self.tabs.push(Tab {
            name: Some(name.as_str().into()),
            hidden: attribute(sheet, "state").is_some_and(|state| state != "visible"),
            tables: Vec::new(),
        });
        if let Some(part) = link.and_then(|link| package.find(&link.target)) {
            let linked = LinkedPart { link_id, part };
            self.sheets.entry(name).or_insert(linked);
        }
    }

    /// The part that holds the cells of the sheet with this name.
    pub(crate) fn part_of(&self, sheet: &str) -> Option<PartIndex> {
        Some(self.sheets.get(sheet)?.part)
    }

    /// The name and the part of each worksheet that has one, in the order of the tabs.
    pub(crate) fn sheet_parts(&self) -> impl Iterator<Item = (&str, PartIndex)> {
        let names = self.tabs.iter().map(Tab::name_or_empty);
        names.filter_map(|name| Some((name, self.part_of(name)?)))
    }

    /// The id of the link to a sheet's part.
    pub(super) fn link_of(&self, sheet: &str) -> Option<&str> {
        Some(&self.sheets.get(sheet)?.link_id)
    }
}

/// The path of the one part of a kind. With no link to it, it has its usual name and place.
fn path_of(kind: &str, links: &[Relationship], main_part: &str, package: &Package<'_>) -> String {
    if let Some(link) = links.iter().find(|link| link.kind == kind)
        && package.find(&link.target).is_some()
    {
        return link.target.clone();
    }
    let name_start = main_part.rfind('/').map_or(0, |slash| slash + 1);
    format!("{}{kind}.xml", &main_part[..name_start])
}

fn counts_from_1904(settings: &BytesStart<'_>) -> bool {
    let stated = attribute(settings, "date1904");
    matches!(stated.as_deref(), Some("1" | "true"))
}

fn asks_for_calculation(settings: &BytesStart<'_>) -> bool {
    let on_load = attribute(settings, "fullCalcOnLoad");
    matches!(on_load.as_deref(), Some("1" | "true"))
}
