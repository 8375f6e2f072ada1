//! Hand-written game rules on top of the generated [`catalog`].
//!
//! This crate holds formulas, and the sheets hold the figures in them. A request that the rules
//! refuse returns a typed error and changes nothing.

mod arithmetic;
pub mod artefacts;
mod dice;
pub mod items;
pub mod tactics;
pub mod treasure;
pub mod village;
