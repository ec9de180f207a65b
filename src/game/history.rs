//! A game in progress: its positions, its moves and how it ends.

use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Blocked, Move, MoveError, Position, Refusal, Rules, Side, Stalled};

/// Why a game is over under the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Reason {
    /// A side has no men.
    Captured,
    /// The side to move has no move.
    Blocked,
    /// The position stands for the third time.
    Repetition,
    /// Too many plies have passed without a capture.
    QuietLimit,
    /// Under the `WalledIn` rule, some men can neither move nor be taken.
    WalledIn,
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that ended it.
    pub reason: Reason,
}

impl Outcome {
    /// As in "White wins by taking every man".
    fn in_words(self) -> String {
        let verdict = self.winner.map_or("Drawn".to_owned(), |side| format!("{side} wins"));
        let cause = match self.reason {
            Reason::Captured => "by taking every man",
            Reason::Blocked => "with no move left to play",
            Reason::Repetition => "at the third repetition",
            Reason::QuietLimit => "at the limit of plies without a capture",
            Reason::WalledIn => "with men walled in",
        };
        format!("{verdict} {cause}")
    }
}

/// `p1win`, `p2win`, `draw`, or `none` while the game goes on.
pub(crate) fn result_word(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("none", |outcome| match outcome.winner {
        Some(Side::White) => "p1win",
        Some(Side::Black) => "p2win",
        None => "draw",
    })
}

impl Position {
    /// The result, given whether there is a legal move and how often the position has stood before.
    pub(crate) fn outcome_given(&self, has_move: bool, repetitions: usize) -> Option<Outcome> {
        let Position { rules, men, turn, quiet, .. } = *self;
        let (reason, value_for_mover) = if men.mover.is_empty() || men.opponent.is_empty() {
            (Reason::Captured, men.lead().signum())
        } else if !has_move {
            (Reason::Blocked, rules.blocked.value(men.lead()))
        } else if self.is_walled_in() {
            (Reason::WalledIn, 0)
        } else if repetitions >= 2 {
            (Reason::Repetition, rules.stalled.value(men.lead()))
        } else if quiet >= rules.quiet_limit {
            (Reason::QuietLimit, rules.stalled.value(men.lead()))
        } else {
            return None;
        };
        let winner = (value_for_mover != 0).then_some(if value_for_mover > 0 { turn } else { !turn });
        Some(Outcome { winner, reason })
    }
}

/// A start position and the moves played from it.
///
/// ```
/// use qirkat::{Game, Rules, Variant};
///
/// let mut game = Game::new(Rules::new(Variant::Alquerque));
/// game.play_text("c2c3")?;
/// let replies = game.position().legal_moves();
/// assert_eq!(game.position().write_move(replies[0]), "c4c2");
/// game.play(replies[0])?;
/// assert_eq!(game.position().to_string(), "bbbbb/bb1bb/bb1ww/wwbww/wwwww w 0 2");
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), qirkat::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The position before each move.
    earlier: Vec<Position>,
    moves: Vec<Move>,
    current: Position,
}

impl Game {
    /// A game from the start position.
    pub fn new(rules: Rules) -> Self {
        Self::from_position(Position::start(rules))
    }

    /// A game from any position.
    pub fn from_position(start: Position) -> Self {
        Self { earlier: Vec::new(), moves: Vec::new(), current: start }
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.current
    }

    /// The position that the game began from.
    pub fn start(&self) -> &Position {
        self.earlier.first().unwrap_or(&self.current)
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a legal move. Play may go on past a repetition, the quiet limit or men walled in.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        if !self.current.move_list().contains(&played) {
            return Err(MoveError::new(&self.current.write_move(played), Refusal::Foreign));
        }
        self.push(played);
        Ok(())
    }

    /// Reads a move with [`Position::read_move`] and plays it.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let played = self.current.read_move(text)?;
        self.push(played);
        Ok(played)
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.current = self.earlier.pop()?;
        self.moves.pop()
    }

    /// The result, if the position now ends the game.
    pub fn outcome(&self) -> Option<Outcome> {
        self.current.outcome_given(!self.current.move_list().is_empty(), self.repetitions())
    }

    /// As in "White wins at the third repetition, by the count of men: 5 to 4".
    pub(crate) fn ending_in_words(&self) -> Option<String> {
        let (outcome, rules) = (self.outcome()?, self.current.rules);
        let is_counted = match outcome.reason {
            Reason::Blocked => rules.blocked == Blocked::Count,
            Reason::Repetition | Reason::QuietLimit => rules.stalled == Stalled::Count,
            Reason::Captured | Reason::WalledIn => false,
        };
        let [white, black] = [Side::White, Side::Black].map(|side| self.current.men_of(side).len());
        let count = format!(", by the count of men: {} to {}", white.max(black), white.min(black));
        Some(outcome.in_words() + if is_counted { &count } else { "" })
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn push(&mut self, played: Move) {
        self.earlier.push(self.current);
        self.moves.push(played);
        self.current = self.current.after(played);
    }

    /// The [recent part](Self::recent_part) of the game, and then a move that is known to be legal.
    pub(crate) fn after(&self, played: Move) -> Self {
        let mut game = self.recent_part();
        game.push(played);
        game
    }

    /// How often the position has stood before.
    pub(crate) fn repetitions(&self) -> usize {
        self.since_last_capture().iter().filter(|earlier| earlier.repeats(&self.current)).count()
    }

    /// The earlier positions that could still come again, oldest first.
    pub(crate) fn since_last_capture(&self) -> &[Position] {
        &self.earlier[self.earlier.len().saturating_sub(self.current.quiet as usize)..]
    }

    /// The game from its last capture on, which is all that decides how it goes on.
    pub(crate) fn recent_part(&self) -> Self {
        let earlier = self.since_last_capture().to_vec();
        Self { moves: self.moves[self.moves.len() - earlier.len()..].to_vec(), earlier, current: self.current }
    }

    /// The last move and the position that it was played in.
    pub(crate) fn last_move(&self) -> Option<(&Position, Move)> {
        Some((self.earlier.last()?, *self.moves.last()?))
    }
}
