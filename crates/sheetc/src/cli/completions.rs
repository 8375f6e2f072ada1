//! `sheetc completions`.

use clap::CommandFactory;

use super::{Cli, Console, Verdict};
use crate::Error;

#[derive(clap::Args)]
pub(super) struct Completions {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        // clap_complete panics if it cannot write, as into a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sheetc", &mut script);
        console
            .print(&String::from_utf8_lossy(&script))
            .map(|()| Verdict::Passed)
    }
}
