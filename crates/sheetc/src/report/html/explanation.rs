//! What a rule means, for the page to show beside a finding.

use serde_json::{Value, json};

use super::user_text::{Prose, shown_message};
use crate::diagnostic::{Language, Rule};

const CODE_FENCE: &str = "```";

pub(super) fn of(rule: Rule, language: Language) -> Value {
    json!({
        "summary": shown_message(&rule.summary(), language),
        "meaning": shown_message(&rule.meaning(), language),
        "example": listings(rule.example()),
        "remedy": shown_message(&rule.remedy(), language),
    })
}

/// The fenced blocks of some Markdown, each with the caption above it.
fn listings(markdown: &str) -> Vec<Value> {
    let mut parts = markdown.split(CODE_FENCE);
    let mut listings = Vec::new();
    while let (Some(caption), Some(fenced)) = (parts.next(), parts.next()) {
        let (_language, text) = fenced.split_once('\n').unwrap_or_default();
        listings.push(json!({ "caption": Prose::of(caption.trim()), "text": text }));
    }
    listings
}
