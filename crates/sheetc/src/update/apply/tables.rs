//! Adds the new tables, each as strictly as its sheets allow without an error.

use std::collections::HashSet;

use super::draft::{Insertion, ProjectDraft};
use super::new_tables::{NewTables, new_tables};
use super::remark::{Addition, Obstacle, Remark};
use super::wording::loosened_comment;
use crate::diagnostic::{Finding, Rule};
use crate::schema::document::{Document, TypeSyntax, WrittenColumn, WrittenColumns, WrittenTable};
use crate::schema::{self, PlaceInProjectFile};
use crate::update::proposed_types::{path_of, rewritten, single_type, standing_alone};

/// A table, and perhaps one of its columns.
#[derive(PartialEq, Eq, Hash)]
struct Culprit {
    table: String,
    column: Option<String>,
}

/// The tables refer to each other, so they are tried together. Each round loosens or drops whatever
/// has an error, and so there is an end.
pub(super) fn add_tables(draft: &mut ProjectDraft<'_>, remarks: &mut Vec<Remark>) {
    let Some(mut new) = new_tables(draft) else {
        return;
    };
    let mut loosened = Vec::new();
    while !new.document.tables.is_empty() {
        drop_unused_types(&mut new.document);
        let insertion = Insertion::Declarations {
            file: draft.main.clone(),
            text: schema::print(&new.document),
        };
        let Some(tried) = draft.with([&insertion]) else {
            return leave_all_out(&new, &Obstacle::NoPlace(draft.main.clone()), remarks);
        };
        let errors = tried.errors_since(draft);
        let Some(&first) = errors.first() else {
            *draft = tried;
            break;
        };
        let mut seen = HashSet::new();
        for error in errors {
            let Some(culprit) = culprit(error, &tried, &new) else {
                continue;
            };
            let table = culprit.table.clone();
            if seen.contains(&culprit) || !new.document.tables.names().any(|it| it.value == table) {
                continue;
            }
            if loosen(&mut new, &culprit, error) {
                loosened.push((table, error.clone()));
            } else {
                let obstacle = Obstacle::Finding(Box::new(error.clone()));
                remarks.push(Remark::LeftOut(addition(&new, &table), obstacle));
                new.document
                    .tables
                    .0
                    .retain(|(name, _)| name.value != table);
            }
            seen.insert(culprit);
        }
        if seen.is_empty() {
            return leave_all_out(&new, &Obstacle::Finding(Box::new(first.clone())), remarks);
        }
    }
    for name in new.document.tables.names() {
        remarks.push(Remark::Added(addition(&new, name)));
        let own = loosened.iter().filter(|(table, _)| *table == name.value);
        remarks.extend(own.map(|(_, error)| Remark::Loosened(addition(&new, name), error.clone())));
    }
}

fn leave_all_out(new: &NewTables, obstacle: &Obstacle, remarks: &mut Vec<Remark>) {
    for name in new.document.tables.names() {
        remarks.push(Remark::LeftOut(addition(new, name), obstacle.clone()));
    }
}

fn addition(new: &NewTables, name: &str) -> Addition {
    Addition::Table {
        name: name.to_owned(),
        sheet: new.origins[name].first_sheet.clone(),
    }
}

/// The new table that an error is about, if it is about one.
fn culprit(error: &Finding, tried: &ProjectDraft<'_>, new: &NewTables) -> Option<Culprit> {
    if let Some(table) = error.table.as_deref() {
        let column = match error.rule {
            Rule::DuplicateKey => None,
            _ => error.column.as_deref(),
        };
        return new.origins.contains_key(table).then(|| Culprit {
            table: table.to_owned(),
            column: column.map(str::to_owned),
        });
    }
    let place = PlaceInProjectFile::of(
        tried.texts.get(&error.location.file)?.as_str(),
        error.line()?,
    )?;
    if let Some(table) = place.declared_in("tables") {
        return new.origins.contains_key(table).then(|| Culprit {
            table: table.to_owned(),
            column: place.column().map(str::to_owned),
        });
    }
    let groups = ["enums", "structs", "unions"];
    let ty = groups.iter().find_map(|group| place.declared_in(group))?;
    new.document.tables.0.iter().find_map(|(table, written)| {
        let (column, _) = written
            .columns
            .0
            .iter()
            .find(|(_, it)| names_in(it).contains(ty))?;
        Some(Culprit {
            table: table.value.clone(),
            column: Some(column.value.clone()),
        })
    })
}

/// Takes one step towards a table that checks nothing, and says whether there was one left.
fn loosen(new: &mut NewTables, culprit: &Culprit, error: &Finding) -> bool {
    let proposed = &new.proposal.tables.0[new.origins[&culprit.table].position].1;
    let mut tables = new.document.tables.0.iter_mut();
    let Some((_, table)) = tables.find(|(name, _)| name.value == culprit.table) else {
        return false;
    };
    let mut key = table.key.iter().flat_map(|key| &key.0);
    let lacks_key = error.rule == Rule::MissingValue
        && key.any(|it| Some(&it.value) == culprit.column.as_ref());
    if error.rule == Rule::NameCollision && table.key.is_some() && table.constants.is_none() {
        table.constants = Some(false);
    } else if (error.rule == Rule::DuplicateKey || lacks_key) && table.key.is_some() {
        table.key = None;
        table.constants = None;
    } else {
        return loosen_column(table, proposed, &new.proposal, culprit, error);
    }
    table.comments_before.push(loosened_comment(error));
    true
}

fn loosen_column(
    table: &mut WrittenTable,
    proposed: &WrittenTable,
    proposal: &Document,
    culprit: &Culprit,
    error: &Finding,
) -> bool {
    let mut columns = table.columns.0.iter();
    let Some(position) = columns.position(|(it, _)| Some(&it.value) == culprit.column.as_ref())
    else {
        return false;
    };
    let column = &mut table.columns.0[position].1.value;
    let plain = standing_alone(&proposed.columns.0[position].1, proposal);
    let Some(looser) = looser_type(column, &plain, error.rule) else {
        return false;
    };
    if without_option(&looser) == &TypeSyntax::named("String") {
        column.separator = None;
    }
    column.ty = WrittenColumn::of(looser).ty;
    column.by = None;
    column.comment_after = Some(loosened_comment(error));
    true
}

/// A column with empty cells becomes optional. Any other loses its references and enums first, which
/// gives the `plain` one, and then becomes any text.
fn looser_type(column: &WrittenColumn, plain: &WrittenColumn, rule: Rule) -> Option<TypeSyntax> {
    let text = TypeSyntax::named("String");
    let Some(ty) = single_type(column) else {
        return Some(text);
    };
    let value = without_option(ty);
    let is_optional = value != ty;
    if rule == Rule::MissingValue && !is_optional {
        return Some(TypeSyntax::option(ty.clone()));
    }
    if *value == text {
        return None;
    }
    let plain = without_option(single_type(plain)?);
    let looser = if value == plain { text } else { plain.clone() };
    Some(if is_optional {
        TypeSyntax::option(looser)
    } else {
        looser
    })
}

fn without_option(ty: &TypeSyntax) -> &TypeSyntax {
    match ty {
        TypeSyntax::Named { path, arguments } if *path == ["Option"] => {
            arguments.first().unwrap_or(ty)
        }
        _ => ty,
    }
}

/// Drops the enums, structs and unions that only a dropped table or a loosened column needed.
fn drop_unused_types(document: &mut Document) {
    let mut used = HashSet::new();
    let mut waiting: Vec<&WrittenColumns> =
        document.tables.values().map(|it| &it.columns).collect();
    while let Some(columns) = waiting.pop() {
        for name in columns.values().flat_map(|column| names_in(column)) {
            if !used.insert(name.clone()) {
                continue;
            }
            let structs = document.structs.0.iter().filter(|(it, _)| it.value == name);
            waiting.extend(structs.map(|(_, written)| &written.fields));
            let unions = document.unions.0.iter().filter(|(it, _)| it.value == name);
            waiting.extend(
                unions
                    .flat_map(|(_, it)| it.variants.values())
                    .map(|it| &it.0),
            );
        }
    }
    document
        .enums
        .0
        .retain(|(name, _)| used.contains(&name.value));
    document
        .structs
        .0
        .retain(|(name, _)| used.contains(&name.value));
    document
        .unions
        .0
        .retain(|(name, _)| used.contains(&name.value));
}

fn names_in(column: &WrittenColumn) -> HashSet<String> {
    let mut names = HashSet::new();
    rewritten(column, &mut |ty| {
        names.extend(path_of(ty).iter().cloned());
        None
    });
    names
}
