//! The XML of an ods document.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    sheetc::fuzzing::ods(input);
});
