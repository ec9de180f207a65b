//! Exact values for any rules, by a proof search that ends in the tables if there are any. `docs/tables.md` is the manual.
//!
//! Values are for play with no quiet limit, and come with the least limit under which they are known to hold. Repetition
//! needs no such note: a side that forces its result never lets a position come again.

mod book;
mod check;
mod checkpoint;
mod confirm;
mod error;
mod in_game;
mod leaves;
mod ledger;
mod search;
mod status;
mod store;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

pub(crate) use self::check::Checked;
use self::check::{Checker, Claim};
pub(crate) use self::error::ProofError;
pub(crate) use self::in_game::ValueInGame;
use self::leaves::{Leaves, Node};
use self::ledger::Ledger;
pub(crate) use self::ledger::{Budget, Watcher};
use self::search::Search;
pub(crate) use self::status::ProofNumbers;
use self::status::{Solution, Status};
use crate::game::{Mechanics, Move, Position, Rules, Side, with_mechanics};
use crate::search::STACK_BYTES;
use crate::tables::{Tables, Value};

/// The positions of a question that are searched without helpers, so that a small proof is the same each time.
const HEAD_START: u64 = 10_000;

/// The search recurses deeply, so it needs a stack of [`STACK_BYTES`].
pub(crate) struct Prover<'a> {
    rules: Rules,
    tables: Option<&'a Tables>,
    ledger: Ledger<'a>,
    longest_distance: u32,
}

impl<'a> Prover<'a> {
    pub fn open(
        rules: &Rules,
        tables: Option<&'a Tables>,
        budget: Budget,
        watcher: Watcher<'a>,
    ) -> Result<Self, ProofError> {
        Ok(Self { rules: *rules, tables, ledger: Ledger::open(rules, budget, watcher)?, longest_distance: 0 })
    }

    /// How many positions outside the tables have been searched.
    pub fn positions(&self) -> u64 {
        self.ledger.positions()
    }

    /// No value given so far needs more plies than this between two captures.
    pub fn longest_distance(&self) -> u32 {
        self.longest_distance
    }

    /// Writes the checkpoint, if there is one.
    pub fn save(&self) -> Result<(), ProofError> {
        self.ledger.save()
    }

    fn search<M: Mechanics>(&self, mechanics: M) -> Search<'a, '_, M> {
        Search::new(Leaves::new(mechanics, &self.rules, self.tables), &self.ledger, None)
    }

    /// Helpers ask the same question, and speak to the caller's thread only through the hash table.
    fn confirm_together<M: Mechanics>(&self, mechanics: M, node: &Node<M>) -> Result<Solution, ProofError> {
        let (dismissal, asked_at) = (AtomicBool::new(false), self.positions());
        let help = || {
            while self.positions() - asked_at < HEAD_START {
                thread::park_timeout(Duration::from_millis(10));
                if dismissal.load(Relaxed) {
                    return;
                }
            }
            let leaves = Leaves::new(mechanics, &self.rules, self.tables);
            drop(Search::new(leaves, &self.ledger, Some(&dismissal)).confirm(node));
        };
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..self.ledger.budget.threads).map_while(start).collect();
            let solution = self.search(mechanics).confirm(node);
            dismissal.store(true, Relaxed);
            helpers.iter().for_each(|helper| helper.thread().unpark());
            solution
        })
    }

    /// The mover's value, whatever the history and the quiet counter.
    pub fn value(&mut self, position: &Position) -> Result<Value, ProofError> {
        let (value, distance) = with_mechanics!(position.rules(), |mechanics| self.settle(mechanics, position))?;
        self.longest_distance = self.longest_distance.max(distance.into());
        Ok(value)
    }

    /// The moves by which the mover gets at least `value`, which it can, as far as the proof has them. The best is first.
    pub fn choices(&mut self, position: &Position, value: Value) -> Result<Vec<Move>, ProofError> {
        with_mechanics!(position.rules(), |mechanics| self.search(mechanics).choices(position, value))
    }

    /// In a lost position, the move that took the most work to refute.
    pub fn hardest_defence(&mut self, position: &Position) -> Option<Move> {
        position.move_list().into_iter().max_by_key(|&played| self.work(&position.after(played), !position.turn()))
    }

    /// About how many positions were searched to find whether `attacker` wins.
    fn work(&mut self, position: &Position, attacker: Side) -> u64 {
        with_mechanics!(position.rules(), |mechanics| {
            let search = self.search(mechanics);
            let key = search.leaves.key(&search.leaves.node(position, attacker));
            search.ledger.store.find(key).map_or(0, store::Record::work)
        })
    }

    /// Checks that the mover has this value and no better one.
    pub fn check(&mut self, position: &Position, value: Value) -> Result<Checked, ProofError> {
        let (tables, most_bytes, mut all) = (self.tables, self.ledger.spare_bytes(), Checked::default());
        let claims = [Claim { side: position.turn(), value }, Claim { side: !position.turn(), value: -value }];
        for claim in claims.into_iter().filter(|claim| claim.value > Value::Loss) {
            let checked = with_mechanics!(position.rules(), |mechanics| {
                let mut search = self.search(mechanics);
                let adviser = |position: &Position| search.choices(position, claim.value);
                Checker::new(claim, tables, adviser, most_bytes).check(position)
            })?;
            all.positions += checked.positions;
            all.longest_distance = all.longest_distance.max(checked.longest_distance);
        }
        Ok(all)
    }

    /// The mover's value, and the longest distance that it rests on.
    fn settle<M: Mechanics>(&self, mechanics: M, position: &Position) -> Result<(Value, u16), ProofError> {
        let mut search = self.search(mechanics);
        let mut questions = [position.turn(), !position.turn()].map(|attacker| search.leaves.node(position, attacker));
        // A win settles both questions, so the likelier one is tried first.
        let [to_win, to_hold] = questions.map(|node| search.status(&node, search.leaves.key(&node)));
        let seems_lost = match (to_win, to_hold) {
            (Status::Open(to_win), Status::Open(to_hold)) => to_hold.disproof < to_win.proof,
            (_, to_hold) => to_hold.solution().is_some(),
        };
        if seems_lost {
            questions.reverse();
        }
        let mut longest_distance = 0;
        for node in questions {
            let solution = self.confirm_together(mechanics, &node)?;
            longest_distance = longest_distance.max(solution.longest_distance);
            if solution.mover_succeeds == node.attacker_moves || !search.leaves.has_draws {
                return Ok((if solution.mover_succeeds { Value::Win } else { Value::Loss }, solution.longest_distance));
            }
        }
        Ok((Value::Draw, longest_distance))
    }
}

impl<M: Mechanics> Search<'_, '_, M> {
    fn choices(&mut self, position: &Position, value: Value) -> Result<Vec<Move>, ProofError> {
        let node = self.leaves.node(position, if value == Value::Win { position.turn() } else { !position.turn() });
        let mut successors = self.known_successors(&node);
        let succeeds =
            |next: &search::Successor<M>| next.solution().filter(|found| found.is_firm && found.mover_succeeds);
        if !successors.iter().any(|next| succeeds(next).is_some()) {
            // The hash table has forgotten it.
            successors = self.successors_of(&node);
            successors.sort_by_key(|next| match next.status {
                Status::Open(numbers) => numbers.disproof.to_bits(),
                Status::Solved(_) => 0,
            });
            for next in &mut successors {
                next.status = Status::Solved(self.confirm(&next.node)?);
                if succeeds(next).is_some() {
                    break;
                }
            }
        }
        let work = |key| self.ledger.store.find(key).map_or(0, store::Record::work);
        successors.retain(|next| succeeds(next).is_some());
        successors.sort_by_key(|next| (next.solution().map(Solution::order), work(next.key)));
        Ok(successors.iter().map(|next| next.played).collect())
    }
}
