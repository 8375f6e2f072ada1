//! True and false, in the languages and signs that sheets use.

use crate::suggest::loose;

/// The usual spellings of true and false.
pub(crate) fn truth(text: &str) -> Option<bool> {
    match loose(text).as_str() {
        "true" | "t" | "yes" | "y" | "1" | "on" | "o" | "○" | "◯" | "✓" | "✔" | "참" | "예"
        | "네" | "是" | "真" | "はい" | "wahr" | "vrai" | "verdadero" => Some(true),
        "false" | "f" | "no" | "n" | "0" | "off" | "x" | "×" | "✗" | "✘" | "거짓" | "아니오"
        | "아니요" | "否" | "假" | "偽" | "いいえ" | "falsch" | "faux" | "falso" => {
            Some(false)
        }
        _ => None,
    }
}
