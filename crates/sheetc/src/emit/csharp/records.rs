//! Structs as records, and unions and `by` columns as records that hold one for each variant.

use super::file::CSharpFile;
use super::identifiers::{
    RECORD_MEMBERS, claim_member, claim_variable, class_scope, member_name, type_name,
};
use super::syntax::{block, doc, inheriting, quoted, summary};
use super::types::type_of;
use crate::emit::identifiers::Scope;
use crate::emit::model::{ChoiceModel, FieldModel, ModelName, StructModel, TypeModel, UnionModel};

/// What the payload of a `by` column's case is named after.
const PAYLOAD: &str = "value";

/// A struct, a union's variant or a case.
pub(super) struct Record<'m> {
    pub(super) identifier: String,
    /// A sentence in XML.
    origin: String,
    pub(super) parts: Vec<Part<'m>>,
}

/// A field, or the payload of a case.
pub(super) struct Part<'m> {
    pub(super) code_name: &'m str,
    pub(super) ty: &'m TypeModel,
    doc: Option<&'m str>,
    /// A sentence in XML.
    origin: String,
}

/// `class` is the identifier of the struct itself.
pub(super) fn of_struct<'m>(structure: &'m StructModel, class: &str) -> Record<'m> {
    Record {
        identifier: class.to_owned(),
        origin: format!("The struct {}.", quoted(&structure.name.name)),
        parts: structure.fields.iter().map(of_field).collect(),
    }
}

/// `class` is the identifier of the record that holds the variants.
pub(super) fn of_union<'m>(union: &'m UnionModel, class: &str) -> Vec<Record<'m>> {
    let mut scope = class_scope(RECORD_MEMBERS);
    let mut records = Vec::new();
    for variant in &union.variants {
        let parts = variant.fields.iter().map(of_field).collect();
        records.push(of_variant(&mut scope, class, &variant.name, parts));
    }
    records
}

/// `class` is the identifier of the record that holds the cases.
pub(super) fn of_choice<'m>(choice: &'m ChoiceModel, class: &str) -> Vec<Record<'m>> {
    let mut scope = class_scope(RECORD_MEMBERS);
    let mut records = Vec::new();
    for case in &choice.cases {
        let parts = case.payload.iter().map(of_payload).collect();
        records.push(of_variant(&mut scope, class, &case.name, parts));
    }
    records
}

fn of_variant<'m>(scope: &mut Scope, class: &str, name: &str, parts: Vec<Part<'m>>) -> Record<'m> {
    Record {
        identifier: claim_member(scope, class, type_name(name)),
        origin: format!("The variant {}.", quoted(name)),
        parts,
    }
}

fn of_field(field: &FieldModel) -> Part<'_> {
    Part {
        code_name: &field.code_name,
        ty: &field.ty,
        doc: field.doc.as_deref(),
        origin: format!("The field {}.", quoted(&field.name)),
    }
}

fn of_payload(ty: &TypeModel) -> Part<'_> {
    Part {
        code_name: PAYLOAD,
        ty,
        doc: None,
        origin: "The cell's value.".to_owned(),
    }
}

pub(super) fn define_struct(file: &mut CSharpFile<'_>, structure: &StructModel) {
    let record = of_struct(structure, &file.defined(&structure.name));
    doc(&mut file.code, structure.doc.as_deref(), &record.origin);
    define_record(file, &record, None);
}

pub(super) fn define_union(file: &mut CSharpFile<'_>, union: &UnionModel) {
    let origin = format!("The union {}.", quoted(&union.name.name));
    doc(&mut file.code, union.doc.as_deref(), &origin);
    let variants = of_union(union, &file.defined(&union.name));
    define_variants(file, &union.name, &variants);
}

pub(super) fn define_choice(file: &mut CSharpFile<'_>, choice: &ChoiceModel) {
    let origin = format!("A value whose type {} picks.", quoted(&choice.selector));
    doc(&mut file.code, choice.doc.as_deref(), &origin);
    let cases = of_choice(choice, &file.defined(&choice.name));
    define_variants(file, &choice.name, &cases);
}

fn define_variants(file: &mut CSharpFile<'_>, name: &ModelName, variants: &[Record<'_>]) {
    let class = file.defined(name);
    block(&mut file.code, format!("public abstract record {class}"));
    file.code.line(format!("private {class}() {{ }}"));
    file.hiding = variants.iter().map(|it| it.identifier.clone()).collect();
    for variant in variants {
        summary(&mut file.code, &variant.origin);
        define_record(file, variant, Some(&class));
    }
    file.code.close("}");
}

/// A part as its record declares it.
struct Property {
    name: String,
    parameter: String,
    ty: String,
}

fn define_record(file: &mut CSharpFile<'_>, record: &Record<'_>, base: Option<&str>) {
    let properties = properties(file, record);
    let referring = referring_properties(record, &properties);
    let composite = file.builtin("IComposite");
    let mut bases = Vec::from_iter(base.map(str::to_owned));
    bases.extend((!referring.is_empty()).then(|| composite.clone()));
    let class = &record.identifier;
    let head = format!("public sealed record {class}{}", inheriting(&bases));
    if properties.is_empty() {
        file.code.line(head + ";");
        return;
    }
    block(&mut file.code, head);
    define_constructor(file, class, &properties);
    for (part, Property { name, ty, .. }) in record.parts.iter().zip(&properties) {
        // A variant inherits the names of the others.
        let new = if file.hiding.contains(name) {
            "new "
        } else {
            ""
        };
        doc(&mut file.code, part.doc, &part.origin);
        file.code
            .line(format!("public {new}{ty} {name} {{ get; }}"));
    }
    if !referring.is_empty() {
        let parts = format!("new object?[] {{ {} }}", referring.join(", "));
        file.code.gap();
        file.code
            .line(format!("object?[] {composite}.Parts() => {parts};"));
    }
    file.code.close("}");
}

fn properties(file: &CSharpFile<'_>, record: &Record<'_>) -> Vec<Property> {
    let mut members = class_scope(RECORD_MEMBERS);
    let mut parameters = Scope::reserving([]);
    let mut properties = Vec::new();
    for part in &record.parts {
        let wanted = member_name(part.code_name);
        properties.push(Property {
            name: claim_member(&mut members, &record.identifier, wanted),
            parameter: claim_variable(&mut parameters, part.code_name),
            ty: type_of(file, part.ty),
        });
    }
    properties
}

/// The properties in which a back reference may find rows.
fn referring_properties<'p>(record: &Record<'_>, properties: &'p [Property]) -> Vec<&'p str> {
    let refers = |ty: &TypeModel| !ty.referred_tables().is_empty();
    let parts = record.parts.iter().zip(properties);
    let referring = parts.filter(|(part, _)| part.ty.contains(&refers));
    referring.map(|(_, it)| it.name.as_str()).collect()
}

fn define_constructor(file: &mut CSharpFile<'_>, class: &str, properties: &[Property]) {
    let parameters = properties.iter();
    let parameters = Vec::from_iter(parameters.map(|it| format!("{} {}", it.ty, it.parameter)));
    let code = &mut file.code;
    summary(code, "Makes one from its parts.");
    block(code, format!("public {class}({})", parameters.join(", ")));
    for property in properties {
        // Hangul has no capitals to keep a property apart from a parameter.
        let is_hidden = properties.iter().any(|it| it.parameter == property.name);
        let this = if is_hidden { "this." } else { "" };
        code.line(format!("{this}{} = {};", property.name, property.parameter));
    }
    code.close("}");
}
