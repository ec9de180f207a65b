//! Makes solutions firm.
//!
//! The side that a stalled game favours, the *holder*, succeeds if it can keep play within a set of positions from which
//! every way out succeeds too. A walk gathers such a set from the solutions that are not yet firm. If it finds one of
//! them wrong, that position is firmly solved for the other side, and the walk is made again.

use std::collections::HashSet;

use super::error::ProofError;
use super::leaves::Node;
use super::search::{Search, Successor};
use super::status::{Solution, Status};
use super::store::Key;
use crate::game::Mechanics;

/// A position of the walk, whose successors are looked at in turn.
struct Visit<M: Mechanics> {
    node: Node<M>,
    holder_moves: bool,
    /// The last is the one being looked at.
    waiting: Vec<Successor<M>>,
    /// The moves that have been looked at and did not settle it.
    failed: Vec<Successor<M>>,
}

#[derive(Default)]
struct Walk {
    met: HashSet<Key>,
    is_spoilt: bool,
    longest_distance: u16,
}

impl<M: Mechanics> Search<'_, '_, M> {
    /// A firm solution.
    pub fn confirm(&mut self, node: &Node<M>) -> Result<Solution, ProofError> {
        loop {
            let solution = self.solve(node)?;
            if solution.is_firm {
                return Ok(solution);
            }
            let mut walk = Walk::default();
            self.walks += 1;
            let refutation = self.walk_from(node, solution.mover_succeeds, &mut walk);
            self.walks -= 1;
            if let Some(refutation) = refutation? {
                return Ok(refutation);
            }
            if !walk.is_spoilt {
                let firm = |mover_succeeds| Solution {
                    longest_distance: walk.longest_distance,
                    ..Solution::at_once(mover_succeeds)
                };
                for &key in &walk.met {
                    if let Some(held) = self.ledger.store.find(key).and_then(|record| record.status().solution()) {
                        self.ledger.store.note(key, Status::Solved(firm(held.mover_succeeds)), 0);
                    }
                }
                return Ok(firm(solution.mover_succeeds));
            }
        }
    }

    /// Returns the firm solution of `root` if the holder turns out to fail there.
    fn walk_from(
        &mut self,
        root: &Node<M>,
        holder_moves: bool,
        walk: &mut Walk,
    ) -> Result<Option<Solution>, ProofError> {
        let mut visits = vec![self.begin_visit(root, holder_moves, walk)?];
        // What became of the last visit to end.
        let mut returned: Option<Solution> = None;
        while let Some(visit) = visits.last_mut() {
            if let Some(next) = visit.waiting.last_mut() {
                let holds = Solution { is_firm: false, ..Solution::at_once(!visit.holder_moves) };
                let solution = match returned.take() {
                    Some(solution) => solution,
                    None if !next.played.is_quiet() => self.confirm(&next.node)?,
                    None => match self.solve(&next.node)? {
                        firm if firm.is_firm => firm,
                        _ if walk.met.contains(&next.key) => holds,
                        _ => {
                            let (node, holder_moves) = (next.node, !visit.holder_moves);
                            self.ledger.check_walk(walk.met.len(), visits.len() * 16 * size_of::<Successor<M>>())?;
                            visits.push(self.begin_visit(&node, holder_moves, walk)?);
                            continue;
                        }
                    },
                };
                next.status = Status::Solved(solution);
                if solution.mover_succeeds == holds.mover_succeeds {
                    walk.longest_distance = walk.longest_distance.max(solution.longest_distance);
                }
                visit.failed.extend(visit.waiting.pop());
                if solution.mover_succeeds {
                    continue;
                }
            }
            let solution = self.measured(&visit.node, self.conclude(&visit.node, &visit.failed));
            if solution.mover_succeeds != visit.holder_moves {
                walk.is_spoilt = true;
                self.ledger.store.note(self.leaves.key(&visit.node), Status::Solved(solution), 1);
            }
            returned = Some(solution);
            visits.pop();
        }
        Ok(returned.filter(|solution| solution.mover_succeeds != holder_moves))
    }

    fn begin_visit(&mut self, node: &Node<M>, holder_moves: bool, walk: &mut Walk) -> Result<Visit<M>, ProofError> {
        self.count_position()?;
        walk.met.insert(self.leaves.key(node));
        let mut waiting = self.successors_of(node);
        // The likeliest to succeed comes last, and of those one that adds nothing to the walk.
        waiting.sort_by_cached_key(|next| {
            std::cmp::Reverse(match next.status {
                Status::Solved(solution) if solution.mover_succeeds => (3, 0),
                Status::Solved(solution) => (u8::from(!solution.is_firm && !walk.met.contains(&next.key)), 0),
                Status::Open(numbers) => (2, numbers.disproof.to_bits()),
            })
        });
        Ok(Visit { node: *node, holder_moves, waiting, failed: Vec::new() })
    }
}
