//! What the hot paths need of a game. They are generic over [`Mechanics`] and compiled once for each.

use super::alquerque::Marks;
use super::{Move, MoveList, Points, Position};

/// The men as the side to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Men {
    pub mover: Points,
    pub opponent: Points,
}

impl Men {
    #[inline(always)]
    pub fn all(self) -> Points {
        self.mover | self.opponent
    }

    /// How many more men the mover has.
    #[inline(always)]
    pub fn lead(self) -> i32 {
        self.mover.len() as i32 - self.opponent.len() as i32
    }

    /// The same men with the other side to move.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// The men after a move without a huff, as the next player sees them.
    #[inline(always)]
    pub fn after(self, played: Move) -> Self {
        Self {
            mover: self.opponent ^ played.captured(),
            opponent: self.mover ^ Points::of(played.from()) ^ Points::of(played.to()),
        }
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        mix(mix(self.mover.0 ^ 0x243F_6A88_85A3_08D3) ^ self.opponent.0)
    }
}

/// Spreads every bit of `word` over the result, by folding a 128-bit product.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// Move generation for one family of rules, over a board as small as that family allows.
pub(crate) trait Mechanics: Copy + Send + Sync + 'static {
    /// Everything that decides the legal moves; no counters and no history.
    type Board: Copy + Eq + Send + Sync;

    fn board(&self, position: &Position) -> Self::Board;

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

    /// Visits the steps, which are legal unless a capture is compulsory.
    fn for_each_step(&self, board: &Self::Board, visit: impl FnMut(Move));

    fn count_moves(&self, board: &Self::Board) -> u32;

    fn play(&self, board: &Self::Board, played: Move) -> Self::Board;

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

/// Evaluates `$body` with `$mechanics` bound to the fastest [`Mechanics`] that implements `$rules`.
macro_rules! with_mechanics {
    ($rules:expr, |$mechanics:ident| $body:expr) => {{
        let rules: &$crate::game::Rules = $rules;
        match rules.variant.board() {
            $crate::game::BoardKind::Alquerque => match $crate::game::alquerque::Alquerque::for_rules(rules) {
                Some($mechanics) => $body,
                None => {
                    let $mechanics = $crate::game::alquerque::MarkedAlquerque::new(rules);
                    $body
                }
            },
            $crate::game::BoardKind::Surakarta => {
                let $mechanics = $crate::game::surakarta::Surakarta;
                $body
            }
        }
    }};
}
pub(crate) use with_mechanics;
