//! Rewrites the types of a proposal, whose names mean nothing in the project file.

use crate::schema::document::{ColumnType, Document, TypeSyntax, WrittenColumn, WrittenType};

pub(super) fn single_type(column: &WrittenColumn) -> Option<&TypeSyntax> {
    match column.ty.as_deref()? {
        ColumnType::One(WrittenType::Parsed(syntax)) => Some(syntax),
        _ => None,
    }
}

/// What to put in place of a part of a type, or `None` to look inside it.
pub(super) type Replace<'a> = dyn FnMut(&TypeSyntax) -> Option<TypeSyntax> + 'a;

/// A column with some parts of its types replaced.
pub(super) fn rewritten(column: &WrittenColumn, replace: &mut Replace<'_>) -> WrittenColumn {
    let mut column = column.clone();
    let types = match column.ty.as_mut().map(|ty| &mut ty.value) {
        Some(ColumnType::One(ty)) => vec![ty],
        Some(ColumnType::ByVariant(arms)) => {
            arms.0.iter_mut().map(|(_, ty)| &mut ty.value).collect()
        }
        None => Vec::new(),
    };
    for ty in types {
        if let WrittenType::Parsed(syntax) = ty {
            *syntax = rewritten_type(syntax, replace);
        }
    }
    column
}

fn rewritten_type(ty: &TypeSyntax, replace: &mut Replace<'_>) -> TypeSyntax {
    if let Some(replacement) = replace(ty) {
        return replacement;
    }
    match ty {
        TypeSyntax::Named { path, arguments } => TypeSyntax::Named {
            path: path.clone(),
            arguments: arguments
                .iter()
                .map(|it| rewritten_type(it, replace))
                .collect(),
        },
        TypeSyntax::Array { element, length } => {
            TypeSyntax::array(rewritten_type(element, replace), *length)
        }
    }
}

/// The path of a type, which for `Vec<u32>` is `Vec` and for an array is empty.
pub(super) fn path_of(ty: &TypeSyntax) -> &[String] {
    match ty {
        TypeSyntax::Named { path, .. } => path,
        TypeSyntax::Array { .. } => &[],
    }
}

/// What a `Ref` or a `Rows` leads to.
pub(super) fn destinations(ty: &TypeSyntax) -> Option<&[TypeSyntax]> {
    match ty {
        TypeSyntax::Named { path, arguments } if *path == ["Ref"] || *path == ["Rows"] => {
            Some(arguments)
        }
        _ => None,
    }
}

/// A column that needs no other declaration: it has keys in place of references, and texts in place
/// of the proposal's enums and structs.
pub(super) fn standing_alone(column: &WrittenColumn, proposal: &Document) -> WrittenColumn {
    let text = || TypeSyntax::named("String");
    rewritten(column, &mut |ty| {
        if let TypeSyntax::Named { path, arguments } = ty
            && *path == ["Flags"]
            && arguments.len() == 1
        {
            return Some(TypeSyntax::vec(text()));
        }
        if destinations(ty).is_some() {
            return Some(key_type(ty, proposal));
        }
        is_declared(ty, proposal).then(text)
    })
}

/// Whether a type is one of a document's enums, structs or unions.
pub(super) fn is_declared(ty: &TypeSyntax, document: &Document) -> bool {
    let enums = document.enums.names();
    let mut names = enums
        .chain(document.structs.names())
        .chain(document.unions.names());
    // An enum may be called `Option`, so a type with arguments is never one of these.
    names.any(|name| *ty == TypeSyntax::named(name))
}

/// The built-in type as which the cells of a reference can be read.
pub(super) fn key_type(reference: &TypeSyntax, proposal: &Document) -> TypeSyntax {
    let destinations = destinations(reference).unwrap_or_default();
    let keys: Vec<_> = destinations.iter().map(|it| key_of(it, proposal)).collect();
    match keys[..] {
        [Some(key), ..] if keys.iter().all(|other| *other == Some(key)) => key.clone(),
        _ => TypeSyntax::named("String"),
    }
}

fn key_of<'a>(destination: &TypeSyntax, proposal: &'a Document) -> Option<&'a TypeSyntax> {
    let (name, column) = path_of(destination).split_first()?;
    let (_, table) = proposal.tables.0.iter().find(|(it, _)| it.value == *name)?;
    let column = match (column, table.key.as_ref().map(|key| &key.0[..])) {
        ([column], _) => column,
        (_, Some([key])) => &key.value,
        _ => return None,
    };
    let (_, written) = table.columns.0.iter().find(|(it, _)| it.value == *column)?;
    let ty = single_type(written)?;
    (destinations(ty).is_none() && !is_declared(ty, proposal)).then_some(ty)
}
