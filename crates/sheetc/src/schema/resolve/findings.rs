//! Where the steps report what is wrong.

use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::schema::{NameList, UnknownName};
use crate::diagnostic::{Finding, Location};
use crate::schema::document::At;
use crate::schema::source_text::SourceText;
use crate::suggest::closest;

#[derive(Default)]
pub(super) struct SchemaFindings(Vec<Finding>);

impl SchemaFindings {
    pub(super) fn push(&mut self, finding: Finding) {
        self.0.push(finding);
    }

    pub(super) fn report(&mut self, fact: impl Into<Fact>, at: Location) {
        self.push(Finding::new(fact, at));
    }

    /// The position of `name` among the `known` names. If it is none of them, that is reported.
    pub(super) fn position_among<'k>(
        &mut self,
        among: NameList,
        known: impl Iterator<Item = &'k str> + Clone,
        name: &At<String>,
        source: &SourceText,
    ) -> Option<usize> {
        let position = known.clone().position(|known| known == name.value);
        if position.is_none() {
            self.report_unknown(among, known, name, source);
        }
        position
    }

    /// Reports that `name` is none of the `known` names, with the closest as a suggestion.
    pub(super) fn report_unknown<'k>(
        &mut self,
        among: NameList,
        known: impl IntoIterator<Item = &'k str>,
        name: &At<String>,
        source: &SourceText,
    ) {
        let fact = UnknownName {
            name: name.value.clone(),
            among,
        };
        let finding = Finding::new(fact, source.locate_part(&name.span, name))
            .with_value(&name.value)
            .suggesting(closest(name, known));
        self.push(finding);
    }

    /// Whether some name was reported not to be among these.
    pub(super) fn has_unknown_name(&self, among: &NameList) -> bool {
        self.0.iter().any(|finding| {
            matches!(finding.message.fact(), Fact::UnknownName(name) if name.among == *among)
        })
    }

    /// The findings in the order of the files, each once. A key's type is resolved again for each
    /// reference to it, and a table's layout for each child, so a mistake there is met many times.
    pub(super) fn into_sorted(mut self) -> Vec<Finding> {
        self.0.sort_by(|a, b| {
            let by_place = a.location.cmp(&b.location);
            by_place.then_with(|| a.message.text().cmp(b.message.text()))
        });
        self.0.dedup();
        self.0
    }
}
