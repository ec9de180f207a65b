//! Says which rule an illegal move breaks, in words for a player.

use super::alquerque::MarkedAlquerque;
use super::alquerque::lines::{self, NEIGHBOURS};
use super::notation::WrittenMove;
use super::{BoardKind, Men, Point, Points, Position, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("a move names its start and each landing point, like c2c3 or a1c3e5")]
    Unreadable,
    #[error("it fits more than one chain, so name every landing point")]
    Ambiguous,
    #[error("it is not a move of this position")]
    Foreign,
    #[error("the game is over")]
    GameOver,
    #[error("{0} is not on the board")]
    OffBoard(Point),
    #[error("no man on {0} can be huffed")]
    NotHuffable(Point),
    #[error("a move must follow the huff")]
    MoveAfterHuff,
    #[error("{side} is to move and has no man on {point}")]
    NoMan { side: Side, point: Point },
    #[error("{0} is occupied")]
    Occupied(Point),
    #[error("a capture is compulsory")]
    MustCapture,
    #[error("the chain must go on while the man can jump")]
    MustGoOn,
    #[error("the capture that takes the most men is compulsory")]
    MustTakeMost,
    #[error("a man may not step backward")]
    BackwardStep,
    #[error("a man on the far rank may only jump")]
    FarRank,
    #[error("a man may not jump backward")]
    BackwardJump,
    #[error("the man may not step back to {0} yet")]
    Barred(Point),
    #[error("{from} to {to} is neither a step along a line nor a jump over an enemy man")]
    NoWay { from: Point, to: Point },
    #[error("a chain goes on only by jumping, and {from} to {to} is no jump over an enemy man")]
    ChainWithoutJump { from: Point, to: Point },
    #[error("the step to {0} is a whole move, and only a jump can be followed by another")]
    StepInChain(Point),
    #[error("a step goes to a neighbouring point, and a capture names only its start and its victim")]
    NotAStep,
    #[error("a capture must go round a loop with no man in the way")]
    NoSlide,
}

impl Refusal {
    /// `written` must name no legal move.
    pub(super) fn explain(position: &Position, written: &WrittenMove) -> Self {
        let board = Points::board(position.rules.variant.size());
        if let Some(&point) = written.huff.iter().chain(&written.route).find(|&&point| !board.contains(point)) {
            return Self::OffBoard(point);
        }
        if position.move_list().is_empty() {
            return Self::GameOver;
        }
        let mut men = position.men;
        if let Some(huffed) = written.huff {
            if !position.marks.huffable.contains(huffed) {
                return Self::NotHuffable(huffed);
            }
            men.opponent = men.opponent - Points::of(huffed);
        }
        match written.ends() {
            None => Self::MoveAfterHuff,
            Some(_) if men.opponent.is_empty() => Self::GameOver,
            Some((point, _)) if !men.mover.contains(point) => Self::NoMan { side: position.turn, point },
            Some((from, to)) => match position.rules.variant.board() {
                BoardKind::Alquerque if written.route.len() == 2 && NEIGHBOURS[from.index()].contains(to) => {
                    Self::explain_step(position, men, from, to)
                }
                BoardKind::Alquerque => Self::explain_chain(position, men, &written.route),
                BoardKind::Surakarta => match position.man_on(to) {
                    Some(side) if side == position.turn => Self::Occupied(to),
                    Some(_) if written.route.len() == 2 => Self::NoSlide,
                    _ => Self::NotAStep,
                },
            },
        }
    }

    fn explain_step(position: &Position, men: Men, from: Point, to: Point) -> Self {
        let targets = MarkedAlquerque::new(&position.rules).step_targets(from, position.turn);
        if men.all().contains(to) {
            Self::Occupied(to)
        } else if targets.is_empty() {
            Self::FarRank
        } else if !targets.contains(to) {
            Self::BackwardStep
        } else if position.marks.barred_points(from).contains(to) {
            Self::Barred(to)
        } else {
            Self::MustCapture
        }
    }

    fn explain_chain(position: &Position, men: Men, route: &[Point]) -> Self {
        let (mut enemies, friends) = (men.opponent, men.mover - Points::of(route[0]));
        let forbidden = |from: Point, to: Point| {
            let backward = if position.turn == Side::White { to.rank() < from.rank() } else { to.rank() > from.rank() };
            backward && !position.rules.backward_captures
        };
        let jumps = |from: Point, enemies: Points| {
            let victims = (NEIGHBOURS[from.index()] & enemies).into_iter();
            victims
                .map(move |victim| (victim, lines::landing(from, victim)))
                .filter(|&(_, to)| lines::BOARD.contains(to))
        };
        for (jumps_made, leg) in route.windows(2).enumerate() {
            let (from, to) = (leg[0], leg[1]);
            match jumps(from, enemies).find(|&(_, landing)| landing == to) {
                None if jumps_made > 0 => return Self::ChainWithoutJump { from, to },
                None if NEIGHBOURS[from.index()].contains(to) => return Self::StepInChain(to),
                None => return Self::NoWay { from, to },
                Some(_) if (friends | enemies).contains(to) => return Self::Occupied(to),
                Some(_) if forbidden(from, to) => return Self::BackwardJump,
                Some((victim, _)) => enemies = enemies - Points::of(victim),
            }
        }
        let end = route[route.len() - 1];
        let can_go_on = jumps(end, enemies).any(|(_, to)| !(friends | enemies).contains(to) && !forbidden(end, to));
        if can_go_on { Self::MustGoOn } else { Self::MustTakeMost }
    }
}
