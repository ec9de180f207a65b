//! A game in the terminal, by typed moves.

mod adviser;
mod clocks;
mod commands;
mod keyboard;
mod live_game;
mod opponent;
mod saved_game;
mod saver;
mod thinking;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

pub(crate) use self::adviser::Adviser;
pub(crate) use self::clocks::Clocks;
pub(crate) use self::keyboard::Keyboard;
pub(crate) use self::live_game::{EngineSettings, LEVELS, LiveGame};
pub(crate) use self::opponent::{EngineSetup, Opponent};
pub(crate) use self::saved_game::SavedGame;
use self::saver::Saver;
pub(crate) use self::saver::{latest_file, todays_file};
use self::thinking::Screen;
use crate::game::{Side, diagram, mix};
use crate::protocol::line_text;
use crate::system::quoted_path;

pub(crate) struct Session {
    pub live: LiveGame,
    /// The state of the coin that gives the person a side in each new game, if one is tossed.
    pub coin: Option<u64>,
    /// `None` when two people play.
    pub opponent: Option<Opponent>,
    pub shows_thinking: bool,
    pub keyboard: Keyboard,
    pub adviser: Adviser,
    pub saver: Saver,
    /// Where to save after every move. `None` if the system knows no place.
    pub autosave_file: Option<PathBuf>,
}

impl Session {
    /// Plays until `quit` or the end of input.
    pub fn play(&mut self, out: &mut impl Write) -> Result<()> {
        writeln!(out, "{}. Type a move, or help.", self.live.game.position().rules().variant())?;
        self.begin(out)?;
        loop {
            write!(out, "{}> ", self.live.mover().map(|side| side.to_string()).unwrap_or_default())?;
            out.flush()?;
            let Some(line) = self.keyboard.next_line()? else { return Ok(writeln!(out)?) };
            match line_text(&line) {
                Ok(text) if ["quit", "exit"].iter().any(|word| text.eq_ignore_ascii_case(word)) => return Ok(()),
                Ok(text) => self.obey(text, out)?,
                Err(fault) => writeln!(out, "Ignored: {fault}.")?,
            }
        }
    }

    fn begin(&mut self, out: &mut impl Write) -> Result<()> {
        if let Some(coin) = &mut self.coin {
            *coin = mix(coin.wrapping_add(1));
            let side = if *coin >> 63 == 0 { Side::White } else { Side::Black };
            self.live.people = vec![side];
            writeln!(out, "The coin gives you {side}.")?;
        }
        self.play_on(out)
    }

    /// Lets the engine move if it is its turn, and shows where that leaves the game.
    fn play_on(&mut self, out: &mut impl Write) -> Result<()> {
        self.live.run_clock();
        let mut news = Vec::from_iter(self.let_engine_move(out)?);
        let position = *self.live.game.position();
        let [white, black] = [Side::White, Side::Black].map(|side| position.men_of(side).len());
        news.push(format!("White (W) has {white} and Black (B) has {black}."));
        news.extend(self.live.clocks.map(|clocks| clocks.to_string()));
        if let Some(ending) = self.live.ending() {
            self.rest();
            news.push(ending);
        } else if let Some(clocks) = self.live.clocks {
            let late = [Side::White, Side::Black].into_iter().filter(|&side| clocks.left(side).is_zero());
            news.extend(
                late.map(|side| format!("{side}'s time is up. Type flag {side}, or clock {side} and the true time.")),
            );
        }
        Ok(writeln!(out, "\n{}\n\n{}", diagram(&position).join("\n"), news.join("\n"))?)
    }

    /// Gives the words that announce its move.
    fn let_engine_move(&mut self, out: &mut impl Write) -> Result<Option<String>> {
        let is_due = self.live.mover().is_some_and(|side| !self.live.people.contains(&side));
        let Some(opponent) = self.opponent.as_mut().filter(|_| is_due) else { return Ok(None) };
        let mut screen = Screen::new(&mut *out, self.shows_thinking, &opponent.name);
        let (played, thinking) =
            opponent.choose(&self.live, &mut |thinking| screen.show(thinking), &mut || self.keyboard.asks_to_move())?;
        screen.finish(&thinking)?;
        let taken: Vec<String> = played.removed().sorted().iter().map(ToString::to_string).collect();
        let taking = if taken.is_empty() { String::new() } else { format!(", taking {}", taken.join(" ")) };
        let news = format!("{} plays {}{taking}.", opponent.name, self.live.game.position().write_move(played));
        self.live.push(played, thinking.to_notes());
        if let (Some(expected), Some(_)) = (thinking.expected_reply(), self.live.mover()) {
            opponent.ponder(&self.live, expected);
        }
        self.autosave(out)?;
        Ok(Some(news))
    }

    fn rest(&mut self) {
        self.opponent.iter_mut().for_each(Opponent::rest);
    }

    /// A failure is told at every move, and is no reason to stop the game.
    fn autosave(&mut self, out: &mut impl Write) -> io::Result<()> {
        match self.autosave_file.as_ref().map(|file| self.saver.autosave(file, &self.live)) {
            Some(Ok(None)) => Ok(()),
            Some(Ok(Some(file))) => writeln!(out, "The game is kept after every move in {}.", quoted_path(&file)),
            Some(Err(error)) => writeln!(out, "Not saved: {error:#}."),
            None => writeln!(out, "Not saved: there is no home folder, so start with --save FILE."),
        }
    }
}
