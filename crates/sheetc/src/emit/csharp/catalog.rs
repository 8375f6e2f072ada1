//! The class of a loaded catalog, and for each module the class that holds its tables.

use super::columns::ColumnReaders;
use super::file::CSharpFile;
use super::identifiers::{claim_member, class_scope};
use super::names::{CATALOG, Names, TypeName};
use super::package::Source;
use super::syntax::{block, doc, quoted, summary};
use crate::emit::identifiers::Scope;
use crate::emit::model::{DefinitionModel, Model, ModuleModel, TableKind, TableModel};
use crate::emit::pack::schema_hash;

const CATALOG_MEMBERS: &[&str] = &["Load", "SchemaHash", "SharedHash"];

/// A table or a module, as a property.
struct Property<'m> {
    name: String,
    ty: String,
    /// The expression that makes it from the loader.
    value: String,
    doc: Option<&'m str>,
    /// A sentence in XML.
    origin: String,
}

/// The catalog's file, and then those of the modules that have tables.
pub(super) fn sources(model: &Model<'_>, names: &Names) -> Vec<Source> {
    let mut catalog = CSharpFile::new(model, names, &names.catalog);
    let mut scope = class_scope(CATALOG_MEMBERS);
    let mut properties = Vec::new();
    let mut sources = Vec::new();
    for module in &model.modules {
        let Some(name) = &module.name else {
            properties.extend(table_properties(&catalog, module, &mut scope, CATALOG));
            continue;
        };
        if tables(module).next().is_none() {
            continue;
        }
        let holder = names.holder(name);
        let origin = format!("The tables of {}.", quoted(name));
        sources.push(holder_source(model, names, module, holder, &origin));
        let wanted = holder.module.clone().unwrap_or_default();
        properties.push(Property {
            name: claim_member(&mut scope, CATALOG, wanted),
            ty: catalog.spell(holder),
            value: "new(pack)".to_owned(),
            doc: None,
            origin,
        });
    }
    define_catalog(&mut catalog, &properties);
    sources.insert(0, catalog.finish());
    sources
}

fn tables(module: &ModuleModel) -> impl Iterator<Item = &TableModel> {
    module.definitions.iter().filter_map(|it| match it {
        DefinitionModel::Table(table) => Some(&**table),
        _ => None,
    })
}

fn table_properties<'m>(
    file: &CSharpFile<'_>,
    module: &'m ModuleModel,
    scope: &mut Scope,
    class: &str,
) -> Vec<Property<'m>> {
    let readers = ColumnReaders {
        model: file.model,
        names: file.names,
        receiver: "pack.",
    };
    let mut properties = Vec::new();
    for table in tables(module) {
        let names = file.names.of(&table.name);
        let rows = readers.rows(table.id);
        let (ty, value) = match table.kind {
            TableKind::Singleton => (&names.own, format!("{rows}[0]")),
            _ => (&names.companion, format!("new({rows})")),
        };
        properties.push(Property {
            name: claim_member(scope, class, names.own.identifier.clone()),
            ty: file.spell(ty),
            value,
            doc: table.doc.as_deref(),
            origin: format!("The table {}.", quoted(&table.path)),
        });
    }
    properties
}

fn holder_source(
    model: &Model<'_>,
    names: &Names,
    module: &ModuleModel,
    holder: &TypeName,
    about: &str,
) -> Source {
    let mut file = CSharpFile::new(model, names, holder);
    let class = &holder.identifier;
    let properties = table_properties(&file, module, &mut class_scope(&[]), class);
    let loader = file.builtin("Loader");
    let code = &mut file.code;
    summary(code, about);
    block(code, format!("public sealed partial class {class}"));
    block(code, format!("internal {class}({loader} pack)"));
    end_constructor(&mut file, &properties);
    file.code.close("}");
    file.finish()
}

fn define_catalog(file: &mut CSharpFile<'_>, properties: &[Property<'_>]) {
    let hash = format!("0x{:016X}", schema_hash(file.model));
    let loader = file.builtin("Loader");
    let code = &mut file.code;
    summary(code, "The tables of one pack, which any thread may read.");
    block(code, format!("public sealed partial class {CATALOG}"));
    let about = "The hash of the tables and types. A pack must have the same one.";
    summary(code, about);
    code.line(format!("public const ulong SchemaHash = {hash};"));
    code.gap();
    block(code, format!("private {CATALOG}({loader} pack)"));
    code.line("SharedHash = pack.SharedHash;");
    end_constructor(file, properties);
    let about = "The hash of the data that every target receives.";
    summary(&mut file.code, about);
    file.code.line("public ulong SharedHash { get; }");
    define_load(file);
    file.code.close("}");
}

fn define_load(file: &mut CSharpFile<'_>) {
    let bytes = file.platform("ReadOnlyMemory<byte>");
    let loader = file.builtin("Loader");
    let exception = file.builtin("LoadException");
    let code = &mut file.code;
    let about = "Checks a whole pack, and gives a catalog of its own that never changes.";
    summary(code, about);
    let cause = "The pack is damaged, or was made for other types.";
    code.line(format!(
        "/// <exception cref=\"{exception}\">{cause}</exception>"
    ));
    code.line(format!(
        "public static {CATALOG} Load({bytes} pack) => new(new {loader}(pack));"
    ));
}

/// Sets the properties, closes the constructor, and declares them after it.
fn end_constructor(file: &mut CSharpFile<'_>, properties: &[Property<'_>]) {
    let code = &mut file.code;
    for Property { name, value, .. } in properties {
        code.line(format!("{name} = {value};"));
    }
    code.close("}");
    for property in properties {
        let Property { name, ty, .. } = property;
        doc(code, property.doc, &property.origin);
        code.line(format!("public {ty} {name} {{ get; }}"));
    }
}
