//! The few cells, or the one line of a project file, that a finding is shown in.

mod cells;
mod drawing;
mod source_line;

pub(super) use self::drawing::Snippet;
use crate::diagnostic::Finding;
use crate::load::LoadedCatalog;

pub(super) fn of(catalog: &LoadedCatalog, finding: &Finding) -> Option<Snippet> {
    match finding.location.span {
        Some(span) => source_line::draw(&catalog.schema, &finding.location, span),
        None => cells::draw(catalog, finding),
    }
}
