//! Grows a strategy depth first, until each of its lines ends in a leaf.
//!
//! A line that turns out much worse than its first move promised gives that move its true score, and the best move is
//! chosen again, as in recursive best-first search. All that is learned goes into the book, which is the checkpoint.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::judgement::{GAP_PER_DOUBLING, is_plainly_won, judge};
use super::survey::{Closed, Survey, chosen_move, replies};
use crate::book::{Analysis, Book, Entry, Folded, HIGHEST_SCORE, Key, Mark, Standard};
use crate::book_tools::searchers::{Pair, Searchers};
use crate::game::{Move, Position};

/// How far a line may fall below the score of a move on the way, before that move is chosen again.
const SLACK: i16 = 45;
/// The score of a move that leads round in a circle, or on for too long.
const HOPELESS: i16 = -HIGHEST_SCORE as i16;
/// Shards share out the positions of this ply. Up to there, all of them make the very same searches.
const SHARED_PLIES: u32 = 4;

/// How far the work has got.
pub(crate) struct Progress {
    /// The positions on the way to the present one that have yet to be followed.
    pub open: usize,
    /// The share of the tree that is closed, as the scores foretell it.
    pub done: f64,
}

/// Is told whenever the book has grown.
type Advanced<'a> = dyn Fn(&Book, &Progress) -> Result<()> + Sync + 'a;

pub(crate) struct Work<'a> {
    /// Its mover is to win.
    pub root: Position,
    pub standard: Standard,
    pub searchers: &'a Searchers,
    pub advanced: &'a Advanced<'a>,
}

/// The plies to the furthest leaf, or the score that a line has sunk to.
type Height = Result<u32, i16>;

enum Reply {
    PlainlyLost,
    /// The winner can go on into a closed part of the tree.
    Transposes,
    Answered((Move, Entry)),
    /// The winner has no move, and has not won.
    EndsGame,
}

pub(super) struct Solver<'a> {
    book: &'a mut Book,
    work: &'a Work<'a>,
    is_own: &'a (dyn Fn(Key) -> bool + Sync),
    closed: HashMap<Key, Closed>,
    path: HashSet<Key>,
    progress: Progress,
}

impl<'a> Solver<'a> {
    /// Returns whether the tree closed, as far as it is this shard's.
    pub fn run(book: &'a mut Book, work: &'a Work, is_own: &'a (dyn Fn(Key) -> bool + Sync)) -> Result<bool> {
        let (closed, progress) = (Survey::of(book, &work.root).closed, Progress { open: 0, done: 0.0 });
        let mut solver = Self { book, work, is_own, closed, path: HashSet::new(), progress };
        Ok(solver.close(&work.root, 0, 1, 1.0)?.is_ok())
    }

    /// Finds a move that closes, unless the best scores less than `floor`. `share` is the position's part of the whole.
    fn close(&mut self, position: &Position, ply: u32, floor: i16, share: f64) -> Result<Height> {
        let (key, done) = (Folded::new(position).key, self.progress.done);
        if ply == SHARED_PLIES && !(self.is_own)(key) {
            self.progress.done += share;
            return Ok(Ok(0));
        }
        if !self.path.insert(key) {
            return Ok(Err(HOPELESS));
        }
        let mut has_sunk = false;
        let height = loop {
            self.progress.done = done;
            if let Some(height) = self.join_closed_line(position, ply) {
                break Ok(height);
            }
            if has_sunk && !self.has_untried_move(position) || chosen_move(self.book, position).is_none() {
                self.search_other_moves(position, ply)?;
            }
            let Some((chosen, analysis)) = chosen_move(self.book, position) else { break Err(HOPELESS) };
            if analysis.score < floor && chosen.entry.mark != Mark::Leaf {
                break Err(analysis.score);
            }
            let height = match chosen.entry.mark {
                Mark::Leaf => Ok(0),
                _ => self.answer(position, chosen.played, ply, floor.max(analysis.score - SLACK), share)?,
            };
            match height {
                Ok(height) => {
                    self.closed.insert(Folded::new(&position.after(chosen.played)).key, Closed { height, analysis });
                    break Ok(height);
                }
                Err(score) => {
                    self.book.entry(position, chosen.played).analysis = Some(Analysis { score, ..analysis });
                    has_sunk = true;
                }
            }
        };
        self.path.remove(&key);
        self.progress.done = done + share;
        Ok(height)
    }

    /// Closes the position after each reply to a move.
    fn answer(&mut self, position: &Position, played: Move, ply: u32, floor: i16, share: f64) -> Result<Height> {
        let after = position.after(played);
        if ply + 2 > Standard::longest_line(&self.book.rules) {
            return Ok(Err(HOPELESS));
        }
        if self.book.entry(position, played).mark != Mark::Answered {
            if !self.judge_replies(&after, ply + 2)? {
                return Ok(Err(HOPELESS));
            }
            self.book.entry(position, played).mark = Mark::Answered;
            (self.work.advanced)(self.book, &self.progress)?;
        }
        let scored = |(_, next): (Move, Position)| chosen_move(self.book, &next).map(|(_, found)| (found.score, next));
        let mut waiting: Vec<(i16, Position)> = replies(&after).into_iter().filter_map(scored).collect();
        // If a line is to fail, the worst is likeliest to.
        waiting.sort_by_key(|&(score, _)| score);
        let bar = self.work.standard.bar;
        let weight = |score: i16| (f64::from((bar - score).clamp(-400, 400)) / GAP_PER_DOUBLING).exp2();
        let weights: Vec<f64> = waiting.iter().map(|&(score, _)| weight(score).powi(2)).collect();
        let (total, open, mut height) = (weights.iter().sum::<f64>(), self.progress.open, 2);
        for (place, (_, next)) in waiting.iter().enumerate() {
            self.progress.open = open + waiting[place..].iter().filter(|&&(score, _)| score < bar).count();
            let below = self.close(next, ply + 2, floor, share * weights[place] / total)?;
            self.progress.open = open;
            match below {
                Ok(below) => height = height.max(below + 2),
                Err(score) => return Ok(Err(score)),
            }
        }
        Ok(Ok(height))
    }

    /// Gives a move to the position after each reply, unless it is plainly won. Returns whether all could have one.
    fn judge_replies(&mut self, position: &Position, ply: u32) -> Result<bool> {
        let replies = replies(position);
        let has_move = |(_, next): &&(Move, Position)| chosen_move(self.book, next).is_some();
        let (mut stored, unknown): (Vec<_>, Vec<_>) = replies.iter().partition(has_move);
        let judge = |pair: &mut Pair, (_, next): &&(Move, Position)| {
            if is_plainly_won(pair, self.work.standard, next) {
                Reply::PlainlyLost
            } else if self.closed_line(next, ply).is_some() {
                Reply::Transposes
            } else {
                self.judge(pair, next, ply).map_or(Reply::EndsGame, Reply::Answered)
            }
        };
        let judgements = self.work.searchers.map(&unknown, judge)?;
        for (reply, judgement) in unknown.into_iter().zip(judgements) {
            match judgement {
                Reply::PlainlyLost => continue,
                Reply::Transposes => drop(self.join_closed_line(&reply.1, ply)),
                Reply::Answered(judgement) => self.store(&reply.1, judgement),
                Reply::EndsGame => return Ok(false),
            }
            stored.push(reply);
        }
        for &(reply, _) in stored {
            self.book.entry(position, reply);
        }
        Ok(!replies.is_empty())
    }

    /// Searches the moves that the strategy has not tried.
    fn judge(&self, pair: &mut Pair, position: &Position, ply: u32) -> Option<(Move, Entry)> {
        let mut only = position.legal_moves();
        for tried in self.book.stored_moves(position).iter().filter(|tried| tried.entry.mark.is_of_strategy()) {
            only.retain(|&other| other != tried.played && Some(other) != tried.twin);
        }
        if ply <= SHARED_PLIES {
            pair.forget();
        }
        judge(pair, self.work.standard, position, only)
    }

    /// Whether the best of the moves whose replies are unknown has been found.
    fn has_untried_move(&self, position: &Position) -> bool {
        let is_untried =
            |entry: Entry| entry.mark == Mark::Open && entry.analysis.is_some_and(|found| found.score > HOPELESS);
        self.book.stored_moves(position).iter().any(|one| is_untried(one.entry))
    }

    fn search_other_moves(&mut self, position: &Position, ply: u32) -> Result<()> {
        let found = self.work.searchers.map(&[position], |pair, position| self.judge(pair, position, ply))?;
        found.into_iter().flatten().for_each(|judgement| self.store(position, judgement));
        Ok(())
    }

    fn store(&mut self, position: &Position, (best, entry): (Move, Entry)) {
        *self.book.entry(position, best) = entry;
        if let (Mark::Leaf, Some(analysis)) = (entry.mark, entry.analysis) {
            self.closed.entry(Folded::new(&position.after(best)).key).or_insert(Closed { height: 0, analysis });
        }
    }

    /// A move into a part of the tree that is closed, which costs nothing. The chosen move comes first, then the shortest.
    fn closed_line(&self, position: &Position, ply: u32) -> Option<(Move, Closed)> {
        let chosen = chosen_move(self.book, position);
        let closed = |played| Some((played, *self.closed.get(&Folded::new(&position.after(played)).key)?));
        let is_in_time = |(_, line): &(Move, Closed)| ply + line.height <= Standard::longest_line(&self.book.rules);
        // At the bar, a leaf stays one, and a position that a check has opened again does not become one.
        let at_bar = chosen.filter(|(_, analysis)| analysis.score >= self.work.standard.bar);
        let is_fit = |line: &Closed| at_bar.is_none_or(|(own, _)| (own.entry.mark == Mark::Leaf) == (line.height == 0));
        let lines = position.move_list().into_iter().filter_map(closed).filter(is_in_time);
        let lines = lines.filter(|(_, line)| is_fit(line));
        lines.min_by_key(|&(played, line)| (chosen.is_none_or(|(chosen, _)| chosen.played != played), line.height))
    }

    fn join_closed_line(&mut self, position: &Position, ply: u32) -> Option<u32> {
        let (played, line) = self.closed_line(position, ply)?;
        for other in self.book.stored_moves(position) {
            self.book.entry(position, other.played).mark = Mark::Prepared;
        }
        let entry = self.book.entry(position, played);
        entry.mark = if line.height == 0 { Mark::Leaf } else { Mark::Answered };
        entry.analysis = Some(line.analysis);
        Some(line.height)
    }
}
