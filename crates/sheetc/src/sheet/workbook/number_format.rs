//! What a cell's number format says about the number under it.

use super::dates::{DateSystem, days_as_millis, serial_cell};
use crate::sheet::cell::{Cell, NumberLook};

/// What stands for a digit, or for the cell's text, in a format's code.
const PLACEHOLDERS: [char; 4] = ['0', '#', '?', '@'];

/// A format may show seconds without changing what a number means, because seconds are what a plain
/// number means wherever a unit matters.
const UNITS_OF_SECONDS: [&str; 4] = ["s", "sec", "초", "秒"];

/// What Excel calls the general format in its languages. A name comes before any that it contains.
const GENERAL_NAMES: [&str; 18] = [
    "generale",
    "general",
    "generelt",
    "genel",
    "geral",
    "standardowy",
    "standard",
    "standaard",
    "estándar",
    "estandar",
    "allmänt",
    "yleinen",
    "normál",
    "obecný",
    "основной",
    "g/표준",
    "g/標準",
    "g/通用格式",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberFormat {
    Number(NumberLook),
    Date,
    /// A clock or elapsed time with no calendar part.
    Time,
}

impl NumberFormat {
    pub(crate) const GENERAL: Self = Self::Number(NumberLook::Plain);

    /// The ids below this one are those of formats that every Excel knows without their codes.
    const FIRST_CUSTOM_ID: u32 = 164;

    /// A format by its id alone. ECMA-376 lists them in part 1, section 18.8.30.
    pub(crate) fn builtin(id: u32) -> Self {
        match id {
            // `#,##0` and `#,##0.00`, and the formats for accounting.
            3 | 4 | 37..=44 => Self::Number(NumberLook::Grouped),
            // `0%` and `0.00%`.
            9 | 10 => Self::Number(NumberLook::Percent),
            // Times of day, and elapsed times such as `[h]:mm:ss`.
            18..=21 | 45..=47 => Self::Time,
            // Dates, and a date with its time.
            14..=17 | 22 => Self::Date,
            // The times and dates of Korean, Chinese and Japanese Excel.
            32 | 33 => Self::Time,
            27..=31 | 34..=36 | 50..=58 => Self::Date,
            _ => Self::GENERAL,
        }
    }

    /// A format that has both an id and a code. Some writers give `General` for the code of a
    /// built-in format that they do not know.
    pub(crate) fn with_id(id: u32, code: &str) -> Self {
        if id < Self::FIRST_CUSTOM_ID && matches!(code, "" | "General") {
            Self::builtin(id)
        } else {
            Self::parse(code)
        }
    }

    /// A format by its code, such as `0.0%` or `yyyy-mm-dd`.
    pub(crate) fn parse(code: &str) -> Self {
        let symbols = symbols(code);
        if shows_a_number(&symbols) {
            return Self::Number(number_look(code, &symbols));
        }
        let symbols = symbols.replace("am/pm", "");
        // `e` is the year of an era, `aaa` the day of the week, and `[` starts an elapsed time.
        let has_calendar_part = symbols.contains(['y', 'd', 'e']) || symbols.contains("aaa");
        let has_clock_part = symbols.contains(['h', 's', '[']);
        if has_calendar_part {
            Self::Date
        } else if has_clock_part {
            Self::Time
        } else if symbols.contains('m') {
            // With no hours or seconds beside it, `m` is the month and not the minute.
            Self::Date
        } else {
            Self::GENERAL
        }
    }

    /// The cell that a stored number makes in this format.
    #[inline]
    pub(crate) fn apply(self, number: f64, system: DateSystem) -> Cell<'static> {
        if !number.is_finite() {
            return Cell::Error("#NUM!");
        }
        match self {
            Self::Number(look) => Cell::Number(number, look),
            Self::Date => serial_cell(number, system),
            Self::Time => Cell::Time(days_as_millis(number)),
        }
    }
}

/// Whether a format has a place for digits. Its letters are then a mere unit, as in `0.0s`.
fn shows_a_number(symbols: &str) -> bool {
    // Zeros after seconds are their fraction, as in `mm:ss.00`.
    let without_fraction = symbols
        .replace("s.000", "s")
        .replace("s.00", "s")
        .replace("s.0", "s");
    // Every East Asian name of the general format starts with `G/`.
    let is_general =
        symbols.contains("g/") || GENERAL_NAMES.iter().any(|name| symbols.contains(name));
    without_fraction.contains(PLACEHOLDERS) || is_general
}

fn number_look(code: &str, symbols: &str) -> NumberLook {
    let symbols = symbols.trim();
    let has_dash_between_digits = symbols.contains("0-0");
    if symbols.contains('%') {
        NumberLook::Percent
    } else if symbols.contains("#,#") || symbols.contains("0,0") {
        NumberLook::Grouped
    } else if adds_letters(code) || has_dash_between_digits {
        NumberLook::Lettered
    } else if symbols.len() > 1 && symbols.bytes().all(|byte| byte == b'0') {
        NumberLook::padded_to(symbols.len())
    } else {
        NumberLook::Plain
    }
}

/// Whether a number's format shows letters that change its meaning, as `0"min"` and `"W"000` do.
fn adds_letters(code: &str) -> bool {
    let first_section = code.split(';').next().unwrap_or_default().to_lowercase();
    let mut outside_brackets: String = first_section
        .split('[')
        .map(|part| part.rsplit(']').next().unwrap_or_default())
        .collect();
    for name in GENERAL_NAMES {
        outside_brackets = outside_brackets.replace(name, "");
    }
    let letters: String = outside_brackets
        .replace("e+", "")
        .chars()
        .filter(|c| c.is_alphabetic())
        .collect();
    !letters.is_empty() && !UNITS_OF_SECONDS.contains(&letters.as_str())
}

/// A format's first section in lower case, without its literal text, colours and conditions.
fn symbols(code: &str) -> String {
    let mut symbols = String::new();
    let mut chars = code.chars();
    while let Some(c) = chars.next() {
        match c {
            ';' => break,
            // Quoted text is shown as it is.
            '"' => {
                chars.find(|c| *c == '"');
            }
            // The next character is shown as it is, or as a space of its width, or fills the cell.
            '\\' | '_' | '*' => {
                chars.next();
            }
            '[' => {
                let inside = chars.by_ref().take_while(|c| *c != ']');
                let inside: String = inside.flat_map(char::to_lowercase).collect();
                if is_elapsed_time(&inside) {
                    symbols.push('[');
                    symbols.push_str(&inside);
                }
            }
            _ => symbols.extend(c.to_lowercase()),
        }
    }
    symbols
}

/// Whether a pair of brackets holds a unit of time, as `[h]` does, and not a colour or a condition.
fn is_elapsed_time(inside: &str) -> bool {
    !inside.is_empty() && inside.chars().all(|c| matches!(c, 'h' | 'm' | 's'))
}

#[cfg(test)]
mod tests {
    use super::NumberFormat::{Date, Number, Time};
    use super::NumberLook::{Grouped, Lettered, Padded, Percent, Plain};

    #[test]
    fn formats_are_told_apart() {
        for (code, format) in [
            ("General", Number(Plain)),
            ("0.0s", Number(Plain)),
            ("0\"days\"", Number(Lettered)),
            ("000-000", Number(Lettered)),
            ("[Red]0.00E+00", Number(Plain)),
            ("G/표준", Number(Plain)),
            ("G/標準", Number(Plain)),
            ("Standard", Number(Plain)),
            ("[Blue]Standaard", Number(Plain)),
            ("Estándar", Number(Plain)),
            ("000", Number(Padded(3))),
            ("0.00%", Number(Percent)),
            ("0\\%", Number(Plain)),
            ("_-* #,##0_-;[Red]-#,##0", Number(Grouped)),
            ("m\"월\" d\"일\"", Date),
            ("[$-409]mmm", Date),
            ("yyyy-mm-dd hh:mm:ss.000", Date),
            ("mm:ss.0", Time),
            ("[mm]", Time),
            ("h:mm AM/PM", Time),
        ] {
            assert_eq!(super::NumberFormat::parse(code), format, "{code}");
        }
    }
}
