//! A book in memory.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Mark};
use super::folded::{Folded, Key};
use crate::game::{Move, Position, Rules};

/// Where a strategy's lines may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Standard {
    /// The score that counts as won.
    pub bar: i16,
    /// The length of a search that may find just so much.
    pub nodes: u64,
}

impl Standard {
    /// The plies that a strategy may take under these rules. The rest of the quiet limit is for winning from its leaves.
    pub fn longest_line(rules: &Rules) -> u32 {
        rules.quiet_limit * 3 / 5
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BookMove {
    pub played: Move,
    /// Its mirror image, if the position is symmetric.
    pub twin: Option<Move>,
    pub entry: Entry,
}

impl BookMove {
    /// The move, and its twin if it has one.
    pub fn images(&self) -> impl Iterator<Item = Move> + use<> {
        [self.played].into_iter().chain(self.twin)
    }

    /// Only moves of one tier are compared, and a higher tier is better.
    pub(super) fn tier(&self) -> (bool, Mark, bool) {
        (self.entry.mark.is_playable(), self.entry.mark, self.entry.analysis.is_some())
    }

    /// Its score, or without one, what its results promise.
    pub(super) fn merit(&self) -> i32 {
        self.entry.analysis.map_or_else(|| self.entry.results.trusted_percent(), |analysis| analysis.score.into())
    }
}

/// A move in a chain of its position's moves. Most positions have one, so a list for each would double the memory.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub number: u16,
    pub entry: Entry,
    /// 0 ends the chain, since no slot leads to the first.
    next: u32,
}

#[derive(Clone)]
pub(crate) struct Book {
    pub rules: Rules,
    /// Only what the book's moves reach from these is saved.
    pub roots: Vec<Position>,
    /// No proved win in it needs more plies than this between two captures.
    pub longest_distance: u32,
    /// What its strategy is held to, if it has one.
    pub standard: Option<Standard>,
    /// A fingerprint of each game that has been counted.
    pub games: Vec<u64>,
    first: HashMap<Key, u32>,
    slots: Vec<Slot>,
}

impl Book {
    pub fn new(rules: Rules) -> Self {
        let (roots, games, slots) = Default::default();
        Self { rules, roots, longest_distance: 0, standard: None, games, first: HashMap::new(), slots }
    }

    /// The position's moves, best first. Equals stay in the order in which they were added.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = self.stored_moves(position);
        for BookMove { played, entry, .. } in &mut moves {
            if entry.mark == Mark::Prepared && entry.analysis.is_none() {
                let answers = self.slots(Folded::new(&position.after(*played)).key).map(|slot| slot.entry);
                let best = answers.filter(|answer| answer.mark.is_playable()).filter_map(|answer| answer.analysis);
                entry.analysis = best.max_by_key(|analysis| analysis.score).map(|analysis| analysis.backed_up());
            }
        }
        moves.sort_by_key(|one| Reverse((one.tier(), one.merit(), one.entry.results.games)));
        moves
    }

    /// The position's moves just as they were added.
    pub fn stored_moves(&self, position: &Position) -> Vec<BookMove> {
        let folded = Folded::new(position);
        if !self.has(folded.key) {
            return Vec::new();
        }
        let legal = folded.numbered_moves();
        let book_move = |slot: &Slot| {
            let played = folded.unfold(*legal.get(usize::from(slot.number))?);
            Some(BookMove { played, twin: folded.twin(played), entry: slot.entry })
        };
        self.slots(folded.key).filter_map(book_move).collect()
    }

    pub fn has(&self, key: Key) -> bool {
        self.first.contains_key(&key)
    }

    /// The entry of a legal move, which is added if need be.
    pub fn entry(&mut self, position: &Position, played: Move) -> &mut Entry {
        let folded = Folded::new(position);
        let number = folded.number(played);
        let found = self.chain(folded.key).find(|&place| self.slots[place].number == number);
        let place = found.unwrap_or_else(|| {
            let last = self.chain(folded.key).last();
            self.append(folded.key, last, number, Entry::default())
        });
        &mut self.slots[place].entry
    }

    /// Adds a slot after the position's `last`, and returns its place.
    pub(super) fn append(&mut self, key: Key, last: Option<usize>, number: u16, entry: Entry) -> usize {
        let place = self.slots.len();
        self.slots.push(Slot { number, entry, next: 0 });
        match last {
            Some(last) => self.slots[last].next = place as u32,
            None => drop(self.first.insert(key, place as u32)),
        }
        place
    }

    pub(super) fn reserve(&mut self, moves: usize) {
        self.slots.reserve(moves);
        self.first.reserve(moves / 2);
    }

    pub(super) fn slots(&self, key: Key) -> impl Iterator<Item = &Slot> {
        self.chain(key).map(|place| &self.slots[place])
    }

    fn chain(&self, key: Key) -> impl Iterator<Item = usize> {
        let first = self.first.get(&key).map(|&place| place as usize);
        successors(first, |&place| Some(self.slots[place].next as usize).filter(|&next| next != 0))
    }
}

#[cfg(feature = "cli")]
impl Book {
    pub fn position_count(&self) -> usize {
        self.first.len()
    }

    pub fn move_count(&self) -> usize {
        self.slots.len()
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.slots.iter_mut().map(|slot| &mut slot.entry)
    }

    /// Makes sure that a position which is about to get moves is saved.
    pub fn add_root(&mut self, position: &Position) {
        if !self.has(Folded::new(position).key) {
            self.roots.push(*position);
        }
    }

    /// Visits each position once, depth first. Each of its slots comes with whether the walk goes on through it.
    /// Returns the roots that it needed.
    pub(super) fn walk(&self, mut visit: impl FnMut(&Position, &[(Slot, bool)])) -> Vec<Position> {
        let mut seen = vec![false; self.slots.len()];
        let mut is_new = |folded: &Folded| {
            self.first.get(&folded.key).is_some_and(|&first| !std::mem::replace(&mut seen[first as usize], true))
        };
        let (mut roots, mut waiting, mut slots) = (Vec::new(), Vec::new(), Vec::new());
        for root in &self.roots {
            waiting.extend(Some(Folded::new(root)).filter(&mut is_new).inspect(|_| roots.push(*root)));
            while let Some(folded) = waiting.pop() {
                let legal = folded.numbered_moves();
                slots.clear();
                for slot in self.slots(folded.key) {
                    let next = legal.get(usize::from(slot.number)).map(|&played| folded.position.after(played));
                    let next = next.as_ref().map(Folded::new).filter(&mut is_new);
                    slots.push((*slot, next.is_some()));
                    waiting.extend(next);
                }
                visit(&folded.position, &slots);
            }
        }
        roots
    }

    /// Visits each position that the roots reach, in one of its images.
    pub fn for_each_position(&self, mut visit: impl FnMut(&Position)) {
        self.walk(|position, _| visit(position));
    }
}
