//! Walks the tags of a large part without building anything.

use std::ops::Range;

use memchr::{memchr, memmem};

pub(super) struct Tags<'x> {
    xml: &'x str,
    pub(super) position: usize,
}

pub(super) struct Tag<'x> {
    pub(super) kind: TagKind,
    /// Without any prefix.
    pub(super) name: &'x str,
    pub(super) attributes: Range<usize>,
    pub(super) range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TagKind {
    Start,
    Empty,
    End,
    Comment,
    /// A declaration or a CDATA section.
    Other,
}

impl Tag<'_> {
    #[inline]
    pub(super) fn opens(&self, name: &str) -> bool {
        matches!(self.kind, TagKind::Start | TagKind::Empty) && self.name == name
    }
}

impl<'x> Tags<'x> {
    pub(super) fn new(xml: &'x str) -> Self {
        Self { xml, position: 0 }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<Tag<'x>> {
        let bytes = self.xml.as_bytes();
        let start = match bytes.get(self.position)? {
            b'<' => self.position,
            _ => self.position + memchr(b'<', &bytes[self.position..])?,
        };
        let (mut kind, mut name_start) = match bytes.get(start + 1)? {
            b'!' | b'?' => return self.special(start),
            b'/' => (TagKind::End, start + 2),
            _ => (TagKind::Start, start + 1),
        };
        let mut at = name_start;
        loop {
            match bytes.get(at)? {
                b'>' | b'/' | ..=b' ' => break,
                b':' => name_start = at + 1,
                _ => {}
            }
            at += 1;
        }
        let name_end = at;
        let end = end_of_tag(bytes, at)?;
        let mut attributes = name_end..end;
        if end > name_end && bytes[end - 1] == b'/' {
            kind = TagKind::Empty;
            attributes.end -= 1;
        }
        self.position = end + 1;
        Some(Tag {
            kind,
            name: self.xml.get(name_start..name_end)?,
            attributes,
            range: start..self.position,
        })
    }

    #[cold]
    fn special(&mut self, start: usize) -> Option<Tag<'x>> {
        let rest = &self.xml[start..];
        let (kind, end) = if rest.starts_with("<!--") {
            (TagKind::Comment, "-->")
        } else if rest.starts_with("<![") {
            (TagKind::Other, "]]>")
        } else {
            (TagKind::Other, ">")
        };
        self.position = start + memmem::find(rest.as_bytes(), end.as_bytes())? + end.len();
        Some(Tag {
            kind,
            name: "",
            attributes: start..start,
            range: start..self.position,
        })
    }

    /// Goes past the end of the element that has just opened, and gives what is in it.
    #[inline]
    pub(super) fn inside(&mut self, opening: &Tag<'_>) -> Option<Range<usize>> {
        let start = opening.range.end;
        if opening.kind == TagKind::Empty {
            return Some(start..start);
        }
        let mut depth = 0_usize;
        loop {
            let tag = self.next()?;
            match tag.kind {
                TagKind::Start => depth += 1,
                TagKind::End if depth == 0 => return Some(start..tag.range.start),
                TagKind::End => depth -= 1,
                _ => {}
            }
        }
    }
}

/// A `>` between quotes ends nothing.
#[inline]
fn end_of_tag(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        match *bytes.get(at)? {
            b'>' => return Some(at),
            quote @ (b'"' | b'\'') => {
                at += 1 + bytes[at + 1..].iter().position(|byte| *byte == quote)?;
            }
            _ => {}
        }
        at += 1;
    }
}

/// The keys and values of a tag's attributes. The values are still escaped.
#[inline]
pub(crate) fn attributes(mut written: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let bytes = written.as_bytes();
        let opening = bytes.iter().position(|byte| matches!(byte, b'"' | b'\''))?;
        let quote = bytes[opening];
        let len = bytes[opening + 1..]
            .iter()
            .position(|byte| *byte == quote)?;
        let key = written[..opening].trim_ascii_end().strip_suffix('=')?;
        let value = &written[opening + 1..opening + 1 + len];
        written = &written[opening + len + 2..];
        Some((key.trim_ascii(), value))
    })
}
