//! The way in which the fuzz target reaches the parsers of typed values.

use super::list::{self, Nesting};
use super::number::{self, Reading};
use super::{time, truth};

/// Gives a text to every parser, and returns how many of those for single values took it.
pub fn cell_notation(bytes: &[u8]) -> usize {
    let text = String::from_utf8_lossy(bytes);
    split_every_way(&text);
    number::with_look_alikes_as_digits(&text);
    let taken = [
        number::parse(&text).map(convert).is_some(),
        time::date(&text).is_some(),
        time::duration(&text).is_some(),
        truth(&text).is_some(),
    ];
    taken.iter().filter(|taken| **taken).count()
}

fn split_every_way(text: &str) {
    let inside = list::unwrapped(text).unwrap_or(text);
    list::in_parentheses(text);
    list::call(text);
    for signs in [&[][..], &[" "], &["||"], &["|", "||", "、", "\n"]] {
        list::split_plainly(text, signs);
        for nesting in [Nesting::Flat, Nesting::Nested] {
            for piece in list::split_at_any(inside, signs, nesting).unwrap_or_default() {
                list::call(piece);
                list::pair(piece);
                list::unquoted(piece);
            }
        }
    }
}

/// Takes a number to each kind of value that a column may hold.
fn convert(reading: Reading) -> f64 {
    const DECIMAL_PLACES: i32 = 6;
    let (Reading::Sure(number) | Reading::Shows(_, number) | Reading::Either { point: number, .. }) =
        reading;
    number.scaled(0).ok();
    number.denoised().scaled(DECIMAL_PLACES).ok();
    number.to_f64()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_parser_is_reached() {
        for text in ["1,234.5", "2026년 3월 4일", "1h 30m", "yes"] {
            assert!(super::cell_notation(text.as_bytes()) > 0, "{text}");
        }
        assert_eq!(super::cell_notation(b"[a:1, b:2]"), 0);
    }
}
