//! What a workbook's main part says about its sheets.

use std::collections::HashMap;

use quick_xml::events::BytesStart;

use crate::sheet::result::Read;
use crate::sheet::workbook::fix_marks::{OWN_REQUEST_MARK, has_mark};
use crate::sheet::workbook::package::{Package, PartIndex};
use crate::sheet::workbook::relationships::{main_part, relationships, target_of};
use crate::sheet::workbook::xml::{attribute, elements};

pub(crate) struct WorkbookOutline {
    /// The part of each sheet, by its name.
    parts: HashMap<String, PartIndex>,
    pub(super) calculation: Calculation,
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
        let mut parts = HashMap::new();
        for sheet in elements(&xml, "sheet") {
            if let Some(name) = attribute(&sheet, "name")
                && let Some(id) = attribute(&sheet, "id")
                && let Some(path) = target_of(&links, &id)
                && let Some(part) = package.find(path)
            {
                parts.insert(name, part);
            }
        }
        let is_asked = elements(&xml, "calcPr").iter().any(asks_for_calculation);
        let calculation = if is_asked && !has_mark(&xml, OWN_REQUEST_MARK) {
            Calculation::Pending
        } else {
            Calculation::Done
        };
        Ok(Self { parts, calculation })
    }

    /// The part that holds the cells of the sheet with this name.
    pub(crate) fn part_of(&self, sheet: &str) -> Option<PartIndex> {
        self.parts.get(sheet).copied()
    }
}

fn asks_for_calculation(settings: &BytesStart<'_>) -> bool {
    let on_load = attribute(settings, "fullCalcOnLoad");
    matches!(on_load.as_deref(), Some("1" | "true"))
}
