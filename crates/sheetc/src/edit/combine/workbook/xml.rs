//! The smaller parts of a workbook as trees, which are written back as they were read.

use std::borrow::Cow;

use quick_xml::escape::{partial_escape, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// Far deeper than any workbook nests its elements, and shallow enough for recursion.
const MOST_DEPTH: usize = 100;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Document {
    /// All before the root.
    prolog: String,
    pub(super) root: Element,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Element {
    /// With any prefix.
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Element(Element),
    /// Text, a comment or the like, as it is written.
    Other(String),
}

impl Document {
    pub(super) fn new(root: Element) -> Self {
        Self {
            prolog: "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n".into(),
            root,
        }
    }

    /// There is no answer unless it is well-formed UTF-8.
    pub(super) fn parse(xml: &[u8]) -> Option<Self> {
        let xml = str::from_utf8(xml).ok()?;
        // The parser does not count a byte order mark in its positions.
        let body = xml.trim_start_matches(BYTE_ORDER_MARK);
        let mut prolog = xml[..xml.len() - body.len()].to_owned();
        let mut reader = Reader::from_reader(body.as_bytes());
        let mut open: Vec<Element> = Vec::new();
        while open.len() < MOST_DEPTH {
            let start = reader.buffer_position() as usize;
            let whole = match reader.read_event().ok()? {
                Event::Start(tag) => {
                    open.push(Element::of_tag(&tag)?);
                    continue;
                }
                Event::Empty(tag) => Element::of_tag(&tag)?,
                Event::End(_) => open.pop()?,
                Event::Eof => return None,
                _ => {
                    let written = body.get(start..reader.buffer_position() as usize)?;
                    match open.last_mut() {
                        Some(parent) => parent.children.push(Node::Other(written.into())),
                        None => prolog += written,
                    }
                    continue;
                }
            };
            match open.last_mut() {
                Some(parent) => parent.push(whole),
                None => {
                    return Some(Self {
                        prolog,
                        root: whole,
                    });
                }
            }
        }
        None
    }

    pub(super) fn written(&self) -> String {
        let mut xml = self.prolog.clone();
        self.root.write(&mut xml);
        xml
    }
}

impl Element {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    fn of_tag(tag: &BytesStart<'_>) -> Option<Self> {
        let mut element = Self::new(tag.name().as_ref());
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.ok()?;
            let key: &str = attribute.key.as_ref();
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
            element.attributes.push((key.into(), value.into_owned()));
        }
        Some(element)
    }

    /// An empty element of the same namespace.
    pub(super) fn sibling(&self, local_name: &str) -> Self {
        Self::new(&[self.prefix(), local_name].concat())
    }

    pub(super) fn local_name(&self) -> &str {
        &self.name[self.prefix().len()..]
    }

    /// With its colon.
    pub(super) fn prefix(&self) -> &str {
        prefix_of(&self.name)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(own, _)| own == key);
        found.map(|(_, value)| value.as_str())
    }

    pub(super) fn number(&self, key: &str) -> Option<u32> {
        self.get(key)?.trim().parse().ok()
    }

    pub(super) fn set(&mut self, key: &str, value: impl ToString) {
        match self.attributes.iter_mut().find(|(own, _)| own == key) {
            Some((_, own)) => *own = value.to_string(),
            None => self.attributes.push((key.into(), value.to_string())),
        }
    }

    pub(super) fn set_or_unset(&mut self, key: &str, value: Option<impl ToString>) {
        match value {
            Some(value) => self.set(key, value),
            None => self.unset(key),
        }
    }

    pub(super) fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.set(key, value);
        self
    }

    pub(super) fn unset(&mut self, key: &str) {
        self.attributes.retain(|(own, _)| own != key);
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Other(_) => None,
        })
    }

    pub(super) fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Other(_) => None,
        })
    }

    pub(super) fn named<'a>(&'a self, local_name: &str) -> impl Iterator<Item = &'a Self> {
        self.elements()
            .filter(move |child| child.local_name() == local_name)
    }

    pub(super) fn child(&self, local_name: &str) -> Option<&Self> {
        self.named(local_name).next()
    }

    pub(super) fn child_mut(&mut self, local_name: &str) -> Option<&mut Self> {
        self.elements_mut()
            .find(|child| child.local_name() == local_name)
    }

    /// The elements in the child with this name.
    pub(super) fn list<'a>(&'a self, local_name: &str) -> impl Iterator<Item = &'a Self> {
        self.named(local_name).flat_map(Self::elements)
    }

    pub(super) fn push(&mut self, child: Self) {
        self.children.push(Node::Element(child));
    }

    pub(super) fn retain(&mut self, mut keeps: impl FnMut(&mut Self) -> bool) {
        self.children.retain_mut(|node| match node {
            Node::Element(element) => keeps(element),
            Node::Other(_) => true,
        });
    }

    pub(super) fn remove(&mut self, local_name: &str) {
        self.retain(|child| child.local_name() != local_name);
    }

    /// Adds a child before the first that the `order` of names puts after it.
    pub(super) fn insert(&mut self, child: Self, order: &[&str]) {
        let rank_of = |element: &Self| order.iter().position(|name| *name == element.local_name());
        let rank = rank_of(&child).unwrap_or(order.len());
        let later = self.children.iter().position(|node| match node {
            Node::Element(other) => rank_of(other).is_some_and(|other| other > rank),
            Node::Other(_) => false,
        });
        let at = later.unwrap_or(self.children.len());
        self.children.insert(at, Node::Element(child));
    }

    /// Makes these the elements of the child with a name, which is removed if there are none.
    pub(super) fn set_list(&mut self, local_name: &str, items: Vec<Self>, order: &[&str]) {
        if self.list(local_name).eq(&items) {
            return;
        }
        let old = self.child(local_name).cloned();
        let mut list = old.unwrap_or_else(|| self.sibling(local_name));
        list.children = items.into_iter().map(Node::Element).collect();
        list.recount();
        self.remove(local_name);
        if !list.children.is_empty() {
            self.insert(list, order);
        }
    }

    /// Corrects the count of its elements, if it states one.
    pub(super) fn recount(&mut self) {
        if self.get("count").is_some() {
            self.set("count", self.elements().count());
        }
    }

    /// Visits it and all that is in it.
    pub(super) fn each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.elements().for_each(|child| child.each(visit));
    }

    pub(super) fn each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.elements_mut().for_each(|child| child.each_mut(visit));
    }

    /// Its own text, without that of its elements.
    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for node in &self.children {
            let Node::Other(written) = node else {
                continue;
            };
            if let Some(section) = written.strip_prefix("<![CDATA[") {
                text += section.strip_suffix("]]>").unwrap_or(section);
            } else if !written.starts_with('<') {
                text += &unescaped(written);
            }
        }
        text
    }

    pub(super) fn set_text(&mut self, text: &str) {
        self.children = vec![Node::Other(partial_escape(text).into_owned())];
    }

    pub(super) fn write(&self, xml: &mut String) {
        xml.extend(["<", &self.name]);
        for (key, value) in &self.attributes {
            xml.extend([" ", key, "=\"", &escaped_attribute(value), "\""]);
        }
        if self.children.is_empty() {
            xml.push_str("/>");
            return;
        }
        xml.push('>');
        self.write_children(xml);
        xml.extend(["</", &self.name, ">"]);
    }

    pub(super) fn write_children(&self, xml: &mut String) {
        for node in &self.children {
            match node {
                Node::Element(child) => child.write(xml),
                Node::Other(written) => xml.push_str(written),
            }
        }
    }

    /// Fits an element from under one root to another, which may have other prefixes.
    pub(super) fn move_between(&mut self, from: &Self, to: &Self) {
        let mut used = Vec::new();
        self.each_mut(&mut |element| {
            // These only track revisions and font metrics, and need a declaration in the root.
            let is_extra = |key: &str| key.starts_with("xr") || key.starts_with("x14ac:");
            element
                .attributes
                .retain(|(key, _)| !(is_extra(key) && key.contains(':')));
            if element.prefix() == from.prefix() {
                element.name = [to.prefix(), element.local_name()].concat();
            } else {
                used.push(element.prefix().to_owned());
            }
            used.extend(
                element
                    .attributes
                    .iter()
                    .map(|(key, _)| prefix_of(key).into()),
            );
        });
        for prefix in used.iter().filter_map(|prefix| prefix.strip_suffix(':')) {
            let key = format!("xmlns:{prefix}");
            if let Some(namespace) = from.get(&key)
                && to.get(&key) != Some(namespace)
                && self.get(&key).is_none()
            {
                self.set(&key, namespace);
            }
        }
    }
}

fn prefix_of(name: &str) -> &str {
    &name[..name.find(':').map_or(0, |colon| colon + 1)]
}

pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(text.into())
}

fn escaped_attribute(value: &str) -> String {
    let quoted = partial_escape(value).replace('"', "&quot;");
    let on_one_line = quoted.replace('\n', "&#10;").replace('\r', "&#13;");
    on_one_line.replace('\t', "&#9;")
}

pub(super) fn is_true(value: &str) -> bool {
    matches!(value, "1" | "true")
}
