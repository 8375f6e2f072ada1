//! The shapes that values in the project file take. serde's untagged enums would do, but they lose
//! positions and report only that nothing matched.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, Range};

use indexmap::IndexMap;
use schemars::{JsonSchema, json_schema};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, value};

/// Gives a type a JSON Schema that is written out wherever the type is used: that of another type,
/// or the one that an expression makes.
macro_rules! inline_schema {
    ($name:ident as $other:ty) => {
        inline_schema!($name, |generator| generator.subschema_for::<$other>());
    };
    ($name:ident $(<$($parameter:ident),*>)?, |$generator:ident| $schema:expr) => {
        impl$(<$($parameter: JsonSchema),*>)? JsonSchema for $name$(<$($parameter),*>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}
pub(super) use inline_schema;

/// A value with the bytes of the file that spell it. One that is built in code has an empty span
/// until its document is printed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct At<T> {
    pub(crate) value: T,
    pub(in crate::schema) span: Range<usize>,
}

impl<T> From<T> for At<T> {
    fn from(value: T) -> Self {
        Self { value, span: 0..0 }
    }
}

impl From<&str> for At<String> {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = toml::Spanned::deserialize(deserializer)?;
        Ok(Self {
            span: spanned.span(),
            value: spanned.into_inner(),
        })
    }
}

inline_schema!(At<T>, |generator| generator.subschema_for::<T>());

/// A table whose keys are names of the user's choice, in the order written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Named<T>(pub(crate) Vec<(At<String>, T)>);

impl<T> Named<T> {
    /// Adds an entry at the end. A file cannot hold a name twice, so `name` must be new.
    pub(crate) fn push(&mut self, name: impl Into<At<String>>, value: impl Into<T>) {
        self.0.push((name.into(), value.into()));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &At<String>> {
        self.0.iter().map(|(name, _)| name)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = IndexMap::<At<String>, T>::deserialize(deserializer)?;
        Ok(Self(entries.into_iter().collect()))
    }
}

inline_schema!(Named<T>, |generator| json_schema!({
    "type": "object",
    "additionalProperties": generator.subschema_for::<T>(),
}));

/// A short form, or a table.
pub(super) enum Either<S, T> {
    Short(S),
    Table(T),
}

impl<'de, S: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Either<S, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherVisitor(PhantomData))
    }
}

struct EitherVisitor<S, T>(PhantomData<(S, T)>);

impl<'de, S: Deserialize<'de>, T: Deserialize<'de>> de::Visitor<'de> for EitherVisitor<S, T> {
    type Value = Either<S, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a text in quotes, a list or a table")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        S::deserialize(text.into_deserializer()).map(Either::Short)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        S::deserialize(value::SeqAccessDeserializer::new(list)).map(Either::Short)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        T::deserialize(value::MapAccessDeserializer::new(table)).map(Either::Table)
    }
}

inline_schema!(Either<S, T>, |generator| json_schema!({
    "anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<T>()],
}));

/// A list, or one element that stands for a list of one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Many<T>(pub(crate) Vec<T>);

impl<T> Many<T> {
    pub(crate) fn one(element: impl Into<T>) -> Self {
        Self(vec![element.into()])
    }

    pub(crate) fn of(elements: impl IntoIterator<Item = impl Into<T>>) -> Self {
        Self(elements.into_iter().map(Into::into).collect())
    }
}

/// What a [`Many`] can hold.
trait LoneElement: Sized {
    /// Reads a value that is written with no list around it.
    fn from_toml(value: toml::Value, span: Range<usize>) -> Option<Self>;
}

impl LoneElement for String {
    fn from_toml(value: toml::Value, _: Range<usize>) -> Option<Self> {
        value.as_str().map(str::to_owned)
    }
}

impl LoneElement for At<String> {
    fn from_toml(value: toml::Value, span: Range<usize>) -> Option<Self> {
        let value = value.as_str()?.to_owned();
        Some(Self { value, span })
    }
}

impl LoneElement for Many<String> {
    fn from_toml(value: toml::Value, span: Range<usize>) -> Option<Self> {
        String::from_toml(value, span).map(Self::one)
    }
}

impl LoneElement for Literal {
    fn from_toml(value: toml::Value, _: Range<usize>) -> Option<Self> {
        Some(Self::from(value))
    }
}

impl<'de, T: LoneElement + Deserialize<'de>> Deserialize<'de> for Many<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let At { value, span } = At::deserialize(deserializer)?;
        match value {
            OneOrList::List(list) => Ok(Self(list)),
            OneOrList::One(one) => T::from_toml(one, span)
                .map(|one| Self(vec![one]))
                .ok_or_else(|| de::Error::custom("expected a text in quotes or a list of them")),
        }
    }
}

inline_schema!(Many<T>, |generator| generator
    .subschema_for::<Either<T, Vec<T>>>());

/// A [`Many`] before a lone element has been given its span.
enum OneOrList<T> {
    One(toml::Value),
    List(Vec<T>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrListVisitor(PhantomData))
    }
}

struct OneOrListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for OneOrListVisitor<T> {
    type Value = OneOrList<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a text in quotes or a list of them")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(OneOrList::One(text.into()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(OneOrList::One(number.into()))
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Self::Value, E> {
        Ok(OneOrList::One(truth.into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(value::SeqAccessDeserializer::new(list)).map(OneOrList::List)
    }
}

/// Any value, as the text that a cell would hold for it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(from = "toml::Value")]
pub(crate) struct Literal(pub(crate) String);

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<toml::Value> for Literal {
    fn from(value: toml::Value) -> Self {
        match to_json(value) {
            serde_json::Value::String(text) => Self(text),
            other => Self(other.to_string()),
        }
    }
}

inline_schema!(Literal, |_generator| json_schema!({}));

/// A cell may hold a list or a struct as JSON, so that is the form in which one is kept.
fn to_json(value: toml::Value) -> serde_json::Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) if number.is_finite() => number.into(),
        toml::Value::Float(number) => number.to_string().into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(moment) => moment.to_string().into(),
        toml::Value::Array(list) => list.into_iter().map(to_json).collect(),
        toml::Value::Table(table) => table
            .into_iter()
            .map(|(key, value)| (key, to_json(value)))
            .collect(),
    }
}
