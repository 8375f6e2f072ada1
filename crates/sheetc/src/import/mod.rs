//! Another tool's definitions to a project file as a value. No sheet is edited.

pub(crate) mod luban;
