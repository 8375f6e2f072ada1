//! What the fuzz targets share.

/// sheetc turns a panic in calamine into a finding, so only any other panic is a failure.
pub fn allow_panics_in_calamine() {
    let fail = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location();
        if !place.is_some_and(|place| place.file().contains("calamine")) {
            fail(panic);
        }
    }));
}
