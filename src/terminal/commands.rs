//! What can be typed at the prompt.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::Session;
use super::clocks::read_time;
use super::live_game::Cause;
use super::saver::Saver;
use crate::game::{Position, Side};
use crate::record::GameResult;

const HELP: &str = "\
A move names its start and each landing point, like c2c3 or a1c3e5.
  moves            list the legal moves
  hint             ask the engine for a move
  undo             take back your last move, or a resignation, draw or flag
  now              make the engine move at once; type it while it thinks
  instead MOVE     put this move in place of the one that the engine has made
  thinking on|off  show or hide the engine's depth, score and line
  fen, history     show the position as a FEN, or the moves so far
  clock            show the clocks
  clock SIDE TIME  correct one, as in: clock white 12:30
  resign [SIDE]    give up, for yourself or for that side
  draw [agreed]    offer a draw, or record one that the players have agreed
  flag SIDE        record that a side has lost on time
  review           list each side's mistakes
  save FILE        write the game as PGN; `qirkat play --load FILE` goes on with it
  new              start again
  quit             leave";

impl Session {
    pub(super) fn obey(&mut self, text: &str, out: &mut impl Write) -> Result<()> {
        let (command, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (position, rest) = (*self.live.game.position(), rest.trim());
        let lost_by = |side: Side| GameResult::won_by(Some(!side));
        match (command.to_ascii_lowercase().as_str(), side_named(rest)) {
            ("", _) => {}
            ("help" | "?", _) => writeln!(out, "{HELP}")?,
            ("undo", _) if self.live.undo() => {
                self.rest();
                self.autosave(out)?;
                self.play_on(out)?;
            }
            ("undo", _) => writeln!(out, "You have no move to take back.")?,
            ("new", _) => {
                self.live.restart();
                self.saver = Saver::default();
                self.opponent.iter_mut().for_each(|opponent| opponent.new_game());
                self.begin(out)?;
            }
            ("save", _) => self.save(rest.trim_matches(['"', '\'']), out)?,
            ("now", _) => writeln!(out, "The engine is not thinking about a move.")?,
            ("instead", _) => self.replace_move(rest, out)?,
            ("thinking", _) => {
                let is = |word: &str| rest.eq_ignore_ascii_case(word);
                self.shows_thinking = is("on") || self.shows_thinking && !is("off");
                let (state, other) = if self.shows_thinking { ("shown", "off") } else { ("hidden", "on") };
                writeln!(out, "The engine's thinking is {state}. Type thinking {other} to change that.")?;
            }
            ("fen", _) => writeln!(out, "{position}")?,
            ("history", _) => writeln!(out, "{}", self.live.history())?,
            ("clock" | "clocks", _) => self.correct_clock(rest, out)?,
            ("review", _) => {
                self.rest();
                writeln!(out, "{}", self.adviser.review(&self.live)?.join("\n"))?;
            }
            _ if self.live.result().is_some() => {
                writeln!(out, "The game is over. Type review, undo, new, save FILE or quit.")?;
            }
            ("moves", _) => list_moves(&position, out)?,
            ("hint", _) => writeln!(out, "Try {}.", position.write_move(self.adviser.hint(&self.live)?))?,
            ("resign", None) if rest.is_empty() => self.declare(lost_by(position.turn()), Cause::Resignation, out)?,
            ("resign", Some(side)) => self.declare(lost_by(side), Cause::Resignation, out)?,
            ("flag", Some(side)) => self.declare(lost_by(side), Cause::Time, out)?,
            (verb @ ("resign" | "flag"), None) => writeln!(out, "Name a side, as in: {verb} white.")?,
            ("draw", _) => self.offer_draw(rest, out)?,
            _ => match position.read_move(&text.replace(char::is_whitespace, "")) {
                Ok(played) => {
                    self.live.push(played, Vec::new());
                    self.autosave(out)?;
                    self.play_on(out)?;
                }
                Err(error) => writeln!(out, "{error}").and_then(|()| list_moves(&position, out))?,
            },
        }
        Ok(())
    }

    fn replace_move(&mut self, text: &str, out: &mut impl Write) -> Result<()> {
        let Some(before) = self.live.before_engines_move() else {
            return Ok(writeln!(
                out,
                "The last thing played is not a move of the engine's. Type undo to go back to one."
            )?);
        };
        match before.read_move(&text.replace(char::is_whitespace, "")) {
            Ok(played) => {
                self.rest();
                self.live.replace_last_move(played);
                writeln!(out, "The engine's move is now {}.", before.write_move(played))?;
                self.autosave(out)?;
                self.play_on(out)
            }
            Err(error) => Ok(writeln!(out, "{error}").and_then(|()| list_moves(&before, out))?),
        }
    }

    fn save(&mut self, name: &str, out: &mut impl Write) -> std::io::Result<()> {
        if name.is_empty() {
            return writeln!(out, "Not saved: name a file, as in: save game.pgn.");
        }
        match self.saver.save(Path::new(name), &self.live) {
            Ok(()) => writeln!(out, "Saved."),
            Err(error) => writeln!(out, "Not saved: {error:#}."),
        }
    }

    fn correct_clock(&mut self, words: &str, out: &mut impl Write) -> std::io::Result<()> {
        let Some(clocks) = &mut self.live.clocks else {
            return writeln!(out, "This game has no clocks. Start one with --time, as in --time 30:00.");
        };
        let correction =
            words.split_once(char::is_whitespace).and_then(|(side, time)| side_named(side).zip(read_time(time)));
        match correction {
            Some((side, left)) => clocks.set(side, left),
            None if words.is_empty() => return writeln!(out, "{clocks}"),
            None => return writeln!(out, "Name a side, and its minutes and seconds, as in: clock white 12:30."),
        }
        writeln!(out, "{clocks}")?;
        // A search that has begun would spend the time that it was told of.
        self.rest();
        self.autosave(out)
    }

    fn offer_draw(&mut self, words: &str, out: &mut impl Write) -> Result<()> {
        let is_agreed = words.eq_ignore_ascii_case("agreed");
        match &self.opponent {
            _ if !is_agreed && !words.is_empty() => Ok(writeln!(out, "Type draw to offer one, or draw agreed.")?),
            Some(opponent) if !is_agreed && !self.adviser.accepts_draw(&self.live.game)? => {
                Ok(writeln!(out, "{} declines the draw.", opponent.name)?)
            }
            _ => self.declare(GameResult::Draw, Cause::Agreement, out),
        }
    }

    fn declare(&mut self, result: GameResult, cause: Cause, out: &mut impl Write) -> Result<()> {
        self.live.declared = Some((result, cause));
        self.live.run_clock();
        self.autosave(out)?;
        self.play_on(out)
    }
}

fn list_moves(position: &Position, out: &mut impl Write) -> std::io::Result<()> {
    let names: Vec<String> = position.named_moves().into_iter().map(|(name, _)| name).collect();
    writeln!(out, "Legal moves: {}", names.join(" "))
}

fn side_named(word: &str) -> Option<Side> {
    [Side::White, Side::Black].into_iter().find(|side| side.to_string().eq_ignore_ascii_case(word))
}
