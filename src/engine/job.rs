//! Work that is handed to the search thread, and the handle by which it is followed and stopped.

use std::sync::Arc;

use crossbeam_channel::Receiver;

use crate::search::{Report, Signals, Verdict};

/// Why a search gave no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// Nothing could ever have ended the search.
    #[error("the search has no limit for the side to move, and was not stopped")]
    Unlimited,
    /// Only a bug in the engine can cause this.
    #[error("the search thread has died")]
    ThreadDied,
}

/// What the search thread says. A job ends with exactly one `Verdict` or `PerftTotal`.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    Report(Report),
    Verdict(Verdict),
    /// The name of a move and the lines that begin with it.
    PerftMove(String, u64),
    /// `None` if it was stopped.
    PerftTotal(Option<u64>),
}

/// A search that runs on the engine's thread. Dropping it stops the search.
#[derive(Debug)]
pub struct Search {
    pub(crate) events: Receiver<Event>,
    pub(crate) signals: Arc<Signals>,
    pub(super) is_unlimited: bool,
    pub(super) verdict: Option<Verdict>,
}

impl Search {
    /// Waits for the next report, and returns `None` once only the verdict is left.
    pub fn next_report(&mut self) -> Option<Report> {
        match self.events.recv().ok()? {
            Event::Report(report) => return Some(report),
            Event::Verdict(verdict) => self.verdict = Some(verdict),
            Event::PerftMove(..) | Event::PerftTotal(_) => {}
        }
        None
    }

    /// Tells the search to answer as soon as it can.
    pub fn stop(&self) {
        self.signals.stop();
    }

    /// Waits for the search to end. One without limits must be stopped first.
    pub fn finish(mut self) -> Result<Verdict, SearchError> {
        if self.is_unlimited && !self.signals.is_stopped() {
            return Err(SearchError::Unlimited);
        }
        while self.verdict.is_none() && self.next_report().is_some() {}
        self.verdict.take().ok_or(SearchError::ThreadDied)
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
    }
}
