//! Small JSON Schemas, and ways to combine them. Every schema here is an object.

use serde_json::{Map, Value, json};

/// The schemas of an object's members, by name.
pub(super) type Members = Map<String, Value>;

/// An object that has all these members and no other.
pub(super) fn closed_object(members: Members) -> Value {
    let names: Vec<&String> = members.keys().collect();
    json!({
        "type": "object",
        "properties": members,
        "required": names,
        "additionalProperties": false,
    })
}

/// An array of exactly these elements.
pub(super) fn tuple(elements: &[Value]) -> Value {
    json!({
        "type": "array",
        "prefixItems": elements,
        "minItems": elements.len(),
        "items": false,
    })
}

/// One of the alternatives. With none, nothing is valid, which `anyOf` may not say.
pub(super) fn any_of(alternatives: &[Value]) -> Value {
    if alternatives.is_empty() {
        return json!({ "not": {} });
    }
    json!({ "anyOf": alternatives })
}

/// One of the texts.
pub(super) fn one_of_texts(texts: &[&str]) -> Value {
    if texts.is_empty() {
        return any_of(&[]);
    }
    json!({ "type": "string", "enum": texts })
}

pub(super) fn null() -> Value {
    json!({ "type": "null" })
}

pub(super) fn or_null(schema: Value) -> Value {
    any_of(&[schema, null()])
}

pub(super) fn described(mut schema: Value, doc: Option<&str>) -> Value {
    if let Some(doc) = doc {
        schema["description"] = doc.into();
    }
    schema
}

/// Leads to a member of `$defs`. Its name becomes a step of a JSON pointer, inside a URI.
pub(super) fn link_to_definition(name: &str) -> Value {
    let mut uri = "#/$defs/".to_owned();
    for byte in name.bytes() {
        match byte {
            b'~' => uri.push_str("~0"),
            b'/' => uri.push_str("~1"),
            b'.' | b'_' | b'-' => uri.push(byte.into()),
            _ if byte.is_ascii_alphanumeric() => uri.push(byte.into()),
            _ => uri.push_str(&format!("%{byte:02X}")),
        }
    }
    json!({ "$ref": uri })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_escapes_what_pointers_and_uris_reserve() {
        let link = link_to_definition("a.b/c~ 2%철");
        assert_eq!(link["$ref"], "#/$defs/a.b~1c~0%202%25%EC%B2%A0");
    }
}
