//! A table's rows as JSON, a row to a line.

use std::fmt::Write;

use super::style::{JsonStyle, KEY_MEMBER, TABLE_MEMBER};
use crate::emit::model::{
    Datum, FieldValues, Model, ModelValue, Referent, RowId, TableKind, TableModel,
};
use crate::escape::json_string;

pub(super) const INDENT: &str = "  ";
const MILLIS_PER_SECOND: u64 = 1000;

#[derive(Clone, Copy)]
pub(super) struct Writer<'m> {
    pub(super) model: &'m Model<'m>,
    pub(super) style: JsonStyle,
}

impl Writer<'_> {
    /// An array of rows, or a singleton's one object. `indent` is that of the line where it starts.
    pub(super) fn table(self, out: &mut String, table: &TableModel, indent: &str) {
        let mut rows = self.model.rows(table);
        let Some(first) = rows.next() else {
            out.push_str("[]");
            return;
        };
        if matches!(table.kind, TableKind::Singleton) {
            self.row(out, table, first);
            return;
        }
        out.extend(["[\n", indent, INDENT]);
        self.row(out, table, first);
        for row in rows {
            out.extend([",\n", indent, INDENT]);
            self.row(out, table, row);
        }
        out.extend(["\n", indent, "]"]);
    }

    fn row(self, out: &mut String, table: &TableModel, row: RowId) {
        let fields = table.fields.iter();
        let members = fields.map(|field| (&field.name, self.model.value(row, field)));
        self.object(out, members);
    }

    fn value(self, out: &mut String, value: ModelValue<'_>) {
        let is_lossless = self.style == JsonStyle::Lossless;
        match value.get() {
            Datum::Absent => out.push_str("null"),
            Datum::Present(inner) => self.value(out, inner),
            Datum::Reference { key, referent } if is_lossless && value.is_row_union() => {
                self.tagged_reference(out, key, referent);
            }
            Datum::Reference { key, .. } => self.value(out, key),
            Datum::Bool(truth) => out.push_str(if truth { "true" } else { "false" }),
            Datum::Int(number) if is_lossless && value.is_64_bit_integer() => {
                json_string(out, itoa::Buffer::new().format(number));
            }
            Datum::Int(number) => out.push_str(itoa::Buffer::new().format(number)),
            Datum::F32(number) => out.push_str(zmij::Buffer::new().format(number)),
            Datum::F64(number) => out.push_str(zmij::Buffer::new().format(number)),
            Datum::Decimal(number) if is_lossless => json_string(out, &number.to_string()),
            Datum::Decimal(number) => {
                write!(out, "{number}").ok();
            }
            Datum::Duration { millis } => write_seconds(out, millis),
            Datum::Text(text) | Datum::Variant { name: text, .. } => json_string(out, text),
            Datum::Date(_) | Datum::DateTime(_) => json_string(out, &value.to_string()),
            Datum::List(elements) => self.array(out, elements.iter()),
            Datum::CompositeKey(parts) => self.array(out, parts.iter().map(|(_, part)| part)),
            Datum::Struct(fields) => self.object(out, fields.iter()),
            Datum::Map(entries) => {
                let members = entries.iter().map(|(key, value)| (key.to_string(), value));
                self.object(out, members);
            }
            Datum::Union { name, fields, .. } => self.union(out, name, fields),
            Datum::Choice { name, payload, .. } => self.choice(out, name, payload),
        }
    }

    /// The table is the concrete one, because that is where an export has the row.
    fn tagged_reference(self, out: &mut String, key: ModelValue<'_>, referent: Option<Referent>) {
        out.push('{');
        write_name(out, TABLE_MEMBER);
        match referent {
            Some(Referent::Row(row)) => json_string(out, &self.model.table(row.table).path),
            Some(Referent::Group(_)) | None => out.push_str("null"),
        }
        out.push_str(", ");
        write_name(out, KEY_MEMBER);
        self.value(out, key);
        out.push('}');
    }

    /// An object whose one member is named after the variant.
    fn union(self, out: &mut String, variant: &str, fields: Option<FieldValues<'_>>) {
        out.push('{');
        write_name(out, variant);
        match fields {
            Some(fields) => self.object(out, fields.iter()),
            None => out.push_str("null"),
        }
        out.push('}');
    }

    /// An object whose one member is named after the case.
    fn choice(self, out: &mut String, case: &str, payload: Option<ModelValue<'_>>) {
        out.push('{');
        write_name(out, case);
        match payload {
            Some(payload) => self.value(out, payload),
            None => out.push_str("null"),
        }
        out.push('}');
    }

    fn array<'a>(self, out: &mut String, elements: impl Iterator<Item = ModelValue<'a>>) {
        out.push('[');
        for (at, element) in elements.enumerate() {
            if at > 0 {
                out.push_str(", ");
            }
            self.value(out, element);
        }
        out.push(']');
    }

    fn object<'a>(
        self,
        out: &mut String,
        members: impl Iterator<Item = (impl AsRef<str>, ModelValue<'a>)>,
    ) {
        out.push('{');
        for (at, (name, value)) in members.enumerate() {
            if at > 0 {
                out.push_str(", ");
            }
            write_name(out, name.as_ref());
            self.value(out, value);
        }
        out.push('}');
    }
}

/// A duration in seconds, exactly and with no trailing zero.
fn write_seconds(out: &mut String, millis: u64) {
    out.push_str(itoa::Buffer::new().format(millis / MILLIS_PER_SECOND));
    let fraction = millis % MILLIS_PER_SECOND;
    if fraction > 0 {
        out.push_str(format!(".{fraction:03}").trim_end_matches('0'));
    }
}

pub(super) fn write_name(out: &mut String, name: &str) {
    json_string(out, name);
    out.push_str(": ");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_written_as_a_float_would_be() {
        for millis in (0..3000).chain([86_400_001, 999_999_999_990]) {
            let mut written = String::new();
            write_seconds(&mut written, millis);
            assert_eq!(written, (millis as f64 / 1000.0).to_string());
        }
    }
}
