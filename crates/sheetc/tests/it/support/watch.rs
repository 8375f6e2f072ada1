//! Running `sheetc watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{sync::mpsc, thread};

use super::folder::Folder;

/// A running `sheetc watch`, which ends when this is dropped.
pub struct Watch {
    process: Child,
    lines: mpsc::Receiver<String>,
}

impl Watch {
    pub fn start(folder: &Folder) -> Self {
        Self::with_flags(folder, "")
    }

    pub fn with_flags(folder: &Folder, flags: &str) -> Self {
        let mut command = folder.command(&format!("watch {flags}"));
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stderr.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in output.lines().map_while(Result::ok) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        Self { process, lines }
    }

    /// Reads on until a line holds `text`.
    #[track_caller]
    pub fn expect(&self, text: &str) {
        /// Only keeps a failure from hanging.
        const PATIENCE: Duration = Duration::from_secs(60);
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if line.contains(text) {
                return;
            }
        }
        panic!("watch never said {text:?}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
