//! Names of files that mean the same on Windows, macOS and Linux.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

/// Windows gives these names to devices, whatever their case and extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
/// It does the same with these and a digit.
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];
const DEVICE_DIGITS: &str = "0123456789¹²³";

/// What is left of a name where case and the composition of letters make no difference.
pub(crate) fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// Whether Windows takes a name with no extension for a device.
pub(crate) fn is_device(stem: &str) -> bool {
    let stem = stem.trim_end().to_ascii_lowercase();
    let unnumbered = stem.strip_suffix(|c| DEVICE_DIGITS.contains(c));
    DEVICES.contains(&stem.as_str())
        || unnumbered.is_some_and(|name| NUMBERED_DEVICES.contains(&name))
}

/// A name, with `_` after its first part if that is a device's.
pub(crate) fn avoiding_devices(name: &str) -> String {
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    if is_device(stem) {
        format!("{stem}_{rest}")
    } else {
        name.to_owned()
    }
}

/// A name for each of those that are wanted, no two of which differ in case alone.
///
/// `candidate` gives the nth choice for a wanted name, from 0. A name whose first choice is itself
/// keeps it, unless an earlier one has it.
pub(crate) fn distinct_names(
    wanted: &[String],
    candidate: fn(&str, usize) -> String,
) -> Vec<String> {
    let mut taken = HashSet::new();
    let is_kept: Vec<bool> = wanted
        .iter()
        .map(|name| candidate(name, 0) == *name && taken.insert(folded(name)))
        .collect();
    let mut names = Vec::new();
    for (name, is_kept) in wanted.iter().zip(is_kept) {
        let mut attempt = 0;
        while !is_kept && !taken.insert(folded(&candidate(name, attempt))) {
            attempt += 1;
        }
        names.push(candidate(name, attempt));
    }
    names
}

/// [`distinct_names`] for files without their extensions. One that cannot keep its name gains `_`.
pub(crate) fn distinct_stems(wanted: &[String]) -> Vec<String> {
    distinct_names(wanted, |name, attempt| {
        avoiding_devices(name) + &"_".repeat(attempt)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_of_devices_change() {
        let names = ["Con", "aux.Item", "LPT1", "Console", "items.Con", "Com10"];
        let expected = [
            "Con_",
            "aux_.Item",
            "LPT1_",
            "Console",
            "items.Con",
            "Com10",
        ];
        assert_eq!(names.map(avoiding_devices), expected);
    }
}
