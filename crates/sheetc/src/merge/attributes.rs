//! The lines of `.gitattributes` that send sheet files to `merge` and `cat`.

/// The name of the merge driver in git's settings.
pub(crate) const MERGE_DRIVER: &str = "sheetc";
pub(crate) const DIFF_DRIVER: &str = "sheet";

const WORKBOOKS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];
/// A `.txt` file is more often prose than a sheet.
const TEXT_SHEETS: [&str; 2] = ["csv", "tsv"];

/// The file with the lines that it lacks added at its end, where they outrank the others.
pub(crate) fn with_sheet_attributes(existing: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(existing);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let workbooks =
        WORKBOOKS.map(|it| format!("*.{it} -text merge={MERGE_DRIVER} diff={DIFF_DRIVER}"));
    let text_sheets = TEXT_SHEETS.map(|it| format!("*.{it} merge={MERGE_DRIVER}"));
    let mut content = existing.to_vec();
    for wanted in workbooks.iter().chain(&text_sheets) {
        if text
            .lines()
            .any(|line| line.split_whitespace().eq(wanted.split(' ')))
        {
            continue;
        }
        if content.last().is_some_and(|last| *last != b'\n') {
            content.extend(line_end.bytes());
        }
        content.extend(wanted.bytes().chain(line_end.bytes()));
    }
    content
}
