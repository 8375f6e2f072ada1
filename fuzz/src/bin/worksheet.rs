//! The XML of an xlsx sheet.

#![no_main]

libfuzzer_sys::fuzz_target!(init: sheetc_fuzz::allow_panics_in_calamine(), |input: &[u8]| {
    sheetc::fuzzing::worksheet(input);
});
