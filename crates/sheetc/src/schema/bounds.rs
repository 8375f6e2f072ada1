//! The keys that limit a column's values: `min`, `max`, `pattern` and `file`.

use super::document::WrittenColumn;
use super::document::{At, Literal};
use super::resolve::{DeclaringFile, Resolver};
use super::{Field, Type, ValueBound};
use crate::diagnostic::{Text, quoted, text};
use crate::notation::exact::Number;
use crate::notation::number::{self, Mark, Reading};
use crate::notation::time::{self, DateReading};

impl Resolver<'_> {
    pub(super) fn apply_bounds(
        &mut self,
        origin: &DeclaringFile<'_>,
        keys: &WrittenColumn,
        field: &mut Field,
    ) {
        let mut bound = |written: &Option<At<Literal>>| {
            let written = written.as_ref()?;
            let value = bound_value(&written.0, &field.ty)
                .map_err(|why| self.wrong_at(origin, &written.span, why))
                .ok()?;
            Some(ValueBound {
                value,
                text: written.0.clone(),
            })
        };
        (field.min, field.max) = (bound(&keys.min), bound(&keys.max));
        if let (Some(min), Some(max), Some(written)) = (&field.min, &field.max, &keys.min)
            && min.value > max.value
        {
            self.wrong_at(
                origin,
                &written.span,
                text!("`min` is above `max`", "`min`이 `max`보다 큽니다"),
            );
            (field.min, field.max) = (None, None);
        }
        let bounded = field.ty.bounded();
        if let Some(pattern) = &keys.pattern {
            match regex::Regex::new(pattern)
                .and_then(|_| regex::Regex::new(&format!("^(?:{})$", pattern.value)))
            {
                _ if !bounded.iter().any(|ty| ty.is_text()) => self.wrong_at(
                    origin,
                    &pattern.span,
                    text!(
                        "`pattern` needs a column of text",
                        "`pattern`은 텍스트 열에만 쓸 수 있습니다"
                    ),
                ),
                Ok(regex) => field.pattern = Some((pattern.value.clone(), regex)),
                Err(error) => {
                    let error = error.to_string();
                    let why = error
                        .lines()
                        .last()
                        .unwrap_or_default()
                        .trim_start_matches("error: ");
                    self.wrong_at(
                        origin,
                        &pattern.span,
                        text!(
                            "this is not a regular expression: {why}",
                            "정규식이 아닙니다: {why}"
                        ),
                    );
                }
            }
        }
        if let Some(path) = &keys.file {
            if path.contains("{}")
                && bounded
                    .iter()
                    .any(|ty| ty.is_text() || matches!(ty, Type::Int(_) | Type::Enum(_)))
            {
                field.file = Some(origin.source.file.sibling(path));
            } else {
                self.wrong_at(
                    origin,
                    &path.span,
                    text!(
                        "`file` needs a `{{}}` for the value, and a column of text, whole numbers or an enum",
                        "`file`에는 값이 들어갈 `{{}}`가 필요하고, 텍스트, 정수, enum 열에만 쓸 수 있습니다"
                    ),
                );
            }
        }
    }
}

fn bound_value(text: &str, ty: &Type) -> Result<Number, Text> {
    let plain = match number::parse(text) {
        Some(
            Reading::Sure(written)
            | Reading::Shows(Mark::Point, written)
            | Reading::Either { point: written, .. },
        ) => Some(Number::from_written(written)),
        _ => None,
    };
    let value = match ty
        .bounded()
        .into_iter()
        .find(|ty| ty.is_number() || matches!(ty, Type::Date | Type::DateTime | Type::Duration))
    {
        None => {
            return Err(text!(
                "`min` and `max` need a column of numbers, dates or durations",
                "`min`과 `max`는 숫자, 날짜, 기간 열에만 쓸 수 있습니다"
            ));
        }
        Some(Type::Date | Type::DateTime) => {
            if let Some(DateReading::Sure(moment)) = time::date(text) {
                Some(Number::seconds(moment.unix_millis()))
            } else {
                None
            }
        }
        Some(Type::Duration) => plain.or_else(|| time::duration(text).map(Number::seconds)),
        Some(_) => plain,
    };
    let shown = quoted(text);
    value.ok_or_else(|| {
        text!(
            "{shown} cannot be compared with this column's values",
            "{shown} 값은 이 열의 값과 비교할 수 없습니다"
        )
    })
}
