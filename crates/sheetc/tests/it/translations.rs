//! Every `text!` in the source has its Korean.

use proc_macro2::{TokenStream, TokenTree};
use regex::Regex;

use crate::support::{repository, tree};

/// The line, the English and the Korean of each `text!`, inside other macros too.
fn messages(tokens: TokenStream) -> Vec<(usize, String, String)> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            continue;
        };
        if matches!(&tokens[..at], [.., TokenTree::Ident(name), TokenTree::Punct(bang)] if name == "text" && bang.as_char() == '!')
        {
            let mut literals = group
                .stream()
                .into_iter()
                .filter_map(|part| syn::parse2::<syn::LitStr>(part.into()).ok());
            let mut next = || {
                literals
                    .next()
                    .map(|literal| literal.value())
                    .unwrap_or_default()
            };
            found.push((group.span().start().line, next(), next()));
        }
        found.extend(messages(group.stream()));
    }
    found
}

fn untranslated(source: &str) -> Vec<String> {
    let not_words = Regex::new(r"`[^`]*`|\{[^{}]*\}").unwrap();
    let lacks_korean = |(_, en, ko): &(usize, String, String)| {
        not_words
            .replace_all(en, "")
            .contains(|c: char| c.is_ascii_alphabetic())
            && !ko.contains(|c| ('가'..='힣').contains(&c))
    };
    let lacking = messages(source.parse().unwrap())
        .into_iter()
        .filter(lacks_korean);
    lacking
        .map(|(line, en, _)| format!("{line}: {en}"))
        .collect()
}

#[test]
fn every_message_has_its_korean() {
    let mut lacking = Vec::new();
    for (name, bytes) in tree(&repository().join("crates/sheetc/src"))
        .iter()
        .filter(|(name, _)| name.ends_with(".rs"))
    {
        lacking.extend(
            untranslated(&String::from_utf8_lossy(bytes))
                .iter()
                .map(|at| format!("{name}:{at}")),
        );
    }
    assert!(
        lacking.is_empty(),
        "these have no Korean:\n{}",
        lacking.join("\n")
    );
}

#[test]
fn the_scan_finds_a_missing_translation() {
    let source =
        r#"vec![text!("no {x}", "no {x}"), text!("`u8` {x}", "`u8` {x}"), text!("row", "행")]"#;
    assert_eq!(untranslated(source), ["1: no {x}"]);
}
