//! A type's text to a [`Type`].

use std::{ops::Range, sync::Arc};

use super::parse::mistake;
use super::resolve::{DeclaringFile, Resolver};
use super::scope::Declared;
use super::{Field, Int, Item, ListKind, Record, Type};
use crate::diagnostic::{Text, quoted, text};
use crate::suggest::closest;

use super::document::{LONGEST_TYPE as LONGEST, TypeSyntax as Syntax, WrittenType};
pub(super) const DEEPEST: usize = super::document::DEEPEST_TYPE;
const LONGEST_ARRAY: usize = 1024;
const SIMPLE: &[&str] = &[
    "bool", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "String",
    "Decimal", "Date", "DateTime", "Duration",
];
const GENERIC: &[&str] = &["Option", "Vec", "Map", "Flags", "Ref", "Rows"];

/// Where a type is written.
pub(super) struct Site<'a, 'b> {
    pub(super) origin: &'b DeclaringFile<'a>,
    pub(super) span: &'b Range<usize>,
    /// The name for an enum that has to be made up, such as `RewardWhat`.
    pub(super) item: Item,
    /// How many such enums the column has so far.
    pub(super) made_up: usize,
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
    pub(super) fn type_of(&mut self, site: &mut Site<'a, '_>, written: &WrittenType) -> Type {
        if let WrittenType::TooLarge(_) = written {
            return self.unknown(
                site,
                text!(
                    "a type may have at most {LONGEST} characters and {DEEPEST} levels",
                    "타입은 {LONGEST}자, {DEEPEST}단계까지만 쓸 수 있습니다"
                ),
            );
        }
        let WrittenType::Parsed(syntax) = written else {
            let text = written.to_string();
            let shown = quoted(&text);
            return self.unknown(
                site,
                text!(
                    "{shown} is not a type; write one such as `u32`, `Vec<String>`, `[f32; 3]` or `Ref<Item>`",
                    "{shown}: 타입이 아닙니다. `u32`, `Vec<String>`, `[f32; 3]`, `Ref<Item>`처럼 쓰세요"
                ),
            );
        };
        self.build(site, syntax)
    }

    pub(super) fn unknown(&mut self, site: &Site<'_, '_>, message: Text) -> Type {
        self.wrong_at(site.origin, site.span, message);
        Type::Unknown
    }

    fn build(&mut self, site: &mut Site<'a, '_>, syntax: &Syntax) -> Type {
        let (path, arguments) = match syntax {
            Syntax::Array {
                element,
                length: length @ 1..=LONGEST_ARRAY,
            } => {
                return Type::List(
                    ListKind::Array(*length as u16),
                    Box::new(self.build(site, element)),
                );
            }
            Syntax::Array { .. } => {
                return self.unknown(
                    site,
                    text!(
                        "an array has from 1 to {LONGEST_ARRAY} elements",
                        "배열의 길이는 1에서 {LONGEST_ARRAY}까지입니다"
                    ),
                );
            }
            Syntax::Named { path, arguments } if arguments.is_empty() => {
                return self.named(site, path);
            }
            Syntax::Named { path, arguments } => (path.join("::"), arguments),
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
                _ => self.unknown(
                    site,
                    text!("`Flags` takes an enum", "`Flags`에는 enum을 넣어야 합니다"),
                ),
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
                    Type::List(
                        ListKind::Map,
                        Box::new(Type::Record(Arc::new(Record { item: None, fields }))),
                    )
                }
            },
            ("Ref", _) | ("Rows", [_]) => self
                .reference(site, arguments, path == "Rows")
                .unwrap_or(Type::Unknown),
            _ if GENERIC.contains(&path.as_str()) => self.misused(site, &path),
            _ => self.no_such_type(
                site,
                &path,
                native_name(&path)
                    .or_else(|| closest(&path, GENERIC.iter().copied()))
                    .map(str::to_owned),
            ),
        }
    }

    pub(super) fn misused(&mut self, site: &Site<'_, '_>, generic: &str) -> Type {
        let form = match generic {
            "Map" => "Map<K, V>".to_owned(),
            "Ref" => "Ref<Table>".to_owned(),
            "Rows" => "Rows<Table::column>".to_owned(),
            _ => format!("{generic}<T>"),
        };
        self.unknown(
            site,
            text!(
                "`{generic}` is written `{form}`",
                "`{generic}` 타입은 `{form}` 형태로 씁니다"
            ),
        )
    }

    fn no_such_type(
        &mut self,
        site: &Site<'_, '_>,
        written: &str,
        suggestion: Option<String>,
    ) -> Type {
        let shown = quoted(written);
        let finding = mistake(
            site.origin.source.locate_part(site.span, written),
            text!("there is no type called {shown}", "{shown} 타입이 없습니다"),
        );
        self.findings
            .push(finding.with_value(written).suggesting(suggestion));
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
            name if SIMPLE.contains(&name) => name[1..].parse().ok().map(|bits| {
                Type::Int(Int {
                    signed: name.starts_with('i'),
                    bits,
                })
            }),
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
                self.findings.push(
                    finding
                        .with_value(&written)
                        .suggesting(Some(format!("Ref<{written}>"))),
                );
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
                self.no_such_type(
                    site,
                    &written,
                    native_name(&written).map(str::to_owned).or_else(declared),
                )
            }
        }
    }
}
