//! Exact values for positions with more men than the tables have, by a search that ends in them.
//!
//! One side, the *defender*, tries not to lose. Every position is taken to hold until it is refuted: the defender keeps
//! one move in each of its positions and its opponent tries all. When nothing is left to look at, the moves kept are
//! a strategy that never loses, cycles included. A refutation is a forced win, since it rests only on earlier ones.

mod heuristic;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use smallvec::SmallVec;

use self::heuristic::{DECISIVE, estimate, order_worst_first};
use super::ToolError;
use crate::game::Men;
use crate::system::check_interrupt;
use crate::tables::{Material, Tables, Value};

/// How far to look for the defender's first choice.
const OPENING_PLIES: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unexplored,
    Holds,
    /// With the plies to the next capture in the refutation.
    Refuted(u32),
}

struct Node {
    men: Men,
    defender_moves: bool,
    status: Status,
    /// A guess at how well the defender stands.
    estimate: i32,
    /// The nodes that hold only if this one does.
    dependants: SmallVec<[u32; 2]>,
    /// The nodes that this one holds by.
    supports: SmallVec<[u32; 2]>,
    /// Where the defender's other moves lead, best last.
    untried: Vec<Men>,
    /// The most plies to the next capture after any move that was refuted.
    longest_resistance: u32,
}

pub(crate) struct Proof<'a> {
    tables: &'a Tables,
    most_positions: usize,
    numbers: HashMap<(Men, bool), u32>,
    nodes: Vec<Node>,
    to_explore: BinaryHeap<Reverse<(i32, u32)>>,
    longest_distance: u32,
}

impl<'a> Proof<'a> {
    pub fn new(tables: &'a Tables, most_positions: usize) -> Result<Self, ToolError> {
        if !tables.family.stalls_are_draws() {
            return Err(ToolError::Unprovable);
        }
        let files = Material::up_to(tables.most_men()).filter_map(|material| tables.file(material));
        let distances = files.map(|file| file.header.longest_distance());
        let longest_distance = distances.max().unwrap_or(0);
        Ok(Self {
            tables,
            most_positions,
            numbers: HashMap::new(),
            nodes: Vec::new(),
            to_explore: BinaryHeap::new(),
            longest_distance,
        })
    }

    /// How many positions outside the tables have been met.
    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    /// No win found so far needs more plies than this between two captures.
    pub fn longest_distance(&self) -> u32 {
        self.longest_distance + OPENING_PLIES
    }

    /// The mover's value, whatever the history and the quiet counter.
    pub fn value(&mut self, men: Men) -> Result<Value, ToolError> {
        Ok(match (self.holds(men, true)?, self.holds(men, false)?) {
            (false, _) => Value::Loss,
            (_, false) => Value::Win,
            _ => Value::Draw,
        })
    }

    fn holds(&mut self, men: Men, defender_moves: bool) -> Result<bool, ToolError> {
        let mut effort = 256;
        loop {
            log::debug!("defender moves: {defender_moves}, effort {effort}, {} positions", self.nodes.len());
            if let Some(holds) = self.attempt(men, defender_moves, OPENING_PLIES, effort)? {
                return Ok(holds);
            }
            effort += effort / 2;
        }
    }

    /// Shares the effort among the defender's first choices, since refuting a bad move can cost far more than showing
    /// that a good one holds. `None` if it was not enough.
    fn attempt(
        &mut self,
        men: Men,
        defender_moves: bool,
        plies: u32,
        effort: usize,
    ) -> Result<Option<bool>, ToolError> {
        let moves = self.tables.family.moves(men);
        if plies == 0 || moves.is_empty() || self.tables.entry(men).is_some() {
            return self.settle(men, defender_moves, effort);
        }
        let plies = if defender_moves && moves.len() > 1 { 0 } else { plies - 1 };
        let mut is_settled = true;
        for &played in &moves {
            match self.attempt(men.after(played), !defender_moves, plies, effort)? {
                Some(holds) if holds == defender_moves => return Ok(Some(holds)),
                holds => is_settled &= holds.is_some(),
            }
        }
        Ok(is_settled.then_some(!defender_moves))
    }

    /// Explores about `effort` nodes, first where the defender seems to stand worst, so that a bad move is refuted
    /// before much is built on it. A later call goes on from there.
    fn settle(&mut self, men: Men, defender_moves: bool, mut effort: usize) -> Result<Option<bool>, ToolError> {
        if let Some(entry) = self.tables.entry(men) {
            return Ok(Some(!is_lost(entry.value(), defender_moves)));
        }
        let Some(root) = self.node(men, defender_moves) else { return Ok(Some(true)) };
        loop {
            let in_use = self.list_unexplored(root);
            if self.to_explore.is_empty() || effort == 0 {
                return Ok(self.to_explore.is_empty().then(|| self.status(root) == Status::Holds));
            }
            for _ in 0..in_use / 8 + 64 {
                let Some(Reverse((_, number))) = self.to_explore.pop() else { break };
                check_interrupt()?;
                if self.nodes.len() > self.most_positions {
                    return Err(ToolError::GaveUp(self.most_positions));
                }
                let node = &self.nodes[number as usize];
                let is_needed =
                    number == root || node.dependants.iter().any(|&other| self.status(other) == Status::Holds);
                if node.status == Status::Unexplored && is_needed {
                    self.explore(number);
                    effort = effort.saturating_sub(1);
                }
            }
        }
    }

    /// Lists afresh what is left to explore for `root` to hold, and counts all the nodes that it rests on.
    fn list_unexplored(&mut self, root: u32) -> usize {
        self.to_explore.clear();
        let (mut reached, mut is_reached, mut next) = (vec![root], vec![false; self.nodes.len()], 0);
        while let Some(&number) = reached.get(next) {
            next += 1;
            let node = &self.nodes[number as usize];
            match node.status {
                Status::Unexplored => self.to_explore.push(Reverse((node.estimate, number))),
                Status::Holds => reached.extend(
                    node.supports.iter().filter(|&&other| !std::mem::replace(&mut is_reached[other as usize], true)),
                ),
                Status::Refuted(_) => {}
            }
        }
        reached.len()
    }

    fn status(&self, number: u32) -> Status {
        self.nodes[number as usize].status
    }

    /// `None` for the many positions that plainly hold, which are not worth keeping.
    fn node(&mut self, men: Men, defender_moves: bool) -> Option<u32> {
        let men = self.tables.family.board.symmetries().canonical(men);
        if let Some(&number) = self.numbers.get(&(men, defender_moves)) {
            return Some(number);
        }
        let estimate = Some(estimate(self.tables, men, defender_moves)).filter(|&estimate| estimate < DECISIVE)?;
        let (number, status) = (self.nodes.len() as u32, Status::Unexplored);
        let (dependants, supports, untried) = Default::default();
        self.nodes.push(Node {
            men,
            defender_moves,
            status,
            estimate,
            dependants,
            supports,
            untried,
            longest_resistance: 0,
        });
        self.numbers.insert((men, defender_moves), number);
        Some(number)
    }

    fn explore(&mut self, number: u32) {
        let Node { men, defender_moves, .. } = self.nodes[number as usize];
        let nexts: Vec<Men> = self.tables.family.moves(men).iter().map(|&played| men.after(played)).collect();
        self.nodes[number as usize].status = Status::Holds;
        let mut refutation = None;
        if nexts.is_empty() {
            refutation = is_lost(self.tables.family.blocked(Material::of(men)), defender_moves).then_some(0);
        } else if defender_moves {
            self.nodes[number as usize].untried = order_worst_first(self.tables, nexts, |next| self.holds_so_far(next));
            refutation = self.try_next_move(number);
        } else {
            for next in nexts {
                refutation = self.rely_on(number, next);
                if refutation.is_some() {
                    break;
                }
            }
        }
        if let Some(distance) = refutation {
            self.refute(number, distance);
        }
    }

    /// Makes a node depend on a successor, or gives its own distance by that move if the successor is refuted.
    fn rely_on(&mut self, number: u32, next: Men) -> Option<u32> {
        let defender_moves_next = !self.nodes[number as usize].defender_moves;
        if let Some(entry) = self.tables.entry(next) {
            return is_lost(entry.value(), defender_moves_next)
                .then(|| self.distance_by(number, next, entry.distance()));
        }
        let successor = self.node(next, defender_moves_next)?;
        if let Status::Refuted(distance) = self.status(successor) {
            return Some(self.distance_by(number, next, distance));
        }
        self.nodes[successor as usize].dependants.push(number);
        self.nodes[number as usize].supports.push(successor);
        self.to_explore.push(Reverse((self.nodes[successor as usize].estimate, successor)));
        None
    }

    fn distance_by(&self, number: u32, next: Men, distance_of_next: u32) -> u32 {
        if next.all().len() < self.nodes[number as usize].men.all().len() { 1 } else { distance_of_next + 1 }
    }

    /// Moves the defender on to its next move that is not refuted. With none left, gives the node's distance.
    fn try_next_move(&mut self, number: u32) -> Option<u32> {
        while let Some(next) = self.nodes[number as usize].untried.pop() {
            let distance = self.rely_on(number, next)?;
            self.note_resistance(number, distance);
        }
        Some(self.nodes[number as usize].longest_resistance)
    }

    fn note_resistance(&mut self, number: u32, distance: u32) {
        let longest = &mut self.nodes[number as usize].longest_resistance;
        *longest = distance.max(*longest);
    }

    fn refute(&mut self, number: u32, distance: u32) {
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
                if self.nodes[dependant as usize].defender_moves {
                    self.note_resistance(dependant, self.distance_by(dependant, men, distance));
                    refutation = self.try_next_move(dependant);
                }
                if let Some(distance) = refutation {
                    self.nodes[dependant as usize].status = Status::Refuted(distance);
                    refuted.push((dependant, distance));
                }
            }
        }
    }

    /// Whether the defender already relies on reaching `next`, so that another move there costs nothing.
    fn holds_so_far(&self, next: Men) -> bool {
        let number = self.numbers.get(&(self.tables.family.board.symmetries().canonical(next), false));
        number.is_some_and(|&number| self.status(number) == Status::Holds)
    }
}

/// Whether the defender loses a position that has this value for its mover.
fn is_lost(value: Value, defender_moves: bool) -> bool {
    value == if defender_moves { Value::Loss } else { Value::Win }
}
