//! Progress on stderr: a bar on a terminal, and plain lines anywhere else.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

pub(super) struct Meter(ProgressBar);

impl Meter {
    pub fn new(total: u64) -> anyhow::Result<Self> {
        let show = |state: &ProgressState, text: &mut dyn std::fmt::Write| {
            let _ = text.write_str(&status(state.fraction().into(), state.elapsed()));
        };
        let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {status}")?.with_key("status", show);
        let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(250));
        Ok(Self(bar))
    }

    pub fn advance(&self, amount: u64) {
        self.0.inc(amount);
    }

    /// Notes a stage, where there is no bar to show it.
    pub fn passed(&self, stage: &str) {
        if self.0.is_hidden() {
            let (done, elapsed) =
                (self.0.position() as f64 / self.0.length().unwrap_or(1).max(1) as f64, self.0.elapsed());
            tell(&format!("{stage} after {:.1} s, {}", elapsed.as_secs_f64(), status(done, elapsed)));
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

/// For work whose end cannot be foreseen.
pub(super) struct Counter {
    spinner: ProgressBar,
    /// How many have had a line, where there is no terminal.
    minutes: AtomicU64,
}

impl Counter {
    pub fn new() -> Self {
        Self { spinner: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear), minutes: 0.into() }
    }

    pub fn show(&self, state: &str) {
        let seconds = self.spinner.elapsed().as_secs();
        let news = format!("After {seconds} s: {state}");
        if self.spinner.is_hidden() && self.minutes.fetch_max(seconds / 60, Relaxed) < seconds / 60 {
            tell(&news);
        }
        if seconds > 0 {
            self.spinner.set_message(news);
        }
    }

    /// Says once more how far the work got, if it took long enough to be shown.
    pub fn repeat(&self) {
        Some(self.spinner.message()).filter(|news| !news.is_empty()).inspect(|news| tell(news));
    }
}

/// Estimates from the mean speed, which is steadier than the latest.
fn status(done: f64, elapsed: Duration) -> String {
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done).ok().filter(|_| done >= 0.001);
    let estimate = left.map_or_else(String::new, |left| format!(", about {} left", HumanDuration(left)));
    format!("{:.1}% done{estimate}", 100.0 * done)
}

/// A job goes on even if nobody reads what it says.
pub(super) fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
