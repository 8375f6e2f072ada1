//! A type's text to a [`Type`].

use std::{ops::Range, sync::Arc};

use super::parse::mistake;
use super::resolve::{Origin, Resolver};
use super::scope::Declared;
use super::shapes::{At, Either};
use super::{Field, FieldId, Int, Item, ListKind, Record, Reference, TableId, Target, Type};
use crate::diagnostic::{Text, quoted, text};
use crate::suggest::closest;

const LONGEST: usize = 1000;
pub(super) const DEEPEST: usize = 16;
const LONGEST_ARRAY: u16 = 1024;
const SIMPLE: &[&str] = &[
    "bool", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "String", "Decimal", "Date",
    "DateTime", "Duration",
];
const GENERIC: &[&str] = &["Option", "Vec", "Map", "Flags", "Ref", "Rows"];

/// Where a type is written.
pub(super) struct Site<'a, 'b> {
    pub(super) origin: &'b Origin<'a>,
    pub(super) span: &'b Range<usize>,
    /// The name for an enum that has to be made up, such as `RewardWhat`.
    pub(super) item: Item,
    /// How many such enums the column has so far.
    pub(super) made_up: usize,
}

/// A type as written, with no name looked up.
enum Syntax {
    Named(Vec<String>, Vec<Syntax>),
    Array(Box<Syntax>, Option<u16>),
}

/// Parses with syn, after hiding each name behind a plain identifier: a table may be called `type`,
/// `3D` or `무기 목록`.
fn parse(text: &str) -> Option<Syntax> {
    let (mut plain, mut names) = (String::new(), Vec::new());
    for piece in text.split_inclusive(['<', '>', ',', ';', '[', ']', ':']) {
        let name = piece.trim_end_matches(['<', '>', ',', ';', '[', ']', ':']);
        if plain.ends_with(';') || name.trim().is_empty() {
            plain.push_str(piece);
        } else {
            plain.push_str(&format!("n{}{}", names.len(), &piece[name.len()..]));
            names.push(super::naming::bare(name.trim()).to_owned());
        }
    }
    fn convert(ty: &syn::Type, names: &[String]) -> Option<Syntax> {
        match ty {
            syn::Type::Array(array) => {
                let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(length), .. }) = &array.len else { return None };
                Some(Syntax::Array(Box::new(convert(&array.elem, names)?), length.base10_parse().ok()))
            }
            syn::Type::Path(syn::TypePath { qself: None, path, .. })
                if path.segments.iter().rev().skip(1).all(|step| step.arguments.is_none()) =>
            {
                let name = |step: &syn::PathSegment| {
                    names.get(step.ident.to_string().get(1..)?.parse::<usize>().ok()?).cloned()
                };
                let argument = |argument: &syn::GenericArgument| {
                    if let syn::GenericArgument::Type(ty) = argument { convert(ty, names) } else { None }
                };
                let arguments = match &path.segments.last()?.arguments {
                    syn::PathArguments::AngleBracketed(list) if !list.args.is_empty() => {
                        list.args.iter().map(argument).collect::<Option<_>>()?
                    }
                    syn::PathArguments::None => Vec::new(),
                    _ => return None,
                };
                Some(Syntax::Named(path.segments.iter().map(name).collect::<Option<_>>()?, arguments))
            }
            _ => None,
        }
    }
    convert(&syn::parse_str(&plain).ok()?, &names)
}

/// How deeply brackets nest.
pub(super) fn nesting(text: &str, opening: &str, closing: &str) -> usize {
    let depths = text.chars().scan(0_usize, |depth, c| {
        *depth = (*depth + usize::from(opening.contains(c))).saturating_sub(closing.contains(c).into());
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// What other languages and tools call the built-in types.
fn native_name(foreign: &str) -> Option<&'static str> {
    Some(match foreign.to_lowercase().as_str() {
        "int" | "int32" | "integer" => "i32",
        "uint" | "uint32" | "usize" => "u32",
        "long" | "int64" | "isize" => "i64",
        "float" => "f32",
        "double" | "number" => "f64",
        "str" | "&str" | "text" => "String",
        "boolean" => "bool",
        "list" | "array" => "Vec",
        "hashmap" | "btreemap" | "dict" => "Map",
        _ => return None,
    })
}

impl<'a> Resolver<'a> {
    pub(super) fn type_of(&mut self, site: &mut Site<'a, '_>, text: &str) -> Type {
        if text.len() > LONGEST || nesting(text, "<[({", ">])}") > DEEPEST {
            return self.unknown(
                site,
                text!(
                    "a type may have at most {LONGEST} characters and {DEEPEST} levels",
                    "타입은 {LONGEST}자, {DEEPEST}단계까지만 쓸 수 있습니다"
                ),
            );
        }
        let Some(syntax) = parse(text) else {
            let shown = quoted(text);
            return self.unknown(
                site,
                text!(
                    "{shown} is not a type; write one such as `u32`, `Vec<String>`, `[f32; 3]` or `Ref<Item>`",
                    "{shown}: 타입이 아닙니다. `u32`, `Vec<String>`, `[f32; 3]`, `Ref<Item>`처럼 쓰세요"
                ),
            );
        };
        self.build(site, &syntax)
    }

    pub(super) fn unknown(&mut self, site: &Site<'_, '_>, message: Text) -> Type {
        self.wrong_at(site.origin, site.span, message);
        Type::Unknown
    }

    fn build(&mut self, site: &mut Site<'a, '_>, syntax: &Syntax) -> Type {
        let (path, arguments) = match syntax {
            Syntax::Array(element, Some(length @ 1..=LONGEST_ARRAY)) => {
                return Type::List(ListKind::Array(*length), Box::new(self.build(site, element)));
            }
            Syntax::Array(..) => {
                return self.unknown(
                    site,
                    text!(
                        "an array has from 1 to {LONGEST_ARRAY} elements",
                        "배열의 길이는 1에서 {LONGEST_ARRAY}까지입니다"
                    ),
                );
            }
            Syntax::Named(path, arguments) if arguments.is_empty() => return self.named(site, path),
            Syntax::Named(path, arguments) => (path.join("::"), arguments),
        };
        match (path.as_str(), &arguments[..]) {
            ("Vec", [element]) => Type::List(ListKind::Vec, Box::new(self.build(site, element))),
            ("Option", [inner]) => match self.build(site, inner) {
                Type::Option(_) => self.unknown(
                    site,
                    text!(
                        "a cell is empty or not, so an `Option` cannot hold another",
                        "`Option` 안에 `Option`을 넣을 수 없습니다"
                    ),
                ),
                inner => Type::Option(Box::new(inner)),
            },
            ("Flags", [element]) => match self.build(site, element) {
                Type::Unknown => Type::Unknown,
                element @ Type::Enum(_) => Type::List(ListKind::Flags, Box::new(element)),
                _ => self.unknown(site, text!("`Flags` takes an enum", "`Flags`에는 enum을 넣어야 합니다")),
            },
            ("Map", [key, value]) => match (self.build(site, key), self.build(site, value)) {
                (key, _) if !key.can_identify() => self.unknown(
                    site,
                    text!(
                        "a map's key cannot be a float, a list, a struct or an `Option`",
                        "맵의 키로 실수, 목록, struct, `Option`은 쓸 수 없습니다"
                    ),
                ),
                (key, value) => {
                    let key = if key.is_text() { Type::Id } else { key };
                    let fields = vec![
                        Field::plain("key", key, site.item.at.clone()),
                        Field::plain("value", value, site.item.at.clone()),
                    ];
                    Type::List(ListKind::Map, Box::new(Type::Record(Arc::new(Record { item: None, fields }))))
                }
            },
            ("Ref", _) | ("Rows", [_]) => self.reference(site, arguments, path == "Rows").unwrap_or(Type::Unknown),
            _ if GENERIC.contains(&path.as_str()) => self.misused(site, &path),
            _ => self.no_such_type(
                site,
                &path,
                native_name(&path).or_else(|| closest(&path, GENERIC.iter().copied())).map(str::to_owned),
            ),
        }
    }

    fn misused(&mut self, site: &Site<'_, '_>, generic: &str) -> Type {
        let form = match generic {
            "Map" => "Map<K, V>".to_owned(),
            "Ref" => "Ref<Table>".to_owned(),
            "Rows" => "Rows<Table::column>".to_owned(),
            _ => format!("{generic}<T>"),
        };
        self.unknown(site, text!("`{generic}` is written `{form}`", "`{generic}` 타입은 `{form}` 형태로 씁니다"))
    }

    fn no_such_type(&mut self, site: &Site<'_, '_>, written: &str, suggestion: Option<String>) -> Type {
        let shown = quoted(written);
        let finding = mistake(
            site.origin.source.locate_part(site.span, written),
            text!("there is no type called {shown}", "{shown} 타입이 없습니다"),
        );
        self.findings.push(finding.with_value(written).suggesting(suggestion));
        Type::Unknown
    }

    fn named(&mut self, site: &Site<'_, '_>, path: &[String]) -> Type {
        let written = path.join("::");
        let builtin = match written.as_str() {
            "bool" => Some(Type::Bool),
            "f32" => Some(Type::F32),
            "f64" => Some(Type::F64),
            "String" => Some(Type::Text),
            "Decimal" => Some(Type::Decimal),
            "Date" => Some(Type::Date),
            "DateTime" => Some(Type::DateTime),
            "Duration" => Some(Type::Duration),
            name if SIMPLE.contains(&name) => {
                name[1..].parse().ok().map(|bits| Type::Int(Int { signed: name.starts_with('i'), bits }))
            }
            _ => None,
        };
        match (self.scope.find(&site.origin.module, path), builtin) {
            (Some(Declared::Enum(at)), _) => Type::Enum(self.enums[at].clone()),
            (Some(Declared::Struct(at)), _) => self.structure(at),
            // A table is never a bare type, so one called `String` or `Date` hides nothing.
            (_, Some(builtin)) => builtin,
            (Some(Declared::Table(_)), None) => {
                let shown = quoted(&written);
                let finding = mistake(
                    site.origin.source.locate_part(site.span, &written),
                    text!(
                        "{shown} is a table; a column refers to its rows with `Ref`",
                        "{shown}: 테이블입니다. 행을 가리키려면 `Ref`를 쓰세요"
                    ),
                );
                self.findings.push(finding.with_value(&written).suggesting(Some(format!("Ref<{written}>"))));
                Type::Unknown
            }
            (None, None) if GENERIC.contains(&written.as_str()) => self.misused(site, &written),
            (None, None) => {
                let declared = || {
                    self.scope.suggest(
                        &site.origin.module,
                        path,
                        |declared| !matches!(declared, Declared::Table(_)),
                        SIMPLE,
                    )
                };
                self.no_such_type(site, &written, native_name(&written).map(str::to_owned).or_else(declared))
            }
        }
    }

    fn reference(&mut self, site: &mut Site<'a, '_>, arguments: &[Syntax], many: bool) -> Option<Type> {
        let targets: Vec<Option<Target>> = arguments.iter().map(|argument| self.target(site, argument, many)).collect();
        let targets: Vec<Target> = targets.into_iter().collect::<Option<_>>()?;
        let keys: Vec<Type> = targets.iter().map(|target| self.key_type(site, target)).collect::<Option<_>>()?;
        let Some(key) = keys.iter().skip(1).try_fold(keys.first()?.clone(), |all, key| common_key(&all, key)) else {
            return Some(self.unknown(
                site,
                text!(
                    "the tables of one `Ref` need keys of the same type",
                    "한 `Ref`에 든 테이블들은 키의 타입이 같아야 합니다"
                ),
            ));
        };
        if (1..targets.len()).any(|at| targets[..at].iter().any(|other| other.table == targets[at].table)) {
            return Some(
                self.unknown(site, text!("a `Ref` names the same table twice", "`Ref`에 같은 테이블이 두 번 나옵니다")),
            );
        }
        let either = (targets.len() > 1).then(|| {
            site.made_up += 1;
            let name = if site.made_up > 1 {
                format!("{}{}", site.item.name, site.made_up).into()
            } else {
                site.item.name.clone()
            };
            Item { name, ..site.item.clone() }
        });
        Some(Type::Ref(Arc::new(Reference { targets, key, many, either })))
    }

    /// Resolves `Table`, `module::Table` or either with `::column`.
    pub(super) fn table_and_column(
        &mut self,
        origin: &Origin<'_>,
        span: &Range<usize>,
        path: &[String],
    ) -> Option<(TableId, Option<FieldId>)> {
        let is_module = |name: &String| self.scope.0.keys().any(|(module, _)| module.as_deref() == Some(name));
        let (column, table) = match path.split_last()? {
            _ if self.scope.find(&origin.module, path).is_some() => (None, path),
            (_, []) => (None, path),
            (_, owner @ [first]) if is_module(first) && self.scope.find(&origin.module, owner).is_none() => {
                (None, path)
            }
            (column, table) => (Some(column), table),
        };
        let table = self.table_named(origin, span, table)?;
        let Some(column) = column else { return Some((table, None)) };
        Some((table, Some(self.column_named(origin.source, table, &At { value: column.clone(), span: span.clone() })?)))
    }

    fn target(&mut self, site: &Site<'a, '_>, syntax: &Syntax, many: bool) -> Option<Target> {
        let generic = if many { "Rows" } else { "Ref" };
        let path = match syntax {
            Syntax::Named(path, arguments) if arguments.is_empty() => path,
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
                || matches!(&self.columns[table.0 as usize][id.0].column.value, Either::Table(keys) if keys.unique.as_deref() == Some(&true))
        };
        let why = match column {
            Some(column) if many || is_unique(column) => return Some(Target { table, columns: vec![column] }),
            None if !many && !key.is_empty() => return Some(Target { table, columns: key }),
            _ if outline.broken => return None,
            Some(_) => text!(
                "a `Ref` needs a column with `unique = true`; for a value that rows share, use `Rows`",
                "`Ref`는 `unique = true`인 열만 가리킬 수 있습니다. 여러 행이 공유하는 값에는 `Rows`를 쓰세요"
            ),
            None if many => {
                text!("`Rows` is written `Rows<{name}::column>`", "`Rows` 타입은 `Rows<{name}::column>` 형태로 씁니다")
            }
            None => text!("`{name}` has no `key` to refer to", "`{name}` 테이블에 참조할 `key`가 없습니다"),
        };
        self.unknown(site, why);
        None
    }

    /// The type in which a reference to these columns is written.
    fn key_type(&mut self, site: &Site<'a, '_>, target: &Target) -> Option<Type> {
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
            let ty =
                self.type_of(&mut Site { origin: &written.origin, span, item: site.item.clone(), made_up: 0 }, text);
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
        (Type::Int(x), Type::Int(y)) if x.signed == y.signed => Some(Type::Int(Int { bits: x.bits.max(y.bits), ..*x })),
        (Type::Int(_), Type::Int(_)) => Some(Type::Int(Int::I64)),
        (Type::Enum(x), Type::Enum(y)) => Arc::ptr_eq(x, y).then(|| a.clone()),
        (Type::Record(x), Type::Record(y)) if x.fields.len() == y.fields.len() => {
            let fields =
                x.fields.iter().zip(&y.fields).map(|(x, y)| Some(Field { ty: common_key(&x.ty, &y.ty)?, ..x.clone() }));
            Some(Type::Record(Arc::new(Record { item: None, fields: fields.collect::<Option<_>>()? })))
        }
        (Type::Record(_), _) => None,
        _ => (std::mem::discriminant(a) == std::mem::discriminant(b)).then(|| a.clone()),
    }
}
