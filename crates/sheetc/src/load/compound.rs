//! Reads values that have parts: lists, maps, records and choices inside one cell.

use super::Values;
use super::reader::{Place, Reader};
use crate::diagnostic::{Col, Rule, Text, listed, quoted, text};
use crate::notation::list::{self, Nesting, Unclosed};
use crate::schema::{Choice, ListKind, Record, Type};
use crate::sheet::{Cell, NumberLook};
use crate::suggest::{closest, loose};

/// The elements of a list cell: pieces of its text, or the one number or date that it holds.
type Pieces<'c> = Vec<Cell<'c>>;

impl Place<'_> {
    /// The place of the elements of the list that is here.
    fn inside(self) -> Self {
        Self {
            separators: self.separators.get(1..).unwrap_or_default(),
            points: self.points
                || self
                    .separators
                    .first()
                    .is_none_or(|separator| separator == ","),
            ..self
        }
    }
}

impl Reader<'_> {
    /// Reads a cell, or a piece of one, that is not empty.
    #[inline]
    pub(super) fn value(&mut self, ty: &Type, cell: Cell<'_>, place: Place<'_>, out: &mut Values) {
        let read = match (ty, out.parts()) {
            (Type::Choice(choice), _) => return self.choice(choice, Some(cell), place, out),
            (_, []) => return self.scalar(ty, cell, place, out),
            (Type::Option(_) | Type::Ref(_), [out]) => {
                self.value(
                    if let Type::Ref(reference) = ty {
                        &reference.key
                    } else {
                        ty.required()
                    },
                    cell,
                    place,
                    out,
                );
                Some(())
            }
            (Type::List(kind, element), [out]) => self.list(*kind, element, cell, place, out),
            (Type::Record(record), outs) => self.record(record, cell, place, outs),
            _ => None,
        };
        if read.is_some() {
            out.close(place.col)
        } else {
            out.push_invalid()
        }
    }

    pub(super) fn choice(
        &mut self,
        choice: &Choice,
        cell: Option<Cell<'_>>,
        place: Place<'_>,
        out: &mut Values,
    ) {
        let Some(variant) = self.selected else {
            return out.push_invalid();
        };
        let at = variant.0 as usize;
        match (&choice.arms[at], cell) {
            (Some(ty), Some(cell)) => self.value(ty, cell, place, &mut out.parts()[at]),
            (Some(ty), None) => self.absent(ty, place, &mut out.parts()[at]),
            (None, None) => {}
            (None, Some(cell)) => {
                let name = quoted(&choice.selector.variant(variant).name);
                self.malformed(
                    cell,
                    place,
                    &text!(
                        "{name} takes no value here, so the cell must be empty",
                        "{name}에는 값이 없으므로 셀이 비어 있어야 합니다"
                    ),
                );
                return out.push_invalid();
            }
        }
        out.close_choice(place.col, variant);
    }

    #[cold]
    fn malformed(&mut self, cell: Cell<'_>, place: Place<'_>, why: &Text) -> Option<()> {
        let value = cell.shown();
        let shown = quoted(&value);
        self.report(
            Rule::InvalidValue,
            place,
            Some(&value),
            text!(
                "{shown} cannot be read: {why}",
                "{shown} 값을 읽을 수 없습니다: {why}",
                why
            ),
            text!(
                "cells do not have the parts that the column needs",
                "열에 필요한 형태와 맞지 않는 셀이 있습니다"
            ),
        );
        None
    }

    /// Splits a cell. `brackets` are those that may enclose it all.
    fn pieces<'c>(
        &mut self,
        cell: Cell<'c>,
        brackets: &[char],
        nesting: Nesting,
        place: Place<'_>,
    ) -> Option<Pieces<'c>> {
        let text = match cell {
            Cell::Text(text) => text.trim(),
            Cell::Number(number, NumberLook::Grouped) if number.abs() >= 1000.0 => {
                let why = text!(
                    "the spreadsheet took the commas for thousands separators; format the cell as text and type the list again",
                    "스프레드시트가 쉼표를 천 단위 구분 기호로 보고 숫자 하나로 바꿨습니다. 셀 서식을 텍스트로 바꾸고 목록을 다시 입력하세요"
                );
                return self.malformed(cell, place, &why).map(|()| Vec::new());
            }
            _ => return Some(vec![cell]),
        };
        let inside = list::unwrapped(text).filter(|_| text.starts_with(brackets));
        // JSON has its commas whatever the sheet's own separator is.
        let separator = place
            .separators
            .first()
            .map(String::as_str)
            .filter(|separator| {
                inside.is_none_or(|inside| {
                    inside.contains(separator)
                        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_err()
                })
            });
        match list::split(inside.unwrap_or(text), separator, nesting) {
            Ok(pieces) => Some(pieces.into_iter().map(Cell::typed).collect()),
            Err(Unclosed(sign)) => self
                .malformed(
                    cell,
                    place,
                    &text!(
                        "its `{sign}` is never closed",
                        "`{sign}` 기호가 닫히지 않았습니다"
                    ),
                )
                .map(|()| Vec::new()),
        }
    }

    fn elements<'c>(
        &mut self,
        element: &Type,
        cell: Cell<'c>,
        place: Place<'_>,
    ) -> Option<Pieces<'c>> {
        if let Cell::Text(text) = cell
            && element.written().is_number()
            && has_thousands(text, place)
        {
            let why = text!(
                "it seems to have thousands separators, or spaces in place of commas; write it as `1000, 2500`",
                "천 단위 구분 기호를 썼거나 쉼표 대신 공백을 쓴 것으로 보입니다. `1000, 2500`처럼 쓰세요"
            );
            return self.malformed(cell, place, &why).map(|()| Vec::new());
        }
        match element.written() {
            Type::Text | Type::Id | Type::Enum(_) => {
                self.pieces(cell, &['['], Nesting::Flat, place)
            }
            _ if element.is_compound() => self.pieces(cell, &['['], Nesting::Nested, place),
            _ => self.pieces(cell, &['[', '(', '{'], Nesting::Flat, place),
        }
    }

    /// Reads one element of the list in `whole`.
    fn element(
        &mut self,
        ty: &Type,
        piece: Cell<'_>,
        whole: Cell<'_>,
        place: Place<'_>,
        out: &mut Values,
    ) {
        let unquoted = if let Cell::Text(text) = piece {
            list::unquoted(text)
        } else {
            None
        };
        match (piece, ty, unquoted) {
            (Cell::Error(_), ..) => self.cell(ty, piece, place, out),
            (Cell::Empty | Cell::Text("null"), Type::Option(_), _) => out.close(place.col),
            (Cell::Text(_), Type::Option(_), _) if self.is_empty(piece, ty, place) => {
                out.close(place.col)
            }
            (Cell::Empty, ..) => {
                self.malformed(
                    whole,
                    place,
                    &text!(
                        "one of its elements is empty; remove the spare separator",
                        "빈 항목이 있습니다. 남는 구분자를 지우세요"
                    ),
                );
                out.push_invalid();
            }
            (_, _, Some(text)) => self.value(ty, Cell::Text(&text), place, out),
            _ => self.value(ty, piece, place, out),
        }
    }

    fn count(
        &mut self,
        kind: ListKind,
        found: usize,
        cell: Cell<'_>,
        place: Place<'_>,
    ) -> Option<()> {
        match kind {
            ListKind::Array(length) if usize::from(length) != found => self.malformed(
                cell,
                place,
                &text!(
                    "it needs {length} values and has {found}",
                    "값이 {length}개 필요한데 {found}개입니다"
                ),
            ),
            _ => Some(()),
        }
    }

    fn list(
        &mut self,
        kind: ListKind,
        element: &Type,
        cell: Cell<'_>,
        place: Place<'_>,
        out: &mut Values,
    ) -> Option<()> {
        let start = out.len();
        let pieces = match (kind, cell) {
            (ListKind::Map, _) => self.pieces(cell, &['{', '['], Nesting::Nested, place)?,
            (ListKind::Flags, Cell::Text(text))
                if place.separators.is_empty() && text.contains('|') =>
            {
                text.split('|')
                    .map(|piece| Cell::typed(piece.trim()))
                    .collect()
            }
            _ => self.elements(element, cell, place)?,
        };
        self.count(kind, pieces.len(), cell, place)?;
        let is_bare = |piece: &Cell<'_>| !matches!(piece, Cell::Text(text) if text.starts_with(['[', '{', '(', '"']) || *text == "null");
        if matches!(element.written(), Type::List(..))
            && place.separators.is_empty()
            && pieces.len() > 1
            && pieces.iter().any(is_bare)
        {
            return self.malformed(
                cell,
                place,
                &text!(
                    "each inner list needs its own brackets, as in `[1, 2], [3]`",
                    "안쪽 목록마다 `[1, 2], [3]`처럼 대괄호가 필요합니다"
                ),
            );
        }
        for piece in pieces {
            if kind == ListKind::Map {
                self.entry(element, piece, cell, place.inside(), out)
            } else {
                self.element(element, piece, cell, place.inside(), out)
            }
        }
        self.settle(kind, element, start, place, out);
        Some(())
    }

    fn entry(
        &mut self,
        entry: &Type,
        piece: Cell<'_>,
        whole: Cell<'_>,
        place: Place<'_>,
        out: &mut Values,
    ) {
        let pair = if let Cell::Text(text) = piece {
            list::pair(text)
        } else {
            None
        };
        match (pair, &entry.parts()[..], out.parts()) {
            (Some((key, value)), [key_type, value_type], [keys, values]) => {
                self.element(key_type, Cell::typed(key), whole, place, keys);
                self.element(value_type, Cell::typed(value), whole, place, values);
                return out.close(place.col);
            }
            _ if matches!(piece, Cell::Time(_) | Cell::Date(_)) => self.converted(piece, place),
            _ => drop(self.malformed(
                if piece == Cell::Empty { whole } else { piece },
                place,
                &text!(
                    "each entry is written `name:value`, as in `iron:2, wood:4`",
                    "각 항목은 `iron:2, wood:4`처럼 `이름:값` 형태로 씁니다"
                ),
            )),
        }
        out.push_invalid();
    }

    fn record(
        &mut self,
        record: &Record,
        cell: Cell<'_>,
        place: Place<'_>,
        outs: &mut [Values],
    ) -> Option<()> {
        if matches!(cell, Cell::Time(_) | Cell::Date(_)) && record.fields.len() > 1 {
            self.converted(cell, place);
            return None;
        }
        let mut pieces = self.pieces(cell, &['[', '(', '{'], Nesting::Nested, place)?;
        let position = |name: &str| {
            let name = list::unquoted(name).unwrap_or(name.into());
            record
                .fields
                .iter()
                .position(|field| *field.name == *name)
                .or_else(|| {
                    record
                        .fields
                        .iter()
                        .position(|field| loose(&field.name) == loose(&name))
                })
        };
        let pairs: Option<Vec<(&str, &str)>> = pieces
            .iter()
            .map(|piece| {
                if let Cell::Text(text) = piece {
                    list::pair(text)
                } else {
                    None
                }
            })
            .collect();
        let braced = matches!(cell, Cell::Text(text) if text.trim_start().starts_with('{'));
        let (count, names) = (record.fields.len(), || {
            listed(record.fields.iter().map(|field| &field.name))
        });
        let mut given = vec![Cell::Empty; count];
        if let Some(pairs) =
            pairs.filter(|pairs| braced || pairs.iter().any(|(name, _)| position(name).is_some()))
        {
            for (name, value) in pairs {
                let Some(at) = position(name).filter(|at| given[*at] == Cell::Empty) else {
                    let (name, names) = (name.trim_matches('"'), names());
                    self.malformed(
                        Cell::Text(name),
                        place,
                        &text!(
                            "the parts are {names}, each given once",
                            "{names} 항목을 한 번씩만 쓸 수 있습니다"
                        ),
                    );
                    self.suggest(
                        closest(name, record.fields.iter().map(|field| &*field.name))
                            .filter(|_| position(name).is_none()),
                    );
                    return None;
                };
                given[at] = Cell::typed(value);
            }
        } else {
            if let [Cell::Text(only)] = pieces[..]
                && count > 1
            {
                pieces = self.pieces(
                    Cell::Text(only),
                    &[],
                    Nesting::Nested,
                    Place {
                        separators: &[":".to_owned()],
                        ..place
                    },
                )?;
            }
            let may_lack = |field: &crate::schema::Field| {
                field.default.is_some()
                    || matches!(field.ty, Type::Option(_) | Type::List(..) | Type::Choice(_))
            };
            if pieces.len() > count || !record.fields[pieces.len()..].iter().all(may_lack) {
                let names = names();
                return self.malformed(
                    cell,
                    place,
                    &text!(
                        "it needs {count} parts: {names}",
                        "{count}개 항목({names})이 필요합니다"
                    ),
                );
            }
            given[..pieces.len()].copy_from_slice(&pieces);
        }
        self.fields(record, outs, |reader, at, field, out| {
            reader.field(&field.ty, given[at], cell, place.inside().of(field), out)
        });
        Some(())
    }

    /// Reads a record's field, which unlike a list's element may be left empty.
    fn field(
        &mut self,
        ty: &Type,
        piece: Cell<'_>,
        whole: Cell<'_>,
        place: Place<'_>,
        out: &mut Values,
    ) {
        if piece == Cell::Text("null") || self.is_empty(piece, ty, place) {
            self.absent(ty, place, out)
        } else {
            self.element(ty, piece, whole, place, out)
        }
    }

    /// Reads parallel list cells, one for each field, as a list of records.
    pub(super) fn zipped(
        &mut self,
        kind: ListKind,
        element: &Type,
        cells: &[(Col, Cell<'_>)],
        place: Place<'_>,
        out: &mut Values,
    ) -> Option<()> {
        let Type::Record(record) = element.written() else {
            return None;
        };
        let mut lists: Vec<Option<Pieces<'_>>> = Vec::new();
        for ((col, cell), field) in cells.iter().zip(&record.fields) {
            let place = Place {
                col: *col,
                ..place.of(field)
            };
            lists.push(match cell {
                Cell::Error(_) | Cell::Uncalculated => {
                    self.broken_formula(*cell, place);
                    None
                }
                _ if self.is_empty(*cell, &field.ty, place) => Some(Vec::new()),
                _ => self.elements(&field.ty, *cell, place),
            });
        }
        let lists: Vec<Pieces<'_>> = lists.into_iter().collect::<Option<_>>()?;
        let length = lists.first()?.len();
        if let Some(at) = lists.iter().position(|list| list.len() != length) {
            let (found, first) = (lists[at].len(), cells[0].0);
            let message = text!(
                "this list has {found} value(s), but its partner in column {first} has {length}; they must be equally long",
                "이 목록의 값은 {found}개인데 짝이 되는 {first}열의 목록은 {length}개입니다. 개수가 같아야 합니다"
            );
            self.report(
                Rule::InvalidValue,
                Place {
                    col: cells[at].0,
                    ..place
                },
                Some(&cells[at].1.shown()),
                message,
                text!(
                    "parallel lists differ in length",
                    "짝이 되는 목록의 길이가 다릅니다"
                ),
            );
            return None;
        }
        self.count(kind, length, cells[0].1, place)?;
        for pieces in (0..length).map(|position| {
            lists
                .iter()
                .map(|list| list[position])
                .collect::<Pieces<'_>>()
        }) {
            self.wrapped(element, place, out, &mut |reader, outs| {
                reader.fields(record, outs, |reader, at, field, out| {
                    reader.element(
                        &field.ty,
                        pieces[at],
                        cells[at].1,
                        Place {
                            col: cells[at].0,
                            ..place.of(field).inside()
                        },
                        out,
                    )
                });
            });
        }
        Some(())
    }

    /// Pushes one record, through the `Option` and the reference that may be around it.
    fn wrapped(
        &mut self,
        ty: &Type,
        place: Place<'_>,
        out: &mut Values,
        fill: &mut dyn FnMut(&mut Self, &mut [Values]),
    ) {
        match (ty, out.parts()) {
            (Type::Option(inner), [out]) => self.wrapped(inner, place, out, fill),
            (Type::Ref(reference), [out]) => self.wrapped(&reference.key, place, out, fill),
            (_, outs) => fill(self, outs),
        }
        out.close(place.col);
    }
}

/// Whether a list of numbers that commas separate has groups of three digits that are no elements.
fn has_thousands(text: &str, place: Place<'_>) -> bool {
    let groups_after = |sign: u8| {
        let starts = text
            .as_bytes()
            .windows(5)
            .enumerate()
            .filter(move |(_, five)| {
                five[1] == sign && [0, 2, 3, 4].iter().all(|at| five[*at].is_ascii_digit())
            });
        starts
            .filter(|(at, _)| !text.as_bytes().get(at + 5).is_some_and(u8::is_ascii_digit))
            .map(|(_, five)| five[2])
    };
    // `100,200` is two numbers, but `1,000` is not, and neither is the `2,500` in `1, 2,500`.
    place
        .separators
        .first()
        .is_none_or(|separator| separator == ",")
        && (groups_after(b' ').next().is_some()
            || groups_after(b',')
                .any(|first| first == b'0' || text.contains(", ") || text.contains('\n')))
}
