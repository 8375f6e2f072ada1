//! What a translation says of the things that it leaves out or changes.

use super::definitions::FullName;
use crate::diagnostic::{FileName, Finding, Text, listed, quoted, text};

pub(super) fn opening_comment() -> Text {
    text!(
        "Translated from luban.conf by `sheetc init`. This file takes the place of Luban's definitions.",
        "`sheetc init`이 luban.conf를 옮긴 파일입니다. Luban의 정의를 대신합니다."
    )
}

// What became of something.

pub(super) fn definitions_left_out(path: &str, why: &Text) -> Text {
    text!(
        "left out the definitions in {path}: {why}",
        "{path}의 정의를 제외했습니다: {why}",
        why
    )
}

pub(super) fn defined_twice(name: &FullName) -> Text {
    text!(
        "`{name}` is defined more than once; the last definition is used",
        "`{name}` 정의가 여러 개여서 마지막 것을 씁니다"
    )
}

pub(super) fn table_left_out(table: &FullName, why: &Text) -> Text {
    text!(
        "left out the table `{table}`: {why}",
        "`{table}` 테이블을 제외했습니다: {why}",
        why
    )
}

pub(super) fn left_out(name: &FullName, why: &Text) -> Text {
    text!(
        "left out `{name}`: {why}",
        "`{name}` 항목을 제외했습니다: {why}",
        why
    )
}

pub(super) fn renamed(name: &FullName, new_name: &str) -> Text {
    text!(
        "`{name}` is called `{new_name}`, because its own name is taken",
        "`{name}` 이름이 이미 쓰이고 있어 `{new_name}`(으)로 바꿨습니다"
    )
}

pub(super) fn plain_list(table: &FullName, why: &Text) -> Text {
    text!(
        "the table `{table}` is a plain list, with no key: {why}",
        "`{table}` 테이블은 키가 없는 목록으로 옮겼습니다: {why}",
        why
    )
}

pub(super) fn read_as_text(column: &FullName, why: &Text) -> Text {
    text!(
        "`{column}` is read as text: {why}",
        "`{column}` 열은 텍스트로 읽습니다: {why}",
        why
    )
}

pub(super) fn setting_left_out(field: &FullName, setting: &str, why: &Text) -> Text {
    let setting = quoted(setting);
    text!(
        "left out {setting} of `{field}`: {why}",
        "`{field}`의 {setting} 설정을 제외했습니다: {why}",
        why
    )
}

pub(super) fn check_is_warning(column: &FullName, check: &str, place: &Text) -> Text {
    let check = quoted(check);
    text!(
        "{check} of `{column}` is only a warning, because the sheets fail it already, first at {place}",
        "`{column}`의 {check} 검사는 시트가 이미 어기고 있어 경고로 옮겼습니다. 첫 위치: {place}",
        place
    )
}

pub(super) fn reference_is_key(field: &FullName, check: &str, why: &Text) -> Text {
    let check = quoted(check);
    text!(
        "`{field}` has its key's type, and a rule checks its {check}: {why}",
        "`{field}` 필드는 키의 타입으로 옮기고 {check} 검사는 규칙으로 바꿨습니다: {why}",
        why
    )
}

pub(super) fn asset_folder_unknown(field: &FullName) -> Text {
    text!(
        "luban.conf names no folder for the `path` of `{field}`; put that folder before the path in its `file`",
        "luban.conf에 `{field}`의 `path`를 찾을 폴더가 없습니다. `file`의 경로 앞에 그 폴더를 적으세요"
    )
}

// Why.

pub(super) fn found(finding: &Finding) -> Text {
    let place = &finding.location;
    let message = finding.message.text();
    text!("{place}: {message}", "{place}: {message}", message)
}

pub(super) fn no_such_input(path: &str) -> Text {
    text!("{path} does not exist", "{path} 경로가 없습니다")
}

pub(super) fn data_not_in_sheets(file: &FileName) -> Text {
    text!(
        "it has data in {file}, which is not a sheet",
        "시트가 아닌 {file} 파일에 데이터가 있습니다"
    )
}

pub(super) fn no_marked_sheet() -> Text {
    text!(
        "its input has no sheet whose first cell starts with `##`",
        "입력에 첫 셀이 `##`로 시작하는 시트가 없습니다"
    )
}

pub(super) fn mixed_directions() -> Text {
    text!(
        "some of its sheets have `##column` and some do not",
        "`##column`인 시트와 아닌 시트가 섞여 있습니다"
    )
}

pub(super) fn no_type_row() -> Text {
    text!(
        "its first sheet has no `##type` row",
        "첫 시트에 `##type` 행이 없습니다"
    )
}

pub(super) fn no_type_column() -> Text {
    text!(
        "its bean has children, and its sheets have no `$type` column",
        "bean에 자식이 있는데 시트에 `$type` 열이 없습니다"
    )
}

pub(super) fn no_columns() -> Text {
    text!(
        "none of its columns can be read",
        "읽을 수 있는 열이 없습니다"
    )
}

pub(super) fn unknown_type(name: &str) -> Text {
    let name = quoted(name);
    text!("there is no type called {name}", "{name} 타입이 없습니다")
}

pub(super) fn empty_type(name: &FullName) -> Text {
    text!("`{name}` has no members", "`{name}` 타입이 비어 있습니다")
}

pub(super) fn recursive_bean(name: &FullName) -> Text {
    text!(
        "`{name}` can hold itself, which no type of sheetc can",
        "`{name}` 타입은 자기 자신을 담을 수 있는데, sheetc에는 그런 타입이 없습니다"
    )
}

pub(super) fn too_large(name: &FullName) -> Text {
    text!(
        "`{name}` has too many fields or levels",
        "`{name}` 타입의 필드나 단계가 너무 많습니다"
    )
}

pub(super) fn not_a_number(value: &str) -> Text {
    let value = quoted(value);
    text!(
        "its value {value} is neither a number nor made of earlier items",
        "값 {value}은(는) 숫자도 앞선 항목의 조합도 아닙니다"
    )
}

pub(super) fn foreign_format(format: &str) -> Text {
    text!(
        "its cells are in Luban's format `{format}`",
        "셀이 Luban의 `{format}` 형식입니다"
    )
}

pub(super) fn no_counterpart() -> Text {
    text!(
        "sheetc has nothing like it here",
        "sheetc에는 여기에 쓸 수 있는 같은 기능이 없습니다"
    )
}

pub(super) fn targets_are_for_columns() -> Text {
    text!(
        "only tables and columns have targets, so every target gets this field",
        "타깃은 테이블과 열에만 지정할 수 있어 모든 타깃에 이 필드가 들어갑니다"
    )
}

pub(super) fn variant_not_everywhere() -> Text {
    text!(
        "only some of the table's sheets have this variant",
        "이 변형은 테이블의 일부 시트에만 있습니다"
    )
}

pub(super) fn not_referable(tables: &[String]) -> Text {
    let tables = listed(tables);
    text!(
        "{tables} is left out or has no such key, so the field has its key's type",
        "{tables} 테이블이 제외되었거나 그런 키가 없어 필드를 키의 타입으로 옮겼습니다"
    )
}

pub(super) fn zero_means_none() -> Text {
    text!("it may also be 0", "0도 허용되기 때문입니다")
}

pub(super) fn sheets_fail_it() -> Text {
    text!("the sheets fail it already", "시트가 이미 어기고 있습니다")
}

pub(super) fn needed_as_value() -> Text {
    text!(
        "it is a key itself, has another check, or refers to a column that is not unique",
        "그 자체가 키이거나, 다른 검사가 있거나, 유일하지 않은 열을 가리킵니다"
    )
}
