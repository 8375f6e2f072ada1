//! A condition's text to syn's tree, within limits that keep syn's recursion shallow.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;

use super::error::{CompileError, Compiled, text_of};
use crate::diagnostic::facts::schema::RuleMistake;
use crate::schema::document::bracket_depth;
use crate::schema::naming;

/// The most bytes in a condition.
const LONGEST_RULE: usize = 4000;

/// syn recurses for each operator of a chain such as `!!!x`, where no bracket shows the depth.
const MOST_TOKENS: usize = 600;

/// syn recurses, with large frames, for each level of brackets.
const DEEPEST_BRACKETS: usize = 32;

/// The keywords that keep their meaning. Any other may be a column's name.
const KEPT_KEYWORDS: [&str; 5] = ["if", "else", "true", "false", "as"];

pub(super) fn parse_rule(text: &str) -> Compiled<syn::Expr> {
    let too_long = || CompileError::in_whole(RuleMistake::TooLong);
    if text.len() > LONGEST_RULE || bracket_depth(text, "([{", ")]}") > DEEPEST_BRACKETS {
        return Err(too_long());
    }
    let Ok(tokens) = text.parse::<TokenStream>() else {
        return Err(CompileError::in_whole(RuleMistake::NotTokens));
    };
    let mut count = 0;
    let tokens = with_raw_keywords(tokens, 0, &mut count).ok_or_else(too_long)?;
    if count > MOST_TOKENS {
        return Err(too_long());
    }
    syn::parse2(tokens).map_err(|error| {
        let reason = error.to_string();
        CompileError::at(
            &text_of(&error.span()),
            RuleMistake::NotAnExpression { reason },
        )
    })
}

/// Makes keywords raw, so that a column called `type` needs no `r#`, and counts the tokens. `None`
/// if brackets nest too deeply, which brackets inside quotes can hide from a look at the text.
fn with_raw_keywords(tokens: TokenStream, depth: usize, count: &mut usize) -> Option<TokenStream> {
    let mut converted = Vec::new();
    for token in tokens {
        *count += 1;
        converted.push(match token {
            TokenTree::Group(_) if depth >= DEEPEST_BRACKETS => return None,
            TokenTree::Group(old) => {
                let inner = with_raw_keywords(old.stream(), depth + 1, count)?;
                let mut group = Group::new(old.delimiter(), inner);
                group.set_span(old.span());
                group.into()
            }
            TokenTree::Ident(name) if must_be_raw(&name.to_string()) => {
                Ident::new_raw(&name.to_string(), name.span()).into()
            }
            other => other,
        });
    }
    Some(converted.into_iter().collect())
}

fn must_be_raw(name: &str) -> bool {
    naming::is_keyword(name) && !KEPT_KEYWORDS.contains(&name)
}

/// A name as the user means it, with no `r#`.
pub(super) fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

pub(super) fn steps_of(path: &syn::Path) -> Vec<String> {
    path.segments
        .iter()
        .map(|step| name_of(&step.ident))
        .collect()
}

/// A condition, or a part of one, as a message shows it.
pub(in crate::schema) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
