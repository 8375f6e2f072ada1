//! What each failure says. `{path}` in a sentence is the file or folder that the failure concerns.

use std::path::Path;

use super::failure::{Failure, KeyFault, NameKind};
use crate::diagnostic::{Text, listed, quoted, text};

pub(super) fn message(failure: &Failure<'_>) -> Text {
    let path = failure.path().unwrap_or(Path::new("")).display();
    match failure {
        Failure::NoSuchPath(_) => text!("{path} does not exist", "{path} 경로가 없습니다"),
        Failure::NeitherProjectNorSheet(_) => text!(
            "{path} is neither a project file nor a sheet",
            "{path}: 프로젝트 파일도 시트도 아닙니다"
        ),
        Failure::NoSheets(_) => text!(
            "there is no sheetc.toml and no sheet in {path}",
            "{path}에 sheetc.toml 파일도 시트도 없습니다"
        ),
        Failure::NoProjectNearby(_) => text!(
            "there is no sheetc.toml in {path}, above it, or in `sheets`; name the folder of the sheets, or run `sheetc init`",
            "{path}, 그 상위 폴더, `sheets` 어디에도 sheetc.toml 파일이 없습니다. 시트 폴더를 지정하거나 `sheetc init`을 실행하세요"
        ),
        Failure::NoTables(_) => text!(
            "no sheet in {path} holds a table, so nothing was written",
            "{path}에 표가 든 시트가 없어 아무것도 쓰지 않았습니다"
        ),
        Failure::SchemaIsInferred(_) => text!(
            "generating needs a sheetc.toml; `sheetc init {path}` writes one",
            "생성하려면 sheetc.toml이 필요합니다. `sheetc init {path}` 명령으로 만들 수 있습니다"
        ),
        Failure::PackOfInferredSchema(_) => text!(
            "a pack needs a sheetc.toml; `sheetc init {path}` writes one",
            "팩을 만들려면 sheetc.toml이 필요합니다. `sheetc init {path}` 명령으로 만들 수 있습니다"
        ),
        Failure::Read { error, .. } => text!(
            "cannot read {path}: {error}",
            "{path} 파일을 읽을 수 없습니다: {error}"
        ),
        Failure::Definitions { line, detail, .. } => {
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            text!(
                "cannot read the definitions in {path}{line}: {detail}",
                "{path}{line}의 정의를 읽을 수 없습니다: {detail}"
            )
        }
        Failure::NotABaseline { error, .. } => text!(
            "{path} is not a baseline: {error}",
            "{path} 파일은 베이스라인이 아닙니다: {error}"
        ),
        Failure::NewerBaseline { format, .. } => text!(
            "{path} is a baseline of format {format}; update sheetc",
            "{path} 파일의 형식({format})을 읽으려면 sheetc를 업데이트하세요"
        ),
        Failure::Watch { detail, .. } => text!(
            "cannot watch {path}: {detail}",
            "{path} 폴더를 감시할 수 없습니다: {detail}"
        ),
        Failure::Write { error, .. } => text!(
            "cannot write {path}: {error}",
            "{path}에 쓸 수 없습니다: {error}"
        ),
        Failure::Template { detail } => text!(
            "the templates cannot be made: {detail}",
            "템플릿을 만들 수 없습니다: {detail}"
        ),
        Failure::ForeignFile(_) => text!(
            "{path} was not written by sheetc, so nothing was changed; move it away or choose another folder",
            "{path} 파일은 sheetc가 만든 것이 아니어서 아무것도 바꾸지 않았습니다. 파일을 옮기거나 다른 폴더를 고르세요"
        ),
        Failure::NotAPack(_) => text!(
            "{path} is not a pack, so it was not replaced; move it away or choose another file",
            "{path} 경로에 팩이 아닌 것이 있어 덮어쓰지 않았습니다. 다른 곳으로 옮기거나 다른 파일을 고르세요"
        ),
        Failure::ProjectFileExists(_) => text!(
            "{path} exists already, and init never overwrites; `init --update` adds what is new",
            "{path} 파일이 이미 있습니다. init은 덮어쓰지 않습니다. 새로 생긴 것은 `init --update`로 추가하세요"
        ),
        Failure::ProjectFileInvalid { line, why, .. } => text!(
            "nothing was changed, because {path}:{line} must be mended first: {why}",
            "{path}:{line} 부분을 먼저 고쳐야 하므로 아무것도 바꾸지 않았습니다: {why}",
            why
        ),
        Failure::ProjectFileNotReplaced { why, .. } => text!(
            "nothing was changed, because {path} cannot be replaced: {why}",
            "{path} 파일을 바꿀 수 없어 아무것도 바꾸지 않았습니다: {why}",
            why
        ),
        Failure::EarlierConflict(_) => text!(
            "the file cannot be merged, and {path} is still there from an earlier merge; copy its changes, delete it, and merge again",
            "파일을 병합할 수 없고, 이전 병합에서 만든 {path} 파일이 아직 남아 있습니다. 그 파일의 변경을 옮기고 파일을 지운 뒤 다시 병합하세요"
        ),
        Failure::Git { git_said, .. } => text!(
            "git cannot be set up in {path}: {git_said}",
            "{path}에서 git을 설정할 수 없습니다: {git_said}"
        ),
        Failure::UnknownName {
            kind,
            name,
            known,
            meant,
        } => unknown_name(*kind, name).then(&alternatives(known, *meant)),
        Failure::SeveralTables { name, paths } => several_tables(name, paths),
        Failure::TableWithoutKey(table) => text!(
            "the table {table} has no key, so its rows cannot be named",
            "{table} 테이블에는 키가 없어 행을 지정할 수 없습니다"
        ),
        Failure::UnknownKey { table, key, meant } => match meant {
            Some(_) => unknown_key(table, key).then(&alternatives(&[], *meant)),
            None => unknown_key(table, key),
        },
        Failure::NotAKey { table, key, why } => unknown_key(table, key).then(&why.text()),
        Failure::UnknownRevision {
            name,
            git_said,
            in_shallow_clone: false,
        } => unknown_revision(name, git_said),
        Failure::UnknownRevision { name, git_said, .. } => {
            unknown_revision(name, git_said).then(&shallow_clone())
        }
        Failure::NoMergeBase {
            range,
            in_shallow_clone: false,
        } => no_merge_base(range),
        Failure::NoMergeBase { range, .. } => no_merge_base(range).then(&shallow_clone()),
        Failure::InvalidGeneratedCode { detail } => text!(
            "sheetc made code that is not Rust, which is a fault in sheetc: {detail}",
            "sheetc가 올바르지 않은 Rust 코드를 만들었습니다(sheetc의 결함): {detail}"
        ),
    }
}

fn unknown_name(kind: NameKind, name: &str) -> Text {
    let name = quoted(name);
    let kind = match kind {
        NameKind::Target => text!("target", "타깃"),
        NameKind::Overlay => text!("overlay", "오버레이"),
        NameKind::Rule => text!("rule", "규칙"),
        NameKind::Table => text!("table", "테이블"),
    };
    text!(
        "there is no {kind} called {name}",
        "{kind} 중에 {name} 항목이 없습니다",
        kind
    )
}

fn several_tables(name: &str, paths: &[&str]) -> Text {
    let name = quoted(name);
    let paths = listed(paths);
    text!(
        "several tables are called {name}; write one of {paths}",
        "이름이 {name}인 테이블이 여러 개입니다. 다음 중 하나로 적으세요: {paths}"
    )
}

fn unknown_key(table: &str, key: &str) -> Text {
    let key = quoted(key);
    text!(
        "no row of {table} has the key {key}",
        "{table} 테이블에 키가 {key}인 행이 없습니다"
    )
}

impl KeyFault {
    pub(crate) fn text(&self) -> Text {
        match self {
            Self::Empty => text!("a key cannot be empty", "키는 비워 둘 수 없습니다"),
            Self::PartCount { wanted, columns } => text!(
                "the key is {columns}, so write {wanted} values with commas between them",
                "키가 {columns}이므로 값 {wanted}개를 쉼표로 구분해 적으세요"
            ),
            Self::Unreadable(why) => why.clone(),
        }
    }
}

fn alternatives(known: &[&str], meant: Option<&str>) -> Text {
    let all = listed(known);
    match meant {
        Some(meant) => text!("did you mean `{meant}`?", "혹시 `{meant}`인가요?"),
        None if known.is_empty() => text!("there are none", "하나도 없습니다"),
        None => text!("there are {all}", "쓸 수 있는 이름: {all}"),
    }
}

fn unknown_revision(name: &str, git_said: &str) -> Text {
    let name = quoted(name);
    let unknown = text!(
        "{name} is neither a folder nor a git revision",
        "{name}: 폴더도 git 리비전도 아닙니다"
    );
    if git_said.is_empty() {
        return unknown;
    }
    unknown.then(&text!(
        "running git gave: {git_said}",
        "git 실행 결과: {git_said}"
    ))
}

fn no_merge_base(range: &str) -> Text {
    let range = quoted(range);
    text!(
        "the two sides of {range} have no commit in common",
        "{range}의 양쪽에 공통 커밋이 없습니다"
    )
}

fn shallow_clone() -> Text {
    text!(
        "this is a shallow clone, which lacks older commits; run `git fetch --unshallow`, or set `fetch-depth: 0` on the checkout in CI",
        "이 저장소는 이전 커밋이 없는 얕은 클론입니다. `git fetch --unshallow`를 실행하거나 CI의 checkout에 `fetch-depth: 0`을 지정하세요"
    )
}
