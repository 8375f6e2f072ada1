//! Binds a union whose `header` names a column for its tag and columns for its values.

use super::band::ValueHeader;
use super::binder::ColumnBinder;
use super::binding::Binding;
use super::numbered::NumberedHeaders;
use super::sought::SoughtValue;
use crate::diagnostic::Col;
use crate::schema::{HeaderPattern, ListKind, TaggedHeaders, Type};

impl<'a> ColumnBinder<'_, 'a> {
    pub(super) fn bind_tagged(
        &mut self,
        headers: &TaggedHeaders,
        value: SoughtValue<'a>,
    ) -> Binding {
        let values = headers.values.as_deref();
        let (Some(tags), Type::List(kind, element)) =
            (HeaderPattern::parse(&headers.tag), value.ty.written())
        else {
            let tag = self.bind_name(&headers.tag, &[], SoughtValue::CELL);
            return self.bind_tag_and_values(&tag, values, value);
        };
        let numbered = NumberedHeaders::new(vec![tags], &[], *kind, element);
        self.bind_numbered(&numbered, |binder, group| {
            let tag = binder.bind_pattern(&numbered, group, 0, SoughtValue::CELL);
            let values = headers.of_element(&group.label).values;
            binder.bind_tag_and_values(&tag, values.as_deref(), value)
        })
    }

    fn bind_tag_and_values(
        &mut self,
        tag: &Binding,
        values: Option<&str>,
        union: SoughtValue<'a>,
    ) -> Binding {
        let Some(values) = values else {
            return tag.clone();
        };
        match self.value_cols(values, union) {
            Some(cols) => Binding::tagged_run(tag, cols),
            None => Binding::Missing,
        }
    }

    /// The columns under one header or under numbered ones. `None` if they are reported missing.
    fn value_cols(&mut self, header: &str, union: SoughtValue<'a>) -> Option<Vec<Col>> {
        let Some(pattern) = HeaderPattern::parse(header) else {
            let Some(found) = self.find_name(header, &[]) else {
                self.missing(header);
                return None;
            };
            return Some(self.claim_cols(&found, union));
        };
        let numbered = NumberedHeaders::new(vec![pattern], &[], ListKind::Vec, &Type::Text);
        let binding = self.bind_numbered(&numbered, |binder, value| {
            match binder.claim(&value.by_pattern[0].leaves) {
                Some(leaf) => Binding::run(binder.claim_cols(&ValueHeader::Leaf(leaf), union)),
                None => Binding::Missing,
            }
        });
        binding.is_complete().then(|| binding.cols())
    }
}
