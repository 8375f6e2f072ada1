//! Columns and struct fields: their types, and the keys that narrow them.

use std::{ops::Range, sync::Arc};

use super::document::{At, Named};
use super::document::{ColumnType, WrittenColumn, WrittenType};
use super::resolve::{DeclaredColumn, DeclaringFile, Resolver, StructState};
use super::type_lookup::{DEEPEST, Site};
use super::{Choice, Field, FieldId, Header, Item, ListKind, Record, Stated, Type, layout, naming};
use crate::diagnostic::text;

/// Structs that hold structs multiply, and every part costs memory in every row.
const MOST_PARTS: usize = 2000;

/// The text of a column's type, unless it has none or one for each variant.
pub(super) fn type_text(column: &WrittenColumn) -> Option<(&WrittenType, &Range<usize>)> {
    let ty = column.ty.as_ref()?;
    match &ty.value {
        ColumnType::One(one) => Some((one, &ty.span)),
        ColumnType::ByVariant(_) => None,
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn structure(&mut self, at: usize) -> Type {
        let (declaration, progress) = self.structs[at].clone();
        let origin = &declaration.origin;
        match progress {
            StructState::Done(ty) => return ty,
            StructState::Waiting if self.depth < DEEPEST / 2 => {
                self.structs[at].1 = StructState::Underway
            }
            _ => {
                self.wrong(
                    declaration.item.at,
                    text!(
                        "this struct holds itself, or lies too deep inside other structs",
                        "이 struct가 자기 자신을 담고 있거나 너무 깊이 중첩되어 있습니다"
                    ),
                );
                return Type::Unknown;
            }
        }
        let written: Vec<_> = declaration
            .written
            .fields
            .0
            .iter()
            .map(|(name, column)| DeclaredColumn {
                origin: origin.clone(),
                name,
                column,
            })
            .collect();
        for keys in written.iter().map(|field| field.column) {
            let spans = [
                keys.header.as_ref().map(|at| &at.span),
                keys.aliases.as_ref().map(|at| &at.span),
                keys.backref.as_ref().map(|at| &at.span),
                keys.unique.as_ref().map(|at| &at.span),
                keys.index.as_ref().map(|at| &at.span),
                keys.targets.as_ref().map(|at| &at.span),
            ];
            for span in spans.into_iter().flatten() {
                self.wrong_at(
                    origin,
                    span,
                    text!(
                        "this key belongs on a table's column, not on a struct's field",
                        "이 키는 struct의 필드가 아니라 테이블의 열에 씁니다"
                    ),
                );
            }
        }
        self.depth += 1;
        let fields = self.fields(&declaration.item, &written, Vec::new());
        self.depth -= 1;
        let mut ty = Type::Record(Arc::new(Record {
            item: Some(declaration.item.clone()),
            fields,
        }));
        if written.is_empty() || ty.all().len() > MOST_PARTS || depth(&ty) > 2 * DEEPEST {
            self.wrong(
                declaration.item.at,
                text!(
                    "a struct needs `fields`, at most {MOST_PARTS} in all, and cannot nest without end",
                    "struct에는 `fields`가 필요하며, 필드는 모두 {MOST_PARTS}개까지이고 너무 깊이 중첩할 수 없습니다"
                ),
            );
            ty = Type::Unknown;
        }
        self.structs[at].1 = StructState::Done(ty.clone());
        ty
    }

    /// Resolves the columns of `written` that come after the `inherited` ones.
    pub(super) fn fields(
        &mut self,
        owner: &Item,
        written: &[DeclaredColumn<'a>],
        inherited: Vec<Field>,
    ) -> Vec<Field> {
        let first = inherited.len();
        let mut fields = inherited;
        for DeclaredColumn {
            origin,
            name,
            column,
        } in &written[first..]
        {
            let at = origin.source.locate(&name.span);
            let ty = type_text(column).map_or(Type::Unknown, |(text, span)| {
                self.type_of(&mut site(owner, origin, name, column, span), text)
            });
            fields.push(Field::plain(name, ty, at));
        }
        for (
            at,
            DeclaredColumn {
                origin,
                name,
                column,
            },
        ) in written.iter().enumerate().skip(first)
        {
            let keys = &column.value;
            let mut site = site(owner, origin, name, column, &column.span);
            match (keys.ty.as_deref(), &keys.by) {
                (Some(ColumnType::One(_)), None) => {}
                (Some(ColumnType::ByVariant(arms)), Some(by)) => {
                    fields[at].ty = self.choice(&mut site, &fields, by, arms).unwrap_or(Type::Unknown)
                }
                (None, _) => fields[at].ty = self.unknown(&site, text!("this needs a `type`", "`type`이 필요합니다")),
                _ => {
                    fields[at].ty = self.unknown(
                        &site,
                        text!(
                            "`by` and a table of types go together: `{{ by = \"kind\", type = {{ Gold = \"u32\" }} }}`",
                            "`by`와 타입 표는 함께 씁니다: `{{ by = \"kind\", type = {{ Gold = \"u32\" }} }}`"
                        ),
                    )
                }
            }
            self.apply_keys(origin, keys, &mut fields[at]);
        }
        fields
    }

    fn choice(
        &mut self,
        site: &mut Site<'a, '_>,
        siblings: &[Field],
        by: &At<String>,
        written: &Named<At<WrittenType>>,
    ) -> Option<Type> {
        let names: Vec<&str> = siblings.iter().map(|field| &*field.name).collect();
        let position = self.one_of(
            site.origin.source,
            by,
            &names,
            &text!("a column beside this one", "같은 곳의 열"),
        )?;
        let selector = match &siblings[position].ty {
            Type::Enum(selector) => selector.clone(),
            Type::Unknown if siblings[position].at != site.item.at => return None,
            _ => {
                self.wrong_at(
                    site.origin,
                    &by.span,
                    text!(
                        "`by` must name a column whose type is an enum",
                        "`by`에는 타입이 enum인 열을 써야 합니다"
                    ),
                );
                return None;
            }
        };
        let variants: Vec<&str> = selector
            .variants
            .iter()
            .map(|variant| variant.name.as_str())
            .collect();
        let (mut arms, mut whole) = (vec![None; variants.len()], true);
        site.made_up = 1;
        for (variant, text) in &written.0 {
            let mut inner = Site {
                origin: site.origin,
                span: &text.span,
                item: site.item.clone(),
                made_up: site.made_up,
            };
            let ty = self.type_of(&mut inner, text);
            site.made_up = inner.made_up;
            match self.one_of(
                site.origin.source,
                variant,
                &variants,
                &text!("one of the enum's values", "enum의 값"),
            ) {
                Some(at) => arms[at] = Some(ty),
                None => whole = false,
            }
        }
        whole.then(|| {
            Type::Choice(Arc::new(Choice {
                item: site.item.clone(),
                by: FieldId(position),
                selector: selector.clone(),
                arms,
            }))
        })
    }

    fn apply_keys(&mut self, origin: &DeclaringFile<'_>, keys: &WrittenColumn, field: &mut Field) {
        let source = origin.source;
        let stated = |text: &str, span| Stated {
            text: text.to_owned(),
            at: source.locate(span),
        };
        field.doc.clone_from(&keys.doc);
        field.rename.clone_from(&keys.rename);
        field.default = keys
            .default
            .as_ref()
            .map(|default| stated(&default.0, &default.span));
        field.backref = keys.backref.as_ref().map(|name| stated(name, &name.span));
        field.question = keys
            .question
            .as_ref()
            .map(|question| stated(question, &question.span));
        field.nulls = keys.nulls.as_ref().map(layout::texts);
        field.unique = keys.unique.as_deref() == Some(&true);
        field.index = keys.index.as_deref() == Some(&true);
        field.target_filter = self.target_filter(source, keys.targets.as_ref());
        field.allow = self.allowed(source, keys.allow.as_ref());
        field.separators = keys
            .separator
            .as_ref()
            .map(|written| self.markers(source, written))
            .unwrap_or_default();
        if let Some(written) = &keys.header {
            field.header = self.header(origin, written, &field.ty).unwrap_or_else(|| {
                field.ty = Type::Unknown;
                Header::Fields(Vec::new())
            });
        }
        if let Some(aliases) = &keys.aliases {
            let fits = |alias: &String| {
                matches!(
                    (&field.header, alias.contains("{}")),
                    (Header::One(_), false) | (Header::Each(_), true)
                )
            };
            if aliases.0.iter().all(fits) {
                field.aliases.clone_from(&aliases.0);
            } else if !matches!(field.ty, Type::Unknown) {
                self.wrong_at(
                    origin,
                    &aliases.span,
                    text!(
                        "aliases need a single header, and have a `{{}}` only if it does",
                        "별칭은 헤더가 하나인 열에만 쓰며, 헤더에 `{{}}`가 있을 때만 `{{}}`를 넣습니다"
                    ),
                );
            }
        }
        if field.ty.all().iter().any(|ty| matches!(ty, Type::Unknown)) {
            return;
        }
        self.apply_bounds(origin, keys, field);
        let has_own_emptiness = matches!(
            (&field.ty, &field.header),
            (
                Type::Option(_) | Type::List(ListKind::Vec | ListKind::Flags, _),
                _
            ) | (Type::List(ListKind::Map, _), Header::One(_))
        );
        let misfit = [
            keys.backref.as_ref().filter(|_| field.ty.references().is_empty()).map(|at| {
                (
                    &at.span,
                    text!(
                        "`backref` needs a column that refers to a table",
                        "`backref`는 테이블을 참조하는 열에만 쓸 수 있습니다"
                    ),
                )
            }),
            keys.default.as_ref().filter(|_| has_own_emptiness).map(|at| {
                (
                    &at.span,
                    text!(
                        "an empty cell already means `None` or an empty list here, so there is no use for a `default`",
                        "여기서 빈 셀은 이미 `None`이나 빈 목록을 뜻하므로 `default`를 쓸 수 없습니다"
                    ),
                )
            }),
        ];
        for (span, why) in misfit.into_iter().flatten() {
            self.wrong_at(origin, span, why);
        }
    }
}

fn site<'a, 'b>(
    owner: &Item,
    origin: &'b DeclaringFile<'a>,
    name: &At<String>,
    column: &WrittenColumn,
    span: &'b Range<usize>,
) -> Site<'a, 'b> {
    let keys = Some(column);
    let column = keys.and_then(|keys| keys.rename.as_deref()).unwrap_or(name);
    let made_up = format!("{}{}", naming::camel(&owner.name), naming::camel(column));
    let item = Item {
        module: owner.module.clone(),
        name: made_up.into(),
        doc: keys.and_then(|keys| keys.doc.clone()),
        at: origin.source.locate(&name.span),
    };
    Site {
        origin,
        span,
        item,
        made_up: 0,
    }
}

fn depth(ty: &Type) -> usize {
    1 + ty.parts().into_iter().map(depth).max().unwrap_or(0)
}
