//! A game with its players and clocks: all that a saved file holds.

use std::ops::RangeInclusive;
use std::time::Duration;

use strum::{IntoStaticStr, VariantArray};

use super::Clocks;
use crate::game::{Game, Move, Position, Side};
use crate::protocol::CHILDS_LEVEL;
use crate::record::{GameResult, Note};
use crate::search::{FULL_SKILL, Limits};

pub(crate) const LEVELS: RangeInclusive<i32> = CHILDS_LEVEL..=FULL_SKILL as i32;

/// How the engine plays.
#[derive(Clone, Default)]
pub(crate) struct EngineSettings {
    /// `None` for our own engine.
    pub foreign_name: Option<String>,
    pub level: i32,
    pub seed: u32,
    pub move_time_ms: Option<u64>,
    pub options: Vec<(String, String)>,
}

/// How players end a game that the rules have not ended.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Cause {
    Resignation,
    Agreement,
    Time,
}

pub(crate) struct LiveGame {
    pub game: Game,
    /// What the engine thought of each move, as far as any has notes.
    pub notes: Vec<Vec<Note>>,
    /// The sides whose moves are typed.
    pub people: Vec<Side>,
    pub engine: EngineSettings,
    pub clocks: Option<Clocks>,
    pub declared: Option<(GameResult, Cause)>,
}

impl LiveGame {
    pub fn result(&self) -> Option<GameResult> {
        GameResult::of(&self.game).or(self.declared.map(|(result, _)| result))
    }

    /// `None` once the game is over.
    pub fn mover(&self) -> Option<Side> {
        self.result().is_none().then(|| self.game.position().turn())
    }

    /// As in "1-0: Black resigns."
    pub fn ending(&self) -> Option<String> {
        let result = self.result()?;
        let loser = if result == GameResult::WhiteWins { Side::Black } else { Side::White };
        let words = self.game.ending_in_words().or(self.declared.map(|(_, cause)| match cause {
            Cause::Resignation => format!("{loser} resigns"),
            Cause::Agreement => "Drawn by agreement".to_owned(),
            Cause::Time => format!("{loser} loses on time"),
        }))?;
        Some(format!("{result}: {words}."))
    }

    pub fn push(&mut self, played: Move, notes: Vec<Note>) {
        self.notes.resize(self.game.moves().len(), Vec::new());
        self.notes.push(notes);
        self.game.push(played);
        self.clocks.iter_mut().for_each(|clocks| clocks.press(&self.game));
        self.run_clock();
    }

    /// The position before the last move, if that was the engine's and the players have not ended the game since.
    pub fn before_engines_move(&self) -> Option<Position> {
        let (before, _) = self.game.last_move()?;
        (self.declared.is_none() && !self.people.contains(&before.turn())).then_some(*before)
    }

    /// Puts another move in place of the last. The clock has been pressed for it already.
    pub fn replace_last_move(&mut self, played: Move) {
        self.game.undo();
        self.notes.truncate(self.game.moves().len());
        self.game.push(played);
    }

    pub fn run_clock(&mut self) {
        let mover = self.mover();
        self.clocks.iter_mut().for_each(|clocks| clocks.run(mover));
    }

    /// Withdraws a declared result, or else goes back to before a person's last move. Says whether there was either.
    pub fn undo(&mut self) -> bool {
        let mut earlier = self.game.clone();
        let mut is_undone = self.declared.take().is_some();
        while !is_undone && earlier.undo().is_some() {
            is_undone = self.people.contains(&earlier.position().turn());
        }
        if is_undone {
            self.notes.truncate(earlier.moves().len());
            self.game = earlier;
        }
        is_undone
    }

    pub fn restart(&mut self) {
        (self.game, self.notes, self.declared) = (Game::from_position(*self.game.start()), Vec::new(), None);
        self.clocks = self.clocks.map(|clocks| Clocks::new(clocks.control));
    }

    /// For the engine to move in `game`, which is this one or a guess at how it goes on.
    pub fn limits(&self, game: &Game) -> Limits {
        let by_clock = self.clocks.map(|clocks| clocks.limits(game)).unwrap_or_default();
        Limits { move_time: self.engine.move_time_ms.map(Duration::from_millis), ..by_clock }
    }

    /// The moves with their numbers, a line for each number.
    pub fn history(&self) -> String {
        let (mut position, mut text) = (*self.game.start(), String::new());
        for &played in self.game.moves() {
            let (number, name) = (position.move_number(), position.write_move(played));
            text += &match position.turn() {
                Side::White => format!("\n{number}. {name}"),
                Side::Black if text.is_empty() => format!("{number}... {name}"),
                Side::Black => format!(" {name}"),
            };
            position = position.after(played);
        }
        if text.is_empty() { "No move has been played.".to_owned() } else { text.trim_start().to_owned() }
    }
}
