//! One thread's share of a search: its own state, and what it has in common with the others.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::Request;
use super::clock::Clock;
use super::eval_cache::EvalCache;
use super::history::{Context, History};
use super::path::Path;
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry, TranspositionTable};
use super::value::{self, MAX_PLY};
use crate::eval::{Evaluator, MAN};
use crate::game::{Move, Rules, Side};
use crate::tables::{Situation, Tables};

/// Some tens of microseconds. A search is not cut off before its first look, so it nearly always has a real score.
const NODES_BETWEEN_CHECKS: u64 = 512;

pub(super) type Line = ArrayVec<Move, MAX_PLY>;

pub(super) struct Shared<'a> {
    pub hash: &'a TranspositionTable,
    pub clock: Clock<'a>,
    pub node_limit: u64,
    pub nodes: &'a AtomicU64,
    pub table_hits: &'a AtomicU64,
    /// The first thread has its answer.
    pub finished: &'a AtomicBool,
}

/// What a thread keeps from one search to the next.
pub(super) struct ThreadData {
    pub history: History,
    eval_cache: EvalCache,
    /// The best line found from each ply.
    pub pvs: Vec<Line>,
}

impl ThreadData {
    pub fn new() -> Self {
        Self { history: History::new(), eval_cache: EvalCache::new(), pvs: vec![Line::new(); MAX_PLY + 1] }
    }
}

pub(super) struct Worker<'a, M> {
    pub mechanics: M,
    pub evaluator: Evaluator<'a>,
    tables: Option<&'a Tables>,
    pub rules: Rules,
    pub shared: &'a Shared<'a>,
    pub data: &'a mut ThreadData,
    pub path: Path,
    pub killers: [Option<Move>; MAX_PLY + 2],
    /// The evaluation at each ply of the current line, where it was needed.
    pub static_evals: [Option<i32>; MAX_PLY],
    pub selective_depth: usize,
    /// Once this is set, every value is meaningless.
    pub is_aborted: bool,
    root_mover: Side,
    pub nodes: u64,
    /// How many of `nodes` are in the shared count, and at how many the limits are next looked at.
    counted: u64,
    next_check: u64,
}

impl<'a, M: Searchable> Worker<'a, M> {
    pub fn new(mechanics: M, request: &'a Request, shared: &'a Shared<'a>, data: &'a mut ThreadData) -> Self {
        let game = &request.game;
        Self {
            mechanics,
            evaluator: Evaluator::new(
                game.position().rules(),
                Some(request.settings.network_for(game.position().rules())),
            ),
            tables: request.settings.tables(),
            rules: *game.position().rules(),
            shared,
            data,
            path: Path::new(&mechanics, game),
            killers: [None; MAX_PLY + 2],
            static_evals: [None; MAX_PLY],
            selective_depth: 0,
            is_aborted: false,
            root_mover: game.position().turn(),
            nodes: 0,
            counted: 0,
            next_check: NODES_BETWEEN_CHECKS.min(shared.node_limit),
        }
    }

    /// Adds this thread's latest nodes to the shared count, and returns that.
    pub fn count_nodes(&mut self) -> u64 {
        let latest = self.nodes - std::mem::replace(&mut self.counted, self.nodes);
        self.shared.nodes.fetch_add(latest, Relaxed) + latest
    }

    #[cold]
    fn check_limits(&mut self) {
        let nodes_left = self.shared.node_limit.saturating_sub(self.count_nodes());
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS.min(nodes_left);
        self.is_aborted =
            self.is_aborted || nodes_left == 0 || self.shared.finished.load(Relaxed) || self.shared.clock.must_stop();
    }

    /// Steps onto `board` at `ply` by a move or a pass. Returns its value if there is nothing to search.
    #[inline(always)]
    pub fn enter(&mut self, board: &M::Board, ply: usize, arrival: Option<Move>) -> Option<i32> {
        if self.nodes >= self.next_check {
            self.check_limits();
            if self.is_aborted {
                self.next_check = 0;
                return Some(0);
            }
        }
        self.nodes += 1;
        self.selective_depth = self.selective_depth.max(ply);
        self.data.pvs[ply].clear();
        let men = M::men(board);
        if men.mover.is_empty() {
            return Some(value::ended(-1, ply));
        }
        if self.rules.walled_in && self.mechanics.has_walled_men(board) {
            let is_blocked = self.mechanics.count_moves(board) == 0;
            return Some(if is_blocked { self.blocked(board, ply) } else { 0 });
        }
        if let Some(repetition) = self.path.arrive(ply, M::key(board), arrival) {
            return Some(repetition.value(self.rules.stalled.value(men.lead()), ply));
        }
        if self.path.plies_left(ply) == 0 {
            let is_blocked = self.mechanics.count_moves(board) == 0;
            let stalled = value::ended(self.rules.stalled.value(men.lead()), ply);
            return Some(if is_blocked { self.blocked(board, ply) } else { stalled });
        }
        if ply == MAX_PLY { Some(self.static_eval(board, ply)) } else { None }
    }

    /// Only a position just after a capture is probed, where no counter and no repetition depends on the history.
    #[inline(always)]
    pub fn probe_tables(&self, board: &M::Board, ply: usize) -> Option<i32> {
        let tables = self.tables.filter(|_| self.path.arrival(ply, 0).is_some_and(|played| !played.is_quiet()))?;
        let known = tables.probe(Situation::new(M::men(board), &M::marks(board))?, 0)?;
        self.shared.table_hits.fetch_add(1, Relaxed);
        Some(value::looked_up(known.sign(), ply))
    }

    #[inline(always)]
    pub fn blocked(&self, board: &M::Board, ply: usize) -> i32 {
        value::ended(self.rules.blocked.value(M::men(board).lead()), ply)
    }

    /// The evaluation, drawn toward the result of a stalled game as the quiet limit nears.
    #[inline(always)]
    pub fn static_eval(&mut self, board: &M::Board, ply: usize) -> i32 {
        const HORIZON: i32 = 64;
        let mover = self.mover(ply);
        let evaluation = self.data.eval_cache.probe_or(
            M::key(board),
            #[inline(always)]
            || self.evaluator.evaluate(M::men(board), &M::marks(board), mover),
        );
        let nearness = HORIZON - self.path.plies_left(ply).min(HORIZON as u32) as i32;
        let stalled = self.rules.stalled.value(M::men(board).lead()) * (evaluation.abs() + 3 * MAN);
        evaluation + (stalled - evaluation) * nearness / (HORIZON + HORIZON / 4)
    }

    #[inline(always)]
    fn mover(&self, ply: usize) -> Side {
        if ply.is_multiple_of(2) { self.root_mover } else { !self.root_mover }
    }

    #[inline(always)]
    pub fn context(&self, ply: usize) -> Context {
        Context::new(self.mover(ply), self.path.arrival(ply, 0), self.path.arrival(ply, 1))
    }

    /// Makes `first` and the line found after it the best line from `ply`.
    #[inline(always)]
    pub fn update_pv(&mut self, ply: usize, first: Move) {
        if let [line, rest, ..] = &mut self.data.pvs[ply..] {
            line.clear();
            line.push(first);
            line.extend(rest.iter().copied());
        }
    }

    /// Starts fetching the entry of a position that is about to be entered.
    #[inline(always)]
    pub fn prefetch(&self, board: &M::Board) {
        self.shared.hash.prefetch(M::key(board));
        self.data.eval_cache.prefetch(M::key(board));
    }

    #[inline(always)]
    pub fn probe(&self, ply: usize) -> Option<Entry> {
        let entry = self.shared.hash.probe(self.path.hash_key(ply))?;
        let bound = if self.path.is_path_independent(ply, entry.value) { entry.bound } else { Bound::None };
        Some(Entry { value: value::rebased(entry.value, -(ply as i32)), bound, ..entry })
    }

    #[inline(always)]
    pub fn store(&self, ply: usize, entry: Entry) {
        let value = value::rebased(entry.value, ply as i32);
        let bound = if self.path.is_path_independent(ply, value) { entry.bound } else { Bound::None };
        self.shared.hash.store(self.path.hash_key(ply), Entry { value, bound, ..entry });
    }
}
