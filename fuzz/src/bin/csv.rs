//! Text files, in any encoding and dialect.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    sheetc::fuzzing::csv(input);
});
