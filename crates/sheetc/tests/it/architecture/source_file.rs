//! The files of the compiler's source, and the paths that each names outside its tests.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use regex::Regex;

use crate::support::{repository, tree};

/// A path from the crate's root, such as `["sheet", "grid", "Row"]`, or into another crate, such as
/// `["::", "std", "fs"]`.
pub type ItemPath = Vec<String>;

/// The first step of a path into another crate.
pub const OUTSIDE: &str = "::";

pub struct SourceFile {
    /// Below `src`, such as `sheet/grid.rs`.
    pub name: String,
    pub module: ItemPath,
    pub paths: Vec<ItemPath>,
}

/// Every file that is compiled outside tests.
pub fn all() -> Vec<SourceFile> {
    let sources = tree(&repository().join("crates/sheetc/src"));
    let mut files = Vec::new();
    let mut test_modules = Vec::new();
    for (name, bytes) in sources.iter().filter(|(name, _)| name.ends_with(".rs")) {
        let text = String::from_utf8_lossy(bytes);
        let file = SourceFile::parse(name, &text);
        let parent = if name == "lib.rs" {
            &[]
        } else {
            &file.module[..]
        };
        for child in modules_for_tests(&text) {
            test_modules.push([parent, &[child]].concat());
        }
        files.push(file);
    }
    files.retain(|file| {
        !test_modules
            .iter()
            .any(|tests| file.module.starts_with(tests))
    });
    files
}

fn modules_for_tests(text: &str) -> Vec<String> {
    let declaration = Regex::new(r"#\[cfg\(test\)\]\s+(?:pub\S* )?mod (\w+);").unwrap();
    let declarations = declaration.captures_iter(text);
    declarations.map(|found| found[1].to_owned()).collect()
}

impl SourceFile {
    pub fn parse(name: &str, text: &str) -> Self {
        let stem = name.trim_end_matches(".rs").trim_end_matches("/mod");
        let module: ItemPath = stem.split('/').map(str::to_owned).collect();
        let mut written = Vec::new();
        collect_paths(text.parse().unwrap(), &mut written);
        Self {
            name: name.to_owned(),
            paths: written.iter().map(|path| absolute(&module, path)).collect(),
            module,
        }
    }

    /// The folder, or the lone file, of `src` that it belongs to.
    pub fn stage(&self) -> &str {
        &self.module[0]
    }
}

fn absolute(module: &[String], path: &[String]) -> ItemPath {
    let supers = path.iter().take_while(|step| *step == "super").count();
    match path[0].as_str() {
        "crate" => path[1..].to_vec(),
        "self" => [module, &path[1..]].concat(),
        "super" => [&module[..module.len() - supers], &path[supers..]].concat(),
        _ => [&[OUTSIDE.to_owned()], path].concat(),
    }
}

/// Tokens are scanned, not parsed, so that the paths inside macros are found too.
fn collect_paths(tokens: TokenStream, paths: &mut Vec<ItemPath>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut rest = tokens.as_slice();
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (TokenTree::Group(group), _) if is_test_attribute(group) => skip_item(after),
            (TokenTree::Group(group), _) => {
                collect_paths(group.stream(), paths);
                after
            }
            // What `quote!` holds is generated code, whose paths are another crate's.
            (TokenTree::Ident(name), [TokenTree::Punct(_), TokenTree::Group(_), after @ ..])
                if name == "quote" =>
            {
                after
            }
            (TokenTree::Ident(_), _) if after_colons(after).is_some() => {
                read_path(&[], rest, paths)
            }
            _ => after,
        };
    }
}

fn is_test_attribute(group: &proc_macro2::Group) -> bool {
    group.to_string().replace(' ', "") == "[cfg(test)]"
}

/// The tokens after an item, which ends with a semicolon or a block.
fn skip_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let end = tokens.iter().position(|token| match token {
        TokenTree::Punct(punct) => punct.as_char() == ';',
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => false,
    });
    &tokens[end.map_or(tokens.len(), |end| end + 1)..]
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [TokenTree::Punct(first), TokenTree::Punct(second), rest @ ..]
            if first.as_char() == ':' && second.as_char() == ':' =>
        {
            Some(rest)
        }
        _ => None,
    }
}

/// Adds the path that starts here, or each of those in its braces, and returns what follows.
fn read_path<'t>(
    prefix: &[String],
    tokens: &'t [TokenTree],
    paths: &mut Vec<ItemPath>,
) -> &'t [TokenTree] {
    match tokens {
        [TokenTree::Ident(step), rest @ ..] => {
            let path = [prefix, &[step.to_string()]].concat();
            if let Some(rest) = after_colons(rest) {
                return read_path(&path, rest, paths);
            }
            paths.push(path);
            rest
        }
        [TokenTree::Group(group), rest @ ..] => {
            let inner: Vec<TokenTree> = group.stream().into_iter().collect();
            for branch in inner.split(|token| token.to_string() == ",") {
                if !branch.is_empty() {
                    read_path(prefix, branch, paths);
                }
            }
            rest
        }
        _ => {
            paths.push(prefix.to_vec());
            tokens
        }
    }
}

#[test]
fn every_way_to_name_an_item_is_found() {
    let text = "
        use crate::{sheet::{Cell, Row}, report};
        use super::model::*;
        fn f() { vec![crate::emit::files(), std::fs::read()]; quote!(crate::Generated); }
        #[cfg(test)]
        mod tests { use crate::cli; }
    ";
    let file = SourceFile::parse("schema/parse.rs", text);
    let paths: Vec<String> = file.paths.iter().map(|path| path.join(" ")).collect();
    let expected = [
        "sheet Cell",
        "sheet Row",
        "report",
        "schema model",
        "emit files",
        ":: std fs read",
    ];
    assert_eq!(paths, expected);
}
