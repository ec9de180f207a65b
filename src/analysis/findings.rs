//! What a search found, whichever engine made it.

use crate::eval::chances;
use crate::game::{Move, Score, Variant};
use crate::search::{Report, Verdict};

#[derive(Clone, Default)]
pub(super) struct Findings {
    pub best: FoundLine,
    /// The next best lines, in order.
    pub others: Vec<FoundLine>,
    pub nodes: Option<u64>,
}

/// What another engine does not tell is `None`.
#[derive(Clone, Default)]
pub(super) struct FoundLine {
    pub moves: Vec<Move>,
    pub score: Option<Score>,
    /// Wins, draws and losses in a thousand games, if they were asked for.
    pub wdl: Option<[u32; 3]>,
    pub depth: Option<u32>,
}

impl Findings {
    /// Gives each score of our own engine its chances.
    pub fn add_chances(&mut self, game: Variant) {
        for line in [&mut self.best].into_iter().chain(&mut self.others) {
            line.wdl = line.score.map(|score| chances(game, score));
        }
    }
}

impl From<Verdict> for Findings {
    fn from(verdict: Verdict) -> Self {
        let line =
            |of: &Report| FoundLine { moves: of.line.clone(), score: Some(of.score), wdl: None, depth: Some(of.depth) };
        let others = verdict.reports().skip(1).map(line).collect();
        Self { best: line(verdict.best()), others, nodes: Some(verdict.best().nodes) }
    }
}
