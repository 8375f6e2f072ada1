//! Numbers as people type them: with percents, thousands separators and decimal commas.

mod characters;
mod noise;
mod parse;
mod written;

pub(crate) use self::characters::ascii;
pub(crate) use self::noise::denoise;
pub(crate) use self::parse::{Mark, Reading, parse, plain, with_look_alikes_as_digits};
pub(crate) use self::written::{Inexact, WrittenNumber};
