//! What each rule means, for designers.
//!
//! A file in `explanations` has three parts with `---` between them: English, Korean and an example.
//! A language has three paragraphs: the summary, what the rule means, and what to do.

use super::{Rule, Text, text};

// The parts of a file, by position.
const ENGLISH: usize = 0;
const KOREAN: usize = 1;
const EXAMPLE: usize = 2;

// The paragraphs of a language, by position.
const SUMMARY: usize = 0;
const MEANING: usize = 1;
const REMEDY: usize = 2;

impl Rule {
    /// What the rule finds, in one line.
    pub(crate) fn summary(self) -> Text {
        self.paragraph(SUMMARY)
    }

    pub(crate) fn meaning(self) -> Text {
        self.paragraph(MEANING)
    }

    /// Markdown: the files of a small project, each in a fenced block under its name.
    pub(crate) fn example(self) -> &'static str {
        self.part(EXAMPLE)
    }

    pub(crate) fn remedy(self) -> Text {
        self.paragraph(REMEDY)
    }

    /// The Markdown that follows the summary: what it means, an example, and what to do.
    pub(crate) fn explanation(self) -> Text {
        let meaning = self.meaning();
        let example = self.example();
        let remedy = self.remedy();
        text!(
            "{meaning}\n\n{example}\n\n**What to do:** {remedy}",
            "{meaning}\n\n{example}\n\n**해결 방법:** {remedy}",
            meaning,
            remedy
        )
    }

    fn part(self, at: usize) -> &'static str {
        self.explanation_file()
            .split("\n---\n")
            .nth(at)
            .unwrap_or_default()
            .trim()
    }

    fn paragraph(self, at: usize) -> Text {
        let of = |part| {
            self.part(part)
                .split("\n\n")
                .nth(at)
                .unwrap_or_default()
                .to_owned()
        };
        Text {
            en: of(ENGLISH),
            ko: of(KOREAN),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Rule;

    #[test]
    fn every_explanation_is_whole_in_both_languages() {
        let has_hangul = |text: &str| text.contains(|c| ('가'..='힣').contains(&c));
        for &rule in Rule::ALL {
            let name = rule.name();
            for paragraph in [0, 1, 2].map(|at| rule.paragraph(at)) {
                assert!(
                    !paragraph.en.is_empty() && !has_hangul(&paragraph.en),
                    "{name} lacks English"
                );
                assert!(has_hangul(&paragraph.ko), "{name} lacks Korean");
            }
            assert!(rule.part(2).ends_with("```"), "{name} lacks an example");
            assert!(
                rule.paragraph(3) == Default::default() && rule.part(3).is_empty(),
                "{name} has unread text"
            );
            assert!(
                !rule.summary().en.contains('\n') && !rule.summary().ko.contains('\n'),
                "{name}"
            );
        }
    }
}
