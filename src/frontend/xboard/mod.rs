//! XBoard's protocol, version 2, with our games as variants that the engine defines.

mod clicks;
mod commands;
mod notation;
mod plies;
mod time_control;

use self::plies::{Plies, Ply};
use self::time_control::TimeControl;
use super::setup::Setup;
use super::{Frontend, Output};
use crate::engine::{Event, JobHandle};
use crate::game::{Game, Move, Point, Side};
use crate::protocol::line_text;
use crate::record::GameResult;
use crate::search::Limits;
use crate::system::Escaped;

const HINT_NODES: u64 = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Only follow the moves.
    Force,
    Play(Side),
    Analyse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Move,
    Hint,
    Analysis,
}

pub(super) struct XBoard {
    setup: Setup,
    /// `None` after a refused `setboard`.
    plies: Option<Plies>,
    mode: Mode,
    time_control: TimeControl,
    running: Option<(JobHandle, Purpose)>,
    /// The chain that the engine is in the middle of playing.
    chosen: Option<Move>,
    /// The pings not yet answered, since a `pong` must come after the move being thought about.
    pings: Vec<String>,
    held: Option<Point>,
    shows_thinking: bool,
    /// Another engine passes for itself between our jumps; a person does not.
    opponent_is_engine: bool,
    has_left: bool,
}

/// `text` may be several lines.
fn say(text: &str, out: &mut dyn Output) {
    text.split('\n').for_each(|line| out.send(line));
}

impl XBoard {
    pub fn new(setup: Setup) -> Self {
        Self {
            plies: Some(Plies::new(Game::new(setup.rule_options.rules()))),
            setup,
            mode: Mode::Play(Side::Black),
            time_control: TimeControl::default(),
            running: None,
            chosen: None,
            pings: Vec::new(),
            held: None,
            shows_thinking: false,
            opponent_is_engine: false,
            has_left: false,
        }
    }

    /// Drops any search, since its position or its purpose is gone.
    fn abort_search(&mut self) {
        (self.running, self.chosen, self.held) = (None, None, None);
    }

    fn start_search(&mut self, purpose: Purpose, out: &mut dyn Output) {
        let Some(plies) = &self.plies else { return };
        let limits = match purpose {
            Purpose::Move => self.time_control.limits(plies.mover(), plies.played_by(plies.mover())),
            Purpose::Hint => Limits::default().nodes(HINT_NODES),
            Purpose::Analysis => Limits::default(),
        };
        let still_possible = plies.continuations().into_iter().map(|(legal, _)| legal).collect();
        let job = self.setup.engine.search_job(plies.game(), limits, still_possible);
        self.running = Some((job.handle(), purpose));
        out.start(job);
    }

    /// Does whatever the mode and the position now ask of the engine.
    fn act(&mut self, out: &mut dyn Output) {
        while let Some(plies) = &mut self.plies {
            let own = match (self.mode, plies.game().outcome()) {
                (Mode::Analyse, _) => return self.start_search(Purpose::Analysis, out),
                (Mode::Force, _) => return,
                (Mode::Play(_), Some(outcome)) => {
                    self.mode = Mode::Force;
                    let words = plies.game().ending_in_words().unwrap_or_default();
                    return say(&format!("{} {{{words}}}", GameResult::won_by(outcome.winner)), out);
                }
                (Mode::Play(own), None) => own,
            };
            let continuation = plies.continuations().into_iter().find(|(legal, _)| Some(*legal) == self.chosen);
            let is_own_ply = plies.mover() == own;
            let ply = match continuation {
                _ if plies.owes_pass() && (is_own_ply || continuation.is_some() && !self.opponent_is_engine) => {
                    Ply::Pass
                }
                _ if !is_own_ply => return,
                Some((_, hops)) => {
                    self.chosen = self.chosen.filter(|_| hops.len() > 1);
                    Ply::Hop(hops[0])
                }
                None => return self.start_search(Purpose::Move, out),
            };
            plies.play(ply);
            say(&notation::write_ply(ply), out);
        }
    }

    fn answer_pings(&mut self, out: &mut dyn Output) {
        if !matches!(self.running, Some((_, Purpose::Move))) {
            self.pings.drain(..).for_each(|number| say(&format!("pong {}", Escaped(&number)), out));
        }
    }
}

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
        while let Some(warning) = self.setup.engine.take_warning() {
            say(&format!("telluser {warning}"), out);
        }
        let (Some((_, purpose)), Some(plies)) = (&self.running, &self.plies) else { return };
        let (purpose, position) = (*purpose, *plies.game().position());
        let shows = purpose == Purpose::Analysis || purpose == Purpose::Move && self.shows_thinking;
        match event {
            Event::Report(report) if shows => say(&notation::write_thinking(&position, &report), out),
            Event::Verdict(verdict) => {
                self.running = None;
                if shows {
                    say(&notation::write_thinking(&position, verdict.best()), out);
                }
                match (purpose, verdict.best_move()) {
                    (Purpose::Hint, Some(best)) => say(&format!("telluser Hint: {}", position.write_move(best)), out),
                    (Purpose::Move, best) => {
                        self.chosen = best;
                        self.act(out);
                    }
                    _ => {}
                }
                self.answer_pings(out);
            }
            _ => {}
        }
    }

    fn is_searching(&self) -> bool {
        self.running.is_some()
    }

    fn is_listening(&self) -> bool {
        !self.has_left
    }
}
