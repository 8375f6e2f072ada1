//! A table's columns in the project file, with the structs that they need, each under a free name.

use std::collections::HashMap;

use super::types::cell_type;
use crate::infer::headers::NUMBER_PLACEHOLDER;
use crate::infer::hypothesis::{
    ColumnPosition, DEFAULT_SEPARATOR, InferredColumn, InferredField, InferredSchema,
    InferredShape, InferredTable, InferredType, StructMember,
};
use crate::infer::names::{TakenFieldNames, TakenTypeNames, column_name};
use crate::infer::wording;
use crate::schema::document::{
    Many, Named, TypeSyntax, WrittenColumn, WrittenColumns, WrittenHeader, WrittenStruct,
};
use crate::schema::naming::{bare, camel, snake};

/// The functions that every generated table has, which no accessor may be named after.
const TABLE_FUNCTIONS: &[&str] = &["all", "get"];

/// What a struct is called after if its first header has no word.
const NAMELESS_STRUCT: &str = "group";

#[derive(Default)]
pub(super) struct NamedColumns {
    pub(super) written: WrittenColumns,
    /// The name that each column was given, unless it is in a struct.
    pub(super) names: HashMap<ColumnPosition, String>,
}

pub(super) struct ColumnWriter<'a> {
    schema: &'a InferredSchema,
    table: &'a InferredTable,
    type_names: &'a mut TakenTypeNames,
    structs: &'a mut Named<WrittenStruct>,
    accessors: TakenFieldNames,
    columns: NamedColumns,
}

impl<'a> ColumnWriter<'a> {
    pub(super) fn new(
        schema: &'a InferredSchema,
        table: &'a InferredTable,
        type_names: &'a mut TakenTypeNames,
        structs: &'a mut Named<WrittenStruct>,
    ) -> Self {
        Self {
            schema,
            table,
            type_names,
            structs,
            accessors: TakenFieldNames::of(TABLE_FUNCTIONS),
            columns: NamedColumns::default(),
        }
    }

    pub(super) fn write(mut self) -> NamedColumns {
        for field in &self.table.fields {
            match field {
                InferredField::Plain(position) => {
                    let ty = self.type_of_any_cell(*position);
                    self.add_column(*position, ty);
                }
                InferredField::Array(position) => {
                    let length = self.table.column(*position).cols.len();
                    let ty = TypeSyntax::array(self.type_of_any_cell(*position), length);
                    self.add_column(*position, ty);
                }
                InferredField::List(position) => {
                    let element = cell_type(self.table.column(*position), self.schema);
                    self.add_column(*position, TypeSyntax::vec(element));
                }
                InferredField::StructList(members) => self.add_struct_list(members),
            }
        }
        self.columns
    }

    /// The type of a column's cells, the vacant ones included.
    fn type_of_any_cell(&self, position: ColumnPosition) -> TypeSyntax {
        let column = self.table.column(position);
        let ty = cell_type(column, self.schema);
        if column.is_optional {
            TypeSyntax::option(ty)
        } else {
            ty
        }
    }

    fn add_column(&mut self, position: ColumnPosition, ty: TypeSyntax) {
        let table = self.table;
        let column = table.column(position);
        let name = self.accessors.claim(&column_name(&column.header));
        let mut written = self.written_column(column, ty);
        written.rename = self.claim_union_name(column, &table.name, &name);
        if name != column.header {
            written.header = Some(WrittenHeader::One(column.header.clone()).into());
        }
        self.columns.written.push(name.as_str(), written);
        self.columns.names.insert(position, name);
    }

    /// Makes `rewards = Vec<QuestReward>` of `reward1_item, reward1_count, reward2_item` and so on.
    fn add_struct_list(&mut self, members: &[StructMember]) {
        let table = self.table;
        let subject = subject_of(&table.column(members[0].column).header);
        let wanted_name = format!("{} {subject}", table.name);
        let struct_name = self.type_names.claim_first_free(&[&wanted_name]);

        let mut written = WrittenStruct::default();
        let mut headers = Named::default();
        let mut field_names = TakenFieldNames::default();
        for member in members {
            let column = table.column(member.column);
            let name = field_names.claim(&member_name(&column.header, &subject));
            let mut field = self.written_column(column, self.member_type(member));
            field.rename = self.claim_union_name(column, &struct_name, &name);
            headers.push(name.as_str(), column.header.as_str());
            written.fields.push(name, field);
        }

        let list = WrittenColumn {
            header: Some(WrittenHeader::ByField(headers).into()),
            ..WrittenColumn::of(TypeSyntax::vec(TypeSyntax::named(&struct_name)))
        };
        let name = self.accessors.claim(&plural(subject));
        self.columns.written.push(name, list);
        self.structs.push(struct_name, written);
    }

    fn member_type(&self, member: &StructMember) -> TypeSyntax {
        if member.is_optional {
            self.type_of_any_cell(member.column)
        } else {
            cell_type(self.table.column(member.column), self.schema)
        }
    }

    /// The keys that a column of a table and a field of a struct have in common.
    fn written_column(&self, column: &InferredColumn, ty: TypeSyntax) -> WrittenColumn {
        let mut written = WrittenColumn {
            doc: self.table.sheet.description(column.cols[0]),
            comment_after: column.doubt.as_ref().map(wording::column_doubt),
            ..WrittenColumn::of(ty)
        };
        if let InferredShape::List { separator } = column.shape
            && separator != DEFAULT_SEPARATOR
        {
            written.separator = Some(Many(vec![Many::one(separator)]).into());
        }
        if !column.nulls.is_empty() {
            written.nulls = Some(Many::of(column.nulls.iter().copied()));
        }
        written
    }

    /// A `Ref<A, B>` is generated as an enum that is named after its owner and its column. This takes
    /// that name, and gives a `rename` for the column if it was not free.
    fn claim_union_name(
        &mut self,
        column: &InferredColumn,
        owner: &str,
        name: &str,
    ) -> Option<String> {
        if !matches!(&column.ty, InferredType::Ref(tables) if tables.len() > 1) {
            return None;
        }
        let owner = camel(owner);
        let mut free = name.to_owned();
        while !self.type_names.claim(&format!("{owner}{}", camel(&free))) {
            free.push_str("_row");
        }
        (free != name).then_some(free)
    }
}

/// The first word of a numbered header: `reward` for `rewardItem{}`.
fn subject_of(header: &str) -> String {
    let before_number = header.split(NUMBER_PLACEHOLDER).next().unwrap_or_default();
    let name = snake(&column_name(before_number));
    let first_word = bare(&name).split('_').find(|word| !word.is_empty());
    first_word.unwrap_or(NAMELESS_STRUCT).to_owned()
}

/// A header without its struct's subject: `count` for `reward{}_count`.
fn member_name(header: &str, subject: &str) -> String {
    let name = snake(&column_name(header));
    let name = bare(&name);
    match name.strip_prefix(&format!("{subject}_")) {
        Some(rest) if !rest.is_empty() => rest.to_owned(),
        _ => name.to_owned(),
    }
}

fn plural(word: String) -> String {
    if word.ends_with('s') || !word.is_ascii() {
        word
    } else {
        word + "s"
    }
}
