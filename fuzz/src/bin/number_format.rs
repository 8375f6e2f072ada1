//! Excel's number formats.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    sheetc::fuzzing::number_format(input);
});
