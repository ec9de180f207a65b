//! Many searches side by side, each on the thread that asks for it.

use std::io;
use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::job::{Event, JobHandle};
use super::state::EngineState;
use crate::game::{Game, Move};
use crate::search::{Limits, STACK_BYTES, Stopwatch, Timer, Verdict};

/// Engines with a thread each. The threads last as long as the pool, so an engine may start a process from its own.
pub(crate) struct Pool<Engine> {
    threads: ThreadPool,
    engines: Vec<Mutex<Engine>>,
}

/// The number of searches that run at once, unless the user names one.
pub(crate) fn jobs_or_cores(jobs: Option<usize>) -> usize {
    jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get)).max(1)
}

impl<Engine: Send> Pool<Engine> {
    /// There must be an engine.
    pub fn new(engines: Vec<Engine>) -> io::Result<Self> {
        let threads = ThreadPoolBuilder::new().num_threads(engines.len()).stack_size(STACK_BYTES).build();
        Ok(Self { threads: threads.map_err(io::Error::other)?, engines: engines.into_iter().map(Mutex::new).collect() })
    }

    #[cfg(feature = "cli")]
    pub fn size(&self) -> usize {
        self.engines.len()
    }

    pub fn engines(&mut self) -> impl ExactSizeIterator<Item = &mut Engine> {
        self.engines.iter_mut().map(|engine| engine.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// What `work` makes of each item, in their order. An error ends the work.
    pub fn map<Item: Sync, Made: Send, Error: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&mut Engine, &Item) -> Result<Made, Error> + Sync,
    ) -> Result<Vec<Made>, Error> {
        let by_own_engine = |item| {
            let engine = &self.engines[rayon::current_thread_index().unwrap_or(0)];
            work(&mut engine.lock().unwrap_or_else(PoisonError::into_inner), item)
        };
        // Searches differ too much in length to be shared out in runs.
        self.threads.install(|| items.par_iter().with_max_len(1).map(by_own_engine).collect())
    }
}

impl EngineState {
    /// An engine that favours neither side, for many searches within these limits.
    pub fn for_analysis(limits: &Limits) -> io::Result<Self> {
        let mut engine = Self::new()?;
        engine.settings.is_analysing = true;
        // The table is cleared for each position, and clearing a large one takes longer than a short search.
        let is_short = limits.depth.is_some_and(|plies| plies <= 8)
            || limits.nodes.is_some_and(|nodes| nodes <= 50_000)
            || limits.move_time.is_some_and(|time| time <= Duration::from_millis(10));
        if is_short {
            engine.resize_hash(1).map_err(io::Error::other)?;
        }
        Ok(engine)
    }

    /// Searches on this thread, which needs a stack like the pool's, among `only` unless that is empty.
    /// `check` is called all along, and its error ends the search.
    pub fn search_here<Error>(
        &mut self,
        game: &Game,
        limits: &Limits,
        only: Vec<Move>,
        check: impl Fn() -> Result<(), Error>,
    ) -> Result<Verdict, Error> {
        let job = self.search_job(game, limits.clone(), only);
        let timer = Watch { stopwatch: Stopwatch::start(), job: job.handle(), may_go_on: &|| check().is_ok() };
        let event = job.run(&timer, &drop).into_event(timer.elapsed());
        check()?;
        let Event::Verdict(verdict) = event else { unreachable!("a search ends with its verdict") };
        Ok(verdict)
    }

    /// The same among all moves, as a new game, so that the verdict does not depend on what was searched before.
    pub fn analyse<Error>(
        &mut self,
        game: &Game,
        limits: &Limits,
        check: impl Fn() -> Result<(), Error>,
    ) -> Result<Verdict, Error> {
        self.new_game();
        self.search_here(game, limits, Vec::new(), check)
    }
}

struct Watch<'a> {
    stopwatch: Stopwatch,
    job: JobHandle,
    may_go_on: &'a dyn Fn() -> bool,
}

impl Timer for Watch<'_> {
    fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn poll(&self) {
        if !(self.may_go_on)() {
            self.job.stop();
        }
    }
}
