//! Infers the types of new columns.
//!
//! Only the project file knows where a declared table's rows are. So each new column is copied to a
//! plain sheet in memory, as are the keys that it may refer to, and inference reads those.

use std::collections::HashMap;

use super::new_columns::NewColumn;
use super::proposed_types::single_type;
use crate::diagnostic::FileName;
use crate::files::Drafts;
use crate::pipeline::{Pipeline, SchemaOrigin};
use crate::schema::document::{Document, TypeSyntax, WrittenColumn, WrittenTable};

/// The header of every stand-in's key.
const KEY: &str = "id";

pub(super) struct StandIns {
    sheets: Drafts<'static>,
    count: usize,
}

/// What inference made of the stand-ins.
pub(super) struct InferredStandIns {
    pub(super) document: Document,
    /// The position of each table in the document, by the file of its stand-in.
    tables: HashMap<FileName, usize>,
}

impl StandIns {
    pub(super) fn new() -> Self {
        Self {
            sheets: Drafts::alone(),
            count: 0,
        }
    }

    /// Adds a table that has only these keys, and gives its file.
    #[cfg(feature = "cli")]
    pub(super) fn add_keys(&mut self, table: &str, keys: impl Iterator<Item = String>) -> FileName {
        let rows = keys.map(|key| [key, String::new()]);
        self.add(table, "", rows)
    }

    /// Adds a table that has only this column, and gives its file.
    pub(super) fn add_column(&mut self, column: &NewColumn<'_>) -> FileName {
        let has_rows = column.has_rows();
        let cells = column
            .cells()
            .filter(|it| !has_rows || !it.trim().is_empty());
        let tag = letters(self.count);
        let rows = cells
            .enumerate()
            .map(|(row, cell)| [format!("{tag}_{row}"), cell.into_owned()]);
        self.add(&format!("Zz{tag}"), &column.name, rows)
    }

    /// Each sheet gets a further column with a header of its own, so that no two are taken for
    /// parts of one table.
    fn add(
        &mut self,
        name: &str,
        header: &str,
        rows: impl Iterator<Item = [String; 2]>,
    ) -> FileName {
        let tag = letters(self.count);
        self.count += 1;
        let mut csv = format!("{KEY},zz{tag},{header}\n");
        for [key, cell] in rows {
            csv += &format!("{},0,{}\n", csv_field(&key), csv_field(&cell));
        }
        let file = FileName::new(&tag).child(&format!("{name}.csv"));
        self.sheets.set(&file, csv.into_bytes().into());
        file
    }

    pub(super) fn infer(&self) -> InferredStandIns {
        let document = Pipeline::new(SchemaOrigin::AllSheets)
            .propose(&self.sheets)
            .document;
        let mut tables = HashMap::new();
        for (position, table) in document.tables.values().enumerate() {
            if let Some([source]) = table.source.as_ref().map(|sources| &sources.0[..]) {
                tables.insert(FileName::new(source), position);
            }
        }
        InferredStandIns { document, tables }
    }
}

impl InferredStandIns {
    /// The name and the keys of the table that a stand-in became.
    pub(super) fn table(&self, file: &FileName) -> Option<(&str, &WrittenTable)> {
        let (name, table) = &self.document.tables.0[*self.tables.get(file)?];
        Some((name, table))
    }

    /// The type of the column in a stand-in, with the keys that say how its cells are read.
    pub(super) fn declaration(&self, file: &FileName, column: &NewColumn<'_>) -> WrittenColumn {
        let Some(mut written) = self.plain_column(file, &column.name) else {
            return any_text(column);
        };
        written.rename = None;
        if column.has_rows() {
            let Some(element) = single_type(&written) else {
                return any_text(column);
            };
            written.ty = WrittenColumn::of(TypeSyntax::vec(element.clone())).ty;
            written.rows = Some(true.into());
        }
        column.with_header(written)
    }

    /// `None` if inference took the column for a memo, or for a part of some layout.
    fn plain_column(&self, file: &FileName, name: &str) -> Option<WrittenColumn> {
        let (_, table) = self.table(file)?;
        let (_, written) = table.columns.0.iter().find(|(it, _)| it.value == name)?;
        let is_plain = written.header.is_none() && written.rows.is_none();
        is_plain.then(|| written.value.clone())
    }
}

/// The declaration that reads whatever a column's cells hold.
pub(super) fn any_text(column: &NewColumn<'_>) -> WrittenColumn {
    let text = TypeSyntax::named("String");
    column.with_header(if column.has_rows() {
        WrittenColumn {
            rows: Some(true.into()),
            ..WrittenColumn::of(TypeSyntax::vec(text))
        }
    } else {
        WrittenColumn::of(TypeSyntax::option(text))
    })
}

fn csv_field(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A number spelt in letters, since inference sees through the digits in names.
fn letters(number: usize) -> String {
    let digits = number.to_string().into_bytes().into_iter();
    let letters: String = digits.map(|it| char::from(it - b'0' + b'a')).collect();
    format!("q{letters}")
}
