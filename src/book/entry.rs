//! What a book knows of one move.

use std::num::NonZero;

use serde::Serialize;
use strum::{Display, VariantArray};

#[cfg(feature = "cli")]
use crate::game::Score;

/// A book's scores are estimates, so a forced end counts as this much.
pub(crate) const HIGHEST_SCORE: i32 = 5000;

/// Why a move is in a book. Files give a mark by its place here, and where two books meet, the later mark holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    /// It is never played. The book only knows how to answer it.
    #[default]
    Prepared,
    /// It comes from a game, a variation or a search.
    Plain,
    /// Its author gave it `!` or `!!`.
    Good,
    /// A strategy's move whose replies have yet to be judged.
    Open,
    /// A strategy's move that a search scores at the bar or higher.
    Leaf,
    /// A strategy's move whose replies are all in the book, but for those that a short search refutes.
    Answered,
    /// A proof wins with it.
    Proved,
    /// Its author gave it `?` or `??`, so it is never played.
    Bad,
}

impl Mark {
    pub fn is_playable(self) -> bool {
        !matches!(self, Self::Prepared | Self::Bad)
    }

    pub fn is_of_strategy(self) -> bool {
        matches!(self, Self::Open | Self::Leaf | Self::Answered)
    }
}

/// A search's estimate for the side that makes the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Analysis {
    pub score: i16,
    pub depth: NonZero<u8>,
    /// The [`effort`](Self::effort) of the search's limit, or 0 if it is not kept.
    pub effort: u8,
}

impl Analysis {
    #[cfg(feature = "cli")]
    pub fn new(score: Score, depth: u32) -> Self {
        let estimate = match score {
            Score::Centimen(estimate) => estimate.clamp(-HIGHEST_SCORE, HIGHEST_SCORE),
            Score::WinIn(_) => HIGHEST_SCORE,
            Score::LossIn(_) => -HIGHEST_SCORE,
        };
        let depth = NonZero::new(depth.try_into().unwrap_or(u8::MAX)).unwrap_or(NonZero::<u8>::MIN);
        Self { score: estimate as i16, depth, effort: 0 }
    }

    /// A number of nodes in one byte, with four steps to each doubling.
    #[cfg(feature = "cli")]
    pub fn effort(nodes: u64) -> u8 {
        (u128::from(nodes.clamp(1, 1 << 31)).pow(4).ilog2() + 1) as u8
    }

    /// The same for the move before.
    pub fn backed_up(self) -> Self {
        Self { score: -self.score, depth: self.depth.saturating_add(1), ..self }
    }
}

/// How the games with a move ended, for the side that made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Results {
    /// Those with no result too.
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Results {
    /// The points in a hundred that the move can be trusted for, which is fewer where it has few games.
    pub fn trusted_percent(self) -> i32 {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(f64::from);
        let finished = wins + draws + losses;
        (100.0 * (wins + draws / 2.0 + 1.0) / (finished + 2.0) - 50.0 / (finished + 1.0).sqrt()).round() as i32
    }

    #[cfg(feature = "cli")]
    pub fn counts(self) -> [u32; 4] {
        [self.games, self.wins, self.draws, self.losses]
    }

    pub fn counts_mut(&mut self) -> [&mut u32; 4] {
        [&mut self.games, &mut self.wins, &mut self.draws, &mut self.losses]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub mark: Mark,
    pub analysis: Option<Analysis>,
    pub results: Results,
}

#[cfg(feature = "cli")]
impl Entry {
    /// Adds the other's games, and keeps the deeper analysis.
    pub fn absorb(&mut self, other: Self) {
        self.mark = self.mark.max(other.mark);
        let analyses = || other.analysis.into_iter().chain(self.analysis);
        let effort = analyses().map(|found| found.effort).max().unwrap_or(0);
        self.analysis = analyses().max_by_key(|found| found.depth).map(|deeper| Analysis { effort, ..deeper });
        for (own, more) in self.results.counts_mut().into_iter().zip(other.results.counts()) {
            *own = own.saturating_add(more);
        }
    }
}
