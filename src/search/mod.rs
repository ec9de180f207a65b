//! Finds the best move. It reads no text and prints none: a [`Request`] goes in, and [`Report`]s come out.

mod candidates;
mod clock;
mod deepening;
mod evaluations;
mod foresight;
mod hash;
mod history;
mod keenness;
mod move_loop;
mod node;
mod path;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
mod signals;
mod skill;
mod tactics;
mod value;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use self::candidates::{Candidate, candidates};
use self::clock::Clock;
use self::deepening::Deepening;
use self::hash::HashTable;
pub use self::report::{Report, Verdict};
pub(crate) use self::signals::Signals;
pub(crate) use self::skill::{FULL_SKILL, Skill};
use self::tactics::Tactics;
use self::worker::{Notebook, Shared, Worker};
use crate::eval::network::Network;
use crate::game::{Game, Limits, Move, Rules, with_mechanics};
use crate::tables::Tables;

/// Room for the longest line, in any build. Only what is used takes memory.
pub(crate) const STACK_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub(crate) struct Settings {
    pub threads: usize,
    /// How many lines are reported.
    pub lines: usize,
    /// Time lost between the engine and the clock on each move.
    pub overhead: Duration,
    pub skill: Skill,
    /// Takes the place of the built-in evaluation on its own board.
    pub network: Option<Arc<Network>>,
    /// For the rules of the game searched.
    pub tables: Option<Arc<Tables>>,
}

impl Settings {
    /// A weakened engine has no use for perfect knowledge.
    fn tables(&self) -> Option<&Tables> {
        self.tables.as_deref().filter(|_| self.skill.is_full())
    }
}

impl Default for Settings {
    fn default() -> Self {
        let skill = Skill { level: FULL_SKILL, seed: 0 };
        Self { threads: 1, lines: 1, overhead: Duration::from_millis(20), skill, network: None, tables: None }
    }
}

pub(crate) struct Request {
    pub game: Game,
    pub limits: Limits,
    /// The moves to choose from; all if none of these is legal.
    pub only: Vec<Move>,
    pub settings: Settings,
    pub started: Instant,
}

/// All that is learned in one search and kept for the next.
pub(crate) struct Searcher {
    hash: HashTable,
    notebooks: Vec<Notebook>,
    learned_under: Option<Rules>,
}

impl Searcher {
    /// `None` if the memory cannot be had.
    pub fn new(hash_megabytes: u32) -> Option<Self> {
        Some(Self { hash: HashTable::new(hash_megabytes)?, notebooks: Vec::new(), learned_under: None })
    }

    /// Does the slow first use of the hash table's memory now, and not on some search's clock.
    pub fn warm_up(&mut self) {
        self.hash.warm_up();
    }

    pub fn forget(&mut self) {
        self.hash.clear();
        self.notebooks.clear();
    }

    /// Returns when a limit is reached or it is stopped; an unlimited search only when it is stopped.
    pub fn search(&mut self, request: &Request, signals: &Signals, report: &mut dyn FnMut(Report)) -> Verdict {
        let position = request.game.position();
        if self.learned_under.replace(*position.rules()) != Some(*position.rules()) {
            self.forget();
        }
        self.hash.begin_search();
        self.notebooks.resize_with(request.settings.threads, Notebook::new);
        let shared = Shared {
            hash: &self.hash,
            signals,
            clock: Clock::new(&request.limits, position.turn(), request.settings.overhead, request.started, signals),
            node_limit: request.limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let candidates = candidates(request, &|| !signals.is_stopped() && !shared.clock.is_out_of_time());
        shared.table_hits.store(candidates.iter().filter(|one| one.known.is_some()).count() as u64, Ordering::Relaxed);
        let mut verdict = match self.notebooks.split_first_mut() {
            Some(notebooks) if !candidates.is_empty() => with_mechanics!(position.rules(), |mechanics| {
                search_together(mechanics, request, &candidates, &shared, notebooks, report)
            }),
            _ => verdict_without_moves(&request.game),
        };
        let may_answer = || !request.limits.is_unlimited(position.turn()) && !shared.clock.is_pondering();
        if !may_answer() && !signals.is_stopped() {
            verdict.reports().cloned().for_each(report);
            signals.wait(may_answer);
        }
        let time = request.started.elapsed();
        [&mut verdict.best].into_iter().chain(&mut verdict.others).for_each(|report| report.time = time);
        verdict
    }
}

/// Lazy SMP: every thread searches the same root, and the helpers speak only through the hash table.
fn search_together<M: Tactics>(
    mechanics: M,
    request: &Request,
    candidates: &[Candidate],
    shared: &Shared<'_>,
    (own, others): (&mut Notebook, &mut [Notebook]),
    report: &mut dyn FnMut(Report),
) -> Verdict {
    let begin = |notebook| Deepening::new(Worker::new(mechanics, request, shared, notebook), request, candidates);
    let mut leader = begin(own);
    thread::scope(|scope| {
        for (number, notebook) in (1..).zip(others) {
            if shared.signals.is_stopped() || shared.clock.is_out_of_time() {
                break;
            }
            let helper = thread::Builder::new().stack_size(STACK_BYTES);
            if let Err(error) = helper.spawn_scoped(scope, move || begin(notebook).help(number)) {
                log::warn!("searching with {number} threads, since no more can be started: {error}");
                break;
            }
        }
        leader.lead(report);
        shared.finished.store(true, Ordering::Relaxed);
    });
    leader.verdict()
}

fn verdict_without_moves(game: &Game) -> Verdict {
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    let result = winner.map_or(0, |side| if side == game.position().turn() { 1 } else { -1 });
    let best = Report {
        depth: 0,
        selective_depth: 0,
        rank: 1,
        score: value::score(value::ended(result, 0)),
        line: Vec::new(),
        nodes: 0,
        time: Duration::ZERO,
        hash_permille: 0,
        table_hits: 0,
    };
    Verdict { best, others: Vec::new() }
}
