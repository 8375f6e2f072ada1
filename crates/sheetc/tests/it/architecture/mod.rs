//! The source is laid out as `docs/architecture.md` says.

mod cycles;
mod source_file;
mod stages;
