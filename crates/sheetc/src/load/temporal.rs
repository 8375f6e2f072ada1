//! Reads dates and durations.

use super::reader::{Place, Reader};
use crate::builtin::DateTime;
use crate::diagnostic::{Rule, text};
use crate::notation::number;
use crate::notation::time::{self, DateReading, DayOrder};
use crate::schema::Type;
use crate::sheet::{Cell, NumberLook};

impl Reader<'_> {
    pub(super) fn moment(&mut self, ty: &Type, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let reading = if let Cell::Date(moment) = cell {
            Some(DateReading::Sure(moment))
        } else {
            time::date(&cell.shown())
        };
        let moment: DateTime = match (reading, self.layout.dates) {
            (Some(DateReading::Sure(moment)), _) => moment,
            (Some(DateReading::Shows(order, moment)), stated)
                if stated.is_none_or(|stated| stated == order) =>
            {
                moment
            }
            (
                Some(DateReading::Either {
                    day_first,
                    month_first,
                }),
                stated,
            ) => match stated.or_else(|| self.conventions?.order(place.col)) {
                Some(DayOrder::DayFirst) => day_first,
                Some(DayOrder::MonthFirst) => month_first,
                None => {
                    let (a, b) = (day_first.date(), month_first.date());
                    return self.refuse(Rule::InvalidValue, cell, place, text!("could be {a} or {b}; write it with the year first, or set `dates` to \"dmy\" or \"mdy\"", "값은 {a}일 수도 {b}일 수도 있습니다. 연도를 먼저 쓰거나 `dates`를 \"dmy\" 또는 \"mdy\"로 지정하세요"));
                }
            },
            _ => {
                return self.refuse(
                    Rule::InvalidValue,
                    cell,
                    place,
                    text!(
                        "is not a date; write one as `2026-03-04` or `2026-03-04 15:30`, with no time zone",
                        "값은 날짜가 아닙니다. 시간대 없이 `2026-03-04`나 `2026-03-04 15:30`처럼 쓰세요"
                    ),
                );
            }
        };
        match ty {
            Type::DateTime => Some(moment.unix_millis() as u64),
            _ if moment == DateTime::at(moment.date(), 0, 0, 0, 0) => {
                Some(i64::from(moment.date().unix_days()) as u64)
            }
            _ => self.refuse(
                Rule::InvalidValue,
                cell,
                place,
                text!(
                    "has a time of day, and this column holds only a date",
                    "값에 시각이 들어 있지만 이 열에는 날짜만 씁니다"
                ),
            ),
        }
    }

    pub(super) fn duration(&mut self, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let millis = match cell {
            Cell::Time(millis) => Some(millis.into()),
            Cell::Text(text) if number::parse(text).is_none() || text.contains('%') => {
                time::duration(text).map(i128::from)
            }
            Cell::Number(_, NumberLook::Percent) | Cell::Bool(_) | Cell::Date(_) => None,
            _ => self.written(cell, false, place)?.denoised().scaled(3).ok(),
        };
        let millis = millis
            .and_then(|millis| i64::try_from(millis).ok())
            .and_then(|millis| u64::try_from(millis).ok());
        millis.or_else(|| {
            self.refuse(
                Rule::InvalidValue,
                cell,
                place,
                text!(
                    "is not a duration; write seconds, `1m 30s` or `0:01:30`, in whole milliseconds",
                    "값은 시간 길이로 읽을 수 없습니다. 초 단위 숫자나 `1m 30s`, `0:01:30`처럼 쓰세요. 밀리초보다 작은 단위는 쓸 수 없습니다"
                ),
            )
        })
    }
}
