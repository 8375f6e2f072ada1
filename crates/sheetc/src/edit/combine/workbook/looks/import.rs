//! Adds their styles to ours, as far as the result needs them. Ours keep their numbers.

use std::collections::HashMap;

use super::{ASPECTS, Aspect, Look, Looks, TakenAspects, format_code};
use crate::edit::combine::layout::Three;
use crate::edit::combine::workbook::read::Workbook;
use crate::edit::combine::workbook::xml::{Document, Element};

const LISTS: [&str; 11] = [
    "numFmts",
    "fonts",
    "fills",
    "borders",
    "cellStyleXfs",
    "cellXfs",
    "cellStyles",
    "dxfs",
    "tableStyles",
    "colors",
    "extLst",
];
const FONT_CHILDREN: [&str; 15] = [
    "b",
    "i",
    "strike",
    "condense",
    "extend",
    "outline",
    "shadow",
    "u",
    "vertAlign",
    "sz",
    "color",
    "name",
    "family",
    "charset",
    "scheme",
];
const STYLE_CHILDREN: [&str; 3] = ["alignment", "protection", "extLst"];
/// Lower numbers belong to the formats that are built in.
const FIRST_OWN_FORMAT: u32 = 164;

pub(crate) struct StyleImport<'a> {
    pub(crate) styles: Document,
    theirs: &'a Element,
    looks: &'a Three<Looks>,
    known: HashMap<Look, u32>,
    overlays: HashMap<u64, u32>,
}

impl<'a> StyleImport<'a> {
    pub(crate) fn new(books: &'a Three<Workbook>, looks: &'a Three<Looks>) -> Self {
        let own = looks.ours.of_cells.iter().enumerate().rev();
        Self {
            styles: books.ours.styles.clone(),
            theirs: &books.theirs.styles.root,
            looks,
            known: own.map(|(style, look)| (*look, style as u32)).collect(),
            overlays: HashMap::new(),
        }
    }

    /// The style of the result that is one of ours with some aspects of one of theirs.
    pub(crate) fn style(&mut self, ours: u32, theirs: u32, taken: TakenAspects) -> u32 {
        let mut look = *self.looks.ours.of(ours);
        for aspect in ASPECTS
            .into_iter()
            .filter(|aspect| taken.0[*aspect as usize])
        {
            look.0[aspect as usize] = self.looks.theirs.of(theirs).0[aspect as usize];
        }
        if look == *self.looks.ours.of(ours) {
            return ours;
        }
        if let Some(known) = self.known.get(&look) {
            return *known;
        }
        let style = self.new_style(ours, theirs, taken).unwrap_or(ours);
        self.known.insert(look, style);
        style
    }

    /// The number in the result of a format that one of their conditional formats or tables has.
    pub(crate) fn overlay(&mut self, theirs: u32) -> Option<u32> {
        let digest = self.looks.theirs.overlay(theirs);
        if let Some(known) = self.overlays.get(&digest) {
            return Some(*known);
        }
        let mut format = self.copy_of(self.theirs.list("dxfs").nth(theirs as usize)?);
        if let Some(number_format) = format.child_mut("numFmt") {
            let code = number_format
                .get("formatCode")
                .unwrap_or_default()
                .to_owned();
            number_format.set("numFmtId", self.format_with_code(&code));
        }
        let index = self.add("dxfs", format);
        self.overlays.insert(digest, index);
        Some(index)
    }

    fn new_style(&mut self, ours: u32, theirs: u32, taken: TakenAspects) -> Option<u32> {
        let donor = self.theirs.list("cellXfs").nth(theirs as usize)?;
        let own = self.styles.root.list("cellXfs").nth(ours as usize).cloned();
        let mut style = own.unwrap_or_else(|| self.styles.root.sibling("xf"));
        for aspect in ASPECTS
            .into_iter()
            .filter(|aspect| taken.0[*aspect as usize])
        {
            let switch = match aspect {
                Aspect::NumberFormat => self.take_number_format(&mut style, donor),
                Aspect::Typeface | Aspect::FontSize | Aspect::FontColour | Aspect::Emphasis => {
                    "applyFont"
                }
                Aspect::Fill => {
                    self.take_listed(&mut style, donor, ["fills", "fillId", "applyFill"])
                }
                Aspect::Border => {
                    self.take_listed(&mut style, donor, ["borders", "borderId", "applyBorder"])
                }
                Aspect::Alignment => {
                    self.take_child(&mut style, donor, ["alignment", "applyAlignment"])
                }
                Aspect::Protection => {
                    self.take_child(&mut style, donor, ["protection", "applyProtection"])
                }
            };
            style.set(switch, 1);
        }
        self.take_font(&mut style, donor, taken);
        Some(self.add("cellXfs", style))
    }

    fn take_font(
        &mut self,
        style: &mut Element,
        donor: &Element,
        taken: TakenAspects,
    ) -> Option<()> {
        let index_in = |style: &Element| style.number("fontId").unwrap_or(0) as usize;
        let theirs = self.copy_of(self.theirs.list("fonts").nth(index_in(donor))?);
        let mut font = self.styles.root.list("fonts").nth(index_in(style))?.clone();
        let is_taken = |part: &Element| taken.0[aspect_of_font_part(part) as usize];
        font.retain(|part| !is_taken(part));
        for part in theirs.elements().filter(|part| is_taken(part)) {
            font.insert(part.clone(), &FONT_CHILDREN);
        }
        style.set("fontId", self.add("fonts", font));
        Some(())
    }

    /// Each of these gives the attribute that says that the aspect applies.
    fn take_number_format(&mut self, style: &mut Element, donor: &Element) -> &'static str {
        let id = donor.number("numFmtId").unwrap_or(0);
        let code = format_code(self.theirs, id);
        style.set(
            "numFmtId",
            code.map_or(id, |code| self.format_with_code(code)),
        );
        "applyNumberFormat"
    }

    fn take_listed(
        &mut self,
        style: &mut Element,
        donor: &Element,
        [list, key, switch]: [&'static str; 3],
    ) -> &'static str {
        let index = donor.number(key).unwrap_or(0);
        if let Some(item) = self.theirs.list(list).nth(index as usize) {
            let item = self.copy_of(item);
            style.set(key, self.add(list, item));
        }
        switch
    }

    fn take_child(
        &self,
        style: &mut Element,
        donor: &Element,
        [name, switch]: [&'static str; 2],
    ) -> &'static str {
        style.remove(name);
        if let Some(child) = donor.child(name) {
            style.insert(self.copy_of(child), &STYLE_CHILDREN);
        }
        switch
    }

    fn format_with_code(&mut self, code: &str) -> u32 {
        let mut known = None;
        let mut free = FIRST_OWN_FORMAT;
        self.styles.root.each(&mut |format| {
            if let (Some(id), Some(own)) = (format.number("numFmtId"), format.get("formatCode")) {
                free = free.max(id.saturating_add(1));
                known = known.or((own == code).then_some(id));
            }
        });
        let id = known.unwrap_or(free);
        if format_code(&self.styles.root, id) == Some(code) {
            return id;
        }
        let id = known.filter(|id| format_code(&self.styles.root, *id).is_none());
        let id = id.unwrap_or(free);
        let format = self.styles.root.sibling("numFmt").with("numFmtId", id);
        self.add("numFmts", format.with("formatCode", code));
        id
    }

    /// An element of their styles, with colours that show the same in our workbook.
    fn copy_of(&self, element: &Element) -> Element {
        let mut copy = element.clone();
        copy.move_between(self.theirs, &self.styles.root);
        copy.each_mut(&mut |part| {
            if let Some(colour) = self.looks.theirs.palette.exact(part)
                && self.looks.ours.palette.exact(part) != Some(colour)
            {
                part.attributes = vec![("rgb".into(), colour.written())];
            }
        });
        copy
    }

    /// The index of an item in a list, to which it is added unless it is there.
    fn add(&mut self, list_name: &str, item: Element) -> u32 {
        let root = &mut self.styles.root;
        if let Some(index) = root.list(list_name).position(|own| *own == item) {
            return index as u32;
        }
        let index = root.list(list_name).count();
        if root.child(list_name).is_none() {
            root.insert(root.sibling(list_name).with("count", 0), &LISTS);
        }
        if let Some(list) = root.child_mut(list_name) {
            list.push(item);
            list.recount();
        }
        index as u32
    }
}

fn aspect_of_font_part(part: &Element) -> Aspect {
    match part.local_name() {
        "name" | "family" | "charset" | "scheme" => Aspect::Typeface,
        "sz" => Aspect::FontSize,
        "color" => Aspect::FontColour,
        _ => Aspect::Emphasis,
    }
}
