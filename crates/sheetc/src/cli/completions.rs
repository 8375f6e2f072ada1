//! `sheetc completions`.

use super::command::Verdict;
use super::console::Console;
use crate::error::Error;

#[derive(clap::Args)]
pub(super) struct CompletionsCommand {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl CompletionsCommand {
    pub(super) fn run(&self, mut cli: clap::Command, console: &Console) -> Result<Verdict, Error> {
        // clap_complete panics if it cannot write, as into a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "sheetc", &mut script);
        console.print(&String::from_utf8_lossy(&script))?;
        Ok(Verdict::Passed)
    }
}
