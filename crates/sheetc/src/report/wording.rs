//! What reports say around their findings.

use super::Summary;
use crate::diagnostic::{Finding, Severity, Text, text};
use crate::presentation::counted;

impl Summary {
    pub(crate) fn sentence(self) -> Text {
        let Self {
            errors,
            warnings,
            notes,
            tables,
            rows,
            known,
        } = self;
        let [e, w, n, t, r] = [
            (errors, "error"),
            (warnings, "warning"),
            (notes, "note"),
            (tables, "table"),
            (rows, "row"),
        ]
        .map(|(count, noun)| counted(count, noun));
        let counts = text!(
            "{e}, {w}, {n} in {t} with {r}",
            "오류 {errors}개, 경고 {warnings}개, 참고 {notes}개 (테이블 {tables}개, 행 {rows}개)"
        );
        if known == 0 {
            counts
        } else {
            counts.then(&text!(
                "{known} more are known from the baseline",
                "베이스라인에 있는 {known}개는 제외했습니다"
            ))
        }
    }
}

impl Severity {
    pub(crate) fn word(self) -> Text {
        match self {
            Self::Error => text!("error", "오류"),
            Self::Warning => text!("warning", "경고"),
            Self::Note => text!("note", "참고"),
        }
    }
}

impl Finding {
    /// Its message, followed by its suggestion.
    pub(super) fn advised(&self) -> Text {
        self.advice()
            .iter()
            .fold(self.message.text().clone(), Text::then)
    }

    /// The question that offers its suggestion.
    pub(crate) fn advice(&self) -> Option<Text> {
        let meant = crate::diagnostic::quoted(self.suggestion.as_deref()?);
        Some(text!("did you mean {meant}?", "혹시 {meant} 아닌가요?"))
    }
}
