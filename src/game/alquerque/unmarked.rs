//! Alquerque with free steps, compulsory captures and no marks: the men are the whole position.

use super::chains::{Jumper, Keep};
use super::lines::{self, AXES, NEIGHBOURS};
use crate::game::{Mechanics, Men, Move, MoveList, NoReturn, Placement, Point, Points, Rules};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Alquerque {
    pub longest_capture: bool,
}

impl Alquerque {
    /// `None` when the rules need marks or tell forward from backward.
    pub fn for_rules(rules: &Rules) -> Option<Self> {
        let plain = !rules.is_directed() && rules.no_return == NoReturn::No && !rules.huffing;
        plain.then_some(Self { longest_capture: rules.longest_capture })
    }

    #[inline(always)]
    fn chains(&self, men: Men, jumpers: Points, list: &mut MoveList) {
        let keep = if self.longest_capture { Keep::Longest } else { Keep::Finished };
        for start in jumpers {
            Jumper::new(men, start, None).collect(keep, list);
        }
    }
}

impl Mechanics for Alquerque {
    type Board = Men;

    fn board(&self, position: impl Into<Placement>) -> Men {
        position.into().men
    }

    #[inline(always)]
    fn men(board: &Men) -> Men {
        *board
    }

    #[inline(always)]
    fn key(board: &Men) -> u64 {
        board.key()
    }

    #[inline(always)]
    fn captures_are_compulsory(&self) -> bool {
        true
    }

    #[inline(always)]
    fn captures(&self, board: &Men, list: &mut MoveList) {
        self.chains(*board, lines::jumpers(*board), list);
    }

    #[inline(always)]
    fn steps(&self, board: &Men, men: Points) -> impl Iterator<Item = (Point, Points)> {
        let empty = lines::empty_points(*board);
        men.into_iter().map(move |from| (from, NEIGHBOURS[from.index()] & empty))
    }

    #[inline(always)]
    fn count_moves(&self, board: &Men) -> u32 {
        let empty = lines::empty_points(*board);
        let take_offs = lines::take_offs(board.opponent, empty);
        let any_take_off = lines::union(take_offs);
        let jumpers = board.mover & any_take_off;
        if jumpers.is_empty() {
            return lines::count_links(board.mover, empty);
        }
        // Usually no jump lands where another can start, and then the jumps are the moves.
        if (lines::landings(take_offs, jumpers) & any_take_off).is_empty() {
            let both_ways = |axis: usize| (take_offs[axis] & jumpers).0 << 32 | (take_offs[axis + 4] & jumpers).0;
            return (0..AXES.len()).map(|axis| both_ways(axis).count_ones()).sum();
        }
        let mut list = MoveList::new();
        self.chains(*board, jumpers, &mut list);
        list.len() as u32
    }

    #[inline(always)]
    fn play(&self, board: &Men, played: Move) -> Men {
        board.after(played)
    }

    #[inline(always)]
    fn pass(&self, board: &Men) -> Men {
        board.swapped()
    }

    fn has_walled_men(&self, board: &Men) -> bool {
        super::walls::has_walled_men(*board, None, Points::NONE)
    }
}
