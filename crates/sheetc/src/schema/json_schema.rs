//! The JSON Schema of the project file, for editors.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;

use super::document::Document;

pub(crate) fn json_schema() -> String {
    let generator = SchemaSettings::draft07()
        .with_transform(RecursiveTransform(drop_null_default))
        .into_generator();
    let schema = generator.into_root_schema_for::<Document>();
    format!("{:#}\n", schema.as_value())
}

/// TOML has no null, so an absent key is not one.
fn drop_null_default(schema: &mut schemars::Schema) {
    if schema.get("default") == Some(&serde_json::Value::Null) {
        schema.remove("default");
    }
}
