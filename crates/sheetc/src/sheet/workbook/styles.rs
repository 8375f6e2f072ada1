//! The number format of each cell style of a binary workbook.

use std::collections::HashMap;

use super::number_format::NumberFormat;

#[derive(Default)]
pub(crate) struct Styles {
    /// The formats that the workbook spells out, by their ids.
    defined: HashMap<u16, NumberFormat>,
    /// The id of each style's format.
    format_ids: Vec<u16>,
}

impl Styles {
    pub(crate) fn define_format(&mut self, id: u16, code: &str) {
        self.defined.insert(id, NumberFormat::parse(code));
    }

    /// Adds the next style, which has the format with this id.
    pub(crate) fn add_style(&mut self, format_id: u16) {
        self.format_ids.push(format_id);
    }

    /// The format of the style at this position.
    pub(crate) fn format(&self, style: usize) -> NumberFormat {
        let Some(id) = self.format_ids.get(style) else {
            return NumberFormat::GENERAL;
        };
        match self.defined.get(id) {
            Some(format) => *format,
            None => NumberFormat::builtin((*id).into()),
        }
    }
}
