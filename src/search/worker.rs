//! One thread's share of a search: its own state, and what it has in common with the others.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::clock::Clock;
use super::evaluations::Evaluations;
use super::hash::{Bound, Entry, HashTable};
use super::history::{Context, History};
use super::keenness::Keenness;
use super::path::Path;
use super::tactics::Tactics;
use super::value::{self, MAX_PLY};
use super::{Request, Signals};
use crate::eval::{Evaluator, MAN, choose_weights};
use crate::game::{Men, Move, Rules, Side};
use crate::tables::Tables;

/// Some tens of microseconds. A search is not cut off before its first look, so it nearly always has a real score.
const NODES_BETWEEN_LOOKS: u64 = 512;

pub(super) type Line = ArrayVec<Move, MAX_PLY>;

pub(super) struct Shared<'a> {
    pub hash: &'a HashTable,
    pub signals: &'a Signals,
    pub clock: Clock<'a>,
    pub node_limit: u64,
    pub nodes: AtomicU64,
    pub table_hits: AtomicU64,
    /// The first thread has its answer.
    pub finished: AtomicBool,
}

/// What a thread keeps from one search to the next.
pub(super) struct Notebook {
    pub history: History,
    evaluations: Evaluations,
    /// The best line found from each ply.
    pub lines: Vec<Line>,
}

impl Notebook {
    pub fn new() -> Self {
        Self { history: History::new(), evaluations: Evaluations::new(), lines: vec![Line::new(); MAX_PLY + 1] }
    }
}

pub(super) struct Worker<'a, M> {
    pub mechanics: M,
    pub evaluator: Evaluator<'a>,
    tables: Option<&'a Tables>,
    pub keenness: Keenness,
    salt: u64,
    pub rules: Rules,
    pub shared: &'a Shared<'a>,
    pub notebook: &'a mut Notebook,
    pub path: Path,
    pub killers: [Option<Move>; MAX_PLY + 2],
    /// The evaluation at each ply of the current line, where it was needed.
    pub estimates: [Option<i32>; MAX_PLY],
    pub deepest_ply: usize,
    /// Once this is set, every value is meaningless.
    pub is_cut_off: bool,
    root_mover: Side,
    pub nodes: u64,
    /// How many of `nodes` are in the shared count, and at how many the limits are next looked at.
    counted: u64,
    next_look: u64,
}

impl<'a, M: Tactics> Worker<'a, M> {
    pub fn new(mechanics: M, request: &'a Request, shared: &'a Shared<'a>, notebook: &'a mut Notebook) -> Self {
        let (game, keenness) = (&request.game, Keenness::new(request, shared.clock.is_timed()));
        Self {
            mechanics,
            evaluator: Evaluator::new(choose_weights(game.position().rules(), request.settings.network.as_deref())),
            tables: request.settings.tables(),
            keenness,
            salt: keenness.salt(),
            rules: *game.position().rules(),
            shared,
            notebook,
            path: Path::new(&mechanics, game),
            killers: [None; MAX_PLY + 2],
            estimates: [None; MAX_PLY],
            deepest_ply: 0,
            is_cut_off: false,
            root_mover: game.position().turn(),
            nodes: 0,
            counted: 0,
            next_look: NODES_BETWEEN_LOOKS.min(shared.node_limit),
        }
    }

    /// Adds this thread's latest nodes to the shared count, and returns that.
    pub fn count_nodes(&mut self) -> u64 {
        let latest = self.nodes - std::mem::replace(&mut self.counted, self.nodes);
        self.shared.nodes.fetch_add(latest, Relaxed) + latest
    }

    #[cold]
    fn look_at_limits(&mut self) {
        let nodes_left = self.shared.node_limit.saturating_sub(self.count_nodes());
        self.next_look = self.nodes + NODES_BETWEEN_LOOKS.min(nodes_left);
        self.is_cut_off |= nodes_left == 0
            || self.shared.signals.is_stopped()
            || self.shared.finished.load(Relaxed)
            || self.shared.clock.is_out_of_time();
    }

    /// Steps onto `board` at `ply` by a move or a pass. Returns its value if there is nothing to search.
    #[inline(always)]
    pub fn enter(&mut self, board: &M::Board, ply: usize, arrival: Option<Move>) -> Option<i32> {
        if self.nodes >= self.next_look {
            self.look_at_limits();
            if self.is_cut_off {
                self.next_look = 0;
                return Some(0);
            }
        }
        self.nodes += 1;
        self.deepest_ply = self.deepest_ply.max(ply);
        self.notebook.lines[ply].clear();
        let men = M::men(board);
        if men.mover.is_empty() {
            return Some(value::ended(-1, ply));
        }
        if let Some(repetition) = self.path.arrive(ply, M::key(board), arrival) {
            return Some(self.or_draw(repetition.value(self.rules.stalled.value(men.lead()), ply), men, ply));
        }
        if self.path.plies_left(ply) == 0 {
            let is_blocked = self.mechanics.count_moves(board) == 0;
            let stalled = value::ended(self.rules.stalled.value(men.lead()), ply);
            return Some(if is_blocked { self.blocked(board, ply) } else { self.or_draw(stalled, men, ply) });
        }
        // Just after a capture no counter and no repetition can differ from one history to the next.
        if let Some(tables) = self.tables
            && arrival.is_some_and(|played| !played.is_quiet())
            && let Some(known) = tables.probe(men, 0)
        {
            self.shared.table_hits.fetch_add(1, Relaxed);
            return Some(value::looked_up(known.sign(), ply));
        }
        if ply == MAX_PLY { Some(self.estimate(board, ply)) } else { None }
    }

    #[inline(always)]
    pub fn blocked(&self, board: &M::Board, ply: usize) -> i32 {
        self.or_draw(value::ended(self.rules.blocked.value(M::men(board).lead()), ply), M::men(board), ply)
    }

    /// The value of an ended game, or if that is zero, what a draw is worth to the mover.
    #[inline(always)]
    fn or_draw(&self, value: i32, men: Men, ply: usize) -> i32 {
        if value == 0 { self.keenness.draw(men, ply) } else { value }
    }

    /// The evaluation, drawn toward the result of a stalled game as the quiet limit nears.
    #[inline(always)]
    pub fn estimate(&mut self, board: &M::Board, ply: usize) -> i32 {
        const HORIZON: i32 = 64;
        let evaluation = self.notebook.evaluations.recall_or(
            M::key(board),
            #[inline(always)]
            || self.evaluator.evaluate(&self.mechanics, board, ply),
        );
        let nearness = HORIZON - self.path.plies_left(ply).min(HORIZON as u32) as i32;
        let stalled = self.rules.stalled.value(M::men(board).lead()) * (evaluation.abs() + 3 * MAN);
        let estimate = evaluation + (stalled - evaluation) * nearness / (HORIZON + HORIZON / 4);
        self.keenness.eager(estimate, M::men(board), ply)
    }

    #[inline(always)]
    pub fn context(&self, ply: usize) -> Context {
        let mover = if ply.is_multiple_of(2) { self.root_mover } else { !self.root_mover };
        Context::new(mover, self.path.arrival(ply, 0), self.path.arrival(ply, 1))
    }

    /// Makes `first` and the line found after it the best line from `ply`.
    #[inline(always)]
    pub fn extend_line(&mut self, ply: usize, first: Move) {
        if let [line, rest, ..] = &mut self.notebook.lines[ply..] {
            line.clear();
            line.push(first);
            line.extend(rest.iter().copied());
        }
    }

    /// Starts fetching the entry of a position that is about to be entered.
    #[inline(always)]
    pub fn expect(&self, board: &M::Board) {
        self.shared.hash.expect(M::key(board) ^ self.salt);
    }

    #[inline(always)]
    pub fn recall(&self, ply: usize) -> Option<Entry> {
        let entry = self.shared.hash.probe(self.path.hash_key(ply) ^ self.salt)?;
        let bound = if self.path.is_portable(ply, entry.value) { entry.bound } else { Bound::None };
        Some(Entry { value: value::rebased(entry.value, -(ply as i32)), bound, ..entry })
    }

    #[inline(always)]
    pub fn remember(&self, ply: usize, entry: Entry) {
        let value = value::rebased(entry.value, ply as i32);
        let bound = if self.path.is_portable(ply, value) { entry.bound } else { Bound::None };
        self.shared.hash.store(self.path.hash_key(ply) ^ self.salt, Entry { value, bound, ..entry });
    }
}
