//! Reads one value that has no parts, or says exactly why it cannot.

use std::sync::Arc;

use super::Values;
use super::reader::{Place, Reader};
use crate::diagnostic::{Col, Rule, Text, listed, quoted, text};
use crate::notation::number::{self, Mark, Reading};
use crate::schema::{Enum, Type};
use crate::sheet::Cell;
use crate::suggest::{clean_key, closest, is_invisible};

/// From here on a spreadsheet's numbers have lost digits.
const IMPRECISE: f64 = 1e15;

impl Reader<'_> {
    /// Reads a cell that can mean only one thing and earns no finding, as nearly all do. For any other
    /// it pushes nothing and gives `None`.
    #[inline(always)]
    pub(super) fn plain(
        &self,
        ty: &Type,
        cell: Cell<'_>,
        col: Col,
        out: &mut Values,
    ) -> Option<()> {
        let is_short = |number: f64| number == 0.0 || (1e-30..IMPRECISE).contains(&number.abs());
        let word = match (ty, cell) {
            (Type::Text, Cell::Text(text)) if !cell.is_blank() => {
                out.push_text(col, text);
                return Some(());
            }
            (Type::Enum(definition), Cell::Text(text)) if !cell.is_blank() => {
                definition.spellings.get(text)?.0.into()
            }
            (Type::Int(int), Cell::Text(text)) => text
                .parse::<i64>()
                .ok()
                .filter(|number| int.range().contains(&(*number).into()))?
                as u64,
            (Type::Int(int), Cell::Number(number, _))
                if is_short(number) && number as i64 as f64 == number =>
            {
                Some(number as i64).filter(|number| int.range().contains(&(*number).into()))? as u64
            }
            (Type::F32 | Type::F64, Cell::Number(number, _)) if is_short(number) => {
                number::denoise(number).to_bits()
            }
            (Type::F32 | Type::F64, Cell::Text(text)) if self.layout.decimal.is_none() => {
                match number::plain(text.as_bytes())? {
                    Reading::Sure(written) | Reading::Shows(_, written) => {
                        written.to_f64().to_bits()
                    }
                    Reading::Either { point, .. } => self
                        .conventions
                        .filter(|seen| seen.mark(col) == Some(Mark::Point))
                        .map(|_| point.to_f64().to_bits())?,
                }
            }
            _ => return None,
        };
        out.push_word(col, word);
        Some(())
    }

    #[inline]
    pub(super) fn scalar(&mut self, ty: &Type, cell: Cell<'_>, place: Place<'_>, out: &mut Values) {
        let word = match (ty, cell) {
            (Type::Text, Cell::Text(text)) => return out.push_text(place.col, text),
            (Type::Unknown, _) => None,
            (Type::Duration | Type::Id, Cell::Number(_, crate::sheet::NumberLook::Lettered)) => self.refuse(Rule::InvalidValue, cell, place, text!("is shown with letters or signs that are only its number format; format the cell as text and type them in", "값에 표시 형식으로만 붙은 글자나 기호가 있습니다. 셀 서식을 텍스트로 바꾸고 직접 입력하세요")),
            (Type::Date | Type::DateTime, _) => self.moment(ty, cell, place),
            (Type::Duration, _) => self.duration(cell, place),
            (_, Cell::Date(_) | Cell::Time(_)) => {
                self.converted(cell, place);
                None
            }
            (Type::Text | Type::Id | Type::Int(_), _) if has_lost_digits(cell) => self.refuse(Rule::InvalidValue, cell, place, text!("is too long for a spreadsheet's number, which has lost its last digits; format the cell as text and type it again", "값은 스프레드시트의 숫자로 담기에 너무 길어 뒷자리가 사라졌습니다. 셀 서식을 텍스트로 바꾸고 다시 입력하세요")),
            (Type::Text, _) => return out.push_text(place.col, &cell.shown()),
            (Type::Id, _) => return out.push_text(place.col, &self.tidy(&cell.shown(), place)),
            (Type::Int(int), _) => self.integer(*int, cell, place),
            (Type::F32 | Type::F64, _) => self.float(ty, cell, place),
            (Type::Decimal, _) => self.decimal(cell, place),
            (Type::Enum(definition), _) => self.variant(definition, &cell.shown(), place),
            (_, Cell::Bool(truth)) => Some(truth.into()),
            _ => crate::notation::truth(&cell.shown()).map(u64::from).or_else(|| self.refuse(Rule::InvalidValue, cell, place, text!("is neither true nor false; type `TRUE` or `FALSE`", "값은 참도 거짓도 아닙니다. `TRUE`나 `FALSE`를 입력하세요"))),
        };
        match word {
            Some(word) => out.push_word(place.col, word),
            None => out.push_invalid(),
        }
    }

    /// Reports a cell with a sentence that has it as its subject.
    #[cold]
    pub(super) fn refuse<T>(
        &mut self,
        rule: Rule,
        cell: Cell<'_>,
        place: Place<'_>,
        predicate: Text,
    ) -> Option<T> {
        let value = cell.shown();
        let shown = quoted(&value);
        let cause = match rule {
            Rule::OutOfRange => {
                text!(
                    "numbers do not fit the column's type",
                    "열의 타입에 담을 수 없는 숫자가 있습니다"
                )
            }
            _ => text!(
                "cells cannot be read as the column's type",
                "열의 타입으로 읽을 수 없는 셀이 있습니다"
            ),
        };
        self.report(
            rule,
            place,
            Some(&value),
            text!("{shown} {predicate}", "{shown} {predicate}", predicate),
            cause,
        );
        None
    }

    pub(super) fn converted(&mut self, cell: Cell<'_>, place: Place<'_>) {
        let kind = if matches!(cell, Cell::Date(_)) {
            text!("a date", "날짜")
        } else {
            text!("a time", "시각")
        };
        self.refuse::<()>(
            Rule::InvalidValue,
            cell,
            place,
            text!(
                "is {kind}: the spreadsheet converted what was typed; format the cell as text and type it again",
                "값은 {kind}입니다. 입력한 내용을 스프레드시트가 바꿨습니다. 셀 서식을 텍스트로 바꾸고 다시 입력하세요",
                kind
            ),
        );
    }

    /// A key as its author sees it, with a warning if the cell holds more than that.
    #[inline]
    fn tidy<'t>(&mut self, text: &'t str, place: Place<'_>) -> std::borrow::Cow<'t, str> {
        let clean = clean_key(text);
        if clean.len() != text.len() {
            let shown = quoted(&clean);
            if let Some(code) = text.chars().find(|c| is_invisible(*c)).map(u32::from) {
                self.report(
                    Rule::InvisibleCharacter,
                    place,
                    Some(text),
                    text!(
                        "{shown} holds an invisible character (U+{code:04X}), which is ignored; type it again",
                        "{shown} 값에 보이지 않는 문자(U+{code:04X})가 있어 무시합니다. 다시 입력하세요"
                    ),
                    text!("cells hold invisible characters", "보이지 않는 문자가 든 셀이 있습니다"),
                );
                self.suggest(Some(&*clean));
            } else if text.trim() != text {
                self.report(
                    Rule::StrayWhitespace,
                    place,
                    Some(text),
                    text!(
                        "{shown} has a space before or after it, which is ignored",
                        "{shown} 값의 앞이나 뒤에 공백이 있어 무시합니다"
                    ),
                    text!(
                        "cells have stray spaces",
                        "앞뒤에 공백이 있는 셀이 있습니다"
                    ),
                );
                self.suggest(Some(&*clean));
            }
        }
        clean
    }

    fn variant(&mut self, definition: &Arc<Enum>, text: &str, place: Place<'_>) -> Option<u64> {
        if let Some(id) = definition.spellings.get(text) {
            return Some(id.0.into());
        }
        if let Some(id) = definition.find(&clean_key(text)) {
            self.tidy(text, place);
            return Some(id.0.into());
        }
        let spellings = || definition.spellings.keys().map(String::as_str);
        let suggestion = self
            .suggestions
            .entry((Arc::as_ptr(definition) as usize, text.to_owned()))
            .or_insert_with(|| closest(text, spellings()).map(str::to_owned))
            .clone();
        // Someone who types Korean wants to see the Korean spellings.
        let alike: Vec<&str> = spellings()
            .filter(|name| name.is_ascii() == text.is_ascii())
            .take(13)
            .collect();
        let (shown, name, known) = (
            quoted(text),
            &definition.item.name,
            if alike.is_empty() {
                listed(spellings())
            } else {
                listed(alike)
            },
        );
        let message = match suggestion {
            Some(_) => text!(
                "{shown} is not one of the values of `{name}`",
                "{shown} 값은 `{name}`에 없습니다"
            ),
            None => text!(
                "{shown} is not one of the values of `{name}`: {known}",
                "{shown} 값은 `{name}`에 없습니다. 쓸 수 있는 값: {known}"
            ),
        };
        self.report(
            Rule::UnknownVariant,
            place,
            Some(text),
            message,
            text!(
                "cells hold values that `{name}` does not have",
                "`{name}`에 없는 값이 든 셀이 있습니다"
            ),
        );
        self.suggest(suggestion);
        None
    }
}

/// Whether a cell is a long number of which a spreadsheet has kept only the start.
#[inline]
fn has_lost_digits(cell: Cell<'_>) -> bool {
    match cell {
        Cell::Number(number, _) => number.abs() >= IMPRECISE,
        // Excel writes a number of twelve digits or more to a text file as `1.23457E+11`.
        Cell::Text(text) => {
            matches!(text.as_bytes(), [b'1'..=b'9', .., b'E', b'+', tens, ones] if [*tens, *ones] >= *b"11")
                && number::parse(text).is_some()
        }
        _ => false,
    }
}
