//! The engine with a search thread of its own, as the library offers it.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::{fmt, io};

use super::{EngineState, Event, JobHandle, SearchThread};
use crate::game::Game;
#[cfg(feature = "cli")]
use crate::game::Rules;
use crate::option::OptionError;
use crate::search::{Limits, Report, Verdict};

/// Searches any game under the rules that the game carries, one search at a time.
///
/// ```
/// use qirkat::{Engine, Game, Limits, Position, Rules, Score, Variant};
///
/// let position = Position::from_fen(Rules::new(Variant::Alquerque), "5/3b1/5/1b3/w4 w")?;
/// let mut engine = Engine::new()?;
/// engine.set_option("Hash", "8")?;
/// let verdict = engine.search(&Game::from_position(position), Limits::default().depth(6))?;
/// assert_eq!(verdict.best_move().map(|best| position.write_move(best)).as_deref(), Some("a1c3e5"));
/// assert_eq!(verdict.best().score, Score::WinIn(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    state: EngineState,
    thread: SearchThread,
}

impl Engine {
    /// Starts an engine with the default options. Fails only if the system refuses it memory or a thread.
    pub fn new() -> io::Result<Self> {
        let state = EngineState::new()?;
        Ok(Self { thread: SearchThread::spawn(&state)?, state })
    }

    /// Sets one of the engine's options, such as `Hash`, `Threads` or `MultiPV`, as `setoption` would.
    /// The rules are set through [`RuleOptions`](crate::RuleOptions) instead.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.state.set_option(name, value)
    }

    /// Stops any search and forgets everything learned, so that the next search is repeatable.
    pub fn new_game(&mut self) {
        self.state.new_game();
    }

    /// Searches until a limit is reached. For a search with no limit, use [`start`](Self::start).
    ///
    /// A move from a book comes at once, with no search. The option `UCI_AnalyseMode` turns that off.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Result<Verdict, SearchError> {
        self.start(game, limits).finish()
    }

    /// Stops any search, begins this one and returns at once.
    ///
    /// ```
    /// use qirkat::{Engine, Game, Limits, Rules, Variant};
    ///
    /// let game = Game::new(Rules::new(Variant::Surakarta));
    /// let mut search = Engine::new()?.start(&game, Limits::default());
    /// while let Some(report) = search.next_report() {
    ///     if report.depth >= 4 {
    ///         search.stop();
    ///     }
    /// }
    /// assert!(search.finish()?.best().depth >= 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&mut self, game: &Game, limits: Limits) -> Search {
        let is_unlimited = limits.is_unlimited(game.position().turn());
        let (job, (sender, events)) = (self.state.search_job(game, limits, Vec::new()), channel());
        let search = Search { events: Mutex::new(events), job: job.handle(), is_unlimited, verdict: None };
        // A send fails only when the search has been dropped.
        self.thread.run(job, move |event| drop(sender.send(event)));
        search
    }

    /// The next warning that has not been taken yet. After a search, one says if it had to do without the file given
    /// as `EvalFile` or `BookFile`, or some of the tables in `TablePath`.
    pub fn take_warning(&mut self) -> Option<String> {
        self.state.take_warning()
    }

    /// Stops any search and waits until the next can start at full speed.
    #[cfg(feature = "cli")]
    pub(crate) fn get_ready(&mut self, rules: &Rules) {
        self.state.get_ready(rules);
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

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

/// A search that runs on the engine's thread. Dropping it stops the search.
#[derive(Debug)]
pub struct Search {
    /// The mutex lets other threads borrow the search to stop it.
    events: Mutex<Receiver<Event>>,
    job: JobHandle,
    is_unlimited: bool,
    verdict: Option<Verdict>,
}

impl Search {
    /// Waits for the next report, and returns `None` once only the verdict is left.
    pub fn next_report(&mut self) -> Option<Report> {
        match self.events.get_mut().ok()?.recv().ok()? {
            Event::Report(report) => return Some(report),
            Event::Verdict(verdict) => self.verdict = Some(verdict),
            Event::PerftMove(..) | Event::PerftTotal(_) => {}
        }
        None
    }

    /// Tells the search to answer as soon as it can.
    pub fn stop(&self) {
        self.job.stop();
    }

    /// Waits for the search to end. One without limits must be stopped first.
    pub fn finish(mut self) -> Result<Verdict, SearchError> {
        if self.is_unlimited && !self.job.is_stopped() {
            return Err(SearchError::Unlimited);
        }
        while self.verdict.is_none() && self.next_report().is_some() {}
        self.verdict.take().ok_or(SearchError::ThreadDied)
    }
}
