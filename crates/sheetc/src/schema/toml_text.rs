//! Adds to the text of a TOML file. The parser only says where: text is inserted and never printed
//! again, so every byte that was there stays.

use std::ops::Range;

use toml_edit::{Document, DocumentMut, Item, Key, Table, TableLike, Value};

use super::document::{self, LayoutKeys};

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Each method gives `None`, and may have done part of its work, if the file has no such place.
#[derive(Clone, PartialEq)]
pub(crate) struct TomlText {
    has_byte_order_mark: bool,
    text: String,
}

impl TomlText {
    pub(crate) fn new(text: &str) -> Self {
        let stripped = text.strip_prefix(BYTE_ORDER_MARK);
        Self {
            has_byte_order_mark: stripped.is_some(),
            text: stripped.unwrap_or(text).to_owned(),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// The keys of its `[layout]`.
    pub(crate) fn layout(&self) -> LayoutKeys {
        let document = toml::from_str::<document::Document>(&self.text);
        document.ok().and_then(|it| it.layout).unwrap_or_default()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mark = self.has_byte_order_mark.then_some(BYTE_ORDER_MARK);
        let text: String = mark.into_iter().chain(self.text.chars()).collect();
        text.into_bytes()
    }

    /// Adds `key = value` to the table at a path, or an element to the array there, in the way that
    /// the others are written. The comment is left out where the entry gets no line of its own.
    pub(crate) fn add_entry(
        &mut self,
        path: &[&str],
        entry: &str,
        comment: Option<&str>,
    ) -> Option<()> {
        let document = Document::parse(self.text.clone()).ok()?;
        let items = items_along(document.as_item(), path);
        let deepest = *items.last()?;
        let comment = comment.map(|it| format!("  # {it}")).unwrap_or_default();
        if let Item::Table(table) = deepest
            && items.len() > 1
            && table.is_implicit()
            && !table.is_dotted()
        {
            self.append(&format!("[{}]\n{entry}{comment}\n", dotted(path)));
            return Some(());
        }
        // The entry is written in the nearest table that has a header or braces of its own.
        let depth = items.iter().rposition(|item| !is_dotted(item))?;
        let entry = match &path[depth..] {
            [] => entry.to_owned(),
            steps => format!("{}.{entry}", dotted(steps)),
        };
        let last = last_value(deepest);
        match items[depth] {
            Item::Value(brackets) => self.add_in_brackets(brackets.span()?, last, &entry, &comment),
            section => {
                let above = last.or_else(|| section.span())?;
                self.add_line_below(above, &format!("{entry}{comment}"));
            }
        }
        Some(())
    }

    /// Adds the declarations of another file, such as `[enums.Grade]`, at the end.
    pub(crate) fn add_declarations(&mut self, declarations: &str) -> Option<()> {
        let own = Document::parse(self.text.clone()).ok()?;
        let mut added: DocumentMut = declarations.parse().ok()?;
        // What is written in braces, as in `enums = { .. }`, can have no further section.
        let in_braces = own.iter().filter(|(_, item)| item.is_value());
        for (group, _) in in_braces {
            let Some(Item::Table(declared)) = added.remove(group) else {
                continue;
            };
            for (name, item) in declared {
                let value = on_one_line(item.into_table().ok()?);
                self.add_entry(&[group], &format!("{} = {value}", Key::new(name)), None)?;
            }
        }
        let sections = added.to_string();
        if !sections.trim().is_empty() {
            self.append(sections.trim_start());
        }
        Some(())
    }

    fn add_in_brackets(
        &mut self,
        brackets: Range<usize>,
        last: Option<Range<usize>>,
        entry: &str,
        comment: &str,
    ) {
        let Some(last) = last else {
            self.insert(brackets.start + 1, entry);
            return;
        };
        let rest = &self.text[last.end..brackets.end];
        let ends_its_line = rest.split_once('\n').is_some_and(|(line, _)| {
            let line = line.trim_start_matches([' ', '\t', '\r', ',']);
            line.is_empty() || line.starts_with('#')
        });
        let has_comma = rest.trim_start_matches([' ', '\t']).starts_with(',');
        if !ends_its_line {
            self.insert(last.end, &format!(", {entry}"));
        } else if has_comma {
            self.add_line_below(last, &format!("{entry},{comment}"));
        } else {
            self.add_line_below(last.clone(), &format!("{entry}{comment}"));
            self.insert(last.end, ",");
        }
    }

    /// Adds a line after that on which `above` ends, indented as the one on which it starts.
    fn add_line_below(&mut self, above: Range<usize>, line: &str) {
        let start = self.text[..above.start].rfind('\n').map_or(0, |at| at + 1);
        let own = &self.text[start..];
        let indent = &own[..own.len() - own.trim_start_matches([' ', '\t']).len()];
        let line = format!("{indent}{line}\n");
        match self.text[above.end..].find('\n') {
            Some(at) => self.insert(above.end + at + 1, &line),
            None => self.insert(self.text.len(), &format!("\n{line}")),
        }
    }

    /// Adds a paragraph at the end.
    fn append(&mut self, paragraph: &str) {
        let gap = if self.text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        self.insert(self.text.len(), &format!("{gap}{paragraph}"));
    }

    /// New lines end as the file's first does.
    fn insert(&mut self, at: usize, text: &str) {
        let first_line = self.text.split('\n').next().unwrap_or_default();
        let ending = if first_line.ends_with('\r') {
            "\r\n"
        } else {
            "\n"
        };
        self.text.insert_str(at, &text.replace('\n', ending));
    }
}

/// The root, and then each step of a path as far as the file has them.
fn items_along<'a>(root: &'a Item, path: &[&str]) -> Vec<&'a Item> {
    let mut items = vec![root];
    let mut item = root;
    for step in path {
        let Some(inner) = item.as_table_like().and_then(|table| table.get(step)) else {
            break;
        };
        items.push(inner);
        item = inner;
    }
    items
}

fn is_dotted(item: &Item) -> bool {
    item.as_table_like().is_some_and(TableLike::is_dotted)
}

/// The bytes of the last value that is written in a table or an array, dotted keys included.
fn last_value(item: &Item) -> Option<Range<usize>> {
    let values: Vec<&Value> = match item.as_array() {
        Some(array) => array.iter().collect(),
        None => {
            let pairs = item.as_table_like()?.get_values();
            pairs.into_iter().map(|(_, value)| value).collect()
        }
    };
    let spans = values.into_iter().filter_map(Value::span);
    spans.max_by_key(|span| span.end)
}

fn dotted(steps: &[&str]) -> String {
    let keys: Vec<String> = steps.iter().map(|it| Key::new(*it).to_string()).collect();
    keys.join(".")
}

fn on_one_line(table: Table) -> Value {
    let mut inline = table.into_inline_table();
    inline.fmt();
    inline.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_written_as_the_others_are() {
        for (before, after) in [
            (
                "[t.c]\n  a = 1 # x\n\n[u]\n",
                "[t.c]\n  a = 1 # x\n  n = 2\n\n[u]\n",
            ),
            ("[t.c]\r\na = 1", "[t.c]\r\na = 1\r\nn = 2\r\n"),
            ("[t.c] # x\n[u]\n", "[t.c] # x\nn = 2\n[u]\n"),
            ("[t]\nc.a = 1\nk = 0\n", "[t]\nc.a = 1\nc.n = 2\nk = 0\n"),
            ("[t]\nk = 0\n", "[t]\nk = 0\nc.n = 2\n"),
            ("t.c.a = 1\n[u]\n", "t.c.a = 1\nt.c.n = 2\n[u]\n"),
            ("t.c = { a = 1 } # x\n", "t.c = { a = 1, n = 2 } # x\n"),
            ("t.c = {}\n", "t.c = {n = 2}\n"),
            (
                "t = { c.a = 1, k = 0 }\n",
                "t = { c.a = 1, c.n = 2, k = 0 }\n",
            ),
            (
                "t.c = {\n a = 1 # x\n}\n",
                "t.c = {\n a = 1, # x\n n = 2\n}\n",
            ),
            ("[t.c.a]\nk = 0\n", "[t.c.a]\nk = 0\n\n[t.c]\nn = 2\n"),
        ] {
            let mut text = TomlText::new(before);
            text.add_entry(&["t", "c"], "n = 2", None).unwrap();
            assert_eq!(text.as_str(), after);
        }
    }
}
