//! `schema.ts`: what a pack holds, in the terms of `builtin/description.ts`.

use std::collections::HashSet;

use super::file::{INDENT, TypeScriptFile, Use};
use super::names::{Finder, Names, properties};
use super::syntax::{array, string};
use crate::emit::model::{
    CaseModel, FieldModel, GroupType, LanguagesModel, Model, ModelName, ScalarType, TableId,
    TableKind, TableModel, TypeModel, UnionVariantModel,
};
use crate::emit::pack::{pack_tables, schema_hash};
use crate::emit::source_text::SourceWriter;
use crate::generated_file::GeneratedFile;

pub(super) fn file(model: &Model<'_>, names: &Names) -> GeneratedFile {
    let mut describer = Describer {
        file: TypeScriptFile::new(model, names, "schema"),
        declared: HashSet::new(),
        schema: SourceWriter::new(INDENT),
    };
    describer.describe_schema();
    let imported = if describer.declared.is_empty() {
        "Schema"
    } else {
        "Schema, Type"
    };
    let mut file = describer.file;
    file.code.gap();
    file.code.line(describer.schema.finish().trim_end());
    file.finish(&format!(
        "import type {{ {imported} }} from \"./builtin/description.js\";\n"
    ))
}

struct Describer<'a> {
    /// It gets a constant for each struct, union and choice, after those of the type's parts.
    file: TypeScriptFile<'a>,
    declared: HashSet<ModelName>,
    /// The constant that follows them all.
    schema: SourceWriter,
}

impl Describer<'_> {
    fn describe_schema(&mut self) {
        let model = self.file.model;
        self.schema.open("export const schema: Schema = {");
        self.schema
            .line(format!("hash: {:#018x}n,", schema_hash(model)));
        self.schema.open("tables: [");
        let abstract_tables = model.tables().filter(|table| table.is_abstract());
        for table in pack_tables(model).into_iter().chain(abstract_tables) {
            self.describe_table(table);
        }
        self.schema.close("],");
        self.schema.close("};");
    }

    fn describe_table(&mut self, table: &TableModel) {
        let names = self.file.names;
        let module = table.name.module.iter();
        let module = module.map(|it| names.module(Some(it)).identifier.as_str());
        let steps = module.chain([names.of_type(&table.name)]);
        self.schema.open("{");
        self.schema.line(format!("path: {},", string(&table.path)));
        self.schema
            .line(format!("at: {},", array(steps.map(string))));
        if matches!(table.kind, TableKind::Singleton) {
            self.schema.line("singleton: true,");
        }
        if table.is_abstract() {
            self.schema
                .line(format!("members: {},", self.paths(&table.members)));
        } else {
            self.describe_rows(table);
        }
        let finders = names.finders(table);
        let lookups = Vec::from_iter(finders.iter().map(|it| self.lookup(table, it)));
        self.list("lookups", lookups);
        self.schema.close("},");
    }

    fn describe_rows(&mut self, table: &TableModel) {
        let names = self.file.names;
        let row = names.of_rows(table.id);
        let columns = Vec::from_iter(table.fields.iter().map(|it| self.field(row.column(it), it)));
        self.list("columns", columns);

        let mut backrefs = Vec::new();
        for (backref, property) in table.backrefs.iter().zip(&row.backrefs) {
            let referring = backref.referring_table;
            backrefs.push(format!(
                "{{ property: {}, table: {}, through: {} }}",
                string(property),
                self.path(referring),
                self.property(referring, &backref.referring_field),
            ));
        }
        self.list("backrefs", backrefs);
        if let Some(languages) = &table.languages {
            self.describe_languages(table.id, languages);
        }
    }

    fn describe_languages(&mut self, table: TableId, languages: &LanguagesModel) {
        let source = self.property(table, &languages.source.field);
        let translations = languages.translations.iter();
        let translations = array(
            translations
                .map(|it| array([string(it.code.as_str()), self.property(table, &it.field)])),
        );
        self.schema.line(format!(
            "languages: {{ source: {source}, translations: {translations} }},"
        ));
    }

    /// A property of a table's description, with an element to a line. An empty one is left out.
    fn list(&mut self, property: &str, elements: Vec<String>) {
        if elements.is_empty() {
            return;
        }
        self.schema.open(format!("{property}: ["));
        for element in elements {
            self.schema.line(element + ",");
        }
        self.schema.close("],");
    }

    fn lookup(&self, table: &TableModel, Finder { method, lookup }: &Finder<'_>) -> String {
        let by = array(lookup.fields.iter().map(|it| self.property(table.id, it)));
        let unique = if lookup.kind.is_unique() {
            ", unique: true"
        } else {
            ""
        };
        format!("{{ method: {}, by: {by}{unique} }}", string(method))
    }

    fn field(&mut self, property: &str, field: &FieldModel) -> String {
        let name = (*field.name != *property).then(|| string(&field.name));
        array(
            [string(property), self.ty(&field.ty)]
                .into_iter()
                .chain(name),
        )
    }

    fn fields(&mut self, fields: &[FieldModel]) -> Vec<String> {
        let named = properties(fields).into_iter();
        Vec::from_iter(named.map(|(property, field)| self.field(&property, field)))
    }

    fn ty(&mut self, ty: &TypeModel) -> String {
        match ty {
            TypeModel::Unknown => unreachable!("an inferred schema is never generated"),
            TypeModel::Scalar(scalar) => string(&scalar_name(*scalar)),
            TypeModel::Text => string("String"),
            TypeModel::Enum(enumeration) => {
                let name = self.file.defined(&enumeration.name, Use::Value);
                format!("{{ enum: {name}.all }}")
            }
            TypeModel::Flags(element) => format!("{{ flags: {} }}", self.ty(element)),
            TypeModel::Option(inner) => format!("{{ option: {} }}", self.ty(inner)),
            TypeModel::List(element) => format!("{{ list: {} }}", self.ty(element)),
            TypeModel::Array { element, length } => {
                format!("{{ array: {}, length: {length} }}", self.ty(element))
            }
            TypeModel::Map { key, value } => {
                format!("{{ key: {}, value: {} }}", self.ty(key), self.ty(value))
            }
            TypeModel::Struct(it) => self.named(&it.name, "struct", |own| own.fields(&it.fields)),
            TypeModel::Union(it) => self.named(&it.name, "union", |own| own.variants(&it.variants)),
            TypeModel::Choice(it) => self.named(&it.name, "choice", |own| own.cases(&it.cases)),
            TypeModel::Row(row) => format!("{{ ref: {} }}", self.paths(row.tables())),
            TypeModel::Group(group) => self.group(group),
        }
    }

    fn variants(&mut self, variants: &[UnionVariantModel]) -> Vec<String> {
        let variants = variants.iter();
        Vec::from_iter(variants.map(|it| array([string(&it.name), array(self.fields(&it.fields))])))
    }

    fn cases(&mut self, cases: &[CaseModel]) -> Vec<String> {
        let mut described = Vec::new();
        for case in cases {
            let payload = case.payload.as_ref().map(|ty| self.ty(ty));
            described.push(array([string(&case.name)].into_iter().chain(payload)));
        }
        described
    }

    /// The name of a type's constant, which is declared at the type's first use.
    fn named(
        &mut self,
        name: &ModelName,
        kind: &str,
        describe_parts: impl FnOnce(&mut Self) -> Vec<String>,
    ) -> String {
        let names = self.file.names;
        let module = &names.module(name.module.as_ref()).identifier;
        let constant = format!("{module}${}", names.of_type(name));
        if self.declared.insert(name.clone()) {
            let parts = describe_parts(self);
            let code = &mut self.file.code;
            code.gap();
            code.open(format!("const {constant}: Type = {{"));
            code.open(format!("{kind}: ["));
            for part in parts {
                code.line(part + ",");
            }
            code.close("],");
            code.close("};");
        }
        constant
    }

    fn group(&self, group: &GroupType) -> String {
        let field = self.file.model.grouping_field(group);
        let by = self.property(group.table, field);
        format!("{{ rows: {}, by: {by} }}", self.path(group.table))
    }

    fn property(&self, table: TableId, field: &FieldModel) -> String {
        string(self.file.names.of_rows(table).column(field))
    }

    fn path(&self, table: TableId) -> String {
        string(&self.file.model.table(table).path)
    }

    fn paths(&self, tables: &[TableId]) -> String {
        array(tables.iter().map(|table| self.path(*table)))
    }
}

fn scalar_name(scalar: ScalarType) -> String {
    let name = match scalar {
        ScalarType::Int(int) => return int.to_string(),
        ScalarType::Bool => "bool",
        ScalarType::F32 => "f32",
        ScalarType::F64 => "f64",
        ScalarType::Decimal => "Decimal",
        ScalarType::Date => "Date",
        ScalarType::DateTime => "DateTime",
        ScalarType::Duration => "Duration",
    };
    name.to_owned()
}
