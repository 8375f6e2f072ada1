//! The keys and values of a document as toml_edit's, each safe to print.

use toml_edit::{Array, InlineTable, Key, Value};

use super::spans::SpanRecorder;
use crate::escape::toml_string;
use crate::schema::document::{
    At, Blank, CodeLanguage, ColumnType, DateOrder, DecimalMark, Level, Literal, Many, Merged,
    NameSource, Named, SkippedRows, Storage, WrittenDependency, WrittenEnumColumns, WrittenHeader,
    WrittenPartHeaders, WrittenType, WrittenVariants,
};

/// How to spell a value that has two spellings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueForm {
    /// A list of one is its element, and a literal that is a number has no quotes.
    Short,
    /// A list is always a list, and a literal is always in quotes.
    Full,
}

/// A part of a document that is printed as one value. It is borrowed mutably to set its spans.
pub(super) trait ToToml {
    fn to_toml<'a>(&'a mut self, form: ValueForm, spans: &mut SpanRecorder<'a>) -> Value;

    /// Whether even its short form is a list, which must not be taken for the list around it.
    fn is_list(&self) -> bool {
        false
    }
}

/// The keys and values of one table, in order.
pub(super) struct KeyValues<'r, 'a> {
    pub(super) spans: &'r mut SpanRecorder<'a>,
    pub(super) pairs: &'r mut Vec<(Key, Value)>,
}

impl<'a> KeyValues<'_, 'a> {
    /// Adds a key if it is set, in the short form.
    pub(super) fn short(&mut self, name: &str, value: &'a mut Option<impl ToToml>) {
        if let Some(value) = value {
            self.add(name, value, ValueForm::Short);
        }
    }

    /// Adds a key if it is set, in the full form.
    pub(super) fn full(&mut self, name: &str, value: &'a mut Option<impl ToToml>) {
        if let Some(value) = value {
            self.add(name, value, ValueForm::Full);
        }
    }

    pub(super) fn add(&mut self, name: &str, value: &'a mut impl ToToml, form: ValueForm) {
        let key = key(name, self.spans);
        self.pairs.push((key, value.to_toml(form, self.spans)));
    }

    /// Adds a key that is a name of the user's choice.
    pub(super) fn add_named(
        &mut self,
        name: &'a mut At<String>,
        value: &'a mut impl ToToml,
        form: ValueForm,
    ) {
        let key = named_key(name, self.spans);
        self.pairs.push((key, value.to_toml(form, self.spans)));
    }
}

/// `{ key = value }`, with the keys that `fill` adds.
pub(super) fn inline_table<'a>(
    spans: &mut SpanRecorder<'a>,
    fill: impl FnOnce(&mut KeyValues<'_, 'a>),
) -> Value {
    let mut pairs = Vec::new();
    spans.note("{");
    fill(&mut KeyValues {
        spans,
        pairs: &mut pairs,
    });
    spans.note("}");
    let mut table = InlineTable::new();
    for (key, value) in pairs {
        table.insert_formatted(&key, value);
    }
    table.into()
}

pub(super) fn key(name: &str, spans: &mut SpanRecorder<'_>) -> Key {
    let needs_no_quotes = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let key = if !name.is_empty() && name.chars().all(needs_no_quotes) {
        Key::new(name)
    } else {
        toml_string(name).parse().unwrap_or_else(|_| Key::new(name))
    };
    spans.note(key.display_repr());
    key
}

pub(super) fn named_key<'a>(name: &'a mut At<String>, spans: &mut SpanRecorder<'a>) -> Key {
    let first = spans.count();
    let key = key(&name.value, spans);
    spans.cover_from(first, &mut name.span);
    key
}

fn single(value: impl Into<Value>, spans: &mut SpanRecorder<'_>) -> Value {
    let value = value.into();
    spans.note(value.to_string());
    value
}

fn string(text: &str, spans: &mut SpanRecorder<'_>) -> Value {
    let value: Value = toml_string(text).parse().unwrap_or_else(|_| text.into());
    single(value, spans)
}

impl ToToml for String {
    fn to_toml(&mut self, _: ValueForm, spans: &mut SpanRecorder<'_>) -> Value {
        string(self, spans)
    }
}

impl ToToml for bool {
    fn to_toml(&mut self, _: ValueForm, spans: &mut SpanRecorder<'_>) -> Value {
        single(*self, spans)
    }
}

impl ToToml for i64 {
    fn to_toml(&mut self, _: ValueForm, spans: &mut SpanRecorder<'_>) -> Value {
        single(*self, spans)
    }
}

impl ToToml for u32 {
    fn to_toml(&mut self, _: ValueForm, spans: &mut SpanRecorder<'_>) -> Value {
        single(i64::from(*self), spans)
    }
}

impl ToToml for WrittenType {
    fn to_toml(&mut self, _: ValueForm, spans: &mut SpanRecorder<'_>) -> Value {
        string(&self.to_string(), spans)
    }
}

macro_rules! printed_as_its_word {
    ($($name:ident),*) => {
        $(impl ToToml for $name {
            fn to_toml(&mut self, _: ValueForm, spans: &mut SpanRecorder<'_>) -> Value {
                string(self.word(), spans)
            }
        })*
    };
}
printed_as_its_word!(
    Blank,
    CodeLanguage,
    SkippedRows,
    DateOrder,
    DecimalMark,
    Level,
    Merged,
    NameSource,
    Storage
);

impl ToToml for Literal {
    fn to_toml(&mut self, form: ValueForm, spans: &mut SpanRecorder<'_>) -> Value {
        match without_quotes(self) {
            Some(value) if form == ValueForm::Short => single(value, spans),
            _ => string(&self.0, spans),
        }
    }
}

/// A literal as a number or a truth value, if that reads back as the same text. `0.10` does not.
fn without_quotes(literal: &Literal) -> Option<Value> {
    let value: Value = literal.0.parse().ok()?;
    let read_back = match &value {
        Value::Integer(number) => toml::Value::from(*number.value()),
        Value::Float(number) => toml::Value::from(*number.value()),
        Value::Boolean(truth) => toml::Value::from(*truth.value()),
        _ => return None,
    };
    (Literal::from(read_back) == *literal).then_some(value)
}

impl<T: ToToml> ToToml for At<T> {
    fn to_toml<'a>(&'a mut self, form: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        let first = spans.count();
        let value = self.value.to_toml(form, spans);
        spans.cover_from(first, &mut self.span);
        value
    }
}

impl<T: ToToml> ToToml for Vec<T> {
    fn to_toml<'a>(&'a mut self, form: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        let mut list = Array::new();
        spans.note("[");
        for element in self {
            list.push_formatted(element.to_toml(form, spans));
        }
        spans.note("]");
        list.into()
    }
}

impl<T: ToToml> ToToml for Many<T> {
    fn to_toml<'a>(&'a mut self, form: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        if form == ValueForm::Short && !self.is_list() {
            return self.0[0].to_toml(form, spans);
        }
        self.0.to_toml(form, spans)
    }

    fn is_list(&self) -> bool {
        !matches!(&self.0[..], [only] if !only.is_list())
    }
}

impl<T: ToToml> ToToml for Named<T> {
    fn to_toml<'a>(&'a mut self, form: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        inline_table(spans, |keys| {
            for (name, value) in &mut self.0 {
                keys.add_named(name, value, form);
            }
        })
    }
}

impl ToToml for ColumnType {
    fn to_toml<'a>(&'a mut self, form: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        match self {
            Self::One(ty) => ty.to_toml(form, spans),
            Self::ByVariant(types) => types.to_toml(form, spans),
        }
    }
}

impl ToToml for WrittenHeader {
    fn to_toml<'a>(&'a mut self, form: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        match self {
            Self::One(header) => header.to_toml(form, spans),
            Self::ByField(headers) => headers.to_toml(form, spans),
        }
    }
}

impl ToToml for WrittenPartHeaders {
    fn to_toml<'a>(&'a mut self, _: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        inline_table(spans, |keys| {
            keys.short("tag", &mut self.tag);
            keys.short("values", &mut self.values);
            keys.short("key", &mut self.key);
            keys.short("value", &mut self.value);
        })
    }
}

impl ToToml for WrittenEnumColumns {
    fn to_toml<'a>(&'a mut self, _: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        inline_table(spans, |keys| {
            keys.short("enum", &mut self.owner);
            keys.short("name", &mut self.name);
            keys.short("number", &mut self.number);
            keys.short("alias", &mut self.alias);
            keys.short("doc", &mut self.doc);
        })
    }
}

impl ToToml for WrittenDependency {
    fn to_toml<'a>(&'a mut self, _: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        let written = &mut self.0;
        inline_table(spans, |keys| {
            keys.short("version", &mut written.version);
            keys.short("path", &mut written.path);
            keys.short("git", &mut written.git);
            keys.short("rev", &mut written.rev);
            keys.short("package", &mut written.package);
            keys.short("workspace", &mut written.workspace);
            keys.short("default-features", &mut written.default_features);
            keys.full("features", &mut written.features);
        })
    }
}

impl ToToml for WrittenVariants {
    fn to_toml<'a>(&'a mut self, form: ValueForm, spans: &mut SpanRecorder<'a>) -> Value {
        match self {
            Self::Names(names) => names.to_toml(form, spans),
            Self::Numbered(numbers) => numbers.to_toml(form, spans),
        }
    }
}
