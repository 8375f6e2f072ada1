//! The columns of a table, with the rules that their checks become.

use std::ops::Bound;

use super::checks::{Check, CheckForm, PlacedCheck};
use super::keys::TableKeys;
use super::names::FieldNames;
use super::targets;
use super::types::Types;
use super::validators::FieldRole;
use crate::diagnostic::{Rule, Text};
use crate::import::luban::concessions::{CheckFallback, ColumnFallback, TableConcessions};
use crate::import::luban::definitions::{BeanField, FullName};
use crate::import::luban::project::TableSheets;
use crate::import::luban::titles::Title;
use crate::import::luban::wording;
use crate::schema::document::{
    At, Level, Literal, Many, TypeSyntax, WrittenColumn, WrittenHeader, WrittenRule, WrittenTable,
};

/// Adds columns to a table, or to an abstract table and its children.
pub(super) struct ColumnWriter<'w, 'a> {
    pub(super) types: &'w mut Types<'a>,
    pub(super) table: &'a FullName,
    pub(super) sheets: &'a TableSheets,
    /// The titles of all its sheets.
    pub(super) root: &'w Title,
    pub(super) keys: &'w TableKeys,
    pub(super) conceded: &'w TableConcessions,
    pub(super) checks: Vec<PlacedCheck>,
    /// The titles that a column reads.
    pub(super) read_titles: Vec<String>,
}

impl ColumnWriter<'_, '_> {
    pub(super) fn add(&mut self, field: &BeanField, names: &mut FieldNames, to: &mut WrittenTable) {
        let spellings = [&field.name, &field.alias];
        let title = Title::combined(spellings.iter().filter_map(|name| self.root.child(name)));
        let (mut column, checks) = match self.column(field, title.as_ref()) {
            Ok(translated) => translated,
            Err(why) => return self.remark(wording::left_out(&self.name_of(&field.name), &why)),
        };
        let name = names.claim(&field.name);
        column.rename = name.rename;
        self.state_header(field, &mut column);
        if self.keys.unique.contains(&field.name) {
            column.unique = Some(true.into());
        } else if !self.keys.key.contains(&field.name) {
            let settings = &self.types.context.project.settings;
            column.targets = targets::of_column(settings, &field.groups);
        }
        let variants = self.variants(field, &column, names);
        for check in checks {
            let condition = check.condition(&name.in_rust);
            let rule = self.place(&check, condition, &field.name, &mut column);
            to.rules.extend(rule.map(At::from));
        }
        to.columns.push(field.name.as_str(), column);
        for (name, variant) in variants {
            to.columns.push(name, variant);
        }
    }

    /// A column that cannot have its own type keeps its text, if it lies under one plain title.
    fn column(
        &mut self,
        field: &BeanField,
        title: Option<&Title>,
    ) -> Result<(WrittenColumn, Vec<Check>), Text> {
        let format = title.and_then(|title| title.tags.get("format"));
        let why = match (self.conceded.columns.get(&field.name), format) {
            (Some(ColumnFallback::LeftOut(why)), _) => return Err(why.clone()),
            (Some(ColumnFallback::AsText(why)), _) => why.clone(),
            (None, Some(format @ ("lite" | "lua"))) => wording::foreign_format(format),
            (None, _) => match self.types.field(field, title, self.role_of(field)) {
                Ok(mut translated) => {
                    if format == Some("json") {
                        translated.value.flow = Some(false);
                    }
                    return Ok((translated.value, translated.checks));
                }
                Err(why) => why,
            },
        };
        let Some(column) = title.and_then(as_text) else {
            return Err(why);
        };
        self.remark(wording::read_as_text(&self.name_of(&field.name), &why));
        let doc = field.doc.clone();
        Ok((WrittenColumn { doc, ..column }, Vec::new()))
    }

    fn role_of(&self, field: &BeanField) -> FieldRole {
        if self.keys.all_columns().contains(&field.name) {
            FieldRole::Key
        } else {
            FieldRole::Value
        }
    }

    /// A sheet may have a field's alias in place of its name.
    fn state_header(&mut self, field: &BeanField, column: &mut WrittenColumn) {
        self.read_titles.push(field.name.clone());
        if self.root.child(&field.alias).is_none() || self.sheets.all_have(&field.name) {
            return;
        }
        self.read_titles.push(field.alias.clone());
        if self.root.child(&field.name).is_none() {
            column.header = Some(WrittenHeader::One(field.alias.clone()).into());
        } else {
            column.aliases = Some(Many::one(&field.alias).into());
            column.allow = Some(Many::one(Rule::AliasedColumn.name()));
        }
    }

    /// The title `name@en` is a column of its own, `name_en`.
    fn variants(
        &mut self,
        field: &BeanField,
        column: &WrittenColumn,
        names: &mut FieldNames,
    ) -> Vec<(String, WrittenColumn)> {
        let mut variants = Vec::new();
        let start = format!("{}@", field.name);
        for title in &self.root.children {
            if !title.name.starts_with(&start) {
                continue;
            }
            let mut name = title.name.replace('@', "_");
            if self.root.child(&name).is_some() {
                name.clone_from(&title.name);
            }
            let why = match self.conceded.columns.get(&name) {
                Some(ColumnFallback::AsText(why) | ColumnFallback::LeftOut(why)) => why.clone(),
                None if !self.sheets.all_have(&title.name) => wording::variant_not_everywhere(),
                None => {
                    let variant = WrittenColumn {
                        header: Some(WrittenHeader::One(title.name.clone()).into()),
                        rename: names.claim(&name).rename,
                        aliases: None,
                        unique: None,
                        file: None,
                        ..column.clone()
                    };
                    self.read_titles.push(title.name.clone());
                    variants.push((name, variant));
                    continue;
                }
            };
            self.remark(wording::left_out(&self.name_of(&title.name), &why));
        }
        variants
    }

    /// States a check in its column if it can be, and otherwise gives its rule.
    fn place(
        &mut self,
        check: &Check,
        condition: String,
        name: &str,
        column: &mut WrittenColumn,
    ) -> Option<WrittenRule> {
        let full_name = self.name_of(name);
        let fallback = self.conceded.checks.get(&condition);
        let mut form = check.form;
        match fallback {
            Some(CheckFallback::LeftOut(why)) => {
                self.remark(wording::setting_left_out(&full_name, &check.validator, why));
                return None;
            }
            Some(CheckFallback::Warning(place)) => {
                self.remark(wording::check_is_warning(
                    &full_name,
                    &check.validator,
                    place,
                ));
            }
            None => {
                if let Some(interval) = check.as_bounds() {
                    column.min = literal(&interval.low);
                    column.max = literal(&interval.high);
                    form = CheckForm::Bounds;
                }
            }
        }
        self.checks.push(PlacedCheck {
            column: name.to_owned(),
            field: check.field.clone(),
            condition: condition.clone(),
            form,
            is_warning: fallback.is_some(),
        });
        matches!(form, CheckForm::Rule | CheckForm::ReferenceRule).then(|| WrittenRule {
            assert: Some(condition.into()),
            message: Some(format!("{}: {}", check.field.short(), check.validator)),
            level: fallback.map(|_| Level::Warning),
            group_by: None,
        })
    }

    fn name_of(&self, column: &str) -> FullName {
        FullName::new(self.table.as_str(), column)
    }

    fn remark(&mut self, remark: Text) {
        self.types.context.remark(remark);
    }
}

/// A column that holds the text of each cell under a title.
fn as_text(title: &Title) -> Option<WrittenColumn> {
    if title.is_band() {
        return None;
    }
    let mut syntax = TypeSyntax::named("String");
    if title.columns.len() > 1 {
        syntax = TypeSyntax::vec(syntax);
    }
    if title.has_rows {
        syntax = TypeSyntax::vec(syntax);
    }
    Some(WrittenColumn {
        rows: title.has_rows.then(|| true.into()),
        ..WrittenColumn::of(syntax)
    })
}

fn literal(bound: &Bound<String>) -> Option<At<Literal>> {
    match bound {
        Bound::Included(number) => Some(Literal(number.clone()).into()),
        Bound::Excluded(_) | Bound::Unbounded => None,
    }
}
