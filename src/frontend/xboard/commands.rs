//! Carries out one of XBoard's commands.

use anyhow::{Context, Result, bail, ensure};

use super::plies::{Plies, Ply};
use super::state::{Mode, Purpose, XBoard, say};
use super::{clicks, notation};
use crate::engine::Event;
use crate::frontend::{Frontend, NAME, Output};
use crate::game::{Game, Position, Side, Variant};
use crate::option::{OptionKind, Word};
use crate::protocol::line_text;
use crate::system::{Escaped, Quoted};

/// XBoard has commands of its own for the first four, and no way to show chances or a huff.
const NOT_OFFERED: [&str; 6] = ["Game", "Hash", "Threads", "Ponder", "UCI_ShowWDL", "Huffing"];

impl Frontend for XBoard {
    fn receive(&mut self, line: &[u8], out: &mut dyn Output) {
        match line_text(line) {
            _ if self.has_left => {}
            Ok(text) => self.carry_out(text, out),
            Err(fault) => say(&format!("Error ({fault}): ?"), out),
        }
        self.answer_pings(out);
    }

    fn end_input(&mut self, _: &mut dyn Output) {
        self.has_left = true;
        self.running.take_if(|(_, purpose)| *purpose == Purpose::Analysis);
    }

    fn on_event(&mut self, event: Event, out: &mut dyn Output) {
        self.report(event, out);
    }

    fn is_searching(&self) -> bool {
        self.running.is_some()
    }

    fn is_listening(&self) -> bool {
        !self.has_left
    }
}

impl XBoard {
    fn carry_out(&mut self, line: &str, out: &mut dyn Output) {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let Err(error) = self.execute(command, rest.trim(), out) else { return };
        let short = |text: &str| text.chars().take(80).collect::<String>();
        match command {
            "usermove" => say(&format!("Illegal move ({error}): {}", Escaped(&short(rest.trim()))), out),
            "setboard" | "option" | "memory" => say(&format!("tellusererror {error:#}"), out),
            _ => say(&format!("Error ({error}): {}", Escaped(&short(line))), out),
        }
    }

    fn execute(&mut self, command: &str, rest: &str, out: &mut dyn Output) -> Result<()> {
        match command {
            "protover" => self.announce_features(out),
            "new" => {
                self.setup.engine.new_game();
                self.time_control.new_game();
                self.opponent_is_engine = false;
                self.mode = if self.mode == Mode::Analyse { Mode::Analyse } else { Mode::Play(Side::Black) };
                self.begin_at(self.start(), out);
            }
            "variant" => {
                self.setup.set("Game", rest)?;
                say(&notation::write_setup(&self.start()), out);
                self.begin_at(self.start(), out);
            }
            "setboard" => {
                self.abort_search();
                self.plies = None;
                self.begin_at(notation::read_fen(self.setup.rule_options.rules(), rest)?, out);
            }
            "usermove" => self.take_move(rest, out)?,
            "undo" | "remove" => {
                ensure!(self.plies()?.take_back(if command == "undo" { 1 } else { 2 }), "no move to take back");
                self.resume_analysis(out);
            }
            "go" | "playother" => {
                let mover = self.plies()?.mover();
                self.switch_to(Mode::Play(if command == "go" { mover } else { !mover }), out);
            }
            "force" | "result" | "exit" => self.switch_to(Mode::Force, out),
            "analyze" => self.switch_to(Mode::Analyse, out),
            "?" => self.running.iter().filter(|(_, purpose)| *purpose == Purpose::Move).for_each(|(job, _)| job.stop()),
            "hint" if self.running.is_none() => self.start_search(Purpose::Hint, out),
            "level" | "st" | "sd" | "time" => self.time_control.execute(command, rest).context("bad number")?,
            "lift" => {
                let point = notation::read_point(rest).context("no such point")?;
                let plies = self.plies.as_ref().context(NO_POSITION)?;
                clicks::lift(plies, &mut self.held, point).iter().for_each(|line| say(line, out));
            }
            "memory" => self.set_option("Hash", rest, out)?,
            "cores" => self.set_option("Threads", rest, out)?,
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                let is_offered = !NOT_OFFERED.iter().any(|other| other.eq_ignore_ascii_case(name.trim()));
                ensure!(is_offered, "{} cannot be set in XBoard", Quoted(name));
                self.set_option(name.trim(), value.trim(), out)?;
            }
            "ping" => self.pings.push(rest.to_owned()),
            "post" | "nopost" => self.shows_thinking = command == "post",
            "computer" => self.opponent_is_engine = true,
            "quit" => (self.running, self.has_left) = (None, true),
            "" | "xboard" | "accepted" | "rejected" | "random" | "hard" | "easy" | "otim" | "name" | "rating"
            | "ics" | "draw" | "hint" | "bk" | "." | "put" | "hover" => {}
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn announce_features(&self, out: &mut dyn Output) {
        say(&format!("feature myname=\"{NAME}\" variants=\"{}\"", Variant::words().join(",")), out);
        say("feature setboard=1 usermove=1 ping=1 playother=1 highlight=1 memory=1 smp=1", out);
        say("feature colors=0 draw=0 nps=0 sigint=0 sigterm=0", out);
        for (name, kind, default) in self.setup.advertised.iter().filter(|(name, ..)| !NOT_OFFERED.contains(name)) {
            say(&notation::write_option(name, kind, default), out);
        }
        say("feature done=1", out);
    }

    fn plies(&mut self) -> Result<&mut Plies> {
        self.plies.as_mut().context(NO_POSITION)
    }

    fn start(&self) -> Position {
        Position::start(self.setup.rule_options.rules())
    }

    fn begin_at(&mut self, position: Position, out: &mut dyn Output) {
        self.plies = Some(Plies::new(position));
        self.resume_analysis(out);
    }

    /// After the position has jumped, only analysis goes on by itself.
    fn resume_analysis(&mut self, out: &mut dyn Output) {
        self.abort_search();
        if self.mode == Mode::Analyse {
            self.act(out);
        }
    }

    fn switch_to(&mut self, mode: Mode, out: &mut dyn Output) {
        self.abort_search();
        self.mode = mode;
        self.act(out);
    }

    fn take_move(&mut self, text: &str, out: &mut dyn Output) -> Result<()> {
        ensure!(!matches!(self.running, Some((_, Purpose::Move))), "it is the engine's turn");
        let ply = notation::read_ply(text).context("not a move")?;
        let plies = self.plies()?;
        if !plies.play(ply) {
            bail!(why_not(plies, ply));
        }
        (self.running, self.held) = (None, None);
        self.act(out);
        Ok(())
    }

    /// A change of rules waits for the next game, unless no move has been made in this one.
    fn set_option(&mut self, name: &str, value: &str, out: &mut dyn Output) -> Result<()> {
        let mut known = self.setup.advertised.iter();
        let is_check = known.any(|(other, kind, _)| other.eq_ignore_ascii_case(name) && *kind == OptionKind::Check);
        let value = match value {
            "0" if is_check => "false",
            "1" if is_check => "true",
            _ => value,
        };
        let untouched = Game::from_position(self.start());
        if self.setup.set(name, value)?
            && self.plies.as_ref().is_some_and(|plies| *plies.game() == untouched)
            && self.running.is_none()
        {
            self.begin_at(self.start(), out);
        } else if self.mode == Mode::Analyse {
            self.act(out);
        }
        Ok(())
    }
}

const NO_POSITION: &str = "the last position was refused";

fn why_not(plies: &Plies, ply: Ply) -> String {
    let hop = match ply {
        _ if plies.owes_pass() => return "the other side is in a chain, so pass by clicking its clock".to_owned(),
        Ply::Pass => return "a side may pass only during the other's chain".to_owned(),
        Ply::Hop(hop) => hop,
    };
    let jumps = plies.next_hops();
    match plies.game().position().read_move(&format!("{}{}", hop.from, hop.to)) {
        _ if jumps.iter().any(|jump| (jump.from, jump.to) == (hop.from, hop.to)) => {
            "a jump goes by its victim".to_owned()
        }
        Err(error) if !plies.is_in_chain() => error.refusal.to_string(),
        _ => "a chain is played one jump at a time, to its end".to_owned(),
    }
}
