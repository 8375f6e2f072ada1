//! Numbers such as `0x1F`, which mods and old games use for ids and addresses.

const RADIX: u32 = 16;

pub(crate) fn hexadecimal(text: &str) -> Option<i64> {
    let digits = text
        .strip_prefix("0x")
        .or_else(|| text.strip_prefix("0X"))?;
    let has_sign = digits.starts_with(['+', '-']);
    i64::from_str_radix(digits, RADIX)
        .ok()
        .filter(|_| !has_sign)
}
