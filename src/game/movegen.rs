//! What the hot paths need of a game. They are generic over [`Mechanics`] and compiled once for each.

use super::{Marks, Men, Move, MoveList, Point, Points, Side};

/// All of a position that decides its legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub men: Men,
    pub turn: Side,
    pub marks: Marks,
}

/// Move generation for one family of rules, over a board as small as that family allows.
pub(crate) trait Mechanics: Copy + Send + Sync + 'static {
    /// Everything that decides the legal moves; no counters and no history.
    type Board: Copy + Eq + Send + Sync;

    fn board(&self, position: impl Into<Placement>) -> Self::Board;

    fn men(board: &Self::Board) -> Men;

    #[inline(always)]
    fn marks(_: &Self::Board) -> Marks {
        Marks::default()
    }

    /// A hash of the board. Colour is left out where the rules treat both alike.
    fn key(board: &Self::Board) -> u64;

    /// Whether any capture that is on offer must be played.
    fn captures_are_compulsory(&self) -> bool;

    /// Fills the empty `list` with the legal moves that remove men.
    fn captures(&self, board: &Self::Board, list: &mut MoveList);

    /// The same without those that a huff would punish, and without huffs.
    #[inline(always)]
    fn proper_captures(&self, board: &Self::Board, list: &mut MoveList) {
        self.captures(board, list);
    }

    /// Each of `men`, which are the mover's, and the points that it may step to, unless a capture is compulsory.
    fn steps(&self, board: &Self::Board, men: Points) -> impl Iterator<Item = (Point, Points)>;

    /// The same as moves, for all the mover's men.
    #[inline(always)]
    fn for_each_step(&self, board: &Self::Board, mut visit: impl FnMut(Move)) {
        for (from, targets) in self.steps(board, Self::men(board).mover) {
            for to in targets {
                visit(Move::step(from, to));
            }
        }
    }

    fn count_moves(&self, board: &Self::Board) -> u32;

    fn play(&self, board: &Self::Board, played: Move) -> Self::Board;

    /// The board once a man has been huffed and the same side has yet to move.
    #[inline(always)]
    fn after_huff(&self, board: &Self::Board, _huffed: Point) -> Self::Board {
        *board
    }

    /// Whether a move, which leads to `next`, passes up a huff or leaves one to the opponent.
    #[inline(always)]
    fn is_wasteful(board: &Self::Board, played: Move, next: &Self::Board) -> bool {
        !Self::marks(next).huffable.is_empty() || played.huff().is_none() && !Self::marks(board).huffable.is_empty()
    }

    /// The board with the other side to move and nothing else changed.
    fn pass(&self, board: &Self::Board) -> Self::Board;

    /// Whether men of either side can neither move nor be taken, as the `WalledIn` rule defines it.
    fn has_walled_men(&self, board: &Self::Board) -> bool;

    /// Fills the empty `list` with all legal moves, captures first.
    #[inline(always)]
    fn moves(&self, board: &Self::Board, list: &mut MoveList) {
        self.captures(board, list);
        if list.is_empty() || !self.captures_are_compulsory() {
            self.for_each_step(board, |step| list.push(step));
        }
    }
}
