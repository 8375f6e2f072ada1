//! A resolved type as a project file would spell it, for messages.

use super::project::Schema;
use super::types::{Choice, ListKind, LookupColumns, Reference, Type};

impl Schema {
    pub(crate) fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Unknown => "?".into(),
            Type::Bool => "bool".into(),
            Type::Int(int) => int.to_string(),
            Type::F32 => "f32".into(),
            Type::F64 => "f64".into(),
            Type::Decimal => "Decimal".into(),
            Type::Text | Type::Id => "String".into(),
            Type::Date => "Date".into(),
            Type::DateTime => "DateTime".into(),
            Type::Duration => "Duration".into(),
            Type::Enum(definition) => definition.item.name.to_string(),
            Type::Option(inner) => format!("Option<{}>", self.spell(inner)),
            Type::List(ListKind::Vec, inner) => format!("Vec<{}>", self.spell(inner)),
            Type::List(ListKind::Array(length), inner) => {
                format!("[{}; {length}]", self.spell(inner))
            }
            Type::List(ListKind::Flags, inner) => format!("Flags<{}>", self.spell(inner)),
            Type::List(ListKind::Map, entry) => format!("Map<{}>", self.spell_parts(entry)),
            Type::Record(record) => match &record.item {
                Some(item) => item.name.to_string(),
                None => format!("({})", self.spell_parts(ty)),
            },
            Type::Choice(union) if union.is_union() => union.item.name.to_string(),
            Type::Choice(choice) => self.spell_choice(choice),
            Type::Ref(reference) => self.spell_reference(reference),
        }
    }

    fn spell_parts(&self, ty: &Type) -> String {
        let parts: Vec<String> = ty.parts().into_iter().map(|ty| self.spell(ty)).collect();
        parts.join(", ")
    }

    fn spell_choice(&self, choice: &Choice) -> String {
        let mut arms = Vec::new();
        for (variant, arm) in choice.selector.variants.iter().zip(&choice.arms) {
            if let Some(ty) = arm {
                arms.push(format!("{} = {}", variant.name, self.spell(ty)));
            }
        }
        format!("{{ {} }}", arms.join(", "))
    }

    fn spell_reference(&self, reference: &Reference) -> String {
        let generic = if reference.many { "Rows" } else { "Ref" };
        let destinations: Vec<String> = reference
            .destinations
            .iter()
            .map(|destination| self.spell_destination(destination))
            .collect();
        format!("{generic}<{}>", destinations.join(", "))
    }

    fn spell_destination(&self, destination: &LookupColumns) -> String {
        let table = self.table(destination.table);
        if table.key == destination.columns {
            return table.item.name.to_string();
        }
        format!("{}::{}", table.item.name, table.names(&destination.columns))
    }
}
