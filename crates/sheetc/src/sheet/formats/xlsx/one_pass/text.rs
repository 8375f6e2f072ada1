//! Text as a workbook writes it: with entities, with Excel's own escapes, and in runs.

use std::borrow::Cow;

use super::halt::{Halt, Pass};
use super::markup::{TagShape, XmlTag};
use crate::sheet::limits;
use crate::sheet::workbook::xml::without_excel_escapes;

/// The text that XML stands for: its entities are resolved, and its line ends are `\n`.
#[inline]
pub(super) fn decoded(written: &str) -> Pass<Cow<'_, str>> {
    if memchr::memchr2(b'&', b'\r', written.as_bytes()).is_none() {
        return Ok(written.into());
    }
    let lines = written.replace("\r\n", "\n").replace('\r', "\n");
    let text = quick_xml::escape::unescape(&lines).map_err(|_| Halt::Unrecognised)?;
    Ok(text.into_owned().into())
}

/// Collects the runs of one text, which is shared or stands in its cell.
#[derive(Default)]
pub(super) struct TextRuns {
    text: String,
    /// A Japanese text may carry its pronunciation, which is not part of it.
    is_in_pronunciation: bool,
    is_in_run: bool,
}

impl TextRuns {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.is_in_pronunciation = false;
        self.is_in_run = false;
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Takes a tag from inside the text's element.
    #[inline]
    pub(super) fn add(&mut self, tag: &XmlTag<'_>) -> Pass<()> {
        match (tag.name, tag.shape) {
            ("t", TagShape::End) => self.is_in_run = false,
            _ if self.is_in_run => return Err(Halt::Unrecognised),
            ("t", TagShape::Start) if !self.is_in_pronunciation => self.add_run(tag)?,
            ("rPh", shape) => self.is_in_pronunciation = shape == TagShape::Start,
            ("si" | "c" | "row", _) => return Err(Halt::Unrecognised),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn add_run(&mut self, tag: &XmlTag<'_>) -> Pass<()> {
        self.is_in_run = true;
        // A text that is too long already is refused at its cell, and needs no more memory.
        if self.text.len() > limits::CELL_BYTES {
            return Ok(());
        }
        let run = decoded(tag.text)?;
        let kept = match tag.attribute("xml:space")? {
            Some("preserve") => &*run,
            _ => run.trim_matches([' ', '\t', '\r', '\n']),
        };
        self.text.push_str(&without_excel_escapes(kept));
        Ok(())
    }
}
