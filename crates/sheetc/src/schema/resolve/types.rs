//! A written type to a [`Type`], with every name in it looked up.

use std::collections::HashMap;
use std::sync::Arc;

use super::findings::SchemaFindings;
use super::outline::ProjectOutline;
use super::references::{ReferenceKind, resolve_reference};
use super::structs::resolve_struct;
use super::type_names::{built_in_type, report_not_a_generic, report_not_a_type};
use super::type_site::{DeclarationDepth, ResolveType, TypeSite};
use super::unions::resolve_union;
use crate::diagnostic::facts::schema::{DeclarationMistake, GenericType, TypeMistake};
use crate::schema::declared_names::{Declared, StructId, UnionId};
use crate::schema::document::{DEEPEST_TYPE, LONGEST_TYPE, TypeSyntax, WrittenType};
use crate::schema::limits::LONGEST_ARRAY;
use crate::schema::model::{Field, Item, ListKind, Output, Record, Type};

/// Resolves types, and each struct and union once, when it is first named.
pub(super) struct TypeResolver<'a> {
    outline: &'a ProjectOutline<'a>,
    outputs: &'a [Output],
    /// The structs and unions that are underway or resolved.
    compounds: HashMap<Compound, CompoundState>,
}

/// A declared type that holds others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Compound {
    Struct(StructId),
    Union(UnionId),
}

enum CompoundState {
    /// Its fields are being resolved, so a type that names it now is inside it.
    Underway,
    Resolved(Type),
}

impl ResolveType for TypeResolver<'_> {
    fn resolve_type(
        &mut self,
        written: &WrittenType,
        site: &mut TypeSite<'_>,
        findings: &mut SchemaFindings,
    ) -> Type {
        let mistake = match written {
            WrittenType::Parsed(syntax) => return self.resolve_syntax(syntax, site, findings),
            WrittenType::TooLarge(_) => TypeMistake::TooLarge {
                longest: LONGEST_TYPE,
                deepest: DEEPEST_TYPE,
            },
            WrittenType::Malformed(text) => TypeMistake::Malformed {
                written: text.clone(),
            },
        };
        findings.report(mistake, site.location());
        Type::Unknown
    }
}

impl<'a> TypeResolver<'a> {
    pub(super) fn new(outline: &'a ProjectOutline<'a>, outputs: &'a [Output]) -> Self {
        Self {
            outline,
            outputs,
            compounds: HashMap::new(),
        }
    }

    /// Every struct and then every union, in the order declared.
    pub(super) fn all_compounds(&mut self, findings: &mut SchemaFindings) -> Vec<Type> {
        let declarations = self.outline.declarations;
        let structs = (0..declarations.structs.len()).map(|at| Compound::Struct(StructId(at)));
        let unions = (0..declarations.unions.len()).map(|at| Compound::Union(UnionId(at)));
        structs
            .chain(unions)
            .map(|compound| self.compound_type(compound, DeclarationDepth::default(), findings))
            .collect()
    }

    fn compound_type(
        &mut self,
        compound: Compound,
        depth: DeclarationDepth,
        findings: &mut SchemaFindings,
    ) -> Type {
        match (self.compounds.get(&compound), depth.deeper()) {
            (Some(CompoundState::Resolved(ty)), _) => ty.clone(),
            (None, Some(inside)) => {
                self.compounds.insert(compound, CompoundState::Underway);
                let ty = self.resolve_compound(compound, inside, findings);
                let resolved = CompoundState::Resolved(ty.clone());
                self.compounds.insert(compound, resolved);
                ty
            }
            (Some(CompoundState::Underway), _) | (None, None) => {
                let at = self.item_of(compound).at.clone();
                let mistake = match compound {
                    Compound::Struct(_) => DeclarationMistake::StructHoldsItself,
                    Compound::Union(_) => DeclarationMistake::UnionHoldsItself,
                };
                findings.report(mistake, at);
                Type::Unknown
            }
        }
    }

    fn resolve_compound(
        &mut self,
        compound: Compound,
        depth: DeclarationDepth,
        findings: &mut SchemaFindings,
    ) -> Type {
        let declarations = self.outline.declarations;
        let outputs = self.outputs;
        match compound {
            Compound::Struct(id) => {
                resolve_struct(&declarations.structs[id.0], depth, outputs, self, findings)
            }
            Compound::Union(id) => {
                resolve_union(&declarations.unions[id.0], depth, outputs, self, findings)
            }
        }
    }

    fn item_of(&self, compound: Compound) -> &Item {
        let declarations = self.outline.declarations;
        match compound {
            Compound::Struct(id) => &declarations.structs[id.0].item,
            Compound::Union(id) => &declarations.unions[id.0].item,
        }
    }

    fn resolve_syntax(
        &mut self,
        syntax: &TypeSyntax,
        site: &mut TypeSite<'_>,
        findings: &mut SchemaFindings,
    ) -> Type {
        let resolved = match syntax {
            TypeSyntax::Array { element, length } => self.array(element, *length, site, findings),
            TypeSyntax::Named { path, arguments } if arguments.is_empty() => {
                Ok(self.named(path, site, findings))
            }
            TypeSyntax::Named { path, arguments } => {
                self.generic(&path.join("::"), arguments, site, findings)
            }
        };
        resolved.unwrap_or_else(|mistake| {
            findings.report(mistake, site.location());
            Type::Unknown
        })
    }

    fn array(
        &mut self,
        element: &TypeSyntax,
        length: usize,
        site: &mut TypeSite<'_>,
        findings: &mut SchemaFindings,
    ) -> Result<Type, TypeMistake> {
        let Ok(length @ 1..=LONGEST_ARRAY) = u16::try_from(length) else {
            return Err(TypeMistake::ArrayLength {
                longest: LONGEST_ARRAY,
            });
        };
        let element = self.resolve_syntax(element, site, findings);
        Ok(Type::List(ListKind::Array(length), Box::new(element)))
    }

    /// A type that has no arguments.
    fn named(
        &mut self,
        path: &[String],
        site: &TypeSite<'_>,
        findings: &mut SchemaFindings,
    ) -> Type {
        let names = &self.outline.declarations.names;
        match names.find(&site.file.module, path) {
            Some(Declared::Enum(definition)) if definition.is_unknown => Type::Unknown,
            Some(Declared::Enum(definition)) => Type::Enum(definition.clone()),
            Some(Declared::Struct(id)) => {
                self.compound_type(Compound::Struct(*id), site.depth, findings)
            }
            Some(Declared::Union(id)) => {
                self.compound_type(Compound::Union(*id), site.depth, findings)
            }
            // A table is never a bare type, so one called `String` or `Date` hides nothing.
            Some(Declared::Table(_)) | None => built_in_type(path).unwrap_or_else(|| {
                report_not_a_type(path, names, site, findings);
                Type::Unknown
            }),
        }
    }

    fn generic(
        &mut self,
        name: &str,
        arguments: &[TypeSyntax],
        site: &mut TypeSite<'_>,
        findings: &mut SchemaFindings,
    ) -> Result<Type, TypeMistake> {
        let Some(generic) = GenericType::named(name) else {
            report_not_a_generic(name, site, findings);
            return Ok(Type::Unknown);
        };
        let mut resolve = |argument| self.resolve_syntax(argument, site, findings);
        match (generic, arguments) {
            (GenericType::Vec, [element]) => {
                Ok(Type::List(ListKind::Vec, Box::new(resolve(element))))
            }
            (GenericType::Option, [inner]) => option_of(resolve(inner)),
            (GenericType::Flags, [element]) => flags_of(resolve(element)),
            (GenericType::Map, [key, value]) => map_of(resolve(key), resolve(value), site),
            (GenericType::Ref, _) => {
                Ok(self.reference(ReferenceKind::Ref, arguments, site, findings))
            }
            (GenericType::Rows, [_]) => {
                Ok(self.reference(ReferenceKind::Rows, arguments, site, findings))
            }
            _ => Err(TypeMistake::WrongArguments { generic }),
        }
    }

    fn reference(
        &mut self,
        kind: ReferenceKind,
        arguments: &[TypeSyntax],
        site: &mut TypeSite<'_>,
        findings: &mut SchemaFindings,
    ) -> Type {
        match resolve_reference(kind, arguments, site, self.outline, self, findings) {
            Some(reference) => Type::Ref(Arc::new(reference)),
            None => Type::Unknown,
        }
    }
}

fn option_of(inner: Type) -> Result<Type, TypeMistake> {
    match inner {
        Type::Option(_) => Err(TypeMistake::OptionInOption),
        _ => Ok(Type::Option(Box::new(inner))),
    }
}

fn flags_of(element: Type) -> Result<Type, TypeMistake> {
    match element {
        Type::Unknown => Ok(Type::Unknown),
        Type::Enum(_) => Ok(Type::List(ListKind::Flags, Box::new(element))),
        _ => Err(TypeMistake::FlagsWithoutEnum),
    }
}

fn map_of(key: Type, value: Type, site: &TypeSite<'_>) -> Result<Type, TypeMistake> {
    if !key.can_identify() {
        return Err(TypeMistake::UnfitMapKey);
    }
    let key = if key.is_text() { Type::Id } else { key };
    let fields = vec![
        Field::plain("key", key, site.column.at.clone()),
        Field::plain("value", value, site.column.at.clone()),
    ];
    let entry = Type::Record(Arc::new(Record::unnamed(fields)));
    Ok(Type::List(ListKind::Map, Box::new(entry)))
}
