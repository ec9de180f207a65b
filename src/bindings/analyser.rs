//! Many positions searched side by side, as `qirkat analyse` does it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{io, thread};

use crate::engine::{EngineState, Pool, jobs_or_cores};
use crate::eval::chances;
use crate::game::Game;
use crate::option::OptionError;
use crate::protocol::{SearchInfo, nodes_per_second};
use crate::search::{Limits, Report};

const CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Engines that favour neither side, with a thread each.
pub struct Analyser {
    pool: Pool<EngineState>,
    limits: Limits,
}

impl Analyser {
    /// Without a number of threads, it has one for each core. The limits must end every search.
    pub fn new(limits: Limits, threads: Option<usize>) -> io::Result<Self> {
        let engines = (0..jobs_or_cores(threads)).map(|_| EngineState::for_analysis(&limits));
        Ok(Self { pool: Pool::new(engines.collect::<io::Result<_>>()?)?, limits })
    }

    /// Sets an option of each engine.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.pool.engines().try_for_each(|engine| engine.set_option(name, value))
    }

    /// The lines of each game, best first. `check` is called now and then on this thread, and its error ends the work.
    pub fn analyse<Error: From<io::Error>>(
        &mut self,
        games: &[Game],
        mut check: impl FnMut() -> Result<(), Error>,
    ) -> Result<Vec<Vec<SearchInfo>>, Error> {
        let (Self { pool, limits }, is_stopped, (sender, finished)) = (self, AtomicBool::new(false), channel());
        let may_go_on = || if is_stopped.load(Ordering::Relaxed) { Err(()) } else { Ok(()) };
        let lines_of = |engine: &mut EngineState, game: &Game| {
            let verdict = may_go_on().and_then(|()| engine.analyse(game, limits, may_go_on))?;
            Ok::<_, ()>(verdict.reports().map(|report| info(game, report, engine.shows_chances)).collect())
        };
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(pool.map(games, lines_of))))?;
            loop {
                match finished.recv_timeout(CHECK_INTERVAL) {
                    Ok(Ok(lines)) => return Ok(lines),
                    Err(RecvTimeoutError::Timeout) => {
                        check().inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
                    }
                    _ => return Err(io::Error::other("a searching thread has died").into()),
                }
            }
        })
    }

    /// Trouble that the engines have met, such as a damaged table.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let of_engine = |engine: &mut EngineState| Vec::from_iter(std::iter::from_fn(|| engine.take_warning()));
        let mut warnings: Vec<String> = self.pool.engines().flat_map(of_engine).collect();
        warnings.sort();
        warnings.dedup();
        warnings
    }
}

fn info(game: &Game, report: &Report, shows_chances: bool) -> SearchInfo {
    SearchInfo {
        depth: Some(report.depth),
        selective_depth: Some(report.selective_depth),
        multi_pv: report.rank,
        score: Some(report.score),
        chances: shows_chances.then(|| chances(game.position().rules().variant(), report.score)),
        nodes: Some(report.nodes),
        nodes_per_second: Some(nodes_per_second(report.nodes, report.time)),
        hash_permille: Some(report.hash_permille),
        table_hits: Some(report.table_hits),
        time: Some(report.time),
        pv: game.position().write_line(&report.line),
    }
}
