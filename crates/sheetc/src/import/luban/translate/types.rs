//! A field's type, with the structs and unions that it needs.

use std::collections::HashMap;

use super::checks::{Check, CheckForm, Step, Test};
use super::context::Context;
use super::enums::aliases;
use super::names::{FieldNames, TypeNames};
use super::validators::{FieldRole, Validators, file_key, leave_out};
use super::{separators, targets};
use crate::diagnostic::Text;
use crate::import::luban::definitions::{Bean, BeanField, FullName, NamedType};
use crate::import::luban::titles::{Title, VALUE_TITLE};
use crate::import::luban::type_text::{LubanType, TypeForm, built_in_type};
use crate::import::luban::wording;
use crate::schema::document::{
    Literal, Many, Named, TypeSyntax, WrittenColumn, WrittenColumns, WrittenStruct, WrittenUnion,
    WrittenVariantFields,
};

/// Limits on a bean with all that it holds, inside those that a project file has.
const MOST_BEAN_PARTS: usize = 1900;
const MOST_NESTED_BEANS: usize = 8;

/// How Luban spells the empty value of a type with `?`.
const NULL: &str = "null";

/// Something translated, with the checks inside it.
#[derive(Clone)]
pub(super) struct Translated<T> {
    pub(super) value: T,
    pub(super) checks: Vec<Check>,
    /// How many types it is made of.
    parts: usize,
}

impl<T> Translated<T> {
    fn single(value: T) -> Self {
        Self {
            value,
            checks: Vec::new(),
            parts: 1,
        }
    }

    /// Takes in the checks and the size of a part, which lies a step inside.
    fn take_in<U>(&mut self, part: Translated<U>, step: &Step) -> U {
        self.parts += part.parts;
        for mut check in part.checks {
            check.path.push(step.clone());
            self.checks.push(check);
        }
        part.value
    }

    fn with<U>(self, value: U) -> Translated<U> {
        Translated {
            value,
            checks: self.checks,
            parts: self.parts,
        }
    }
}

impl Translated<TypeSyntax> {
    fn inside(self, outer: fn(TypeSyntax) -> TypeSyntax, step: &Step) -> Self {
        let mut whole = Translated::single(());
        let inner = whole.take_in(self, step);
        whole.with(outer(inner))
    }
}

/// A type, or why there can be none.
type TypeOutcome = Result<Translated<TypeSyntax>, Text>;

pub(super) struct Types<'a> {
    pub(super) context: Context<'a>,
    pub(super) structs: Named<WrittenStruct>,
    pub(super) unions: Named<WrittenUnion>,
    /// The names under which each bean is declared. Titles can give its fields settings that differ.
    declared: HashMap<&'a FullName, Vec<String>>,
    /// What each bean is where its fields have no titles.
    untitled: HashMap<&'a FullName, TypeOutcome>,
    /// The beans whose fields are being translated.
    open: Vec<&'a FullName>,
}

impl<'a> Types<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        Self {
            context,
            structs: Named::default(),
            unions: Named::default(),
            declared: HashMap::new(),
            untitled: HashMap::new(),
            open: Vec::new(),
        }
    }

    /// A field with the keys that a table's column and a struct's field have in common.
    pub(super) fn field(
        &mut self,
        field: &BeanField,
        title: Option<&Title>,
        role: FieldRole,
    ) -> Result<Translated<WrittenColumn>, Text> {
        let default = title.and_then(|title| title.tags.get("default"));
        let translated = self.syntax(&field.ty, field, title, role)?;
        let mut column = WrittenColumn {
            doc: field.doc.clone(),
            separator: separators::of_field(field, title, &self.context.project.definitions),
            file: file_key(field, &mut self.context).map(Into::into),
            ..WrittenColumn::of(translated.value.clone())
        };
        if field.ty.is_nullable {
            column.nulls = Some(Many::one(NULL));
        }
        if field.ty.element().is_some() && title.is_some_and(|title| title.has_rows) {
            column.rows = Some(true.into());
        }
        match default {
            Some(default) if can_have_default(&translated.value) => {
                column.default = Some(Literal::from(default).into());
            }
            Some(default) => {
                let setting = format!("default={default}");
                leave_out(
                    field,
                    &setting,
                    &wording::no_counterpart(),
                    &mut self.context,
                );
            }
            None => {}
        }
        Ok(translated.with(column))
    }

    fn syntax(
        &mut self,
        ty: &LubanType,
        field: &BeanField,
        title: Option<&Title>,
        role: FieldRole,
    ) -> TypeOutcome {
        let inner_title = title.and_then(title_of_elements);
        let inner_title = inner_title.as_ref();
        let mut whole = match &ty.form {
            TypeForm::Named(name) => self.named(name, field.bean.module(), title)?,
            TypeForm::List(element) | TypeForm::Set(element) => self
                .syntax(element, field, inner_title, role)?
                .inside(TypeSyntax::vec, &Step::Elements),
            TypeForm::Map { key, value } => {
                let mut map = Translated::single(());
                let key = map.take_in(self.syntax(key, field, None, role)?, &Step::Keys);
                let value = self.syntax(value, field, inner_title, role)?;
                let value = map.take_in(value, &Step::Values);
                map.with(TypeSyntax::map(key, value))
            }
        };
        let validators = Validators::read(ty, field, role, &mut self.context);
        whole.checks.extend(validators.checks);
        if let Some(reference) = validators.reference {
            whole.value = reference;
        }
        if ty.is_nullable || validators.is_optional {
            whole = whole.inside(TypeSyntax::option, &Step::Present);
        }
        if ty.is_nullable && ty.is_required {
            whole.checks.push(Check {
                field: field.full_name(),
                validator: "!".to_owned(),
                form: CheckForm::Rule,
                test: Test::IsSome,
                path: Vec::new(),
            });
        }
        Ok(whole)
    }

    fn named(&mut self, name: &str, module: &str, title: Option<&Title>) -> TypeOutcome {
        if let Some(built_in) = built_in_type(name) {
            return Ok(Translated::single(TypeSyntax::named(built_in)));
        }
        match self.context.project.definitions.named_type(module, name) {
            None => Err(wording::unknown_type(name)),
            Some(NamedType::Enum(definition)) => {
                let name = self.context.enum_names.get(&definition.name);
                let name = name.ok_or_else(|| wording::empty_type(&definition.name))?;
                let mut syntax = TypeSyntax::named(name);
                if definition.is_flags {
                    syntax = TypeSyntax::generic("Flags", vec![syntax]);
                }
                Ok(Translated::single(syntax))
            }
            Some(NamedType::Bean(bean)) if title.is_some_and(Title::is_band) => {
                self.bean(bean, title)
            }
            Some(NamedType::Bean(bean)) => self.untitled_bean(bean),
        }
    }

    fn untitled_bean(&mut self, bean: &'a Bean) -> TypeOutcome {
        if let Some(known) = self.untitled.get(&bean.name) {
            return known.clone();
        }
        let outcome = self.bean(bean, None);
        // Inside itself a bean fails, but from outside a union only loses the leaves that hold it.
        if !self.open.contains(&&bean.name) {
            self.untitled.insert(&bean.name, outcome.clone());
        }
        outcome
    }

    fn bean(&mut self, bean: &'a Bean, title: Option<&Title>) -> TypeOutcome {
        if self.open.contains(&&bean.name) {
            return Err(wording::recursive_bean(&bean.name));
        }
        if self.open.len() >= MOST_NESTED_BEANS {
            return Err(wording::too_large(&bean.name));
        }
        let leaves = self.context.project.definitions.leaves(bean);
        self.open.push(&bean.name);
        let outcome = if leaves.is_empty() {
            self.structure(bean, title)
        } else {
            self.union(bean, &leaves, title)
        };
        self.open.pop();
        outcome
    }

    fn structure(&mut self, bean: &'a Bean, title: Option<&Title>) -> TypeOutcome {
        let fields = self.fields(bean, title)?;
        if fields.value.is_empty() {
            return Err(wording::empty_type(&bean.name));
        }
        let written = WrittenStruct {
            doc: bean.doc.clone(),
            separator: separators::of_bean(&bean.separators),
            fields: fields.value.clone(),
        };
        let names = self.declared.entry(&bean.name).or_default();
        let name = declare(bean, written, names, &mut self.structs, &mut self.context);
        Ok(fields.with(name))
    }

    /// A leaf that cannot be translated is left out, and the others stay.
    fn union(&mut self, bean: &'a Bean, leaves: &[&'a Bean], title: Option<&Title>) -> TypeOutcome {
        let mut whole = Translated::single(());
        let mut names = TypeNames::default();
        let mut variants = Named::default();
        let mut spellings = Vec::new();
        let mut last_failure = None;
        for leaf in leaves {
            match self.fields(leaf, title) {
                Ok(fields) => {
                    let name = names.claim_short(&leaf.name);
                    let fields = whole.take_in(fields, &Step::Variant(name.clone()));
                    spellings.extend(leaf.spellings().into_iter().map(|s| (s, name.clone())));
                    variants.push(name, WrittenVariantFields(fields));
                }
                Err(why) => {
                    self.context.remark(wording::left_out(&leaf.name, &why));
                    last_failure = Some(why);
                }
            }
        }
        match last_failure {
            Some(why) if variants.is_empty() => return Err(why),
            _ if whole.parts > MOST_BEAN_PARTS => return Err(wording::too_large(&bean.name)),
            _ => {}
        }
        let written = WrittenUnion {
            doc: bean.doc.clone(),
            separator: separators::of_bean(&bean.separators),
            aliases: aliases(variants.names(), spellings),
            variants,
        };
        let names = self.declared.entry(&bean.name).or_default();
        let name = declare(bean, written, names, &mut self.unions, &mut self.context);
        Ok(whole.with(name))
    }

    fn fields(
        &mut self,
        bean: &'a Bean,
        title: Option<&Title>,
    ) -> Result<Translated<WrittenColumns>, Text> {
        let project = self.context.project;
        if let Some(parent) = project.definitions.missing_ancestor(bean) {
            return Err(wording::unknown_type(parent));
        }
        let mut whole = Translated::single(());
        let mut names = FieldNames::default();
        let mut fields = WrittenColumns::default();
        for field in project.definitions.fields(bean) {
            let own_title = title.and_then(|title| title.child(&field.name));
            let translated = self.field(field, own_title, FieldRole::Value)?;
            let name = names.claim(&field.name);
            let mut written = whole.take_in(translated, &Step::Field(name.in_rust));
            written.rename = name.rename;
            fields.push(field.name.as_str(), written);
            if whole.parts > MOST_BEAN_PARTS {
                return Err(wording::too_large(&bean.name));
            }
            if targets::of_column(&project.settings, &field.groups).is_some() {
                let setting = format!("group={}", field.groups.join(","));
                let why = wording::targets_are_for_columns();
                leave_out(field, &setting, &why, &mut self.context);
            }
        }
        Ok(whole.with(fields))
    }
}

/// Declares a struct or a union, unless one of the bean's `names` is the same already.
fn declare<T: PartialEq>(
    bean: &Bean,
    written: T,
    names: &mut Vec<String>,
    declarations: &mut Named<T>,
    context: &mut Context<'_>,
) -> TypeSyntax {
    let mut earlier = declarations.0.iter();
    if let Some((name, _)) = earlier.find(|(name, it)| names.contains(name) && *it == written) {
        return TypeSyntax::named(name);
    }
    let name = context.claim(bean.name.short(), &bean.name);
    names.push(name.clone());
    declarations.push(name.clone(), written);
    TypeSyntax::named(&name)
}

/// The title above the fields of a list's elements or a map's values.
fn title_of_elements(title: &Title) -> Option<Title> {
    if !title.has_rows {
        return Title::combined(&title.children);
    }
    let mut element = match title.child(VALUE_TITLE) {
        Some(value) if value.is_band() => value.clone(),
        _ => title.clone(),
    };
    element.has_rows = false;
    Some(element)
}

/// The others have a value of their own for an empty cell.
fn can_have_default(syntax: &TypeSyntax) -> bool {
    !matches!(syntax, TypeSyntax::Named { path, arguments } if !arguments.is_empty() && *path != ["Ref"])
}
