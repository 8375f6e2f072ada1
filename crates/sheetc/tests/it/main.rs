//! Tests that use sheetc as its users do: through the library's public items and the binary.

mod architecture;
mod archives;
mod command_line;
mod diff;
mod everyday;
mod explanations;
mod findings;
mod fix;
mod golden;
mod html;
mod inference;
mod language;
mod limits;
mod load_messages;
mod manual;
mod output;
mod parsers;
mod reading;
mod reports;
mod round_trip;
mod schema_mistakes;
mod setup;
mod support;
mod systems;
mod translations;
mod typos;
