//! Surakarta: steps in eight directions, and captures round the loops.

pub(crate) mod circuits;
mod layout;

use arrayvec::ArrayVec;

use self::circuits::{CIRCUITS, SLOTS_OF};
use self::layout::with_neighbours;
pub(crate) use self::layout::{BOARD, LAYOUT, NEIGHBOURS, SIZE, count_links};
use super::walls::has_walled_group;
use super::{Mechanics, Men, Move, MoveList, Placement, Point, Points};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SurakartaBoard {
    pub men: Men,
    /// The occupied slots of both circuits, kept up to date move by move.
    slots: u64,
}

impl SurakartaBoard {
    #[inline(always)]
    pub fn new(men: Men) -> Self {
        Self { men, slots: men.all().into_iter().fold(0, |slots, man| slots | SLOTS_OF[man.index()]) }
    }

    /// The captures, each once. Each of the eight loops gives at most two.
    #[inline(always)]
    pub fn captures(&self) -> ArrayVec<Move, 16> {
        let mut found = ArrayVec::new();
        for circuit in &CIRCUITS {
            circuit.for_each_capture(self.men, self.slots, |from, to| {
                let capture = Move::new(from, to, Points::of(to));
                if !found.contains(&capture) {
                    found.push(capture);
                }
            });
        }
        found
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Surakarta;

impl Mechanics for Surakarta {
    type Board = SurakartaBoard;

    fn board(&self, position: impl Into<Placement>) -> SurakartaBoard {
        SurakartaBoard::new(position.into().men)
    }

    #[inline(always)]
    fn men(board: &SurakartaBoard) -> Men {
        board.men
    }

    #[inline(always)]
    fn key(board: &SurakartaBoard) -> u64 {
        board.men.key()
    }

    #[inline(always)]
    fn captures_are_compulsory(&self) -> bool {
        false
    }

    #[inline(always)]
    fn captures(&self, board: &SurakartaBoard, list: &mut MoveList) {
        for &capture in &board.captures() {
            list.push(capture);
        }
    }

    #[inline(always)]
    fn steps(&self, board: &SurakartaBoard, men: Points) -> impl Iterator<Item = (Point, Points)> {
        men.into_iter().map(|from| (from, NEIGHBOURS[from.index()] - board.men.all()))
    }

    #[inline(always)]
    fn count_moves(&self, board: &SurakartaBoard) -> u32 {
        count_links(board.men.mover, BOARD - board.men.all()) + board.captures().len() as u32
    }

    #[inline(always)]
    fn play(&self, board: &SurakartaBoard, played: Move) -> SurakartaBoard {
        let slots = board.slots ^ SLOTS_OF[played.from().index()] | SLOTS_OF[played.to().index()];
        SurakartaBoard { men: board.men.after(played), slots }
    }

    #[inline(always)]
    fn pass(&self, board: &SurakartaBoard) -> SurakartaBoard {
        SurakartaBoard { men: board.men.swapped(), ..*board }
    }

    fn has_walled_men(&self, board: &SurakartaBoard) -> bool {
        let unsettled = || {
            let captures = board.captures().into_iter().chain(self.pass(board).captures());
            captures.flat_map(|capture| [capture.from(), capture.to()]).collect()
        };
        [board.men, board.men.swapped()]
            .into_iter()
            .any(|side| has_walled_group(side, BOARD, with_neighbours, unsettled))
    }
}
