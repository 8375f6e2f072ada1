//! The headers of a Luban sheet, which Luban calls titles, with the settings that they carry.

use std::ops::RangeInclusive;

use super::type_text::Tags;

/// The titles under which a bean's own type is written. The second is the older.
pub(super) const TYPE_TITLES: [&str; 2] = ["$type", "__type__"];
pub(super) const VALUE_TITLE: &str = "$value";
pub(super) const KEY_TITLES: [&str; 2] = ["$key", "__key__"];

/// The first cells of the rows that hold titles.
pub(super) const TITLE_MARKERS: [&str; 3] = ["##var", "##+", "##field"];

/// What starts the first cell of every row that is not a record.
pub(super) const COMMENT_MARKER: &str = "##";

#[derive(Clone, Debug)]
pub(super) struct Title {
    pub(super) name: String,
    pub(super) columns: RangeInclusive<u16>,
    /// Whether each element of its list or map has a row.
    pub(super) has_rows: bool,
    pub(super) tags: Tags,
    pub(super) children: Vec<Title>,
}

impl Title {
    /// Reads a cell such as `*drops#sep=,`. The name is empty if the column is a memo.
    pub(super) fn parse(text: &str, columns: RangeInclusive<u16>) -> Self {
        let (head, tags) = text.split_once(['#', '&']).unwrap_or((text, ""));
        let name = head.trim_start_matches(['*', '!']);
        let marks = &head[..head.len() - name.len()];
        let tags = Tags::parse(tags);
        Self {
            name: name.trim().to_owned(),
            columns,
            has_rows: marks.contains('*') || matches!(tags.get("multi_rows"), Some("1" | "true")),
            tags,
            children: Vec::new(),
        }
    }

    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub(super) fn is_band(&self) -> bool {
        !self.children.is_empty()
    }

    /// Whether it has a meaning of its own for Luban, and so is no field's name.
    pub(super) fn is_special(&self) -> bool {
        self.name.starts_with('$') || self.name.starts_with("__")
    }

    /// One title that has the children and the settings of all of some.
    pub(super) fn combined<'a>(titles: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut titles = titles.into_iter();
        let mut combined = titles.next()?.clone();
        for title in titles {
            combined.absorb(title);
        }
        Some(combined)
    }

    fn absorb(&mut self, other: &Self) {
        self.has_rows |= other.has_rows;
        if other.columns.len() > self.columns.len() {
            self.columns = other.columns.clone();
        }
        for key in ["sep", "default", "format"] {
            if let Some(value) = other.tags.get(key) {
                self.tags.set(key, value);
            }
        }
        for child in &other.children {
            match self.children.iter_mut().find(|own| own.name == child.name) {
                Some(own) => own.absorb(child),
                None => self.children.push(child.clone()),
            }
        }
    }
}
