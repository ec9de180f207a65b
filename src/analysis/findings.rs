//! What a search found, whichever engine made it.

use crate::game::{Move, Score};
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
    pub depth: Option<u32>,
}

impl From<Verdict> for Findings {
    fn from(verdict: Verdict) -> Self {
        let line = |of: &Report| FoundLine { moves: of.line.clone(), score: Some(of.score), depth: Some(of.depth) };
        let others = verdict.reports().skip(1).map(line).collect();
        Self { best: line(verdict.best()), others, nodes: Some(verdict.best().nodes) }
    }
}
