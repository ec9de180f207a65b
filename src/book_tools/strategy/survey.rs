//! Follows a strategy through a book with no search, to find its leaves and its holes.

use std::collections::{HashMap, HashSet};

use crate::book::{Analysis, Book, BookMove, Folded, Key, Mark, Standard};
use crate::game::{Move, Position};

/// The position after one of the winner's moves, from which every line ends in a leaf.
#[derive(Clone, Copy)]
pub(super) struct Closed {
    /// The plies to the furthest leaf, which are 0 after a leaf's own move.
    pub height: u32,
    /// Of the move that led here.
    pub analysis: Analysis,
}

#[derive(Default)]
pub(super) struct Survey {
    /// The plies to the furthest leaf, unless there are holes.
    pub height: Option<u32>,
    pub closed: HashMap<Key, Closed>,
    /// The winner's positions where the strategy ends, with or without a move in the book.
    pub leaves: Vec<Position>,
    /// Those where a line is unfinished, too long or circular.
    pub holes: Vec<Position>,
    /// The height of each of the winner's positions, or `None` while it is on the path or has a hole below it.
    met: HashMap<Key, Option<u32>>,
    path: HashSet<Key>,
}

/// The best of a position's moves that belong to a strategy.
pub(super) fn chosen_move(book: &Book, position: &Position) -> Option<(BookMove, Analysis)> {
    let moves = book.stored_moves(position).into_iter().filter(|one| one.entry.mark.is_of_strategy());
    let moves = moves.filter_map(|one| Some((one, one.entry.analysis?)));
    moves.max_by_key(|(one, analysis)| (one.entry.mark == Mark::Leaf, analysis.score, one.entry.mark))
}

/// Each reply and the position that it leads to, with one of any two that are mirror images.
pub(super) fn replies(position: &Position) -> Vec<(Move, Position)> {
    let (folded, mut met) = (Folded::new(position), HashSet::new());
    let moves = folded.numbered_moves().into_iter().map(|reply| folded.unfold(reply));
    moves.map(|reply| (reply, position.after(reply))).filter(|(_, next)| met.insert(Folded::new(next).key)).collect()
}

impl Survey {
    pub fn of(book: &Book, root: &Position) -> Self {
        let mut survey = Self::default();
        if chosen_move(book, root).is_none() {
            survey.holes.push(*root);
        } else {
            survey.height = survey.height(book, root, 0);
        }
        survey
    }

    fn height(&mut self, book: &Book, position: &Position, ply: u32) -> Option<u32> {
        let (key, longest) = (Folded::new(position).key, Standard::longest_line(&book.rules));
        let known = self.met.get(&key).copied();
        if self.path.contains(&key) || ply + known.flatten().unwrap_or(0) > longest {
            self.holes.push(*position);
            return None;
        }
        known.unwrap_or_else(|| {
            self.path.insert(key);
            let height = self.follow(book, position, ply);
            self.path.remove(&key);
            self.met.insert(key, height);
            height
        })
    }

    fn follow(&mut self, book: &Book, position: &Position, ply: u32) -> Option<u32> {
        let Some((chosen, analysis)) = chosen_move(book, position) else {
            self.leaves.push(*position);
            return Some(0);
        };
        let (after, mut height) = (position.after(chosen.played), Some(0));
        match chosen.entry.mark {
            Mark::Leaf => self.leaves.push(*position),
            Mark::Answered => {
                for (_, next) in replies(&after) {
                    height = self.height(book, &next, ply + 2).zip(height).map(|(below, most)| most.max(below + 2));
                }
            }
            _ => {
                self.holes.push(*position);
                return None;
            }
        }
        self.closed.insert(Folded::new(&after).key, Closed { height: height?, analysis });
        height
    }
}
