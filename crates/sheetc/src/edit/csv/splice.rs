//! Replaces stretches of a decoded text in the bytes from which it was decoded.
//!
//! The rest is copied and not encoded again, because some encodings have two spellings of a character.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::edit::refusal::Refusal;

pub(super) struct EncodedSplice<'a> {
    encoding: &'static Encoding,
    bytes: &'a [u8],
    text: &'a str,
    /// The length of the byte order mark, which `bytes` has and `text` has not.
    mark_len: usize,
    /// How much of `bytes` has been copied or replaced.
    bytes_done: usize,
    /// The same place in `text`.
    text_done: usize,
    new_bytes: Vec<u8>,
    /// What `new_bytes` should decode to.
    new_text: String,
}

/// A text together with its bytes in the file's encoding.
pub(super) struct EncodedText {
    text: String,
    bytes: Vec<u8>,
}

impl<'a> EncodedSplice<'a> {
    pub(super) fn new(bytes: &'a [u8], text: &'a str, encoding: &'static Encoding) -> Self {
        let mark_len = Encoding::for_bom(bytes).map_or(0, |(_, len)| len);
        Self {
            encoding,
            bytes,
            text,
            mark_len,
            bytes_done: mark_len,
            text_done: 0,
            new_bytes: bytes[..mark_len].to_vec(),
            new_text: String::new(),
        }
    }

    pub(super) fn encode(&self, text: String) -> Result<EncodedText, Refusal> {
        let bytes = encode(self.encoding, &text).ok_or(Refusal::NotInEncoding {
            encoding: self.encoding.name(),
        })?;
        Ok(EncodedText { text, bytes })
    }

    /// Replaces a range of the text, which must come after all that were replaced before.
    pub(super) fn replace(
        &mut self,
        range: Range<usize>,
        new: &EncodedText,
    ) -> Result<(), Refusal> {
        let kept = &self.text[self.text_done..range.start];
        let start = self.bytes_done + self.encoded_len(kept)?;
        self.copy_up_to(start, range.start)?;
        self.new_bytes.extend_from_slice(&new.bytes);
        self.new_text.push_str(&new.text);
        self.bytes_done = start + self.encoded_len(&self.text[range.clone()])?;
        self.text_done = range.end;
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Vec<u8>, Refusal> {
        self.copy_up_to(self.bytes.len(), self.text.len())?;
        // Two spellings of a character may differ in length, which would have shifted the offsets.
        let body = &self.new_bytes[self.mark_len..];
        let (decoded, _) = self.encoding.decode_without_bom_handling(body);
        if decoded != self.new_text {
            return Err(Refusal::WouldNotReadBack);
        }
        Ok(self.new_bytes)
    }

    fn copy_up_to(&mut self, bytes_end: usize, text_end: usize) -> Result<(), Refusal> {
        let kept = self.bytes.get(self.bytes_done..bytes_end);
        self.new_bytes
            .extend_from_slice(kept.ok_or(Refusal::WouldNotReadBack)?);
        self.new_text.push_str(&self.text[self.text_done..text_end]);
        Ok(())
    }

    fn encoded_len(&self, text: &str) -> Result<usize, Refusal> {
        let bytes = encode(self.encoding, text).ok_or(Refusal::WouldNotReadBack)?;
        Ok(bytes.len())
    }
}

pub(in crate::edit) fn encode(encoding: &'static Encoding, text: &str) -> Option<Vec<u8>> {
    // encoding_rs writes UTF-8 when it is asked for UTF-16, as the web requires.
    if encoding == UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, is_lossy) = encoding.encode(text);
    (!is_lossy).then(|| bytes.into_owned())
}
