//! Which headers a column reads.

use crate::suggest::loose;

/// With `rows`, it is the header of one element, which for a map is a record of a key and a value.
#[derive(Clone, Debug)]
pub(crate) enum Header {
    One(String),
    /// A list or a map spread over columns, an element to a column.
    Each(HeaderPattern),
    /// A list or a map of records spread over columns, with a pattern for each field.
    EachRecord(Vec<HeaderPattern>),
    /// A list with an element under each header of this name.
    Repeated(String),
    /// A list of records, with a header for each field that comes again for each element.
    RepeatedRecord(Vec<String>),
    /// A record with a header for each field.
    Fields(Vec<Header>),
    /// A list of records, with a list cell for each field.
    Zipped(Vec<String>),
    /// A union with a column for its tag, or a list of such unions.
    Tagged(TaggedHeaders),
}

/// For a list, the first `{}` in each of them is the element's number.
#[derive(Clone, Debug)]
pub(crate) struct TaggedHeaders {
    pub(crate) tag: String,
    /// The header of the variant's fields. A further `{}` numbers a column for each.
    pub(crate) values: Option<String>,
}

impl TaggedHeaders {
    /// The headers of the element that has this number.
    pub(crate) fn of_element(&self, number: &str) -> Self {
        let filled = |header: &String| header.replacen("{}", number, 1);
        Self {
            tag: filled(&self.tag),
            values: self.values.as_ref().map(filled),
        }
    }
}

/// A header in which `{}` stands for a number or a map's key.
#[derive(Clone, Debug)]
pub(crate) struct HeaderPattern {
    pub(crate) before: String,
    pub(crate) after: String,
}

impl HeaderPattern {
    /// `None` if the text has no `{}`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (before, after) = text.split_once("{}")?;
        Some(Self {
            before: before.to_owned(),
            after: after.to_owned(),
        })
    }

    pub(crate) fn filled(&self, with: &str) -> String {
        format!("{}{with}{}", self.before, self.after)
    }

    /// What stands for `{}` in a header, whatever the case, spaces and underscores around it.
    pub(crate) fn capture<'a>(&self, header: &'a str) -> Option<&'a str> {
        self.capture_exactly(header)
            .or_else(|| self.capture_loosely(header))
            .filter(|key| !key.is_empty())
    }

    fn capture_exactly<'a>(&self, header: &'a str) -> Option<&'a str> {
        header.strip_prefix(&self.before)?.strip_suffix(&self.after)
    }

    fn capture_loosely<'a>(&self, header: &'a str) -> Option<&'a str> {
        let before = loose(&self.before);
        let after = loose(&self.after);
        // Most headers are refused here, before the costly search for the two cuts.
        loose(header).strip_prefix(&before)?.strip_suffix(&after)?;

        let cuts = header
            .char_indices()
            .map(|(at, _)| at)
            .chain([header.len()]);
        let start = cuts.clone().find(|at| loose(&header[..*at]) == before)?;
        let end = cuts.rev().find(|at| loose(&header[*at..]) == after)?;
        Some(header.get(start..end)?.trim_matches([' ', '_']))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_captures_its_key_whatever_the_case_and_gaps_around_it() {
        let pattern = HeaderPattern::parse("drop{}Rate").unwrap();
        assert_eq!(pattern.capture("drop12Rate"), Some("12"));
        assert_eq!(pattern.capture("DROP_Fire Ice_rate"), Some("Fire Ice"));
        assert_eq!(pattern.capture("dropRate"), None);
        assert_eq!(pattern.capture("drop1Count"), None);
    }
}
