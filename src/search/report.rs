//! What a search tells its caller.

use std::time::Duration;

use crate::game::{Move, Score};

/// One line of play and its score, with the state of the search when it was reported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The depth in plies at which the score was found; 0 if there was no time or nothing to search.
    pub depth: u32,
    /// The longest line that the search has looked at.
    pub selective_depth: u32,
    /// 1 for the best line, then 2 and on with the `MultiPV` option.
    pub rank: usize,
    /// The score for the side to move.
    pub score: Score,
    /// Legal moves from the position searched. Empty only if there is no legal move.
    pub line: Vec<Move>,
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub time: Duration,
    pub(crate) hash_permille: u32,
    pub(crate) table_hits: u64,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(super) best: Report,
    pub(super) others: Vec<Report>,
}

impl Verdict {
    pub(crate) fn without_search(line: Vec<Move>, score: Score, depth: u32) -> Self {
        let (nodes, time, hash_permille, table_hits) = Default::default();
        let best = Report { depth, selective_depth: 0, rank: 1, score, line, nodes, time, hash_permille, table_hits };
        Self { best, others: Vec::new() }
    }

    /// The move to play; `None` if there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.best.line.first().copied()
    }

    /// The final report on the line that begins with the move to play.
    pub fn best(&self) -> &Report {
        &self.best
    }

    /// The final report on each line, best first.
    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        [&self.best].into_iter().chain(&self.others)
    }

    /// The verdict as it is given `time` after the search began.
    pub(crate) fn at_time(mut self, time: Duration) -> Self {
        [&mut self.best].into_iter().chain(&mut self.others).for_each(|report| report.time = time);
        self
    }
}
