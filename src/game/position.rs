//! One moment of a game, apart from how it came about.

use super::{Marks, Mechanics, Men, Move, MoveList, Placement, Point, Points, Rules, Side, mix, with_mechanics};

/// The men, the side to move, the counters and the marks, under a set of rules. Displays as its FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) rules: Rules,
    pub(super) men: Men,
    pub(super) turn: Side,
    pub(super) quiet: u32,
    pub(super) move_number: u32,
    pub(super) marks: Marks,
}

impl Position {
    /// The start position.
    pub fn start(rules: Rules) -> Self {
        Self::from_men(rules, rules.variant.layout().start, Side::White)
    }

    /// A position with fresh counters and no marks. The men must fit the board.
    pub(crate) fn from_men(rules: Rules, men: Men, turn: Side) -> Self {
        Self { rules, men, turn, quiet: 0, move_number: 1, marks: Marks::default() }
    }

    /// The same men and marks, as if the game began here.
    #[cfg(feature = "cli")]
    pub(crate) fn without_counters(&self) -> Self {
        Self { quiet: 0, move_number: 1, ..*self }
    }

    /// The same position, as if a capture had just led to it.
    #[cfg(feature = "cli")]
    pub(crate) fn with_fresh_counter(self) -> Self {
        Self { quiet: 0, ..self }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// Plies since the last capture or huff.
    pub fn quiet_plies(&self) -> u32 {
        self.quiet
    }

    /// The number of the move, which rises after Black's turn.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whose man stands on `point`.
    pub fn man_on(&self, point: Point) -> Option<Side> {
        [Side::White, Side::Black].into_iter().find(|&side| self.men_of(side).contains(point))
    }

    /// The legal moves. A repetition, the quiet limit or men walled in take none away.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.move_list().into_vec()
    }

    pub(crate) fn move_list(&self) -> MoveList {
        let mut list = MoveList::new();
        if !self.men.opponent.is_empty() {
            with_mechanics!(&self.rules, |mechanics| mechanics.moves(&mechanics.board(self), &mut list));
        }
        list
    }

    /// Whether the `WalledIn` rule is in force and applies.
    pub(super) fn is_walled_in(&self) -> bool {
        self.rules.walled_in
            && with_mechanics!(&self.rules, |mechanics| mechanics.has_walled_men(&mechanics.board(self)))
    }

    /// The position after a move that is legal here.
    pub(crate) fn after(&self, played: Move) -> Self {
        fn play<M: Mechanics>(mechanics: M, position: &Position, played: Move) -> (Men, Marks) {
            let board = mechanics.play(&mechanics.board(position), played);
            (M::men(&board), M::marks(&board))
        }
        let (men, marks) = with_mechanics!(&self.rules, |mechanics| play(mechanics, self, played));
        Self {
            rules: self.rules,
            men,
            turn: !self.turn,
            quiet: if played.is_quiet() { self.quiet.saturating_add(1) } else { 0 },
            move_number: self.move_number.saturating_add(u32::from(self.turn == Side::Black)),
            marks,
        }
    }

    pub(crate) fn men(&self) -> Men {
        self.men
    }

    pub(crate) fn men_of(&self, side: Side) -> Points {
        if side == self.turn { self.men.mover } else { self.men.opponent }
    }

    pub(crate) fn marks(&self) -> &Marks {
        &self.marks
    }

    /// A hash of all that the repetition rule compares.
    pub(crate) fn key(&self) -> u64 {
        self.marks.key(mix(self.men.key() ^ self.turn as u64))
    }

    /// Whether the two count as one for the repetition rule.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        (self.men, self.turn, self.marks) == (other.men, other.turn, other.marks)
    }
}

impl From<&Position> for Placement {
    #[inline(always)]
    fn from(&Position { men, turn, marks, .. }: &Position) -> Self {
        Self { men, turn, marks }
    }
}
