//! Depth-first proof-number search: it works on the position that promises to settle the question most cheaply.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::error::ProofError;
use super::leaves::{Leaves, Node};
use super::ledger::Ledger;
use super::status::{Combination, ProofNumbers, Solution, Status};
use super::store::{Key, Record};
use crate::game::{Mechanics, Move, MoveList};

/// A line with more steps than this in a row is taken to stall, as one that comes round is.
const LONGEST_RUN: usize = 60;

/// How many times dearer than its best rival a move may come to look before that is tried instead. A mover that seems
/// to fail will have all its moves tried anyway.
const LEEWAY: f32 = 1.5;
const LEEWAY_IF_FAILING: f32 = 8.0;

/// How many times worse than the best of the others a move is taken to be, until it is looked at, if it gives a man away
/// or passes up a huff.
const WASTE: f32 = 30.0;
const POSITIONS_BETWEEN_LOOKS: u64 = 1 << 12;

pub(super) struct Successor<M: Mechanics> {
    pub played: Move,
    pub node: Node<M>,
    pub key: Key,
    pub status: Status,
    /// Its status is made up from those of the others.
    is_unrated: bool,
}

impl<M: Mechanics> Successor<M> {
    /// The result for the side that plays this move.
    pub fn solution(&self) -> Option<Solution> {
        Some(self.status.solution()?.before(self.played.is_quiet()))
    }
}

pub(super) struct Search<'a, 'b, M: Mechanics> {
    pub leaves: Leaves<'a, M>,
    pub ledger: &'b Ledger<'a>,
    /// Raised when a helper is to stop. The first thread has none.
    dismissal: Option<&'b AtomicBool>,
    positions: u64,
    last_look: u64,
    /// The successors of every position of the current line.
    successors: Vec<Successor<M>>,
    line: Vec<Key>,
    /// For each position of `line` but the last, the combination of the moves that are not being searched.
    waiting: Vec<Combination>,
    /// The search goes back to so many positions of `line`, since another thread has solved the next.
    wanted_length: usize,
    /// Where the positions of `line` begin that a step could bring back.
    run_start: usize,
    /// The numbers of the question in hand. They stand still during a walk, whose searches have roots of their own.
    root_numbers: ProofNumbers,
    pub walks: u32,
}

impl<'a, 'b, M: Mechanics> Search<'a, 'b, M> {
    pub fn new(leaves: Leaves<'a, M>, ledger: &'b Ledger<'a>, dismissal: Option<&'b AtomicBool>) -> Self {
        let (successors, line, waiting) = Default::default();
        Self {
            leaves,
            ledger,
            dismissal,
            positions: 0,
            last_look: 0,
            successors,
            line,
            waiting,
            wanted_length: usize::MAX,
            run_start: 0,
            root_numbers: ProofNumbers { proof: 1.0, disproof: 1.0 },
            walks: 0,
        }
    }

    #[inline(always)]
    pub fn count_position(&mut self) -> Result<(), ProofError> {
        self.ledger.count_position()?;
        self.positions += 1;
        if self.dismissal.is_some_and(|dismissal| dismissal.load(Relaxed)) {
            Err(ProofError::Dismissed)
        } else {
            Ok(())
        }
    }

    /// `numbers` are those of the line's last position.
    #[cold]
    fn look_round(&mut self, numbers: ProofNumbers) -> Result<(), ProofError> {
        let is_settled = |&key: &Key| self.stored(key).and_then(Status::solution).is_some_and(|found| found.is_firm);
        self.wanted_length = self.line.iter().position(is_settled).unwrap_or(usize::MAX);
        self.last_look = self.positions;
        if self.walks == 0 {
            self.root_numbers = self.waiting.iter().rev().fold(numbers, |numbers, others| others.with(numbers).0);
        }
        if self.dismissal.is_none() { self.ledger.report(self.root_numbers) } else { Ok(()) }
    }

    #[inline(always)]
    fn stored(&self, key: Key) -> Option<Status> {
        self.ledger.store.find(key).map(Record::status)
    }

    /// What is known already, or else a guess.
    #[inline(always)]
    pub fn status(&mut self, node: &Node<M>, key: Key) -> Status {
        self.known_status(node, key).unwrap_or_else(|| Status::Open(self.leaves.guess(node)))
    }

    #[inline(always)]
    fn known_status(&self, node: &Node<M>, key: Key) -> Option<Status> {
        self.stored(key).or_else(|| self.leaves.look_up(node).map(Status::Solved))
    }

    /// A solution that may not be firm.
    pub fn solve(&mut self, node: &Node<M>) -> Result<Solution, ProofError> {
        let key = self.leaves.key(node);
        let mut status = self.status(node, key);
        loop {
            match status {
                Status::Solved(solution) => return Ok(solution),
                Status::Open(_) => status = self.search_afresh(node, key, ProofNumbers::UNBOUNDED)?,
            }
            if let Status::Open(_) = status {
                // The caller needs this answer even if another thread has made it pointless.
                (status, self.wanted_length) = (self.status(node, key), usize::MAX);
            }
        }
    }

    /// Searches a position that no earlier one of the line can follow.
    fn search_afresh(&mut self, node: &Node<M>, key: Key, limits: ProofNumbers) -> Result<Status, ProofError> {
        let earlier_start = std::mem::replace(&mut self.run_start, self.line.len());
        let status = self.search(node, key, limits);
        self.run_start = earlier_start;
        status
    }

    /// Works on a position until it is solved or one of its numbers reaches its limit.
    fn search(&mut self, node: &Node<M>, key: Key, limits: ProofNumbers) -> Result<Status, ProofError> {
        let (first, positions_before) = (self.successors.len(), self.positions);
        self.count_position()?;
        self.line.push(key);
        self.expand(node, key);
        self.ledger.workers_at(key).fetch_add(1, Relaxed);
        let (status, outcome) = self.search_successors(node, first, limits);
        self.ledger.workers_at(key).fetch_sub(1, Relaxed);
        self.line.pop();
        self.successors.truncate(first);
        self.ledger.store.note(key, status, self.positions - positions_before);
        outcome.map(|()| status)
    }

    /// Gives the status that has been reached even after an error, so that a checkpoint has it.
    #[inline(always)]
    fn search_successors(
        &mut self,
        node: &Node<M>,
        first: usize,
        limits: ProofNumbers,
    ) -> (Status, Result<(), ProofError>) {
        loop {
            let (mut chosen, mut numbers, mut others) = match self.choose(first, |_| true) {
                Some(choice) => choice,
                None => {
                    return (
                        Status::Solved(self.measured(node, self.conclude(node, &self.successors[first..]))),
                        Ok(()),
                    );
                }
            };
            let own = others.with(numbers).0;
            if self.positions - self.last_look >= POSITIONS_BETWEEN_LOOKS
                && let Err(error) = self.look_round(own)
            {
                return (Status::Open(own), Err(error));
            }
            if self.line.len() > self.wanted_length || own.reach(limits) && !self.successors[chosen].is_unrated {
                return (Status::Open(own), Ok(()));
            }
            self.wanted_length = usize::MAX;
            let is_failing = own.proof > own.disproof;
            let mut next_limits =
                others.limits_for(numbers, limits, if is_failing { LEEWAY_IF_FAILING } else { LEEWAY });
            // All the moves of a mover that fails are needed, so there threads part ways.
            let is_free = |key| self.ledger.budget.threads == 1 || self.ledger.workers_at(key).load(Relaxed) == 0;
            if is_failing
                && !is_free(self.successors[chosen].key)
                && let Some(choice) = self.choose(first, is_free)
            {
                (chosen, numbers, others) = choice;
                next_limits = others.limits_for(numbers, limits, LEEWAY);
                next_limits.disproof = numbers.disproof * LEEWAY_IF_FAILING;
            }
            self.waiting.push(others);
            let searched = self.search_successor(chosen, next_limits);
            self.waiting.pop();
            match searched {
                Ok(status) => self.successors[chosen].status = status,
                Err(error) => return (Status::Open(own), Err(error)),
            }
        }
    }

    fn search_successor(&mut self, place: usize, limits: ProofNumbers) -> Result<Status, ProofError> {
        let Successor { played, node, key, .. } = self.successors[place];
        let is_unrated = std::mem::take(&mut self.successors[place].is_unrated);
        // Another line may have solved it meanwhile.
        let known = self.stored(key).filter(|known| known.solution().is_some());
        let status = match known {
            Some(solved) => solved,
            None if is_unrated => self.status(&node, key),
            None if played.is_quiet() => self.search(&node, key, limits)?,
            None => self.search_afresh(&node, key, limits)?,
        };
        // After a capture a stall may favour the other side, so only what is firm may pass through one.
        let needs_confirming = !played.is_quiet() && status.solution().is_some_and(|solution| !solution.is_firm);
        Ok(if needs_confirming { Status::Solved(self.confirm(&node)?) } else { status })
    }

    /// Adds the moves of a position, with unbounded numbers for a status that is yet to be found.
    #[inline(always)]
    fn push_successors(&mut self, node: &Node<M>) {
        let mut moves = MoveList::new();
        self.leaves.mechanics.moves(&node.board, &mut moves);
        for &played in &moves {
            let node = self.leaves.after(node, played);
            let key = self.leaves.key(&node);
            self.successors.push(Successor {
                played,
                node,
                key,
                status: Status::Open(ProofNumbers::UNBOUNDED),
                is_unrated: true,
            });
        }
    }

    /// The moves of a position that are solved.
    pub fn known_successors(&mut self, node: &Node<M>) -> Vec<Successor<M>> {
        let mut successors = self.unrated_successors(node);
        successors.retain_mut(|next| {
            next.status = self.known_status(&next.node, next.key).unwrap_or(next.status);
            next.solution().is_some()
        });
        successors
    }

    fn unrated_successors(&mut self, node: &Node<M>) -> Vec<Successor<M>> {
        let first = self.successors.len();
        self.push_successors(node);
        self.successors[first..].iter().for_each(|next| self.ledger.store.prefetch(next.key));
        self.successors.split_off(first)
    }

    /// Every move of a position, with what is known of it apart from the current line.
    pub fn successors_of(&mut self, node: &Node<M>) -> Vec<Successor<M>> {
        let mut successors = self.unrated_successors(node);
        for next in &mut successors {
            next.status = self.status(&next.node, next.key);
        }
        successors
    }

    /// The tables are asked first, then the hash table and then the network, until some move is known to succeed.
    #[inline(never)]
    fn expand(&mut self, node: &Node<M>, key: Key) {
        let (first, is_new) = (self.successors.len(), self.stored(key).is_none());
        self.push_successors(node);
        let (run, successors) = (&self.line[self.run_start..], &mut self.successors[first..]);
        let succeeds = |next: &Successor<M>| next.solution().is_some_and(|solution| solution.mover_succeeds);
        let is_wasteful = |next: &Successor<M>| M::is_wasteful(&node.board, next.played, &next.node.board);
        for next in successors.iter_mut().filter(|next| !is_new || !is_wasteful(next)) {
            if let Some(solution) = self.leaves.look_up(&next.node) {
                (next.status, next.is_unrated) = (Status::Solved(solution), false);
                if succeeds(next) {
                    return;
                }
            }
        }
        // Waiting for the hash table takes most of the time, and a new position seldom needs its wasteful moves.
        let is_wanted = |next: &Successor<M>| next.is_unrated && !(is_new && is_wasteful(next));
        successors.iter().filter(|next| is_wanted(next)).for_each(|next| self.ledger.store.prefetch(next.key));
        for next in successors.iter_mut().filter(|next| next.is_unrated) {
            let known = is_wanted(next).then(|| self.ledger.store.find(next.key)).flatten().map(Record::status);
            let stalled = self
                .leaves
                .if_stalled(&next.node)
                .filter(|_| next.played.is_quiet() && (run.len() > LONGEST_RUN || run.contains(&next.key)));
            next.is_unrated = known.is_none() && stalled.is_none();
            next.status = match (known, stalled) {
                (Some(Status::Solved(solution)), _) if !solution.is_firm && !next.played.is_quiet() => {
                    Status::Open(ProofNumbers::evident(solution.mover_succeeds))
                }
                (Some(solved @ Status::Solved(_)), _) => solved,
                (_, Some(succeeds)) => Status::Solved(Solution { is_firm: false, ..Solution::at_once(succeeds) }),
                (known, None) => known.unwrap_or(next.status),
            };
        }
        if successors.iter().any(succeeds) {
            return;
        }
        let mut best = ProofNumbers { proof: WASTE, disproof: f32::INFINITY };
        for next in successors.iter_mut() {
            if next.is_unrated && !is_wasteful(next) {
                (next.status, next.is_unrated) = (Status::Open(self.leaves.guess(&next.node)), false);
            }
            if let Status::Open(numbers) = next.status
                && numbers.disproof < best.disproof
            {
                best = numbers;
            }
        }
        let disproof = if best.disproof.is_finite() { best.disproof * WASTE } else { 0.0 };
        for next in successors.iter_mut().filter(|next| next.is_unrated) {
            next.status = Status::Open(ProofNumbers { proof: best.proof / WASTE, disproof });
        }
    }

    /// The open successor to work on among those allowed, its numbers, and the combination of the others. `None` if the
    /// position is solved, or none is allowed.
    #[inline(always)]
    fn choose(&self, first: usize, is_allowed: impl Fn(Key) -> bool) -> Option<(usize, ProofNumbers, Combination)> {
        let (mut chosen, mut others): (Option<(usize, ProofNumbers)>, _) = (None, Combination::EMPTY);
        for (place, next) in self.successors.iter().enumerate().skip(first) {
            match next.status {
                Status::Solved(solution) if solution.mover_succeeds => {}
                Status::Solved(_) => return None,
                Status::Open(numbers)
                    if chosen.is_none_or(|(_, best)| numbers.disproof < best.disproof) && is_allowed(next.key) =>
                {
                    others = chosen.replace((place, numbers)).map_or(others, |(_, rival)| others.with(rival));
                }
                Status::Open(numbers) => others = others.with(numbers),
            }
        }
        chosen.map(|(place, numbers)| (place, numbers, others))
    }

    /// The solution of a position that has a move which succeeds, or none that is open.
    pub fn conclude(&self, node: &Node<M>, successors: &[Successor<M>]) -> Solution {
        let solutions = || successors.iter().filter_map(Successor::solution);
        let success = solutions().filter(|solution| solution.mover_succeeds).min_by_key(|solution| solution.order());
        success.or_else(|| solutions().reduce(Solution::and)).unwrap_or_else(|| self.leaves.if_blocked(node))
    }

    /// Only a result that has to be forced has a distance.
    pub fn measured(&self, node: &Node<M>, solution: Solution) -> Solution {
        let distance =
            if self.leaves.if_stalled(node) == Some(solution.mover_succeeds) { 0 } else { solution.distance };
        Solution { distance, longest_distance: solution.longest_distance.max(distance), ..solution }
    }
}
