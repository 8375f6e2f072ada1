//! The reasons for refusing an edit, in every language.

use super::refusal::Refusal;
use crate::diagnostic::{Text, text};

impl Refusal {
    pub(crate) fn text(&self) -> Text {
        match self {
            Self::FormulaResult => text!(
                "the cell is a formula's result, which is better mended at its source",
                "수식의 결과인 셀이므로 수식이나 원본 값을 고치는 편이 좋습니다"
            ),
            Self::ExcelTableHeader => text!(
                "the cell names a column of an Excel table, and another column has the new name, or a query or a text in a formula needs the old one",
                "Excel 표의 열 이름인데, 새 이름을 다른 열이 쓰고 있거나 쿼리나 수식 속 문자열이 이전 이름을 씁니다"
            ),
            Self::WouldBecomeFormula => text!(
                "a spreadsheet program would take the new text for a formula",
                "스프레드시트 프로그램이 새 내용을 수식으로 읽게 됩니다"
            ),
            Self::NotInEncoding { encoding } => text!(
                "the file's encoding, {encoding}, cannot hold the new text",
                "파일의 인코딩({encoding})으로는 새 내용을 쓸 수 없습니다"
            ),
            Self::UnsupportedFormat => text!(
                "only CSV, xlsx and xlsm files can be edited safely",
                "CSV, xlsx, xlsm 파일만 안전하게 고칠 수 있습니다"
            ),
            Self::UnclosedQuote => text!(
                "the file has a quote that is not closed",
                "파일에 닫히지 않은 따옴표가 있습니다"
            ),
            Self::Unreadable(finding) => finding.message.text().clone(),
            Self::UnusualPart(path) => text!(
                "the workbook's part `{path}` is written in an unusual way; open the workbook in a spreadsheet program and save it",
                "통합 문서의 구성 요소 `{path}`의 형식이 일반적이지 않습니다. 스프레드시트 프로그램에서 파일을 열고 저장하세요"
            ),
            Self::TooManyLines => text!(
                "the result would have more rows or columns than a sheet can hold",
                "결과의 행이나 열이 시트에 담을 수 있는 수보다 많습니다"
            ),
            Self::WouldNotReadBack => text!(
                "the edited file would not read back as intended",
                "고친 파일이 의도한 대로 읽히지 않습니다"
            ),
            Self::OpenElsewhere => text!(
                "the file is open in Excel or LibreOffice",
                "파일이 Excel이나 LibreOffice에서 열려 있습니다"
            ),
            Self::ReadOnly => text!("the file is read-only", "읽기 전용 파일입니다"),
            Self::FolderNotWritable(_) => text!(
                "the file's folder cannot be written",
                "파일이 있는 폴더에 쓸 수 없습니다"
            ),
            Self::ChangedMeanwhile => text!(
                "the file has changed since it was checked",
                "검사한 뒤에 파일이 바뀌었습니다"
            ),
            Self::WriteFailed(error) => text!(
                "the file cannot be written ({error})",
                "파일에 쓸 수 없습니다({error})"
            ),
        }
    }
}
