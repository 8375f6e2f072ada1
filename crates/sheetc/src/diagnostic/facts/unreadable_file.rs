//! A sheet file cannot be read at all.

use std::fmt;

use super::Wording;
use crate::diagnostic::{Rule, Text, listed, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum UnreadableFile {
    Missing,
    /// Another program holds the file, and lets no other read it.
    Locked,
    CannotOpen {
        /// What the operating system said.
        error: String,
    },
    NotAFile,
    /// The small file that Excel keeps beside an open workbook.
    LockFile,
    Empty,
    LfsPointer,
    UnknownExtension {
        known: Vec<&'static str>,
    },
    /// HTML or XML under the name of a workbook.
    Markup,
    /// Text under the name of a workbook.
    PlainText,
    /// Bytes of no known kind under the name of a workbook.
    NotAWorkbook,
    /// A file of Excel 2, 3 or 4.
    TooOld,
    Damaged(Damage),
    Truncated,
    PasswordProtected,
    ZeroBytesInText,
    /// A line does not fit the encoding in which the rest of the file is read.
    MixedEncodings {
        encoding: String,
    },
}

/// The technical detail of a damaged workbook. It is for a programmer, and is not translated.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Damage {
    /// What a library said.
    Reported(String),
    ReaderPanicked,
    SheetWithoutPart {
        sheet: String,
    },
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reported(error) => f.write_str(error),
            Self::ReaderPanicked => f.write_str("its reader failed"),
            Self::SheetWithoutPart { sheet } => write!(f, "the sheet {sheet} has no part"),
        }
    }
}

impl Wording for UnreadableFile {
    fn rule(&self) -> Rule {
        Rule::UnreadableFile
    }

    fn message(&self) -> Text {
        match self {
            Self::Missing => text!("the file does not exist", "파일이 없습니다"),
            Self::Locked => text!(
                "the file is locked by Excel or another program; close it there",
                "Excel이나 다른 프로그램이 파일을 잠그고 있습니다. 그 프로그램에서 파일을 닫으세요"
            ),
            Self::CannotOpen { error } => text!(
                "the file cannot be opened: {error}",
                "파일을 열 수 없습니다: {error}"
            ),
            Self::NotAFile => text!(
                "this is a folder or a device, not a file",
                "파일이 아니라 폴더나 장치입니다"
            ),
            Self::LockFile => text!(
                "this is the lock file of a workbook that is open in Excel, not the workbook; take `~$` off the name",
                "Excel이 열려 있는 통합 문서 옆에 만드는 잠금 파일입니다. 이름에서 `~$`를 빼세요"
            ),
            Self::Empty => text!(
                "the file is empty; it may not have been saved or copied completely",
                "파일이 비어 있습니다. 저장이나 복사가 끝나지 않았을 수 있습니다"
            ),
            Self::LfsPointer => text!(
                "this is a Git LFS pointer, not the file itself; run `git lfs pull`, or set `lfs: true` on the checkout in CI",
                "실제 파일이 아니라 Git LFS 포인터입니다. `git lfs pull`을 실행하거나 CI의 checkout에 `lfs: true`를 지정하세요"
            ),
            Self::UnknownExtension { known } => {
                let known = listed(known);
                text!(
                    "this is not a kind of file that holds sheets; save it as one of {known}",
                    "시트 파일이 아닙니다. 다음 형식 중 하나로 저장하세요: {known}"
                )
            }
            Self::Markup => text!(
                "this is a web page or XML with the name of a workbook; open it and save it as xlsx",
                "이름만 통합 문서인 웹 페이지 또는 XML입니다. 열어서 xlsx로 저장하세요"
            ),
            Self::PlainText => text!(
                "this is plain text with the name of a workbook; name it `.csv`, or open it and save it as xlsx",
                "이름만 통합 문서인 일반 텍스트입니다. 확장자를 `.csv`로 바꾸거나 열어서 xlsx로 저장하세요"
            ),
            Self::NotAWorkbook => text!(
                "this is not a workbook; it may be damaged, or encrypted by document security (DRM) software",
                "통합 문서가 아닙니다. 손상되었거나 문서 보안(DRM) 프로그램으로 암호화되었을 수 있습니다"
            ),
            Self::TooOld => text!(
                "this file is in the format of Excel 2, 3 or 4, which is too old to read; open it and save it as xlsx",
                "Excel 2, 3, 4의 형식이라 너무 오래되어 읽을 수 없습니다. 열어서 xlsx로 저장하세요"
            ),
            Self::Damaged(detail) => text!(
                "the workbook is damaged ({detail}); open it and save it again",
                "통합 문서가 손상되었습니다({detail}). 열어서 다시 저장하세요"
            ),
            Self::Truncated => text!(
                "the workbook is truncated or damaged; it may not have been saved or copied completely",
                "통합 문서가 중간에 잘렸거나 손상되었습니다. 저장이나 복사가 끝나지 않았을 수 있습니다"
            ),
            Self::PasswordProtected => text!(
                "the workbook is protected by a password; save it without one",
                "통합 문서에 암호가 걸려 있습니다. 암호 없이 저장하세요"
            ),
            Self::ZeroBytesInText => text!(
                "the file holds zero bytes, so it is damaged or is not text",
                "파일에 NUL 바이트가 있습니다. 손상되었거나 텍스트 파일이 아닙니다"
            ),
            Self::MixedEncodings { encoding } => text!(
                "this line is not {encoding} text; the file may mix encodings. Type the line again and save the file as CSV UTF-8, or set `encoding`",
                "이 줄은 {encoding} 텍스트가 아닙니다. 인코딩이 섞였을 수 있습니다. 줄을 다시 입력하고 CSV UTF-8로 저장하거나 `encoding`을 지정하세요"
            ),
        }
    }
}
