//! The game that XBoard has set up, and what the engine does in it.

use super::notation;
use super::plies::{Plies, Ply};
use super::time_control::TimeControl;
use crate::engine::{Event, JobHandle};
use crate::frontend::Output;
use crate::frontend::setup::Setup;
use crate::game::{Move, Point, Position, Side};
use crate::record::GameResult;
use crate::search::Limits;
use crate::system::Escaped;

const HINT_NODES: u64 = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Only follow the moves.
    Force,
    Play(Side),
    Analyse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    Hint,
    Analysis,
}

pub(in crate::frontend) struct XBoard {
    pub(super) setup: Setup,
    /// `None` after a refused `setboard`.
    pub(super) plies: Option<Plies>,
    pub(super) mode: Mode,
    pub(super) time_control: TimeControl,
    pub(super) running: Option<(JobHandle, Purpose)>,
    /// The chain that the engine is in the middle of playing.
    pub(super) chosen: Option<Move>,
    /// The pings not yet answered, since a `pong` must come after the move being thought about.
    pub(super) pings: Vec<String>,
    pub(super) held: Option<Point>,
    pub(super) shows_thinking: bool,
    /// Another engine passes for itself between our jumps; a person does not.
    pub(super) opponent_is_engine: bool,
    pub(super) has_left: bool,
}

/// `text` may be several lines.
pub(super) fn say(text: &str, out: &mut dyn Output) {
    text.split('\n').for_each(|line| out.send(line));
}

impl XBoard {
    pub fn new(setup: Setup) -> Self {
        Self {
            plies: Some(Plies::new(Position::start(setup.rule_options.rules()))),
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
    pub(super) fn abort_search(&mut self) {
        (self.running, self.chosen, self.held) = (None, None, None);
    }

    pub(super) fn start_search(&mut self, purpose: Purpose, out: &mut dyn Output) {
        let Some(plies) = &self.plies else { return };
        let limits = match purpose {
            Purpose::Move => self.time_control.limits(plies.mover(), plies.played_by(plies.mover())),
            Purpose::Hint => Limits::default().nodes(HINT_NODES),
            Purpose::Analysis => Limits::default(),
        };
        let still_possible = plies.turn().open_moves();
        let job = self.setup.engine.search_job(plies.game(), limits, still_possible);
        self.running = Some((job.handle(), purpose));
        out.start(job);
    }

    /// Does whatever the mode and the position now ask of the engine.
    pub(super) fn act(&mut self, out: &mut dyn Output) {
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
            let continuation = self.chosen.and_then(|chosen| plies.hops_to(chosen));
            let is_own_ply = plies.mover() == own;
            let ply = match continuation {
                _ if plies.owes_pass() && (is_own_ply || continuation.is_some() && !self.opponent_is_engine) => {
                    Ply::Pass
                }
                _ if !is_own_ply => return,
                Some(hops) => {
                    self.chosen = self.chosen.filter(|_| hops.len() > 1);
                    Ply::Hop(hops[0])
                }
                None => return self.start_search(Purpose::Move, out),
            };
            plies.play(ply);
            say(&notation::write_ply(ply), out);
        }
    }

    pub(super) fn answer_pings(&mut self, out: &mut dyn Output) {
        if !matches!(self.running, Some((_, Purpose::Move))) {
            self.pings.drain(..).for_each(|number| say(&format!("pong {}", Escaped(&number)), out));
        }
    }

    pub(super) fn report(&mut self, event: Event, out: &mut dyn Output) {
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
}
