//! What a cell's number format says about the number under it.

use super::cell::{Cell, DAY_MILLIS, DateSystem, NumberLook};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NumberFormat {
    Number(NumberLook),
    Date,
    /// A clock or elapsed time with no calendar part.
    Time,
}

impl NumberFormat {
    pub(super) const GENERAL: Self = Self::Number(NumberLook::Plain);

    /// A format that every Excel knows by its number alone.
    pub(super) fn builtin(id: u32) -> Self {
        match id {
            3 | 4 | 37..=44 => Self::Number(NumberLook::Grouped),
            9 | 10 => Self::Number(NumberLook::Percent),
            18..=21 | 32 | 33 | 45..=47 => Self::Time,
            14..=17 | 22 | 27..=31 | 34..=36 | 50..=58 => Self::Date,
            _ => Self::GENERAL,
        }
    }

    pub(super) fn parse(code: &str) -> Self {
        let (written, code) = (
            code.split(';').next().unwrap_or_default().to_lowercase(),
            symbols(code),
        );
        let outside_brackets: String = written
            .split('[')
            .map(|part| part.rsplit(']').next().unwrap_or_default())
            .collect();
        let letters: String = outside_brackets
            .replace("general", "")
            .replace("g/표준", "")
            .replace("e+", "")
            .chars()
            .filter(|c| c.is_alphabetic())
            .collect();
        // Seconds are what a plain number means wherever a unit matters.
        let is_lettered =
            !["", "s", "sec", "초", "秒"].contains(&letters.as_str()) || code.contains("0-0");
        // Zeros after seconds are their fraction. Any other digit place makes letters a mere unit.
        let digits = code
            .replace("s.000", "s")
            .replace("s.00", "s")
            .replace("s.0", "s");
        if digits.contains(['0', '#', '?', '@']) || code.contains("general") || code.contains("g/")
        {
            return Self::Number(match code.trim() {
                code if code.contains('%') => NumberLook::Percent,
                code if code.contains("#,#") || code.contains("0,0") => NumberLook::Grouped,
                _ if is_lettered => NumberLook::Lettered,
                code if code.len() > 1 && code.bytes().all(|byte| byte == b'0') => {
                    NumberLook::Padded(code.len().min(30) as u8)
                }
                _ => NumberLook::Plain,
            });
        }
        let code = code.replace("am/pm", "");
        match (
            code.contains(['y', 'd', 'e']) || code.contains("aaa"),
            code.contains(['h', 's', '[']),
            code.contains('m'),
        ) {
            (true, ..) | (false, false, true) => Self::Date,
            (false, true, _) => Self::Time,
            (false, false, false) => Self::GENERAL,
        }
    }

    /// The cell that a stored number makes in this format.
    pub(super) fn apply(self, number: f64, system: DateSystem) -> Cell<'static> {
        match self {
            _ if !number.is_finite() => Cell::Error("#NUM!"),
            Self::Number(look) => Cell::Number(number, look),
            Self::Date => Cell::from_serial(number, system),
            Self::Time => Cell::Time((number * DAY_MILLIS as f64).round() as i64),
        }
    }
}

/// The number format of each cell style of a binary workbook.
#[derive(Default)]
pub(super) struct Styles {
    defined: std::collections::HashMap<u16, NumberFormat>,
    ids: Vec<u16>,
}

impl Styles {
    pub(super) fn define(&mut self, id: u16, code: &str) {
        self.defined.insert(id, NumberFormat::parse(code));
    }

    /// Adds the next style, which has the format with this id.
    pub(super) fn add(&mut self, id: u16) {
        self.ids.push(id);
    }

    pub(super) fn format(&self, style: usize) -> NumberFormat {
        self.ids.get(style).map_or(NumberFormat::GENERAL, |id| {
            self.defined
                .get(id)
                .copied()
                .unwrap_or_else(|| NumberFormat::builtin((*id).into()))
        })
    }
}

/// A format's first section in lower case, without its literal text, colours and conditions.
fn symbols(code: &str) -> String {
    let mut out = String::new();
    let mut chars = code.chars();
    while let Some(c) = chars.next() {
        match c {
            ';' => break,
            '"' => drop(chars.find(|c| *c == '"')),
            '\\' | '_' | '*' => drop(chars.next()),
            '[' => {
                let inside: String = chars
                    .by_ref()
                    .take_while(|c| *c != ']')
                    .flat_map(char::to_lowercase)
                    .collect();
                if !inside.is_empty() && inside.chars().all(|c| matches!(c, 'h' | 'm' | 's')) {
                    out.extend(["[", &inside]);
                }
            }
            _ => out.extend(c.to_lowercase()),
        }
    }
    out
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
