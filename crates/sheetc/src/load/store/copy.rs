//! Copies a value from one array to another of the same type.

use super::origin::{Origin, RecordId};
use super::values::{INVALID, ValueArrays, Values};

impl Values {
    /// Pushes the value at a position of `from`. `moved` gives the new origin of each of its parts.
    pub(in crate::load) fn push_copy(
        &mut self,
        from: &Self,
        at: u32,
        moved: &impl Fn(Origin) -> Origin,
    ) {
        let position = at as usize;
        let origin = moved(from.origin_at(at));
        if from.origins[position] == INVALID {
            return self.push_invalid_in(origin.record);
        }
        self.rows.set_from(self.len(), origin.row);
        self.records.set_from(self.len(), origin.record);
        match &from.arrays {
            ValueArrays::Words(words) => self.push_word(origin.col, words[position]),
            ValueArrays::Texts { text, bounds } => {
                let text = &text[bounds[position] as usize..bounds[position + 1] as usize];
                self.push_text(origin.col, text);
            }
            ValueArrays::Lists { bounds, elements } => {
                for element in bounds[position]..bounds[position + 1] {
                    self.inner().push_copy(elements, element, moved);
                }
                self.close(origin.col);
            }
            ValueArrays::Records(fields) => {
                for (own, field) in self.parts().iter_mut().zip(fields) {
                    own.push_copy(field, at, moved);
                }
                self.close(origin.col);
            }
            ValueArrays::Refs { keys, .. } => {
                self.inner().push_copy(keys, at, moved);
                self.close(origin.col);
            }
            ValueArrays::Choices { tags, arms } => {
                let tag = tags[position];
                let arm = tag.variant.0 as usize;
                // The arm of a variant that has no payload is empty.
                if tag.payload < arms[arm].len() {
                    self.parts()[arm].push_copy(&arms[arm], tag.payload, moved);
                }
                self.close_choice(origin.col, tag.variant);
            }
        }
    }

    /// Holds the place of a value that could not be read from a record.
    pub(in crate::load) fn push_invalid_in(&mut self, record: Option<RecordId>) {
        self.records.set_from(self.len(), record);
        self.push_invalid();
    }
}
