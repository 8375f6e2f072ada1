//! Numbers, dates and lists as people type them.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    sheetc::fuzzing::cell_notation(input);
});
