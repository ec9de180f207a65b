//! What the search must know of a game's character. Alquerque is like draughts: captures are forced and
//! having to move can lose. Surakarta is more like chess.

use super::margins::{AlquerqueMargins, Margins, SurakartaMargins};
use crate::game::Mechanics;
use crate::game::alquerque::{Alquerque, MarkedAlquerque, lines};
use crate::game::surakarta::Surakarta;

pub(super) trait Searchable: Mechanics {
    type Margins: Margins;

    /// Whether nearly every position has a move that is no worse than passing.
    const HAS_WAITING_MOVES: bool;

    /// Whether captures are free to choose and come in many orders, so that most of a search is spent on exchanges.
    const HAS_LONG_EXCHANGES: bool = false;

    /// Whether the mover seems bound to capture.
    fn must_capture(&self, board: &Self::Board) -> bool;

    /// Whether the evaluation misses a capture that the opponent is about to be bound to.
    #[inline(always)]
    fn is_threatened(&self, board: &Self::Board) -> bool {
        self.must_capture(&self.pass(board))
    }
}

impl Searchable for Alquerque {
    type Margins = AlquerqueMargins;

    const HAS_WAITING_MOVES: bool = false;

    #[inline(always)]
    fn must_capture(&self, board: &Self::Board) -> bool {
        !lines::jumpers(*board).is_empty()
    }
}

impl Searchable for MarkedAlquerque {
    type Margins = AlquerqueMargins;

    const HAS_WAITING_MOVES: bool = false;

    #[inline(always)]
    fn must_capture(&self, board: &Self::Board) -> bool {
        !lines::jumpers(board.men).is_empty()
    }
}

impl Searchable for Surakarta {
    type Margins = SurakartaMargins;

    const HAS_WAITING_MOVES: bool = true;
    const HAS_LONG_EXCHANGES: bool = true;

    #[inline(always)]
    fn must_capture(&self, _: &Self::Board) -> bool {
        false
    }
}
