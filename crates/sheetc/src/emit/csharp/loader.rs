//! The class that reads this output's pack: its tables in order, and a method for each named type.

use super::columns::ColumnReaders;
use super::identifiers::claim_variable;
use super::names::{BUILTIN, CATALOG, Names, TypeName};
use super::package::Source;
use super::records::{self, Record};
use super::row_names::{BACKREFS_METHOD, COLUMNS_METHOD};
use super::rows::{own_backrefs, own_fields};
use super::syntax::{INDENT, block, string, summary};
use crate::emit::identifiers::Scope;
use crate::emit::model::{
    DefinitionModel, Model, ModelName, TableId, TableKind, TableModel, TypeModel,
};
use crate::emit::pack::pack_tables;
use crate::emit::source_text::SourceWriter;

/// What the loader calls the output's namespace, so that none of its own members hides a type.
const ALIAS: &str = "Data";

/// The variables beside those of a record's parts.
const VARIABLES: &[&str] = &["at", "count"];

pub(super) fn source(model: &Model<'_>, names: &Names) -> Source {
    let mut loader = LoaderWriter {
        model,
        names,
        readers: ColumnReaders {
            model,
            names,
            receiver: "",
        },
        code: SourceWriter::new(INDENT),
    };
    loader.define();
    Source {
        stem: format!("{BUILTIN}/Loader"),
        code: loader.code.finish(),
    }
}

struct LoaderWriter<'a> {
    model: &'a Model<'a>,
    names: &'a Names,
    readers: ColumnReaders<'a>,
    code: SourceWriter,
}

impl LoaderWriter<'_> {
    fn define(&mut self) {
        let namespace = &self.names.namespace;
        let code = &mut self.code;
        block(code, format!("namespace {namespace}.{BUILTIN}"));
        code.line(format!("using {ALIAS} = global::{namespace};"));
        summary(code, "Reads a whole pack into rows.");
        block(code, "internal sealed class Loader : PackReader");
        self.define_constructor();
        for definition in self.model.definitions() {
            self.code.gap();
            self.define_member(definition);
        }
        self.code.close("}");
        self.code.close("}");
    }

    fn define_constructor(&mut self) {
        let tables = pack_tables(self.model);
        let count = tables.len();
        self.code
            .line("public Loader(global::System.ReadOnlyMemory<byte> pack)");
        let hash = format!("{ALIAS}.{CATALOG}.SchemaHash");
        let base = format!("{INDENT}: base(pack, {hash}, tableCount: {count})");
        block(&mut self.code, base);
        for table in &tables {
            self.create_rows(table);
        }
        self.code.gap();
        self.gather_rows();
        for table in &tables {
            self.code.gap();
            self.code.line(format!("Enter({});", string(&table.path)));
            self.read_columns(table, table.id);
        }
        self.code.gap();
        self.code.line("Finish();");
        for table in self.model.tables() {
            if !own_backrefs(self.names, table).is_empty() {
                self.call(table, BACKREFS_METHOD, table.id);
            }
        }
        self.code.close("}");
    }

    fn create_rows(&mut self, table: &TableModel) {
        let class = self.defined(&table.name);
        let mut arguments = format!("{}, () => new {class}()", string(&table.path));
        if matches!(table.kind, TableKind::Singleton) {
            arguments += ", isSingleton: true";
        }
        if !table.fields.iter().any(|field| takes_bytes(&field.ty)) {
            arguments += ", hasBytes: false";
        }
        let rows = self.readers.rows(table.id);
        self.code.line(format!("{rows} = NewRows({arguments});"));
    }

    /// A `Ref<A, B>` may name an abstract table, so those come first.
    fn gather_rows(&mut self) {
        for table in self.model.tables().filter(|table| table.is_abstract()) {
            self.concat(&table.name, &table.members);
        }
        for definition in self.model.definitions() {
            if let DefinitionModel::RowUnion(union) = definition {
                self.concat(&union.name, &union.tables);
            }
        }
    }

    fn concat(&mut self, name: &ModelName, tables: &[TableId]) {
        let rows = self.readers.rows_of(name);
        let ty = self.defined(name);
        let parts = Vec::from_iter(tables.iter().map(|table| self.readers.rows(*table)));
        self.code
            .line(format!("{rows} = Concat<{ty}>({});", parts.join(", ")));
    }

    /// Reads the columns of `table`, the inherited ones first, into the rows of `concrete`.
    fn read_columns(&mut self, table: &TableModel, concrete: TableId) {
        if let Some(parent) = table.parent {
            self.read_columns(self.model.table(parent), concrete);
        }
        if !own_fields(self.model, table).is_empty() {
            self.call(table, COLUMNS_METHOD, concrete);
        }
    }

    fn call(&mut self, table: &TableModel, method: &str, on_rows: TableId) {
        let class = self.defined(&table.name);
        let rows = self.readers.rows(on_rows);
        self.code.line(format!("{class}.{method}(this, {rows});"));
    }

    fn define_member(&mut self, definition: &DefinitionModel) {
        let name = definition.name();
        let names = self.names.of(name);
        let ty = self.defined(name);
        let head = format!("public {ty}[] {}(int count)", self.readers.method(name));
        let class = &names.own.identifier;
        match definition {
            DefinitionModel::Table(_) | DefinitionModel::RowUnion(_) => {
                let rows = self.readers.rows_of(name);
                self.code.line(format!("public {ty}[] {rows} {{ get; }}"));
            }
            DefinitionModel::Enum(_) => {
                let info = aliased(&names.companion);
                self.code
                    .line(format!("{head} => Enums(count, {info}.All);"));
            }
            DefinitionModel::Struct(structure) => {
                block(&mut self.code, head);
                self.read_record(&ty, &records::of_struct(structure, class));
                self.code.close("}");
            }
            DefinitionModel::Union(union) => {
                self.read_variants(&head, &ty, &records::of_union(union, class));
            }
            DefinitionModel::Choice(choice) => {
                self.read_variants(&head, &ty, &records::of_choice(choice, class));
            }
        }
    }

    /// Each variant gets a local function, which is named after its position.
    fn read_variants(&mut self, head: &str, ty: &str, variants: &[Record<'_>]) {
        let functions = Vec::from_iter((0..variants.len()).map(|at| format!("Variant{at}")));
        let arguments = String::from_iter(functions.iter().map(|it| format!(", {it}")));
        block(&mut self.code, head);
        self.code
            .line(format!("return Unions<{ty}>(count{arguments});"));
        for (variant, function) in variants.iter().zip(functions) {
            let class = format!("{ty}.{}", variant.identifier);
            self.code.gap();
            block(&mut self.code, format!("{class}[] {function}(int count)"));
            self.read_record(&class, variant);
            self.code.close("}");
        }
        self.code.close("}");
    }

    fn read_record(&mut self, class: &str, record: &Record<'_>) {
        let mut scope = Scope::reserving(VARIABLES);
        let mut arguments = Vec::new();
        for part in &record.parts {
            let variable = claim_variable(&mut scope, part.code_name);
            let column = self.readers.of(part.ty);
            self.code.line(format!("var {variable} = {column}(count);"));
            arguments.push(format!("{variable}[at]"));
        }
        let arguments = arguments.join(", ");
        self.code.line(format!(
            "return Create(count, at => new {class}({arguments}));"
        ));
    }

    fn defined(&self, name: &ModelName) -> String {
        aliased(&self.names.of(name).own)
    }
}

fn aliased(name: &TypeName) -> String {
    format!("{ALIAS}.{}", name.path())
}

/// Whether each value of a type takes at least one byte of a pack.
fn takes_bytes(ty: &TypeModel) -> bool {
    match ty {
        TypeModel::Array { length: 0, .. } => false,
        TypeModel::Array { .. } | TypeModel::Struct(_) => ty.parts().into_iter().any(takes_bytes),
        _ => true,
    }
}
