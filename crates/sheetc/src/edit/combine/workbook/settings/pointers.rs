//! Finds all in an element that points at cells: ranges, formulas and the corners of pictures.

use crate::diagnostic::Address;
use crate::edit::combine::axis::address;
use crate::edit::combine::workbook::formula::{Block, Formula, Host};
use crate::edit::combine::workbook::xml::Element;
use crate::edit::xlsx::FORMULA_ELEMENTS;

const FORMULA_ATTRIBUTES: [&str; 6] = [
    "location",
    "fmlaLink",
    "fmlaRange",
    "linkedCell",
    "listFillRange",
    "textlink",
];
/// These may not be left with nothing in them.
const LISTS: [&str; 14] = [
    "conditionalFormattings",
    "dataValidations",
    "ext",
    "extLst",
    "hyperlinks",
    "ignoredErrors",
    "mergeCells",
    "protectedRanges",
    "sortState",
    "sparklineGroup",
    "sparklineGroups",
    "sparklines",
    "cellWatches",
    "scenarios",
];

/// Replaces each pointer with what `change` gives for it, always in the same order. An element
/// whose cells are all gone is removed; the answer is whether this one stays.
pub(super) fn repoint(
    element: &mut Element,
    change: &mut dyn FnMut(&Formula, Host) -> Formula,
) -> bool {
    Repointer { change }.element(element, Context::default())
}

/// The top left corner of what an element's range was, and of what it is now.
#[derive(Clone, Copy)]
struct Moved {
    from: Address,
    to: Address,
}

#[derive(Clone, Copy, Default)]
struct Context {
    /// Of the cells that a rule is for.
    rule: Option<Moved>,
    filter: Option<Moved>,
}

struct Repointer<'c> {
    change: &'c mut dyn FnMut(&Formula, Host) -> Formula,
}

impl Repointer<'_> {
    fn element(&mut self, element: &mut Element, mut context: Context) -> bool {
        let mut stays = self.own_range(element, &mut context);
        for key in FORMULA_ATTRIBUTES {
            self.formula_attribute(element, key, None);
        }
        let has_elements = element.elements().next().is_some();
        match element.local_name() {
            "definedName" => self.formula_text(element, Host::Name, None),
            "cfvo" => self.formula_attribute(element, "val", context.rule),
            "from" | "to" => self.corner(element),
            "rowBreaks" | "colBreaks" => self.page_breaks(element),
            "filterColumn" => stays &= self.filter_column(element, context.filter),
            name if FORMULA_ELEMENTS.contains(&name) && !has_elements => {
                self.formula_text(element, Host::Nowhere, context.rule);
            }
            _ => {}
        }
        let count = element.elements().count();
        element.retain(|child| self.element(child, context));
        let kept = element.elements().count();
        if kept < count {
            element.recount();
            let is_emptied = kept == 0 && LISTS.contains(&element.local_name());
            let lost_sparklines = element.local_name() == "sparklineGroup";
            stays &= !is_emptied && !lost_sparklines;
        }
        stays
    }

    /// Tells whether any of the cells that the element is about are left.
    fn own_range(&mut self, element: &mut Element, context: &mut Context) -> bool {
        if element.local_name() == "worksheetSource" {
            self.pivot_source(element);
            return true;
        }
        let key = ["sqref", "ref"]
            .into_iter()
            .find(|key| element.get(key).is_some());
        let written = match key {
            Some(key) => element.get(key).map(str::to_owned),
            None => element.child("sqref").map(Element::text),
        };
        let old = Formula::parse(&written.unwrap_or_default());
        let Some(from) = corner_of(&old).filter(|_| old.reads().all(|(tab, _)| tab.is_none()))
        else {
            return true;
        };
        let new = (self.change)(&old, Host::Nowhere);
        let to = corner_of(&new);
        let moved = Some(Moved {
            from,
            to: to.unwrap_or(from),
        });
        match key {
            Some("ref") => context.filter = moved,
            _ => context.rule = moved,
        }
        if new != old {
            let text = Formula::of_blocks(&new.blocks().collect::<Vec<_>>()).to_string();
            match (key, element.child_mut("sqref")) {
                (None, Some(child)) => child.set_text(&text),
                _ => element.set(key.unwrap_or("sqref"), text),
            }
        }
        to.is_some()
    }

    /// The new text, if it differs.
    fn formula(&mut self, text: &str, host: Host, rule: Option<Moved>) -> Option<String> {
        let old = Formula::parse(text);
        let new = match rule {
            Some(Moved { from, to }) => {
                (self.change)(&old, Host::Rule(from)).copied(address(0, 0), to)
            }
            None => (self.change)(&old, host),
        };
        (new != old).then(|| new.to_string())
    }

    fn formula_text(&mut self, element: &mut Element, host: Host, rule: Option<Moved>) {
        if let Some(new) = self.formula(&element.text(), host, rule) {
            element.set_text(&new);
        }
    }

    fn formula_attribute(&mut self, element: &mut Element, key: &str, rule: Option<Moved>) {
        if let Some(text) = element.get(key).filter(|text| !text.is_empty())
            && let Some(new) = self.formula(text, Host::Nowhere, rule)
        {
            element.set(key, new);
        }
    }

    fn cell(&mut self, cell: Address, host: Host) -> Option<Address> {
        corner_of(&(self.change)(&Formula::of_cell(cell), host))
    }

    fn corner(&mut self, element: &mut Element) {
        let line = |name| element.child(name)?.text().trim().parse().ok();
        let Some((row, col)) = line("row").zip(line("col")) else {
            return;
        };
        let old = address(row, col);
        let Some(new) = self.cell(old, Host::Corner).filter(|new| *new != old) else {
            return;
        };
        for (name, line) in [("row", new.row), ("col", new.col.0.into())] {
            if let Some(child) = element.child_mut(name) {
                child.set_text(&line.to_string());
            }
        }
    }

    fn page_breaks(&mut self, list: &mut Element) {
        let is_of_rows = list.local_name() == "rowBreaks";
        for page_break in list.elements_mut() {
            let line = page_break.number("id").unwrap_or(0);
            let old = if is_of_rows {
                address(line, 0)
            } else {
                address(0, line)
            };
            if let Some(new) = self.cell(old, Host::Corner) {
                page_break.set(
                    "id",
                    if is_of_rows {
                        new.row
                    } else {
                        new.col.0.into()
                    },
                );
            }
        }
    }

    /// It gives its column as counted from the filter's first.
    fn filter_column(&mut self, element: &mut Element, filter: Option<Moved>) -> bool {
        let Some((offset, Moved { from, to })) = element.number("colId").zip(filter) else {
            return true;
        };
        let header = address(from.row, offset.saturating_add(from.col.0.into()));
        let new = self.cell(header, Host::Nowhere);
        let offset = new.and_then(|new| new.col.0.checked_sub(to.col.0));
        element.set("colId", offset.unwrap_or(0));
        offset.is_some()
    }

    fn pivot_source(&mut self, element: &mut Element) {
        let Some((tab, range)) = element.get("sheet").zip(element.get("ref")) else {
            return;
        };
        let old = Formula::parse(&format!("'{}'!{range}", tab.replace('\'', "''")));
        let new = (self.change)(&old, Host::Nowhere);
        if let Some((tab, block)) = new.reads().next().filter(|_| new != old) {
            element.set("sheet", tab.unwrap_or_default());
            element.set("ref", Formula::of_blocks(&[block]));
        }
    }
}

fn corner_of(ranges: &Formula) -> Option<Address> {
    let top = ranges.blocks().map(|block: Block| block.top).min()?;
    Some(address(top, ranges.blocks().map(|block| block.left).min()?))
}
