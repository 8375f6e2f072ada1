//! Enums: their variants, numbers and aliases.

use std::collections::{HashMap, HashSet};

use super::document::{At, WrittenVariants};
use super::resolve::{DeclaringFile, Resolver};
use super::{Enum, Item, Variant, VariantId, document};
use crate::diagnostic::{quoted, text};
use crate::suggest::loose;

impl Resolver<'_> {
    pub(super) fn enumeration(
        &mut self,
        origin: &DeclaringFile<'_>,
        item: Item,
        written: &document::WrittenEnum,
    ) -> Enum {
        let values: Vec<(&At<String>, i64)> = match &written.values {
            Some(WrittenVariants::Names(names)) => names.iter().zip(0..).collect(),
            Some(WrittenVariants::Numbered(numbers)) => numbers
                .0
                .iter()
                .map(|(name, number)| (name, number.value))
                .collect(),
            None => Vec::new(),
        };
        if values.is_empty() {
            self.wrong(
                item.at.clone(),
                text!(
                    "an enum needs `values`, with at least one name",
                    "enum에는 이름이 하나 이상 든 `values`가 필요합니다"
                ),
            );
        }
        let numbered = matches!(written.values, Some(WrittenVariants::Numbered(_)));
        let mut made = Enum {
            item,
            variants: Vec::new(),
            numbered,
            spellings: Default::default(),
            loose: HashMap::new(),
        };
        let mut numbers = HashSet::new();
        for (name, number) in values {
            let shown = quoted(name);
            if name.trim().is_empty() || made.spellings.contains_key(&name.value) {
                self.wrong_at(
                    origin,
                    &name.span,
                    text!(
                        "{shown} is empty or is listed twice",
                        "{shown} 이름이 비었거나 두 번 나옵니다"
                    ),
                );
                continue;
            }
            if !numbers.insert(number) {
                self.wrong_at(
                    origin,
                    &name.span,
                    text!(
                        "{shown} has the number {number}, which an earlier variant has too",
                        "{shown}의 번호({number})를 앞의 값이 이미 쓰고 있습니다"
                    ),
                );
            }
            made.spellings
                .insert(name.value.clone(), VariantId(made.variants.len() as u32));
            made.variants.push(Variant {
                name: name.value.clone(),
                number,
                at: origin.source.locate(&name.span),
            });
        }
        let names: Vec<&str> = made
            .variants
            .iter()
            .map(|variant| variant.name.as_str())
            .collect();
        for (alias, name) in &written.aliases.0 {
            let Some(at) = self.one_of(
                origin.source,
                name,
                &names,
                &text!("one of this enum's values", "이 enum의 값"),
            ) else {
                continue;
            };
            if *made
                .spellings
                .entry(alias.value.clone())
                .or_insert(VariantId(at as u32))
                != VariantId(at as u32)
            {
                let shown = quoted(alias);
                self.wrong_at(
                    origin,
                    &alias.span,
                    text!(
                        "{shown} is already the name of another variant",
                        "{shown}: 이미 다른 값의 이름입니다"
                    ),
                );
            }
        }
        for (spelling, id) in &made.spellings {
            let shared = made.loose.entry(loose(spelling)).or_insert(Some(*id));
            *shared = shared.filter(|other| other == id);
        }
        made
    }
}
