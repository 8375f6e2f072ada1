//! What each file must and may state at its top: its format, and the project's settings.

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::SettingMistake;
use crate::schema::document::FORMAT;
use crate::schema::parse::ParsedFile;

/// Returns whether every file is in a format that this version knows.
pub(super) fn check_formats(files: &[&ParsedFile], findings: &mut SchemaFindings) -> bool {
    for file in files {
        if let Some(format) = &file.document.format
            && format.value != FORMAT
        {
            let fact = SettingMistake::UnknownFormat {
                stated: format.value,
                known: FORMAT,
            };
            findings.report(fact, file.source.locate(&format.span));
            return false;
        }
    }
    true
}

/// The main file must state its format, and only it may have settings for the whole project.
pub(super) fn check_placement(
    main: &ParsedFile,
    included: &[ParsedFile],
    findings: &mut SchemaFindings,
) {
    if main.document.format.is_none() {
        findings.report(SettingMistake::NoFormat, main.source.locate(&(0..0)));
    }
    for file in included {
        let document = &file.document;
        let mut spans = Vec::new();
        spans.extend(document.include.iter().map(|include| &include.span));
        spans.extend(document.skip.iter().map(|skip| &skip.span));
        spans.extend(document.rust.iter().map(|rust| &rust.span));
        spans.extend(document.targets.names().map(|name| &name.span));
        spans.extend(document.lints.names().map(|name| &name.span));
        for span in spans {
            findings.report(SettingMistake::NotInMainFile, file.source.locate(span));
        }
    }
}
