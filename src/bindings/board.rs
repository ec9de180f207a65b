//! A game whose moves are their names, as other languages have them.

use smallvec::SmallVec;

use crate::game::point::STRIDE;
use crate::game::{
    Drawing, FenError, Game, Move, MoveError, Point, Position, RuleOptions, State, Turn, diagram, result_word,
};
use crate::option::{OptionError, Word};
use crate::protocol::PositionCommand;

const POINTS: usize = (STRIDE * STRIDE) as usize;

/// Why a board could not be set up.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    /// The game or a rule is wrong.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// The start position is wrong.
    #[error(transparent)]
    Fen(#[from] FenError),
}

/// A game, with the name of each move that was played.
#[derive(Clone)]
pub struct Board {
    game: Game,
    /// It holds the names, in one piece of memory so that a copy is quick.
    command: PositionCommand,
    /// The turn, while only some of its actions have been taken.
    pub(super) begun: Option<Box<Turn>>,
}

impl From<Game> for Board {
    fn from(game: Game) -> Self {
        Self { command: PositionCommand::of(&game), game, begun: None }
    }
}

pub(super) fn rule_options(game: &str, rules: &[(String, String)]) -> Result<RuleOptions, OptionError> {
    let mut options = RuleOptions::new(game.parse()?);
    rules.iter().try_for_each(|(name, value)| options.set(name, value)).map(|()| options)
}

impl Board {
    /// `rules` are names and values, as `setoption` takes them.
    pub fn new(game: &str, rules: &[(String, String)], fen: Option<&str>) -> Result<Self, BoardError> {
        let rules = rule_options(game, rules)?.rules();
        let start = fen.map_or(Ok(Position::start(rules)), |fen| Position::from_fen(rules, fen))?;
        Ok(Game::from_position(start).into())
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves played so far.
    pub fn moves(&self) -> Vec<&str> {
        self.command.moves().collect()
    }

    /// The command that gives an engine this game.
    pub fn position_command(&self) -> &PositionCommand {
        &self.command
    }

    /// Plays a move in any spelling, and gives its own name.
    pub fn push(&mut self, text: &str) -> Result<&str, MoveError> {
        Ok(self.play(self.game.position().read_move(text)?))
    }

    /// Takes back the last move.
    pub fn pop(&mut self) -> Option<String> {
        self.game.undo()?;
        self.begun = None;
        self.command.pop()
    }

    pub(super) fn play(&mut self, legal: Move) -> &str {
        self.command.push(&self.game.position().write_move(legal));
        self.game.push(legal);
        self.begun = None;
        self.command.moves().next_back().unwrap_or_default()
    }

    /// As `query moves`.
    pub fn legal_moves(&self) -> Vec<String> {
        self.game.position().named_moves().into_iter().map(|(name, _)| name).collect()
    }

    /// Every name that is only two points, in alphabetical order. A caller can make its strings for them once.
    pub fn short_names() -> impl Iterator<Item = String> {
        let points = || (0..STRIDE).flat_map(|file| (0..STRIDE).filter_map(move |rank| Point::new(file, rank)));
        points().flat_map(move |from| points().map(move |to| format!("{from}{to}")))
    }

    /// The legal moves as places among the [short names](Self::short_names), unless one may have a longer name.
    pub fn short_legal_moves(&self) -> Option<SmallVec<[u16; 128]>> {
        let position = self.game.position();
        let has_jumps = position.rules().variant().has_jumps();
        let place = |point: Point| u16::from(point.file() * STRIDE + point.rank());
        let short = |&legal: &Move| {
            (legal.is_quiet() || !has_jumps).then(|| place(legal.from()) * POINTS as u16 + place(legal.to()))
        };
        let mut places = position.move_list().iter().map(short).collect::<Option<SmallVec<_>>>()?;
        places.sort_unstable();
        Some(places)
    }

    /// As `query result` and `query reason`, once the game is over.
    pub fn outcome(&self) -> Option<(&'static str, &'static str)> {
        self.game.outcome().map(|outcome| (result_word(Some(outcome)), outcome.reason.word()))
    }

    /// As `query state`.
    pub fn state(&self) -> impl serde::Serialize + use<> {
        State::of(&self.game)
    }

    /// Each rule that the game has, with the value in force.
    pub fn rule_values(&self) -> Vec<(&'static str, impl serde::Serialize + std::fmt::Display + use<>)> {
        self.game.position().rules().all_values()
    }

    /// As `qirkat diagram`, so many pixels wide.
    pub fn svg(&self, size: u32) -> String {
        Drawing { size, ..Drawing::default() }.svg(&self.game)
    }

    /// As `d`, without the FEN.
    pub fn diagram(&self) -> String {
        diagram(self.game.position()).join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_names_spell_the_legal_moves() {
        let (names, huffing) = (Board::short_names().collect::<Vec<_>>(), [("Huffing".into(), "true".into())]);
        for game in ["alquerque", "surakarta"] {
            let (mut board, mut compared) = (Board::new(game, &huffing, None).unwrap(), 0);
            while board.outcome().is_none() {
                let legal = board.legal_moves();
                if let Some(places) = board.short_legal_moves() {
                    assert!(places.iter().map(|&place| &names[usize::from(place)]).eq(&legal));
                    compared += 1;
                }
                board.push(&legal[board.moves().len() * 7 % legal.len()]).unwrap();
            }
            assert!(compared > 5, "{game}");
        }
    }
}
