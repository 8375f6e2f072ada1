//! The `sheetc` binary.

fn main() -> std::process::ExitCode {
    sheetc::cli_main()
}
