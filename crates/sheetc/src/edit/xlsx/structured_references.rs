//! Renames a column of an Excel table in the text of a formula, as in `Items[[#This Row],[cost]]`.

/// In a column's name, each of these has an apostrophe before it.
const ESCAPED: [char; 5] = ['[', ']', '#', '\'', '@'];

pub(super) struct ColumnRename<'a> {
    pub(super) table: &'a str,
    pub(super) old: &'a str,
    pub(super) new: &'a str,
}

impl ColumnRename<'_> {
    /// Inside the table, a reference may leave out its name. There is no answer if a text in the
    /// formula names the column, as in `INDIRECT("Items[cost]")`.
    pub(super) fn in_formula(&self, formula: &str, is_inside_table: bool) -> Option<String> {
        let mut renamed = String::new();
        let mut rest = formula;
        while let Some(start) = rest.find(['"', '\'', '[']) {
            renamed += &rest[..start];
            let (token, after) = rest[start..].split_at(token_len(&rest[start..]));
            if token.starts_with('"') && self.is_named_in_text(token) {
                return None;
            }
            if token.starts_with('[') && self.is_of_table(&renamed, after, is_inside_table) {
                renamed += &self.in_brackets(token);
            } else {
                renamed += token;
            }
            rest = after;
        }
        Some(renamed + rest)
    }

    fn is_named_in_text(&self, text: &str) -> bool {
        let reference = format!("[{}]", self.old).to_lowercase();
        text.to_lowercase().contains(&reference)
    }

    /// Whether the brackets between two texts select from this table.
    fn is_of_table(&self, before: &str, after: &str, is_inside_table: bool) -> bool {
        let before_name = before.trim_end_matches(is_in_name);
        let name = &before[before_name.len()..];
        if name.is_empty() {
            // `[1]Sheet1!A1` and `[1]!Items` start with the number of another workbook.
            return is_inside_table && !after.starts_with(|c| c == '!' || is_in_name(c));
        }
        is_same_name(name, self.table) && !before_name.ends_with("]!")
    }

    /// `[cost]`, `[@cost]`, or brackets around several of those.
    fn in_brackets(&self, token: &str) -> String {
        let Some(inside) = token.strip_prefix('[').and_then(|it| it.strip_suffix(']')) else {
            return token.to_owned();
        };
        let (row_mark, name) = inside.split_at(usize::from(inside.starts_with('@')));
        if name.trim_start().starts_with('[') {
            return format!("[{row_mark}{}]", self.in_each_bracket(name));
        }
        if name.starts_with('#') || !is_same_name(&unescaped(name), self.old) {
            return token.to_owned();
        }
        let new = escaped(self.new);
        if row_mark.is_empty() || new.chars().all(char::is_alphanumeric) {
            format!("[{row_mark}{new}]")
        } else {
            format!("[@[{new}]]")
        }
    }

    fn in_each_bracket(&self, list: &str) -> String {
        let mut renamed = String::new();
        let mut rest = list;
        while let Some(start) = rest.find('[') {
            let (token, after) = rest[start..].split_at(token_len(&rest[start..]));
            let name = token[1..]
                .strip_suffix(']')
                .filter(|it| !it.starts_with('#'));
            renamed += &rest[..start];
            if name.is_some_and(|name| is_same_name(&unescaped(name), self.old)) {
                renamed += &format!("[{}]", escaped(self.new));
            } else {
                renamed += token;
            }
            rest = after;
        }
        renamed + rest
    }
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '\\')
}

/// The length of the quoted text or the brackets with which `rest` starts.
fn token_len(rest: &str) -> usize {
    if let Some(quote) = rest.chars().next().filter(|first| *first != '[') {
        // A doubled quote reads as the end of one text and the start of the next, which will do.
        return rest[1..].find(quote).map_or(rest.len(), |at| at + 2);
    }
    bracketed_len(rest)
}

/// The length of the brackets with which a text starts. In them, an apostrophe makes the next character plain.
pub(crate) fn bracketed_len(text: &str) -> usize {
    let mut depth = 0;
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '\'' => drop(chars.next()),
            '[' => depth += 1,
            ']' if depth == 1 => return at + 1,
            ']' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

fn unescaped(name: &str) -> String {
    let mut plain = String::new();
    let mut chars = name.chars();
    while let Some(c) = chars.next() {
        plain.extend(if c == '\'' { chars.next() } else { Some(c) });
    }
    plain
}

fn escaped(name: &str) -> String {
    let mut written = String::new();
    for c in name.chars() {
        if ESCAPED.contains(&c) {
            written.push('\'');
        }
        written.push(c);
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    const RENAME: ColumnRename<'_> = ColumnRename {
        table: "Items",
        old: "cost",
        new: "price #1",
    };

    #[test]
    fn every_form_of_reference_to_the_column_is_renamed() {
        for (formula, renamed) in [
            ("SUM(items[COST])", "SUM(Items[price '#1])"),
            (
                "Items[[#This Row],[cost]]",
                "Items[[#This Row],[price '#1]]",
            ),
            ("Items[[id]:[cost]]", "Items[[id]:[price '#1]]"),
            ("[@cost]*[cost]", "[@[price '#1]]*[price '#1]"),
            ("'a[b'!A1&Items[@[cost]]", "'a[b'!A1&Items[@[price '#1]]"),
        ] {
            let found = RENAME.in_formula(formula, true).unwrap();
            assert_eq!(found.replace("items", "Items"), renamed);
        }
    }

    #[test]
    fn what_only_looks_like_the_column_is_kept() {
        for formula in [
            "OldItems[cost]+Items[costs]+cost",
            "[cost]",
            "[1]!Items[cost]",
            "Items[a'[cost']]&\"cost\"",
            "Items[cost",
        ] {
            assert_eq!(RENAME.in_formula(formula, false).unwrap(), formula);
        }
        assert_eq!(RENAME.in_formula("INDIRECT(\"Items[cost]\")", false), None);
    }
}
