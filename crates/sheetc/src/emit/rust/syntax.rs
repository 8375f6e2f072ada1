//! Small pieces of Rust's syntax as tokens, and tokens as laid-out text.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::doc_html::without_html;
use crate::escape::is_disruptive;
use crate::suggest::is_invisible;

/// How the lines that can start an item begin.
const ITEM_STARTS: [&str; 6] = ["///", "#[", "impl", "pub", "fn ", "const "];

/// An identifier from a name that is legal in Rust, with `r#` if it needs that.
pub(super) fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

/// The tokens of a path whose steps are all legal names.
pub(super) fn path(path: &str) -> TokenStream {
    let steps = path.split("::").map(ident);
    quote!(#(#steps)::*)
}

/// A count, a position or an offset, with no suffix.
pub(super) fn number(value: impl TryInto<u64>) -> Literal {
    Literal::u64_unsuffixed(value.try_into().unwrap_or(u64::MAX))
}

/// A doc comment, a line to an attribute, with nothing in it that could end or reorder the line,
/// and no HTML.
pub(super) fn doc(text: &str) -> TokenStream {
    let text = without_html(text);
    let lines = text.lines().map(|line| {
        let visible = line.replace(|c| is_disruptive(c) || is_invisible(c), " ");
        format!(" {visible}").trim_end().to_owned()
    });
    quote! { #(#[doc = #lines])* }
}

/// The designer's doc comment or, if there is none, `fallback`.
pub(super) fn doc_or(written: Option<&str>, fallback: &str) -> TokenStream {
    match written.map(str::trim) {
        Some("") | None => doc(fallback),
        Some(written) => doc(written),
    }
}

/// The doc comment of a variant, which says how cells may name it.
pub(super) fn spellings_doc<'a>(spellings: impl Iterator<Item = &'a str>) -> TokenStream {
    let quoted: Vec<String> = spellings.map(|text| format!("`{text}`")).collect();
    doc(&format!("Written {}.", quoted.join(" or ")))
}

/// Lays items out. It fails if the tokens are not Rust.
pub(super) fn pretty(items: TokenStream) -> syn::Result<String> {
    Ok(prettyplease::unparse(&syn::parse2(items)?))
}

/// Puts a blank line between items, which prettyplease does not.
pub(super) fn spaced(code: &str) -> String {
    let mut out = String::with_capacity(code.len());
    let mut item_ended = false;
    for line in code.lines() {
        let content = line.trim_start();
        if item_ended && ITEM_STARTS.iter().any(|start| content.starts_with(start)) {
            out.push('\n');
        }
        item_ended = line == "}" || line == "    }";
        out.extend([line, "\n"]);
    }
    out
}

/// A byte string on one line. Printable bytes are escaped too, as these are numbers and not text.
pub(super) fn byte_string(bytes: &[u8]) -> String {
    const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut out = "b\"".to_owned();
    for byte in bytes {
        if *byte == 0 {
            out.push_str("\\0");
        } else {
            out.push_str("\\x");
            out.push(HEX_DIGITS[usize::from(byte >> 4)].into());
            out.push(HEX_DIGITS[usize::from(byte & 0xF)].into());
        }
    }
    out.push('"');
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_string_parses_to_its_bytes() {
        let bytes: Vec<u8> = (0..=u8::MAX).flat_map(|byte| [0, byte]).collect();
        let parsed: syn::LitByteStr = syn::parse_str(&byte_string(&bytes)).unwrap();
        assert_eq!(parsed.value(), bytes);
    }
}
