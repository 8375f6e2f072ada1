//! A workbook's cell holds something that is no value of any type.

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnusableCell {
    /// Its value or its address breaks the file's format.
    Damaged,
    Picture,
    /// 29 February 1900, which only Excel's calendar has.
    FalseLeapDay,
    /// Text that is not ASCII, in an old workbook whose code page is not known.
    UnknownCodePage,
}

impl Wording for UnusableCell {
    fn rule(&self) -> Rule {
        Rule::InvalidValue
    }

    fn message(&self) -> Text {
        match self {
            Self::Damaged => text!(
                "the cell is damaged in the file; type its value again and save the workbook",
                "파일에서 이 셀이 손상되었습니다. 값을 다시 입력하고 통합 문서를 저장하세요"
            ),
            Self::Picture => text!(
                "the cell holds a picture; type a value, such as the name of the picture's file",
                "셀에 그림이 들어 있습니다. 그림 파일의 이름 같은 값을 입력하세요"
            ),
            Self::FalseLeapDay => text!(
                "the cell shows 29 February 1900, a day that never was; type another date, or format the cell as a number",
                "셀에 존재하지 않는 날짜인 1900년 2월 29일이 있습니다. 다른 날짜를 입력하거나 셀 서식을 숫자로 바꾸세요"
            ),
            Self::UnknownCodePage => text!(
                "the cell's text is in an unknown encoding; open the workbook and save it as xlsx",
                "셀의 텍스트가 알 수 없는 인코딩입니다. 통합 문서를 열어서 xlsx로 저장하세요"
            ),
        }
    }

    fn cause(&self) -> Option<Text> {
        Some(match self {
            Self::Damaged => text!(
                "cells are damaged in the file",
                "파일에서 셀이 손상되었습니다"
            ),
            Self::Picture => text!("cells hold pictures", "셀에 그림이 들어 있습니다"),
            Self::FalseLeapDay => text!(
                "cells show 29 February 1900",
                "셀에 1900년 2월 29일이 있습니다"
            ),
            Self::UnknownCodePage => text!(
                "cells hold text in an unknown encoding",
                "셀의 텍스트가 알 수 없는 인코딩입니다"
            ),
        })
    }
}
