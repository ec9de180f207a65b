//! Judging the moves of a game by the winning chances that they gave away. `docs/review.md` is the manual.
//!
//! Nothing here searches. The caller searches every position, asks [`Review::doubtful_positions`] which deserve a
//! longer search, and makes the review again. So threads, processes and web workers can all do the searching.

mod annotate;
mod draw_offer;
mod valuation;
mod worth;

use serde::Serialize;
use strum::{Display, VariantArray};

pub(crate) use self::draw_offer::accepts_draw;
use self::valuation::{Valuation, valuations};
use self::worth::Worth;
use crate::game::{Game, Move, Position, Score, Side};
use crate::record::GameResult;
use crate::tables::Tables;

/// The options of every engine that judges moves or puzzles. The hash table is small, since it is cleared for each
/// position so that a finding does not depend on which engine made it. Contempt would favour the side to move.
pub(crate) const JUDGING_OPTIONS: &[(&str, &str)] = &[("Hash", "4"), ("Contempt", "0")];
pub(crate) const FIRST_LOOK_NODES: u64 = 40_000;
/// A second look has this many times the nodes of the first.
pub(crate) const SECOND_LOOK_FACTOR: u64 = 4;

/// A move that seems to lose this many points gets a second look.
const DOUBTFUL_LOSS: f64 = 6.0;
/// From these chances up a side stands to win.
const WINNING: f64 = 80.0;
/// The loss for each move, in points, that halves the accuracy.
const HALVING_LOSS: f64 = 10.0;

/// What a search of one position found, for the side to move.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub score: Score,
    pub line: Vec<Move>,
}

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
}

#[derive(Clone, Debug)]
pub(crate) struct ReviewedMove {
    position: Position,
    played: Move,
    /// Both are for the mover.
    before: Worth,
    after: Worth,
    /// In points of a hundred. `None` for a forced move, and for one of a side that is not reviewed.
    pub chances_lost: Option<f64>,
    /// The line that the search preferred, if it begins with another move.
    better: Vec<Move>,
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

/// The game up to each of its positions, as far back as matters for how it goes on.
pub(crate) fn stages(game: &Game) -> Vec<Game> {
    let mut stage = Game::from_position(*game.start());
    let mut stages = vec![stage.clone()];
    for &played in game.moves() {
        stage.push(played);
        stages.push(stage.recent_part());
    }
    stages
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
        let stages = stages(game);
        let valued = valuations(&stages, game.moves(), findings, tables);
        let review_move = |(((stage, &played), finding), pair): (((&Game, &Move), &Finding), &[Valuation])| {
            let (position, [before, after]) = (*stage.position(), pair[0].either_side_of_move_to(pair[1]));
            let is_best = finding.line.first() == Some(&played);
            let better = if is_best { Vec::new() } else { finding.line.clone() };
            let mut reviewed = ReviewedMove { position, played, before, after, chances_lost: None, better };
            // Where the search knows no better move, a fall in its estimate is its own error.
            let fall = if is_best && !reviewed.is_exact() { 0.0 } else { (before.chances - after.chances).max(0.0) };
            reviewed.chances_lost = (sides.contains(&position.turn()) && !is_forced(&position)).then_some(fall);
            reviewed
        };
        let moves = stages.iter().zip(game.moves()).zip(findings).zip(valued.windows(2)).map(review_move).collect();
        let mut review = Self { moves, deciding: None };
        review.deciding = review.find_deciding_move(result);
        review
    }

    /// The positions either side of the moves that look worst: about a third of the game at most, to bound the time.
    pub fn doubtful_positions(&self) -> Vec<usize> {
        let fall = |ply: usize| self.moves[ply].before.chances - self.moves[ply].after.chances;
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

    fn moves_of(&self, side: Side) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |reviewed| reviewed.position.turn() == side)
    }

    /// The move since which the game has stood as it ends. If a side only drifted into its loss, its costliest move.
    fn find_deciding_move(&self, result: Option<GameResult>) -> Option<usize> {
        let leader = |worth: Worth, mover: Side| match worth.chances {
            WINNING.. => Some(mover),
            chances => (chances <= 100.0 - WINNING).then_some(!mover),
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

fn is_forced(position: &Position) -> bool {
    position.move_list().len() == 1
}

#[cfg(test)]
mod tests;
