//! A table's columns in the project file, with the structs and unions that they need, each under a
//! free name.

use std::collections::HashMap;

use super::member_names::{member_name, plural, subject_of};
use super::notation::{notation_of, state_notation};
use super::types::{cell_type, type_of_any_cell};
use crate::infer::headers::NUMBER_PLACEHOLDER;
use crate::infer::hypothesis::{
    ColumnPosition, FieldHeader, InferredColumn, InferredField, InferredSchema, InferredTable,
    InferredType, InferredValue, InferredVariant,
};
use crate::infer::names::{TakenFieldNames, TakenTypeNames, column_name};
use crate::infer::wording;
use crate::schema::Languages;
use crate::schema::document::{
    At, Document, Many, Named, TypeSyntax, WrittenColumn, WrittenColumns, WrittenHeader,
    WrittenStruct, WrittenUnion, WrittenVariantFields,
};
use crate::schema::naming::camel;

/// The functions that every generated table has, which no accessor may be named after.
const TABLE_FUNCTIONS: &[&str] = &["all", "get"];

#[derive(Default)]
pub(super) struct NamedColumns {
    pub(super) written: WrittenColumns,
    /// The name that each column was given, unless it is in a struct.
    pub(super) names: HashMap<ColumnPosition, String>,
    /// The name of the column that says which sheet a row is from.
    pub(super) origin: Option<String>,
}

pub(super) struct ColumnWriter<'a> {
    schema: &'a InferredSchema,
    table: &'a InferredTable,
    type_names: &'a mut TakenTypeNames,
    document: &'a mut Document,
}

/// A field whose type is being written.
struct FieldSite<'f> {
    field: &'f InferredField,
    /// The name of the table, the struct or the variant that has it.
    owner: &'f str,
    /// The headers of its struct's fields, where they are stated with the field.
    member_headers: Named<At<String>>,
}

impl<'a> ColumnWriter<'a> {
    pub(super) fn new(
        schema: &'a InferredSchema,
        table: &'a InferredTable,
        type_names: &'a mut TakenTypeNames,
        document: &'a mut Document,
    ) -> Self {
        Self {
            schema,
            table,
            type_names,
            document,
        }
    }

    pub(super) fn write(mut self) -> NamedColumns {
        let table = self.table;
        let mut accessors = TakenFieldNames::of(TABLE_FUNCTIONS);
        if !table.languages.is_empty() {
            accessors.claim(Languages::METHOD_NAME);
        }
        let mut columns = NamedColumns::default();
        for field in &table.fields {
            let name = accessors.claim(&field_name(field));
            let written = self.written_field(field, &table.name, &name);
            columns.written.push(name.as_str(), written);
            if let InferredValue::Cell(position) = field.value {
                columns.names.insert(position, name);
            }
        }
        if let Some(source) = table.sheets.origin {
            let name = accessors.claim(source.word());
            let written = WrittenColumn {
                from: Some(source.into()),
                ..WrittenColumn::of(TypeSyntax::named("String"))
            };
            columns
                .written
                .0
                .insert(0, (name.as_str().into(), written.into()));
            columns.origin = Some(name);
        }
        columns
    }

    fn written_field(&mut self, field: &InferredField, owner: &str, name: &str) -> WrittenColumn {
        let mut site = FieldSite {
            field,
            owner,
            member_headers: Named::default(),
        };
        let mut written = WrittenColumn::of(self.type_of(&field.value, &mut site));
        written.header = written_header(site, name).map(Into::into);
        if matches!(field.header, FieldHeader::Spanning(_)) {
            written.spans_columns = Some(true.into());
        }
        if matches!(
            field.header,
            FieldHeader::Repeated(_) | FieldHeader::OfRepeatedMembers
        ) {
            written.repeat = Some(true.into());
        }
        if matches!(field.value, InferredValue::OverRows(_)) {
            written.rows = Some(true.into());
        }
        state_notation(&mut written, &field.notation);
        let mut comments = Vec::new();
        if let Some(doubt) = field.doubt {
            comments.push(wording::layout_doubt(doubt).to_owned());
        }
        if let Some(position) = field.value.column() {
            let column = self.table.column(position);
            self.add_column_keys(&mut written, column);
            written.rename = self.claim_union_name(column, owner, name);
            comments.extend(column.doubt.as_ref().map(wording::column_doubt));
        }
        if !comments.is_empty() {
            written.comment_after = Some(comments.join("; "));
        }
        written
    }

    /// The keys that say how a column's cells are read.
    fn add_column_keys(&self, written: &mut WrittenColumn, column: &InferredColumn) {
        if column.role.lies_in_sheet() {
            written.doc = self.table.sheet().description(column.cols[0]);
        }
        state_notation(written, &notation_of(column));
        if !column.markers.is_empty() {
            let markers = column.markers.iter().map(String::as_str);
            written.nulls = Some(Many::of(column.nulls.iter().copied().chain(markers)));
        }
        if column.is_unique {
            written.unique = Some(true.into());
        }
    }

    fn type_of(&mut self, value: &InferredValue, site: &mut FieldSite<'_>) -> TypeSyntax {
        let table = self.table;
        match value {
            InferredValue::Cell(at) => type_of_any_cell(table.column(*at), self.schema),
            InferredValue::Array(at) => {
                let column = table.column(*at);
                TypeSyntax::array(type_of_any_cell(column, self.schema), column.cols.len())
            }
            InferredValue::List(at) => TypeSyntax::vec(cell_type(table.column(*at), self.schema)),
            InferredValue::Struct(fields) => self.add_struct(fields, site),
            InferredValue::StructList(fields) => TypeSyntax::vec(self.add_struct(fields, site)),
            InferredValue::Union(variants) => self.add_union(variants, site),
            InferredValue::Optional(inner) => TypeSyntax::option(self.type_of(inner, site)),
            InferredValue::OverRows(element) | InferredValue::InCell { element } => {
                TypeSyntax::vec(self.type_of(element, site))
            }
        }
    }

    /// Makes `QuestReward` of `reward1_item, reward1_count, reward2_item` and so on, or of a band.
    fn add_struct(&mut self, members: &[InferredField], site: &mut FieldSite<'_>) -> TypeSyntax {
        let struct_name = self.claim_type_name(site);
        let mut fields = if site.field.header.is_of_members() {
            self.fields_with_headers(members, &struct_name, site)
        } else {
            self.fields_by_name(members, &struct_name)
        };
        if !site.field.notation.nulls.is_empty() {
            // A `0` that means "empty" in the whole cell is a value in a field.
            for (_, member) in &mut fields.0 {
                member.value.nulls.get_or_insert(Many(Vec::new()));
            }
        }
        let written = WrittenStruct {
            fields,
            ..WrittenStruct::default()
        };
        self.document.structs.push(struct_name.as_str(), written);
        TypeSyntax::named(&struct_name)
    }

    /// The fields of a struct whose column states their headers, so that their names are free.
    fn fields_with_headers(
        &mut self,
        members: &[InferredField],
        owner: &str,
        site: &mut FieldSite<'_>,
    ) -> WrittenColumns {
        let subject = subject_of(&site.field.label);
        let mut fields = WrittenColumns::default();
        let mut names = TakenFieldNames::default();
        for member in members {
            let name = match site.field.header {
                FieldHeader::OfRepeatedMembers => names.claim(&column_name(&member.label)),
                _ => names.claim(&member_name(&member.label, &subject)),
            };
            let mut field = self.written_field(member, owner, &name);
            field.header = None;
            site.member_headers
                .push(name.as_str(), member.header.text().unwrap_or_default());
            fields.push(name, field);
        }
        fields
    }

    /// The fields of a struct or a variant that are found by their names or by their places. Each is
    /// called as the sheet calls it, and is renamed if Rust cannot follow.
    fn fields_by_name(&mut self, members: &[InferredField], owner: &str) -> WrittenColumns {
        let mut fields = WrittenColumns::default();
        let mut names = TakenFieldNames::default();
        for member in members {
            let name = member.header.text().unwrap_or(&member.label);
            let in_rust = names.claim(&column_name(name));
            let mut field = self.written_field(member, owner, &in_rust);
            field.header = None;
            if in_rust != name {
                field.rename.get_or_insert(in_rust);
            }
            fields.push(name, field);
        }
        fields
    }

    fn add_union(&mut self, variants: &[InferredVariant], site: &FieldSite<'_>) -> TypeSyntax {
        let union_name = self.claim_type_name(site);
        let mut written = WrittenUnion::default();
        for variant in variants {
            let owner = format!("{union_name}{}", camel(&variant.name));
            let fields = self.fields_by_name(&variant.fields, &owner);
            written
                .variants
                .push(variant.name.as_str(), WrittenVariantFields(fields));
        }
        self.document.unions.push(union_name.as_str(), written);
        TypeSyntax::named(&union_name)
    }

    fn claim_type_name(&mut self, site: &FieldSite<'_>) -> String {
        let label = &site.field.label;
        let own = if site.field.header.is_of_members() {
            subject_of(label)
        } else {
            column_name(label)
        };
        self.type_names
            .claim_first_free(&[&format!("{} {own}", site.owner)])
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

fn field_name(field: &InferredField) -> String {
    if field.header.is_of_members() {
        plural(subject_of(&field.label))
    } else if is_numbered_band(field) {
        plural(column_name(&field.label))
    } else {
        column_name(&field.label)
    }
}

/// Whether a field is a list with a struct under each of `reward1`, `reward2` and so on.
fn is_numbered_band(field: &InferredField) -> bool {
    matches!(field.value, InferredValue::StructList(_))
        && matches!(&field.header, FieldHeader::Named(band) if band.contains(NUMBER_PLACEHOLDER))
}

/// `None` if a field's name is enough to find it.
fn written_header(site: FieldSite<'_>, name: &str) -> Option<WrittenHeader> {
    if !site.member_headers.is_empty() {
        return Some(WrittenHeader::ByField(site.member_headers));
    }
    match &site.field.header {
        FieldHeader::Named(header)
        | FieldHeader::Spanning(header)
        | FieldHeader::Repeated(header) => {
            (header != name).then(|| WrittenHeader::One(header.clone()))
        }
        FieldHeader::Tagged { tag, values } => {
            let mut parts = Named::default();
            parts.push("tag", tag.as_str());
            parts.push("values", values.as_str());
            Some(WrittenHeader::ByField(parts))
        }
        FieldHeader::OfMembers | FieldHeader::OfRepeatedMembers | FieldHeader::Positional => None,
    }
}
