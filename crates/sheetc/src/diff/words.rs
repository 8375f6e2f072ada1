//! What the formats for people say. Nothing here is escaped yet.

use super::{Change, Diff, Kind, Named};
use crate::diagnostic::{Language, Text, text};
use crate::escape::cut;
use crate::presentation::counted;

/// The most characters of a value, and of any one part of a line.
const VALUE: usize = 80;
const PART: usize = 400;

/// One change in words.
pub(super) struct Line {
    pub(super) kind: Kind,
    pub(super) breaking: bool,
    pub(super) owner: String,
    /// One for each of the [`headings`]; the second and later ones may be empty.
    pub(super) parts: [String; 5],
}

pub(super) fn headings() -> [Text; 5] {
    [
        text!("Change", "변경"),
        text!("Of", "대상"),
        text!("Value", "값"),
        text!("Cell", "셀"),
        text!("Referred to by", "참조하는 행"),
    ]
}

impl Diff {
    pub(super) fn title(&self) -> Text {
        let [old, new] = self.names();
        text!(
            "Sheet changes from {old} to {new}",
            "시트 변경 내용: {old} → {new}",
            old,
            new
        )
    }

    fn names(&self) -> [Text; 2] {
        let named = |name: &str| Text::verbatim(cut(name, VALUE));
        self.sides.each_ref().map(|side| {
            side.name
                .as_deref()
                .map_or_else(|| text!("the working tree", "작업 트리"), named)
        })
    }

    /// The remark for a format that has room for only `shown` of the changes.
    pub(super) fn left_out(&self, shown: usize) -> Option<Text> {
        let count = self.changes.len() - shown;
        let changes = counted(count, "more change");
        (count > 0).then(|| {
            text!(
                "{changes} not shown; --format json lists them all",
                "변경 {count}개는 생략했습니다. --format json으로 모두 볼 수 있습니다"
            )
        })
    }

    /// The totals, and then whatever limits the comparison.
    pub(super) fn remarks(&self) -> Vec<Text> {
        const MOST: usize = 20;
        let (count, breaking) = (self.changes.len(), self.breaking());
        let changes = counted(count, "change");
        let mut remarks = vec![text!(
            "{changes}, {breaking} breaking",
            "변경 {count}개, 호환성을 깨는 변경 {breaking}개"
        )];
        for (side, name) in self.sides.iter().zip(self.names()) {
            let (count, errors) = (side.errors, counted(side.errors, "error"));
            if side.catalog.is_none() {
                remarks.push(text!(
                    "{name} has no project",
                    "{name}에는 프로젝트가 없습니다",
                    name
                ));
            } else if count > 0 {
                remarks.push(text!(
                    "{name} has {errors}",
                    "{name}에 오류가 {count}개 있습니다",
                    name
                ));
            }
        }
        remarks.extend(self.skipped.iter().take(MOST).map(|skipped| {
            let column = skipped
                .column
                .as_ref()
                .map(|column| format!(".{column}"))
                .unwrap_or_default();
            let name = cut(&format!("{}{column}", skipped.table), VALUE);
            text!(
                "{name} was not compared, because it could not be read",
                "{name}: 읽을 수 없어 비교하지 않았습니다"
            )
        }));
        if let more @ 1.. = self.skipped.len().saturating_sub(MOST) {
            remarks.push(text!(
                "{more} more were not compared",
                "그 밖에 {more}개도 비교하지 않았습니다"
            ));
        }
        remarks
    }

    /// At most `most` changes in order. Breaking ones get room first, and then those to the schema.
    pub(super) fn lines(&self, most: usize, language: Language) -> Vec<Line> {
        let mut chosen: Vec<usize> = (0..self.changes.len()).collect();
        chosen.sort_by_key(|at| (!self.changes[*at].breaking, self.changes[*at].row.is_some()));
        chosen.truncate(most);
        chosen.sort_unstable();
        chosen
            .into_iter()
            .map(|at| line(&self.changes[at], language))
            .collect()
    }
}

fn key(key: &Named) -> String {
    cut(
        &key.iter()
            .map(|(_, value)| value.as_str())
            .collect::<Vec<_>>()
            .join(", "),
        VALUE,
    )
}

fn line(change: &Change, language: Language) -> Line {
    let mut what = verb(change.kind);
    if change.breaking {
        what = text!("{what} (breaking)", "{what} (호환성 깨짐)", what);
    }
    let of = [
        key(&change.key),
        change.member.as_deref().unwrap_or_default().to_owned(),
    ];
    let of = of
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ");
    let at = change
        .at
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default();
    let parts = [
        what.get(language),
        &of,
        &value(change, language),
        &at,
        referrers(change).get(language),
    ]
    .map(|part| cut(part, PART));
    Line {
        kind: change.kind,
        breaking: change.breaking,
        owner: cut(&change.owner, VALUE),
        parts,
    }
}

fn value(change: &Change, language: Language) -> String {
    let (old, new) = (
        change.old.as_deref().unwrap_or_default(),
        change.new.as_deref().unwrap_or_default(),
    );
    if change.kind != Kind::KeyChanged && (change.old.is_none() || change.new.is_none()) {
        let rest = change
            .values
            .iter()
            .filter(|named| !named.1.is_empty() && !change.key.contains(named));
        let rest: Vec<String> = rest
            .map(|(name, value)| format!("{name} = {}", cut(value, VALUE)))
            .collect();
        return [old, new, &rest.join("; ")].concat();
    }
    // A long text is shown from just before the place where it differs.
    let same = old
        .chars()
        .zip(new.chars())
        .take_while(|(old, new)| old == new)
        .count();
    let skip = if same > VALUE / 2 {
        same - VALUE / 4
    } else {
        0
    };
    let [old, new] =
        [old, new].map(
            |text| match cut(&text.chars().skip(skip).collect::<String>(), VALUE) {
                rest if skip > 0 => format!("…{rest}"),
                all if all.is_empty() => text!("(empty)", "(비어 있음)").get(language).to_owned(),
                all if all.trim() != all => format!("\"{all}\""),
                all => all,
            },
        );
    let percent = change.percent.map(|percent| match percent.abs() {
        ..0.1 | 1e9.. => format!(" ({percent:+.1e}%)"),
        _ => format!(" ({percent:+.1}%)").replace(".0%", "%"),
    });
    format!("{old} → {new}{}", percent.unwrap_or_default())
}

fn referrers(change: &Change) -> Text {
    const MOST: usize = 3;
    let named = change
        .referrers
        .first
        .iter()
        .take(MOST)
        .map(|row| match row.key.is_empty() {
            true => format!("{} ({})", row.table, row.at),
            false => format!("{} {}", row.table, key(&row.key)),
        });
    let named = named.collect::<Vec<_>>().join("; ");
    match change.referrers.count.saturating_sub(MOST) {
        0 => Text::verbatim(named),
        more => text!("{named} and {more} more", "{named} 외 {more}개"),
    }
}

fn verb(kind: Kind) -> Text {
    match kind {
        Kind::TableAdded => text!("table added", "테이블 추가"),
        Kind::TableRemoved => text!("table removed", "테이블 삭제"),
        Kind::KeyChanged => text!("key changed", "키 변경"),
        Kind::ColumnAdded => text!("column added", "열 추가"),
        Kind::ColumnRemoved => text!("column removed", "열 삭제"),
        Kind::ColumnRetyped | Kind::FieldRetyped => text!("type changed", "타입 변경"),
        Kind::TypeAdded => text!("type added", "타입 추가"),
        Kind::TypeRemoved => text!("type removed", "타입 삭제"),
        Kind::FieldAdded => text!("field added", "필드 추가"),
        Kind::FieldRemoved => text!("field removed", "필드 삭제"),
        Kind::VariantAdded => text!("variant added", "enum 값 추가"),
        Kind::VariantRemoved => text!("variant removed", "enum 값 삭제"),
        Kind::VariantRenumbered => text!("variant renumbered", "enum 번호 변경"),
        Kind::RowAdded => text!("row added", "행 추가"),
        Kind::RowRemoved => text!("row removed", "행 삭제"),
        Kind::ValueChanged => text!("changed", "값 변경"),
    }
}
