//! The shapes that values in the project file take. serde's untagged enums would do, but they lose
//! positions and report only that nothing matched.

use std::{borrow::Cow, fmt, marker::PhantomData, ops::Deref, ops::Range};

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, value};

/// A value with the bytes of the file that spell it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct At<T> {
    pub(super) value: T,
    pub(super) span: Range<usize>,
}

impl<T> Deref for At<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        toml::Spanned::deserialize(deserializer).map(|spanned| Self {
            span: spanned.span(),
            value: spanned.into_inner(),
        })
    }
}

/// A table whose keys are names of the user's choice, in the order written.
#[derive(serde::Deserialize)]
#[serde(transparent)]
pub(super) struct Named<T>(pub(super) IndexMap<At<String>, T>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

/// A short form, or a table.
pub(super) enum Either<S, T> {
    Short(S),
    Table(T),
}

impl<'de, S: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Either<S, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Shape<S, T>(PhantomData<(S, T)>);
        impl<'de, S: Deserialize<'de>, T: Deserialize<'de>> de::Visitor<'de> for Shape<S, T> {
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
        deserializer.deserialize_any(Shape(PhantomData))
    }
}

/// A list, or one element that stands for a list of one.
#[derive(Clone)]
pub(super) struct Many<T>(pub(super) Vec<T>);

/// An element of a [`Many`].
pub(super) trait Element: Sized {
    fn new(value: toml::Value, span: Range<usize>) -> Option<Self>;
}

impl Element for String {
    fn new(value: toml::Value, _: Range<usize>) -> Option<Self> {
        value.as_str().map(str::to_owned)
    }
}

impl Element for At<String> {
    fn new(value: toml::Value, span: Range<usize>) -> Option<Self> {
        Some(Self {
            value: value.as_str()?.to_owned(),
            span,
        })
    }
}

impl Element for Literal {
    fn new(value: toml::Value, _: Range<usize>) -> Option<Self> {
        Some(Self::from(value))
    }
}

impl<'de, T: Element + Deserialize<'de>> Deserialize<'de> for Many<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        enum Shape<T> {
            One(toml::Value),
            List(Vec<T>),
        }
        struct Visitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
            type Value = Shape<T>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a text in quotes or a list of them")
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape<T>, E> {
                Ok(Shape::One(text.into()))
            }
            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Shape<T>, E> {
                Ok(Shape::One(number.into()))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Shape<T>, A::Error> {
                Vec::deserialize(value::SeqAccessDeserializer::new(list)).map(Shape::List)
            }
        }
        impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shape<T> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(Visitor(PhantomData))
            }
        }
        let At { value, span } = At::<Shape<T>>::deserialize(deserializer)?;
        match value {
            Shape::List(list) => Ok(Self(list)),
            Shape::One(one) => T::new(one, span)
                .map(|one| Self(vec![one]))
                .ok_or_else(|| de::Error::custom("expected a text in quotes or a list of them")),
        }
    }
}

/// Any value, as the text that a cell would hold for it.
#[derive(Clone, serde::Deserialize)]
#[serde(from = "toml::Value")]
pub(super) struct Literal(pub(super) String);

impl From<toml::Value> for Literal {
    fn from(value: toml::Value) -> Self {
        fn json(value: toml::Value) -> serde_json::Value {
            match value {
                toml::Value::String(text) => text.into(),
                toml::Value::Integer(number) => number.into(),
                toml::Value::Float(number) if number.is_finite() => number.into(),
                toml::Value::Float(number) => number.to_string().into(),
                toml::Value::Boolean(truth) => truth.into(),
                toml::Value::Datetime(moment) => moment.to_string().into(),
                toml::Value::Array(list) => list.into_iter().map(json).collect(),
                toml::Value::Table(table) => table
                    .into_iter()
                    .map(|(key, value)| (key, json(value)))
                    .collect(),
            }
        }
        match json(value) {
            serde_json::Value::String(text) => Self(text),
            other => Self(other.to_string()),
        }
    }
}

macro_rules! inline_schema {
    ($name:ident $(<$($parameter:ident),*>)?, |$generator:ident| $schema:expr) => {
        impl$(<$($parameter: JsonSchema),*>)? JsonSchema for $name$(<$($parameter),*>)? {
            fn inline_schema() -> bool {
                true
            }
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }
            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}
inline_schema!(At<T>, |generator| generator.subschema_for::<T>());
inline_schema!(
    Named<T>,
    |generator| json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
);
inline_schema!(Either<S, T>, |generator| json_schema!({ "anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<T>()] }));
inline_schema!(
    Many<T>,
    |generator| json_schema!({ "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()] })
);
inline_schema!(Literal, |_generator| json_schema!({}));
