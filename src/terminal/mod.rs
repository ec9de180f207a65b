//! A game in the terminal, by typed moves.

mod adviser;
mod clocks;
mod commands;
mod contest;
mod opponent;
mod saved_game;
mod saver;

use std::io::{self, BufRead, Read, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;

pub(crate) use self::adviser::Adviser;
pub(crate) use self::clocks::Clocks;
pub(crate) use self::contest::{Contest, EngineSettings};
pub(crate) use self::opponent::{EngineSetup, Opponent};
pub(crate) use self::saved_game::SavedGame;
use self::saver::Saver;
pub(crate) use self::saver::{latest_file, todays_file};
use crate::game::{Side, diagram, mix};
use crate::protocol::{CHILDS_LEVEL, LONGEST_LINE, line_text};
use crate::search::FULL_SKILL;
use crate::system::quoted_path;

pub(crate) const LEVELS: RangeInclusive<i32> = CHILDS_LEVEL..=FULL_SKILL as i32;

pub(crate) struct Session {
    pub contest: Contest,
    /// The state of the coin that gives the person a side in each new game, if one is tossed.
    pub coin: Option<u64>,
    /// `None` when two people play.
    pub opponent: Option<Opponent>,
    pub adviser: Adviser,
    pub saver: Saver,
    /// Where to save after every move. `None` if the system knows no place.
    pub autosave_file: Option<PathBuf>,
}

impl Session {
    /// Plays until `quit` or the end of input.
    pub fn play(&mut self, mut input: impl BufRead, out: &mut impl Write) -> Result<()> {
        writeln!(out, "{}. Type a move, or help.", self.contest.game.position().rules().variant())?;
        self.begin(out)?;
        loop {
            write!(out, "{}> ", self.contest.mover().map(|side| side.to_string()).unwrap_or_default())?;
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

    fn begin(&mut self, out: &mut impl Write) -> Result<()> {
        if let Some(coin) = &mut self.coin {
            *coin = mix(coin.wrapping_add(1));
            let side = if *coin >> 63 == 0 { Side::White } else { Side::Black };
            self.contest.people = vec![side];
            writeln!(out, "The coin gives you {side}.")?;
        }
        self.play_on(out)
    }

    /// Lets the engine move if it is its turn, and shows where that leaves the game.
    fn play_on(&mut self, out: &mut impl Write) -> Result<()> {
        self.contest.run_clock();
        let mut news = Vec::from_iter(self.let_engine_move(out)?);
        let position = *self.contest.game.position();
        let [white, black] = [Side::White, Side::Black].map(|side| position.men_of(side).len());
        news.push(format!("White (W) has {white} and Black (B) has {black}."));
        news.extend(self.contest.clocks.map(|clocks| clocks.to_string()));
        if let Some(ending) = self.contest.ending() {
            self.rest();
            news.push(ending);
        } else if let Some(clocks) = self.contest.clocks {
            let late = [Side::White, Side::Black].into_iter().filter(|&side| clocks.left(side).is_zero());
            news.extend(
                late.map(|side| format!("{side}'s time is up. Type flag {side}, or clock {side} and the true time.")),
            );
        }
        Ok(writeln!(out, "\n{}\n\n{}", diagram(&position).join("\n"), news.join("\n"))?)
    }

    /// Gives the words that announce its move.
    fn let_engine_move(&mut self, out: &mut impl Write) -> Result<Option<String>> {
        let is_due = self.contest.mover().is_some_and(|side| !self.contest.people.contains(&side));
        let Some(opponent) = self.opponent.as_mut().filter(|_| is_due) else { return Ok(None) };
        let (played, expected) = opponent.choose(&self.contest)?;
        let taken: Vec<String> = played.removed().sorted().iter().map(ToString::to_string).collect();
        let taking = if taken.is_empty() { String::new() } else { format!(", taking {}", taken.join(" ")) };
        let news = format!("{} plays {}{taking}.", opponent.name, self.contest.game.position().write_move(played));
        self.contest.push(played);
        if let (Some(expected), Some(_)) = (expected, self.contest.mover()) {
            opponent.ponder(&self.contest, expected);
        }
        self.autosave(out)?;
        Ok(Some(news))
    }

    fn rest(&mut self) {
        self.opponent.iter_mut().for_each(Opponent::rest);
    }

    /// A failure is told at every move, and is no reason to stop the game.
    fn autosave(&mut self, out: &mut impl Write) -> io::Result<()> {
        match self.autosave_file.as_ref().map(|file| self.saver.autosave(file, &self.contest)) {
            Some(Ok(None)) => Ok(()),
            Some(Ok(Some(file))) => writeln!(out, "The game is kept after every move in {}.", quoted_path(&file)),
            Some(Err(error)) => writeln!(out, "Not saved: {error:#}."),
            None => writeln!(out, "Not saved: there is no home folder, so start with --save FILE."),
        }
    }
}
