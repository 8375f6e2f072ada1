//! An output's `derives` and `dependencies`.

use super::findings::SchemaFindings;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::schema::RustSettingMistake;
use crate::schema::document::{At, CodeLanguage, DependencyKeys, WrittenOutput};
use crate::schema::model::{
    Dependency, Derive, DeriveRequest, DerivingTypes, ExtraDerives, Schema, Type, TypeKind,
};
use crate::schema::naming::is_keyword;
use crate::schema::parse::ParsedFile;
use crate::schema::source_text::SourceText;
use crate::suggest::closest;

/// The crates that a generated crate has without being told.
const OWN_CRATES: &[&str] = &["core", "std", "alloc", "serde"];

/// Words that are not among the keywords because they cannot be raw identifiers either.
const PATH_WORDS: &[&str] = &["self", "Self", "super", "crate", "_"];

/// A target takes each of the two settings from `[rust]` unless it states its own.
pub(super) fn add_derives(schema: &mut Schema, main: &ParsedFile, findings: &mut SchemaFindings) {
    let unstated = WrittenOutput::default();
    let whole = main.document.rust.as_deref().unwrap_or(&unstated);
    let all_written = std::iter::once(whole).chain(main.document.targets.values());
    let resolver = DeriveResolver {
        whole,
        type_names: type_names(schema),
        struct_names: struct_names(schema),
        source: &main.source,
    };
    for (output, written) in schema.outputs.iter_mut().zip(all_written) {
        if output.language == CodeLanguage::Rust {
            output.derives = resolver.resolve(written, findings);
        }
    }
}

/// Every table and type, as a key of `derives` names it.
fn type_names(schema: &Schema) -> Vec<String> {
    let columns = schema.tables.iter().flat_map(|table| &table.columns);
    let types = schema.types.iter().chain(columns.map(|column| &column.ty));
    let tables = schema.tables.iter();
    let table_items = tables.flat_map(|table| std::iter::once(&table.item).chain(&table.row_enum));
    let type_items = types.flat_map(Type::all).filter_map(Type::item);
    table_items
        .chain(type_items)
        .map(|item| item.joined("::"))
        .collect()
}

fn struct_names(schema: &Schema) -> Vec<String> {
    let structs = schema
        .types
        .iter()
        .filter(|ty| matches!(ty, Type::Record(_)));
    structs
        .filter_map(Type::item)
        .map(|item| item.joined("::"))
        .collect()
}

struct DeriveResolver<'a> {
    whole: &'a WrittenOutput,
    type_names: Vec<String>,
    struct_names: Vec<String>,
    source: &'a SourceText,
}

impl DeriveResolver<'_> {
    fn resolve(&self, written: &WrittenOutput, findings: &mut SchemaFindings) -> ExtraDerives {
        let dependencies = self.dependencies(written, findings);
        let stated = written.derives.as_ref().or(self.whole.derives.as_ref());
        let mut requests = Vec::new();
        for (key, paths) in stated.iter().flat_map(|named| &named.0) {
            let types = self.deriving_types(key, findings);
            for path in &paths.0 {
                let at = self.source.locate(&path.span);
                match parse_derive(path, &dependencies) {
                    Ok(Derive::Default) if self.are_no_structs(&types) => {
                        findings.report(RustSettingMistake::DefaultOfNoStruct, at);
                    }
                    Ok(derive) => requests.push(DeriveRequest {
                        types: types.clone(),
                        derive,
                    }),
                    Err(mistake) => findings.report(mistake, at),
                }
            }
        }
        ExtraDerives {
            requests,
            dependencies,
        }
    }

    /// An unknown name has a finding already.
    fn are_no_structs(&self, types: &DerivingTypes) -> bool {
        match types {
            DerivingTypes::Kind(kind) => *kind != TypeKind::Structs,
            DerivingTypes::Named(name) => {
                self.type_names.contains(name) && !self.struct_names.contains(name)
            }
        }
    }

    fn dependencies(
        &self,
        written: &WrittenOutput,
        findings: &mut SchemaFindings,
    ) -> Vec<Dependency> {
        let stated = written
            .dependencies
            .as_ref()
            .or(self.whole.dependencies.as_ref());
        let mut dependencies = Vec::new();
        for (name, written) in stated.iter().flat_map(|named| &named.0) {
            if let Some(mistake) = dependency_mistake(name, &written.0) {
                findings.report(mistake, self.source.locate(&name.span));
            }
            dependencies.push(Dependency {
                name: name.value.clone(),
                keys: written.0.clone(),
            });
        }
        dependencies
    }

    fn deriving_types(&self, key: &At<String>, findings: &mut SchemaFindings) -> DerivingTypes {
        if let Some((_, kind)) = TypeKind::BY_WORD
            .iter()
            .find(|(word, _)| *word == key.value)
        {
            return DerivingTypes::Kind(*kind);
        }
        let name = key.value.clone();
        if !self.type_names.contains(&name) {
            let words = TypeKind::BY_WORD.map(|(word, _)| word);
            let known = self.type_names.iter().map(String::as_str).chain(words);
            let fact = RustSettingMistake::UnknownDerivingType { name: name.clone() };
            let finding = Finding::new(fact, self.source.locate_part(&key.span, key));
            findings.push(finding.with_value(&name).suggesting(closest(&name, known)));
        }
        DerivingTypes::Named(name)
    }
}

fn dependency_mistake(name: &str, keys: &DependencyKeys) -> Option<RustSettingMistake> {
    let name = name.to_owned();
    if !is_identifier(&crate_name(&name)) || OWN_CRATES.contains(&name.as_str()) {
        return Some(RustSettingMistake::IllegalDependency { name });
    }
    let places = [&keys.version, &keys.path, &keys.git];
    let has_source = places.iter().any(|it| it.is_some()) || keys.workspace == Some(true);
    (!has_source).then_some(RustSettingMistake::DependencyWithoutSource { name })
}

fn parse_derive(path: &str, dependencies: &[Dependency]) -> Result<Derive, RustSettingMistake> {
    let steps: Vec<&str> = path
        .strip_prefix("::")
        .unwrap_or(path)
        .split("::")
        .collect();
    let not_a_derive = RustSettingMistake::NotADerive {
        path: path.to_owned(),
    };
    if !steps.iter().all(|step| is_identifier(step)) {
        return Err(not_a_derive);
    }
    match steps[..] {
        ["serde", .., "Serialize" | "Deserialize"] => Ok(Derive::Serde),
        [name] | ["core" | "std", .., name] => standard_derive(name).ok_or(not_a_derive),
        [first, ..] if OWN_CRATES.contains(&first) => Err(not_a_derive),
        [first, ..] if !dependencies.iter().any(|it| crate_name(&it.name) == first) => {
            let name = first.to_owned();
            Err(RustSettingMistake::DeriveWithoutDependency { name })
        }
        _ => Ok(Derive::External(
            steps.into_iter().map(str::to_owned).collect(),
        )),
    }
}

fn standard_derive(name: &str) -> Option<Derive> {
    match name {
        "Clone" | "Copy" | "Debug" | "PartialEq" | "Eq" | "Hash" => Some(Derive::Automatic),
        "Default" => Some(Derive::Default),
        "PartialOrd" => Some(Derive::PartialOrd),
        "Ord" => Some(Derive::Ord),
        _ => None,
    }
}

/// How code names a dependency.
fn crate_name(dependency: &str) -> String {
    dependency.replace('-', "_")
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !is_keyword(text)
        && !PATH_WORDS.contains(&text)
}
