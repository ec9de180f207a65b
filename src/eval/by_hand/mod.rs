//! The hand-written evaluation, for rules that no network knows and for a network's first teacher.

mod alquerque;
mod surakarta;

use super::MAN;
use crate::game::alquerque::{Alquerque, MarkedAlquerque};
use crate::game::surakarta::Surakarta;
use crate::game::{Mechanics, Men, Points};

pub(crate) trait Evaluate: Mechanics {
    fn evaluate(&self, board: &Self::Board) -> i32;
}

impl Evaluate for Alquerque {
    #[inline(always)]
    fn evaluate(&self, men: &Men) -> i32 {
        alquerque::evaluate(*men)
    }
}

impl Evaluate for MarkedAlquerque {
    #[inline(always)]
    fn evaluate(&self, board: &Self::Board) -> i32 {
        alquerque::evaluate(board.men) + alquerque::steps_in_hand(&self.rules, board.men, board.turn)
    }
}

impl Evaluate for Surakarta {
    #[inline(always)]
    fn evaluate(&self, board: &Self::Board) -> i32 {
        surakarta::evaluate(board.men)
    }
}

/// The lead in men, each worth `trade_bonus` more for every man gone, so that the side ahead trades.
#[inline(always)]
fn material(men: Men, trade_bonus: i32) -> i32 {
    men.lead() * (MAN + trade_bonus * (24 - men.all().len() as i32))
}

/// How many more of `points` the mover holds.
#[inline(always)]
fn lead_on(men: Men, points: Points) -> i32 {
    (men.mover & points).len() as i32 - (men.opponent & points).len() as i32
}
