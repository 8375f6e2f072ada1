//! The texts that a workbook keeps once, and to which its cells refer by number.

use super::halt::{Halt, Pass};
use super::markup::{TagShape, XmlTag, next_tag};
use super::pieces::each_piece;
use super::text::TextRuns;
use crate::sheet::limits;
use crate::sheet::workbook::package::{Package, PartIndex};

#[derive(Default)]
pub(crate) struct SharedText {
    /// All texts, end to end.
    all: String,
    /// Where each text ends. The limit on the part's size keeps this within 32 bits.
    ends: Vec<u32>,
}

impl SharedText {
    pub(crate) fn read(package: &mut Package<'_>, part: PartIndex, large_bytes: u64) -> Pass<Self> {
        let mut parser = SharedTextParser::default();
        each_piece(package, part, limits::SHARED_TEXT, large_bytes, |piece| {
            parser.feed(piece)
        })?;
        if !parser.is_complete {
            return Err(Halt::Unrecognised);
        }
        Ok(parser.texts)
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.all.get(start as usize..end as usize)
    }

    fn push(&mut self, text: &str) {
        self.all.push_str(text);
        self.ends.push(self.all.len() as u32);
    }
}

#[derive(Default)]
struct SharedTextParser {
    texts: SharedText,
    runs: TextRuns,
    is_in_text: bool,
    is_complete: bool,
    tag_count: usize,
}

impl SharedTextParser {
    fn feed(&mut self, mut piece: &str) -> Pass<()> {
        while let Some(tag) = next_tag(&mut piece)? {
            self.tag_count += 1;
            self.add(&tag)?;
        }
        // The fallback measures the part before it reads it, and so reports this limit.
        if self.tag_count > limits::SHARED_TEXT_TAGS {
            return Err(Halt::Unrecognised);
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, tag: &XmlTag<'_>) -> Pass<()> {
        match (tag.name, tag.shape) {
            ("si", TagShape::End) if self.is_in_text => {
                self.texts.push(self.runs.text());
                self.runs.clear();
                self.is_in_text = false;
            }
            _ if self.is_in_text => self.runs.add(tag)?,
            ("si", TagShape::Start) => self.is_in_text = true,
            ("si", TagShape::Empty) => self.texts.push(""),
            // The start of this text was lost, so every later text would get the wrong number.
            ("si", TagShape::End) => return Err(Halt::Unrecognised),
            ("sst", TagShape::End | TagShape::Empty) => self.is_complete = true,
            _ => {}
        }
        Ok(())
    }
}
