//! Reads the validators on one level of a field's type.

use super::checks::{Check, CheckForm, Interval, Test, text_literals};
use super::context::Context;
use super::references::LubanReference;
use crate::diagnostic::Text;
use crate::import::luban::definitions::{BeanField, NamedType, comma_separated};
use crate::import::luban::type_text::{LubanType, TypeForm, built_in_type};
use crate::import::luban::wording;
use crate::schema::document::TypeSyntax;

/// The tags that change what a cell means or must hold, and that a project file cannot state.
const TAGS_LEFT_OUT: [&str; 2] = ["escape", "regex"];

/// Whether a field is one by which a table's rows are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldRole {
    Key,
    Value,
}

#[derive(Default)]
pub(super) struct Validators {
    pub(super) checks: Vec<Check>,
    /// The type that takes the place of the key's.
    pub(super) reference: Option<TypeSyntax>,
    /// Whether that type must be inside an `Option`.
    pub(super) is_optional: bool,
}

impl Validators {
    pub(super) fn read(
        ty: &LubanType,
        field: &BeanField,
        role: FieldRole,
        context: &mut Context<'_>,
    ) -> Self {
        let mut validators = Self::default();
        for tag in ["range", "size", "set", "index", "path"]
            .iter()
            .chain(&TAGS_LEFT_OUT)
        {
            let Some(value) = ty.tags.get(tag) else {
                continue;
            };
            let validator = format!("{tag}={value}");
            match test_of(tag, value, ty, field, context) {
                Some(test) => validators.add(field, validator, test),
                None => leave_out(field, &validator, &wording::no_counterpart(), context),
            }
        }
        if matches!(ty.form, TypeForm::Set(_)) {
            validators.add(field, "set".to_owned(), Test::Distinct { field: None });
        }
        if ty.is_required && !ty.is_nullable {
            match default_literal(ty) {
                Some(literal) => validators.add(field, "!".to_owned(), Test::Not(literal)),
                None => leave_out(field, "!", &wording::no_counterpart(), context),
            }
        }
        if let Some(written) = ty.tags.get("ref") {
            validators.add_reference(written, ty, field, role, context);
        }
        validators
    }

    fn add(&mut self, field: &BeanField, validator: String, test: Test) {
        let form = match test {
            Test::FileExists => CheckForm::File,
            Test::Key { .. } if self.reference.is_some() => CheckForm::Reference,
            Test::Key { .. } => CheckForm::ReferenceRule,
            _ => CheckForm::Rule,
        };
        self.checks.push(Check {
            field: field.full_name(),
            validator,
            form,
            test,
            path: Vec::new(),
        });
    }

    fn add_reference(
        &mut self,
        written: &str,
        ty: &LubanType,
        field: &BeanField,
        role: FieldRole,
        context: &mut Context<'_>,
    ) {
        let validator = format!("ref={written}");
        let reference = match LubanReference::find(written, ty, field.bean.module(), context) {
            Ok(reference) => reference,
            Err(why) => return leave_out(field, &validator, &why, context),
        };
        let is_needed_as_value = role == FieldRole::Key || !self.checks.is_empty();
        match reference.as_type(field, is_needed_as_value, context) {
            Ok(syntax) => {
                self.reference = Some(syntax);
                self.is_optional = reference.may_be_none;
            }
            Err(why) => {
                let name = field.full_name();
                context.remark(wording::reference_is_key(&name, &validator, &why));
            }
        }
        self.add(field, validator, reference.test());
    }
}

pub(super) fn leave_out(field: &BeanField, setting: &str, why: &Text, context: &mut Context<'_>) {
    context.remark(wording::setting_left_out(&field.full_name(), setting, why));
}

fn test_of(
    tag: &str,
    value: &str,
    ty: &LubanType,
    field: &BeanField,
    context: &Context<'_>,
) -> Option<Test> {
    match tag {
        "range" => Interval::parse(value).map(Test::Range),
        "size" => Interval::parse(value).map(Test::Size),
        "set" => set_test(value, ty, field, context),
        "index" => Some(Test::Distinct {
            field: Some(value.to_owned()),
        }),
        "path" => path_pattern(value).map(|_| Test::FileExists),
        _ => None,
    }
}

fn set_test(set: &str, ty: &LubanType, field: &BeanField, context: &Context<'_>) -> Option<Test> {
    let TypeForm::Named(name) = &ty.form else {
        return None;
    };
    if let Some(built_in) = built_in_type(name) {
        return Some(Test::OneOf(match built_in {
            "String" => text_literals(set),
            _ => comma_separated(set),
        }));
    }
    let definitions = &context.project.definitions;
    let NamedType::Enum(definition) = definitions.named_type(field.bean.module(), name)? else {
        return None;
    };
    let members = comma_separated(set);
    let items = definition.items.iter().filter(|item| {
        let spellings = [&item.name, &item.alias, &item.value];
        members.iter().any(|member| spellings.contains(&member))
    });
    let names = items.map(|item| format!("{:?}", item.name));
    Some(Test::NameOneOf(names.collect()))
}

fn default_literal(ty: &LubanType) -> Option<&'static str> {
    let TypeForm::Named(name) = &ty.form else {
        return None;
    };
    match built_in_type(name)? {
        "String" => Some("\"\""),
        "bool" => Some("false"),
        "DateTime" => None,
        _ => Some("0"),
    }
}

/// `unity` is the value itself, and `normal;UI/*.png` has a `*` for it.
fn path_pattern(written: &str) -> Option<String> {
    let (kind, pattern) = written.split_once(';').unwrap_or((written, ""));
    match kind.trim_end_matches('?') {
        "unity" => Some("{}".to_owned()),
        "normal" if pattern.contains('*') => Some(pattern.replacen('*', "{}", 1)),
        _ => None,
    }
}

/// The key `file` of a field whose values have a `path`.
pub(super) fn file_key(field: &BeanField, context: &mut Context<'_>) -> Option<String> {
    let innermost = std::iter::successors(Some(&field.ty), |ty| ty.element()).last()?;
    let pattern = path_pattern(innermost.tags.get("path")?)?;
    let Some(folder) = &context.project.settings.asset_folder else {
        context.remark(wording::asset_folder_unknown(&field.full_name()));
        return Some(pattern);
    };
    Some(format!("{folder}/{pattern}"))
}
