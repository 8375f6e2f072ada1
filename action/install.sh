#!/usr/bin/env bash
# Gets sheetc: the given binary, or a release, or else a build of the action's own source.
# It sets the step's output `binary`, and puts its folder on PATH for the steps that follow.
set -euo pipefail

fail() {
    echo "::error title=sheetc::$1"
    exit 1
}

release_archive() {
    case "$RUNNER_OS $RUNNER_ARCH" in
        "Linux X64") echo sheetc-x86_64-unknown-linux-musl.tar.gz ;;
        "Linux ARM64") echo sheetc-aarch64-unknown-linux-musl.tar.gz ;;
        "macOS X64") echo sheetc-x86_64-apple-darwin.tar.gz ;;
        "macOS ARM64") echo sheetc-aarch64-apple-darwin.tar.gz ;;
        "Windows X64" | "Windows ARM64") echo sheetc-x86_64-pc-windows-msvc.zip ;;
        *) return 1 ;;
    esac
}

# Prints the SHA-256 of standard input. macOS may have only `shasum`.
sha256() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# Unpacks a release into the working directory.
download() {
    local tag=$1 archive expected
    archive=$(release_archive) || fail "no release runs on $RUNNER_OS $RUNNER_ARCH; give the input 'binary'"
    gh release download --repo "$SHEETC_REPOSITORY" --pattern "$archive" --pattern SHA256SUMS -- "$tag" ||
        fail "could not download the release $tag of $SHEETC_REPOSITORY"
    [ -f "$archive" ] && [ -f SHA256SUMS ] || fail "the release $tag lacks $archive or SHA256SUMS"
    expected=$(awk -v name="$archive" '$2 == name { print $1 }' SHA256SUMS)
    [ "$(sha256 <"$archive")" = "$expected" ] || fail "$archive does not match its checksum"
    case $archive in
        *.zip) unzip -q "$archive" ;;
        *) tar -xzf "$archive" ;;
    esac
}

is_release_tag() {
    [[ $1 =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]]
}

name=sheetc
[ "$RUNNER_OS" != Windows ] || name=sheetc.exe
folder=$(mktemp -d "$RUNNER_TEMP/sheetc.XXXXXX")

if [ -n "$SHEETC_BINARY" ]; then
    [ -f "$SHEETC_BINARY" ] || fail "the input 'binary' names no file"
    cp -- "$SHEETC_BINARY" "$folder/$name"
    chmod +x "$folder/$name"
elif [ -n "$SHEETC_VERSION" ]; then
    tag=v${SHEETC_VERSION#v}
    is_release_tag "$tag" || fail "the input 'version' must look like v0.1.0"
    (cd "$folder" && download "$tag")
elif is_release_tag "$SHEETC_ACTION_REF"; then
    (cd "$folder" && download "$SHEETC_ACTION_REF")
else
    command -v cargo >/dev/null || fail "there is no cargo to build sheetc with; give the input 'version'"
    # From its own folder, so that the game's rust-toolchain.toml does not choose the compiler.
    (cd "$GITHUB_ACTION_PATH" && cargo install --locked --path crates/sheetc --root "$folder")
    folder=$folder/bin
fi

"$folder/$name" --version
echo "binary=$folder/$name" >>"$GITHUB_OUTPUT"
echo "$folder" >>"$GITHUB_PATH"
