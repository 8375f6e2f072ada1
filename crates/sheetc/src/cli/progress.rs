//! The progress bar, which a thread draws on standard error while a command is silent.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::wording;
use crate::diagnostic::Language;
use crate::progress::{FILES, FilesRead};

/// A run that is shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const TIME_BETWEEN_FRAMES: Duration = Duration::from_millis(80);

const WHILE_READING: &str = "{spinner} {msg} [{bar:24}] {pos}/{len}";
const AFTER_READING: &str = "{spinner} {msg}";

pub(super) struct Progress(Arc<Mutex<BarState>>);

struct BarState {
    bar: Option<ProgressBar>,
    /// When the command last wrote something, or nothing once it has ended.
    silent_since: Option<Instant>,
}

/// Keeps the bar off the screen for as long as it lives.
pub(super) struct HiddenBar<'a>(MutexGuard<'a, BarState>);

impl Progress {
    /// Without a terminal there is no bar and no thread.
    pub(super) fn start(language: Language) -> Option<Self> {
        if ProgressDrawTarget::stderr().is_hidden() {
            return None;
        }
        let state = Arc::new(Mutex::new(BarState {
            bar: None,
            silent_since: Some(Instant::now()),
        }));
        let shared = Arc::clone(&state);
        std::thread::Builder::new()
            .spawn(move || animate(&shared, language))
            .ok()?;
        Some(Self(state))
    }

    pub(super) fn hide(&self) -> HiddenBar<'_> {
        let mut state = lock(&self.0);
        if let Some(bar) = state.bar.take() {
            bar.finish_and_clear();
        }
        HiddenBar(state)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.hide().0.silent_since = None;
    }
}

impl Drop for HiddenBar<'_> {
    fn drop(&mut self) {
        if let Some(since) = &mut self.0.silent_since {
            *since = Instant::now();
        }
    }
}

fn lock(state: &Mutex<BarState>) -> MutexGuard<'_, BarState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Draws frames until the command has ended.
fn animate(state: &Mutex<BarState>, language: Language) {
    loop {
        std::thread::sleep(TIME_BETWEEN_FRAMES);
        let mut state = lock(state);
        let Some(silent_since) = state.silent_since else {
            return;
        };
        if silent_since.elapsed() >= DELAY {
            let bar = state.bar.get_or_insert_with(ProgressBar::new_spinner);
            draw(bar, language);
        }
    }
}

fn draw(bar: &ProgressBar, language: Language) {
    let FilesRead { done, total } = FILES.get();
    let (template, message) = if done < total {
        (WHILE_READING, wording::reading_files())
    } else {
        (AFTER_READING, wording::working())
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.update(|state| {
        state.set_len(total as u64);
        state.set_pos(done as u64);
    });
    bar.set_message(message.get(language).to_owned());
}
