//! Depth-first proof-number search: it works on the position that promises to settle the question most cheaply.

use super::error::ProofError;
use super::leaves::{Leaves, Node};
use super::ledger::Ledger;
use super::status::{Combination, ProofNumbers, Solution, Status};
use super::store::Key;
use crate::game::{Mechanics, Move, MoveList};

/// A line with more steps than this in a row is taken to stall, as one that comes round is.
const LONGEST_RUN: usize = 60;

/// How many times dearer than its best rival a move may come to look before that is tried instead. A mover that seems
/// to fail will have all its moves tried anyway.
const LEEWAY: f32 = 1.5;
const LEEWAY_IF_FAILING: f32 = 8.0;

pub(super) struct Successor<M: Mechanics> {
    pub played: Move,
    pub node: Node<M>,
    pub key: Key,
    pub status: Status,
}

impl<M: Mechanics> Successor<M> {
    /// The result for the side that plays this move.
    pub fn solution(&self) -> Option<Solution> {
        Some(self.status.solution()?.before(self.played.is_quiet()))
    }
}

pub(super) struct Search<'a, 'b, M: Mechanics> {
    pub leaves: Leaves<'a, M>,
    pub ledger: &'b mut Ledger<'a>,
    /// The successors of every position of the current line.
    successors: Vec<Successor<M>>,
    line: Vec<Key>,
    /// Where the positions of `line` begin that a step could bring back.
    run_start: usize,
}

impl<'a, 'b, M: Mechanics> Search<'a, 'b, M> {
    pub fn new(leaves: Leaves<'a, M>, ledger: &'b mut Ledger<'a>) -> Self {
        Self { leaves, ledger, successors: Vec::new(), line: Vec::new(), run_start: 0 }
    }

    /// What is known already, or else a guess.
    #[inline(always)]
    pub fn status(&mut self, node: &Node<M>, key: Key) -> Status {
        self.known_status(node, key).unwrap_or_else(|| Status::Open(self.leaves.guess(node)))
    }

    #[inline(always)]
    fn known_status(&self, node: &Node<M>, key: Key) -> Option<Status> {
        let stored = self.ledger.store.find(key).map(|record| record.status());
        stored.or_else(|| self.leaves.look_up(node).map(Status::Solved))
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
        let (first, positions_before) = (self.successors.len(), self.ledger.positions);
        self.ledger.count_position()?;
        self.line.push(key);
        self.expand(node);
        let status = loop {
            let (chosen, others) = match self.choose(node, first) {
                Ok(choice) => choice,
                Err(solution) => break Status::Solved(self.measured(node, solution)),
            };
            let Status::Open(numbers) = self.successors[chosen].status else { continue };
            let own = others.with(numbers).0;
            if own.reach(limits) {
                break Status::Open(own);
            }
            let leeway = if own.proof > own.disproof { LEEWAY_IF_FAILING } else { LEEWAY };
            match self.search_successor(chosen, others.limits_for(numbers, limits, leeway)) {
                Ok(status) => self.successors[chosen].status = status,
                Err(error) => {
                    self.ledger.store.note(key, Status::Open(own), self.ledger.positions - positions_before);
                    return Err(error);
                }
            }
        };
        self.line.pop();
        self.successors.truncate(first);
        self.ledger.store.note(key, status, self.ledger.positions - positions_before);
        Ok(status)
    }

    fn search_successor(&mut self, place: usize, limits: ProofNumbers) -> Result<Status, ProofError> {
        let Successor { played, node, key, .. } = self.successors[place];
        // Another line may have solved it meanwhile.
        let known =
            self.ledger.store.find(key).map(|record| record.status()).filter(|known| known.solution().is_some());
        let status = match known {
            Some(solved) => solved,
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
            self.ledger.store.prefetch(key);
            self.successors.push(Successor { played, node, key, status: Status::Open(ProofNumbers::UNBOUNDED) });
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

    #[inline(never)]
    fn expand(&mut self, node: &Node<M>) {
        let first = self.successors.len();
        self.push_successors(node);
        let (run, mut has_success) = (&self.line[self.run_start..], false);
        for next in &mut self.successors[first..] {
            let known = self.ledger.store.find(next.key).map(|record| record.status());
            let stalled = self
                .leaves
                .if_stalled(&next.node)
                .filter(|_| next.played.is_quiet() && (run.len() > LONGEST_RUN || run.contains(&next.key)));
            next.status = match (known, stalled) {
                (Some(Status::Solved(solution)), _) if !solution.is_firm && !next.played.is_quiet() => {
                    Status::Open(ProofNumbers::evident(solution.mover_succeeds))
                }
                (Some(solved @ Status::Solved(_)), _) => solved,
                (_, Some(succeeds)) => Status::Solved(Solution { is_firm: false, ..Solution::at_once(succeeds) }),
                (Some(open), None) => open,
                (None, None) => self.leaves.look_up(&next.node).map_or(next.status, Status::Solved),
            };
            has_success |= next.solution().is_some_and(|solution| solution.mover_succeeds);
        }
        // Guesses cost the most, and are not needed if a move is known to succeed.
        for next in self.successors[first..].iter_mut().filter(|_| !has_success) {
            if next.status == Status::Open(ProofNumbers::UNBOUNDED) {
                next.status = Status::Open(self.leaves.guess(&next.node));
            }
        }
    }

    /// The open successor to work on and the combination of the others, or else the solution that they give.
    #[inline(always)]
    fn choose(&self, node: &Node<M>, first: usize) -> Result<(usize, Combination), Solution> {
        let (mut chosen, mut others): (Option<(usize, ProofNumbers)>, _) = (None, Combination::EMPTY);
        for (place, next) in self.successors.iter().enumerate().skip(first) {
            match (next.status, chosen) {
                (Status::Solved(solution), _) if solution.mover_succeeds => {}
                (Status::Solved(_), _) => return Err(self.conclude(node, &self.successors[first..])),
                (Status::Open(numbers), Some((_, best))) if numbers.disproof >= best.disproof => {
                    others = others.with(numbers)
                }
                (Status::Open(numbers), rival) => {
                    others = rival.map_or(others, |(_, rival)| others.with(rival));
                    chosen = Some((place, numbers));
                }
            }
        }
        chosen.map(|(place, _)| (place, others)).ok_or_else(|| self.conclude(node, &self.successors[first..]))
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
