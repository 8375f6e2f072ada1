//! Counts the physical lines of a text file.

/// How many line ends there are in `bytes`: LF, CRLF or a lone CR.
pub(super) fn line_breaks(bytes: &[u8]) -> u32 {
    let ends_a_line = |at: &usize| bytes[*at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(ends_a_line)
        .count() as u32
}

/// The line, counted from 1, on which the byte at `offset` stands.
pub(super) fn line_at(bytes: &[u8], offset: usize) -> u32 {
    1 + line_breaks(&bytes[..offset])
}

pub(super) fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}
