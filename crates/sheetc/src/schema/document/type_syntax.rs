//! A type as the project file spells it, such as `Vec<Ref<Item>>`, with no name looked up.

use std::fmt;

/// A type's text as a tree. It displays as the project file spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TypeSyntax {
    /// `u32`, `items::Weapon` or `Map<K, V>`.
    Named {
        path: Vec<String>,
        arguments: Vec<TypeSyntax>,
    },
    /// `[f32; 3]`.
    Array {
        element: Box<TypeSyntax>,
        length: usize,
    },
}

impl TypeSyntax {
    /// A built-in type, an enum, a struct, or a table inside `Ref`.
    pub(crate) fn named(name: &str) -> Self {
        Self::generic(name, Vec::new())
    }

    pub(crate) fn generic(name: &str, arguments: Vec<Self>) -> Self {
        let path = vec![name.to_owned()];
        Self::Named { path, arguments }
    }

    /// `Table::column`, for use inside `Ref` and `Rows`.
    pub(crate) fn column(table: &str, column: &str) -> Self {
        Self::Named {
            path: vec![table.to_owned(), column.to_owned()],
            arguments: Vec::new(),
        }
    }

    pub(crate) fn option(inner: Self) -> Self {
        Self::generic("Option", vec![inner])
    }

    pub(crate) fn vec(element: Self) -> Self {
        Self::generic("Vec", vec![element])
    }

    pub(crate) fn array(element: Self, length: usize) -> Self {
        let element = Box::new(element);
        Self::Array { element, length }
    }

    pub(crate) fn map(key: Self, value: Self) -> Self {
        Self::generic("Map", vec![key, value])
    }

    /// `Ref<A>` or `Ref<A, B>`.
    pub(crate) fn reference(tables: Vec<Self>) -> Self {
        Self::generic("Ref", tables)
    }

    /// `Rows<Table::column>`.
    pub(crate) fn rows(table: &str, column: &str) -> Self {
        Self::generic("Rows", vec![Self::column(table, column)])
    }

    /// Its path, if it is a name with no arguments.
    pub(in crate::schema) fn bare_path(&self) -> Option<&[String]> {
        match self {
            Self::Named { path, arguments } if arguments.is_empty() => Some(path),
            _ => None,
        }
    }

    /// Its names, without the tables and columns inside `Ref` and `Rows`.
    pub(in crate::schema) fn value_type_names(&self) -> Vec<&str> {
        match self {
            Self::Named { path, .. } if *path == ["Ref"] || *path == ["Rows"] => Vec::new(),
            Self::Named { path, arguments } => {
                let own = path.iter().map(String::as_str);
                own.chain(arguments.iter().flat_map(Self::value_type_names))
                    .collect()
            }
            Self::Array { element, .. } => element.value_type_names(),
        }
    }

    /// Every step of every path in it.
    pub(super) fn names(&self) -> Vec<&str> {
        match self {
            Self::Named { path, arguments } => {
                let own = path.iter().map(String::as_str);
                own.chain(arguments.iter().flat_map(Self::names)).collect()
            }
            Self::Array { element, .. } => element.names(),
        }
    }
}

impl fmt::Display for TypeSyntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named { path, arguments } if arguments.is_empty() => {
                f.write_str(&path.join("::"))
            }
            Self::Named { path, arguments } => {
                let arguments: Vec<String> = arguments.iter().map(Self::to_string).collect();
                write!(f, "{}<{}>", path.join("::"), arguments.join(", "))
            }
            Self::Array { element, length } => write!(f, "[{element}; {length}]"),
        }
    }
}
