//! `Ref` and `Rows`: the tables that they name, and the type in which their keys are written.

use super::document::{At, TypeSyntax as Syntax};
use super::resolve::{DeclaringFile, Resolver};
use super::type_lookup::{DEEPEST, Site};
use super::{Field, FieldId, Int, Item, LookupColumns, Record, Reference, TableId, Type};
use crate::diagnostic::{quoted, text};
use std::{ops::Range, sync::Arc};

impl<'a> Resolver<'a> {
    pub(super) fn reference(
        &mut self,
        site: &mut Site<'a, '_>,
        arguments: &[Syntax],
        many: bool,
    ) -> Option<Type> {
        let targets: Vec<Option<LookupColumns>> = arguments
            .iter()
            .map(|argument| self.target(site, argument, many))
            .collect();
        let targets: Vec<LookupColumns> = targets.into_iter().collect::<Option<_>>()?;
        let keys: Vec<Type> = targets
            .iter()
            .map(|target| self.key_type(site, target))
            .collect::<Option<_>>()?;
        let Some(key) = keys
            .iter()
            .skip(1)
            .try_fold(keys.first()?.clone(), |all, key| common_key(&all, key))
        else {
            return Some(self.unknown(
                site,
                text!(
                    "the tables of one `Ref` need keys of the same type",
                    "한 `Ref`에 든 테이블들은 키의 타입이 같아야 합니다"
                ),
            ));
        };
        if (1..targets.len()).any(|at| {
            targets[..at]
                .iter()
                .any(|other| other.table == targets[at].table)
        }) {
            return Some(self.unknown(
                site,
                text!(
                    "a `Ref` names the same table twice",
                    "`Ref`에 같은 테이블이 두 번 나옵니다"
                ),
            ));
        }
        let either = (targets.len() > 1).then(|| {
            site.made_up += 1;
            let name = if site.made_up > 1 {
                format!("{}{}", site.item.name, site.made_up).into()
            } else {
                site.item.name.clone()
            };
            Item {
                name,
                ..site.item.clone()
            }
        });
        Some(Type::Ref(Arc::new(Reference {
            destinations: targets,
            key,
            many,
            either,
        })))
    }

    /// Resolves `Table`, `module::Table` or either with `::column`.
    pub(super) fn table_and_column(
        &mut self,
        origin: &DeclaringFile<'_>,
        span: &Range<usize>,
        path: &[String],
    ) -> Option<(TableId, Option<FieldId>)> {
        let is_module = |name: &String| {
            self.scope
                .0
                .keys()
                .any(|(module, _)| module.as_deref() == Some(name))
        };
        let (column, table) = match path.split_last()? {
            _ if self.scope.find(&origin.module, path).is_some() => (None, path),
            (_, []) => (None, path),
            (_, owner @ [first])
                if is_module(first) && self.scope.find(&origin.module, owner).is_none() =>
            {
                (None, path)
            }
            (column, table) => (Some(column), table),
        };
        let table = self.table_named(origin, span, table)?;
        let Some(column) = column else {
            return Some((table, None));
        };
        Some((
            table,
            Some(self.column_named(
                origin.source,
                table,
                &At {
                    value: column.clone(),
                    span: span.clone(),
                },
            )?),
        ))
    }

    fn target(
        &mut self,
        site: &Site<'a, '_>,
        syntax: &Syntax,
        many: bool,
    ) -> Option<LookupColumns> {
        let generic = if many { "Rows" } else { "Ref" };
        let path = match syntax {
            Syntax::Named { path, arguments } if arguments.is_empty() => path,
            _ => {
                self.misused(site, generic);
                return None;
            }
        };
        let (table, column) = self.table_and_column(site.origin, site.span, path)?;
        let outline = self.schema.table(table);
        let (name, key) = (outline.item.name.clone(), outline.key.clone());
        let is_unique = |id: FieldId| {
            key == [id]
                || self.columns[table.0 as usize][id.0]
                    .column
                    .unique
                    .as_deref()
                    == Some(&true)
        };
        let why = match column {
            Some(column) if many || is_unique(column) => {
                return Some(LookupColumns {
                    table,
                    columns: vec![column],
                });
            }
            None if !many && !key.is_empty() => {
                return Some(LookupColumns {
                    table,
                    columns: key,
                });
            }
            _ if outline.broken => return None,
            Some(_) => text!(
                "a `Ref` needs a column with `unique = true`; for a value that rows share, use `Rows`",
                "`Ref`는 `unique = true`인 열만 가리킬 수 있습니다. 여러 행이 공유하는 값에는 `Rows`를 쓰세요"
            ),
            None if many => {
                text!(
                    "`Rows` is written `Rows<{name}::column>`",
                    "`Rows` 타입은 `Rows<{name}::column>` 형태로 씁니다"
                )
            }
            None => text!(
                "`{name}` has no `key` to refer to",
                "`{name}` 테이블에 참조할 `key`가 없습니다"
            ),
        };
        self.unknown(site, why);
        None
    }

    /// The type in which a reference to these columns is written.
    fn key_type(&mut self, site: &Site<'a, '_>, target: &LookupColumns) -> Option<Type> {
        if self.depth >= DEEPEST / 2 {
            self.unknown(
                site,
                text!(
                    "this key refers, through other keys, back to itself",
                    "이 키가 다른 키를 거쳐 자기 자신을 참조합니다"
                ),
            );
            return None;
        }
        let mut fields = Vec::new();
        for id in &target.columns {
            let written = self.columns[target.table.0 as usize][id.0].clone();
            let (text, span) = super::column::type_text(written.column)?;
            self.depth += 1;
            let ty = self.type_of(
                &mut Site {
                    origin: &written.origin,
                    span,
                    item: site.item.clone(),
                    made_up: 0,
                },
                text,
            );
            self.depth -= 1;
            let ty = match ty.written() {
                Type::Unknown => return None,
                _ if !ty.required().can_identify() => {
                    let shown = quoted(written.name);
                    self.unknown(
                        site,
                        text!(
                            "rows cannot be found by {shown}, because of its type",
                            "{shown} 열은 타입 때문에 행을 찾는 데 쓸 수 없습니다"
                        ),
                    );
                    return None;
                }
                Type::Text => Type::Id,
                key => key.clone(),
            };
            fields.push(Field::plain(written.name, ty, site.item.at.clone()));
        }
        if fields.len() == 1 {
            fields.pop().map(|field| field.ty)
        } else {
            Some(Type::Record(Arc::new(Record { item: None, fields })))
        }
    }
}

/// A type that can hold the keys of both tables.
fn common_key(a: &Type, b: &Type) -> Option<Type> {
    match (a, b) {
        (Type::Int(x), Type::Int(y)) if x.signed == y.signed => Some(Type::Int(Int {
            bits: x.bits.max(y.bits),
            ..*x
        })),
        (Type::Int(_), Type::Int(_)) => Some(Type::Int(Int::I64)),
        (Type::Enum(x), Type::Enum(y)) => Arc::ptr_eq(x, y).then(|| a.clone()),
        (Type::Record(x), Type::Record(y)) if x.fields.len() == y.fields.len() => {
            let fields = x.fields.iter().zip(&y.fields).map(|(x, y)| {
                Some(Field {
                    ty: common_key(&x.ty, &y.ty)?,
                    ..x.clone()
                })
            });
            Some(Type::Record(Arc::new(Record {
                item: None,
                fields: fields.collect::<Option<_>>()?,
            })))
        }
        (Type::Record(_), _) => None,
        _ => (std::mem::discriminant(a) == std::mem::discriminant(b)).then(|| a.clone()),
    }
}
