//! The crate `rules`, a file for each module and a function for each type.

mod artefacts;
mod items;
mod tactics;
mod treasure;
mod village;
