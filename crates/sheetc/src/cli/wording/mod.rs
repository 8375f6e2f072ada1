//! What the commands say.

pub(super) mod explain;

use std::path::Path;
use std::time::Duration;

use crate::diagnostic::{FileName, Location, Text, text};
use crate::output::{Change, Difference};
use crate::presentation::counted;

pub(super) fn note(what: &Text) -> Text {
    text!("note: {what}", "참고: {what}", what)
}

pub(super) fn warning(what: &Text) -> Text {
    text!("warning: {what}", "경고: {what}", what)
}

// The progress bar.

pub(super) fn reading_files() -> Text {
    text!("reading files", "파일 읽는 중")
}

pub(super) fn working() -> Text {
    text!("working", "처리 중")
}

// `check`.

pub(super) fn baseline_written(count: usize, path: &Path) -> Text {
    let path = path.display();
    let findings = counted(count, "known finding");
    text!(
        "listed {findings} in {path}",
        "알려진 문제 {count}개를 {path} 파일에 기록했습니다"
    )
}

pub(super) fn known_findings_gone(count: usize) -> Text {
    let findings = counted(count, "finding");
    text!(
        "the baseline lists {findings} that this run lacks; update it with --write-baseline",
        "베이스라인의 문제 {count}개가 해결되었습니다. --write-baseline으로 정리하세요"
    )
}

// `generate` and `export`.

pub(super) fn up_to_date() -> Text {
    text!("everything is up to date", "모두 최신 상태입니다")
}

pub(super) fn files_updated(count: usize, folder: &Path) -> Text {
    let files = counted(count, "file");
    let folder = folder.display();
    text!(
        "updated {files} in {folder}",
        "{folder}에서 파일 {count}개를 갱신했습니다"
    )
}

pub(super) fn target_without_tables(target: &str) -> Text {
    text!(
        "the target `{target}` receives no table, so its code holds no data; name it in the `targets` of a table",
        "`{target}` 타깃이 받는 테이블이 없어 코드에 데이터가 없습니다. 테이블의 `targets`에 이 타깃을 적으세요"
    )
}

pub(super) fn stale_file(change: &Change) -> Text {
    let path = change.path.display();
    match change.difference {
        Difference::Missing => text!("missing: {path}", "없음: {path}"),
        Difference::Stale => text!("out of date: {path}", "오래됨: {path}"),
        Difference::LeftOver => text!("left over: {path}", "남은 파일: {path}"),
    }
}

pub(super) fn generate_again(arguments: &str) -> Text {
    text!(
        "error: the generated code does not match the sheets; run `sheetc {arguments}`",
        "오류: 생성된 코드가 시트와 다릅니다. `sheetc {arguments}` 명령을 실행하세요"
    )
}

// `pack`.

pub(super) fn pack_written(file: &Path) -> Text {
    let file = file.display();
    text!("wrote the pack {file}", "팩 파일을 썼습니다: {file}")
}

pub(super) fn pack_unchanged(file: &Path) -> Text {
    let file = file.display();
    text!(
        "the pack {file} is unchanged",
        "팩 파일에 바뀐 내용이 없습니다: {file}"
    )
}

// `init`.

pub(super) fn sheet_left_out(place: &Location, why: &Text) -> Text {
    text!("left out {place}: {why}", "제외함 {place}: {why}", why)
}

pub(super) fn project_file_written(path: &Path, table_count: usize) -> Text {
    let path = path.display();
    let tables = counted(table_count, "table");
    text!(
        "wrote {path} with {tables}; its comments mark the doubtful guesses",
        "테이블 {table_count}개로 {path} 파일을 만들었습니다. 불확실한 추측에는 주석을 달았습니다"
    )
}

pub(super) fn luban_project_translated(path: &Path, table_count: usize) -> Text {
    let path = path.display();
    let tables = counted(table_count, "table");
    text!(
        "translated luban.conf into {path}, with {tables}; its comments list what was left out or changed",
        "luban.conf를 테이블 {table_count}개의 {path} 파일로 옮겼습니다. 제외하거나 바꾼 것은 주석에 적었습니다"
    )
}

pub(super) fn init_translates_luban(folder: &Path) -> Text {
    let folder = folder.display();
    text!(
        "this is a Luban project: `sheetc init {folder}` translates its definitions, which `check` does not read",
        "Luban 프로젝트이지만 그 정의는 쓰지 않았습니다. `sheetc init {folder}` 명령으로 옮길 수 있습니다"
    )
}

pub(super) fn step_after_init(folder: &Path, error_count: usize) -> Text {
    let folder = folder.display();
    if error_count == 0 {
        return text!(
            "next: `sheetc generate {folder}` writes the code: Rust, or C# or TypeScript for a target with that `language`",
            "다음: `sheetc generate {folder}` 명령으로 코드를 만드세요. 기본은 Rust이고, 타깃의 `language`로 C#이나 TypeScript를 고를 수 있습니다"
        );
    }
    let errors = counted(error_count, "error");
    text!(
        "next: `sheetc check {folder}` shows {errors} to mend, in the sheets or in a guess; then run `sheetc generate {folder}`",
        "다음: `sheetc check {folder}` 명령으로 오류 {error_count}개를 확인해 시트나 추측을 고친 뒤 `sheetc generate {folder}` 명령을 실행하세요"
    )
}

// `diff`.

pub(super) fn lfs_not_fetched(file: &FileName, revision: &str) -> Text {
    text!(
        "{file} in {revision} is kept in Git LFS, and git-lfs could not fetch it",
        "{revision}의 {file} 파일은 Git LFS에 있는데 git-lfs로 가져오지 못했습니다"
    )
}

pub(super) fn may_hide_breaking_changes() -> Text {
    text!(
        "a side could not be read whole, so a breaking change cannot be ruled out",
        "비교 대상을 다 읽지 못해 호환성을 깨는 변경이 없는지 확인할 수 없습니다"
    )
}

// `watch`.

pub(super) fn watching(folder: &Path) -> Text {
    let folder = folder.display();
    text!(
        "watching {folder}; press Ctrl-C to stop",
        "{folder} 폴더를 감시합니다. 끝내려면 Ctrl-C를 누르세요"
    )
}

pub(super) fn not_generated_for_errors() -> Text {
    text!(
        "nothing was generated; mend the errors and save again",
        "생성하지 않았습니다. 오류를 고치고 다시 저장하세요"
    )
}

pub(super) fn only_checked() -> Text {
    text!(
        "checked; `sheetc init` would let it generate too",
        "검사했습니다. 생성까지 하려면 `sheetc init`을 실행하세요"
    )
}

pub(super) fn timed(outcome: &Text, taken: Duration) -> Text {
    let millis = taken.as_millis();
    text!(
        "{outcome} ({millis} ms)",
        "{outcome} ({millis}밀리초)",
        outcome
    )
}

// `git-setup`.

pub(super) fn attributes_written(path: &Path) -> Text {
    let path = path.display();
    text!(
        "added the sheet formats to {path}; commit it",
        "{path}에 시트 형식을 추가했습니다. 이 파일을 커밋하세요"
    )
}

pub(super) fn git_is_set_up() -> Text {
    text!(
        "this clone now merges sheets with sheetc; run `sheetc git-setup` in every other clone too",
        "이제 이 클론은 sheetc로 시트를 병합합니다. 다른 클론에서도 `sheetc git-setup`을 실행하세요"
    )
}
