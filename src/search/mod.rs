//! Finds the best move. It reads no text and prints none: a [`Request`] goes in, and [`Report`]s come out.

mod clock;
mod contempt;
mod eval_cache;
mod forward_pruning;
mod history;
mod iterative_deepening;
mod margins;
mod move_loop;
mod move_picker;
mod node;
mod path;
mod quiescence;
mod report;
mod root;
mod root_candidates;
mod searchable;
mod signals;
mod skill;
mod transposition_table;
mod value;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use self::clock::Clock;
use self::iterative_deepening::IterativeDeepening;
pub use self::report::{Report, Verdict};
use self::root_candidates::{Candidate, candidates};
use self::searchable::Searchable;
pub(crate) use self::signals::Signals;
pub(crate) use self::skill::{FULL_SKILL, Skill};
use self::transposition_table::TranspositionTable;
use self::worker::{Shared, ThreadData, Worker};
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
    hash: TranspositionTable,
    thread_data: Vec<ThreadData>,
    learned_under: Option<Rules>,
}

impl Searcher {
    /// `None` if the memory cannot be had.
    pub fn new(hash_megabytes: u32) -> Option<Self> {
        Some(Self { hash: TranspositionTable::new(hash_megabytes)?, thread_data: Vec::new(), learned_under: None })
    }

    /// Does the slow first use of the hash table's memory now, and not on some search's clock.
    pub fn warm_up(&mut self) {
        self.hash.warm_up();
    }

    pub fn forget(&mut self) {
        self.hash.clear();
        self.thread_data.clear();
    }

    /// Returns when a limit is reached or it is stopped; an unlimited search only when it is stopped.
    pub fn search(&mut self, request: &Request, signals: &Signals, report: &mut dyn FnMut(Report)) -> Verdict {
        let position = request.game.position();
        if self.learned_under.replace(*position.rules()) != Some(*position.rules()) {
            self.forget();
        }
        self.hash.begin_search();
        self.thread_data.resize_with(request.settings.threads, ThreadData::new);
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
        let mut verdict = match self.thread_data.split_first_mut() {
            Some(thread_data) if !candidates.is_empty() => with_mechanics!(position.rules(), |mechanics| {
                search_together(mechanics, request, &candidates, &shared, thread_data, report)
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
fn search_together<M: Searchable>(
    mechanics: M,
    request: &Request,
    candidates: &[Candidate],
    shared: &Shared<'_>,
    (own, others): (&mut ThreadData, &mut [ThreadData]),
    report: &mut dyn FnMut(Report),
) -> Verdict {
    let begin = |data| IterativeDeepening::new(Worker::new(mechanics, request, shared, data), request, candidates);
    let mut leader = begin(own);
    thread::scope(|scope| {
        for (number, data) in (1..).zip(others) {
            if shared.signals.is_stopped() || shared.clock.is_out_of_time() {
                break;
            }
            let helper = thread::Builder::new().stack_size(STACK_BYTES);
            if let Err(error) = helper.spawn_scoped(scope, move || begin(data).help(number)) {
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
