//! What a file really is, whatever its name says.

use std::io::Cursor;

use super::package::Package;
use super::{Read, Reader, Request, delimited, ods, xls, xlsb, xlsx};
use crate::diagnostic::{listed, text};

const TEXT: &[&str] = &["csv", "tsv", "txt"];
const WORKBOOKS: &[&str] = &["xlsx", "xlsm", "xlsb", "xls", "ods"];

/// The reader for each kind of archive, by a part that only it has. The last is the fallback.
const ARCHIVES: &[(&str, Reader)] = &[
    ("META-INF/manifest.xml", ods::read),
    ("xl/workbook.bin", xlsb::read),
    ("", xlsx::read),
];

/// Whether a file's name says that it holds sheets.
pub(crate) fn is_sheet_file(file: &crate::diagnostic::FileName) -> bool {
    TEXT.iter()
        .chain(WORKBOOKS)
        .any(|known| *known == file.extension())
}

/// The reader for a file, or the reason why it has no sheets to read.
pub(super) fn reader(bytes: &[u8], request: &Request<'_>) -> Read<Reader> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(512)]).to_lowercase();
    let head = head.trim_start_matches(['\u{FEFF}', ' ', '\r', '\n', '\t']);
    let extension = request.file.extension();
    let why = if super::is_lock_file(request.file) {
        text!(
            "this is the lock file of a workbook that is open in Excel, not the workbook; take `~$` off the name",
            "Excel이 열려 있는 통합 문서 옆에 만드는 잠금 파일입니다. 이름에서 `~$`를 빼세요"
        )
    } else if bytes.len() < 512 && head.is_empty() {
        text!(
            "the file is empty; it may not have been saved or copied completely",
            "파일이 비어 있습니다. 저장이나 복사가 끝나지 않았을 수 있습니다"
        )
    } else if head.starts_with("version https://git-lfs") {
        text!(
            "this is a Git LFS pointer, not the file itself; run `git lfs pull`, or set `lfs: true` on the checkout in CI",
            "실제 파일이 아니라 Git LFS 포인터입니다. `git lfs pull`을 실행하거나 CI의 checkout에 `lfs: true`를 지정하세요"
        )
    } else if bytes.starts_with(b"PK\x03\x04") {
        let package = Package::open(bytes, request)?;
        return ARCHIVES
            .iter()
            .find(|(part, _)| part.is_empty() || package.find(part).is_some())
            .map(|(_, reader)| *reader)
            .ok_or_else(|| request.cut_short());
    } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let container =
            cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|_| request.cut_short())?;
        return if container.exists("EncryptedPackage") {
            Err(request.protected())
        } else {
            Ok(xls::read)
        };
    } else if TEXT.contains(&extension.as_str()) {
        return Ok(delimited::read);
    } else if !is_sheet_file(request.file) {
        let known = listed(WORKBOOKS.iter().chain(TEXT));
        text!(
            "this is not a kind of file that holds sheets; save it as one of {known}",
            "시트 파일이 아닙니다. 다음 형식 중 하나로 저장하세요: {known}"
        )
    } else if head.starts_with('<') {
        text!(
            "this is a web page or XML with the name of a workbook; open it and save it as xlsx",
            "이름만 통합 문서인 웹 페이지 또는 XML입니다. 열어서 xlsx로 저장하세요"
        )
    } else if !head.contains(['\0', '\u{FFFD}']) && bytes.len() > 4 {
        text!(
            "this is plain text with the name of a workbook; name it `.csv`, or open it and save it as xlsx",
            "이름만 통합 문서인 일반 텍스트입니다. 확장자를 `.csv`로 바꾸거나 열어서 xlsx로 저장하세요"
        )
    } else {
        text!(
            "this is not a workbook; it may be damaged, or encrypted by document security (DRM) software",
            "통합 문서가 아닙니다. 손상되었거나 문서 보안(DRM) 프로그램으로 암호화되었을 수 있습니다"
        )
    };
    Err(request.unreadable(why))
}
