//! A game in the terminal, by typed moves.

mod saved_game;

use std::io::{BufRead, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
pub(crate) use saved_game::{Opponent, SavedGame, Saver};

use crate::engine::Engine;
use crate::game::{Game, Limits, Move, Side, diagram, mix};
use crate::protocol::{LONGEST_LINE, line_text};
use crate::record::GameResult;

const HELP: &str = "\
A move names its start and each landing point, like c2c3 or a1c3e5.
  moves      list the legal moves
  hint       ask the engine for a move
  undo       take back your last move
  save FILE  write the game as PGN; `qirkat play --load FILE` goes on with it
  new        start again
  quit       leave";

pub(crate) struct Session {
    pub game: Game,
    /// The sides that people play.
    pub people: Vec<Side>,
    /// The state of the coin that gives the person a side in each new game, if one is tossed.
    pub coin: Option<u64>,
    pub opponent: Opponent,
    pub engine: Engine,
    /// Plays at full strength.
    pub hint_engine: Engine,
    pub saver: Saver,
}

impl Session {
    /// Plays until `quit` or the end of input.
    pub fn play(&mut self, mut input: impl BufRead, out: &mut impl Write) -> Result<()> {
        writeln!(out, "{}. Type a move, or help.", self.game.position().rules().variant())?;
        self.begin(out)?;
        loop {
            let turn = self.game.position().turn().to_string();
            write!(out, "{}> ", if self.game.outcome().is_none() { &turn } else { "" })?;
            out.flush()?;
            let mut line = Vec::new();
            if input.by_ref().take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut line)? == 0 {
                return Ok(writeln!(out)?);
            } else if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            match line_text(&line) {
                Ok(text) if ["quit", "exit"].iter().any(|word| text.eq_ignore_ascii_case(word)) => return Ok(()),
                Ok(text) => self.obey(text, out)?,
                Err(fault) => writeln!(out, "Ignored: {fault}.")?,
            }
        }
    }

    fn obey(&mut self, text: &str, out: &mut impl Write) -> Result<()> {
        let (command, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (position, is_over) = (*self.game.position(), self.game.outcome().is_some());
        match command.to_ascii_lowercase().as_str() {
            "" => {}
            "help" | "?" => writeln!(out, "{HELP}")?,
            "undo" if self.undo() => self.play_on(out)?,
            "undo" => writeln!(out, "You have no move to take back.")?,
            "new" => {
                (self.game, self.saver) = (Game::from_position(*self.game.start()), Saver::default());
                self.begin(out)?;
            }
            "save" => self.save(rest.trim().trim_matches(['"', '\'']), out)?,
            _ if is_over => writeln!(out, "The game is over. Type undo, new, save FILE or quit.")?,
            "moves" => self.list_moves(out)?,
            "hint" => {
                let best = best_move(&mut self.hint_engine, &self.game, self.opponent, out)?;
                writeln!(out, "Try {}.", position.write_move(best))?;
            }
            _ => match self.game.play_text(&text.replace(char::is_whitespace, "")) {
                Ok(_) => self.play_on(out)?,
                Err(error) => writeln!(out, "{error}").and_then(|()| self.list_moves(out))?,
            },
        }
        Ok(())
    }

    fn begin(&mut self, out: &mut impl Write) -> Result<()> {
        if let Some(coin) = &mut self.coin {
            *coin = mix(coin.wrapping_add(1));
            let side = if *coin >> 63 == 0 { Side::White } else { Side::Black };
            self.people = vec![side];
            writeln!(out, "The coin gives you {side}.")?;
        }
        self.play_on(out)
    }

    /// Lets the engine move if it is its turn, and shows where that leaves the game.
    fn play_on(&mut self, out: &mut impl Write) -> Result<()> {
        let mut news = Vec::new();
        while self.game.outcome().is_none() && !self.people.contains(&self.game.position().turn()) {
            let (position, played) =
                (*self.game.position(), best_move(&mut self.engine, &self.game, self.opponent, out)?);
            let taken: Vec<String> = played.removed().sorted().iter().map(ToString::to_string).collect();
            let taking = if taken.is_empty() { String::new() } else { format!(", taking {}", taken.join(" ")) };
            news.push(format!("Qirkat plays {}{taking}.", position.write_move(played)));
            self.game.push(played);
        }
        let position = self.game.position();
        let [white, black] = [Side::White, Side::Black].map(|side| position.men_of(side).len());
        news.push(format!("White (W) has {white} and Black (B) has {black}."));
        news.extend(self.game.outcome().map(|end| format!("{}: {}.", GameResult::won_by(end.winner), end.in_words())));
        Ok(writeln!(out, "\n{}\n\n{}", diagram(position).join("\n"), news.join("\n"))?)
    }

    fn list_moves(&self, out: &mut impl Write) -> std::io::Result<()> {
        let names: Vec<String> = self.game.position().named_moves().into_iter().map(|(name, _)| name).collect();
        writeln!(out, "Legal moves: {}", names.join(" "))
    }

    /// Goes back to before a person's last move, if there was one.
    fn undo(&mut self) -> bool {
        let mut earlier = self.game.clone();
        while earlier.undo().is_some() {
            if self.people.contains(&earlier.position().turn()) {
                self.game = earlier;
                return true;
            }
        }
        false
    }

    fn save(&mut self, name: &str, out: &mut impl Write) -> std::io::Result<()> {
        if name.is_empty() {
            return writeln!(out, "Not saved: name a file, as in: save game.pgn.");
        }
        match self.saver.save(Path::new(name), &self.game, &self.people, self.opponent) {
            Ok(()) => writeln!(out, "Saved."),
            Err(error) => writeln!(out, "Not saved: {error:#}."),
        }
    }
}

fn best_move(engine: &mut Engine, game: &Game, opponent: Opponent, out: &mut impl Write) -> Result<Move> {
    let verdict = engine.search(game, Limits::default().move_time(Duration::from_millis(opponent.move_time_ms)))?;
    while let Some(warning) = engine.take_warning() {
        writeln!(out, "Warning: {warning}")?;
    }
    verdict.best_move().context("the engine has no move")
}
