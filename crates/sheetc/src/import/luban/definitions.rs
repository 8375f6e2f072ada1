//! The enums, beans and tables that a Luban project defines, whether in XML or in sheets.

use std::collections::{HashMap, HashSet};
use std::fmt;

use indexmap::IndexMap;

use super::type_text::{LubanType, Tags, split_outside_brackets};
use crate::diagnostic::FileName;
use crate::notation::truth;
use crate::suggest::loose;

/// More ancestors than this are taken to be a circle.
const MOST_ANCESTORS: usize = 32;

/// A name with its modules, such as `item.TbItem`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FullName(String);

impl FullName {
    pub(super) fn new(module: &str, name: &str) -> Self {
        Self(format!("{module}.{name}").trim_matches('.').to_owned())
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn module(&self) -> &str {
        self.0.rsplit_once('.').map_or("", |(module, _)| module)
    }

    pub(super) fn short(&self) -> &str {
        self.0.rsplit('.').next().unwrap_or_default()
    }
}

impl fmt::Display for FullName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The attributes of an XML element, or the cells of a row by their headers.
#[derive(Default)]
pub(super) struct Attributes(HashMap<String, String>);

impl Attributes {
    pub(super) fn set(&mut self, key: &str, value: &str) {
        if !value.trim().is_empty() {
            self.0.insert(loose(key), value.trim().to_owned());
        }
    }

    /// The value under the first of some spellings that has one, or an empty text.
    pub(super) fn any_of(&self, keys: &[&str]) -> &str {
        let value = keys.iter().find_map(|key| self.0.get(&loose(key)));
        value.map_or("", String::as_str)
    }

    pub(super) fn get(&self, key: &str) -> &str {
        self.any_of(&[key])
    }

    pub(super) fn name(&self) -> &str {
        self.any_of(&["full_name", "name"])
    }

    fn doc(&self) -> Option<String> {
        self.0.get("comment").cloned()
    }

    fn groups(&self) -> Vec<String> {
        comma_separated(self.any_of(&["group", "groups"]))
    }

    /// `sep` may be an attribute or one of the `tags`.
    fn separators(&self) -> String {
        match self.get("sep") {
            "" => Tags::parse(self.get("tags")).separators().to_owned(),
            stated => stated.to_owned(),
        }
    }
}

pub(super) fn comma_separated(text: &str) -> Vec<String> {
    let pieces = text.split([',', ';']).map(str::trim);
    let filled = pieces.filter(|piece| !piece.is_empty());
    filled.map(str::to_owned).collect()
}

pub(super) struct LubanEnum {
    pub(super) name: FullName,
    pub(super) is_flags: bool,
    pub(super) separators: String,
    pub(super) doc: Option<String>,
    pub(super) items: Vec<EnumItem>,
    /// Where it is defined, if that is a sheet that a project file can name as its `source`.
    pub(super) sheet: Option<EnumSheet>,
}

#[derive(Clone)]
pub(super) struct EnumSheet {
    pub(super) file: FileName,
    pub(super) source: String,
    /// The header above those of the items, and then theirs.
    pub(super) band: String,
    pub(super) item_headers: Vec<String>,
}

pub(super) struct EnumItem {
    pub(super) name: String,
    pub(super) alias: String,
    /// A number, items joined by `|`, or nothing for the number after the last.
    pub(super) value: String,
}

impl LubanEnum {
    pub(super) fn new(module: &str, attributes: &Attributes) -> Self {
        Self {
            name: FullName::new(module, attributes.name()),
            is_flags: truth(attributes.get("flags")) == Some(true),
            separators: attributes.separators(),
            doc: attributes.doc(),
            items: Vec::new(),
            sheet: None,
        }
    }

    pub(super) fn add_item(&mut self, attributes: &Attributes) {
        self.items.push(EnumItem {
            name: attributes.name().to_owned(),
            alias: attributes.get("alias").to_owned(),
            value: attributes.get("value").to_owned(),
        });
    }
}

pub(super) struct Bean {
    pub(super) name: FullName,
    /// As it is written, or empty.
    pub(super) parent: String,
    pub(super) alias: String,
    pub(super) separators: String,
    pub(super) doc: Option<String>,
    pub(super) fields: Vec<BeanField>,
}

pub(super) struct BeanField {
    /// The bean that declares it, in whose module the names in its type are looked up.
    pub(super) bean: FullName,
    pub(super) name: String,
    pub(super) alias: String,
    pub(super) ty: LubanType,
    pub(super) groups: Vec<String>,
    pub(super) doc: Option<String>,
}

impl Bean {
    pub(super) fn new(module: &str, attributes: &Attributes) -> Self {
        Self {
            name: FullName::new(module, attributes.name()),
            parent: attributes.get("parent").to_owned(),
            alias: attributes.get("alias").to_owned(),
            separators: attributes.separators(),
            doc: attributes.doc(),
            fields: Vec::new(),
        }
    }

    /// The ways in which a cell may name it.
    pub(super) fn spellings(&self) -> Vec<String> {
        let mut spellings = vec![self.name.short().to_owned(), self.name.to_string()];
        spellings.dedup();
        if !self.alias.is_empty() {
            spellings.push(self.alias.clone());
        }
        spellings
    }

    /// A type may carry further attributes, as in `int&group=c`.
    pub(super) fn add_field(&mut self, mut attributes: Attributes) {
        let written = attributes.get("type").to_owned();
        let mut pieces = split_outside_brackets(&written, '&').into_iter();
        let mut ty = LubanType::parse(pieces.next().unwrap_or_default());
        for (key, value) in pieces.filter_map(|piece| piece.split_once('=')) {
            attributes.set(key, value);
        }
        for key in ["sep", "size", "index"] {
            if !attributes.get(key).is_empty() {
                ty.tags.set(key, attributes.get(key));
            }
        }
        for key in ["ref", "path", "range"] {
            if !attributes.get(key).is_empty() {
                ty.innermost_mut().tags.set(key, attributes.get(key));
            }
        }
        self.fields.push(BeanField {
            bean: self.name.clone(),
            name: attributes.name().to_owned(),
            alias: attributes.get("alias").to_owned(),
            ty,
            groups: attributes.groups(),
            doc: attributes.doc(),
        });
    }
}

impl BeanField {
    pub(super) fn full_name(&self) -> FullName {
        FullName::new(self.bean.as_str(), &self.name)
    }
}

pub(super) struct LubanTable {
    pub(super) name: FullName,
    pub(super) value_type: String,
    /// Whether the headers of its first sheet define its bean.
    pub(super) defines_bean: bool,
    pub(super) input: String,
    pub(super) index: String,
    pub(super) mode: String,
    pub(super) groups: Vec<String>,
    pub(super) doc: Option<String>,
}

impl LubanTable {
    pub(super) fn new(module: &str, attributes: &Attributes) -> Self {
        let defines_bean = attributes.any_of(&[
            "read_schema_from_file",
            "define_from_file",
            "define_from_excel",
        ]);
        Self {
            name: FullName::new(module, attributes.name()),
            value_type: attributes.any_of(&["value_type", "value"]).to_owned(),
            defines_bean: truth(defines_bean) == Some(true),
            input: attributes.get("input").to_owned(),
            index: attributes.get("index").to_owned(),
            mode: attributes.get("mode").to_lowercase(),
            groups: attributes.groups(),
            doc: attributes.doc(),
        }
    }
}

#[derive(Default)]
pub(super) struct Definitions {
    pub(super) enums: IndexMap<FullName, LubanEnum>,
    pub(super) beans: IndexMap<FullName, Bean>,
    pub(super) tables: IndexMap<FullName, LubanTable>,
    /// The tables that each `refgroup` stands for.
    pub(super) ref_groups: HashMap<String, Vec<String>>,
    /// The names that have more than one definition, of which the last counts.
    pub(super) repeated: Vec<FullName>,
}

pub(super) enum NamedType<'a> {
    Enum(&'a LubanEnum),
    Bean(&'a Bean),
}

impl Definitions {
    pub(super) fn add_enum(&mut self, definition: LubanEnum) {
        if let Some(earlier) = self.enums.insert(definition.name.clone(), definition) {
            self.repeated.push(earlier.name);
        }
    }

    pub(super) fn add_bean(&mut self, bean: Bean) {
        if let Some(earlier) = self.beans.insert(bean.name.clone(), bean) {
            self.repeated.push(earlier.name);
        }
    }

    pub(super) fn add_table(&mut self, table: LubanTable) {
        if let Some(earlier) = self.tables.insert(table.name.clone(), table) {
            self.repeated.push(earlier.name);
        }
    }

    pub(super) fn named_type(&self, module: &str, name: &str) -> Option<NamedType<'_>> {
        meanings(module, name).iter().find_map(|name| {
            let bean = self.beans.get(name).map(NamedType::Bean);
            bean.or_else(|| self.enums.get(name).map(NamedType::Enum))
        })
    }

    pub(super) fn bean(&self, module: &str, name: &str) -> Option<&Bean> {
        let names = meanings(module, name);
        names.iter().find_map(|name| self.beans.get(name))
    }

    pub(super) fn table(&self, module: &str, name: &str) -> Option<&LubanTable> {
        let names = meanings(module, name);
        names.iter().rev().find_map(|name| self.tables.get(name))
    }

    fn parent(&self, bean: &Bean) -> Option<&Bean> {
        if bean.parent.is_empty() {
            return None;
        }
        let names = meanings(bean.name.module(), &bean.parent);
        let mut others = names.iter().filter(|name| **name != bean.name);
        others.find_map(|name| self.beans.get(name))
    }

    /// A bean and then its ancestors.
    fn lineage<'a>(&'a self, bean: &'a Bean) -> impl Iterator<Item = &'a Bean> {
        std::iter::successors(Some(bean), |bean| self.parent(bean)).take(MOST_ANCESTORS)
    }

    /// The parent at which a bean's ancestry breaks off, because it is unknown or in a circle.
    pub(super) fn missing_ancestor<'a>(&'a self, bean: &'a Bean) -> Option<&'a str> {
        let root = self.lineage(bean).last()?;
        (!root.parent.is_empty()).then_some(&root.parent)
    }

    /// A bean's fields, the inherited ones first. Of two with one name, the first stays.
    pub(super) fn fields<'a>(&'a self, bean: &'a Bean) -> Vec<&'a BeanField> {
        let lineage: Vec<&Bean> = self.lineage(bean).collect();
        let mut names = HashSet::new();
        let fields = lineage.into_iter().rev().flat_map(|bean| &bean.fields);
        fields.filter(|field| names.insert(&field.name)).collect()
    }

    /// The descendants of a bean that have no children. Only they can be a value of its type.
    pub(super) fn leaves<'a>(&'a self, bean: &Bean) -> Vec<&'a Bean> {
        let descends = |other: &&'a Bean| self.lineage(other).skip(1).any(|b| b.name == bean.name);
        let descendants: Vec<&Bean> = self.beans.values().filter(descends).collect();
        let parents = descendants.iter().filter_map(|child| self.parent(child));
        let parents: HashSet<&FullName> = parents.map(|parent| &parent.name).collect();
        let leaves = descendants.into_iter();
        leaves.filter(|b| !parents.contains(&b.name)).collect()
    }
}

/// What a name may stand for in a module: something of that module, or else a full name.
fn meanings(module: &str, name: &str) -> [FullName; 2] {
    [FullName::new(module, name), FullName::new("", name)]
}
