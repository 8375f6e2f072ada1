//! What the names in a rule stand for: columns, locals, variants and fields.

use super::Expr;
use super::compile::{Compiled, Compiler, Context, Wrong, unknown, wrong};
use super::kind::ExprType;
use crate::diagnostic::text;
use crate::schema::scope::Declared;
use crate::schema::{Field, FieldId, TableId, VariantId, naming};

impl Compiler<'_> {
    pub(super) fn path(&mut self, path: &[String]) -> Compiled {
        let Context {
            schema,
            table,
            group_by,
            ..
        } = self.context;
        let [name] = path else {
            let (variant, owner) = path.split_last().ok_or(None)?;
            let definition = self.enum_named(owner)?;
            let is_named = |id: &VariantId| {
                let in_rust = naming::camel(&definition.variant(*id).name);
                let means_another = definition
                    .spellings
                    .get(variant)
                    .is_some_and(|exact| exact != id);
                (in_rust == *variant || in_rust == naming::camel(variant)) && !means_another
            };
            return match definition.ids().find(is_named) {
                Some(id) => Ok((
                    Expr::Variant(definition.clone(), id),
                    ExprType::Enum(definition),
                )),
                None => unknown(
                    variant,
                    &text!("one of the enum's values", "enum의 값"),
                    definition
                        .variants
                        .iter()
                        .map(|variant| variant.name.as_str()),
                ),
            };
        };
        if let Some((_, expr, kind)) = self.names.iter().rev().find(|(known, ..)| known == name) {
            return Ok((expr.clone(), kind.clone()));
        }
        let columns = &schema.table(*table).columns;
        match (position(columns, name), group_by) {
            (Some(id), Some(shared)) if !shared.contains(&id) => wrong(
                name,
                text!(
                    "the rows of a group differ in `{name}`; read it through `rows`, as in `rows.all(|r| r.{name} ...)`",
                    "`{name}` 값은 그룹 안에서 행마다 다릅니다. `rows.all(|r| r.{name} ...)`처럼 `rows`를 통해 읽으세요"
                ),
            ),
            (Some(id), _) => Ok((
                Expr::Field(Box::new(Expr::This), id),
                ExprType::of(&columns[id.0].ty).ok_or(None)?,
            )),
            (None, None) if name == "self" => Ok((Expr::This, ExprType::Row(vec![*table]))),
            (None, _) if name == "None" => Ok((Expr::None, ExprType::Any.optional())),
            (None, None) if name == "rows" => wrong(
                name,
                text!(
                    "only a rule with `group_by` sees `rows`",
                    "`rows`는 `group_by`가 있는 규칙에서만 쓸 수 있습니다"
                ),
            ),
            (None, _) => unknown(
                name,
                &text!("a column of this table", "이 테이블의 열"),
                columns
                    .iter()
                    .map(|field| &*field.name)
                    .chain(self.names.iter().map(|(name, ..)| name.as_str())),
            ),
        }
    }

    pub(super) fn declared(&self, path: &[String]) -> Compiled<Declared> {
        let Context { scope, module, .. } = self.context;
        scope.find(module, path).ok_or_else(|| {
            let part = path.join("::");
            let message = text!(
                "there is no enum or table called `{part}`",
                "`{part}` 이름의 enum이나 테이블이 없습니다"
            );
            Some(Box::new(Wrong {
                part,
                message,
                suggestion: scope.suggest(
                    module,
                    path,
                    |declared| !matches!(declared, Declared::Struct(_)),
                    &[],
                ),
            }))
        })
    }

    pub(super) fn enum_named(
        &self,
        path: &[String],
    ) -> Compiled<std::sync::Arc<crate::schema::Enum>> {
        // The schema lists the enums first, in the order declared.
        if let Declared::Enum(at) = self.declared(path)?
            && let Some(crate::schema::Type::Enum(definition)) = self.context.schema.types.get(at)
        {
            return Ok(definition.clone());
        }
        let part = path.join("::");
        wrong(
            &part,
            text!("`{part}` is not an enum", "`{part}`: enum이 아닙니다"),
        )
    }

    pub(super) fn field(
        &self,
        syntax: &syn::Expr,
        (owner, kind): (Expr, ExprType),
        name: &str,
    ) -> Compiled {
        let schema = self.context.schema;
        let owner = Box::new(owner);
        let (fields, tables): (&[Field], Vec<TableId>) = match &kind {
            ExprType::Record(record) => (&record.fields, Vec::new()),
            ExprType::Row(tables) => {
                let is_under =
                    |id: TableId, root: TableId| schema.lineage(id).any(|table| table.id == root);
                let shared = schema
                    .lineage(tables[0])
                    .find(|root| tables.iter().all(|id| is_under(*id, root.id)));
                let narrower = schema.tables.iter().map(|table| table.id).filter(|id| {
                    tables.iter().any(|root| is_under(*id, *root)) && tables[..] != [*id]
                });
                (
                    shared.map_or(&[], |table| &table.columns),
                    narrower.collect(),
                )
            }
            ExprType::Choice(choice) => {
                let payloads = || {
                    choice
                        .selector
                        .ids()
                        .zip(&choice.arms)
                        .filter_map(|(id, arm)| {
                            Some((id, choice.selector.variant(id).name.as_str(), arm.as_ref()?))
                        })
                };
                return match payloads().find(|(_, variant, _)| *variant == name) {
                    Some((id, _, ty)) => Ok((
                        Expr::Payload(owner, id),
                        ExprType::of(ty).ok_or(None)?.optional(),
                    )),
                    None => unknown(
                        name,
                        &text!(
                            "a variant that has a type in this column",
                            "이 열에서 타입이 지정된 값"
                        ),
                        payloads().map(|(_, variant, _)| variant),
                    ),
                };
            }
            _ => {
                return self.mismatch(syntax, &kind, &text!("a row or a struct", "행 또는 struct"));
            }
        };
        if let Some(id) = position(fields, name) {
            return Ok((
                Expr::Field(owner, id),
                ExprType::of(&fields[id.0].ty).ok_or(None)?,
            ));
        }
        if let Some(id) = tables
            .iter()
            .find(|id| *schema.table(**id).item.name == *name)
        {
            return Ok((
                Expr::Within(owner, *id),
                ExprType::Row(vec![*id]).optional(),
            ));
        }
        let what = kind.describe(schema);
        unknown(
            name,
            &text!("a part of {what}", "{what}의 필드", what),
            fields
                .iter()
                .map(|field| &*field.name)
                .chain(tables.iter().map(|id| &*schema.table(*id).item.name)),
        )
    }
}

/// A field by its name, or by its Rust name if its own is no identifier.
fn position(fields: &[Field], name: &str) -> Option<FieldId> {
    let by_rust_name = || {
        fields
            .iter()
            .position(|field| naming::bare(&field.rust_name()) == name)
    };
    fields
        .iter()
        .position(|field| *field.name == *name)
        .or_else(by_rust_name)
        .map(FieldId)
}
