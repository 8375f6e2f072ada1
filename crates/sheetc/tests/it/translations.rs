//! Sentences are kept out of the logic, and each has its Korean.

use proc_macro2::{Group, TokenStream, TokenTree};
use regex::Regex;

use crate::support::{repository, tree};

/// One call of `text!`.
struct Sentence {
    line: usize,
    english: String,
    korean: String,
}

impl Sentence {
    fn parse(arguments: &Group) -> Self {
        let tokens = arguments.stream().into_iter();
        let mut literals = tokens
            .filter_map(|token| syn::parse2::<syn::LitStr>(token.into()).ok())
            .map(|literal| literal.value());
        Self {
            line: arguments.span().start().line,
            english: literals.next().unwrap_or_default(),
            korean: literals.next().unwrap_or_default(),
        }
    }
}

/// The calls of `text!`, inside other macros too.
fn sentences(tokens: TokenStream) -> Vec<Sentence> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            continue;
        };
        if let [.., TokenTree::Ident(name), TokenTree::Punct(bang)] = &tokens[..at]
            && name == "text"
            && bang.as_char() == '!'
        {
            found.push(Sentence::parse(group));
        }
        found.extend(sentences(group.stream()));
    }
    found
}

/// Each sentence of the compiler's source, with the path of its file.
fn all_sentences() -> Vec<(String, Sentence)> {
    let mut all = Vec::new();
    for (name, bytes) in tree(&repository().join("crates/sheetc/src")) {
        if name.ends_with(".rs") {
            let found = sentences(String::from_utf8_lossy(&bytes).parse().unwrap());
            all.extend(found.into_iter().map(|sentence| (name.clone(), sentence)));
        }
    }
    assert!(all.len() > 100, "only {} sentences were found", all.len());
    all
}

/// Matches code between backticks and placeholders, which need no translation.
fn untranslatable() -> Regex {
    Regex::new(r"`[^`]*`|\{[^{}]*\}").unwrap()
}

fn lacks_korean(sentence: &Sentence, untranslatable: &Regex) -> bool {
    let words = untranslatable.replace_all(&sentence.english, "");
    let has_words = words.contains(|c: char| c.is_ascii_alphabetic());
    has_words && !sentence.korean.contains(|c| ('가'..='힣').contains(&c))
}

#[test]
fn every_sentence_has_its_korean() {
    let untranslatable = untranslatable();
    for (file, sentence) in all_sentences() {
        let line = sentence.line;
        assert!(
            !lacks_korean(&sentence, &untranslatable),
            "{file}:{line} has no Korean"
        );
    }
}

#[test]
fn no_sentence_is_in_the_logic() {
    for (file, sentence) in all_sentences() {
        let is_wording = file.starts_with("diagnostic/") || file.contains("/wording");
        assert!(
            is_wording,
            "{file}:{} belongs in facts or wording",
            sentence.line
        );
    }
}

#[test]
fn the_scan_finds_a_missing_translation() {
    let source =
        r#"vec![text!("no {x}", "no {x}"), text!("`u8` {x}", "`u8` {x}"), text!("row", "행")]"#;
    let found = sentences(source.parse().unwrap());
    let lacking = found
        .iter()
        .map(|sentence| lacks_korean(sentence, &untranslatable()));
    assert_eq!(Vec::from_iter(lacking), [true, false, false]);
}
