//! Writes a cell whose content is not simply ours. Text is inline, so shared strings stay as they are.

use std::fmt::Write;

use quick_xml::escape::partial_escape;

use super::compare::{CellFormula, CellView, OwnCell};
use super::lines::write_attribute;
use super::outcomes::{Outcome, Source};
use crate::diagnostic::Address;
use crate::edit::combine::layout::{Side, Three};
use crate::edit::combine::workbook::formula::Formula;
use crate::edit::combine::workbook::read::{
    FormulaKind, Sheet, SheetCell, SheetFormula, Text, Value, attributes,
};
use crate::edit::combine::workbook::sources::TabSources;
use crate::edit::xlsx::escaped;
use crate::sheet::raw::commented_out;

pub(super) struct CellWriter<'w> {
    prefix: &'w str,
    awaits_calculation: Three<bool>,
    pub(super) has_stale_results: bool,
}

fn write_address(xml: &mut String, cell: Address) {
    const LETTERS: u16 = 26;
    xml.push_str(" r=\"");
    match u8::try_from(cell.col.0) {
        Ok(col) if cell.col.0 < LETTERS => xml.push(char::from(b'A' + col)),
        _ => xml.push_str(&cell.col.to_string()),
    }
    xml.push_str(itoa::Buffer::new().format(cell.row()));
    xml.push('"');
}

impl<'w> CellWriter<'w> {
    pub(super) fn new(tab: &TabSources<'_>, prefix: &'w str) -> Self {
        Self {
            prefix,
            awaits_calculation: tab.all.books.map(|book| book.awaits_calculation()),
            has_stale_results: false,
        }
    }

    /// Whether our formula's result, or its lack of one, stays as it is.
    pub(super) fn keeps_result(&self, view: &CellView<'_>, outcome: &Outcome<'_>) -> bool {
        let own = view.cells.ours.and_then(|own| own.formula());
        outcome.agrees.ours
            || (own.is_some_and(|own| own.result.is_none())
                && !self.holds(view, outcome, Side::Theirs))
    }

    /// Whether a side has stored a result that is right for the combined workbook.
    fn holds(&self, view: &CellView<'_>, outcome: &Outcome<'_>, side: Side) -> bool {
        let own = view.cells[side].and_then(|own| own.formula());
        let is_placeholder =
            self.awaits_calculation[side] && view.value(side.into()) == Value::Number("0");
        // The other cells of an array hold our results.
        let array = outcome.formula.as_ref().and_then(|formula| formula.array);
        let is_whole = side == Side::Ours || array.is_none_or(|array| array.is_single());
        outcome.agrees[side]
            && own.is_some_and(|own| own.result.is_some())
            && !is_placeholder
            && is_whole
    }

    /// Writes one of our cells at an address, and with another style if one is given.
    pub(super) fn copy(
        &self,
        xml: &mut String,
        sheet: &Sheet,
        cell: &SheetCell,
        place: Address,
        style: Option<u32>,
    ) {
        xml.extend(["<", self.prefix, "c"]);
        write_address(xml, place);
        let after_address = sheet
            .written(cell)
            .strip_prefix("<c r=\"")
            .and_then(|rest| {
                let end = rest.bytes().position(|byte| byte == b'"')?;
                rest.get(end + 1..)
            });
        if let Some(rest) = after_address.filter(|_| style.is_none()) {
            return xml.push_str(rest);
        }
        let (own_attributes, rest) = sheet.split(cell);
        for (key, value) in attributes(own_attributes) {
            if key != "r" && (key != "s" || style.is_none()) {
                write_attribute(xml, key, value);
            }
        }
        if let Some(style) = style {
            let _ = write!(xml, " s=\"{style}\"");
        }
        xml.push_str(rest);
    }

    pub(super) fn write(
        &mut self,
        xml: &mut String,
        view: &CellView<'_>,
        outcome: Option<&Outcome<'_>>,
        style: u32,
        keeps_element: bool,
    ) {
        xml.extend(["<", self.prefix, "c"]);
        write_address(xml, view.address);
        if style != 0 {
            let _ = write!(xml, " s=\"{style}\"");
        }
        let side = match outcome.map_or(Source::Side(Side::Ours), |own| own.source) {
            Source::Side(side) => side,
            Source::Text("") => return xml.push_str("/>"),
            Source::Text(text) => {
                return self.finish_with(xml, Value::Text(Text::Plain(&escaped(text))));
            }
        };
        let Some(own) = view.cells[side] else {
            return xml.push_str("/>");
        };
        write_extras(xml, &own);
        let formula = outcome.and_then(|outcome| Some((outcome, outcome.formula.as_ref()?)));
        let Some(((outcome, new), old)) = formula.zip(own.formula()) else {
            return self.finish_with(xml, view.value(side.into()));
        };
        let mut sides = [side, side.opposite()].into_iter();
        let holding = sides.find(|side| self.holds(view, outcome, *side));
        let result = view.value(holding.unwrap_or(side).into());
        match old.result.is_some() || holding.is_some() {
            true => xml.push_str(result_kind(result)),
            false => write_kind(xml, &own),
        }
        xml.push('>');
        if keeps_element {
            xml.push_str(&own.sheet.xml[old.element.clone()]);
        } else {
            self.write_formula(xml, own.sheet, old, new);
        }
        if holding.is_some() {
            xml.push_str(&self.result_element(result));
        } else if old.result.is_some() {
            xml.push_str(&commented_out(self.result_element(result).as_bytes()));
            self.has_stale_results = true;
        } else if let Some(comment) = &old.old_result {
            xml.push_str(&own.sheet.xml[comment.clone()]);
            self.has_stale_results = true;
        }
        xml.extend(["</", self.prefix, "c>"]);
    }

    fn write_formula(
        &self,
        xml: &mut String,
        sheet: &Sheet,
        old: &SheetFormula,
        new: &CellFormula,
    ) {
        xml.extend(["<", self.prefix, "f"]);
        let is_shared = matches!(old.kind, FormulaKind::Shared(_));
        for (key, value) in attributes(&sheet.xml[old.attributes.clone()]) {
            let is_outdated = matches!(key, "ref" | "si") || (is_shared && key == "t");
            if !is_outdated {
                write_attribute(xml, key, value);
            }
        }
        if let Some(array) = new.array {
            write_attribute(xml, "ref", &Formula::of_blocks(&[array]).to_string());
        }
        let text = new.formula.to_string();
        xml.extend([">", &partial_escape(&text), "</", self.prefix, "f>"]);
    }

    fn result_element(&self, result: Value<'_>) -> String {
        let prefix = self.prefix;
        let stored = match result {
            Value::Empty => "",
            Value::Bool(false) => "0",
            Value::Bool(true) => "1",
            Value::Text(text @ Text::Rich(_)) => &escaped(&text.plain()),
            Value::Text(Text::Plain(stored))
            | Value::Number(stored)
            | Value::Error(stored)
            | Value::Date(stored) => stored,
        };
        format!("<{prefix}v>{stored}</{prefix}v>")
    }

    /// Writes the rest of a cell that has a plain value.
    fn finish_with(&self, xml: &mut String, value: Value<'_>) {
        let prefix = self.prefix;
        let text = match value {
            Value::Empty => return xml.push_str("/>"),
            Value::Text(text) => text,
            _ => {
                let element = self.result_element(value);
                return xml.extend([result_kind(value), ">", &element, "</", prefix, "c>"]);
            }
        };
        xml.extend([" t=\"inlineStr\"><", prefix, "is>"]);
        match (text, text.item()) {
            (_, Some(mut item)) => {
                item.each_mut(&mut |part| part.name = [prefix, part.local_name()].concat());
                // It names a font by its number in another workbook.
                item.remove("phoneticPr");
                item.write_children(xml);
            }
            (Text::Plain(text) | Text::Rich(text), None) => {
                xml.extend([
                    "<",
                    prefix,
                    "t xml:space=\"preserve\">",
                    text,
                    "</",
                    prefix,
                    "t>",
                ]);
            }
        }
        xml.extend(["</", prefix, "is></", prefix, "c>"]);
    }
}

fn result_kind(result: Value<'_>) -> &'static str {
    match result {
        Value::Number(_) => "",
        Value::Empty | Value::Text(_) => " t=\"str\"",
        Value::Bool(_) => " t=\"b\"",
        Value::Error(_) => " t=\"e\"",
        Value::Date(_) => " t=\"d\"",
    }
}

fn write_kind(xml: &mut String, own: &OwnCell<'_>) {
    let written = own.cell.map_or("", |cell| own.sheet.split(cell).0);
    if let Some((key, value)) = attributes(written).find(|(key, _)| *key == "t") {
        write_attribute(xml, key, value);
    }
}

/// Such as the mark of a formula that spills.
fn write_extras(xml: &mut String, own: &OwnCell<'_>) {
    let Some(cell) = own.cell.filter(|cell| cell.has_extras) else {
        return;
    };
    for (key, value) in attributes(own.sheet.split(cell).0) {
        if !matches!(key, "r" | "s" | "t") && !key.contains(':') {
            write_attribute(xml, key, value);
        }
    }
}
