//! The progress bar, which a thread draws on standard error while a command is silent.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::diagnostic::{Language, text};

/// A run that is shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(80);

pub(super) struct Progress(Arc<Mutex<State>>);

struct State {
    bar: Option<ProgressBar>,
    /// When the command last wrote something, or nothing once it has ended.
    silent_since: Option<Instant>,
}

/// Keeps the bar off the screen for as long as it lives.
pub(super) struct Hidden<'a>(MutexGuard<'a, State>);

impl Progress {
    /// Without a terminal there is no bar and no thread.
    pub(super) fn start(language: Language) -> Option<Self> {
        if ProgressDrawTarget::stderr().is_hidden() {
            return None;
        }
        let state = Arc::new(Mutex::new(State {
            bar: None,
            silent_since: Some(Instant::now()),
        }));
        let shared = Arc::clone(&state);
        let animate = move || {
            loop {
                std::thread::sleep(TICK);
                let mut state = shared.lock().unwrap_or_else(PoisonError::into_inner);
                let Some(since) = state.silent_since else {
                    return;
                };
                if since.elapsed() >= DELAY {
                    draw(
                        state.bar.get_or_insert_with(ProgressBar::new_spinner),
                        language,
                    );
                }
            }
        };
        std::thread::Builder::new()
            .spawn(animate)
            .ok()
            .map(|_| Self(state))
    }

    pub(super) fn hide(&self) -> Hidden<'_> {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bar) = state.bar.take() {
            bar.finish_and_clear();
        }
        Hidden(state)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.hide().0.silent_since = None;
    }
}

impl Drop for Hidden<'_> {
    fn drop(&mut self) {
        self.0.silent_since = self.0.silent_since.map(|_| Instant::now());
    }
}

fn draw(bar: &ProgressBar, language: Language) {
    let (done, total) = crate::progress::FILES.get();
    let (template, message) = if done < total {
        (
            "{spinner} {msg} [{bar:24}] {pos}/{len}",
            text!("reading files", "파일 읽는 중"),
        )
    } else {
        ("{spinner} {msg}", text!("working", "처리 중"))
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
