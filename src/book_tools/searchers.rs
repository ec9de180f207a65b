//! Objective searches on all cores, with no books and no tables.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::engine::{Pool, jobs_or_cores};
use crate::game::{Game, Move};
use crate::search::{Limits, Report, Request, Searcher, Settings, Signals, Stopwatch};
use crate::system::check_interrupt;

const LONG_HASH_MEGABYTES: u32 = 32;

/// One thread's searchers.
pub(super) struct Pair {
    /// Its hash table is small enough to clear before each search.
    short: Searcher,
    long: Searcher,
}

impl Pair {
    fn new() -> Result<Self> {
        let searcher = |megabytes| Searcher::new(megabytes).context("there is no memory for a hash table");
        Ok(Self { short: searcher(1)?, long: searcher(LONG_HASH_MEGABYTES)? })
    }

    /// Starts afresh, and so gives the same report on every machine.
    pub fn short_search(&mut self, game: &Game, nodes: u64, is_done: impl Fn(&Report) -> bool) -> Report {
        self.short.forget();
        search(&mut self.short, request(game, nodes, Vec::new(), 1), is_done).swap_remove(0)
    }

    /// Chooses among `only`, unless that is empty. It begins with what the last long searches learned.
    pub fn long_search(
        &mut self,
        game: &Game,
        nodes: u64,
        only: Vec<Move>,
        is_done: impl Fn(&Report) -> bool,
    ) -> Report {
        search(&mut self.long, request(game, nodes, only, 1), is_done).swap_remove(0)
    }

    /// A long search for several lines, best first.
    pub fn best_lines(&mut self, game: &Game, nodes: u64, only: Vec<Move>, lines: usize) -> Vec<Report> {
        search(&mut self.long, request(game, nodes, only, lines), |_| false)
    }

    /// Makes the next long search the same on every machine.
    pub fn forget(&mut self) {
        self.long.forget();
    }
}

fn request(game: &Game, nodes: u64, only: Vec<Move>, lines: usize) -> Request {
    let settings = Settings { lines, ..Settings::default() };
    Request { game: game.recent_part(), limits: Limits::default().nodes(nodes), only, settings }
}

/// The first report that `is_done`, or else the final ones. An interrupt also ends the search.
fn search(searcher: &mut Searcher, request: Request, is_done: impl Fn(&Report) -> bool) -> Vec<Report> {
    let (signals, mut enough) = (Arc::<Signals>::default(), None);
    let verdict = searcher.search(&request, &signals, &Stopwatch::start(), &mut |report| {
        if enough.is_none() && (is_done(&report) || check_interrupt().is_err()) {
            enough = Some(vec![report]);
            signals.stop();
        }
    });
    enough.unwrap_or_else(|| verdict.reports().cloned().collect())
}

pub(crate) struct Searchers(Pool<Pair>);

impl Searchers {
    pub fn new(jobs: Option<usize>) -> Result<Self> {
        Ok(Self(Pool::new((0..jobs_or_cores(jobs)).map(|_| Pair::new()).collect::<Result<_>>()?)?))
    }

    pub(super) fn threads(&self) -> usize {
        self.0.size()
    }

    /// What `work` makes of each item, in their order. Work that an interrupt has cut short is not returned.
    pub(super) fn map<Item: Sync, Made: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&mut Pair, &Item) -> Made + Sync,
    ) -> Result<Vec<Made>> {
        self.0.map(items, |pair, item| {
            let made = work(pair, item);
            Ok(check_interrupt().map(|()| made)?)
        })
    }
}
