//! The judgement of each move, the accuracy of each side, and the move that decided the game.

use serde::Serialize;
use strum::{Display, VariantArray};

use super::stages::Stages;
use super::valuation::{Finding, Valuation, is_forced, valuations};
use super::winning_chances::WinningChances;
use crate::game::{Game, Move, Position, Side};
use crate::record::GameResult;
use crate::tables::Tables;

/// The options of every engine that judges moves or puzzles. The hash table is small, since it is cleared for each
/// position so that a finding does not depend on which engine made it.
pub(crate) const JUDGING_OPTIONS: &[(&str, &str)] = &[("Hash", "4"), ("UCI_AnalyseMode", "true")];
pub(crate) const FIRST_LOOK_NODES: u64 = 40_000;
/// A second look has this many times the nodes of the first.
pub(crate) const SECOND_LOOK_FACTOR: u64 = 4;

/// A move that seems to lose this many points gets a second look.
const DOUBTFUL_LOSS: f64 = 6.0;
/// From these chances up a side stands to win.
const WINNING: f64 = 80.0;
/// The loss for each move, in points, that halves the accuracy.
const HALVING_LOSS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    fn of(points_lost: f64) -> Option<Self> {
        let limits = [(30.0, Self::Blunder), (20.0, Self::Mistake), (10.0, Self::Inaccuracy)];
        limits.into_iter().find(|&(least, _)| points_lost >= least).map(|(_, judgement)| judgement)
    }

    /// `?!`, `?` and `??`, as PGN numbers them.
    pub(super) fn glyph(self) -> u32 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ReviewedMove {
    pub(super) position: Position,
    pub(super) played: Move,
    /// Both are for the mover.
    pub(super) before: WinningChances,
    pub(super) after: WinningChances,
    /// In points of a hundred. `None` for a forced move, and for one of a side that is not reviewed.
    pub chances_lost: Option<f64>,
    /// The line that the search preferred, if it begins with another move.
    pub(super) better: Vec<Move>,
}

impl ReviewedMove {
    pub fn judgement(&self) -> Option<Judgement> {
        Judgement::of(self.chances_lost?)
    }

    /// Whether tables or proofs give the value both before and after the move.
    pub fn is_exact(&self) -> bool {
        self.before.exact.is_some() && self.after.exact.is_some()
    }
}

pub(crate) struct Review {
    pub moves: Vec<ReviewedMove>,
    /// The index of the move that decided the game, if one did.
    pub deciding: Option<usize>,
}

impl Review {
    /// `findings` has one entry for each position of `game`. Only the moves of `sides` are judged.
    pub fn of(
        game: &Game,
        result: Option<GameResult>,
        findings: &[Finding],
        tables: Option<&Tables>,
        sides: &[Side],
    ) -> Self {
        let stages = Stages::of(game);
        let valued = valuations(&stages, findings, tables);
        let review_move = |(((&position, &played), finding), pair): (((&Position, &Move), &Finding), &[Valuation])| {
            let [before, after] = pair[0].either_side_of_move_to(pair[1]);
            let is_best = finding.line.first() == Some(&played);
            let better = if is_best { Vec::new() } else { finding.line.clone() };
            let mut reviewed = ReviewedMove { position, played, before, after, chances_lost: None, better };
            // Where the search knows no better move, a fall in its estimate is its own error.
            let fall = if is_best && !reviewed.is_exact() { 0.0 } else { (before.percent - after.percent).max(0.0) };
            reviewed.chances_lost = (sides.contains(&position.turn()) && !is_forced(&position)).then_some(fall);
            reviewed
        };
        let moves =
            stages.positions.iter().zip(game.moves()).zip(findings).zip(valued.windows(2)).map(review_move).collect();
        let mut review = Self { moves, deciding: None };
        review.deciding = review.find_deciding_move(result);
        review
    }

    /// The positions either side of the moves that look worst: about a third of the game at most, to bound the time.
    pub fn doubtful_positions(&self) -> Vec<usize> {
        let fall = |ply: usize| self.moves[ply].before.percent - self.moves[ply].after.percent;
        let is_doubtful = |&ply: &usize| {
            self.moves[ply].chances_lost.is_some() && !self.moves[ply].is_exact() && fall(ply) >= DOUBTFUL_LOSS
        };
        let mut plies: Vec<usize> = (0..self.moves.len()).filter(is_doubtful).collect();
        plies.sort_by(|&one, &other| fall(other).total_cmp(&fall(one)));
        plies.truncate((self.moves.len() / 6).max(10));
        let mut positions: Vec<usize> = plies.into_iter().flat_map(|ply| [ply, ply + 1]).collect();
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    /// From 0 to 100, or `None` if none of the side's moves counts.
    pub fn accuracy(&self, side: Side) -> Option<u32> {
        let losses: Vec<f64> = self.moves_of(side).filter_map(|reviewed| reviewed.chances_lost).collect();
        let mean = losses.iter().sum::<f64>() / losses.len() as f64;
        (!losses.is_empty()).then(|| (100.0 / (1.0 + mean / HALVING_LOSS)).round() as u32)
    }

    pub(super) fn moves_of(&self, side: Side) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |reviewed| reviewed.position.turn() == side)
    }

    /// The move since which the game has stood as it ends. If a side only drifted into its loss, its costliest move.
    fn find_deciding_move(&self, result: Option<GameResult>) -> Option<usize> {
        let leader = |chances: WinningChances, mover: Side| match chances.percent {
            WINNING.. => Some(mover),
            percent => (percent <= 100.0 - WINNING).then_some(!mover),
        };
        let last = self.moves.last()?;
        let winner = leader(last.after, last.position.turn());
        // The clock, or a resignation, decided such a game.
        if result.is_some_and(|result| result != GameResult::won_by(winner)) {
            return None;
        }
        let turning =
            self.moves.iter().rposition(|reviewed| leader(reviewed.before, reviewed.position.turn()) != winner);
        let is_fault =
            |&ply: &usize| self.moves[ply].judgement().is_some() && Some(self.moves[ply].position.turn()) != winner;
        let loss = |ply: usize| self.moves[ply].chances_lost.unwrap_or_default();
        turning.filter(is_fault).or_else(|| {
            let faults = (0..turning.map_or(self.moves.len(), |ply| ply + 1)).filter(is_fault);
            winner.and(faults.max_by(|&one, &other| loss(one).total_cmp(&loss(other))))
        })
    }
}
