//! Exact values for positions with more men than the tables have, by a search that ends in them.
//!
//! One side, the *holder*, tries not to lose. Every position is taken to hold until it is refuted: the holder keeps
//! one move in each of its positions and its opponent tries all. When nothing is left to look at, the moves kept are
//! a strategy that never loses, cycles included. A refutation is a forced win, since it rests only on earlier ones.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::{Material, TableError, Tables, Value};
use crate::game::Men;
use crate::system::check_interrupt;

/// How many steps ahead to look when guessing which move to try first.
const GUESS_STEPS: u32 = 2;
const DECISIVE: i32 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unexplored,
    Holds,
    /// With the plies to the next capture in the refutation.
    Refuted(u32),
}

struct Node {
    men: Men,
    holder_moves: bool,
    status: Status,
    /// The nodes that hold only if this one does.
    dependants: SmallVec<[u32; 2]>,
    /// Where the holder's other moves lead, best last.
    untried: Vec<Men>,
    /// The most plies to the next capture after any move that was refuted.
    longest_resistance: u32,
}

pub(crate) struct Proof<'a> {
    tables: &'a Tables,
    most_positions: usize,
    numbers: HashMap<(Men, bool), u32>,
    nodes: Vec<Node>,
    to_explore: Vec<u32>,
    longest_distance: u32,
}

impl<'a> Proof<'a> {
    pub fn new(tables: &'a Tables, most_positions: usize) -> Result<Self, TableError> {
        if !tables.family.stalls_are_draws() {
            return Err(TableError::Unprovable);
        }
        let distances = tables.all_files()?.into_iter().map(|(_, file)| file.header.longest_distance());
        let longest_distance = distances.max().unwrap_or(0);
        Ok(Self {
            tables,
            most_positions,
            numbers: HashMap::new(),
            nodes: Vec::new(),
            to_explore: Vec::new(),
            longest_distance,
        })
    }

    /// How many positions outside the tables have been met.
    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    /// No win found so far needs more plies than this between two captures.
    pub fn longest_distance(&self) -> u32 {
        self.longest_distance
    }

    /// The mover's value, whatever the history and the quiet counter.
    pub fn value(&mut self, men: Men) -> Result<Value, TableError> {
        if let Some((value, _)) = self.known(men)? {
            return Ok(value);
        }
        Ok(match (self.holds(men, true)?, self.holds(men, false)?) {
            (false, _) => Value::Loss,
            (_, false) => Value::Win,
            _ => Value::Draw,
        })
    }

    fn holds(&mut self, men: Men, holder_moves: bool) -> Result<bool, TableError> {
        let root = self.node(men, holder_moves);
        self.to_explore.push(root);
        while let Some(number) = self.to_explore.pop() {
            check_interrupt()?;
            if self.nodes.len() > self.most_positions {
                return Err(TableError::GaveUp(self.most_positions));
            }
            let node = &self.nodes[number as usize];
            let is_needed = number == root || node.dependants.iter().any(|&other| self.status(other) == Status::Holds);
            if node.status == Status::Unexplored && is_needed {
                self.explore(number)?;
            }
        }
        Ok(self.status(root) == Status::Holds)
    }

    /// The value and distance of a position in the tables.
    fn known(&self, men: Men) -> Result<Option<(Value, u32)>, TableError> {
        if men.all().len() > self.tables.most_men() && !men.mover.is_empty() && !men.opponent.is_empty() {
            return Ok(None);
        }
        let entry = self.tables.entry(men).ok_or_else(|| self.tables.fault(Material::of(men)))?;
        Ok(Some((entry.value(), entry.distance())))
    }

    fn status(&self, number: u32) -> Status {
        self.nodes[number as usize].status
    }

    fn node(&mut self, men: Men, holder_moves: bool) -> u32 {
        let men = self.tables.family.board.symmetries().folded(men);
        *self.numbers.entry((men, holder_moves)).or_insert_with(|| {
            let (dependants, untried) = Default::default();
            self.nodes.push(Node {
                men,
                holder_moves,
                status: Status::Unexplored,
                dependants,
                untried,
                longest_resistance: 0,
            });
            self.nodes.len() as u32 - 1
        })
    }

    fn explore(&mut self, number: u32) -> Result<(), TableError> {
        let Node { men, holder_moves, .. } = self.nodes[number as usize];
        let mut nexts: Vec<Men> = self.tables.family.moves(men).iter().map(|&played| men.after(played)).collect();
        if nexts.len() > 1 {
            nexts.sort_by_cached_key(|&next| -self.guess(next, !holder_moves, GUESS_STEPS, -DECISIVE, DECISIVE));
        }
        self.nodes[number as usize].status = Status::Holds;
        let mut refutation = None;
        if nexts.is_empty() {
            refutation = is_lost(self.tables.family.blocked(Material::of(men)), holder_moves).then_some(0);
        } else if holder_moves {
            self.nodes[number as usize].untried = nexts;
            refutation = self.try_next_move(number)?;
        } else {
            for next in nexts {
                refutation = self.rely_on(number, next)?;
                if refutation.is_some() {
                    break;
                }
            }
        }
        refutation.map_or(Ok(()), |distance| self.refute(number, distance))
    }

    /// Makes a node depend on a successor, or gives its own distance by that move if the successor is refuted.
    fn rely_on(&mut self, number: u32, next: Men) -> Result<Option<u32>, TableError> {
        let holder_moves_next = !self.nodes[number as usize].holder_moves;
        if let Some((value, distance)) = self.known(next)? {
            return Ok(is_lost(value, holder_moves_next).then(|| self.distance_by(number, next, distance)));
        }
        let successor = self.node(next, holder_moves_next);
        if let Status::Refuted(distance) = self.status(successor) {
            return Ok(Some(self.distance_by(number, next, distance)));
        }
        self.nodes[successor as usize].dependants.push(number);
        self.to_explore.push(successor);
        Ok(None)
    }

    fn distance_by(&self, number: u32, next: Men, distance_of_next: u32) -> u32 {
        if next.all().len() < self.nodes[number as usize].men.all().len() { 1 } else { distance_of_next + 1 }
    }

    /// Moves the holder on to its next move that is not refuted. With none left, gives the node's distance.
    fn try_next_move(&mut self, number: u32) -> Result<Option<u32>, TableError> {
        while let Some(next) = self.nodes[number as usize].untried.pop() {
            let Some(distance) = self.rely_on(number, next)? else { return Ok(None) };
            self.note_resistance(number, distance);
        }
        Ok(Some(self.nodes[number as usize].longest_resistance))
    }

    fn note_resistance(&mut self, number: u32, distance: u32) {
        let longest = &mut self.nodes[number as usize].longest_resistance;
        *longest = distance.max(*longest);
    }

    fn refute(&mut self, number: u32, distance: u32) -> Result<(), TableError> {
        self.nodes[number as usize].status = Status::Refuted(distance);
        let mut refuted = vec![(number, distance)];
        while let Some((number, distance)) = refuted.pop() {
            self.longest_distance = self.longest_distance.max(distance);
            let men = self.nodes[number as usize].men;
            for dependant in std::mem::take(&mut self.nodes[number as usize].dependants) {
                if self.status(dependant) != Status::Holds {
                    continue;
                }
                let mut refutation = Some(self.distance_by(dependant, men, distance));
                if self.nodes[dependant as usize].holder_moves {
                    self.note_resistance(dependant, self.distance_by(dependant, men, distance));
                    refutation = self.try_next_move(dependant)?;
                }
                if let Some(distance) = refutation {
                    self.nodes[dependant as usize].status = Status::Refuted(distance);
                    refuted.push((dependant, distance));
                }
            }
        }
        Ok(())
    }

    /// A shallow search for the mover that only orders moves. The holder likes men in hand and an emptier board.
    fn guess(&self, men: Men, holder_moves: bool, steps: u32, mut alpha: i32, beta: i32) -> i32 {
        let for_mover = |for_holder: i32| if holder_moves { for_holder } else { -for_holder };
        if let Ok(Some((value, _))) = self.known(men) {
            return for_mover(if is_lost(value, holder_moves) { -DECISIVE } else { DECISIVE });
        }
        let is_calm = self.tables.family.board.stores(men);
        if is_calm && steps == 0 {
            return for_mover(100 * for_mover(men.lead()).min(2) - 20 * men.all().len() as i32);
        }
        for &played in &self.tables.family.moves(men) {
            alpha = alpha.max(-self.guess(men.after(played), !holder_moves, steps - u32::from(is_calm), -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}

/// Whether the holder loses a position that has this value for its mover.
fn is_lost(value: Value, holder_moves: bool) -> bool {
    value == if holder_moves { Value::Loss } else { Value::Win }
}
